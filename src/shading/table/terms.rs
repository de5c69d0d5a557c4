//! The entries for the terms of reflection.

macro_rules! with_terms {
    ($make:ident) => { $make! {
    [fresnel: "How much a surface reflects at an angle"]
    fresnel_schlick(cos_theta: f32, f0: f32, f90: f32) -> f32, 4.2e-6
        => [range(UNIT), rises_with("f0"), rises_with("f90")];
    fresnel_schlick_rgb(cos_theta: f32, f0: Vec3, f90: f32) -> Vec3, 4.2e-6
        => [range(UNIT), rises_with("f0"), rises_with("f90")];
    fresnel_schlick_exp2(cos_theta: f32, f0: f32, f90: f32) -> f32, 2.8e-6
        => [range(UNIT), rises_with("f0"), rises_with("f90")];
    fresnel_dielectric(cos_theta: f32, eta: f32) -> f32, 4.8e-2, range("cos_theta", -1.0..=1.0),
        range("eta", 1.05..=3.0), example("eta", &[1.5]),
        line("eta", "The index of refraction: 1.33 for water, and 1.5 for glass.")
        => [exact().range(UNIT)];
    fresnel_conductor(cos_theta: f32, eta: f32, k: f32) -> f32, 5.2e-5, conductor(), example("eta", &[0.96]),
        example("k", &[6.69]), line("eta", "The real part of the metal's index of refraction."),
        line("k", "The metal's extinction. Larger reflects more.")
        => [exact().range(UNIT)];
    fresnel_conductor_rgb(cos_theta: f32, eta: Vec3, k: Vec3) -> Vec3, 5.4e-5, conductor(),
        example("eta", &[0.18, 0.42, 1.37]), example("k", &[3.42, 2.35, 1.77]),
        line("eta", "The real part of the metal's index of refraction."),
        line("k", "The metal's extinction. Larger reflects more.")
        => [exact().range(UNIT)];
    fresnel_f82(cos_theta: f32, f0: f32, tint: f32) -> f32, 1.6e-5, example("f0", &[0.8]),
        example("tint", &[0.8]),
        line("tint", "Multiplies the reflection at about 82 degrees. 1 leaves it alone.")
        => [range(UNIT), exact().range(0.0..=2.0), rises_with("tint")];
    fresnel_f82_rgb(cos_theta: f32, f0: Vec3, tint: Vec3) -> Vec3, 1.6e-5, example("tint", &[0.95, 0.9, 0.85]),
        line("tint", "Multiplies the reflection at about 82 degrees. 1 leaves it alone.")
        => [range(UNIT), rises_with("tint")];
    f0_from_ior(ior: f32) -> f32, 7.2e-7, range("ior", 1.0..=3.0)
        => [exact().range(0.0..=0.25), rises_with("ior")];
    ior_from_f0(f0: f32) -> f32, 1.2e-5, range("f0", 0.0..=0.5)
        => [exact().range(1.0..=5.83), rises_with("f0")];

    [rim: "Light and ink on the silhouette"]
    rim(normal: Vec3, view: Vec3, power: f32) -> f32, 3e-5
        => [exact().range(UNIT), falls_with("view"), falls_with("power"), rotation_invariant()];
    rim_two_sided(normal: Vec3, view: Vec3, power: f32) -> f32, 3e-5
        => [exact().range(UNIT), falls_with("power"), rotation_invariant()];
    rim_lifted(normal: Vec3, view: Vec3, power: f32, lift: f32) -> f32, 5.6e-5, example("lift", &[0.2])
        => [exact().range(UNIT), falls_with("view"), falls_with("power"), rises_with("lift"),
            rotation_invariant()];
    rim_band(value: f32, softness: f32) -> f32, 1.5e-5, example("softness", &[0.5]),
        line("softness", "From a hard edge at 0 to a soft one at 1.")
        => [range(UNIT), rises_with("value")];
    rim_glow(
        color: Vec3, position: Vec3, normal: Vec3, camera: Vec3, power: f32, brightness: f32
    ) -> Vec3, 1.5e-4, range("brightness", 0.0..=3.0), default_value("power", &[2.0]),
        default_value("brightness", &[1.0]), line("color", "The colour of the glow."),
        line("brightness", "Multiplies the glow.")
        => [exact().range(0.0..=3.0), rises_with("brightness"), falls_with("power"), rotation_invariant()];
    pulse(time: f32, rate: f32, peak: f32) -> f32, 2.6e-2, range("time", 0.0..=4.0), range("rate", 0.0..=10.0),
        range("peak", 0.0..=8.0), example("rate", &[5.0]), example("peak", &[8.0]),
        line("rate", "How fast it runs: one bounce lasts pi / rate seconds."),
        line("peak", "The height of each bounce.")
        => [range(0.0..=8.0), exact().rises_with("peak")];
    outline(normal: Vec3, view: Vec3, size: f32, key: f32) -> f32, 1.8e-3, range("size", 0.3..=2.0),
        range("key", 0.0..=0.6), example("size", &[0.8]), example("key", &[0.0]),
        line("size", "The thickness of the ink line. 0 draws none.")
        => [exact().range(UNIT), rises_with("view"), rises_with("key"), falls_with("size"),
            rotation_invariant()];
    depth_rim(depth: f32, neighbour_depth: f32, threshold: f32, softness: f32) -> f32, 7.8e-4,
        role("depth", Role::Length), role("neighbour_depth", Role::Length), range("depth", 1.0..=3.0),
        range("neighbour_depth", 1.0..=3.0), default_value("threshold", &[0.15]),
        default_value("softness", &[0.06]),
        line("neighbour_depth", "The depth a few pixels away, along the normal."),
        line("threshold", "How much deeper the neighbour must be for a rim.")
        => [exact().range(UNIT), falls_with("depth"), rises_with("neighbour_depth"), falls_with("threshold")];
    hull_offset_world(normal: Vec3, width: f32) -> Vec3, 3e-6,
        line("width", "The outline's width, in the scene's units.")
        => [exact().range(-1.0..=1.0), rotation_equivariant()];
    hull_offset_screen(normal: Vec3, width: f32, depth: f32, projection_scale: f32) -> Vec3, 7e-6,
        range("width", 0.0..=0.2), role("depth", Role::Length), range("projection_scale", 0.5..=6.0),
        example("projection_scale", &[2.0]),
        line("width", "The outline's width, as a share of half the screen's height."),
        line("depth", "How far the vertex is in front of the camera."),
        line("projection_scale", "1 / tan(half the vertical field of view).")
        => [range(-8.0..=8.0), rotation_equivariant()];

    [diffuse: "Diffuse and ambient light"]
    lambert(normal: Vec3, light: Vec3) -> f32, 8.4e-7
        => [exact().range(UNIT), rises_with("light"), rotation_invariant(), energy(PI..=PI)];
    half_lambert(normal: Vec3, light: Vec3) -> f32, 2.6e-6
        => [exact().range(UNIT), rises_with("light"), rotation_invariant(),
            energy(4.0 * PI / 3.0..=4.0 * PI / 3.0)];
    wrap_lambert(normal: Vec3, light: Vec3, wrap: f32) -> f32, 3.2e-6
        => [range(UNIT), rises_with("light"), rotation_invariant(), energy(PI..=PI)];
    gooch(normal: Vec3, light: Vec3, cool: Vec3, warm: Vec3) -> Vec3, 2.4e-6,
        line("cool", "The colour facing away from the light."), line("warm", "The colour facing the light.")
        => [range(UNIT), rises_with("cool"), rises_with("warm"), rotation_invariant()];
    hemisphere_ambient(normal: Vec3, up: Vec3, ground: Vec3, sky: Vec3) -> Vec3, 2.4e-6,
        example("ground", &[0.2, 0.12, 0.05]), example("sky", &[0.4, 0.6, 1.0]),
        line("up", "The direction of the sky."), line("ground", "The light from below."),
        line("sky", "The light from above.")
        => [range(UNIT), rises_with("ground"), rises_with("sky"), rotation_invariant()];

    [specular: "The highlights of Phong and Blinn"]
    specular_lobe(cosine: f32, shininess: f32) -> f32, 2.8e-3
        => [exact().range(UNIT), rises_with("cosine"), falls_with("shininess")];
    blinn_phong(normal: Vec3, light: Vec3, view: Vec3, shininess: f32) -> f32, 1.2e-2
        => [exact().range(UNIT), falls_with("shininess"), rotation_invariant(), reciprocal(),
            energy(0.0..=2.0 * PI)];
    phong(normal: Vec3, light: Vec3, view: Vec3, shininess: f32) -> f32, 1.9e-2
        => [exact().range(UNIT), falls_with("shininess"), rotation_invariant(), reciprocal(), energy(0.0..=PI)];
    blinn_phong_normalization(shininess: f32) -> f32, 7e-6
        => [range(1.0 / PI..=82.0), rises_with("shininess")];
    blinn_phong_threejs(normal: Vec3, light: Vec3, view: Vec3, f0: f32, shininess: f32) -> f32, 1.2e-2
        => [range(0.0..=2050.0 / (8.0 * PI)), rises_with("f0"), rotation_invariant(), reciprocal()];
    shininess_from_smoothness(smoothness: f32) -> f32, 1.3e-5
        => [exact().range(2.0..=2048.0), rises_with("smoothness")];

    [microfacet: "Physical BRDFs, roughness and specular anti-aliasing"]
    ggx_distribution(cosine: f32, roughness: f32) -> f32, 1.7e-5, ggx()
        => [range(0.0..=77_626.0), rises_with("cosine")];
    ggx_visibility(n_dot_l: f32, n_dot_v: f32, roughness: f32) -> f32, 6.8e-6, ggx(),
        line("roughness", "A rougher surface hides more of its facets.")
        => [range(0.25..=5e5), falls_with("n_dot_l"), falls_with("n_dot_v"), falls_with("roughness")];
    ggx(normal: Vec3, light: Vec3, view: Vec3, f0: Vec3, roughness: f32) -> Vec3, 8e-4, ggx()
        => [exact().range(0.0..=77_626.0 * 5e5), rises_with("f0"), rotation_invariant(), reciprocal()];
    ggx_anisotropic(
        normal: Vec3, light: Vec3, view: Vec3, tangent: Vec3, f0: Vec3, roughness: f32, anisotropy: f32
    ) -> Vec3, 1.6e-2, ggx(), default_value("anisotropy", &[0.0]), example("anisotropy", &[0.7]),
        example("roughness", &[0.3])
        => [exact().range(0.0..=77_626.0 * 1e4), rises_with("f0"), rotation_invariant(), reciprocal()];
    burley(normal: Vec3, light: Vec3, view: Vec3, roughness: f32) -> f32, 2.8e-5,
        line("roughness", "At grazing angles a smooth surface darkens, and a rough one brightens.")
        => [range(0.25 / PI..=6.25 / PI), rises_with("roughness"), rotation_invariant(), reciprocal()];
    oren_nayar(normal: Vec3, light: Vec3, view: Vec3, roughness: f32) -> f32, 3.6e-4,
        default_value("roughness", &[0.0]), example("roughness", &[0.5]),
        line("roughness", "Larger looks flatter, like clay. 0 is Lambert's law.")
        => [range(0.62 / PI..=0.42e8 / PI), rotation_invariant(), reciprocal()];
    charlie_sheen(normal: Vec3, light: Vec3, view: Vec3, roughness: f32) -> f32, 2.4e-4,
        range("roughness", 0.07..=1.0), default_value("roughness", &[1.0]), example("roughness", &[0.5]),
        line("roughness", "Larger spreads the sheen from the edges inwards.")
        => [exact().range(0.0..=103.1 / PI), rotation_invariant(), reciprocal()];
    roughness_from_shininess(shininess: f32) -> f32, 4e-6
        => [exact().range(UNIT), falls_with("shininess")];
    shininess_from_roughness(roughness: f32) -> f32, 7e-6, ggx()
        => [exact().range(0.0..=487_730.0), falls_with("roughness")];
    filtered_roughness(
        roughness: f32, normal_dx: Vec3, normal_dy: Vec3, variance: f32, threshold: f32
    ) -> f32, 3e-6, default_value("variance", &[0.15]), default_value("threshold", &[0.2]),
        line("variance", "How strongly a curved surface is roughened."),
        line("threshold", "The most that may be added to the roughness's fourth power.")
        => [exact().range(UNIT), rises_with("roughness"), rises_with("variance"), rises_with("threshold"),
            rotation_invariant()];
    toksvig_shininess(shininess: f32, normal_length: f32) -> f32, 3e-3, range("normal_length", 0.9..=1.0),
        example("normal_length", &[0.99])
        => [range(0.0..=2048.0), rises_with("shininess"), rises_with("normal_length")];
    } };
}
