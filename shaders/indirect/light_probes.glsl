// The diffuse light at a point, interpolated from the eight light probes around it.

#include "environment.glsl"

#ifdef FRAME_HAS_LIGHT_PROBES
#include "octahedral.glsl"
#include "probe_tiles.glsl"

uniform sampler2D u_FrameLightProbes;
// From the finest. xyz: the middle; w: the spacing. See `renderer/probe_cascades.rs`.
uniform vec4 u_FrameProbeCascades[5];
uniform int u_FrameProbeCascadeCount;
// Where the probe of cell (0, 0, 0) stands, in every cascade.
uniform vec3 u_FrameProbeOrigin;

// A probe's light on a surface: the three sides of its ambient cube that the normal leans to.
vec3 ambientCube(ivec2 tile, vec3 normal) {
    vec3 light = vec3(0.0);
    for (int axis = 0; axis < 3; axis++) {
        ivec2 side = ivec2(2 * axis + int(normal[axis] < 0.0), 0);
        light += texelFetch(u_FrameLightProbes, tile + side, 0).rgb * normal[axis] * normal[axis];
    }
    return light;
}

// Whether a probe sees a point: 1 if so, and almost 0 if a wall is in between.
float probeVisibility(ivec2 tile, vec3 toPoint) {
    vec2 inTile = clamp(toOctahedral(toPoint) * float(PROBE_TILE), 0.5, float(PROBE_TILE) - 0.5);
    float nearness = textureLod(u_FrameLightProbes, (vec2(tile) + inTile) / vec2(textureSize(u_FrameLightProbes, 0)), 0.0).a;
    float beyond = max(length(toPoint) * nearness, 0.8), open = 1.0 - smoothstep(0.8, 1.15, beyond);
    // If no probe sees the point, those that see farthest towards it count most.
    return open * open + 1e-6 / (beyond * beyond * beyond * beyond);
}

// The light from one cascade, and in alpha 1 if it has a probe there that is known and in the open.
vec4 cascadeIrradiance(int cascade, vec3 position, vec3 normal, vec3 toViewer, vec3 ifUnknown) {
    // The position in cells. It is moved off the surface, which would hide it from half of the probes,
    // and towards whoever sees it, which leads out of a corner.
    vec3 at = (position - u_FrameProbeOrigin) / u_FrameProbeCascades[cascade].w + 0.1 * normal + 0.15 * toViewer;
    ivec3 first = ivec3(floor(at));
    vec4 sum = vec4(0.0);
    float known = 0.0;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 cell = first + (ivec3(corner) >> ivec3(0, 1, 2) & 1), wrapped = cell & 15;
        ivec2 tile = probeTile(cascade * 4096 + wrapped.z * 256 + wrapped.x * 16 + wrapped.y) * PROBE_TILE;
        vec3 place = texelFetch(u_FrameLightProbes, tile + ivec2(6, 0), 0).xyz;
        vec3 toPoint = at - vec3(cell) - (place - 1.0), near = 1.0 - abs(at - vec3(cell));

        // Trilinear weights. A probe behind the surface counts for less, and one behind a wall for almost nothing.
        float weight = near.x * near.y * near.z + 1e-3;
        float facing = 0.5 - 0.5 * dot(normal, toPoint) / max(length(toPoint), 1e-6);
        float visibility = place != vec3(0.0) && place != vec3(-1.0) ? probeVisibility(tile, toPoint) : 0.0;
        sum += vec4(ambientCube(tile, normal), 1.0) * weight * (facing + 0.3) * visibility;
        known += float(place != vec3(0.0));
    }
    if (known == 0.0) return vec4(ifUnknown, 0.0);
    return vec4(sum.rgb / max(sum.a, 1e-30), sum.a > 0.0);
}

float cellsFromMiddle(int cascade, vec3 position) {
    vec3 offset = abs(position - u_FrameProbeCascades[cascade].xyz);
    return max(offset.x, max(offset.y, offset.z)) / max(u_FrameProbeCascades[cascade].w, 1e-30);
}

// Takes the light from the finest cascade that holds the point. Near its edge, or where it has no
// probe to go by, the next one has a share. Beyond them all there is only the sky.
vec3 probeIrradiance(vec3 position, vec3 normal, vec3 toViewer, vec3 ifUnknown) {
    vec3 light = vec3(0.0);
    float left = 1.0;
    int cascade = 0, last = u_FrameProbeCascadeCount - 1;
    for (int index = 0; index < 4; index++) {
        cascade += int(cascade == index && index < last && cellsFromMiddle(index, position) >= 6.7);
    }
    for (; cascade <= last && left > 0.01; cascade++) {
        float inside = 1.0 - smoothstep(5.5, 6.7, cellsFromMiddle(cascade, position));
        vec4 found = cascadeIrradiance(cascade, position, normal, toViewer, ifUnknown);
        float share = inside * (cascade == last ? 1.0 : found.a);
        light += found.rgb * share * left;
        left *= 1.0 - share;
    }
    return left > 0.01 ? light + left * skyIrradiance(normal) : light / (1.0 - left);
}

vec3 irradianceAt(vec3 position, vec3 normal, vec3 toViewer) {
    return probeIrradiance(position, normal, toViewer, skyIrradiance(normal));
}
#else
vec3 irradianceAt(vec3 position, vec3 normal, vec3 toViewer) { return skyIrradiance(normal); }
#endif
