//! The entries for lamps.

macro_rules! with_lights {
    ($make:ident) => { $make! {
    [light: "Each engine's falloff and cone, and lights made of them"]
    attenuation_inverse_square(distance: f32) -> f32, 1.7e-6
        => [range(0.0..=1e4), exact().falls_with("distance")];
    attenuation_polynomial(distance: f32, constant: f32, linear: f32, quadratic: f32) -> f32, 2.8e-6,
        example("constant", &[1.0]), example("linear", &[0.35]), example("quadratic", &[0.44]),
        line("constant", "The part of the divisor that is the same at every distance."),
        line("linear", "The part that grows with the distance."),
        line("quadratic", "The part that grows with the distance squared.")
        => [range(0.0..=1e4), falls_with("distance"), falls_with("constant"), falls_with("linear"),
            falls_with("quadratic")];
    attenuation_windowed(distance: f32, range: f32) -> f32, 1.2e-5
        => [range(0.0..=1e4), falls_with("distance"), rises_with("range")];
    attenuation_gltf(distance: f32, range: f32) -> f32, 1.1e-5
        => [range(0.0..=1e8), falls_with("distance"), rises_with("range")];
    attenuation_urp(distance: f32, range: f32) -> f32, 7.6e-6
        => [range(0.0..=16384.0), falls_with("distance"), rises_with("range")];
    attenuation_threejs(distance: f32, range: f32, decay: f32) -> f32, 2.6e-5, default_value("decay", &[2.0])
        => [exact().range(0.0..=100.0), falls_with("distance"), rises_with("range")];
    attenuation_godot(distance: f32, range: f32, decay: f32) -> f32, 1.1e-4, default_value("decay", &[1.0])
        => [exact().range(0.0..=1e12), falls_with("distance"), rises_with("range")];
    attenuation_godot3(distance: f32, range: f32, decay: f32) -> f32, 1.3e-4,
        line("decay", "Larger fades sooner. 1 is a straight line.")
        => [exact().range(UNIT), falls_with("distance"), rises_with("range"), falls_with("decay")];
    attenuation_threejs_legacy(distance: f32, range: f32, decay: f32) -> f32, 1.3e-4,
        default_value("decay", &[2.0]), line("decay", "Larger fades sooner. 1 is a straight line.")
        => [exact().range(UNIT), falls_with("distance"), rises_with("range"), falls_with("decay")];
    attenuation_unity_quadratic(distance: f32, range: f32) -> f32, 1.7e-6
        => [exact().range(UNIT), falls_with("distance"), rises_with("range")];
    spot_gltf(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 1e-5
        => [exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_inner"), falls_with("cos_outer")];
    spot_bevy(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 1.5e-4
        => [exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_inner"), falls_with("cos_outer")];
    spot_threejs(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32, 1.2e-5
        => [exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_inner"), falls_with("cos_outer")];
    spot_godot(cos_angle: f32, cos_outer: f32, decay: f32) -> f32, 5.8e-4,
        line("decay", "Larger is a softer edge.")
        => [exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_outer"), falls_with("decay")];
    spot_opengl(cos_angle: f32, cos_cutoff: f32, exponent: f32) -> f32, 1.7e-4, range("exponent", 0.0..=128.0),
        default_value("cos_cutoff", &[-1.0]), default_value("exponent", &[0.0]), example("cos_cutoff", &[0.71]),
        example("exponent", &[4.0]),
        line("cos_cutoff", "The cosine of the half-angle at which the cone is cut off."),
        line("exponent", "Larger gathers the light towards the axis.")
        => [exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_cutoff"), falls_with("exponent")];
    spot_godot3(cos_angle: f32, cos_outer: f32, decay: f32) -> f32, 2.6e-4, default_value("decay", &[1.0]),
        line("decay", "Larger is a harder edge.")
        => [exact().range(UNIT), rises_with("cos_angle"), falls_with("cos_outer"), rises_with("decay")];
    directional_light(light: DirectionalLight) -> Incident, 2.8e-6
        => [range(-1.0..=1.0), rotation_equivariant()];
    point_light(surface: Vec3, light: PointLight) -> Incident, 2.8e-5, bulb()
        => [range(-1.0..=1e12), rotation_equivariant(), rises_with("range")];
    spot_light(surface: Vec3, light: SpotLight) -> Incident, 4e-4, bulb(), role("cone", Role::Cone),
        range("cone_decay", 0.5..=3.0), example("cos_inner", &[0.96]), example("cos_outer", &[0.9]),
        line("cone", "Whose curve the light fades by, towards the cone's edge."),
        line("cone_decay", "Shapes the fade towards the edge: Godot's decay, or OpenGL's exponent.")
        => [range(-1.0..=1e12), rotation_equivariant(), rises_with("range"), falls_with("cos_outer")];
    } };
}
