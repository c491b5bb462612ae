// Coloured and textured quads, and whatever else is made of SpriteVertex.

#type vertex
#include "quad_vertex.glsl"

#type fragment
#include "sprite_fragment.glsl"

in vec2 v_TexCoord;
in vec4 v_Color;

void main() {
    emitColor(sampleSprite(v_TexCoord) * v_Color);
}
