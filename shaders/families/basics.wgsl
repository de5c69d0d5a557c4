// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// base to the power exponent, defined for all arguments, unlike a GPU's own.
//
// x^0 and 1^y are exactly 1, and 0^y is exactly 0 for y > 0. A negative base counts as 0, and a
// subnormal one may. Results stop at 2^120, which is also 0 to a negative power.
fn rl_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let log_power = min(exponent * logarithm, RL_MAX_EXPONENT);
    let power = exp2(select(RL_MAX_EXPONENT, log_power, base > 0.0));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent == 0.0 || base == 1.0;
    let is_zero = base <= 0.0 && exponent > 0.0;
    return select(select(power, 0.0, is_zero), 1.0, is_one);
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
fn rl_safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// The unit vector between light and view: the normal that would mirror one into the other. Zero
// where they are opposite.
fn rl_halfway(light: vec3f, view: vec3f) -> vec3f {
    return rl_safe_normalize(light + view);
}

// Tilts a normal by offset, which slides a rim or a highlight over the surface.
fn rl_offset_normal(normal: vec3f, offset: vec3f) -> vec3f {
    return rl_safe_normalize(normal + offset);
}

// Turns a normal towards the viewer, for two-sided materials. Edge-on, it is left alone.
fn rl_face_forward(normal: vec3f, view: vec3f) -> vec3f {
    return select(-normal, normal, dot(normal, view) >= 0.0);
}

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const RL_MIN_SQUARE: f32 = 1e-30;

// Where to sample a matcap texture, as in MToon. It does not turn when the camera rolls.
//
// In a right-handed space with +y up, u runs to the right and v upwards. For a texture whose origin
// is its top left (glTF, wgpu, Godot, Metal) take 1 - v, and in Unity's left-handed space 1 - u.
fn rl_matcap_uv(normal: vec3f, view: vec3f) -> vec2f {
    let across = vec3f(view.z, 0.0, -view.x);
    // Seen from straight above or below, no horizontal is singled out.
    let tilted = dot(across, across) > RL_MIN_SQUARE;
    let x_axis = vec3f(1.0, 0.0, 0.0);
    let right = select(x_axis, rl_safe_normalize(across), tilted);
    let up = cross(view, right);
    let u = 0.495 * dot(right, normal) + 0.5;
    let v = 0.495 * dot(up, normal) + 0.5;
    return vec2f(u, v);
}
