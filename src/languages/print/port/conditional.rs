//! `&&`, `||` and `?`, which skip an operand. They become an `if` where the target would not skip it.

use super::function::Writer;
use super::value::{Value, negation};
use crate::ir::Language::{Hlsl, Metal, Wgsl};
use crate::ir::module::{Expr, Ty};
use crate::languages::print::expression::{Expression, Precedence};
use crate::languages::print::walk::has_call;
use std::vec::Vec;

impl<'a> Writer<'a> {
    /// Whether it matters that an expression is skipped: it writes, discards or may not end.
    fn must_be_skipped(&self, expression: &Expr) -> bool {
        self.plan.has_effect(expression)
            || (has_call(expression) && self.plan.usage_of(expression).loops)
    }

    /// `a && b`, or else `a || b`. HLSL evaluated both sides before 2021.
    pub(super) fn logic(&mut self, is_and: bool, a: &'a Expr, b: &'a Expr) -> Value {
        let first = self.value(a);
        let (second, before) = self.capture(|this| this.value(b));
        if before.is_empty() && !(self.target == Hlsl && self.must_be_skipped(b)) {
            let known = match (&first.known, second.known) {
                (Some(own), Some(other)) => {
                    Some(if (own[0] == 1.0) == is_and { other } else { own.clone() })
                }
                _ => None,
            };
            let sign = if is_and { "&&" } else { "||" };
            let text = Expression::binary(first.text, sign, Precedence::Logic, second.text);
            return Value { text, ty: Ty::BOOL, known };
        }
        let name = self.new_name("holds");
        let result = self.bind(&name, first, true);
        let inner = [before, self.capture(|this| this.set(&result, second)).1].concat();
        let test = if is_and { result.text.clone() } else { negation(result.text.clone()) };
        self.branch(test, inner, Vec::new());
        result
    }

    pub(super) fn choice(&mut self, [condition, yes, no]: &'a [Expr; 3], ty: &Ty) -> Value {
        if matches!(ty, Ty::Texture(_) | Ty::Sampler) {
            self.refuse("cannot choose between textures or samplers");
        }
        let is_eager = matches!(self.target, Wgsl | Hlsl);
        let has_operator = match self.target {
            Metal => *ty != Ty::Void,
            Wgsl => matches!(ty, Ty::Number(..)),
            _ => matches!(ty, Ty::Number(..) | Ty::Matrix(..)),
        };
        let is_inline =
            has_operator && !(is_eager && [yes, no].iter().any(|arm| self.must_be_skipped(arm)));
        let (test, arms) = if is_inline && self.target == Wgsl {
            let mut all = self.in_order(&[condition, yes, no], Self::value);
            (all.remove(0), [0, 0].map(|at| (all.remove(at), Vec::new())))
        } else {
            (self.value(condition), [yes, no].map(|arm| self.capture(|this| this.value(arm))))
        };
        if is_inline && arms.iter().all(|arm| arm.1.is_empty()) {
            let [(yes, _), (no, _)] = arms;
            let known = match (&test.known, &yes.known, &no.known) {
                (Some(test), Some(yes), Some(no)) => {
                    Some(if test[0] == 1.0 { yes } else { no }.clone())
                }
                _ => None,
            };
            return Value { known, ..self.select([test, yes, no].into(), ty) };
        }
        let result = match ty {
            Ty::Void => Value::new(Expression::atom(""), ty),
            _ => {
                let name = self.new_name("chosen");
                self.unset(&name, ty)
            }
        };
        let [yes, no] = arms.map(|(value, before)| {
            let ((), last) = self.capture(|this| match ty {
                Ty::Void if value.is_simple() => {}
                Ty::Void => this.line("", value.text, ";"),
                _ => this.set(&result, value),
            });
            [before, last].concat()
        });
        self.branch(test.text, yes, no);
        result
    }
}
