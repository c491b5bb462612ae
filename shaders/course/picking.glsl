// Two outputs: a colour for the eye, and an id for the mouse.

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
uniform int u_SelectedID;

in vec2 v_TexCoord;

layout(location = 0) out vec4 o_Color;
layout(location = 1) out int o_EntityID;

void main() {
    o_Color = texture(u_Texture, v_TexCoord) * u_Color;
    if (u_EntityID == u_SelectedID) {
        o_Color = mix(o_Color, vec4(0.2, 0.6, 1.0, 1.0), 0.5);
    }
    o_EntityID = u_EntityID;
}
