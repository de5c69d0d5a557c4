#include <metal_stdlib>
using namespace metal;

// Internal: (1 - cos)^5.
inline float rl_schlick_weight(float cos_theta) {
    float m = saturate(1.0f - cos_theta);
    float m2 = m * m;
    return m2 * m2 * m;
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
inline float rl_fresnel_schlick(float cos_theta, float f0, float f90) {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// fresnel_schlick with a colour as f0.
inline float3 rl_fresnel_schlick_rgb(float cos_theta, float3 f0, float f90) {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// The exponential fit to Schlick's curve that three.js uses. Head-on it is not quite f0.
inline float rl_fresnel_schlick_exp2(float cos_theta, float f0, float f90) {
    float c = saturate(cos_theta);
    return mix(f0, f90, exp2((-5.55473f * c - 6.98316f) * c));
}

// The floor under a sum of amplitudes that divides. It is reached only near an index of 0.
constant float RL_MIN_AMPLITUDE = 1e-20f;

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
constant float RL_MIN_SQUARE = 1e-30f;

// Internal: the share of power reflected between two admittances, ((a - b) / (a + b))^2.
inline float rl_reflected(float a, float b) {
    float amplitude = saturate(abs(a - b) / max(a + b, RL_MIN_AMPLITUDE));
    return amplitude * amplitude;
}

// The exact reflectance of glass or water, for unpolarised light.
//
// eta is the far index of refraction over the near one. A negative cos_theta comes from the far
// side. Total internal reflection gives 1, as does eta = 0; eta = 1 gives 0.
inline float rl_fresnel_dielectric(float cos_theta, float eta) {
    float c = min(abs(cos_theta), 1.0f);
    bool from_inside = cos_theta < 0.0f;
    float n1 = from_inside ? max(eta, 0.0f) : 1.0f;
    float n2 = from_inside ? 1.0f : max(eta, 0.0f);
    // By Snell's law, g is n2 times the cosine of the refracted ray.
    float g_squared = (n2 - n1) * (n2 + n1) + n1 * c * (n1 * c);
    float g = sqrt(max(g_squared, RL_MIN_SQUARE));
    float partial = 0.5f * (rl_reflected(n1 * c, g) + rl_reflected(n2 * n2 * c, n1 * g));
    bool total = g_squared <= 0.0f || eta <= 0.0f;
    return eta == 1.0f ? 0.0f : (total ? 1.0f : partial);
}

// Internal: the same where one has an imaginary part, given as its square.
inline float rl_reflected_complex(float a, float b, float imaginary_squared) {
    float away = (a - b) * (a - b) + imaginary_squared;
    float toward = (a + b) * (a + b) + imaginary_squared;
    return saturate(away / max(toward, RL_MIN_SQUARE));
}

// The exact reflectance of a metal with the complex index eta + ik, for unpolarised light.
//
// It dips before it rises towards grazing. The index 1 + 0i gives 0, and the index 0 gives 1.
inline float rl_fresnel_conductor(float cos_theta, float eta, float k) {
    float c = saturate(cos_theta);
    float n = max(eta, 0.0f);
    float kappa = max(k, 0.0f);
    float sin_squared = (1.0f - c) * (1.0f + c);
    // a + ib is the root of u + iv, taken in a way that never cancels.
    float u = (n - 1.0f) * (n + 1.0f) + c * c - kappa * kappa;
    float v = 2.0f * n * kappa;
    float modulus = sqrt(max(u * u + v * v, RL_MIN_SQUARE));
    float lesser = 0.5f * v * v / (modulus + abs(u));
    float a = sqrt(max(lesser + max(u, 0.0f), RL_MIN_SQUARE));
    float b_squared = lesser + max(-u, 0.0f);
    float s_polarized = rl_reflected_complex(a, c, b_squared);
    float p_over_s = rl_reflected_complex(a * c, sin_squared, b_squared * c * c);
    bool no_boundary = n == 1.0f && kappa == 0.0f;
    return no_boundary ? 0.0f : 0.5f * s_polarized * (1.0f + p_over_s);
}

// fresnel_conductor for each channel.
inline float3 rl_fresnel_conductor_rgb(float cos_theta, float3 eta, float3 k) {
    float red = rl_fresnel_conductor(cos_theta, eta.x, k.x);
    float green = rl_fresnel_conductor(cos_theta, eta.y, k.y);
    float blue = rl_fresnel_conductor(cos_theta, eta.z, k.z);
    return float3(red, green, blue);
}

// 7^7 / 6^6, which scales c (1 - c)^6 to a peak of 1.
constant float RL_F82_SCALE = 17.651384f;

// OpenPBR's metal: Schlick's curve, scaled by tint at about 82 degrees.
//
// The floor at 0 is rimlight's: the original reaches -0.112.
inline float rl_fresnel_f82(float cos_theta, float f0, float tint) {
    float c = saturate(cos_theta);
    // The dip peaks at c = 1/7, which is about 82 degrees.
    float dip = RL_F82_SCALE * c * (1.0f - c) * rl_schlick_weight(c);
    float at_peak = rl_fresnel_schlick(0.14285715f, f0, 1.0f);
    return max(rl_fresnel_schlick(c, f0, 1.0f) - dip * at_peak * (1.0f - tint), 0.0f);
}

// fresnel_f82 for each channel.
inline float3 rl_fresnel_f82_rgb(float cos_theta, float3 f0, float3 tint) {
    float red = rl_fresnel_f82(cos_theta, f0.x, tint.x);
    float green = rl_fresnel_f82(cos_theta, f0.y, tint.y);
    float blue = rl_fresnel_f82(cos_theta, f0.z, tint.z);
    return float3(red, green, blue);
}

// The head-on reflectance of a dielectric in air: ((ior - 1) / (ior + 1))^2.
inline float rl_f0_from_ior(float ior) {
    return rl_reflected(max(ior, 0.0f), 1.0f);
}

// The largest f0 that converts: 1 would need an infinite index.
constant float RL_MAX_F0 = 0.99f;

// The index of refraction, from 1 up, that has this head-on reflectance. f0 is in [0, 0.99].
inline float rl_ior_from_f0(float f0) {
    float amplitude = sqrt(min(max(f0, RL_MIN_SQUARE), RL_MAX_F0));
    return (1.0f + amplitude) / (1.0f - amplitude);
}
