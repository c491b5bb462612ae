// What `emitVertex` hands to a fragment, and the normals and texels that come of it.

#include "safe_math.glsl"

centroid in vec3 v_Position;
centroid in vec3 v_Normal;
in vec2 v_TexCoord;
centroid in vec4 v_Tangent;
centroid in vec4 v_Color;
flat in int v_EntityID;
#ifdef FILBERT_SECOND_TEX_COORD
in vec2 filbert_SecondTexCoord;
#endif

vec3 facingNormal() {
    return filbert_normalize(gl_FrontFacing ? v_Normal : -v_Normal, vec3(0.0, 1.0, 0.0));
}

// Tilts the normal by a texel of a normal map, the MikkTSpace way.
vec3 mappedNormal(vec3 texel, float scale) {
    if (v_Tangent.w == 0.0) return facingNormal();
    vec3 tilt = (texel * 2.0 - 1.0) * vec3(scale, scale, 1.0);
    vec3 normal = filbert_normalize(v_Normal, vec3(0.0, 1.0, 0.0));
    vec3 tangent = filbert_normalize(v_Tangent.xyz, vec3(0.0));
    vec3 mapped = mat3(tangent, cross(normal, tangent) * sign(v_Tangent.w), normal) * tilt;
    return filbert_normalize(mapped, normal) * (gl_FrontFacing ? 1.0 : -1.0);
}

// A material's maps, which `asset/material_maps.rs` fits into these.
#ifdef FILBERT_MAPS
uniform sampler2D FILBERT_MAPS;
#endif
#ifdef FILBERT_MAP_ARRAYS
uniform sampler2DArray FILBERT_MAP_ARRAYS;
#endif

// The spare bottom row of a map's transform says which set of texture coordinates it uses.
vec2 filbert_mapCoord(mat3 transform) {
#ifdef FILBERT_SECOND_TEX_COORD
    vec2 uv = transform[0].z == 1.0 ? filbert_SecondTexCoord : v_TexCoord;
#else
    vec2 uv = v_TexCoord;
#endif
    return (transform * vec3(uv, 1.0)).xy;
}

vec4 filbert_read(sampler2D map, mat3 transform) {
    return texture(map, filbert_mapCoord(transform));
}

vec4 filbert_read(sampler2DArray maps, float layer, mat3 transform) {
    return texture(maps, vec3(filbert_mapCoord(transform), layer));
}
