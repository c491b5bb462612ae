// KHR_materials_transmission and KHR_materials_volume: the light that a surface would scatter
// goes through it instead. `renderer/passes/backdrop.rs` has the picture of what is behind.

#ifdef MATERIAL_HAS_TRANSMISSION
uniform vec4 u_TransmissionLayer; // x: the strength; y: the thickness; z: the index; w: 1 if it blends
uniform vec4 u_VolumeAttenuation;  // rgb: what is left of white after a distance; a: 1 over that
uniform mat3 u_TransmissionTransform, u_ThicknessTransform;
uniform vec4 u_TransmissionChannel, u_ThicknessChannel;

in float v_ModelScale;

vec3 glassColor;

#ifdef FRAME_HAS_BACKDROP
vec3 backdropAt(vec3 position, float blur) {
    ivec2 size = textureSize(u_FrameBackdrop, 0);
    return blurredBackdrop(screenUV(position), log2(float(max(size.x, size.y))) * blur);
}
#endif

void beginTransmission(inout Shading point) {
    float strength = u_TransmissionLayer.x;
#ifdef HAS_TransmissionMap
    strength *= dot(readMap(MATERIAL_TransmissionMap, u_TransmissionTransform), u_TransmissionChannel);
#endif
    glassColor = point.diffuse * strength;
    point.diffuse -= glassColor;
}

#if defined(FRAME_HAS_SSR) || defined(FRAME_HAS_REFLECTION_PROBES)
// Refracts the ray again as it leaves. The far side is unknown, so a flat surface is taken to be a
// slab with parallel sides, and a curved one to be a sphere.
vec3 refractThroughSolid(Shading point, vec3 ray, float thickness, float index, float blur) {
    vec3 normal = safeNormalize(v_Normal, point.N);
    float curvature = length(fwidth(normal)) / max(length(fwidth(point.position)), 1e-20);
    float ball = smoothstep(0.2, 0.8, 0.5 * curvature * thickness), cosine = -dot(ray, point.N);
    vec3 exit = point.position + ray * thickness * mix(1.0, cosine, ball);
    vec3 inward = -safeNormalize(mix(-point.N, point.N + 2.0 * cosine * ray, ball), ray);
    vec3 onward = safeNormalize(refract(ray, inward, index), ray);
    vec3 light = radianceAlong(exit, onward, blur);
#ifdef FRAME_HAS_BACKDROP
    // A pane shows the screen as it is, and that is sharper than any probe.
    light = mix(backdropAt(exit, blur), light, ball);
#endif
    return light;
}
#endif

vec3 transmittedLight(Shading point) {
    float thickness = u_TransmissionLayer.y * v_ModelScale, index = max(u_TransmissionLayer.z, 1.0);
#ifdef HAS_ThicknessMap
    thickness *= dot(readMap(MATERIAL_ThicknessMap, u_ThicknessTransform), u_ThicknessChannel);
#endif
    vec3 ray = thickness > 0.0 ? refract(-point.V, point.N, 1.0 / index) : -point.V;
    // At an index of 1 nothing is bent, however rough the surface.
    float blur = (point.roughness - 0.045) * min(2.0 * index - 2.0, 1.0);
#if defined(FRAME_HAS_SSR) || defined(FRAME_HAS_REFLECTION_PROBES)
    vec3 light = refractThroughSolid(point, ray, thickness, index, blur);
#elif defined(FRAME_HAS_BACKDROP)
    vec3 light = backdropAt(point.position + ray * thickness, blur);
#else
    vec3 light = skyRadiance(ray, blur);
#endif

    // Beer's law.
    vec3 unabsorbed = pow(max(u_VolumeAttenuation.rgb, 1e-8), vec3(thickness * u_VolumeAttenuation.a));
    vec2 DFG = environmentBRDF(point);
    return light * glassColor * unabsorbed * (1.0 - point.F0 * DFG.x - point.F90 * DFG.y);
}
#endif
