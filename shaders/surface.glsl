// The fragment half of every mesh shader. Take defaultSurface(), change what you like, and pass it
// to emitSurface, which lights it and writes whichever attachments the pass has.

#include "color.glsl"
#include "lighting.glsl"
#include "targets.glsl"

uniform float u_Time;

in vec3 v_Position;
in vec3 v_Normal;
in vec2 v_TexCoord;
in vec4 v_Tangent;
in vec4 v_Color;
flat in int v_EntityID;

vec3 facingNormal() {
    return normalize(gl_FrontFacing ? v_Normal : -v_Normal);
}

Surface defaultSurface() {
    return Surface(v_Color, facingNormal(), vec3(0.0), 0.0, 0.5, 1.0, 1.0);
}

// Tilts the normal by a texel of a normal map, the MikkTSpace way.
vec3 mappedNormal(vec3 texel, float scale) {
    if (v_Tangent.w == 0.0) return facingNormal();
    vec3 tilt = (texel * 2.0 - 1.0) * vec3(scale, scale, 1.0);
    vec3 normal = normalize(v_Normal), tangent = normalize(v_Tangent.xyz);
    vec3 mapped = mat3(tangent, cross(normal, tangent) * sign(v_Tangent.w), normal) * tilt;
    return normalize(gl_FrontFacing ? mapped : -mapped);
}

void emitSurface(Surface surface) {
#if defined(UNLIT) || !defined(COLOR_TARGET)
    vec3 light = surface.color.rgb;
#else
    vec3 light = shade(surface, v_Position, facingNormal());
#endif
#ifdef BLENDS
    if (surface.color.a < 0.002) discard;
#else
    surface.color.a = 1.0;
#endif
    // max also turns a NaN into 0, before bloom can spread it.
    writeTargets(vec4(storeLight(max(light, 0.0)), surface.color.a), surface.normal, v_EntityID);
}
