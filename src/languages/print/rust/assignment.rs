//! Assignments. Rust can assign to a field, and to an element at a constant index. Any other part is
//! written by building anew the value that holds it.

use super::function::Writer;
use super::generic::is_square;
use super::name;
use super::value::Value;
use crate::ir::module::{Binary, Expr, Kind, Scalar, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::Variable;
use std::{format, vec};

impl<'a> Writer<'a> {
    pub(super) fn assign(&mut self, target: &'a Expr, operator: Option<Binary>, value: &'a Expr) {
        let new = match operator {
            Some(operator) => {
                let mut both = self.in_order(&[target, value]);
                self.binary(operator, both.remove(0), both.remove(0), &target.ty)
            }
            None => self.value(value),
        };
        self.check_indices(target, &[value]);
        self.write(target, new);
    }

    /// Refuses a target whose indices would not be the same each time that they are evaluated.
    pub(super) fn check_indices(&mut self, target: &Expr, others: &[&Expr]) {
        let is_unsteady = |own: &Expr| match &own.kind {
            Kind::Index(_, index) => {
                self.plan.has_effect(index)
                    || others.iter().any(|other| self.plan.interfere(&[index, other]))
            }
            _ => false,
        };
        if target.has(&is_unsteady) {
            self.refuse("this writes at an index that the same statement changes", &Ty::Void);
        }
    }

    /// Gives a variable or a part of one a value, wherever the code is reached.
    pub(super) fn write(&mut self, target: &'a Expr, new: Value) {
        let Some(variable) = Variable::of(target).and_then(|own| self.variables.get(&own)) else {
            return drop(self.refuse("this writes to a buffer", &Ty::Void));
        };
        let new = match self.reached(variable.depth) {
            Some(mask) => {
                let old = self.value(target);
                self.select(mask, new, old)
            }
            None => new,
        };
        self.replace(target, new);
    }

    /// Whether Rust can assign to it as it is.
    fn is_place(&self, target: &Expr) -> bool {
        match &target.kind {
            Kind::Member(whole, _) => self.is_place(whole),
            Kind::Index(whole, index) => {
                matches!(whole.ty, Ty::Array(..))
                    && self.constant_index(&whole.ty, index).is_some()
                    && self.is_place(whole)
            }
            kind => !matches!(kind, Kind::Swizzle(..)),
        }
    }

    fn replace(&mut self, target: &'a Expr, new: Value) {
        let (Kind::Swizzle(whole, _) | Kind::Member(whole, _) | Kind::Index(whole, _)) =
            &target.kind
        else {
            let variable = self.value(target);
            return self.set(&variable, new);
        };
        let (old, ty) = (self.value(whole), &whole.ty);
        if self.is_place(target) {
            let place = match &target.kind {
                Kind::Member(_, index) => old.text.member(&name(&ty.part_name(*index))),
                Kind::Index(_, index) => {
                    let at = self.constant_index(ty, index).expect("a place has a constant index");
                    old.text.index(&Expression::atom(format!("{at}")))
                }
                _ => unreachable!("a swizzle is no place"),
            };
            return self.set(&Value::new(place, &target.ty), new.stored());
        }
        let rebuilt = match &target.kind {
            Kind::Swizzle(_, components) => {
                let old = self.reusable(old, "old");
                let new = if components.len() > 1 { self.reusable(new, "value") } else { new };
                let part = |at: usize| {
                    components
                        .iter()
                        .position(|&own| own == at)
                        .map_or(old.part(at), |own| new.part(own))
                };
                self.construct(ty, (0..ty.size()).map(part).collect())
            }
            Kind::Member(_, index) => {
                let field = Expression::Prefix(
                    name(&ty.part_name(*index)) + ": ",
                    self.lifted(new).stored().text.into(),
                );
                let rest = Expression::Prefix("..".into(), old.text.into());
                Value::new(
                    Expression::List(self.struct_path(ty) + " { ", vec![field, rest], " }"),
                    ty,
                )
            }
            Kind::Index(_, index) => {
                let index = self.value(index);
                let array =
                    old.array().method("with", [self.lifted(index), self.lifted(new).stored()], ty);
                match *ty {
                    Ty::Number(Scalar::I32 | Scalar::U32, len) => {
                        let array = self.temporary(
                            Value { ty: Ty::Array(ty.part(0).into(), Some(len)), ..array },
                            "components",
                        );
                        self.construct(ty, (0..len).map(|at| array.part(at)).collect())
                    }
                    Ty::Number(..) => Value::call(&(self.ty(ty) + "::from_array"), [array], ty),
                    _ if is_square(ty) => {
                        Value::call(&(self.ty(ty) + "::from_columns"), [array], ty)
                    }
                    _ => array,
                }
            }
            _ => unreachable!("it is a part"),
        };
        self.replace(whole, rebuilt);
    }

    /// `place = value`, or `place += …` and its kin.
    pub(super) fn set(&mut self, place: &Value, value: Value) {
        let (name, value) = (place.text.flat(), self.lifted(value));
        let is_constant = |own: &Expression| self.items.globals.contains(&own.flat());
        match value.text {
            Expression::Chain(_, mut chain)
                if matches!(value.ty, Ty::Number(..))
                    && chain.len() == 2
                    && chain[0].1.flat() == name
                    && value.ty != Ty::BOOL
                    && !is_constant(&chain[1].1) =>
            {
                let (sign, operand) = chain.remove(1);
                self.line(format!("{name} {sign}= "), operand.unbracketed(), None);
            }
            text => self.line(name + " = ", text, None),
        }
    }
}
