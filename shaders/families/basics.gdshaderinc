// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// base to the power exponent, defined for all arguments, unlike a GPU's own.
//
// x^0 and 1^y are exactly 1, and 0^y is exactly 0 for y > 0. A negative base counts as 0, and a
// subnormal one may. Results stop at 2^120, which is also 0 to a negative power.
float rl_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_log_power = min(p_exponent * p_logarithm, RL_MAX_EXPONENT);
    float p_power = exp2(p_base > 0.0 ? p_log_power : RL_MAX_EXPONENT);
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent == 0.0 || p_base == 1.0;
    bool p_is_zero = p_base <= 0.0 && p_exponent > 0.0;
    return p_is_one ? 1.0 : (p_is_zero ? 0.0 : p_power);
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

// The unit vector between light and view: the normal that would mirror one into the other. Zero
// where they are opposite.
vec3 rl_halfway(vec3 p_light, vec3 p_view) {
    return rl_safe_normalize(p_light + p_view);
}

// Tilts a normal by offset, which slides a rim or a highlight over the surface.
vec3 rl_offset_normal(vec3 p_normal, vec3 p_offset) {
    return rl_safe_normalize(p_normal + p_offset);
}

// Turns a normal towards the viewer, for two-sided materials. Edge-on, it is left alone.
vec3 rl_face_forward(vec3 p_normal, vec3 p_view) {
    return dot(p_normal, p_view) >= 0.0 ? p_normal : -p_normal;
}

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const float RL_MIN_SQUARE = 1e-10 * 1e-10 * 1e-10;

// Where to sample a matcap texture, as in MToon. It does not turn when the camera rolls.
//
// In a right-handed space with +y up, u runs to the right and v upwards. For a texture whose origin
// is its top left (glTF, wgpu, Godot, Metal) take 1 - v, and in Unity's left-handed space 1 - u.
vec2 rl_matcap_uv(vec3 p_normal, vec3 p_view) {
    vec3 p_across = vec3(p_view.z, 0.0, -p_view.x);
    // Seen from straight above or below, no horizontal is singled out.
    bool p_tilted = dot(p_across, p_across) > RL_MIN_SQUARE;
    vec3 p_x_axis = vec3(1.0, 0.0, 0.0);
    vec3 p_right = p_tilted ? rl_safe_normalize(p_across) : p_x_axis;
    vec3 p_up = cross(p_view, p_right);
    float p_u = 0.495 * dot(p_right, p_normal) + 0.5;
    float p_v = 0.495 * dot(p_up, p_normal) + 0.5;
    return vec2(p_u, p_v);
}
