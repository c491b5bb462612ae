// The built-in material. `asset/material.rs` gives it its parameters. For each map that a material
// has, it defines HAS_...Map, and MATERIAL_...Map as the sampler that holds it.

#type vertex
#include "mesh_vertex.glsl"

void main() {
    emitVertex(a_Position, a_Normal);
}

#type fragment
#include "surface.glsl"
#include "materials/cut_out.glsl"

uniform vec4 u_BaseColor;
uniform vec3 u_Emissive;
uniform float u_Metallic, u_Roughness, u_Specular, u_NormalScale, u_OcclusionStrength, u_AlphaCutoff;

uniform mat3 u_BaseColorTransform, u_OpacityTransform, u_MetallicTransform, u_RoughnessTransform;
uniform mat3 u_SpecularTransform, u_NormalTransform, u_OcclusionTransform, u_EmissiveTransform;
uniform vec4 u_OpacityChannel, u_MetallicChannel, u_RoughnessChannel, u_SpecularChannel, u_OcclusionChannel;

#ifdef HAS_NormalMap
// From 0 to 1, whatever the format. BC5 and its kin keep only x and y.
vec3 readNormal() {
    vec3 texel = readMap(MATERIAL_NormalMap, u_NormalTransform).xyz;
#ifdef NORMAL_MAP_SIGNED
    texel = texel * 0.5 + 0.5;
#endif
#ifdef NORMAL_MAP_XY
    vec2 xy = texel.xy * 2.0 - 1.0;
    texel.z = sqrt(max(1.0 - dot(xy, xy), 0.0)) * 0.5 + 0.5;
#endif
    return texel;
}
#endif

void main() {
    Surface surface = defaultSurface();
    surface.color *= u_BaseColor;
    surface.emissive = u_Emissive;
    surface.metallic = u_Metallic;
    surface.roughness = u_Roughness;
    surface.specular = u_Specular;

#ifdef HAS_BaseColorMap
    surface.color *= readMap(MATERIAL_BaseColorMap, u_BaseColorTransform);
#endif
#ifdef HAS_OpacityMap
    surface.color.a *= dot(readMap(MATERIAL_OpacityMap, u_OpacityTransform), u_OpacityChannel);
#endif
#ifdef HAS_MetallicMap
    surface.metallic *= dot(readMap(MATERIAL_MetallicMap, u_MetallicTransform), u_MetallicChannel);
#endif
#ifdef HAS_RoughnessMap
    surface.roughness *= dot(readMap(MATERIAL_RoughnessMap, u_RoughnessTransform), u_RoughnessChannel);
#endif
#ifdef HAS_SpecularMap
    surface.specular *= dot(readMap(MATERIAL_SpecularMap, u_SpecularTransform), u_SpecularChannel);
#endif
#ifdef HAS_NormalMap
    surface.normal = mappedNormal(readNormal(), u_NormalScale);
#endif
#ifdef HAS_OcclusionMap
    float occlusion = dot(readMap(MATERIAL_OcclusionMap, u_OcclusionTransform), u_OcclusionChannel);
    surface.occlusion = mix(1.0, occlusion, u_OcclusionStrength);
#endif
#ifdef HAS_EmissiveMap
    surface.emissive *= readMap(MATERIAL_EmissiveMap, u_EmissiveTransform).rgb;
#endif

#ifdef ALPHA_MASK
    float level = 0.0;
#if defined(HAS_OpacityMap)
    level = mipLevel(MATERIAL_OpacityMap, u_OpacityTransform);
#elif defined(HAS_BaseColorMap)
    level = mipLevel(MATERIAL_BaseColorMap, u_BaseColorTransform);
#endif
    surface.color.a = cutOutCoverage(surface.color.a, u_AlphaCutoff, level);
#endif

    emitSurface(surface);
#ifdef ALPHA_MASK
    // This comes last, since derivatives are undefined once a neighbouring pixel is discarded.
    if (surface.color.a == 0.0) discard;
#endif
}
