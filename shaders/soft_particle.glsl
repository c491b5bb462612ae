// A quad that fades out as it nears the surface behind it, so that no hard line shows where the two
// cross.

#type vertex
#include "quad_instance.glsl"

#type fragment
#include "sprite_fragment.glsl"

in vec2 v_TexCoord;
centroid in vec4 v_Color;

#ifdef FRAME_HAS_OPAQUE_DEPTH
uniform sampler2D u_FrameOpaqueDepth;
// The near plane, the far plane, and 1 for an orthographic camera.
uniform vec3 u_FrameDepthRange;
// The distance from the surface at which the fade begins.
uniform float u_Softness;

float distanceOf(float depth) {
    float nearPlane = u_FrameDepthRange.x, farPlane = u_FrameDepthRange.y;
    if (u_FrameDepthRange.z > 0.0) return mix(nearPlane, farPlane, depth);
    return 1.0 / ((1.0 - depth) / nearPlane + depth / farPlane);
}

float fade() {
    float surface = texelFetch(u_FrameOpaqueDepth, ivec2(gl_FragCoord.xy), 0).r;
    return clamp((distanceOf(surface) - distanceOf(gl_FragCoord.z)) / u_Softness, 0.0, 1.0);
}
#else
float fade() {
    return 1.0;
}
#endif

void main() {
    vec4 color = sampleSprite(v_TexCoord) * v_Color;
    // What colour leaves the picture as it is depends on how the quad blends.
#if defined(SOLID_ONLY)
    color.a = 0.0;
#elif defined(BLEND_PREMULTIPLIED)
    color *= fade();
#elif defined(BLEND_MULTIPLY)
    color.rgb = mix(vec3(1.0), color.rgb, fade());
#else
    color.a *= fade();
#endif
    emitColor(color);
}
