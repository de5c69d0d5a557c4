// Internal: (1 - cos)^5.
fn rl_schlick_weight(cos_theta: f32) -> f32 {
    let m = saturate(1.0 - cos_theta);
    let m2 = m * m;
    return m2 * m2 * m;
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
fn rl_fresnel_schlick(cos_theta: f32, f0: f32, f90: f32) -> f32 {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// fresnel_schlick with a colour as f0.
fn rl_fresnel_schlick_rgb(cos_theta: f32, f0: vec3f, f90: f32) -> vec3f {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// The exponential fit to Schlick's curve that three.js uses. Head-on it is not quite f0.
fn rl_fresnel_schlick_exp2(cos_theta: f32, f0: f32, f90: f32) -> f32 {
    let c = saturate(cos_theta);
    return mix(f0, f90, exp2((-5.55473 * c - 6.98316) * c));
}

// The floor under a sum of amplitudes that divides. It is reached only near an index of 0.
const RL_MIN_AMPLITUDE: f32 = 1e-20;

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const RL_MIN_SQUARE: f32 = 1e-30;

// Internal: the share of power reflected between two admittances, ((a - b) / (a + b))^2.
fn rl_reflected(a: f32, b: f32) -> f32 {
    let amplitude = saturate(abs(a - b) / max(a + b, RL_MIN_AMPLITUDE));
    return amplitude * amplitude;
}

// The exact reflectance of glass or water, for unpolarised light.
//
// eta is the far index of refraction over the near one. A negative cos_theta comes from the far
// side. Total internal reflection gives 1, as does eta = 0; eta = 1 gives 0.
fn rl_fresnel_dielectric(cos_theta: f32, eta: f32) -> f32 {
    let c = min(abs(cos_theta), 1.0);
    let from_inside = cos_theta < 0.0;
    let n1 = select(1.0, max(eta, 0.0), from_inside);
    let n2 = select(max(eta, 0.0), 1.0, from_inside);
    // By Snell's law, g is n2 times the cosine of the refracted ray.
    let g_squared = (n2 - n1) * (n2 + n1) + n1 * c * (n1 * c);
    let g = sqrt(max(g_squared, RL_MIN_SQUARE));
    let partial = 0.5 * (rl_reflected(n1 * c, g) + rl_reflected(n2 * n2 * c, n1 * g));
    let total = g_squared <= 0.0 || eta <= 0.0;
    return select(select(partial, 1.0, total), 0.0, eta == 1.0);
}

// Internal: the same where one has an imaginary part, given as its square.
fn rl_reflected_complex(a: f32, b: f32, imaginary_squared: f32) -> f32 {
    let away = (a - b) * (a - b) + imaginary_squared;
    let toward = (a + b) * (a + b) + imaginary_squared;
    return saturate(away / max(toward, RL_MIN_SQUARE));
}

// The exact reflectance of a metal with the complex index eta + ik, for unpolarised light.
//
// It dips before it rises towards grazing. The index 1 + 0i gives 0, and the index 0 gives 1.
fn rl_fresnel_conductor(cos_theta: f32, eta: f32, k: f32) -> f32 {
    let c = saturate(cos_theta);
    let n = max(eta, 0.0);
    let kappa = max(k, 0.0);
    let sin_squared = (1.0 - c) * (1.0 + c);
    // a + ib is the root of u + iv, taken in a way that never cancels.
    let u = (n - 1.0) * (n + 1.0) + c * c - kappa * kappa;
    let v = 2.0 * n * kappa;
    let modulus = sqrt(max(u * u + v * v, RL_MIN_SQUARE));
    let lesser = 0.5 * v * v / (modulus + abs(u));
    let a = sqrt(max(lesser + max(u, 0.0), RL_MIN_SQUARE));
    let b_squared = lesser + max(-u, 0.0);
    let s_polarized = rl_reflected_complex(a, c, b_squared);
    let p_over_s = rl_reflected_complex(a * c, sin_squared, b_squared * c * c);
    let no_boundary = n == 1.0 && kappa == 0.0;
    return select(0.5 * s_polarized * (1.0 + p_over_s), 0.0, no_boundary);
}

// fresnel_conductor for each channel.
fn rl_fresnel_conductor_rgb(cos_theta: f32, eta: vec3f, k: vec3f) -> vec3f {
    let red = rl_fresnel_conductor(cos_theta, eta.x, k.x);
    let green = rl_fresnel_conductor(cos_theta, eta.y, k.y);
    let blue = rl_fresnel_conductor(cos_theta, eta.z, k.z);
    return vec3f(red, green, blue);
}

// 7^7 / 6^6, which scales c (1 - c)^6 to a peak of 1.
const RL_F82_SCALE: f32 = 17.651384;

// OpenPBR's metal: Schlick's curve, scaled by tint at about 82 degrees.
//
// The floor at 0 is rimlight's: the original reaches -0.112.
fn rl_fresnel_f82(cos_theta: f32, f0: f32, tint: f32) -> f32 {
    let c = saturate(cos_theta);
    // The dip peaks at c = 1/7, which is about 82 degrees.
    let dip = RL_F82_SCALE * c * (1.0 - c) * rl_schlick_weight(c);
    let at_peak = rl_fresnel_schlick(0.14285715, f0, 1.0);
    return max(rl_fresnel_schlick(c, f0, 1.0) - dip * at_peak * (1.0 - tint), 0.0);
}

// fresnel_f82 for each channel.
fn rl_fresnel_f82_rgb(cos_theta: f32, f0: vec3f, tint: vec3f) -> vec3f {
    let red = rl_fresnel_f82(cos_theta, f0.x, tint.x);
    let green = rl_fresnel_f82(cos_theta, f0.y, tint.y);
    let blue = rl_fresnel_f82(cos_theta, f0.z, tint.z);
    return vec3f(red, green, blue);
}

// The head-on reflectance of a dielectric in air: ((ior - 1) / (ior + 1))^2.
fn rl_f0_from_ior(ior: f32) -> f32 {
    return rl_reflected(max(ior, 0.0), 1.0);
}

// The largest f0 that converts: 1 would need an infinite index.
const RL_MAX_F0: f32 = 0.99;

// The index of refraction, from 1 up, that has this head-on reflectance. f0 is in [0, 0.99].
fn rl_ior_from_f0(f0: f32) -> f32 {
    let amplitude = sqrt(min(max(f0, RL_MIN_SQUARE), RL_MAX_F0));
    return (1.0 + amplitude) / (1.0 - amplitude);
}
