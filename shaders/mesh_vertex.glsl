// The vertex half of every mesh shader. Call emitVertex with a position and a normal in the mesh's
// own space: it poses and places the instance, for the camera and for shadow maps alike.

#include "mesh_attributes.glsl"
#include "skinning.glsl"
#include "motion.glsl"

// The per-instance attributes. The columns of a_Transform are the model matrix's rows.
layout(location = 5) in mat3x4 a_Transform;
layout(location = 8) in int a_EntityID;
#ifdef MESH_IS_TINTED
layout(location = 9) in vec4 a_InstanceTint;
#endif

uniform mat4 u_ViewProjection;

// Each pass compiles its own program, and they must agree on depth to the last bit.
invariant gl_Position;

// With multisampling, the middle of a pixel may lie outside the triangle. Without `centroid`, these
// would be extrapolated to there, past the values of all three corners. Texture coordinates must be
// extrapolated: the mip level comes from their differences between pixels, which `centroid` upsets.
centroid out vec3 v_Position;
centroid out vec3 v_Normal;
out vec2 v_TexCoord;
centroid out vec4 v_Tangent;
centroid out vec4 v_Color;
flat out int v_EntityID;

// An effect asks for a second set of texture coordinates with this define. A mesh that has only one
// set gives that again.
#ifdef SECOND_TEX_COORD
#ifdef MESH_HAS_SECOND_TEX_COORD
layout(location = 13) in vec2 a_SecondTexCoord;
#else
#define a_SecondTexCoord a_TexCoord
#endif
out vec2 v_SecondTexCoord;
#endif
#ifdef MATERIAL_HAS_TRANSMISSION
out float v_ModelScale;
#endif

void emitVertex(vec3 position, vec3 normal) {
    vec3 unposed = position, tangent = a_Tangent.xyz;
    mat3x4 transform = a_Transform;
#ifdef MESH_IS_POSED
    transform = applyPose(u_Poses, a_PoseStart, position, normal, tangent, transform);
#endif
    mat3 model = transpose(mat3(transform));
    // The normal matrix. Cofactors are the inverse transpose times the determinant, and cost less.
    mat3 cofactors = mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    float mirror = dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    v_Position = vec4(position, 1.0) * transform;
    v_Normal = cofactors * normal * mirror;
    v_Tangent = vec4(model * tangent, a_Tangent.w * mirror);
    v_TexCoord = a_TexCoord;
    v_Color = a_Color;
#ifdef MESH_IS_TINTED
    v_Color *= a_InstanceTint;
#endif
    v_EntityID = a_EntityID;
#ifdef SECOND_TEX_COORD
    v_SecondTexCoord = a_SecondTexCoord;
#endif
#ifdef MATERIAL_HAS_TRANSMISSION
    v_ModelScale = (length(model[0]) + length(model[1]) + length(model[2])) / 3.0;
#endif
#ifdef MOTION_TARGET
    emitPreviousPosition(unposed, v_Position);
#endif
    gl_Position = u_ViewProjection * vec4(v_Position, 1.0);
}
