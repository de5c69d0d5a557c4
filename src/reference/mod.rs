//! Every formula in plain `f64`: the oracle that the fast versions are tested against.
//!
//! The functions have the names and parameters of their `f32` counterparts and share no code with
//! them. They are written to be read, not to be fast. `normal`, `light` (surface to light) and
//! `view` (surface to eye) are unit vectors, and colours are linear RGB.

mod attenuation;
mod bands;
mod cel;
mod complex;
mod diffuse;
mod fresnel;
mod geometry;
mod lights;
mod math;
mod models;
mod mtoon;
mod ramp;
mod rim;
mod specular;
mod spot;
mod srgb;

pub use attenuation::{
    attenuation_gltf, attenuation_godot, attenuation_godot3, attenuation_inverse_square,
    attenuation_polynomial, attenuation_threejs, attenuation_urp, attenuation_windowed,
};
pub use bands::{band, bands, linearstep, posterize, smoothstep};
pub use cel::{cel_diffuse, cel_exposure, cel_rim, cel_specular, cel_surface, shade_cel};
pub use diffuse::{gooch, half_lambert, hemisphere_ambient, lambert, wrap_lambert};
pub use fresnel::{
    f0_from_ior, fresnel_conductor, fresnel_conductor_rgb, fresnel_dielectric, fresnel_f82,
    fresnel_f82_rgb, fresnel_schlick, fresnel_schlick_exp2, fresnel_schlick_rgb, ior_from_f0,
};
pub use geometry::{face_forward, halfway, matcap_uv, offset_normal, safe_normalize};
pub use lights::{Incident, directional_light, point_light, spot_light};
pub use math::pow;
pub use models::{shade_phong, shade_roystan, shade_three_point};
pub use mtoon::{
    mtoon_ambient, mtoon_rim, mtoon_shift_from_vrm0, mtoon_surface, mtoon_toony_from_vrm0,
    shade_mtoon, shade_mtoon_shadowed,
};
pub use ramp::{ramp_constant, ramp_linear, ramp_smooth};
pub use rim::{outline, pulse, rim, rim_band, rim_glow, rim_lifted, rim_two_sided};
pub use specular::{
    blinn_phong, blinn_phong_normalization, blinn_phong_threejs, phong, shininess_from_smoothness,
    specular_lobe,
};
pub use spot::{spot_bevy, spot_gltf, spot_godot, spot_threejs};
pub use srgb::{linear_to_srgb, srgb_to_linear};
