// Half of a bounce: adds the light of the probes, as they are so far, to what each ray hit.

#type vertex
#include "fullscreen.glsl"

#type fragment
#ifndef FRAME_HAS_LIGHT_PROBES
#define FRAME_HAS_LIGHT_PROBES
#endif
#include "light_probes.glsl"
#include "probe_batch.glsl"

uniform sampler2D u_DirectLight, u_HitColors, u_HitNormals;

out vec4 o_Color;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 probe = probeOrigin(texel / PROBE_TILE);
    vec3 ray = probeRay(texel);
    o_Color = texelFetch(u_DirectLight, texel, 0);
    if (o_Color.a > 0.9 * PROBE_RAY_MISSED) {
        o_Color.rgb = skyRadiance(ray, 0.3);
    } else if (o_Color.a > 0.0) {
        vec3 position = probe.xyz + ray * o_Color.a * probe.w;
        vec3 normal = normalize(texelFetch(u_HitNormals, texel, 0).xyz * 2.0 - 1.0);
        vec3 root = texelFetch(u_HitColors, texel, 0).rgb;
        // A probe that is not known yet counts as black, or the sky would get into closed rooms.
        vec3 bounced = root * root * probeIrradiance(position, normal, -ray, vec3(0.0));
        // Even pure white loses a little, or a closed white room would brighten for ever.
        o_Color.rgb += 0.99 * bounced;
    }
}
