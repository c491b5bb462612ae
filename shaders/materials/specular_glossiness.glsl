// KHR_materials_pbrSpecularGlossiness: the file gives F0 itself, and the diffuse colour apart.

#ifdef MATERIAL_HAS_GLOSSINESS
uniform vec4 u_GlossinessLayer; // rgb: F0; a: the glossiness
uniform mat3 u_GlossinessTransform;

void applyGlossiness(inout Shading point, vec3 diffuse) {
    vec4 given = u_GlossinessLayer;
#ifdef HAS_GlossinessMap
    given *= readMap(MATERIAL_GlossinessMap, u_GlossinessTransform);
#endif
    point.F0 = given.rgb;
    point.diffuse = diffuse * (1.0 - max(given.r, max(given.g, given.b)));
    point.roughness = clamp(1.0 - given.a, 0.045, 1.0);
}
#endif
