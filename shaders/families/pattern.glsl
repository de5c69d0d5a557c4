// The floor under a width that divides. The largest arguments over it stay finite.
const highp float RL_MIN_WIDTH = 1e-24;

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const highp float RL_MIN_SQUARE = 1e-30;

// Internal: the sine, up to pi / 2 either way. A GPU's own may be off by 0.0008, which would move a
// grid by most of a cell 1000 cells from the origin.
highp float rl_pattern_sine(highp float x) {
    highp float x2 = x * x;
    // Taylor's series, whose next term is below 7e-10.
    highp float high = (1.6059044e-10 * x2 - 2.5052108e-8) * x2 + 2.7557319e-6;
    highp float low = ((high * x2 - 1.984127e-4) * x2 + 0.008333334) * x2 - 0.16666667;
    return x * (low * x2 + 1.0);
}

// Internal: where a point is in its cell of a turned grid, from -0.5 to 0.5.
highp vec2 rl_pattern_cell(highp vec2 uv, highp float angle) {
    highp float turns = angle * 0.15915494;
    highp float half_angle = 3.1415927 * min(max(turns - floor(turns + 0.5), -0.5), 0.5);
    highp float half_sine = rl_pattern_sine(half_angle);
    highp float s = 2.0 * half_sine * rl_pattern_sine(1.5707964 - abs(half_angle));
    highp float c = 1.0 - 2.0 * half_sine * half_sine;
    return fract(vec2(uv.x * c + uv.y * s, uv.y * c - uv.x * s)) - 0.5;
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
highp float rl_linearstep(highp float edge0, highp float edge1, highp float x) {
    highp float width = abs(edge1 - edge0);
    highp float past = (x - edge0) * (edge1 >= edge0 ? 1.0 : -1.0);
    highp float ramp = clamp(past / max(width, RL_MIN_WIDTH), 0.0, 1.0);
    return past > width ? 1.0 : ramp;
}

// Internal: the S curve on [0, 1].
highp float rl_hermite(highp float t) {
    return t * t * (3.0 - 2.0 * t);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
highp float rl_smoothstep(highp float edge0, highp float edge1, highp float x) {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
highp float rl_band(highp float x, highp float threshold, highp float softness) {
    highp float half_width = 0.5 * max(softness, 0.0);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// Internal: 1 where value has passed threshold, which a cell has evenly from 0 to 1.
highp float rl_pattern_cover(highp float threshold, highp float value, highp float softness) {
    highp float share = clamp(value, 0.0, 1.0);
    // An edge that reached past 0 or 1 would change the mean.
    highp float width = min(softness, 2.0 * min(share, 1.0 - share));
    return share < 1.0 ? rl_band(share, threshold, width) : 1.0;
}

// Printer's dots, one in each unit of uv, that cover a share value of the surface.
//
// 1 is inside a dot. The dots are round, touch at a value of pi / 4, and fill the corners by 1. The
// mean over a cell is the value, in [0, 1], at every angle and softness. angle turns the grid from
// +x towards +y, in radians. A softness of 2 fwidth(uv.x) is about a pixel.
highp float rl_halftone(highp vec2 uv, highp float value, highp float angle, highp float softness) {
    highp vec2 point = rl_pattern_cell(uv, angle);
    highp float radius_squared = dot(point, point);
    // The circle through the point meets each side of the cell in a chord of length q.
    highp float q2 = min(max(4.0 * radius_squared - 1.0, RL_MIN_SQUARE), 1.0);
    // The circle's area beyond the four chords is (1 + q^2) atan(q) - q. This polynomial times q^3
    // is within 8e-8 of that, and does not cancel where the dots touch.
    highp float high = ((0.0013043798 * q2 - 0.0065081674) * q2 + 0.016235646) * q2 - 0.030536022;
    highp float fit = ((high * q2 + 0.056956105) * q2 - 0.1333221) * q2 + 0.66666657;
    highp float beyond = fit * q2 * sqrt(q2);
    return rl_pattern_cover(clamp(3.1415927 * radius_squared - beyond, 0.0, 1.0), value, softness);
}

// Parallel lines, one in each unit of uv, that cover a share value of the surface.
//
// 1 is inside a line. The mean over a cell is the value, in [0, 1], at every angle and softness.
// The lines run at angle from +x towards +y, in radians. Twice the fwidth of the coordinate across
// them is a softness of one pixel.
highp float rl_hatch(highp vec2 uv, highp float value, highp float angle, highp float softness) {
    highp vec2 point = rl_pattern_cell(uv, angle);
    return rl_pattern_cover(2.0 * abs(point.y), value, softness);
}

// Internal: the 2 by 2 Bayer matrix, at coordinates that are 0 or 1.
highp float rl_bayer_rank(highp vec2 bits) {
    return 2.0 * abs(bits.x - bits.y) + bits.y;
}

// The threshold of an ordered dither at a pixel, from the 8 by 8 matrix of Bayer 1973.
//
// Each block holds every (i + 1/2) / 64 once, so step(bayer, value) has a mean within 1/128 of the
// value. The coordinates are rounded down, and may be negative. The result is exact.
highp float rl_bayer(highp vec2 pixel) {
    highp vec2 ones = floor(pixel);
    highp vec2 twos = floor(0.5 * ones);
    highp vec2 fours = floor(0.5 * twos);
    highp vec2 eights = floor(0.5 * fours);
    highp float fine = rl_bayer_rank(ones - 2.0 * twos);
    highp float middle = rl_bayer_rank(twos - 2.0 * fours);
    highp float coarse = rl_bayer_rank(fours - 2.0 * eights);
    return (16.0 * fine + 4.0 * middle + coarse + 0.5) * 0.015625;
}
