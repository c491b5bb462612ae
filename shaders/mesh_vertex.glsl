// The vertex half of every mesh shader. Call emitVertex with a position and a normal in the mesh's
// own space: it places the instance, for the camera and for shadow maps alike.

layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec3 a_Normal;
layout(location = 2) in vec2 a_TexCoord;
layout(location = 3) in vec4 a_Tangent;
layout(location = 4) in vec4 a_Color;
// These two change once for each instance. The columns of a_Transform are the model matrix's rows.
layout(location = 5) in mat3x4 a_Transform;
layout(location = 8) in int a_EntityID;

uniform mat4 u_ViewProjection;
uniform float u_Time;

out vec3 v_Position;
out vec3 v_Normal;
out vec2 v_TexCoord;
out vec4 v_Tangent;
out vec4 v_Color;
flat out int v_EntityID;

void emitVertex(vec3 position, vec3 normal) {
    mat3 model = transpose(mat3(a_Transform));
    // The inverse transpose but for its scale: it keeps normals upright under a non-uniform scale.
    mat3 cofactors = mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    float mirror = dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    v_Position = vec4(position, 1.0) * a_Transform;
    v_Normal = cofactors * normal * mirror;
    v_Tangent = vec4(model * a_Tangent.xyz, a_Tangent.w * mirror);
    v_TexCoord = a_TexCoord;
    v_Color = a_Color;
    v_EntityID = a_EntityID;
    gl_Position = u_ViewProjection * vec4(v_Position, 1.0);
}
