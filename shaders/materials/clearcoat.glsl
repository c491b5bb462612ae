// KHR_materials_clearcoat: a second surface over the first, which has no colour and only reflects.

#ifdef FILBERT_CLEARCOAT
uniform vec4 filbert_Clearcoat; // x: the strength; y: the roughness; z: the scale of its normal map
uniform mat3 filbert_ClearcoatTransform, filbert_ClearcoatRoughnessTransform, filbert_ClearcoatNormalTransform;
uniform vec4 filbert_ClearcoatChannel, filbert_ClearcoatRoughnessChannel;

filbert_Shading filbert_coat;
float filbert_coatStrength;
// What it does not reflect.
vec3 filbert_throughCoat;

void filbert_beginClearcoat(filbert_Shading point) {
    float roughness = filbert_Clearcoat.y;
    vec3 N = facingNormal();
    filbert_coatStrength = filbert_Clearcoat.x;
#ifdef FILBERT_HAS_ClearcoatMap
    filbert_coatStrength *= dot(filbert_read(filbert_ClearcoatMap, filbert_ClearcoatTransform), filbert_ClearcoatChannel);
#endif
#ifdef FILBERT_HAS_ClearcoatRoughnessMap
    roughness *= dot(filbert_read(filbert_ClearcoatRoughnessMap, filbert_ClearcoatRoughnessTransform), filbert_ClearcoatRoughnessChannel);
#endif
#ifdef FILBERT_HAS_ClearcoatNormalMap
    N = mappedNormal(filbert_read(filbert_ClearcoatNormalMap, filbert_ClearcoatNormalTransform).xyz, filbert_Clearcoat.z);
#endif
    float NdotV = max(dot(N, point.V), 1e-4);
    filbert_coat = filbert_Shading(point.position, N, point.V, vec3(0.0), vec3(0.04), 1.0, clamp(roughness, 0.045, 1.0), NdotV);
    filbert_throughCoat = 1.0 - filbert_coatStrength * filbert_F_Schlick(vec3(0.04), 1.0, NdotV);
}
#endif
