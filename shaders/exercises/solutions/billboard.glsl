// In view space, x is always to the camera's right and y is its up. So the corners are added there.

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
    vec4 center = u_View * vec4(u_Center, 1.0);
    gl_Position = u_Projection * (center + vec4(a_Position, 0.0));
}

#type fragment
#version 330 core
in vec2 v_TexCoord;

uniform sampler2D u_Texture;

out vec4 o_Color;

void main() {
    o_Color = texture(u_Texture, v_TexCoord);
}
