// Importance sampling: the rays that a prefilter sums, to blur its surroundings as a rough surface does.

// An orthonormal basis whose last axis is `normal`.
mat3 basisAround(vec3 normal) {
    vec3 across = normalize(cross(abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    return mat3(across, cross(normal, across), normal);
}

// Half vectors on a golden spiral, as dense at each tilt as GGX says. xyz is the ray, and w the
// solid angle that it stands for. Read from a mipmap that coarse, a small highlight makes no dots.
vec4 sampleGGX(mat3 basis, float alpha2, int index, int samples) {
    float u = float(index) / float(samples), phi = float(index) * 2.39996;
    float NdotH2 = (1.0 - u) / (1.0 + (alpha2 - 1.0) * u);
    vec3 H = basis * vec3(sqrt(max(1.0 - NdotH2, 0.0)) * vec2(cos(phi), sin(phi)), sqrt(NdotH2));
    float denominator = NdotH2 * (alpha2 - 1.0) + 1.0;
    return vec4(reflect(-basis[2], H), 12.57 * denominator * denominator / (alpha2 * float(samples)));
}
