//! Loops over `up_to`.
//!
//! A loop whose text shows no most rounds runs for as long as it does in the shader. But Rust also computes
//! the code that the shader skips, and there such a loop might never end. So it also ends wherever it is
//! [not reached](Writer::unreached).

use super::function::{Binding, Writer};
use super::generic::{UINT, is_value};
use super::rounds::Counted;
use super::value::Value;
use crate::ir::module::{Binary, Exit, Expr, Kind, Loop, Scalar, Statement, Ty};
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::{expressions, is_local, may_leave};
use core::mem::{replace, take};
use std::collections::HashSet;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// How often a loop's body uses its counter, and how many of those uses are an index.
fn counter_uses(counter: usize, body: &[Statement]) -> (usize, usize) {
    let is_index = |own: &Expr| match &own.kind {
        Kind::Index(whole, index) => is_local(index, counter) && whole.ty.count().is_some(),
        _ => false,
    };
    let all = expressions(body);
    let uses = all.iter().filter(|own| is_local(own, counter)).count();
    (uses, all.iter().filter(|own| is_index(own)).count())
}

impl<'a> Writer<'a> {
    pub(super) fn write_loop(&mut self, own: &'a Loop) {
        let (rounds, comment) = (self.rounds, take(&mut self.comment));
        let (counted, most) = (rounds.counted(own), rounds.most(own));
        let (condition, step) = match counted {
            Some(_) => (None, &[][..]),
            None => {
                self.statements(&own.start);
                (own.condition.as_ref(), &own.step[..])
            }
        };
        let count = counted.as_ref().filter(|own| own.count.is_none()).map(|own| self.count(own));
        let mut ends = if most.is_none() { self.unreached() } else { Vec::new() };
        let invariants =
            if most == Some(1.0) { self.invariants.clone() } else { Some(self.invariants_of(own)) };
        let (outer_invariants, outer_idle) =
            (replace(&mut self.invariants, invariants), self.idle.len());

        // A batch goes on computing the body for the points whose loop has ended.
        let tests_unbounded = condition.is_some_and(|own| rounds.calls_unbounded(own));
        let has_inner =
            tests_unbounded || rounds.has_unbounded(&own.body) || rounds.has_unbounded(step);
        let has_ended = has_inner.then(|| self.name("has_ended"));
        self.idle.extend(has_ended.iter().map(|name| Value::variable(name, &Ty::BOOL)));

        let (mut fails, before) =
            self.capture(|this| condition.map(|own| this.value(own).negated()));
        let is_tested_inside = tests_unbounded || !before.is_empty();
        let breaks =
            is_tested_inside || may_leave(&own.body, Exit::Break) || may_leave(step, Exit::Break);
        if breaks {
            self.open_region(Exit::Break);
            ends.extend(self.landing(Exit::Break).map(|own| own.1));
        }
        if may_leave(&own.body, Exit::Return) {
            ends.extend(self.landing(Exit::Return).map(|own| own.1));
        }
        ends.extend(fails.take_if(|_| !is_tested_inside));
        let until = ends.into_iter().reduce(Value::or);

        let round = self.round_name(counted.as_ref(), &own.body, has_inner && count.is_some());
        let ((), body) = self.capture(|this| {
            if let Some(name) = &has_ended {
                let number = Value::variable(&round, &UINT);
                let is_past = count
                    .clone()
                    .map(|count| this.binary(Binary::AtLeast, number, count, &Ty::BOOL));
                match until.clone().into_iter().chain(is_past).reduce(Value::or) {
                    Some(mask) => drop(this.bind(name, mask, false)),
                    None => this.idle.truncate(outer_idle),
                }
            }
            this.lines.extend(before);
            if let Some(fails) = fails {
                this.under(fails, |this| this.jump(Exit::Break));
            }
            if let Some(counted) = &counted {
                this.declare_counter(counted, &round, &own.body);
            }
            let is_shared =
                |statement: &&Statement| own.step_sees_body && !statement.may_continue();
            let (shared, rest) = own.body.split_at(own.body.iter().take_while(is_shared).count());
            this.statements(shared);
            this.region(Exit::Continue, rest, |this| this.statements(rest));
            this.statements(step);
        });
        if breaks {
            self.guards.pop();
        }
        self.idle.truncate(outer_idle);
        (self.invariants, self.comment) = (outer_invariants, comment);
        self.forget(&round);
        self.line(format!("for {round} in "), range(count, most, until).text, Some(body));
    }

    /// The rounds of a loop whose end is known only at run time.
    fn count(&mut self, &Counted { first, end, .. }: &Counted<'a>) -> Value {
        let (mut count, ty) = (self.value(end), &end.ty);
        let start = Value::literal(count.scalar(), first);
        if first != 0.0 || *ty != UINT {
            count = Value::call("max", self.anchored(vec![count, start.clone()]), ty);
        }
        if first != 0.0 {
            count = self.binary(Binary::Sub, count, start, ty);
        }
        self.convert(count, &UINT)
    }

    /// The name of the round's number, which is `_` unless it `is_needed` or the body uses its counter.
    fn round_name(
        &mut self,
        counted: Option<&Counted<'_>>,
        body: &[Statement],
        is_needed: bool,
    ) -> String {
        match counted.filter(|own| is_needed || counter_uses(own.counter, body).0 > 0) {
            Some(own) => self.name(self.declared(Variable::Local(own.counter)).0),
            None => "_".into(),
        }
    }

    /// Makes the loop's own counter from the round's number, whose name it takes.
    fn declare_counter(
        &mut self,
        &Counted { counter, first, .. }: &Counted<'_>,
        name: &str,
        body: &[Statement],
    ) {
        let (uses, indices) = counter_uses(counter, body);
        if uses == 0 {
            return;
        }
        // An index may be either kind of integer.
        let declared = self.declared(Variable::Local(counter)).1;
        let ty = if uses == indices && first >= 0.0 { &UINT } else { declared };
        let mut value = self.convert(Value::variable(name, &UINT), ty);
        if first != 0.0 {
            let (operator, by) =
                if first < 0.0 { (Binary::Sub, -first) } else { (Binary::Add, first) };
            value = self.binary(operator, value.clone(), Value::literal(value.scalar(), by), ty);
        }
        let binding = match value.text.flat() == name {
            true => Binding { value, depth: self.guards.len() },
            false => self.bind(name, value, false),
        };
        self.variables.insert(Variable::Local(counter), binding);
    }

    /// The variables that are the same in every round of a loop, and of the loops around it.
    fn invariants_of(&self, own: &Loop) -> HashSet<Variable> {
        let mut all =
            self.invariants.clone().unwrap_or_else(|| self.variables.keys().copied().collect());
        let blocks = [&own.body, &own.step].map(|block| self.plan.usage_of_all(block));
        for usage in
            blocks.into_iter().chain(own.condition.iter().map(|own| self.plan.usage_of(own)))
        {
            all.retain(|variable| !usage.written.contains(variable));
        }
        all
    }

    /// Refuses a derivative, or a call that takes one, if it may change from round to round. One parameter
    /// stands for it in all of them.
    pub(super) fn check_invariant(&mut self, expression: &Expr) {
        let Some(invariants) = &self.invariants else { return };
        let may_change = |variable: &Variable| match *variable {
            Variable::Local(local) if self.routine.locals[local].constant.is_some() => false,
            _ => is_value(self.declared(*variable).1) && !invariants.contains(variable),
        };
        if self.plan.usage_of(expression).touched.iter().any(may_change) {
            self.refuse(
                "this takes a derivative that may differ in each round of a loop",
                &Ty::Void,
            );
        }
    }
}

/// `up_to(count, most).until(mask)`, with the parts that a loop has.
fn range(count: Option<Value>, most: Option<f64>, until: Option<Value>) -> Value {
    let most = match most {
        Some(rounds) => Value::literal(Scalar::U32, rounds.max(0.0)),
        None => Value::variable("u32::MAX", &UINT),
    };
    let range = Value::call("up_to", count.into_iter().chain([most]), &Ty::Void);
    until.into_iter().fold(range, |range, mask| range.method("until", [mask], &Ty::Void))
}
