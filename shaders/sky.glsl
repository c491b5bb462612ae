// The sky, wherever nothing opaque was drawn.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "color.glsl"
#include "panorama.glsl"
#include "targets.glsl"

// From normalised device coordinates to the direction that is seen there.
uniform mat3 u_Rays;
uniform float u_SkyIntensity;

in vec2 v_TexCoord;

void main() {
    vec3 light = panorama(u_Rays * vec3(v_TexCoord * 2.0 - 1.0, 1.0), 0.0) * u_SkyIntensity;
    writeTargets(vec4(storeLight(light), 1.0), vec3(-1.0), -1);
}
