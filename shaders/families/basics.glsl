// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const highp float RL_MAX_EXPONENT = 120.0;

// base to the power exponent, defined for all arguments, unlike a GPU's own.
//
// x^0 and 1^y are exactly 1, and 0^y is exactly 0 for y > 0. A negative base counts as 0, and a
// subnormal one may. Results stop at 2^120, which is also 0 to a negative power.
highp float rl_pow(highp float base, highp float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    highp float logarithm = log2(max(base, RL_MIN_NORMAL));
    highp float log_power = min(exponent * logarithm, RL_MAX_EXPONENT);
    highp float power = exp2(base > 0.0 ? log_power : RL_MAX_EXPONENT);
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent == 0.0 || base == 1.0;
    bool is_zero = base <= 0.0 && exponent > 0.0;
    return is_one ? 1.0 : (is_zero ? 0.0 : power);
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

// The unit vector between light and view: the normal that would mirror one into the other. Zero
// where they are opposite.
highp vec3 rl_halfway(highp vec3 light, highp vec3 view) {
    return rl_safe_normalize(light + view);
}

// Tilts a normal by offset, which slides a rim or a highlight over the surface.
highp vec3 rl_offset_normal(highp vec3 normal, highp vec3 offset) {
    return rl_safe_normalize(normal + offset);
}

// Turns a normal towards the viewer, for two-sided materials. Edge-on, it is left alone.
highp vec3 rl_face_forward(highp vec3 normal, highp vec3 view) {
    return dot(normal, view) >= 0.0 ? normal : -normal;
}

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const highp float RL_MIN_SQUARE = 1e-30;

// Where to sample a matcap texture, as in MToon. It does not turn when the camera rolls.
//
// In a right-handed space with +y up, u runs to the right and v upwards. For a texture whose origin
// is its top left (glTF, wgpu, Godot, Metal) take 1 - v, and in Unity's left-handed space 1 - u.
highp vec2 rl_matcap_uv(highp vec3 normal, highp vec3 view) {
    highp vec3 across = vec3(view.z, 0.0, -view.x);
    // Seen from straight above or below, no horizontal is singled out.
    bool tilted = dot(across, across) > RL_MIN_SQUARE;
    highp vec3 x_axis = vec3(1.0, 0.0, 0.0);
    highp vec3 right = tilted ? rl_safe_normalize(across) : x_axis;
    highp vec3 up = cross(view, right);
    highp float u = 0.495 * dot(right, normal) + 0.5;
    highp float v = 0.495 * dot(up, normal) + 0.5;
    return vec2(u, v);
}
