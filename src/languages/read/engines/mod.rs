//! What engines supply to a shader, in files that are read like any other.
//!
//! Values are declared in Godot's language whichever language they serve, since it has hints. Unity's
//! and ReShade's functions are in HLSL, with a colon before each hint. A file may test whether the
//! user's shader defines a macro.
//!
//! A function is computed where that takes a few lines, with the guards that the real one has and no
//! others. Otherwise it is `UNKNOWN(values, arguments…)`: a look-up, whose arguments are audited, and
//! whose result is a parameter with the name and the hints of a texture that `VALUES` declares.
//!
//! A hint is the name of a [`Role`](crate::catalog::Role), which is no fact, or one of these:
//!
//! | Hint | Says |
//! |---|---|
//! | `hint_range(low, high)` | no value lies outside; an end is a scalar, a whole value or `UNBOUNDED` |
//! | `usually(low, high)` | these values occur in ordinary use |
//! | `hint_length`, `usual_length`, `unit` | the same of a vector's length |
//! | `follows(expression)` | it is computed from other uniforms, which are not so computed |
//! | `whole`, `example(value)` | it is a whole number; this value is typical |
//!
//! An `out` variable starts at its value, or at 0. So does an `inout` one, unless the shader reads it.
//!
//! | Namespace | Has |
//! |---|---|
//! | one of the [`stages`] | what holds while the function of that name is read |
//! | `semantic` | what a parameter or a member with that semantic, attribute or hint holds |
//! | `declared` | what a built-in holds when the user's file declares it |
//! | `queried` | what the function of that name gives, which takes no arguments |
//! | `given` | values that no shader sees, and that built-ins follow from |

mod file;
mod host;

use crate::ir::Language;

pub use file::{EngineFile, PRELUDE, contains, source};
pub use host::{Host, in_place_of, is_engine_include, supplies_entry_point};

/// The names of the functions at which engines start a shader.
pub fn stages(language: Language) -> &'static [&'static str] {
    match language {
        Language::Godot => {
            &["vertex", "fragment", "light", "sky", "fog", "start", "process", "blit"]
        }
        _ => &["main", "mainImage"],
    }
}
