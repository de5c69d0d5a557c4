//! Every formula in plain `f64`: the oracle that the fast versions are tested against.
//!
//! The functions have the names and parameters of their `f32` counterparts and share no code with
//! them. They are written to be read, not to be fast. `normal`, `light` (surface to light) and
//! `view` (surface to eye) are unit vectors, and colours are linear RGB.

mod air;
mod ambient;
mod attenuation;
mod band;
mod cel;
mod color;
mod complex;
mod cone;
mod diffuse;
mod fresnel;
mod geometry;
mod gltf;
mod godot_toon;
mod hair;
mod hash;
mod hull;
mod light;
mod liltoon;
mod math;
mod microfacet;
mod mtoon;
mod noise;
mod normal;
mod pattern;
mod phong;
mod rim;
mod roughness;
mod roystan;
mod segment;
mod specular;
mod srgb;
mod three_point;
mod threejs_toon;
mod tonemap;
mod toon;
mod uts;
mod water;

pub use air::{
    fog_exponential, fog_exponential_squared, fog_height, fog_linear, henyey_greenstein,
    transmittance,
};
pub use ambient::{
    environment_brdf, ggx_albedo, multiscatter_gain, sh_irradiance, specular_occlusion,
};
pub use attenuation::{
    attenuation_gltf, attenuation_godot, attenuation_godot3, attenuation_inverse_square,
    attenuation_polynomial, attenuation_threejs, attenuation_threejs_legacy,
    attenuation_unity_quadratic, attenuation_urp, attenuation_windowed,
};
pub use band::{band, bands, linearstep, posterize, smoothstep};
pub use cel::{
    cel_diffuse, cel_exposure, cel_rim, cel_specular, cel_surface, shade_cel, shade_cel_physical,
};
pub use color::{blackbody, hsv_to_rgb, linear_to_oklab, oklab_to_linear, rgb_to_hsv};
pub use cone::{spot_bevy, spot_gltf, spot_godot, spot_godot3, spot_opengl, spot_threejs};
pub use diffuse::{gooch, half_lambert, hemisphere_ambient, lambert, wrap_lambert};
pub use fresnel::{
    f0_from_ior, fresnel_conductor, fresnel_conductor_rgb, fresnel_dielectric, fresnel_f82,
    fresnel_f82_rgb, fresnel_schlick, fresnel_schlick_exp2, fresnel_schlick_rgb, ior_from_f0,
};
pub use geometry::{face_forward, halfway, matcap_uv, offset_normal, safe_normalize};
pub use gltf::{shade_gltf, shade_gltf_layered};
pub use godot_toon::shade_godot_toon;
pub use hair::{angel_ring_uv, hair_band, kajiya_kay};
pub use hash::{hash_pcg, interleaved_gradient_noise, random};
pub use hull::{hull_offset_screen, hull_offset_world};
pub use light::{Incident, directional_light, point_light, spot_light};
pub use liltoon::shade_liltoon;
pub use math::pow;
pub use microfacet::{
    burley, charlie_sheen, ggx, ggx_anisotropic, ggx_distribution, ggx_visibility, oren_nayar,
};
pub use mtoon::{
    mtoon_ambient, mtoon_rim, mtoon_shift_from_vrm0, mtoon_surface, mtoon_toony_from_vrm0,
    shade_mtoon, shade_mtoon_shadowed,
};
pub use noise::{
    noise_cell, noise_cell_2d, noise_fractal, noise_perlin, noise_perlin_2d, noise_worley,
    noise_worley_2d,
};
pub use normal::{
    apply_normal_map, blend_normals, octahedral_decode, octahedral_encode, triplanar_weights,
    unpack_normal,
};
pub use pattern::{bayer, halftone, hatch};
pub use phong::shade_phong;
pub use rim::{depth_rim, outline, pulse, rim, rim_band, rim_glow, rim_lifted, rim_two_sided};
pub use roughness::{
    filtered_roughness, roughness_from_shininess, shininess_from_roughness, toksvig_shininess,
};
pub use roystan::shade_roystan;
pub use segment::{ramp_constant, ramp_linear, ramp_smooth};
pub use specular::{
    blinn_phong, blinn_phong_normalization, blinn_phong_threejs, phong, shininess_from_smoothness,
    specular_lobe,
};
pub use srgb::{linear_to_srgb, linear_to_srgb_rgb, srgb_to_linear, srgb_to_linear_rgb};
pub use three_point::shade_three_point;
pub use threejs_toon::shade_threejs_toon;
pub use tonemap::{luminance, tonemap_aces, tonemap_agx, tonemap_neutral, tonemap_reinhard};
pub use toon::{face_shadow, metal_look, uts_highlight, uts_rim};
pub use uts::shade_uts;
pub use water::{
    gerstner_normal, gerstner_offset, waves_height, waves_normal, waves_offset, waves_uv,
};
