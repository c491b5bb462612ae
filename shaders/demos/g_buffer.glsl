// Reading the G-buffer of `deferred.rs` at this fragment's own pixel.

#include "lighting.glsl"
#include "targets.glsl"

uniform sampler2D g_BaseColor, g_Normal, g_Material, g_Depth;
uniform mat4 u_InverseViewProjection;

vec4 stored(sampler2D attachment) {
    return texelFetch(attachment, ivec2(gl_FragCoord.xy), 0);
}

Surface storedSurface() {
    vec3 normal = safeNormalize(stored(g_Normal).xyz * 2.0 - 1.0, vec3(0.0, 1.0, 0.0));
    vec4 material = stored(g_Material);
    return Surface(stored(g_BaseColor), normal, vec3(0.0), material.x, material.y, material.z, material.w);
}

// The position is not stored: the pixel and its depth say where it is.
vec3 storedPosition() {
    vec3 onScreen = vec3(gl_FragCoord.xy / vec2(textureSize(g_Depth, 0)), stored(g_Depth).r);
    vec4 position = u_InverseViewProjection * vec4(onScreen * 2.0 - 1.0, 1.0);
    return position.xyz / position.w;
}
