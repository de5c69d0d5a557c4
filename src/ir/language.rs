//! The shading languages.

use super::{Error, nearest};
use core::fmt;
use core::str::FromStr;

/// A shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// WGSL.
    Wgsl,
    /// GLSL: ES 1.00, ES 3.x and desktop 3.30 to 4.60.
    Glsl,
    /// HLSL.
    Hlsl,
    /// Godot 4's shading language.
    Godot,
    /// The Metal Shading Language.
    Metal,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::Wgsl, Self::Glsl, Self::Hlsl, Self::Godot, Self::Metal];

    /// The ending of a file, without the dot.
    #[must_use]
    pub fn extension(self) -> &'static str {
        match self {
            Self::Godot => "gdshaderinc",
            _ => self.name(),
        }
    }

    /// Whether it is GLSL, or Godot's language, which is compiled as GLSL and has its rules.
    pub(crate) fn is_glsl(self) -> bool {
        matches!(self, Self::Glsl | Self::Godot)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Wgsl => "wgsl",
            Self::Glsl => "glsl",
            Self::Hlsl => "hlsl",
            Self::Godot => "godot",
            Self::Metal => "metal",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|language| language.name() == name);
        found.ok_or_else(|| nearest("language", name, Self::ALL.iter().map(|known| known.name())))
    }
}
