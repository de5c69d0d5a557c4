//! Where the parameters of a shader file's function come from, and what a picture makes of them.
#![cfg_attr(
    not(all(feature = "read", feature = "plot")),
    allow(dead_code, reason = "only a picture of a shader file needs all of it")
)]

use super::Function;
use crate::ir::module::{Along, Asked, Scalar, Texture};
use std::collections::BTreeMap;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// How a shader file gets a parameter.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Binding {
    pub supplier: Supplier,
    /// The variable and the members that lead to it, joined by `_`. Of a sample it is the texture.
    pub path: String,
    /// Other names that an engine may know it by, such as its struct with its member. The surest is first.
    pub aliases: Vec<String>,
    /// The name of its variable, or of the last member on the way.
    pub member: String,
    /// Which column of a matrix it is, if it is one.
    pub column: Option<usize>,
    /// What its components are declared as.
    pub scalar: Scalar,
    pub declaration: Option<Arc<Declaration>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Supplier {
    /// It is one of the function's own parameters.
    Caller,
    /// It is a vertex's attribute, or what an earlier stage writes.
    Varying,
    /// It is a uniform of the file's own.
    Material,
    Engine,
    Texture(Texture, Asked),
    Derivative(Along),
}

/// A uniform, or one of a Unity shader's properties, as its file has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Declaration {
    /// The text before its default and after it, if it can have one.
    pub around: Option<[String; 2]>,
    /// The constructor of a vector in that default, such as `vec3`.
    pub constructor: String,
    /// Whether it is written in sRGB, and the engine decodes it.
    pub is_srgb: bool,
    /// Its hints, or a property's attributes, default texture and type, in lower case.
    pub hints: Vec<String>,
}

impl Declaration {
    pub fn has(&self, hint: &str) -> bool {
        self.hints.iter().any(|own| own == hint)
    }
}

/// What a picture gives a parameter that nobody has set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Supply {
    /// Its role's signal, or else its example.
    #[default]
    ByRole,
    /// [`UNSET`], for which the function computes the value itself, as the engine would.
    Computed,
    /// What the renderer knows of the picture or of the fragment.
    Scene(SceneInput),
}

/// What the renderer tells a shader. `picture/shader/hosts/scene.glsl` says what each holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SceneInput {
    Frame,
    Backdrop,
    Facing,
    Displacement,
    StepRight,
    StepUp,
}

/// The faces of a shape that are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Faces {
    #[default]
    Front,
    Back,
    Both,
}

/// What an engine does with a shape before it shades it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Geometry {
    pub faces: Faces,
    /// How far the vertex stage moves a vertex. It takes the same row of arguments as the picture.
    pub displacement: Option<Function>,
    /// Whether the plane has only its four corners as vertices, as a 2D item has.
    pub is_quad: bool,
    /// Why the shape that the engine would draw is not known, if it is not.
    pub unknown: Option<String>,
}

/// What stands for no value in a parameter that is [`Supply::Computed`].
pub(crate) const UNSET: f32 = 1e30;

/// What a picture must know of a function that was made to show a shader.
#[derive(Clone, Debug)]
pub(crate) struct Showing {
    /// The function that was asked for.
    pub source: Function,
    /// The stages that it runs, if it is a whole shader. The one that was asked for is among them.
    pub stages: Vec<Function>,
    /// The name of the result that it has, unless it has all.
    pub result: Option<String>,
    /// Whether that is the engine's picture.
    pub is_picture: bool,
    /// Whether it is sRGB already, as all is that a 2D shader or a Shadertoy writes.
    pub is_srgb: bool,
    /// The picture's size, if it is flat.
    pub flat: Option<(u32, u32)>,
    /// Only the engine's picture has any but the default, which is the front of the shape at rest.
    pub geometry: Geometry,
    /// The names of the parameters that hold a fragment's place in pixels.
    pub pixel_coordinates: Vec<String>,
    /// What each texture that has no image holds, in words.
    pub textures: BTreeMap<String, &'static str>,
    /// Sentences on what else was chosen for the user.
    pub notes: Vec<String>,
}
