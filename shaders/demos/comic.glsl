// A full-screen pass of your own: ink along the edges, and dots in the shade.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Screen;
uniform sampler2D u_Normals;
uniform isampler2D u_EntityIDs;
uniform float u_Time;

in vec2 v_TexCoord;

out vec4 o_Color;

// Whether another entity, or a fold in this one, lies this far away.
bool isEdge(vec2 offset) {
    vec2 there = v_TexCoord + offset / vec2(textureSize(u_Normals, 0));
    return texture(u_EntityIDs, there).r != texture(u_EntityIDs, v_TexCoord).r
        || distance(texture(u_Normals, there).xyz, texture(u_Normals, v_TexCoord).xyz) > 0.35;
}

void main() {
    vec3 color = texture(u_Screen, v_TexCoord).rgb;
    float brightness = dot(color, vec3(0.3, 0.6, 0.1));
    float toDot = length(fract(mat2(1, 1, -1, 1) * gl_FragCoord.xy / 9.0) - 0.5);
    float dots = smoothstep(-0.1, 0.1, toDot - (0.62 - brightness));

    vec3 comic = color * (0.35 + 0.65 * dots) * 1.25;
    if (isEdge(vec2(1.5, 0.0)) || isEdge(vec2(0.0, 1.5))) comic = vec3(0.05);

    // The plain picture stays on the left, to compare with.
    o_Color = vec4(v_TexCoord.x < 0.42 + 0.3 * sin(u_Time * 0.6) ? color : comic, 1.0);
}
