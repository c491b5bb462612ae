// KHR_materials_anisotropy: the surface is rougher along one direction than across it.

#ifdef MATERIAL_HAS_ANISOTROPY
uniform vec4 u_AnisotropyLayer; // xy: that direction in tangent space; z: the strength
uniform mat3 u_AnisotropyTransform;

// The columns are: along the grain, across the grain, and the normal.
mat3 anisotropyFrame;
float anisotropyStrength;

void beginAnisotropy(Shading point) {
    vec2 direction = u_AnisotropyLayer.xy;
    anisotropyStrength = u_AnisotropyLayer.z;
#ifdef HAS_AnisotropyMap
    vec3 texel = readMap(MATERIAL_AnisotropyMap, u_AnisotropyTransform).rgb;
    direction = mat2(direction, -direction.y, direction.x) * (texel.xy * 2.0 - 1.0);
    anisotropyStrength *= texel.z;
#endif
    vec3 tangent = safeNormalize(v_Tangent.xyz, vec3(1.0, 0.0, 0.0));
    vec3 bitangent = cross(safeNormalize(v_Normal, point.N), tangent) * sign(v_Tangent.w);
    vec3 across = safeNormalize(cross(point.N, tangent * direction.x + bitangent * direction.y), tangent);
    anisotropyFrame = mat3(cross(across, point.N), across, point.N);
}

// Anisotropic GGX. Scaling each direction by the two roughnesses makes it the isotropic case.
vec3 anisotropicBRDF(Shading point, vec3 L) {
    vec3 H = safeNormalize(L + point.V, point.N);
    float NdotL = max(dot(point.N, L), 0.0), across = point.roughness * point.roughness;
    vec3 alpha = vec3(mix(across, 1.0, anisotropyStrength * anisotropyStrength), across, 1.0);

    vec3 facet = H * anisotropyFrame / alpha;
    float spread = max(dot(facet, facet), 1e-6);
    float D = 1.0 / (alpha.x * alpha.y * spread * spread);
    float hidden = NdotL * length(point.V * anisotropyFrame * alpha) + point.NdotV * length(L * anisotropyFrame * alpha);
    float Vis = min(0.5 / max(hidden, 1e-6), 1.0);
    vec3 F = F_Schlick(point.F0, point.F90, dot(point.V, H));
    return mix(point.diffuse, vec3(D * Vis), F) * (NdotL / PI);
}

// The sky is blurred evenly, so its reflection is stretched by bending the normal to face the eye
// along the grain.
vec3 bentNormal(Shading point) {
    vec3 across = anisotropyFrame[1];
    vec3 facing = safeNormalize(point.V - across * dot(point.V, across), point.N);
    float kept = 1.0 - anisotropyStrength * (1.0 - point.roughness);
    return safeNormalize(mix(facing, point.N, kept * kept * kept * kept), point.N);
}
#endif
