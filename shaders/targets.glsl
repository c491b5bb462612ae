// The outputs of a fragment shader. The renderer defines the location of each attachment that the
// framebuffer has. A depth-only pass has none, and the compiler removes the work that fed them.

#include "frame_fog.glsl"

#ifdef COLOR_TARGET
layout(location = COLOR_TARGET) out vec4 o_Color;
#endif
#ifdef NORMAL_TARGET
layout(location = NORMAL_TARGET) out vec4 o_Normal;
#endif
#ifdef ENTITY_ID_TARGET
layout(location = ENTITY_ID_TARGET) out int o_EntityID;
#endif
#ifdef BASE_COLOR_TARGET
layout(location = BASE_COLOR_TARGET) out vec4 o_BaseColor;
#endif
#ifdef MATERIAL_TARGET
layout(location = MATERIAL_TARGET) out vec4 o_Material;
#endif
#ifdef EMISSIVE_TARGET
layout(location = EMISSIVE_TARGET) out vec4 o_Emissive;
#endif
#ifdef MOTION_TARGET
layout(location = MOTION_TARGET) out vec4 o_Motion;
#endif
#ifdef TRANSMITTANCE_TARGET
layout(location = TRANSMITTANCE_TARGET) out vec4 o_Transmittance;
#endif

// Writes the attachments of a G-buffer. `material` is metallic, roughness, specular and occlusion.
void writeMaterial(vec4 baseColor, vec4 material, vec3 emissive) {
#ifdef BASE_COLOR_TARGET
    o_BaseColor = baseColor;
#endif
#ifdef MATERIAL_TARGET
    o_Material = material;
#endif
#ifdef EMISSIVE_TARGET
    o_Emissive = vec4(emissive, baseColor.a);
#endif
}

// Writes whichever attachments this pass has.
void writeTargets(vec4 color, vec3 normal, int entityID) {
#ifdef FRAME_FOG_MODE
    color.rgb = withFog(color);
#endif
    // In a G-buffer, an unlit colour is stored as the emission of a black surface.
    writeMaterial(vec4(0.0, 0.0, 0.0, color.a), vec4(0.0, 1.0, 0.0, 1.0), color.rgb);
#if defined(COLOR_TARGET) && defined(LIGHT_RANGE)
    // With no floats to draw to, the target holds 0 to 1, so the light is stored dimmed.
    o_Color = vec4(color.rgb / float(LIGHT_RANGE), color.a);
#elif defined(COLOR_TARGET)
    o_Color = color;
#endif
#ifdef NORMAL_TARGET
    o_Normal = vec4(normal * 0.5 + 0.5, color.a);
#endif
#ifdef ENTITY_ID_TARGET
    o_EntityID = entityID;
#endif
#if defined(MESH_HAS_MOTION)
    o_Motion = vec4(motionVector(), 0.0, color.a);
#elif defined(MOTION_TARGET)
    o_Motion = vec4(0.0);
#endif
}
