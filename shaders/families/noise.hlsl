// Scrambles an integer, one to one: O'Neill's PCG, as Jarzynski and Olano 2020 use it.
//
// To hash several integers, nest the calls: hash_pcg(x + hash_pcg(y)).
uint rl_hash_pcg(uint value) {
    uint state = value * 747796405u + 2891336453u;
    uint word = (state ^ (state >> ((state >> 28u) + 4u))) * 277803737u;
    return word ^ (word >> 22u);
}

// Internal: the top 24 bits of a hash as a number in [0, 1), which a float holds exactly.
float rl_hash_fraction(uint hash) {
    // A GPU's division is not exact, and Godot keeps too few decimals of 2^-24.
    return float(hash >> 8u) * 2.4414063e-4 * 2.4414063e-4;
}

// A random number in [0, 1) for each integer: the top 24 bits of hash_pcg.
//
// It is exact. three.js's hash rounds all 32 bits, and can reach 1.
float rl_random(uint seed) {
    return rl_hash_fraction(rl_hash_pcg(seed));
}

// A dither in [0, 1) that blurs well, from Jimenez 2014, as in three.js.
//
// Pass the centre of a pixel. This is a hash of floats, and is not exact: at 4K, back ends may
// differ by 0.003, and by nearly 1 where the value wraps.
float rl_interleaved_gradient_noise(float2 pixel) {
    return frac(52.982918 * frac(0.06711056 * pixel.x + 0.00583715 * pixel.y));
}

// The same on the negative side.
static const float RL_NOISE_MIN = -2147483520.0;

// The last float below 2^31. Beyond it, a noise is constant along that axis.
static const float RL_NOISE_MAX = 2147483520.0;

// Internal: the hash that lookup3's state ends in.
uint rl_lookup3_final(uint3 state) {
    uint c1 = (state.z ^ state.y) - ((state.y << 14u) | (state.y >> 18u));
    uint a1 = (state.x ^ c1) - ((c1 << 11u) | (c1 >> 21u));
    uint b1 = (state.y ^ a1) - ((a1 << 25u) | (a1 >> 7u));
    uint c2 = (c1 ^ b1) - ((b1 << 16u) | (b1 >> 16u));
    uint a2 = (a1 ^ c2) - ((c2 << 4u) | (c2 >> 28u));
    uint b2 = (b1 ^ a2) - ((a2 << 14u) | (a2 >> 18u));
    return (c2 ^ b2) - ((b2 << 24u) | (b2 >> 8u));
}

// Internal: Jenkins's lookup3 of two keys.
uint rl_lookup3_2d(int2 keys) {
    uint2 bits = uint2(keys);
    return rl_lookup3_final(uint3(bits, 0u) + 3735928580u);
}

// A conversion that stops at the ends of the range.
int rl_to_int(float x) {
    return int(clamp(x, -2147483648.0, 2147483520.0));
}

// One random number in [0, 1) for each unit square.
//
// It is MaterialX's within 2^-24, and the same on every back end.
float rl_noise_cell_2d(float2 uv) {
    float2 point_ = min(max(uv, (float2)RL_NOISE_MIN), (float2)RL_NOISE_MAX);
    float2 value = floor(point_);
    return rl_hash_fraction(rl_lookup3_2d(int2(rl_to_int(value.x), rl_to_int(value.y))));
}

// Internal: Jenkins's lookup3 of three keys.
uint rl_lookup3(int3 keys) {
    return rl_lookup3_final(uint3(keys) + 3735928584u);
}

// One random number in [0, 1) for each unit cube.
//
// It is MaterialX's within 2^-24, and the same on every back end.
float rl_noise_cell(float3 position) {
    float3 point_ = min(max(position, (float3)RL_NOISE_MIN), (float3)RL_NOISE_MAX);
    float3 value = floor(point_);
    return rl_hash_fraction(
        rl_lookup3(int3(rl_to_int(value.x), rl_to_int(value.y), rl_to_int(value.z)))
    );
}

// Internal: u + v, with the signs that a hash's two lowest bits choose.
float rl_perlin_sum(uint hash, float u, float v) {
    float first = (hash & 1u) == 1u ? -u : u;
    return (hash & 2u) == 2u ? first - v : first + v;
}

// Internal: the height of a corner's slope, one of 8, at an offset from that corner.
float rl_perlin_corner_2d(int2 corner, float2 offset) {
    uint hash = rl_lookup3_2d(corner);
    float2 uv = (hash & 4u) == 0u ? offset : offset.yx;
    return rl_perlin_sum(hash, uv.x, 2.0 * uv.y);
}

// Internal: 6 t^5 - 15 t^4 + 10 t^3, whose slope and curvature are 0 at both ends.
float rl_perlin_fade(float t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// Internal: the blend of a corner and the next one along x.
float rl_perlin_edge_2d(int2 corner, float2 offset) {
    int2 next = int2(corner.x + 1, corner.y);
    float low = rl_perlin_corner_2d(corner, offset);
    float high = rl_perlin_corner_2d(next, offset - float2(1.0, 0.0));
    return lerp(low, high, rl_perlin_fade(offset.x));
}

// Smooth hills and hollows over a plane: Perlin's gradient noise, as in MaterialX.
//
// It stays within 1 of 0, and is 0 where both coordinates are whole.
float rl_noise_perlin_2d(float2 uv) {
    float2 point_ = min(max(uv, (float2)RL_NOISE_MIN), (float2)RL_NOISE_MAX);
    float2 value = floor(point_);
    int2 cell = int2(rl_to_int(value.x), rl_to_int(value.y));
    float2 offset = frac(point_);
    float low = rl_perlin_edge_2d(cell, offset);
    float high = rl_perlin_edge_2d(int2(cell.x, cell.y + 1), offset - float2(0.0, 1.0));
    return 0.6616 * lerp(low, high, rl_perlin_fade(offset.y));
}

// Internal: the height of a corner's slope, one of 12, at an offset from that corner.
float rl_perlin_corner(int3 corner, float3 offset) {
    uint hash = rl_lookup3(corner);
    float u = (hash & 8u) == 0u ? offset.x : offset.y;
    float x_or_z = (hash & 13u) == 12u ? offset.x : offset.z;
    return rl_perlin_sum(hash, u, (hash & 12u) == 0u ? offset.y : x_or_z);
}

// Internal: the blend of a corner and the next one along x.
float rl_perlin_edge(int3 corner, float3 offset) {
    int3 next = int3(corner.x + 1, corner.yz);
    float low = rl_perlin_corner(corner, offset);
    float high = rl_perlin_corner(next, offset - float3(1.0, 0.0, 0.0));
    return lerp(low, high, rl_perlin_fade(offset.x));
}

// Internal: the blend of an edge and the next one along y.
float rl_perlin_face(int3 corner, float3 offset) {
    int3 next = int3(corner.x, corner.y + 1, corner.z);
    float low = rl_perlin_edge(corner, offset);
    float high = rl_perlin_edge(next, offset - float3(0.0, 1.0, 0.0));
    return lerp(low, high, rl_perlin_fade(offset.y));
}

// Internal: the blend of a face and the next one along z, at a point whose cell fits an integer.
float rl_perlin_cube(float3 point_) {
    float3 value = floor(point_);
    int3 cell = int3(rl_to_int(value.x), rl_to_int(value.y), rl_to_int(value.z));
    float3 offset = frac(point_);
    int3 next = int3(cell.xy, cell.z + 1);
    float low = rl_perlin_face(cell, offset);
    float high = rl_perlin_face(next, offset - float3(0.0, 0.0, 1.0));
    return 0.982 * lerp(low, high, rl_perlin_fade(offset.z));
}

// Smooth lumps in space: Perlin's gradient noise, as in MaterialX.
//
// It stays within 1.018 of 0, and is 0 where all coordinates are whole.
float rl_noise_perlin(float3 position) {
    return rl_perlin_cube(min(max(position, (float3)RL_NOISE_MIN), (float3)RL_NOISE_MAX));
}

// The smallest normal float. A GPU may take a smaller one for 0.
static const float RL_MIN_NORMAL = 1.1754944e-38;

// Internal: the square root, and 0 for 0 or less.
float rl_root(float x) {
    return x > RL_MIN_NORMAL ? sqrt(max(x, RL_MIN_NORMAL)) : 0.0;
}

// Cells over a plane: the distance to the nearest of points that are scattered one to a square.
//
// This is Worley's noise, as in MaterialX. jitter moves each point from its square's centre, and is
// usually in [0, 1]. The result is then below 1.415, and rarely above 1.
float rl_noise_worley_2d(float2 uv, float jitter) {
    float2 point_ = min(max(uv, (float2)RL_NOISE_MIN), (float2)RL_NOISE_MAX);
    float2 value = floor(point_);
    int2 cell = int2(rl_to_int(value.x), rl_to_int(value.y));
    float2 to_centre = 0.5 - frac(point_);
    // The square of MaterialX's largest result.
    float nearest = 1e6;
    for (uint y = 0u; y < 3u; y++) {
        for (uint x = 0u; x < 3u; x++) {
            int2 across = int2(uint2(x, y)) - 1;
            int2 neighbour = cell + across;
            float first = rl_hash_fraction(rl_lookup3(int3(neighbour, 0)));
            float second = rl_hash_fraction(rl_lookup3(int3(neighbour, 1)));
            float2 shift = float2(first, second) - 0.5;
            float2 to_point = float2(across) + to_centre + jitter * shift;
            nearest = min(nearest, dot(to_point, to_point));
        }
    }
    return rl_root(nearest);
}

// Internal: stirs lookup3's state, so that it can take more keys.
uint3 rl_lookup3_mix(uint3 state) {
    uint a1 = (state.x - state.z) ^ ((state.z << 4u) | (state.z >> 28u));
    uint c1 = state.z + state.y;
    uint b1 = (state.y - a1) ^ ((a1 << 6u) | (a1 >> 26u));
    uint a2 = a1 + c1;
    uint c2 = (c1 - b1) ^ ((b1 << 8u) | (b1 >> 24u));
    uint b2 = b1 + a2;
    uint a3 = (a2 - c2) ^ ((c2 << 16u) | (c2 >> 16u));
    uint c3 = c2 + b2;
    uint b3 = (b2 - a3) ^ ((a3 << 19u) | (a3 >> 13u));
    uint a4 = a3 + c3;
    return uint3(a4, b3 + a4, (c3 - b3) ^ ((b3 << 4u) | (b3 >> 28u)));
}

// Internal: Jenkins's lookup3 of four keys, for each last key from 0 to 2.
uint3 rl_lookup3_rgb(int3 keys) {
    uint3 state = rl_lookup3_mix(uint3(keys) + 3735928588u);
    uint3 second = uint3(state.x + 1u, state.yz);
    uint3 third = uint3(state.x + 2u, state.yz);
    return uint3(rl_lookup3_final(state), rl_lookup3_final(second), rl_lookup3_final(third));
}

// Internal: where a cell's point lies from its centre, by up to 0.5 on each axis.
float3 rl_worley_shift(int3 cell) {
    uint3 hash = rl_lookup3_rgb(cell);
    return float3(rl_hash_fraction(hash.x), rl_hash_fraction(hash.y), rl_hash_fraction(hash.z))
        - 0.5;
}

// Cells in space: the distance to the nearest of points that are scattered one to a cube.
//
// This is Worley's noise, as in MaterialX. jitter moves each point from its cube's centre, and is
// usually in [0, 1]. The result is then below 1.733, and rarely above 1.
float rl_noise_worley(float3 position, float jitter) {
    float3 point_ = min(max(position, (float3)RL_NOISE_MIN), (float3)RL_NOISE_MAX);
    float3 value = floor(point_);
    int3 cell = int3(rl_to_int(value.x), rl_to_int(value.y), rl_to_int(value.z));
    float3 to_centre = 0.5 - frac(point_);
    // The square of MaterialX's largest result.
    float nearest = 1e6;
    for (uint z = 0u; z < 3u; z++) {
        for (uint y = 0u; y < 3u; y++) {
            for (uint x = 0u; x < 3u; x++) {
                int3 across = int3(uint3(x, y, z)) - 1;
                float3 shift = rl_worley_shift(cell + across);
                float3 to_point = float3(across) + to_centre + jitter * shift;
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
float rl_noise_fractal(float3 position, uint octaves, float lacunarity, float diminish) {
    // Eight such factors stay finite.
    float gain = min(max(diminish, -10000.0), 10000.0);
    float3 point_ = min(max(position, (float3)RL_NOISE_MIN), (float3)RL_NOISE_MAX);
    float amplitude = 1.0;
    float sum = 0.0;
    for (uint i = 0u; i < min(octaves, 8u); i++) {
        sum = amplitude * rl_perlin_cube(point_) + sum;
        amplitude *= gain;
        point_ = min(max(point_ * lacunarity, (float3)RL_NOISE_MIN), (float3)RL_NOISE_MAX);
    }
    return sum;
}
