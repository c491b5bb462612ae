// One mip level of one reflection probe: its cube as a surface of some roughness reflects it.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "environment.glsl"
#include "importance_sampling.glsl"
#include "octahedral.glsl"

uniform samplerCube u_Light, u_Distances;
uniform vec2 u_DepthRange;
uniform vec4 u_Background;
uniform float u_Roughness;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    vec3 normal = fromOctahedral(v_TexCoord);
    mat3 basis = basisAround(normal);
    float alpha2 = pow(u_Roughness + 1e-3, 4.0);
    int samples = u_Roughness == 0.0 ? 1 : 16;
    float side = float(textureSize(u_Light, 0).x), texelArea = 2.2 / (side * side);

    vec4 scene = vec4(0.0);
    float total = 0.0;
    for (int index = 0; index < samples; index++) {
        vec4 ray = sampleGGX(basis, alpha2, index, samples);
        float level = 0.5 * log2(max(ray.w / texelArea, 1.0));
        float weight = max(dot(ray.xyz, normal), 0.0);
        scene += textureLod(u_Light, ray.xyz, level) * weight;
        total += weight;
    }
    scene /= total;

    // The sky shows where the cube has nothing. The sky is prefiltered already.
#ifdef SKY_LIGHT
    vec3 sky = skyRadiance(normal, u_Roughness);
#else
    vec3 sky = u_Background.rgb;
#endif
    float depth = textureLod(u_Distances, normal, 0.0).r, ahead = max(abs(normal.x), max(abs(normal.y), abs(normal.z)));
    // Alpha is the distance, as a share of how far the probe sees.
    float share = 1.0 / mix(u_DepthRange.y / u_DepthRange.x, 1.0, depth) / ahead;
    o_Color = vec4(scene.rgb + sky * (1.0 - min(scene.a, 1.0)), min(share, 1.0));
}
