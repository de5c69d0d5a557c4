// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// The shape of a highlight: saturate(cosine)^shininess, with no mask for the unlit side.
fn rl_specular_lobe(cosine: f32, shininess: f32) -> f32 {
    // The power counts a negative base as 0.
    return rl_clamped_pow(min(cosine, 1.0), shininess);
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
fn rl_halfway_cosine(normal: vec3f, light: vec3f, view: vec3f) -> f32 {
    let between = light + view;
    return dot(normal, between) * inverseSqrt(dot(between, between) + RL_TINY_SQUARE);
}

// Blinn's highlight: (n.h)^shininess, where h is halfway between the light and the view.
//
// It is 0 on the unlit side.
fn rl_blinn_phong(normal: vec3f, light: vec3f, view: vec3f, shininess: f32) -> f32 {
    let lit = dot(normal, light) > 0.0;
    let n_dot_h = rl_halfway_cosine(normal, light, view);
    return select(0.0, rl_specular_lobe(n_dot_h, shininess), lit);
}

// Phong's highlight: (r.v)^shininess, where r is the light mirrored in the surface.
//
// It is 0 on the unlit side, and about as tight as blinn_phong at four times the shininess.
fn rl_phong(normal: vec3f, light: vec3f, view: vec3f, shininess: f32) -> f32 {
    let n_dot_l = dot(normal, light);
    let mirrored = 2.0 * n_dot_l * normal - light;
    let lobe = rl_specular_lobe(dot(mirrored, view), shininess);
    return select(0.0, lobe, n_dot_l > 0.0);
}

// The factor with which blinn_phong reflects exactly all of a head-on light.
//
// The popular (n + 8) / (8 pi) reflects up to 7.5% more than arrives.
fn rl_blinn_phong_normalization(shininess: f32) -> f32 {
    let n = max(shininess, 0.0);
    return (n + 2.0) * (n + 4.0) / (8.0 * 3.1415927 * (exp2(-0.5 * n) + n));
}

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

// The exponential fit to Schlick's curve that three.js uses. Head-on it is not quite f0.
fn rl_fresnel_schlick_exp2(cos_theta: f32, f0: f32, f90: f32) -> f32 {
    let c = saturate(cos_theta);
    return mix(f0, f90, exp2((-5.55473 * c - 6.98316) * c));
}

// The specular BRDF of three.js's Phong material. Multiply it by the light and by n.l.
fn rl_blinn_phong_threejs(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    f0: f32,
    shininess: f32
) -> f32 {
    let h = rl_halfway(light, view);
    let fresnel = rl_fresnel_schlick_exp2(dot(view, h), f0, 1.0);
    let scale = (max(shininess, 0.0) + 2.0) / (8.0 * 3.1415927);
    return fresnel * scale * rl_specular_lobe(dot(normal, h), shininess);
}

// Unity URP's shininess for a smoothness in [0, 1]: from 2 to 2048.
fn rl_shininess_from_smoothness(smoothness: f32) -> f32 {
    return exp2(10.0 * saturate(smoothness) + 1.0);
}
