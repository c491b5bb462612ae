// The fragment half of every 2D shader: sampleSprite reads the item's image, and emitColor writes
// the result. Both deal in sRGB values.

#include "color.glsl"
#include "safe_math.glsl"
#include "targets.glsl"
#include "tex_index.glsl"

flat in int v_EntityID;
#ifdef NORMAL_TARGET
in vec3 v_Position;
#endif

// One array texture rather than the series' array of samplers, which GLSL 330 may not index with
// a value that changes from vertex to vertex.
#ifdef TEXTURED
uniform sampler2DArray u_Textures;
#endif

#ifdef SHEET_CELLS
#include "sheet_cell.glsl"
#endif

#ifdef PADDED_LAYERS
// 0 repeats, 1 mirrors and 2 clamps.
uniform ivec2 u_Wrap;

// The image fills only a corner of its layer, so the sampler cannot do the wrapping.
vec4 samplePadded(vec2 uv, float layer) {
    vec2 scale = paddedSize() / vec2(textureSize(u_Textures, 0).xy);
    vec2 wrapped = mix(fract(uv), 1.0 - abs(mod(uv, 2.0) - 1.0), equal(u_Wrap, ivec2(1)));
    wrapped = mix(wrapped, clamp(uv, 0.0, 1.0), equal(u_Wrap, ivec2(2)));
    return textureGrad(u_Textures, vec3(wrapped * scale, layer), dFdx(uv) * scale, dFdy(uv) * scale);
}
#endif

vec4 sampleSprite(vec2 uv) {
#ifdef TOP_DOWN
    // Compressed blocks cannot be flipped as they are uploaded.
    uv.y = 1.0 - uv.y;
#endif
    vec4 texel = vec4(1.0);
#if defined(PADDED_LAYERS)
    texel = samplePadded(uv, spriteLayer());
#elif defined(TEXTURED)
    texel = texture(u_Textures, vec3(uv, spriteLayer()));
#endif
#ifdef SHEET_CELLS
    vec4 inCell = sampleCell(uv);
    texel = v_SheetCell.z > 0.0 ? inCell : texel;
#endif
    return v_TexIndex < 0 ? vec4(1.0) : texel;
}

void emitColor(vec4 color) {
    vec3 normal = vec3(0.0, 0.0, 1.0);
#ifdef NORMAL_TARGET
    normal = safeNormalize(cross(dFdx(v_Position), dFdy(v_Position)), normal);
#endif
#if defined(SOLID_ONLY)
    if (color.a < 0.998) discard;
#elif defined(ENTITY_ID_TARGET) || defined(WRITES_DEPTH)
    // What cannot be seen cannot be picked, and hides nothing.
    if (color.a < 0.002) discard;
#endif
#ifdef HDR_TARGET
    color.rgb = decodeSrgb(color.rgb);
#endif
    writeTargets(color, normal, v_EntityID);
#if defined(MOTION_TARGET) && defined(COLOR_TARGET)
    // A sprite says that it came from far off the screen, so TAA finds no history and leaves it crisp.
    o_Motion = vec4(100.0, 0.0, 0.0, 1.0) * step(0.5, color.a);
#endif
}
