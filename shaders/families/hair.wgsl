// The squared length below which a unit vector's shadow on a plane has no direction.
const RL_MIN_PROJECTION_SQUARED: f32 = 1e-8;

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// Where to sample the Unity Toon Shader's "angel ring", a highlight painted on hair that stays
// level when the camera rolls.
//
// normal and the world's up are in view space, with x right and y up. With the roll taken out, the
// normal's x and y give a point within (1 - offset_u) / 2 of the middle. Its v is blended with
// height, the v of the second UV set, which offset_v 0 keeps alone. offset_u is in [0, 0.5] and
// offset_v in [0, 1]. Seen from straight above or below, the roll is 0.
fn rl_angel_ring_uv(normal: vec3f, up: vec3f, height: f32, offset_u: f32, offset_v: f32) -> vec2f {
    let on_screen = up.xy;
    let upright = dot(on_screen, on_screen) >= RL_MIN_PROJECTION_SQUARED;
    let roll = select(
        vec2f(0.0, 1.0),
        on_screen * inverseSqrt(dot(on_screen, on_screen) + RL_TINY_SQUARE),
        upright
    );
    let radius = 0.5 - 0.5 * min(max(offset_u, 0.0), 0.5);
    let u = 0.5 + radius * (roll.y * normal.x - roll.x * normal.y);
    let v = 0.5 + radius * (roll.x * normal.x + roll.y * normal.y);
    return vec2f(u, mix(height, v, saturate(offset_v)));
}

// The floor under a width that divides. The largest arguments over it stay finite.
const RL_MIN_WIDTH: f32 = 1e-24;

// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
fn rl_safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
fn rl_bounded_unit(vector: vec3f) -> vec3f {
    return min(max(rl_safe_normalize(vector), vec3f(-1.0)), vec3f(1.0));
}

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
fn rl_halfway_cosine(normal: vec3f, light: vec3f, view: vec3f) -> f32 {
    let between = light + view;
    return dot(normal, between) * inverseSqrt(dot(between, between) + RL_TINY_SQUARE);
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

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// The highlight of strands, a band across them: sin(strand, h)^shininess.
//
// This is Scheuermann's form (2004) of Kajiya and Kay 1989. tangent runs along the strand, and
// shift tilts it towards the normal, which slides the band. The highlight fades as h turns against
// the tangent, so the tangent's sign matters. The unlit side is not masked, and where the light is
// opposite the view the result is 1.
fn rl_kajiya_kay(
    tangent: vec3f,
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    shift: f32,
    shininess: f32
) -> f32 {
    let strand = rl_bounded_unit(tangent + shift * normal);
    let cosine = min(max(rl_halfway_cosine(strand, light, view), -1.0), 1.0);
    return rl_smoothstep(-1.0, 0.0, cosine)
        * rl_clamped_pow(1.0 - cosine * cosine, 0.5 * shininess);
}

// GDQuest's ring on hair: a jagged band around a height of 0.5, wider in the light.
//
// The band is streak * max(S(0.083, 0.637, highlight * width), shadow_strength), fading out 0.08 to
// each side, and is then cut by a hard or a soft edge. highlight, shadow_strength and softness are
// in [0, 1]. From three noises a, b and c along the texture's u, and the view-space up, GDQuest
// takes height = v + 0.2 (a + b - 1) + 0.33 up.z and streak = 0.85 + 5 (c - 0.5).
fn rl_hair_band(
    height: f32,
    streak: f32,
    highlight: f32,
    width: f32,
    shadow_strength: f32,
    softness: f32
) -> f32 {
    let profile = rl_smoothstep(0.42, 0.5, height) * (1.0 - rl_smoothstep(0.5, 0.58, height));
    let lit = rl_smoothstep(0.083, 0.637, saturate(highlight) * width);
    let shine = streak * profile * max(lit, saturate(shadow_strength));
    return mix(
        rl_smoothstep(0.34, 0.35, shine),
        rl_smoothstep(0.06, 0.364, shine),
        saturate(softness)
    );
}
