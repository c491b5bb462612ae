// Physically based light: glTF's metallic-roughness model, under lamps and under the sky.

#include "shadows.glsl"

const float PI = 3.14159265;

struct Surface {
    vec4 color; // linear
    vec3 normal;
    vec3 emissive;
    float metallic;
    float roughness;
    float specular;
    float occlusion;
};

// What every light needs to know of one point.
struct Point {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    vec3 headOn; // how much it reflects when seen head on
    float grazing; // and when seen edge on
    float roughness;
    float facing;
};

// The light that leaves for the eye, for each unit that arrives from `toLight`.
vec3 reflected(Point point, vec3 toLight) {
    vec3 halfway = normalize(toLight + point.toEye);
    float lit = max(dot(point.normal, toLight), 0.0);
    float aligned = max(dot(point.normal, halfway), 0.0);
    float alpha = point.roughness * point.roughness;

    // GGX: how many tiny mirrors face the right way. Smith: how many of those are not hidden.
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float unhidden = 0.5 / mix(2.0 * lit * point.facing, lit + point.facing, alpha);
    // Schlick: how much each reflects.
    float away = 1.0 - dot(point.toEye, halfway), away2 = away * away;
    vec3 fresnel = mix(point.headOn, vec3(point.grazing), away2 * away2 * away);
    return mix(point.diffuse, vec3(spread * spread * unhidden), fresnel) * (lit / PI);
}

vec3 fromLamp(Point point, Light light) {
    vec3 toLight = light.position.xyz - point.position;
    float squared = max(dot(toLight, toLight), 1e-12);
    float reach = squared * light.position.w * light.position.w;
    float strength = clamp(1.0 - reach * reach, 0.0, 1.0) / squared;

    bool directional = light.direction.w == 1.0;
    toLight = directional ? -light.direction.xyz : toLight * inversesqrt(squared);
    float cone = clamp(dot(-toLight, light.direction.xyz) * light.cone.x + light.cone.y, 0.0, 1.0);
    return reflected(point, toLight) * light.color.rgb * (directional ? 1.0 : strength * cone * cone);
}

#ifdef SKY_LIGHT
// Level n is the sky as a surface of roughness n / 5 reflects it.
uniform samplerCube u_Reflections;

vec3 irradiance(vec3 n) {
    return (u_Irradiance[0] + u_Irradiance[1] * n.x + u_Irradiance[2] * n.y + u_Irradiance[3] * n.z +
            u_Irradiance[4] * n.x * n.y + u_Irradiance[5] * n.y * n.z +
            u_Irradiance[6] * (3.0 * n.z * n.z - 1.0) + u_Irradiance[7] * n.x * n.z +
            u_Irradiance[8] * (n.x * n.x - n.y * n.y)).rgb;
}

vec3 fromSky(Point point) {
    // Brian Karis's fit of how much of an even sky one bounce reflects.
    vec4 fit = point.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * point.facing)) * fit.x + fit.y;
    vec2 share = vec2(-1.04, 1.04) * edge + fit.zw;
    vec3 once = point.headOn * share.x + point.grazing * share.y;
    // After Fdez-Aguera: the light that one bounce misses comes out after more. Without it, rough
    // metal would be too dark.
    float missed = 1.0 - share.x - share.y;
    vec3 average = mix(point.headOn, vec3(1.0), 1.0 / 21.0);
    vec3 more = once * average * missed / (1.0 - average * missed);

    vec3 bounced = reflect(-point.toEye, point.normal);
    vec3 mirrored = textureLod(u_Reflections, bounced, point.roughness * 5.0).rgb;
    vec3 scattered = more + point.diffuse * (1.0 - once - more);
    return (once * mirrored + scattered * max(irradiance(point.normal), 0.0)) * u_SkyIntensity;
}
#endif

#ifndef POINT_SHADOWS
#define POINT_SHADOWS 0
#endif
uniform samplerCubeShadow u_PointShadow0, u_PointShadow1, u_PointShadow2, u_PointShadow3;
// A sampler cannot be chosen by a loop's counter in GLSL 330.
#define SHADOWED(n, map) fromLamp(point, u_Lights[n]) * pointShadow(map, u_Lights[n], position, geometric)

// All the light that leaves a surface for the eye. `geometric` is its normal before any map.
vec3 shade(Surface surface, vec3 position, vec3 geometric) {
    vec3 toEye = normalize(u_Eye.xyz - position * u_Eye.w);
    Point point = Point(
        position, surface.normal, toEye,
        surface.color.rgb * (1.0 - surface.metallic),
        mix(vec3(0.04 * surface.specular), surface.color.rgb, surface.metallic),
        mix(min(surface.specular, 1.0), 1.0, surface.metallic),
        clamp(surface.roughness, 0.045, 1.0),
        max(dot(surface.normal, toEye), 1e-4));

    vec3 light = surface.emissive;
    light += reflected(point, -u_Sun.direction.xyz) * u_Sun.color.rgb * sunShadow(position, geometric);
#ifdef SKY_LIGHT
    light += fromSky(point) * surface.occlusion;
#endif
#if POINT_SHADOWS > 0
    light += SHADOWED(0, u_PointShadow0);
#endif
#if POINT_SHADOWS > 1
    light += SHADOWED(1, u_PointShadow1);
#endif
#if POINT_SHADOWS > 2
    light += SHADOWED(2, u_PointShadow2);
#endif
#if POINT_SHADOWS > 3
    light += SHADOWED(3, u_PointShadow3);
#endif
#ifdef LAMPS
    for (int index = POINT_SHADOWS; index < u_LightCount; index++) {
        light += fromLamp(point, u_Lights[index]) * spotShadow(u_Lights[index], position, geometric);
    }
#endif
    return light;
}
