// Scrambles an integer, one to one: O'Neill's PCG, as Jarzynski and Olano 2020 use it.
//
// To hash several integers, nest the calls: hash_pcg(x + hash_pcg(y)).
highp uint rl_hash_pcg(highp uint value) {
    highp uint state = value * 747796405u + 2891336453u;
    highp uint word = (state ^ (state >> (((state >> 28u) + 4u) & 31u))) * 277803737u;
    return word ^ (word >> 22u);
}

// Internal: the top 24 bits of a hash as a number in [0, 1), which a float holds exactly.
highp float rl_hash_fraction(highp uint hash) {
    // A GPU's division is not exact, and Godot keeps too few decimals of 2^-24.
    return float(hash >> 8u) * 2.4414063e-4 * 2.4414063e-4;
}

// A random number in [0, 1) for each integer: the top 24 bits of hash_pcg.
//
// It is exact. three.js's hash rounds all 32 bits, and can reach 1.
highp float rl_random(highp uint seed) {
    return rl_hash_fraction(rl_hash_pcg(seed));
}

// A dither in [0, 1) that blurs well, from Jimenez 2014, as in three.js.
//
// Pass the centre of a pixel. This is a hash of floats, and is not exact: at 4K, back ends may
// differ by 0.003, and by nearly 1 where the value wraps.
highp float rl_interleaved_gradient_noise(highp vec2 pixel) {
    return fract(52.982918 * fract(0.06711056 * pixel.x + 0.00583715 * pixel.y));
}

// The same on the negative side.
const highp float RL_NOISE_MIN = -2147483520.0;

// The last float below 2^31. Beyond it, a noise is constant along that axis.
const highp float RL_NOISE_MAX = 2147483520.0;

// Internal: the hash that lookup3's state ends in.
highp uint rl_lookup3_final(highp uvec3 state) {
    highp uint c1 = (state.z ^ state.y) - ((state.y << 14u) | (state.y >> 18u));
    highp uint a1 = (state.x ^ c1) - ((c1 << 11u) | (c1 >> 21u));
    highp uint b1 = (state.y ^ a1) - ((a1 << 25u) | (a1 >> 7u));
    highp uint c2 = (c1 ^ b1) - ((b1 << 16u) | (b1 >> 16u));
    highp uint a2 = (a1 ^ c2) - ((c2 << 4u) | (c2 >> 28u));
    highp uint b2 = (b1 ^ a2) - ((a2 << 14u) | (a2 >> 18u));
    return (c2 ^ b2) - ((b2 << 24u) | (b2 >> 8u));
}

// Internal: Jenkins's lookup3 of two keys.
highp uint rl_lookup3_2d(highp ivec2 keys) {
    highp uvec2 bits = uvec2(keys);
    return rl_lookup3_final(uvec3(bits, 0u) + 3735928580u);
}

// A conversion that stops at the ends of the range.
highp int rl_to_int(highp float x) {
    return int(clamp(x, -2147483648.0, 2147483520.0));
}

// One random number in [0, 1) for each unit square.
//
// It is MaterialX's within 2^-24, and the same on every back end.
highp float rl_noise_cell_2d(highp vec2 uv) {
    highp vec2 point = min(max(uv, vec2(RL_NOISE_MIN)), vec2(RL_NOISE_MAX));
    highp vec2 value = floor(point);
    return rl_hash_fraction(rl_lookup3_2d(ivec2(rl_to_int(value.x), rl_to_int(value.y))));
}

// Internal: Jenkins's lookup3 of three keys.
highp uint rl_lookup3(highp ivec3 keys) {
    return rl_lookup3_final(uvec3(keys) + 3735928584u);
}

// One random number in [0, 1) for each unit cube.
//
// It is MaterialX's within 2^-24, and the same on every back end.
highp float rl_noise_cell(highp vec3 position) {
    highp vec3 point = min(max(position, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX));
    highp vec3 value = floor(point);
    return rl_hash_fraction(
        rl_lookup3(ivec3(rl_to_int(value.x), rl_to_int(value.y), rl_to_int(value.z)))
    );
}

// Internal: u + v, with the signs that a hash's two lowest bits choose.
highp float rl_perlin_sum(highp uint hash, highp float u, highp float v) {
    highp float first = (hash & 1u) == 1u ? -u : u;
    return (hash & 2u) == 2u ? first - v : first + v;
}

// Internal: the height of a corner's slope, one of 8, at an offset from that corner.
highp float rl_perlin_corner_2d(highp ivec2 corner, highp vec2 offset) {
    highp uint hash = rl_lookup3_2d(corner);
    highp vec2 uv = (hash & 4u) == 0u ? offset : offset.yx;
    return rl_perlin_sum(hash, uv.x, 2.0 * uv.y);
}

// Internal: 6 t^5 - 15 t^4 + 10 t^3, whose slope and curvature are 0 at both ends.
highp float rl_perlin_fade(highp float t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// Internal: the blend of a corner and the next one along x.
highp float rl_perlin_edge_2d(highp ivec2 corner, highp vec2 offset) {
    highp ivec2 next = ivec2(corner.x + 1, corner.y);
    highp float low = rl_perlin_corner_2d(corner, offset);
    highp float high = rl_perlin_corner_2d(next, offset - vec2(1.0, 0.0));
    return mix(low, high, rl_perlin_fade(offset.x));
}

// Smooth hills and hollows over a plane: Perlin's gradient noise, as in MaterialX.
//
// It stays within 1 of 0, and is 0 where both coordinates are whole.
highp float rl_noise_perlin_2d(highp vec2 uv) {
    highp vec2 point = min(max(uv, vec2(RL_NOISE_MIN)), vec2(RL_NOISE_MAX));
    highp vec2 value = floor(point);
    highp ivec2 cell = ivec2(rl_to_int(value.x), rl_to_int(value.y));
    highp vec2 offset = fract(point);
    highp float low = rl_perlin_edge_2d(cell, offset);
    highp float high = rl_perlin_edge_2d(ivec2(cell.x, cell.y + 1), offset - vec2(0.0, 1.0));
    return 0.6616 * mix(low, high, rl_perlin_fade(offset.y));
}

// Internal: the height of a corner's slope, one of 12, at an offset from that corner.
highp float rl_perlin_corner(highp ivec3 corner, highp vec3 offset) {
    highp uint hash = rl_lookup3(corner);
    highp float u = (hash & 8u) == 0u ? offset.x : offset.y;
    highp float x_or_z = (hash & 13u) == 12u ? offset.x : offset.z;
    return rl_perlin_sum(hash, u, (hash & 12u) == 0u ? offset.y : x_or_z);
}

// Internal: the blend of a corner and the next one along x.
highp float rl_perlin_edge(highp ivec3 corner, highp vec3 offset) {
    highp ivec3 next = ivec3(corner.x + 1, corner.yz);
    highp float low = rl_perlin_corner(corner, offset);
    highp float high = rl_perlin_corner(next, offset - vec3(1.0, 0.0, 0.0));
    return mix(low, high, rl_perlin_fade(offset.x));
}

// Internal: the blend of an edge and the next one along y.
highp float rl_perlin_face(highp ivec3 corner, highp vec3 offset) {
    highp ivec3 next = ivec3(corner.x, corner.y + 1, corner.z);
    highp float low = rl_perlin_edge(corner, offset);
    highp float high = rl_perlin_edge(next, offset - vec3(0.0, 1.0, 0.0));
    return mix(low, high, rl_perlin_fade(offset.y));
}

// Internal: the blend of a face and the next one along z, at a point whose cell fits an integer.
highp float rl_perlin_cube(highp vec3 point) {
    highp vec3 value = floor(point);
    highp ivec3 cell = ivec3(rl_to_int(value.x), rl_to_int(value.y), rl_to_int(value.z));
    highp vec3 offset = fract(point);
    highp ivec3 next = ivec3(cell.xy, cell.z + 1);
    highp float low = rl_perlin_face(cell, offset);
    highp float high = rl_perlin_face(next, offset - vec3(0.0, 0.0, 1.0));
    return 0.982 * mix(low, high, rl_perlin_fade(offset.z));
}

// Smooth lumps in space: Perlin's gradient noise, as in MaterialX.
//
// It stays within 1.018 of 0, and is 0 where all coordinates are whole.
highp float rl_noise_perlin(highp vec3 position) {
    return rl_perlin_cube(min(max(position, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX)));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// Internal: the square root, and 0 for 0 or less.
highp float rl_root(highp float x) {
    return x > RL_MIN_NORMAL ? sqrt(max(x, RL_MIN_NORMAL)) : 0.0;
}

// Cells over a plane: the distance to the nearest of points that are scattered one to a square.
//
// This is Worley's noise, as in MaterialX. jitter moves each point from its square's centre, and is
// usually in [0, 1]. The result is then below 1.415, and rarely above 1.
highp float rl_noise_worley_2d(highp vec2 uv, highp float jitter) {
    highp vec2 point = min(max(uv, vec2(RL_NOISE_MIN)), vec2(RL_NOISE_MAX));
    highp vec2 value = floor(point);
    highp ivec2 cell = ivec2(rl_to_int(value.x), rl_to_int(value.y));
    highp vec2 to_centre = 0.5 - fract(point);
    // The square of MaterialX's largest result.
    highp float nearest = 1e6;
    for (highp uint y = 0u; y < 3u; y++) {
        for (highp uint x = 0u; x < 3u; x++) {
            highp ivec2 across = ivec2(uvec2(x, y)) - 1;
            highp ivec2 neighbour = cell + across;
            highp float first = rl_hash_fraction(rl_lookup3(ivec3(neighbour, 0)));
            highp float second = rl_hash_fraction(rl_lookup3(ivec3(neighbour, 1)));
            highp vec2 shift = vec2(first, second) - 0.5;
            highp vec2 to_point = vec2(across) + to_centre + jitter * shift;
            nearest = min(nearest, dot(to_point, to_point));
        }
    }
    return rl_root(nearest);
}

// Internal: stirs lookup3's state, so that it can take more keys.
highp uvec3 rl_lookup3_mix(highp uvec3 state) {
    highp uint a1 = (state.x - state.z) ^ ((state.z << 4u) | (state.z >> 28u));
    highp uint c1 = state.z + state.y;
    highp uint b1 = (state.y - a1) ^ ((a1 << 6u) | (a1 >> 26u));
    highp uint a2 = a1 + c1;
    highp uint c2 = (c1 - b1) ^ ((b1 << 8u) | (b1 >> 24u));
    highp uint b2 = b1 + a2;
    highp uint a3 = (a2 - c2) ^ ((c2 << 16u) | (c2 >> 16u));
    highp uint c3 = c2 + b2;
    highp uint b3 = (b2 - a3) ^ ((a3 << 19u) | (a3 >> 13u));
    highp uint a4 = a3 + c3;
    return uvec3(a4, b3 + a4, (c3 - b3) ^ ((b3 << 4u) | (b3 >> 28u)));
}

// Internal: Jenkins's lookup3 of four keys, for each last key from 0 to 2.
highp uvec3 rl_lookup3_rgb(highp ivec3 keys) {
    highp uvec3 state = rl_lookup3_mix(uvec3(keys) + 3735928588u);
    highp uvec3 second = uvec3(state.x + 1u, state.yz);
    highp uvec3 third = uvec3(state.x + 2u, state.yz);
    return uvec3(rl_lookup3_final(state), rl_lookup3_final(second), rl_lookup3_final(third));
}

// Internal: where a cell's point lies from its centre, by up to 0.5 on each axis.
highp vec3 rl_worley_shift(highp ivec3 cell) {
    highp uvec3 hash = rl_lookup3_rgb(cell);
    return vec3(rl_hash_fraction(hash.x), rl_hash_fraction(hash.y), rl_hash_fraction(hash.z)) - 0.5;
}

// Cells in space: the distance to the nearest of points that are scattered one to a cube.
//
// This is Worley's noise, as in MaterialX. jitter moves each point from its cube's centre, and is
// usually in [0, 1]. The result is then below 1.733, and rarely above 1.
highp float rl_noise_worley(highp vec3 position, highp float jitter) {
    highp vec3 point = min(max(position, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX));
    highp vec3 value = floor(point);
    highp ivec3 cell = ivec3(rl_to_int(value.x), rl_to_int(value.y), rl_to_int(value.z));
    highp vec3 to_centre = 0.5 - fract(point);
    // The square of MaterialX's largest result.
    highp float nearest = 1e6;
    for (highp uint z = 0u; z < 3u; z++) {
        for (highp uint y = 0u; y < 3u; y++) {
            for (highp uint x = 0u; x < 3u; x++) {
                highp ivec3 across = ivec3(uvec3(x, y, z)) - 1;
                highp vec3 shift = rl_worley_shift(cell + across);
                highp vec3 to_point = vec3(across) + to_centre + jitter * shift;
                nearest = min(nearest, dot(to_point, to_point));
            }
        }
    }
    return rl_root(nearest);
}

// Clouds and terrain: the sum of up to 8 octaves of noise_perlin, as in MaterialX.
//
// Each octave is lacunarity times as fine as the one before, and diminish times as strong. They are
// usually 2 and 0.5. The sum is not normalised. Back ends may round the finer octaves' positions
// apart, unless the lacunarity is a power of two.
highp float rl_noise_fractal(
    highp vec3 position,
    highp uint octaves,
    highp float lacunarity,
    highp float diminish
) {
    // Eight such factors stay finite.
    highp float gain = min(max(diminish, -10000.0), 10000.0);
    highp vec3 point = min(max(position, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX));
    highp float amplitude = 1.0;
    highp float sum = 0.0;
    for (highp uint i = 0u; i < min(octaves, 8u); i++) {
        sum = amplitude * rl_perlin_cube(point) + sum;
        amplitude *= gain;
        point = min(max(point * lacunarity, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX));
    }
    return sum;
}
