//! A line on what each of rimlight's parameters does, for those that are no struct's field.

use crate::catalog::{Function, Kind, Parameter};
use std::format;
use std::string::String;

/// The parameters that describe the light and not the surface, each with its line.
const LIGHTING: &[(&str, &str)] = &[
    ("light_color", "The light's colour, times its intensity."),
    ("ambient", "The light that comes from all round, which also reaches the far side."),
    ("attenuation", "How much of the light is left after its falloff and its cone."),
    ("shadow", "1 is in the light, and 0 is under a cast shadow."),
    ("lighting", "All the light that arrives, ambient included. It multiplies the rim."),
];

/// How a function's name starts, its parameter, and the line. The first that fits counts.
#[rustfmt::skip]
const LINES: &[(&str, &str, &str)] = &[
    ("pow", "exponent", "Above 1 darkens the middle, and below 1 brightens it."),
    ("offset_normal", "offset", "What is added to the normal before it is normalised again."),
    ("", "edge0", "Where the result starts to rise from 0."),
    ("", "edge1", "Where the result reaches 1."),
    ("bands", "count", "How many flat levels there are, black and white included."),
    ("bands", "softness", "The share of each level that its edges take."),
    ("band", "threshold", "Where the middle of the edge is."),
    ("posterize", "steps", "How many steps lead from black to white."),
    ("ramp", "color", "The colour before the change."),
    ("ramp", "next", "The colour after the change."),
    ("ramp", "start", "Where the blend starts."),
    ("ramp", "end", "From here on the ramp has the next colour."),

    ("", "f0", "How much is reflected head-on: 0.04 for most surfaces, and far more for a metal."),
    ("", "f90", "How much is reflected at a grazing angle."),
    ("fresnel_dielectric", "eta", "The index of refraction: 1.33 for water, and 1.5 for glass."),
    ("fresnel_conductor", "eta", "The real part of the metal's index of refraction."),
    ("fresnel_conductor", "k", "The metal's extinction. Larger reflects more."),
    ("fresnel_f82", "tint", "Multiplies the reflection at about 82 degrees. 1 leaves it alone."),

    ("rim", "power", "Larger is a thinner rim."),
    ("rim", "lift", "Spreads the rim inwards."),
    ("rim_band", "softness", "From a hard edge at 0 to a soft one at 1."),
    ("rim_glow", "color", "The colour of the glow."),
    ("rim_glow", "brightness", "Multiplies the glow."),
    ("pulse", "rate", "How fast it runs: one bounce lasts pi / rate seconds."),
    ("pulse", "peak", "The height of each bounce."),
    ("outline", "size", "The thickness of the ink line. 0 draws none."),
    ("depth_rim", "neighbour_depth", "The depth a few pixels away, along the normal."),
    ("depth_rim", "threshold", "How much deeper the neighbour must be for a rim."),
    ("hull_offset_world", "width", "The outline's width, in the scene's units."),
    ("hull_offset_screen", "width", "The outline's width, as a share of half the screen's height."),
    ("hull_offset_screen", "depth", "How far the vertex is in front of the camera."),
    ("hull_offset_screen", "projection_scale", "1 / tan(half the vertical field of view)."),

    ("", "wrap", "How far the light reaches past the terminator. 0 is Lambert's law."),
    ("gooch", "cool", "The colour facing away from the light."),
    ("gooch", "warm", "The colour facing the light."),
    ("hemisphere_ambient", "up", "The direction of the sky."),
    ("hemisphere_ambient", "ground", "The light from below."),
    ("hemisphere_ambient", "sky", "The light from above."),
    ("kajiya_kay", "shininess", "Larger is a narrower band."),
    ("", "shininess", "Larger is a smaller, tighter highlight."),

    ("burley", "roughness", "At grazing angles a smooth surface darkens, and a rough one brightens."),
    ("oren_nayar", "roughness", "Larger looks flatter, like clay. 0 is Lambert's law."),
    ("charlie_sheen", "roughness", "Larger spreads the sheen from the edges inwards."),
    ("ggx_visibility", "roughness", "A rougher surface hides more of its facets."),
    ("ggx", "roughness", "Larger is a wider, dimmer highlight."),
    ("", "anisotropy", "How far the highlight stretches along the tangent."),
    ("", "normal_dx", "How much the normal changes from a pixel to the one beside it."),
    ("", "normal_dy", "How much the normal changes from a pixel to the one above it."),
    ("filtered_roughness", "variance", "How strongly a curved surface is roughened."),
    ("filtered_roughness", "threshold", "The most that may be added to the roughness's fourth power."),
    ("", "normal_length", "The length of the mipmapped normal. Shorter means finer bumps."),

    ("uts_highlight", "size", "Larger is a wider highlight."),
    ("uts_highlight", "softness", "From a hard disc at 0 to a soft lobe at 1."),
    ("uts_rim", "size", "Larger is a wider rim."),
    ("uts_rim", "threshold", "Cuts off the rim's inner, fainter part."),
    ("uts_rim", "softness", "From a hard cut at 0 to a ramp at 1."),
    ("uts_rim", "light_mask", "How much the rim keeps to the lit side."),
    ("uts_rim", "light_mask_level", "Dims the rim further, as far as `light_mask` is on."),
    ("metal_look", "color", "The surface's colour where it is not metal."),
    ("metal_look", "dark_color", "The darkest that the reflection gets."),
    ("metal_look", "bright_color", "The brightest that the reflection gets."),
    ("metal_look", "contrast", "The power that the matcap is raised to. Larger darkens it."),
    ("metal_look", "metalness", "From the plain colour at 0 to the reflection at 1."),
    ("face_shadow", "forward", "The way that the head looks."),
    ("face_shadow", "right", "Towards the head's right side."),

    ("angel_ring_uv", "up", "The world's up, in view space."),
    ("angel_ring_uv", "height", "The v of the mesh's second set of texture coordinates."),
    ("angel_ring_uv", "offset_u", "Draws the coordinates in towards the texture's middle."),
    ("angel_ring_uv", "offset_v", "From `height` alone at 0 to the normal alone at 1."),
    ("kajiya_kay", "shift", "Slides the band along the strands."),
    ("hair_band", "streak", "This strand's share of the band. Noise here makes the band jagged."),
    ("hair_band", "width", "How far the highlight widens the band."),
    ("hair_band", "shadow_strength", "How much of the band stays where there is no highlight."),
    ("hair_band", "softness", "From a hard edge at 0 to a soft one at 1."),
    ("", "angle", "Turns the pattern, in radians."),

    ("attenuation_polynomial", "constant", "The part of the divisor that is the same at every distance."),
    ("attenuation_polynomial", "linear", "The part that grows with the distance."),
    ("attenuation_polynomial", "quadratic", "The part that grows with the distance squared."),
    ("attenuation", "range", "The distance at which the light ends."),
    ("attenuation_godot3", "decay", "Larger fades sooner. 1 is a straight line."),
    ("attenuation_threejs_legacy", "decay", "Larger fades sooner. 1 is a straight line."),
    ("attenuation", "decay", "Larger fades sooner. 2 is the inverse square."),
    ("spot_godot3", "decay", "Larger is a harder edge."),
    ("spot_godot", "decay", "Larger is a softer edge."),
    ("spot_opengl", "cos_cutoff", "The cosine of the half-angle at which the cone is cut off."),
    ("spot_opengl", "exponent", "Larger gathers the light towards the axis."),
    ("", "cos_inner", "The cosine of the half-angle within which the light is full."),
    ("", "cos_outer", "The cosine of the half-angle at which the light ends."),
    ("", "falloff", "Whose curve the light fades by, with distance."),
    ("", "cone", "Whose curve the light fades by, towards the cone's edge."),
    ("point_light", "range", "The distance at which the light ends. 1e12 is never."),
    ("spot_light", "range", "The distance at which the light ends. 1e12 is never."),
    ("", "decay", "Larger fades sooner."),
    ("", "polynomial", "The constant (x), linear (y) and quadratic (z) parts of the divisor."),
    ("", "cone_decay", "Shapes the fade towards the edge: Godot's decay, or OpenGL's exponent."),

    ("mtoon_ambient", "lit_color", "The material's colour on the lit side."),
    ("mtoon_ambient", "ambient_up", "The ambient light from straight above."),
    ("mtoon_ambient", "ambient_down", "The ambient light from straight below."),
    ("mtoon_ambient", "gi_equalization", "From each direction's own light at 0 to an even one at 1."),
    ("mtoon_rim", "matcap", "The matcap texture's colour, which is added to the rim. Black is none."),
    ("", "shade_toony", "The VRM 0.x material's toony: from a gradient to a hard edge."),
    ("", "pixel_width", "The width of one pixel in n.l / 2 + 1/2, which smooths the edge."),
    ("cel_surface", "albedo", "The surface's colour, which multiplies all the light."),
    ("shade_threejs_toon", "albedo", "The surface's colour."),
];

/// The line for a parameter of one of rimlight's functions, unless its own comment is to be used.
pub fn find(function: &Function, parameter: &Parameter) -> Option<&'static str> {
    let fits = |&&(start, name, _): &&(&str, &str, &str)| {
        name == parameter.name && function.name().starts_with(start)
    };
    // A light's own comments speak of falloffs and cones by number, and the page has names.
    let is_lamp = function.name().ends_with("_light");
    if !parameter.doc.is_empty() && !is_lamp {
        return None;
    }
    let lighting = || LIGHTING.iter().find(|own| own.0 == parameter.name).map(|own| own.1);
    let edge = || (parameter.name == "softness").then_some("The width of the edge. 0 is hard.");
    LINES.iter().find(fits).map(|own| own.2).or_else(lighting).or_else(edge)
}

/// Whether a parameter of one of rimlight's functions describes the light.
pub fn is_lighting(parameter: &Parameter) -> bool {
    LIGHTING.iter().any(|own| own.0 == parameter.name)
}

/// What can be said of a parameter that nobody has described.
pub fn guess(parameter: &Parameter) -> String {
    let (low, high) = (parameter.range.start(), parameter.range.end());
    match parameter.kind {
        Kind::Color => "Taken for a colour.".into(),
        Kind::Direction => "Taken for a direction.".into(),
        _ => format!("Taken to run from {low} to {high}."),
    }
}
