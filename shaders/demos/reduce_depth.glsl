// One level of a depth pyramid: the farthest depth of the finer texels that each texel covers.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Finer;
// The size of the level that is being drawn.
uniform ivec2 u_Size;

void main() {
    // That is two by two texels, or three where the finer level has an odd size.
    ivec2 texel = ivec2(gl_FragCoord.xy), finerSize = textureSize(u_Finer, 0);
    ivec2 first = texel * finerSize / u_Size;
    ivec2 end = ((texel + 1) * finerSize + u_Size - 1) / u_Size;

    float farthest = 0.0;
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            farthest = max(farthest, texelFetch(u_Finer, ivec2(x, y), 0).r);
        }
    }
    gl_FragDepth = farthest;
}
