// Location 1 goes to the second of the draw buffers.

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;
layout(location = 2) in vec2 a_TexCoord;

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
uniform vec4 u_Color;
uniform int u_EntityID;

in vec2 v_TexCoord;

layout(location = 0) out vec4 o_Color;
layout(location = 1) out int o_EntityID;

void main() {
    o_Color = texture(u_Texture, v_TexCoord) * u_Color;
    o_EntityID = u_EntityID;
}
