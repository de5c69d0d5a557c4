//! The typed batch calls. `tests/downstream/main.rs` fails if the catalog has one more.

/// Expands to each function's name, with what `$each!(function)` makes of it.
macro_rules! functions {
    ($each:ident: $($name:ident)+) => { [$((stringify!($name), $each!($name))),+] };
    ($each:ident) => {
        functions!($each:
            pow safe_normalize halfway offset_normal face_forward matcap_uv srgb_to_linear
            linear_to_srgb linearstep smoothstep band bands posterize ramp_constant ramp_linear
            ramp_smooth fresnel_schlick fresnel_schlick_rgb fresnel_schlick_exp2 fresnel_dielectric
            fresnel_conductor fresnel_conductor_rgb fresnel_f82 fresnel_f82_rgb f0_from_ior ior_from_f0
            rim rim_two_sided rim_lifted rim_band rim_glow pulse outline lambert half_lambert
            wrap_lambert gooch hemisphere_ambient specular_lobe blinn_phong phong
            blinn_phong_normalization blinn_phong_threejs shininess_from_smoothness
            attenuation_inverse_square attenuation_polynomial attenuation_windowed attenuation_gltf
            attenuation_urp attenuation_threejs attenuation_godot attenuation_godot3 spot_gltf
            spot_bevy spot_threejs spot_godot directional_light point_light spot_light shade_phong
            shade_cel shade_cel_physical
            cel_exposure cel_diffuse cel_specular cel_rim shade_three_point shade_mtoon
            shade_mtoon_shadowed mtoon_ambient mtoon_rim mtoon_toony_from_vrm0 mtoon_shift_from_vrm0
            shade_roystan luminance tonemap_reinhard tonemap_aces tonemap_neutral tonemap_agx depth_rim
            hull_offset_world hull_offset_screen ggx_distribution ggx_visibility ggx ggx_anisotropic
            burley oren_nayar charlie_sheen roughness_from_shininess shininess_from_roughness
            filtered_roughness toksvig_shininess uts_highlight uts_rim metal_look face_shadow
            angel_ring_uv kajiya_kay hair_band halftone hatch bayer attenuation_threejs_legacy
            attenuation_unity_quadratic spot_opengl spot_godot3 shade_godot_toon shade_threejs_toon
            shade_uts shade_liltoon shade_gltf
        )
    };
}
