// KHR_materials_anisotropy: the surface is rougher along one direction than across it.

#ifdef FILBERT_ANISOTROPY
uniform vec4 filbert_Anisotropy; // xy: that direction in tangent space; z: the strength
uniform mat3 filbert_AnisotropyTransform;

// Its columns: along that direction, across it, and the normal.
mat3 filbert_grain;
float filbert_grainStrength;

void filbert_beginAnisotropy(filbert_Shading point) {
    vec2 direction = filbert_Anisotropy.xy;
    filbert_grainStrength = filbert_Anisotropy.z;
#ifdef FILBERT_HAS_AnisotropyMap
    vec3 texel = filbert_read(filbert_AnisotropyMap, filbert_AnisotropyTransform).rgb;
    direction = mat2(direction, -direction.y, direction.x) * (texel.xy * 2.0 - 1.0);
    filbert_grainStrength *= texel.z;
#endif
    vec3 tangent = filbert_normalize(v_Tangent.xyz, vec3(1.0, 0.0, 0.0));
    vec3 bitangent = cross(filbert_normalize(v_Normal, point.N), tangent) * sign(v_Tangent.w);
    vec3 across = filbert_normalize(cross(point.N, tangent * direction.x + bitangent * direction.y), tangent);
    filbert_grain = mat3(cross(across, point.N), across, point.N);
}

// GGX with two roughnesses. Stretched by them, each direction is as on an even surface.
vec3 filbert_anisotropicBRDF(filbert_Shading point, vec3 L) {
    vec3 H = filbert_normalize(L + point.V, point.N);
    float NdotL = max(dot(point.N, L), 0.0), across = point.roughness * point.roughness;
    vec3 alpha = vec3(mix(across, 1.0, filbert_grainStrength * filbert_grainStrength), across, 1.0);

    vec3 facet = H * filbert_grain / alpha;
    float spread = max(dot(facet, facet), 1e-6);
    float D = 1.0 / (alpha.x * alpha.y * spread * spread);
    float hidden = NdotL * length(point.V * filbert_grain * alpha) + point.NdotV * length(L * filbert_grain * alpha);
    float Vis = min(0.5 / max(hidden, 1e-6), 1.0);
    vec3 F = filbert_F_Schlick(point.F0, point.F90, dot(point.V, H));
    return mix(point.diffuse, vec3(D * Vis), F) * (NdotL / PI);
}

// The sky is blurred evenly, so its reflection is stretched by bending the normal to face the eye
// along the grain.
vec3 filbert_bentNormal(filbert_Shading point) {
    vec3 across = filbert_grain[1];
    vec3 facing = filbert_normalize(point.V - across * dot(point.V, across), point.N);
    float kept = 1.0 - filbert_grainStrength * (1.0 - point.roughness);
    return filbert_normalize(mix(facing, point.N, kept * kept * kept * kept), point.N);
}
#endif
