// The diffuse light at a point, from the eight probes around it.

#include "environment.glsl"

#ifdef FILBERT_LIGHT_PROBES
// Sixteen probes in a row, each six texels: +x, -x, +y, -y, +z, -z. A texel has the light on a
// surface that faces that way, and in alpha how many gaps between probes it can see that way.
uniform sampler2D filbert_LightProbes;

vec4 filbert_probeSide(int probe, int axis, float way) {
    return texelFetch(filbert_LightProbes, ivec2((probe & 15) * 6 + 2 * axis + int(way < 0.0), probe >> 4), 0);
}

vec3 filbert_irradianceAt(vec3 position, vec3 normal) {
    // In gaps from the first probe, and a little off the surface.
    vec3 at = (position - filbert_ProbeGrid.xyz) / filbert_ProbeGrid.w + normal * 0.1;
    ivec3 counts = filbert_ProbeCounts.xyz;
    vec3 inside = clamp(at, vec3(0.0), vec3(counts - 1));
    float beyond = smoothstep(0.4, 3.0, distance(at, inside));
    if (beyond == 1.0) return filbert_skyIrradiance(normal);

    ivec3 first = min(ivec3(inside), counts - 2);
    vec4 lights[8];
    // How open the way is from each of the cell's three lower faces, and from each upper one.
    vec3 fromBelow = vec3(0.0), fromAbove = vec3(0.0);
    for (int corner = 0; corner < 8; corner++) {
        ivec3 side = ivec3(corner) >> ivec3(0, 1, 2) & 1, cell = first + side;
        int probe = (cell.z * counts.y + cell.y) * counts.x + cell.x;
        vec3 offset = inside - vec3(cell), light = vec3(0.0), free;
        for (int axis = 0; axis < 3; axis++) {
            light += filbert_probeSide(probe, axis, normal[axis]).rgb * normal[axis] * normal[axis];
            free[axis] = filbert_probeSide(probe, axis, offset[axis]).a;
        }
        // A probe counts by how near it is, and next to nothing from beyond a wall.
        vec3 near = 1.0001 - abs(offset), blocked = smoothstep(-0.01, 0.07, abs(offset) - free);
        vec3 weights = near * mix(vec3(1.0), vec3(0.002), blocked);
        lights[corner] = vec4(light, 1.0) * weights.x * weights.y * weights.z;
        vec3 open = near.yzx * near.zxy * (1.0 - blocked * step(0.0, free));
        fromBelow += open * vec3(1 - side);
        fromAbove += open * vec3(side);
    }
    // One that is beyond both a wall and the roof meets neither along its axes, but its neighbours do.
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 open = mix(fromBelow, fromAbove, vec3(ivec3(corner) >> ivec3(0, 1, 2) & 1));
        open = 0.02 + open * open * open * open;
        sum += lights[corner] * open.x * open.y * open.z;
    }
    return mix(sum.rgb / max(sum.a, 1e-30), filbert_skyIrradiance(normal), beyond);
}
#else
vec3 filbert_irradianceAt(vec3 position, vec3 normal) { return filbert_skyIrradiance(normal); }
#endif
