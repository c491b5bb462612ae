// KHR_materials_pbrSpecularGlossiness: the file gives F0 itself, and the diffuse colour apart.

#ifdef FILBERT_GLOSSINESS
uniform vec4 filbert_Glossiness; // rgb: F0; a: the glossiness
uniform mat3 filbert_GlossinessTransform;

void filbert_applyGlossiness(inout filbert_Shading point, vec3 diffuse) {
    vec4 given = filbert_Glossiness;
#ifdef FILBERT_HAS_GlossinessMap
    given *= filbert_read(filbert_GlossinessMap, filbert_GlossinessTransform);
#endif
    point.F0 = given.rgb;
    point.diffuse = diffuse * (1.0 - max(given.r, max(given.g, given.b)));
    point.roughness = clamp(1.0 - given.a, 0.045, 1.0);
}
#endif
