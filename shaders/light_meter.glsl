// The picture's mean brightness, in stops, for `renderer/passes/auto_exposure.rs`. The target is one pixel.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Scene;
uniform float u_LightRange;

out vec4 o_Color;

const int COLUMNS = 32, ROWS = 18;
const float METER_STOPS = 16.0;

void main() {
    // A mean of logarithms, so that one lamp in view does not darken all the rest.
    vec2 sum = vec2(0.0);
    for (int index = 0; index < COLUMNS * ROWS; index++) {
        vec2 uv = (vec2(index % COLUMNS, index / COLUMNS) + 0.5) / vec2(COLUMNS, ROWS);
        vec4 light = textureLod(u_Scene, uv, 0.0);
        float luminance = dot(light.rgb, vec3(0.2126, 0.7152, 0.0722)) * u_LightRange;
        // The middle counts most. The background is never exposed, and black cannot be, so neither counts.
        float weight = (1.0 - distance(uv, vec2(0.5))) * step(0.99, light.a) * step(1e-4, luminance);
        sum += vec2(log2(max(luminance, 1e-4)), 1.0) * weight;
    }
    // Two bytes hold the reading, and the third says whether there is one.
    float reading = 255.0 * clamp(0.5 + 0.5 * sum.x / max(sum.y, 1e-6) / METER_STOPS, 0.0, 1.0);
    o_Color = vec4(floor(reading) / 255.0, fract(reading), sum.y > 0.0, 1.0);
}
