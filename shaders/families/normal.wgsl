// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// Leaves an unpacked normal some height, so that a strength of 0 is flat for every texel.
const RL_MIN_NORMAL_Z_SQUARED: f32 = 1e-16;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
fn rl_safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// The unit normal in the red and green of a normal map, with its slope times strength.
//
// It is three.js's, and has the direction of Unity's. For a DirectX map, pass 1 - green.
fn rl_unpack_normal(texel: vec2f, strength: f32) -> vec3f {
    let xy = 2.0 * saturate(texel) - 1.0;
    let z = sqrt(max(1.0 - dot(xy, xy), RL_MIN_NORMAL_Z_SQUARED));
    return rl_safe_normalize(vec3f(strength * xy.x, strength * xy.y, z));
}

// Internal: -1 below 0, and else 1.
fn rl_side(x: f32) -> f32 {
    return select(1.0, -1.0, x < 0.0);
}

// Takes a mapped normal from tangent space to the mesh's, by MikkTSpace's rule, as in Bevy and URP.
//
// Pass the normal and the tangent as they were interpolated: bakers expect that they are neither
// normalised nor straightened. Only the sign of the tangent's w counts. A zero sum gives zero.
fn rl_apply_normal_map(normal: vec3f, tangent: vec4f, mapped: vec3f) -> vec3f {
    let along = tangent.xyz;
    let bitangent = rl_side(tangent.w) * cross(normal, along);
    return rl_safe_normalize(mapped.x * along + mapped.y * bitangent + mapped.z * normal);
}

// Lays a detail normal over a base one, both unit vectors in tangent space.
//
// This is the reoriented blend of Barre-Brisebois and Hill 2012, as in Unity. If either is flat,
// the result is the other. A base of (0, 0, -1) gives zero.
fn rl_blend_normals(base: vec3f, detail: vec3f) -> vec3f {
    let t = vec3f(base.xy, base.z + 1.0);
    let u = vec3f(-detail.x, -detail.y, detail.z);
    return rl_safe_normalize(dot(t, u) * t - t.z * u);
}

// Sends the zero vector to the centre of the octahedral map.
const RL_OCTAHEDRAL_MIN_DIVISOR: f32 = 1e-30;

// A direction of any length as a point of the unit square: Cigolle et al. 2014, as in Godot.
//
// The zero vector gives the centre. For z < 0 the result jumps where x or y is 0, between points
// that decode alike. Unity's range is [-1, 1].
fn rl_octahedral_encode(direction: vec3f) -> vec2f {
    let size = abs(direction);
    let upper = direction.xy / max(size.x + size.y + size.z, RL_OCTAHEDRAL_MIN_DIVISOR);
    // The lower half of the octahedron is folded out into the square's corners.
    let sides = vec2f(rl_side(direction.x), rl_side(direction.y));
    let lower = sides * (1.0 - abs(upper.yx));
    return saturate(0.5 * select(lower, upper, direction.z >= 0.0) + 0.5);
}

// The unit vector that octahedral_encode takes to uv, as in Bevy.
fn rl_octahedral_decode(uv: vec2f) -> vec3f {
    let point = 2.0 * saturate(uv) - 1.0;
    let z = 1.0 - abs(point.x) - abs(point.y);
    let xy = point - vec2f(rl_side(point.x), rl_side(point.y)) * max(-z, 0.0);
    return rl_safe_normalize(vec3f(xy, z));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// A normal with no component this large has no direction.
const RL_TRIPLANAR_MIN_COMPONENT: f32 = 1e-12;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// The shares of three textures that are projected along x, y and z, as in Godot. They add up to 1.
//
// sharpness, in [0, 150], narrows the blend between them. A sharpness of 0, or a zero normal, gives
// thirds.
fn rl_triplanar_weights(normal: vec3f, sharpness: f32) -> vec3f {
    let size = abs(normal);
    let greatest = max(max(size.x, size.y), size.z);
    // With the greatest at 1, the three powers cannot all underflow.
    let relative = saturate(size / max(greatest, RL_TRIPLANAR_MIN_COMPONENT));
    let base = select(relative, vec3f(1.0), greatest < RL_TRIPLANAR_MIN_COMPONENT);
    let value = min(sharpness, 150.0);
    let weights = vec3f(
        rl_clamped_pow(base.x, value),
        rl_clamped_pow(base.y, value),
        rl_clamped_pow(base.z, value)
    );
    // The floor changes no result, and shows that the sum is never 0.
    return weights / max(weights.x + weights.y + weights.z, 0.5);
}
