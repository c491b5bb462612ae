// KHR_materials_transmission and KHR_materials_volume: the light that paint would scatter goes
// through instead. `renderer/passes/backdrop.rs` has the picture of what is behind.

#ifdef FILBERT_TRANSMISSION
uniform vec4 filbert_Transmission; // x: the strength; y: the thickness; z: the index; w: 1 if it blends
uniform vec4 filbert_Attenuation;  // rgb: what is left of white after a distance; a: 1 over that
uniform mat3 filbert_TransmissionTransform, filbert_ThicknessTransform;
uniform vec4 filbert_TransmissionChannel, filbert_ThicknessChannel;

in float filbert_Scale;

vec3 filbert_glassColor;

#ifdef FILBERT_BACKDROP
vec3 filbert_backdropAt(vec3 position, float blur) {
    ivec2 size = textureSize(filbert_Backdrop, 0);
    return filbert_blurredBackdrop(filbert_onScreen(position), log2(float(max(size.x, size.y))) * blur);
}
#endif

void filbert_beginTransmission(inout filbert_Shading point) {
    float strength = filbert_Transmission.x;
#ifdef FILBERT_HAS_TransmissionMap
    strength *= dot(filbert_read(filbert_TransmissionMap, filbert_TransmissionTransform), filbert_TransmissionChannel);
#endif
    filbert_glassColor = point.diffuse * strength;
    point.diffuse -= filbert_glassColor;
}

#if defined(FILBERT_SCREEN_SPACE_REFLECTIONS) || defined(FILBERT_REFLECTION_PROBES)
// The ray is bent again as it leaves. The far side is unknown, so it is taken to be parallel to a
// flat near side, and to make a ball with one that is curved enough.
vec3 filbert_throughSolid(filbert_Shading point, vec3 ray, float thickness, float index, float blur) {
    vec3 normal = filbert_normalize(v_Normal, point.N);
    float curvature = length(fwidth(normal)) / max(length(fwidth(point.position)), 1e-20);
    float ball = smoothstep(0.2, 0.8, 0.5 * curvature * thickness), cosine = -dot(ray, point.N);
    vec3 exit = point.position + ray * thickness * mix(1.0, cosine, ball);
    vec3 inward = -filbert_normalize(mix(-point.N, point.N + 2.0 * cosine * ray, ball), ray);
    vec3 onward = filbert_normalize(refract(ray, inward, index), ray);
    vec3 light = filbert_radianceAlong(exit, onward, blur);
#ifdef FILBERT_BACKDROP
    // A pane shows the screen as it is, and that is sharper than any probe.
    light = mix(filbert_backdropAt(exit, blur), light, ball);
#endif
    return light;
}
#endif

vec3 filbert_transmittedLight(filbert_Shading point) {
    float thickness = filbert_Transmission.y * filbert_Scale, index = max(filbert_Transmission.z, 1.0);
#ifdef FILBERT_HAS_ThicknessMap
    thickness *= dot(filbert_read(filbert_ThicknessMap, filbert_ThicknessTransform), filbert_ThicknessChannel);
#endif
    vec3 ray = thickness > 0.0 ? refract(-point.V, point.N, 1.0 / index) : -point.V;
    // At an index of 1 nothing is bent, however rough the surface.
    float blur = (point.roughness - 0.045) * min(2.0 * index - 2.0, 1.0);
#if defined(FILBERT_SCREEN_SPACE_REFLECTIONS) || defined(FILBERT_REFLECTION_PROBES)
    vec3 light = filbert_throughSolid(point, ray, thickness, index, blur);
#elif defined(FILBERT_BACKDROP)
    vec3 light = filbert_backdropAt(point.position + ray * thickness, blur);
#else
    vec3 light = filbert_skyRadiance(ray, blur);
#endif

    // Beer's law.
    vec3 unabsorbed = pow(max(filbert_Attenuation.rgb, 1e-8), vec3(thickness * filbert_Attenuation.a));
    vec2 DFG = filbert_environmentBRDF(point);
    return light * filbert_glassColor * unabsorbed * (1.0 - point.F0 * DFG.x - point.F90 * DFG.y);
}
#endif
