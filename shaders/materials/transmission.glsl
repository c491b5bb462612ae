// KHR_materials_transmission and KHR_materials_volume: the light that a surface would scatter
// goes through it instead. `renderer/pipeline/backdrop.rs` has the picture of what is behind.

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
    vec3 light = blurredBackdrop(screenUV(position), log2(float(max(size.x, size.y))) * blur);
#ifdef FRAME_FOG_MODE
    // The backdrop has all of the fog up to the eye, and the glass will add its own part again.
    light = max(u_FrameFog.rgb + (light - u_FrameFog.rgb) / max(fogTransmittance(), 1e-3), 0.0);
#endif
    return light;
}
#endif

float transmissionStrength() {
    float strength = u_TransmissionLayer.x;
#ifdef HAS_TransmissionMap
    strength *= dot(readMap(MATERIAL_TransmissionMap, u_TransmissionTransform), u_TransmissionChannel);
#endif
    return strength;
}

float glassThickness() {
    float thickness = u_TransmissionLayer.y * v_ModelScale;
#ifdef HAS_ThicknessMap
    thickness *= dot(readMap(MATERIAL_ThicknessMap, u_ThicknessTransform), u_ThicknessChannel);
#endif
    return thickness;
}

// Beer's law.
vec3 unabsorbed(float thickness) {
    return pow(max(u_VolumeAttenuation.rgb, 1e-8), vec3(thickness * u_VolumeAttenuation.a));
}

// 1 for a solid that curves as a ball of its thickness does, and 0 for a flat one.
float roundness(float thickness) {
    float curvature = length(fwidth(facingNormal())) / max(length(fwidth(v_Position)), 1e-20);
    return smoothstep(0.2, 0.8, 0.5 * curvature * thickness);
}

// The share of a light that goes straight on through the glass. A ball bends away what meets its rim.
vec3 glassTransmittance(vec3 color, vec3 light) {
    float thickness = glassThickness(), cosine = abs(dot(facingNormal(), light));
    vec3 entering = 1.0 - F_Schlick(vec3(0.04), 1.0, cosine);
    return color * transmissionStrength() * unabsorbed(thickness) * entering * mix(1.0, cosine * cosine, roundness(thickness));
}

void beginTransmission(inout Shading point) {
    glassColor = point.diffuse * transmissionStrength();
    point.diffuse -= glassColor;
}

#if defined(FRAME_HAS_SSR) || defined(FRAME_HAS_REFLECTION_PROBES)
// Refracts the ray again as it leaves. The far side is unknown, so a flat surface is taken to be a
// slab with parallel sides, and a curved one to be a sphere.
vec3 refractThroughSolid(Shading point, vec3 ray, float thickness, float index, float blur) {
    float ball = roundness(thickness), cosine = -dot(ray, point.N);
    vec3 exit = point.position + ray * thickness * mix(1.0, cosine, ball);
    vec3 inward = -safeNormalize(mix(-point.N, point.N + 2.0 * cosine * ray, ball), ray);
    vec3 onward = safeNormalize(refract(ray, inward, index), ray);
    vec3 light = radianceAlong(exit, onward, blur);
#ifdef FRAME_HAS_BACKDROP
    // A pane shows the screen as it is, and that is sharper than any probe.
    light = mix(backdropAt(exit, blur), light, isBackdropReady() ? ball : 1.0);
#endif
    return light;
}
#endif

vec3 transmittedLight(Shading point) {
    float thickness = glassThickness(), index = max(u_TransmissionLayer.z, 1.0);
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

    vec2 DFG = environmentBRDF(point);
    return light * glassColor * unabsorbed(thickness) * (1.0 - point.F0 * DFG.x - point.F90 * DFG.y);
}
#endif
