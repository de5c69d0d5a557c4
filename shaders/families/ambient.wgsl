// The light round a point, as nine spherical harmonics of radiance in the order of three.js.
struct RlLightProbe {
    // The part that is the same all round. A radiance of 1 is 2 sqrt(pi).
    sh0: vec3f,
    // The part that goes with y.
    sh1: vec3f,
    // The part that goes with z.
    sh2: vec3f,
    // The part that goes with x.
    sh3: vec3f,
    // The part that goes with x y.
    sh4: vec3f,
    // The part that goes with y z.
    sh5: vec3f,
    // The part that goes with 3 z^2 - 1.
    sh6: vec3f,
    // The part that goes with x z.
    sh7: vec3f,
    // The part that goes with x^2 - y^2.
    sh8: vec3f,
}

// The default RlLightProbe.
fn rl_default_light_probe() -> RlLightProbe {
    return RlLightProbe();
}

// The light that a probe sheds on a surface: Ramamoorthi and Hanrahan 2001, as in three.js.
//
// The result includes pi, so multiply it by albedo / pi. It is not clamped, and can be negative
// behind a strong light.
fn rl_sh_irradiance(normal: vec3f, probe: RlLightProbe) -> vec3f {
    let linear = normal.y * probe.sh1 + normal.z * probe.sh2 + normal.x * probe.sh3;
    let mixed = normal.x * normal.y * probe.sh4
        + normal.y * normal.z * probe.sh5
        + normal.x * normal.z * probe.sh7;
    let zonal = (0.743125 * normal.z * normal.z - 0.247708) * probe.sh6;
    let sectoral = 0.429043 * (normal.x * normal.x - normal.y * normal.y) * probe.sh8;
    return 0.886227 * probe.sh0 + 1.023328 * linear + 0.858086 * mixed + zonal + sectoral;
}

// How much of its surroundings a surface mirrors, as a scale and a bias: f0 * x + f90 * y.
//
// This is the fit of Karis 2014, as in three.js r180. Neither part is clamped, and both can be a
// little below 0. ggx_albedo is nearer to ggx.
fn rl_environment_brdf(n_dot_v: f32, roughness: f32) -> vec2f {
    let r = saturate(roughness);
    let gloss = 1.0 - r;
    let grazing = exp2(-9.28 * saturate(n_dot_v));
    let a = gloss * min(gloss * gloss, grazing) + 0.0425 - 0.0275 * r;
    return vec2f(1.04 - 0.572 * r - 1.04 * a, 1.04 * a + 0.022 * r - 0.04);
}

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
const RL_MIN_ROUGHNESS: f32 = 0.045;

// How much ggx reflects of even light from all round, as a scale and a bias: f0 * x + y.
//
// Pass both to multiscatter_gain. This is rimlight's own fit: from an n_dot_v of 0.1 up, the sum is
// within 1% at every roughness. The roughness is at least 0.045, as in ggx.
fn rl_ggx_albedo(n_dot_v: f32, roughness: f32) -> vec2f {
    let v = saturate(n_dot_v);
    let u = 1.0 - v;
    let r = min(max(roughness, RL_MIN_ROUGHNESS), 1.0);
    let alpha = r * r;
    // The light that leaves after one bounce, and the light that other facets stop.
    let kept = v * v * v + alpha * alpha * (1.985 * v + 1.086 * r);
    let shadowing = 0.7565 + alpha * alpha * (3.293 + 4.908 * v * v);
    let lost = alpha * v * (0.1186 * v * v + alpha * shadowing);
    // How Schlick's term divides what is kept between f0 and 1.
    let face = v * (5.854 + 82.35 * v) + alpha * (12.98 + 309.5 * alpha);
    let edge = u * u * u * (1.0 + 20.57 * u * v + 11.51 * alpha);
    return kept / (kept + lost) * vec2f(face, edge) / (face + edge);
}

// Keeps the gain finite for a lobe that reflects nothing.
const RL_MIN_SPECULAR_ALBEDO: f32 = 1e-4;

// Gives a rough metal back the light that bounces between its facets. Multiply ggx by it.
//
// It is 1 + f0 (1 / (scale + bias) - 1), as in Filament and Bevy. With the scale and the bias of
// ggx_albedo, a white metal reflects all light, within 1% from an n_dot_v of 0.1 up. With those of
// environment_brdf it matches engines that use that fit, and reflects from 0.68 to 1.26 head-on.
fn rl_multiscatter_gain(f0: vec3f, scale: f32, bias: f32) -> vec3f {
    return 1.0 + f0 * (1.0 / max(scale + bias, RL_MIN_SPECULAR_ALBEDO) - 1.0);
}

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

// How much of a reflection is left in a crease, from its ambient occlusion, where 1 is open.
//
// It is from Lagarde and de Rousiers 2014, as in three.js. For Bevy's numbers, pass the square of
// the roughness.
fn rl_specular_occlusion(n_dot_v: f32, occlusion: f32, roughness: f32) -> f32 {
    let open = saturate(occlusion);
    let exponent = exp2(-16.0 * saturate(roughness) - 1.0);
    return saturate(rl_clamped_pow(saturate(n_dot_v) + open, exponent) - 1.0 + open);
}
