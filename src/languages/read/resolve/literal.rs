//! Literals, and WGSL's constants, which are computed in 64 bits until they meet a type.

use super::Resolver;
use super::narrow::Width;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::flatten;
use crate::ir::module::{Binary, Expr, Kind, Scalar, Ty};
use crate::languages::read::source::Result;
use std::vec::Vec;

/// Converts a number to another type, unless the result depends on the language or the precision.
fn cast(value: f64, from: Scalar, to: Scalar) -> Option<f64> {
    match to {
        _ if from == Scalar::F16 => None,
        Scalar::Bool => Some((value != 0.0).into()),
        Scalar::F16 | Scalar::F32 => Some(f64::from(value as f32)).filter(|own| own.is_finite()),
        _ if from.is_float() => to.limits().contains(value).then(|| value.trunc() + 0.0),
        _ => Some(to.wrapped(value as i64)),
    }
}

/// Converts an expression to another scalar, if it consists only of literals.
fn retyped(expr: &Expr, to: Scalar) -> Option<Expr> {
    let kind = match &expr.kind {
        Kind::Number(value) => Kind::Number(cast(*value, expr.ty.scalar()?, to)?),
        Kind::Zero => Kind::Zero,
        Kind::Construct(parts) => {
            Kind::Construct(parts.iter().map(|part| retyped(part, to)).collect::<Option<_>>()?)
        }
        _ => return None,
    };
    Some(Expr::new(expr.ty.of(to), expr.place.clone(), kind))
}

/// An operator on two of WGSL's constants.
pub fn exactly(operator: Binary, a: &Term, b: &Term, scalar: Scalar) -> Option<Vec<f64>> {
    let (a, b) = (a.exact.as_ref()?, b.exact.as_ref()?);
    let component = |at: usize| -> Option<f64> {
        let (a, b) = (a[at % a.len()], b[at % b.len()]);
        match operator {
            _ if operator.compares() => None,
            Binary::ShiftLeft => Some(a * b.exp2()),
            Binary::ShiftRight => Some((a / b.exp2()).floor()),
            _ if !scalar.is_float() => operator.on_integers(a as i64, b as i64).map(|it| it as f64),
            Binary::Add => Some(a + b),
            Binary::Sub => Some(a - b),
            Binary::Mul => Some(a * b),
            Binary::Div => Some(a / b),
            Binary::Rem => Some(a % b),
            _ => None,
        }
    };
    (0..a.len().max(b.len())).map(component).collect()
}

impl Resolver<'_> {
    /// A scalar that a built-in supplies, and that takes the type of what it meets.
    pub(super) fn number(&self, scalar: Scalar, value: f64) -> Term {
        Term { is_abstract: true, ..self.term(Ty::Number(scalar, 1), Kind::Number(value)) }
    }

    pub(super) fn float(&self, value: f32) -> Term {
        self.number(Scalar::F32, value.into())
    }

    pub(super) fn float_literal(&self, value: f64, suffix: Option<Scalar>) -> Result<Term> {
        if !(value as f32).is_finite() {
            return self.refuse("this number is too large for a float");
        }
        let is_abstract = match self.language() {
            Language::Metal => false,
            Language::Glsl | Language::Godot => suffix != Some(Scalar::F16),
            Language::Wgsl | Language::Hlsl => suffix.is_none(),
        };
        let literal = self.number(suffix.unwrap_or(Scalar::F32), (value as f32).into());
        Ok(Term { is_abstract, exact: self.in_wgsl(value), ..literal })
    }

    pub(super) fn integer_literal(&self, value: i64, suffix: Option<Scalar>) -> Term {
        let fits = |scalar: &Scalar| scalar.limits().contains(value as f64);
        let scalar = match suffix {
            Some(scalar) => scalar,
            None if self.converts_implicitly() => {
                [Scalar::I32, Scalar::U32].into_iter().find(fits).unwrap_or(Scalar::F32)
            }
            None => Scalar::I32,
        };
        let kept = if scalar.is_float() { (value as f32).into() } else { scalar.wrapped(value) };
        let is_abstract = suffix.is_none() || self.language() != Language::Wgsl;
        Term { is_abstract, exact: self.in_wgsl(value as f64), ..self.number(scalar, kept) }
    }

    fn in_wgsl(&self, value: f64) -> Option<Vec<f64>> {
        (self.language() == Language::Wgsl).then(|| [value].into())
    }

    /// A scalar, a vector or a matrix of the same shape, made of another scalar.
    pub(super) fn with_scalar(&mut self, term: Term, to: Scalar) -> Term {
        let (ty, from) = (term.ty.of(to), term.ty.scalar().unwrap_or(to));
        let Term { expr, is_abstract, exact, narrow, .. } = term;
        let narrow = narrow.filter(|&own| own == Width::Relaxed && from == to);
        let expr = match expr.ty == ty {
            true => expr,
            false => {
                retyped(&expr, to).unwrap_or_else(|| self.term(ty, Kind::Convert(expr.into())).expr)
            }
        };
        let exact = exact.filter(|_| is_abstract || from == to);
        let wanted = exact.iter().flatten().map(|&value| cast(value, from, to));
        let wanted: Vec<f64> =
            wanted.collect::<Option<_>>().filter(|_| is_abstract).unwrap_or_default();
        // What was written stays, if 32 bits give the same value.
        let is_kept = match expr.kind {
            _ if wanted.is_empty() => true,
            Kind::Number(value) => wanted == [value],
            _ => self.constants_of(&expr).is_some_and(|own| own == wanted),
        };
        let exact = exact.filter(|_| !from.is_float() || to.is_float());
        let expr = if is_kept { expr } else { self.literal(to, &wanted) };
        Term { expr, is_abstract, exact, is_pointer: false, narrow }
    }

    fn literal(&self, scalar: Scalar, values: &[f64]) -> Expr {
        let mut parts: Vec<Expr> =
            values.iter().map(|&own| self.number(scalar, own).expr).collect();
        match parts.len() {
            1 => parts.remove(0),
            len => self.term(Ty::Number(scalar, len), Kind::Construct(parts)).expr,
        }
    }

    /// A term with the type that it has when nothing asks for another.
    pub(super) fn materialized(&mut self, term: Term) -> Term {
        match term.ty.scalar() {
            Some(scalar) => self.with_scalar(term, scalar),
            None => term,
        }
    }

    /// The scalars of an expression, if they depend on constants alone.
    pub(super) fn constants_of(&mut self, expr: &Expr) -> Option<Vec<f64>> {
        flatten::constants(&self.module, &self.frame.locals, self.effort, expr)
    }
}
