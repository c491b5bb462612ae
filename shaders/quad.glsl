// Coloured and textured quads, and whatever else is made of SpriteVertex.

#type vertex
#include "quad_instance.glsl"

#type fragment
#include "sprite_fragment.glsl"

in vec2 v_TexCoord;
centroid in vec4 v_Color;
#ifdef BATCH_HAS_NO_MIPMAPS
centroid in vec2 v_CentroidTexCoord;
#endif

// At a multisampled edge, v_TexCoord may lie in the sheet's next cell. `centroid` prevents that, but
// would choose wrong mip levels. So where there are mipmaps, `sheet_cell.glsl` clamps to the cell.
void main() {
#ifdef BATCH_HAS_NO_MIPMAPS
    emitColor(sampleSprite(v_CentroidTexCoord) * v_Color);
#else
    emitColor(sampleSprite(v_TexCoord) * v_Color);
#endif
}
