// What a ray meets, by the reflection probe of the thing that it leaves.

#include "lights.glsl"
#include "octahedral.glsl"

#ifdef FILBERT_REFLECTION_PROBES
// A layer for each probe. Level n is for a roughness of n / 4.
uniform sampler2DArray filbert_ReflectionProbes;

// How far a point is behind what the probe sees in its direction.
float filbert_behindProbesView(vec3 fromProbe, int probe) {
    ivec2 size = textureSize(filbert_ReflectionProbes, 0).xy;
    ivec2 texel = min(ivec2(filbert_toOctahedral(fromProbe) * vec2(size)), size - 1);
    float seen = texelFetch(filbert_ReflectionProbes, ivec3(texel, probe), 0).a;
    return length(fromProbe) - seen * filbert_ReflectionBoxes[2 * probe].w;
}

vec3 filbert_probeRadiance(vec3 origin, vec3 ray, float roughness) {
    // They go from large to small, so this finds the smallest box that holds the origin.
    int probe = 0;
    for (int index = 1; index < 8; index++) {
        vec3 size = filbert_ReflectionBoxes[2 * index + 1].xyz;
        vec3 offset = abs(origin - filbert_ReflectionBoxes[2 * index].xyz);
        probe = all(lessThan(offset, size + 0.01 * length(size))) ? index : probe;
    }

    // Parallax correction. The ray does not start at the probe, so it is followed until it goes behind
    // what that sees, and the last step is then halved a few times. Seen from the probe, the steps
    // are about even.
    vec3 start = origin - filbert_ReflectionBoxes[2 * probe].xyz, direction = ray, beside = ray;
    const int steps = 32;
    float before = 0.0;
    bool wasInFront = false;
    for (int stride = 1; stride <= steps && roughness < 0.45; stride++) {
        float after = length(start) * float(stride) / (float(steps - stride) + 0.3);
        bool isInFront = filbert_behindProbesView(start + ray * after, probe) < 0.0;
        if (isInFront) direction = ray;
        if (wasInFront && !isInFront) {
            float near = before, far = after;
            for (int halving = 0; halving < 4; halving++) {
                float middle = 0.5 * (near + far);
                if (filbert_behindProbesView(start + ray * middle, probe) < 0.0) near = middle; else far = middle;
            }
            vec3 met = start + ray * far;
            if (filbert_behindProbesView(met, probe) < 0.08 * length(met)) {
                direction = met;
                break;
            }
            // It has only gone behind something. If it stays there, what lies beside that will do.
            if (beside == ray) beside = start + ray * max(near - 1.5 * (after - before), 0.5 * near);
            direction = beside;
        }
        wasInFront = isInFront;
        before = after;
    }
    // A rough surface must show no sharp edge between two answers.
    direction = mix(normalize(direction), ray, smoothstep(0.25, 0.45, roughness));
    vec3 place = vec3(filbert_toOctahedral(direction), float(probe));
    return textureLod(filbert_ReflectionProbes, place, max(roughness - 0.045, 0.0) * 4.2).rgb;
}
#endif
