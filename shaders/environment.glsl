// The sky as a source of light.

#include "lights.glsl"

#ifdef SKY_LIGHT
// The prefiltered environment: level n is the sky as a surface of roughness n / 5 reflects it.
uniform samplerCube u_Reflections;

// The sky's diffuse light on a surface with normal n, from spherical harmonics.
vec3 irradiance(vec3 n) {
    return (u_Irradiance[0] + u_Irradiance[1] * n.x + u_Irradiance[2] * n.y + u_Irradiance[3] * n.z +
            u_Irradiance[4] * n.x * n.y + u_Irradiance[5] * n.y * n.z +
            u_Irradiance[6] * (3.0 * n.z * n.z - 1.0) + u_Irradiance[7] * n.x * n.z +
            u_Irradiance[8] * (n.x * n.x - n.y * n.y)).rgb;
}

vec3 skyIrradiance(vec3 normal) { return max(irradiance(normal), 0.0) * u_SkyIntensity; }
vec3 skyRadiance(vec3 ray, float roughness) { return textureLod(u_Reflections, ray, roughness * 5.0).rgb * u_SkyIntensity; }
#else
vec3 skyIrradiance(vec3 normal) { return vec3(0.0); }
vec3 skyRadiance(vec3 ray, float roughness) { return vec3(0.0); }
#endif
