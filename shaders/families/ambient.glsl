// The light round a point, as nine spherical harmonics of radiance in the order of three.js.
struct RlLightProbe {
    // The part that is the same all round. A radiance of 1 is 2 sqrt(pi).
    highp vec3 sh0;
    // The part that goes with y.
    highp vec3 sh1;
    // The part that goes with z.
    highp vec3 sh2;
    // The part that goes with x.
    highp vec3 sh3;
    // The part that goes with x y.
    highp vec3 sh4;
    // The part that goes with y z.
    highp vec3 sh5;
    // The part that goes with 3 z^2 - 1.
    highp vec3 sh6;
    // The part that goes with x z.
    highp vec3 sh7;
    // The part that goes with x^2 - y^2.
    highp vec3 sh8;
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
highp vec3 rl_sh_irradiance(highp vec3 normal, RlLightProbe probe) {
    highp vec3 linear = normal.y * probe.sh1 + normal.z * probe.sh2 + normal.x * probe.sh3;
    highp vec3 mixed = normal.x * normal.y * probe.sh4
        + normal.y * normal.z * probe.sh5
        + normal.x * normal.z * probe.sh7;
    highp vec3 zonal = (0.743125 * normal.z * normal.z - 0.247708) * probe.sh6;
    highp vec3 sectoral = 0.429043 * (normal.x * normal.x - normal.y * normal.y) * probe.sh8;
    return 0.886227 * probe.sh0 + 1.023328 * linear + 0.858086 * mixed + zonal + sectoral;
}

// How much of its surroundings a surface mirrors, as a scale and a bias: f0 * x + f90 * y.
//
// This is the fit of Karis 2014, as in three.js r180. Neither part is clamped, and both can be a
// little below 0. ggx_albedo is nearer to ggx.
highp vec2 rl_environment_brdf(highp float n_dot_v, highp float roughness) {
    highp float r = clamp(roughness, 0.0, 1.0);
    highp float gloss = 1.0 - r;
    highp float grazing = exp2(-9.28 * clamp(n_dot_v, 0.0, 1.0));
    highp float a = gloss * min(gloss * gloss, grazing) + 0.0425 - 0.0275 * r;
    return vec2(1.04 - 0.572 * r - 1.04 * a, 1.04 * a + 0.022 * r - 0.04);
}

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
const highp float RL_MIN_ROUGHNESS = 0.045;

// How much ggx reflects of even light from all round, as a scale and a bias: f0 * x + y.
//
// Pass both to multiscatter_gain. This is rimlight's own fit: from an n_dot_v of 0.1 up, the sum is
// within 1% at every roughness. The roughness is at least 0.045, as in ggx.
highp vec2 rl_ggx_albedo(highp float n_dot_v, highp float roughness) {
    highp float v = clamp(n_dot_v, 0.0, 1.0);
    highp float u = 1.0 - v;
    highp float r = min(max(roughness, RL_MIN_ROUGHNESS), 1.0);
    highp float alpha = r * r;
    // The light that leaves after one bounce, and the light that other facets stop.
    highp float kept = v * v * v + alpha * alpha * (1.985 * v + 1.086 * r);
    highp float shadowing = 0.7565 + alpha * alpha * (3.293 + 4.908 * v * v);
    highp float lost = alpha * v * (0.1186 * v * v + alpha * shadowing);
    // How Schlick's term divides what is kept between f0 and 1.
    highp float face = v * (5.854 + 82.35 * v) + alpha * (12.98 + 309.5 * alpha);
    highp float edge = u * u * u * (1.0 + 20.57 * u * v + 11.51 * alpha);
    return kept / (kept + lost) * vec2(face, edge) / (face + edge);
}

// Keeps the gain finite for a lobe that reflects nothing.
const highp float RL_MIN_SPECULAR_ALBEDO = 1e-4;

// Gives a rough metal back the light that bounces between its facets. Multiply ggx by it.
//
// It is 1 + f0 (1 / (scale + bias) - 1), as in Filament and Bevy. With the scale and the bias of
// ggx_albedo, a white metal reflects all light, within 1% from an n_dot_v of 0.1 up. With those of
// environment_brdf it matches engines that use that fit, and reflects from 0.68 to 1.26 head-on.
highp vec3 rl_multiscatter_gain(highp vec3 f0, highp float scale, highp float bias) {
    return 1.0 + f0 * (1.0 / max(scale + bias, RL_MIN_SPECULAR_ALBEDO) - 1.0);
}

// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const highp float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
highp float rl_clamped_pow(highp float base, highp float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    highp float logarithm = log2(max(base, RL_MIN_NORMAL));
    highp float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// How much of a reflection is left in a crease, from its ambient occlusion, where 1 is open.
//
// It is from Lagarde and de Rousiers 2014, as in three.js. For Bevy's numbers, pass the square of
// the roughness.
highp float rl_specular_occlusion(
    highp float n_dot_v,
    highp float occlusion,
    highp float roughness
) {
    highp float open = clamp(occlusion, 0.0, 1.0);
    highp float exponent = exp2(-16.0 * clamp(roughness, 0.0, 1.0) - 1.0);
    return clamp(rl_clamped_pow(clamp(n_dot_v, 0.0, 1.0) + open, exponent) - 1.0 + open, 0.0, 1.0);
}
