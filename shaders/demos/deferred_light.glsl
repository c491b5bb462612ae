// One small light for each instance, on the pixels of a G-buffer that its box covers.

#type vertex
layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec4 a_Sphere;
layout(location = 2) in vec4 a_Color;

uniform mat4 u_ViewProjection;

flat out vec4 v_Sphere;
flat out vec4 v_Color;

void main() {
    v_Sphere = a_Sphere;
    v_Color = a_Color;
    gl_Position = u_ViewProjection * vec4(a_Sphere.xyz + a_Position * 2.0 * a_Sphere.w, 1.0);
}

#type fragment
#include "g_buffer.glsl"

flat in vec4 v_Sphere;
flat in vec4 v_Color;

void main() {
    Surface surface = storedSurface();
    Shading point = shading(surface, storedPosition(), surface.normal);
    vec4 position = vec4(v_Sphere.xyz, 1.0 / v_Sphere.w), noCone = vec4(0.0, 1.0, -1.0, -1.0);
    Light light = Light(position, vec4(0.0), v_Color, noCone, vec4(0.0));
    writeTargets(vec4(punctualLight(point, light), 1.0), surface.normal, -1);
}
