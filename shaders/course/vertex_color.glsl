// Each vertex brings a colour, and a fragment gets a mix of those of its three corners.

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec4 a_Color;

out vec4 v_Color;

void main() {
    v_Color = a_Color;
    gl_Position = vec4(a_Position, 1.0);
}

#type fragment
#version 330 core
in vec4 v_Color;
out vec4 o_Color;

void main() {
    o_Color = v_Color;
}
