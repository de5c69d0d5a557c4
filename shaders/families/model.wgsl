// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
fn rl_safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// Lambert's cosine law: saturate(n.l), with no 1 / pi.
fn rl_lambert(normal: vec3f, light: vec3f) -> f32 {
    return saturate(dot(normal, light));
}

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
fn rl_halfway_cosine(normal: vec3f, light: vec3f, view: vec3f) -> f32 {
    let between = light + view;
    return dot(normal, between) * inverseSqrt(dot(between, between) + RL_TINY_SQUARE);
}

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// The shape of a highlight: saturate(cosine)^shininess, with no mask for the unlit side.
fn rl_specular_lobe(cosine: f32, shininess: f32) -> f32 {
    // The power counts a negative base as 0.
    return rl_clamped_pow(min(cosine, 1.0), shininess);
}

// Blinn's highlight: (n.h)^shininess, where h is halfway between the light and the view.
//
// It is 0 on the unlit side.
fn rl_blinn_phong(normal: vec3f, light: vec3f, view: vec3f, shininess: f32) -> f32 {
    let lit = dot(normal, light) > 0.0;
    let n_dot_h = rl_halfway_cosine(normal, light, view);
    return select(0.0, rl_specular_lobe(n_dot_h, shininess), lit);
}

// The material of shade_phong.
struct RlPhong {
    // The diffuse colour.
    albedo: vec3f,
    // The colour added everywhere.
    ambient: vec3f,
    // The highlight's exponent.
    shininess: f32,
}

// The default RlPhong.
fn rl_default_phong() -> RlPhong {
    return RlPhong(vec3f(0.8), vec3f(0.1), 50.0);
}

// A whole surface under one white light, after wgld.org's per-pixel lighting sample.
//
// Unlike the original it normalises an interpolated normal, and has no highlight on the unlit side.
fn rl_shade_phong(normal: vec3f, light: vec3f, view: vec3f, material: RlPhong) -> vec3f {
    let n = rl_safe_normalize(normal);
    let diffuse = material.albedo * rl_lambert(n, light);
    let specular = rl_blinn_phong(n, light, view, material.shininess);
    return diffuse + specular + material.ambient;
}

// The floor under a width that divides. The largest arguments over it stay finite.
const RL_MIN_WIDTH: f32 = 1e-24;

// Internal: 1 / width, and merely huge at 0. A loop can compute it once, and then multiply.
fn rl_slope(width: f32) -> f32 {
    return select(-1.0, 1.0, width >= 0.0) / max(abs(width), RL_MIN_WIDTH);
}

// Internal: the S curve on [0, 1].
fn rl_hermite(t: f32) -> f32 {
    return t * t * (3.0 - 2.0 * t);
}

// Internal: smoothstep(0, 1, ramp).
fn rl_cel_edge(ramp: f32) -> f32 {
    return rl_hermite(saturate(ramp));
}

// The material of shade_cel.
struct RlCel {
    // In [0, 1]: how tight the highlight is, and how bright it and the rim are.
    smoothness: f32,
    // How quickly the rim ends as the surface turns from the light.
    rim_threshold: f32,
    // The width of the edge between light and shade.
    edge_diffuse: f32,
    // The width of the highlight's edge.
    edge_specular: f32,
    // Where the highlight's edge is. Larger is a smaller highlight.
    edge_specular_offset: f32,
    // The attenuation from which a light counts in full.
    edge_attenuation: f32,
    // The shadow term from which a light counts in full.
    edge_shadow: f32,
    // Where the rim's edge is. Larger is a thinner rim.
    edge_rim: f32,
    // The width of the rim's edge.
    edge_rim_offset: f32,
}

// The default RlCel.
fn rl_default_cel() -> RlCel {
    return RlCel(0.5, 0.5, 0.02, 0.01, 0.05, 0.1, 0.1, 0.6, 0.1);
}

// RlCel as a uniform buffer holds it. Declare this one in a var<uniform>.
struct RlCelStd140 {
    @align(16) smoothness: f32,
    rim_threshold: f32,
    edge_diffuse: f32,
    edge_specular: f32,
    edge_specular_offset: f32,
    edge_attenuation: f32,
    edge_shadow: f32,
    edge_rim: f32,
    edge_rim_offset: f32,
}

// The RlCel that a uniform holds.
fn rl_cel_from_std140(padded: RlCelStd140) -> RlCel {
    return RlCel(
        padded.smoothness,
        padded.rim_threshold,
        padded.edge_diffuse,
        padded.edge_specular,
        padded.edge_specular_offset,
        padded.edge_attenuation,
        padded.edge_shadow,
        padded.edge_rim,
        padded.edge_rim_offset
    );
}

// Internal: the edge of a cast shadow.
fn rl_cel_unshadowed(shadow: f32, material: RlCel) -> f32 {
    return rl_cel_edge(shadow * rl_slope(material.edge_shadow));
}

// Internal: the edge of a light's reach.
fn rl_cel_in_range(attenuation: f32, material: RlCel) -> f32 {
    return rl_cel_edge(attenuation * rl_slope(material.edge_attenuation));
}

// Internal: cel_exposure, from the light's cosine and cel_unshadowed.
fn rl_cel_exposure_at(n_dot_l: f32, attenuation: f32, unshadowed: f32, material: RlCel) -> f32 {
    return saturate(n_dot_l) * unshadowed * rl_cel_in_range(attenuation, material);
}

// How exposed a surface is to a light, in [0, 1]: what the three cel terms start from.
//
// shade_cel is light_color * (cel_diffuse + max(cel_specular, cel_rim)).
fn rl_cel_exposure(
    normal: vec3f,
    light: vec3f,
    attenuation: f32,
    shadow: f32,
    material: RlCel
) -> f32 {
    return rl_cel_exposure_at(
        dot(normal, light),
        attenuation,
        rl_cel_unshadowed(shadow, material),
        material
    );
}

// Unity URP's shininess for a smoothness in [0, 1]: from 2 to 2048.
fn rl_shininess_from_smoothness(smoothness: f32) -> f32 {
    return exp2(10.0 * saturate(smoothness) + 1.0);
}

// Internal: saturate(base)^exponent, where a band follows and so the corners need not be exact.
fn rl_loose_pow(base: f32, exponent: f32) -> f32 {
    return exp2(max(exponent, 0.0) * log2(saturate(base) + RL_MIN_NORMAL));
}

// Internal: the highlight's lobe.
fn rl_cel_lobe(n_dot_h: f32, material: RlCel) -> f32 {
    return rl_loose_pow(n_dot_h, rl_shininess_from_smoothness(material.smoothness));
}

// Internal: the highlight before banding, and before it is scaled by the smoothness.
fn rl_cel_glint(normal: vec3f, light: vec3f, view: vec3f, exposure: f32, material: RlCel) -> f32 {
    return rl_cel_lobe(rl_halfway_cosine(normal, light, view), material) * exposure;
}

// Internal: the edge between light and shade.
fn rl_cel_tone(exposure: f32, material: RlCel) -> f32 {
    return rl_cel_edge(exposure * rl_slope(material.edge_diffuse));
}

// Internal: the glint times the smoothness at which the highlight's edge starts.
fn rl_cel_specular_start(material: RlCel) -> f32 {
    return (1.0 - saturate(material.smoothness)) * material.edge_specular
        + material.edge_specular_offset;
}

// Internal: 0 at the start of the highlight's edge and 1 at its end.
fn rl_cel_specular_ramp(glint: f32, material: RlCel) -> f32 {
    let s = saturate(material.smoothness);
    return (glint * s - rl_cel_specular_start(material)) * rl_slope(s * material.edge_specular);
}

// Internal: where the rim's edge starts.
fn rl_cel_rim_start(material: RlCel) -> f32 {
    return material.edge_rim - 0.5 * max(material.edge_rim_offset, 0.0);
}

// Internal: 0 at the start of the rim's edge and 1 at its end.
fn rl_cel_rim_ramp(n_dot_v: f32, exposure: f32, material: RlCel) -> f32 {
    let lit = rl_loose_pow(exposure, material.rim_threshold);
    let past = max(1.0 - n_dot_v, 0.0) * lit - rl_cel_rim_start(material);
    return past * rl_slope(max(material.edge_rim_offset, 0.0));
}

// Internal: the brightness of a highlight or a rim, which only a lit surface has.
fn rl_cel_shine(ramp: f32, exposure: f32, material: RlCel) -> f32 {
    return select(0.0, saturate(material.smoothness) * rl_cel_edge(ramp), exposure > 0.0);
}

// Internal: the highlight or the rim, whichever is brighter.
fn rl_cel_gloss(exposure: f32, glint: f32, n_dot_v: f32, material: RlCel) -> f32 {
    let specular = rl_cel_specular_ramp(glint, material);
    // The edge only rises, so one edge of the larger ramp serves both.
    let ramp = max(specular, rl_cel_rim_ramp(n_dot_v, exposure, material));
    return rl_cel_shine(ramp, exposure, material);
}

// Internal: the three terms together, for one light or for the sum of several.
fn rl_cel_bands(exposure: f32, glint: f32, n_dot_v: f32, material: RlCel) -> f32 {
    return rl_cel_tone(exposure, material) + rl_cel_gloss(exposure, glint, n_dot_v, material);
}

// What one light adds in Robin Seibold's cel shader: a flat tone, and a highlight or a rim.
//
// The whole surface is albedo * (ambient + the sum over the lights). shadow is 1 in the light.
// Where the attenuation or the shadow is 0 the result is exactly 0, rim included.
//
// The attenuation only makes an edge: inside it the light has its whole colour. For a lamp in
// physical units, which is meant to be dimmed by distance, use shade_cel_physical.
fn rl_shade_cel(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    light_color: vec3f,
    attenuation: f32,
    shadow: f32,
    material: RlCel
) -> vec3f {
    let exposure = rl_cel_exposure(normal, light, attenuation, shadow, material);
    let glint = rl_cel_glint(normal, light, view, exposure, material);
    return light_color * rl_cel_bands(exposure, glint, dot(normal, view), material);
}

// shade_cel for a light in physical units: the attenuation dims it, and is not banded.
//
// The material's edge_attenuation is not used.
fn rl_shade_cel_physical(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    light_color: vec3f,
    attenuation: f32,
    shadow: f32,
    material: RlCel
) -> vec3f {
    let exposure = rl_lambert(normal, light) * rl_cel_unshadowed(shadow, material);
    let glint = rl_cel_glint(normal, light, view, exposure, material);
    let bands = rl_cel_bands(exposure, glint, dot(normal, view), material);
    return light_color * (max(attenuation, 0.0) * bands);
}

// The cel shader's flat tone alone, from cel_exposure.
fn rl_cel_diffuse(exposure: f32, material: RlCel) -> f32 {
    return rl_cel_tone(saturate(exposure), material);
}

// The cel shader's highlight alone, from cel_exposure.
fn rl_cel_specular(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    exposure: f32,
    material: RlCel
) -> f32 {
    let glint = rl_cel_glint(normal, light, view, saturate(exposure), material);
    return rl_cel_shine(rl_cel_specular_ramp(glint, material), exposure, material);
}

// The cel shader's rim alone, from cel_exposure.
fn rl_cel_rim(normal: vec3f, view: vec3f, exposure: f32, material: RlCel) -> f32 {
    let ramp = rl_cel_rim_ramp(dot(normal, view), exposure, material);
    return rl_cel_shine(ramp, exposure, material);
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
fn rl_linearstep(edge0: f32, edge1: f32, x: f32) -> f32 {
    let width = abs(edge1 - edge0);
    let past = (x - edge0) * select(-1.0, 1.0, edge1 >= edge0);
    let ramp = saturate(past / max(width, RL_MIN_WIDTH));
    return select(ramp, 1.0, past > width);
}

// Tilts a normal by offset, which slides a rim or a highlight over the surface.
fn rl_offset_normal(normal: vec3f, offset: vec3f) -> vec3f {
    return rl_safe_normalize(normal + offset);
}

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
fn rl_rim(normal: vec3f, view: vec3f, power: f32) -> f32 {
    let facing = max(dot(normal, view), 0.0);
    return rl_clamped_pow(1.0 - facing, power);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
fn rl_smoothstep(edge0: f32, edge1: f32, x: f32) -> f32 {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// GDQuest's banding of a rim value, from a hard edge at 0.4 to a soft one from 0.2 to 0.7.
//
// The softness is in [0, 1]. The result jumps by 1 - softness at 0.4.
fn rl_rim_band(value: f32, softness: f32) -> f32 {
    return mix(select(0.0, 1.0, value >= 0.4), rl_smoothstep(0.2, 0.7, value), saturate(softness));
}

// GDQuest's ink line on the silhouette: 0 is ink and 1 is surface.
//
// The line thins as the key light, in [0, 1], grows. Size 0 draws none.
fn rl_outline(normal: vec3f, view: vec3f, size: f32, key: f32) -> f32 {
    let facing = saturate(dot(normal, view));
    return rl_smoothstep(0.45, 0.47, rl_clamped_pow(facing, size * (1.0 - saturate(key))));
}

// The material of shade_three_point.
struct RlThreePoint {
    // The surface's colour.
    albedo: vec3f,
    // The colour of the key light, which multiplies the albedo.
    key_color: vec3f,
    // The colour that the fill light adds.
    fill_color: vec3f,
    // The colour that the kick light adds.
    kick_color: vec3f,
    // What multiplies the albedo where the key light does not reach.
    shadow_color: vec3f,
    // The colour of the rim, on the kick light's side. Black is off.
    rim_color: vec3f,
    // Larger is a thinner rim.
    rim_power: f32,
    // In [0, 1]: from a hard rim to a soft one.
    rim_softness: f32,
    // Slides the rim, in view space.
    rim_offset: vec3f,
    // The colour that the highlight adds.
    specular_color: vec3f,
    // Scales the highlight before it is banded.
    specular_size: f32,
    // In [0, 1]: from a hard highlight to a soft one.
    specular_softness: f32,
    // The colour of the ink line.
    outline_color: vec3f,
    // The thickness of the ink line. 0 is off.
    outline_size: f32,
    // Where the key light's ramp starts.
    key_edge0: f32,
    // Where it ends.
    key_edge1: f32,
    // Where the fill light's ramp starts.
    fill_edge0: f32,
    // Where it ends.
    fill_edge1: f32,
    // Where the kick light's ramp starts.
    kick_edge0: f32,
    // Where it ends.
    kick_edge1: f32,
}

// The default RlThreePoint.
fn rl_default_three_point() -> RlThreePoint {
    return RlThreePoint(
        vec3f(0.85, 0.32, 0.18),
        vec3f(1.0, 0.95, 0.85),
        vec3f(0.03, 0.04, 0.09),
        vec3f(0.2, 0.14, 0.08),
        vec3f(0.2, 0.2, 0.35),
        vec3f(0.0),
        3.0,
        0.5,
        vec3f(0.0),
        vec3f(0.5),
        0.4,
        0.5,
        vec3f(0.02, 0.01, 0.02),
        0.0,
        0.23,
        0.29,
        0.2,
        0.81,
        0.15,
        0.31
    );
}

// A whole surface in GDQuest's toon shader: key, fill and kick lights, and a rim that the kick
// light steers.
//
// normal and view are in view space. key, fill, kick and highlight say how much of each light
// arrives, in [0, 1]: lambert and blinn_phong will do.
fn rl_shade_three_point(
    normal: vec3f,
    view: vec3f,
    key: f32,
    fill: f32,
    kick: f32,
    highlight: f32,
    material: RlThreePoint
) -> vec3f {
    let keyed = rl_linearstep(material.key_edge0, material.key_edge1, saturate(key));
    let filled = rl_linearstep(material.fill_edge0, material.fill_edge1, saturate(fill));
    let kicked = rl_linearstep(material.kick_edge0, material.kick_edge1, saturate(kick));
    let base = material.albedo * max(keyed * material.key_color, material.shadow_color);
    let lit = base + filled * material.fill_color + kicked * material.kick_color;
    let edge = rl_rim(rl_offset_normal(normal, material.rim_offset), view, material.rim_power);
    let glow = kicked * rl_rim_band(edge, material.rim_softness) * material.rim_color;
    let glint = saturate(highlight) * material.specular_size;
    let hard = rl_smoothstep(0.17, 0.18, glint);
    let soft = rl_smoothstep(0.0, 0.64, glint);
    let shine = material.specular_color * mix(hard, soft, saturate(material.specular_softness));
    let uninked = rl_outline(normal, view, material.outline_size, key);
    return mix(material.outline_color, lit + glow + shine, uninked);
}

// The material of shade_mtoon.
struct RlMtoon {
    // The colour on the lit side.
    lit_color: vec3f,
    // The colour on the far side, which the light also multiplies.
    shade_color: vec3f,
    // Moves the edge. Larger is more lit.
    shading_shift: f32,
    // In [0, 1]: from a gradient all round to a hard edge.
    shading_toony: f32,
}

// The default RlMtoon.
fn rl_default_mtoon() -> RlMtoon {
    return RlMtoon(vec3f(1.0), vec3f(0.0), 0.0, 0.9);
}

// Internal: 0 where a surface has the shade colour, and 1 where it has the lit colour.
fn rl_mtoon_lit(normal: vec3f, light: vec3f, material: RlMtoon) -> f32 {
    let half_width = 1.0 - saturate(material.shading_toony);
    let shifted = dot(normal, light) + material.shading_shift;
    return rl_linearstep(-half_width, half_width, shifted);
}

// What one light adds in MToon 1.0: the lit colour, the shade colour, or a blend.
//
// The whole surface is the sum over the lights + mtoon_ambient + emission + mtoon_rim. Where the
// attenuation is 0 the result is exactly 0, so a shadow multiplied into it would be black. For a
// light that casts shadows use shade_mtoon_shadowed.
fn rl_shade_mtoon(
    normal: vec3f,
    light: vec3f,
    light_color: vec3f,
    attenuation: f32,
    material: RlMtoon
) -> vec3f {
    let lit = rl_mtoon_lit(normal, light, material);
    return attenuation * light_color * mix(material.shade_color, material.lit_color, lit);
}

// shade_mtoon under a cast shadow, which has the shade colour, as in three-vrm.
//
// shadow is 1 in the light and 0 in shadow. three-vrm divides the light's colour by pi. UniVRM
// shadows its main light in this way, and its other lights to black.
fn rl_shade_mtoon_shadowed(
    normal: vec3f,
    light: vec3f,
    light_color: vec3f,
    attenuation: f32,
    shadow: f32,
    material: RlMtoon
) -> vec3f {
    let lit = shadow * rl_mtoon_lit(normal, light, material);
    return attenuation * light_color * mix(material.shade_color, material.lit_color, lit);
}

// MToon's ambient term, which evens out the light from different directions.
//
// The three ambients are your own light probe's, along the normal, +y and -y. gi_equalization is in
// [0, 1], and usually 0.9.
fn rl_mtoon_ambient(
    lit_color: vec3f,
    ambient: vec3f,
    ambient_up: vec3f,
    ambient_down: vec3f,
    gi_equalization: f32
) -> vec3f {
    let even = 0.5 * (ambient_up + ambient_down);
    return lit_color * mix(ambient, even, saturate(gi_equalization));
}

// MToon's rim, which lift spreads inwards: saturate(1 - n.v + lift)^power.
//
// Power 0 gives 1 also head-on, where the specification's sample code gives 0.
fn rl_rim_lifted(normal: vec3f, view: vec3f, power: f32, lift: f32) -> f32 {
    return rl_clamped_pow(saturate(1.0 - dot(normal, view) + lift), power);
}

// The material of mtoon_rim.
struct RlMtoonRim {
    // The colour of the parametric rim. Black is off.
    rim_color: vec3f,
    // Larger is a thinner rim.
    power: f32,
    // Spreads the rim inwards.
    lift: f32,
    // Multiplies the rim and the matcap.
    rim_mask: vec3f,
    // In [0, 1]: from glowing by itself to being multiplied by the lighting.
    rim_lighting_mix: f32,
}

// The default RlMtoonRim.
fn rl_default_mtoon_rim() -> RlMtoonRim {
    return RlMtoonRim(vec3f(0.0), 5.0, 0.0, vec3f(1.0), 1.0);
}

// MToon's rim and matcap, once for the whole surface.
//
// matcap is the texture's colour at matcap_uv, or black. lighting is the sum of the arriving light
// colours and the ambient, without albedo or shadows.
fn rl_mtoon_rim(
    normal: vec3f,
    view: vec3f,
    matcap: vec3f,
    lighting: vec3f,
    material: RlMtoonRim
) -> vec3f {
    let edge = rl_rim_lifted(normal, view, material.power, material.lift);
    let light = mix(vec3f(1.0), lighting, saturate(material.rim_lighting_mix));
    return (material.rim_color * edge + matcap) * material.rim_mask * light;
}

// MToon 1.0's shading_toony for a VRM 0.x material.
//
// The shift is in [-1, 1] and the toony in [0, 1].
fn rl_mtoon_toony_from_vrm0(shade_shift: f32, shade_toony: f32) -> f32 {
    return mix(saturate(shade_toony), 1.0, saturate(0.5 + 0.5 * shade_shift));
}

// MToon 1.0's shading_shift for a VRM 0.x material.
fn rl_mtoon_shift_from_vrm0(shade_shift: f32, shade_toony: f32) -> f32 {
    let toony = rl_mtoon_toony_from_vrm0(shade_shift, shade_toony);
    return -min(max(shade_shift, -1.0), 1.0) - (1.0 - toony);
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
fn rl_band(x: f32, threshold: f32, softness: f32) -> f32 {
    let half_width = 0.5 * max(softness, 0.0);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// The material of shade_roystan.
struct RlRoystan {
    // The surface's colour, which multiplies everything.
    albedo: vec3f,
    // The light that arrives everywhere.
    ambient: vec3f,
    // The colour of the highlight.
    specular_color: vec3f,
    // The square root of the highlight's exponent.
    glossiness: f32,
    // The colour of the rim.
    rim_color: vec3f,
    // Where the rim's edge is. Larger is a thinner rim.
    rim_amount: f32,
    // How quickly the rim ends as the surface turns from the light.
    rim_threshold: f32,
}

// The default RlRoystan.
fn rl_default_roystan() -> RlRoystan {
    return RlRoystan(vec3f(0.13, 0.3, 0.8), vec3f(0.4), vec3f(0.9), 32.0, vec3f(1.0), 0.716, 0.1);
}

// A whole surface in Roystan's toon shader, under one directional light.
//
// shadow is 1 in the light. The unlit side has no rim, even at a threshold of 0.
fn rl_shade_roystan(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    light_color: vec3f,
    shadow: f32,
    material: RlRoystan
) -> vec3f {
    let n_dot_l = dot(normal, light);
    let lit = rl_smoothstep(0.0, 0.01, n_dot_l * shadow);
    let shininess = material.glossiness * material.glossiness;
    let lobe = rl_specular_lobe(rl_halfway_cosine(normal, light, view) * lit, shininess);
    let specular = material.specular_color * rl_smoothstep(0.005, 0.01, lobe);
    let edge = (1.0 - dot(normal, view))
        * rl_clamped_pow(saturate(n_dot_l), material.rim_threshold);
    let rim = select(0.0, rl_band(edge, material.rim_amount, 0.02), n_dot_l > 0.0);
    return material.albedo
        * (lit * light_color + material.ambient + specular + material.rim_color * rim);
}

// Godot's floor under the lit end of the toon edge, which keeps the edge from having no width.
const RL_GODOT_MIN_TOON_EDGE: f32 = 0.01;

// Godot's floor under the base of its rim's power, which it also keeps as far below 1.
const RL_GODOT_MIN_RIM: f32 = 1e-4;

// The material of shade_godot_toon.
struct RlGodotToon {
    // The surface's colour. Here it only tints the rim.
    albedo: vec3f,
    // In [0, 1]: larger softens the edges, dims the highlight and spreads the rim.
    roughness: f32,
    // Scales the highlight: a sun's light_specular, or twice a local light's.
    specular_amount: f32,
    // How bright the rim is. 0 is off.
    rim: f32,
    // In [0, 1]: from a white rim to one of the albedo's colour.
    rim_tint: f32,
}

// The default RlGodotToon.
fn rl_default_godot_toon() -> RlGodotToon {
    return RlGodotToon(vec3f(1.0), 1.0, 1.0, 0.0, 0.5);
}

// What one light adds in Godot 4's toon diffuse, toon specular and rim.
//
// Godot adds all three to its diffuse sum, and later multiplies that by albedo * (1 - metallic): do
// the same. light_color is its LIGHT_COLOR, with the factor pi. attenuation is without the shadow,
// which is in [0, 1] and 1 in the light.
//
// The highlight and the rim have no 1 / pi and no mask for the unlit side, and the rim ignores the
// shadow. At a roughness of 0 or 1 there is no highlight. The light's size is 0.
fn rl_shade_godot_toon(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    light_color: vec3f,
    attenuation: f32,
    shadow: f32,
    material: RlGodotToon
) -> vec3f {
    let n_dot_l = dot(normal, light);
    let n_dot_v = dot(normal, view);
    let r = saturate(material.roughness);
    let diffuse = 0.31830987 * rl_smoothstep(-r, max(r, RL_GODOT_MIN_TOON_EDGE), n_dot_l);
    let gloss = (1.0 - r) * (1.0 - r);
    let mirrored = min(max(2.0 * n_dot_l * n_dot_v - dot(light, view), -1.0), 1.0);
    let highlight = select(0.0, gloss * rl_band(mirrored, gloss, r), r > 0.0);
    let edge = min(max(1.0 - n_dot_v, RL_GODOT_MIN_RIM), 0.9999);
    let tint = mix(vec3f(1.0), material.albedo, saturate(material.rim_tint));
    let glow = material.rim * rl_clamped_pow(edge, 16.0 * (1.0 - r)) * tint;
    let direct = saturate(shadow) * (diffuse + material.specular_amount * highlight);
    return attenuation * light_color * (direct + glow);
}

// What one light adds in three.js's MeshToonMaterial with no gradient map: two flat tones.
//
// The edge is at n.l = 0.4, the far side keeps 0.7 of the light, and all is divided by pi.
// pixel_width is the edge's width in n.l / 2 + 1/2: three.js passes half of fwidth(n.l), and 0 is a
// hard edge. A cast shadow is black, so multiply it into the attenuation.
fn rl_shade_threejs_toon(
    normal: vec3f,
    light: vec3f,
    light_color: vec3f,
    attenuation: f32,
    albedo: vec3f,
    pixel_width: f32
) -> vec3f {
    let lit = rl_band(0.5 * dot(normal, light) + 0.5, 0.7, pixel_width);
    return 0.31830987 * attenuation * mix(0.7, 1.0, lit) * light_color * albedo;
}

// The Unity Toon Shader's narrowest feather, which it divides by.
const RL_UTS_MIN_FEATHER: f32 = 1e-4;

// The least share of the light that the Unity Toon Shader leaves in a cast shadow.
const RL_UTS_MIN_UNSHADOWED: f32 = 1e-4;

// Internal: a ramp of this width that reaches 1 at end.
fn rl_uts_feather(x: f32, end: f32, width: f32) -> f32 {
    return saturate(1.0 + (x - saturate(end)) / min(max(width, RL_UTS_MIN_FEATHER), 1.0));
}

// The material of shade_uts.
struct RlUts {
    // The colour in the light.
    base_color: vec3f,
    // The colour in the shade.
    first_shade_color: vec3f,
    // The colour deep in the shade.
    second_shade_color: vec3f,
    // In [0, 1]: the n.l / 2 + 1/2 from which a surface has the base colour.
    base_step: f32,
    // In [1e-4, 1]: the width of that edge, which lies wholly below its step.
    base_feather: f32,
    // In [0, 1]: the n.l / 2 + 1/2 from which the shade has its first colour.
    shade_step: f32,
    // In [1e-4, 1]: the width of that edge, which lies wholly below its step.
    shade_feather: f32,
    // In [-0.5, 0.5]: larger weakens cast shadows.
    shadow_level: f32,
}

// The default RlUts.
fn rl_default_uts() -> RlUts {
    return RlUts(vec3f(1.0), vec3f(1.0), vec3f(1.0), 0.5, 1e-4, 0.0, 1e-4, 0.0);
}

// What the main light adds in the Unity Toon Shader: a base colour and two shades.
//
// This is its "double shade with feather" in URP, with white position maps. shadow is in [0, 1],
// and 1 in the light. A full shadow only halves n.l / 2 + 1/2, so it leaks light at a base step
// below 0.5, and it never moves the second shade's edge. For that shader's light filter, which is
// on by default, pass saturate(light_color).
fn rl_shade_uts(
    normal: vec3f,
    light: vec3f,
    light_color: vec3f,
    shadow: f32,
    material: RlUts
) -> vec3f {
    let facing = 0.5 * dot(normal, light) + 0.5;
    let level = 0.5 * saturate(shadow) + 0.5 + min(max(material.shadow_level, -0.5), 0.5);
    let unshadowed = select(RL_UTS_MIN_UNSHADOWED, min(level, 1.0), level > 0.001);
    let shallow = rl_uts_feather(facing, material.shade_step, material.shade_feather);
    let lit = rl_uts_feather(facing * unshadowed, material.base_step, material.base_feather);
    let shade = mix(material.second_shade_color, material.first_shade_color, shallow);
    return light_color * mix(shade, material.base_color, lit);
}

// Internal: a ramp about border, which reach extends into the shadow.
fn rl_liltoon_edge(x: f32, border: f32, blur: f32, reach: f32, pixel_width: f32) -> f32 {
    let middle = saturate(border);
    let half_width = 0.5 * saturate(blur);
    let start = saturate(middle - half_width - saturate(reach));
    let width = saturate(saturate(middle + half_width) - start + max(pixel_width, 0.0));
    return rl_linearstep(0.0, width, x - start);
}

// The material of shade_liltoon. The default colours are lilToon's, decoded from sRGB.
struct RlLilToon {
    // The surface's colour.
    albedo: vec3f,
    // What multiplies the albedo in the first shadow.
    shadow_color: vec3f,
    // In [0, 1]: the n.l / 2 + 1/2 at the middle of the first shadow's edge.
    border: f32,
    // In [0, 1]: the width of that edge.
    blur: f32,
    // What multiplies the albedo in the second shadow. For a colour with alpha, pass
    // mix(shadow_color, second_color, alpha).
    second_color: vec3f,
    // In [0, 1]: the n.l / 2 + 1/2 at the middle of the second shadow's edge.
    second_border: f32,
    // In [0, 1]: the width of that edge.
    second_blur: f32,
    // In [0, 1]: how much the shadows count.
    strength: f32,
    // How much of each channel's light bleeds past the first edge, as red does in skin.
    border_color: vec3f,
    // In [0, 1]: how far it bleeds.
    border_range: f32,
}

// The default RlLilToon.
fn rl_default_lil_toon() -> RlLilToon {
    return RlLilToon(
        vec3f(1.0),
        vec3f(0.638, 0.538, 0.692),
        0.5,
        0.1,
        vec3f(0.42, 0.393, 0.587),
        0.15,
        0.1,
        1.0,
        vec3f(1.0, 0.01, 0.0),
        0.08
    );
}

// What the main light adds in lilToon: two shadows, and a coloured fringe along the first.
//
// The edges are ramps in x = saturate(n.l / 2 + 1/2) * shadow. pixel_width, fwidth(x) or 0, widens
// each on its lit side. A shadow is never brighter than the light.
//
// shadow is in [0, 1], and 1 in the light. lilToon ignores cast shadows by default: pass 1, or
// mix(1, shadow, receive). Its third shadow, masks, contrast, environment light and limits on the
// light's colour are left out.
fn rl_shade_liltoon(
    normal: vec3f,
    light: vec3f,
    light_color: vec3f,
    shadow: f32,
    material: RlLilToon,
    pixel_width: f32
) -> vec3f {
    let x = saturate(0.5 * dot(normal, light) + 0.5) * saturate(shadow);
    let lit = rl_liltoon_edge(x, material.border, material.blur, 0.0, pixel_width);
    let fringe = rl_liltoon_edge(
        x,
        material.border,
        material.blur,
        material.border_range,
        pixel_width
    );
    let shallow = rl_liltoon_edge(
        x,
        material.second_border,
        material.second_blur,
        0.0,
        pixel_width
    );
    let bright = material.albedo * light_color;
    let dark = min(bright, bright * mix(material.second_color, material.shadow_color, shallow));
    let shaded = dark + (bright - dark) * material.border_color * fringe;
    return mix(shaded, bright, mix(1.0, lit, saturate(material.strength)));
}

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
const RL_MIN_ROUGHNESS: f32 = 0.045;

// three.js's floor under the visibility's divisor, which is 0 where both cosines are.
const RL_MIN_MASKING: f32 = 1e-6;

// Keeps GGX's q finite for vectors of any length. Unit vectors give at most 4 before it is scaled.
const RL_MAX_SPREAD: f32 = 10000.0;

// Internal: (1 - cos)^5.
fn rl_schlick_weight(cos_theta: f32) -> f32 {
    let m = saturate(1.0 - cos_theta);
    let m2 = m * m;
    return m2 * m2 * m;
}

// Internal: GGX's alpha, the square of a roughness in [0.045, 1].
fn rl_ggx_alpha(roughness: f32) -> f32 {
    let r = min(max(roughness, RL_MIN_ROUGHNESS), 1.0);
    return r * r;
}

// Internal: the divisor of ggx_visibility.
fn rl_ggx_masking(n_dot_l: f32, n_dot_v: f32, alpha: f32) -> f32 {
    let alpha_squared = alpha * alpha;
    let l = saturate(n_dot_l);
    let v = saturate(n_dot_v);
    let masked = sqrt(v * v * (1.0 - alpha_squared) + alpha_squared);
    let shadowed = sqrt(l * l * (1.0 - alpha_squared) + alpha_squared);
    return max(l * masked + v * shadowed, RL_MIN_MASKING);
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

// The material of shade_gltf.
struct RlMetallicRoughness {
    // A dielectric's diffuse colour, or a metal's reflectance head-on.
    base_color: vec3f,
    // In [0, 1]: from a dielectric to a metal.
    metallic: f32,
    // In [0.045, 1]: from a small, bright highlight to a broad one.
    roughness: f32,
}

// The default RlMetallicRoughness.
fn rl_default_metallic_roughness() -> RlMetallicRoughness {
    return RlMetallicRoughness(vec3f(1.0), 1.0, 1.0);
}

// What one light adds to glTF's metallic-roughness material: a blend of a plastic and a metal.
//
// This is Appendix B of glTF 2.0 as Khronos's Sample Renderer evaluates it. The plastic is
// mix(base_color / pi, lobe, F), with Schlick's F from 0.04; the metal is ggx with the base colour
// as f0. Engines that blend f0 by metallic first give other numbers. The result includes n.l, and
// is exactly 0 on the unlit side. The floor on the roughness is rimlight's.
fn rl_shade_gltf(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    light_color: vec3f,
    attenuation: f32,
    material: RlMetallicRoughness
) -> vec3f {
    let irradiance = attenuation * rl_lambert(normal, light);
    let grazing = rl_schlick_weight(rl_halfway_cosine(view, light, view));
    let lobe = rl_ggx_lobe(normal, light, view, material.roughness);
    // A mix would lose the digits of a dark metal, which the lobe's peak then magnifies.
    let metal = saturate(material.metallic);
    let plastic = saturate(1.0 - material.metallic);
    let f0 = metal * material.base_color + 0.04 * plastic;
    let diffuse = plastic * 0.3055775 * material.base_color;
    // Towards grazing angles, the plastic and the metal both turn into the white lobe.
    let brdf = (f0 * lobe + diffuse) * (1.0 - grazing) + grazing * lobe;
    return irradiance * light_color * brdf;
}

// The floor under a sum of amplitudes that divides. It is reached only near an index of 0.
const RL_MIN_AMPLITUDE: f32 = 1e-20;

// Internal: the share of power reflected between two admittances, ((a - b) / (a + b))^2.
fn rl_reflected(a: f32, b: f32) -> f32 {
    let amplitude = saturate(abs(a - b) / max(a + b, RL_MIN_AMPLITUDE));
    return amplitude * amplitude;
}

// The head-on reflectance of a dielectric in air: ((ior - 1) / (ior + 1))^2.
fn rl_f0_from_ior(ior: f32) -> f32 {
    return rl_reflected(max(ior, 0.0), 1.0);
}

// fresnel_schlick with a colour as f0.
fn rl_fresnel_schlick_rgb(cos_theta: f32, f0: vec3f, f90: f32) -> vec3f {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
fn rl_fresnel_schlick(cos_theta: f32, f0: f32, f90: f32) -> f32 {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// What shade_gltf_layered adds to a material: KHR_materials_ior, _specular and _clearcoat.
struct RlGltfLayers {
    // The index of refraction of the dielectric and of the coat. Larger reflects more.
    ior: f32,
    // In [0, 1]: the strength of the dielectric's reflection.
    specular: f32,
    // Tints the dielectric's reflection head-on.
    specular_color: vec3f,
    // In [0, 1]: the strength of a clear coat, such as a varnish.
    clearcoat: f32,
    // The coat's own roughness, which is taken to be at least 0.045.
    clearcoat_roughness: f32,
}

// The default RlGltfLayers.
fn rl_default_gltf_layers() -> RlGltfLayers {
    return RlGltfLayers(1.5, 1.0, vec3f(1.0), 0.0, 0.0);
}

// shade_gltf with an index of refraction, a tinted reflection and a clear coat.
//
// It follows Khronos's Sample Renderer where that leaves the extensions' text: the coat has the
// base's index and not 1.5, and the reflection dims each diffuse channel by itself. With the
// default layers it is shade_gltf, up to rounding.
fn rl_shade_gltf_layered(
    normal: vec3f,
    light: vec3f,
    view: vec3f,
    light_color: vec3f,
    attenuation: f32,
    material: RlMetallicRoughness,
    layers: RlGltfLayers
) -> vec3f {
    let lobe = rl_ggx_lobe(normal, light, view, material.roughness);
    let v_dot_h = rl_halfway_cosine(view, light, view);
    let f0 = rl_f0_from_ior(layers.ior);
    let tinted = saturate(f0 * layers.specular_color);
    let fresnel = saturate(layers.specular) * rl_fresnel_schlick_rgb(v_dot_h, tinted, 1.0);
    let dielectric = mix(material.base_color * 0.31830987, vec3f(lobe), fresnel);
    let metal = lobe * rl_fresnel_schlick_rgb(v_dot_h, material.base_color, 1.0);
    let base = saturate(material.metallic) * metal + saturate(1.0 - material.metallic) * dielectric;
    let coat = rl_ggx_lobe(normal, light, view, layers.clearcoat_roughness);
    let coating = saturate(layers.clearcoat) * rl_fresnel_schlick(dot(normal, view), f0, 1.0);
    return attenuation * rl_lambert(normal, light) * light_color * mix(base, vec3f(coat), coating);
}
