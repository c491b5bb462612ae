// Morph targets and skinning, for `emitVertex`. `renderer/posed.rs` lays out the poses.

#include "texel_table.glsl"

#if defined(FILBERT_SKINNED) || defined(FILBERT_MORPHED)
// It changes once for each instance: the texel at which that one's pose starts.
layout(location = 12) in int filbert_Pose;
uniform sampler2D filbert_Poses;

#endif

#ifdef FILBERT_MORPHED
// For each target, for each vertex: what to add to its position, its normal and, with a stride of 3,
// its tangent.
uniform sampler2D filbert_MorphTargets;
uniform int filbert_VertexCount, filbert_MorphStride;

// Returns how many texels of the pose that took.
int filbert_morph(inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    int count = int(filbert_texel(filbert_Poses, filbert_Pose).x);
    for (int index = 1; index <= count; index++) {
        vec2 targetAndWeight = filbert_texel(filbert_Poses, filbert_Pose + index).xy;
        int offsets = filbert_MorphStride * (int(targetAndWeight.x) * filbert_VertexCount + gl_VertexID);
        position += filbert_texel(filbert_MorphTargets, offsets).xyz * targetAndWeight.y;
        normal += filbert_texel(filbert_MorphTargets, offsets + 1).xyz * targetAndWeight.y;
        if (filbert_MorphStride > 2) tangent += filbert_texel(filbert_MorphTargets, offsets + 2).xyz * targetAndWeight.y;
    }
    // Many files morph only the normal. The tangent must stay square to it.
    tangent -= normal * dot(normal, tangent) / max(dot(normal, normal), 1e-12);
    return 1 + count;
}
#endif

#ifdef FILBERT_SKINNED
// Integers, so they come by glVertexAttribIPointer.
layout(location = 10) in uvec4 filbert_Joints;
layout(location = 11) in vec4 filbert_Weights;
#ifdef FILBERT_EIGHT_JOINTS
layout(location = 14) in uvec4 filbert_MoreJoints;
layout(location = 15) in vec4 filbert_MoreWeights;
#endif

// Linear blend skinning: the weighted sum of four joints' matrices.
mat3x4 filbert_skinMatrix(int firstJoint, uvec4 joints, vec4 weights) {
    mat3x4 sum = mat3x4(0.0);
    for (int index = 0; index < 4; index++) {
        int at = firstJoint + 3 * int(joints[index]);
        sum += weights[index] * mat3x4(
            filbert_texel(filbert_Poses, at),
            filbert_texel(filbert_Poses, at + 1),
            filbert_texel(filbert_Poses, at + 2));
    }
    return sum;
}
#endif

// Morphs a vertex, and returns its model matrix with the skin in it. Each column is a row of that.
mat3x4 filbert_pose(inout vec3 position, inout vec3 normal, inout vec3 tangent, mat3x4 transform) {
    int morphTexels = 0;
#ifdef FILBERT_MORPHED
    morphTexels = filbert_morph(position, normal, tangent);
#endif
#ifdef FILBERT_SKINNED
    mat3x4 skin = filbert_skinMatrix(filbert_Pose + morphTexels, filbert_Joints, filbert_Weights);
#ifdef FILBERT_EIGHT_JOINTS
    skin += filbert_skinMatrix(filbert_Pose + morphTexels, filbert_MoreJoints, filbert_MoreWeights);
#endif
    transform = mat4(skin) * transform;
#endif
    return transform;
}
