// What a flat mirror shows: see `renderer/passes/planar_reflections.rs`.

#include "environment.glsl"

#ifdef FRAME_HAS_PLANAR_REFLECTIONS
// A layer for each of u_FrameMirrorPlanes. A point of a mirror finds its reflection at its own pixel.
uniform sampler2DArray u_FramePlanarReflections;
// xyz: the normal; w: the origin's distance in front
uniform vec4 u_FrameMirrorPlanes[4];

// The reflected light, with its confidence in alpha: 0 for a point that is in no mirror's plane.
vec4 mirrorRadiance(vec3 position, vec3 normal, vec3 ray, float roughness) {
    // Just beyond the foot of a wall, the picture has what is behind the wall, and that would show as
    // a bright seam. So it is read a little way towards where the eye faces the mirror squarely.
    float facing = dot(normal, ray);
    vec2 inwards = vec2(dFdx(facing), dFdy(facing));
    float pixels = min(12.0 * sqrt(max(1.0 - facing * facing, 0.0)), 1.5);
    vec2 middle = gl_FragCoord.xy + pixels * inwards / max(length(inwards), 1e-20);

    for (int layer = 0; layer < 4; layer++) {
        vec4 plane = u_FrameMirrorPlanes[layer];
        float off = abs(dot(plane, vec4(position, 1.0))) / distance(position, u_Eye.xyz);
        if (off > 0.005 || dot(plane.xyz, normal) < 0.999) continue;

        // The reflection is not multisampled, so four taps between pixels smooth its edges.
        vec2 size = vec2(textureSize(u_FramePlanarReflections, 0).xy);
        vec4 scene = vec4(0.0);
        for (int tap = 0; tap < 4; tap++) {
            vec2 pixel = middle + vec2(tap & 1, tap >> 1) - 0.5;
            scene += textureLod(u_FramePlanarReflections, vec3(pixel / size, float(layer)), 0.0) / 4.0;
        }
        vec3 sky = skyRadiance(ray, roughness) * (1.0 - min(scene.a, 1.0));
        return vec4(scene.rgb + sky, 1.0 - smoothstep(0.1, 0.2, roughness));
    }
    return vec4(0.0);
}
#else
vec4 mirrorRadiance(vec3 position, vec3 normal, vec3 ray, float roughness) { return vec4(0.0); }
#endif
