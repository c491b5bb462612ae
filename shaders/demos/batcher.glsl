// Each vertex says which texture its quad has.

#type vertex
layout(location = 0) in vec2 a_Position;
layout(location = 1) in vec4 a_Color;
layout(location = 2) in vec2 a_TexCoord;
layout(location = 3) in int a_TexIndex;

uniform mat4 u_ViewProjection;

out vec4 v_Color;
out vec2 v_TexCoord;
flat out int v_TexIndex;

void main() {
    v_Color = a_Color;
    v_TexCoord = a_TexCoord;
    v_TexIndex = a_TexIndex;
    gl_Position = u_ViewProjection * vec4(a_Position, 0.0, 1.0);
}

#type fragment
uniform sampler2D u_Textures[2];

in vec4 v_Color;
in vec2 v_TexCoord;
flat in int v_TexIndex;
out vec4 o_Color;

void main() {
    // GLSL allows only a constant as a sampler's index, so the series ends up with a switch.
    vec4 texels[2] = vec4[2](texture(u_Textures[0], v_TexCoord), texture(u_Textures[1], v_TexCoord));
    o_Color = texels[v_TexIndex] * v_Color;
}
