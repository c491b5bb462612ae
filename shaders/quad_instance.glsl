// A whole vertex stage for quads, which come as instances where the batch can send them so.

#include "sprite_vertex.glsl"

#ifndef FILBERT_QUAD_INSTANCES
#include "quad_vertex.glsl"
#else
// From (0, 0) to (1, 1). All the rest changes once for each quad: see `two_d/quad_instance.rs`.
layout(location = 0) in vec2 a_Corner;
layout(location = 9) in vec3 a_Center;
layout(location = 10) in vec3 a_Across;
layout(location = 11) in vec3 a_Up;
layout(location = 12) in vec4 a_TexCoords;
layout(location = 13) in vec4 a_Color;

out vec2 v_TexCoord;
centroid out vec4 v_Color;
#ifdef FILBERT_NO_MIPMAPS
centroid out vec2 filbert_InsideTexCoord;
#endif

void main() {
    v_TexCoord = mix(a_TexCoords.xy, a_TexCoords.zw, equal(a_Corner, vec2(1.0)));
#ifdef FILBERT_NO_MIPMAPS
    filbert_InsideTexCoord = v_TexCoord;
#endif
    v_Color = a_Color;
    emitSprite(a_Center + (a_Across * (a_Corner.x - 0.5) + a_Up * (a_Corner.y - 0.5)));
}
#endif
