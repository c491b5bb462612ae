// The light that comes from all around: from the sky or, where there are probes, from the scene.

#include "brdf.glsl"
#include "environment.glsl"
#include "indirect/light_probes.glsl"
#include "indirect/planar_reflections.glsl"
#include "indirect/reflection_probes.glsl"
#include "indirect/screen_space_reflections.glsl"

#if defined(SKY_LIGHT) || defined(FRAME_HAS_LIGHT_PROBES) || defined(FRAME_HAS_REFLECTION_PROBES) || defined(FRAME_HAS_PLANAR_REFLECTIONS) || defined(FRAME_HAS_SSR)
#define FRAME_HAS_AMBIENT_LIGHT
#endif

// Brian Karis's fit of the environment BRDF: a scale for F0, and one for F90.
vec2 environmentBRDF(Shading point) {
    vec4 fit = point.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * point.NdotV)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * edge + fit.zw;
}

// The diffuse light on the point that is being shaded, and how much of the open sky's light that is.
vec3 ambientLight = vec3(0.0);
float skyShare = 1.0;

void lookUpAmbientLight(vec3 position, vec3 normal, vec3 toEye) {
    ambientLight = irradianceAt(position, normal, toEye);
#ifdef FRAME_HAS_LIGHT_PROBES
    float open = dot(skyIrradiance(normal), vec3(1.0));
    skyShare = open > 0.0 ? min(dot(ambientLight, vec3(1.0)) / open, 1.0) : 0.0;
#endif
}

// The light that a surface of some roughness sees along a ray: from the screen where that is known,
// and otherwise from a reflection probe or the sky.
vec3 radianceAlong(vec3 origin, vec3 ray, float roughness) {
    // Where little of the sky's light arrives, the ray more likely meets a wall than the sky.
    vec3 radiance = mix(ambientLight, skyRadiance(ray, roughness), skyShare * skyShare);
#ifdef FRAME_HAS_REFLECTION_PROBES
    vec4 fromProbe = probeRadiance(origin, ray, roughness);
    radiance = mix(radiance, fromProbe.rgb, fromProbe.a);
#endif
#ifdef FRAME_HAS_SSR
    vec4 onScreen = screenRadiance(origin, ray, roughness);
    radiance = mix(radiance, onScreen.rgb, onScreen.a);
#endif
    return radiance;
}

#ifdef FRAME_HAS_OCCLUSION
uniform sampler2D u_FrameOcclusion;

// Ambient occlusion with multiple bounces: the occluders are taken to have the surface's colour, and
// so give some of the light back.
vec3 ambientVisibility(vec3 color) {
    ivec2 texel = min(ivec2(gl_FragCoord.xy), textureSize(u_FrameOcclusion, 0) - 1);
    float visibility = texelFetch(u_FrameOcclusion, texel, 0).r;
    return visibility / (1.0 - 0.75 * min(color, 1.0) * (1.0 - visibility));
}
#else
vec3 ambientVisibility(vec3 color) { return vec3(1.0); }
#endif

// Image-based lighting, by the split-sum approximation. Reflections are about `normal`.
vec3 skyLight(Shading point, vec3 normal) {
    vec2 DFG = environmentBRDF(point);
    vec3 singleScatter = point.F0 * DFG.x + point.F90 * DFG.y;
    // After Fdez-Aguera: the light that one bounce misses comes out after more. Without it, rough
    // metal would be too dark.
    float missed = 1.0 - DFG.x - DFG.y;
    vec3 Favg = mix(point.F0, vec3(1.0), 1.0 / 21.0);
    vec3 multiScatter = singleScatter * Favg * missed / (1.0 - Favg * missed);
    vec3 diffuse = multiScatter + point.diffuse * (1.0 - singleScatter - multiScatter);

    vec3 unoccluded = ambientVisibility(point.diffuse + point.F0);
    vec3 ray = reflect(-point.V, normal);
    vec4 mirrored = mirrorRadiance(point.position, normal, ray, point.roughness);
    vec3 radiance = mirrored.rgb;
    if (mirrored.a < 1.0) radiance = mix(radianceAlong(point.position, ray, point.roughness), radiance, mirrored.a);
#ifdef FRAME_HAS_LIGHT_PROBES
    // A rough reflection is much like diffuse light, which is known at many more places.
    radiance = mix(radiance, ambientLight, smoothstep(0.4, 0.8, point.roughness));
#endif
    return singleScatter * radiance * mix(vec3(1.0), unoccluded, point.roughness) + diffuse * ambientLight * unoccluded;
}
