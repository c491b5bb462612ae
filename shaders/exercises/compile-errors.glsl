// This should draw an orange rectangle, but it has three mistakes. Let the compiler lead you to
// each.
//
// cargo run -- check compile-errors

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;

void main() {
    gl_Position = vec4(a_Position);
}

#type fragment
#version 330 core
out vec4 o_Color;

void main() {
    vec3 orange = vec3(0.9, 0.6, 0.2)
    o_color = vec4(orange, 1.0);
}
