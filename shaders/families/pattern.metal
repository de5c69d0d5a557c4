#include <metal_stdlib>
using namespace metal;

// The floor under a width that divides. The largest arguments over it stay finite.
constant float RL_MIN_WIDTH = 1e-24f;

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
constant float RL_MIN_SQUARE = 1e-30f;

// Internal: the sine, up to pi / 2 either way. A GPU's own may be off by 0.0008, which would move a
// grid by most of a cell 1000 cells from the origin.
inline float rl_pattern_sine(float x) {
    float x2 = x * x;
    // Taylor's series, whose next term is below 7e-10.
    float high = (1.6059044e-10f * x2 - 2.5052108e-8f) * x2 + 2.7557319e-6f;
    float low = ((high * x2 - 1.984127e-4f) * x2 + 0.008333334f) * x2 - 0.16666667f;
    return x * (low * x2 + 1.0f);
}

// Internal: where a point is in its cell of a turned grid, from -0.5 to 0.5.
inline float2 rl_pattern_cell(float2 uv, float angle) {
    float turns = angle * 0.15915494f;
    float half_angle = 3.1415927f * min(max(turns - floor(turns + 0.5f), -0.5f), 0.5f);
    float half_sine = rl_pattern_sine(half_angle);
    float s = 2.0f * half_sine * rl_pattern_sine(1.5707964f - abs(half_angle));
    float c = 1.0f - 2.0f * half_sine * half_sine;
    return fract(float2(uv.x * c + uv.y * s, uv.y * c - uv.x * s)) - 0.5f;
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

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
inline float rl_band(float x, float threshold, float softness) {
    float half_width = 0.5f * max(softness, 0.0f);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// Internal: 1 where value has passed threshold, which a cell has evenly from 0 to 1.
inline float rl_pattern_cover(float threshold, float value, float softness) {
    float share = saturate(value);
    // An edge that reached past 0 or 1 would change the mean.
    float width = min(softness, 2.0f * min(share, 1.0f - share));
    return share < 1.0f ? rl_band(share, threshold, width) : 1.0f;
}

// Printer's dots, one in each unit of uv, that cover a share value of the surface.
//
// 1 is inside a dot. The dots are round, touch at a value of pi / 4, and fill the corners by 1. The
// mean over a cell is the value, in [0, 1], at every angle and softness. angle turns the grid from
// +x towards +y, in radians. A softness of 2 fwidth(uv.x) is about a pixel.
inline float rl_halftone(float2 uv, float value, float angle, float softness) {
    float2 point = rl_pattern_cell(uv, angle);
    float radius_squared = dot(point, point);
    // The circle through the point meets each side of the cell in a chord of length q.
    float q2 = min(max(4.0f * radius_squared - 1.0f, RL_MIN_SQUARE), 1.0f);
    // The circle's area beyond the four chords is (1 + q^2) atan(q) - q. This polynomial times q^3
    // is within 8e-8 of that, and does not cancel where the dots touch.
    float high = ((0.0013043798f * q2 - 0.0065081674f) * q2 + 0.016235646f) * q2 - 0.030536022f;
    float fit = ((high * q2 + 0.056956105f) * q2 - 0.1333221f) * q2 + 0.66666657f;
    float beyond = fit * q2 * sqrt(q2);
    return rl_pattern_cover(saturate(3.1415927f * radius_squared - beyond), value, softness);
}

// Parallel lines, one in each unit of uv, that cover a share value of the surface.
//
// 1 is inside a line. The mean over a cell is the value, in [0, 1], at every angle and softness.
// The lines run at angle from +x towards +y, in radians. Twice the fwidth of the coordinate across
// them is a softness of one pixel.
inline float rl_hatch(float2 uv, float value, float angle, float softness) {
    float2 point = rl_pattern_cell(uv, angle);
    return rl_pattern_cover(2.0f * abs(point.y), value, softness);
}

// Internal: the 2 by 2 Bayer matrix, at coordinates that are 0 or 1.
inline float rl_bayer_rank(float2 bits) {
    return 2.0f * abs(bits.x - bits.y) + bits.y;
}

// The threshold of an ordered dither at a pixel, from the 8 by 8 matrix of Bayer 1973.
//
// Each block holds every (i + 1/2) / 64 once, so step(bayer, value) has a mean within 1/128 of the
// value. The coordinates are rounded down, and may be negative. The result is exact.
inline float rl_bayer(float2 pixel) {
    float2 ones = floor(pixel);
    float2 twos = floor(0.5f * ones);
    float2 fours = floor(0.5f * twos);
    float2 eights = floor(0.5f * fours);
    float fine = rl_bayer_rank(ones - 2.0f * twos);
    float middle = rl_bayer_rank(twos - 2.0f * fours);
    float coarse = rl_bayer_rank(fours - 2.0f * eights);
    return (16.0f * fine + 4.0f * middle + coarse + 0.5f) * 0.015625f;
}
