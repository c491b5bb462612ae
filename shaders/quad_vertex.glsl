// A whole vertex stage for SpriteVertex.

#include "sprite_vertex.glsl"

layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec2 a_TexCoord;
layout(location = 2) in vec4 a_Color;

// With multisampling, `centroid` keeps these from running past the quad's edge.
centroid out vec2 v_TexCoord;
centroid out vec4 v_Color;

void main() {
    v_TexCoord = a_TexCoord;
    v_Color = a_Color;
    emitSprite(a_Position);
}
