#include <metal_stdlib>
using namespace metal;

// The squared length below which a unit vector's shadow on a plane has no direction.
constant float RL_MIN_PROJECTION_SQUARED = 1e-8f;

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
constant float RL_TINY_SQUARE = 1e-34f;

// Where to sample the Unity Toon Shader's "angel ring", a highlight painted on hair that stays
// level when the camera rolls.
//
// normal and the world's up are in view space, with x right and y up. With the roll taken out, the
// normal's x and y give a point within (1 - offset_u) / 2 of the middle. Its v is blended with
// height, the v of the second UV set, which offset_v 0 keeps alone. offset_u is in [0, 0.5] and
// offset_v in [0, 1]. Seen from straight above or below, the roll is 0.
inline float2 rl_angel_ring_uv(
    float3 normal,
    float3 up,
    float height,
    float offset_u,
    float offset_v
) {
    float2 on_screen = up.xy;
    bool upright = dot(on_screen, on_screen) >= RL_MIN_PROJECTION_SQUARED;
    float2 roll = upright
        ? on_screen * rsqrt(dot(on_screen, on_screen) + RL_TINY_SQUARE)
        : float2(0.0f, 1.0f);
    float radius = 0.5f - 0.5f * min(max(offset_u, 0.0f), 0.5f);
    float u = 0.5f + radius * (roll.y * normal.x - roll.x * normal.y);
    float v = 0.5f + radius * (roll.x * normal.x + roll.y * normal.y);
    return float2(u, mix(height, v, saturate(offset_v)));
}

// The floor under a width that divides. The largest arguments over it stay finite.
constant float RL_MIN_WIDTH = 1e-24f;

// The smallest normal float. A GPU may take a smaller one for 0.
constant float RL_MIN_NORMAL = 1.1754944e-38f;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
constant float RL_MAX_EXPONENT = 120.0f;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
inline float3 rl_safe_normalize(float3 vector) {
    return vector * rsqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
inline float3 rl_bounded_unit(float3 vector) {
    return min(max(rl_safe_normalize(vector), float3(-1.0f)), float3(1.0f));
}

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
inline float rl_halfway_cosine(float3 normal, float3 light, float3 view) {
    float3 between = light + view;
    return dot(normal, between) * rsqrt(dot(between, between) + RL_TINY_SQUARE);
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
inline float rl_linearstep(float edge0, float edge1, float x) {
    float width = abs(edge1 - edge0);
    float past = (x - edge0) * (edge1 >= edge0 ? 1.0f : -1.0f);
    float ramp = saturate(past / max(width, RL_MIN_WIDTH));
    return past > width ? 1.0f : ramp;
}

// Internal: the S curve on [0, 1].
inline float rl_hermite(float t) {
    return t * t * (3.0f - 2.0f * t);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
inline float rl_smoothstep(float edge0, float edge1, float x) {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
inline float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0f || base == 1.0f;
    return is_one ? 1.0f : (base > 0.0f ? power : 0.0f);
}

// The highlight of strands, a band across them: sin(strand, h)^shininess.
//
// This is Scheuermann's form (2004) of Kajiya and Kay 1989. tangent runs along the strand, and
// shift tilts it towards the normal, which slides the band. The highlight fades as h turns against
// the tangent, so the tangent's sign matters. The unlit side is not masked, and where the light is
// opposite the view the result is 1.
inline float rl_kajiya_kay(
    float3 tangent,
    float3 normal,
    float3 light,
    float3 view,
    float shift,
    float shininess
) {
    float3 strand = rl_bounded_unit(tangent + shift * normal);
    float cosine = min(max(rl_halfway_cosine(strand, light, view), -1.0f), 1.0f);
    return rl_smoothstep(-1.0f, 0.0f, cosine)
        * rl_clamped_pow(1.0f - cosine * cosine, 0.5f * shininess);
}

// GDQuest's ring on hair: a jagged band around a height of 0.5, wider in the light.
//
// The band is streak * max(S(0.083, 0.637, highlight * width), shadow_strength), fading out 0.08 to
// each side, and is then cut by a hard or a soft edge. highlight, shadow_strength and softness are
// in [0, 1]. From three noises a, b and c along the texture's u, and the view-space up, GDQuest
// takes height = v + 0.2 (a + b - 1) + 0.33 up.z and streak = 0.85 + 5 (c - 0.5).
inline float rl_hair_band(
    float height,
    float streak,
    float highlight,
    float width,
    float shadow_strength,
    float softness
) {
    float profile = rl_smoothstep(0.42f, 0.5f, height)
        * (1.0f - rl_smoothstep(0.5f, 0.58f, height));
    float lit = rl_smoothstep(0.083f, 0.637f, saturate(highlight) * width);
    float shine = streak * profile * max(lit, saturate(shadow_strength));
    return mix(
        rl_smoothstep(0.34f, 0.35f, shine),
        rl_smoothstep(0.06f, 0.364f, shine),
        saturate(softness)
    );
}
