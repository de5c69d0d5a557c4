#include <metal_stdlib>
using namespace metal;

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
constant float RL_TINY_SQUARE = 1e-34f;

// Leaves an unpacked normal some height, so that a strength of 0 is flat for every texel.
constant float RL_MIN_NORMAL_Z_SQUARED = 1e-16f;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
inline float3 rl_safe_normalize(float3 vector) {
    return vector * rsqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// The unit normal in the red and green of a normal map, with its slope times strength.
//
// It is three.js's, and has the direction of Unity's. For a DirectX map, pass 1 - green.
inline float3 rl_unpack_normal(float2 texel, float strength) {
    float2 xy = 2.0f * saturate(texel) - 1.0f;
    float z = sqrt(max(1.0f - dot(xy, xy), RL_MIN_NORMAL_Z_SQUARED));
    return rl_safe_normalize(float3(strength * xy.x, strength * xy.y, z));
}

// Internal: -1 below 0, and else 1.
inline float rl_side(float x) {
    return x < 0.0f ? -1.0f : 1.0f;
}

// Takes a mapped normal from tangent space to the mesh's, by MikkTSpace's rule, as in Bevy and URP.
//
// Pass the normal and the tangent as they were interpolated: bakers expect that they are neither
// normalised nor straightened. Only the sign of the tangent's w counts. A zero sum gives zero.
inline float3 rl_apply_normal_map(float3 normal, float4 tangent, float3 mapped) {
    float3 along = tangent.xyz;
    float3 bitangent = rl_side(tangent.w) * cross(normal, along);
    return rl_safe_normalize(mapped.x * along + mapped.y * bitangent + mapped.z * normal);
}

// Lays a detail normal over a base one, both unit vectors in tangent space.
//
// This is the reoriented blend of Barre-Brisebois and Hill 2012, as in Unity. If either is flat,
// the result is the other. A base of (0, 0, -1) gives zero.
inline float3 rl_blend_normals(float3 base, float3 detail) {
    float3 t = float3(base.xy, base.z + 1.0f);
    float3 u = float3(-detail.x, -detail.y, detail.z);
    return rl_safe_normalize(dot(t, u) * t - t.z * u);
}

// Sends the zero vector to the centre of the octahedral map.
constant float RL_OCTAHEDRAL_MIN_DIVISOR = 1e-30f;

// A direction of any length as a point of the unit square: Cigolle et al. 2014, as in Godot.
//
// The zero vector gives the centre. For z < 0 the result jumps where x or y is 0, between points
// that decode alike. Unity's range is [-1, 1].
inline float2 rl_octahedral_encode(float3 direction) {
    float3 size = abs(direction);
    float2 upper = direction.xy / max(size.x + size.y + size.z, RL_OCTAHEDRAL_MIN_DIVISOR);
    // The lower half of the octahedron is folded out into the square's corners.
    float2 sides = float2(rl_side(direction.x), rl_side(direction.y));
    float2 lower = sides * (1.0f - abs(upper.yx));
    return saturate(0.5f * (direction.z >= 0.0f ? upper : lower) + 0.5f);
}

// The unit vector that octahedral_encode takes to uv, as in Bevy.
inline float3 rl_octahedral_decode(float2 uv) {
    float2 point = 2.0f * saturate(uv) - 1.0f;
    float z = 1.0f - abs(point.x) - abs(point.y);
    float2 xy = point - float2(rl_side(point.x), rl_side(point.y)) * max(-z, 0.0f);
    return rl_safe_normalize(float3(xy, z));
}

// The smallest normal float. A GPU may take a smaller one for 0.
constant float RL_MIN_NORMAL = 1.1754944e-38f;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
constant float RL_MAX_EXPONENT = 120.0f;

// A normal with no component this large has no direction.
constant float RL_TRIPLANAR_MIN_COMPONENT = 1e-12f;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
inline float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0f || base == 1.0f;
    return is_one ? 1.0f : (base > 0.0f ? power : 0.0f);
}

// The shares of three textures that are projected along x, y and z, as in Godot. They add up to 1.
//
// sharpness, in [0, 150], narrows the blend between them. A sharpness of 0, or a zero normal, gives
// thirds.
inline float3 rl_triplanar_weights(float3 normal, float sharpness) {
    float3 size = abs(normal);
    float greatest = max(max(size.x, size.y), size.z);
    // With the greatest at 1, the three powers cannot all underflow.
    float3 relative = saturate(size / max(greatest, RL_TRIPLANAR_MIN_COMPONENT));
    float3 base = greatest < RL_TRIPLANAR_MIN_COMPONENT ? float3(1.0f) : relative;
    float value = min(sharpness, 150.0f);
    float3 weights = float3(
        rl_clamped_pow(base.x, value),
        rl_clamped_pow(base.y, value),
        rl_clamped_pow(base.z, value)
    );
    // The floor changes no result, and shows that the sum is never 0.
    return weights / max(weights.x + weights.y + weights.z, 0.5f);
}
