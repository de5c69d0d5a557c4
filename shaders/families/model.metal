#include <metal_stdlib>
using namespace metal;

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
constant float RL_TINY_SQUARE = 1e-34f;

// The smallest normal float. A GPU may take a smaller one for 0.
constant float RL_MIN_NORMAL = 1.1754944e-38f;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
constant float RL_MAX_EXPONENT = 120.0f;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
inline float3 rl_safe_normalize(float3 vector) {
    return vector * rsqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// Lambert's cosine law: saturate(n.l), with no 1 / pi.
inline float rl_lambert(float3 normal, float3 light) {
    return saturate(dot(normal, light));
}

// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
inline float rl_halfway_cosine(float3 normal, float3 light, float3 view) {
    float3 between = light + view;
    return dot(normal, between) * rsqrt(dot(between, between) + RL_TINY_SQUARE);
}

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
inline float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0f || base == 1.0f;
    return is_one ? 1.0f : (base > 0.0f ? power : 0.0f);
}

// The shape of a highlight: saturate(cosine)^shininess, with no mask for the unlit side.
inline float rl_specular_lobe(float cosine, float shininess) {
    // The power counts a negative base as 0.
    return rl_clamped_pow(min(cosine, 1.0f), shininess);
}

// Blinn's highlight: (n.h)^shininess, where h is halfway between the light and the view.
//
// It is 0 on the unlit side.
inline float rl_blinn_phong(float3 normal, float3 light, float3 view, float shininess) {
    bool lit = dot(normal, light) > 0.0f;
    float n_dot_h = rl_halfway_cosine(normal, light, view);
    return lit ? rl_specular_lobe(n_dot_h, shininess) : 0.0f;
}

// The material of shade_phong.
struct RlPhong {
    // The diffuse colour.
    float3 albedo;
    // The colour added everywhere.
    float3 ambient;
    // The highlight's exponent.
    float shininess;
};

// The default RlPhong.
inline RlPhong rl_default_phong() {
    return RlPhong{float3(0.8f), float3(0.1f), 50.0f};
}

// A whole surface under one white light, after wgld.org's per-pixel lighting sample.
//
// Unlike the original it normalises an interpolated normal, and has no highlight on the unlit side.
inline float3 rl_shade_phong(float3 normal, float3 light, float3 view, RlPhong material) {
    float3 n = rl_safe_normalize(normal);
    float3 diffuse = material.albedo * rl_lambert(n, light);
    float specular = rl_blinn_phong(n, light, view, material.shininess);
    return diffuse + specular + material.ambient;
}

// The floor under a width that divides. The largest arguments over it stay finite.
constant float RL_MIN_WIDTH = 1e-24f;

// Internal: 1 / width, and merely huge at 0. A loop can compute it once, and then multiply.
inline float rl_slope(float width) {
    return (width >= 0.0f ? 1.0f : -1.0f) / max(abs(width), RL_MIN_WIDTH);
}

// Internal: the S curve on [0, 1].
inline float rl_hermite(float t) {
    return t * t * (3.0f - 2.0f * t);
}

// Internal: smoothstep(0, 1, ramp).
inline float rl_cel_edge(float ramp) {
    return rl_hermite(saturate(ramp));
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
inline RlCel rl_default_cel() {
    return RlCel{0.5f, 0.5f, 0.02f, 0.01f, 0.05f, 0.1f, 0.1f, 0.6f, 0.1f};
}

// Internal: the edge of a cast shadow.
inline float rl_cel_unshadowed(float shadow, RlCel material) {
    return rl_cel_edge(shadow * rl_slope(material.edge_shadow));
}

// Internal: the edge of a light's reach.
inline float rl_cel_in_range(float attenuation, RlCel material) {
    return rl_cel_edge(attenuation * rl_slope(material.edge_attenuation));
}

// Internal: cel_exposure, from the light's cosine and cel_unshadowed.
inline float rl_cel_exposure_at(
    float n_dot_l,
    float attenuation,
    float unshadowed,
    RlCel material
) {
    return saturate(n_dot_l) * unshadowed * rl_cel_in_range(attenuation, material);
}

// How exposed a surface is to a light, in [0, 1]: what the three cel terms start from.
//
// shade_cel is light_color * (cel_diffuse + max(cel_specular, cel_rim)).
inline float rl_cel_exposure(
    float3 normal,
    float3 light,
    float attenuation,
    float shadow,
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
inline float rl_shininess_from_smoothness(float smoothness) {
    return exp2(10.0f * saturate(smoothness) + 1.0f);
}

// Internal: saturate(base)^exponent, where a band follows and so the corners need not be exact.
inline float rl_loose_pow(float base, float exponent) {
    return exp2(max(exponent, 0.0f) * log2(saturate(base) + RL_MIN_NORMAL));
}

// Internal: the highlight's lobe.
inline float rl_cel_lobe(float n_dot_h, RlCel material) {
    return rl_loose_pow(n_dot_h, rl_shininess_from_smoothness(material.smoothness));
}

// Internal: the highlight before banding, and before it is scaled by the smoothness.
inline float rl_cel_glint(
    float3 normal,
    float3 light,
    float3 view,
    float exposure,
    RlCel material
) {
    return rl_cel_lobe(rl_halfway_cosine(normal, light, view), material) * exposure;
}

// Internal: the edge between light and shade.
inline float rl_cel_tone(float exposure, RlCel material) {
    return rl_cel_edge(exposure * rl_slope(material.edge_diffuse));
}

// Internal: the glint times the smoothness at which the highlight's edge starts.
inline float rl_cel_specular_start(RlCel material) {
    return (1.0f - saturate(material.smoothness)) * material.edge_specular
        + material.edge_specular_offset;
}

// Internal: 0 at the start of the highlight's edge and 1 at its end.
inline float rl_cel_specular_ramp(float glint, RlCel material) {
    float s = saturate(material.smoothness);
    return (glint * s - rl_cel_specular_start(material)) * rl_slope(s * material.edge_specular);
}

// Internal: where the rim's edge starts.
inline float rl_cel_rim_start(RlCel material) {
    return material.edge_rim - 0.5f * max(material.edge_rim_offset, 0.0f);
}

// Internal: 0 at the start of the rim's edge and 1 at its end.
inline float rl_cel_rim_ramp(float n_dot_v, float exposure, RlCel material) {
    float lit = rl_loose_pow(exposure, material.rim_threshold);
    float past = max(1.0f - n_dot_v, 0.0f) * lit - rl_cel_rim_start(material);
    return past * rl_slope(max(material.edge_rim_offset, 0.0f));
}

// Internal: the brightness of a highlight or a rim, which only a lit surface has.
inline float rl_cel_shine(float ramp, float exposure, RlCel material) {
    return exposure > 0.0f ? saturate(material.smoothness) * rl_cel_edge(ramp) : 0.0f;
}

// Internal: the highlight or the rim, whichever is brighter.
inline float rl_cel_gloss(float exposure, float glint, float n_dot_v, RlCel material) {
    float specular = rl_cel_specular_ramp(glint, material);
    // The edge only rises, so one edge of the larger ramp serves both.
    float ramp = max(specular, rl_cel_rim_ramp(n_dot_v, exposure, material));
    return rl_cel_shine(ramp, exposure, material);
}

// Internal: the three terms together, for one light or for the sum of several.
inline float rl_cel_bands(float exposure, float glint, float n_dot_v, RlCel material) {
    return rl_cel_tone(exposure, material) + rl_cel_gloss(exposure, glint, n_dot_v, material);
}

// What one light adds in Robin Seibold's cel shader: a flat tone, and a highlight or a rim.
//
// The whole surface is albedo * (ambient + the sum over the lights). shadow is 1 in the light.
// Where the attenuation or the shadow is 0 the result is exactly 0, rim included.
//
// The attenuation only makes an edge: inside it the light has its whole colour. For a lamp in
// physical units, which is meant to be dimmed by distance, use shade_cel_physical.
inline float3 rl_shade_cel(
    float3 normal,
    float3 light,
    float3 view,
    float3 light_color,
    float attenuation,
    float shadow,
    RlCel material
) {
    float exposure = rl_cel_exposure(normal, light, attenuation, shadow, material);
    float glint = rl_cel_glint(normal, light, view, exposure, material);
    return light_color * rl_cel_bands(exposure, glint, dot(normal, view), material);
}

// shade_cel for a light in physical units: the attenuation dims it, and is not banded.
//
// The material's edge_attenuation is not used.
inline float3 rl_shade_cel_physical(
    float3 normal,
    float3 light,
    float3 view,
    float3 light_color,
    float attenuation,
    float shadow,
    RlCel material
) {
    float exposure = rl_lambert(normal, light) * rl_cel_unshadowed(shadow, material);
    float glint = rl_cel_glint(normal, light, view, exposure, material);
    float bands = rl_cel_bands(exposure, glint, dot(normal, view), material);
    return light_color * (max(attenuation, 0.0f) * bands);
}

// The cel shader's flat tone alone, from cel_exposure.
inline float rl_cel_diffuse(float exposure, RlCel material) {
    return rl_cel_tone(saturate(exposure), material);
}

// The cel shader's highlight alone, from cel_exposure.
inline float rl_cel_specular(
    float3 normal,
    float3 light,
    float3 view,
    float exposure,
    RlCel material
) {
    float glint = rl_cel_glint(normal, light, view, saturate(exposure), material);
    return rl_cel_shine(rl_cel_specular_ramp(glint, material), exposure, material);
}

// The cel shader's rim alone, from cel_exposure.
inline float rl_cel_rim(float3 normal, float3 view, float exposure, RlCel material) {
    float ramp = rl_cel_rim_ramp(dot(normal, view), exposure, material);
    return rl_cel_shine(ramp, exposure, material);
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
inline float rl_linearstep(float edge0, float edge1, float x) {
    float width = abs(edge1 - edge0);
    float past = (x - edge0) * (edge1 >= edge0 ? 1.0f : -1.0f);
    float ramp = saturate(past / max(width, RL_MIN_WIDTH));
    return past > width ? 1.0f : ramp;
}

// Tilts a normal by offset, which slides a rim or a highlight over the surface.
inline float3 rl_offset_normal(float3 normal, float3 offset) {
    return rl_safe_normalize(normal + offset);
}

// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
//
// It is 1 on back faces, and everywhere at power 0.
inline float rl_rim(float3 normal, float3 view, float power) {
    float facing = max(dot(normal, view), 0.0f);
    return rl_clamped_pow(1.0f - facing, power);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
inline float rl_smoothstep(float edge0, float edge1, float x) {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// GDQuest's banding of a rim value, from a hard edge at 0.4 to a soft one from 0.2 to 0.7.
//
// The softness is in [0, 1]. The result jumps by 1 - softness at 0.4.
inline float rl_rim_band(float value, float softness) {
    return mix(value >= 0.4f ? 1.0f : 0.0f, rl_smoothstep(0.2f, 0.7f, value), saturate(softness));
}

// GDQuest's ink line on the silhouette: 0 is ink and 1 is surface.
//
// The line thins as the key light, in [0, 1], grows. Size 0 draws none.
inline float rl_outline(float3 normal, float3 view, float size, float key) {
    float facing = saturate(dot(normal, view));
    return rl_smoothstep(0.45f, 0.47f, rl_clamped_pow(facing, size * (1.0f - saturate(key))));
}

// The material of shade_three_point.
struct RlThreePoint {
    // The surface's colour.
    float3 albedo;
    // The colour of the key light, which multiplies the albedo.
    float3 key_color;
    // The colour that the fill light adds.
    float3 fill_color;
    // The colour that the kick light adds.
    float3 kick_color;
    // What multiplies the albedo where the key light does not reach.
    float3 shadow_color;
    // The colour of the rim, on the kick light's side. Black is off.
    float3 rim_color;
    // Larger is a thinner rim.
    float rim_power;
    // In [0, 1]: from a hard rim to a soft one.
    float rim_softness;
    // Slides the rim, in view space.
    float3 rim_offset;
    // The colour that the highlight adds.
    float3 specular_color;
    // Scales the highlight before it is banded.
    float specular_size;
    // In [0, 1]: from a hard highlight to a soft one.
    float specular_softness;
    // The colour of the ink line.
    float3 outline_color;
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
inline RlThreePoint rl_default_three_point() {
    return RlThreePoint{
        float3(0.85f, 0.32f, 0.18f),
        float3(1.0f, 0.95f, 0.85f),
        float3(0.03f, 0.04f, 0.09f),
        float3(0.2f, 0.14f, 0.08f),
        float3(0.2f, 0.2f, 0.35f),
        float3(0.0f),
        3.0f,
        0.5f,
        float3(0.0f),
        float3(0.5f),
        0.4f,
        0.5f,
        float3(0.02f, 0.01f, 0.02f),
        0.0f,
        0.23f,
        0.29f,
        0.2f,
        0.81f,
        0.15f,
        0.31f
    };
}

// A whole surface in GDQuest's toon shader: key, fill and kick lights, and a rim that the kick
// light steers.
//
// normal and view are in view space. key, fill, kick and highlight say how much of each light
// arrives, in [0, 1]: lambert and blinn_phong will do.
inline float3 rl_shade_three_point(
    float3 normal,
    float3 view,
    float key,
    float fill,
    float kick,
    float highlight,
    RlThreePoint material
) {
    float keyed = rl_linearstep(material.key_edge0, material.key_edge1, saturate(key));
    float filled = rl_linearstep(material.fill_edge0, material.fill_edge1, saturate(fill));
    float kicked = rl_linearstep(material.kick_edge0, material.kick_edge1, saturate(kick));
    float3 base = material.albedo * max(keyed * material.key_color, material.shadow_color);
    float3 lit = base + filled * material.fill_color + kicked * material.kick_color;
    float edge = rl_rim(rl_offset_normal(normal, material.rim_offset), view, material.rim_power);
    float3 glow = kicked * rl_rim_band(edge, material.rim_softness) * material.rim_color;
    float glint = saturate(highlight) * material.specular_size;
    float hard = rl_smoothstep(0.17f, 0.18f, glint);
    float soft = rl_smoothstep(0.0f, 0.64f, glint);
    float3 shine = material.specular_color * mix(hard, soft, saturate(material.specular_softness));
    float uninked = rl_outline(normal, view, material.outline_size, key);
    return mix(material.outline_color, lit + glow + shine, uninked);
}

// The material of shade_mtoon.
struct RlMtoon {
    // The colour on the lit side.
    float3 lit_color;
    // The colour on the far side, which the light also multiplies.
    float3 shade_color;
    // Moves the edge. Larger is more lit.
    float shading_shift;
    // In [0, 1]: from a gradient all round to a hard edge.
    float shading_toony;
};

// The default RlMtoon.
inline RlMtoon rl_default_mtoon() {
    return RlMtoon{float3(1.0f), float3(0.0f), 0.0f, 0.9f};
}

// Internal: 0 where a surface has the shade colour, and 1 where it has the lit colour.
inline float rl_mtoon_lit(float3 normal, float3 light, RlMtoon material) {
    float half_width = 1.0f - saturate(material.shading_toony);
    float shifted = dot(normal, light) + material.shading_shift;
    return rl_linearstep(-half_width, half_width, shifted);
}

// What one light adds in MToon 1.0: the lit colour, the shade colour, or a blend.
//
// The whole surface is the sum over the lights + mtoon_ambient + emission + mtoon_rim. Where the
// attenuation is 0 the result is exactly 0, so a shadow multiplied into it would be black. For a
// light that casts shadows use shade_mtoon_shadowed.
inline float3 rl_shade_mtoon(
    float3 normal,
    float3 light,
    float3 light_color,
    float attenuation,
    RlMtoon material
) {
    float lit = rl_mtoon_lit(normal, light, material);
    return attenuation * light_color * mix(material.shade_color, material.lit_color, lit);
}

// shade_mtoon under a cast shadow, which has the shade colour, as in three-vrm.
//
// shadow is 1 in the light and 0 in shadow. three-vrm divides the light's colour by pi. UniVRM
// shadows its main light in this way, and its other lights to black.
inline float3 rl_shade_mtoon_shadowed(
    float3 normal,
    float3 light,
    float3 light_color,
    float attenuation,
    float shadow,
    RlMtoon material
) {
    float lit = shadow * rl_mtoon_lit(normal, light, material);
    return attenuation * light_color * mix(material.shade_color, material.lit_color, lit);
}

// MToon's ambient term, which evens out the light from different directions.
//
// The three ambients are your own light probe's, along the normal, +y and -y. gi_equalization is in
// [0, 1], and usually 0.9.
inline float3 rl_mtoon_ambient(
    float3 lit_color,
    float3 ambient,
    float3 ambient_up,
    float3 ambient_down,
    float gi_equalization
) {
    float3 even = 0.5f * (ambient_up + ambient_down);
    return lit_color * mix(ambient, even, saturate(gi_equalization));
}

// MToon's rim, which lift spreads inwards: saturate(1 - n.v + lift)^power.
//
// Power 0 gives 1 also head-on, where the specification's sample code gives 0.
inline float rl_rim_lifted(float3 normal, float3 view, float power, float lift) {
    return rl_clamped_pow(saturate(1.0f - dot(normal, view) + lift), power);
}

// The material of mtoon_rim.
struct RlMtoonRim {
    // The colour of the parametric rim. Black is off.
    float3 rim_color;
    // Larger is a thinner rim.
    float power;
    // Spreads the rim inwards.
    float lift;
    // Multiplies the rim and the matcap.
    float3 rim_mask;
    // In [0, 1]: from glowing by itself to being multiplied by the lighting.
    float rim_lighting_mix;
};

// The default RlMtoonRim.
inline RlMtoonRim rl_default_mtoon_rim() {
    return RlMtoonRim{float3(0.0f), 5.0f, 0.0f, float3(1.0f), 1.0f};
}

// MToon's rim and matcap, once for the whole surface.
//
// matcap is the texture's colour at matcap_uv, or black. lighting is the sum of the arriving light
// colours and the ambient, without albedo or shadows.
inline float3 rl_mtoon_rim(
    float3 normal,
    float3 view,
    float3 matcap,
    float3 lighting,
    RlMtoonRim material
) {
    float edge = rl_rim_lifted(normal, view, material.power, material.lift);
    float3 light = mix(float3(1.0f), lighting, saturate(material.rim_lighting_mix));
    return (material.rim_color * edge + matcap) * material.rim_mask * light;
}

// MToon 1.0's shading_toony for a VRM 0.x material.
//
// The shift is in [-1, 1] and the toony in [0, 1].
inline float rl_mtoon_toony_from_vrm0(float shade_shift, float shade_toony) {
    return mix(saturate(shade_toony), 1.0f, saturate(0.5f + 0.5f * shade_shift));
}

// MToon 1.0's shading_shift for a VRM 0.x material.
inline float rl_mtoon_shift_from_vrm0(float shade_shift, float shade_toony) {
    float toony = rl_mtoon_toony_from_vrm0(shade_shift, shade_toony);
    return -min(max(shade_shift, -1.0f), 1.0f) - (1.0f - toony);
}

// A toon edge: 0 below threshold and 1 above it, blended over a width of softness.
//
// At softness 0 the threshold itself gives 0. In a fragment shader, fwidth(x) as the softness gives
// an edge one pixel wide.
inline float rl_band(float x, float threshold, float softness) {
    float half_width = 0.5f * max(softness, 0.0f);
    return rl_smoothstep(-half_width, half_width, x - threshold);
}

// The material of shade_roystan.
struct RlRoystan {
    // The surface's colour, which multiplies everything.
    float3 albedo;
    // The light that arrives everywhere.
    float3 ambient;
    // The colour of the highlight.
    float3 specular_color;
    // The square root of the highlight's exponent.
    float glossiness;
    // The colour of the rim.
    float3 rim_color;
    // Where the rim's edge is. Larger is a thinner rim.
    float rim_amount;
    // How quickly the rim ends as the surface turns from the light.
    float rim_threshold;
};

// The default RlRoystan.
inline RlRoystan rl_default_roystan() {
    return RlRoystan{
        float3(0.13f, 0.3f, 0.8f),
        float3(0.4f),
        float3(0.9f),
        32.0f,
        float3(1.0f),
        0.716f,
        0.1f
    };
}

// A whole surface in Roystan's toon shader, under one directional light.
//
// shadow is 1 in the light. The unlit side has no rim, even at a threshold of 0.
inline float3 rl_shade_roystan(
    float3 normal,
    float3 light,
    float3 view,
    float3 light_color,
    float shadow,
    RlRoystan material
) {
    float n_dot_l = dot(normal, light);
    float lit = rl_smoothstep(0.0f, 0.01f, n_dot_l * shadow);
    float shininess = material.glossiness * material.glossiness;
    float lobe = rl_specular_lobe(rl_halfway_cosine(normal, light, view) * lit, shininess);
    float3 specular = material.specular_color * rl_smoothstep(0.005f, 0.01f, lobe);
    float edge = (1.0f - dot(normal, view))
        * rl_clamped_pow(saturate(n_dot_l), material.rim_threshold);
    float rim = n_dot_l > 0.0f ? rl_band(edge, material.rim_amount, 0.02f) : 0.0f;
    return material.albedo
        * (lit * light_color + material.ambient + specular + material.rim_color * rim);
}

// Godot's floor under the lit end of the toon edge, which keeps the edge from having no width.
constant float RL_GODOT_MIN_TOON_EDGE = 0.01f;

// Godot's floor under the base of its rim's power, which it also keeps as far below 1.
constant float RL_GODOT_MIN_RIM = 1e-4f;

// The material of shade_godot_toon.
struct RlGodotToon {
    // The surface's colour. Here it only tints the rim.
    float3 albedo;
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
inline RlGodotToon rl_default_godot_toon() {
    return RlGodotToon{float3(1.0f), 1.0f, 1.0f, 0.0f, 0.5f};
}

// What one light adds in Godot 4's toon diffuse, toon specular and rim.
//
// Godot adds all three to its diffuse sum, and later multiplies that by albedo * (1 - metallic): do
// the same. light_color is its LIGHT_COLOR, with the factor pi. attenuation is without the shadow,
// which is in [0, 1] and 1 in the light.
//
// The highlight and the rim have no 1 / pi and no mask for the unlit side, and the rim ignores the
// shadow. At a roughness of 0 or 1 there is no highlight. The light's size is 0.
inline float3 rl_shade_godot_toon(
    float3 normal,
    float3 light,
    float3 view,
    float3 light_color,
    float attenuation,
    float shadow,
    RlGodotToon material
) {
    float n_dot_l = dot(normal, light);
    float n_dot_v = dot(normal, view);
    float r = saturate(material.roughness);
    float diffuse = 0.31830987f * rl_smoothstep(-r, max(r, RL_GODOT_MIN_TOON_EDGE), n_dot_l);
    float gloss = (1.0f - r) * (1.0f - r);
    float mirrored = min(max(2.0f * n_dot_l * n_dot_v - dot(light, view), -1.0f), 1.0f);
    float highlight = r > 0.0f ? gloss * rl_band(mirrored, gloss, r) : 0.0f;
    float edge = min(max(1.0f - n_dot_v, RL_GODOT_MIN_RIM), 0.9999f);
    float3 tint = mix(float3(1.0f), material.albedo, saturate(material.rim_tint));
    float3 glow = material.rim * rl_clamped_pow(edge, 16.0f * (1.0f - r)) * tint;
    float direct = saturate(shadow) * (diffuse + material.specular_amount * highlight);
    return attenuation * light_color * (direct + glow);
}

// What one light adds in three.js's MeshToonMaterial with no gradient map: two flat tones.
//
// The edge is at n.l = 0.4, the far side keeps 0.7 of the light, and all is divided by pi.
// pixel_width is the edge's width in n.l / 2 + 1/2: three.js passes half of fwidth(n.l), and 0 is a
// hard edge. A cast shadow is black, so multiply it into the attenuation.
inline float3 rl_shade_threejs_toon(
    float3 normal,
    float3 light,
    float3 light_color,
    float attenuation,
    float3 albedo,
    float pixel_width
) {
    float lit = rl_band(0.5f * dot(normal, light) + 0.5f, 0.7f, pixel_width);
    return 0.31830987f * attenuation * mix(0.7f, 1.0f, lit) * light_color * albedo;
}

// The Unity Toon Shader's narrowest feather, which it divides by.
constant float RL_UTS_MIN_FEATHER = 1e-4f;

// The least share of the light that the Unity Toon Shader leaves in a cast shadow.
constant float RL_UTS_MIN_UNSHADOWED = 1e-4f;

// Internal: a ramp of this width that reaches 1 at end.
inline float rl_uts_feather(float x, float end, float width) {
    return saturate(1.0f + (x - saturate(end)) / min(max(width, RL_UTS_MIN_FEATHER), 1.0f));
}

// The material of shade_uts.
struct RlUts {
    // The colour in the light.
    float3 base_color;
    // The colour in the shade.
    float3 first_shade_color;
    // The colour deep in the shade.
    float3 second_shade_color;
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
inline RlUts rl_default_uts() {
    return RlUts{float3(1.0f), float3(1.0f), float3(1.0f), 0.5f, 1e-4f, 0.0f, 1e-4f, 0.0f};
}

// What the main light adds in the Unity Toon Shader: a base colour and two shades.
//
// This is its "double shade with feather" in URP, with white position maps. shadow is in [0, 1],
// and 1 in the light. A full shadow only halves n.l / 2 + 1/2, so it leaks light at a base step
// below 0.5, and it never moves the second shade's edge. For that shader's light filter, which is
// on by default, pass saturate(light_color).
inline float3 rl_shade_uts(
    float3 normal,
    float3 light,
    float3 light_color,
    float shadow,
    RlUts material
) {
    float facing = 0.5f * dot(normal, light) + 0.5f;
    float level = 0.5f * saturate(shadow) + 0.5f + min(max(material.shadow_level, -0.5f), 0.5f);
    float unshadowed = level > 0.001f ? min(level, 1.0f) : RL_UTS_MIN_UNSHADOWED;
    float shallow = rl_uts_feather(facing, material.shade_step, material.shade_feather);
    float lit = rl_uts_feather(facing * unshadowed, material.base_step, material.base_feather);
    float3 shade = mix(material.second_shade_color, material.first_shade_color, shallow);
    return light_color * mix(shade, material.base_color, lit);
}

// Internal: a ramp about border, which reach extends into the shadow.
inline float rl_liltoon_edge(float x, float border, float blur, float reach, float pixel_width) {
    float middle = saturate(border);
    float half_width = 0.5f * saturate(blur);
    float start = saturate(middle - half_width - saturate(reach));
    float width = saturate(saturate(middle + half_width) - start + max(pixel_width, 0.0f));
    return rl_linearstep(0.0f, width, x - start);
}

// The material of shade_liltoon. The default colours are lilToon's, decoded from sRGB.
struct RlLilToon {
    // The surface's colour.
    float3 albedo;
    // What multiplies the albedo in the first shadow.
    float3 shadow_color;
    // In [0, 1]: the n.l / 2 + 1/2 at the middle of the first shadow's edge.
    float border;
    // In [0, 1]: the width of that edge.
    float blur;
    // What multiplies the albedo in the second shadow. For a colour with alpha, pass
    // mix(shadow_color, second_color, alpha).
    float3 second_color;
    // In [0, 1]: the n.l / 2 + 1/2 at the middle of the second shadow's edge.
    float second_border;
    // In [0, 1]: the width of that edge.
    float second_blur;
    // In [0, 1]: how much the shadows count.
    float strength;
    // How much of each channel's light bleeds past the first edge, as red does in skin.
    float3 border_color;
    // In [0, 1]: how far it bleeds.
    float border_range;
};

// The default RlLilToon.
inline RlLilToon rl_default_lil_toon() {
    return RlLilToon{
        float3(1.0f),
        float3(0.638f, 0.538f, 0.692f),
        0.5f,
        0.1f,
        float3(0.42f, 0.393f, 0.587f),
        0.15f,
        0.1f,
        1.0f,
        float3(1.0f, 0.01f, 0.0f),
        0.08f
    };
}

// What the main light adds in lilToon: two shadows, and a coloured fringe along the first.
//
// The edges are ramps in x = saturate(n.l / 2 + 1/2) * shadow. pixel_width, fwidth(x) or 0, widens
// each on its lit side. A shadow is never brighter than the light.
//
// shadow is in [0, 1], and 1 in the light. lilToon ignores cast shadows by default: pass 1, or
// mix(1, shadow, receive). Its third shadow, masks, contrast, environment light and limits on the
// light's colour are left out.
inline float3 rl_shade_liltoon(
    float3 normal,
    float3 light,
    float3 light_color,
    float shadow,
    RlLilToon material,
    float pixel_width
) {
    float x = saturate(0.5f * dot(normal, light) + 0.5f) * saturate(shadow);
    float lit = rl_liltoon_edge(x, material.border, material.blur, 0.0f, pixel_width);
    float fringe = rl_liltoon_edge(
        x,
        material.border,
        material.blur,
        material.border_range,
        pixel_width
    );
    float shallow = rl_liltoon_edge(
        x,
        material.second_border,
        material.second_blur,
        0.0f,
        pixel_width
    );
    float3 bright = material.albedo * light_color;
    float3 dark = min(bright, bright * mix(material.second_color, material.shadow_color, shallow));
    float3 shaded = dark + (bright - dark) * material.border_color * fringe;
    return mix(shaded, bright, mix(1.0f, lit, saturate(material.strength)));
}

// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has no
// width and no finite height.
constant float RL_MIN_ROUGHNESS = 0.045f;

// three.js's floor under the visibility's divisor, which is 0 where both cosines are.
constant float RL_MIN_MASKING = 1e-6f;

// Keeps GGX's q finite for vectors of any length. Unit vectors give at most 4 before it is scaled.
constant float RL_MAX_SPREAD = 10000.0f;

// Internal: (1 - cos)^5.
inline float rl_schlick_weight(float cos_theta) {
    float m = saturate(1.0f - cos_theta);
    float m2 = m * m;
    return m2 * m2 * m;
}

// Internal: GGX's alpha, the square of a roughness in [0.045, 1].
inline float rl_ggx_alpha(float roughness) {
    float r = min(max(roughness, RL_MIN_ROUGHNESS), 1.0f);
    return r * r;
}

// Internal: the divisor of ggx_visibility.
inline float rl_ggx_masking(float n_dot_l, float n_dot_v, float alpha) {
    float alpha_squared = alpha * alpha;
    float l = saturate(n_dot_l);
    float v = saturate(n_dot_v);
    float masked = sqrt(v * v * (1.0f - alpha_squared) + alpha_squared);
    float shadowed = sqrt(l * l * (1.0f - alpha_squared) + alpha_squared);
    return max(l * masked + v * shadowed, RL_MIN_MASKING);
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

// The material of shade_gltf.
struct RlMetallicRoughness {
    // A dielectric's diffuse colour, or a metal's reflectance head-on.
    float3 base_color;
    // In [0, 1]: from a dielectric to a metal.
    float metallic;
    // In [0.045, 1]: from a small, bright highlight to a broad one.
    float roughness;
};

// The default RlMetallicRoughness.
inline RlMetallicRoughness rl_default_metallic_roughness() {
    return RlMetallicRoughness{float3(1.0f), 1.0f, 1.0f};
}

// What one light adds to glTF's metallic-roughness material: a blend of a plastic and a metal.
//
// This is Appendix B of glTF 2.0 as Khronos's Sample Renderer evaluates it. The plastic is
// mix(base_color / pi, lobe, F), with Schlick's F from 0.04; the metal is ggx with the base colour
// as f0. Engines that blend f0 by metallic first give other numbers. The result includes n.l, and
// is exactly 0 on the unlit side. The floor on the roughness is rimlight's.
inline float3 rl_shade_gltf(
    float3 normal,
    float3 light,
    float3 view,
    float3 light_color,
    float attenuation,
    RlMetallicRoughness material
) {
    float irradiance = attenuation * rl_lambert(normal, light);
    float grazing = rl_schlick_weight(rl_halfway_cosine(view, light, view));
    float lobe = rl_ggx_lobe(normal, light, view, material.roughness);
    // A mix would lose the digits of a dark metal, which the lobe's peak then magnifies.
    float metal_ = saturate(material.metallic);
    float plastic = saturate(1.0f - material.metallic);
    float3 f0 = metal_ * material.base_color + 0.04f * plastic;
    float3 diffuse = plastic * 0.3055775f * material.base_color;
    // Towards grazing angles, the plastic and the metal both turn into the white lobe.
    float3 brdf = (f0 * lobe + diffuse) * (1.0f - grazing) + grazing * lobe;
    return irradiance * light_color * brdf;
}

// The floor under a sum of amplitudes that divides. It is reached only near an index of 0.
constant float RL_MIN_AMPLITUDE = 1e-20f;

// Internal: the share of power reflected between two admittances, ((a - b) / (a + b))^2.
inline float rl_reflected(float a, float b) {
    float amplitude = saturate(abs(a - b) / max(a + b, RL_MIN_AMPLITUDE));
    return amplitude * amplitude;
}

// The head-on reflectance of a dielectric in air: ((ior - 1) / (ior + 1))^2.
inline float rl_f0_from_ior(float ior) {
    return rl_reflected(max(ior, 0.0f), 1.0f);
}

// fresnel_schlick with a colour as f0.
inline float3 rl_fresnel_schlick_rgb(float cos_theta, float3 f0, float f90) {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
//
// cos_theta is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It is clamped
// to [0, 1].
inline float rl_fresnel_schlick(float cos_theta, float f0, float f90) {
    return (f90 - f0) * rl_schlick_weight(cos_theta) + f0;
}

// What shade_gltf_layered adds to a material: KHR_materials_ior, _specular and _clearcoat.
struct RlGltfLayers {
    // The index of refraction of the dielectric and of the coat. Larger reflects more.
    float ior;
    // In [0, 1]: the strength of the dielectric's reflection.
    float specular;
    // Tints the dielectric's reflection head-on.
    float3 specular_color;
    // In [0, 1]: the strength of a clear coat, such as a varnish.
    float clearcoat;
    // The coat's own roughness, which is taken to be at least 0.045.
    float clearcoat_roughness;
};

// The default RlGltfLayers.
inline RlGltfLayers rl_default_gltf_layers() {
    return RlGltfLayers{1.5f, 1.0f, float3(1.0f), 0.0f, 0.0f};
}

// shade_gltf with an index of refraction, a tinted reflection and a clear coat.
//
// It follows Khronos's Sample Renderer where that leaves the extensions' text: the coat has the
// base's index and not 1.5, and the reflection dims each diffuse channel by itself. With the
// default layers it is shade_gltf, up to rounding.
inline float3 rl_shade_gltf_layered(
    float3 normal,
    float3 light,
    float3 view,
    float3 light_color,
    float attenuation,
    RlMetallicRoughness material,
    RlGltfLayers layers
) {
    float lobe = rl_ggx_lobe(normal, light, view, material.roughness);
    float v_dot_h = rl_halfway_cosine(view, light, view);
    float f0 = rl_f0_from_ior(layers.ior);
    float3 tinted = saturate(f0 * layers.specular_color);
    float3 fresnel = saturate(layers.specular) * rl_fresnel_schlick_rgb(v_dot_h, tinted, 1.0f);
    float3 dielectric = mix(material.base_color * 0.31830987f, float3(lobe), fresnel);
    float3 metal_ = lobe * rl_fresnel_schlick_rgb(v_dot_h, material.base_color, 1.0f);
    float3 base = saturate(material.metallic) * metal_
        + saturate(1.0f - material.metallic) * dielectric;
    float coat = rl_ggx_lobe(normal, light, view, layers.clearcoat_roughness);
    float coating = saturate(layers.clearcoat) * rl_fresnel_schlick(dot(normal, view), f0, 1.0f);
    return attenuation * rl_lambert(normal, light) * light_color * mix(base, float3(coat), coating);
}
