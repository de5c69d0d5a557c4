// The floor under a width that divides. The largest arguments over it stay finite.
static const float RL_MIN_WIDTH = 1e-24;

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
float rl_linearstep(float edge0, float edge1, float x) {
    float width = abs(edge1 - edge0);
    float past = (x - edge0) * (edge1 >= edge0 ? 1.0 : -1.0);
    float ramp = saturate(past / max(width, RL_MIN_WIDTH));
    return past > width ? 1.0 : ramp;
}

// Internal: the S curve on [0, 1].
float rl_hermite(float t) {
    return t * t * (3.0 - 2.0 * t);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
float rl_smoothstep(float edge0, float edge1, float x) {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
float rl_band(float x, float threshold, float softness) {
    float half_width = 0.5 * max(softness, 0.0);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// Internal: 1 / width, and merely huge at 0. A loop can compute it once, and then multiply.
float rl_slope(float width) {
    return (width >= 0.0 ? 1.0 : -1.0) / max(abs(width), RL_MIN_WIDTH);
}

// Quantises [0, 1] to count even levels from 0 to 1, with soft edges between them.
//
// The count is rounded down, and is at least 2. The softness, in [0, 1], is the share of each level
// that its edges take.
float rl_bands(float x, float count, float softness) {
    float levels = max(floor(count), 2.0);
    float nearest_edge = min(max(floor(x * levels + 0.5), 1.0), levels - 1.0);
    float past = x * levels - nearest_edge;
    float width = saturate(softness);
    float steepness = rl_slope(width);
    float rise = rl_hermite(saturate(past * steepness + 0.5 * width * steepness));
    float level = nearest_edge - 1.0 + rise;
    // A true division, since n * (1 / n) can fall short of 1.
    return level / (levels - 1.0);
}

// Rounds down to a multiple of 1 / steps, as Unity's Shader Graph does.
//
// steps is at least 1. On [0, 1] there are steps + 1 levels, the last only at 1.
float rl_posterize(float x, float steps) {
    float count = max(steps, 1.0);
    return floor(x * count) / count;
}

// A hard step of a colour ramp: next from end on, and color before it.
//
// Start from the first stop's colour, and pass each segment's result on as color.
float3 rl_ramp_constant(float3 color, float3 next, float end, float x) {
    return x >= end ? next : color;
}

// A straight segment of a colour ramp: from color at start to next at end.
float3 rl_ramp_linear(float3 color, float3 next, float start, float end, float x) {
    return lerp(color, next, rl_linearstep(start, end, x));
}

// An eased segment of a colour ramp: from color at start to next at end.
float3 rl_ramp_smooth(float3 color, float3 next, float start, float end, float x) {
    return lerp(color, next, rl_smoothstep(start, end, x));
}

// The smallest normal float. A GPU may take a smaller one for 0.
static const float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
static const float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
//
// The components are the lightness, then from green to red, and from blue to yellow. White is (1,
// 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
float3 rl_linear_to_oklab(float3 color) {
    float3 lms = float3(
        dot(float3(0.41222146, 0.53633255, 0.051445995), color),
        dot(float3(0.2119035, 0.6806995, 0.10739695), color),
        dot(float3(0.08830246, 0.28171885, 0.6299787), color)
    );
    float3 roots = (float3)sign(lms)
        * float3(
            rl_clamped_pow(abs(lms.x), 0.33333334),
            rl_clamped_pow(abs(lms.y), 0.33333334),
            rl_clamped_pow(abs(lms.z), 0.33333334)
        );
    return float3(
        dot(float3(0.21045427, 0.7936178, -0.004072043), roots),
        dot(float3(1.9779985, -2.4285922, 0.4505937), roots),
        dot(float3(0.025904043, 0.7827717, -0.80867577), roots)
    );
}

// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
float3 rl_oklab_to_linear(float3 lab) {
    float3 roots = float3(
        dot(float3(1.0, 0.39633778, 0.21580376), lab),
        dot(float3(1.0, -0.105561346, -0.06385417), lab),
        dot(float3(1.0, -0.08948418, -1.2914855), lab)
    );
    float3 lms = roots * roots * roots;
    return float3(
        dot(float3(4.0767417, -3.3077116, 0.2309699), lms),
        dot(float3(-1.268438, 2.6097574, -0.34131938), lms),
        dot(float3(-0.004196076, -0.7034186, 1.7076147), lms)
    );
}

// A segment of a colour ramp that is straight in Oklab, and so looks even.
//
// It is exactly color up to start, and next from end on. Between two strong colours it can leave
// the gamut a little.
float3 rl_ramp_oklab(float3 color, float3 next, float start, float end, float x) {
    float share = rl_linearstep(start, end, x);
    float3 blend = rl_oklab_to_linear(
        lerp(rl_linear_to_oklab(color), rl_linear_to_oklab(next), share)
    );
    return share <= 0.0 ? color : (share >= 1.0 ? next : blend);
}

// Define RL_FRAGMENT before this file to get the next function.
#ifdef RL_FRAGMENT
// A band whose edge is one pixel wide, in fragment shaders only.
float rl_band_pixel(float x, float threshold) {
    return rl_band(x, threshold, fwidth(x));
}
#endif
