// A point is in shadow if the light sees something nearer in its direction.

#type vertex
#include "prop_vertex.glsl"

#type fragment
#include "color.glsl"

uniform vec4 u_Color;
uniform vec3 u_ToLight;
uniform mat4 u_LightViewProjection;
uniform sampler2D u_ShadowMap;

centroid in vec3 v_Position;
centroid in vec3 v_Normal;

out vec4 o_Color;

float lit(vec3 position) {
    vec3 lightSpace = (u_LightViewProjection * vec4(position, 1.0)).xyz * 0.5 + 0.5;
    vec2 texel = 1.0 / vec2(textureSize(u_ShadowMap, 0));
    // Percentage-closer filtering: the mean of nine comparisons softens the edge.
    float sum = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            sum += step(lightSpace.z, texture(u_ShadowMap, lightSpace.xy + vec2(x, y) * texel).r);
        }
    }
    return sum / 9.0;
}

void main() {
    vec3 normal = normalize(v_Normal);
    // A step off the surface keeps it from shadowing itself.
    float sun = max(dot(normal, u_ToLight), 0.0) * lit(v_Position + normal * 0.02);
    vec3 light = vec3(0.16, 0.19, 0.26) + vec3(1.1, 1.0, 0.85) * sun;
    o_Color = vec4(encodeSrgb(u_Color.rgb * light), 1.0);
}
