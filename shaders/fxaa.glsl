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
    float center = luma(vec2(0.0));
    vec4 around = vec4(luma(vec2(1, 0)), luma(vec2(-1, 0)), luma(vec2(0, 1)), luma(vec2(0, -1))) - center;
    vec4 contrast = abs(around);
    if (max(max(contrast.x, contrast.y), max(contrast.z, contrast.w)) < 0.04) return;

    // A tap at a corner is the mean of four pixels, which tells a horizontal edge from a vertical one.
    vec2 slopes = vec2(luma(vec2(0.5, 0.5)) - luma(vec2(-0.5, -0.5)), luma(vec2(-0.5, 0.5)) - luma(vec2(0.5, -0.5)));
    bool isHorizontal = slopes.x * slopes.y >= 0.0;
    vec2 sides = isHorizontal ? around.zw : around.xy, along = isHorizontal ? vec2(1, 0) : vec2(0, 1);
    bool isFirst = abs(sides.x) >= abs(sides.y);
    float change = isFirst ? sides.x : sides.y;
    vec2 across = along.yx * (isFirst ? 1.0 : -1.0);

    // To each side: how far the step goes, and how the luma on the edge differs there.
    vec2 reach = vec2(0.0), ends = vec2(0.0);
    for (int side = 0; side < 2; side++) {
        for (int index = 0; index < 8 && abs(ends[side]) <= 0.25 * abs(change); index++) {
            reach[side] += index < 4 ? 1.0 : 3.0;
            ends[side] = luma(0.5 * across + along * reach[side] * (side == 0 ? 1.0 : -1.0)) - center - 0.5 * change;
        }
    }
    // The true edge cuts this pixel only if, at the nearer end, the other side's colour takes over.
    float end = reach.x < reach.y ? ends.x : ends.y;
    float covered = 0.5 - (min(reach.x, reach.y) - 0.5) / (reach.x + reach.y - 1.0);
    if (end * change > 0.25 * change * change) o_Color = colorAt(across * covered);
}
