// Rings that glow far brighter than white, in a dim room. The output is light, not yet a colour.

#type vertex
#include "prop_vertex.glsl"

#type fragment
uniform vec3 u_Color;
uniform float u_Glow;

centroid in vec3 v_Normal;
out vec4 o_Light;

void main() {
    // A warm lamp, a cool one opposite it, and a pink rim stand in for the light of the rings.
    vec3 N = normalize(v_Normal);
    vec3 light = vec3(1.1, 0.5, 0.2) * pow(max(dot(N, normalize(vec3(-0.6, 0.7, 0.4))), 0.0), 2.0);
    light += vec3(0.05, 0.2, 0.7) * max(dot(N, normalize(vec3(0.8, -0.5, 0.2))), 0.0);
    light += vec3(0.6, 0.1, 0.4) * pow(clamp(1.0 - N.z, 0.0, 1.0), 3.0);
    o_Light = vec4(u_Color * (0.04 + light + u_Glow), 1.0);
}
