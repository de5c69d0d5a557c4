// The squared length below which a unit vector's shadow on a plane has no direction.
const float RL_MIN_PROJECTION_SQUARED = 1e-8;

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// Where to sample the Unity Toon Shader's "angel ring", a highlight painted on hair that stays
// level when the camera rolls.
//
// normal and the world's up are in view space, with x right and y up. With the roll taken out, the
// normal's x and y give a point within (1 - offset_u) / 2 of the middle. Its v is blended with
// height, the v of the second UV set, which offset_v 0 keeps alone. offset_u is in [0, 0.5] and
// offset_v in [0, 1]. Seen from straight above or below, the roll is 0.
vec2 rl_angel_ring_uv(
    vec3 p_normal,
    vec3 p_up,
    float p_height,
    float p_offset_u,
    float p_offset_v
) {
    vec2 p_on_screen = p_up.xy;
    bool p_upright = dot(p_on_screen, p_on_screen) >= RL_MIN_PROJECTION_SQUARED;
    vec2 p_roll = p_upright
        ? p_on_screen * inversesqrt(dot(p_on_screen, p_on_screen) + RL_TINY_SQUARE)
        : vec2(0.0, 1.0);
    float p_radius = 0.5 - 0.5 * min(max(p_offset_u, 0.0), 0.5);
    float p_u = 0.5 + p_radius * (p_roll.y * p_normal.x - p_roll.x * p_normal.y);
    float p_v = 0.5 + p_radius * (p_roll.x * p_normal.x + p_roll.y * p_normal.y);
    return vec2(p_u, mix(p_height, p_v, clamp(p_offset_v, 0.0, 1.0)));
}

// The floor under a width that divides. The largest arguments over it stay finite.
const float RL_MIN_WIDTH = 1e-10 * 1e-10 * 1e-4;

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
vec3 rl_safe_normalize(vec3 p_vector) {
    return p_vector * inversesqrt(dot(p_vector, p_vector) + RL_TINY_SQUARE);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
vec3 rl_bounded_unit(vec3 p_vector) {
    return min(max(rl_safe_normalize(p_vector), vec3(-1.0)), vec3(1.0));
}

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
float rl_halfway_cosine(vec3 p_normal, vec3 p_light, vec3 p_view) {
    vec3 p_between = p_light + p_view;
    return dot(p_normal, p_between) * inversesqrt(dot(p_between, p_between) + RL_TINY_SQUARE);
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

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// The highlight of strands, a band across them: sin(strand, h)^shininess.
//
// This is Scheuermann's form (2004) of Kajiya and Kay 1989. tangent runs along the strand, and
// shift tilts it towards the normal, which slides the band. The highlight fades as h turns against
// the tangent, so the tangent's sign matters. The unlit side is not masked, and where the light is
// opposite the view the result is 1.
float rl_kajiya_kay(
    vec3 p_tangent,
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    float p_shift,
    float p_shininess
) {
    vec3 p_strand = rl_bounded_unit(p_tangent + p_shift * p_normal);
    float p_cosine = min(max(rl_halfway_cosine(p_strand, p_light, p_view), -1.0), 1.0);
    return rl_smoothstep(-1.0, 0.0, p_cosine)
        * rl_clamped_pow(1.0 - p_cosine * p_cosine, 0.5 * p_shininess);
}

// GDQuest's ring on hair: a jagged band around a height of 0.5, wider in the light.
//
// The band is streak * max(S(0.083, 0.637, highlight * width), shadow_strength), fading out 0.08 to
// each side, and is then cut by a hard or a soft edge. highlight, shadow_strength and softness are
// in [0, 1]. From three noises a, b and c along the texture's u, and the view-space up, GDQuest
// takes height = v + 0.2 (a + b - 1) + 0.33 up.z and streak = 0.85 + 5 (c - 0.5).
float rl_hair_band(
    float p_height,
    float p_streak,
    float p_highlight,
    float p_width,
    float p_shadow_strength,
    float p_softness
) {
    float p_profile = rl_smoothstep(0.42, 0.5, p_height)
        * (1.0 - rl_smoothstep(0.5, 0.58, p_height));
    float p_lit = rl_smoothstep(0.083, 0.637, clamp(p_highlight, 0.0, 1.0) * p_width);
    float p_shine = p_streak * p_profile * max(p_lit, clamp(p_shadow_strength, 0.0, 1.0));
    return mix(
        rl_smoothstep(0.34, 0.35, p_shine),
        rl_smoothstep(0.06, 0.364, p_shine),
        clamp(p_softness, 0.0, 1.0)
    );
}
