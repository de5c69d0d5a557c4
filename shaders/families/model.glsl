// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const highp float RL_TINY_SQUARE = 1e-34;

// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const highp float RL_MAX_EXPONENT = 120.0;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
highp vec3 rl_safe_normalize(highp vec3 vector) {
    return vector * inversesqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// Lambert's cosine law: saturate(n.l), with no 1 / pi.
highp float rl_lambert(highp vec3 normal, highp vec3 light) {
    return clamp(dot(normal, light), 0.0, 1.0);
}

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
highp float rl_halfway_cosine(highp vec3 normal, highp vec3 light, highp vec3 view) {
    highp vec3 between = light + view;
    return dot(normal, between) * inversesqrt(dot(between, between) + RL_TINY_SQUARE);
}

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
highp float rl_clamped_pow(highp float base, highp float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    highp float logarithm = log2(max(base, RL_MIN_NORMAL));
    highp float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// The shape of a highlight: saturate(cosine)^shininess, with no mask for the unlit side.
highp float rl_specular_lobe(highp float cosine, highp float shininess) {
    // The power counts a negative base as 0.
    return rl_clamped_pow(min(cosine, 1.0), shininess);
}

// Blinn's highlight: (n.h)^shininess, where h is halfway between the light and the view.
//
// It is 0 on the unlit side.
highp float rl_blinn_phong(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp float shininess
) {
    bool lit = dot(normal, light) > 0.0;
    highp float n_dot_h = rl_halfway_cosine(normal, light, view);
    return lit ? rl_specular_lobe(n_dot_h, shininess) : 0.0;
}

// The material of shade_phong.
struct RlPhong {
    // The diffuse colour.
    highp vec3 albedo;
    // The colour added everywhere.
    highp vec3 ambient;
    // The highlight's exponent.
    highp float shininess;
};

// The default RlPhong.
RlPhong rl_default_phong() {
    return RlPhong(vec3(0.8), vec3(0.1), 50.0);
}

// A whole surface under one white light, after wgld.org's per-pixel lighting sample.
//
// Unlike the original it normalises an interpolated normal, and has no highlight on the unlit side.
highp vec3 rl_shade_phong(highp vec3 normal, highp vec3 light, highp vec3 view, RlPhong material) {
    highp vec3 n = rl_safe_normalize(normal);
    highp vec3 diffuse = material.albedo * rl_lambert(n, light);
    highp float specular = rl_blinn_phong(n, light, view, material.shininess);
    return diffuse + specular + material.ambient;
}

// The floor under a width that divides. The largest arguments over it stay finite.
const highp float RL_MIN_WIDTH = 1e-24;

// Internal: 1 / width, and merely huge at 0. A loop can compute it once, and then multiply.
highp float rl_slope(highp float width) {
    return (width >= 0.0 ? 1.0 : -1.0) / max(abs(width), RL_MIN_WIDTH);
}

// Internal: the S curve on [0, 1].
highp float rl_hermite(highp float t) {
    return t * t * (3.0 - 2.0 * t);
}

// Internal: smoothstep(0, 1, ramp).
highp float rl_cel_edge(highp float ramp) {
    return rl_hermite(clamp(ramp, 0.0, 1.0));
}

// The material of shade_cel.
struct RlCel {
    // In [0, 1]: how tight the highlight is, and how bright it and the rim are.
    highp float smoothness;
    // How quickly the rim ends as the surface turns from the light.
    highp float rim_threshold;
    // The width of the edge between light and shade.
    highp float edge_diffuse;
    // The width of the highlight's edge.
    highp float edge_specular;
    // Where the highlight's edge is. Larger is a smaller highlight.
    highp float edge_specular_offset;
    // The attenuation from which a light counts in full.
    highp float edge_attenuation;
    // The shadow term from which a light counts in full.
    highp float edge_shadow;
    // Where the rim's edge is. Larger is a thinner rim.
    highp float edge_rim;
    // The width of the rim's edge.
    highp float edge_rim_offset;
};

// The default RlCel.
RlCel rl_default_cel() {
    return RlCel(0.5, 0.5, 0.02, 0.01, 0.05, 0.1, 0.1, 0.6, 0.1);
}

// Internal: the edge of a cast shadow.
highp float rl_cel_unshadowed(highp float shadow, RlCel material) {
    return rl_cel_edge(shadow * rl_slope(material.edge_shadow));
}

// Internal: the edge of a light's reach.
highp float rl_cel_in_range(highp float attenuation, RlCel material) {
    return rl_cel_edge(attenuation * rl_slope(material.edge_attenuation));
}

// Internal: cel_exposure, from the light's cosine and cel_unshadowed.
highp float rl_cel_exposure_at(
    highp float n_dot_l,
    highp float attenuation,
    highp float unshadowed,
    RlCel material
) {
    return clamp(n_dot_l, 0.0, 1.0) * unshadowed * rl_cel_in_range(attenuation, material);
}

// How exposed a surface is to a light, in [0, 1]: what the three cel terms start from.
//
// shade_cel is light_color * (cel_diffuse + max(cel_specular, cel_rim)).
highp float rl_cel_exposure(
    highp vec3 normal,
    highp vec3 light,
    highp float attenuation,
    highp float shadow,
    RlCel material
) {
    return rl_cel_exposure_at(
        dot(normal, light),
        attenuation,
        rl_cel_unshadowed(shadow, material),
        material
    );
}

// Unity URP's shininess for a smoothness in [0, 1]: from 2 to 2048.
highp float rl_shininess_from_smoothness(highp float smoothness) {
    return exp2(10.0 * clamp(smoothness, 0.0, 1.0) + 1.0);
}

// Internal: saturate(base)^exponent, where a band follows and so the corners need not be exact.
highp float rl_loose_pow(highp float base, highp float exponent) {
    return exp2(max(exponent, 0.0) * log2(clamp(base, 0.0, 1.0) + RL_MIN_NORMAL));
}

// Internal: the highlight's lobe.
highp float rl_cel_lobe(highp float n_dot_h, RlCel material) {
    return rl_loose_pow(n_dot_h, rl_shininess_from_smoothness(material.smoothness));
}

// Internal: the highlight before banding, and before it is scaled by the smoothness.
highp float rl_cel_glint(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp float exposure,
    RlCel material
) {
    return rl_cel_lobe(rl_halfway_cosine(normal, light, view), material) * exposure;
}

// Internal: the edge between light and shade.
highp float rl_cel_tone(highp float exposure, RlCel material) {
    return rl_cel_edge(exposure * rl_slope(material.edge_diffuse));
}

// Internal: the glint times the smoothness at which the highlight's edge starts.
highp float rl_cel_specular_start(RlCel material) {
    return (1.0 - clamp(material.smoothness, 0.0, 1.0)) * material.edge_specular
        + material.edge_specular_offset;
}

// Internal: 0 at the start of the highlight's edge and 1 at its end.
highp float rl_cel_specular_ramp(highp float glint, RlCel material) {
    highp float s = clamp(material.smoothness, 0.0, 1.0);
    return (glint * s - rl_cel_specular_start(material)) * rl_slope(s * material.edge_specular);
}

// Internal: where the rim's edge starts.
highp float rl_cel_rim_start(RlCel material) {
    return material.edge_rim - 0.5 * max(material.edge_rim_offset, 0.0);
}

// Internal: 0 at the start of the rim's edge and 1 at its end.
highp float rl_cel_rim_ramp(highp float n_dot_v, highp float exposure, RlCel material) {
    highp float lit = rl_loose_pow(exposure, material.rim_threshold);
    highp float past = max(1.0 - n_dot_v, 0.0) * lit - rl_cel_rim_start(material);
    return past * rl_slope(max(material.edge_rim_offset, 0.0));
}

// Internal: the brightness of a highlight or a rim, which only a lit surface has.
highp float rl_cel_shine(highp float ramp, highp float exposure, RlCel material) {
    return exposure > 0.0 ? clamp(material.smoothness, 0.0, 1.0) * rl_cel_edge(ramp) : 0.0;
}

// Internal: the highlight or the rim, whichever is brighter.
highp float rl_cel_gloss(
    highp float exposure,
    highp float glint,
    highp float n_dot_v,
    RlCel material
) {
    highp float specular = rl_cel_specular_ramp(glint, material);
    // The edge only rises, so one edge of the larger ramp serves both.
    highp float ramp = max(specular, rl_cel_rim_ramp(n_dot_v, exposure, material));
    return rl_cel_shine(ramp, exposure, material);
}

// Internal: the three terms together, for one light or for the sum of several.
highp float rl_cel_bands(
    highp float exposure,
    highp float glint,
    highp float n_dot_v,
    RlCel material
) {
    return rl_cel_tone(exposure, material) + rl_cel_gloss(exposure, glint, n_dot_v, material);
}

// What one light adds in Robin Seibold's cel shader: a flat tone, and a highlight or a rim.
//
// The whole surface is albedo * (ambient + the sum over the lights). shadow is 1 in the light.
// Where the attenuation or the shadow is 0 the result is exactly 0, rim included.
//
// The attenuation only makes an edge: inside it the light has its whole colour. For a lamp in
// physical units, which is meant to be dimmed by distance, use shade_cel_physical.
highp vec3 rl_shade_cel(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp vec3 light_color,
    highp float attenuation,
    highp float shadow,
    RlCel material
) {
    highp float exposure = rl_cel_exposure(normal, light, attenuation, shadow, material);
    highp float glint = rl_cel_glint(normal, light, view, exposure, material);
    return light_color * rl_cel_bands(exposure, glint, dot(normal, view), material);
}

// shade_cel for a light in physical units: the attenuation dims it, and is not banded.
//
// The material's edge_attenuation is not used.
highp vec3 rl_shade_cel_physical(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp vec3 light_color,
    highp float attenuation,
    highp float shadow,
    RlCel material
) {
    highp float exposure = rl_lambert(normal, light) * rl_cel_unshadowed(shadow, material);
    highp float glint = rl_cel_glint(normal, light, view, exposure, material);
    highp float bands = rl_cel_bands(exposure, glint, dot(normal, view), material);
    return light_color * (max(attenuation, 0.0) * bands);
}

// The cel shader's flat tone alone, from cel_exposure.
highp float rl_cel_diffuse(highp float exposure, RlCel material) {
    return rl_cel_tone(clamp(exposure, 0.0, 1.0), material);
}

// The cel shader's highlight alone, from cel_exposure.
highp float rl_cel_specular(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp float exposure,
    RlCel material
) {
    highp float glint = rl_cel_glint(normal, light, view, clamp(exposure, 0.0, 1.0), material);
    return rl_cel_shine(rl_cel_specular_ramp(glint, material), exposure, material);
}

// The cel shader's rim alone, from cel_exposure.
highp float rl_cel_rim(highp vec3 normal, highp vec3 view, highp float exposure, RlCel material) {
    highp float ramp = rl_cel_rim_ramp(dot(normal, view), exposure, material);
    return rl_cel_shine(ramp, exposure, material);
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
highp float rl_linearstep(highp float edge0, highp float edge1, highp float x) {
    highp float width = abs(edge1 - edge0);
    highp float past = (x - edge0) * (edge1 >= edge0 ? 1.0 : -1.0);
    highp float ramp = clamp(past / max(width, RL_MIN_WIDTH), 0.0, 1.0);
    return past > width ? 1.0 : ramp;
}

// Tilts a normal by offset, which slides a rim or a highlight over the surface.
highp vec3 rl_offset_normal(highp vec3 normal, highp vec3 offset) {
    return rl_safe_normalize(normal + offset);
}

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
highp float rl_rim(highp vec3 normal, highp vec3 view, highp float power) {
    highp float facing = max(dot(normal, view), 0.0);
    return rl_clamped_pow(1.0 - facing, power);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
highp float rl_smoothstep(highp float edge0, highp float edge1, highp float x) {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// GDQuest's banding of a rim value, from a hard edge at 0.4 to a soft one from 0.2 to 0.7.
//
// The softness is in [0, 1]. The result jumps by 1 - softness at 0.4.
highp float rl_rim_band(highp float value, highp float softness) {
    return mix(value >= 0.4 ? 1.0 : 0.0, rl_smoothstep(0.2, 0.7, value), clamp(softness, 0.0, 1.0));
}

// GDQuest's ink line on the silhouette: 0 is ink and 1 is surface.
//
// The line thins as the key light, in [0, 1], grows. Size 0 draws none.
highp float rl_outline(highp vec3 normal, highp vec3 view, highp float size, highp float key) {
    highp float facing = clamp(dot(normal, view), 0.0, 1.0);
    return rl_smoothstep(0.45, 0.47, rl_clamped_pow(facing, size * (1.0 - clamp(key, 0.0, 1.0))));
}

// The material of shade_three_point.
struct RlThreePoint {
    // The surface's colour.
    highp vec3 albedo;
    // The colour of the key light, which multiplies the albedo.
    highp vec3 key_color;
    // The colour that the fill light adds.
    highp vec3 fill_color;
    // The colour that the kick light adds.
    highp vec3 kick_color;
    // What multiplies the albedo where the key light does not reach.
    highp vec3 shadow_color;
    // The colour of the rim, on the kick light's side. Black is off.
    highp vec3 rim_color;
    // Larger is a thinner rim.
    highp float rim_power;
    // In [0, 1]: from a hard rim to a soft one.
    highp float rim_softness;
    // Slides the rim, in view space.
    highp vec3 rim_offset;
    // The colour that the highlight adds.
    highp vec3 specular_color;
    // Scales the highlight before it is banded.
    highp float specular_size;
    // In [0, 1]: from a hard highlight to a soft one.
    highp float specular_softness;
    // The colour of the ink line.
    highp vec3 outline_color;
    // The thickness of the ink line. 0 is off.
    highp float outline_size;
    // Where the key light's ramp starts.
    highp float key_edge0;
    // Where it ends.
    highp float key_edge1;
    // Where the fill light's ramp starts.
    highp float fill_edge0;
    // Where it ends.
    highp float fill_edge1;
    // Where the kick light's ramp starts.
    highp float kick_edge0;
    // Where it ends.
    highp float kick_edge1;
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
highp vec3 rl_shade_three_point(
    highp vec3 normal,
    highp vec3 view,
    highp float key,
    highp float fill,
    highp float kick,
    highp float highlight,
    RlThreePoint material
) {
    highp float keyed = rl_linearstep(material.key_edge0, material.key_edge1, clamp(key, 0.0, 1.0));
    highp float filled = rl_linearstep(
        material.fill_edge0,
        material.fill_edge1,
        clamp(fill, 0.0, 1.0)
    );
    highp float kicked = rl_linearstep(
        material.kick_edge0,
        material.kick_edge1,
        clamp(kick, 0.0, 1.0)
    );
    highp vec3 base = material.albedo * max(keyed * material.key_color, material.shadow_color);
    highp vec3 lit = base + filled * material.fill_color + kicked * material.kick_color;
    highp float edge = rl_rim(
        rl_offset_normal(normal, material.rim_offset),
        view,
        material.rim_power
    );
    highp vec3 glow = kicked * rl_rim_band(edge, material.rim_softness) * material.rim_color;
    highp float glint = clamp(highlight, 0.0, 1.0) * material.specular_size;
    highp float hard = rl_smoothstep(0.17, 0.18, glint);
    highp float soft = rl_smoothstep(0.0, 0.64, glint);
    highp vec3 shine = material.specular_color
        * mix(hard, soft, clamp(material.specular_softness, 0.0, 1.0));
    highp float uninked = rl_outline(normal, view, material.outline_size, key);
    return mix(material.outline_color, lit + glow + shine, uninked);
}

// The material of shade_mtoon.
struct RlMtoon {
    // The colour on the lit side.
    highp vec3 lit_color;
    // The colour on the far side, which the light also multiplies.
    highp vec3 shade_color;
    // Moves the edge. Larger is more lit.
    highp float shading_shift;
    // In [0, 1]: from a gradient all round to a hard edge.
    highp float shading_toony;
};

// The default RlMtoon.
RlMtoon rl_default_mtoon() {
    return RlMtoon(vec3(1.0), vec3(0.0), 0.0, 0.9);
}

// Internal: 0 where a surface has the shade colour, and 1 where it has the lit colour.
highp float rl_mtoon_lit(highp vec3 normal, highp vec3 light, RlMtoon material) {
    highp float half_width = 1.0 - clamp(material.shading_toony, 0.0, 1.0);
    highp float shifted = dot(normal, light) + material.shading_shift;
    return rl_linearstep(-half_width, half_width, shifted);
}

// What one light adds in MToon 1.0: the lit colour, the shade colour, or a blend.
//
// The whole surface is the sum over the lights + mtoon_ambient + emission + mtoon_rim. Where the
// attenuation is 0 the result is exactly 0, so a shadow multiplied into it would be black. For a
// light that casts shadows use shade_mtoon_shadowed.
highp vec3 rl_shade_mtoon(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 light_color,
    highp float attenuation,
    RlMtoon material
) {
    highp float lit = rl_mtoon_lit(normal, light, material);
    return attenuation * light_color * mix(material.shade_color, material.lit_color, lit);
}

// shade_mtoon under a cast shadow, which has the shade colour, as in three-vrm.
//
// shadow is 1 in the light and 0 in shadow. three-vrm divides the light's colour by pi. UniVRM
// shadows its main light in this way, and its other lights to black.
highp vec3 rl_shade_mtoon_shadowed(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 light_color,
    highp float attenuation,
    highp float shadow,
    RlMtoon material
) {
    highp float lit = shadow * rl_mtoon_lit(normal, light, material);
    return attenuation * light_color * mix(material.shade_color, material.lit_color, lit);
}

// MToon's ambient term, which evens out the light from different directions.
//
// The three ambients are your own light probe's, along the normal, +y and -y. gi_equalization is in
// [0, 1], and usually 0.9.
highp vec3 rl_mtoon_ambient(
    highp vec3 lit_color,
    highp vec3 ambient,
    highp vec3 ambient_up,
    highp vec3 ambient_down,
    highp float gi_equalization
) {
    highp vec3 even = 0.5 * (ambient_up + ambient_down);
    return lit_color * mix(ambient, even, clamp(gi_equalization, 0.0, 1.0));
}

// MToon's rim, which lift spreads inwards: saturate(1 - n.v + lift)^power.
//
// Power 0 gives 1 also head-on, where the specification's sample code gives 0.
highp float rl_rim_lifted(highp vec3 normal, highp vec3 view, highp float power, highp float lift) {
    return rl_clamped_pow(clamp(1.0 - dot(normal, view) + lift, 0.0, 1.0), power);
}

// The material of mtoon_rim.
struct RlMtoonRim {
    // The colour of the parametric rim. Black is off.
    highp vec3 rim_color;
    // Larger is a thinner rim.
    highp float power;
    // Spreads the rim inwards.
    highp float lift;
    // Multiplies the rim and the matcap.
    highp vec3 rim_mask;
    // In [0, 1]: from glowing by itself to being multiplied by the lighting.
    highp float rim_lighting_mix;
};

// The default RlMtoonRim.
RlMtoonRim rl_default_mtoon_rim() {
    return RlMtoonRim(vec3(0.0), 5.0, 0.0, vec3(1.0), 1.0);
}

// MToon's rim and matcap, once for the whole surface.
//
// matcap is the texture's colour at matcap_uv, or black. lighting is the sum of the arriving light
// colours and the ambient, without albedo or shadows.
highp vec3 rl_mtoon_rim(
    highp vec3 normal,
    highp vec3 view,
    highp vec3 matcap,
    highp vec3 lighting,
    RlMtoonRim material
) {
    highp float edge = rl_rim_lifted(normal, view, material.power, material.lift);
    highp vec3 light = mix(vec3(1.0), lighting, clamp(material.rim_lighting_mix, 0.0, 1.0));
    return (material.rim_color * edge + matcap) * material.rim_mask * light;
}

// MToon 1.0's shading_toony for a VRM 0.x material.
//
// The shift is in [-1, 1] and the toony in [0, 1].
highp float rl_mtoon_toony_from_vrm0(highp float shade_shift, highp float shade_toony) {
    return mix(clamp(shade_toony, 0.0, 1.0), 1.0, clamp(0.5 + 0.5 * shade_shift, 0.0, 1.0));
}

// MToon 1.0's shading_shift for a VRM 0.x material.
highp float rl_mtoon_shift_from_vrm0(highp float shade_shift, highp float shade_toony) {
    highp float toony = rl_mtoon_toony_from_vrm0(shade_shift, shade_toony);
    return -min(max(shade_shift, -1.0), 1.0) - (1.0 - toony);
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
highp float rl_band(highp float x, highp float threshold, highp float softness) {
    highp float half_width = 0.5 * max(softness, 0.0);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// The material of shade_roystan.
struct RlRoystan {
    // The surface's colour, which multiplies everything.
    highp vec3 albedo;
    // The light that arrives everywhere.
    highp vec3 ambient;
    // The colour of the highlight.
    highp vec3 specular_color;
    // The square root of the highlight's exponent.
    highp float glossiness;
    // The colour of the rim.
    highp vec3 rim_color;
    // Where the rim's edge is. Larger is a thinner rim.
    highp float rim_amount;
    // How quickly the rim ends as the surface turns from the light.
    highp float rim_threshold;
};

// The default RlRoystan.
RlRoystan rl_default_roystan() {
    return RlRoystan(vec3(0.13, 0.3, 0.8), vec3(0.4), vec3(0.9), 32.0, vec3(1.0), 0.716, 0.1);
}

// A whole surface in Roystan's toon shader, under one directional light.
//
// shadow is 1 in the light. The unlit side has no rim, even at a threshold of 0.
highp vec3 rl_shade_roystan(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp vec3 light_color,
    highp float shadow,
    RlRoystan material
) {
    highp float n_dot_l = dot(normal, light);
    highp float lit = rl_smoothstep(0.0, 0.01, n_dot_l * shadow);
    highp float shininess = material.glossiness * material.glossiness;
    highp float lobe = rl_specular_lobe(rl_halfway_cosine(normal, light, view) * lit, shininess);
    highp vec3 specular = material.specular_color * rl_smoothstep(0.005, 0.01, lobe);
    highp float edge = (1.0 - dot(normal, view))
        * rl_clamped_pow(clamp(n_dot_l, 0.0, 1.0), material.rim_threshold);
    highp float rim = n_dot_l > 0.0 ? rl_band(edge, material.rim_amount, 0.02) : 0.0;
    return material.albedo
        * (lit * light_color + material.ambient + specular + material.rim_color * rim);
}

// Godot's floor under the lit end of the toon edge, which keeps the edge from having no width.
const highp float RL_GODOT_MIN_TOON_EDGE = 0.01;

// Godot's floor under the base of its rim's power, which it also keeps as far below 1.
const highp float RL_GODOT_MIN_RIM = 1e-4;

// The material of shade_godot_toon.
struct RlGodotToon {
    // The surface's colour. Here it only tints the rim.
    highp vec3 albedo;
    // In [0, 1]: larger softens the edges, dims the highlight and spreads the rim.
    highp float roughness;
    // Scales the highlight: a sun's light_specular, or twice a local light's.
    highp float specular_amount;
    // How bright the rim is. 0 is off.
    highp float rim;
    // In [0, 1]: from a white rim to one of the albedo's colour.
    highp float rim_tint;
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
highp vec3 rl_shade_godot_toon(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp vec3 light_color,
    highp float attenuation,
    highp float shadow,
    RlGodotToon material
) {
    highp float n_dot_l = dot(normal, light);
    highp float n_dot_v = dot(normal, view);
    highp float r = clamp(material.roughness, 0.0, 1.0);
    highp float diffuse = 0.31830987 * rl_smoothstep(-r, max(r, RL_GODOT_MIN_TOON_EDGE), n_dot_l);
    highp float gloss = (1.0 - r) * (1.0 - r);
    highp float mirrored = min(max(2.0 * n_dot_l * n_dot_v - dot(light, view), -1.0), 1.0);
    highp float highlight = r > 0.0 ? gloss * rl_band(mirrored, gloss, r) : 0.0;
    highp float edge = min(max(1.0 - n_dot_v, RL_GODOT_MIN_RIM), 0.9999);
    highp vec3 tint = mix(vec3(1.0), material.albedo, clamp(material.rim_tint, 0.0, 1.0));
    highp vec3 glow = material.rim * rl_clamped_pow(edge, 16.0 * (1.0 - r)) * tint;
    highp float direct = clamp(shadow, 0.0, 1.0) * (diffuse + material.specular_amount * highlight);
    return attenuation * light_color * (direct + glow);
}

// What one light adds in three.js's MeshToonMaterial with no gradient map: two flat tones.
//
// The edge is at n.l = 0.4, the far side keeps 0.7 of the light, and all is divided by pi.
// pixel_width is the edge's width in n.l / 2 + 1/2: three.js passes half of fwidth(n.l), and 0 is a
// hard edge. A cast shadow is black, so multiply it into the attenuation.
highp vec3 rl_shade_threejs_toon(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 light_color,
    highp float attenuation,
    highp vec3 albedo,
    highp float pixel_width
) {
    highp float lit = rl_band(0.5 * dot(normal, light) + 0.5, 0.7, pixel_width);
    return 0.31830987 * attenuation * mix(0.7, 1.0, lit) * light_color * albedo;
}

// The Unity Toon Shader's narrowest feather, which it divides by.
const highp float RL_UTS_MIN_FEATHER = 1e-4;

// The least share of the light that the Unity Toon Shader leaves in a cast shadow.
const highp float RL_UTS_MIN_UNSHADOWED = 1e-4;

// Internal: a ramp of this width that reaches 1 at end.
highp float rl_uts_feather(highp float x, highp float end, highp float width) {
    return clamp(
        1.0 + (x - clamp(end, 0.0, 1.0)) / min(max(width, RL_UTS_MIN_FEATHER), 1.0),
        0.0,
        1.0
    );
}

// The material of shade_uts.
struct RlUts {
    // The colour in the light.
    highp vec3 base_color;
    // The colour in the shade.
    highp vec3 first_shade_color;
    // The colour deep in the shade.
    highp vec3 second_shade_color;
    // In [0, 1]: the n.l / 2 + 1/2 from which a surface has the base colour.
    highp float base_step;
    // In [1e-4, 1]: the width of that edge, which lies wholly below its step.
    highp float base_feather;
    // In [0, 1]: the n.l / 2 + 1/2 from which the shade has its first colour.
    highp float shade_step;
    // In [1e-4, 1]: the width of that edge, which lies wholly below its step.
    highp float shade_feather;
    // In [-0.5, 0.5]: larger weakens cast shadows.
    highp float shadow_level;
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
highp vec3 rl_shade_uts(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 light_color,
    highp float shadow,
    RlUts material
) {
    highp float facing = 0.5 * dot(normal, light) + 0.5;
    highp float level = 0.5 * clamp(shadow, 0.0, 1.0)
        + 0.5
        + min(max(material.shadow_level, -0.5), 0.5);
    highp float unshadowed = level > 0.001 ? min(level, 1.0) : RL_UTS_MIN_UNSHADOWED;
    highp float shallow = rl_uts_feather(facing, material.shade_step, material.shade_feather);
    highp float lit = rl_uts_feather(
        facing * unshadowed,
        material.base_step,
        material.base_feather
    );
    highp vec3 shade = mix(material.second_shade_color, material.first_shade_color, shallow);
    return light_color * mix(shade, material.base_color, lit);
}

// Internal: a ramp about border, which reach extends into the shadow.
highp float rl_liltoon_edge(
    highp float x,
    highp float border,
    highp float blur,
    highp float reach,
    highp float pixel_width
) {
    highp float middle = clamp(border, 0.0, 1.0);
    highp float half_width = 0.5 * clamp(blur, 0.0, 1.0);
    highp float start = clamp(middle - half_width - clamp(reach, 0.0, 1.0), 0.0, 1.0);
    highp float width = clamp(
        clamp(middle + half_width, 0.0, 1.0) - start + max(pixel_width, 0.0),
        0.0,
        1.0
    );
    return rl_linearstep(0.0, width, x - start);
}

// The material of shade_liltoon. The default colours are lilToon's, decoded from sRGB.
struct RlLilToon {
    // The surface's colour.
    highp vec3 albedo;
    // What multiplies the albedo in the first shadow.
    highp vec3 shadow_color;
    // In [0, 1]: the n.l / 2 + 1/2 at the middle of the first shadow's edge.
    highp float border;
    // In [0, 1]: the width of that edge.
    highp float blur;
    // What multiplies the albedo in the second shadow. For a colour with alpha, pass
    // mix(shadow_color, second_color, alpha).
    highp vec3 second_color;
    // In [0, 1]: the n.l / 2 + 1/2 at the middle of the second shadow's edge.
    highp float second_border;
    // In [0, 1]: the width of that edge.
    highp float second_blur;
    // In [0, 1]: how much the shadows count.
    highp float strength;
    // How much of each channel's light bleeds past the first edge, as red does in skin.
    highp vec3 border_color;
    // In [0, 1]: how far it bleeds.
    highp float border_range;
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
highp vec3 rl_shade_liltoon(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 light_color,
    highp float shadow,
    RlLilToon material,
    highp float pixel_width
) {
    highp float x = clamp(0.5 * dot(normal, light) + 0.5, 0.0, 1.0) * clamp(shadow, 0.0, 1.0);
    highp float lit = rl_liltoon_edge(x, material.border, material.blur, 0.0, pixel_width);
    highp float fringe = rl_liltoon_edge(
        x,
        material.border,
        material.blur,
        material.border_range,
        pixel_width
    );
    highp float shallow = rl_liltoon_edge(
        x,
        material.second_border,
        material.second_blur,
        0.0,
        pixel_width
    );
    highp vec3 bright = material.albedo * light_color;
    highp vec3 dark = min(
        bright,
        bright * mix(material.second_color, material.shadow_color, shallow)
    );
    highp vec3 shaded = dark + (bright - dark) * material.border_color * fringe;
    return mix(shaded, bright, mix(1.0, lit, clamp(material.strength, 0.0, 1.0)));
}

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
const highp float RL_MIN_ROUGHNESS = 0.045;

// three.js's floor under the visibility's divisor, which is 0 where both cosines are.
const highp float RL_MIN_MASKING = 1e-6;

// Keeps GGX's q finite for vectors of any length. Unit vectors give at most 4 before it is scaled.
const highp float RL_MAX_SPREAD = 10000.0;

// Internal: (1 - cos)^5.
highp float rl_schlick_weight(highp float cos_theta) {
    highp float m = clamp(1.0 - cos_theta, 0.0, 1.0);
    highp float m2 = m * m;
    return m2 * m2 * m;
}

// Internal: GGX's alpha, the square of a roughness in [0.045, 1].
highp float rl_ggx_alpha(highp float roughness) {
    highp float r = min(max(roughness, RL_MIN_ROUGHNESS), 1.0);
    return r * r;
}

// Internal: the divisor of ggx_visibility.
highp float rl_ggx_masking(highp float n_dot_l, highp float n_dot_v, highp float alpha) {
    highp float alpha_squared = alpha * alpha;
    highp float l = clamp(n_dot_l, 0.0, 1.0);
    highp float v = clamp(n_dot_v, 0.0, 1.0);
    highp float masked = sqrt(v * v * (1.0 - alpha_squared) + alpha_squared);
    highp float shadowed = sqrt(l * l * (1.0 - alpha_squared) + alpha_squared);
    return max(l * masked + v * shadowed, RL_MIN_MASKING);
}

// Internal: ggx without its Fresnel term.
highp float rl_ggx_lobe(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp float roughness
) {
    highp float alpha = rl_ggx_alpha(roughness);
    highp float n_dot_l = dot(normal, light);
    highp float n_dot_v = dot(normal, view);
    // The halfway vector is this times scale. Scaling one number at the end is cheaper than three
    // now.
    highp vec3 between = light + view;
    highp vec3 tilt = cross(normal, between);
    highp float along = n_dot_l + n_dot_v;
    highp float squared = dot(between, between) + RL_TINY_SQUARE;
    highp float scale = inversesqrt(squared);
    highp float masking = rl_ggx_masking(n_dot_l, n_dot_v, alpha);
    highp float unscaled = alpha * alpha * min(along * along, squared) + dot(tilt, tilt);
    // The q of ggx_distribution. For unit vectors, only rounding gets it below alpha^2.
    highp float facing = min(
        max(min(unscaled, RL_MAX_SPREAD) * (scale * scale), alpha * alpha),
        RL_MAX_SPREAD
    );
    highp float spread = along > 0.0 ? facing : 1.0;
    return 0.15915494 * alpha * alpha / (spread * spread * masking);
}

// The material of shade_gltf.
struct RlMetallicRoughness {
    // A dielectric's diffuse colour, or a metal's reflectance head-on.
    highp vec3 base_color;
    // In [0, 1]: from a dielectric to a metal.
    highp float metallic;
    // In [0.045, 1]: from a small, bright highlight to a broad one.
    highp float roughness;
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
highp vec3 rl_shade_gltf(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp vec3 light_color,
    highp float attenuation,
    RlMetallicRoughness material
) {
    highp float irradiance = attenuation * rl_lambert(normal, light);
    highp float grazing = rl_schlick_weight(rl_halfway_cosine(view, light, view));
    highp float lobe = rl_ggx_lobe(normal, light, view, material.roughness);
    // A mix would lose the digits of a dark metal, which the lobe's peak then magnifies.
    highp float metal = clamp(material.metallic, 0.0, 1.0);
    highp float plastic = clamp(1.0 - material.metallic, 0.0, 1.0);
    highp vec3 f0 = metal * material.base_color + 0.04 * plastic;
    highp vec3 diffuse = plastic * 0.3055775 * material.base_color;
    // Towards grazing angles, the plastic and the metal both turn into the white lobe.
    highp vec3 brdf = (f0 * lobe + diffuse) * (1.0 - grazing) + grazing * lobe;
    return irradiance * light_color * brdf;
}

// The floor under a sum of amplitudes that divides. It is reached only near an index of 0.
const highp float RL_MIN_AMPLITUDE = 1e-20;

// Internal: the share of power reflected between two admittances, ((a - b) / (a + b))^2.
highp float rl_reflected(highp float a, highp float b) {
    highp float amplitude = clamp(abs(a - b) / max(a + b, RL_MIN_AMPLITUDE), 0.0, 1.0);
    return amplitude * amplitude;
}

// The head-on reflectance of a dielectric in air: ((ior - 1) / (ior + 1))^2.
highp float rl_f0_from_ior(highp float ior) {
    return rl_reflected(max(ior, 0.0), 1.0);
}

// fresnel_schlick with a colour as f0.
highp vec3 rl_fresnel_schlick_rgb(highp float cos_theta, highp vec3 f0, highp float f90) {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
highp float rl_fresnel_schlick(highp float cos_theta, highp float f0, highp float f90) {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// What shade_gltf_layered adds to a material: KHR_materials_ior, _specular and _clearcoat.
struct RlGltfLayers {
    // The index of refraction of the dielectric and of the coat. Larger reflects more.
    highp float ior;
    // In [0, 1]: the strength of the dielectric's reflection.
    highp float specular;
    // Tints the dielectric's reflection head-on.
    highp vec3 specular_color;
    // In [0, 1]: the strength of a clear coat, such as a varnish.
    highp float clearcoat;
    // The coat's own roughness, which is taken to be at least 0.045.
    highp float clearcoat_roughness;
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
highp vec3 rl_shade_gltf_layered(
    highp vec3 normal,
    highp vec3 light,
    highp vec3 view,
    highp vec3 light_color,
    highp float attenuation,
    RlMetallicRoughness material,
    RlGltfLayers layers
) {
    highp float lobe = rl_ggx_lobe(normal, light, view, material.roughness);
    highp float v_dot_h = rl_halfway_cosine(view, light, view);
    highp float f0 = rl_f0_from_ior(layers.ior);
    highp vec3 tinted = clamp(f0 * layers.specular_color, 0.0, 1.0);
    highp vec3 fresnel = clamp(layers.specular, 0.0, 1.0)
        * rl_fresnel_schlick_rgb(v_dot_h, tinted, 1.0);
    highp vec3 dielectric = mix(material.base_color * 0.31830987, vec3(lobe), fresnel);
    highp vec3 metal = lobe * rl_fresnel_schlick_rgb(v_dot_h, material.base_color, 1.0);
    highp vec3 base = clamp(material.metallic, 0.0, 1.0) * metal
        + clamp(1.0 - material.metallic, 0.0, 1.0) * dielectric;
    highp float coat = rl_ggx_lobe(normal, light, view, layers.clearcoat_roughness);
    highp float coating = clamp(layers.clearcoat, 0.0, 1.0)
        * rl_fresnel_schlick(dot(normal, view), f0, 1.0);
    return attenuation * rl_lambert(normal, light) * light_color * mix(base, vec3(coat), coating);
}
