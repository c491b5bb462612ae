// A mesh effect of your own. The two includes bring instancing, light, shadows and picking.

#type vertex
#include "mesh_vertex.glsl"

out float v_Wave;

void main() {
    v_Wave = sin(a_Position.y * 18.0 + a_Position.x * 9.0 - u_Time * 5.0);
    emitVertex(a_Position + a_Normal * v_Wave * 0.025, a_Normal);
}

#type fragment
#include "surface.glsl"

uniform vec4 u_Glow;

in float v_Wave;

void main() {
    Surface surface = defaultSurface();
    surface.color = u_Glow * 0.3;
    surface.emissive = u_Glow.rgb * smoothstep(0.3, 1.0, v_Wave) * 2.0;
    emitSurface(surface);
}
