// The bit fields of v_TexIndex, which `two_d/tex_index.rs` packs. It is negative with no image.

const int FILBERT_LAYER_BITS = 8, FILBERT_SIDE_BITS = 11, FILBERT_CURVE_COUNT_BITS = 10;

flat in int v_TexIndex;

int filbert_bits(int first, int count) {
    return (v_TexIndex >> first) & ((1 << count) - 1);
}

// For an image: its layer of u_Textures, and its size there if it does not fill that.
float filbert_layer() {
    return float(filbert_bits(0, FILBERT_LAYER_BITS));
}

vec2 filbert_paddedSize() {
    return vec2(filbert_bits(FILBERT_LAYER_BITS, FILBERT_SIDE_BITS),
                filbert_bits(FILBERT_LAYER_BITS + FILBERT_SIDE_BITS, FILBERT_SIDE_BITS));
}

// For a glyph: how many curves it has, and the first of them.
int filbert_curveCount() {
    return filbert_bits(0, FILBERT_CURVE_COUNT_BITS);
}

int filbert_firstCurve() {
    return v_TexIndex >> FILBERT_CURVE_COUNT_BITS;
}
