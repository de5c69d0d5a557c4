// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
const float RL_MIN_ROUGHNESS = 0.045;

// Internal: GGX's alpha, the square of a roughness in [0.045, 1].
float rl_ggx_alpha(float p_roughness) {
    float p_r = min(max(p_roughness, RL_MIN_ROUGHNESS), 1.0);
    return p_r * p_r;
}

// How many facets face a way, in GGX: a narrow peak with a long tail.
//
// It is a^2 / (pi q^2), with q = 1 - c^2 + a^2 c^2, a = roughness^2 and c = saturate(cosine)
// (Trowbridge and Reitz 1975; Walter et al. 2007). The roughness is in [0.045, 1], so the peak is
// at most 77625. There, one f32 step of the cosine below 1 costs 6%: ggx avoids that.
float rl_ggx_distribution(float p_cosine, float p_roughness) {
    float p_alpha = rl_ggx_alpha(p_roughness);
    float p_c = clamp(p_cosine, 0.0, 1.0);
    // The clamp keeps a compiler from multiplying this out to 1 - c^2, which cancels.
    float p_sine_squared = clamp(1.0 - p_cosine, 0.0, 1.0) * (1.0 + p_c);
    float p_height = p_alpha * p_c;
    // Only rounding gets q below alpha^2.
    float p_spread = max(p_height * p_height + p_sine_squared, p_alpha * p_alpha);
    float p_ratio = p_alpha / p_spread;
    return 0.31830987 * p_ratio * p_ratio;
}

// three.js's floor under the visibility's divisor, which is 0 where both cosines are.
const float RL_MIN_MASKING = 1e-6;

// Internal: the divisor of ggx_visibility.
float rl_ggx_masking(float p_n_dot_l, float p_n_dot_v, float p_alpha) {
    float p_alpha_squared = p_alpha * p_alpha;
    float p_l = clamp(p_n_dot_l, 0.0, 1.0);
    float p_v = clamp(p_n_dot_v, 0.0, 1.0);
    float p_masked = sqrt(p_v * p_v * (1.0 - p_alpha_squared) + p_alpha_squared);
    float p_shadowed = sqrt(p_l * p_l * (1.0 - p_alpha_squared) + p_alpha_squared);
    return max(p_l * p_masked + p_v * p_shadowed, RL_MIN_MASKING);
}

// The share of GGX's facets that both the light and the eye see, over 4 n.l n.v.
//
// It is 0.5 / (L sqrt(a^2 + (1 - a^2) V^2) + V sqrt(a^2 + (1 - a^2) L^2)), the height-correlated
// Smith term of Heitz 2014, with the cosines L and V in [0, 1] and the roughness in [0.045, 1]. It
// exceeds 1 at grazing angles, and stops at 5e5.
float rl_ggx_visibility(float p_n_dot_l, float p_n_dot_v, float p_roughness) {
    return 0.5 / rl_ggx_masking(p_n_dot_l, p_n_dot_v, rl_ggx_alpha(p_roughness));
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// Keeps GGX's q finite for vectors of any length. Unit vectors give at most 4 before it is scaled.
const float RL_MAX_SPREAD = 10000.0;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
float rl_halfway_cosine(vec3 p_normal, vec3 p_light, vec3 p_view) {
    vec3 p_between = p_light + p_view;
    return dot(p_normal, p_between) * inversesqrt(dot(p_between, p_between) + RL_TINY_SQUARE);
}

// Internal: ggx without its Fresnel term.
float rl_ggx_lobe(vec3 p_normal, vec3 p_light, vec3 p_view, float p_roughness) {
    float p_alpha = rl_ggx_alpha(p_roughness);
    float p_n_dot_l = dot(p_normal, p_light);
    float p_n_dot_v = dot(p_normal, p_view);
    // The halfway vector is this times scale. Scaling one number at the end is cheaper than three
    // now.
    vec3 p_between = p_light + p_view;
    vec3 p_tilt = cross(p_normal, p_between);
    float p_along = p_n_dot_l + p_n_dot_v;
    float p_squared = dot(p_between, p_between) + RL_TINY_SQUARE;
    float p_scale = inversesqrt(p_squared);
    float p_masking = rl_ggx_masking(p_n_dot_l, p_n_dot_v, p_alpha);
    float p_unscaled = p_alpha * p_alpha * min(p_along * p_along, p_squared) + dot(p_tilt, p_tilt);
    // The q of ggx_distribution. For unit vectors, only rounding gets it below alpha^2.
    float p_facing = min(
        max(min(p_unscaled, RL_MAX_SPREAD) * (p_scale * p_scale), p_alpha * p_alpha),
        RL_MAX_SPREAD
    );
    float p_spread = p_along > 0.0 ? p_facing : 1.0;
    return 0.15915494 * p_alpha * p_alpha / (p_spread * p_spread * p_masking);
}

// Internal: (1 - cos)^5.
float rl_schlick_weight(float p_cos_theta) {
    float p_m = clamp(1.0 - p_cos_theta, 0.0, 1.0);
    float p_m2 = p_m * p_m;
    return p_m2 * p_m2 * p_m;
}

// fresnel_schlick with a colour as f0.
vec3 rl_fresnel_schlick_rgb(float p_cos_theta, vec3 p_f0, float p_f90) {
    return (p_f90 - p_f0) * rl_schlick_weight(p_cos_theta) + p_f0;
}

// The specular BRDF of most engines: Schlick's Fresnel times GGX's visibility and distribution.
// Multiply it by the light and by lambert.
//
// As in Filament, the distribution takes its sine from a cross product, which keeps the peak of a
// smooth surface exact. The roughness is in [0.045, 1]. Light bounces only once, so a rough metal
// loses energy.
vec3 rl_ggx(vec3 p_normal, vec3 p_light, vec3 p_view, vec3 p_f0, float p_roughness) {
    float p_v_dot_h = rl_halfway_cosine(p_view, p_light, p_view);
    return rl_ggx_lobe(p_normal, p_light, p_view, p_roughness)
        * rl_fresnel_schlick_rgb(p_v_dot_h, p_f0, 1.0);
}

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// The floor under the anisotropic lobe's divisor, which unit vectors keep at 1 or more if the
// tangent lies along the surface.
const float RL_MIN_ANISOTROPIC_SPREAD = 0.01;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
vec3 rl_safe_normalize(vec3 p_vector) {
    return p_vector * inversesqrt(dot(p_vector, p_vector) + RL_TINY_SQUARE);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
vec3 rl_bounded_unit(vec3 p_vector) {
    return min(max(rl_safe_normalize(p_vector), vec3(-1.0)), vec3(1.0));
}

// Internal: the square root, and 0 for 0 or less.
float rl_root(float p_x) {
    return p_x > RL_MIN_NORMAL ? sqrt(max(p_x, RL_MIN_NORMAL)) : 0.0;
}

// GGX with a highlight that stretches along tangent, as on brushed metal. Multiply it by the light
// and by lambert.
//
// This is glTF's KHR_materials_anisotropy (Burley 2012; Heitz 2014). Along the tangent, a unit
// vector that is used as given, GGX's alpha grows to mix(alpha, 1, anisotropy^2). The anisotropy is
// in [0, 1] and the roughness in [0.045, 1]. Khronos stops the visibility at 1, so at grazing
// angles anisotropy 0 is darker than ggx. Where n.h <= 0 the result is 0.
vec3 rl_ggx_anisotropic(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    vec3 p_tangent,
    vec3 p_f0,
    float p_roughness,
    float p_anisotropy
) {
    vec3 p_bitangent = rl_bounded_unit(cross(p_normal, p_tangent));
    float p_stretch = clamp(p_anisotropy, 0.0, 1.0);
    float p_across = rl_ggx_alpha(p_roughness);
    float p_along = mix(p_across, 1.0, p_stretch * p_stretch);
    vec3 p_h = rl_bounded_unit(p_light + p_view);
    float p_n_dot_h = clamp(dot(p_normal, p_h), 0.0, 1.0);
    vec3 p_facet = vec3(dot(p_tangent, p_h) / p_along, dot(p_bitangent, p_h) / p_across, p_n_dot_h);
    float p_peak = 1.0 / max(dot(p_facet, p_facet), RL_MIN_ANISOTROPIC_SPREAD);
    float p_distribution = 0.31830987 * p_peak * p_peak / (p_along * p_across);
    float p_l = clamp(dot(p_normal, p_light), 0.0, 1.0);
    float p_v = clamp(dot(p_normal, p_view), 0.0, 1.0);
    vec3 p_to_eye = vec3(
        p_along * dot(p_tangent, p_view),
        p_across * dot(p_bitangent, p_view),
        p_v
    );
    vec3 p_to_light = vec3(
        p_along * dot(p_tangent, p_light),
        p_across * dot(p_bitangent, p_light),
        p_l
    );
    float p_visibility = 1.0
        / max(
            2.0
                * (
                    p_l * rl_root(dot(p_to_eye, p_to_eye))
                        + p_v * rl_root(dot(p_to_light, p_to_light))
                ),
            1.0
        );
    vec3 p_fresnel = rl_fresnel_schlick_rgb(dot(p_view, p_h), p_f0, 1.0);
    return p_fresnel * (p_n_dot_h > 0.0 ? p_visibility * p_distribution : 0.0);
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
float rl_fresnel_schlick(float p_cos_theta, float p_f0, float p_f90) {
    return (p_f90 - p_f0) * rl_schlick_weight(p_cos_theta) + p_f0;
}

// Disney's diffuse BRDF: at grazing angles a smooth surface darkens and a rough one brightens.
// Multiply it by the albedo, the light and lambert.
//
// It is F(n.l) F(n.v) / pi, where F is Schlick's curve from 1 to 0.5 + 2 roughness (v.h)^2 (Burley
// 2012). The roughness is in [0, 1], and 0 is not Lambert. For Bevy's and Filament's numbers pass
// its square.
float rl_burley(vec3 p_normal, vec3 p_light, vec3 p_view, float p_roughness) {
    float p_v_dot_h = clamp(rl_halfway_cosine(p_view, p_light, p_view), 0.0, 1.0);
    float p_grazing = 0.5 + 2.0 * clamp(p_roughness, 0.0, 1.0) * p_v_dot_h * p_v_dot_h;
    float p_entering = rl_fresnel_schlick(dot(p_normal, p_light), 1.0, p_grazing);
    float p_leaving = rl_fresnel_schlick(dot(p_normal, p_view), 1.0, p_grazing);
    return 0.31830987 * p_entering * p_leaving;
}

// MaterialX's floor under the larger cosine, which is 0 where both directions graze.
const float RL_OREN_NAYAR_MIN_COSINE = 1e-8;

// The diffuse BRDF of clay or the moon, which look flat when lit from the front. Multiply it by the
// albedo, the light and lambert.
//
// It is (A + B max(l.v - n.l n.v, 0) / max(n.l, n.v)) / pi, the qualitative model of Oren and Nayar
// 1994, as in MaterialX. The roughness, in [0, 1], is the deviation of the facets' slopes, and 0
// gives Lambert's 1 / pi. With both the light and the view below the horizon it can reach 1e7, so
// keep the lambert. MaterialX applies face_forward first.
float rl_oren_nayar(vec3 p_normal, vec3 p_light, vec3 p_view, float p_roughness) {
    float p_deviation = clamp(p_roughness, 0.0, 1.0);
    float p_variance = p_deviation * p_deviation;
    float p_a = 1.0 - 0.5 * p_variance / (p_variance + 0.33);
    float p_b = 0.45 * p_variance / (p_variance + 0.09);
    float p_l = clamp(dot(p_normal, p_light), 0.0, 1.0);
    float p_v = clamp(dot(p_normal, p_view), 0.0, 1.0);
    float p_backwards = max(clamp(dot(p_light, p_view), 0.0, 1.0) - p_l * p_v, 0.0);
    return 0.31830987 * (p_a + p_b * p_backwards / max(max(p_l, p_v), RL_OREN_NAYAR_MIN_COSINE));
}

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// three.js's floor under a sheen's roughness, whose inverse square is an exponent.
const float RL_MIN_SHEEN_ROUGHNESS = 1e-4;

// three.js's floor under a sheen's squared sine, 2^-7, whose square a half float can hold.
const float RL_MIN_SHEEN_SINE_SQUARED = 0.0078125;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// The soft shine at the edges of velvet, as in three.js. Multiply it by the sheen's colour, the
// light and lambert.
//
// With k = 1 / roughness^2, the distribution is (2 + k) sin(n, h)^k / (2 pi) (Estevez and Kulla
// 2017) and the visibility 1 / (4 (n.l + n.v - n.l n.v)), at most 1 (Neubelt and Pettineo 2013).
// The roughness is in [1e-4, 1], and usually above 0.07.
float rl_charlie_sheen(vec3 p_normal, vec3 p_light, vec3 p_view, float p_roughness) {
    float p_r = min(max(p_roughness, RL_MIN_SHEEN_ROUGHNESS), 1.0);
    float p_k = 1.0 / (p_r * p_r);
    float p_n_dot_h = clamp(rl_halfway_cosine(p_normal, p_light, p_view), 0.0, 1.0);
    float p_sine_squared = max(1.0 - p_n_dot_h * p_n_dot_h, RL_MIN_SHEEN_SINE_SQUARED);
    float p_distribution = (1.0 + 0.5 * p_k)
        * rl_clamped_pow(p_sine_squared, 0.5 * p_k)
        * 0.31830987;
    float p_l = clamp(dot(p_normal, p_light), 0.0, 1.0);
    float p_v = clamp(dot(p_normal, p_view), 0.0, 1.0);
    return p_distribution / max(4.0 * (p_l + p_v - p_l * p_v), 1.0);
}

// The roughness whose highlight is about as wide as Blinn-Phong's: (2 / (n + 2))^(1/4).
//
// This is from Walter et al. 2007. The square root that is often quoted gives alpha, the roughness
// squared. The result has no floor.
float rl_roughness_from_shininess(float p_shininess) {
    return sqrt(sqrt(2.0 / (max(p_shininess, 0.0) + 2.0)));
}

// The Blinn-Phong exponent whose highlight is about as wide as GGX's: 2 / roughness^4 - 2.
//
// The roughness is in [0.045, 1], which gives from 487729 to exactly 0. It inverts
// roughness_from_shininess, and is unrelated to shininess_from_smoothness.
float rl_shininess_from_roughness(float p_roughness) {
    float p_alpha = rl_ggx_alpha(p_roughness);
    float p_alpha_squared = p_alpha * p_alpha;
    return 2.0 * max(1.0 - p_alpha_squared, 0.0) / p_alpha_squared;
}

// Roughens a surface where it curves within a pixel, so that its highlight does not sparkle.
//
// It is (roughness^4 + min(2 variance (dx.dx + dy.dy), threshold))^(1/4), at most 1, as in Filament
// (Tokuyoshi and Kaplanyan 2019). normal_dx and normal_dy are how much the geometric normal changes
// in a pixel. The other three are in [0, 1]; the variance is usually 0.15 and the threshold 0.2.
// The result has no floor, since GGX applies its own.
float rl_filtered_roughness(
    float p_roughness,
    vec3 p_normal_dx,
    vec3 p_normal_dy,
    float p_variance,
    float p_threshold
) {
    float p_r = clamp(p_roughness, 0.0, 1.0);
    float p_alpha = p_r * p_r;
    float p_bend = dot(p_normal_dx, p_normal_dx) + dot(p_normal_dy, p_normal_dy);
    float p_widening = min(
        2.0 * clamp(p_variance, 0.0, 1.0) * p_bend,
        clamp(p_threshold, 0.0, 1.0)
    );
    return rl_clamped_pow(clamp(p_alpha * p_alpha + p_widening, 0.0, 1.0), 0.25);
}

// The floor under Toksvig's divisor, which is 0 where both the length and the exponent are.
const float RL_MIN_TOKSVIG_DIVISOR = 1e-12;

// Lowers a shininess where a normal map's bumps are too small to see, so that they do not sparkle:
// n l / (l + n (1 - l)), from Toksvig 2005.
//
// normal_length, l, is the mipmapped normal's length before it is normalised. It is in [0, 1], and
// usually above 0.9: 1 keeps the shininess, and 0 gives 0. Normalise the lobe for the new exponent.
float rl_toksvig_shininess(float p_shininess, float p_normal_length) {
    float p_n = max(p_shininess, 0.0);
    float p_l = clamp(p_normal_length, 0.0, 1.0);
    return p_n * p_l / max(p_l + p_n * (1.0 - p_l), RL_MIN_TOKSVIG_DIVISOR);
}
