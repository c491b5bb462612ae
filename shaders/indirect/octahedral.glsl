// Octahedral mapping puts all directions on one square: the upper half of an octahedron is the diamond in its middle, and
// the lower half is folded out into the corners.

vec2 foldOctant(vec2 point) {
    return (1.0 - abs(point.yx)) * (step(0.0, point) * 2.0 - 1.0);
}

vec2 toOctahedral(vec3 ray) {
    ray /= max(abs(ray.x) + abs(ray.y) + abs(ray.z), 1e-30);
    return (ray.y >= 0.0 ? ray.xz : foldOctant(ray.xz)) * 0.5 + 0.5;
}

vec3 fromOctahedral(vec2 uv) {
    vec2 point = uv * 2.0 - 1.0;
    float up = 1.0 - abs(point.x) - abs(point.y);
    point = up >= 0.0 ? point : foldOctant(point);
    return normalize(vec3(point.x, up, point.y));
}
