// Screen-space reflections (SSR): marches a ray across the backdrop. See `renderer/pipeline/backdrop.rs`.

#include "lights.glsl"
#include "noise.glsl"

#ifdef FRAME_HAS_BACKDROP
// With screen-space reflections, its alpha is the distance from the eye.
uniform sampler2D u_FrameBackdrop;
uniform mat4 u_BackdropViewProjection;

// In a probe's view, and before the backdrop is copied, a single texel stands in for it.
bool isBackdropReady() {
    return textureSize(u_FrameBackdrop, 0) != ivec2(1);
}

vec2 screenUV(vec3 position) {
    vec4 clip = u_BackdropViewProjection * vec4(position, 1.0);
    return clip.xy / max(clip.w, 1e-9) * 0.5 + 0.5;
}

// A mip level's texels would show as squares, so a blur is four taps between them.
vec3 blurredBackdrop(vec2 uv, float level) {
    vec2 reach = (exp2(level) - 1.0) * 0.4 / vec2(textureSize(u_FrameBackdrop, 0));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        sum += textureLod(u_FrameBackdrop, uv + reach * (vec2(tap & 1, tap >> 1) * 2.0 - 1.0), max(level - 0.5, 0.0)).rgb;
    }
#ifdef LIGHT_RANGE
    sum *= float(LIGHT_RANGE);
#endif
    return sum / 4.0;
}
#endif

#ifdef FRAME_HAS_SSR
// How far a point is behind what the screen shows there.
float depthBehindScreen(vec3 position) {
    vec2 size = vec2(textureSize(u_FrameBackdrop, 0));
    ivec2 texel = ivec2(clamp(screenUV(position) * size, vec2(0.0), size - 1.0));
    return distance(position, u_Eye.xyz) - texelFetch(u_FrameBackdrop, texel, 0).a;
}

// The light along a ray, with its confidence in alpha. That is 0 for an orthographic camera.
vec4 screenRadiance(vec3 origin, vec3 ray, float roughness) {
    float eyeDistance = distance(origin, u_Eye.xyz);
    // A ray that comes back at the eye meets the sides of things that the screen does not have.
    float confidence = float(isBackdropReady()) * u_Eye.w * (1.0 - smoothstep(0.35, 0.5, roughness)) * (1.0 - smoothstep(-0.25, 0.15, dot(ray, u_Eye.xyz - origin) / eyeDistance));
    float before = 0.0, after = (0.008 + 0.008 * temporalNoise(0.5)) * eyeDistance;
    for (int index = 0; index < 26 && confidence > 0.0; index++) {
        vec2 uv = screenUV(origin + ray * after);
        if (uv != clamp(uv, 0.0, 1.0)) break;
        if (depthBehindScreen(origin + ray * after) > 0.002 * eyeDistance) {
            float near = before, far = after;
            for (int halving = 0; halving < 5; halving++) {
                float middle = 0.5 * (near + far);
                if (depthBehindScreen(origin + ray * middle) < 0.0) near = middle; else far = middle;
            }
            // If the screen's depth jumps there, the ray has only passed behind a silhouette.
            float depth = (depthBehindScreen(origin + ray * far) + abs(depthBehindScreen(origin + ray * near))) / eyeDistance;
            if (depth < 0.02 && near > 0.0) {
                uv = screenUV(origin + ray * far);
                vec2 margin = min(uv, 1.0 - uv);
                confidence *= smoothstep(0.0, 0.08, min(margin.x, margin.y)) * (1.0 - smoothstep(0.008, 0.02, depth));
                float spread = roughness * roughness * far / (eyeDistance + far) * float(textureSize(u_FrameBackdrop, 0).y);
                return vec4(blurredBackdrop(uv, log2(1.0 + 3.0 * spread)), confidence);
            }
#ifdef FRAME_HAS_REFLECTION_PROBES
            // So close behind an occluder, the ray may have hit a side that only the probe sees.
            if (near > 0.0 && depthBehindScreen(origin + ray * far) < 0.2 * eyeDistance) break;
#endif
        }
        before = after;
        after = after * 1.14 + 0.006 * eyeDistance;
    }
    return vec4(0.0);
}
#endif
