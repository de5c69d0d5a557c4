//! The entries for the terms of drawn looks.

macro_rules! with_stylized {
    ($make:ident) => { $make! {
    [toon: "Highlights, rims, metal and face shadows for characters"]
    uts_highlight(normal: Vec3, light: Vec3, view: Vec3, size: f32, softness: f32) -> f32, 9.6e-3,
        range("softness", 0.0..=1.0), default_value("size", &[0.0]), default_value("softness", &[0.0]),
        example("size", &[0.45]), line("size", "Larger is a wider highlight."),
        line("softness", "From a hard disc at 0 to a soft lobe at 1.")
        => [range(UNIT), rises_with("size"), rotation_invariant(), reciprocal()];
    uts_rim(
        normal: Vec3, light: Vec3, view: Vec3, size: f32, threshold: f32, softness: f32, light_mask: f32,
        light_mask_level: f32
    ) -> f32, 1.6e-4, range("threshold", 1e-4..=0.9), range("softness", 0.0..=1.0),
        range("light_mask_level", 0.0..=0.5), default_value("size", &[0.1]),
        default_value("threshold", &[1e-4]), default_value("softness", &[1.0]),
        default_value("light_mask", &[0.0]), default_value("light_mask_level", &[0.0]), example("size", &[0.5]),
        line("size", "Larger is a wider rim."), line("threshold", "Cuts off the rim's inner, fainter part."),
        line("softness", "From a hard cut at 0 to a ramp at 1."),
        line("light_mask", "How much the rim keeps to the lit side."),
        line("light_mask_level", "Dims the rim further, as far as `light_mask` is on.")
        => [range(UNIT), rises_with("size"), rises_with("light"), falls_with("view"), falls_with("threshold"),
            falls_with("light_mask_level"), rotation_invariant()];
    metal_look(
        color: Vec3, matcap_color: Vec3, dark_color: Vec3, bright_color: Vec3, contrast: f32, metalness: f32
    ) -> Vec3, 1e-5, range("contrast", 0.0..=5.0), default_value("dark_color", &[0.0]),
        default_value("bright_color", &[1.0]), default_value("contrast", &[1.0]),
        default_value("metalness", &[0.0]), example("metalness", &[1.0]), role("matcap_color", Role::Probe),
        example("matcap_color", &[0.7]), example("dark_color", &[0.1, 0.07, 0.05]),
        example("bright_color", &[1.0, 0.85, 0.7]), line("color", "The surface's colour where it is not metal."),
        line("dark_color", "The darkest that the reflection gets."),
        line("bright_color", "The brightest that the reflection gets."),
        line("contrast", "The power that the matcap is raised to. Larger darkens it."),
        line("metalness", "From the plain colour at 0 to the reflection at 1.")
        => [range(UNIT), rises_with("matcap_color"), rises_with("dark_color"), rises_with("bright_color"),
            falls_with("contrast")];
    face_shadow(
        sample_left: f32, sample_right: f32, forward: Vec3, right: Vec3, light: Vec3, softness: f32
    ) -> f32, 4e-3, role("sample_left", Role::Input), role("sample_right", Role::Input),
        range("softness", 0.01..=0.1), example("softness", &[0.05]),
        line("forward", "The way that the head looks."), line("right", "Towards the head's right side.")
        => [exact().range(UNIT), rises_with("sample_left"), rises_with("sample_right"), rotation_invariant()];

    [hair: "The ring of light on hair"]
    angel_ring_uv(normal: Vec3, up: Vec3, height: f32, offset_u: f32, offset_v: f32) -> Vec2, 4.4e-6,
        range("offset_u", 0.0..=0.5), default_value("offset_u", &[0.0]), default_value("offset_v", &[0.3]),
        line("up", "The world's up, in view space."),
        line("height", "The v of the mesh's second set of texture coordinates."),
        line("offset_u", "Draws the coordinates in towards the texture's middle."),
        line("offset_v", "From `height` alone at 0 to the normal alone at 1.")
        => [range(UNIT), rises_with("height")];
    kajiya_kay(tangent: Vec3, normal: Vec3, light: Vec3, view: Vec3, shift: f32, shininess: f32) -> f32, 3.4e-4,
        range("shift", -1.0..=1.0), range("shininess", 8.0..=400.0), example("shift", &[0.1]),
        line("shift", "Slides the band along the strands."), line("shininess", "Larger is a narrower band.")
        => [exact().range(UNIT), falls_with("shininess"), rotation_invariant(), reciprocal()];
    hair_band(
        height: f32, streak: f32, highlight: f32, width: f32, shadow_strength: f32, softness: f32
    ) -> f32, 1.4e-2, role("height", Role::Input), range("height", 0.35..=0.65), range("streak", 0.0..=2.0),
        range("width", 0.0..=20.0), range("softness", 0.0..=1.0), default_value("width", &[10.0]),
        default_value("shadow_strength", &[0.1]), default_value("softness", &[0.0]), example("streak", &[0.85]),
        example("shadow_strength", &[0.5]),
        line("streak", "This strand's share of the band. Noise here makes the band jagged."),
        line("width", "How far the highlight widens the band."),
        line("shadow_strength", "How much of the band stays where there is no highlight."),
        line("softness", "From a hard edge at 0 to a soft one at 1.")
        => [range(UNIT), rises_with("streak"), rises_with("highlight"), rises_with("width"),
            rises_with("shadow_strength")];

    [pattern: "Shades made of dots, lines and dither"]
    halftone(uv: Vec2, value: f32, angle: f32, softness: f32) -> f32, 3.6e-1, pattern()
        => [exact().range(UNIT), rises_with("value")];
    hatch(uv: Vec2, value: f32, angle: f32, softness: f32) -> f32, 7.2e-2, pattern()
        => [exact().range(UNIT), rises_with("value")];
    bayer(pixel: Vec2) -> f32, 0.0, role("pixel", Role::Uv), range("pixel", -8.0..=8.0)
        => [exact().range(0.5 / 64.0..=63.5 / 64.0)];
    } };
}
