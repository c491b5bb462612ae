// One colour, under one sun.

#type vertex
#include "prop_vertex.glsl"

#type fragment
#include "color.glsl"

uniform vec4 u_Color;

centroid in vec3 v_Normal;
out vec4 o_Color;

void main() {
    float sun = max(dot(normalize(v_Normal), normalize(vec3(-0.4, 0.8, 0.6))), 0.0);
    o_Color = vec4(encodeSrgb(u_Color.rgb * (0.12 + 0.6 * sun)), 1.0);
}
