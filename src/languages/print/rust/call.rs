//! Calls of the shader's own functions, whose results are copied to what they write.

use super::function::Writer;
use super::generic::Generic;
use super::signature::{Output, Signature};
use super::value::Value;
use crate::ir::module::{Exit, Expr, Passing, Scalar, Ty};
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::may_overlap;
use std::format;
use std::vec::Vec;

impl<'a> Writer<'a> {
    pub(super) fn call(&mut self, callee: usize, arguments: &'a [Expr], ty: &Ty) -> Value {
        let (signature, place) = (&self.signatures[callee], self.place);
        self.check_references(callee, arguments);
        let own = signature.inputs.iter().filter_map(|input| {
            if let Variable::Local(at) = input.0 { Some(&arguments[at]) } else { None }
        });
        let mut values = self.in_order(&own.collect::<Vec<&Expr>>());
        self.place = place;
        if signature.outputs.is_empty() {
            return Value::variable("()", ty);
        }
        let globals =
            signature.inputs.iter().filter(|input| matches!(input.0, Variable::Global(_)));
        values.extend(globals.map(|input| self.variables[&input.0].value.clone()));
        let call = self.applied(signature, values, arguments);
        if signature.outputs == [Output::Returned] {
            return Value::loaded(call.text, ty);
        }
        let (is_alone, mut returned) = (signature.outputs.len() == 1, Value::variable("()", ty));
        let result = if is_alone {
            Value::loaded(call.text, &call.ty)
        } else {
            self.temporary(call, "results")
        };
        for (number, output) in signature.outputs.iter().enumerate() {
            let value = if is_alone { result.clone() } else { result.part(number) };
            match *output {
                Output::Returned => returned = value,
                Output::Written(Variable::Local(at)) => self.write(&arguments[at], value),
                Output::Written(global) => {
                    let old = self.variables[&global].clone();
                    let new = self.reached_or(old.depth, value, old.value.clone());
                    self.set(&old.value, new);
                }
                Output::Discarded => self.under(value, |this| this.jump(Exit::Discard)),
            }
        }
        returned
    }

    /// The call itself, with what the callee is supplied with.
    fn applied(&mut self, signature: &Signature, values: Vec<Value>, arguments: &[Expr]) -> Value {
        let mut values: Vec<Value> = values.into_iter().map(Value::stored).collect();
        if values.is_empty() {
            values.push(Value::literal(Scalar::F32, 0.0));
        }
        values.extend(signature.supplied.iter().map(|own| self.pass_on(own, arguments)));
        // Among scalars alone the first says which back end is running, unless all are floats.
        let are_floats =
            signature.generic == Generic::REAL && values.iter().all(|own| own.ty == Ty::FLOAT);
        if are_floats {
            values = self.anchored(values);
        } else if values.iter().all(|own| matches!(own.ty, Ty::Number(_, 1) | Ty::Void)) {
            values[0] = self.lifted(values[0].clone());
        }
        let is_inferred = signature.generic == Generic::REAL
            || signature.inputs.iter().any(|own| signature.generic.is_inferred_from(&own.1));
        let path = match is_inferred {
            true => signature.name.clone(),
            false => format!("{}::<{}>", signature.name, self.ty(&signature.generic.argument())),
        };
        Value::call(&path, values, &signature.result)
    }

    /// Refuses a call that a copy of each argument would change.
    fn check_references(&mut self, callee: usize, arguments: &[Expr]) {
        let (routine, usage) = (&self.plan.module.functions[callee], &self.plan.usages[callee]);
        let lent = || {
            arguments.iter().enumerate().filter(|own| routine.parameters[own.0] != Passing::Value)
        };
        for (number, argument) in lent() {
            self.check_indices(argument, &arguments.iter().collect::<Vec<&Expr>>());
            let variable = Variable::of(argument);
            let is_global = variable.is_some_and(|own| {
                matches!(own, Variable::Global(_)) && usage.touched.contains(&own)
            });
            let is_shared = lent().any(|own| {
                own.0 != number && Variable::of(own.1) == variable && may_overlap(argument, own.1)
            });
            if routine.parameters[number] == Passing::Reference
                && (is_global || is_shared)
                && usage.has_effect()
            {
                self.refuse(
                    &format!("`{}` reaches one variable in two ways", routine.name),
                    &Ty::Void,
                );
            }
        }
    }
}
