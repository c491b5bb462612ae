// The built-in material. `asset/material.rs` gives it its parameters, and defines HAS_...Map for
// each map that a material has.

#type vertex
#include "mesh_vertex.glsl"

void main() {
    emitVertex(a_Position, a_Normal);
}

#type fragment
#include "surface.glsl"

uniform vec4 u_BaseColor;
uniform vec3 u_Emissive;
uniform float u_Metallic, u_Roughness, u_Specular, u_NormalScale, u_OcclusionStrength, u_AlphaCutoff;

uniform sampler2D u_BaseColorMap, u_OpacityMap, u_MetallicMap, u_RoughnessMap;
uniform sampler2D u_SpecularMap, u_NormalMap, u_OcclusionMap, u_EmissiveMap;
uniform mat3 u_BaseColorTransform, u_OpacityTransform, u_MetallicTransform, u_RoughnessTransform;
uniform mat3 u_SpecularTransform, u_NormalTransform, u_OcclusionTransform, u_EmissiveTransform;
uniform vec4 u_OpacityChannel, u_MetallicChannel, u_RoughnessChannel, u_SpecularChannel, u_OcclusionChannel;

// From 0 to 1, whatever the format. BC5 and its kin keep only x and y.
vec3 readNormal() {
    vec3 texel = filbert_read(u_NormalMap, u_NormalTransform).xyz;
#ifdef NORMAL_MAP_SIGNED
    texel = texel * 0.5 + 0.5;
#endif
#ifdef NORMAL_MAP_XY
    vec2 xy = texel.xy * 2.0 - 1.0;
    texel.z = sqrt(max(1.0 - dot(xy, xy), 0.0)) * 0.5 + 0.5;
#endif
    return texel;
}

void main() {
    Surface surface = defaultSurface();
    surface.color *= u_BaseColor;
    surface.emissive = u_Emissive;
    surface.metallic = u_Metallic;
    surface.roughness = u_Roughness;
    surface.specular = u_Specular;

#ifdef HAS_BaseColorMap
    surface.color *= filbert_read(u_BaseColorMap, u_BaseColorTransform);
#endif
#ifdef HAS_OpacityMap
    surface.color.a *= dot(filbert_read(u_OpacityMap, u_OpacityTransform), u_OpacityChannel);
#endif
#ifdef HAS_MetallicMap
    surface.metallic *= dot(filbert_read(u_MetallicMap, u_MetallicTransform), u_MetallicChannel);
#endif
#ifdef HAS_RoughnessMap
    surface.roughness *= dot(filbert_read(u_RoughnessMap, u_RoughnessTransform), u_RoughnessChannel);
#endif
#ifdef HAS_SpecularMap
    surface.specular *= dot(filbert_read(u_SpecularMap, u_SpecularTransform), u_SpecularChannel);
#endif
#ifdef HAS_NormalMap
    surface.normal = mappedNormal(readNormal(), u_NormalScale);
#endif
#ifdef HAS_OcclusionMap
    float open = dot(filbert_read(u_OcclusionMap, u_OcclusionTransform), u_OcclusionChannel);
    surface.occlusion = mix(1.0, open, u_OcclusionStrength);
#endif
#ifdef HAS_EmissiveMap
    surface.emissive *= filbert_read(u_EmissiveMap, u_EmissiveTransform).rgb;
#endif

#ifdef ALPHA_MASK
    if (surface.color.a < u_AlphaCutoff) discard;
#endif
    emitSurface(surface);
}
