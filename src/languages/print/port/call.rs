//! Calls of the shader's own functions.
//!
//! GLSL, HLSL and Godot copy an argument that is written, while WGSL and Metal refer to it. The two
//! differ only where the function can reach the argument in a second way.

use super::assignment::Target;
use super::function::Writer;
use super::value::Value;
use crate::ir::Language::{Godot, Metal, Wgsl};
use crate::ir::module::{Expr, Kind, Passing, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::{has_call, may_overlap};
use std::format;
use std::vec::Vec;

impl<'a> Writer<'a> {
    pub(super) fn call(&mut self, callee: usize, arguments: &'a [Expr]) -> Value {
        let (plan, place) = (self.plan, self.place);
        let (routine, usage) = (&plan.module.functions[callee], &plan.usages[callee]);
        // The globals are passed last, so they must wait for an argument that writes them.
        let writes_global = |own: &Expr| {
            let written = plan.usage_of(own).written;
            usage.globals.iter().any(|&at| written.contains(&Variable::Global(at)))
        };
        let interfere = plan.interfere(&arguments.iter().collect::<Vec<&Expr>>())
            || arguments.iter().any(|own| has_call(own) && writes_global(own));

        let (mut passed, mut copies) = (Vec::new(), Vec::new());
        for (variable, passing) in self.parameters(callee) {
            let (value, outer) = match variable {
                Variable::Global(_) => (self.variable(variable), Some(variable)),
                Variable::Local(at) if passing == Passing::Value => {
                    let value = self.stored(&arguments[at]);
                    let is_kept = interfere && value.known.is_none();
                    (
                        if is_kept { self.temporary(value, "value") } else { value },
                        Variable::of(&arguments[at]),
                    )
                }
                Variable::Local(at) => {
                    (self.written_argument(callee, arguments, at, interfere, &mut copies), None)
                }
            };
            let is_pointer = passing != Passing::Value;
            passed.push(match value.text {
                Expression::Prefix(_, pointer) if is_pointer && self.target == Wgsl => *pointer,
                text if is_pointer && self.target == Wgsl => Expression::prefix("&", text),
                text => text,
            });
            if self.adds_sampler(callee, variable) {
                passed.push(self.own_sampler(outer));
            }
        }
        self.place = place;

        let array = self.has_array_result(routine).then(|| {
            let name = self.new_name("result");
            self.unset(&name, &routine.result)
        });
        passed.splice(..0, array.iter().map(|own| own.text.clone()));
        let call =
            Value::new(self.apply(self.names.function(plan, callee), passed), &routine.result);
        if copies.is_empty() && array.is_none() {
            return call;
        }
        let result = if array.is_some() || call.ty == Ty::Void {
            self.line("", call.text, ";");
            array.unwrap_or(Value::new(Expression::atom(""), &Ty::Void))
        } else {
            self.temporary(call, "result")
        };
        for (target, copy) in copies {
            self.store(&target, copy);
        }
        result
    }

    /// The argument for an `out`, `inout` or reference parameter. If a copy is passed in its place, `copies`
    /// gets the argument and the copy, which is to be stored back after the call.
    fn written_argument(
        &mut self,
        callee: usize,
        arguments: &'a [Expr],
        number: usize,
        interfere: bool,
        copies: &mut Vec<(Target, Value)>,
    ) -> Value {
        let (routine, usage) = (&self.plan.module.functions[callee], &self.plan.usages[callee]);
        let (argument, passing) = (&arguments[number], routine.parameters[number]);
        let variable = Variable::of(argument);
        let is_sibling = |at: &usize| {
            *at != number
                && routine.parameters[*at] != Passing::Value
                && Variable::of(&arguments[*at]) == variable
        };
        let siblings: Vec<usize> = (0..arguments.len()).filter(is_sibling).collect();
        let global = variable
            .filter(|own| matches!(own, Variable::Global(_)) && usage.touched.contains(own));
        let is_written = |at: usize| usage.written.contains(&Variable::Local(at));
        let overlaps = global.is_some_and(|own| is_written(number) || usage.written.contains(&own))
            || siblings.iter().any(|&at| {
                (is_written(number) || is_written(at)) && may_overlap(argument, &arguments[at])
            });

        // Metal can keep references that overlap, unless one is to a global that it passes by value.
        let is_kept = self.target == Metal && global.is_none_or(|own| usage.written.contains(&own));
        if passing == Passing::Reference && overlaps && !is_kept {
            let (function, name) = (&routine.name, &routine.locals[number].name);
            self.place = &argument.place;
            self.refuse(&format!(
                "cannot let `{function}` reach one variable both through `{name}` and in another way"
            ));
        }
        let is_in_vector = match &argument.kind {
            Kind::Swizzle(whole, _) | Kind::Index(whole, _) => matches!(whole.ty, Ty::Number(..)),
            _ => false,
        };
        let is_copied = (passing != Passing::Reference && (overlaps || interfere))
            || (matches!(self.target, Wgsl | Godot | Metal) && is_in_vector)
            // WGSL takes any two parts of one variable for the same.
            || (self.target == Wgsl && (global.is_some() || !siblings.is_empty()));
        let is_steady = |own: &Expr| match &own.kind {
            Kind::Index(_, index) => {
                !has_call(index) && {
                    let written = &self.plan.usages[self.function].written;
                    self.plan.usage_of(index).touched.is_disjoint(written)
                }
            }
            _ => true,
        };
        let is_pinned = interfere || (is_copied && argument.has(&|own| !is_steady(own)));
        let target = self.target(argument, is_pinned);
        if !is_copied {
            return target.value();
        }
        let name = self.new_name(&routine.locals[number].name);
        let copy = match passing {
            Passing::Out => self.unset(&name, &argument.ty),
            _ => self.bind(&name, target.value(), true),
        };
        if passing != Passing::Reference || is_written(number) {
            copies.push((target, copy.clone()));
        }
        copy
    }
}
