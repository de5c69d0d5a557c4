//! The one list of rimlight's functions, from which the batch calls and the catalog are made.
//!
//! An entry has the function's signature and its budget: the widest that its bound may be in the
//! usual ranges, set at about twice the widest in a million samples. After that comes whatever
//! the parameters' names do not already say.

#[cfg(feature = "catalog")]
use crate::catalog::{Function, Kind, Role};

macro_rules! table {
    ($(
        $name:ident($($parameter:ident: $ty:ty),+) -> $output:ty,
        $budget:literal $(, $describe:ident($($detail:expr),*))*;
    )*) => {
        pub mod batch {
            use crate::batch::{Input, Output, apply};
            use crate::*;
            use glam::{Vec2, Vec3};

            $(
                #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), "())")]
                /// for each element.
                ///
                /// # Errors
                ///
                /// If a slice is not as long as `out`, which is then left as it was.
                #[inline]
                #[allow(clippy::too_many_arguments, reason = "the formula's own, and `out`")]
                pub fn $name(
                    $($parameter: impl Input<$ty>,)+
                    out: impl Output<$output>,
                ) -> Result<(), LengthError> {
                    apply::<crate::$name>(($($parameter,)+), out)
                }
            )*
        }

        #[cfg(feature = "catalog")]
        pub fn functions() -> std::vec::Vec<Function> {
            use crate::catalog::widen::{Argument, Outcome};

            std::vec![$(
                Function::of::<crate::$name>()
                    .reference(|mut row| {
                        $(let $parameter = Argument::take(&mut row);)+
                        crate::reference::$name($($parameter),+).into_row()
                    })
                    .budget($budget)
                    $(.$describe($($detail),*))*,
            )*]
        }
    };
}

table! {
    pow(base: f32, exponent: f32) -> f32, 3e-5, range("exponent", 0.0..=16.0), example("exponent", &[2.2]);

    safe_normalize(vector: Vec3) -> Vec3, 3e-6,
        kind("vector", Kind::Position), range("vector", -10.0..=10.0);
    halfway(light: Vec3, view: Vec3) -> Vec3, 5e-6;
    offset_normal(normal: Vec3, offset: Vec3) -> Vec3, 5e-6;
    face_forward(normal: Vec3, view: Vec3) -> Vec3, 1e-7;
    matcap_uv(normal: Vec3, view: Vec3) -> Vec2, 3e-6;
    srgb_to_linear(x: f32) -> f32, 2e-5;
    linear_to_srgb(x: f32) -> f32, 5e-6;

    linearstep(edge0: f32, edge1: f32, x: f32) -> f32, 2e-6;
    smoothstep(edge0: f32, edge1: f32, x: f32) -> f32, 1e-5;
    band(x: f32, threshold: f32, softness: f32) -> f32, 2e-4;
    bands(x: f32, count: f32, softness: f32) -> f32, 2e-4,
        kind("count", Kind::Whole), range("count", 2.0..=8.0), example("count", &[4.0]);
    posterize(x: f32, steps: f32) -> f32, 2e-6,
        kind("steps", Kind::Whole), range("steps", 1.0..=8.0), example("steps", &[4.0]);
    ramp_constant(color: Vec3, next: Vec3, end: f32, x: f32) -> Vec3, 1e-7,
        example("color", &[0.05, 0.08, 0.35]);
    ramp_linear(color: Vec3, next: Vec3, start: f32, end: f32, x: f32) -> Vec3, 3e-6,
        example("color", &[0.05, 0.08, 0.35]);
    ramp_smooth(color: Vec3, next: Vec3, start: f32, end: f32, x: f32) -> Vec3, 1e-5,
        example("color", &[0.05, 0.08, 0.35]);

    fresnel_schlick(cos_theta: f32, f0: f32, f90: f32) -> f32, 2e-6;
    fresnel_schlick_rgb(cos_theta: f32, f0: Vec3, f90: f32) -> Vec3, 2e-6;
    fresnel_schlick_exp2(cos_theta: f32, f0: f32, f90: f32) -> f32, 3e-6;
    fresnel_dielectric(cos_theta: f32, eta: f32) -> f32, 3e-2,
        range("cos_theta", -1.0..=1.0), range("eta", 1.05..=3.0), example("eta", &[1.5]);
    fresnel_conductor(cos_theta: f32, eta: f32, k: f32) -> f32, 5e-5,
        conductor(), example("eta", &[0.96]), example("k", &[6.69]);
    fresnel_conductor_rgb(cos_theta: f32, eta: Vec3, k: Vec3) -> Vec3, 5e-5,
        conductor(), example("eta", &[0.18, 0.42, 1.37]), example("k", &[3.42, 2.35, 1.77]);
    fresnel_f82(cos_theta: f32, f0: f32, tint: f32) -> f32, 5e-6,
        example("f0", &[0.8]), example("tint", &[0.8]);
    fresnel_f82_rgb(cos_theta: f32, f0: Vec3, tint: Vec3) -> Vec3, 5e-6,
        example("tint", &[0.95, 0.9, 0.85]);
    f0_from_ior(ior: f32) -> f32, 1e-6, range("ior", 1.0..=3.0);
    ior_from_f0(f0: f32) -> f32, 1e-5, range("f0", 0.0..=0.5);

    rim(normal: Vec3, view: Vec3, power: f32) -> f32, 3e-5;
    rim_two_sided(normal: Vec3, view: Vec3, power: f32) -> f32, 5e-5;
    rim_lifted(normal: Vec3, view: Vec3, power: f32, lift: f32) -> f32, 1e-4,
        example("lift", &[0.2]);
    rim_band(value: f32, softness: f32) -> f32, 1e-5, example("softness", &[0.5]);
    rim_glow(
        color: Vec3, position: Vec3, normal: Vec3, camera: Vec3, power: f32, brightness: f32
    ) -> Vec3, 2e-4,
        range("brightness", 0.0..=3.0), default_value("power", &[2.0]), default_value("brightness", &[1.0]);
    pulse(time: f32, rate: f32, peak: f32) -> f32, 2e-2,
        range("time", 0.0..=4.0), range("rate", 0.0..=10.0), range("peak", 0.0..=8.0),
        example("rate", &[5.0]), example("peak", &[8.0]);
    outline(normal: Vec3, view: Vec3, size: f32, key: f32) -> f32, 2e-3,
        range("size", 0.3..=2.0), range("key", 0.0..=0.6), example("size", &[0.8]),
        example("key", &[0.0]);

    lambert(normal: Vec3, light: Vec3) -> f32, 1e-6;
    half_lambert(normal: Vec3, light: Vec3) -> f32, 2e-6;
    wrap_lambert(normal: Vec3, light: Vec3, wrap: f32) -> f32, 3e-6;
    gooch(normal: Vec3, light: Vec3, cool: Vec3, warm: Vec3) -> Vec3, 3e-6;
    hemisphere_ambient(normal: Vec3, up: Vec3, ground: Vec3, sky: Vec3) -> Vec3, 3e-6,
        example("ground", &[0.2, 0.12, 0.05]), example("sky", &[0.4, 0.6, 1.0]);
    specular_lobe(cosine: f32, shininess: f32) -> f32, 3e-3;
    blinn_phong(normal: Vec3, light: Vec3, view: Vec3, shininess: f32) -> f32, 2e-2;
    phong(normal: Vec3, light: Vec3, view: Vec3, shininess: f32) -> f32, 8e-3;
    blinn_phong_normalization(shininess: f32) -> f32, 3e-6;
    blinn_phong_threejs(normal: Vec3, light: Vec3, view: Vec3, f0: f32, shininess: f32) -> f32, 2e-2;
    shininess_from_smoothness(smoothness: f32) -> f32, 2e-5;

    attenuation_inverse_square(distance: f32) -> f32, 2e-6;
    attenuation_polynomial(distance: f32, constant: f32, linear: f32, quadratic: f32) -> f32, 3e-6,
        example("constant", &[1.0]), example("linear", &[0.35]), example("quadratic", &[0.44]);
    attenuation_windowed(distance: f32, range: f32) -> f32, 1e-5;
    attenuation_gltf(distance: f32, range: f32) -> f32, 1e-5;
    attenuation_urp(distance: f32, range: f32) -> f32, 1e-5;
    attenuation_threejs(distance: f32, range: f32, decay: f32) -> f32, 3e-5, default_value("decay", &[2.0]);
    attenuation_godot(distance: f32, range: f32, decay: f32) -> f32, 1e-4, default_value("decay", &[1.0]);
    attenuation_godot3(distance: f32, range: f32, decay: f32) -> f32, 1e-5;
    spot_gltf(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 5e-6;
    spot_bevy(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 5e-6;
    spot_threejs(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 1e-5;
    spot_godot(cos_angle: f32, cos_outer: f32, decay: f32) -> f32, 1e-5;

    directional_light(light: DirectionalLight) -> Incident, 3e-6;
    point_light(surface: Vec3, light: PointLight) -> Incident, 5e-3, bulb();
    spot_light(surface: Vec3, light: SpotLight) -> Incident, 2e-2,
        bulb(), role("cone", Role::Cone), range("cone_decay", 0.5..=3.0),
        example("cos_inner", &[0.96]), example("cos_outer", &[0.9]);

    shade_phong(normal: Vec3, light: Vec3, view: Vec3, material: Phong) -> Vec3, 2e-2;
    shade_cel(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, shadow: f32,
        material: Cel
    ) -> Vec3, 2e-1, cel(), example("light_color", &[0.16, 0.5, 0.3]);
    cel_exposure(
        normal: Vec3, light: Vec3, attenuation: f32, shadow: f32, material: Cel
    ) -> f32, 2e-5, cel();
    cel_diffuse(exposure: f32, material: Cel) -> f32, 1e-5, cel();
    cel_specular(
        normal: Vec3, light: Vec3, view: Vec3, exposure: f32, material: Cel
    ) -> f32, 3e-1, cel();
    cel_rim(normal: Vec3, view: Vec3, exposure: f32, material: Cel) -> f32, 1e-3,
        cel(), example("exposure", &[1.0]);
    shade_three_point(
        normal: Vec3, view: Vec3, key: f32, fill: f32, kick: f32, highlight: f32,
        material: ThreePoint
    ) -> Vec3, 2e-1, three_point(), example("rim_color", &[0.6, 0.5, 0.3]);
    shade_mtoon(
        normal: Vec3, light: Vec3, light_color: Vec3, attenuation: f32, material: Mtoon
    ) -> Vec3, 3e-4, range("shading_shift", -1.0..=1.0), range("shading_toony", 0.0..=0.99),
        example("lit_color", &[0.95, 0.68, 0.58]), example("shade_color", &[0.48, 0.2, 0.28]);
    shade_mtoon_shadowed(
        normal: Vec3, light: Vec3, light_color: Vec3, attenuation: f32, shadow: f32, material: Mtoon
    ) -> Vec3, 3e-4, range("shading_shift", -1.0..=1.0), range("shading_toony", 0.0..=0.99),
        example("lit_color", &[0.95, 0.68, 0.58]), example("shade_color", &[0.48, 0.2, 0.28]);
    mtoon_ambient(
        lit_color: Vec3, ambient: Vec3, ambient_up: Vec3, ambient_down: Vec3, gi_equalization: f32
    ) -> Vec3, 3e-6, default_value("gi_equalization", &[0.9]), example("ambient_down", &[0.1]),
        example("ambient", &[0.9]), example("ambient_up", &[0.1, 0.2, 0.5]);
    mtoon_rim(normal: Vec3, view: Vec3, matcap: Vec3, lighting: Vec3, material: MtoonRim) -> Vec3, 5e-5,
        example("matcap", &[0.0]), example("lighting", &[1.0]),
        example("rim_color", &[0.4, 0.7, 1.0]);
    mtoon_toony_from_vrm0(shade_shift: f32, shade_toony: f32) -> f32, 3e-6,
        range("shade_shift", -1.0..=1.0);
    mtoon_shift_from_vrm0(shade_shift: f32, shade_toony: f32) -> f32, 3e-6,
        range("shade_shift", -1.0..=1.0);
    shade_roystan(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, shadow: f32, material: Roystan
    ) -> Vec3, 5e-1, range("glossiness", 2.0..=48.0), range("rim_threshold", 0.1..=1.0);
}

/// The usual ranges that several entries share.
#[cfg(feature = "catalog")]
impl Function {
    fn conductor(self) -> Self {
        self.range("eta", 0.1..=3.0).range("k", 0.5..=7.0)
    }

    fn bulb(self) -> Self {
        self.role("falloff", Role::Falloff).range("polynomial", 0.1..=1.0).range("decay", 1.0..=3.0)
    }

    fn cel(self) -> Self {
        self.range("smoothness", 0.1..=0.9)
            .range("rim_threshold", 0.25..=1.0)
            .range("edge_diffuse", 0.01..=0.5)
            .range("edge_specular", 0.01..=0.1)
            .range("edge_specular_offset", 0.01..=0.2)
            .range("edge_attenuation", 0.02..=1.0)
            .range("edge_shadow", 0.02..=1.0)
            .range("edge_rim", 0.3..=0.9)
            .range("edge_rim_offset", 0.02..=0.3)
    }

    fn three_point(self) -> Self {
        self.range("outline_size", 0.0..=1.0)
            .range("key_edge0", 0.0..=0.25)
            .range("key_edge1", 0.27..=1.0)
            .range("fill_edge0", 0.0..=0.4)
            .range("fill_edge1", 0.45..=1.0)
            .range("kick_edge0", 0.0..=0.25)
            .range("kick_edge1", 0.27..=1.0)
    }
}
