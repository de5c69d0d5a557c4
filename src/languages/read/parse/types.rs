//! Types as they are written.

use super::Parser;
use crate::ir::Language;
use crate::ir::module::Ty;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Name, TypeName};
use crate::languages::read::token::Token;
use crate::languages::read::type_names;
use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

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
        let is_listed = ["vector", "vec", "matrix", "array", "static_cast", "as_type"]
            .contains(&name)
            || name.ends_with("Buffer")
            || matches!(type_names::built_in(name, self.language), Some(Ty::Texture(_)));
        let closes = [",", ">", ">>"].contains(&self.text(ahead + 2));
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
        let element = Arc::new(self.nested(Self::type_name)?);
        let mut len = None;
        if name.ends_with("array") && !name.starts_with("tex") && self.eat(",") {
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
            ("array" | "binding_array", _) => TypeName::Array(element, len),
            (buffer, _) if buffer.ends_with("Buffer") => TypeName::Array(element, None),
            ("vector" | "vec" | "matrix", TypeName::Named(scalar, _)) => {
                let name: String = format!("{scalar}{}", rest.join("x"));
                TypeName::Named(name.into(), None)
            }
            _ => TypeName::Named(name, Some(element)),
        })
    }
}
