// Many quads at once. What differs between them is in their vertices, and not in uniforms.

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;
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
    gl_Position = u_ViewProjection * vec4(a_Position, 1.0);
}

#type fragment
#version 330 core
uniform sampler2D u_Textures[4];

in vec4 v_Color;
in vec2 v_TexCoord;
flat in int v_TexIndex;
out vec4 o_Color;

void main() {
    // A sampler's index must be a constant, so look in each texture and then choose.
    vec4 texels[4];
    texels[0] = texture(u_Textures[0], v_TexCoord);
    texels[1] = texture(u_Textures[1], v_TexCoord);
    texels[2] = texture(u_Textures[2], v_TexCoord);
    texels[3] = texture(u_Textures[3], v_TexCoord);
    o_Color = texels[v_TexIndex] * v_Color;
}
