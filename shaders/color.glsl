// sRGB, and the curves that fit HDR light onto a screen.

vec3 decodeSrgb(vec3 color) {
    vec3 curve = pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(color / 12.92, curve, step(0.04045, color));
}

vec3 encodeSrgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// Khronos PBR Neutral: colours below 0.76 keep their hue and saturation, and brighter ones bend
// towards white.
vec3 neutralToneMap(vec3 light) {
    const float knee = 0.76;
    // Take off the 4% that paint reflects, so that it shows its base colour.
    float darkest = min(min(light.r, min(light.g, light.b)), 0.08);
    light -= darkest - 6.25 * darkest * darkest;

    float peak = max(max(light.r, max(light.g, light.b)), knee);
    float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float saturation = 1.0 / (0.15 * (peak - compressed) + 1.0);
    return mix(vec3(compressed), light * compressed / peak, saturation);
}

// Krzysztof Narkowicz's fit of the ACES film curve.
vec3 acesToneMap(vec3 light) {
    light *= 0.6;
    return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
}

uniform float u_Exposure;

vec3 toneMap(vec3 light) {
    light *= u_Exposure;
#if defined(TONE_MAP_NEUTRAL)
    return neutralToneMap(light);
#elif defined(TONE_MAP_ACES)
    return acesToneMap(light);
#else
    return light;
#endif
}

// The value to write for an amount of light: the light itself in an HDR target, and otherwise the
// tone-mapped sRGB colour.
vec3 storeLight(vec3 light) {
    light = min(light, 60000.0); // Half floats end a little above this.
#ifdef HDR_TARGET
    return light;
#else
    return encodeSrgb(toneMap(light));
#endif
}
