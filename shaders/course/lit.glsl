// Blinn-Phong light from one sun: ambient, diffuse and specular.

#type vertex
#version 330 core
layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec3 a_Normal;
layout(location = 2) in vec2 a_TexCoord;

uniform mat4 u_ViewProjection;
uniform mat4 u_Transform;

out vec3 v_Position;
out vec3 v_Normal;
out vec2 v_TexCoord;

void main() {
    v_Position = (u_Transform * vec4(a_Position, 1.0)).xyz;
    // This keeps a normal square to its surface even if the shape is stretched.
    v_Normal = normalize(transpose(inverse(mat3(u_Transform))) * a_Normal);
    v_TexCoord = a_TexCoord;
    gl_Position = u_ViewProjection * vec4(v_Position, 1.0);
}

#type fragment
#version 330 core
uniform sampler2D u_Texture;
uniform vec4 u_Color;
uniform int u_EntityID;
uniform int u_SelectedID;
uniform vec3 u_ToLight;
uniform float u_Ambient;
uniform vec3 u_CameraPosition;
uniform float u_Shininess;

in vec3 v_Position;
in vec3 v_Normal;
in vec2 v_TexCoord;

layout(location = 0) out vec4 o_Color;
layout(location = 1) out int o_EntityID;

void main() {
    vec3 N = normalize(gl_FrontFacing ? v_Normal : -v_Normal);
    vec3 L = u_ToLight;
    vec3 V = normalize(u_CameraPosition - v_Position);
    vec3 H = normalize(L + V);

    float diffuse = max(dot(N, L), 0.0);
    float specular = pow(max(dot(N, H), 0.0), u_Shininess) * diffuse;

    // Images and screens store light on a curve. Take it off, add the light up, and put it back.
    vec3 albedo = pow(texture(u_Texture, v_TexCoord).rgb, vec3(2.2)) * u_Color.rgb;
    vec3 light = albedo * (u_Ambient + diffuse) + 0.3 * specular;
    o_Color = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);

    if (u_EntityID == u_SelectedID) {
        o_Color = mix(o_Color, vec4(0.2, 0.6, 1.0, 1.0), 0.5);
    }
    o_EntityID = u_EntityID;
}
