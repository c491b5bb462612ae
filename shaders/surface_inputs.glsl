// The varyings that `emitVertex` writes, and functions for the normals and the maps that use them.

#include "safe_math.glsl"

centroid in vec3 v_Position;
centroid in vec3 v_Normal;
in vec2 v_TexCoord;
centroid in vec4 v_Tangent;
centroid in vec4 v_Color;
flat in int v_EntityID;
#ifdef SECOND_TEX_COORD
in vec2 v_SecondTexCoord;
#endif

#if defined(MOTION_TARGET) && !defined(MESH_LACKS_MOTION)
#define MESH_HAS_MOTION
centroid in vec3 v_CurrentPosition;
centroid in vec3 v_PreviousPosition;
// Neither of these has the frame's jitter.
uniform mat4 u_MotionViewProjection, u_PreviousViewProjection;

// How far this point has moved on the screen since the last frame, in texture coordinates.
vec2 motionVector() {
    vec4 current = u_MotionViewProjection * vec4(v_CurrentPosition, 1.0);
    vec4 previous = u_PreviousViewProjection * vec4(v_PreviousPosition, 1.0);
    return 0.5 * (current.xy / current.w - previous.xy / max(previous.w, 1e-4 * current.w));
}
#endif

// The normal of the side that is seen, with length 1.
vec3 facingNormal() {
    return safeNormalize(gl_FrontFacing ? v_Normal : -v_Normal, vec3(0.0, 1.0, 0.0));
}

// Tilts the normal by a texel of a normal map, the MikkTSpace way.
vec3 mappedNormal(vec3 texel, float scale) {
    if (v_Tangent.w == 0.0) return facingNormal();
    vec3 tilt = (texel * 2.0 - 1.0) * vec3(scale, scale, 1.0);
    vec3 normal = safeNormalize(v_Normal, vec3(0.0, 1.0, 0.0));
    vec3 tangent = safeNormalize(v_Tangent.xyz, vec3(0.0));
    vec3 mapped = mat3(tangent, cross(normal, tangent) * sign(v_Tangent.w), normal) * tilt;
    return safeNormalize(mapped, normal) * (gl_FrontFacing ? 1.0 : -1.0);
}

// The samplers that hold a material's maps. `asset/material_maps.rs` defines both lists of names.
#ifdef MATERIAL_MAPS
uniform sampler2D MATERIAL_MAPS;
#endif
#ifdef MATERIAL_MAP_ARRAYS
uniform sampler2DArray MATERIAL_MAP_ARRAYS;
#endif

// The spare bottom row of a map's transform says which set of texture coordinates it uses.
vec2 mapCoord(mat3 transform) {
#ifdef SECOND_TEX_COORD
    vec2 uv = transform[0].z == 1.0 ? v_SecondTexCoord : v_TexCoord;
#else
    vec2 uv = v_TexCoord;
#endif
    return (transform * vec3(uv, 1.0)).xy;
}

vec4 readMap(sampler2D map, mat3 transform) {
    return texture(map, mapCoord(transform));
}

vec4 readMap(sampler2DArray maps, float layer, mat3 transform) {
    return texture(maps, vec3(mapCoord(transform), layer));
}
