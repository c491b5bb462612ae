// What a material can have on top of metal and paint. `asset/layers.rs` defines MATERIAL_HAS_SHEEN and
// the like for each layer that a material has, and `shade` then calls the four functions here.

#include "brdf.glsl"
#include "sky_light.glsl"

#ifdef MATERIAL_HAS_LAYERS
#define MATERIAL_SHADES_LAYERS

#include "specular.glsl"
#include "specular_glossiness.glsl"
#include "iridescence.glsl"
#include "anisotropy.glsl"
#include "transmission.glsl"
#include "sheen.glsl"
#include "clearcoat.glsl"

// Reads the layers' maps, and applies the layers that change the base surface. `color` is the base colour.
void beginLayers(inout Shading point, vec3 color, float metallic, float specular) {
#ifdef MATERIAL_HAS_SPECULAR
    point.F0 = mix(dielectricF0() * specular, color, metallic);
#endif
#ifdef MATERIAL_HAS_GLOSSINESS
    applyGlossiness(point, color);
#endif
#ifdef MATERIAL_HAS_IRIDESCENCE
    applyIridescence(point);
#endif
#ifdef MATERIAL_HAS_ANISOTROPY
    beginAnisotropy(point);
#endif
#ifdef MATERIAL_HAS_TRANSMISSION
    beginTransmission(point);
#endif
#ifdef MATERIAL_HAS_SHEEN
    beginSheen(point);
#endif
#ifdef MATERIAL_HAS_CLEARCOAT
    beginClearcoat(point);
#endif
}

// BRDF, with the layers. From the inside out, each layer dims what is under it and adds its own.
vec3 layeredBRDF(Shading point, vec3 L) {
#ifdef MATERIAL_HAS_ANISOTROPY
    vec3 light = anisotropicBRDF(point, L);
#else
    vec3 light = BRDF(point, L);
#endif
#ifdef MATERIAL_HAS_SHEEN
    light = light * sheenTransmittance + sheenBRDF(point, L);
#endif
#ifdef MATERIAL_HAS_CLEARCOAT
    light = light * coatTransmittance + BRDF(coatShading, L) * coatStrength;
#endif
    return light;
}

// skyLight, with the layers.
vec3 layeredSkyLight(Shading point) {
#ifdef MATERIAL_HAS_ANISOTROPY
    vec3 light = skyLight(point, bentNormal(point));
#else
    vec3 light = skyLight(point, point.N);
#endif
#ifdef MATERIAL_HAS_SHEEN
    vec3 ambient = ambientLight * ambientVisibility(sheenColor);
    light = light * sheenTransmittance + sheenColor * sheenAlbedo * ambient;
#endif
#ifdef MATERIAL_HAS_CLEARCOAT
    light = light * coatTransmittance + skyLight(coatShading, coatShading.N) * coatStrength;
#endif
    return light;
}

// The surface's emission, plus the light that is transmitted through it.
vec3 layeredEmission(Shading point, vec3 light) {
#ifdef MATERIAL_HAS_TRANSMISSION
    light += transmittedLight(point);
#endif
#ifdef MATERIAL_HAS_CLEARCOAT
    light *= coatTransmittance;
#endif
    return light;
}
#endif
