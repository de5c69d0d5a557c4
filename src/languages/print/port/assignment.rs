//! Assignments, and the parts of variables that can be written.

use super::function::Writer;
use super::value::{Value, widened};
use crate::ir::Language::{Metal, Wgsl};
use crate::ir::Place;
use crate::ir::module::{Binary, Builtin, Expr, Kind, Scalar, Ty};
use crate::languages::print::expression::{Expression, Precedence};
use crate::languages::print::walk::has_call;
use std::format;
use std::vec::Vec;

/// A variable or a part of one.
pub struct Target {
    pub whole: Value,
    /// Which components, if it is some of those of the vector `whole`.
    pub components: Option<Vec<usize>>,
}

impl Target {
    pub fn value(&self) -> Value {
        self.components.as_ref().map_or(self.whole.clone(), |own| self.whole.swizzle(own))
    }
}

impl<'a> Writer<'a> {
    /// What an expression names. If `is_pinned`, its indices are evaluated now and only once.
    pub(super) fn target(&mut self, expression: &'a Expr, is_pinned: bool) -> Target {
        let plain = |whole: Value| Target { whole, components: None };
        match &expression.kind {
            Kind::Swizzle(whole, _) if whole.ty.size() == 1 => self.target(whole, is_pinned),
            Kind::Swizzle(whole, own) => {
                let Target { whole, components } = self.target(whole, is_pinned);
                let outer = |&at: &usize| components.as_ref().map_or(at, |all| all[at]);
                Target { whole, components: Some(own.iter().map(outer).collect()) }
            }
            Kind::Member(whole, index) => {
                let whole = self.target(whole, is_pinned).whole;
                plain(self.member(whole, *index))
            }
            Kind::Index(whole, index) => {
                let (outer, mut index) = (self.target(whole, is_pinned), self.value(index));
                if let Some(components) = outer.components {
                    // The index picks one of the swizzle's components.
                    let numbers: Vec<f64> = components.iter().map(|&at| at as f64).collect();
                    let table = self.literal(&Ty::Number(index.scalar(), numbers.len()), &numbers);
                    let table = self.temporary(table, "components");
                    index = self.index(table, index);
                }
                if is_pinned && index.known.is_none() {
                    index = self.temporary(index, "index");
                }
                plain(self.index(outer.whole, index))
            }
            _ => plain(self.value(expression)),
        }
    }

    pub(super) fn assign(&mut self, target: &'a Expr, operator: Option<Binary>, value: &'a Expr) {
        let interfere = self.plan.interfere(&[target, value]);
        let own = self.target(target, interfere || has_call(target));
        let old = self.target_as_written(&own, &target.place);
        let mut new = match operator {
            Some(operator) => {
                let first =
                    if interfere { self.temporary(old.clone(), "before") } else { old.clone() };
                let second = self.operand_of_assignment(value);
                let wrapping = self.wrapping_binary(operator, &first, &second, target);
                wrapping.unwrap_or_else(|| self.binary(operator, first, second, &target.ty))
            }
            None => self.stored(value),
        };
        let is_split =
            self.target == Wgsl && own.components.as_ref().is_some_and(|all| all.len() > 1);
        if interfere && is_split {
            new = self.temporary(new, "value");
        }
        // A module has no `*=` for a product of matrices, and no `+=` for a half and a float.
        let was_compound = match &value.other_float().unwrap_or(value).kind {
            Kind::Builtin(Builtin::Product, _) => self.target != Metal,
            Kind::Binary(_, first, _) => widened(first).is_some(),
            _ => false,
        };
        let name = old.text.flat();
        match new.text {
            Expression::Chain(level, mut chain)
                if (operator.is_some() || was_compound)
                    && !is_split
                    && !matches!(
                        level,
                        Precedence::Logic | Precedence::Comparison | Precedence::Choice
                    )
                    && chain.len() == 2
                    && chain[0].1.flat() == name =>
            {
                let (sign, operand) = chain.remove(1);
                let is_increment = ["+", "-"].contains(&sign)
                    && matches!(target.ty, Ty::Number(own, 1) if own.is_integer())
                    && ["1", "1u"].contains(&&*operand.flat())
                    && !name.starts_with('*');
                match is_increment {
                    true => self.line(format!("{name}{sign}{sign}"), Expression::atom(""), ";"),
                    false => self.line(format!("{name} {sign}= "), operand.unbracketed(), ";"),
                }
            }
            text if is_split => self.store(&own, Value { text, ..new }),
            text => self.set(&old, Value { text, ..new }),
        }
    }

    fn target_as_written(&mut self, target: &Target, place: &Place) -> Value {
        match &target.components {
            Some(components) => self.swizzle_as_written(&target.whole, components, place),
            None => target.whole.clone(),
        }
    }

    /// What stands after `+=` and its kin. Only a half that is widened can do without its cast.
    fn operand_of_assignment(&mut self, value: &'a Expr) -> Value {
        match value.ty.scalar() {
            Some(Scalar::F32) => self.stored(value),
            _ => self.value(value),
        }
    }

    pub(super) fn store(&mut self, target: &Target, value: Value) {
        let (Some(components @ [_, _, ..]), Wgsl) = (target.components.as_deref(), self.target)
        else {
            return self.set(&target.value(), value);
        };
        // WGSL cannot assign to several components, so the vector is put together anew.
        let (whole, len) = (&target.whole, target.whole.ty.size());
        let (start, end) = (components[0], components[0] + components.len());
        let mut parts: Vec<Value> = Vec::new();
        if components.iter().copied().eq(start..end) {
            let kept = |own: Vec<usize>| (!own.is_empty()).then(|| whole.swizzle(&own));
            parts.extend(
                [kept((0..start).collect()), Some(value), kept((end..len).collect())]
                    .into_iter()
                    .flatten(),
            );
        } else {
            let value = self.reusable(value);
            let place = |at: usize| components.iter().position(|&own| own == at);
            parts
                .extend((0..len).map(|at| place(at).map_or(whole.part(at), |own| value.part(own))));
        }
        let all = if parts.len() == 1 { parts.remove(0) } else { self.construct(&whole.ty, parts) };
        self.set(whole, all);
    }
}
