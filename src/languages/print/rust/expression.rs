//! Expressions, in the order of their evaluation.

use super::function::Writer;
use super::generic::is_value;
use super::lookup::Supplied;
use super::value::{Form, Value};
use crate::ir::module::{Binary, Builtin, Expr, Kind, Scalar, Ty};
use crate::languages::print::plan::Variable;
use std::format;
use std::string::String;
use std::vec::Vec;

impl<'a> Writer<'a> {
    /// Operands from left to right. If one writes what another touches, each goes into a variable in its
    /// turn.
    pub(super) fn in_order(&mut self, operands: &[&'a Expr]) -> Vec<Value> {
        let (interfere, place) = (self.plan.interfere(operands), self.place);
        let each = operands.iter().map(|operand| match self.value(operand) {
            value if interfere && value.is_lifted() => self.temporary(value, "value"),
            value => value,
        });
        let values = each.collect();
        self.place = place;
        values
    }

    /// The number that an index is, if it is a constant within a value of the type `whole`.
    pub(super) fn constant_index(&self, whole: &Ty, index: &Expr) -> Option<usize> {
        let is_inside = |at: &f64| (0.0..whole.count().unwrap_or(0) as f64).contains(at);
        self.rounds.known(index).filter(is_inside).map(|at| at as usize)
    }

    /// Whether an operand that the shader may skip has to know where it is reached.
    fn needs_mask(&self, expression: &Expr) -> bool {
        self.plan.has_effect(expression) || self.rounds.calls_unbounded(expression)
    }

    /// Whether an expression is a derivative, or a call of a function that takes one.
    fn takes_derivative(&self, expression: &Expr) -> bool {
        match expression.kind {
            Kind::Call(callee, _) => {
                self.signatures[callee].supplied.iter().any(Supplied::is_derivative)
            }
            _ => matches!(expression.kind, Kind::Builtin(Builtin::Derivative(..), _)),
        }
    }

    pub(super) fn value(&mut self, expression: &'a Expr) -> Value {
        let ty = &expression.ty;
        self.place = &expression.place;
        if let Ty::Missing(error) = ty {
            self.items.refusal.get_or_insert(error.clone());
        }
        if let (&Ty::Number(scalar, 1), Kind::Convert(_) | Kind::Unary(..) | Kind::Binary(..)) =
            (ty, &expression.kind)
            && (!scalar.is_float() || matches!(expression.kind, Kind::Convert(_)))
            && let Some(known) = self.rounds.known(expression)
        {
            return self.number(scalar, known);
        }
        if self.takes_derivative(expression) {
            self.check_invariant(expression);
        }
        match &expression.kind {
            Kind::Call(callee, arguments) => self.call(*callee, arguments, ty),
            Kind::Choice(parts) => self.choice(parts),
            _ if !is_value(ty) => self.refuse(&format!("this is {ty}"), ty),
            Kind::Number(value) => self.number(ty.scalar().unwrap_or_default(), *value),
            Kind::Zero => self.zero(ty),
            Kind::Local(number) => match (
                self.variables.get(&Variable::Local(*number)),
                &self.routine.locals[*number].constant,
            ) {
                (Some(binding), _) => binding.value.clone(),
                (None, Some(constant)) => self.value(constant),
                (None, None) => self.zero(ty),
            },
            Kind::Global(number) => self.global(*number),
            Kind::Swizzle(whole, components) => {
                let whole = self.value(whole);
                self.swizzle(whole, components, ty)
            }
            Kind::Member(whole, index) => self.value(whole).part(*index),
            Kind::Index(whole, index) if matches!(whole.ty, Ty::Array(_, None)) => {
                self.look_up(whole, "", &[index], ty)
            }
            Kind::Index(whole, index) => match self.constant_index(&whole.ty, index) {
                Some(at) => self.value(whole).part(at),
                None => {
                    let mut both = self.in_order(&[whole, index]);
                    let index = self.lifted(both.remove(1));
                    Value::loaded(both.remove(0).array().method("at", [index], ty).text, ty)
                }
            },
            Kind::Construct(parts) => {
                let parts = self.in_order(
                    &parts.iter().filter(|own| is_value(&own.ty)).collect::<Vec<&Expr>>(),
                );
                if let Ty::Number(..) = ty {
                    self.vector(ty, parts)
                } else {
                    self.construct(ty, parts)
                }
            }
            Kind::Convert(from) => {
                let value = self.value(from);
                self.convert(value, ty)
            }
            Kind::Unary(operator, operand) => {
                let value = self.value(operand);
                self.unary(*operator, value)
            }
            Kind::Binary(operator @ (Binary::And | Binary::Or), a, b)
                if *ty == Ty::BOOL && self.needs_mask(b) =>
            {
                let first = self.value(a);
                let first = self.temporary(first, "holds");
                let goes_on =
                    if *operator == Binary::And { first.clone() } else { first.clone().negated() };
                let second = self.under(goes_on, |this| this.value(b));
                self.binary(*operator, first, second, ty)
            }
            Kind::Binary(operator, a, b) => {
                let mut both = self.in_order(&[a, b]);
                self.binary(*operator, both.remove(0), both.remove(0), ty)
            }
            Kind::Builtin(Builtin::ArrayLength, array) => {
                self.look_up(&array[0], "length", &[], ty)
            }
            Kind::Builtin(builtin, _) => {
                let operands = self.in_order(&expression.operands());
                self.builtin(*builtin, operands, ty)
            }
            Kind::Lookup(lookup) => self.sample(lookup, ty),
        }
    }

    fn number(&mut self, scalar: Scalar, value: f64) -> Value {
        match scalar {
            Scalar::Bool => self.truth(value != 0.0),
            _ if !value.is_finite() => {
                self.refuse(&format!("`{}` uses {value:?}", self.routine.name), &Ty::FLOAT)
            }
            _ => Value::literal(scalar, value),
        }
    }

    fn global(&mut self, number: usize) -> Value {
        let global = &self.plan.module.globals[number];
        let (Some(known), ty) = (&self.plan.constants[number], &global.ty) else {
            return self.variables[&Variable::Global(number)].value.clone();
        };
        if *ty == Ty::BOOL {
            return self.truth(known[0] != 0.0);
        }
        let constant = Value::variable(&self.items.declare_constant(global, known), ty);
        match ty {
            Ty::Number(scalar, 1) => Value {
                form: if scalar.is_float() { Form::Named } else { Form::Literal },
                ..constant
            },
            _ => self.anchor().method(&format!("lift_value::<{}>", self.ty(ty)), [constant], ty),
        }
    }

    fn choice(&mut self, [condition, yes, no]: &'a [Expr; 3]) -> Value {
        if !self.needs_mask(yes) && !self.needs_mask(no) {
            let mut all = self.in_order(&[condition, yes, no]);
            return self.select(all.remove(0), all.remove(0), all.remove(0));
        }
        let mask = self.value(condition);
        let mask = self.temporary(mask, "holds");
        let [yes, no] = [(mask.clone(), yes), (mask.clone().negated(), no)].map(|(mask, arm)| {
            let value = self.under(mask, |this| this.value(arm));
            if value.ty == Ty::Void { value } else { self.temporary(value, "value") }
        });
        self.select(mask, yes, no)
    }

    fn swizzle(&mut self, whole: Value, components: &[usize], ty: &Ty) -> Value {
        match components {
            _ if whole.ty.size() == 1 => self.splat(whole, components.len()),
            [only] => whole.part(*only),
            _ => whole.method(
                &components.iter().map(|&at| &"xyzw"[at..=at]).collect::<String>(),
                [],
                ty,
            ),
        }
    }

    /// A vector from scalars and vectors, or from one scalar for all of its components.
    fn vector(&mut self, ty: &Ty, mut parts: Vec<Value>) -> Value {
        match &parts[..] {
            [_] => self.splat(parts.remove(0), ty.size()),
            [first, last]
                if first.scalar().is_float() && first.ty.size() > 1 && last.ty.size() == 1 =>
            {
                parts.remove(0).method("extend", parts, ty)
            }
            _ => {
                let scalars = parts.into_iter().flat_map(|part| {
                    let part = if part.ty.size() > 1 { self.reusable(part, "value") } else { part };
                    (0..part.ty.size()).map(move |at| part.part(at))
                });
                let scalars = scalars.collect();
                self.construct(ty, scalars)
            }
        }
    }
}
