// A whole vertex stage for SpriteVertex.

#include "sprite_vertex.glsl"

layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec2 a_TexCoord;
layout(location = 2) in vec4 a_Color;

// With multisampling, `centroid` keeps a varying from running past the quad's edge.
out vec2 v_TexCoord;
centroid out vec4 v_Color;
#ifdef BATCH_HAS_NO_MIPMAPS
centroid out vec2 v_CentroidTexCoord;
#endif

void main() {
    v_TexCoord = a_TexCoord;
#ifdef BATCH_HAS_NO_MIPMAPS
    v_CentroidTexCoord = a_TexCoord;
#endif
    v_Color = a_Color;
    emitSprite(a_Position);
}
