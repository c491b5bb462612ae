// Morph targets and skinning, for `emitVertex`. `renderer/posed.rs` lays out the poses.

#include "texel_table.glsl"

#if defined(MESH_IS_SKINNED) || defined(MESH_IS_MORPHED)
#define MESH_IS_POSED
// A per-instance attribute: the texel of u_Poses at which this instance's pose starts.
layout(location = 12) in int a_PoseStart;
uniform sampler2D u_Poses;
#endif

#ifdef MESH_IS_MORPHED
// For each target, for each vertex: what to add to its position, its normal and, with a stride of 3,
// its tangent.
uniform sampler2D u_MorphTargets;
uniform int u_MorphVertexCount, u_MorphStride;

// Adds each target's offsets, times its weight. Returns how many texels of the pose that took.
int applyMorphTargets(sampler2D poses, int pose, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    int count = int(tableTexel(poses, pose).x);
    for (int index = 1; index <= count; index++) {
        vec2 targetAndWeight = tableTexel(poses, pose + index).xy;
        int offsets = u_MorphStride * (int(targetAndWeight.x) * u_MorphVertexCount + gl_VertexID);
        position += tableTexel(u_MorphTargets, offsets).xyz * targetAndWeight.y;
        normal += tableTexel(u_MorphTargets, offsets + 1).xyz * targetAndWeight.y;
        if (u_MorphStride > 2) tangent += tableTexel(u_MorphTargets, offsets + 2).xyz * targetAndWeight.y;
    }
    // Many files morph only the normal. The tangent must stay perpendicular to it.
    tangent -= normal * dot(normal, tangent) / max(dot(normal, normal), 1e-12);
    return 1 + count;
}
#endif

#ifdef MESH_IS_SKINNED
// Joint indices are integers, so they come by glVertexAttribIPointer.
layout(location = 10) in uvec4 a_Joints;
layout(location = 11) in vec4 a_Weights;
#ifdef MESH_HAS_EIGHT_JOINTS
layout(location = 14) in uvec4 a_MoreJoints;
layout(location = 15) in vec4 a_MoreWeights;
#endif

// Linear blend skinning: the weighted sum of four joints' matrices.
mat3x4 skinMatrix(sampler2D poses, int firstJoint, uvec4 joints, vec4 weights) {
    mat3x4 sum = mat3x4(0.0);
    for (int index = 0; index < 4; index++) {
        sum += weights[index] * tableMatrix(poses, firstJoint + 3 * int(joints[index]));
    }
    return sum;
}
#endif

#ifdef MESH_IS_POSED
// Morphs a vertex, and returns its model matrix times its skin matrix. Like a_Transform, the result
// is transposed: each column is a row.
mat3x4 applyPose(sampler2D poses, int pose, inout vec3 position, inout vec3 normal, inout vec3 tangent, mat3x4 transform) {
#ifdef MESH_IS_MORPHED
    pose += applyMorphTargets(poses, pose, position, normal, tangent);
#endif
#ifdef MESH_IS_SKINNED
    mat3x4 skin = skinMatrix(poses, pose, a_Joints, a_Weights);
#ifdef MESH_HAS_EIGHT_JOINTS
    skin += skinMatrix(poses, pose, a_MoreJoints, a_MoreWeights);
#endif
    transform = mat4(skin) * transform;
#endif
    return transform;
}
#endif
