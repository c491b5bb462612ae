// The opaque scene as glass sees it, with the background filled in where nothing was drawn.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "lights.glsl"
#include "unproject.glsl"

uniform sampler2D u_Screen;
uniform vec4 u_Background;
uniform float u_Exposure;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    vec4 scene = texture(u_Screen, v_TexCoord);
    vec3 background = u_Background.rgb * (1.0 - min(scene.a, 1.0)) / max(u_Exposure, 1e-4);
#ifdef LIGHT_RANGE
    background /= float(LIGHT_RANGE);
#endif
    o_Color = vec4(scene.rgb + background, 1.0);
#ifdef FILBERT_SCREEN_SPACE_REFLECTIONS
    o_Color.a = min(distance(filbert_positionAt(ivec2(gl_FragCoord.xy)), u_Eye.xyz), 60000.0);
#endif
}
