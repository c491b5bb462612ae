// The lights of the cell that a point is in. `renderer/lighting/clusters.rs` lays out the table.

#include "lights.glsl"
#include "texel_table.glsl"

#ifdef FILBERT_CLUSTERS
uniform sampler2D filbert_Clusters;

int filbert_clusterNumber(int index) {
    return int(dot(filbert_texel(filbert_Clusters, index >> 2), vec4(equal(ivec4(index & 3), ivec4(0, 1, 2, 3)))));
}

// Where its list starts and ends. Outside the grid, no light of the nearest cell reaches it.
ivec2 filbert_clusterOf(vec3 position) {
    ivec3 counts = filbert_ClusterCounts.xyz;
    ivec3 at = ivec3(clamp((position - filbert_ClusterGrid.xyz) * filbert_ClusterGrid.w, vec3(0.0), vec3(counts - 1)));
    int cell = (at.z * counts.y + at.y) * counts.x + at.x;
    return ivec2(filbert_clusterNumber(cell), filbert_clusterNumber(cell + 1));
}

Light filbert_clusteredLight(int entry) {
    int first = filbert_clusterNumber(entry);
    return Light(
        filbert_texel(filbert_Clusters, first), filbert_texel(filbert_Clusters, first + 1),
        filbert_texel(filbert_Clusters, first + 2), filbert_texel(filbert_Clusters, first + 3), vec4(0.0));
}
#endif
