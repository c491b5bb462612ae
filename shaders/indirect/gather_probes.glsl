// The other half of a bounce: adds up each probe's rays, and writes its tile.

#type vertex
#include "probe_batch.glsl"

uniform vec2 u_AtlasSize;

flat out ivec2 v_Probe;

void main() {
    v_Probe = probeTile(gl_InstanceID);
    int slot = int(texelFetch(u_ProbeList, v_Probe * ivec2(2, 1) + ivec2(1, 0), 0).x);
    ivec2 corner = (probeTile(slot) + ivec2(gl_VertexID & 1, gl_VertexID >> 1)) * PROBE_TILE;
    gl_Position = vec4(vec2(corner) / u_AtlasSize * 2.0 - 1.0, 0.0, 1.0);
}

#type fragment
#include "probe_batch.glsl"

// The light along each ray, and in alpha its length.
uniform sampler2D u_Rays;

flat in ivec2 v_Probe;
out vec4 o_Color;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) % PROBE_TILE;
    int side = texel.y * PROBE_TILE + texel.x, rays = side <= 6 ? PROBE_TILE * PROBE_TILE : 0;
    vec3 normal = vec3(equal(ivec3(side / 2), ivec3(0, 1, 2))) * float(1 - side % 2 * 2);

    vec4 sum = vec4(0.0);
    int backs = 0;
    for (int index = 0; index < rays; index++) {
        ivec2 at = ivec2(index % PROBE_TILE, index / PROBE_TILE);
        vec4 light = texelFetch(u_Rays, v_Probe * PROBE_TILE + at, 0);
        // The cosine law, times the solid angle of the ray's texel on the octahedron.
        vec3 ray = probeRay(at);
        float stretch = abs(ray.x) + abs(ray.y) + abs(ray.z);
        float weight = max(dot(ray, normal), 0.0) * stretch * stretch * stretch;
        // What shows its back is not drawn, so the light there is guessed from the other rays.
        sum += vec4(light.rgb, 1.0) * (light.a < 0.0 ? 0.1 * weight : weight);
        backs += int(light.a < 0.0);
    }
    o_Color.rgb = sum.rgb / max(sum.a, 1e-6);

    vec4 place = texelFetch(u_ProbePlaces, v_Probe, 0);
    if (side == 6) o_Color.rgb = place.w == 0.0 || backs > 4 * rays / 10 ? vec3(-1.0) : place.xyz + 1.0;
    o_Color.a = 1.0 / clamp(abs(texelFetch(u_Rays, v_Probe * PROBE_TILE + texel, 0).a), 0.02, 4.0);
}
