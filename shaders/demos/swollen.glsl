// A mesh that is pushed out along its normals, in one flat colour.

#type vertex
layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec3 a_Normal;

uniform mat4 u_ViewProjection;
uniform mat4 u_Transform;
uniform float u_Width;

void main() {
    gl_Position = u_ViewProjection * u_Transform * vec4(a_Position + a_Normal * u_Width, 1.0);
}

#type fragment
out vec4 o_Color;

void main() {
    o_Color = vec4(1.0, 0.62, 0.1, 1.0);
}
