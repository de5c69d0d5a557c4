// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
fn rl_halfway_cosine(normal: vec3f, light: vec3f, view: vec3f) -> f32 {
    let between = light + view;
    return dot(normal, between) * inverseSqrt(dot(between, between) + RL_TINY_SQUARE);
}

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// The Unity Toon Shader's highlight: a hard disc, a soft lobe, or a blend of the two.
//
// With s = n.h / 2 + 1/2, the disc is where s > 1 - size^5, and the lobe is s^(2^(11 - 10 size)).
// Both parameters are in [0, 1]. The size is that shader's "power", and larger is wider. The unlit
// side is not masked.
fn rl_uts_highlight(normal: vec3f, light: vec3f, view: vec3f, size: f32, softness: f32) -> f32 {
    let facing = saturate(0.5 * rl_halfway_cosine(normal, light, view) + 0.5);
    let extent = saturate(size);
    let squared = extent * extent;
    let hard = select(0.0, 1.0, facing > 1.0 - squared * squared * extent);
    let soft = rl_clamped_pow(facing, exp2(11.0 - 10.0 * extent));
    return mix(hard, soft, saturate(softness));
}

// The floor under a width that divides. The largest arguments over it stay finite.
const RL_MIN_WIDTH: f32 = 1e-24;

// The least threshold of the Unity Toon Shader's rim. At 0 a hard rim would cover everything.
const RL_UTS_MIN_RIM_THRESHOLD: f32 = 1e-4;

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
fn rl_rim(normal: vec3f, view: vec3f, power: f32) -> f32 {
    let facing = max(dot(normal, view), 0.0);
    return rl_clamped_pow(1.0 - facing, power);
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

// The Unity Toon Shader's rim, which can keep to the lit side.
//
// rim at a power of 2^(3 - 3 size) is cut at threshold, that shader's "inside mask", by a step or
// by a ramp up to 1. light_mask blends in that minus (1 - n.l) / 2 and minus light_mask_level. The
// threshold is in [1e-4, 1], the level in [0, 0.5] and the rest in [0, 1]. The second, antipodean
// rim is left out.
fn rl_uts_rim(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    size: f32,
    threshold: f32,
    softness: f32,
    light_mask: f32,
    light_mask_level: f32
) -> f32 {
    let edge = rl_rim(normal, view, exp2(3.0 - 3.0 * saturate(size)));
    let start = min(max(threshold, RL_UTS_MIN_RIM_THRESHOLD), 1.0);
    let all_round = mix(
        select(0.0, 1.0, edge >= start),
        rl_linearstep(start, 1.0, edge),
        saturate(softness)
    );
    let unlit = 0.5 - 0.5 * dot(normal, light);
    let on_lit_side = saturate(all_round - unlit - min(max(light_mask_level, 0.0), 0.5));
    return mix(all_round, on_lit_side, saturate(light_mask));
}

// GDQuest's toon metal: a matcap's reflection, kept between a dark and a bright colour.
//
// In each channel it is mix(color, clamp(matcap^contrast, dark, bright), metalness), and bright
// wins where the two cross. The matcap and the metalness are in [0, 1]. GDQuest samples at (1 +
// normal.x, 1 - normal.y) / 2 in view space, which is not matcap_uv.
fn rl_metal_look(
    color: vec3f,
    matcap_color: vec3f,
    dark_color: vec3f,
    bright_color: vec3f,
    contrast: f32,
    metalness: f32
) -> vec3f {
    let reflection = vec3f(
        rl_clamped_pow(saturate(matcap_color.x), contrast),
        rl_clamped_pow(saturate(matcap_color.y), contrast),
        rl_clamped_pow(saturate(matcap_color.z), contrast)
    );
    return mix(color, min(max(reflection, dark_color), bright_color), saturate(metalness));
}

// The squared length below which a unit vector's shadow on a plane has no direction.
const RL_MIN_PROJECTION_SQUARED: f32 = 1e-8;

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

// A face's shadow as an artist drew it, from a threshold map and not from normals. 1 is lit.
//
// The samples are the map at (u, v) and at (1 - u, v), named for the side of the head that the
// light is on; which is the mirrored one depends on the map. forward and right are the head's unit
// axes. With the light at an angle a from the front, whatever its elevation, the result is
// band(sample, (1 - cos a) / 2, softness): brighter texels stay lit longer.
//
// A light straight above or below counts as frontal. At softness 0 a tie is dark.
fn rl_face_shadow(
    sample_left: f32,
    sample_right: f32,
    forward: vec3f,
    right: vec3f,
    light: vec3f,
    softness: f32
) -> f32 {
    let x = dot(right, light);
    let z = dot(forward, light);
    let level_squared = x * x + z * z;
    let has_bearing = level_squared >= RL_MIN_PROJECTION_SQUARED;
    let cosine = select(1.0, z / sqrt(max(level_squared, RL_MIN_PROJECTION_SQUARED)), has_bearing);
    let texel = select(sample_left, sample_right, has_bearing && x > 0.0);
    return rl_band(texel, saturate(0.5 - 0.5 * cosine), softness);
}
