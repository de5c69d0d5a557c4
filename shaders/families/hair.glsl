// The squared length below which a unit vector's shadow on a plane has no direction.
const highp float RL_MIN_PROJECTION_SQUARED = 1e-8;

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const highp float RL_TINY_SQUARE = 1e-34;

// Where to sample the Unity Toon Shader's "angel ring", a highlight painted on hair that stays
// level when the camera rolls.
//
// normal and the world's up are in view space, with x right and y up. With the roll taken out, the
// normal's x and y give a point within (1 - offset_u) / 2 of the middle. Its v is blended with
// height, the v of the second UV set, which offset_v 0 keeps alone. offset_u is in [0, 0.5] and
// offset_v in [0, 1]. Seen from straight above or below, the roll is 0.
highp vec2 rl_angel_ring_uv(
    highp vec3 normal,
    highp vec3 up,
    highp float height,
    highp float offset_u,
    highp float offset_v
) {
    highp vec2 on_screen = up.xy;
    bool upright = dot(on_screen, on_screen) >= RL_MIN_PROJECTION_SQUARED;
    highp vec2 roll = upright
        ? on_screen * inversesqrt(dot(on_screen, on_screen) + RL_TINY_SQUARE)
        : vec2(0.0, 1.0);
    highp float radius = 0.5 - 0.5 * min(max(offset_u, 0.0), 0.5);
    highp float u = 0.5 + radius * (roll.y * normal.x - roll.x * normal.y);
    highp float v = 0.5 + radius * (roll.x * normal.x + roll.y * normal.y);
    return vec2(u, mix(height, v, clamp(offset_v, 0.0, 1.0)));
}

// The floor under a width that divides. The largest arguments over it stay finite.
const highp float RL_MIN_WIDTH = 1e-24;

// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const highp float RL_MAX_EXPONENT = 120.0;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
highp vec3 rl_safe_normalize(highp vec3 vector) {
    return vector * inversesqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
highp vec3 rl_bounded_unit(highp vec3 vector) {
    return min(max(rl_safe_normalize(vector), vec3(-1.0)), vec3(1.0));
}

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
highp float rl_halfway_cosine(highp vec3 normal, highp vec3 light, highp vec3 view) {
    highp vec3 between = light + view;
    return dot(normal, between) * inversesqrt(dot(between, between) + RL_TINY_SQUARE);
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

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
highp float rl_clamped_pow(highp float base, highp float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    highp float logarithm = log2(max(base, RL_MIN_NORMAL));
    highp float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// The highlight of strands, a band across them: sin(strand, h)^shininess.
//
// This is Scheuermann's form (2004) of Kajiya and Kay 1989. tangent runs along the strand, and
// shift tilts it towards the normal, which slides the band. The highlight fades as h turns against
// the tangent, so the tangent's sign matters. The unlit side is not masked, and where the light is
// opposite the view the result is 1.
highp float rl_kajiya_kay(
    highp vec3 tangent,
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp float shift,
    highp float shininess
) {
    highp vec3 strand = rl_bounded_unit(tangent + shift * normal);
    highp float cosine = min(max(rl_halfway_cosine(strand, light, view), -1.0), 1.0);
    return rl_smoothstep(-1.0, 0.0, cosine)
        * rl_clamped_pow(1.0 - cosine * cosine, 0.5 * shininess);
}

// GDQuest's ring on hair: a jagged band around a height of 0.5, wider in the light.
//
// The band is streak * max(S(0.083, 0.637, highlight * width), shadow_strength), fading out 0.08 to
// each side, and is then cut by a hard or a soft edge. highlight, shadow_strength and softness are
// in [0, 1]. From three noises a, b and c along the texture's u, and the view-space up, GDQuest
// takes height = v + 0.2 (a + b - 1) + 0.33 up.z and streak = 0.85 + 5 (c - 0.5).
highp float rl_hair_band(
    highp float height,
    highp float streak,
    highp float highlight,
    highp float width,
    highp float shadow_strength,
    highp float softness
) {
    highp float profile = rl_smoothstep(0.42, 0.5, height)
        * (1.0 - rl_smoothstep(0.5, 0.58, height));
    highp float lit = rl_smoothstep(0.083, 0.637, clamp(highlight, 0.0, 1.0) * width);
    highp float shine = streak * profile * max(lit, clamp(shadow_strength, 0.0, 1.0));
    return mix(
        rl_smoothstep(0.34, 0.35, shine),
        rl_smoothstep(0.06, 0.364, shine),
        clamp(softness, 0.0, 1.0)
    );
}
