//! GLSL's `mediump` and `lowp`, which let a GPU hold a float as a half.

use super::Parser;
use crate::ir::Language;
use crate::ir::module::{Scalar, Ty};
use crate::languages::read::syntax::{Name, TypeName};
use crate::languages::read::token::Token;
use crate::languages::read::type_names;

fn is_low(qualifier: &Token) -> Option<bool> {
    ["lowp", "mediump", "highp"].iter().position(|own| qualifier.is(own)).map(|rank| rank < 2)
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
        let usual = match type_names::built_in(name, self.language) {
            Some(Ty::Number(Scalar::F32, _) | Ty::Matrix(Scalar::F32, ..)) => stated("float"),
            Some(Ty::Texture(texture)) if texture.scalar == Scalar::F32 => {
                // A file that is known to be GLSL ES starts with `lowp` for these two.
                let is_es = self.language == Language::Glsl
                    && (stated("float").is_some() || self.macros.is_defined("GL_ES"));
                stated(name).or(Some(is_es && ["sampler2D", "samplerCube"].contains(&&**name)))
            }
            _ => return ty,
        };
        let is_half = qualifiers.iter().find_map(is_low).or(usual) == Some(true);
        if is_half && self.heeds_precision() { TypeName::Half(ty.into()) } else { ty }
    }
}
