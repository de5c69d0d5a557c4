//! Finds the variables that a loop may write, by reading its text and that of the functions it calls.

use crate::ir::module::{Action, Expr, Kind, Loop, Module, Passing, Statement};
use core::mem::take;
use std::collections::BTreeSet;

/// The variables that some code may write.
#[derive(Default)]
pub struct Writes {
    pub locals: BTreeSet<usize>,
    pub globals: BTreeSet<usize>,
    /// The functions that it calls.
    callees: BTreeSet<usize>,
}

impl Writes {
    pub fn of(module: &Module, own: &Loop) -> Self {
        let mut writes = Self::default();
        own.condition.iter().for_each(|condition| writes.add_calls(module, condition));
        own.body.iter().chain(&own.step).for_each(|statement| writes.add(module, statement));
        // A function calls only those before it, and its own locals are of no concern.
        let locals = take(&mut writes.locals);
        while let Some(callee) = writes.callees.pop_last() {
            module.functions[callee]
                .body
                .iter()
                .for_each(|statement| writes.add(module, statement));
        }
        Self { locals, ..writes }
    }

    fn add(&mut self, module: &Module, statement: &Statement) {
        if let Action::Assign(target, ..) = &statement.action {
            self.add_target(target);
        }
        statement.expressions().into_iter().for_each(|expr| self.add_calls(module, expr));
        statement.blocks().into_iter().flatten().for_each(|inner| self.add(module, inner));
    }

    fn add_calls(&mut self, module: &Module, expr: &Expr) {
        if let Kind::Call(callee, arguments) = &expr.kind {
            let routine = &module.functions[*callee];
            self.callees.insert(*callee);
            for ((argument, passing), local) in
                arguments.iter().zip(&routine.parameters).zip(&routine.locals)
            {
                if *passing == Passing::Out || *passing != Passing::Value && local.is_written {
                    self.add_target(argument);
                }
            }
        }
        expr.operands().into_iter().for_each(|operand| self.add_calls(module, operand));
    }

    fn add_target(&mut self, target: &Expr) {
        match target.variable() {
            Some(&Kind::Local(number)) => self.locals.insert(number),
            Some(&Kind::Global(number)) => self.globals.insert(number),
            _ => false,
        };
    }
}
