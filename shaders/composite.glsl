// From HDR light to the colours of a screen: adds bloom, tone maps, and encodes as sRGB.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "color.glsl"

// Its alpha is coverage: 0 where only the background shows.
uniform sampler2D u_Scene;
uniform sampler2D u_FrameBloom;
uniform float u_BloomStrength;
// The light that a stored 1 stands for.
uniform float u_LightRange;
uniform vec4 u_Background;
// What u_Scene was cleared to. It is black, unless a user's pass or a multiply blend needed the background.
uniform vec3 u_ClearLight;
uniform float u_ClearExposure;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    vec4 scene = texture(u_Scene, v_TexCoord);
    float uncovered = 1.0 - min(scene.a, 1.0);

    // The background is kept out of tone mapping, so that it shows as it was authored.
#ifdef SCENE_HOLDS_BACKGROUND
    // A pass may have dimmed it, so take only as much as is still there.
    vec3 background = min(scene.rgb, u_ClearLight * uncovered);
    scene.rgb -= background;
    background *= u_LightRange * max(u_ClearExposure, 1e-4);
#else
    vec3 background = u_Background.rgb * u_Background.a * uncovered;
#endif

#ifdef BLOOM
    scene.rgb += texture(u_FrameBloom, v_TexCoord).rgb * u_BloomStrength;
#endif
    vec3 color = toneMap(scene.rgb * u_LightRange);
    o_Color = vec4(encodeSrgb(color + background), scene.a + u_Background.a * uncovered);
}
