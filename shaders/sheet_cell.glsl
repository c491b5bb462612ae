// Sampling one cell of a sheet that has mipmaps, without any of its neighbours. A texel of a small
// mipmap covers many of the sheet's, so at each level only those wholly inside the cell are read.

flat in vec4 v_SheetCell;

vec2 sizeAtLevel(float level) {
    return vec2(max(textureSize(u_Textures, 0).xy >> int(level), 1));
}

// The cell's first texel at a level, and the one after its last. `cell` gives those at level 0.
vec4 cellAtLevel(vec4 cell, float level) {
    vec2 shrink = sizeAtLevel(level) / sizeAtLevel(0.0);
    return vec4(ceil(cell.xy * shrink), floor(cell.zw * shrink));
}

vec4 sampleLevel(vec2 uv, vec4 cell, float level) {
    vec2 size = sizeAtLevel(level);
    vec4 inside = cellAtLevel(cell, level);
    vec2 texel = min(max(uv * size, inside.xy + 0.5), inside.zw - 0.5);
    return textureLod(u_Textures, vec3(texel / size, spriteLayer()), level);
}

vec4 sampleCell(vec2 uv) {
    vec2 layerSize = sizeAtLevel(0.0), sheetSize = layerSize;
#ifdef PADDED_LAYERS
    sheetSize = paddedSize();
#endif
    vec4 cell = round(v_SheetCell * sheetSize.xyxy);
#ifdef TOP_DOWN
    cell.yw = sheetSize.y - cell.wy;
#endif
    vec2 texel = uv * sheetSize;

    // The smallest level at which the cell still has a texel to itself.
    float last = floor(log2(max(min(cell.z - cell.x, cell.w - cell.y), 1.0)) + 0.001);
    vec4 atLast = cellAtLevel(cell, last);
    last -= last > 0.0 && any(greaterThanEqual(atLast.xy, atLast.zw)) ? 1.0 : 0.0;

    float texelsPerPixel = max(length(dFdx(texel)), length(dFdy(texel)));
    float level = min(log2(max(texelsPerPixel, 1.0)), last);
    return mix(sampleLevel(texel / layerSize, cell, floor(level)),
               sampleLevel(texel / layerSize, cell, ceil(level)), fract(level));
}
