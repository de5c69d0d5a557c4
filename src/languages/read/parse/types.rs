//! Types as they are written.

use super::Parser;
use super::c_declaration::unsigned;
use crate::ir::Language;
use crate::ir::module::Ty;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Name, TypeName, unqualified};
use crate::languages::read::token::Token;
use crate::languages::read::type_names;
use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// The templates of HLSL and Metal that are no textures and no [sequences](is_sequence).
const LISTED: [&str; 10] = [
    "vector",
    "vec",
    "matrix",
    "array",
    "atomic",
    "static_cast",
    "as_type",
    "InputPatch",
    "OutputPatch",
    "RayQuery",
];

/// Whether a template of this name holds any number of its elements.
fn is_sequence(name: &str) -> bool {
    name.ends_with("Buffer")
        || ["PointStream", "LineStream", "TriangleStream", "patch_control_point"].contains(&name)
}

impl Parser<'_> {
    /// Whether `name`, with the tokens from `ahead` on, starts a type with angle brackets rather
    /// than a comparison.
    pub(super) fn is_template(&self, name: &str, ahead: usize) -> bool {
        if self.text(ahead) != "<" {
            return false;
        }
        if self.is_wgsl() {
            return type_names::built_in(name, self.language).is_some()
                || ["array", "binding_array", "ptr", "atomic", "bitcast"].contains(&name);
        }
        let is_listed = LISTED.contains(&name)
            || is_sequence(name)
            || self.templates.contains(unqualified(name))
            || matches!(type_names::built_in(name, self.language), Some(Ty::Texture(_)));
        let closes = [",", ">", ">>", "<", "::"].contains(&self.text(ahead + 2))
            || self.is_word(ahead + 2)
            || name == "RayQuery";
        let closes = closes && self.past_angles(ahead).is_some();
        self.language != Language::Glsl && is_listed && self.is_word(ahead + 1) && closes
    }

    /// A type, with any `[length]` that follows it.
    pub(super) fn type_name(&mut self) -> Result<TypeName> {
        let ty = self.element_name()?;
        self.dimensions(ty)
    }

    /// The same for a declaration, whose qualifiers may give it a precision.
    pub(super) fn type_name_with(&mut self, qualifiers: &[Token]) -> Result<TypeName> {
        let ty = self.element_name()?;
        self.dimensions(self.with_precision(ty, qualifiers))
    }

    fn element_name(&mut self) -> Result<TypeName> {
        if self.text(0) == "unsigned" && type_names::built_in(self.text(1), self.language).is_some()
        {
            self.advance();
            return Ok(unsigned(TypeName::Named(self.word()?, None)));
        }
        let name = self.path()?;
        if self.text(0) == "<" { self.template(name) } else { Ok(TypeName::Named(name, None)) }
    }

    /// `ty` as the element of any `[length]` that follow.
    pub(super) fn dimensions(&mut self, ty: TypeName) -> Result<TypeName> {
        if self.text(0) != "[" || self.text(1) == "[" {
            return Ok(ty);
        }
        self.advance();
        let len = if self.text(0) == "]" { None } else { Some(Arc::new(self.expression()?)) };
        self.expect("]")?;
        Ok(TypeName::Array(Arc::new(self.nested(|parser| parser.dimensions(ty))?), len))
    }

    /// The type that `name` and the angle brackets after it make.
    pub(super) fn template(&mut self, name: Name) -> Result<TypeName> {
        self.expect("<")?;
        if &*name == "ptr" {
            self.word()?;
            self.expect(",")?;
        }
        if &*name == "RayQuery" {
            let past = self.at - 1
                + self.tokens[self.at..self.end].iter().take_while(|own| !own.is(">")).count();
            self.go_to(past + 2);
            return Ok(TypeName::Named(name, None));
        }
        if ["unorm", "snorm"].contains(&self.text(0)) {
            self.advance();
        }
        let element = Arc::new(self.nested(Self::type_name)?);
        let mut len = None;
        let has_length =
            name.ends_with("array") && !name.starts_with("tex") && !name.starts_with("depth")
                || name.ends_with("Patch");
        if has_length && self.eat(",") {
            len = Some(Arc::new(self.sum()?));
        }
        let mut rest: Vec<&str> = Vec::new();
        while !self.text(0).starts_with('>') {
            if !self.eat(",") && !self.eat("::") {
                let word =
                    self.peek(0).filter(|token| token.text.starts_with(char::is_alphanumeric));
                rest.push(&word.ok_or_else(|| self.unexpected("`>`"))?.text);
                self.advance();
            }
        }
        if !self.eat(">") {
            self.taken += 1;
        }
        Ok(match (&*name, &*element) {
            ("ptr", _) => TypeName::Pointer(element),
            ("atomic" | "ConstantBuffer" | "static_cast", _) => TypeName::clone(&element),
            ("array" | "binding_array" | "InputPatch" | "OutputPatch", _) => {
                TypeName::Array(element, len)
            }
            (sequence, _) if is_sequence(sequence) => TypeName::Array(element, None),
            ("vector" | "vec" | "matrix", TypeName::Named(scalar, _)) => {
                let name: String = format!("{scalar}{}", rest.join("x"));
                TypeName::Named(name.into(), None)
            }
            _ if !rest.is_empty() && self.templates.contains(unqualified(&name)) => {
                return Err(self.place().error("only one type is read between these brackets"));
            }
            _ => TypeName::Named(name, Some(element)),
        })
    }
}
