// The texture is a row of four cells, numbered 0 to 3 from the left. Fill the square with cell
// `u_Cell` alone. The filter is nearest, so leave the coordinates no inset.
//
// cargo run -- check sheet-cell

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
uniform int u_Cell;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    o_Color = texture(u_Texture, v_TexCoord);
}
