// Rings that glow far brighter than white, in a dim room. The output is light, not yet a colour.

#type vertex
#include "prop_vertex.glsl"

#type fragment
uniform vec3 u_Color;
uniform float u_Glow;

centroid in vec3 v_Normal;
out vec4 o_Light;

void main() {
    float NdotL = max(dot(normalize(v_Normal), normalize(vec3(-0.4, 0.8, 0.6))), 0.0);
    o_Light = vec4(u_Color * (0.04 + 0.5 * NdotL + u_Glow), 1.0);
}
