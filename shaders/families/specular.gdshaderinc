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

// The shape of a highlight: saturate(cosine)^shininess, with no mask for the unlit side.
float rl_specular_lobe(float p_cosine, float p_shininess) {
    // The power counts a negative base as 0.
    return rl_clamped_pow(min(p_cosine, 1.0), p_shininess);
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
float rl_halfway_cosine(vec3 p_normal, vec3 p_light, vec3 p_view) {
    vec3 p_between = p_light + p_view;
    return dot(p_normal, p_between) * inversesqrt(dot(p_between, p_between) + RL_TINY_SQUARE);
}

// Blinn's highlight: (n.h)^shininess, where h is halfway between the light and the view.
//
// It is 0 on the unlit side.
float rl_blinn_phong(vec3 p_normal, vec3 p_light, vec3 p_view, float p_shininess) {
    bool p_lit = dot(p_normal, p_light) > 0.0;
    float p_n_dot_h = rl_halfway_cosine(p_normal, p_light, p_view);
    return p_lit ? rl_specular_lobe(p_n_dot_h, p_shininess) : 0.0;
}

// Phong's highlight: (r.v)^shininess, where r is the light mirrored in the surface.
//
// It is 0 on the unlit side, and about as tight as blinn_phong at four times the shininess.
float rl_phong(vec3 p_normal, vec3 p_light, vec3 p_view, float p_shininess) {
    float p_n_dot_l = dot(p_normal, p_light);
    vec3 p_mirrored = 2.0 * p_n_dot_l * p_normal - p_light;
    float p_lobe = rl_specular_lobe(dot(p_mirrored, p_view), p_shininess);
    return p_n_dot_l > 0.0 ? p_lobe : 0.0;
}

// The factor with which blinn_phong reflects exactly all of a head-on light.
//
// The popular (n + 8) / (8 pi) reflects up to 7.5% more than arrives.
float rl_blinn_phong_normalization(float p_shininess) {
    float p_n = max(p_shininess, 0.0);
    return (p_n + 2.0) * (p_n + 4.0) / (8.0 * 3.1415927 * (exp2(-0.5 * p_n) + p_n));
}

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

// The exponential fit to Schlick's curve that three.js uses. Head-on it is not quite f0.
float rl_fresnel_schlick_exp2(float p_cos_theta, float p_f0, float p_f90) {
    float p_c = clamp(p_cos_theta, 0.0, 1.0);
    return mix(p_f0, p_f90, exp2((-5.55473 * p_c - 6.98316) * p_c));
}

// The specular BRDF of three.js's Phong material. Multiply it by the light and by n.l.
float rl_blinn_phong_threejs(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    float p_f0,
    float p_shininess
) {
    vec3 p_h = rl_halfway(p_light, p_view);
    float p_fresnel = rl_fresnel_schlick_exp2(dot(p_view, p_h), p_f0, 1.0);
    float p_scale = (max(p_shininess, 0.0) + 2.0) / (8.0 * 3.1415927);
    return p_fresnel * p_scale * rl_specular_lobe(dot(p_normal, p_h), p_shininess);
}

// Unity URP's shininess for a smoothness in [0, 1]: from 2 to 2048.
float rl_shininess_from_smoothness(float p_smoothness) {
    return exp2(10.0 * clamp(p_smoothness, 0.0, 1.0) + 1.0);
}
