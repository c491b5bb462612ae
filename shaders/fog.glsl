// Exponential fog: each unit of distance takes the same share of the light that is left.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "unproject.glsl"

uniform vec4 u_Color;
uniform float u_Density;

out vec4 o_Color;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 ray = positionAt(texel) - unproject(gl_FragCoord.xy, 0.0);
    float amount = 1.0 - exp(-u_Density * length(ray));
    // The sky has no distance. It is hidden at the horizon, and clears higher up.
    if (texelFetch(u_Depth, texel, 0).r == 1.0) {
        amount = 1.0 - exp(-u_Density * 8.0 / max(normalize(ray).y, 1e-4));
    }
    o_Color = vec4(u_Color.rgb, amount);
#ifdef LIGHT_RANGE
    o_Color.rgb /= float(LIGHT_RANGE);
#endif
}
