// The frame's lights and shadow matrices. `renderer/lighting/block.rs` fills this uniform block.

struct Light {
    vec4 position;  // w: 1 over the range
    vec4 direction; // the way that it shines; w: 1 for a directional light
    vec4 color;     // times the intensity
    vec4 cone;      // xy: scale and offset from a cosine to a strength; z: index in u_SpotViews; w: in u_ShadowTiles
    vec4 shadow;    // x: a shadow texel's size at distance 1; yz: depth = y + z / distance
};

layout(std140) uniform Lights {
    vec4 u_Eye;           // w: 0 if xyz is only a direction, as for an orthographic camera
    vec4 u_Irradiance[9]; // the sky's diffuse light, as spherical harmonics
    float u_SkyIntensity;
    int u_LightCount;
    int u_CascadeCount;
    int u_ShadowedLightCount;
    Light u_Sun;
    mat4 u_SunView;         // from the world to the sun's axes, with depth from 0 to 1
    vec4 u_Cascades[4];     // xy: the middle; z: 1 over the width; w: a texel's size
    mat4 u_SpotViews[32];
    Light u_Lights[32];     // lights with shadows come first; the others' cone.zw is -1
    vec4 u_ShadowTiles[32]; // in the atlas. xy: the bottom left; zw: the size of one map
    vec4 u_ClusterGrid;     // xyz: its lowest corner; w: 1 over a cell's side
    ivec4 u_ClusterCounts;  // xyz: cells along each axis; w: how many of u_Lights are in no cluster
    vec4 u_FrameNoise;      // x: a count of frames with TAA, or else 0; y: 1 with TAA
};
