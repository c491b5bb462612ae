// The fragment half of every mesh shader. Take defaultSurface(), change what you like, and pass it
// to emitSurface, which lights it and writes whichever attachments the pass has.

#include "color.glsl"
#include "frame_fog.glsl"
#include "surface_inputs.glsl"
#include "materials/layers.glsl"
#include "lighting.glsl"
#include "targets.glsl"

Surface defaultSurface() {
    return Surface(v_Color, facingNormal(), vec3(0.0), 0.0, 0.5, 1.0, 1.0);
}

#ifdef TRANSMITTANCE_TARGET
// The share of a light that gets through a surface, for its shadow.
vec3 transmittanceOf(Surface surface) {
    vec3 through = vec3(0.0);
#ifdef MATERIAL_HAS_TRANSMISSION
    through = glassTransmittance(surface.color.rgb * (1.0 - surface.metallic), normalize(u_FrameGlassLight));
#endif
    return mix(vec3(1.0), through, surface.color.a * reachesGlass());
}
#endif

void emitSurface(Surface surface) {
#if defined(UNLIT) || !defined(COLOR_TARGET)
    vec3 light = surface.color.rgb;
#elif defined(MESH_HAS_NO_NORMALS)
    vec3 light = surface.color.rgb + surface.emissive; // Points and lines face no way.
#else
    vec3 light = shade(surface, v_Position, facingNormal());
#endif
#ifdef MATERIAL_HAS_TRANSMISSION
    // Glass is drawn with what blends, whether or not its alpha counts.
    if (u_TransmissionLayer.w == 0.0) surface.color.a = 1.0;
#endif
#ifdef TRANSMITTANCE_TARGET
    o_Transmittance = vec4(transmittanceOf(surface), 1.0);
#endif
    // The solid texels of a blended mesh are drawn with the opaque meshes, and the rest later.
#if defined(SOLID_ONLY)
    if (surface.color.a < 0.998) discard;
#elif defined(PASS_SKIPS_SOLID_TEXELS)
    if (surface.color.a >= 0.998) discard;
#endif
#ifdef BLENDS
    if (surface.color.a < 0.002) discard;
#elif !defined(PASS_COVERS_SAMPLES)
    surface.color.a = 1.0;
#endif
    // Bloom would spread one NaN over the whole picture.
    light = storeLight(nonNegative(light));
    writeTargets(vec4(light, surface.color.a), surface.normal, v_EntityID);
#ifdef UNLIT
    writeMaterial(vec4(0.0, 0.0, 0.0, surface.color.a), vec4(0.0, 1.0, 0.0, 1.0), surface.color.rgb);
#else
    vec4 material = vec4(surface.metallic, surface.roughness, surface.specular, surface.occlusion);
    writeMaterial(surface.color, material, surface.emissive);
#endif
}
