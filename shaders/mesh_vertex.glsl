// The vertex half of every mesh shader. Call emitVertex with a position and a normal in the mesh's
// own space: it poses and places the instance, for the camera and for shadow maps alike.

#include "skinning.glsl"

layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec3 a_Normal;
layout(location = 2) in vec2 a_TexCoord;
layout(location = 3) in vec4 a_Tangent;
layout(location = 4) in vec4 a_Color;
// These two change once for each instance. The columns of a_Transform are the model matrix's rows.
layout(location = 5) in mat3x4 a_Transform;
layout(location = 8) in int a_EntityID;
#ifdef FILBERT_TINTED
layout(location = 9) in vec4 filbert_Tint;
#endif

uniform mat4 u_ViewProjection;

// Each pass compiles its own program, and they must agree on depth to the last bit.
invariant gl_Position;

// With multisampling, the middle of a pixel may lie outside the triangle. Without `centroid`, these
// would be extended to there, past the values of all three corners. Texture coordinates must be
// extended: the mip level comes from their differences between pixels, which `centroid` upsets.
centroid out vec3 v_Position;
centroid out vec3 v_Normal;
out vec2 v_TexCoord;
centroid out vec4 v_Tangent;
centroid out vec4 v_Color;
flat out int v_EntityID;

// An effect asks for the second set with this define. A mesh that has none gives its first again.
#ifdef FILBERT_SECOND_TEX_COORD
#ifdef FILBERT_MESH_HAS_SECOND_TEX_COORD
layout(location = 13) in vec2 filbert_TexCoord1;
#else
#define filbert_TexCoord1 a_TexCoord
#endif
out vec2 filbert_SecondTexCoord;
#endif
#ifdef FILBERT_TRANSMISSION
out float filbert_Scale;
#endif

void emitVertex(vec3 position, vec3 normal) {
    vec3 tangent = a_Tangent.xyz;
    mat3x4 transform = filbert_pose(position, normal, tangent, a_Transform);
    mat3 model = transpose(mat3(transform));
    // The inverse transpose but for its scale: it keeps normals upright under a non-uniform scale.
    mat3 cofactors = mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    float mirror = dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    v_Position = vec4(position, 1.0) * transform;
    v_Normal = cofactors * normal * mirror;
    v_Tangent = vec4(model * tangent, a_Tangent.w * mirror);
    v_TexCoord = a_TexCoord;
    v_Color = a_Color;
#ifdef FILBERT_TINTED
    v_Color *= filbert_Tint;
#endif
    v_EntityID = a_EntityID;
#ifdef FILBERT_SECOND_TEX_COORD
    filbert_SecondTexCoord = filbert_TexCoord1;
#endif
#ifdef FILBERT_TRANSMISSION
    filbert_Scale = (length(model[0]) + length(model[1]) + length(model[2])) / 3.0;
#endif
    gl_Position = u_ViewProjection * vec4(v_Position, 1.0);
}
