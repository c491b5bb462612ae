// The diffuse light at a point, interpolated from the eight light probes around it.

#include "environment.glsl"

#ifdef FRAME_HAS_LIGHT_PROBES
// Sixteen probes in a row. Each is an ambient cube of six texels: +x, -x, +y, -y, +z, -z. A texel has
// the light on a surface that faces that way, and in alpha the distance to the nearest wall, in cells.
uniform sampler2D u_FrameLightProbes;
// xyz: the first probe's position; w: the spacing
uniform vec4 u_FrameProbeGrid;
// How many probes there are along each axis.
uniform vec3 u_FrameProbeCounts;

vec4 ambientCubeFace(int probe, int axis, float direction) {
    return texelFetch(u_FrameLightProbes, ivec2((probe & 15) * 6 + 2 * axis + int(direction < 0.0), probe >> 4), 0);
}

vec3 irradianceAt(vec3 position, vec3 normal) {
    // The position in cells from the first probe, with a small normal bias.
    vec3 at = (position - u_FrameProbeGrid.xyz) / u_FrameProbeGrid.w + normal * 0.1;
    ivec3 counts = ivec3(u_FrameProbeCounts);
    vec3 inside = clamp(at, vec3(0.0), vec3(counts - 1));
    float beyond = smoothstep(0.4, 3.0, distance(at, inside));
    if (beyond == 1.0) return skyIrradiance(normal);

    ivec3 first = min(ivec3(inside), counts - 2);
    vec4 lights[8];
    // How open the way is from each of the cell's three lower faces, and from each upper one.
    vec3 fromBelow = vec3(0.0), fromAbove = vec3(0.0);
    for (int corner = 0; corner < 8; corner++) {
        ivec3 side = ivec3(corner) >> ivec3(0, 1, 2) & 1, cell = first + side;
        int probe = (cell.z * counts.y + cell.y) * counts.x + cell.x;
        vec3 offset = inside - vec3(cell), light = vec3(0.0), wallDistance;
        for (int axis = 0; axis < 3; axis++) {
            light += ambientCubeFace(probe, axis, normal[axis]).rgb * normal[axis] * normal[axis];
            wallDistance[axis] = ambientCubeFace(probe, axis, offset[axis]).a;
        }
        // Trilinear weights, which drop to almost 0 for a probe that is behind a wall.
        vec3 near = 1.0001 - abs(offset), blocked = smoothstep(-0.01, 0.07, abs(offset) - wallDistance);
        vec3 weights = near * mix(vec3(1.0), vec3(0.002), blocked);
        lights[corner] = vec4(light, 1.0) * weights.x * weights.y * weights.z;
        vec3 open = near.yzx * near.zxy * (1.0 - blocked * step(0.0, wallDistance));
        fromBelow += open * vec3(1 - side);
        fromAbove += open * vec3(side);
    }
    // A probe that is diagonally behind both a wall and the roof meets neither along its own axes.
    // Its neighbours do, so their openness weights it too.
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 open = mix(fromBelow, fromAbove, vec3(ivec3(corner) >> ivec3(0, 1, 2) & 1));
        open = 0.02 + open * open * open * open;
        sum += lights[corner] * open.x * open.y * open.z;
    }
    return mix(sum.rgb / max(sum.a, 1e-30), skyIrradiance(normal), beyond);
}
#else
vec3 irradianceAt(vec3 position, vec3 normal) { return skyIrradiance(normal); }
#endif
