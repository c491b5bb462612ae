// The rays that a prefilter sums, to blur its surroundings as a rough surface does.

// Three axes, of which the last is `normal`.
mat3 filbert_axesAround(vec3 normal) {
    vec3 across = normalize(cross(abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    return mat3(across, cross(normal, across), normal);
}

// Half vectors on a golden spiral, as dense at each tilt as GGX says. xyz is the ray, and w the
// solid angle that it stands for. Read from a mipmap that coarse, a small highlight makes no dots.
vec4 filbert_sampleGGX(mat3 around, float alpha2, int index, int samples) {
    float share = float(index) / float(samples), turn = float(index) * 2.39996;
    float NdotH2 = (1.0 - share) / (1.0 + (alpha2 - 1.0) * share);
    vec3 H = around * vec3(sqrt(max(1.0 - NdotH2, 0.0)) * vec2(cos(turn), sin(turn)), sqrt(NdotH2));
    float denominator = NdotH2 * (alpha2 - 1.0) + 1.0;
    return vec4(reflect(-around[2], H), 12.57 * denominator * denominator / (alpha2 * float(samples)));
}
