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

// Percentage-closer filtering (PCF). The sampler compares four texels and blends the answers. Four such taps cover three by three.
float cascadePCF(sampler2DArrayShadow map, vec2 uv, float layer, float depth) {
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
#ifdef FRAME_HAS_CONTACT_HARDENING
#include "contact_hardening.glsl"
#endif

float sunShadow(vec3 position, vec3 normal) {
    // Take the smallest cascade that holds the point.
    vec2 lightSpace = (u_SunView * vec4(position, 1.0)).xy;
    vec4 cascade = u_Cascades[SUN_SHADOW - 1];
    int layer = u_CascadeCount - 1;
    for (int index = SUN_SHADOW - 2; index >= 0; index--) {
        vec2 offset = abs(lightSpace - u_Cascades[index].xy) * u_Cascades[index].z;
        bool inside = max(offset.x, offset.y) < 0.49;
        cascade = inside ? u_Cascades[index] : cascade;
        layer = inside ? min(index, layer) : layer;
    }

#ifdef FRAME_HAS_CONTACT_HARDENING
    // Near its edge, a cascade fades into the next.
    vec2 fromMiddle = abs(lightSpace - cascade.xy) * cascade.z;
    float fade = layer + 1 < u_CascadeCount ? smoothstep(0.42, 0.48, max(fromMiddle.x, fromMiddle.y)) : 0.0;
    float light = 0.0;
    for (int next = 0; next < (fade > 0.0 ? 2 : 1); next++) {
        light += softShadow(u_SunShadow, layer + next, position, normal) * (next == 0 ? 1.0 - fade : fade);
    }
    return light;
#else
    vec3 moved = (u_SunView * vec4(position + normal * cascade.w * NORMAL_OFFSET, 1.0)).xyz;
    vec2 offset = (moved.xy - cascade.xy) * cascade.z;
    float beyond = step(0.5, max(abs(offset.x), abs(offset.y)));
    return max(cascadePCF(u_SunShadow, offset + 0.5, float(layer), min(moved.z, 1.0)), beyond);
#endif
}
#else
float sunShadow(vec3 position, vec3 normal) { return 1.0; }
#endif

// The normal offset for a point or spot light, whose texels grow with distance.
vec3 offSurface(Light light, vec3 position, vec3 normal) {
    return position + normal * distance(position, light.position.xyz) * light.shadow.x * NORMAL_OFFSET;
}

// The maps of all point and spot lights: see `renderer/lighting/shadow_atlas.rs`.
uniform sampler2DShadow u_FrameShadowAtlas;

// Percentage-closer filtering, with taps this many texels from the middle.
float atlasPCF(vec3 middle, float radius) {
#ifdef SOFT_SHADOWS
    vec2 tap = radius / vec2(textureSize(u_FrameShadowAtlas, 0));
    return 0.25 * (textureLod(u_FrameShadowAtlas, middle + vec3(tap.x, tap.y, 0.0), 0.0) +
                   textureLod(u_FrameShadowAtlas, middle + vec3(tap.x, -tap.y, 0.0), 0.0) +
                   textureLod(u_FrameShadowAtlas, middle + vec3(-tap.x, tap.y, 0.0), 0.0) +
                   textureLod(u_FrameShadowAtlas, middle + vec3(-tap.x, -tap.y, 0.0), 0.0));
#else
    return textureLod(u_FrameShadowAtlas, middle, 0.0);
#endif
}

// Where a point is in a spot's map, from 0 to 1, and its depth.
vec3 spotShadowCoord(Light light, vec3 position, vec2 texel) {
    vec4 clip = u_SpotViews[int(max(light.cone.z, 0.0))] * vec4(position, 1.0);
    vec3 lightSpace = clip.xyz / max(clip.w, 1e-20) * 0.5 + 0.5;
    return vec3(clamp(lightSpace.xy, 1.1 * texel, 1.0 - 1.1 * texel), lightSpace.z);
}

// Where a point is in a point light's six maps, which lie three across and two up, and its depth.
// Each map looks along an axis, so the ray's largest component chooses the map and gives the depth.
vec3 pointShadowCoord(Light light, vec3 position, vec2 texel) {
    vec3 ray = position - light.position.xyz, size = abs(ray);
    vec4 onFace = vec4(ray.x * sign(ray.z), -ray.y, ray.z, 2.0);
    if (size.y > size.z) onFace = vec4(ray.x, ray.z * sign(ray.y), ray.y, 1.0);
    if (size.x > max(size.y, size.z)) onFace = vec4(-ray.z * sign(ray.x), -ray.y, ray.x, 0.0);

    const float border = 2.0;
    float along = max(abs(onFace.z), 1e-20);
    vec2 middle = vec2(onFace.w, onFace.z < 0.0 ? 1.0 : 0.0) + 0.5;
    vec2 uv = middle + onFace.xy / along * (0.5 - border * texel);
    return vec3(uv, light.shadow.y + light.shadow.z / along);
}

// Where a point is in the atlas, as one of the first u_ShadowedLightCount lights sees it, and its depth.
vec3 atlasCoord(Light light, vec3 position) {
    vec4 tile = u_ShadowTiles[int(max(light.cone.w, 0.0))];
    vec2 texel = 1.0 / (tile.zw * vec2(textureSize(u_FrameShadowAtlas, 0)));
    bool isSpot = light.cone.z >= 0.0;
    vec3 lightSpace = isSpot ? spotShadowCoord(light, position, texel) : pointShadowCoord(light, position, texel);
    return vec3(tile.xy + lightSpace.xy * tile.zw, lightSpace.z);
}

float punctualShadow(Light light, vec3 position, vec3 normal) {
    return atlasPCF(atlasCoord(light, offSurface(light, position, normal)), light.cone.z >= 0.0 ? 0.6 : 0.4);
}

// The shadow of any of u_Lights: a spot, a point light, or one with no shadow.
float spotShadow(Light light, vec3 position, vec3 normal) {
#ifdef FRAME_HAS_SHADOWED_LIGHTS
    if (light.cone.w >= 0.0) return punctualShadow(light, position, normal);
#endif
    return 1.0;
}
