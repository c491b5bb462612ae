// The light runs from 0 on the left to 8 on the right, and most of it is cut off at 1. Put each
// channel through Reinhard's curve, light / (1 + light), before it is encoded.
//
// cargo run -- check tone-map

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec2 a_TexCoord;

uniform mat4 u_ViewProjection;
uniform mat4 u_Transform;

out vec2 v_TexCoord;

void main() {
    v_TexCoord = a_TexCoord;
    gl_Position = u_ViewProjection * u_Transform * vec4(a_Position, 1.0);
}

#type fragment
#version 330 core
in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    vec3 light = mix(vec3(1.0, 0.4, 0.1), vec3(0.1, 0.4, 1.0), v_TexCoord.y) * 8.0 * v_TexCoord.x;
    o_Color = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}
