//! Constants, which take the format of what uses them.

use super::{Retyper, format_of};
use crate::ir::Precision::Half;
use crate::ir::module::{Expr, Global, Kind, Module, Scalar, Start, Statement, Ty};
use std::format;
use std::vec::Vec;

/// What the formulas' `MAX_EXPONENT` is for a half.
const MAX_HALF_EXPONENT: f64 = 15.0;

/// The normal half that is nearest in size.
fn within_a_half(value: f64) -> f64 {
    if value == 0.0 { value } else { value.abs().clamp(Half.tiny(), Half.max()).copysign(value) }
}

impl<'a> Retyper<'a> {
    /// The value of a global that is a constant.
    fn named(&self, expression: &Expr) -> Option<(usize, &'a Global, &'a Expr)> {
        let Kind::Global(number) = expression.kind else { return None };
        let global = &self.module.globals[number];
        let Start::Value(value) = &global.start else { return None };
        (self.typing.is_chosen && !global.is_written).then_some((number, global, value))
    }

    /// Whether it is a scalar or a vector that is made of float constants alone.
    pub(super) fn is_constant(&self, expression: &Expr) -> bool {
        let is_made_of_constants = match expression.kind {
            Kind::Number(_) | Kind::Zero => true,
            Kind::Global(_) => self.named(expression).is_some_and(|own| self.is_constant(own.2)),
            Kind::Construct(_) | Kind::Unary(..) | Kind::Binary(..) | Kind::Convert(_) => {
                expression.operands().into_iter().all(|own| self.is_constant(own))
            }
            _ => false,
        };
        is_made_of_constants && matches!(expression.ty, Ty::Number(scalar, _) if scalar.is_float())
    }

    /// Whether halves hold its numbers, or those that they do not hold are guards.
    fn fits(&self, constant: &Expr, is_guard: bool) -> bool {
        match (&constant.kind, self.named(constant)) {
            (Kind::Number(value), _) => is_guard || within_a_half(*value) == *value,
            (_, Some((.., value))) => self.fits(value, is_guard),
            (kind, _) => {
                let is_guard = is_guard && !matches!(kind, Kind::Binary(..));
                constant.operands().into_iter().all(|own| self.fits(own, is_guard))
            }
        }
    }

    /// A constant in the format of the float that takes it.
    pub(super) fn constant(&mut self, old: &Expr, to: usize, is_guard: bool) -> Expr {
        self.flow.floats[to].needs_range |= !self.fits(old, is_guard);
        self.in_format(old, self.format(to), to)
    }

    fn in_format(&mut self, old: &Expr, format: Scalar, user: usize) -> Expr {
        let is_fitted = self.typing.is_chosen && format == Scalar::F16;
        let kind = match (&old.kind, self.named(old)) {
            (Kind::Convert(inner), _) => return self.in_format(inner, format, user),
            (Kind::Number(value), _) if is_fitted => Kind::Number(within_a_half(*value)),
            (_, Some(named)) if is_fitted => Kind::Global(self.twin(named, user)),
            (kind, _) => {
                let each = old.operands().into_iter();
                kind.with_operands(each.map(|own| self.in_format(own, format, user)).collect())
            }
        };
        Expr {
            ty: old.ty.of(format),
            place: self.place(&old.place, Some(user)),
            kind,
            is_short: false,
        }
    }

    /// The number of the global that is a constant's twin in halves. In GLSL the original would make
    /// whatever uses it `highp`.
    fn twin(&mut self, (number, old, value): (usize, &Global, &Expr), user: usize) -> usize {
        if let Some(&known) = self.twins.get(&number) {
            return known;
        }
        let mut value = self.in_format(value, Scalar::F16, user);
        if self.module.is_formula && &*old.name == "MAX_EXPONENT" {
            value.kind = Kind::Number(MAX_HALF_EXPONENT);
        }
        let ending = if old.name.contains(char::is_lowercase) { "f16" } else { "F16" };
        let twin = Global {
            name: format!("{}_{ending}", old.name).into(),
            comment: format!("What {} is for halves.", old.name).into(),
            ty: value.ty.clone(),
            start: Start::Value(value),
            ..old.clone()
        };
        self.globals.push((twin, None));
        *self.twins.entry(number).or_insert(self.globals.len() - 1)
    }
}

/// Takes the value from each constant of which only the twin is used, so that it is not printed.
pub(super) fn drop_unused(module: &mut Module) {
    fn note(expression: &Expr, is_used: &mut [bool]) {
        if let Kind::Global(number) = expression.kind {
            is_used[number] = true;
        }
        expression.operands().into_iter().for_each(|own| note(own, is_used));
    }

    let mut is_used = [false].repeat(module.globals.len());
    let mut open: Vec<&Statement> = module.functions.iter().flat_map(|own| &own.body).collect();
    while let Some(statement) = open.pop() {
        statement.expressions().into_iter().for_each(|own| note(own, &mut is_used));
        open.extend(statement.blocks().into_iter().flatten());
    }
    for (number, global) in module.globals.iter_mut().enumerate().rev() {
        match &global.start {
            Start::Value(value) if is_used[number] || format_of(&global.ty).is_none() => {
                note(value, &mut is_used);
            }
            Start::Value(_) => global.start = Start::Unset,
            _ => {}
        }
    }
}
