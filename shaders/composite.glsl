// From HDR light to the colours of a screen.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "color.glsl"

uniform sampler2D u_Scene;
uniform sampler2D filbert_Bloom;
uniform float u_BloomStrength;
uniform vec4 u_Background;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    vec4 scene = texture(u_Scene, v_TexCoord);
#ifdef BLOOM
    scene.rgb += texture(filbert_Bloom, v_TexCoord).rgb * u_BloomStrength;
#endif
#ifdef LIGHT_RANGE
    scene.rgb *= float(LIGHT_RANGE);
#endif
    // The background comes in after tone mapping, so that it shows as it was authored.
    float uncovered = (1.0 - min(scene.a, 1.0)) * u_Background.a;
    o_Color = vec4(encodeSrgb(toneMap(scene.rgb) + u_Background.rgb * uncovered), scene.a + uncovered);
}
