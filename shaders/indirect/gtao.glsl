// Ground-truth ambient occlusion, after Jimenez and others. In a few slices through each pixel, it
// finds the highest horizon on either side, and works out how much of the light gets in between.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "brdf.glsl"
#include "lights.glsl"
#include "safe_math.glsl"
#include "unproject.glsl"

uniform sampler2D u_Noisy;
uniform float u_Radius;

out vec4 o_Color;

// The step to the next pixel along the surface. At an edge, the nearer neighbour is the one on the same surface.
vec3 slopeAt(ivec2 texel, vec3 position, ivec2 way) {
    ivec2 last = textureSize(u_Depth, 0) - 1, after = min(texel + way, last), before = max(texel - way, 0);
    vec3 forward = positionAt(after) - position, backward = position - positionAt(before);
    return after == texel || before != texel && dot(backward, backward) < dot(forward, forward) ? backward : forward;
}

vec3 normalAt(ivec2 texel) {
    vec3 position = positionAt(texel), toEye = u_Eye.xyz - position * u_Eye.w;
    vec3 right = slopeAt(texel, position, ivec2(1, 0)), up = slopeAt(texel, position, ivec2(0, 1));
    vec3 normal = safeNormalize(cross(safeNormalize(right, toEye), safeNormalize(up, toEye)), vec3(0.0, 1.0, 0.0));
    return dot(normal, toEye) < 0.0 ? -normal : normal;
}

#ifndef BLUR
const int SLICES = 2, STEPS = 5;

// The share of the light between the eye's direction and a horizon, for a normal at this angle.
float arc(float horizon, float normal) {
    return 0.25 * (cos(normal) - cos(2.0 * horizon - normal) + 2.0 * horizon * sin(normal));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), size = textureSize(u_Depth, 0);
    float depth = texelFetch(u_Depth, pixel, 0).r;
    o_Color = vec4(1.0);
    if (depth == 1.0) return;
    vec3 position = positionAt(pixel), N = normalAt(pixel);
    vec3 V = safeNormalize(u_Eye.xyz - position * u_Eye.w, N);
    // From one pixel to the next, in the world.
    vec3 right = (unproject(gl_FragCoord.xy + vec2(64.0, 0.0), depth) - position) / 64.0;
    vec3 up = (unproject(gl_FragCoord.xy + vec2(0.0, 64.0), depth) - position) / 64.0;
    float pixels = min(u_Radius / length(up), 0.2 * float(size.y)), radius = pixels * length(up);

    // Each of 4 by 4 pixels takes other slices and steps, and the blur then averages just those.
    // With TAA each pixel takes them all in turn, and there is no blur.
    int pattern = ((pixel.x & 3) * 4 + (pixel.y & 3) + 5 * int(u_FrameNoise.x)) & 15;
    float visibility = 0.0, total = 0.0, jitter = (float(pattern * 7 & 15) + 0.5) / 16.0;
    for (int slice = 0; slice < SLICES; slice++) {
        float angle = PI * (float(slice) + float(pattern) / 16.0) / float(SLICES);
        vec2 direction = vec2(cos(angle), sin(angle));
        vec3 along = right * direction.x + up * direction.y;
        along = safeNormalize(along - V * dot(along, V), N);
        vec2 inSlice = vec2(max(dot(N, V), 1e-3), dot(N, along));
        float normal = atan(inSlice.y, inSlice.x), weight = length(inSlice);

        for (float side = -1.0; side < 2.0; side += 2.0) {
            float lowest = cos(normal + side * PI / 2.0), highest = lowest;
            for (int index = 0; index < STEPS; index++) {
                float share = (float(index) + jitter) / float(STEPS);
                ivec2 texel = ivec2(floor(gl_FragCoord.xy + direction * side * (1.0 + share * share * pixels)));
                if (texel != clamp(texel, ivec2(0), size - 1)) break;
                vec3 toward = positionAt(texel) - position;
                float sampleDistance = max(length(toward), 1e-20);
                // What is far off, or no higher than the surface itself, hides nothing.
                float falloff = (1.0 - smoothstep(0.4 * radius, 1.2 * radius, sampleDistance)) * smoothstep(0.05, 0.2, dot(toward, N) / sampleDistance);
                highest = max(highest, mix(lowest, dot(toward, V) / sampleDistance, falloff));
            }
            visibility += weight * arc(side * acos(clamp(highest, -1.0, 1.0)), normal);
            total += weight * arc(side * acos(lowest), normal);
        }
    }
    o_Color = vec4(visibility / max(total, 1e-6));
}
#else
// A bilateral blur: it averages only points in the same plane, so that no edge gets a halo.
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(u_Noisy, 0) - 1;
    vec3 position = positionAt(pixel), N = normalAt(pixel);
    vec2 sum = vec2(texelFetch(u_Noisy, pixel, 0).r, 1.0) * 1e-3;
    for (int tap = 0; tap < 16; tap++) {
        ivec2 texel = clamp(pixel + ivec2(tap & 3, tap >> 2) - 2, ivec2(0), last);
        vec3 toward = safeNormalize(positionAt(texel) - position, vec3(0.0));
        sum += vec2(texelFetch(u_Noisy, texel, 0).r, 1.0) * (1.0 - smoothstep(0.3, 0.6, abs(dot(toward, N))));
    }
    o_Color = vec4(sum.x / sum.y);
}
#endif
