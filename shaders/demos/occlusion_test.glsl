// A dot over each sphere: red if the depth pyramid proves that it is hidden, and otherwise green.

#type vertex
layout(location = 0) in vec4 a_Sphere; // w: the radius

uniform mat4 u_ViewProjection;
uniform sampler2D u_Pyramid;

out vec4 v_Color;

bool isHidden() {
    // The box around the sphere on the screen: xy in texture coordinates, and z as depth.
    vec3 low = vec3(1.0), high = vec3(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 offset = vec3(ivec3(corner) >> ivec3(0, 1, 2) & 1) * 2.0 - 1.0;
        vec4 clip = u_ViewProjection * vec4(a_Sphere.xyz + offset * a_Sphere.w, 1.0);
        if (clip.w <= 0.0) return false;
        vec3 onScreen = clamp(clip.xyz / clip.w * 0.5 + 0.5, 0.0, 1.0);
        low = min(low, onScreen);
        high = max(high, onScreen);
    }

    // At this level the box is at most one texel wide, so the texels at its corners cover it.
    vec2 pixels = (high.xy - low.xy) * vec2(textureSize(u_Pyramid, 0));
    float level = ceil(log2(max(max(pixels.x, pixels.y), 1.0)));
    float farthest = max(
        max(textureLod(u_Pyramid, low.xy, level).r, textureLod(u_Pyramid, vec2(high.x, low.y), level).r),
        max(textureLod(u_Pyramid, high.xy, level).r, textureLod(u_Pyramid, vec2(low.x, high.y), level).r));
    return low.z > farthest;
}

void main() {
    v_Color = isHidden() ? vec4(0.9, 0.15, 0.15, 1.0) : vec4(0.3, 1.0, 0.4, 1.0);
    gl_Position = u_ViewProjection * vec4(a_Sphere.xyz, 1.0);
}

#type fragment
in vec4 v_Color;
out vec4 o_Color;

void main() {
    if (distance(gl_PointCoord, vec2(0.5)) > 0.5) discard;
    o_Color = v_Color;
}
