//! What a name suggests that a program gives its shader, where no engine says.

use crate::catalog::binding::{Binding, Supplier};
use crate::catalog::names::says;
use crate::catalog::{Parameter, Role};

/// The `the_guessed_` function of `scene.glsl` or of an engine's file that gives it, if any.
pub fn of(parameter: &Parameter, binding: &Binding) -> Option<&'static str> {
    let len = parameter.columns.len();
    match binding.supplier {
        _ if binding.column.is_some() => matrix(&binding.member),
        Supplier::Caller | Supplier::Varying => varying(parameter, binding),
        _ if parameter.default.is_some() => None,
        // These are three.js's attributes.
        Supplier::Engine if !binding.path.contains(char::is_uppercase) => {
            varying(parameter, binding)
        }
        _ if says(&binding.member, "diffuse specular ambient color colour") => None,
        _ => uniform(&binding.path, parameter.role, len),
    }
}

fn matrix(name: &str) -> Option<&'static str> {
    let is_inverse = says(name, "inv inverse");
    let views = says(name, "view modelview mv mvp vp viewproj viewprojection modelviewprojection");
    let projects = says(name, "proj projection mvp vp viewproj viewprojection modelviewprojection");
    Some(match (views, projects) {
        _ if says(name, "light shadow normal") => return None,
        (true, true) if is_inverse => "inverse_view_projection",
        (true, true) => "view_projection",
        (true, false) if is_inverse => "inverse_view_matrix",
        (true, false) => "view_matrix",
        (false, true) if is_inverse => "inverse_projection",
        (false, true) => "projection",
        (false, false) => return None,
    })
}

fn varying(parameter: &Parameter, binding: &Binding) -> Option<&'static str> {
    let (name, len) = (&binding.member, parameter.columns.len());
    let has_semantic = |start: &str| binding.aliases.iter().any(|own| own.starts_with(start));
    // A matrix for each instance comes as an attribute for each column.
    let columns = ["first_column", "second_column", "third_column", "origin"];
    let column = name.chars().last().and_then(|last| columns.get(last.to_digit(10)? as usize));
    if let Some(column) = column.filter(|_| says(name, "matrix mat model transform")) {
        return Some(column);
    }
    Some(match parameter.role {
        _ if len == 1 => return None,
        _ if says(&binding.path, "instance inst")
            && says(name, "position pos offset translation") =>
        {
            "origin"
        }
        _ if says(name, "bitangent binormal") => "bitangent",
        _ if says(name, "tangent") && !says(name, "light view pos position") => "tangent",
        _ if says(name, "uv uvs texcoord texcoords tex st tc texture") => "uv",
        _ if says(name, "color colour col") || has_semantic("COLOR") => "white",
        _ if says(name, "weight weights") => "first_column",
        _ if says(name, "joint joints bone bones indices") => "zero",
        Role::Normal => "normal",
        Role::Light => "light",
        Role::View => "view",
        Role::Uv => "uv",
        _ if says(name, "normal norm") => "normal",
        Role::Position | Role::Camera if says(name, "light lamp view eye camera") => {
            return uniform(name, parameter.role, len);
        }
        _ if says(name, "vertex vert position pos") => "position",
        _ if len == 2 => "uv",
        _ => return None,
    })
}

fn uniform(name: &str, role: Role, len: usize) -> Option<&'static str> {
    let is_of_screen =
        says(name, "screen window viewport render output input source texture tex image buffer");
    Some(match (role, len) {
        (Role::Time, 1) if !says(name, "delta life start end") => "time",
        (_, 1) if is_of_screen && says(name, "width") => "width",
        (_, 1) if is_of_screen && says(name, "height") => "height",
        (_, 1) => return None,
        _ if says(name, "texel pixel") && says(name, "size") => "texel_size",
        _ if says(name, "resolution") || is_of_screen && says(name, "size dimensions") => {
            "resolution"
        }
        (_, 2) => return None,
        (Role::Light, _) => "light",
        (Role::Beam, _) => "beam",
        (Role::View, _) if says(name, "eye") && !says(name, "dir direction vec vector") => "camera",
        (Role::View, _) => "view",
        (Role::Camera, _) => "camera",
        (Role::Position, _) if says(name, "light lights lamp sun") => "lamp",
        (Role::Position, _) if says(name, "view eye camera cam") => {
            if says(name, "center centre target") { "zero" } else { "camera" }
        }
        _ => return None,
    })
}

/// The description of one of the picture's own parameters.
pub fn scene_doc(name: &str) -> &'static str {
    match name {
        "light_color" => "The sun's colour times its intensity.",
        "ambient" => "The light that comes evenly from all round.",
        "time" => "The time, in seconds.",
        _ => "",
    }
}
