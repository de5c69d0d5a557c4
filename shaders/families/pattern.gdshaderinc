// The floor under a width that divides. The largest arguments over it stay finite.
const float RL_MIN_WIDTH = 1e-10 * 1e-10 * 1e-4;

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const float RL_MIN_SQUARE = 1e-10 * 1e-10 * 1e-10;

// Internal: the sine, up to pi / 2 either way. A GPU's own may be off by 0.0008, which would move a
// grid by most of a cell 1000 cells from the origin.
float rl_pattern_sine(float p_x) {
    float p_x2 = p_x * p_x;
    // Taylor's series, whose next term is below 7e-10.
    float p_high = (1.6059044 * 1e-10 * p_x2 - 2.5052108 * 1e-8) * p_x2 + 2.7557319e-6;
    float p_low = ((p_high * p_x2 - 1.984127e-4) * p_x2 + 0.008333334) * p_x2 - 0.16666667;
    return p_x * (p_low * p_x2 + 1.0);
}

// Internal: where a point is in its cell of a turned grid, from -0.5 to 0.5.
vec2 rl_pattern_cell(vec2 p_uv, float p_angle) {
    float p_turns = p_angle * 0.15915494;
    float p_half_angle = 3.1415927 * min(max(p_turns - floor(p_turns + 0.5), -0.5), 0.5);
    float p_half_sine = rl_pattern_sine(p_half_angle);
    float p_s = 2.0 * p_half_sine * rl_pattern_sine(1.5707964 - abs(p_half_angle));
    float p_c = 1.0 - 2.0 * p_half_sine * p_half_sine;
    return fract(vec2(p_uv.x * p_c + p_uv.y * p_s, p_uv.y * p_c - p_uv.x * p_s)) - 0.5;
}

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

// Internal: 1 where value has passed threshold, which a cell has evenly from 0 to 1.
float rl_pattern_cover(float p_threshold, float p_value, float p_softness) {
    float p_share = clamp(p_value, 0.0, 1.0);
    // An edge that reached past 0 or 1 would change the mean.
    float p_width = min(p_softness, 2.0 * min(p_share, 1.0 - p_share));
    return p_share < 1.0 ? rl_band(p_share, p_threshold, p_width) : 1.0;
}

// Printer's dots, one in each unit of uv, that cover a share value of the surface.
//
// 1 is inside a dot. The dots are round, touch at a value of pi / 4, and fill the corners by 1. The
// mean over a cell is the value, in [0, 1], at every angle and softness. angle turns the grid from
// +x towards +y, in radians. A softness of 2 fwidth(uv.x) is about a pixel.
float rl_halftone(vec2 p_uv, float p_value, float p_angle, float p_softness) {
    vec2 p_point = rl_pattern_cell(p_uv, p_angle);
    float p_radius_squared = dot(p_point, p_point);
    // The circle through the point meets each side of the cell in a chord of length q.
    float p_q2 = min(max(4.0 * p_radius_squared - 1.0, RL_MIN_SQUARE), 1.0);
    // The circle's area beyond the four chords is (1 + q^2) atan(q) - q. This polynomial times q^3
    // is within 8e-8 of that, and does not cancel where the dots touch.
    float p_high = ((0.0013043798 * p_q2 - 0.0065081674) * p_q2 + 0.016235646) * p_q2 - 0.030536022;
    float p_fit = ((p_high * p_q2 + 0.056956105) * p_q2 - 0.1333221) * p_q2 + 0.66666657;
    float p_beyond = p_fit * p_q2 * sqrt(p_q2);
    return rl_pattern_cover(
        clamp(3.1415927 * p_radius_squared - p_beyond, 0.0, 1.0),
        p_value,
        p_softness
    );
}

// Parallel lines, one in each unit of uv, that cover a share value of the surface.
//
// 1 is inside a line. The mean over a cell is the value, in [0, 1], at every angle and softness.
// The lines run at angle from +x towards +y, in radians. Twice the fwidth of the coordinate across
// them is a softness of one pixel.
float rl_hatch(vec2 p_uv, float p_value, float p_angle, float p_softness) {
    vec2 p_point = rl_pattern_cell(p_uv, p_angle);
    return rl_pattern_cover(2.0 * abs(p_point.y), p_value, p_softness);
}

// Internal: the 2 by 2 Bayer matrix, at coordinates that are 0 or 1.
float rl_bayer_rank(vec2 p_bits) {
    return 2.0 * abs(p_bits.x - p_bits.y) + p_bits.y;
}

// The threshold of an ordered dither at a pixel, from the 8 by 8 matrix of Bayer 1973.
//
// Each block holds every (i + 1/2) / 64 once, so step(bayer, value) has a mean within 1/128 of the
// value. The coordinates are rounded down, and may be negative. The result is exact.
float rl_bayer(vec2 p_pixel) {
    vec2 p_ones = floor(p_pixel);
    vec2 p_twos = floor(0.5 * p_ones);
    vec2 p_fours = floor(0.5 * p_twos);
    vec2 p_eights = floor(0.5 * p_fours);
    float p_fine = rl_bayer_rank(p_ones - 2.0 * p_twos);
    float p_middle = rl_bayer_rank(p_twos - 2.0 * p_fours);
    float p_coarse = rl_bayer_rank(p_fours - 2.0 * p_eights);
    return (16.0 * p_fine + 4.0 * p_middle + p_coarse + 0.5) * 0.015625;
}
