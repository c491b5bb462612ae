// What a material can have on top of metal and paint. `asset/layers.rs` defines FILBERT_SHEEN and
// the like for each layer that a material has, and `shade` then calls the four functions here.

#include "brdf.glsl"
#include "sky_light.glsl"

#ifdef FILBERT_LAYERS
#define FILBERT_SHADES_LAYERS

#include "specular.glsl"
#include "specular_glossiness.glsl"
#include "iridescence.glsl"
#include "anisotropy.glsl"
#include "transmission.glsl"
#include "sheen.glsl"
#include "clearcoat.glsl"

// Reads their maps, and changes the base as they ask. `color` is the base colour.
void filbert_beginLayers(inout filbert_Shading point, vec3 color, float metallic, float specular) {
#ifdef FILBERT_SPECULAR
    point.F0 = mix(filbert_dielectricF0() * specular, color, metallic);
#endif
#ifdef FILBERT_GLOSSINESS
    filbert_applyGlossiness(point, color);
#endif
#ifdef FILBERT_IRIDESCENCE
    filbert_applyIridescence(point);
#endif
#ifdef FILBERT_ANISOTROPY
    filbert_beginAnisotropy(point);
#endif
#ifdef FILBERT_TRANSMISSION
    filbert_beginTransmission(point);
#endif
#ifdef FILBERT_SHEEN
    filbert_beginSheen(point);
#endif
#ifdef FILBERT_CLEARCOAT
    filbert_beginClearcoat(point);
#endif
}

// In place of filbert_BRDF. From the inside out, each layer dims what is under it and adds its own.
vec3 filbert_layeredBRDF(filbert_Shading point, vec3 L) {
#ifdef FILBERT_ANISOTROPY
    vec3 light = filbert_anisotropicBRDF(point, L);
#else
    vec3 light = filbert_BRDF(point, L);
#endif
#ifdef FILBERT_SHEEN
    light = light * filbert_throughSheen + filbert_sheenBRDF(point, L);
#endif
#ifdef FILBERT_CLEARCOAT
    light = light * filbert_throughCoat + filbert_BRDF(filbert_coat, L) * filbert_coatStrength;
#endif
    return light;
}

// In place of filbert_skyLight.
vec3 filbert_layeredSkyLight(filbert_Shading point) {
#ifdef FILBERT_ANISOTROPY
    vec3 light = filbert_skyLight(point, filbert_bentNormal(point));
#else
    vec3 light = filbert_skyLight(point, point.N);
#endif
#ifdef FILBERT_SHEEN
    vec3 around = filbert_irradianceAt(point.position, point.N) * filbert_unoccluded(filbert_sheenColor);
    light = light * filbert_throughSheen + filbert_sheenColor * filbert_sheenAlbedo * around;
#endif
#ifdef FILBERT_CLEARCOAT
    light = light * filbert_throughCoat + filbert_skyLight(filbert_coat, filbert_coat.N) * filbert_coatStrength;
#endif
    return light;
}

// The light that comes from within: its glow, and what shines through it.
vec3 filbert_layeredEmission(filbert_Shading point, vec3 light) {
#ifdef FILBERT_TRANSMISSION
    light += filbert_transmittedLight(point);
#endif
#ifdef FILBERT_CLEARCOAT
    light *= filbert_throughCoat;
#endif
    return light;
}
#endif
