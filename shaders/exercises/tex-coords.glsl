// Show the whole crate three times side by side, each as high as the square and a third as wide,
// and all of them upside down. The texture repeats.
//
// cargo run -- check tex-coords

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
uniform sampler2D u_Texture;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    o_Color = texture(u_Texture, v_TexCoord);
}
