// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const highp float RL_TINY_SQUARE = 1e-34;

// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const highp float RL_MAX_EXPONENT = 120.0;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
highp float rl_halfway_cosine(highp vec3 normal, highp vec3 light, highp vec3 view) {
    highp vec3 between = light + view;
    return dot(normal, between) * inversesqrt(dot(between, between) + RL_TINY_SQUARE);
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

// The Unity Toon Shader's highlight: a hard disc, a soft lobe, or a blend of the two.
//
// With s = n.h / 2 + 1/2, the disc is where s > 1 - size^5, and the lobe is s^(2^(11 - 10 size)).
// Both parameters are in [0, 1]. The size is that shader's "power", and larger is wider. The unlit
// side is not masked.
highp float rl_uts_highlight(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp float size,
    highp float softness
) {
    highp float facing = clamp(0.5 * rl_halfway_cosine(normal, light, view) + 0.5, 0.0, 1.0);
    highp float extent = clamp(size, 0.0, 1.0);
    highp float squared = extent * extent;
    highp float hard = facing > 1.0 - squared * squared * extent ? 1.0 : 0.0;
    highp float soft = rl_clamped_pow(facing, exp2(11.0 - 10.0 * extent));
    return mix(hard, soft, clamp(softness, 0.0, 1.0));
}

// The floor under a width that divides. The largest arguments over it stay finite.
const highp float RL_MIN_WIDTH = 1e-24;

// The least threshold of the Unity Toon Shader's rim. At 0 a hard rim would cover everything.
const highp float RL_UTS_MIN_RIM_THRESHOLD = 1e-4;

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
highp float rl_rim(highp vec3 normal, highp vec3 view, highp float power) {
    highp float facing = max(dot(normal, view), 0.0);
    return rl_clamped_pow(1.0 - facing, power);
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

// The Unity Toon Shader's rim, which can keep to the lit side.
//
// rim at a power of 2^(3 - 3 size) is cut at threshold, that shader's "inside mask", by a step or
// by a ramp up to 1. light_mask blends in that minus (1 - n.l) / 2 and minus light_mask_level. The
// threshold is in [1e-4, 1], the level in [0, 0.5] and the rest in [0, 1]. The second, antipodean
// rim is left out.
highp float rl_uts_rim(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp float size,
    highp float threshold,
    highp float softness,
    highp float light_mask,
    highp float light_mask_level
) {
    highp float edge = rl_rim(normal, view, exp2(3.0 - 3.0 * clamp(size, 0.0, 1.0)));
    highp float start = min(max(threshold, RL_UTS_MIN_RIM_THRESHOLD), 1.0);
    highp float all_round = mix(
        edge >= start ? 1.0 : 0.0,
        rl_linearstep(start, 1.0, edge),
        clamp(softness, 0.0, 1.0)
    );
    highp float unlit = 0.5 - 0.5 * dot(normal, light);
    highp float on_lit_side = clamp(
        all_round - unlit - min(max(light_mask_level, 0.0), 0.5),
        0.0,
        1.0
    );
    return mix(all_round, on_lit_side, clamp(light_mask, 0.0, 1.0));
}

// GDQuest's toon metal: a matcap's reflection, kept between a dark and a bright colour.
//
// In each channel it is mix(color, clamp(matcap^contrast, dark, bright), metalness), and bright
// wins where the two cross. The matcap and the metalness are in [0, 1]. GDQuest samples at (1 +
// normal.x, 1 - normal.y) / 2 in view space, which is not matcap_uv.
highp vec3 rl_metal_look(
    highp vec3 color,
    highp vec3 matcap_color,
    highp vec3 dark_color,
    highp vec3 bright_color,
    highp float contrast,
    highp float metalness
) {
    highp vec3 reflection = vec3(
        rl_clamped_pow(clamp(matcap_color.x, 0.0, 1.0), contrast),
        rl_clamped_pow(clamp(matcap_color.y, 0.0, 1.0), contrast),
        rl_clamped_pow(clamp(matcap_color.z, 0.0, 1.0), contrast)
    );
    return mix(color, min(max(reflection, dark_color), bright_color), clamp(metalness, 0.0, 1.0));
}

// The squared length below which a unit vector's shadow on a plane has no direction.
const highp float RL_MIN_PROJECTION_SQUARED = 1e-8;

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

// A face's shadow as an artist drew it, from a threshold map and not from normals. 1 is lit.
//
// The samples are the map at (u, v) and at (1 - u, v), named for the side of the head that the
// light is on; which is the mirrored one depends on the map. forward and right are the head's unit
// axes. With the light at an angle a from the front, whatever its elevation, the result is
// band(sample, (1 - cos a) / 2, softness): brighter texels stay lit longer.
//
// A light straight above or below counts as frontal. At softness 0 a tie is dark.
highp float rl_face_shadow(
    highp float sample_left,
    highp float sample_right,
    highp vec3 forward,
    highp vec3 right,
    highp vec3 light,
    highp float softness
) {
    highp float x = dot(right, light);
    highp float z = dot(forward, light);
    highp float level_squared = x * x + z * z;
    bool has_bearing = level_squared >= RL_MIN_PROJECTION_SQUARED;
    highp float cosine = has_bearing
        ? z / sqrt(max(level_squared, RL_MIN_PROJECTION_SQUARED))
        : 1.0;
    highp float texel = has_bearing && x > 0.0 ? sample_right : sample_left;
    return rl_band(texel, clamp(0.5 - 0.5 * cosine, 0.0, 1.0), softness);
}
