// FXAA, after Timothy Lottes. A slanted edge is a staircase. Each pixel on one looks along its step
// for the nearer end, and is blended across the edge by how close that is.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Screen;

in vec2 v_TexCoord;
out vec4 o_Color;

vec4 colorAt(vec2 pixels) {
    return textureLod(u_Screen, v_TexCoord + pixels / vec2(textureSize(u_Screen, 0)), 0.0);
}

float luma(vec2 pixels) {
    return dot(colorAt(pixels).rgb, vec3(0.299, 0.587, 0.114));
}

void main() {
    o_Color = colorAt(vec2(0.0));
    float own = luma(vec2(0.0));
    vec4 around = vec4(luma(vec2(1, 0)), luma(vec2(-1, 0)), luma(vec2(0, 1)), luma(vec2(0, -1))) - own;
    vec4 contrast = abs(around);
    if (max(max(contrast.x, contrast.y), max(contrast.z, contrast.w)) < 0.04) return;

    // A tap at a corner is the mean of four pixels, which tells a flat edge from an upright one.
    vec2 slopes = vec2(luma(vec2(0.5, 0.5)) - luma(vec2(-0.5, -0.5)), luma(vec2(-0.5, 0.5)) - luma(vec2(0.5, -0.5)));
    bool isFlat = slopes.x * slopes.y >= 0.0;
    vec2 sides = isFlat ? around.zw : around.xy, along = isFlat ? vec2(1, 0) : vec2(0, 1);
    bool isFirst = abs(sides.x) >= abs(sides.y);
    float change = isFirst ? sides.x : sides.y;
    vec2 across = along.yx * (isFirst ? 1.0 : -1.0);

    // For each way: how far the step goes, and how the luma on the edge differs there.
    vec2 reach = vec2(0.0), ends = vec2(0.0);
    for (int way = 0; way < 2; way++) {
        for (int stride = 0; stride < 8 && abs(ends[way]) <= 0.25 * abs(change); stride++) {
            reach[way] += stride < 4 ? 1.0 : 3.0;
            ends[way] = luma(0.5 * across + along * reach[way] * (way == 0 ? 1.0 : -1.0)) - own - 0.5 * change;
        }
    }
    // The true edge cuts this pixel only if, at the nearer end, the other side's colour takes over.
    float end = reach.x < reach.y ? ends.x : ends.y;
    float covered = 0.5 - (min(reach.x, reach.y) - 0.5) / (reach.x + reach.y - 1.0);
    if (end * change > 0.25 * change * change) o_Color = colorAt(across * covered);
}
