// The opaque scene as glass sees it, with the background filled in where nothing was drawn.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "lights.glsl"
#include "unproject.glsl"

uniform sampler2D u_Screen;
// The part of the background's light that u_Screen does not hold already.
uniform vec3 u_Background;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    vec4 scene = texture(u_Screen, v_TexCoord);
    o_Color = vec4(scene.rgb + u_Background * (1.0 - min(scene.a, 1.0)), 1.0);
#ifdef DISTANCE_IN_ALPHA
    // Screen-space reflections march against this. Half floats end a little above 60,000.
    o_Color.a = min(distance(positionAt(ivec2(gl_FragCoord.xy)), u_Eye.xyz), 60000.0);
#endif
}
