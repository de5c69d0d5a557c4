// The smallest normal float. A GPU may take a smaller one for 0.
static const float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
static const float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// The shape of a highlight: saturate(cosine)^shininess, with no mask for the unlit side.
float rl_specular_lobe(float cosine, float shininess) {
    // The power counts a negative base as 0.
    return rl_clamped_pow(min(cosine, 1.0), shininess);
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
static const float RL_TINY_SQUARE = 1e-34;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
float rl_halfway_cosine(float3 normal, float3 light, float3 view) {
    float3 between = light + view;
    return dot(normal, between) * rsqrt(dot(between, between) + RL_TINY_SQUARE);
}

// Blinn's highlight: (n.h)^shininess, where h is halfway between the light and the view.
//
// It is 0 on the unlit side.
float rl_blinn_phong(float3 normal, float3 light, float3 view, float shininess) {
    bool lit = dot(normal, light) > 0.0;
    float n_dot_h = rl_halfway_cosine(normal, light, view);
    return lit ? rl_specular_lobe(n_dot_h, shininess) : 0.0;
}

// Phong's highlight: (r.v)^shininess, where r is the light mirrored in the surface.
//
// It is 0 on the unlit side, and about as tight as blinn_phong at four times the shininess.
float rl_phong(float3 normal, float3 light, float3 view, float shininess) {
    float n_dot_l = dot(normal, light);
    float3 mirrored = 2.0 * n_dot_l * normal - light;
    float lobe = rl_specular_lobe(dot(mirrored, view), shininess);
    return n_dot_l > 0.0 ? lobe : 0.0;
}

// The factor with which blinn_phong reflects exactly all of a head-on light.
//
// The popular (n + 8) / (8 pi) reflects up to 7.5% more than arrives.
float rl_blinn_phong_normalization(float shininess) {
    float n = max(shininess, 0.0);
    return (n + 2.0) * (n + 4.0) / (8.0 * 3.1415927 * (exp2(-0.5 * n) + n));
}

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
float3 rl_safe_normalize(float3 vector_) {
    return vector_ * rsqrt(dot(vector_, vector_) + RL_TINY_SQUARE);
}

// The unit vector between light and view: the normal that would mirror one into the other. Zero
// where they are opposite.
float3 rl_halfway(float3 light, float3 view) {
    return rl_safe_normalize(light + view);
}

// The exponential fit to Schlick's curve that three.js uses. Head-on it is not quite f0.
float rl_fresnel_schlick_exp2(float cos_theta, float f0, float f90) {
    float c = saturate(cos_theta);
    return lerp(f0, f90, exp2((-5.55473 * c - 6.98316) * c));
}

// The specular BRDF of three.js's Phong material. Multiply it by the light and by n.l.
float rl_blinn_phong_threejs(float3 normal, float3 light, float3 view, float f0, float shininess) {
    float3 h = rl_halfway(light, view);
    float fresnel = rl_fresnel_schlick_exp2(dot(view, h), f0, 1.0);
    float scale = (max(shininess, 0.0) + 2.0) / (8.0 * 3.1415927);
    return fresnel * scale * rl_specular_lobe(dot(normal, h), shininess);
}

// Unity URP's shininess for a smoothness in [0, 1]: from 2 to 2048.
float rl_shininess_from_smoothness(float smoothness) {
    return exp2(10.0 * saturate(smoothness) + 1.0);
}
