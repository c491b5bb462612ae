// What the editor draws over the scene: a grid, and the selection's outline.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Screen;

in vec2 v_TexCoord;
out vec4 o_Color;

#ifdef GRID
uniform sampler2D u_Depth;
uniform mat4 u_InverseViewProjection;
// xyz: what the camera looks at; w: from how far
uniform vec4 u_Orbit;
// Its rows are the grid's first axis, its normal and its second axis.
uniform mat3 u_ToGrid;
uniform vec3 u_FirstColor, u_SecondColor;
uniform float u_Spacing;

vec3 gridPositionAt(float depth) {
    vec4 place = u_InverseViewProjection * vec4(vec3(v_TexCoord, depth) * 2.0 - 1.0, 1.0);
    return u_ToGrid * (place.xyz / place.w);
}

// Lines a pixel wide, which fade out where they crowd together.
float lines(vec2 place, vec2 pixel, float spacing) {
    vec2 pixelsAway = abs(fract(place / spacing - 0.5) - 0.5) * spacing / pixel;
    vec2 strength = max(1.0 - pixelsAway, 0.0) * smoothstep(3.0, 20.0, spacing / pixel);
    return max(strength.x, strength.y);
}

vec3 withGrid(vec3 color) {
    vec3 eye = gridPositionAt(0.0), ray = normalize(gridPositionAt(0.98) - eye);
    // A level ray never meets the ground.
    float toGround = abs(ray.y) > 1e-9 ? -eye.y / ray.y : 0.0;
    float depth = texture(u_Depth, v_TexCoord).r;
    vec2 place = (eye + ray * toGround).xz, pixel = max(fwidth(place), 1e-20);
    float fade = 1.0 - smoothstep(0.5, 2.5, distance(place, (u_ToGrid * u_Orbit.xyz).xz) / u_Orbit.w);

    vec2 onAxis = max(1.2 - abs(place) / pixel, 0.0);
    float onLine = 0.2 * lines(place, pixel, u_Spacing) + 0.2 * lines(place, pixel, 10.0 * u_Spacing);
    vec3 drawn = mix(color, vec3(0.75), onLine * fade);
    drawn = mix(drawn, u_FirstColor, 0.6 * onAxis.y * fade);
    drawn = mix(drawn, u_SecondColor, 0.6 * onAxis.x * fade);

    // A floor that lies on the ground hides the grid, rather than flickering with it.
    bool hidden = depth < 1.0 && toGround > 0.985 * distance(eye, gridPositionAt(depth));
    return toGround > 0.0 && fade > 0.0 && !hidden ? drawn : color;
}
#endif

#ifdef OUTLINE
uniform isampler2D u_EntityIDs;
// A texel for each id, 256 to a row.
uniform sampler2D u_Selected;

float selectedAt(vec2 offset) {
    int id = texture(u_EntityIDs, v_TexCoord + offset / vec2(textureSize(u_Screen, 0))).r;
    ivec2 texel = ivec2(id & 0xff, id >> 8), last = textureSize(u_Selected, 0) - 1;
    ivec2 inside = clamp(texel, ivec2(0), last);
    return texel == inside ? texelFetch(u_Selected, inside, 0).r : 0.0;
}

vec3 withOutline(vec3 color) {
    vec3 tap = vec3(2.0, -2.0, 0.0);
    float near = selectedAt(tap.xz) + selectedAt(tap.yz) + selectedAt(tap.zx) + selectedAt(tap.zy);
    return mix(color, vec3(1.0, 0.63, 0.2), min(near, 1.0) * (1.0 - selectedAt(tap.zz)));
}
#endif

void main() {
    o_Color = vec4(texture(u_Screen, v_TexCoord).rgb, 1.0);
#ifdef GRID
    o_Color.rgb = withGrid(o_Color.rgb);
#endif
#ifdef OUTLINE
    o_Color.rgb = withOutline(o_Color.rgb);
#endif
}
