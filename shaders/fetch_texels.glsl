// The bits of each texel in a rectangle, for reading back what glReadPixels cannot give.

#type vertex
#include "fullscreen.glsl"

#type fragment
#ifndef SAMPLER
#define SAMPLER sampler2D
#define TO_BITS floatBitsToUint
#endif

uniform SAMPLER u_Texture;
uniform ivec2 u_Corner;
uniform int u_Level, u_Layer;

out uvec4 o_Bits;

void main() {
    ivec2 texel = u_Corner + ivec2(gl_FragCoord.xy);
#if defined(CUBE)
    // A cube has no texelFetch, so aim at the texel's middle.
    vec2 at = (vec2(texel) + 0.5) / vec2(textureSize(u_Texture, u_Level)) * 2.0 - 1.0;
    vec3 faces[6] = vec3[](vec3(1.0, -at.y, -at.x), vec3(-1.0, -at.y, at.x),
                           vec3(at.x, 1.0, at.y), vec3(at.x, -1.0, -at.y),
                           vec3(at.x, -at.y, 1.0), vec3(-at.x, -at.y, -1.0));
    o_Bits = TO_BITS(textureLod(u_Texture, faces[u_Layer], float(u_Level)));
#elif defined(LAYERED)
    o_Bits = TO_BITS(texelFetch(u_Texture, ivec3(texel, u_Layer), u_Level));
#else
    o_Bits = TO_BITS(texelFetch(u_Texture, texel, u_Level));
#endif
}
