// The floor under a width that divides. The largest arguments over it stay finite.
const RL_MIN_WIDTH: f32 = 1e-24;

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

// Internal: 1 / width, and merely huge at 0. A loop can compute it once, and then multiply.
fn rl_slope(width: f32) -> f32 {
    return select(-1.0, 1.0, width >= 0.0) / max(abs(width), RL_MIN_WIDTH);
}

// Quantises [0, 1] to count even levels from 0 to 1, with soft edges between them.
//
// The count is rounded down, and is at least 2. The softness, in [0, 1], is the share of each level
// that its edges take.
fn rl_bands(x: f32, count: f32, softness: f32) -> f32 {
    let levels = max(floor(count), 2.0);
    let nearest_edge = min(max(floor(x * levels + 0.5), 1.0), levels - 1.0);
    let past = x * levels - nearest_edge;
    let width = saturate(softness);
    let steepness = rl_slope(width);
    let rise = rl_hermite(saturate(past * steepness + 0.5 * width * steepness));
    let level = nearest_edge - 1.0 + rise;
    // A true division, since n * (1 / n) can fall short of 1.
    return level / (levels - 1.0);
}

// Rounds down to a multiple of 1 / steps, as Unity's Shader Graph does.
//
// steps is at least 1. On [0, 1] there are steps + 1 levels, the last only at 1.
fn rl_posterize(x: f32, steps: f32) -> f32 {
    let count = max(steps, 1.0);
    return floor(x * count) / count;
}

// A hard step of a colour ramp: next from end on, and color before it.
//
// Start from the first stop's colour, and pass each segment's result on as color.
fn rl_ramp_constant(color: vec3f, next: vec3f, end: f32, x: f32) -> vec3f {
    return select(color, next, x >= end);
}

// A straight segment of a colour ramp: from color at start to next at end.
fn rl_ramp_linear(color: vec3f, next: vec3f, start: f32, end: f32, x: f32) -> vec3f {
    return mix(color, next, rl_linearstep(start, end, x));
}

// An eased segment of a colour ramp: from color at start to next at end.
fn rl_ramp_smooth(color: vec3f, next: vec3f, start: f32, end: f32, x: f32) -> vec3f {
    return mix(color, next, rl_smoothstep(start, end, x));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
//
// The components are the lightness, then from green to red, and from blue to yellow. White is (1,
// 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
fn rl_linear_to_oklab(color: vec3f) -> vec3f {
    let lms = vec3f(
        dot(vec3f(0.41222146, 0.53633255, 0.051445995), color),
        dot(vec3f(0.2119035, 0.6806995, 0.10739695), color),
        dot(vec3f(0.08830246, 0.28171885, 0.6299787), color)
    );
    let roots = sign(lms)
        * vec3f(
            rl_clamped_pow(abs(lms.x), 0.33333334),
            rl_clamped_pow(abs(lms.y), 0.33333334),
            rl_clamped_pow(abs(lms.z), 0.33333334)
        );
    return vec3f(
        dot(vec3f(0.21045427, 0.7936178, -0.004072043), roots),
        dot(vec3f(1.9779985, -2.4285922, 0.4505937), roots),
        dot(vec3f(0.025904043, 0.7827717, -0.80867577), roots)
    );
}

// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
fn rl_oklab_to_linear(lab: vec3f) -> vec3f {
    let roots = vec3f(
        dot(vec3f(1.0, 0.39633778, 0.21580376), lab),
        dot(vec3f(1.0, -0.105561346, -0.06385417), lab),
        dot(vec3f(1.0, -0.08948418, -1.2914855), lab)
    );
    let lms = roots * roots * roots;
    return vec3f(
        dot(vec3f(4.0767417, -3.3077116, 0.2309699), lms),
        dot(vec3f(-1.268438, 2.6097574, -0.34131938), lms),
        dot(vec3f(-0.004196076, -0.7034186, 1.7076147), lms)
    );
}

// A segment of a colour ramp that is straight in Oklab, and so looks even.
//
// It is exactly color up to start, and next from end on. Between two strong colours it can leave
// the gamut a little.
fn rl_ramp_oklab(color: vec3f, next: vec3f, start: f32, end: f32, x: f32) -> vec3f {
    let share = rl_linearstep(start, end, x);
    let blend = rl_oklab_to_linear(mix(rl_linear_to_oklab(color), rl_linear_to_oklab(next), share));
    return select(select(blend, next, share >= 1.0), color, share <= 0.0);
}

// A band whose edge is one pixel wide, in fragment shaders only.
fn rl_band_pixel(x: f32, threshold: f32) -> f32 {
    return rl_band(x, threshold, fwidth(x));
}
