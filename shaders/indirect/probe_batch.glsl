// The probes of one update: see `renderer/passes/light_probes.rs`. Each has a tile of rays.

#include "indirect/octahedral.glsl"
#include "indirect/probe_tiles.glsl"

// Two texels for each: its place in the grid and its spacing, and then its slot.
uniform sampler2D u_ProbeList;
// One texel for each: how far it has been moved, in spacings, and whether it is in the open.
uniform sampler2D u_ProbePlaces;

// A ray that hits nothing is given this length, in spacings.
const float PROBE_RAY_MISSED = 60000.0;

vec4 probeInGrid(ivec2 probe) { return texelFetch(u_ProbeList, probe * ivec2(2, 1), 0); }

// Where a probe's rays start. w is its spacing, or 0 if it has no rays.
vec4 probeOrigin(ivec2 probe) {
    vec4 inGrid = probeInGrid(probe), place = texelFetch(u_ProbePlaces, probe, 0);
    return vec4(inGrid.xyz + place.xyz * inGrid.w, inGrid.w * place.w);
}

vec3 probeRay(ivec2 texel) {
    return fromOctahedral((vec2(texel % PROBE_TILE) + 0.5) / float(PROBE_TILE));
}
