// KHR_materials_ior and KHR_materials_specular: how much paint reflects, and in what colour.

#ifdef FILBERT_SPECULAR
uniform vec4 filbert_Specular; // rgb: the tint; a: the index of refraction
uniform mat3 filbert_SpecularColorTransform;

// Fresnel's equations, head on. The usual index of 1.5 gives 4%.
vec3 filbert_dielectricF0() {
    vec3 tint = filbert_Specular.rgb;
#ifdef FILBERT_HAS_SpecularColorMap
    tint *= filbert_read(filbert_SpecularColorMap, filbert_SpecularColorTransform).rgb;
#endif
    float amplitude = (filbert_Specular.a - 1.0) / (abs(filbert_Specular.a) + 1.0);
    return min(amplitude * amplitude * tint, 1.0);
}
#endif
