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

void writeTargets(vec4 color, vec3 normal, int entityID) {
#ifdef COLOR_TARGET
    o_Color = color;
#endif
#ifdef NORMAL_TARGET
    o_Normal = vec4(normal * 0.5 + 0.5, color.a);
#endif
#ifdef ENTITY_ID_TARGET
    o_EntityID = entityID;
#endif
}
