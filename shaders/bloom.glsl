// One step of the bloom chain: a blur while halving or doubling the size.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Source;
// Only light above this goes on. It is 0 after the first step.
uniform float u_Threshold;
uniform float u_Weight;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    // Each tap falls between texels, so the filter averages four.
    vec2 tap = vec2(1.0, -1.0), texel = 0.9 / vec2(textureSize(u_Source, 0));
    vec3 light = 0.25 * (texture(u_Source, v_TexCoord + tap.xx * texel).rgb +
                         texture(u_Source, v_TexCoord + tap.xy * texel).rgb +
                         texture(u_Source, v_TexCoord + tap.yx * texel).rgb +
                         texture(u_Source, v_TexCoord + tap.yy * texel).rgb);

    // The cap keeps one glint from flashing across the picture.
    float peak = max(light.r, max(light.g, light.b));
    o_Color = vec4(light * clamp(peak - u_Threshold, 0.0, 30.0) / max(peak, 1e-4), u_Weight);
}
