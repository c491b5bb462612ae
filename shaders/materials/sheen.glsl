// KHR_materials_sheen: fibres stand up from cloth, and catch the light where it is seen edge on.

#ifdef FILBERT_SHEEN
uniform vec4 filbert_Sheen; // rgb: the colour; a: the roughness
uniform mat3 filbert_SheenColorTransform, filbert_SheenRoughnessTransform;
uniform vec4 filbert_SheenRoughnessChannel;

vec3 filbert_sheenColor;
float filbert_sheenRoughness;
// How much of an even light white fibres would send to the eye, and how much gets past ours.
float filbert_sheenAlbedo, filbert_throughSheen;

void filbert_beginSheen(filbert_Shading point) {
    vec4 sheen = filbert_Sheen;
#ifdef FILBERT_HAS_SheenColorMap
    sheen.rgb *= filbert_read(filbert_SheenColorMap, filbert_SheenColorTransform).rgb;
#endif
#ifdef FILBERT_HAS_SheenRoughnessMap
    sheen.a *= dot(filbert_read(filbert_SheenRoughnessMap, filbert_SheenRoughnessTransform), filbert_SheenRoughnessChannel);
#endif
    filbert_sheenColor = sheen.rgb;
    filbert_sheenRoughness = clamp(sheen.a, 0.07, 1.0);
    // A rough fit of the integral of the BRDF below.
    filbert_sheenAlbedo = 0.9 * exp(-point.NdotV * (2.4 + 0.25 / filbert_sheenRoughness));
    filbert_throughSheen = 1.0 - min(max(sheen.r, max(sheen.g, sheen.b)), 1.0) * filbert_sheenAlbedo;
}

// Estevez and Kulla's "Charlie" distribution, with Neubelt and Pettineo's visibility.
vec3 filbert_sheenBRDF(filbert_Shading point, vec3 L) {
    float NdotH = dot(point.N, filbert_normalize(L + point.V, point.N)), NdotL = max(dot(point.N, L), 0.0);
    float sharpness = 1.0 / (filbert_sheenRoughness * filbert_sheenRoughness);
    float D = (2.0 + sharpness) * pow(max(1.0 - NdotH * NdotH, 1e-6), 0.5 * sharpness) / (2.0 * PI);
    float Vis = min(0.25 / (NdotL + point.NdotV - NdotL * point.NdotV), 1.0);
    return filbert_sheenColor * (D * Vis * NdotL);
}
#endif
