// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
const RL_MIN_ROUGHNESS: f32 = 0.045;

// Internal: GGX's alpha, the square of a roughness in [0.045, 1].
fn rl_ggx_alpha(roughness: f32) -> f32 {
    let r = min(max(roughness, RL_MIN_ROUGHNESS), 1.0);
    return r * r;
}

// How many facets face a way, in GGX: a narrow peak with a long tail.
//
// It is a^2 / (pi q^2), with q = 1 - c^2 + a^2 c^2, a = roughness^2 and c = saturate(cosine)
// (Trowbridge and Reitz 1975; Walter et al. 2007). The roughness is in [0.045, 1], so the peak is
// at most 77625. There, one f32 step of the cosine below 1 costs 6%: ggx avoids that.
fn rl_ggx_distribution(cosine: f32, roughness: f32) -> f32 {
    let alpha = rl_ggx_alpha(roughness);
    let c = saturate(cosine);
    // The clamp keeps a compiler from multiplying this out to 1 - c^2, which cancels.
    let sine_squared = saturate(1.0 - cosine) * (1.0 + c);
    let height = alpha * c;
    // Only rounding gets q below alpha^2.
    let spread = max(height * height + sine_squared, alpha * alpha);
    let ratio = alpha / spread;
    return 0.31830987 * ratio * ratio;
}

// three.js's floor under the visibility's divisor, which is 0 where both cosines are.
const RL_MIN_MASKING: f32 = 1e-6;

// Internal: the divisor of ggx_visibility.
fn rl_ggx_masking(n_dot_l: f32, n_dot_v: f32, alpha: f32) -> f32 {
    let alpha_squared = alpha * alpha;
    let l = saturate(n_dot_l);
    let v = saturate(n_dot_v);
    let masked = sqrt(v * v * (1.0 - alpha_squared) + alpha_squared);
    let shadowed = sqrt(l * l * (1.0 - alpha_squared) + alpha_squared);
    return max(l * masked + v * shadowed, RL_MIN_MASKING);
}

// The share of GGX's facets that both the light and the eye see, over 4 n.l n.v.
//
// It is 0.5 / (L sqrt(a^2 + (1 - a^2) V^2) + V sqrt(a^2 + (1 - a^2) L^2)), the height-correlated
// Smith term of Heitz 2014, with the cosines L and V in [0, 1] and the roughness in [0.045, 1]. It
// exceeds 1 at grazing angles, and stops at 5e5.
fn rl_ggx_visibility(n_dot_l: f32, n_dot_v: f32, roughness: f32) -> f32 {
    return 0.5 / rl_ggx_masking(n_dot_l, n_dot_v, rl_ggx_alpha(roughness));
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// Keeps GGX's q finite for vectors of any length. Unit vectors give at most 4 before it is scaled.
const RL_MAX_SPREAD: f32 = 10000.0;

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
fn rl_halfway_cosine(normal: vec3f, light: vec3f, view: vec3f) -> f32 {
    let between = light + view;
    return dot(normal, between) * inverseSqrt(dot(between, between) + RL_TINY_SQUARE);
}

// Internal: ggx without its Fresnel term.
fn rl_ggx_lobe(normal: vec3f, light: vec3f, view: vec3f, roughness: f32) -> f32 {
    let alpha = rl_ggx_alpha(roughness);
    let n_dot_l = dot(normal, light);
    let n_dot_v = dot(normal, view);
    // The halfway vector is this times scale. Scaling one number at the end is cheaper than three
    // now.
    let between = light + view;
    let tilt = cross(normal, between);
    let along = n_dot_l + n_dot_v;
    let squared = dot(between, between) + RL_TINY_SQUARE;
    let scale = inverseSqrt(squared);
    let masking = rl_ggx_masking(n_dot_l, n_dot_v, alpha);
    let unscaled = alpha * alpha * min(along * along, squared) + dot(tilt, tilt);
    // The q of ggx_distribution. For unit vectors, only rounding gets it below alpha^2.
    let facing = min(
        max(min(unscaled, RL_MAX_SPREAD) * (scale * scale), alpha * alpha),
        RL_MAX_SPREAD
    );
    let spread = select(1.0, facing, along > 0.0);
    return 0.15915494 * alpha * alpha / (spread * spread * masking);
}

// Internal: (1 - cos)^5.
fn rl_schlick_weight(cos_theta: f32) -> f32 {
    let m = saturate(1.0 - cos_theta);
    let m2 = m * m;
    return m2 * m2 * m;
}

// fresnel_schlick with a colour as f0.
fn rl_fresnel_schlick_rgb(cos_theta: f32, f0: vec3f, f90: f32) -> vec3f {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// The specular BRDF of most engines: Schlick's Fresnel times GGX's visibility and distribution.
// Multiply it by the light and by lambert.
//
// As in Filament, the distribution takes its sine from a cross product, which keeps the peak of a
// smooth surface exact. The roughness is in [0.045, 1]. Light bounces only once, so a rough metal
// loses energy.
fn rl_ggx(normal: vec3f, light: vec3f, view: vec3f, f0: vec3f, roughness: f32) -> vec3f {
    let v_dot_h = rl_halfway_cosine(view, light, view);
    return rl_ggx_lobe(normal, light, view, roughness) * rl_fresnel_schlick_rgb(v_dot_h, f0, 1.0);
}

// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// The floor under the anisotropic lobe's divisor, which unit vectors keep at 1 or more if the
// tangent lies along the surface.
const RL_MIN_ANISOTROPIC_SPREAD: f32 = 0.01;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
fn rl_safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// Internal: safe_normalize, with each component kept in [-1, 1]. A nearly cancelled vector's huge
// scale then cannot reach a product that follows, however a compiler groups it.
fn rl_bounded_unit(vector: vec3f) -> vec3f {
    return min(max(rl_safe_normalize(vector), vec3f(-1.0)), vec3f(1.0));
}

// Internal: the square root, and 0 for 0 or less.
fn rl_root(x: f32) -> f32 {
    return select(0.0, sqrt(max(x, RL_MIN_NORMAL)), x > RL_MIN_NORMAL);
}

// GGX with a highlight that stretches along tangent, as on brushed metal. Multiply it by the light
// and by lambert.
//
// This is glTF's KHR_materials_anisotropy (Burley 2012; Heitz 2014). Along the tangent, a unit
// vector that is used as given, GGX's alpha grows to mix(alpha, 1, anisotropy^2). The anisotropy is
// in [0, 1] and the roughness in [0.045, 1]. Khronos stops the visibility at 1, so at grazing
// angles anisotropy 0 is darker than ggx. Where n.h <= 0 the result is 0.
fn rl_ggx_anisotropic(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    tangent: vec3f,
    f0: vec3f,
    roughness: f32,
    anisotropy: f32
) -> vec3f {
    let bitangent = rl_bounded_unit(cross(normal, tangent));
    let stretch = saturate(anisotropy);
    let across = rl_ggx_alpha(roughness);
    let along = mix(across, 1.0, stretch * stretch);
    let h = rl_bounded_unit(light + view);
    let n_dot_h = saturate(dot(normal, h));
    let facet = vec3f(dot(tangent, h) / along, dot(bitangent, h) / across, n_dot_h);
    let peak = 1.0 / max(dot(facet, facet), RL_MIN_ANISOTROPIC_SPREAD);
    let distribution = 0.31830987 * peak * peak / (along * across);
    let l = saturate(dot(normal, light));
    let v = saturate(dot(normal, view));
    let to_eye = vec3f(along * dot(tangent, view), across * dot(bitangent, view), v);
    let to_light = vec3f(along * dot(tangent, light), across * dot(bitangent, light), l);
    let visibility = 1.0
        / max(2.0 * (l * rl_root(dot(to_eye, to_eye)) + v * rl_root(dot(to_light, to_light))), 1.0);
    let fresnel = rl_fresnel_schlick_rgb(dot(view, h), f0, 1.0);
    return fresnel * select(0.0, visibility * distribution, n_dot_h > 0.0);
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
fn rl_fresnel_schlick(cos_theta: f32, f0: f32, f90: f32) -> f32 {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// Disney's diffuse BRDF: at grazing angles a smooth surface darkens and a rough one brightens.
// Multiply it by the albedo, the light and lambert.
//
// It is F(n.l) F(n.v) / pi, where F is Schlick's curve from 1 to 0.5 + 2 roughness (v.h)^2 (Burley
// 2012). The roughness is in [0, 1], and 0 is not Lambert. For Bevy's and Filament's numbers pass
// its square.
fn rl_burley(normal: vec3f, light: vec3f, view: vec3f, roughness: f32) -> f32 {
    let v_dot_h = saturate(rl_halfway_cosine(view, light, view));
    let grazing = 0.5 + 2.0 * saturate(roughness) * v_dot_h * v_dot_h;
    let entering = rl_fresnel_schlick(dot(normal, light), 1.0, grazing);
    let leaving = rl_fresnel_schlick(dot(normal, view), 1.0, grazing);
    return 0.31830987 * entering * leaving;
}

// MaterialX's floor under the larger cosine, which is 0 where both directions graze.
const RL_OREN_NAYAR_MIN_COSINE: f32 = 1e-8;

// The diffuse BRDF of clay or the moon, which look flat when lit from the front. Multiply it by the
// albedo, the light and lambert.
//
// It is (A + B max(l.v - n.l n.v, 0) / max(n.l, n.v)) / pi, the qualitative model of Oren and Nayar
// 1994, as in MaterialX. The roughness, in [0, 1], is the deviation of the facets' slopes, and 0
// gives Lambert's 1 / pi. With both the light and the view below the horizon it can reach 1e7, so
// keep the lambert. MaterialX applies face_forward first.
fn rl_oren_nayar(normal: vec3f, light: vec3f, view: vec3f, roughness: f32) -> f32 {
    let deviation = saturate(roughness);
    let variance = deviation * deviation;
    let a = 1.0 - 0.5 * variance / (variance + 0.33);
    let b = 0.45 * variance / (variance + 0.09);
    let l = saturate(dot(normal, light));
    let v = saturate(dot(normal, view));
    let backwards = max(saturate(dot(light, view)) - l * v, 0.0);
    return 0.31830987 * (a + b * backwards / max(max(l, v), RL_OREN_NAYAR_MIN_COSINE));
}

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// three.js's floor under a sheen's roughness, whose inverse square is an exponent.
const RL_MIN_SHEEN_ROUGHNESS: f32 = 1e-4;

// three.js's floor under a sheen's squared sine, 2^-7, whose square a half float can hold.
const RL_MIN_SHEEN_SINE_SQUARED: f32 = 0.0078125;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// The soft shine at the edges of velvet, as in three.js. Multiply it by the sheen's colour, the
// light and lambert.
//
// With k = 1 / roughness^2, the distribution is (2 + k) sin(n, h)^k / (2 pi) (Estevez and Kulla
// 2017) and the visibility 1 / (4 (n.l + n.v - n.l n.v)), at most 1 (Neubelt and Pettineo 2013).
// The roughness is in [1e-4, 1], and usually above 0.07.
fn rl_charlie_sheen(normal: vec3f, light: vec3f, view: vec3f, roughness: f32) -> f32 {
    let r = min(max(roughness, RL_MIN_SHEEN_ROUGHNESS), 1.0);
    let k = 1.0 / (r * r);
    let n_dot_h = saturate(rl_halfway_cosine(normal, light, view));
    let sine_squared = max(1.0 - n_dot_h * n_dot_h, RL_MIN_SHEEN_SINE_SQUARED);
    let distribution = (1.0 + 0.5 * k) * rl_clamped_pow(sine_squared, 0.5 * k) * 0.31830987;
    let l = saturate(dot(normal, light));
    let v = saturate(dot(normal, view));
    return distribution / max(4.0 * (l + v - l * v), 1.0);
}

// The roughness whose highlight is about as wide as Blinn-Phong's: (2 / (n + 2))^(1/4).
//
// This is from Walter et al. 2007. The square root that is often quoted gives alpha, the roughness
// squared. The result has no floor.
fn rl_roughness_from_shininess(shininess: f32) -> f32 {
    return sqrt(sqrt(2.0 / (max(shininess, 0.0) + 2.0)));
}

// The Blinn-Phong exponent whose highlight is about as wide as GGX's: 2 / roughness^4 - 2.
//
// The roughness is in [0.045, 1], which gives from 487729 to exactly 0. It inverts
// roughness_from_shininess, and is unrelated to shininess_from_smoothness.
fn rl_shininess_from_roughness(roughness: f32) -> f32 {
    let alpha = rl_ggx_alpha(roughness);
    let alpha_squared = alpha * alpha;
    return 2.0 * max(1.0 - alpha_squared, 0.0) / alpha_squared;
}

// Roughens a surface where it curves within a pixel, so that its highlight does not sparkle.
//
// It is (roughness^4 + min(2 variance (dx.dx + dy.dy), threshold))^(1/4), at most 1, as in Filament
// (Tokuyoshi and Kaplanyan 2019). normal_dx and normal_dy are how much the geometric normal changes
// in a pixel. The other three are in [0, 1]; the variance is usually 0.15 and the threshold 0.2.
// The result has no floor, since GGX applies its own.
fn rl_filtered_roughness(
    roughness: f32,
    normal_dx: vec3f,
    normal_dy: vec3f,
    variance: f32,
    threshold: f32
) -> f32 {
    let r = saturate(roughness);
    let alpha = r * r;
    let bend = dot(normal_dx, normal_dx) + dot(normal_dy, normal_dy);
    let widening = min(2.0 * saturate(variance) * bend, saturate(threshold));
    return rl_clamped_pow(saturate(alpha * alpha + widening), 0.25);
}

// The floor under Toksvig's divisor, which is 0 where both the length and the exponent are.
const RL_MIN_TOKSVIG_DIVISOR: f32 = 1e-12;

// Lowers a shininess where a normal map's bumps are too small to see, so that they do not sparkle:
// n l / (l + n (1 - l)), from Toksvig 2005.
//
// normal_length, l, is the mipmapped normal's length before it is normalised. It is in [0, 1], and
// usually above 0.9: 1 keeps the shininess, and 0 gives 0. Normalise the lobe for the new exponent.
fn rl_toksvig_shininess(shininess: f32, normal_length: f32) -> f32 {
    let n = max(shininess, 0.0);
    let l = saturate(normal_length);
    return n * l / max(l + n * (1.0 - l), RL_MIN_TOKSVIG_DIVISOR);
}
