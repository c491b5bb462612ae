// Magenta checks, for a mesh whose own shader has failed.

#define UNLIT

#type vertex
#include "mesh_vertex.glsl"

void main() {
    emitVertex(a_Position, a_Normal);
}

#type fragment
#include "surface.glsl"

void main() {
    ivec2 check = ivec2(gl_FragCoord.xy) / 8;
    Surface surface = defaultSurface();
    surface.color = (check.x + check.y) % 2 == 0 ? vec4(1.0, 0.0, 1.0, 1.0) : vec4(0.1, 0.0, 0.1, 1.0);
    emitSurface(surface);
}
