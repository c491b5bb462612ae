// `u_Transform` turns a square and moves it to the right. It should stay a square, but is squashed
// and in the wrong place.
//
// cargo run -- check matrix-order

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;

uniform mat4 u_ViewProjection;
uniform mat4 u_Transform;

void main() {
    gl_Position = u_Transform * u_ViewProjection * vec4(a_Position, 1.0);
}

#type fragment
#version 330 core
out vec4 o_Color;

void main() {
    o_Color = vec4(0.9, 0.6, 0.2, 1.0);
}
