// A depth texture into the depth of a target, which may have another size.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Source;

in vec2 v_TexCoord;

void main() {
    ivec2 texel = ivec2(v_TexCoord * vec2(textureSize(u_Source, 0)));
    gl_FragDepth = texelFetch(u_Source, texel, 0).r;
}
