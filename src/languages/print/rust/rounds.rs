//! How many rounds a loop can have, as far as its text shows.

use crate::ir::Op;
use crate::ir::module::{Action, Binary, Builtin, Exit, Expr, Kind, Loop, Routine, Statement};
use crate::languages::print::fold::constant;
use crate::languages::print::plan::{Plan, Variable};
use crate::languages::print::walk::{
    break_condition, expressions, has_call, is_local, may_leave, unwrapped,
};
use std::vec::Vec;

/// A loop of the form `for (int i = first; i < end; i++)`, whose body changes neither `i` nor `end`.
pub struct Counted<'a> {
    pub counter: usize,
    pub first: f64,
    pub end: &'a Expr,
    /// Its count, if that is a constant.
    pub count: Option<f64>,
}

/// Answers for the loops of one function.
#[derive(Clone, Copy)]
pub struct Rounds<'a> {
    pub plan: &'a Plan<'a>,
    pub routine: &'a Routine,
    /// The result of [`unbounded_functions`], at least for the functions that it may call.
    pub is_unbounded: &'a [bool],
}

/// For each function, whether it has or calls a loop whose text shows no most rounds.
pub fn unbounded_functions(plan: &Plan<'_>) -> Vec<bool> {
    let mut all = Vec::new();
    for routine in &plan.module.functions {
        all.push(Rounds { plan, routine, is_unbounded: &all }.has_unbounded(&routine.body));
    }
    all
}

/// Adds the length of each array that an expression is sure to index by a counter.
fn add_lengths(expression: &Expr, counter: usize, lengths: &mut Vec<f64>) {
    let mut operands = expression.operands();
    match &expression.kind {
        Kind::Index(whole, index) if is_local(index, counter) => {
            lengths.extend(whole.ty.count().map(|len| len as f64))
        }
        Kind::Choice(_) | Kind::Binary(Binary::And | Binary::Or, ..) => operands.truncate(1),
        _ => {}
    }
    operands.into_iter().for_each(|operand| add_lengths(operand, counter, lengths));
}

impl Rounds<'_> {
    /// The value of a scalar that is a constant.
    pub fn known(self, expression: &Expr) -> Option<f64> {
        match expression.kind {
            Kind::Local(local) => self.known(self.routine.locals[local].constant.as_ref()?),
            _ => Some(constant(expression, self.plan.module.language, &self.plan.constants)?[0]),
        }
    }

    pub fn counted(self, own: &Loop) -> Option<Counted<'_>> {
        let ([start], Some(condition), [step]) = (&own.start[..], &own.condition, &own.step[..])
        else {
            return None;
        };
        let (&Action::Declare(counter, Some(ref first)), Kind::Binary(test, tested, end)) =
            (&start.action, &condition.kind)
        else {
            return None;
        };
        let Action::Assign(stepped, Some(Binary::Add), by) = &step.action else { return None };
        let (written, first) = (self.plan.usage_of_all(&own.body).written, self.known(first)?);
        let is_steady = !has_call(end)
            && !end.has(&|own| is_local(own, counter))
            && self.plan.usage_of(end).touched.is_disjoint(&written);
        let counts =
            is_local(tested, counter) && is_local(stepped, counter) && self.known(by) == Some(1.0);
        let count = match (test, self.known(end)) {
            (Binary::Less, end) => end.map(|end| end - first),
            (Binary::AtMost, Some(end)) => Some(end + 1.0 - first),
            _ => return None,
        };
        let is_plain =
            tested.ty.scalar()?.is_integer() && !written.contains(&Variable::Local(counter));
        (is_steady && counts && is_plain).then_some(Counted { counter, first, end, count })
    }

    /// The most rounds of a loop, if its text shows them.
    pub fn most(self, own: &Loop) -> Option<f64> {
        if let Some(counted) = self.counted(own) {
            return counted
                .count
                .or_else(|| Some(self.last_end(&counted, &own.body)? - counted.first));
        }
        // This is `do { } while (false)`.
        let [only] = unwrapped(&own.step) else { return None };
        (self.known(break_condition(only)?)? == 1.0).then_some(1.0)
    }

    /// The end that a loop is sure to keep to: that of a `min` with a constant, or of the shortest array
    /// that each round indexes by the counter.
    fn last_end(self, counted: &Counted<'_>, body: &[Statement]) -> Option<f64> {
        let mut ends = Vec::new();
        if let Kind::Builtin(Builtin::Op(Op::Min), both) = &counted.end.kind {
            ends.extend(both.iter().filter_map(|own| self.known(own)));
        }
        for statement in body {
            let direct = statement.expressions();
            if direct.iter().any(|own| self.plan.usage_of(own).discards) {
                break;
            }
            direct.into_iter().for_each(|own| add_lengths(own, counted.counter, &mut ends));
            let (alone, jumps) =
                (core::slice::from_ref(statement), [Exit::Break, Exit::Continue, Exit::Return]);
            if jumps.into_iter().any(|exit| may_leave(alone, exit))
                || self.plan.usage_of_all(alone).discards
            {
                break;
            }
        }
        ends.into_iter().reduce(f64::min)
    }

    /// Whether an expression calls a function that has a loop with no most rounds.
    pub fn calls_unbounded(self, expression: &Expr) -> bool {
        expression.has(&|own| self.is_unbounded_call(own))
    }

    fn is_unbounded_call(self, expression: &Expr) -> bool {
        matches!(expression.kind, Kind::Call(callee, _) if self.is_unbounded[callee])
    }

    /// Whether some statements have or call a loop with no most rounds.
    pub fn has_unbounded(self, statements: &[Statement]) -> bool {
        expressions(statements).into_iter().any(|own| self.is_unbounded_call(own))
            || statements.iter().any(|own| self.has_unbounded_loop(own))
    }

    fn has_unbounded_loop(self, statement: &Statement) -> bool {
        matches!(&statement.action, Action::Loop(own) if self.most(own).is_none())
            || statement.blocks().into_iter().flatten().any(|own| self.has_unbounded_loop(own))
    }
}
