// The camera goes around three squares, and sees them edge on. Keep each parallel to the screen,
// with its middle still at `u_Center`, and its size as it is.
//
// cargo run -- check billboard

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec2 a_TexCoord;

uniform mat4 u_View;
uniform mat4 u_Projection;
uniform vec3 u_Center;

out vec2 v_TexCoord;

void main() {
    v_TexCoord = a_TexCoord;
    gl_Position = u_Projection * u_View * vec4(u_Center + a_Position, 1.0);
}

#type fragment
#version 330 core
in vec2 v_TexCoord;

uniform sampler2D u_Texture;

out vec4 o_Color;

void main() {
    o_Color = texture(u_Texture, v_TexCoord);
}
