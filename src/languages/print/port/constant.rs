//! The globals that stay constants.

use super::function::Writer;
use super::value::Value;
use crate::ir::Language::{Glsl, Godot, Hlsl, Metal, Wgsl};
use crate::ir::Op;
use crate::ir::module::{Builtin, Expr, Kind, Start, Ty};
use std::format;

impl<'a> Writer<'a> {
    /// Adds the module's constants to the text.
    pub(super) fn constants(&mut self) {
        let qualifier = match self.target {
            Wgsl | Glsl | Godot => "const",
            Hlsl => "static const",
            Metal => "constant",
        };
        for (global, known) in self.plan.module.globals.iter().zip(&self.plan.constants) {
            let Some(known) = known else { continue };
            self.place = &global.place;
            let written = match &global.start {
                Start::Value(value) => self.constant_expression(value),
                _ => None,
            };
            let value = written.unwrap_or_else(|| self.literal(&global.ty, known));
            let name = self.names.constant(&global.name);
            let start = format!("{qualifier} {} = ", self.constant_head(&name, &global.ty));
            let item = self.doc(&global.comment, 0) + &value.text.statement(0, &start, ";");
            self.text.declare("constants", &name, &global.place, item);
        }
    }

    /// A constant's name with its type, which WGSL needs only for a scalar.
    pub(super) fn constant_head(&mut self, name: &str, ty: &Ty) -> std::string::String {
        let is_plain = self.target == Wgsl && !matches!(ty, Ty::Number(_, 1));
        if is_plain { name.into() } else { self.typed(name, ty) }
    }

    /// An expression as it is written, if the target can evaluate that while it compiles.
    pub(super) fn constant_expression(&mut self, expression: &'a Expr) -> Option<Value> {
        if expression.has(&|own| !self.is_constant_operation(own)) {
            return None;
        }
        let calls = self.helper_calls;
        let (value, before) = self.capture(|this| this.initializer(expression));
        (value.known.is_some() && before.is_empty() && calls == self.helper_calls).then_some(value)
    }

    fn is_constant_operation(&self, expression: &Expr) -> bool {
        let is_matrix = matches!(expression.ty, Ty::Matrix(..));
        match (&expression.kind, self.target) {
            (Kind::Call(..) | Kind::Lookup(_), _) | (Kind::Builtin(..), Godot | Metal) => false,
            (Kind::Binary(..) | Kind::Unary(..), Wgsl | Metal) => !is_matrix,
            (Kind::Builtin(Builtin::Op(op), _), Wgsl) => {
                !matches!(op, Op::Mix | Op::Smoothstep | Op::StrictSmoothstep)
            }
            (Kind::Builtin(builtin, _), Wgsl) => {
                matches!(builtin, Builtin::Radians | Builtin::Degrees)
            }
            _ => true,
        }
    }
}
