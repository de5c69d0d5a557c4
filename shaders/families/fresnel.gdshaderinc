// Internal: (1 - cos)^5.
float rl_schlick_weight(float p_cos_theta) {
    float p_m = clamp(1.0 - p_cos_theta, 0.0, 1.0);
    float p_m2 = p_m * p_m;
    return p_m2 * p_m2 * p_m;
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
float rl_fresnel_schlick(float p_cos_theta, float p_f0, float p_f90) {
    return (p_f90 - p_f0) * rl_schlick_weight(p_cos_theta) + p_f0;
}

// fresnel_schlick with a colour as f0.
vec3 rl_fresnel_schlick_rgb(float p_cos_theta, vec3 p_f0, float p_f90) {
    return (p_f90 - p_f0) * rl_schlick_weight(p_cos_theta) + p_f0;
}

// The exponential fit to Schlick's curve that three.js uses. Head-on it is not quite f0.
float rl_fresnel_schlick_exp2(float p_cos_theta, float p_f0, float p_f90) {
    float p_c = clamp(p_cos_theta, 0.0, 1.0);
    return mix(p_f0, p_f90, exp2((-5.55473 * p_c - 6.98316) * p_c));
}

// The floor under a sum of amplitudes that divides. It is reached only near an index of 0.
const float RL_MIN_AMPLITUDE = 1e-10 * 1e-10;

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const float RL_MIN_SQUARE = 1e-10 * 1e-10 * 1e-10;

// Internal: the share of power reflected between two admittances, ((a - b) / (a + b))^2.
float rl_reflected(float p_a, float p_b) {
    float p_amplitude = clamp(abs(p_a - p_b) / max(p_a + p_b, RL_MIN_AMPLITUDE), 0.0, 1.0);
    return p_amplitude * p_amplitude;
}

// The exact reflectance of glass or water, for unpolarised light.
//
// eta is the far index of refraction over the near one. A negative cos_theta comes from the far
// side. Total internal reflection gives 1, as does eta = 0; eta = 1 gives 0.
float rl_fresnel_dielectric(float p_cos_theta, float p_eta) {
    float p_c = min(abs(p_cos_theta), 1.0);
    bool p_from_inside = p_cos_theta < 0.0;
    float p_n1 = p_from_inside ? max(p_eta, 0.0) : 1.0;
    float p_n2 = p_from_inside ? 1.0 : max(p_eta, 0.0);
    // By Snell's law, g is n2 times the cosine of the refracted ray.
    float p_g_squared = (p_n2 - p_n1) * (p_n2 + p_n1) + p_n1 * p_c * (p_n1 * p_c);
    float p_g = sqrt(max(p_g_squared, RL_MIN_SQUARE));
    float p_partial = 0.5
        * (rl_reflected(p_n1 * p_c, p_g) + rl_reflected(p_n2 * p_n2 * p_c, p_n1 * p_g));
    bool p_total = p_g_squared <= 0.0 || p_eta <= 0.0;
    return p_eta == 1.0 ? 0.0 : (p_total ? 1.0 : p_partial);
}

// Internal: the same where one has an imaginary part, given as its square.
float rl_reflected_complex(float p_a, float p_b, float p_imaginary_squared) {
    float p_away = (p_a - p_b) * (p_a - p_b) + p_imaginary_squared;
    float p_toward = (p_a + p_b) * (p_a + p_b) + p_imaginary_squared;
    return clamp(p_away / max(p_toward, RL_MIN_SQUARE), 0.0, 1.0);
}

// The exact reflectance of a metal with the complex index eta + ik, for unpolarised light.
//
// It dips before it rises towards grazing. The index 1 + 0i gives 0, and the index 0 gives 1.
float rl_fresnel_conductor(float p_cos_theta, float p_eta, float p_k) {
    float p_c = clamp(p_cos_theta, 0.0, 1.0);
    float p_n = max(p_eta, 0.0);
    float p_kappa = max(p_k, 0.0);
    float p_sin_squared = (1.0 - p_c) * (1.0 + p_c);
    // a + ib is the root of u + iv, taken in a way that never cancels.
    float p_u = (p_n - 1.0) * (p_n + 1.0) + p_c * p_c - p_kappa * p_kappa;
    float p_v = 2.0 * p_n * p_kappa;
    float p_modulus = sqrt(max(p_u * p_u + p_v * p_v, RL_MIN_SQUARE));
    float p_lesser = 0.5 * p_v * p_v / (p_modulus + abs(p_u));
    float p_a = sqrt(max(p_lesser + max(p_u, 0.0), RL_MIN_SQUARE));
    float p_b_squared = p_lesser + max(-p_u, 0.0);
    float p_s_polarized = rl_reflected_complex(p_a, p_c, p_b_squared);
    float p_p_over_s = rl_reflected_complex(p_a * p_c, p_sin_squared, p_b_squared * p_c * p_c);
    bool p_no_boundary = p_n == 1.0 && p_kappa == 0.0;
    return p_no_boundary ? 0.0 : 0.5 * p_s_polarized * (1.0 + p_p_over_s);
}

// fresnel_conductor for each channel.
vec3 rl_fresnel_conductor_rgb(float p_cos_theta, vec3 p_eta, vec3 p_k) {
    float p_red = rl_fresnel_conductor(p_cos_theta, p_eta.x, p_k.x);
    float p_green = rl_fresnel_conductor(p_cos_theta, p_eta.y, p_k.y);
    float p_blue = rl_fresnel_conductor(p_cos_theta, p_eta.z, p_k.z);
    return vec3(p_red, p_green, p_blue);
}

// 7^7 / 6^6, which scales c (1 - c)^6 to a peak of 1.
const float RL_F82_SCALE = 17.651384;

// OpenPBR's metal: Schlick's curve, scaled by tint at about 82 degrees.
//
// The floor at 0 is rimlight's: the original reaches -0.112.
float rl_fresnel_f82(float p_cos_theta, float p_f0, float p_tint) {
    float p_c = clamp(p_cos_theta, 0.0, 1.0);
    // The dip peaks at c = 1/7, which is about 82 degrees.
    float p_dip = RL_F82_SCALE * p_c * (1.0 - p_c) * rl_schlick_weight(p_c);
    float p_at_peak = rl_fresnel_schlick(0.14285715, p_f0, 1.0);
    return max(rl_fresnel_schlick(p_c, p_f0, 1.0) - p_dip * p_at_peak * (1.0 - p_tint), 0.0);
}

// fresnel_f82 for each channel.
vec3 rl_fresnel_f82_rgb(float p_cos_theta, vec3 p_f0, vec3 p_tint) {
    float p_red = rl_fresnel_f82(p_cos_theta, p_f0.x, p_tint.x);
    float p_green = rl_fresnel_f82(p_cos_theta, p_f0.y, p_tint.y);
    float p_blue = rl_fresnel_f82(p_cos_theta, p_f0.z, p_tint.z);
    return vec3(p_red, p_green, p_blue);
}

// The head-on reflectance of a dielectric in air: ((ior - 1) / (ior + 1))^2.
float rl_f0_from_ior(float p_ior) {
    return rl_reflected(max(p_ior, 0.0), 1.0);
}

// The largest f0 that converts: 1 would need an infinite index.
const float RL_MAX_F0 = 0.99;

// The index of refraction, from 1 up, that has this head-on reflectance. f0 is in [0, 0.99].
float rl_ior_from_f0(float p_f0) {
    float p_amplitude = sqrt(min(max(p_f0, RL_MIN_SQUARE), RL_MAX_F0));
    return (1.0 + p_amplitude) / (1.0 - p_amplitude);
}
