#include <metal_stdlib>
using namespace metal;

// The light round a point, as nine spherical harmonics of radiance in the order of three.js.
struct RlLightProbe {
    // The part that is the same all round. A radiance of 1 is 2 sqrt(pi).
    float3 sh0;
    // The part that goes with y.
    float3 sh1;
    // The part that goes with z.
    float3 sh2;
    // The part that goes with x.
    float3 sh3;
    // The part that goes with x y.
    float3 sh4;
    // The part that goes with y z.
    float3 sh5;
    // The part that goes with 3 z^2 - 1.
    float3 sh6;
    // The part that goes with x z.
    float3 sh7;
    // The part that goes with x^2 - y^2.
    float3 sh8;
};

// The default RlLightProbe.
inline RlLightProbe rl_default_light_probe() {
    return RlLightProbe{
        float3(0.0f),
        float3(0.0f),
        float3(0.0f),
        float3(0.0f),
        float3(0.0f),
        float3(0.0f),
        float3(0.0f),
        float3(0.0f),
        float3(0.0f)
    };
}

// The light that a probe sheds on a surface: Ramamoorthi and Hanrahan 2001, as in three.js.
//
// The result includes pi, so multiply it by albedo / pi. It is not clamped, and can be negative
// behind a strong light.
inline float3 rl_sh_irradiance(float3 normal, RlLightProbe probe) {
    float3 linear = normal.y * probe.sh1 + normal.z * probe.sh2 + normal.x * probe.sh3;
    float3 mixed = normal.x * normal.y * probe.sh4
        + normal.y * normal.z * probe.sh5
        + normal.x * normal.z * probe.sh7;
    float3 zonal = (0.743125f * normal.z * normal.z - 0.247708f) * probe.sh6;
    float3 sectoral = 0.429043f * (normal.x * normal.x - normal.y * normal.y) * probe.sh8;
    return 0.886227f * probe.sh0 + 1.023328f * linear + 0.858086f * mixed + zonal + sectoral;
}

// How much of its surroundings a surface mirrors, as a scale and a bias: f0 * x + f90 * y.
//
// This is the fit of Karis 2014, as in three.js r180. Neither part is clamped, and both can be a
// little below 0. ggx_albedo is nearer to ggx.
inline float2 rl_environment_brdf(float n_dot_v, float roughness) {
    float r = saturate(roughness);
    float gloss = 1.0f - r;
    float grazing = exp2(-9.28f * saturate(n_dot_v));
    float a = gloss * min(gloss * gloss, grazing) + 0.0425f - 0.0275f * r;
    return float2(1.04f - 0.572f * r - 1.04f * a, 1.04f * a + 0.022f * r - 0.04f);
}

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
constant float RL_MIN_ROUGHNESS = 0.045f;

// How much ggx reflects of even light from all round, as a scale and a bias: f0 * x + y.
//
// Pass both to multiscatter_gain. This is rimlight's own fit: from an n_dot_v of 0.1 up, the sum is
// within 1% at every roughness. The roughness is at least 0.045, as in ggx.
inline float2 rl_ggx_albedo(float n_dot_v, float roughness) {
    float v = saturate(n_dot_v);
    float u = 1.0f - v;
    float r = min(max(roughness, RL_MIN_ROUGHNESS), 1.0f);
    float alpha = r * r;
    // The light that leaves after one bounce, and the light that other facets stop.
    float kept = v * v * v + alpha * alpha * (1.985f * v + 1.086f * r);
    float shadowing = 0.7565f + alpha * alpha * (3.293f + 4.908f * v * v);
    float lost = alpha * v * (0.1186f * v * v + alpha * shadowing);
    // How Schlick's term divides what is kept between f0 and 1.
    float face = v * (5.854f + 82.35f * v) + alpha * (12.98f + 309.5f * alpha);
    float edge = u * u * u * (1.0f + 20.57f * u * v + 11.51f * alpha);
    return kept / (kept + lost) * float2(face, edge) / (face + edge);
}

// Keeps the gain finite for a lobe that reflects nothing.
constant float RL_MIN_SPECULAR_ALBEDO = 1e-4f;

// Gives a rough metal back the light that bounces between its facets. Multiply ggx by it.
//
// It is 1 + f0 (1 / (scale + bias) - 1), as in Filament and Bevy. With the scale and the bias of
// ggx_albedo, a white metal reflects all light, within 1% from an n_dot_v of 0.1 up. With those of
// environment_brdf it matches engines that use that fit, and reflects from 0.68 to 1.26 head-on.
inline float3 rl_multiscatter_gain(float3 f0, float scale, float bias) {
    return 1.0f + f0 * (1.0f / max(scale + bias, RL_MIN_SPECULAR_ALBEDO) - 1.0f);
}

// The smallest normal float. A GPU may take a smaller one for 0.
constant float RL_MIN_NORMAL = 1.1754944e-38f;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
constant float RL_MAX_EXPONENT = 120.0f;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
inline float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0f || base == 1.0f;
    return is_one ? 1.0f : (base > 0.0f ? power : 0.0f);
}

// How much of a reflection is left in a crease, from its ambient occlusion, where 1 is open.
//
// It is from Lagarde and de Rousiers 2014, as in three.js. For Bevy's numbers, pass the square of
// the roughness.
inline float rl_specular_occlusion(float n_dot_v, float occlusion, float roughness) {
    float open = saturate(occlusion);
    float exponent = exp2(-16.0f * saturate(roughness) - 1.0f);
    return saturate(rl_clamped_pow(saturate(n_dot_v) + open, exponent) - 1.0f + open);
}
