// The Cook-Torrance BRDF of glTF's metallic-roughness model, in the papers' own symbols: N is the
// normal, V points to the eye, L to the light, and H is halfway between those two.

const float PI = 3.14159265;

// One point of a surface, with everything that the BRDF needs for any light.
struct Shading {
    vec3 position;
    vec3 N;
    vec3 V;
    vec3 diffuse;
    vec3 F0;   // the reflectance when seen head on
    float F90; // and when seen edge on
    float roughness;
    float NdotV;
};

// The normal distribution: how many microfacets face along H. The 1 / pi is left to the caller.
float D_GGX(float NdotH, float alpha) {
    float root = alpha / (NdotH * NdotH * (alpha * alpha - 1.0) + 1.0);
    return root * root;
}

// The visibility term: how many microfacets are neither shadowed nor masked. This is Hammon's fit of
// height-correlated Smith.
float V_SmithGGX(float NdotL, float NdotV, float alpha) {
    return 0.5 / mix(2.0 * NdotL * NdotV, NdotL + NdotV, alpha);
}

// The Fresnel term, by Schlick's approximation: how much light a microfacet reflects.
vec3 F_Schlick(vec3 F0, float F90, float VdotH) {
    float m = 1.0 - VdotH, m2 = m * m;
    return mix(F0, vec3(F90), m2 * m2 * m); // (1 - VdotH)^5
}

// The BRDF times NdotL: the light that leaves along V, for each unit that arrives from L.
vec3 BRDF(Shading point, vec3 L) {
    vec3 halfway = L + point.V;
    vec3 H = halfway * inversesqrt(max(dot(halfway, halfway), 1e-12));
    float NdotL = max(dot(point.N, L), 0.0);
    float NdotH = clamp(dot(point.N, H), 0.0, 1.0);
    float alpha = point.roughness * point.roughness;

    float D = D_GGX(NdotH, alpha);
    float Vis = V_SmithGGX(NdotL, point.NdotV, alpha);
    vec3 F = F_Schlick(point.F0, point.F90, dot(point.V, H));
    return mix(point.diffuse, vec3(D * Vis), F) * (NdotL / PI);
}
