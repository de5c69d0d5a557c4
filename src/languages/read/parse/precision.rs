//! GLSL's `mediump` and `lowp`, which let a GPU hold a float or an integer in 16 bits.

use super::Parser;
use crate::ir::Language;
use crate::ir::module::{Scalar, Ty};
use crate::languages::read::syntax::{Name, TypeName};
use crate::languages::read::token::Token;
use crate::languages::read::type_names;

fn is_low(qualifier: &Token) -> Option<bool> {
    ["lowp", "mediump", "highp"].iter().position(|own| qualifier.is(own)).map(|rank| rank < 2)
}

/// Whether some GLSL is plainly no fragment shader, or is one for Shadertoy, which asks for `highp int`.
pub(super) fn starts_with_highp_int(tokens: &[Token], file: &str) -> bool {
    const WORDS: [&str; 3] = ["gl_Position", "local_size_x", "mainImage"];
    const ENDINGS: [&str; 9] =
        [".vert", ".vs", ".vsh", ".vp", ".glslv", ".geom", ".comp", ".tesc", ".tese"];

    ENDINGS.iter().any(|own| file.ends_with(own))
        || tokens.iter().any(|own| WORDS.contains(&&*own.text))
}

impl Parser<'_> {
    /// Whether the qualifiers mean anything, as they do not in desktop GLSL.
    fn heeds_precision(&self) -> bool {
        let may_be_es = self.macros.is_defined("GL_ES") || self.macros.is("__VERSION__", "110");
        self.language == Language::Godot || self.language == Language::Glsl && may_be_es
    }

    /// Notes the likes of `precision mediump float;`, which comes next.
    pub(super) fn note_precision(&mut self) {
        let is_low = self.peek(1).and_then(is_low).unwrap_or_default();
        self.precisions.push((self.text(2).into(), is_low));
    }

    /// A type, as the qualifiers before it or the last `precision` for it have it.
    pub(super) fn with_precision(&self, ty: TypeName, qualifiers: &[Token]) -> TypeName {
        let TypeName::Named(name, None) = &ty else { return ty };
        let stated = |of: &str| {
            let last = self.precisions.iter().rfind(|own: &&(Name, bool)| *own.0 == *of);
            last.map(|own| own.1)
        };
        // GLSL ES starts with `lowp` for two samplers, and in a fragment shader with `mediump` for integers.
        let is_es = self.language == Language::Glsl
            && (stated("float").is_some() || self.macros.is_defined("GL_ES"));
        let (usual, scalar) = match type_names::built_in(name, self.language) {
            Some(Ty::Number(Scalar::F32, _) | Ty::Matrix(Scalar::F32, ..)) => {
                (stated("float"), Scalar::F32)
            }
            Some(Ty::Number(scalar, _)) if scalar.is_integer() && &**name != "atomic_uint" => {
                (stated("int").or(Some(is_es && !self.starts_with_highp_int)), scalar)
            }
            Some(Ty::Texture(texture)) => {
                let is_lowp = is_es && ["sampler2D", "samplerCube"].contains(&&**name);
                (stated(name).or(Some(is_lowp)), texture.scalar)
            }
            _ => return ty,
        };
        match qualifiers.iter().find_map(is_low).or(usual) == Some(true) && self.heeds_precision() {
            true if scalar.is_integer() => TypeName::Short(ty.into()),
            true => TypeName::Half(ty.into()),
            false => ty,
        }
    }
}
