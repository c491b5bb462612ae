// The outputs of a fragment shader. The renderer defines the location of each attachment that the
// framebuffer has. A depth-only pass has none, and the compiler removes the work that fed them.

#ifdef COLOR_TARGET
layout(location = COLOR_TARGET) out vec4 o_Color;
#endif
#ifdef NORMAL_TARGET
layout(location = NORMAL_TARGET) out vec4 o_Normal;
#endif
#ifdef ENTITY_ID_TARGET
layout(location = ENTITY_ID_TARGET) out int o_EntityID;
#endif
#ifdef FILBERT_BASE_COLOR_TARGET
layout(location = FILBERT_BASE_COLOR_TARGET) out vec4 filbert_BaseColor;
#endif
#ifdef FILBERT_MATERIAL_TARGET
layout(location = FILBERT_MATERIAL_TARGET) out vec4 filbert_Material;
#endif
#ifdef FILBERT_EMISSIVE_TARGET
layout(location = FILBERT_EMISSIVE_TARGET) out vec4 filbert_Emissive;
#endif

// For a G-buffer. `material` is metallic, roughness, specular and occlusion.
void filbert_writeMaterial(vec4 baseColor, vec4 material, vec3 emissive) {
#ifdef FILBERT_BASE_COLOR_TARGET
    filbert_BaseColor = baseColor;
#endif
#ifdef FILBERT_MATERIAL_TARGET
    filbert_Material = material;
#endif
#ifdef FILBERT_EMISSIVE_TARGET
    filbert_Emissive = vec4(emissive, baseColor.a);
#endif
}

void writeTargets(vec4 color, vec3 normal, int entityID) {
#ifdef FILBERT_BLACK_BACKS
    // By this a light probe knows that it is inside something.
    if (!gl_FrontFacing) color = vec4(0.0);
#endif
    // To a G-buffer, what is not lit is black and gives off its colour.
    filbert_writeMaterial(vec4(0.0, 0.0, 0.0, color.a), vec4(0.0, 1.0, 0.0, 1.0), color.rgb);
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
}
