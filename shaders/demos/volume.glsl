// Ray marching through a 3D texture that fills the cube from -1 to 1.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler3D u_Densities;
uniform mat4 u_InverseViewProjection;
uniform vec3 u_Eye;
uniform float u_Step;
uniform float u_Absorption;

in vec2 v_TexCoord;
out vec4 o_Color;

float density(vec3 point) {
    return textureLod(u_Densities, point * 0.5 + 0.5, 0.0).r;
}

void main() {
    vec4 ahead = u_InverseViewProjection * vec4(v_TexCoord * 2.0 - 1.0, 0.0, 1.0);
    vec3 ray = normalize(ahead.xyz / ahead.w - u_Eye);

    // Where the ray enters and leaves the ball of radius 1, outside which there is nothing.
    float middle = -dot(u_Eye, ray);
    float reach = sqrt(max(1.0 + middle * middle - dot(u_Eye, u_Eye), 0.0));

    // Front to back: each step adds its colour, as far as those before it let it show.
    vec4 gathered = vec4(0.0);
    for (float along = middle - reach; along < middle + reach && gathered.a < 0.99; along += u_Step) {
        vec3 point = u_Eye + ray * along;
        float here = density(point);
        // It is brighter where there is less between it and the light above.
        float lit = clamp(0.6 + here - density(point + vec3(0.0, 0.05, 0.0)), 0.15, 1.2);
        vec3 color = mix(vec3(1.0, 0.45, 0.1), vec3(0.4, 0.8, 1.0), smoothstep(0.4, 0.95, length(point)));
        gathered += vec4(color * lit, 1.0) * (1.0 - exp(-u_Absorption * here * u_Step)) * (1.0 - gathered.a);
    }
    o_Color = gathered;
}
