// Percentage-closer soft shadows (PCSS). The sun is a disc, so the farther a shadow falls from what casts
// it, the wider its edge. That distance is found first, and the map is then filtered that widely.

// The tangent of the angle that the sun's radius takes up, a few times the true one.
const float SUN_RADIUS = 0.012;
// The widest penumbra, in texels of the map.
const float MAX_FILTER_RADIUS = 7.0;

// Points that fill a disc of radius 1 evenly, on a golden spiral.
vec2 vogelDisk(int index, int count) {
    float angle = float(index) * 2.39996;
    return vec2(cos(angle), sin(angle)) * sqrt((float(index) + 0.5) / float(count));
}

float softShadow(sampler2DArrayShadow map, int layer, vec3 position, vec3 normal) {
    vec4 cascade = u_Cascades[layer];
    vec3 lightSpace = (u_SunView * vec4(position + normal * cascade.w * 1.5, 1.0)).xyz;
    vec4 middle = vec4((lightSpace.xy - cascade.xy) * cascade.z + 0.5, float(layer), min(lightSpace.z, 1.0));
    if (middle.xy != clamp(middle.xy, 0.0, 1.0)) return 1.0;

    // One texel across the map, in each direction. The taps keep to the plane of the surface, or
    // it would shadow itself.
    float depthOfAUnit = length(vec3(u_SunView[0].z, u_SunView[1].z, u_SunView[2].z));
    vec2 slope = (mat3(u_SunView) * normal).xy / max(dot(normal, -u_Sun.direction.xyz), 0.15);
    mat2x4 steps = cascade.w * mat2x4(cascade.z, 0.0, 0.0, slope.x * depthOfAUnit, 0.0, cascade.z, 0.0, slope.y * depthOfAUnit);

    // The blocker search. A shadow sampler gives no depths, so test at four depths towards the sun.
    float reach = MAX_FILTER_RADIUS * cascade.w / SUN_RADIUS;
    vec4 blocked = vec4(0.0);
    for (int tap = 0; tap < 5; tap++) {
        vec4 coord = middle + steps * (vogelDisk(tap, 5) * MAX_FILTER_RADIUS * 0.7);
        for (int level = 0; level < 4; level++) {
            blocked[level] += 1.0 - texture(map, coord - vec4(0.0, 0.0, 0.0, float(level) * 0.27 * reach * depthOfAUnit));
        }
    }
    float radius = mix(1.6, MAX_FILTER_RADIUS, (blocked.y + blocked.z + blocked.w) / max(3.0 * blocked.x, 1e-3));

    float light = 0.0;
    for (int tap = 0; tap < 16; tap++) {
        light += texture(map, middle + steps * (vogelDisk(tap, 16) * radius)) / 16.0;
    }
    return light;
}
