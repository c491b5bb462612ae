// The tint that light takes on through glass: see `renderer/passes/glass_shadows.rs`.

#include "shadows.glsl"

#ifdef FRAME_HAS_GLASS_SHADOWS
// A layer for each of the sun's cascades, and the last for the atlas.
uniform sampler2DArray u_FrameGlassShadows;

// The maps are coarse, so with soft shadows four taps hide their texels.
vec3 glassTintAt(vec3 place) {
#ifdef SOFT_SHADOWS
    vec3 tap = vec3(0.6, -0.6, 0.0) / float(textureSize(u_FrameGlassShadows, 0).x);
    return 0.25 * (textureLod(u_FrameGlassShadows, place + tap.xxz, 0.0) + textureLod(u_FrameGlassShadows, place + tap.xyz, 0.0) +
                   textureLod(u_FrameGlassShadows, place + tap.yxz, 0.0) + textureLod(u_FrameGlassShadows, place + tap.yyz, 0.0)).rgb;
#else
    return textureLod(u_FrameGlassShadows, place, 0.0).rgb;
#endif
}
#endif

vec3 sunGlassShadow(vec3 position) {
#if defined(FRAME_HAS_GLASS_SHADOWS) && defined(SUN_SHADOW)
    vec2 lightSpace = (u_SunView * vec4(position, 1.0)).xy;
    vec3 place = vec3(-1.0);
    for (int index = SUN_SHADOW - 1; index >= 0; index--) {
        vec2 offset = (lightSpace - u_Cascades[index].xy) * u_Cascades[index].z;
        if (max(abs(offset.x), abs(offset.y)) < 0.49) place = vec3(offset + 0.5, float(min(index, u_CascadeCount - 1)));
    }
    return place.z < 0.0 ? vec3(1.0) : glassTintAt(place);
#else
    return vec3(1.0);
#endif
}

vec3 punctualGlassShadow(Light light, vec3 position) {
#ifdef FRAME_HAS_GLASS_SHADOWS
    float last = float(textureSize(u_FrameGlassShadows, 0).z - 1);
    return glassTintAt(vec3(atlasCoord(light, position).xy, last));
#else
    return vec3(1.0);
#endif
}

#ifdef TRANSMITTANCE_TARGET
// The colour map that is being drawn. x: its side in texels; y: its cascade, or -1 for the atlas.
uniform vec2 u_FrameGlassMap;
// The direction that its light shines in.
uniform vec3 u_FrameGlassLight;

// 1 if the light gets as far as this fragment, and 0 if something opaque is in the way.
float reachesGlass() {
    vec3 place = vec3(gl_FragCoord.xy / u_FrameGlassMap.x, gl_FragCoord.z);
    float light = 1.0;
#ifdef SUN_SHADOW
    light = texture(u_SunShadow, vec4(place.xy, max(u_FrameGlassMap.y, 0.0), place.z));
#endif
#ifdef FRAME_HAS_SHADOWED_LIGHTS
    if (u_FrameGlassMap.y < 0.0) light = textureLod(u_FrameShadowAtlas, place, 0.0);
#endif
    return light;
}
#endif
