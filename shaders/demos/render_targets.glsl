// One fragment, three outputs. glDrawBuffers sends each location to its attachment.

#type vertex
#include "prop_vertex.glsl"

#type fragment
#include "color.glsl"

uniform vec4 u_Color;
uniform int u_EntityID;

centroid in vec3 v_Normal;

layout(location = 0) out vec4 o_Color;
layout(location = 1) out vec4 o_Normal;
layout(location = 2) out int o_EntityID;

void main() {
    vec3 normal = normalize(v_Normal);
    float light = 0.2 + 0.8 * max(dot(normal, normalize(vec3(-0.4, 0.8, 0.5))), 0.0);

    o_Color = vec4(encodeSrgb(u_Color.rgb * light), 1.0);
    o_Normal = vec4(normal * 0.5 + 0.5, 1.0);
    o_EntityID = u_EntityID;
}
