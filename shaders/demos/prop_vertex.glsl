// A whole vertex stage for a mesh that is drawn on its own, with its transform in a uniform.

layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec3 a_Normal;

uniform mat4 u_ViewProjection;
uniform mat4 u_Transform;

centroid out vec3 v_Position;
centroid out vec3 v_Normal;

void main() {
    v_Position = (u_Transform * vec4(a_Position, 1.0)).xyz;
    v_Normal = mat3(u_Transform) * a_Normal;
    gl_Position = u_ViewProjection * vec4(v_Position, 1.0);
}
