// One bounce of light between the light probes: see `renderer/passes/light_probes.rs`.

#type vertex
#include "fullscreen.glsl"

#type fragment
// The pass gives it the probes before it publishes them, so the renderer has not defined this yet.
#ifndef FRAME_HAS_LIGHT_PROBES
#define FRAME_HAS_LIGHT_PROBES
#endif
#include "light_probes.glsl"

// The probes' G-buffer: sixteen probes in a row, each with six cube faces of eight by eight texels.
uniform sampler2D u_Light, u_BaseColors, u_ProbeNormals, u_Distances;
uniform vec2 u_DepthRange;

out vec4 o_Color;

// The ray through a texel. It is 1 long along the axis of its face.
vec3 rayThrough(ivec2 texel) {
    int face = texel.x / 8 % 6;
    vec2 st = (vec2(texel & 7) + 0.5) / 4.0 - 1.0;
    float facing = (face & 1) == 0 ? 1.0 : -1.0;
    if (face < 2) return vec3(facing, -st.y, -facing * st.x);
    if (face < 4) return vec3(st.x, facing, facing * st.y);
    return vec3(facing * st.x, -st.y, facing);
}

float distanceOf(float depth) {
    return 1.0 / mix(1.0 / u_DepthRange.x, 1.0 / u_DepthRange.y, depth);
}

#ifndef GATHER
// Adds the probes' light to what one texel shows. The back of a face keeps its alpha of 0.
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 ray = rayThrough(texel);
    float depth = texelFetch(u_Distances, texel, 0).r;
    if (depth == 1.0) {
        o_Color = vec4(skyRadiance(ray, 0.3), 1.0);
        return;
    }
    int probe = texel.y / 8 * 16 + texel.x / 48;
    ivec2 counts = ivec2(u_FrameProbeCounts.xy);
    vec3 cell = vec3(probe % counts.x, probe / counts.x % counts.y, probe / (counts.x * counts.y));
    vec3 position = u_FrameProbeGrid.xyz + cell * u_FrameProbeGrid.w + ray * distanceOf(depth);
    vec3 normal = texelFetch(u_ProbeNormals, texel, 0).xyz * 2.0 - 1.0;

    vec4 direct = texelFetch(u_Light, texel, 0);
    vec3 bounced = texelFetch(u_BaseColors, texel, 0).rgb * irradianceAt(position, normal);
    // Clamp fireflies: one texel that lands on a highlight or a bulb would make a blotch.
    float brightest = max(direct.r, max(direct.g, direct.b)), limit = 4.0 + u_Sun.color.g;
    o_Color = vec4(direct.rgb * limit / max(brightest, limit) + bounced, 1.0) * direct.a;
}
#else
// Adds up the light on one side of one probe, by the cosine law.
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), corner = ivec2(pixel.x / 6 * 48, pixel.y * 8);
    int side = pixel.x % 6;
    vec3 normal = vec3(equal(ivec3(side / 2), ivec3(0, 1, 2))) * ((side & 1) == 0 ? 1.0 : -1.0);

    vec4 sum = vec4(0.0);
    float backFaces = 0.0;
    for (int index = 0; index < 384; index++) {
        ivec2 texel = corner + ivec2(index >> 3, index & 7);
        vec3 ray = rayThrough(texel);
        vec4 light = texelFetch(u_Light, texel, 0);
        // The cosine times the texel's solid angle.
        sum += vec4(light.rgb, 1.0) * max(dot(ray, normal), 0.0) / (dot(ray, ray) * dot(ray, ray));
        backFaces += (1.0 - light.a) / 384.0;
    }

    ivec2 middle = pixel * 8 + 3;
    float depth = max(texelFetch(u_Distances, middle, 0).r, texelFetch(u_Distances, middle + 1, 0).r);
    // A probe that sees many back faces is inside something, and is marked with a distance of -1.
    o_Color = vec4(sum.rgb / sum.a, backFaces > 0.3 ? -1.0 : min(distanceOf(depth) / u_FrameProbeGrid.w, 2.0));
}
#endif
