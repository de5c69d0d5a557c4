#include <metal_stdlib>
using namespace metal;

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
constant float RL_TINY_SQUARE = 1e-34f;

// The smallest normal float. A GPU may take a smaller one for 0.
constant float RL_MIN_NORMAL = 1.1754944e-38f;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
constant float RL_MAX_EXPONENT = 120.0f;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
inline float rl_halfway_cosine(float3 normal, float3 light, float3 view) {
    float3 between = light + view;
    return dot(normal, between) * rsqrt(dot(between, between) + RL_TINY_SQUARE);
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

// The Unity Toon Shader's highlight: a hard disc, a soft lobe, or a blend of the two.
//
// With s = n.h / 2 + 1/2, the disc is where s > 1 - size^5, and the lobe is s^(2^(11 - 10 size)).
// Both parameters are in [0, 1]. The size is that shader's "power", and larger is wider. The unlit
// side is not masked.
inline float rl_uts_highlight(
    float3 normal,
    float3 light,
    float3 view,
    float size,
    float softness
) {
    float facing = saturate(0.5f * rl_halfway_cosine(normal, light, view) + 0.5f);
    float extent = saturate(size);
    float squared = extent * extent;
    float hard = facing > 1.0f - squared * squared * extent ? 1.0f : 0.0f;
    float soft = rl_clamped_pow(facing, exp2(11.0f - 10.0f * extent));
    return mix(hard, soft, saturate(softness));
}

// The floor under a width that divides. The largest arguments over it stay finite.
constant float RL_MIN_WIDTH = 1e-24f;

// The least threshold of the Unity Toon Shader's rim. At 0 a hard rim would cover everything.
constant float RL_UTS_MIN_RIM_THRESHOLD = 1e-4f;

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
inline float rl_rim(float3 normal, float3 view, float power) {
    float facing = max(dot(normal, view), 0.0f);
    return rl_clamped_pow(1.0f - facing, power);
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

// The Unity Toon Shader's rim, which can keep to the lit side.
//
// rim at a power of 2^(3 - 3 size) is cut at threshold, that shader's "inside mask", by a step or
// by a ramp up to 1. light_mask blends in that minus (1 - n.l) / 2 and minus light_mask_level. The
// threshold is in [1e-4, 1], the level in [0, 0.5] and the rest in [0, 1]. The second, antipodean
// rim is left out.
inline float rl_uts_rim(
    float3 normal,
    float3 light,
    float3 view,
    float size,
    float threshold,
    float softness,
    float light_mask,
    float light_mask_level
) {
    float edge = rl_rim(normal, view, exp2(3.0f - 3.0f * saturate(size)));
    float start = min(max(threshold, RL_UTS_MIN_RIM_THRESHOLD), 1.0f);
    float all_round = mix(
        edge >= start ? 1.0f : 0.0f,
        rl_linearstep(start, 1.0f, edge),
        saturate(softness)
    );
    float unlit = 0.5f - 0.5f * dot(normal, light);
    float on_lit_side = saturate(all_round - unlit - min(max(light_mask_level, 0.0f), 0.5f));
    return mix(all_round, on_lit_side, saturate(light_mask));
}

// GDQuest's toon metal: a matcap's reflection, kept between a dark and a bright colour.
//
// In each channel it is mix(color, clamp(matcap^contrast, dark, bright), metalness), and bright
// wins where the two cross. The matcap and the metalness are in [0, 1]. GDQuest samples at (1 +
// normal.x, 1 - normal.y) / 2 in view space, which is not matcap_uv.
inline float3 rl_metal_look(
    float3 color,
    float3 matcap_color,
    float3 dark_color,
    float3 bright_color,
    float contrast,
    float metalness
) {
    float3 reflection = float3(
        rl_clamped_pow(saturate(matcap_color.x), contrast),
        rl_clamped_pow(saturate(matcap_color.y), contrast),
        rl_clamped_pow(saturate(matcap_color.z), contrast)
    );
    return mix(color, min(max(reflection, dark_color), bright_color), saturate(metalness));
}

// The squared length below which a unit vector's shadow on a plane has no direction.
constant float RL_MIN_PROJECTION_SQUARED = 1e-8f;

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

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
inline float rl_band(float x, float threshold, float softness) {
    float half_width = 0.5f * max(softness, 0.0f);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// A face's shadow as an artist drew it, from a threshold map and not from normals. 1 is lit.
//
// The samples are the map at (u, v) and at (1 - u, v), named for the side of the head that the
// light is on; which is the mirrored one depends on the map. forward and right are the head's unit
// axes. With the light at an angle a from the front, whatever its elevation, the result is
// band(sample, (1 - cos a) / 2, softness): brighter texels stay lit longer.
//
// A light straight above or below counts as frontal. At softness 0 a tie is dark.
inline float rl_face_shadow(
    float sample_left,
    float sample_right,
    float3 forward,
    float3 right,
    float3 light,
    float softness
) {
    float x = dot(right, light);
    float z = dot(forward, light);
    float level_squared = x * x + z * z;
    bool has_bearing = level_squared >= RL_MIN_PROJECTION_SQUARED;
    float cosine = has_bearing ? z / sqrt(max(level_squared, RL_MIN_PROJECTION_SQUARED)) : 1.0f;
    float texel = has_bearing && x > 0.0f ? sample_right : sample_left;
    return rl_band(texel, saturate(0.5f - 0.5f * cosine), softness);
}
