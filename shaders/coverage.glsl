// Puts the scene's coverage back into the picture's alpha: see `renderer/pipeline/coverage.rs`.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Earlier;
uniform float u_Coverage;

out vec4 o_Color;

void main() {
#ifdef FROM_COPY
    o_Color = texelFetch(u_Earlier, ivec2(gl_FragCoord.xy), 0);
    if (o_Color.a == 0.0) discard;
#else
    o_Color = vec4(u_Coverage);
#endif
}
