// A whole vertex stage for quads, whether the batch holds their vertices or one instance for each.

#include "sprite_vertex.glsl"

#ifndef BATCH_IS_INSTANCED
#include "quad_vertex.glsl"
#else
// a_Corner goes from (0, 0) to (1, 1). The other attributes are per instance: see `two_d/instancing.rs`.
layout(location = 0) in vec2 a_Corner;
layout(location = 9) in vec3 a_Center;
layout(location = 10) in vec3 a_Across;
layout(location = 11) in vec3 a_Up;
layout(location = 12) in vec4 a_TexCoords;
layout(location = 13) in vec4 a_Color;

out vec2 v_TexCoord;
centroid out vec4 v_Color;
#ifdef BATCH_HAS_NO_MIPMAPS
centroid out vec2 v_CentroidTexCoord;
#endif

void main() {
    v_TexCoord = mix(a_TexCoords.xy, a_TexCoords.zw, equal(a_Corner, vec2(1.0)));
#ifdef BATCH_HAS_NO_MIPMAPS
    v_CentroidTexCoord = v_TexCoord;
#endif
    v_Color = a_Color;
    emitSprite(a_Center + (a_Across * (a_Corner.x - 0.5) + a_Up * (a_Corner.y - 0.5)));
}
#endif
