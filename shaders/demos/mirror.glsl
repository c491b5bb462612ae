// A mirror shows the reflection's picture at its own place on the screen.

#type vertex
#include "mesh_vertex.glsl"

out vec4 v_ClipPosition;

void main() {
    emitVertex(a_Position, a_Normal);
    v_ClipPosition = gl_Position;
}

#type fragment
#include "surface.glsl"

uniform sampler2D u_Reflection;

in vec4 v_ClipPosition;

void main() {
    vec2 onScreen = v_ClipPosition.xy / v_ClipPosition.w * 0.5 + 0.5;
    Surface surface = defaultSurface();
    surface.color = vec4(0.0, 0.0, 0.0, 1.0);
    surface.specular = 0.0;
    surface.emissive = texture(u_Reflection, onScreen).rgb * vec3(0.8, 0.88, 0.9);
    emitSurface(surface);
}
