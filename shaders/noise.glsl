// Noise for whatever takes too few samples. With TAA it differs in each frame, and the history averages it.

#include "lights.glsl"

// Jorge Jimenez's interleaved gradient noise, from 0 to 1. Any three by three pixels have evenly spread values.
float pixelNoise() {
    vec2 pixel = gl_FragCoord.xy + 5.588238 * u_FrameNoise.x;
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// `pixelNoise` while TAA is on to average it away, and otherwise the constant `steady`.
float temporalNoise(float steady) {
    return mix(steady, pixelNoise(), u_FrameNoise.y);
}
