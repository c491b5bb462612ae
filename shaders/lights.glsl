// What the renderer knows of a frame's lights. `renderer/lighting/block.rs` fills this block.

struct Light {
    vec4 position;  // w: 1 over the range
    vec4 direction; // the way that it shines; w: 1 for a directional light
    vec4 color;     // times the intensity
    vec4 cone;      // xy: from a cosine to a strength; z: its place in u_SpotViews; w: its shadow tile
    vec4 shadow;    // x: a texel's size at distance 1; yz: from 1 over distance to depth
};

layout(std140) uniform Lights {
    vec4 u_Eye; // w: 0 if xyz is only a direction, as for an orthographic camera
    vec4 u_Irradiance[9];
    float u_SkyIntensity;
    int u_LightCount;
    int u_CascadeCount;
    int filbert_ShadowedLightCount;
    Light u_Sun;
    mat4 u_SunView;      // to the sun's axes, with depth from 0 to 1
    vec4 u_Cascades[4];  // xy: the middle; z: 1 over the width; w: a texel's size
    mat4 u_SpotViews[32];
    Light u_Lights[32];  // those with shadows come first; the others' cone.zw is -1
    vec4 filbert_ShadowTiles[32]; // in the atlas. xy: the bottom left; zw: the size of one map
    vec4 filbert_ClusterGrid;     // xyz: its lowest corner; w: 1 over a cell's side
    ivec4 filbert_ClusterCounts;  // w: how many of u_Lights are in no cluster
    vec4 filbert_ProbeGrid;       // xyz: the first light probe; w: the gap between two
    ivec4 filbert_ProbeCounts;
    // For each reflection probe: its place and how far it sees, and then the half size of its box.
    vec4 filbert_ReflectionBoxes[16];
    vec4 filbert_MirrorPlanes[4]; // xyz: the normal; w: the origin's distance in front
};
