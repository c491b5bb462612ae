// Shows each fragment's position as its colour.

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;

uniform float u_Size;

out vec3 v_Position;

void main() {
    v_Position = a_Position;
    gl_Position = vec4(a_Position * u_Size, 1.0);
}

#type fragment
#version 330 core
uniform float u_Blue;

in vec3 v_Position;
out vec4 o_Color;

void main() {
    // Positions run from -0.5 to 0.5, and colours from 0 to 1.
    o_Color = vec4(v_Position.xy + 0.5, u_Blue, 1.0);
}
