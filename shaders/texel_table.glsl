// An array of vec4s that is stored in a texture, 2048 texels to a row. OpenGL ES 3.0 has no buffer
// textures, and a uniform block is too small.

vec4 tableTexel(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0);
}

// Three texels in a row, as the columns of a matrix.
mat3x4 tableMatrix(sampler2D table, int first) {
    return mat3x4(tableTexel(table, first), tableTexel(table, first + 1), tableTexel(table, first + 2));
}
