// One face of the sky as a surface of some roughness reflects it.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "panorama.glsl"

uniform mat3 u_Rays;
uniform float u_Roughness;
uniform int u_Samples;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    vec3 normal = normalize(u_Rays * vec3(v_TexCoord * 2.0 - 1.0, 1.0));
    vec3 across = normalize(cross(abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    mat3 around = mat3(across, cross(normal, across), normal);
    float alpha2 = max(pow(u_Roughness, 4.0), 1e-5);
    float texelArea = 19.7 / float(textureSize(u_Panorama, 0).x * textureSize(u_Panorama, 0).y);

    vec4 sum = vec4(0.0);
    for (int index = 0; index < u_Samples; index++) {
        // Importance sampling: half vectors on a golden spiral, as dense at each tilt as GGX says.
        float share = float(index) / float(u_Samples), turn = float(index) * 2.39996;
        float NdotH2 = (1.0 - share) / (1.0 + (alpha2 - 1.0) * share);
        vec3 H = around * vec3(sqrt(max(1.0 - NdotH2, 0.0)) * vec2(cos(turn), sin(turn)), sqrt(NdotH2));
        vec3 ray = reflect(-normal, H);

        // Each sample reads a mipmap as coarse as its share of the sky, so a small sun makes no
        // dots.
        float denominator = NdotH2 * (alpha2 - 1.0) + 1.0;
        float sampleArea = 12.57 * denominator * denominator / (alpha2 * float(u_Samples));
        float level = max(0.5 * log2(sampleArea / texelArea), 0.0);
        sum += vec4(panorama(ray, level), 1.0) * max(dot(ray, normal), 0.0);
    }
    o_Color = sum / sum.a;
}
