// KHR_materials_iridescence: light bounces off the top and the bottom of a thin film. For each
// wavelength the two waves add up or cancel, as the difference in their paths has it.

#ifdef FILBERT_IRIDESCENCE
uniform vec4 filbert_Iridescence; // x: the strength; y: the film's index; zw: its thickness in nm
uniform mat3 filbert_IridescenceTransform, filbert_IridescenceThicknessTransform;
uniform vec4 filbert_IridescenceChannel, filbert_IridescenceThicknessChannel;

// Roughly how much a wavelength counts as red, green and blue. Each dips below 0 beside its peak.
vec3 filbert_wavelengthColor(float nanometres) {
    vec3 peak = (nanometres - vec3(605.0, 540.0, 450.0)) / vec3(42.0, 48.0, 32.0);
    vec3 dip = (nanometres - vec3(520.0, 630.0, 550.0)) / 40.0;
    return exp(-peak * peak) - vec3(0.35, 0.12, 0.08) * exp(-dip * dip);
}

// How much of a wave a boundary reflects. The sign says whether it is turned over.
vec3 filbert_amplitude(vec3 headOn, float cosine) {
    return sign(headOn) * sqrt(filbert_F_Schlick(headOn * headOn, 1.0, cosine));
}

void filbert_applyIridescence(inout filbert_Shading point) {
    float strength = filbert_Iridescence.x, film = max(filbert_Iridescence.y, 1.0), fraction = 1.0;
#ifdef FILBERT_HAS_IridescenceMap
    strength *= dot(filbert_read(filbert_IridescenceMap, filbert_IridescenceTransform), filbert_IridescenceChannel);
#endif
#ifdef FILBERT_HAS_IridescenceThicknessMap
    fraction = dot(filbert_read(filbert_IridescenceThicknessMap, filbert_IridescenceThicknessTransform), filbert_IridescenceThicknessChannel);
#endif
    float thickness = mix(filbert_Iridescence.z, filbert_Iridescence.w, fraction);

    // Snell's law gives the angle inside the film, and F0 the index of what is under it.
    float cosine = min(point.NdotV, 1.0);
    float inside = sqrt(max(1.0 - (1.0 - cosine * cosine) / (film * film), 0.0));
    vec3 root = sqrt(clamp(point.F0, 0.0, 0.99)), base = (1.0 + root) / (1.0 - root);
    vec3 top = filbert_amplitude(vec3((1.0 - film) / (1.0 + film)), cosine);
    vec3 bottom = filbert_amplitude((film - base) / (film + base), inside);

    // Airy's sum of all the bounces, over the visible wavelengths.
    vec3 reflected = vec3(0.0), white = vec3(0.0);
    for (int band = 0; band < 16; band++) {
        float wavelength = 400.0 + 18.0 * float(band);
        vec3 beat = 2.0 * top * bottom * cos(4.0 * PI * film * thickness * inside / wavelength);
        vec3 weight = filbert_wavelengthColor(wavelength);
        reflected += weight * (top * top + bottom * bottom + beat) / max(1.0 + top * top * bottom * bottom + beat, 1e-4);
        white += weight;
    }
    // The F0 for which Schlick's curve gives that at this angle.
    float edge = min(pow(1.0 - cosine, 5.0), 0.99);
    vec3 F0 = clamp((reflected / white - edge) / (1.0 - edge), 0.0, 1.0);
    point.F0 = mix(point.F0, F0, strength * min(thickness, 1.0));
}
#endif
