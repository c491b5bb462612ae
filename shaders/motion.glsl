// Where a vertex was in the last frame, for motion vectors. `renderer/motion.rs` fills the table.

#include "skinning.glsl"

#ifdef MOTION_TARGET
// Four texels for each instance: the rows of its last model matrix, and then the texel at which its
// last pose starts, or -1 if it had none.
uniform sampler2D u_PreviousInstances;
uniform int u_FirstInstance;

// A shader may change v_Position after `emitVertex`, so the motion has both of its ends to itself.
centroid out vec3 v_CurrentPosition;
centroid out vec3 v_PreviousPosition;

// `position` is in the mesh's own space, and `current` is where it now is in the world.
void emitPreviousPosition(vec3 position, vec3 current) {
    int first = 4 * (u_FirstInstance + gl_InstanceID);
    int pose = int(tableTexel(u_PreviousInstances, first + 3).x);
    mat3x4 transform = tableMatrix(u_PreviousInstances, first);
#ifdef MESH_IS_POSED
    vec3 normal = vec3(0.0), tangent = vec3(0.0);
    if (pose >= 0) transform = applyPose(u_PreviousInstances, pose, position, normal, tangent, transform);
#endif
    v_CurrentPosition = current;
    v_PreviousPosition = pose < 0 ? current : vec4(position, 1.0) * transform;
}
#endif
