// The motion vectors of the background, which come from the camera's movement alone.

#type vertex
#include "fullscreen.glsl"

#type fragment
// From this frame's clip space to the last frame's.
uniform mat4 u_Reprojection;

in vec2 v_TexCoord;
out vec4 o_Motion;

void main() {
    vec4 previous = u_Reprojection * vec4(v_TexCoord * 2.0 - 1.0, 0.0, 1.0);
    o_Motion = vec4(v_TexCoord - (previous.xy / max(previous.w, 1e-4) * 0.5 + 0.5), 0.0, 1.0);
}
