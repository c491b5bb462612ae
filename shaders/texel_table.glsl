// A long list that is folded into a texture, 2048 texels to a row.

vec4 filbert_texel(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0);
}
