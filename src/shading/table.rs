//! The one list of rimlight's functions, from which the batch calls, the catalog and the families
//! are made.
//!
//! An entry has the function's signature and its budget: the widest that its bound may be in the
//! usual ranges, set at about twice the widest in a million samples. After that come calls of
//! `Function`'s methods, for whatever the parameters' names do not already say. A name in brackets
//! starts a family.

/// Calls a macro with the whole table.
macro_rules! with_table {
    ($make:ident) => { $make! {
    [basics: "Powers and directions that never make a NaN"]
    pow(base: f32, exponent: f32) -> f32, 2.2e-5, range("exponent", 0.0..=16.0), example("exponent", &[2.2]);

    safe_normalize(vector: Vec3) -> Vec3, 3e-6,
        kind("vector", Kind::Position), range("vector", -10.0..=10.0);
    halfway(light: Vec3, view: Vec3) -> Vec3, 3.6e-6;
    offset_normal(normal: Vec3, offset: Vec3) -> Vec3, 3.6e-6;
    face_forward(normal: Vec3, view: Vec3) -> Vec3, 0.0;
    matcap_uv(normal: Vec3, view: Vec3) -> Vec2, 3.8e-6;

    [color: "The sRGB curves, luminance and tone mapping"]
    srgb_to_linear(x: f32) -> f32, 1.3e-5;
    linear_to_srgb(x: f32) -> f32, 4.6e-6;
    luminance(color: Vec3) -> f32, 1.1e-6;
    tonemap_reinhard(color: Vec3) -> Vec3, 9.6e-7, range("color", 0.0..=8.0);
    tonemap_aces(color: Vec3) -> Vec3, 7.6e-5, range("color", 0.0..=8.0);
    tonemap_neutral(color: Vec3) -> Vec3, 5.8e-6, range("color", 0.0..=8.0);
    tonemap_agx(color: Vec3) -> Vec3, 4.4e-3, range("color", 0.0..=8.0);

    [band: "Edges, bands and colour ramps"]
    linearstep(edge0: f32, edge1: f32, x: f32) -> f32, 2.2e-6;
    smoothstep(edge0: f32, edge1: f32, x: f32) -> f32, 1.2e-5;
    band(x: f32, threshold: f32, softness: f32) -> f32, 1.9e-4;
    bands(x: f32, count: f32, softness: f32) -> f32, 6.6e-4,
        kind("count", Kind::Whole), range("count", 2.0..=8.0), example("count", &[4.0]);
    posterize(x: f32, steps: f32) -> f32, 1.3e-6,
        kind("steps", Kind::Whole), range("steps", 1.0..=8.0), example("steps", &[4.0]);
    ramp_constant(color: Vec3, next: Vec3, end: f32, x: f32) -> Vec3, 0.0,
        example("color", &[0.05, 0.08, 0.35]);
    ramp_linear(color: Vec3, next: Vec3, start: f32, end: f32, x: f32) -> Vec3, 3.4e-6,
        example("color", &[0.05, 0.08, 0.35]);
    ramp_smooth(color: Vec3, next: Vec3, start: f32, end: f32, x: f32) -> Vec3, 1.4e-5,
        example("color", &[0.05, 0.08, 0.35]);

    [fresnel: "How much a surface reflects at an angle"]
    fresnel_schlick(cos_theta: f32, f0: f32, f90: f32) -> f32, 4.2e-6;
    fresnel_schlick_rgb(cos_theta: f32, f0: Vec3, f90: f32) -> Vec3, 4.2e-6;
    fresnel_schlick_exp2(cos_theta: f32, f0: f32, f90: f32) -> f32, 2.8e-6;
    fresnel_dielectric(cos_theta: f32, eta: f32) -> f32, 4.8e-2,
        range("cos_theta", -1.0..=1.0), range("eta", 1.05..=3.0), example("eta", &[1.5]);
    fresnel_conductor(cos_theta: f32, eta: f32, k: f32) -> f32, 5.2e-5,
        conductor(), example("eta", &[0.96]), example("k", &[6.69]);
    fresnel_conductor_rgb(cos_theta: f32, eta: Vec3, k: Vec3) -> Vec3, 5.4e-5,
        conductor(), example("eta", &[0.18, 0.42, 1.37]), example("k", &[3.42, 2.35, 1.77]);
    fresnel_f82(cos_theta: f32, f0: f32, tint: f32) -> f32, 1.6e-5,
        example("f0", &[0.8]), example("tint", &[0.8]);
    fresnel_f82_rgb(cos_theta: f32, f0: Vec3, tint: Vec3) -> Vec3, 1.6e-5,
        example("tint", &[0.95, 0.9, 0.85]);
    f0_from_ior(ior: f32) -> f32, 7.2e-7, range("ior", 1.0..=3.0);
    ior_from_f0(f0: f32) -> f32, 1.2e-5, range("f0", 0.0..=0.5);

    [rim: "Light and ink on the silhouette"]
    rim(normal: Vec3, view: Vec3, power: f32) -> f32, 3e-5;
    rim_two_sided(normal: Vec3, view: Vec3, power: f32) -> f32, 3e-5;
    rim_lifted(normal: Vec3, view: Vec3, power: f32, lift: f32) -> f32, 5.6e-5,
        example("lift", &[0.2]);
    rim_band(value: f32, softness: f32) -> f32, 1.5e-5, example("softness", &[0.5]);
    rim_glow(
        color: Vec3, position: Vec3, normal: Vec3, camera: Vec3, power: f32, brightness: f32
    ) -> Vec3, 1.5e-4,
        range("brightness", 0.0..=3.0), default_value("power", &[2.0]), default_value("brightness", &[1.0]);
    pulse(time: f32, rate: f32, peak: f32) -> f32, 2.6e-2,
        range("time", 0.0..=4.0), range("rate", 0.0..=10.0), range("peak", 0.0..=8.0),
        example("rate", &[5.0]), example("peak", &[8.0]);
    outline(normal: Vec3, view: Vec3, size: f32, key: f32) -> f32, 1.8e-3,
        range("size", 0.3..=2.0), range("key", 0.0..=0.6), example("size", &[0.8]),
        example("key", &[0.0]);
    depth_rim(depth: f32, neighbour_depth: f32, threshold: f32, softness: f32) -> f32, 7.8e-4,
        role("depth", Role::Length), role("neighbour_depth", Role::Length),
        range("depth", 1.0..=3.0), range("neighbour_depth", 1.0..=3.0),
        default_value("threshold", &[0.15]), default_value("softness", &[0.06]);
    hull_offset_world(normal: Vec3, width: f32) -> Vec3, 3e-6;
    hull_offset_screen(normal: Vec3, width: f32, depth: f32, projection_scale: f32) -> Vec3, 7e-6,
        range("width", 0.0..=0.2), role("depth", Role::Length),
        range("projection_scale", 0.5..=6.0), example("projection_scale", &[2.0]);

    [diffuse: "Diffuse and ambient light"]
    lambert(normal: Vec3, light: Vec3) -> f32, 8.4e-7;
    half_lambert(normal: Vec3, light: Vec3) -> f32, 2.6e-6;
    wrap_lambert(normal: Vec3, light: Vec3, wrap: f32) -> f32, 3.2e-6;
    gooch(normal: Vec3, light: Vec3, cool: Vec3, warm: Vec3) -> Vec3, 2.4e-6;
    hemisphere_ambient(normal: Vec3, up: Vec3, ground: Vec3, sky: Vec3) -> Vec3, 2.4e-6,
        example("ground", &[0.2, 0.12, 0.05]), example("sky", &[0.4, 0.6, 1.0]);

    [specular: "The highlights of Phong and Blinn"]
    specular_lobe(cosine: f32, shininess: f32) -> f32, 2.8e-3;
    blinn_phong(normal: Vec3, light: Vec3, view: Vec3, shininess: f32) -> f32, 1.2e-2;
    phong(normal: Vec3, light: Vec3, view: Vec3, shininess: f32) -> f32, 1.9e-2;
    blinn_phong_normalization(shininess: f32) -> f32, 7e-6;
    blinn_phong_threejs(normal: Vec3, light: Vec3, view: Vec3, f0: f32, shininess: f32) -> f32, 1.2e-2;
    shininess_from_smoothness(smoothness: f32) -> f32, 1.3e-5;

    [microfacet: "Physical BRDFs, roughness and specular anti-aliasing"]
    ggx_distribution(cosine: f32, roughness: f32) -> f32, 1.7e-5, ggx();
    ggx_visibility(n_dot_l: f32, n_dot_v: f32, roughness: f32) -> f32, 6.8e-6, ggx();
    ggx(normal: Vec3, light: Vec3, view: Vec3, f0: Vec3, roughness: f32) -> Vec3, 4.2e-3, ggx();
    ggx_anisotropic(
        normal: Vec3, light: Vec3, view: Vec3, tangent: Vec3, f0: Vec3, roughness: f32,
        anisotropy: f32
    ) -> Vec3, 1.6e-2, ggx(), default_value("anisotropy", &[0.0]), example("anisotropy", &[0.7]),
        example("roughness", &[0.3]);
    burley(normal: Vec3, light: Vec3, view: Vec3, roughness: f32) -> f32, 2.8e-5;
    oren_nayar(normal: Vec3, light: Vec3, view: Vec3, roughness: f32) -> f32, 3.6e-4,
        default_value("roughness", &[0.0]), example("roughness", &[0.5]);
    charlie_sheen(normal: Vec3, light: Vec3, view: Vec3, roughness: f32) -> f32, 2.4e-4,
        range("roughness", 0.07..=1.0), default_value("roughness", &[1.0]), example("roughness", &[0.5]);
    roughness_from_shininess(shininess: f32) -> f32, 4e-6;
    shininess_from_roughness(roughness: f32) -> f32, 7e-6, ggx();
    filtered_roughness(
        roughness: f32, normal_dx: Vec3, normal_dy: Vec3, variance: f32, threshold: f32
    ) -> f32, 3e-6, default_value("variance", &[0.15]), default_value("threshold", &[0.2]);
    toksvig_shininess(shininess: f32, normal_length: f32) -> f32, 3e-3,
        range("normal_length", 0.9..=1.0), example("normal_length", &[0.99]);

    [toon: "Highlights, rims, metal and face shadows for characters"]
    uts_highlight(normal: Vec3, light: Vec3, view: Vec3, size: f32, softness: f32) -> f32, 9.6e-3,
        range("softness", 0.0..=1.0), default_value("size", &[0.0]), default_value("softness", &[0.0]),
        example("size", &[0.45]);
    uts_rim(
        normal: Vec3, light: Vec3, view: Vec3, size: f32, threshold: f32, softness: f32,
        light_mask: f32, light_mask_level: f32
    ) -> f32, 1.6e-4,
        range("threshold", 1e-4..=0.9), range("softness", 0.0..=1.0), range("light_mask_level", 0.0..=0.5),
        default_value("size", &[0.1]), default_value("threshold", &[1e-4]), default_value("softness", &[1.0]),
        default_value("light_mask", &[0.0]), default_value("light_mask_level", &[0.0]),
        example("size", &[0.5]);
    metal_look(
        color: Vec3, matcap_color: Vec3, dark_color: Vec3, bright_color: Vec3, contrast: f32,
        metalness: f32
    ) -> Vec3, 1e-5,
        range("contrast", 0.0..=5.0), default_value("dark_color", &[0.0]), default_value("bright_color", &[1.0]),
        default_value("contrast", &[1.0]), default_value("metalness", &[0.0]), example("metalness", &[1.0]),
        role("matcap_color", Role::Probe), example("matcap_color", &[0.7]),
        example("dark_color", &[0.1, 0.07, 0.05]),
        example("bright_color", &[1.0, 0.85, 0.7]);
    face_shadow(
        sample_left: f32, sample_right: f32, forward: Vec3, right: Vec3, light: Vec3, softness: f32
    ) -> f32, 1.6e-1,
        role("sample_left", Role::Input), role("sample_right", Role::Input),
        range("softness", 0.01..=0.1), example("softness", &[0.05]);

    [hair: "The ring of light on hair"]
    angel_ring_uv(normal: Vec3, up: Vec3, height: f32, offset_u: f32, offset_v: f32) -> Vec2, 4.4e-6,
        range("offset_u", 0.0..=0.5), default_value("offset_u", &[0.0]), default_value("offset_v", &[0.3]);
    kajiya_kay(
        tangent: Vec3, normal: Vec3, light: Vec3, view: Vec3, shift: f32, shininess: f32
    ) -> f32, 3.4e-4, range("shift", -1.0..=1.0), range("shininess", 8.0..=400.0), example("shift", &[0.1]);
    hair_band(
        height: f32, streak: f32, highlight: f32, width: f32, shadow_strength: f32, softness: f32
    ) -> f32, 1.4e-2,
        role("height", Role::Input), range("height", 0.35..=0.65), range("streak", 0.0..=2.0),
        range("width", 0.0..=20.0), range("softness", 0.0..=1.0), default_value("width", &[10.0]),
        default_value("shadow_strength", &[0.1]), default_value("softness", &[0.0]),
        example("streak", &[0.85]), example("shadow_strength", &[0.5]);

    [pattern: "Shades made of dots, lines and dither"]
    halftone(uv: Vec2, value: f32, angle: f32, softness: f32) -> f32, 3.6e-1, pattern();
    hatch(uv: Vec2, value: f32, angle: f32, softness: f32) -> f32, 7.2e-2, pattern();
    bayer(pixel: Vec2) -> f32, 0.0, role("pixel", Role::Uv), range("pixel", -8.0..=8.0);

    [light: "Each engine's falloff and cone, and lights made of them"]
    attenuation_inverse_square(distance: f32) -> f32, 1.7e-6;
    attenuation_polynomial(distance: f32, constant: f32, linear: f32, quadratic: f32) -> f32, 2.8e-6,
        example("constant", &[1.0]), example("linear", &[0.35]), example("quadratic", &[0.44]);
    attenuation_windowed(distance: f32, range: f32) -> f32, 1.2e-5;
    attenuation_gltf(distance: f32, range: f32) -> f32, 1.1e-5;
    attenuation_urp(distance: f32, range: f32) -> f32, 7.6e-6;
    attenuation_threejs(distance: f32, range: f32, decay: f32) -> f32, 2.6e-5, default_value("decay", &[2.0]);
    attenuation_godot(distance: f32, range: f32, decay: f32) -> f32, 1.1e-4, default_value("decay", &[1.0]);
    attenuation_godot3(distance: f32, range: f32, decay: f32) -> f32, 1.3e-4;
    attenuation_threejs_legacy(distance: f32, range: f32, decay: f32) -> f32, 1.3e-4,
        default_value("decay", &[2.0]);
    attenuation_unity_quadratic(distance: f32, range: f32) -> f32, 1.7e-6;
    spot_gltf(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 1.5e-4;
    spot_bevy(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 1.5e-4;
    spot_threejs(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 1.2e-5;
    spot_godot(cos_angle: f32, cos_outer: f32, decay: f32) -> f32, 5.8e-4;
    spot_opengl(cos_angle: f32, cos_cutoff: f32, exponent: f32) -> f32, 1.7e-4,
        range("exponent", 0.0..=128.0), default_value("cos_cutoff", &[-1.0]), default_value("exponent", &[0.0]),
        example("cos_cutoff", &[0.71]), example("exponent", &[4.0]);
    spot_godot3(cos_angle: f32, cos_outer: f32, decay: f32) -> f32, 2.6e-4, default_value("decay", &[1.0]);

    directional_light(light: DirectionalLight) -> Incident, 2.8e-6;
    point_light(surface: Vec3, light: PointLight) -> Incident, 2.8e-5, bulb();
    spot_light(surface: Vec3, light: SpotLight) -> Incident, 4e-4,
        bulb(), role("cone", Role::Cone), range("cone_decay", 0.5..=3.0),
        example("cos_inner", &[0.96]), example("cos_outer", &[0.9]);

    [model: "Whole looks, and their terms apart"]
    shade_phong(normal: Vec3, light: Vec3, view: Vec3, material: Phong) -> Vec3, 1.9e-2;
    shade_cel(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, shadow: f32,
        material: Cel
    ) -> Vec3, 2e-1, cel(), example("light_color", &[0.5]);
    shade_cel_physical(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, shadow: f32,
        material: Cel
    ) -> Vec3, 2e-1, cel(), example("light_color", &[0.5]);
    cel_exposure(
        normal: Vec3, light: Vec3, attenuation: f32, shadow: f32, material: Cel
    ) -> f32, 3.4e-5, cel();
    cel_diffuse(exposure: f32, material: Cel) -> f32, 1.4e-5, cel();
    cel_specular(
        normal: Vec3, light: Vec3, view: Vec3, exposure: f32, material: Cel
    ) -> f32, 2.8e-1, cel();
    cel_rim(normal: Vec3, view: Vec3, exposure: f32, material: Cel) -> f32, 9.2e-4,
        cel(), example("exposure", &[1.0]);
    shade_three_point(
        normal: Vec3, view: Vec3, key: f32, fill: f32, kick: f32, highlight: f32,
        material: ThreePoint
    ) -> Vec3, 1.6e-1, three_point(), example("rim_color", &[0.6, 0.5, 0.3]);
    shade_mtoon(
        normal: Vec3, light: Vec3, light_color: Vec3, attenuation: f32, material: Mtoon
    ) -> Vec3, 3.4e-4, mtoon();
    shade_mtoon_shadowed(
        normal: Vec3, light: Vec3, light_color: Vec3, attenuation: f32, shadow: f32, material: Mtoon
    ) -> Vec3, 3e-4, mtoon();
    mtoon_ambient(
        lit_color: Vec3, ambient: Vec3, ambient_up: Vec3, ambient_down: Vec3, gi_equalization: f32
    ) -> Vec3, 4.2e-6, default_value("gi_equalization", &[0.9]), example("gi_equalization", &[0.5]),
        role("ambient", Role::Probe), example("ambient", &[0.9]), example("ambient_up", &[1.0]),
        example("ambient_down", &[0.0]);
    mtoon_rim(normal: Vec3, view: Vec3, matcap: Vec3, lighting: Vec3, material: MtoonRim) -> Vec3, 5.2e-5,
        example("matcap", &[0.0]), example("lighting", &[1.0]),
        example("rim_color", &[0.4, 0.7, 1.0]);
    mtoon_toony_from_vrm0(shade_shift: f32, shade_toony: f32) -> f32, 2.2e-6,
        range("shade_shift", -1.0..=1.0);
    mtoon_shift_from_vrm0(shade_shift: f32, shade_toony: f32) -> f32, 6.8e-6,
        range("shade_shift", -1.0..=1.0);
    shade_roystan(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, shadow: f32, material: Roystan
    ) -> Vec3, 2.2e-1, range("glossiness", 2.0..=48.0), range("rim_threshold", 0.1..=1.0);
    shade_godot_toon(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32, shadow: f32,
        material: GodotToon
    ) -> Vec3, 1.4e-3,
        role("rim", Role::Number), range("roughness", 0.02..=1.0), range("specular_amount", 0.0..=2.0),
        example("light_color", &[0.8]), example("roughness", &[0.08]), example("rim", &[0.8]);
    shade_threejs_toon(
        normal: Vec3, light: Vec3, light_color: Vec3, attenuation: f32, albedo: Vec3, pixel_width: f32
    ) -> Vec3, 7.4e-4, pixel_width(), example("light_color", &[2.0]);
    shade_uts(normal: Vec3, light: Vec3, light_color: Vec3, shadow: f32, material: Uts) -> Vec3, 1.4e-1,
        range("base_feather", 1e-4..=1.0), range("shade_feather", 1e-4..=1.0), range("shadow_level", -0.5..=0.5),
        example("base_color", &[0.95, 0.68, 0.58]), example("first_shade_color", &[0.68, 0.33, 0.35]),
        example("second_shade_color", &[0.3, 0.13, 0.24]), example("base_step", &[0.65]),
        example("shade_step", &[0.4]);
    shade_liltoon(
        normal: Vec3, light: Vec3, light_color: Vec3, shadow: f32, material: LilToon, pixel_width: f32
    ) -> Vec3, 8e-5,
        pixel_width(), range("blur", 0.01..=1.0), range("second_blur", 0.01..=1.0),
        example("albedo", &[0.95, 0.72, 0.6]), example("border", &[0.65]), example("second_border", &[0.35]);
    shade_gltf(
        normal: Vec3, light: Vec3, view: Vec3, light_color: Vec3, attenuation: f32,
        material: MetallicRoughness
    ) -> Vec3, 4.2e-3,
        ggx(), role("base_color", Role::Albedo), example("base_color", &[0.8, 0.12, 0.06]),
        example("metallic", &[0.0]), example("roughness", &[0.35]), example("light_color", &[2.0]);
    } };
}

pub(crate) use with_table;
