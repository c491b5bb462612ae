// Turns multisampled HDR light into screen colours, in either order.
//
// Where a quarter of a pixel is covered by light of 40, the average is 10, which tone-maps to full
// white: the edge is as jagged as with one sample. Tone-mapping each sample first gives a quarter
// of white, as an edge should.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "color.glsl"

uniform sampler2DMS u_Samples;
uniform int u_SampleCount;
uniform bool u_PerSample;
// The part of the picture to show: its bottom left corner and its size, in texels.
uniform vec4 u_Area;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    ivec2 texel = ivec2(u_Area.xy + v_TexCoord * u_Area.zw);
    texel = min(texel, textureSize(u_Samples) - 1);

    vec3 sum = vec3(0.0);
    for (int i = 0; i < u_SampleCount; i++) {
        vec3 light = texelFetch(u_Samples, texel, i).rgb;
        sum += u_PerSample ? acesToneMap(light) : light;
    }
    vec3 average = sum / float(u_SampleCount);
    o_Color = vec4(encodeSrgb(u_PerSample ? average : acesToneMap(average)), 1.0);
}
