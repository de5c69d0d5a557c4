//! What holds for each function of the catalog, in its usual ranges.

use rimlight::catalog;
use std::f64::consts::PI;

const UNIT: std::ops::RangeInclusive<f64> = 0.0..=1.0;

macro_rules! invariants {
    ($($family:ident {$(
        $name:ident: $($($check:ident($($argument:expr),*)).+),+;
    )*})*) => {
        const COVERED: &[&str] = &[$($(stringify!($name),)*)*];

        $(mod $family {
            use super::*;

            $(#[test]
            fn $name() -> Result<(), catalog::Error> {
                let function = rimlight::kit::Property::of(catalog::find(stringify!($name))?);
                $(function$(.$check($($argument),*))+?;)+
                Ok(())
            })*
        })*
    };
}

invariants! {
    arithmetic {
        pow: exact().range(UNIT), rises_with("base"), falls_with("exponent");
        srgb_to_linear: exact().range(UNIT), rises_with("x");
        linear_to_srgb: exact().range(UNIT), rises_with("x");
    }
    tone_mapping {
        luminance: range(UNIT), rises_with("color");
        tonemap_reinhard: exact().range(UNIT), rises_with("color");
        tonemap_aces: exact().range(UNIT);
        tonemap_neutral: range(UNIT);
        tonemap_agx: exact().range(UNIT);
    }
    geometry {
        safe_normalize: range(-1.0..=1.0), rotation_equivariant();
        halfway: range(-1.0..=1.0), rotation_equivariant(), exact().reciprocal();
        offset_normal: range(-1.0..=1.0), rotation_equivariant();
        face_forward: exact().range(-1.0..=1.0), rotation_equivariant();
        matcap_uv: range(0.005..=0.995);
    }
    bands {
        linearstep: exact().range(UNIT), exact().rises_with("x"), falls_with("edge0"), falls_with("edge1");
        smoothstep: exact().range(UNIT), rises_with("x"), falls_with("edge0"), falls_with("edge1");
        band: exact().range(UNIT), rises_with("x"), falls_with("threshold");
        bands: exact().range(UNIT), rises_with("x");
        posterize: exact().range(UNIT), exact().rises_with("x");
        ramp_constant: exact().range(UNIT), exact().rises_with("color"), exact().rises_with("next");
        ramp_linear: range(UNIT), rises_with("color"), rises_with("next");
        ramp_smooth: range(UNIT), rises_with("color"), rises_with("next");
    }
    fresnel {
        fresnel_schlick: range(UNIT), rises_with("f0"), rises_with("f90");
        fresnel_schlick_rgb: range(UNIT), rises_with("f0"), rises_with("f90");
        fresnel_schlick_exp2: range(UNIT), rises_with("f0"), rises_with("f90");
        fresnel_dielectric: exact().range(UNIT);
        fresnel_conductor: exact().range(UNIT);
        fresnel_conductor_rgb: exact().range(UNIT);
        fresnel_f82: range(UNIT), exact().range(0.0..=2.0), rises_with("tint");
        fresnel_f82_rgb: range(UNIT), rises_with("tint");
        f0_from_ior: exact().range(0.0..=0.25), rises_with("ior");
        ior_from_f0: exact().range(1.0..=5.83), rises_with("f0");
    }
    rims {
        rim: exact().range(UNIT), falls_with("view"), falls_with("power"), rotation_invariant();
        rim_two_sided: exact().range(UNIT), falls_with("power"), rotation_invariant();
        rim_lifted: exact().range(UNIT), falls_with("view"), falls_with("power"), rises_with("lift"),
            rotation_invariant();
        rim_band: range(UNIT), rises_with("value");
        rim_glow: exact().range(0.0..=3.0), rises_with("brightness"), falls_with("power"),
            rotation_invariant();
        pulse: range(0.0..=8.0), exact().rises_with("peak");
        outline: exact().range(UNIT), rises_with("view"), rises_with("key"), falls_with("size"),
            rotation_invariant();
        depth_rim: exact().range(UNIT), falls_with("depth"), rises_with("neighbour_depth"), falls_with("threshold");
        hull_offset_world: exact().range(-1.0..=1.0), rotation_equivariant();
        hull_offset_screen: range(-8.0..=8.0), rotation_equivariant();
    }
    diffuse {
        lambert: exact().range(UNIT), rises_with("light"), rotation_invariant(), energy(PI..=PI);
        half_lambert: exact().range(UNIT), rises_with("light"), rotation_invariant(),
            energy(4.0 * PI / 3.0..=4.0 * PI / 3.0);
        wrap_lambert: range(UNIT), rises_with("light"), rotation_invariant(), energy(PI..=PI);
        gooch: range(UNIT), rises_with("cool"), rises_with("warm"), rotation_invariant();
        hemisphere_ambient: range(UNIT), rises_with("ground"), rises_with("sky"), rotation_invariant();
    }
    specular {
        specular_lobe: exact().range(UNIT), rises_with("cosine"), falls_with("shininess");
        blinn_phong: exact().range(UNIT), falls_with("shininess"), rotation_invariant(), reciprocal(),
            energy(0.0..=2.0 * PI);
        phong: exact().range(UNIT), falls_with("shininess"), rotation_invariant(), reciprocal(),
            energy(0.0..=PI);
        blinn_phong_normalization: range(1.0 / PI..=82.0), rises_with("shininess");
        blinn_phong_threejs: range(0.0..=2050.0 / (8.0 * PI)), rises_with("f0"), rotation_invariant(),
            reciprocal();
        shininess_from_smoothness: exact().range(2.0..=2048.0), rises_with("smoothness");
    }
    microfacets {
        ggx_distribution: range(0.0..=77_626.0), rises_with("cosine");
        ggx_visibility: range(0.25..=5e5), falls_with("n_dot_l"), falls_with("n_dot_v"), falls_with("roughness");
        ggx: exact().range(0.0..=77_626.0 * 5e5), rises_with("f0"), rotation_invariant(), reciprocal();
        ggx_anisotropic: exact().range(0.0..=77_626.0 * 1e4), rises_with("f0"), rotation_invariant(), reciprocal();
        burley: range(0.25 / PI..=6.25 / PI), rises_with("roughness"), rotation_invariant(), reciprocal();
        oren_nayar: range(0.62 / PI..=0.42e8 / PI), rotation_invariant(), reciprocal();
        charlie_sheen: exact().range(0.0..=103.1 / PI), rotation_invariant(), reciprocal();
        roughness_from_shininess: exact().range(UNIT), falls_with("shininess");
        shininess_from_roughness: exact().range(0.0..=487_730.0), falls_with("roughness");
        filtered_roughness: exact().range(UNIT), rises_with("roughness"), rises_with("variance"),
            rises_with("threshold"), rotation_invariant();
        toksvig_shininess: range(0.0..=2048.0), rises_with("shininess"), rises_with("normal_length");
    }
    toon {
        uts_highlight: range(UNIT), rises_with("size"), rotation_invariant(), reciprocal();
        uts_rim: range(UNIT), rises_with("size"), rises_with("light"), falls_with("view"), falls_with("threshold"),
            falls_with("light_mask_level"), rotation_invariant();
        metal_look: range(UNIT), rises_with("matcap_color"), rises_with("dark_color"), rises_with("bright_color"),
            falls_with("contrast");
        face_shadow: exact().range(UNIT), rises_with("sample_left"), rises_with("sample_right"), rotation_invariant();
    }
    hair {
        angel_ring_uv: range(UNIT), rises_with("height");
        kajiya_kay: exact().range(UNIT), falls_with("shininess"), rotation_invariant(), reciprocal();
        hair_band: range(UNIT), rises_with("streak"), rises_with("highlight"), rises_with("width"),
            rises_with("shadow_strength");
    }
    patterns {
        halftone: exact().range(UNIT), rises_with("value");
        hatch: exact().range(UNIT), rises_with("value");
        bayer: exact().range(0.5 / 64.0..=63.5 / 64.0);
    }
    attenuation {
        attenuation_inverse_square: range(0.0..=1e4), exact().falls_with("distance");
        attenuation_polynomial: range(0.0..=1e4), falls_with("distance"), falls_with("constant"),
            falls_with("linear"), falls_with("quadratic");
        attenuation_windowed: range(0.0..=1e4), falls_with("distance"), rises_with("range");
        attenuation_gltf: range(0.0..=1e8), falls_with("distance"), rises_with("range");
        attenuation_urp: range(0.0..=16384.0), falls_with("distance"), rises_with("range");
        attenuation_threejs: exact().range(0.0..=100.0), falls_with("distance"), rises_with("range");
        attenuation_godot: exact().range(0.0..=1e12), falls_with("distance"), rises_with("range");
        attenuation_godot3: exact().range(UNIT), falls_with("distance"), rises_with("range"),
            falls_with("decay");
        attenuation_threejs_legacy: exact().range(UNIT), falls_with("distance"), rises_with("range"),
            falls_with("decay");
        attenuation_unity_quadratic: exact().range(UNIT), falls_with("distance"), rises_with("range");
    }
    cones {
        spot_gltf: exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_inner"), falls_with("cos_outer");
        spot_bevy: exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_inner"), falls_with("cos_outer");
        spot_threejs: exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_inner"), falls_with("cos_outer");
        spot_godot: exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_outer"), falls_with("decay");
        spot_opengl: exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_cutoff"), falls_with("exponent");
        spot_godot3: exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_outer"), rises_with("decay");
    }
    lights {
        directional_light: range(-1.0..=1.0), rotation_equivariant();
        point_light: range(-1.0..=1e12), rotation_equivariant(), rises_with("range");
        spot_light: range(-1.0..=1e12), rotation_equivariant(), rises_with("range"), falls_with("cos_outer");
    }
    cel {
        shade_cel: exact().range(0.0..=4.0), rises_with("attenuation"), rises_with("shadow"),
            rises_with("light_color"), rotation_invariant();
        shade_cel_physical: exact().range(0.0..=8.0), rises_with("attenuation"), rises_with("shadow"),
            rises_with("light_color"), rotation_invariant();
        cel_exposure: exact().range(UNIT), rises_with("light"), rises_with("attenuation"), rises_with("shadow"),
            rotation_invariant();
        cel_diffuse: exact().range(UNIT), rises_with("exposure"), falls_with("edge_diffuse");
        cel_specular: exact().range(0.0..=0.9), rises_with("exposure"), falls_with("edge_specular_offset"),
            rotation_invariant(), reciprocal();
        cel_rim: exact().range(0.0..=0.9), falls_with("view"), rises_with("exposure"), falls_with("edge_rim"),
            falls_with("rim_threshold"), rotation_invariant();
    }
    mtoon {
        shade_mtoon: range(0.0..=2.0), rises_with("attenuation"), rises_with("lit_color"),
            rises_with("shade_color"), rotation_invariant();
        shade_mtoon_shadowed: range(0.0..=2.0), rises_with("attenuation"), rises_with("lit_color"),
            rises_with("shade_color"), rotation_invariant();
        mtoon_ambient: range(UNIT), rises_with("ambient"), rises_with("ambient_up"), rises_with("ambient_down");
        mtoon_rim: range(0.0..=2.0), falls_with("view"), rises_with("lighting"), falls_with("rim_lighting_mix"),
            rotation_invariant();
        mtoon_toony_from_vrm0: range(UNIT), rises_with("shade_shift"), rises_with("shade_toony");
        mtoon_shift_from_vrm0: range(-1.0..=1.0), falls_with("shade_shift"), rises_with("shade_toony");
    }
    one_light {
        shade_godot_toon: range(0.0..=6.0 + 2.0 / PI), rises_with("shadow"), rises_with("attenuation"),
            rises_with("rim"), rises_with("specular_amount"), falls_with("rim_tint"), rotation_invariant();
        shade_threejs_toon: range(0.0..=2.0 / PI), rises_with("light"), rises_with("albedo"), rotation_invariant();
        shade_uts: range(0.0..=2.0), rises_with("base_color"), rises_with("first_shade_color"),
            rises_with("second_shade_color"), rotation_invariant();
        shade_liltoon: range(0.0..=2.0), rises_with("albedo"), rises_with("shadow_color"), rises_with("border_range"),
            falls_with("strength"), rotation_invariant();
        shade_gltf: exact().range(0.0..=77_626.0 / 0.002), rises_with("attenuation"), rises_with("base_color"),
            rotation_invariant();
    }
    surfaces {
        shade_phong: range(0.0..=3.0), falls_with("shininess"), rises_with("albedo"), rotation_invariant();
        shade_three_point: range(0.0..=5.0), rises_with("fill"), rises_with("kick"), rises_with("highlight"),
            rotation_invariant();
        shade_roystan: range(0.0..=5.0), rises_with("shadow"), falls_with("glossiness"), falls_with("rim_amount"),
            rotation_invariant();
    }
}

#[test]
fn every_function_has_invariants() {
    let names = catalog::all().iter().map(catalog::Function::name);
    let missing: Vec<&str> = names.filter(|name| !COVERED.contains(name)).collect();
    assert!(missing.is_empty(), "add invariants for {missing:?}");
}
