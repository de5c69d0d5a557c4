// The floor under a width that divides. The largest arguments over it stay finite.
const float RL_MIN_WIDTH = 1e-10 * 1e-10 * 1e-4;

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
float rl_linearstep(float p_edge0, float p_edge1, float p_x) {
    float p_width = abs(p_edge1 - p_edge0);
    float p_past = (p_x - p_edge0) * (p_edge1 >= p_edge0 ? 1.0 : -1.0);
    float p_ramp = clamp(p_past / max(p_width, RL_MIN_WIDTH), 0.0, 1.0);
    return p_past > p_width ? 1.0 : p_ramp;
}

// Internal: the S curve on [0, 1].
float rl_hermite(float p_t) {
    return p_t * p_t * (3.0 - 2.0 * p_t);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
float rl_smoothstep(float p_edge0, float p_edge1, float p_x) {
    return rl_hermite(rl_linearstep(p_edge0, p_edge1, p_x));
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
float rl_band(float p_x, float p_threshold, float p_softness) {
    float p_half_width = 0.5 * max(p_softness, 0.0);
    return rl_smoothstep(-p_half_width, p_half_width, p_x - p_threshold);
}

// Internal: 1 / width, and merely huge at 0. A loop can compute it once, and then multiply.
float rl_slope(float p_width) {
    return (p_width >= 0.0 ? 1.0 : -1.0) / max(abs(p_width), RL_MIN_WIDTH);
}

// Quantises [0, 1] to count even levels from 0 to 1, with soft edges between them.
//
// The count is rounded down, and is at least 2. The softness, in [0, 1], is the share of each level
// that its edges take.
float rl_bands(float p_x, float p_count, float p_softness) {
    float p_levels = max(floor(p_count), 2.0);
    float p_nearest_edge = min(max(floor(p_x * p_levels + 0.5), 1.0), p_levels - 1.0);
    float p_past = p_x * p_levels - p_nearest_edge;
    float p_width = clamp(p_softness, 0.0, 1.0);
    float p_steepness = rl_slope(p_width);
    float p_rise = rl_hermite(clamp(p_past * p_steepness + 0.5 * p_width * p_steepness, 0.0, 1.0));
    float p_level = p_nearest_edge - 1.0 + p_rise;
    // A true division, since n * (1 / n) can fall short of 1.
    return p_level / (p_levels - 1.0);
}

// Rounds down to a multiple of 1 / steps, as Unity's Shader Graph does.
//
// steps is at least 1. On [0, 1] there are steps + 1 levels, the last only at 1.
float rl_posterize(float p_x, float p_steps) {
    float p_count = max(p_steps, 1.0);
    return floor(p_x * p_count) / p_count;
}

// A hard step of a colour ramp: next from end on, and color before it.
//
// Start from the first stop's colour, and pass each segment's result on as color.
vec3 rl_ramp_constant(vec3 p_color, vec3 p_next, float p_end, float p_x) {
    return p_x >= p_end ? p_next : p_color;
}

// A straight segment of a colour ramp: from color at start to next at end.
vec3 rl_ramp_linear(vec3 p_color, vec3 p_next, float p_start, float p_end, float p_x) {
    return mix(p_color, p_next, rl_linearstep(p_start, p_end, p_x));
}

// An eased segment of a colour ramp: from color at start to next at end.
vec3 rl_ramp_smooth(vec3 p_color, vec3 p_next, float p_start, float p_end, float p_x) {
    return mix(p_color, p_next, rl_smoothstep(p_start, p_end, p_x));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
//
// The components are the lightness, then from green to red, and from blue to yellow. White is (1,
// 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
vec3 rl_linear_to_oklab(vec3 p_color) {
    vec3 p_lms = vec3(
        dot(vec3(0.41222146, 0.53633255, 0.051445995), p_color),
        dot(vec3(0.2119035, 0.6806995, 0.10739695), p_color),
        dot(vec3(0.08830246, 0.28171885, 0.6299787), p_color)
    );
    vec3 p_roots = sign(p_lms)
        * vec3(
            rl_clamped_pow(abs(p_lms.x), 0.33333334),
            rl_clamped_pow(abs(p_lms.y), 0.33333334),
            rl_clamped_pow(abs(p_lms.z), 0.33333334)
        );
    return vec3(
        dot(vec3(0.21045427, 0.7936178, -0.004072043), p_roots),
        dot(vec3(1.9779985, -2.4285922, 0.4505937), p_roots),
        dot(vec3(0.025904043, 0.7827717, -0.80867577), p_roots)
    );
}

// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
vec3 rl_oklab_to_linear(vec3 p_lab) {
    vec3 p_roots = vec3(
        dot(vec3(1.0, 0.39633778, 0.21580376), p_lab),
        dot(vec3(1.0, -0.105561346, -0.06385417), p_lab),
        dot(vec3(1.0, -0.08948418, -1.2914855), p_lab)
    );
    vec3 p_lms = p_roots * p_roots * p_roots;
    return vec3(
        dot(vec3(4.0767417, -3.3077116, 0.2309699), p_lms),
        dot(vec3(-1.268438, 2.6097574, -0.34131938), p_lms),
        dot(vec3(-0.004196076, -0.7034186, 1.7076147), p_lms)
    );
}

// A segment of a colour ramp that is straight in Oklab, and so looks even.
//
// It is exactly color up to start, and next from end on. Between two strong colours it can leave
// the gamut a little.
vec3 rl_ramp_oklab(vec3 p_color, vec3 p_next, float p_start, float p_end, float p_x) {
    float p_share = rl_linearstep(p_start, p_end, p_x);
    vec3 p_blend = rl_oklab_to_linear(
        mix(rl_linear_to_oklab(p_color), rl_linear_to_oklab(p_next), p_share)
    );
    return p_share <= 0.0 ? p_color : (p_share >= 1.0 ? p_next : p_blend);
}

// Define RL_FRAGMENT before this file to get the next function.
#ifdef RL_FRAGMENT
// A band whose edge is one pixel wide, in fragment shaders only.
float rl_band_pixel(float p_x, float p_threshold) {
    return rl_band(p_x, p_threshold, fwidth(p_x));
}
#endif
