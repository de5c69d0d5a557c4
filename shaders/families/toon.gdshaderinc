// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
float rl_halfway_cosine(vec3 p_normal, vec3 p_light, vec3 p_view) {
    vec3 p_between = p_light + p_view;
    return dot(p_normal, p_between) * inversesqrt(dot(p_between, p_between) + RL_TINY_SQUARE);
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

// The Unity Toon Shader's highlight: a hard disc, a soft lobe, or a blend of the two.
//
// With s = n.h / 2 + 1/2, the disc is where s > 1 - size^5, and the lobe is s^(2^(11 - 10 size)).
// Both parameters are in [0, 1]. The size is that shader's "power", and larger is wider. The unlit
// side is not masked.
float rl_uts_highlight(vec3 p_normal, vec3 p_light, vec3 p_view, float p_size, float p_softness) {
    float p_facing = clamp(0.5 * rl_halfway_cosine(p_normal, p_light, p_view) + 0.5, 0.0, 1.0);
    float p_extent = clamp(p_size, 0.0, 1.0);
    float p_squared = p_extent * p_extent;
    float p_hard = p_facing > 1.0 - p_squared * p_squared * p_extent ? 1.0 : 0.0;
    float p_soft = rl_clamped_pow(p_facing, exp2(11.0 - 10.0 * p_extent));
    return mix(p_hard, p_soft, clamp(p_softness, 0.0, 1.0));
}

// The floor under a width that divides. The largest arguments over it stay finite.
const float RL_MIN_WIDTH = 1e-10 * 1e-10 * 1e-4;

// The least threshold of the Unity Toon Shader's rim. At 0 a hard rim would cover everything.
const float RL_UTS_MIN_RIM_THRESHOLD = 1e-4;

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
float rl_rim(vec3 p_normal, vec3 p_view, float p_power) {
    float p_facing = max(dot(p_normal, p_view), 0.0);
    return rl_clamped_pow(1.0 - p_facing, p_power);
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

// The Unity Toon Shader's rim, which can keep to the lit side.
//
// rim at a power of 2^(3 - 3 size) is cut at threshold, that shader's "inside mask", by a step or
// by a ramp up to 1. light_mask blends in that minus (1 - n.l) / 2 and minus light_mask_level. The
// threshold is in [1e-4, 1], the level in [0, 0.5] and the rest in [0, 1]. The second, antipodean
// rim is left out.
float rl_uts_rim(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    float p_size,
    float p_threshold,
    float p_softness,
    float p_light_mask,
    float p_light_mask_level
) {
    float p_edge = rl_rim(p_normal, p_view, exp2(3.0 - 3.0 * clamp(p_size, 0.0, 1.0)));
    float p_start = min(max(p_threshold, RL_UTS_MIN_RIM_THRESHOLD), 1.0);
    float p_all_round = mix(
        p_edge >= p_start ? 1.0 : 0.0,
        rl_linearstep(p_start, 1.0, p_edge),
        clamp(p_softness, 0.0, 1.0)
    );
    float p_unlit = 0.5 - 0.5 * dot(p_normal, p_light);
    float p_on_lit_side = clamp(
        p_all_round - p_unlit - min(max(p_light_mask_level, 0.0), 0.5),
        0.0,
        1.0
    );
    return mix(p_all_round, p_on_lit_side, clamp(p_light_mask, 0.0, 1.0));
}

// GDQuest's toon metal: a matcap's reflection, kept between a dark and a bright colour.
//
// In each channel it is mix(color, clamp(matcap^contrast, dark, bright), metalness), and bright
// wins where the two cross. The matcap and the metalness are in [0, 1]. GDQuest samples at (1 +
// normal.x, 1 - normal.y) / 2 in view space, which is not matcap_uv.
vec3 rl_metal_look(
    vec3 p_color,
    vec3 p_matcap_color,
    vec3 p_dark_color,
    vec3 p_bright_color,
    float p_contrast,
    float p_metalness
) {
    vec3 p_reflection = vec3(
        rl_clamped_pow(clamp(p_matcap_color.x, 0.0, 1.0), p_contrast),
        rl_clamped_pow(clamp(p_matcap_color.y, 0.0, 1.0), p_contrast),
        rl_clamped_pow(clamp(p_matcap_color.z, 0.0, 1.0), p_contrast)
    );
    return mix(
        p_color,
        min(max(p_reflection, p_dark_color), p_bright_color),
        clamp(p_metalness, 0.0, 1.0)
    );
}

// The squared length below which a unit vector's shadow on a plane has no direction.
const float RL_MIN_PROJECTION_SQUARED = 1e-8;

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

// A face's shadow as an artist drew it, from a threshold map and not from normals. 1 is lit.
//
// The samples are the map at (u, v) and at (1 - u, v), named for the side of the head that the
// light is on; which is the mirrored one depends on the map. forward and right are the head's unit
// axes. With the light at an angle a from the front, whatever its elevation, the result is
// band(sample, (1 - cos a) / 2, softness): brighter texels stay lit longer.
//
// A light straight above or below counts as frontal. At softness 0 a tie is dark.
float rl_face_shadow(
    float p_sample_left,
    float p_sample_right,
    vec3 p_forward,
    vec3 p_right,
    vec3 p_light,
    float p_softness
) {
    float p_x = dot(p_right, p_light);
    float p_z = dot(p_forward, p_light);
    float p_level_squared = p_x * p_x + p_z * p_z;
    bool p_has_bearing = p_level_squared >= RL_MIN_PROJECTION_SQUARED;
    float p_cosine = p_has_bearing
        ? p_z / sqrt(max(p_level_squared, RL_MIN_PROJECTION_SQUARED))
        : 1.0;
    float p_texel = p_has_bearing && p_x > 0.0 ? p_sample_right : p_sample_left;
    return rl_band(p_texel, clamp(0.5 - 0.5 * p_cosine, 0.0, 1.0), p_softness);
}
