// Functions that GLSL leaves undefined for some input. Mesa gives something harmless there, and
// other drivers give NaN.

// A direction with length 1, or `otherwise` if it has no length. It may have any scale.
vec3 safeNormalize(vec3 direction, vec3 otherwise) {
    float longest = max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
    return longest > 1e-30 ? normalize(direction / longest) : otherwise;
}

// Replaces each negative or NaN channel with 0. A comparison with NaN is false, but `max` of one is
// undefined.
vec3 nonNegative(vec3 light) {
    return mix(vec3(0.0), light, greaterThan(light, vec3(0.0)));
}
