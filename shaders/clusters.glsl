// Clustered lights: finds the lights that reach a point's cell. `renderer/lighting/clusters.rs` lays out the table.

#include "lights.glsl"
#include "texel_table.glsl"

#ifdef FRAME_HAS_CLUSTERS
uniform sampler2D u_FrameClusters;

// One float of the table, of which a texel holds four.
int clusterTableAt(int index) {
    return int(dot(tableTexel(u_FrameClusters, index >> 2), vec4(equal(ivec4(index & 3), ivec4(0, 1, 2, 3)))));
}

// Where the list of a point's cell starts and ends. A point outside the grid gets the nearest cell,
// whose lights do not reach it anyway.
ivec2 clusterLightRange(vec3 position) {
    ivec3 counts = u_ClusterCounts.xyz;
    ivec3 at = ivec3(clamp((position - u_ClusterGrid.xyz) * u_ClusterGrid.w, vec3(0.0), vec3(counts - 1)));
    int cell = (at.z * counts.y + at.y) * counts.x + at.x;
    return ivec2(clusterTableAt(cell), clusterTableAt(cell + 1));
}

Light clusteredLight(int entry) {
    int first = clusterTableAt(entry);
#ifdef FRAME_HAS_CLUSTERED_SPOTS
    vec4 direction = vec4(tableTexel(u_FrameClusters, first + 1).xyz, 0.0), cone = tableTexel(u_FrameClusters, first + 3);
#else
    // With only point lights, the compiler drops two fetches and all the work on the cone.
    vec4 direction = vec4(0.0), cone = vec4(0.0, 1.0, -1.0, -1.0);
#endif
    return Light(tableTexel(u_FrameClusters, first), direction, tableTexel(u_FrameClusters, first + 2), cone, vec4(0.0));
}
#endif
