// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
vec3 rl_safe_normalize(vec3 p_vector) {
    return p_vector * inversesqrt(dot(p_vector, p_vector) + RL_TINY_SQUARE);
}

// Lambert's cosine law: saturate(n.l), with no 1 / pi.
float rl_lambert(vec3 p_normal, vec3 p_light) {
    return clamp(dot(p_normal, p_light), 0.0, 1.0);
}

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
float rl_halfway_cosine(vec3 p_normal, vec3 p_light, vec3 p_view) {
    vec3 p_between = p_light + p_view;
    return dot(p_normal, p_between) * inversesqrt(dot(p_between, p_between) + RL_TINY_SQUARE);
}

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// The shape of a highlight: saturate(cosine)^shininess, with no mask for the unlit side.
float rl_specular_lobe(float p_cosine, float p_shininess) {
    // The power counts a negative base as 0.
    return rl_clamped_pow(min(p_cosine, 1.0), p_shininess);
}

// Blinn's highlight: (n.h)^shininess, where h is halfway between the light and the view.
//
// It is 0 on the unlit side.
float rl_blinn_phong(vec3 p_normal, vec3 p_light, vec3 p_view, float p_shininess) {
    bool p_lit = dot(p_normal, p_light) > 0.0;
    float p_n_dot_h = rl_halfway_cosine(p_normal, p_light, p_view);
    return p_lit ? rl_specular_lobe(p_n_dot_h, p_shininess) : 0.0;
}

// The material of shade_phong.
struct RlPhong {
    // The diffuse colour.
    vec3 albedo;
    // The colour added everywhere.
    vec3 ambient;
    // The highlight's exponent.
    float shininess;
};

// The default RlPhong.
RlPhong rl_default_phong() {
    return RlPhong(vec3(0.8), vec3(0.1), 50.0);
}

// A whole surface under one white light, after wgld.org's per-pixel lighting sample.
//
// Unlike the original it normalises an interpolated normal, and has no highlight on the unlit side.
vec3 rl_shade_phong(vec3 p_normal, vec3 p_light, vec3 p_view, RlPhong p_material) {
    vec3 p_n = rl_safe_normalize(p_normal);
    vec3 p_diffuse = p_material.albedo * rl_lambert(p_n, p_light);
    float p_specular = rl_blinn_phong(p_n, p_light, p_view, p_material.shininess);
    return p_diffuse + p_specular + p_material.ambient;
}

// The floor under a width that divides. The largest arguments over it stay finite.
const float RL_MIN_WIDTH = 1e-10 * 1e-10 * 1e-4;

// Internal: 1 / width, and merely huge at 0. A loop can compute it once, and then multiply.
float rl_slope(float p_width) {
    return (p_width >= 0.0 ? 1.0 : -1.0) / max(abs(p_width), RL_MIN_WIDTH);
}

// Internal: the S curve on [0, 1].
float rl_hermite(float p_t) {
    return p_t * p_t * (3.0 - 2.0 * p_t);
}

// Internal: smoothstep(0, 1, ramp).
float rl_cel_edge(float p_ramp) {
    return rl_hermite(clamp(p_ramp, 0.0, 1.0));
}

// The material of shade_cel.
struct RlCel {
    // In [0, 1]: how tight the highlight is, and how bright it and the rim are.
    float smoothness;
    // How quickly the rim ends as the surface turns from the light.
    float rim_threshold;
    // The width of the edge between light and shade.
    float edge_diffuse;
    // The width of the highlight's edge.
    float edge_specular;
    // Where the highlight's edge is. Larger is a smaller highlight.
    float edge_specular_offset;
    // The attenuation from which a light counts in full.
    float edge_attenuation;
    // The shadow term from which a light counts in full.
    float edge_shadow;
    // Where the rim's edge is. Larger is a thinner rim.
    float edge_rim;
    // The width of the rim's edge.
    float edge_rim_offset;
};

// The default RlCel.
RlCel rl_default_cel() {
    return RlCel(0.5, 0.5, 0.02, 0.01, 0.05, 0.1, 0.1, 0.6, 0.1);
}

// Internal: the edge of a cast shadow.
float rl_cel_unshadowed(float p_shadow, RlCel p_material) {
    return rl_cel_edge(p_shadow * rl_slope(p_material.edge_shadow));
}

// Internal: the edge of a light's reach.
float rl_cel_in_range(float p_attenuation, RlCel p_material) {
    return rl_cel_edge(p_attenuation * rl_slope(p_material.edge_attenuation));
}

// Internal: cel_exposure, from the light's cosine and cel_unshadowed.
float rl_cel_exposure_at(
    float p_n_dot_l,
    float p_attenuation,
    float p_unshadowed,
    RlCel p_material
) {
    return clamp(p_n_dot_l, 0.0, 1.0) * p_unshadowed * rl_cel_in_range(p_attenuation, p_material);
}

// How exposed a surface is to a light, in [0, 1]: what the three cel terms start from.
//
// shade_cel is light_color * (cel_diffuse + max(cel_specular, cel_rim)).
float rl_cel_exposure(
    vec3 p_normal,
    vec3 p_light,
    float p_attenuation,
    float p_shadow,
    RlCel p_material
) {
    return rl_cel_exposure_at(
        dot(p_normal, p_light),
        p_attenuation,
        rl_cel_unshadowed(p_shadow, p_material),
        p_material
    );
}

// Unity URP's shininess for a smoothness in [0, 1]: from 2 to 2048.
float rl_shininess_from_smoothness(float p_smoothness) {
    return exp2(10.0 * clamp(p_smoothness, 0.0, 1.0) + 1.0);
}

// Internal: saturate(base)^exponent, where a band follows and so the corners need not be exact.
float rl_loose_pow(float p_base, float p_exponent) {
    return exp2(max(p_exponent, 0.0) * log2(clamp(p_base, 0.0, 1.0) + RL_MIN_NORMAL));
}

// Internal: the highlight's lobe.
float rl_cel_lobe(float p_n_dot_h, RlCel p_material) {
    return rl_loose_pow(p_n_dot_h, rl_shininess_from_smoothness(p_material.smoothness));
}

// Internal: the highlight before banding, and before it is scaled by the smoothness.
float rl_cel_glint(vec3 p_normal, vec3 p_light, vec3 p_view, float p_exposure, RlCel p_material) {
    return rl_cel_lobe(rl_halfway_cosine(p_normal, p_light, p_view), p_material) * p_exposure;
}

// Internal: the edge between light and shade.
float rl_cel_tone(float p_exposure, RlCel p_material) {
    return rl_cel_edge(p_exposure * rl_slope(p_material.edge_diffuse));
}

// Internal: the glint times the smoothness at which the highlight's edge starts.
float rl_cel_specular_start(RlCel p_material) {
    return (1.0 - clamp(p_material.smoothness, 0.0, 1.0)) * p_material.edge_specular
        + p_material.edge_specular_offset;
}

// Internal: 0 at the start of the highlight's edge and 1 at its end.
float rl_cel_specular_ramp(float p_glint, RlCel p_material) {
    float p_s = clamp(p_material.smoothness, 0.0, 1.0);
    return (p_glint * p_s - rl_cel_specular_start(p_material))
        * rl_slope(p_s * p_material.edge_specular);
}

// Internal: where the rim's edge starts.
float rl_cel_rim_start(RlCel p_material) {
    return p_material.edge_rim - 0.5 * max(p_material.edge_rim_offset, 0.0);
}

// Internal: 0 at the start of the rim's edge and 1 at its end.
float rl_cel_rim_ramp(float p_n_dot_v, float p_exposure, RlCel p_material) {
    float p_lit = rl_loose_pow(p_exposure, p_material.rim_threshold);
    float p_past = max(1.0 - p_n_dot_v, 0.0) * p_lit - rl_cel_rim_start(p_material);
    return p_past * rl_slope(max(p_material.edge_rim_offset, 0.0));
}

// Internal: the brightness of a highlight or a rim, which only a lit surface has.
float rl_cel_shine(float p_ramp, float p_exposure, RlCel p_material) {
    return p_exposure > 0.0 ? clamp(p_material.smoothness, 0.0, 1.0) * rl_cel_edge(p_ramp) : 0.0;
}

// Internal: the highlight or the rim, whichever is brighter.
float rl_cel_gloss(float p_exposure, float p_glint, float p_n_dot_v, RlCel p_material) {
    float p_specular = rl_cel_specular_ramp(p_glint, p_material);
    // The edge only rises, so one edge of the larger ramp serves both.
    float p_ramp = max(p_specular, rl_cel_rim_ramp(p_n_dot_v, p_exposure, p_material));
    return rl_cel_shine(p_ramp, p_exposure, p_material);
}

// Internal: the three terms together, for one light or for the sum of several.
float rl_cel_bands(float p_exposure, float p_glint, float p_n_dot_v, RlCel p_material) {
    return rl_cel_tone(p_exposure, p_material)
        + rl_cel_gloss(p_exposure, p_glint, p_n_dot_v, p_material);
}

// What one light adds in Robin Seibold's cel shader: a flat tone, and a highlight or a rim.
//
// The whole surface is albedo * (ambient + the sum over the lights). shadow is 1 in the light.
// Where the attenuation or the shadow is 0 the result is exactly 0, rim included.
//
// The attenuation only makes an edge: inside it the light has its whole colour. For a lamp in
// physical units, which is meant to be dimmed by distance, use shade_cel_physical.
vec3 rl_shade_cel(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    vec3 p_light_color,
    float p_attenuation,
    float p_shadow,
    RlCel p_material
) {
    float p_exposure = rl_cel_exposure(p_normal, p_light, p_attenuation, p_shadow, p_material);
    float p_glint = rl_cel_glint(p_normal, p_light, p_view, p_exposure, p_material);
    return p_light_color * rl_cel_bands(p_exposure, p_glint, dot(p_normal, p_view), p_material);
}

// shade_cel for a light in physical units: the attenuation dims it, and is not banded.
//
// The material's edge_attenuation is not used.
vec3 rl_shade_cel_physical(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    vec3 p_light_color,
    float p_attenuation,
    float p_shadow,
    RlCel p_material
) {
    float p_exposure = rl_lambert(p_normal, p_light) * rl_cel_unshadowed(p_shadow, p_material);
    float p_glint = rl_cel_glint(p_normal, p_light, p_view, p_exposure, p_material);
    float p_bands = rl_cel_bands(p_exposure, p_glint, dot(p_normal, p_view), p_material);
    return p_light_color * (max(p_attenuation, 0.0) * p_bands);
}

// The cel shader's flat tone alone, from cel_exposure.
float rl_cel_diffuse(float p_exposure, RlCel p_material) {
    return rl_cel_tone(clamp(p_exposure, 0.0, 1.0), p_material);
}

// The cel shader's highlight alone, from cel_exposure.
float rl_cel_specular(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    float p_exposure,
    RlCel p_material
) {
    float p_glint = rl_cel_glint(
        p_normal,
        p_light,
        p_view,
        clamp(p_exposure, 0.0, 1.0),
        p_material
    );
    return rl_cel_shine(rl_cel_specular_ramp(p_glint, p_material), p_exposure, p_material);
}

// The cel shader's rim alone, from cel_exposure.
float rl_cel_rim(vec3 p_normal, vec3 p_view, float p_exposure, RlCel p_material) {
    float p_ramp = rl_cel_rim_ramp(dot(p_normal, p_view), p_exposure, p_material);
    return rl_cel_shine(p_ramp, p_exposure, p_material);
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
float rl_linearstep(float p_edge0, float p_edge1, float p_x) {
    float p_width = abs(p_edge1 - p_edge0);
    float p_past = (p_x - p_edge0) * (p_edge1 >= p_edge0 ? 1.0 : -1.0);
    float p_ramp = clamp(p_past / max(p_width, RL_MIN_WIDTH), 0.0, 1.0);
    return p_past > p_width ? 1.0 : p_ramp;
}

// Tilts a normal by offset, which slides a rim or a highlight over the surface.
vec3 rl_offset_normal(vec3 p_normal, vec3 p_offset) {
    return rl_safe_normalize(p_normal + p_offset);
}

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
float rl_rim(vec3 p_normal, vec3 p_view, float p_power) {
    float p_facing = max(dot(p_normal, p_view), 0.0);
    return rl_clamped_pow(1.0 - p_facing, p_power);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
float rl_smoothstep(float p_edge0, float p_edge1, float p_x) {
    return rl_hermite(rl_linearstep(p_edge0, p_edge1, p_x));
}

// GDQuest's banding of a rim value, from a hard edge at 0.4 to a soft one from 0.2 to 0.7.
//
// The softness is in [0, 1]. The result jumps by 1 - softness at 0.4.
float rl_rim_band(float p_value, float p_softness) {
    return mix(
        p_value >= 0.4 ? 1.0 : 0.0,
        rl_smoothstep(0.2, 0.7, p_value),
        clamp(p_softness, 0.0, 1.0)
    );
}

// GDQuest's ink line on the silhouette: 0 is ink and 1 is surface.
//
// The line thins as the key light, in [0, 1], grows. Size 0 draws none.
float rl_outline(vec3 p_normal, vec3 p_view, float p_size, float p_key) {
    float p_facing = clamp(dot(p_normal, p_view), 0.0, 1.0);
    return rl_smoothstep(
        0.45,
        0.47,
        rl_clamped_pow(p_facing, p_size * (1.0 - clamp(p_key, 0.0, 1.0)))
    );
}

// The material of shade_three_point.
struct RlThreePoint {
    // The surface's colour.
    vec3 albedo;
    // The colour of the key light, which multiplies the albedo.
    vec3 key_color;
    // The colour that the fill light adds.
    vec3 fill_color;
    // The colour that the kick light adds.
    vec3 kick_color;
    // What multiplies the albedo where the key light does not reach.
    vec3 shadow_color;
    // The colour of the rim, on the kick light's side. Black is off.
    vec3 rim_color;
    // Larger is a thinner rim.
    float rim_power;
    // In [0, 1]: from a hard rim to a soft one.
    float rim_softness;
    // Slides the rim, in view space.
    vec3 rim_offset;
    // The colour that the highlight adds.
    vec3 specular_color;
    // Scales the highlight before it is banded.
    float specular_size;
    // In [0, 1]: from a hard highlight to a soft one.
    float specular_softness;
    // The colour of the ink line.
    vec3 outline_color;
    // The thickness of the ink line. 0 is off.
    float outline_size;
    // Where the key light's ramp starts.
    float key_edge0;
    // Where it ends.
    float key_edge1;
    // Where the fill light's ramp starts.
    float fill_edge0;
    // Where it ends.
    float fill_edge1;
    // Where the kick light's ramp starts.
    float kick_edge0;
    // Where it ends.
    float kick_edge1;
};

// The default RlThreePoint.
RlThreePoint rl_default_three_point() {
    return RlThreePoint(
        vec3(0.85, 0.32, 0.18),
        vec3(1.0, 0.95, 0.85),
        vec3(0.03, 0.04, 0.09),
        vec3(0.2, 0.14, 0.08),
        vec3(0.2, 0.2, 0.35),
        vec3(0.0),
        3.0,
        0.5,
        vec3(0.0),
        vec3(0.5),
        0.4,
        0.5,
        vec3(0.02, 0.01, 0.02),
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
vec3 rl_shade_three_point(
    vec3 p_normal,
    vec3 p_view,
    float p_key,
    float p_fill,
    float p_kick,
    float p_highlight,
    RlThreePoint p_material
) {
    float p_keyed = rl_linearstep(
        p_material.key_edge0,
        p_material.key_edge1,
        clamp(p_key, 0.0, 1.0)
    );
    float p_filled = rl_linearstep(
        p_material.fill_edge0,
        p_material.fill_edge1,
        clamp(p_fill, 0.0, 1.0)
    );
    float p_kicked = rl_linearstep(
        p_material.kick_edge0,
        p_material.kick_edge1,
        clamp(p_kick, 0.0, 1.0)
    );
    vec3 p_base = p_material.albedo * max(p_keyed * p_material.key_color, p_material.shadow_color);
    vec3 p_lit = p_base + p_filled * p_material.fill_color + p_kicked * p_material.kick_color;
    float p_edge = rl_rim(
        rl_offset_normal(p_normal, p_material.rim_offset),
        p_view,
        p_material.rim_power
    );
    vec3 p_glow = p_kicked * rl_rim_band(p_edge, p_material.rim_softness) * p_material.rim_color;
    float p_glint = clamp(p_highlight, 0.0, 1.0) * p_material.specular_size;
    float p_hard = rl_smoothstep(0.17, 0.18, p_glint);
    float p_soft = rl_smoothstep(0.0, 0.64, p_glint);
    vec3 p_shine = p_material.specular_color
        * mix(p_hard, p_soft, clamp(p_material.specular_softness, 0.0, 1.0));
    float p_uninked = rl_outline(p_normal, p_view, p_material.outline_size, p_key);
    return mix(p_material.outline_color, p_lit + p_glow + p_shine, p_uninked);
}

// The material of shade_mtoon.
struct RlMtoon {
    // The colour on the lit side.
    vec3 lit_color;
    // The colour on the far side, which the light also multiplies.
    vec3 shade_color;
    // Moves the edge. Larger is more lit.
    float shading_shift;
    // In [0, 1]: from a gradient all round to a hard edge.
    float shading_toony;
};

// The default RlMtoon.
RlMtoon rl_default_mtoon() {
    return RlMtoon(vec3(1.0), vec3(0.0), 0.0, 0.9);
}

// Internal: 0 where a surface has the shade colour, and 1 where it has the lit colour.
float rl_mtoon_lit(vec3 p_normal, vec3 p_light, RlMtoon p_material) {
    float p_half_width = 1.0 - clamp(p_material.shading_toony, 0.0, 1.0);
    float p_shifted = dot(p_normal, p_light) + p_material.shading_shift;
    return rl_linearstep(-p_half_width, p_half_width, p_shifted);
}

// What one light adds in MToon 1.0: the lit colour, the shade colour, or a blend.
//
// The whole surface is the sum over the lights + mtoon_ambient + emission + mtoon_rim. Where the
// attenuation is 0 the result is exactly 0, so a shadow multiplied into it would be black. For a
// light that casts shadows use shade_mtoon_shadowed.
vec3 rl_shade_mtoon(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_light_color,
    float p_attenuation,
    RlMtoon p_material
) {
    float p_lit = rl_mtoon_lit(p_normal, p_light, p_material);
    return p_attenuation * p_light_color * mix(p_material.shade_color, p_material.lit_color, p_lit);
}

// shade_mtoon under a cast shadow, which has the shade colour, as in three-vrm.
//
// shadow is 1 in the light and 0 in shadow. three-vrm divides the light's colour by pi. UniVRM
// shadows its main light in this way, and its other lights to black.
vec3 rl_shade_mtoon_shadowed(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_light_color,
    float p_attenuation,
    float p_shadow,
    RlMtoon p_material
) {
    float p_lit = p_shadow * rl_mtoon_lit(p_normal, p_light, p_material);
    return p_attenuation * p_light_color * mix(p_material.shade_color, p_material.lit_color, p_lit);
}

// MToon's ambient term, which evens out the light from different directions.
//
// The three ambients are your own light probe's, along the normal, +y and -y. gi_equalization is in
// [0, 1], and usually 0.9.
vec3 rl_mtoon_ambient(
    vec3 p_lit_color,
    vec3 p_ambient,
    vec3 p_ambient_up,
    vec3 p_ambient_down,
    float p_gi_equalization
) {
    vec3 p_even = 0.5 * (p_ambient_up + p_ambient_down);
    return p_lit_color * mix(p_ambient, p_even, clamp(p_gi_equalization, 0.0, 1.0));
}

// MToon's rim, which lift spreads inwards: saturate(1 - n.v + lift)^power.
//
// Power 0 gives 1 also head-on, where the specification's sample code gives 0.
float rl_rim_lifted(vec3 p_normal, vec3 p_view, float p_power, float p_lift) {
    return rl_clamped_pow(clamp(1.0 - dot(p_normal, p_view) + p_lift, 0.0, 1.0), p_power);
}

// The material of mtoon_rim.
struct RlMtoonRim {
    // The colour of the parametric rim. Black is off.
    vec3 rim_color;
    // Larger is a thinner rim.
    float power;
    // Spreads the rim inwards.
    float lift;
    // Multiplies the rim and the matcap.
    vec3 rim_mask;
    // In [0, 1]: from glowing by itself to being multiplied by the lighting.
    float rim_lighting_mix;
};

// The default RlMtoonRim.
RlMtoonRim rl_default_mtoon_rim() {
    return RlMtoonRim(vec3(0.0), 5.0, 0.0, vec3(1.0), 1.0);
}

// MToon's rim and matcap, once for the whole surface.
//
// matcap is the texture's colour at matcap_uv, or black. lighting is the sum of the arriving light
// colours and the ambient, without albedo or shadows.
vec3 rl_mtoon_rim(
    vec3 p_normal,
    vec3 p_view,
    vec3 p_matcap,
    vec3 p_lighting,
    RlMtoonRim p_material
) {
    float p_edge = rl_rim_lifted(p_normal, p_view, p_material.power, p_material.lift);
    vec3 p_light = mix(vec3(1.0), p_lighting, clamp(p_material.rim_lighting_mix, 0.0, 1.0));
    return (p_material.rim_color * p_edge + p_matcap) * p_material.rim_mask * p_light;
}

// MToon 1.0's shading_toony for a VRM 0.x material.
//
// The shift is in [-1, 1] and the toony in [0, 1].
float rl_mtoon_toony_from_vrm0(float p_shade_shift, float p_shade_toony) {
    return mix(clamp(p_shade_toony, 0.0, 1.0), 1.0, clamp(0.5 + 0.5 * p_shade_shift, 0.0, 1.0));
}

// MToon 1.0's shading_shift for a VRM 0.x material.
float rl_mtoon_shift_from_vrm0(float p_shade_shift, float p_shade_toony) {
    float p_toony = rl_mtoon_toony_from_vrm0(p_shade_shift, p_shade_toony);
    return -min(max(p_shade_shift, -1.0), 1.0) - (1.0 - p_toony);
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
float rl_band(float p_x, float p_threshold, float p_softness) {
    float p_half_width = 0.5 * max(p_softness, 0.0);
    return rl_smoothstep(-p_half_width, p_half_width, p_x - p_threshold);
}

// The material of shade_roystan.
struct RlRoystan {
    // The surface's colour, which multiplies everything.
    vec3 albedo;
    // The light that arrives everywhere.
    vec3 ambient;
    // The colour of the highlight.
    vec3 specular_color;
    // The square root of the highlight's exponent.
    float glossiness;
    // The colour of the rim.
    vec3 rim_color;
    // Where the rim's edge is. Larger is a thinner rim.
    float rim_amount;
    // How quickly the rim ends as the surface turns from the light.
    float rim_threshold;
};

// The default RlRoystan.
RlRoystan rl_default_roystan() {
    return RlRoystan(vec3(0.13, 0.3, 0.8), vec3(0.4), vec3(0.9), 32.0, vec3(1.0), 0.716, 0.1);
}

// A whole surface in Roystan's toon shader, under one directional light.
//
// shadow is 1 in the light. The unlit side has no rim, even at a threshold of 0.
vec3 rl_shade_roystan(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    vec3 p_light_color,
    float p_shadow,
    RlRoystan p_material
) {
    float p_n_dot_l = dot(p_normal, p_light);
    float p_lit = rl_smoothstep(0.0, 0.01, p_n_dot_l * p_shadow);
    float p_shininess = p_material.glossiness * p_material.glossiness;
    float p_lobe = rl_specular_lobe(
        rl_halfway_cosine(p_normal, p_light, p_view) * p_lit,
        p_shininess
    );
    vec3 p_specular = p_material.specular_color * rl_smoothstep(0.005, 0.01, p_lobe);
    float p_edge = (1.0 - dot(p_normal, p_view))
        * rl_clamped_pow(clamp(p_n_dot_l, 0.0, 1.0), p_material.rim_threshold);
    float p_rim = p_n_dot_l > 0.0 ? rl_band(p_edge, p_material.rim_amount, 0.02) : 0.0;
    return p_material.albedo
        * (p_lit * p_light_color + p_material.ambient + p_specular + p_material.rim_color * p_rim);
}

// Godot's floor under the lit end of the toon edge, which keeps the edge from having no width.
const float RL_GODOT_MIN_TOON_EDGE = 0.01;

// Godot's floor under the base of its rim's power, which it also keeps as far below 1.
const float RL_GODOT_MIN_RIM = 1e-4;

// The material of shade_godot_toon.
struct RlGodotToon {
    // The surface's colour. Here it only tints the rim.
    vec3 albedo;
    // In [0, 1]: larger softens the edges, dims the highlight and spreads the rim.
    float roughness;
    // Scales the highlight: a sun's light_specular, or twice a local light's.
    float specular_amount;
    // How bright the rim is. 0 is off.
    float rim;
    // In [0, 1]: from a white rim to one of the albedo's colour.
    float rim_tint;
};

// The default RlGodotToon.
RlGodotToon rl_default_godot_toon() {
    return RlGodotToon(vec3(1.0), 1.0, 1.0, 0.0, 0.5);
}

// What one light adds in Godot 4's toon diffuse, toon specular and rim.
//
// Godot adds all three to its diffuse sum, and later multiplies that by albedo * (1 - metallic): do
// the same. light_color is its LIGHT_COLOR, with the factor pi. attenuation is without the shadow,
// which is in [0, 1] and 1 in the light.
//
// The highlight and the rim have no 1 / pi and no mask for the unlit side, and the rim ignores the
// shadow. At a roughness of 0 or 1 there is no highlight. The light's size is 0.
vec3 rl_shade_godot_toon(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    vec3 p_light_color,
    float p_attenuation,
    float p_shadow,
    RlGodotToon p_material
) {
    float p_n_dot_l = dot(p_normal, p_light);
    float p_n_dot_v = dot(p_normal, p_view);
    float p_r = clamp(p_material.roughness, 0.0, 1.0);
    float p_diffuse = 0.31830987 * rl_smoothstep(-p_r, max(p_r, RL_GODOT_MIN_TOON_EDGE), p_n_dot_l);
    float p_gloss = (1.0 - p_r) * (1.0 - p_r);
    float p_mirrored = min(max(2.0 * p_n_dot_l * p_n_dot_v - dot(p_light, p_view), -1.0), 1.0);
    float p_highlight = p_r > 0.0 ? p_gloss * rl_band(p_mirrored, p_gloss, p_r) : 0.0;
    float p_edge = min(max(1.0 - p_n_dot_v, RL_GODOT_MIN_RIM), 0.9999);
    vec3 p_tint = mix(vec3(1.0), p_material.albedo, clamp(p_material.rim_tint, 0.0, 1.0));
    vec3 p_glow = p_material.rim * rl_clamped_pow(p_edge, 16.0 * (1.0 - p_r)) * p_tint;
    float p_direct = clamp(p_shadow, 0.0, 1.0)
        * (p_diffuse + p_material.specular_amount * p_highlight);
    return p_attenuation * p_light_color * (p_direct + p_glow);
}

// What one light adds in three.js's MeshToonMaterial with no gradient map: two flat tones.
//
// The edge is at n.l = 0.4, the far side keeps 0.7 of the light, and all is divided by pi.
// pixel_width is the edge's width in n.l / 2 + 1/2: three.js passes half of fwidth(n.l), and 0 is a
// hard edge. A cast shadow is black, so multiply it into the attenuation.
vec3 rl_shade_threejs_toon(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_light_color,
    float p_attenuation,
    vec3 p_albedo,
    float p_pixel_width
) {
    float p_lit = rl_band(0.5 * dot(p_normal, p_light) + 0.5, 0.7, p_pixel_width);
    return 0.31830987 * p_attenuation * mix(0.7, 1.0, p_lit) * p_light_color * p_albedo;
}

// The Unity Toon Shader's narrowest feather, which it divides by.
const float RL_UTS_MIN_FEATHER = 1e-4;

// The least share of the light that the Unity Toon Shader leaves in a cast shadow.
const float RL_UTS_MIN_UNSHADOWED = 1e-4;

// Internal: a ramp of this width that reaches 1 at end.
float rl_uts_feather(float p_x, float p_end, float p_width) {
    return clamp(
        1.0 + (p_x - clamp(p_end, 0.0, 1.0)) / min(max(p_width, RL_UTS_MIN_FEATHER), 1.0),
        0.0,
        1.0
    );
}

// The material of shade_uts.
struct RlUts {
    // The colour in the light.
    vec3 base_color;
    // The colour in the shade.
    vec3 first_shade_color;
    // The colour deep in the shade.
    vec3 second_shade_color;
    // In [0, 1]: the n.l / 2 + 1/2 from which a surface has the base colour.
    float base_step;
    // In [1e-4, 1]: the width of that edge, which lies wholly below its step.
    float base_feather;
    // In [0, 1]: the n.l / 2 + 1/2 from which the shade has its first colour.
    float shade_step;
    // In [1e-4, 1]: the width of that edge, which lies wholly below its step.
    float shade_feather;
    // In [-0.5, 0.5]: larger weakens cast shadows.
    float shadow_level;
};

// The default RlUts.
RlUts rl_default_uts() {
    return RlUts(vec3(1.0), vec3(1.0), vec3(1.0), 0.5, 1e-4, 0.0, 1e-4, 0.0);
}

// What the main light adds in the Unity Toon Shader: a base colour and two shades.
//
// This is its "double shade with feather" in URP, with white position maps. shadow is in [0, 1],
// and 1 in the light. A full shadow only halves n.l / 2 + 1/2, so it leaks light at a base step
// below 0.5, and it never moves the second shade's edge. For that shader's light filter, which is
// on by default, pass saturate(light_color).
vec3 rl_shade_uts(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_light_color,
    float p_shadow,
    RlUts p_material
) {
    float p_facing = 0.5 * dot(p_normal, p_light) + 0.5;
    float p_level = 0.5 * clamp(p_shadow, 0.0, 1.0)
        + 0.5
        + min(max(p_material.shadow_level, -0.5), 0.5);
    float p_unshadowed = p_level > 0.001 ? min(p_level, 1.0) : RL_UTS_MIN_UNSHADOWED;
    float p_shallow = rl_uts_feather(p_facing, p_material.shade_step, p_material.shade_feather);
    float p_lit = rl_uts_feather(
        p_facing * p_unshadowed,
        p_material.base_step,
        p_material.base_feather
    );
    vec3 p_shade = mix(p_material.second_shade_color, p_material.first_shade_color, p_shallow);
    return p_light_color * mix(p_shade, p_material.base_color, p_lit);
}

// Internal: a ramp about border, which reach extends into the shadow.
float rl_liltoon_edge(float p_x, float p_border, float p_blur, float p_reach, float p_pixel_width) {
    float p_middle = clamp(p_border, 0.0, 1.0);
    float p_half_width = 0.5 * clamp(p_blur, 0.0, 1.0);
    float p_start = clamp(p_middle - p_half_width - clamp(p_reach, 0.0, 1.0), 0.0, 1.0);
    float p_width = clamp(
        clamp(p_middle + p_half_width, 0.0, 1.0) - p_start + max(p_pixel_width, 0.0),
        0.0,
        1.0
    );
    return rl_linearstep(0.0, p_width, p_x - p_start);
}

// The material of shade_liltoon. The default colours are lilToon's, decoded from sRGB.
struct RlLilToon {
    // The surface's colour.
    vec3 albedo;
    // What multiplies the albedo in the first shadow.
    vec3 shadow_color;
    // In [0, 1]: the n.l / 2 + 1/2 at the middle of the first shadow's edge.
    float border;
    // In [0, 1]: the width of that edge.
    float blur;
    // What multiplies the albedo in the second shadow. For a colour with alpha, pass
    // mix(shadow_color, second_color, alpha).
    vec3 second_color;
    // In [0, 1]: the n.l / 2 + 1/2 at the middle of the second shadow's edge.
    float second_border;
    // In [0, 1]: the width of that edge.
    float second_blur;
    // In [0, 1]: how much the shadows count.
    float strength;
    // How much of each channel's light bleeds past the first edge, as red does in skin.
    vec3 border_color;
    // In [0, 1]: how far it bleeds.
    float border_range;
};

// The default RlLilToon.
RlLilToon rl_default_lil_toon() {
    return RlLilToon(
        vec3(1.0),
        vec3(0.638, 0.538, 0.692),
        0.5,
        0.1,
        vec3(0.42, 0.393, 0.587),
        0.15,
        0.1,
        1.0,
        vec3(1.0, 0.01, 0.0),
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
vec3 rl_shade_liltoon(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_light_color,
    float p_shadow,
    RlLilToon p_material,
    float p_pixel_width
) {
    float p_x = clamp(0.5 * dot(p_normal, p_light) + 0.5, 0.0, 1.0) * clamp(p_shadow, 0.0, 1.0);
    float p_lit = rl_liltoon_edge(p_x, p_material.border, p_material.blur, 0.0, p_pixel_width);
    float p_fringe = rl_liltoon_edge(
        p_x,
        p_material.border,
        p_material.blur,
        p_material.border_range,
        p_pixel_width
    );
    float p_shallow = rl_liltoon_edge(
        p_x,
        p_material.second_border,
        p_material.second_blur,
        0.0,
        p_pixel_width
    );
    vec3 p_bright = p_material.albedo * p_light_color;
    vec3 p_dark = min(
        p_bright,
        p_bright * mix(p_material.second_color, p_material.shadow_color, p_shallow)
    );
    vec3 p_shaded = p_dark + (p_bright - p_dark) * p_material.border_color * p_fringe;
    return mix(p_shaded, p_bright, mix(1.0, p_lit, clamp(p_material.strength, 0.0, 1.0)));
}

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
const float RL_MIN_ROUGHNESS = 0.045;

// three.js's floor under the visibility's divisor, which is 0 where both cosines are.
const float RL_MIN_MASKING = 1e-6;

// Keeps GGX's q finite for vectors of any length. Unit vectors give at most 4 before it is scaled.
const float RL_MAX_SPREAD = 10000.0;

// Internal: (1 - cos)^5.
float rl_schlick_weight(float p_cos_theta) {
    float p_m = clamp(1.0 - p_cos_theta, 0.0, 1.0);
    float p_m2 = p_m * p_m;
    return p_m2 * p_m2 * p_m;
}

// Internal: GGX's alpha, the square of a roughness in [0.045, 1].
float rl_ggx_alpha(float p_roughness) {
    float p_r = min(max(p_roughness, RL_MIN_ROUGHNESS), 1.0);
    return p_r * p_r;
}

// Internal: the divisor of ggx_visibility.
float rl_ggx_masking(float p_n_dot_l, float p_n_dot_v, float p_alpha) {
    float p_alpha_squared = p_alpha * p_alpha;
    float p_l = clamp(p_n_dot_l, 0.0, 1.0);
    float p_v = clamp(p_n_dot_v, 0.0, 1.0);
    float p_masked = sqrt(p_v * p_v * (1.0 - p_alpha_squared) + p_alpha_squared);
    float p_shadowed = sqrt(p_l * p_l * (1.0 - p_alpha_squared) + p_alpha_squared);
    return max(p_l * p_masked + p_v * p_shadowed, RL_MIN_MASKING);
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

// The material of shade_gltf.
struct RlMetallicRoughness {
    // A dielectric's diffuse colour, or a metal's reflectance head-on.
    vec3 base_color;
    // In [0, 1]: from a dielectric to a metal.
    float metallic;
    // In [0.045, 1]: from a small, bright highlight to a broad one.
    float roughness;
};

// The default RlMetallicRoughness.
RlMetallicRoughness rl_default_metallic_roughness() {
    return RlMetallicRoughness(vec3(1.0), 1.0, 1.0);
}

// What one light adds to glTF's metallic-roughness material: a blend of a plastic and a metal.
//
// This is Appendix B of glTF 2.0 as Khronos's Sample Renderer evaluates it. The plastic is
// mix(base_color / pi, lobe, F), with Schlick's F from 0.04; the metal is ggx with the base colour
// as f0. Engines that blend f0 by metallic first give other numbers. The result includes n.l, and
// is exactly 0 on the unlit side. The floor on the roughness is rimlight's.
vec3 rl_shade_gltf(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    vec3 p_light_color,
    float p_attenuation,
    RlMetallicRoughness p_material
) {
    float p_irradiance = p_attenuation * rl_lambert(p_normal, p_light);
    float p_grazing = rl_schlick_weight(rl_halfway_cosine(p_view, p_light, p_view));
    float p_lobe = rl_ggx_lobe(p_normal, p_light, p_view, p_material.roughness);
    // A mix would lose the digits of a dark metal, which the lobe's peak then magnifies.
    float p_metal = clamp(p_material.metallic, 0.0, 1.0);
    float p_plastic = clamp(1.0 - p_material.metallic, 0.0, 1.0);
    vec3 p_f0 = p_metal * p_material.base_color + 0.04 * p_plastic;
    vec3 p_diffuse = p_plastic * 0.3055775 * p_material.base_color;
    // Towards grazing angles, the plastic and the metal both turn into the white lobe.
    vec3 p_brdf = (p_f0 * p_lobe + p_diffuse) * (1.0 - p_grazing) + p_grazing * p_lobe;
    return p_irradiance * p_light_color * p_brdf;
}

// The floor under a sum of amplitudes that divides. It is reached only near an index of 0.
const float RL_MIN_AMPLITUDE = 1e-10 * 1e-10;

// Internal: the share of power reflected between two admittances, ((a - b) / (a + b))^2.
float rl_reflected(float p_a, float p_b) {
    float p_amplitude = clamp(abs(p_a - p_b) / max(p_a + p_b, RL_MIN_AMPLITUDE), 0.0, 1.0);
    return p_amplitude * p_amplitude;
}

// The head-on reflectance of a dielectric in air: ((ior - 1) / (ior + 1))^2.
float rl_f0_from_ior(float p_ior) {
    return rl_reflected(max(p_ior, 0.0), 1.0);
}

// fresnel_schlick with a colour as f0.
vec3 rl_fresnel_schlick_rgb(float p_cos_theta, vec3 p_f0, float p_f90) {
    return (p_f90 - p_f0) * rl_schlick_weight(p_cos_theta) + p_f0;
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
float rl_fresnel_schlick(float p_cos_theta, float p_f0, float p_f90) {
    return (p_f90 - p_f0) * rl_schlick_weight(p_cos_theta) + p_f0;
}

// What shade_gltf_layered adds to a material: KHR_materials_ior, _specular and _clearcoat.
struct RlGltfLayers {
    // The index of refraction of the dielectric and of the coat. Larger reflects more.
    float ior;
    // In [0, 1]: the strength of the dielectric's reflection.
    float specular;
    // Tints the dielectric's reflection head-on.
    vec3 specular_color;
    // In [0, 1]: the strength of a clear coat, such as a varnish.
    float clearcoat;
    // The coat's own roughness, which is taken to be at least 0.045.
    float clearcoat_roughness;
};

// The default RlGltfLayers.
RlGltfLayers rl_default_gltf_layers() {
    return RlGltfLayers(1.5, 1.0, vec3(1.0), 0.0, 0.0);
}

// shade_gltf with an index of refraction, a tinted reflection and a clear coat.
//
// It follows Khronos's Sample Renderer where that leaves the extensions' text: the coat has the
// base's index and not 1.5, and the reflection dims each diffuse channel by itself. With the
// default layers it is shade_gltf, up to rounding.
vec3 rl_shade_gltf_layered(
    vec3 p_normal,
    vec3 p_light,
    vec3 p_view,
    vec3 p_light_color,
    float p_attenuation,
    RlMetallicRoughness p_material,
    RlGltfLayers p_layers
) {
    float p_lobe = rl_ggx_lobe(p_normal, p_light, p_view, p_material.roughness);
    float p_v_dot_h = rl_halfway_cosine(p_view, p_light, p_view);
    float p_f0 = rl_f0_from_ior(p_layers.ior);
    vec3 p_tinted = clamp(p_f0 * p_layers.specular_color, 0.0, 1.0);
    vec3 p_fresnel = clamp(p_layers.specular, 0.0, 1.0)
        * rl_fresnel_schlick_rgb(p_v_dot_h, p_tinted, 1.0);
    vec3 p_dielectric = mix(p_material.base_color * 0.31830987, vec3(p_lobe), p_fresnel);
    vec3 p_metal = p_lobe * rl_fresnel_schlick_rgb(p_v_dot_h, p_material.base_color, 1.0);
    vec3 p_base = clamp(p_material.metallic, 0.0, 1.0) * p_metal
        + clamp(1.0 - p_material.metallic, 0.0, 1.0) * p_dielectric;
    float p_coat = rl_ggx_lobe(p_normal, p_light, p_view, p_layers.clearcoat_roughness);
    float p_coating = clamp(p_layers.clearcoat, 0.0, 1.0)
        * rl_fresnel_schlick(dot(p_normal, p_view), p_f0, 1.0);
    return p_attenuation
        * rl_lambert(p_normal, p_light)
        * p_light_color
        * mix(p_base, vec3(p_coat), p_coating);
}
