// Physically based light: from the sun, from point and spot lights, and from the sky.

#include "brdf.glsl"
#include "clusters.glsl"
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

// `geometric` is the surface's normal before any map.
filbert_Shading filbert_shading(Surface surface, vec3 position, vec3 geometric) {
    filbert_Shading point;
    point.position = position;
    point.N = surface.normal;
    point.V = filbert_normalize(u_Eye.xyz - position * u_Eye.w, geometric);
    point.diffuse = surface.color.rgb * (1.0 - surface.metallic);
    point.F0 = mix(vec3(0.04 * surface.specular), surface.color.rgb, surface.metallic);
    point.F90 = mix(min(surface.specular, 1.0), 1.0, surface.metallic);
    point.roughness = clamp(surface.roughness, 0.045, 1.0);
    point.NdotV = max(dot(point.N, point.V), 1e-4);
    return point;
}

// A material with layers has its own: see materials/layers.glsl.
#ifndef FILBERT_SHADES_LAYERS
#define filbert_beginLayers(point, color, metallic, specular)
#define filbert_layeredBRDF filbert_BRDF
#define filbert_layeredSkyLight(point) filbert_skyLight(point, point.N)
#define filbert_layeredEmission(point, light) light
#endif

vec3 filbert_punctualLight(filbert_Shading point, Light light) {
    vec3 toLight = light.position.xyz - point.position;
    float distance2 = max(dot(toLight, toLight), 1e-12);
    // The inverse square law, faded out at the light's range.
    float reach = distance2 * light.position.w * light.position.w;
    float attenuation = clamp(1.0 - reach * reach, 0.0, 1.0) / distance2;

    bool directional = light.direction.w == 1.0;
    vec3 L = directional ? -light.direction.xyz : toLight * inversesqrt(distance2);
    float cone = clamp(dot(-L, light.direction.xyz) * light.cone.x + light.cone.y, 0.0, 1.0);
    return filbert_layeredBRDF(point, L) * light.color.rgb * (directional ? 1.0 : attenuation * cone * cone);
}

// All the light that leaves a surface for the eye. `geometric` is its normal before any map.
vec3 shade(Surface surface, vec3 position, vec3 geometric) {
    filbert_Shading point = filbert_shading(surface, position, geometric);
    filbert_beginLayers(point, surface.color.rgb, surface.metallic, surface.specular);
    vec3 radiance = filbert_layeredEmission(point, surface.emissive);
    radiance += filbert_layeredBRDF(point, -u_Sun.direction.xyz) * u_Sun.color.rgb * sunShadow(position, geometric);
#ifdef FILBERT_AMBIENT_LIGHT
    radiance += filbert_layeredSkyLight(point) * surface.occlusion;
#endif
#ifdef FILBERT_SHADOWED_LIGHTS
    for (int index = 0; index < filbert_ShadowedLightCount; index++) {
        Light light = u_Lights[index];
        radiance += filbert_punctualLight(point, light) * filbert_punctualShadow(light, position, geometric);
    }
#endif
#if defined(FILBERT_CLUSTERS)
    for (int index = filbert_ShadowedLightCount; index < filbert_ClusterCounts.w; index++) {
        radiance += filbert_punctualLight(point, u_Lights[index]);
    }
    ivec2 entries = filbert_clusterOf(position);
    for (int entry = entries.x; entry < entries.y; entry++) {
        radiance += filbert_punctualLight(point, filbert_clusteredLight(entry));
    }
#elif defined(FILBERT_UNSHADOWED_LIGHTS)
    for (int index = filbert_ShadowedLightCount; index < u_LightCount; index++) {
        radiance += filbert_punctualLight(point, u_Lights[index]);
    }
#endif
    return radiance;
}
