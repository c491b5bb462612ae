// How the light probes are stored. Each has a square tile, and the tiles lie in rows.
//
// A tile's alpha is an octahedral map of how near the nearest wall is in each direction: 1 over its
// distance. The colours of its first six texels are an ambient cube: the light on a surface that faces
// +x, -x, +y, -y, +z and -z. The seventh is how far the probe has been moved, plus 1. That is 0 while the
// probe is unknown, and below 0 if it is inside something.

const int PROBE_TILE = 12, PROBE_TILES_IN_A_ROW = 128;

ivec2 probeTile(int slot) {
    return ivec2(slot % PROBE_TILES_IN_A_ROW, slot / PROBE_TILES_IN_A_ROW);
}
