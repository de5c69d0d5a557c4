// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const highp float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
highp float rl_clamped_pow(highp float base, highp float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    highp float logarithm = log2(max(base, RL_MIN_NORMAL));
    highp float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
highp float rl_rim(highp vec3 normal, highp vec3 view, highp float power) {
    highp float facing = max(dot(normal, view), 0.0);
    return rl_clamped_pow(1.0 - facing, power);
}

// A rim that treats back faces like front faces: (1 - |n.v|)^power.
highp float rl_rim_two_sided(highp vec3 normal, highp vec3 view, highp float power) {
    highp float facing = abs(dot(normal, view));
    return rl_clamped_pow(1.0 - facing, power);
}

// MToon's rim, which lift spreads inwards: saturate(1 - n.v + lift)^power.
//
// Power 0 gives 1 also head-on, where the specification's sample code gives 0.
highp float rl_rim_lifted(highp vec3 normal, highp vec3 view, highp float power, highp float lift) {
    return rl_clamped_pow(clamp(1.0 - dot(normal, view) + lift, 0.0, 1.0), power);
}

// The floor under a width that divides. The largest arguments over it stay finite.
const highp float RL_MIN_WIDTH = 1e-24;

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

// GDQuest's banding of a rim value, from a hard edge at 0.4 to a soft one from 0.2 to 0.7.
//
// The softness is in [0, 1]. The result jumps by 1 - softness at 0.4.
highp float rl_rim_band(highp float value, highp float softness) {
    return mix(value >= 0.4 ? 1.0 : 0.0, rl_smoothstep(0.2, 0.7, value), clamp(softness, 0.0, 1.0));
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const highp float RL_TINY_SQUARE = 1e-34;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
highp vec3 rl_safe_normalize(highp vec3 vector) {
    return vector * inversesqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// A glow around an object, as a gameplay cue. The normal need not be a unit vector.
//
// Power 2 and brightness 1 are a good start. Feed pulse to the power to make it throb.
//
// An orthographic camera sees every point from one direction. For it, pass zero as position and the
// direction towards the viewer as camera.
highp vec3 rl_rim_glow(
    highp vec3 color,
    highp vec3 position,
    highp vec3 normal,
    highp vec3 camera,
    highp float power,
    highp float brightness
) {
    highp vec3 view = rl_safe_normalize(camera - position);
    return color * (brightness * rl_rim_two_sided(rl_safe_normalize(normal), view, power));
}

// Internal: a sine, without the whole turns that GPUs promise nothing for.
highp float rl_any_sin_float(highp float angle) {
    return sin(6.2831855 * (fract(angle * 0.15915494 + 0.5) - 0.5));
}

// A bouncing wave: peak * |sin(rate * time)|.
//
// As a rim's power, pulse(time, 5, 8) flashes the whole object each time it passes 0.
//
// Wrap the time at a multiple of pi / rate, in double precision, before it gets here. After a day,
// an f32 of seconds moves in steps of 8 ms, and the wave stutters.
highp float rl_pulse(highp float time, highp float rate, highp float peak) {
    return peak * abs(rl_any_sin_float(rate * time));
}

// GDQuest's ink line on the silhouette: 0 is ink and 1 is surface.
//
// The line thins as the key light, in [0, 1], grows. Size 0 draws none.
highp float rl_outline(highp vec3 normal, highp vec3 view, highp float size, highp float key) {
    highp float facing = clamp(dot(normal, view), 0.0, 1.0);
    return rl_smoothstep(0.45, 0.47, rl_clamped_pow(facing, size * (1.0 - clamp(key, 0.0, 1.0))));
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
highp float rl_band(highp float x, highp float threshold, highp float softness) {
    highp float half_width = 0.5 * max(softness, 0.0);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// A rim of even width, where the depth buffer jumps: band(neighbour_depth - depth, threshold,
// softness).
//
// The depths are linear, from the eye, and not clamped. Take the neighbour a few pixels along the
// view-space normal. The threshold is usually 0.15 and the softness 0.06.
highp float rl_depth_rim(
    highp float depth,
    highp float neighbour_depth,
    highp float threshold,
    highp float softness
) {
    return rl_band(neighbour_depth - depth, threshold, softness);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
highp vec3 rl_bounded_unit(highp vec3 vector) {
    return min(max(rl_safe_normalize(vector), vec3(-1.0)), vec3(1.0));
}

// How far to move a vertex for an outline width units wide, which thins with distance: width *
// safe_normalize(normal).
//
// This is MToon's "worldCoordinates" mode, whose width is in metres. Take the normal in world or
// view space, so that the model's scale does not count, and add the result to the position there.
// Draw the moved mesh with its front faces culled. A negative width counts as 0.
highp vec3 rl_hull_offset_world(highp vec3 normal, highp float width) {
    return max(width, 0.0) * rl_bounded_unit(normal);
}

// The floor under a projection's scale, which is 0 for a field of view of 180 degrees.
const highp float RL_MIN_PROJECTION_SCALE = 1e-6;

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
highp vec3 rl_hull_offset_screen(
    highp vec3 normal,
    highp float width,
    highp float depth,
    highp float projection_scale
) {
    highp float half_height = max(depth, 0.0) / max(projection_scale, RL_MIN_PROJECTION_SCALE);
    return rl_hull_offset_world(normal, width) * half_height;
}
