// One level of the depth pyramid, from white where it is near to black where it is far.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Pyramid;
uniform int u_Level;
// The camera's near and far planes.
uniform vec2 u_DepthRange;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    float depth = textureLod(u_Pyramid, v_TexCoord, float(u_Level)).r;
    float fromEye = 1.0 / mix(1.0 / u_DepthRange.x, 1.0 / u_DepthRange.y, depth);
    o_Color = vec4(vec3(1.0 - clamp((fromEye - 5.0) / 14.0, 0.0, 1.0)), 1.0);
}
