// Percentage-closer soft shadows. The sun is a disc, so the farther a shadow falls from what casts
// it, the wider its edge. That distance is found first, and the map is then filtered that widely.

// The tangent of the angle that the sun's radius takes up, a few times the true one.
const float filbert_SunRadius = 0.012;
// The widest edge, in texels of the map.
const float filbert_WidestFilter = 7.0;

// Points that fill a disc of radius 1 evenly, on a golden spiral.
vec2 filbert_spiral(int index, int count) {
    float turn = float(index) * 2.39996;
    return vec2(cos(turn), sin(turn)) * sqrt((float(index) + 0.5) / float(count));
}

float filbert_softShadow(sampler2DArrayShadow map, int layer, vec3 position, vec3 normal) {
    vec4 cascade = u_Cascades[layer];
    vec3 seen = (u_SunView * vec4(position + normal * cascade.w * 1.5, 1.0)).xyz;
    vec4 middle = vec4((seen.xy - cascade.xy) * cascade.z + 0.5, float(layer), min(seen.z, 1.0));
    if (middle.xy != clamp(middle.xy, 0.0, 1.0)) return 1.0;

    // One texel across the map, in each direction. The taps keep to the plane of the surface, or
    // it would shadow itself.
    float depthOfAUnit = length(vec3(u_SunView[0].z, u_SunView[1].z, u_SunView[2].z));
    vec2 slope = (mat3(u_SunView) * normal).xy / max(dot(normal, -u_Sun.direction.xyz), 0.15);
    mat2x4 steps = cascade.w * mat2x4(cascade.z, 0.0, 0.0, slope.x * depthOfAUnit, 0.0, cascade.z, 0.0, slope.y * depthOfAUnit);

    // A comparing sampler gives no depths, so ask how much is still in shadow from nearer the sun.
    float reach = filbert_WidestFilter * cascade.w / filbert_SunRadius;
    vec4 blocked = vec4(0.0);
    for (int tap = 0; tap < 5; tap++) {
        vec4 place = middle + steps * (filbert_spiral(tap, 5) * filbert_WidestFilter * 0.7);
        for (int rung = 0; rung < 4; rung++) {
            blocked[rung] += 1.0 - texture(map, place - vec4(0.0, 0.0, 0.0, float(rung) * 0.27 * reach * depthOfAUnit));
        }
    }
    float radius = mix(1.6, filbert_WidestFilter, (blocked.y + blocked.z + blocked.w) / max(3.0 * blocked.x, 1e-3));

    float light = 0.0;
    for (int tap = 0; tap < 16; tap++) {
        light += texture(map, middle + steps * (filbert_spiral(tap, 16) * radius)) / 16.0;
    }
    return light;
}
