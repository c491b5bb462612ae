// The rasterizer interpolates `v_Across` from 0 to 1.

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;

out float v_Across;

void main() {
    v_Across = a_Position.x + 0.5;
    gl_Position = vec4(a_Position, 1.0);
}

#type fragment
#version 330 core
in float v_Across;
out vec4 o_Color;

void main() {
    o_Color = vec4(mix(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), v_Across), 1.0);
}
