// KHR_materials_clearcoat: a second surface over the first, which has no colour and only reflects.

#ifdef MATERIAL_HAS_CLEARCOAT
uniform vec4 u_ClearcoatLayer; // x: the strength; y: the roughness; z: the scale of its normal map
uniform mat3 u_ClearcoatTransform, u_ClearcoatRoughnessTransform, u_ClearcoatNormalTransform;
uniform vec4 u_ClearcoatChannel, u_ClearcoatRoughnessChannel;

Shading coatShading;
float coatStrength;
// The share of light that passes through the coat.
vec3 coatTransmittance;

void beginClearcoat(Shading point) {
    float roughness = u_ClearcoatLayer.y;
    vec3 N = facingNormal();
    coatStrength = u_ClearcoatLayer.x;
#ifdef HAS_ClearcoatMap
    coatStrength *= dot(readMap(MATERIAL_ClearcoatMap, u_ClearcoatTransform), u_ClearcoatChannel);
#endif
#ifdef HAS_ClearcoatRoughnessMap
    roughness *= dot(readMap(MATERIAL_ClearcoatRoughnessMap, u_ClearcoatRoughnessTransform), u_ClearcoatRoughnessChannel);
#endif
#ifdef HAS_ClearcoatNormalMap
    N = mappedNormal(readMap(MATERIAL_ClearcoatNormalMap, u_ClearcoatNormalTransform).xyz, u_ClearcoatLayer.z);
#endif
    float NdotV = max(dot(N, point.V), 1e-4);
    coatShading = Shading(point.position, N, point.V, vec3(0.0), vec3(0.04), 1.0, clamp(roughness, 0.045, 1.0), NdotV);
    coatTransmittance = 1.0 - coatStrength * F_Schlick(vec3(0.04), 1.0, NdotV);
}
#endif
