// Copies a rendered texture into the form in which a sprite or a material expects its image.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "color.glsl"

uniform sampler2D u_Source;
uniform bool u_Encode, u_Decode, u_Flip;

out vec4 o_Color;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    if (u_Flip) texel.y = textureSize(u_Source, 0).y - 1 - texel.y;
    o_Color = texelFetch(u_Source, texel, 0);
    if (u_Encode) o_Color.rgb = encodeSrgb(o_Color.rgb);
    if (u_Decode) o_Color.rgb = decodeSrgb(o_Color.rgb);
}
