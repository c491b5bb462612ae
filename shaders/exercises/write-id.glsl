// The left half of the picture is attachment 0, and the right half is attachment 1 in false colour.
// Every pixel gets id 0, so a click would always select the floor. Write each entity's own, which
// the program sets as `u_EntityID`.
//
// cargo run -- check write-id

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

in vec2 v_TexCoord;

layout(location = 0) out vec4 o_Color;
layout(location = 1) out int o_EntityID;

void main() {
    o_Color = texture(u_Texture, v_TexCoord) * u_Color;
    o_EntityID = 0;
}
