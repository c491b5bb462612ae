// Work out `diffuse` by Lambert's law: 1 where the surface faces the sun, less as it turns away,
// and 0 (never less) on the far side. `u_ToLight` is one unit long.
//
// cargo run -- check diffuse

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
uniform vec3 u_ToLight;

in vec3 v_Position;
in vec3 v_Normal;
in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    float diffuse = 1.0;

    vec3 albedo = pow(texture(u_Texture, v_TexCoord).rgb, vec3(2.2)) * u_Color.rgb;
    o_Color = vec4(pow(albedo * (0.15 + diffuse), vec3(1.0 / 2.2)), 1.0);
}
