// KHR_materials_ior and KHR_materials_specular: how much a non-metal reflects, and in what colour.

#ifdef MATERIAL_HAS_SPECULAR
uniform vec4 u_SpecularLayer; // rgb: the tint; a: the index of refraction
uniform mat3 u_SpecularColorTransform;

// Fresnel's equations, head on. The usual index of 1.5 gives 4%.
vec3 dielectricF0() {
    vec3 tint = u_SpecularLayer.rgb;
#ifdef HAS_SpecularColorMap
    tint *= readMap(MATERIAL_SpecularColorMap, u_SpecularColorTransform).rgb;
#endif
    float amplitude = (u_SpecularLayer.a - 1.0) / (abs(u_SpecularLayer.a) + 1.0);
    return min(amplitude * amplitude * tint, 1.0);
}
#endif
