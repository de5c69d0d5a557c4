precision highp int;

uint countOneBits(uint x) {
    x -= (x >> 1) & 0x55555555u;
    x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);
    return (((x + (x >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

uint reverseBits(uint x) {
    uint reversed = 0u;
    for (int bit = 0; bit < 32; bit++) reversed |= ((x >> bit) & 1u) << (31 - bit);
    return reversed;
}

uint firstLeadingBit(uint x) {
    for (int shift = 1; shift < 32; shift *= 2) x |= x >> shift;
    return countOneBits(x) - 1u;
}

uint firstTrailingBit(uint x) {
    return firstLeadingBit(x & (0u - x));
}

