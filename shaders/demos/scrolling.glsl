// A picture that scrolls inside a round mask. The first UV set places the mask; the second places
// the picture, and moves at the sprite's own speed.

#type vertex
#include "sprite_vertex.glsl"

layout(location = 0) in vec2 a_Position;
layout(location = 1) in vec2 a_MaskCoord;
layout(location = 2) in vec2 a_TexCoord;
layout(location = 3) in vec4 a_Color;
#ifdef SPEED_IN_A_UNIFORM
uniform vec2 u_Speed;
#else
layout(location = 4) in vec2 a_Speed;
#endif

out vec2 v_MaskCoord;
out vec2 v_TexCoord;
out vec4 v_Color;

void main() {
#ifdef SPEED_IN_A_UNIFORM
    vec2 speed = u_Speed;
#else
    vec2 speed = a_Speed;
#endif
    v_MaskCoord = a_MaskCoord;
    v_TexCoord = a_TexCoord + fract(speed * u_Time);
    v_Color = a_Color;
    emitSprite(vec3(a_Position, 0.0));
}

#type fragment
#include "sprite_fragment.glsl"

in vec2 v_MaskCoord;
in vec2 v_TexCoord;
in vec4 v_Color;

void main() {
    float mask = smoothstep(0.0, 0.1, 1.0 - length(v_MaskCoord));
    emitColor(sampleSprite(v_TexCoord) * v_Color * vec4(1.0, 1.0, 1.0, mask));
}
