// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
float rl_rim(vec3 p_normal, vec3 p_view, float p_power) {
    float p_facing = max(dot(p_normal, p_view), 0.0);
    return rl_clamped_pow(1.0 - p_facing, p_power);
}

// A rim that treats back faces like front faces: (1 - |n.v|)^power.
float rl_rim_two_sided(vec3 p_normal, vec3 p_view, float p_power) {
    float p_facing = abs(dot(p_normal, p_view));
    return rl_clamped_pow(1.0 - p_facing, p_power);
}

// MToon's rim, which lift spreads inwards: saturate(1 - n.v + lift)^power.
//
// Power 0 gives 1 also head-on, where the specification's sample code gives 0.
float rl_rim_lifted(vec3 p_normal, vec3 p_view, float p_power, float p_lift) {
    return rl_clamped_pow(clamp(1.0 - dot(p_normal, p_view) + p_lift, 0.0, 1.0), p_power);
}

// The floor under a width that divides. The largest arguments over it stay finite.
const float RL_MIN_WIDTH = 1e-10 * 1e-10 * 1e-4;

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

// GDQuest's banding of a rim value, from a hard edge at 0.4 to a soft one from 0.2 to 0.7.
//
// The softness is in [0, 1]. The result jumps by 1 - softness at 0.4.
float rl_rim_band(float p_value, float p_softness) {
    return mix(
        p_value >= 0.4 ? 1.0 : 0.0,
        rl_smoothstep(0.2, 0.7, p_value),
        clamp(p_softness, 0.0, 1.0)
    );
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
vec3 rl_safe_normalize(vec3 p_vector) {
    return p_vector * inversesqrt(dot(p_vector, p_vector) + RL_TINY_SQUARE);
}

// A glow around an object, as a gameplay cue. The normal need not be a unit vector.
//
// Power 2 and brightness 1 are a good start. Feed pulse to the power to make it throb.
//
// An orthographic camera sees every point from one direction. For it, pass zero as position and the
// direction towards the viewer as camera.
vec3 rl_rim_glow(
    vec3 p_color,
    vec3 p_position,
    vec3 p_normal,
    vec3 p_camera,
    float p_power,
    float p_brightness
) {
    vec3 p_view = rl_safe_normalize(p_camera - p_position);
    return p_color
        * (p_brightness * rl_rim_two_sided(rl_safe_normalize(p_normal), p_view, p_power));
}

// Internal: a sine, without the whole turns that GPUs promise nothing for.
float rl_any_sin_float(float p_angle) {
    return sin(6.2831855 * (fract(p_angle * 0.15915494 + 0.5) - 0.5));
}

// A bouncing wave: peak * |sin(rate * time)|.
//
// As a rim's power, pulse(time, 5, 8) flashes the whole object each time it passes 0.
//
// Wrap the time at a multiple of pi / rate, in double precision, before it gets here. After a day,
// an f32 of seconds moves in steps of 8 ms, and the wave stutters.
float rl_pulse(float p_time, float p_rate, float p_peak) {
    return p_peak * abs(rl_any_sin_float(p_rate * p_time));
}

// GDQuest's ink line on the silhouette: 0 is ink and 1 is surface.
//
// The line thins as the key light, in [0, 1], grows. Size 0 draws none.
float rl_outline(vec3 p_normal, vec3 p_view, float p_size, float p_key) {
    float p_facing = clamp(dot(p_normal, p_view), 0.0, 1.0);
    return rl_smoothstep(
        0.45,
        0.47,
        rl_clamped_pow(p_facing, p_size * (1.0 - clamp(p_key, 0.0, 1.0)))
    );
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
float rl_band(float p_x, float p_threshold, float p_softness) {
    float p_half_width = 0.5 * max(p_softness, 0.0);
    return rl_smoothstep(-p_half_width, p_half_width, p_x - p_threshold);
}

// A rim of even width, where the depth buffer jumps: band(neighbour_depth - depth, threshold,
// softness).
//
// The depths are linear, from the eye, and not clamped. Take the neighbour a few pixels along the
// view-space normal. The threshold is usually 0.15 and the softness 0.06.
float rl_depth_rim(float p_depth, float p_neighbour_depth, float p_threshold, float p_softness) {
    return rl_band(p_neighbour_depth - p_depth, p_threshold, p_softness);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
vec3 rl_bounded_unit(vec3 p_vector) {
    return min(max(rl_safe_normalize(p_vector), vec3(-1.0)), vec3(1.0));
}

// How far to move a vertex for an outline width units wide, which thins with distance: width *
// safe_normalize(normal).
//
// This is MToon's "worldCoordinates" mode, whose width is in metres. Take the normal in world or
// view space, so that the model's scale does not count, and add the result to the position there.
// Draw the moved mesh with its front faces culled. A negative width counts as 0.
vec3 rl_hull_offset_world(vec3 p_normal, float p_width) {
    return max(p_width, 0.0) * rl_bounded_unit(p_normal);
}

// The floor under a projection's scale, which is 0 for a field of view of 180 degrees.
const float RL_MIN_PROJECTION_SCALE = 1e-6;

// How far to move a vertex for an outline that is as wide on the screen at every distance:
// hull_offset_world times depth / projection_scale.
//
// This is MToon's "screenCoordinates" mode as three-vrm 3.5 has it, in which the width is a share
// of half the screen's height. The specification's is a share of the whole height: for that, pass
// twice outlineWidthFactor. For p pixels pass 2 p / the height in pixels.
//
// depth is the distance in front of the camera along its axis, which is the clip-space w, and
// counts as 0 behind it. projection_scale is the projection matrix's y scale, 1 / tan(half the
// vertical field of view); take its magnitude if it flips y. Under an orthographic camera the depth
// is 1, as w is, and the scale 2 / the height of the view.
vec3 rl_hull_offset_screen(vec3 p_normal, float p_width, float p_depth, float p_projection_scale) {
    float p_half_height = max(p_depth, 0.0) / max(p_projection_scale, RL_MIN_PROJECTION_SCALE);
    return rl_hull_offset_world(p_normal, p_width) * p_half_height;
}
