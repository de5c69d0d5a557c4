//! The entries for the rest of a scene.

macro_rules! with_scene {
    ($make:ident) => { $make! {
    [noise: "Hashes, and MaterialX's noises"]
    hash_pcg(value: Uint) -> Uint, 0.0, range("value", 0.0..=999.0), line("value", "Any integer.")
        => [exact().range(0.0..=4_294_967_295.0)];
    random(seed: Uint) -> f32, 0.0, range("seed", 0.0..=999.0),
        line("seed", "Each integer gives another number.")
        => [exact().range(BELOW_ONE)];
    interleaved_gradient_noise(pixel: Vec2) -> f32, 2.8e-4, role("pixel", Role::Uv), range("pixel", 0.0..=64.0)
        => [exact().range(UNIT)];
    noise_cell_2d(uv: Vec2) -> f32, 0.0, cells()
        => [exact().range(BELOW_ONE)];
    noise_cell(position: Vec3) -> f32, 0.0
        => [exact().range(BELOW_ONE)];
    noise_perlin_2d(uv: Vec2) -> f32, 1.2e-4, cells()
        => [exact().range(-1.0..=1.0), continuous()];
    noise_perlin(position: Vec3) -> f32, 1.4e-4
        => [exact().range(-1.018..=1.018), continuous()];
    noise_worley_2d(uv: Vec2, jitter: f32) -> f32, 8.4e-6, cells(), default_value("jitter", &[1.0])
        => [exact().range(0.0..=1.415)];
    noise_worley(position: Vec3, jitter: f32) -> f32, 9.2e-6, default_value("jitter", &[1.0])
        => [exact().range(0.0..=1.733)];
    noise_fractal(position: Vec3, octaves: Uint, lacunarity: f32, diminish: f32) -> f32, 3.2e-1,
        range("octaves", 0.0..=6.0), range("lacunarity", 1.0..=4.0), default_value("octaves", &[3.0]),
        default_value("lacunarity", &[2.0]), default_value("diminish", &[0.5]),
        line("octaves", "How many layers of ever finer noise are added."),
        line("lacunarity", "How many times as fine each layer is as the one before."),
        line("diminish", "How many times as strong each layer is as the one before.")
        => [exact().range(-6.0 * 1.018..=6.0 * 1.018)];

    [water: "Gerstner's waves, and the height of a sea"]
    gerstner_offset(
        uv: Vec2, time: f32, direction: Vec2, wavelength: f32, steepness: f32, speed: f32
    ) -> Vec3, 4.6e-2, wave()
        => [range(-50.0 / PI..=50.0 / PI)];
    gerstner_normal(
        uv: Vec2, time: f32, direction: Vec2, wavelength: f32, steepness: f32, speed: f32
    ) -> Vec3, 3.2e-1, wave()
        => [range(-1.0..=1.0)];
    waves_offset(uv: Vec2, time: f32, waves: [GerstnerWave; 8], count: Uint) -> Vec3, 2.2e-2, sea("uv")
        => [range(-48.0 / PI..=48.0 / PI)];
    waves_normal(uv: Vec2, time: f32, waves: [GerstnerWave; 8], count: Uint) -> Vec3, 2.2e-2, sea("uv")
        => [range(-1.0..=1.0)];
    waves_uv(
        position: Vec2, time: f32, waves: [GerstnerWave; 8], count: Uint, iterations: Uint
    ) -> Vec2, 2.4e-2, buoy()
        => [range(-36.0..=36.0)];
    waves_height(
        position: Vec2, time: f32, waves: [GerstnerWave; 8], count: Uint, iterations: Uint
    ) -> f32, 3.4e-2, buoy()
        => [range(-48.0 / PI..=48.0 / PI)];

    [ambient: "Light probes, and reflections of the surroundings"]
    sh_irradiance(normal: Vec3, probe: LightProbe) -> Vec3, 1.7e-5, probe()
        => [range(-3.0..=7.0), rises_with("sh0"), continuous()];
    environment_brdf(n_dot_v: f32, roughness: f32) -> Vec2, 6.6e-6
        => [range(-0.0442..=1.0442), continuous()];
    ggx_albedo(n_dot_v: f32, roughness: f32) -> Vec2, 2.8e-5, ggx()
        => [range(UNIT)];
    multiscatter_gain(f0: Vec3, scale: f32, bias: f32) -> Vec3, 4e-6, role("f0", Role::Number),
        example("f0", &[1.0, 0.77, 0.34]), role("scale", Role::Input), range("scale", 0.3..=1.0),
        range("bias", 0.0..=0.3), default_value("scale", &[1.0]), default_value("bias", &[0.0]),
        example("scale", &[0.6]), line("scale", "The share of f0 that the lobe reflects."),
        line("bias", "What the lobe reflects whatever f0 is.")
        => [range(1.0 / 1.3..=1.0 / 0.3), falls_with("scale"), falls_with("bias")];
    specular_occlusion(n_dot_v: f32, occlusion: f32, roughness: f32) -> f32, 5.4e-6,
        default_value("occlusion", &[1.0]), example("occlusion", &[0.5]), example("roughness", &[0.05]),
        line("occlusion", "The share of the ambient light that arrives. 1 is open.")
        => [exact().range(UNIT), rises_with("occlusion"), rises_with("n_dot_v")];

    [normal: "Normal maps, octahedral coordinates and triplanar weights"]
    unpack_normal(texel: Vec2, strength: f32) -> Vec3, 2.4e-2, role("texel", Role::Uv),
        range("strength", 0.05..=2.0), default_value("strength", &[1.0]),
        line("strength", "Multiplies the slope. 0 is flat.")
        => [range(-1.0..=1.0)];
    apply_normal_map(normal: Vec3, tangent: Vec4, mapped: Vec3) -> Vec3, 5e-4, role("tangent", Role::Number),
        range("tangent", -1.0..=1.0), example("tangent", &[1.0, 0.0, 0.0, 1.0]),
        role("mapped", Role::Direction), example("mapped", &[0.6, 0.0, 0.8]),
        line("tangent", "The mesh's tangent, with its handedness in w."),
        line("mapped", "The map's normal, in tangent space."), any_length("normal"), any_length("mapped")
        => [range(-1.0..=1.0)];
    blend_normals(base: Vec3, detail: Vec3) -> Vec3, 6.8e-4, role("base", Role::Mapped),
        role("detail", Role::Direction), example("detail", &[0.6, 0.0, 0.8]),
        line("detail", "The finer map's normal, in tangent space.")
        => [range(-1.0..=1.0)];
    octahedral_encode(direction: Vec3) -> Vec2, 8.4e-7, role("direction", Role::Normal),
        any_length("direction")
        => [exact().range(UNIT)];
    octahedral_decode(uv: Vec2) -> Vec3, 7e-6
        => [range(-1.0..=1.0), continuous()];
    triplanar_weights(normal: Vec3, sharpness: f32) -> Vec3, 6.6e-5, range("sharpness", 0.0..=16.0),
        default_value("sharpness", &[1.0]), example("sharpness", &[4.0]),
        line("sharpness", "Larger is a narrower blend between the three sides."), any_length("normal")
        => [range(UNIT)];

    [air: "Fog, scattering and absorption"]
    fog_linear(distance: f32, start: f32, end: f32) -> f32, 2.2e-6, range("distance", 0.0..=200.0),
        role("start", Role::Length), role("end", Role::Length), range("start", 0.0..=40.0),
        range("end", 50.0..=200.0), default_value("start", &[0.0]), default_value("end", &[100.0]),
        line("start", "The distance at which the fog starts."),
        line("end", "The distance from which it hides everything.")
        => [exact().range(UNIT), rises_with("distance"), falls_with("start"), falls_with("end")];
    fog_exponential(distance: f32, density: f32) -> f32, 1.9e-6, fog()
        => [exact().range(UNIT), rises_with("distance"), rises_with("density")];
    fog_exponential_squared(distance: f32, density: f32) -> f32, 2.2e-6, fog()
        => [exact().range(UNIT), rises_with("distance"), rises_with("density")];
    fog_height(distance: f32, eye_height: f32, direction_y: f32, density: f32, falloff: f32) -> f32, 3e-5, fog(),
        range("eye_height", -10.0..=50.0), range("direction_y", -1.0..=1.0), range("falloff", 0.0..=0.5),
        default_value("falloff", &[0.1]), example("eye_height", &[2.0]), example("direction_y", &[0.0]),
        line("eye_height", "How far the eye is above the level that has the stated density."),
        line("direction_y", "The upward part of the ray from the eye."),
        line("falloff", "How quickly the fog thins with height.")
        => [exact().range(UNIT), rises_with("distance"), rises_with("density"), falls_with("eye_height"),
            falls_with("direction_y")];
    henyey_greenstein(cos_angle: f32, anisotropy: f32) -> f32, 8.6e-2, range("cos_angle", -1.0..=1.0),
        range("anisotropy", -0.99..=0.99), default_value("anisotropy", &[0.0]), example("anisotropy", &[0.4]),
        line("anisotropy", "From scattering backwards at -1 to forwards at 1.")
        => [range(0.0..=1584.0)];
    transmittance(distance: f32, attenuation_color: Vec3, attenuation_distance: f32) -> Vec3, 1.7e-5,
        role("attenuation_distance", Role::Length), default_value("attenuation_color", &[1.0]),
        default_value("attenuation_distance", &[0.0]), example("attenuation_color", &[0.2, 0.6, 0.8]),
        example("attenuation_distance", &[2.0]), line("attenuation_color", "What white light turns into."),
        line("attenuation_distance", "The distance after which it has that colour. 0 is never.")
        => [exact().range(UNIT), falls_with("distance"), rises_with("attenuation_color")];
    } };
}
