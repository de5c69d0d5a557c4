//! The entries for directions, colours and bands.

macro_rules! with_basics {
    ($make:ident) => { $make! {
    [basics: "Powers and directions that never make a NaN"]
    pow(base: f32, exponent: f32) -> f32, 2.2e-5, range("exponent", 0.0..=16.0), example("exponent", &[2.2]),
        line("exponent", "Above 1 darkens the middle, and below 1 brightens it.")
        => [exact().range(UNIT), rises_with("base"), falls_with("exponent")];
    safe_normalize(vector: Vec3) -> Vec3, 3e-6, kind("vector", Kind::Position), range("vector", -10.0..=10.0)
        => [range(-1.0..=1.0), rotation_equivariant()];
    halfway(light: Vec3, view: Vec3) -> Vec3, 3.6e-6
        => [range(-1.0..=1.0), rotation_equivariant(), exact().reciprocal()];
    offset_normal(normal: Vec3, offset: Vec3) -> Vec3, 3.6e-6,
        line("offset", "What is added to the normal before it is normalised again.")
        => [range(-1.0..=1.0), rotation_equivariant()];
    face_forward(normal: Vec3, view: Vec3) -> Vec3, 0.0
        => [exact().range(-1.0..=1.0), rotation_equivariant()];
    matcap_uv(normal: Vec3, view: Vec3) -> Vec2, 3.8e-6
        => [range(0.005..=0.995)];

    [color: "Colour spaces, luminance and tone mapping"]
    srgb_to_linear(x: f32) -> f32, 1.3e-5
        => [exact().range(UNIT), rises_with("x")];
    linear_to_srgb(x: f32) -> f32, 4.6e-6
        => [exact().range(UNIT), rises_with("x")];
    srgb_to_linear_rgb(color: Vec3) -> Vec3, 1.3e-5
        => [exact().range(UNIT), rises_with("color")];
    linear_to_srgb_rgb(color: Vec3) -> Vec3, 4.6e-6
        => [exact().range(UNIT), rises_with("color")];
    rgb_to_hsv(color: Vec3) -> Vec3, 1.3e-6
        => [range(UNIT)];
    hsv_to_rgb(hsv: Vec3) -> Vec3, 2e-6, example("hsv", &[0.55, 0.7, 0.9]),
        line("hsv", "The hue in turns, the saturation and the value.")
        => [exact().range(UNIT)];
    linear_to_oklab(color: Vec3) -> Vec3, 1.8e-5
        => [range(-0.32..=1.0)];
    oklab_to_linear(lab: Vec3) -> Vec3, 4e-5, range("lab", -0.4..=1.0), example("lab", &[0.7, 0.1, 0.1]),
        line("lab", "The lightness, then from green to red and from blue to yellow.")
        => [range(-60.0..=60.0), continuous()];
    blackbody(kelvin: f32) -> Vec3, 1.3e-4, role("kelvin", Role::Input), range("kelvin", 1667.0..=25000.0),
        default_value("kelvin", &[5000.0])
        => [exact().range(0.0..=3.0)];
    luminance(color: Vec3) -> f32, 1.1e-6
        => [range(UNIT), rises_with("color")];
    tonemap_reinhard(color: Vec3) -> Vec3, 9.6e-7, range("color", 0.0..=8.0)
        => [exact().range(UNIT), rises_with("color")];
    tonemap_aces(color: Vec3) -> Vec3, 7.6e-5, range("color", 0.0..=8.0)
        => [exact().range(UNIT)];
    tonemap_neutral(color: Vec3) -> Vec3, 5.8e-6, range("color", 0.0..=8.0)
        => [range(UNIT)];
    tonemap_agx(color: Vec3) -> Vec3, 4.4e-3, range("color", 0.0..=8.0)
        => [exact().range(UNIT)];

    [band: "Edges, bands and colour ramps"]
    linearstep(edge0: f32, edge1: f32, x: f32) -> f32, 2.2e-6
        => [exact().range(UNIT), exact().rises_with("x"), falls_with("edge0"), falls_with("edge1")];
    smoothstep(edge0: f32, edge1: f32, x: f32) -> f32, 1.2e-5
        => [exact().range(UNIT), rises_with("x"), falls_with("edge0"), falls_with("edge1")];
    band(x: f32, threshold: f32, softness: f32) -> f32, 1.9e-4,
        line("threshold", "Where the middle of the edge is.")
        => [exact().range(UNIT), rises_with("x"), falls_with("threshold")];
    bands(x: f32, count: f32, softness: f32) -> f32, 6.6e-4, kind("count", Kind::Whole),
        range("count", 2.0..=8.0), example("count", &[4.0]),
        line("count", "How many flat levels there are, black and white included."),
        line("softness", "The share of each level that its edges take.")
        => [exact().range(UNIT), rises_with("x")];
    posterize(x: f32, steps: f32) -> f32, 1.3e-6, kind("steps", Kind::Whole), range("steps", 1.0..=8.0),
        example("steps", &[4.0]), line("steps", "How many steps lead from black to white.")
        => [exact().range(UNIT), exact().rises_with("x")];
    ramp_constant(color: Vec3, next: Vec3, end: f32, x: f32) -> Vec3, 0.0, ramp()
        => [exact().range(UNIT), exact().rises_with("color"), exact().rises_with("next")];
    ramp_linear(color: Vec3, next: Vec3, start: f32, end: f32, x: f32) -> Vec3, 3.4e-6, blend()
        => [range(UNIT), rises_with("color"), rises_with("next")];
    ramp_smooth(color: Vec3, next: Vec3, start: f32, end: f32, x: f32) -> Vec3, 1.4e-5, blend()
        => [range(UNIT), rises_with("color"), rises_with("next")];
    ramp_oklab(color: Vec3, next: Vec3, start: f32, end: f32, x: f32) -> Vec3, 5.4e-4, blend()
        => [range(-0.2..=1.2), continuous()];
    } };
}
