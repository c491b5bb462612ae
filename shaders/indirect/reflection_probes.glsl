// The light along a reflected ray, from the reflection probe of the mesh that the ray leaves.

#include "lights.glsl"
#include "noise.glsl"
#include "octahedral.glsl"

#ifdef FRAME_HAS_REFLECTION_PROBES
// A layer for each probe. Level n is for a roughness of n / 4.
uniform sampler2DArray u_FrameReflectionProbes;
// Two for each probe: its position and how far it sees, and then the half size of its box.
uniform vec4 u_FrameReflectionBoxes[16];

// How far a point is behind what the probe sees in its direction.
float depthBehindProbe(vec3 fromProbe, int probe) {
    ivec2 size = textureSize(u_FrameReflectionProbes, 0).xy;
    ivec2 texel = min(ivec2(toOctahedral(fromProbe) * vec2(size)), size - 1);
    float seen = texelFetch(u_FrameReflectionProbes, ivec3(texel, probe), 0).a;
    return length(fromProbe) - seen * u_FrameReflectionBoxes[2 * probe].w;
}

// The light along a ray, with its confidence in alpha.
vec4 probeRadiance(vec3 origin, vec3 ray, float roughness) {
    // The boxes go from large to small, so this finds the smallest box that holds the origin.
    int probe = 0;
    for (int index = 1; index < 8; index++) {
        vec3 size = u_FrameReflectionBoxes[2 * index + 1].xyz;
        vec3 offset = abs(origin - u_FrameReflectionBoxes[2 * index].xyz);
        probe = all(lessThan(offset, size + 0.01 * length(size))) ? index : probe;
    }

    // Parallax correction. The ray does not start at the probe, so it is marched until it goes
    // behind what the probe sees, and a binary search then refines the hit. Seen from the probe, the
    // steps are about even.
    vec3 start = origin - u_FrameReflectionBoxes[2 * probe].xyz, direction = ray, fallback = ray;
    const int steps = 32;
    float before = 0.0, phase = temporalNoise(0.0);
    bool wasInFront = false, isHit = false;
    for (int index = 1; index <= steps && roughness < 0.45; index++) {
        float after = length(start) * (float(index) - phase) / (float(steps - index) + phase + 0.3);
        bool isInFront = depthBehindProbe(start + ray * after, probe) < 0.0;
        if (isInFront) direction = ray;
        if (wasInFront && !isInFront) {
            float near = before, far = after;
            for (int halving = 0; halving < 4; halving++) {
                float middle = 0.5 * (near + far);
                if (depthBehindProbe(start + ray * middle, probe) < 0.0) near = middle; else far = middle;
            }
            vec3 hit = start + ray * far;
            if (depthBehindProbe(hit, probe) < 0.08 * length(hit)) {
                direction = hit;
                isHit = true;
                break;
            }
            // The ray has only passed behind an occluder. If it stays hidden, use the point just before.
            if (fallback == ray) fallback = start + ray * max(near - 1.5 * (after - before), 0.5 * near);
            direction = fallback;
        }
        wasInFront = isInFront;
        before = after;
    }
    // A rough surface must show no sharp edge between a hit and a miss.
    direction = mix(normalize(direction), ray, smoothstep(0.25, 0.45, roughness));
    vec3 place = vec3(toOctahedral(direction), float(probe));
    vec3 light = textureLod(u_FrameReflectionProbes, place, max(roughness - 0.045, 0.0) * 4.2).rgb;

    // A probe that has not been drawn knows nothing. Nor does it know of a ray that goes round a corner, or
    // through another room.
    vec3 justOut = start + 0.1 * length(start) * ray;
    bool isHidden = fallback != ray || depthBehindProbe(justOut, probe) > 0.2 * length(justOut);
    bool isElsewhere = probe == 0 && !isHit && !wasInFront && isHidden;
    return vec4(light, u_FrameReflectionBoxes[2 * probe].w > 0.0 && !isElsewhere);
}
#endif
