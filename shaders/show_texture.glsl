// Copies one layer of a texture into the form in which a sprite or a material samples an image.
// The renderer defines SOURCE_ARRAY, SOURCE_VOLUME or SOURCE_CUBE if the texture is not flat.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "color.glsl"

#if defined(SOURCE_ARRAY)
uniform sampler2DArray u_Source;
#elif defined(SOURCE_VOLUME)
uniform sampler3D u_Source;
#elif defined(SOURCE_CUBE)
uniform samplerCube u_Source;
#else
uniform sampler2D u_Source;
#endif

uniform int u_Layer;
uniform int u_SignedChannels; // How many channels run from -1 to 1.
uniform ivec2 u_TargetSize;
uniform bool u_Encode, u_Decode, u_Flip;

out vec4 o_Color;

vec4 readSource(ivec2 texel) {
    vec2 uv = (vec2(texel) + 0.5) / vec2(u_TargetSize);
#if defined(SOURCE_ARRAY) || defined(SOURCE_VOLUME)
    return texelFetch(u_Source, ivec3(texel, u_Layer), 0);
#elif defined(SOURCE_CUBE)
    // A cube map has no texelFetch, so look in the direction of the texel's centre.
    vec2 p = uv * 2.0 - 1.0;
    vec3 directions[6] = vec3[](vec3(1.0, -p.y, -p.x), vec3(-1.0, -p.y, p.x),
                                vec3(p.x, 1.0, p.y), vec3(p.x, -1.0, -p.y),
                                vec3(p.x, -p.y, 1.0), vec3(-p.x, -p.y, -1.0));
    return textureLod(u_Source, directions[u_Layer], 0.0);
#else
    // A map is stretched to the size of its material's array texture. Otherwise the copy is exact.
    if (textureSize(u_Source, 0) != u_TargetSize) return texture(u_Source, uv);
    return texelFetch(u_Source, texel, 0);
#endif
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    if (u_Flip) texel.y = u_TargetSize.y - 1 - texel.y;
    o_Color = readSource(texel);
    o_Color = mix(o_Color, o_Color * 0.5 + 0.5, lessThan(ivec4(0, 1, 2, 3), ivec4(u_SignedChannels)));
    if (u_Encode) o_Color.rgb = encodeSrgb(o_Color.rgb);
    if (u_Decode) o_Color.rgb = decodeSrgb(o_Color.rgb);
}
