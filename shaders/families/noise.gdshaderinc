// Scrambles an integer, one to one: O'Neill's PCG, as Jarzynski and Olano 2020 use it.
//
// To hash several integers, nest the calls: hash_pcg(x + hash_pcg(y)).
uint rl_hash_pcg(uint p_value) {
    uint p_state = p_value * 747796405u + 2891336453u;
    uint p_word = (p_state ^ (p_state >> (((p_state >> 28u) + 4u) & 31u))) * 277803737u;
    return p_word ^ (p_word >> 22u);
}

// Internal: the top 24 bits of a hash as a number in [0, 1), which a float holds exactly.
float rl_hash_fraction(uint p_hash) {
    // A GPU's division is not exact, and Godot keeps too few decimals of 2^-24.
    return float(p_hash >> 8u) * 2.4414063e-4 * 2.4414063e-4;
}

// A random number in [0, 1) for each integer: the top 24 bits of hash_pcg.
//
// It is exact. three.js's hash rounds all 32 bits, and can reach 1.
float rl_random(uint p_seed) {
    return rl_hash_fraction(rl_hash_pcg(p_seed));
}

// A dither in [0, 1) that blurs well, from Jimenez 2014, as in three.js.
//
// Pass the centre of a pixel. This is a hash of floats, and is not exact: at 4K, back ends may
// differ by 0.003, and by nearly 1 where the value wraps.
float rl_interleaved_gradient_noise(vec2 p_pixel) {
    return fract(52.982918 * fract(0.06711056 * p_pixel.x + 0.00583715 * p_pixel.y));
}

// The same on the negative side.
const float RL_NOISE_MIN = -2147483520.0;

// The last float below 2^31. Beyond it, a noise is constant along that axis.
const float RL_NOISE_MAX = 2147483520.0;

// Internal: the hash that lookup3's state ends in.
uint rl_lookup3_final(uvec3 p_state) {
    uint p_c1 = (p_state.z ^ p_state.y) - ((p_state.y << 14u) | (p_state.y >> 18u));
    uint p_a1 = (p_state.x ^ p_c1) - ((p_c1 << 11u) | (p_c1 >> 21u));
    uint p_b1 = (p_state.y ^ p_a1) - ((p_a1 << 25u) | (p_a1 >> 7u));
    uint p_c2 = (p_c1 ^ p_b1) - ((p_b1 << 16u) | (p_b1 >> 16u));
    uint p_a2 = (p_a1 ^ p_c2) - ((p_c2 << 4u) | (p_c2 >> 28u));
    uint p_b2 = (p_b1 ^ p_a2) - ((p_a2 << 14u) | (p_a2 >> 18u));
    return (p_c2 ^ p_b2) - ((p_b2 << 24u) | (p_b2 >> 8u));
}

// Internal: Jenkins's lookup3 of two keys.
uint rl_lookup3_2d(ivec2 p_keys) {
    uvec2 p_bits = uvec2(p_keys);
    return rl_lookup3_final(uvec3(p_bits, 0u) + 3735928580u);
}

// A conversion that stops at the ends of the range.
int rl_to_int(float p_x) {
    return int(clamp(p_x, -2147483648.0, 2147483520.0));
}

// One random number in [0, 1) for each unit square.
//
// It is MaterialX's within 2^-24, and the same on every back end.
float rl_noise_cell_2d(vec2 p_uv) {
    vec2 p_point = min(max(p_uv, vec2(RL_NOISE_MIN)), vec2(RL_NOISE_MAX));
    vec2 p_value = floor(p_point);
    return rl_hash_fraction(rl_lookup3_2d(ivec2(rl_to_int(p_value.x), rl_to_int(p_value.y))));
}

// Internal: Jenkins's lookup3 of three keys.
uint rl_lookup3(ivec3 p_keys) {
    return rl_lookup3_final(uvec3(p_keys) + 3735928584u);
}

// One random number in [0, 1) for each unit cube.
//
// It is MaterialX's within 2^-24, and the same on every back end.
float rl_noise_cell(vec3 p_position) {
    vec3 p_point = min(max(p_position, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX));
    vec3 p_value = floor(p_point);
    return rl_hash_fraction(
        rl_lookup3(ivec3(rl_to_int(p_value.x), rl_to_int(p_value.y), rl_to_int(p_value.z)))
    );
}

// Internal: u + v, with the signs that a hash's two lowest bits choose.
float rl_perlin_sum(uint p_hash, float p_u, float p_v) {
    float p_first = (p_hash & 1u) == 1u ? -p_u : p_u;
    return (p_hash & 2u) == 2u ? p_first - p_v : p_first + p_v;
}

// Internal: the height of a corner's slope, one of 8, at an offset from that corner.
float rl_perlin_corner_2d(ivec2 p_corner, vec2 p_offset) {
    uint p_hash = rl_lookup3_2d(p_corner);
    vec2 p_uv = (p_hash & 4u) == 0u ? p_offset : p_offset.yx;
    return rl_perlin_sum(p_hash, p_uv.x, 2.0 * p_uv.y);
}

// Internal: 6 t^5 - 15 t^4 + 10 t^3, whose slope and curvature are 0 at both ends.
float rl_perlin_fade(float p_t) {
    return p_t * p_t * p_t * (p_t * (p_t * 6.0 - 15.0) + 10.0);
}

// Internal: the blend of a corner and the next one along x.
float rl_perlin_edge_2d(ivec2 p_corner, vec2 p_offset) {
    ivec2 p_next = ivec2(p_corner.x + 1, p_corner.y);
    float p_low = rl_perlin_corner_2d(p_corner, p_offset);
    float p_high = rl_perlin_corner_2d(p_next, p_offset - vec2(1.0, 0.0));
    return mix(p_low, p_high, rl_perlin_fade(p_offset.x));
}

// Smooth hills and hollows over a plane: Perlin's gradient noise, as in MaterialX.
//
// It stays within 1 of 0, and is 0 where both coordinates are whole.
float rl_noise_perlin_2d(vec2 p_uv) {
    vec2 p_point = min(max(p_uv, vec2(RL_NOISE_MIN)), vec2(RL_NOISE_MAX));
    vec2 p_value = floor(p_point);
    ivec2 p_cell = ivec2(rl_to_int(p_value.x), rl_to_int(p_value.y));
    vec2 p_offset = fract(p_point);
    float p_low = rl_perlin_edge_2d(p_cell, p_offset);
    float p_high = rl_perlin_edge_2d(ivec2(p_cell.x, p_cell.y + 1), p_offset - vec2(0.0, 1.0));
    return 0.6616 * mix(p_low, p_high, rl_perlin_fade(p_offset.y));
}

// Internal: the height of a corner's slope, one of 12, at an offset from that corner.
float rl_perlin_corner(ivec3 p_corner, vec3 p_offset) {
    uint p_hash = rl_lookup3(p_corner);
    float p_u = (p_hash & 8u) == 0u ? p_offset.x : p_offset.y;
    float p_x_or_z = (p_hash & 13u) == 12u ? p_offset.x : p_offset.z;
    return rl_perlin_sum(p_hash, p_u, (p_hash & 12u) == 0u ? p_offset.y : p_x_or_z);
}

// Internal: the blend of a corner and the next one along x.
float rl_perlin_edge(ivec3 p_corner, vec3 p_offset) {
    ivec3 p_next = ivec3(p_corner.x + 1, p_corner.yz);
    float p_low = rl_perlin_corner(p_corner, p_offset);
    float p_high = rl_perlin_corner(p_next, p_offset - vec3(1.0, 0.0, 0.0));
    return mix(p_low, p_high, rl_perlin_fade(p_offset.x));
}

// Internal: the blend of an edge and the next one along y.
float rl_perlin_face(ivec3 p_corner, vec3 p_offset) {
    ivec3 p_next = ivec3(p_corner.x, p_corner.y + 1, p_corner.z);
    float p_low = rl_perlin_edge(p_corner, p_offset);
    float p_high = rl_perlin_edge(p_next, p_offset - vec3(0.0, 1.0, 0.0));
    return mix(p_low, p_high, rl_perlin_fade(p_offset.y));
}

// Internal: the blend of a face and the next one along z, at a point whose cell fits an integer.
float rl_perlin_cube(vec3 p_point) {
    vec3 p_value = floor(p_point);
    ivec3 p_cell = ivec3(rl_to_int(p_value.x), rl_to_int(p_value.y), rl_to_int(p_value.z));
    vec3 p_offset = fract(p_point);
    ivec3 p_next = ivec3(p_cell.xy, p_cell.z + 1);
    float p_low = rl_perlin_face(p_cell, p_offset);
    float p_high = rl_perlin_face(p_next, p_offset - vec3(0.0, 0.0, 1.0));
    return 0.982 * mix(p_low, p_high, rl_perlin_fade(p_offset.z));
}

// Smooth lumps in space: Perlin's gradient noise, as in MaterialX.
//
// It stays within 1.018 of 0, and is 0 where all coordinates are whole.
float rl_noise_perlin(vec3 p_position) {
    return rl_perlin_cube(min(max(p_position, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX)));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// Internal: the square root, and 0 for 0 or less.
float rl_root(float p_x) {
    return p_x > RL_MIN_NORMAL ? sqrt(max(p_x, RL_MIN_NORMAL)) : 0.0;
}

// Cells over a plane: the distance to the nearest of points that are scattered one to a square.
//
// This is Worley's noise, as in MaterialX. jitter moves each point from its square's centre, and is
// usually in [0, 1]. The result is then below 1.415, and rarely above 1.
float rl_noise_worley_2d(vec2 p_uv, float p_jitter) {
    vec2 p_point = min(max(p_uv, vec2(RL_NOISE_MIN)), vec2(RL_NOISE_MAX));
    vec2 p_value = floor(p_point);
    ivec2 p_cell = ivec2(rl_to_int(p_value.x), rl_to_int(p_value.y));
    vec2 p_to_centre = 0.5 - fract(p_point);
    // The square of MaterialX's largest result.
    float p_nearest = 1e6;
    for (uint p_y = 0u; p_y < 3u; p_y++) {
        for (uint p_x = 0u; p_x < 3u; p_x++) {
            ivec2 p_across = ivec2(uvec2(p_x, p_y)) - 1;
            ivec2 p_neighbour = p_cell + p_across;
            float p_first = rl_hash_fraction(rl_lookup3(ivec3(p_neighbour, 0)));
            float p_second = rl_hash_fraction(rl_lookup3(ivec3(p_neighbour, 1)));
            vec2 p_shift = vec2(p_first, p_second) - 0.5;
            vec2 p_to_point = vec2(p_across) + p_to_centre + p_jitter * p_shift;
            p_nearest = min(p_nearest, dot(p_to_point, p_to_point));
        }
    }
    return rl_root(p_nearest);
}

// Internal: stirs lookup3's state, so that it can take more keys.
uvec3 rl_lookup3_mix(uvec3 p_state) {
    uint p_a1 = (p_state.x - p_state.z) ^ ((p_state.z << 4u) | (p_state.z >> 28u));
    uint p_c1 = p_state.z + p_state.y;
    uint p_b1 = (p_state.y - p_a1) ^ ((p_a1 << 6u) | (p_a1 >> 26u));
    uint p_a2 = p_a1 + p_c1;
    uint p_c2 = (p_c1 - p_b1) ^ ((p_b1 << 8u) | (p_b1 >> 24u));
    uint p_b2 = p_b1 + p_a2;
    uint p_a3 = (p_a2 - p_c2) ^ ((p_c2 << 16u) | (p_c2 >> 16u));
    uint p_c3 = p_c2 + p_b2;
    uint p_b3 = (p_b2 - p_a3) ^ ((p_a3 << 19u) | (p_a3 >> 13u));
    uint p_a4 = p_a3 + p_c3;
    return uvec3(p_a4, p_b3 + p_a4, (p_c3 - p_b3) ^ ((p_b3 << 4u) | (p_b3 >> 28u)));
}

// Internal: Jenkins's lookup3 of four keys, for each last key from 0 to 2.
uvec3 rl_lookup3_rgb(ivec3 p_keys) {
    uvec3 p_state = rl_lookup3_mix(uvec3(p_keys) + 3735928588u);
    uvec3 p_second = uvec3(p_state.x + 1u, p_state.yz);
    uvec3 p_third = uvec3(p_state.x + 2u, p_state.yz);
    return uvec3(rl_lookup3_final(p_state), rl_lookup3_final(p_second), rl_lookup3_final(p_third));
}

// Internal: where a cell's point lies from its centre, by up to 0.5 on each axis.
vec3 rl_worley_shift(ivec3 p_cell) {
    uvec3 p_hash = rl_lookup3_rgb(p_cell);
    return vec3(rl_hash_fraction(p_hash.x), rl_hash_fraction(p_hash.y), rl_hash_fraction(p_hash.z))
        - 0.5;
}

// Cells in space: the distance to the nearest of points that are scattered one to a cube.
//
// This is Worley's noise, as in MaterialX. jitter moves each point from its cube's centre, and is
// usually in [0, 1]. The result is then below 1.733, and rarely above 1.
float rl_noise_worley(vec3 p_position, float p_jitter) {
    vec3 p_point = min(max(p_position, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX));
    vec3 p_value = floor(p_point);
    ivec3 p_cell = ivec3(rl_to_int(p_value.x), rl_to_int(p_value.y), rl_to_int(p_value.z));
    vec3 p_to_centre = 0.5 - fract(p_point);
    // The square of MaterialX's largest result.
    float p_nearest = 1e6;
    for (uint p_z = 0u; p_z < 3u; p_z++) {
        for (uint p_y = 0u; p_y < 3u; p_y++) {
            for (uint p_x = 0u; p_x < 3u; p_x++) {
                ivec3 p_across = ivec3(uvec3(p_x, p_y, p_z)) - 1;
                vec3 p_shift = rl_worley_shift(p_cell + p_across);
                vec3 p_to_point = vec3(p_across) + p_to_centre + p_jitter * p_shift;
                p_nearest = min(p_nearest, dot(p_to_point, p_to_point));
            }
        }
    }
    return rl_root(p_nearest);
}

// Clouds and terrain: the sum of up to 8 octaves of noise_perlin, as in MaterialX.
//
// Each octave is lacunarity times as fine as the one before, and diminish times as strong. They are
// usually 2 and 0.5. The sum is not normalised. Back ends may round the finer octaves' positions
// apart, unless the lacunarity is a power of two.
float rl_noise_fractal(vec3 p_position, uint p_octaves, float p_lacunarity, float p_diminish) {
    // Eight such factors stay finite.
    float p_gain = min(max(p_diminish, -10000.0), 10000.0);
    vec3 p_point = min(max(p_position, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX));
    float p_amplitude = 1.0;
    float p_sum = 0.0;
    for (uint p_i = 0u; p_i < min(p_octaves, 8u); p_i++) {
        p_sum = p_amplitude * rl_perlin_cube(p_point) + p_sum;
        p_amplitude *= p_gain;
        p_point = min(max(p_point * p_lacunarity, vec3(RL_NOISE_MIN)), vec3(RL_NOISE_MAX));
    }
    return p_sum;
}
