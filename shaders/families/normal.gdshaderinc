// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// Leaves an unpacked normal some height, so that a strength of 0 is flat for every texel.
const float RL_MIN_NORMAL_Z_SQUARED = 1e-10 * 1e-6;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
vec3 rl_safe_normalize(vec3 p_vector) {
    return p_vector * inversesqrt(dot(p_vector, p_vector) + RL_TINY_SQUARE);
}

// The unit normal in the red and green of a normal map, with its slope times strength.
//
// It is three.js's, and has the direction of Unity's. For a DirectX map, pass 1 - green.
vec3 rl_unpack_normal(vec2 p_texel, float p_strength) {
    vec2 p_xy = 2.0 * clamp(p_texel, 0.0, 1.0) - 1.0;
    float p_z = sqrt(max(1.0 - dot(p_xy, p_xy), RL_MIN_NORMAL_Z_SQUARED));
    return rl_safe_normalize(vec3(p_strength * p_xy.x, p_strength * p_xy.y, p_z));
}

// Internal: -1 below 0, and else 1.
float rl_side(float p_x) {
    return p_x < 0.0 ? -1.0 : 1.0;
}

// Takes a mapped normal from tangent space to the mesh's, by MikkTSpace's rule, as in Bevy and URP.
//
// Pass the normal and the tangent as they were interpolated: bakers expect that they are neither
// normalised nor straightened. Only the sign of the tangent's w counts. A zero sum gives zero.
vec3 rl_apply_normal_map(vec3 p_normal, vec4 p_tangent, vec3 p_mapped) {
    vec3 p_along = p_tangent.xyz;
    vec3 p_bitangent = rl_side(p_tangent.w) * cross(p_normal, p_along);
    return rl_safe_normalize(
        p_mapped.x * p_along + p_mapped.y * p_bitangent + p_mapped.z * p_normal
    );
}

// Lays a detail normal over a base one, both unit vectors in tangent space.
//
// This is the reoriented blend of Barre-Brisebois and Hill 2012, as in Unity. If either is flat,
// the result is the other. A base of (0, 0, -1) gives zero.
vec3 rl_blend_normals(vec3 p_base, vec3 p_detail) {
    vec3 p_t = vec3(p_base.xy, p_base.z + 1.0);
    vec3 p_u = vec3(-p_detail.x, -p_detail.y, p_detail.z);
    return rl_safe_normalize(dot(p_t, p_u) * p_t - p_t.z * p_u);
}

// Sends the zero vector to the centre of the octahedral map.
const float RL_OCTAHEDRAL_MIN_DIVISOR = 1e-10 * 1e-10 * 1e-10;

// A direction of any length as a point of the unit square: Cigolle et al. 2014, as in Godot.
//
// The zero vector gives the centre. For z < 0 the result jumps where x or y is 0, between points
// that decode alike. Unity's range is [-1, 1].
vec2 rl_octahedral_encode(vec3 p_direction) {
    vec3 p_size = abs(p_direction);
    vec2 p_upper = p_direction.xy / max(p_size.x + p_size.y + p_size.z, RL_OCTAHEDRAL_MIN_DIVISOR);
    // The lower half of the octahedron is folded out into the square's corners.
    vec2 p_sides = vec2(rl_side(p_direction.x), rl_side(p_direction.y));
    vec2 p_lower = p_sides * (1.0 - abs(p_upper.yx));
    return clamp(0.5 * (p_direction.z >= 0.0 ? p_upper : p_lower) + 0.5, 0.0, 1.0);
}

// The unit vector that octahedral_encode takes to uv, as in Bevy.
vec3 rl_octahedral_decode(vec2 p_uv) {
    vec2 p_point = 2.0 * clamp(p_uv, 0.0, 1.0) - 1.0;
    float p_z = 1.0 - abs(p_point.x) - abs(p_point.y);
    vec2 p_xy = p_point - vec2(rl_side(p_point.x), rl_side(p_point.y)) * max(-p_z, 0.0);
    return rl_safe_normalize(vec3(p_xy, p_z));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// A normal with no component this large has no direction.
const float RL_TRIPLANAR_MIN_COMPONENT = 1e-12;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// The shares of three textures that are projected along x, y and z, as in Godot. They add up to 1.
//
// sharpness, in [0, 150], narrows the blend between them. A sharpness of 0, or a zero normal, gives
// thirds.
vec3 rl_triplanar_weights(vec3 p_normal, float p_sharpness) {
    vec3 p_size = abs(p_normal);
    float p_greatest = max(max(p_size.x, p_size.y), p_size.z);
    // With the greatest at 1, the three powers cannot all underflow.
    vec3 p_relative = clamp(p_size / max(p_greatest, RL_TRIPLANAR_MIN_COMPONENT), 0.0, 1.0);
    vec3 p_base = p_greatest < RL_TRIPLANAR_MIN_COMPONENT ? vec3(1.0) : p_relative;
    float p_value = min(p_sharpness, 150.0);
    vec3 p_weights = vec3(
        rl_clamped_pow(p_base.x, p_value),
        rl_clamped_pow(p_base.y, p_value),
        rl_clamped_pow(p_base.z, p_value)
    );
    // The floor changes no result, and shows that the sum is never 0.
    return p_weights / max(p_weights.x + p_weights.y + p_weights.z, 0.5);
}
