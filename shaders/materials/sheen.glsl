// KHR_materials_sheen: fibres stand up from cloth, and catch the light where it is seen edge on.

#ifdef MATERIAL_HAS_SHEEN
uniform vec4 u_SheenLayer; // rgb: the colour; a: the roughness
uniform mat3 u_SheenColorTransform, u_SheenRoughnessTransform;
uniform vec4 u_SheenRoughnessChannel;

vec3 sheenColor;
float sheenRoughness;
// The directional albedo of white fibres, and the share of light that reaches the base under them.
float sheenAlbedo, sheenTransmittance;

void beginSheen(Shading point) {
    vec4 sheen = u_SheenLayer;
#ifdef HAS_SheenColorMap
    sheen.rgb *= readMap(MATERIAL_SheenColorMap, u_SheenColorTransform).rgb;
#endif
#ifdef HAS_SheenRoughnessMap
    sheen.a *= dot(readMap(MATERIAL_SheenRoughnessMap, u_SheenRoughnessTransform), u_SheenRoughnessChannel);
#endif
    sheenColor = sheen.rgb;
    sheenRoughness = clamp(sheen.a, 0.07, 1.0);
    // A rough fit of the integral of the BRDF below.
    sheenAlbedo = 0.9 * exp(-point.NdotV * (2.4 + 0.25 / sheenRoughness));
    sheenTransmittance = 1.0 - min(max(sheen.r, max(sheen.g, sheen.b)), 1.0) * sheenAlbedo;
}

// Estevez and Kulla's "Charlie" distribution, with Neubelt and Pettineo's visibility.
vec3 sheenBRDF(Shading point, vec3 L) {
    float NdotH = dot(point.N, safeNormalize(L + point.V, point.N)), NdotL = max(dot(point.N, L), 0.0);
    float sharpness = 1.0 / (sheenRoughness * sheenRoughness);
    float D = (2.0 + sharpness) * pow(max(1.0 - NdotH * NdotH, 1e-6), 0.5 * sharpness) / (2.0 * PI);
    float Vis = min(0.25 / (NdotL + point.NdotV - NdotL * point.NdotV), 1.0);
    return sheenColor * (D * Vis * NdotL);
}
#endif
