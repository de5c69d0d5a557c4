//! The entries for whole looks.

macro_rules! with_models {
    ($make:ident) => { $make! {
    [model: "Whole looks, and their terms apart"]
    shade_phong(normal: Vec3, light: Vec3, view: Vec3, material: Phong) -> Vec3, 1.9e-2
        => [range(0.0..=3.0), falls_with("shininess"), rises_with("albedo"), rotation_invariant()];
    shade_cel(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, shadow: f32, material: Cel
    ) -> Vec3, 2e-1, cel(), example("light_color", &[0.5])
        => [exact().range(0.0..=4.0), rises_with("attenuation"), rises_with("shadow"),
            rises_with("light_color"), rotation_invariant()];
    shade_cel_physical(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, shadow: f32, material: Cel
    ) -> Vec3, 2e-1, cel(), example("light_color", &[0.5])
        => [exact().range(0.0..=8.0), rises_with("attenuation"), rises_with("shadow"),
            rises_with("light_color"), rotation_invariant()];
    cel_exposure(normal: Vec3, light: Vec3, attenuation: f32, shadow: f32, material: Cel) -> f32, 3.4e-5, cel()
        => [exact().range(UNIT), rises_with("light"), rises_with("attenuation"), rises_with("shadow"),
            rotation_invariant()];
    cel_diffuse(exposure: f32, material: Cel) -> f32, 1.4e-5, cel()
        => [exact().range(UNIT), rises_with("exposure"), falls_with("edge_diffuse")];
    cel_specular(normal: Vec3, light: Vec3, view: Vec3, exposure: f32, material: Cel) -> f32, 2.8e-1, cel()
        => [exact().range(0.0..=0.9), rises_with("exposure"), falls_with("edge_specular_offset"),
            rotation_invariant(), reciprocal()];
    cel_rim(normal: Vec3, view: Vec3, exposure: f32, material: Cel) -> f32, 9.2e-4, cel(),
        example("exposure", &[1.0])
        => [exact().range(0.0..=0.9), falls_with("view"), rises_with("exposure"), falls_with("edge_rim"),
            falls_with("rim_threshold"), rotation_invariant()];
    shade_three_point(
        normal: Vec3, view: Vec3, key: f32, fill: f32, kick: f32, highlight: f32, material: ThreePoint
    ) -> Vec3, 1.6e-1, three_point(), example("rim_color", &[0.6, 0.5, 0.3])
        => [range(0.0..=5.0), rises_with("fill"), rises_with("kick"), rises_with("highlight"),
            rotation_invariant()];
    shade_mtoon(
        normal: Vec3, light: Vec3, light_color: Vec3, attenuation: f32, material: Mtoon
    ) -> Vec3, 3.4e-4, mtoon()
        => [range(0.0..=2.0), rises_with("attenuation"), rises_with("lit_color"), rises_with("shade_color"),
            rotation_invariant()];
    shade_mtoon_shadowed(
        normal: Vec3, light: Vec3, light_color: Vec3, attenuation: f32, shadow: f32, material: Mtoon
    ) -> Vec3, 3e-4, mtoon()
        => [range(0.0..=2.0), rises_with("attenuation"), rises_with("lit_color"), rises_with("shade_color"),
            rotation_invariant()];
    mtoon_ambient(
        lit_color: Vec3, ambient: Vec3, ambient_up: Vec3, ambient_down: Vec3, gi_equalization: f32
    ) -> Vec3, 4.2e-6, default_value("gi_equalization", &[0.9]), example("gi_equalization", &[0.5]),
        role("ambient", Role::Probe), example("ambient", &[0.9]), example("ambient_up", &[1.0]),
        example("ambient_down", &[0.0]), line("lit_color", "The material's colour on the lit side."),
        line("ambient_up", "The ambient light from straight above."),
        line("ambient_down", "The ambient light from straight below."),
        line("gi_equalization", "From each direction's own light at 0 to an even one at 1.")
        => [range(UNIT), rises_with("ambient"), rises_with("ambient_up"), rises_with("ambient_down")];
    mtoon_rim(normal: Vec3, view: Vec3, matcap: Vec3, lighting: Vec3, material: MtoonRim) -> Vec3, 5.2e-5,
        example("matcap", &[0.0]), example("lighting", &[1.0]), example("rim_color", &[0.4, 0.7, 1.0]),
        line("matcap", "The matcap texture's colour, which is added to the rim. Black is none.")
        => [range(0.0..=2.0), falls_with("view"), rises_with("lighting"), falls_with("rim_lighting_mix"),
            rotation_invariant()];
    mtoon_toony_from_vrm0(shade_shift: f32, shade_toony: f32) -> f32, 2.2e-6, range("shade_shift", -1.0..=1.0)
        => [range(UNIT), rises_with("shade_shift"), rises_with("shade_toony")];
    mtoon_shift_from_vrm0(shade_shift: f32, shade_toony: f32) -> f32, 6.8e-6, range("shade_shift", -1.0..=1.0)
        => [range(-1.0..=1.0), falls_with("shade_shift"), rises_with("shade_toony")];
    shade_roystan(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, shadow: f32, material: Roystan
    ) -> Vec3, 2.2e-1, range("glossiness", 2.0..=48.0), range("rim_threshold", 0.1..=1.0)
        => [range(0.0..=5.0), rises_with("shadow"), falls_with("glossiness"), falls_with("rim_amount"),
            rotation_invariant()];
    shade_godot_toon(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, shadow: f32,
        material: GodotToon
    ) -> Vec3, 1.4e-3, role("rim", Role::Number), range("roughness", 0.02..=1.0),
        range("specular_amount", 0.0..=2.0), example("light_color", &[0.8]), example("roughness", &[0.08]),
        example("rim", &[0.8])
        => [range(0.0..=6.0 + 2.0 / PI), rises_with("shadow"), rises_with("attenuation"), rises_with("rim"),
            rises_with("specular_amount"), falls_with("rim_tint"), rotation_invariant()];
    shade_threejs_toon(
        normal: Vec3, light: Vec3, light_color: Vec3, attenuation: f32, albedo: Vec3, pixel_width: f32
    ) -> Vec3, 7.4e-4, pixel_width(), example("light_color", &[2.0]), line("albedo", "The surface's colour.")
        => [range(0.0..=2.0 / PI), rises_with("light"), rises_with("albedo"), rotation_invariant()];
    shade_uts(normal: Vec3, light: Vec3, light_color: Vec3, shadow: f32, material: Uts) -> Vec3, 1.4e-1,
        range("base_feather", 1e-4..=1.0), range("shade_feather", 1e-4..=1.0),
        range("shadow_level", -0.5..=0.5), example("base_color", &[0.95, 0.68, 0.58]),
        example("first_shade_color", &[0.68, 0.33, 0.35]), example("second_shade_color", &[0.3, 0.13, 0.24]),
        example("base_step", &[0.65]), example("shade_step", &[0.4])
        => [range(0.0..=2.0), rises_with("base_color"), rises_with("first_shade_color"),
            rises_with("second_shade_color"), rotation_invariant()];
    shade_liltoon(
        normal: Vec3, light: Vec3, light_color: Vec3, shadow: f32, material: LilToon, pixel_width: f32
    ) -> Vec3, 8e-5, pixel_width(), range("blur", 0.01..=1.0), range("second_blur", 0.01..=1.0),
        example("albedo", &[0.95, 0.72, 0.6]), example("border", &[0.65]), example("second_border", &[0.35])
        => [range(0.0..=2.0), rises_with("albedo"), rises_with("shadow_color"), rises_with("border_range"),
            falls_with("strength"), rotation_invariant()];
    shade_gltf(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, material: MetallicRoughness
    ) -> Vec3, 8e-4, gltf()
        => [exact().range(0.0..=77_626.0 / 0.002), rises_with("attenuation"), rises_with("base_color"),
            rotation_invariant()];
    shade_gltf_layered(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, material: MetallicRoughness,
        layers: GltfLayers
    ) -> Vec3, 8e-4, gltf(), range("ior", 1.0..=2.5), range("clearcoat_roughness", 0.045..=1.0),
        example("roughness", &[0.6]), example("clearcoat", &[1.0]), example("clearcoat_roughness", &[0.15])
        => [exact().range(0.0..=77_626.0 / 0.002), rises_with("attenuation"), rises_with("base_color"),
            rotation_invariant()];
    } };
}
