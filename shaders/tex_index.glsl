// The bit fields of v_TexIndex, which `two_d/tex_index.rs` packs. It is negative with no image.

const int LAYER_BITS = 8, SIDE_BITS = 11, CURVE_COUNT_BITS = 10;

flat in int v_TexIndex;

int texIndexBits(int first, int count) {
    return (v_TexIndex >> first) & ((1 << count) - 1);
}

// An image's layer of u_Textures.
float spriteLayer() {
    return float(texIndexBits(0, LAYER_BITS));
}

// An image's size in texels, if it does not fill its layer.
vec2 paddedSize() {
    return vec2(texIndexBits(LAYER_BITS, SIDE_BITS),
                texIndexBits(LAYER_BITS + SIDE_BITS, SIDE_BITS));
}

// How many curves a glyph has.
int curveCount() {
    return texIndexBits(0, CURVE_COUNT_BITS);
}

// The index of a glyph's first curve in u_Curves.
int firstCurve() {
    return v_TexIndex >> CURVE_COUNT_BITS;
}
