// What a flat mirror shows: see `renderer/passes/planar_reflections.rs`.

#include "environment.glsl"

#ifdef FILBERT_PLANAR_REFLECTIONS
// A layer for each of filbert_MirrorPlanes. What a point of a mirror shows is at that point's own pixel.
uniform sampler2DArray filbert_PlanarReflections;

// The light, and how sure that is: not at all for a point that is in no mirror's plane.
vec4 filbert_mirrorRadiance(vec3 position, vec3 normal, vec3 ray, float roughness) {
    // Just beyond the foot of a wall, the picture has what is behind the wall, and that would show as
    // a bright seam. So it is read a little way towards where the eye faces the mirror squarely.
    float facing = dot(normal, ray);
    vec2 inwards = vec2(dFdx(facing), dFdy(facing));
    float pixels = min(12.0 * sqrt(max(1.0 - facing * facing, 0.0)), 1.5);
    vec2 middle = gl_FragCoord.xy + pixels * inwards / max(length(inwards), 1e-20);

    for (int layer = 0; layer < 4; layer++) {
        vec4 plane = filbert_MirrorPlanes[layer];
        float off = abs(dot(plane, vec4(position, 1.0))) / distance(position, u_Eye.xyz);
        if (off > 0.005 || dot(plane.xyz, normal) < 0.999) continue;

        // It has one sample a pixel, so four taps between pixels smooth its edges.
        vec2 size = vec2(textureSize(filbert_PlanarReflections, 0).xy);
        vec4 scene = vec4(0.0);
        for (int tap = 0; tap < 4; tap++) {
            vec2 pixel = middle + vec2(tap & 1, tap >> 1) - 0.5;
            scene += textureLod(filbert_PlanarReflections, vec3(pixel / size, float(layer)), 0.0) / 4.0;
        }
        vec3 sky = filbert_skyRadiance(ray, roughness) * (1.0 - min(scene.a, 1.0));
        return vec4(scene.rgb + sky, 1.0 - smoothstep(0.1, 0.2, roughness));
    }
    return vec4(0.0);
}
#else
vec4 filbert_mirrorRadiance(vec3 position, vec3 normal, vec3 ray, float roughness) { return vec4(0.0); }
#endif
