// The mistakes were a missing w, a missing semicolon and a small c.

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;

void main() {
    gl_Position = vec4(a_Position, 1.0);
}

#type fragment
#version 330 core
out vec4 o_Color;

void main() {
    vec3 orange = vec3(0.9, 0.6, 0.2);
    o_Color = vec4(orange, 1.0);
}
