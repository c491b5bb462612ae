// KHR_materials_iridescence: light bounces off the top and the bottom of a thin film. For each
// wavelength the two waves add up or cancel, as the difference in their paths has it.

#ifdef MATERIAL_HAS_IRIDESCENCE
uniform vec4 u_IridescenceLayer; // x: the strength; y: the film's index; zw: its thickness in nm
uniform mat3 u_IridescenceTransform, u_IridescenceThicknessTransform;
uniform vec4 u_IridescenceChannel, u_IridescenceThicknessChannel;

// Roughly how much a wavelength counts as red, green and blue. Each dips below 0 beside its peak.
vec3 wavelengthColor(float nanometres) {
    vec3 peak = (nanometres - vec3(605.0, 540.0, 450.0)) / vec3(42.0, 48.0, 32.0);
    vec3 dip = (nanometres - vec3(520.0, 630.0, 550.0)) / 40.0;
    return exp(-peak * peak) - vec3(0.35, 0.12, 0.08) * exp(-dip * dip);
}

// The amplitude that a boundary reflects. A negative one is a phase shift of half a wave.
vec3 reflectedAmplitude(vec3 headOn, float cosine) {
    return sign(headOn) * sqrt(F_Schlick(headOn * headOn, 1.0, cosine));
}

void applyIridescence(inout Shading point) {
    float strength = u_IridescenceLayer.x, film = max(u_IridescenceLayer.y, 1.0), fraction = 1.0;
#ifdef HAS_IridescenceMap
    strength *= dot(readMap(MATERIAL_IridescenceMap, u_IridescenceTransform), u_IridescenceChannel);
#endif
#ifdef HAS_IridescenceThicknessMap
    fraction = dot(readMap(MATERIAL_IridescenceThicknessMap, u_IridescenceThicknessTransform), u_IridescenceThicknessChannel);
#endif
    float thickness = mix(u_IridescenceLayer.z, u_IridescenceLayer.w, fraction);

    // Snell's law gives the angle inside the film, and F0 the index of what is under it.
    float cosine = min(point.NdotV, 1.0);
    float inside = sqrt(max(1.0 - (1.0 - cosine * cosine) / (film * film), 0.0));
    vec3 root = sqrt(clamp(point.F0, 0.0, 0.99)), base = (1.0 + root) / (1.0 - root);
    vec3 top = reflectedAmplitude(vec3((1.0 - film) / (1.0 + film)), cosine);
    vec3 bottom = reflectedAmplitude((film - base) / (film + base), inside);

    // Airy's sum of all the bounces, over the visible wavelengths.
    vec3 reflected = vec3(0.0), white = vec3(0.0);
    for (int band = 0; band < 16; band++) {
        float wavelength = 400.0 + 18.0 * float(band);
        vec3 beat = 2.0 * top * bottom * cos(4.0 * PI * film * thickness * inside / wavelength);
        vec3 weight = wavelengthColor(wavelength);
        reflected += weight * (top * top + bottom * bottom + beat) / max(1.0 + top * top * bottom * bottom + beat, 1e-4);
        white += weight;
    }
    // The F0 for which Schlick's curve gives that at this angle.
    float edge = min(pow(1.0 - cosine, 5.0), 0.99);
    vec3 F0 = clamp((reflected / white - edge) / (1.0 - edge), 0.0, 1.0);
    point.F0 = mix(point.F0, F0, strength * min(thickness, 1.0));
}
#endif
