// Shades each pixel of a G-buffer with the frame's lights.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "g_buffer.glsl"

uniform isampler2D g_EntityID;

void main() {
    gl_FragDepth = stored(g_Depth).r;
    Surface surface = storedSurface();
    vec3 light = shade(surface, storedPosition(), surface.normal);
    if (gl_FragDepth == 1.0) discard;
    writeTargets(vec4(light, 1.0), surface.normal, texelFetch(g_EntityID, ivec2(gl_FragCoord.xy), 0).r);
}
