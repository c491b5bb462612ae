// The fragment stage has nothing to do: depth is written without being asked for.

#type vertex
#include "prop_vertex.glsl"

#type fragment
void main() {}
