// Circles and rings, cut out of a quad by their distance from its middle.

#type vertex
#include "sprite_vertex.glsl"

layout(location = 0) in vec3 a_WorldPosition;
layout(location = 1) in vec2 a_LocalPosition;
layout(location = 2) in vec4 a_Color;
layout(location = 3) in float a_Thickness;
layout(location = 4) in float a_Fade;

out vec2 v_LocalPosition;
flat out vec4 v_Color;
flat out vec2 v_Ring;

void main() {
    v_LocalPosition = a_LocalPosition;
    v_Color = a_Color;
    v_Ring = vec2(a_Thickness, a_Fade);
    emitSprite(a_WorldPosition);
}

#type fragment
#include "sprite_fragment.glsl"

in vec2 v_LocalPosition;
flat in vec4 v_Color;
flat in vec2 v_Ring;

void main() {
    float inside = 1.0 - length(v_LocalPosition);
    // An edge never fades over less than a pixel, so it stays smooth at any size.
    float thickness = clamp(v_Ring.x, -1.0, 1.0), fade = max(v_Ring.y, max(fwidth(inside), 1e-6));
    float outer = smoothstep(0.0, fade, inside);
    float inner = 1.0 - smoothstep(thickness, thickness + fade, inside);
    emitColor(vec4(v_Color.rgb, v_Color.a * outer * inner));
}
