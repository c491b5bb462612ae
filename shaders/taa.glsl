// Temporal anti-aliasing: mixes this frame into the history. See `renderer/passes/taa.rs`.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Current, u_Depth, u_MeshMotion;
// Its alpha is 1 where the pixel showed something that was moving through the world.
uniform sampler2D u_History;
// One minus its depth, which half floats hold far better than the depth itself.
uniform sampler2D u_HistoryNearness;
// From this frame's clip space to the last one's.
uniform mat4 u_Reprojection;
uniform float u_NewShare;

in vec2 v_TexCoord;
layout(location = 0) out vec4 o_Color;
layout(location = 1) out float o_Nearness;

// Bilinear filtering would blur the history a little more in every frame. This is a Catmull-Rom
// filter, in five bilinear taps.
vec3 historyAt(vec2 uv) {
    vec2 size = vec2(textureSize(u_History, 0)), middle = floor(uv * size - 0.5) + 0.5, t = uv * size - middle;
    vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t), after = -0.5 * t * t * (1.0 - t), inner = 1.0 - before - after;
    vec2 between = middle + t * (0.5 + t * (2.0 - 1.5 * t)) / inner;
    vec3 taps[5] = vec3[](
        vec3(between, inner.x * inner.y),
        vec3(middle.x - 1.0, between.y, before.x * inner.y), vec3(middle.x + 2.0, between.y, after.x * inner.y),
        vec3(between.x, middle.y - 1.0, inner.x * before.y), vec3(between.x, middle.y + 2.0, inner.x * after.y));
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 5; tap++) sum += vec4(textureLod(u_History, taps[tap].xy / size, 0.0).rgb, 1.0) * taps[tap].z;
    return sum.rgb / sum.a;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), size = textureSize(u_Current, 0), sceneSize = textureSize(u_Depth, 0);
    ivec2 inScene = ivec2(v_TexCoord * vec2(sceneSize)), nearest = inScene;
    vec4 current = texelFetch(u_Current, pixel, 0);

    // The range of colours around the pixel, and its nearest neighbour: an edge moves with what is in front.
    vec3 low = current.rgb, high = current.rgb;
    float depth = texelFetch(u_Depth, inScene, 0).r;
    o_Nearness = 1.0 - depth;
    for (int index = 0; index < 9; index++) {
        ivec2 offset = ivec2(index % 3, index / 3) - 1, neighbour = clamp(inScene + offset, ivec2(0), sceneSize - 1);
        vec3 color = texelFetch(u_Current, clamp(pixel + offset, ivec2(0), size - 1), 0).rgb;
        low = min(low, color);
        high = max(high, color);
        float other = texelFetch(u_Depth, neighbour, 0).r;
        if (other < depth) { depth = other; nearest = neighbour; }
    }

    vec4 earlier = u_Reprojection * vec4(vec3(v_TexCoord, depth) * 2.0 - 1.0, 1.0);
    vec2 ofCamera = v_TexCoord - (earlier.xy / max(earlier.w, 1e-9) * 0.5 + 0.5);
    vec2 own = texelFetch(u_MeshMotion, inScene, 0).xy, motion = texelFetch(u_MeshMotion, nearest, 0).xy;
    // A sprite has no history, and lends none to its neighbours.
    if (abs(own.x) > 2.0 || abs(motion.x) > 2.0) motion = own;
    if (depth == 1.0 && motion == vec2(0.0)) motion = ofCamera;
    bool isMoving = length((motion - ofCamera) * vec2(size)) > 0.5;
    vec2 uv = v_TexCoord - motion;

    // Where something nearer, or something that moves, has just left, the history still shows it. That would be a ghost.
    float nearness = 0.5 - 0.5 * earlier.z / max(earlier.w, 1e-9);
    bool wasHidden = textureLod(u_HistoryNearness, uv, 0.0).r > 1.05 * nearness + 1e-4;
    bool isUncovered = !isMoving && (wasHidden || textureLod(u_History, uv, 0.0).a > 0.3);
    float share = uv == clamp(uv, 0.0, 1.0) && !isUncovered ? u_NewShare : 1.0;
    // Any other history that is out of date, such as a shadow's, has a colour that nothing near has now.
    vec3 history = share < 1.0 ? clamp(historyAt(uv), low, high) : current.rgb;

    // Squaring sRGB values is near enough to linear light.
    o_Color = vec4(sqrt(mix(history * history, current.rgb * current.rgb, share)), isMoving);
}
