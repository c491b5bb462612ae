// Cut-outs that keep their density at any distance.
//
// A mipmap averages alpha, so from afar thin leaves fall below the cut-off and vanish. There the mean
// alpha is turned into the share of the pixel that is covered, and that share of its samples is drawn.

#ifdef ALPHA_MASK
#include "noise.glsl"

// The share of the cut-out that is there, over its mean alpha.
uniform float u_AlphaToCoverage;

float mipLevelOf(vec2 texels) {
    return 0.5 * log2(max(max(dot(dFdx(texels), dFdx(texels)), dot(dFdy(texels), dFdy(texels))), 1e-12));
}

float mipLevel(sampler2D map, mat3 transform) {
    return mipLevelOf(mapCoord(transform) * vec2(textureSize(map, 0)));
}

float mipLevel(sampler2DArray maps, float layer, mat3 transform) {
    return mipLevelOf(mapCoord(transform) * vec2(textureSize(maps, 0).xy));
}

float cutOutCoverage(float alpha, float cutoff, float level) {
    float coverage = mix(step(cutoff, alpha), min(alpha * u_AlphaToCoverage, 1.0), smoothstep(0.0, 2.0, level));
#ifdef PASS_COVERS_SAMPLES
    // Drivers round to whole samples as they please, and some always upwards. This is right on average.
    return floor(4.0 * coverage + pixelNoise()) / 4.0;
#else
    // With one sample to a pixel, that share of the pixels is drawn. TAA, or a shadow's filter, smooths them.
    return float(coverage > pixelNoise());
#endif
}
#endif
