//! A line on each parameter name that means the same in many of rimlight's functions.

#[rustfmt::skip]
const LINES: &[(&str, &str)] = &[
    ("light_color", "The light's colour, times its intensity."),
    ("ambient", "The light that comes from all round, which also reaches the far side."),
    ("attenuation", "How much of the light is left after its falloff and its cone."),
    ("shadow", "1 is in the light, and 0 is under a cast shadow."),
    ("lighting", "All the light that arrives, ambient included. It multiplies the rim."),
    ("edge0", "Where the result starts to rise from 0."),
    ("edge1", "Where the result reaches 1."),
    ("f0", "How much is reflected head-on: 0.04 for most surfaces, and far more for a metal."),
    ("f90", "How much is reflected at a grazing angle."),
    ("power", "Larger is a thinner rim."),
    ("lift", "Spreads the rim inwards."),
    ("wrap", "How far the light reaches past the terminator. 0 is Lambert's law."),
    ("shininess", "Larger is a smaller, tighter highlight."),
    ("roughness", "Larger is a wider, dimmer highlight."),
    ("anisotropy", "How far the highlight stretches along the tangent."),
    ("normal_dx", "How much the normal changes from a pixel to the one beside it."),
    ("normal_dy", "How much the normal changes from a pixel to the one above it."),
    ("normal_length", "The length of the mipmapped normal. Shorter means finer bumps."),
    ("angle", "Turns the pattern, in radians."),
    ("range", "The distance at which the light ends."),
    ("decay", "Larger fades sooner. 2 is the inverse square."),
    ("cos_inner", "The cosine of the half-angle within which the light is full."),
    ("cos_outer", "The cosine of the half-angle at which the light ends."),
    ("shade_toony", "The VRM 0.x material's toony: from a gradient to a hard edge."),
    ("pixel_width", "The width of one pixel in n.l / 2 + 1/2, which smooths the edge."),
    ("softness", "The width of the edge. 0 is hard."),
    ("jitter", "How far each cell's point may stray from its centre. 0 is a regular grid."),
    ("density", "How much of the light the fog stops in each unit of length."),
    ("time", "The time, in seconds."),
];

/// The line for a parameter that neither its entry nor a comment describes.
pub(super) fn line(name: &str) -> &'static str {
    LINES.iter().find(|own| own.0 == name).map_or("", |own| own.1)
}
