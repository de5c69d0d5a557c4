//! The one place that reads a parameter's name, to guess its role and its usual values.

use super::role::{FROM_THE_SURFACE, OFF_THE_SURFACE, Usual};
use super::{Kind, Role};
use crate::ir::module::Ty;
use std::string::String;
use std::vec::Vec;

/// Names that rimlight uses, where they say more about a value than their role does.
#[rustfmt::skip]
const OWN_NAMES: &[(&str, Role, Usual)] = &[
    ("up", Role::Direction, (Kind::Direction, -1.0..=1.0, &[0.0, 1.0, 0.0])),
    ("right", Role::Direction, (Kind::Direction, -1.0..=1.0, &[1.0, 0.0, 0.0])),
    ("normal_dx normal_dy", Role::Offset, (Kind::Position, -0.3..=0.3, &[0.05, 0.0, 0.0])),
    ("offset rim_offset", Role::Offset, (Kind::Position, -0.5..=0.5, &[0.3, 0.0, 0.0])),
    ("camera", Role::Camera, (Kind::Position, -10.0..=10.0, &[0.0, 0.0, 5.0])),
    ("light_color", Role::Color, (Kind::Color, 0.0..=2.0, &[1.0])),
    ("cool ground dark", Role::Color, (Kind::Color, 0.0..=1.0, &[0.05, 0.08, 0.35])),
    ("power rim_power", Role::Number, (Kind::Number, 1.0..=16.0, &[3.0])),
    ("shininess", Role::Number, (Kind::Scale, 1.0..=2048.0, &[50.0])),
    ("decay", Role::Number, (Kind::Number, 0.5..=3.0, &[1.0])),
    ("attenuation shadow f90", Role::Number, (Kind::Number, 0.0..=1.0, &[1.0])),
    ("softness", Role::Number, (Kind::Number, 0.01..=1.0, &[0.1])),
    ("f0", Role::Number, (Kind::Number, 0.0..=1.0, &[0.04])),
    ("cos_inner", Role::Cosine, (Kind::Number, 0.8..=1.0, &[0.94])),
    ("cos_outer cos_cutoff", Role::Cosine, (Kind::Number, 0.0..=0.79, &[0.71])),
    ("edge0 start", Role::Number, (Kind::Number, 0.0..=0.45, &[0.25])),
    ("edge1 end", Role::Number, (Kind::Number, 0.55..=1.0, &[0.75])),
];

/// Roles by the whole name, in lower case and without what joins its words.
const WHOLE_NAMES: &[(&str, Role)] = &[
    ("n", Role::Normal),
    ("l wi", Role::Light),
    ("v wo", Role::View),
    ("h", Role::Halfway),
    ("t", Role::Tangent),
    ("direction", Role::Beam),
    ("surface", Role::Surface),
    ("camera camerapos cameraposition eyepos eyeposition", Role::Camera),
    ("albedo", Role::Albedo),
    ("costheta ndotv vdotn dotnv nov nv", Role::ViewCosine),
    ("cosangle ndotl ldotn dotnl nol nl", Role::LightCosine),
    ("cosine ndoth hdotn dotnh noh nh", Role::HalfwayCosine),
    (
        "vdoth hdotv dotvh voh vh ldoth hdotl dotlh loh lh ldotv vdotl dotlv lov vol mu",
        Role::Cosine,
    ),
    ("range lightrange", Role::Length),
    ("key exposure", Role::Diffuse),
    ("fill", Role::Fill),
    ("kick", Role::Kick),
    ("highlight", Role::Highlight),
    ("value", Role::Rim),
    ("x", Role::Input),
];

/// Roles by the last word that says what a value is, as `normal` does in `worldNormalWS`.
const LAST_WORDS: &[(&str, Role)] = &[
    ("normal norm nrm", Role::Normal),
    ("light sun", Role::Light),
    ("view eye", Role::View),
    ("halfway half", Role::Halfway),
    ("tangent", Role::Tangent),
    ("bitangent binormal forward axis ray reflection", Role::Direction),
    ("position positions pos", Role::Position),
    ("offset delta dx dy", Role::Offset),
    ("uv st texcoord coord coords", Role::Uv),
    ("distance dist", Role::Distance),
    ("time", Role::Time),
];

/// How many there are of something, and the size of a picture.
const COUNT: Usual = (Kind::Number, 1.0..=16.0, &[4.0]);
const PIXELS: Usual = (Kind::Number, 1.0..=4096.0, &[1024.0]);

/// What real shaders keep to, by the last word that is listed. An audit over a wider range would
/// report inputs that never occur, such as a screen of no pixels.
#[rustfmt::skip]
const SHADER_WORDS: &[(&str, Usual)] = &[
    ("shininess shiny", (Kind::Scale, 1.0..=2048.0, &[50.0])),
    ("power exponent", (Kind::Number, 1.0..=16.0, &[3.0])),
    ("gamma", (Kind::Number, 0.4..=3.0, &[2.2])),
    ("ior", (Kind::Number, 1.0..=3.0, &[1.5])),
    ("eta", (Kind::Number, 0.3..=3.0, &[0.67])),
    ("near", (Kind::Number, 0.01..=1.0, &[0.1])),
    ("far", (Kind::Number, 10.0..=1000.0, &[100.0])),
    ("min start", (Kind::Number, 0.0..=0.45, &[0.25])),
    ("max end", (Kind::Number, 0.55..=1.0, &[0.75])),
    ("count samples steps levels bands cuts", COUNT),
    ("iterations octaves layers sides frames rows columns tiles", COUNT),
    // A picture supplies coordinates from 0 to 1, so to a shader it is one pixel large.
    ("resolution viewport", (Kind::Number, 1.0..=4096.0, &[1.0])),
    ("radius aperture shutter sensitivity aspect fov", (Kind::Number, 0.01..=3.0, &[1.0])),
    ("zoom period wavelength", (Kind::Number, 0.01..=3.0, &[1.0])),
    ("kelvin temperature", (Kind::Number, 1000.0..=12000.0, &[6500.0])),
    ("dfg fab ab", (Kind::Number, 0.01..=0.5, &[0.25])),
];

/// Last words that say only which space a value is in, or that it is a vector.
const QUALIFIERS: &str = "ws os vs ts world local space vec vector dir direction";

fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|own| own == word)
}

/// The role of a parameter with this name and this many components, and its usual values.
pub(super) fn guess(name: &str, components: usize) -> (Role, Usual) {
    let fits = |role: Role| role.fits(components) && (role != Role::Number || components == 1);
    let own = OWN_NAMES.iter().find(|(names, role, _)| has(names, name) && fits(*role));
    if let Some((_, role, usual)) = own {
        return (*role, usual.clone());
    }
    let role = role(&words(name), components);
    (role, role.usual())
}

/// The role of a field of one of rimlight's structs, where its name alone would mislead.
pub(super) fn of_field(owner: &Ty, field: &str) -> Option<Role> {
    (owner.struct_name() == Some("Incident") && field == "direction").then_some(Role::Light)
}

/// A better guess than `role` for a parameter of a shader file, whose names follow more customs.
pub(super) fn guess_in_shader(name: &str, components: usize, role: Role) -> Option<(Role, Usual)> {
    let words = words(name);
    let says = |wanted: &str| words.iter().any(|word| has(wanted, word));
    let (is_called, plain) =
        (|names: &str| has(names, &words.concat()), |role: Role| (role, role.usual()));
    let listed = |word: &String| SHADER_WORDS.iter().find(|(known, _)| has(known, word));
    Some(match (role, components) {
        (Role::Position | Role::Camera, _) if says("camera cam eye") => plain(Role::Camera),
        // A fragment that is drawn is in front of the eye, so w is not 0.
        (Role::Position, 4) if says("screen clip") => {
            (Role::Number, (Kind::Number, 0.01..=10.0, &[1.0]))
        }
        (Role::Uv, _) if says("frag pixel") && !says("tex texture texcoord uv st") => {
            (role, (Kind::Number, 0.0..=4096.0, &[0.3, 0.6]))
        }
        (Role::Time, _) => (role, (Kind::Number, 0.0..=3600.0, &[0.5])),
        (Role::Position, _) if says("light lights lamp lamps view") => (role, OFF_THE_SURFACE),
        (Role::Position, _) if says("world frag fragment vertex surface geometry") => {
            plain(Role::Surface)
        }
        (Role::Distance, _) if says("cutoff max far") => plain(Role::Length),
        (Role::Offset, _) if says("to") => (role, FROM_THE_SURFACE),
        (Role::Color, 3) if is_called("r i rd") => plain(Role::Direction),
        (Role::Color, 3) if is_called("p") => plain(Role::Surface),
        (Role::Color, 3) if is_called("ro") || says("origin center centre") => {
            (Role::Position, OFF_THE_SURFACE)
        }
        (Role::Number | Role::Color, _) if says("texel") && says("size width height") => {
            (Role::Number, (Kind::Number, 0.0002..=1.0, &[0.001]))
        }
        (Role::Number, 2) if says("size res dimensions") => (role, PIXELS),
        (Role::Number | Role::Color, _)
            if says("screen window image texture tex") && says("size width height") =>
        {
            (Role::Number, PIXELS)
        }
        (Role::Number, 1) if says("num") => (role, COUNT),
        (Role::Number | Role::Color, _) if !says("color colour tint") => {
            (Role::Number, words.iter().rev().find_map(listed)?.1.clone())
        }
        _ => return None,
    })
}

/// Which axis of a tangent frame a vector of this name is: 0 for the tangent, and 2 for the normal.
pub(crate) fn frame_axis(name: &str) -> Option<usize> {
    let words = words(name);
    let last = words.iter().rev().find(|word| !has(QUALIFIERS, word))?;
    ["tangent", "bitangent binormal", "normal"].iter().position(|own| has(own, last))
}

/// Which column of a matrix a vector of this name is, as an instance's `model_matrix_2` is the third.
pub(super) fn matrix_column(name: &str) -> Option<usize> {
    let (matrix, number) = name.trim_end_matches('_').rsplit_once('_')?;
    let is_matrix = words(matrix).last().is_some_and(|word| has("matrix mat transform", word));
    number.parse().ok().filter(|&column| is_matrix && column < 4)
}

/// Whether a texture of this name holds normals.
#[cfg(feature = "read")]
pub(crate) fn is_normal_map(name: &str) -> bool {
    words(name).iter().any(|word| has("normal normals normalmap bump bumpmap", word))
}

/// Whether a vector of this name holds the weights of a vertex's bones.
#[cfg(feature = "read")]
pub(crate) fn is_weights(name: &str) -> bool {
    let words = words(name);
    words.last().is_some_and(|word| has("weights weight", word))
        && words.iter().rev().skip(1).all(|word| has("a in vertex bone blend joint skin", word))
}

/// Whether a name has any of these words.
#[cfg(all(feature = "read", feature = "plot"))]
pub(crate) fn says(name: &str, wanted: &str) -> bool {
    words(name).iter().any(|word| has(wanted, word))
}

fn role(words: &[String], components: usize) -> Role {
    let find = |table: &[(&str, Role)], word: &str| -> Option<Role> {
        let fitting = table.iter().find(|(known, role)| has(known, word) && role.fits(components));
        fitting.map(|&(_, role)| role)
    };
    let says = |wanted: &str| words.iter().any(|word| has(wanted, word));
    let last = words.iter().rev().find(|word| !has(QUALIFIERS, word)).map_or("", String::as_str);
    // `toLight` is a difference of positions, and `toLightDir` a unit vector.
    if components == 3 && says("to") && !says("dir direction") {
        return Role::Offset;
    }
    let known = find(WHOLE_NAMES, &words.concat()).or_else(|| find(LAST_WORDS, last));
    known.unwrap_or(match components {
        1 if says("cos dot") => Role::Cosine,
        1 | 2 => Role::Number,
        3 if says("dir direction") => Role::Direction,
        _ => Role::Color,
    })
}

/// The words of `snake_case`, `camelCase` or `UPPER_CASE`, in lower case and without digits.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(core::iter::once(' ').chain(name.chars())) {
        if letter.is_uppercase() && before.is_lowercase() || !letter.is_alphabetic() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
    }
    // Godot's files from rimlight put `p_` before every name.
    let words = spaced.split_whitespace().skip(name.starts_with("p_").into());
    words.map(String::from).collect()
}
