// Physically based light: from the sun, from point and spot lights, and from the sky.

#include "brdf.glsl"
#include "clusters.glsl"
#include "glass_shadows.glsl"
#include "safe_math.glsl"
#include "shadows.glsl"
#include "sky_light.glsl"

struct Surface {
    vec4 color; // linear
    vec3 normal;
    vec3 emissive;
    float metallic;
    float roughness;
    float specular;
    float occlusion;
};

// Prepares a surface for the BRDF. `geometric` is its normal before any normal map.
Shading shading(Surface surface, vec3 position, vec3 geometric) {
    Shading point;
    point.position = position;
    point.N = surface.normal;
    point.V = safeNormalize(u_Eye.xyz - position * u_Eye.w, geometric);
    point.diffuse = surface.color.rgb * (1.0 - surface.metallic);
    point.F0 = mix(vec3(0.04 * surface.specular), surface.color.rgb, surface.metallic);
    point.F90 = mix(min(surface.specular, 1.0), 1.0, surface.metallic);
    point.roughness = clamp(surface.roughness, 0.045, 1.0);
    point.NdotV = max(dot(point.N, point.V), 1e-4);
    lookUpAmbientLight(position, point.N, point.V);
    return point;
}

// A material with layers defines these four as functions: see materials/layers.glsl.
#ifndef MATERIAL_SHADES_LAYERS
#define beginLayers(point, color, metallic, specular)
#define layeredBRDF BRDF
#define layeredSkyLight(point) skyLight(point, point.N)
#define layeredEmission(point, light) light
#endif

bool isInRange(vec4 light, vec3 position) {
    vec3 offset = (light.xyz - position) * light.w;
    return dot(offset, offset) < 1.0;
}

// The light that a point, spot or directional light sends to the eye, before any shadow.
vec3 punctualLight(Shading point, Light light) {
    vec3 toLight = light.position.xyz - point.position;
    float distance2 = max(dot(toLight, toLight), 1e-12);
    // The inverse square law, faded out at the light's range.
    float reach = distance2 * light.position.w * light.position.w;
    float attenuation = clamp(1.0 - reach * reach, 0.0, 1.0) / distance2;

    bool directional = light.direction.w == 1.0;
    vec3 L = directional ? -light.direction.xyz : toLight * inversesqrt(distance2);
    float cone = clamp(dot(-L, light.direction.xyz) * light.cone.x + light.cone.y, 0.0, 1.0);
    return layeredBRDF(point, L) * light.color.rgb * (directional ? 1.0 : attenuation * cone * cone);
}

// The light of all the point and spot lights, with their shadows.
vec3 punctualLights(Shading point, vec3 geometric) {
    vec3 radiance = vec3(0.0);
#ifdef FRAME_HAS_SHADOWED_LIGHTS
    for (int index = 0; index < u_ShadowedLightCount; index++) {
        // Most of a level's lamps are out of range, and are passed over.
        while (index + 1 < u_ShadowedLightCount && !isInRange(u_Lights[index].position, point.position)) index++;
        Light light = u_Lights[index];
        vec3 lit = punctualLight(point, light) * punctualShadow(light, point.position, geometric);
        radiance += lit * punctualGlassShadow(light, point.position);
    }
#endif
#if defined(FRAME_HAS_CLUSTERS)
    for (int index = u_ShadowedLightCount; index < u_ClusterCounts.w; index++) {
        radiance += punctualLight(point, u_Lights[index]);
    }
    ivec2 entries = clusterLightRange(point.position);
    for (int entry = entries.x; entry < entries.y; entry++) {
        radiance += punctualLight(point, clusteredLight(entry));
    }
#elif defined(FRAME_HAS_UNSHADOWED_LIGHTS)
    for (int index = u_ShadowedLightCount; index < u_LightCount; index++) {
        radiance += punctualLight(point, u_Lights[index]);
    }
#endif
    return radiance;
}

// All the light that leaves a surface for the eye. `geometric` is its normal before any map.
vec3 shade(Surface surface, vec3 position, vec3 geometric) {
    Shading point = shading(surface, position, geometric);
    beginLayers(point, surface.color.rgb, surface.metallic, surface.specular);
    vec3 radiance = layeredEmission(point, surface.emissive);
    vec3 sunlight = u_Sun.color.rgb * sunShadow(position, geometric) * sunGlassShadow(position);
    radiance += layeredBRDF(point, -u_Sun.direction.xyz) * sunlight;
#ifdef FRAME_HAS_AMBIENT_LIGHT
    radiance += layeredSkyLight(point) * surface.occlusion;
#endif
    return radiance + punctualLights(point, geometric);
}
