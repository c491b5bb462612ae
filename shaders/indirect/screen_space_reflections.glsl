// What a ray meets among the things in view, by the backdrop: see `renderer/passes/backdrop.rs`.

#include "lights.glsl"

#ifdef FILBERT_BACKDROP
// With screen-space reflections, its alpha is the distance from the eye.
uniform sampler2D filbert_Backdrop;
uniform mat4 filbert_ViewProjection;

vec2 filbert_onScreen(vec3 position) {
    vec4 clip = filbert_ViewProjection * vec4(position, 1.0);
    return clip.xy / max(clip.w, 1e-9) * 0.5 + 0.5;
}

// A mip level's texels would show as squares, so a blur is four taps between them.
vec3 filbert_blurredBackdrop(vec2 uv, float level) {
    vec2 reach = (exp2(level) - 1.0) * 0.4 / vec2(textureSize(filbert_Backdrop, 0));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        sum += textureLod(filbert_Backdrop, uv + reach * (vec2(tap & 1, tap >> 1) * 2.0 - 1.0), max(level - 0.5, 0.0)).rgb;
    }
#ifdef LIGHT_RANGE
    sum *= float(LIGHT_RANGE);
#endif
    return sum / 4.0;
}
#endif

#ifdef FILBERT_SCREEN_SPACE_REFLECTIONS
// How far a point is behind what the screen shows there.
float filbert_behindScreen(vec3 position) {
    vec2 size = vec2(textureSize(filbert_Backdrop, 0));
    ivec2 texel = ivec2(clamp(filbert_onScreen(position) * size, vec2(0.0), size - 1.0));
    return distance(position, u_Eye.xyz) - texelFetch(filbert_Backdrop, texel, 0).a;
}

// The light, and how sure that is. It needs a camera with perspective.
vec4 filbert_screenRadiance(vec3 origin, vec3 ray, float roughness) {
    float away = distance(origin, u_Eye.xyz);
    // A ray that comes back at the eye meets the sides of things that the screen does not have.
    float sure = u_Eye.w * (1.0 - smoothstep(0.35, 0.5, roughness)) * (1.0 - smoothstep(-0.25, 0.15, dot(ray, u_Eye.xyz - origin) / away));
    float before = 0.0, after = 0.012 * away;
    for (int stride = 0; stride < 26 && sure > 0.0; stride++) {
        vec2 uv = filbert_onScreen(origin + ray * after);
        if (uv != clamp(uv, 0.0, 1.0)) break;
        if (filbert_behindScreen(origin + ray * after) > 0.002 * away) {
            float near = before, far = after;
            for (int halving = 0; halving < 5; halving++) {
                float middle = 0.5 * (near + far);
                if (filbert_behindScreen(origin + ray * middle) < 0.0) near = middle; else far = middle;
            }
            // If the screen's depth jumps there, it has only passed an outline.
            float depth = (filbert_behindScreen(origin + ray * far) + abs(filbert_behindScreen(origin + ray * near))) / away;
            if (depth < 0.02 && near > 0.0) {
                uv = filbert_onScreen(origin + ray * far);
                vec2 margin = min(uv, 1.0 - uv);
                sure *= smoothstep(0.0, 0.08, min(margin.x, margin.y)) * (1.0 - smoothstep(0.008, 0.02, depth));
                float spread = roughness * roughness * far / (away + far) * float(textureSize(filbert_Backdrop, 0).y);
                return vec4(filbert_blurredBackdrop(uv, log2(1.0 + 3.0 * spread)), sure);
            }
#ifdef FILBERT_REFLECTION_PROBES
            // So close behind a thing, it may have met a side that only the probe has.
            if (near > 0.0 && filbert_behindScreen(origin + ray * far) < 0.2 * away) break;
#endif
        }
        before = after;
        after = after * 1.14 + 0.006 * away;
    }
    return vec4(0.0);
}
#endif
