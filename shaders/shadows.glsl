// How much of a light reaches a point: 0 in shadow, 1 in the open.
//
// The point is first moved along its normal by a texel or two of the map, so a surface never
// shadows itself, whatever the scene's scale.

#include "lights.glsl"

#ifdef SOFT_SHADOWS
const float NORMAL_OFFSET = 1.6;
#else
const float NORMAL_OFFSET = 1.0;
#endif

// The sampler compares four texels and blends the answers. Four such taps cover three by three.
float compare(sampler2DArrayShadow map, vec2 uv, float layer, float depth) {
#ifdef SOFT_SHADOWS
    vec3 tap = vec3(0.6, -0.6, 0.0) / float(textureSize(map, 0).x);
    vec4 middle = vec4(uv, layer, depth);
    return 0.25 * (texture(map, middle + tap.xxzz) + texture(map, middle + tap.xyzz) +
                   texture(map, middle + tap.yxzz) + texture(map, middle + tap.yyzz));
#else
    return texture(map, vec4(uv, layer, depth));
#endif
}

#ifdef SUN_SHADOW
uniform sampler2DArrayShadow u_SunShadow;

float sunShadow(vec3 position, vec3 normal) {
    // Take the smallest cascade that holds the point.
    vec2 seen = (u_SunView * vec4(position, 1.0)).xy;
    vec4 cascade = u_Cascades[SUN_SHADOW - 1];
    int layer = u_CascadeCount - 1;
    for (int index = SUN_SHADOW - 2; index >= 0; index--) {
        vec2 offset = abs(seen - u_Cascades[index].xy) * u_Cascades[index].z;
        bool inside = max(offset.x, offset.y) < 0.49;
        cascade = inside ? u_Cascades[index] : cascade;
        layer = inside ? min(index, layer) : layer;
    }

    vec3 moved = (u_SunView * vec4(position + normal * cascade.w * NORMAL_OFFSET, 1.0)).xyz;
    vec2 offset = (moved.xy - cascade.xy) * cascade.z;
    float beyond = step(0.5, max(abs(offset.x), abs(offset.y)));
    return max(compare(u_SunShadow, offset + 0.5, float(layer), min(moved.z, 1.0)), beyond);
}
#else
float sunShadow(vec3 position, vec3 normal) { return 1.0; }
#endif

vec3 offSurface(Light light, vec3 position, vec3 normal) {
    return position + normal * distance(position, light.position.xyz) * light.shadow.x * NORMAL_OFFSET;
}

#ifdef SPOT_SHADOWS
uniform sampler2DArrayShadow u_SpotShadows;

float spotShadow(Light light, vec3 position, vec3 normal) {
    float layer = max(light.cone.z, 0.0);
    vec4 clip = u_SpotViews[int(layer)] * vec4(offSurface(light, position, normal), 1.0);
    vec3 seen = clip.xyz / clip.w * 0.5 + 0.5;
    float lit = compare(u_SpotShadows, seen.xy, layer, seen.z);
    return light.cone.z < 0.0 ? 1.0 : lit;
}
#else
float spotShadow(Light light, vec3 position, vec3 normal) { return 1.0; }
#endif

float pointShadow(samplerCubeShadow map, Light light, vec3 position, vec3 normal) {
    vec3 ray = offSurface(light, position, normal) - light.position.xyz;
    // Each face is a camera that looks along an axis, so its depth comes from the longest part.
    float along = max(abs(ray.x), max(abs(ray.y), abs(ray.z)));
    vec4 middle = vec4(ray, light.shadow.y + light.shadow.z / along);
#ifdef SOFT_SHADOWS
    vec3 tap = vec3(0.4, -0.4, 0.0) * along * light.shadow.x;
    return 0.25 * (texture(map, middle + tap.xxxz) + texture(map, middle + tap.xyyz) +
                   texture(map, middle + tap.yxyz) + texture(map, middle + tap.yyxz));
#else
    return texture(map, middle);
#endif
}
