// Coloured and textured quads, and whatever else is made of SpriteVertex.

#type vertex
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

#type fragment
#include "sprite_fragment.glsl"

in vec2 v_TexCoord;
centroid in vec4 v_Color;
#ifdef FILBERT_NO_MIPMAPS
centroid in vec2 filbert_InsideTexCoord;
#endif

// At a multisampled edge, v_TexCoord may lie in the sheet's next cell. `centroid` prevents that, but
// would choose wrong mip levels. So where there are mipmaps, `sheet_cell.glsl` clamps to the cell.
void main() {
#ifdef FILBERT_NO_MIPMAPS
    emitColor(sampleSprite(filbert_InsideTexCoord) * v_Color);
#else
    emitColor(sampleSprite(v_TexCoord) * v_Color);
#endif
}
