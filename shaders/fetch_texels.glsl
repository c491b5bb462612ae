// Copies the bits of each texel in a rectangle into an integer target. That is how the engine reads
// back a texture that glReadPixels cannot. opengl/texture/fetch.rs defines SAMPLER, TO_BITS and the
// name of the texture's shape.

// For samplerCubeArray. A context with an older version puts its own here.
#version 400 core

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

// A cube map has no texelFetch, so it is sampled in the direction of the texel's centre.
vec3 cubeDirection(ivec2 texel, int face, int size) {
    vec2 uv = (vec2(texel) + 0.5) / float(size) * 2.0 - 1.0;
    vec3 faces[6] = vec3[](vec3(1.0, -uv.y, -uv.x), vec3(-1.0, -uv.y, uv.x),
                           vec3(uv.x, 1.0, uv.y), vec3(uv.x, -1.0, -uv.y),
                           vec3(uv.x, -uv.y, 1.0), vec3(-uv.x, -uv.y, -1.0));
    return faces[face];
}

void main() {
    ivec2 texel = u_Corner + ivec2(gl_FragCoord.xy);
#if defined(CUBE)
    vec3 direction = cubeDirection(texel, u_Layer, textureSize(u_Texture, u_Level).x);
    o_Bits = TO_BITS(textureLod(u_Texture, direction, float(u_Level)));
#elif defined(CUBE_ARRAY)
    vec3 direction = cubeDirection(texel, u_Layer % 6, textureSize(u_Texture, u_Level).x);
    o_Bits = TO_BITS(textureLod(u_Texture, vec4(direction, u_Layer / 6), float(u_Level)));
#elif defined(LAYERED)
    o_Bits = TO_BITS(texelFetch(u_Texture, ivec3(texel, u_Layer), u_Level));
#elif defined(ROW)
    o_Bits = TO_BITS(texelFetch(u_Texture, texel.x, u_Level));
#elif defined(ROW_ARRAY)
    o_Bits = TO_BITS(texelFetch(u_Texture, ivec2(texel.x, u_Layer), u_Level));
#elif defined(RECTANGLE)
    o_Bits = TO_BITS(texelFetch(u_Texture, texel));
#elif defined(BUFFER)
    o_Bits = TO_BITS(texelFetch(u_Texture, texel.x));
#else
    o_Bits = TO_BITS(texelFetch(u_Texture, texel, u_Level));
#endif
}
