// Scrambles an integer, one to one: O'Neill's PCG, as Jarzynski and Olano 2020 use it.
//
// To hash several integers, nest the calls: hash_pcg(x + hash_pcg(y)).
fn rl_hash_pcg(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let word = (state ^ (state >> ((state >> 28u) + 4u))) * 277803737u;
    return word ^ (word >> 22u);
}

// Internal: the top 24 bits of a hash as a number in [0, 1), which a float holds exactly.
fn rl_hash_fraction(hash: u32) -> f32 {
    // A GPU's division is not exact, and Godot keeps too few decimals of 2^-24.
    return f32(hash >> 8u) * 2.4414063e-4 * 2.4414063e-4;
}

// A random number in [0, 1) for each integer: the top 24 bits of hash_pcg.
//
// It is exact. three.js's hash rounds all 32 bits, and can reach 1.
fn rl_random(seed: u32) -> f32 {
    return rl_hash_fraction(rl_hash_pcg(seed));
}

// A dither in [0, 1) that blurs well, from Jimenez 2014, as in three.js.
//
// Pass the centre of a pixel. This is a hash of floats, and is not exact: at 4K, back ends may
// differ by 0.003, and by nearly 1 where the value wraps.
fn rl_interleaved_gradient_noise(pixel: vec2f) -> f32 {
    return fract(52.982918 * fract(0.06711056 * pixel.x + 0.00583715 * pixel.y));
}

// The same on the negative side.
const RL_NOISE_MIN: f32 = -2147483520.0;

// The last float below 2^31. Beyond it, a noise is constant along that axis.
const RL_NOISE_MAX: f32 = 2147483520.0;

// Internal: the hash that lookup3's state ends in.
fn rl_lookup3_final(state: vec3u) -> u32 {
    let c1 = (state.z ^ state.y) - ((state.y << 14u) | (state.y >> 18u));
    let a1 = (state.x ^ c1) - ((c1 << 11u) | (c1 >> 21u));
    let b1 = (state.y ^ a1) - ((a1 << 25u) | (a1 >> 7u));
    let c2 = (c1 ^ b1) - ((b1 << 16u) | (b1 >> 16u));
    let a2 = (a1 ^ c2) - ((c2 << 4u) | (c2 >> 28u));
    let b2 = (b1 ^ a2) - ((a2 << 14u) | (a2 >> 18u));
    return (c2 ^ b2) - ((b2 << 24u) | (b2 >> 8u));
}

// Internal: Jenkins's lookup3 of two keys.
fn rl_lookup3_2d(keys: vec2i) -> u32 {
    let bits = vec2u(keys);
    return rl_lookup3_final(vec3u(bits, 0u) + 3735928580u);
}

// One random number in [0, 1) for each unit square.
//
// It is MaterialX's within 2^-24, and the same on every back end.
fn rl_noise_cell_2d(uv: vec2f) -> f32 {
    let point = min(max(uv, vec2f(RL_NOISE_MIN)), vec2f(RL_NOISE_MAX));
    return rl_hash_fraction(rl_lookup3_2d(vec2i(floor(point))));
}

// Internal: Jenkins's lookup3 of three keys.
fn rl_lookup3(keys: vec3i) -> u32 {
    return rl_lookup3_final(vec3u(keys) + 3735928584u);
}

// One random number in [0, 1) for each unit cube.
//
// It is MaterialX's within 2^-24, and the same on every back end.
fn rl_noise_cell(position: vec3f) -> f32 {
    let point = min(max(position, vec3f(RL_NOISE_MIN)), vec3f(RL_NOISE_MAX));
    return rl_hash_fraction(rl_lookup3(vec3i(floor(point))));
}

// Internal: u + v, with the signs that a hash's two lowest bits choose.
fn rl_perlin_sum(hash: u32, u: f32, v: f32) -> f32 {
    let first = select(u, -u, (hash & 1u) == 1u);
    return select(first + v, first - v, (hash & 2u) == 2u);
}

// Internal: the height of a corner's slope, one of 8, at an offset from that corner.
fn rl_perlin_corner_2d(corner: vec2i, offset: vec2f) -> f32 {
    let hash = rl_lookup3_2d(corner);
    let uv = select(offset.yx, offset, (hash & 4u) == 0u);
    return rl_perlin_sum(hash, uv.x, 2.0 * uv.y);
}

// Internal: 6 t^5 - 15 t^4 + 10 t^3, whose slope and curvature are 0 at both ends.
fn rl_perlin_fade(t: f32) -> f32 {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// Internal: the blend of a corner and the next one along x.
fn rl_perlin_edge_2d(corner: vec2i, offset: vec2f) -> f32 {
    let next = vec2i(corner.x + 1, corner.y);
    let low = rl_perlin_corner_2d(corner, offset);
    let high = rl_perlin_corner_2d(next, offset - vec2f(1.0, 0.0));
    return mix(low, high, rl_perlin_fade(offset.x));
}

// Smooth hills and hollows over a plane: Perlin's gradient noise, as in MaterialX.
//
// It stays within 1 of 0, and is 0 where both coordinates are whole.
fn rl_noise_perlin_2d(uv: vec2f) -> f32 {
    let point = min(max(uv, vec2f(RL_NOISE_MIN)), vec2f(RL_NOISE_MAX));
    let cell = vec2i(floor(point));
    let offset = fract(point);
    let low = rl_perlin_edge_2d(cell, offset);
    let high = rl_perlin_edge_2d(vec2i(cell.x, cell.y + 1), offset - vec2f(0.0, 1.0));
    return 0.6616 * mix(low, high, rl_perlin_fade(offset.y));
}

// Internal: the height of a corner's slope, one of 12, at an offset from that corner.
fn rl_perlin_corner(corner: vec3i, offset: vec3f) -> f32 {
    let hash = rl_lookup3(corner);
    let u = select(offset.y, offset.x, (hash & 8u) == 0u);
    let x_or_z = select(offset.z, offset.x, (hash & 13u) == 12u);
    return rl_perlin_sum(hash, u, select(x_or_z, offset.y, (hash & 12u) == 0u));
}

// Internal: the blend of a corner and the next one along x.
fn rl_perlin_edge(corner: vec3i, offset: vec3f) -> f32 {
    let next = vec3i(corner.x + 1, corner.yz);
    let low = rl_perlin_corner(corner, offset);
    let high = rl_perlin_corner(next, offset - vec3f(1.0, 0.0, 0.0));
    return mix(low, high, rl_perlin_fade(offset.x));
}

// Internal: the blend of an edge and the next one along y.
fn rl_perlin_face(corner: vec3i, offset: vec3f) -> f32 {
    let next = vec3i(corner.x, corner.y + 1, corner.z);
    let low = rl_perlin_edge(corner, offset);
    let high = rl_perlin_edge(next, offset - vec3f(0.0, 1.0, 0.0));
    return mix(low, high, rl_perlin_fade(offset.y));
}

// Internal: the blend of a face and the next one along z, at a point whose cell fits an integer.
fn rl_perlin_cube(point: vec3f) -> f32 {
    let cell = vec3i(floor(point));
    let offset = fract(point);
    let next = vec3i(cell.xy, cell.z + 1);
    let low = rl_perlin_face(cell, offset);
    let high = rl_perlin_face(next, offset - vec3f(0.0, 0.0, 1.0));
    return 0.982 * mix(low, high, rl_perlin_fade(offset.z));
}

// Smooth lumps in space: Perlin's gradient noise, as in MaterialX.
//
// It stays within 1.018 of 0, and is 0 where all coordinates are whole.
fn rl_noise_perlin(position: vec3f) -> f32 {
    return rl_perlin_cube(min(max(position, vec3f(RL_NOISE_MIN)), vec3f(RL_NOISE_MAX)));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// Internal: the square root, and 0 for 0 or less.
fn rl_root(x: f32) -> f32 {
    return select(0.0, sqrt(max(x, RL_MIN_NORMAL)), x > RL_MIN_NORMAL);
}

// Cells over a plane: the distance to the nearest of points that are scattered one to a square.
//
// This is Worley's noise, as in MaterialX. jitter moves each point from its square's centre, and is
// usually in [0, 1]. The result is then below 1.415, and rarely above 1.
fn rl_noise_worley_2d(uv: vec2f, jitter: f32) -> f32 {
    let point = min(max(uv, vec2f(RL_NOISE_MIN)), vec2f(RL_NOISE_MAX));
    let cell = vec2i(floor(point));
    let to_centre = 0.5 - fract(point);
    // The square of MaterialX's largest result.
    var nearest = 1e6;
    for (var y = 0u; y < 3u; y++) {
        for (var x = 0u; x < 3u; x++) {
            let across = vec2i(vec2u(x, y)) - 1;
            let neighbour = cell + across;
            let first = rl_hash_fraction(rl_lookup3(vec3i(neighbour, 0)));
            let second = rl_hash_fraction(rl_lookup3(vec3i(neighbour, 1)));
            let shift = vec2f(first, second) - 0.5;
            let to_point = vec2f(across) + to_centre + jitter * shift;
            nearest = min(nearest, dot(to_point, to_point));
        }
    }
    return rl_root(nearest);
}

// Internal: stirs lookup3's state, so that it can take more keys.
fn rl_lookup3_mix(state: vec3u) -> vec3u {
    let a1 = (state.x - state.z) ^ ((state.z << 4u) | (state.z >> 28u));
    let c1 = state.z + state.y;
    let b1 = (state.y - a1) ^ ((a1 << 6u) | (a1 >> 26u));
    let a2 = a1 + c1;
    let c2 = (c1 - b1) ^ ((b1 << 8u) | (b1 >> 24u));
    let b2 = b1 + a2;
    let a3 = (a2 - c2) ^ ((c2 << 16u) | (c2 >> 16u));
    let c3 = c2 + b2;
    let b3 = (b2 - a3) ^ ((a3 << 19u) | (a3 >> 13u));
    let a4 = a3 + c3;
    return vec3u(a4, b3 + a4, (c3 - b3) ^ ((b3 << 4u) | (b3 >> 28u)));
}

// Internal: Jenkins's lookup3 of four keys, for each last key from 0 to 2.
fn rl_lookup3_rgb(keys: vec3i) -> vec3u {
    let state = rl_lookup3_mix(vec3u(keys) + 3735928588u);
    let second = vec3u(state.x + 1u, state.yz);
    let third = vec3u(state.x + 2u, state.yz);
    return vec3u(rl_lookup3_final(state), rl_lookup3_final(second), rl_lookup3_final(third));
}

// Internal: where a cell's point lies from its centre, by up to 0.5 on each axis.
fn rl_worley_shift(cell: vec3i) -> vec3f {
    let hash = rl_lookup3_rgb(cell);
    return vec3f(rl_hash_fraction(hash.x), rl_hash_fraction(hash.y), rl_hash_fraction(hash.z))
        - 0.5;
}

// Cells in space: the distance to the nearest of points that are scattered one to a cube.
//
// This is Worley's noise, as in MaterialX. jitter moves each point from its cube's centre, and is
// usually in [0, 1]. The result is then below 1.733, and rarely above 1.
fn rl_noise_worley(position: vec3f, jitter: f32) -> f32 {
    let point = min(max(position, vec3f(RL_NOISE_MIN)), vec3f(RL_NOISE_MAX));
    let cell = vec3i(floor(point));
    let to_centre = 0.5 - fract(point);
    // The square of MaterialX's largest result.
    var nearest = 1e6;
    for (var z = 0u; z < 3u; z++) {
        for (var y = 0u; y < 3u; y++) {
            for (var x = 0u; x < 3u; x++) {
                let across = vec3i(vec3u(x, y, z)) - 1;
                let shift = rl_worley_shift(cell + across);
                let to_point = vec3f(across) + to_centre + jitter * shift;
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
fn rl_noise_fractal(position: vec3f, octaves: u32, lacunarity: f32, diminish: f32) -> f32 {
    // Eight such factors stay finite.
    let gain = min(max(diminish, -10000.0), 10000.0);
    var point = min(max(position, vec3f(RL_NOISE_MIN)), vec3f(RL_NOISE_MAX));
    var amplitude = 1.0;
    var sum = 0.0;
    for (var i = 0u; i < min(octaves, 8u); i++) {
        sum = amplitude * rl_perlin_cube(point) + sum;
        amplitude *= gain;
        point = min(max(point * lacunarity, vec3f(RL_NOISE_MIN)), vec3f(RL_NOISE_MAX));
    }
    return sum;
}
