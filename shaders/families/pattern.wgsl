// The floor under a width that divides. The largest arguments over it stay finite.
const RL_MIN_WIDTH: f32 = 1e-24;

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const RL_MIN_SQUARE: f32 = 1e-30;

// Internal: the sine, up to pi / 2 either way. A GPU's own may be off by 0.0008, which would move a
// grid by most of a cell 1000 cells from the origin.
fn rl_pattern_sine(x: f32) -> f32 {
    let x2 = x * x;
    // Taylor's series, whose next term is below 7e-10.
    let high = (1.6059044e-10 * x2 - 2.5052108e-8) * x2 + 2.7557319e-6;
    let low = ((high * x2 - 1.984127e-4) * x2 + 0.008333334) * x2 - 0.16666667;
    return x * (low * x2 + 1.0);
}

// Internal: where a point is in its cell of a turned grid, from -0.5 to 0.5.
fn rl_pattern_cell(uv: vec2f, angle: f32) -> vec2f {
    let turns = angle * 0.15915494;
    let half_angle = 3.1415927 * min(max(turns - floor(turns + 0.5), -0.5), 0.5);
    let half_sine = rl_pattern_sine(half_angle);
    let s = 2.0 * half_sine * rl_pattern_sine(1.5707964 - abs(half_angle));
    let c = 1.0 - 2.0 * half_sine * half_sine;
    return fract(vec2f(uv.x * c + uv.y * s, uv.y * c - uv.x * s)) - 0.5;
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
fn rl_linearstep(edge0: f32, edge1: f32, x: f32) -> f32 {
    let width = abs(edge1 - edge0);
    let past = (x - edge0) * select(-1.0, 1.0, edge1 >= edge0);
    let ramp = saturate(past / max(width, RL_MIN_WIDTH));
    return select(ramp, 1.0, past > width);
}

// Internal: the S curve on [0, 1].
fn rl_hermite(t: f32) -> f32 {
    return t * t * (3.0 - 2.0 * t);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
fn rl_smoothstep(edge0: f32, edge1: f32, x: f32) -> f32 {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
fn rl_band(x: f32, threshold: f32, softness: f32) -> f32 {
    let half_width = 0.5 * max(softness, 0.0);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// Internal: 1 where value has passed threshold, which a cell has evenly from 0 to 1.
fn rl_pattern_cover(threshold: f32, value: f32, softness: f32) -> f32 {
    let share = saturate(value);
    // An edge that reached past 0 or 1 would change the mean.
    let width = min(softness, 2.0 * min(share, 1.0 - share));
    return select(1.0, rl_band(share, threshold, width), share < 1.0);
}

// Printer's dots, one in each unit of uv, that cover a share value of the surface.
//
// 1 is inside a dot. The dots are round, touch at a value of pi / 4, and fill the corners by 1. The
// mean over a cell is the value, in [0, 1], at every angle and softness. angle turns the grid from
// +x towards +y, in radians. A softness of 2 fwidth(uv.x) is about a pixel.
fn rl_halftone(uv: vec2f, value: f32, angle: f32, softness: f32) -> f32 {
    let point = rl_pattern_cell(uv, angle);
    let radius_squared = dot(point, point);
    // The circle through the point meets each side of the cell in a chord of length q.
    let q2 = min(max(4.0 * radius_squared - 1.0, RL_MIN_SQUARE), 1.0);
    // The circle's area beyond the four chords is (1 + q^2) atan(q) - q. This polynomial times q^3
    // is within 8e-8 of that, and does not cancel where the dots touch.
    let high = ((0.0013043798 * q2 - 0.0065081674) * q2 + 0.016235646) * q2 - 0.030536022;
    let fit = ((high * q2 + 0.056956105) * q2 - 0.1333221) * q2 + 0.66666657;
    let beyond = fit * q2 * sqrt(q2);
    return rl_pattern_cover(saturate(3.1415927 * radius_squared - beyond), value, softness);
}

// Parallel lines, one in each unit of uv, that cover a share value of the surface.
//
// 1 is inside a line. The mean over a cell is the value, in [0, 1], at every angle and softness.
// The lines run at angle from +x towards +y, in radians. Twice the fwidth of the coordinate across
// them is a softness of one pixel.
fn rl_hatch(uv: vec2f, value: f32, angle: f32, softness: f32) -> f32 {
    let point = rl_pattern_cell(uv, angle);
    return rl_pattern_cover(2.0 * abs(point.y), value, softness);
}

// Internal: the 2 by 2 Bayer matrix, at coordinates that are 0 or 1.
fn rl_bayer_rank(bits: vec2f) -> f32 {
    return 2.0 * abs(bits.x - bits.y) + bits.y;
}

// The threshold of an ordered dither at a pixel, from the 8 by 8 matrix of Bayer 1973.
//
// Each block holds every (i + 1/2) / 64 once, so step(bayer, value) has a mean within 1/128 of the
// value. The coordinates are rounded down, and may be negative. The result is exact.
fn rl_bayer(pixel: vec2f) -> f32 {
    let ones = floor(pixel);
    let twos = floor(0.5 * ones);
    let fours = floor(0.5 * twos);
    let eights = floor(0.5 * fours);
    let fine = rl_bayer_rank(ones - 2.0 * twos);
    let middle = rl_bayer_rank(twos - 2.0 * fours);
    let coarse = rl_bayer_rank(fours - 2.0 * eights);
    return (16.0 * fine + 4.0 * middle + coarse + 0.5) * 0.015625;
}
