//! What is exactly so whatever the other arguments are: clamps, and chosen zeros and ones.

use crate::support::{draw, everywhere, find, set};
use rimlight::catalog::{self, Function};
use rimlight::kit;

const ROWS: usize = 200;

/// Functions, a parameter, and the interval to which they clamp it. `*` ends a prefix.
#[rustfmt::skip]
const CLAMPS: &[(&str, &str, f32, Option<f32>)] = &[
    ("pow", "base", 0.0, None),
    ("band", "softness", 0.0, None),
    ("bands rim_band", "softness", 0.0, Some(1.0)),
    ("bands", "x", 0.0, Some(1.0)),
    ("bands", "count", 2.0, None),
    ("posterize", "steps", 1.0, None),
    ("fresnel_schlick* fresnel_conductor* fresnel_f82*", "cos_theta", 0.0, Some(1.0)),
    ("fresnel_dielectric", "cos_theta", -1.0, Some(1.0)),
    ("fresnel_dielectric fresnel_conductor*", "eta", 0.0, None),
    ("fresnel_conductor*", "k", 0.0, None),
    ("f0_from_ior", "ior", 0.0, None),
    ("ior_from_f0", "f0", 0.0, Some(1.0)),
    ("rim rim_two_sided rim_lifted rim_glow mtoon_rim", "power", 0.0, None),
    ("outline", "size", 0.0, None),
    ("outline shade_three_point", "key", 0.0, Some(1.0)),
    ("wrap_lambert", "wrap", 0.0, Some(1.0)),
    ("specular_lobe", "cosine", 0.0, Some(1.0)),
    ("specular_lobe blinn_phong* phong shade_phong", "shininess", 0.0, None),
    ("shininess_from_smoothness shade_cel* cel_specular cel_rim", "smoothness", 0.0, Some(1.0)),
    ("attenuation_*", "distance", 0.0, None),
    ("attenuation_windowed attenuation_g* attenuation_urp attenuation_threejs", "range", 0.0, None),
    ("point_light spot_light", "range", 0.0, None),
    ("attenuation_godot3 spot_godot", "decay", 0.0, None),
    ("cel_diffuse cel_specular cel_rim", "exposure", 0.0, Some(1.0)),
    ("shade_cel* cel_rim shade_roystan", "rim_threshold", 0.0, None),
    ("shade_cel* cel_rim", "edge_rim_offset", 0.0, None),
    ("shade_three_point", "fill", 0.0, Some(1.0)),
    ("shade_three_point", "kick", 0.0, Some(1.0)),
    ("shade_three_point", "highlight", 0.0, Some(1.0)),
    ("shade_three_point", "rim_softness", 0.0, Some(1.0)),
    ("shade_three_point", "specular_softness", 0.0, Some(1.0)),
    ("shade_mtoon*", "shading_toony", 0.0, Some(1.0)),
    ("mtoon_ambient", "gi_equalization", 0.0, Some(1.0)),
    ("mtoon_rim", "rim_lighting_mix", 0.0, Some(1.0)),
    ("mtoon_toony_from_vrm0 mtoon_shift_from_vrm0", "shade_shift", -1.0, Some(1.0)),
    ("mtoon_toony_from_vrm0 mtoon_shift_from_vrm0", "shade_toony", 0.0, Some(1.0)),
    ("tonemap_reinhard tonemap_neutral", "color", 0.0, None),
    ("ggx* shininess_from_roughness shade_gltf", "roughness", 0.04, Some(1.0)),
    ("burley oren_nayar charlie_sheen filtered_roughness shade_godot_toon", "roughness", 0.0, Some(1.0)),
    ("ggx_distribution", "cosine", 0.0, Some(1.0)),
    ("ggx_visibility", "n_dot_l", 0.0, Some(1.0)),
    ("ggx_visibility", "n_dot_v", 0.0, Some(1.0)),
    ("ggx_anisotropic", "anisotropy", 0.0, Some(1.0)),
    ("roughness_from_shininess toksvig_shininess kajiya_kay", "shininess", 0.0, None),
    ("toksvig_shininess", "normal_length", 0.0, Some(1.0)),
    ("filtered_roughness", "variance", 0.0, Some(1.0)),
    ("filtered_roughness uts_rim", "threshold", 0.0, Some(1.0)),
    ("uts_highlight uts_rim", "size", 0.0, Some(1.0)),
    ("uts_highlight uts_rim hair_band", "softness", 0.0, Some(1.0)),
    ("face_shadow depth_rim halftone hatch", "softness", 0.0, None),
    ("uts_rim", "light_mask", 0.0, Some(1.0)),
    ("uts_rim", "light_mask_level", 0.0, Some(0.5)),
    ("metal_look", "matcap_color", 0.0, Some(1.0)),
    ("metal_look", "metalness", 0.0, Some(1.0)),
    ("angel_ring_uv", "offset_u", 0.0, Some(0.5)),
    ("angel_ring_uv", "offset_v", 0.0, Some(1.0)),
    ("hair_band", "highlight", 0.0, Some(1.0)),
    ("hair_band", "shadow_strength", 0.0, Some(1.0)),
    ("halftone hatch", "value", 0.0, Some(1.0)),
    ("hull_offset_*", "width", 0.0, None),
    ("hull_offset_screen", "depth", 0.0, None),
    ("hull_offset_screen", "projection_scale", 0.0, None),
    ("attenuation_threejs_legacy attenuation_unity_quadratic", "range", 0.0, None),
    ("attenuation_threejs_legacy spot_godot3", "decay", 0.0, None),
    ("spot_opengl", "exponent", 0.0, None),
    ("shade_godot_toon shade_uts shade_liltoon", "shadow", 0.0, Some(1.0)),
    ("shade_threejs_toon shade_liltoon", "pixel_width", 0.0, None),
    ("shade_gltf", "metallic", 0.0, Some(1.0)),
    ("shade_godot_toon", "rim_tint", 0.0, Some(1.0)),
    ("shade_uts", "base_step", 0.0, Some(1.0)),
    ("shade_uts", "shade_step", 0.0, Some(1.0)),
    ("shade_uts", "base_feather", 0.0, Some(1.0)),
    ("shade_uts", "shade_feather", 0.0, Some(1.0)),
    ("shade_uts", "shadow_level", -0.5, Some(0.5)),
    ("shade_liltoon", "border", 0.0, Some(1.0)),
    ("shade_liltoon", "blur", 0.0, Some(1.0)),
    ("shade_liltoon", "second_border", 0.0, Some(1.0)),
    ("shade_liltoon", "second_blur", 0.0, Some(1.0)),
    ("shade_liltoon", "strength", 0.0, Some(1.0)),
    ("shade_liltoon", "border_range", 0.0, Some(1.0)),
];

/// Functions, some of their arguments, and the result that those decide.
#[rustfmt::skip]
const CONSTANTS: &[(&str, &str, f64)] = &[
    ("pow", "exponent=0", 1.0),
    ("pow", "base=1", 1.0),
    ("bands", "x=0", 0.0),
    ("bands posterize", "x=1", 1.0),
    ("fresnel_dielectric", "eta=1", 0.0),
    ("fresnel_dielectric", "eta=0", 1.0),
    ("fresnel_dielectric", "cos_theta=0", 1.0),
    ("fresnel_conductor*", "eta=1 k=0", 0.0),
    ("fresnel_conductor*", "eta=0 k=0", 1.0),
    ("rim rim_two_sided rim_lifted", "power=0", 1.0),
    ("rim rim_lifted", "normal=0,0,1 view=0.6,0,-0.8", 1.0),
    ("rim rim_two_sided", "normal=0,0,1 view=0,0,1", 0.0),
    ("outline", "size=0", 1.0),
    ("outline", "key=1", 1.0),
    ("pulse", "time=0", 0.0),
    ("specular_lobe", "shininess=0", 1.0),
    ("specular_lobe", "cosine=1", 1.0),
    ("specular_lobe", "cosine=0", 0.0),
    ("lambert blinn_phong phong shade_cel* cel_exposure", "normal=0,0,1 light=1,0,0", 0.0),
    ("lambert blinn_phong phong shade_cel* cel_exposure", "normal=0,0,1 light=0.8,0,-0.6", 0.0),
    ("blinn_phong phong", "normal=0,0,1 light=1,0,0 shininess=0", 0.0),
    ("blinn_phong phong", "normal=0,0,1 light=0.6,0,0.8 shininess=0", 1.0),
    ("attenuation_windowed attenuation_g* attenuation_urp", "range=0", 0.0),
    ("attenuation_windowed attenuation_g* attenuation_urp attenuation_threejs", "distance=41 range=41", 0.0),
    ("attenuation_windowed attenuation_g* attenuation_urp attenuation_threejs", "distance=1e12", 0.0),
    ("attenuation_windowed attenuation_g* attenuation_urp attenuation_threejs", "distance=0.001 range=0.001", 0.0),
    ("attenuation_godot* attenuation_threejs", "distance=20 decay=0", 0.0),
    ("attenuation_godot* attenuation_threejs", "distance=20 decay=-1e6", 0.0),
    ("attenuation_threejs", "range=0 decay=0", 1.0),
    ("spot_gltf spot_bevy spot_threejs spot_godot", "cos_angle=0.5 cos_outer=0.5", 0.0),
    ("spot_gltf spot_bevy spot_threejs", "cos_angle=-1 cos_inner=0.8 cos_outer=0.9", 0.0),
    ("spot_gltf spot_bevy spot_threejs", "cos_angle=0.85 cos_inner=0.8 cos_outer=0.9", 0.0),
    ("spot_gltf spot_bevy spot_threejs", "cos_angle=0.95 cos_inner=0.8 cos_outer=0.9", 1.0),
    ("shade_mtoon_shadowed", "shadow=0 attenuation=1 light_color=1 shade_color=0.25", 0.25),
    ("spot_godot", "cos_outer=1", 0.0),
    ("spot_godot", "cos_angle=0.8 decay=0", 1.0),
    ("shade_cel* cel_exposure shade_mtoon*", "attenuation=0", 0.0),
    ("shade_cel* cel_exposure", "shadow=0", 0.0),
    ("shade_cel*", "attenuation=0 edge_attenuation=0 edge_diffuse=0 rim_threshold=0 edge_rim=-1", 0.0),
    ("shade_cel*", "shadow=0 edge_shadow=0 edge_specular_offset=-1", 0.0),
    ("cel_diffuse cel_specular cel_rim", "exposure=0 rim_threshold=0 edge_rim=-1 edge_specular_offset=-1", 0.0),
    ("cel_specular cel_rim", "smoothness=0", 0.0),
    ("shade_roystan", "normal=0,0,1 light=1,0,0 ambient=0 rim_threshold=0 rim_amount=-1", 0.0),
    ("tonemap_*", "color=0", 0.0),
    ("shininess_from_roughness", "roughness=1", 0.0),
    ("toksvig_shininess", "normal_length=0", 0.0),
    ("filtered_roughness", "roughness=1", 1.0),
    ("filtered_roughness", "roughness=0 variance=0", 0.0),
    ("ggx_anisotropic", "normal=0,0,1 light=0.6,0,-0.8 view=0,0.8,0.6", 0.0),
    ("uts_highlight", "size=0 softness=0", 0.0),
    ("kajiya_kay", "light=0.6,0,0.8 view=-0.6,0,-0.8", 1.0),
    ("hair_band", "height=0.41", 0.0),
    ("hair_band", "height=0.59", 0.0),
    ("face_shadow", "sample_left=0 sample_right=0 softness=0", 0.0),
    ("halftone hatch", "value=0", 0.0),
    ("halftone hatch", "value=1", 1.0),
    ("hull_offset_*", "normal=0", 0.0),
    ("attenuation_threejs_legacy", "range=0", 1.0),
    ("attenuation_threejs_legacy", "decay=0", 1.0),
    ("attenuation_unity_quadratic", "range=0", 0.0),
    ("attenuation_unity_quadratic attenuation_threejs_legacy", "distance=41 range=41", 0.0),
    ("attenuation_unity_quadratic attenuation_threejs_legacy", "distance=0.001 range=0.001", 0.0),
    ("spot_opengl", "cos_angle=-0.5 cos_cutoff=-1", 1.0),
    ("spot_opengl", "cos_angle=0.5 cos_cutoff=0.5 exponent=0", 1.0),
    ("spot_godot3", "cos_angle=0.5 cos_outer=0.5", 0.0),
    ("spot_godot3", "cos_outer=1", 0.0),
    ("spot_godot3", "decay=0", 0.0),
    ("shade_gltf", "normal=0,0,1 light=1,0,0", 0.0),
    ("shade_gltf", "normal=0,0,1 light=0.8,0,-0.6", 0.0),
    ("shade_gltf shade_godot_toon shade_threejs_toon", "attenuation=0", 0.0),
    ("shade_godot_toon", "shadow=0 rim=0", 0.0),
];

fn named(patterns: &str) -> Vec<&'static Function> {
    let matching = |pattern: &str| -> Vec<&'static Function> {
        let Some(prefix) = pattern.strip_suffix('*') else { return vec![find(pattern)] };
        let all = catalog::all().iter().filter(|function| function.name().starts_with(prefix));
        let all: Vec<&Function> = all.collect();
        assert!(!all.is_empty(), "{pattern}");
        all
    };
    patterns.split(' ').flat_map(matching).collect()
}

fn rows_with(function: &Function, arguments: &str) -> Vec<f32> {
    let mut rows = draw(kit::row(function), ROWS);
    rows.iter_mut().for_each(|row| set(function, row, arguments));
    rows.concat()
}

#[track_caller]
fn assert_same(function: &Function, rows: &[f32], backend: &str, got: &[f64], wanted: &[f64]) {
    if let Some(at) = (0..got.len()).find(|&at| got[at] != wanted[at]) {
        let row = function.format_row(&rows[at / function.outputs() * function.inputs()..]);
        panic!("{} {row} gives {} on {backend}, not {}", function.name(), got[at], wanted[at]);
    }
}

#[test]
fn an_argument_beyond_its_range_counts_as_its_end() {
    for &(names, parameter, low, high) in CLAMPS {
        let ends = [(low, -1.0)].into_iter().chain(high.map(|high| (high, 1.0)));
        for (end, outwards) in ends {
            for function in named(names) {
                let at_end =
                    everywhere(function, &rows_with(function, &format!("{parameter}={end}")));
                for beyond in [1e-3, 2.5, 1e5].map(|by| end + outwards * by) {
                    let rows = rows_with(function, &format!("{parameter}={beyond}"));
                    for ((backend, got), (_, wanted)) in
                        everywhere(function, &rows).iter().zip(&at_end)
                    {
                        assert_same(function, &rows, backend, got, wanted);
                    }
                }
            }
        }
    }
}

#[test]
fn a_chosen_zero_or_one_is_exact() {
    for &(names, arguments, constant) in CONSTANTS {
        for function in named(names) {
            let rows = rows_with(function, arguments);
            for (backend, got) in everywhere(function, &rows) {
                assert_same(function, &rows, &backend, &got, &vec![constant; got.len()]);
            }
        }
    }
}
