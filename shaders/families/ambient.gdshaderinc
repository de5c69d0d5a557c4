// The light round a point, as nine spherical harmonics of radiance in the order of three.js.
struct RlLightProbe {
    // The part that is the same all round. A radiance of 1 is 2 sqrt(pi).
    vec3 sh0;
    // The part that goes with y.
    vec3 sh1;
    // The part that goes with z.
    vec3 sh2;
    // The part that goes with x.
    vec3 sh3;
    // The part that goes with x y.
    vec3 sh4;
    // The part that goes with y z.
    vec3 sh5;
    // The part that goes with 3 z^2 - 1.
    vec3 sh6;
    // The part that goes with x z.
    vec3 sh7;
    // The part that goes with x^2 - y^2.
    vec3 sh8;
};

// The default RlLightProbe.
RlLightProbe rl_default_light_probe() {
    return RlLightProbe(
        vec3(0.0),
        vec3(0.0),
        vec3(0.0),
        vec3(0.0),
        vec3(0.0),
        vec3(0.0),
        vec3(0.0),
        vec3(0.0),
        vec3(0.0)
    );
}

// The light that a probe sheds on a surface: Ramamoorthi and Hanrahan 2001, as in three.js.
//
// The result includes pi, so multiply it by albedo / pi. It is not clamped, and can be negative
// behind a strong light.
vec3 rl_sh_irradiance(vec3 p_normal, RlLightProbe p_probe) {
    vec3 p_linear = p_normal.y * p_probe.sh1 + p_normal.z * p_probe.sh2 + p_normal.x * p_probe.sh3;
    vec3 p_mixed = p_normal.x * p_normal.y * p_probe.sh4
        + p_normal.y * p_normal.z * p_probe.sh5
        + p_normal.x * p_normal.z * p_probe.sh7;
    vec3 p_zonal = (0.743125 * p_normal.z * p_normal.z - 0.247708) * p_probe.sh6;
    vec3 p_sectoral = 0.429043 * (p_normal.x * p_normal.x - p_normal.y * p_normal.y) * p_probe.sh8;
    return 0.886227 * p_probe.sh0 + 1.023328 * p_linear + 0.858086 * p_mixed + p_zonal + p_sectoral;
}

// How much of its surroundings a surface mirrors, as a scale and a bias: f0 * x + f90 * y.
//
// This is the fit of Karis 2014, as in three.js r180. Neither part is clamped, and both can be a
// little below 0. ggx_albedo is nearer to ggx.
vec2 rl_environment_brdf(float p_n_dot_v, float p_roughness) {
    float p_r = clamp(p_roughness, 0.0, 1.0);
    float p_gloss = 1.0 - p_r;
    float p_grazing = exp2(-9.28 * clamp(p_n_dot_v, 0.0, 1.0));
    float p_a = p_gloss * min(p_gloss * p_gloss, p_grazing) + 0.0425 - 0.0275 * p_r;
    return vec2(1.04 - 0.572 * p_r - 1.04 * p_a, 1.04 * p_a + 0.022 * p_r - 0.04);
}

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
const float RL_MIN_ROUGHNESS = 0.045;

// How much ggx reflects of even light from all round, as a scale and a bias: f0 * x + y.
//
// Pass both to multiscatter_gain. This is rimlight's own fit: from an n_dot_v of 0.1 up, the sum is
// within 1% at every roughness. The roughness is at least 0.045, as in ggx.
vec2 rl_ggx_albedo(float p_n_dot_v, float p_roughness) {
    float p_v = clamp(p_n_dot_v, 0.0, 1.0);
    float p_u = 1.0 - p_v;
    float p_r = min(max(p_roughness, RL_MIN_ROUGHNESS), 1.0);
    float p_alpha = p_r * p_r;
    // The light that leaves after one bounce, and the light that other facets stop.
    float p_kept = p_v * p_v * p_v + p_alpha * p_alpha * (1.985 * p_v + 1.086 * p_r);
    float p_shadowing = 0.7565 + p_alpha * p_alpha * (3.293 + 4.908 * p_v * p_v);
    float p_lost = p_alpha * p_v * (0.1186 * p_v * p_v + p_alpha * p_shadowing);
    // How Schlick's term divides what is kept between f0 and 1.
    float p_face = p_v * (5.854 + 82.35 * p_v) + p_alpha * (12.98 + 309.5 * p_alpha);
    float p_edge = p_u * p_u * p_u * (1.0 + 20.57 * p_u * p_v + 11.51 * p_alpha);
    return p_kept / (p_kept + p_lost) * vec2(p_face, p_edge) / (p_face + p_edge);
}

// Keeps the gain finite for a lobe that reflects nothing.
const float RL_MIN_SPECULAR_ALBEDO = 1e-4;

// Gives a rough metal back the light that bounces between its facets. Multiply ggx by it.
//
// It is 1 + f0 (1 / (scale + bias) - 1), as in Filament and Bevy. With the scale and the bias of
// ggx_albedo, a white metal reflects all light, within 1% from an n_dot_v of 0.1 up. With those of
// environment_brdf it matches engines that use that fit, and reflects from 0.68 to 1.26 head-on.
vec3 rl_multiscatter_gain(vec3 p_f0, float p_scale, float p_bias) {
    return 1.0 + p_f0 * (1.0 / max(p_scale + p_bias, RL_MIN_SPECULAR_ALBEDO) - 1.0);
}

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

// How much of a reflection is left in a crease, from its ambient occlusion, where 1 is open.
//
// It is from Lagarde and de Rousiers 2014, as in three.js. For Bevy's numbers, pass the square of
// the roughness.
float rl_specular_occlusion(float p_n_dot_v, float p_occlusion, float p_roughness) {
    float p_open = clamp(p_occlusion, 0.0, 1.0);
    float p_exponent = exp2(-16.0 * clamp(p_roughness, 0.0, 1.0) - 1.0);
    return clamp(
        rl_clamped_pow(clamp(p_n_dot_v, 0.0, 1.0) + p_open, p_exponent) - 1.0 + p_open,
        0.0,
        1.0
    );
}
