// `fromMiddle` is 0 in the middle of the square, and 1 at the middle of each edge. Keep only the
// ring in which it is between 0.6 and 1.
//
// cargo run -- check ring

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
    float fromMiddle = length(v_TexCoord * 2.0 - 1.0);
    o_Color = vec4(0.9, 0.6, 0.2, 1.0);
}
