// One face of the sky as a surface of some roughness reflects it.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "importance_sampling.glsl"
#include "panorama.glsl"

uniform mat3 u_Rays;
uniform float u_Roughness;
uniform int u_Samples;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    vec3 normal = normalize(u_Rays * vec3(v_TexCoord * 2.0 - 1.0, 1.0));
    mat3 basis = basisAround(normal);
    float alpha2 = max(pow(u_Roughness, 4.0), 1e-5);
    float texelArea = 19.7 / float(textureSize(u_Panorama, 0).x * textureSize(u_Panorama, 0).y);

    vec4 sum = vec4(0.0);
    for (int index = 0; index < u_Samples; index++) {
        vec4 ray = sampleGGX(basis, alpha2, index, u_Samples);
        float level = max(0.5 * log2(ray.w / texelArea), 0.0);
        sum += vec4(panorama(ray.xyz, level), 1.0) * max(dot(ray.xyz, normal), 0.0);
    }
    o_Color = sum / sum.a;
}
