#include <metal_stdlib>
using namespace metal;

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
constant float RL_MIN_ROUGHNESS = 0.045f;

// Internal: GGX's alpha, the square of a roughness in [0.045, 1].
inline float rl_ggx_alpha(float roughness) {
    float r = min(max(roughness, RL_MIN_ROUGHNESS), 1.0f);
    return r * r;
}

// How many facets face a way, in GGX: a narrow peak with a long tail.
//
// It is a^2 / (pi q^2), with q = 1 - c^2 + a^2 c^2, a = roughness^2 and c = saturate(cosine)
// (Trowbridge and Reitz 1975; Walter et al. 2007). The roughness is in [0.045, 1], so the peak is
// at most 77625. There, one f32 step of the cosine below 1 costs 6%: ggx avoids that.
inline float rl_ggx_distribution(float cosine, float roughness) {
    float alpha = rl_ggx_alpha(roughness);
    float c = saturate(cosine);
    // The clamp keeps a compiler from multiplying this out to 1 - c^2, which cancels.
    float sine_squared = saturate(1.0f - cosine) * (1.0f + c);
    float height = alpha * c;
    // Only rounding gets q below alpha^2.
    float spread = max(height * height + sine_squared, alpha * alpha);
    float ratio = alpha / spread;
    return 0.31830987f * ratio * ratio;
}

// three.js's floor under the visibility's divisor, which is 0 where both cosines are.
constant float RL_MIN_MASKING = 1e-6f;

// Internal: the divisor of ggx_visibility.
inline float rl_ggx_masking(float n_dot_l, float n_dot_v, float alpha) {
    float alpha_squared = alpha * alpha;
    float l = saturate(n_dot_l);
    float v = saturate(n_dot_v);
    float masked = sqrt(v * v * (1.0f - alpha_squared) + alpha_squared);
    float shadowed = sqrt(l * l * (1.0f - alpha_squared) + alpha_squared);
    return max(l * masked + v * shadowed, RL_MIN_MASKING);
}

// The share of GGX's facets that both the light and the eye see, over 4 n.l n.v.
//
// It is 0.5 / (L sqrt(a^2 + (1 - a^2) V^2) + V sqrt(a^2 + (1 - a^2) L^2)), the height-correlated
// Smith term of Heitz 2014, with the cosines L and V in [0, 1] and the roughness in [0.045, 1]. It
// exceeds 1 at grazing angles, and stops at 5e5.
inline float rl_ggx_visibility(float n_dot_l, float n_dot_v, float roughness) {
    return 0.5f / rl_ggx_masking(n_dot_l, n_dot_v, rl_ggx_alpha(roughness));
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
constant float RL_TINY_SQUARE = 1e-34f;

// Keeps GGX's q finite for vectors of any length. Unit vectors give at most 4 before it is scaled.
constant float RL_MAX_SPREAD = 10000.0f;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
inline float rl_halfway_cosine(float3 normal, float3 light, float3 view) {
    float3 between = light + view;
    return dot(normal, between) * rsqrt(dot(between, between) + RL_TINY_SQUARE);
}

// Internal: ggx without its Fresnel term.
inline float rl_ggx_lobe(float3 normal, float3 light, float3 view, float roughness) {
    float alpha = rl_ggx_alpha(roughness);
    float n_dot_l = dot(normal, light);
    float n_dot_v = dot(normal, view);
    // The halfway vector is this times scale. Scaling one number at the end is cheaper than three
    // now.
    float3 between = light + view;
    float3 tilt = cross(normal, between);
    float along = n_dot_l + n_dot_v;
    float squared = dot(between, between) + RL_TINY_SQUARE;
    float scale = rsqrt(squared);
    float masking = rl_ggx_masking(n_dot_l, n_dot_v, alpha);
    float unscaled = alpha * alpha * min(along * along, squared) + dot(tilt, tilt);
    // The q of ggx_distribution. For unit vectors, only rounding gets it below alpha^2.
    float facing = min(
        max(min(unscaled, RL_MAX_SPREAD) * (scale * scale), alpha * alpha),
        RL_MAX_SPREAD
    );
    float spread = along > 0.0f ? facing : 1.0f;
    return 0.15915494f * alpha * alpha / (spread * spread * masking);
}

// Internal: (1 - cos)^5.
inline float rl_schlick_weight(float cos_theta) {
    float m = saturate(1.0f - cos_theta);
    float m2 = m * m;
    return m2 * m2 * m;
}

// fresnel_schlick with a colour as f0.
inline float3 rl_fresnel_schlick_rgb(float cos_theta, float3 f0, float f90) {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// The specular BRDF of most engines: Schlick's Fresnel times GGX's visibility and distribution.
// Multiply it by the light and by lambert.
//
// As in Filament, the distribution takes its sine from a cross product, which keeps the peak of a
// smooth surface exact. The roughness is in [0.045, 1]. Light bounces only once, so a rough metal
// loses energy.
inline float3 rl_ggx(float3 normal, float3 light, float3 view, float3 f0, float roughness) {
    float v_dot_h = rl_halfway_cosine(view, light, view);
    return rl_ggx_lobe(normal, light, view, roughness) * rl_fresnel_schlick_rgb(v_dot_h, f0, 1.0f);
}

// The smallest normal float. A GPU may take a smaller one for 0.
constant float RL_MIN_NORMAL = 1.1754944e-38f;

// The floor under the anisotropic lobe's divisor, which unit vectors keep at 1 or more if the
// tangent lies along the surface.
constant float RL_MIN_ANISOTROPIC_SPREAD = 0.01f;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
inline float3 rl_safe_normalize(float3 vector) {
    return vector * rsqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
inline float3 rl_bounded_unit(float3 vector) {
    return min(max(rl_safe_normalize(vector), float3(-1.0f)), float3(1.0f));
}

// Internal: the square root, and 0 for 0 or less.
inline float rl_root(float x) {
    return x > RL_MIN_NORMAL ? sqrt(max(x, RL_MIN_NORMAL)) : 0.0f;
}

// GGX with a highlight that stretches along tangent, as on brushed metal. Multiply it by the light
// and by lambert.
//
// This is glTF's KHR_materials_anisotropy (Burley 2012; Heitz 2014). Along the tangent, a unit
// vector that is used as given, GGX's alpha grows to mix(alpha, 1, anisotropy^2). The anisotropy is
// in [0, 1] and the roughness in [0.045, 1]. Khronos stops the visibility at 1, so at grazing
// angles anisotropy 0 is darker than ggx. Where n.h <= 0 the result is 0.
inline float3 rl_ggx_anisotropic(
    float3 normal,
    float3 light,
    float3 view,
    float3 tangent,
    float3 f0,
    float roughness,
    float anisotropy
) {
    float3 bitangent = rl_bounded_unit(cross(normal, tangent));
    float stretch = saturate(anisotropy);
    float across = rl_ggx_alpha(roughness);
    float along = mix(across, 1.0f, stretch * stretch);
    float3 h = rl_bounded_unit(light + view);
    float n_dot_h = saturate(dot(normal, h));
    float3 facet = float3(dot(tangent, h) / along, dot(bitangent, h) / across, n_dot_h);
    float peak = 1.0f / max(dot(facet, facet), RL_MIN_ANISOTROPIC_SPREAD);
    float distribution = 0.31830987f * peak * peak / (along * across);
    float l = saturate(dot(normal, light));
    float v = saturate(dot(normal, view));
    float3 to_eye = float3(along * dot(tangent, view), across * dot(bitangent, view), v);
    float3 to_light = float3(along * dot(tangent, light), across * dot(bitangent, light), l);
    float visibility = 1.0f
        / max(
            2.0f * (l * rl_root(dot(to_eye, to_eye)) + v * rl_root(dot(to_light, to_light))),
            1.0f
        );
    float3 fresnel = rl_fresnel_schlick_rgb(dot(view, h), f0, 1.0f);
    return fresnel * (n_dot_h > 0.0f ? visibility * distribution : 0.0f);
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
inline float rl_fresnel_schlick(float cos_theta, float f0, float f90) {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// Disney's diffuse BRDF: at grazing angles a smooth surface darkens and a rough one brightens.
// Multiply it by the albedo, the light and lambert.
//
// It is F(n.l) F(n.v) / pi, where F is Schlick's curve from 1 to 0.5 + 2 roughness (v.h)^2 (Burley
// 2012). The roughness is in [0, 1], and 0 is not Lambert. For Bevy's and Filament's numbers pass
// its square.
inline float rl_burley(float3 normal, float3 light, float3 view, float roughness) {
    float v_dot_h = saturate(rl_halfway_cosine(view, light, view));
    float grazing = 0.5f + 2.0f * saturate(roughness) * v_dot_h * v_dot_h;
    float entering = rl_fresnel_schlick(dot(normal, light), 1.0f, grazing);
    float leaving = rl_fresnel_schlick(dot(normal, view), 1.0f, grazing);
    return 0.31830987f * entering * leaving;
}

// MaterialX's floor under the larger cosine, which is 0 where both directions graze.
constant float RL_OREN_NAYAR_MIN_COSINE = 1e-8f;

// The diffuse BRDF of clay or the moon, which look flat when lit from the front. Multiply it by the
// albedo, the light and lambert.
//
// It is (A + B max(l.v - n.l n.v, 0) / max(n.l, n.v)) / pi, the qualitative model of Oren and Nayar
// 1994, as in MaterialX. The roughness, in [0, 1], is the deviation of the facets' slopes, and 0
// gives Lambert's 1 / pi. With both the light and the view below the horizon it can reach 1e7, so
// keep the lambert. MaterialX applies face_forward first.
inline float rl_oren_nayar(float3 normal, float3 light, float3 view, float roughness) {
    float deviation = saturate(roughness);
    float variance = deviation * deviation;
    float a = 1.0f - 0.5f * variance / (variance + 0.33f);
    float b = 0.45f * variance / (variance + 0.09f);
    float l = saturate(dot(normal, light));
    float v = saturate(dot(normal, view));
    float backwards = max(saturate(dot(light, view)) - l * v, 0.0f);
    return 0.31830987f * (a + b * backwards / max(max(l, v), RL_OREN_NAYAR_MIN_COSINE));
}

// A power stops at 2 to this, which leaves a GPU room to divide by it.
constant float RL_MAX_EXPONENT = 120.0f;

// three.js's floor under a sheen's roughness, whose inverse square is an exponent.
constant float RL_MIN_SHEEN_ROUGHNESS = 1e-4f;

// three.js's floor under a sheen's squared sine, 2^-7, whose square a half float can hold.
constant float RL_MIN_SHEEN_SINE_SQUARED = 0.0078125f;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
inline float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0f || base == 1.0f;
    return is_one ? 1.0f : (base > 0.0f ? power : 0.0f);
}

// The soft shine at the edges of velvet, as in three.js. Multiply it by the sheen's colour, the
// light and lambert.
//
// With k = 1 / roughness^2, the distribution is (2 + k) sin(n, h)^k / (2 pi) (Estevez and Kulla
// 2017) and the visibility 1 / (4 (n.l + n.v - n.l n.v)), at most 1 (Neubelt and Pettineo 2013).
// The roughness is in [1e-4, 1], and usually above 0.07.
inline float rl_charlie_sheen(float3 normal, float3 light, float3 view, float roughness) {
    float r = min(max(roughness, RL_MIN_SHEEN_ROUGHNESS), 1.0f);
    float k = 1.0f / (r * r);
    float n_dot_h = saturate(rl_halfway_cosine(normal, light, view));
    float sine_squared = max(1.0f - n_dot_h * n_dot_h, RL_MIN_SHEEN_SINE_SQUARED);
    float distribution = (1.0f + 0.5f * k) * rl_clamped_pow(sine_squared, 0.5f * k) * 0.31830987f;
    float l = saturate(dot(normal, light));
    float v = saturate(dot(normal, view));
    return distribution / max(4.0f * (l + v - l * v), 1.0f);
}

// The roughness whose highlight is about as wide as Blinn-Phong's: (2 / (n + 2))^(1/4).
//
// This is from Walter et al. 2007. The square root that is often quoted gives alpha, the roughness
// squared. The result has no floor.
inline float rl_roughness_from_shininess(float shininess) {
    return sqrt(sqrt(2.0f / (max(shininess, 0.0f) + 2.0f)));
}

// The Blinn-Phong exponent whose highlight is about as wide as GGX's: 2 / roughness^4 - 2.
//
// The roughness is in [0.045, 1], which gives from 487729 to exactly 0. It inverts
// roughness_from_shininess, and is unrelated to shininess_from_smoothness.
inline float rl_shininess_from_roughness(float roughness) {
    float alpha = rl_ggx_alpha(roughness);
    float alpha_squared = alpha * alpha;
    return 2.0f * max(1.0f - alpha_squared, 0.0f) / alpha_squared;
}

// Roughens a surface where it curves within a pixel, so that its highlight does not sparkle.
//
// It is (roughness^4 + min(2 variance (dx.dx + dy.dy), threshold))^(1/4), at most 1, as in Filament
// (Tokuyoshi and Kaplanyan 2019). normal_dx and normal_dy are how much the geometric normal changes
// in a pixel. The other three are in [0, 1]; the variance is usually 0.15 and the threshold 0.2.
// The result has no floor, since GGX applies its own.
inline float rl_filtered_roughness(
    float roughness,
    float3 normal_dx,
    float3 normal_dy,
    float variance,
    float threshold
) {
    float r = saturate(roughness);
    float alpha = r * r;
    float bend = dot(normal_dx, normal_dx) + dot(normal_dy, normal_dy);
    float widening = min(2.0f * saturate(variance) * bend, saturate(threshold));
    return rl_clamped_pow(saturate(alpha * alpha + widening), 0.25f);
}

// The floor under Toksvig's divisor, which is 0 where both the length and the exponent are.
constant float RL_MIN_TOKSVIG_DIVISOR = 1e-12f;

// Lowers a shininess where a normal map's bumps are too small to see, so that they do not sparkle:
// n l / (l + n (1 - l)), from Toksvig 2005.
//
// normal_length, l, is the mipmapped normal's length before it is normalised. It is in [0, 1], and
// usually above 0.9: 1 keeps the shininess, and 0 gives 0. Normalise the lobe for the new exponent.
inline float rl_toksvig_shininess(float shininess, float normal_length) {
    float n = max(shininess, 0.0f);
    float l = saturate(normal_length);
    return n * l / max(l + n * (1.0f - l), RL_MIN_TOKSVIG_DIVISOR);
}
