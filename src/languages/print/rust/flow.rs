//! Branches and jumps, as masks.

use super::function::{Binding, Writer};
use super::lines::{Line, has_name, joined};
use super::value::Value;
use crate::ir::module::{Action, Binary, Case, Exit, Expr, Statement, Ty};
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::{may_leave, returns};
use std::vec::Vec;

/// A reason why the code at hand may not be reached.
pub enum Guard {
    /// It is in an arm, which is taken where this mask holds.
    Arm(Value),
    /// It is in a region at whose end the jumps of one kind land. The flag holds where one has been taken.
    /// It cannot hold, and needs no test, until such a jump has been printed.
    Region { exit: Exit, flag: Binding, may_hold: bool },
}

/// Where the first statement is that may return.
fn first_return(statements: &[Statement]) -> Option<usize> {
    statements.iter().position(|own| may_leave(core::slice::from_ref(own), Exit::Return))
}

/// Whether each arm either always returns or never does, so that the result is a choice of values.
pub fn has_plain_returns(statements: &[Statement]) -> bool {
    let Some(first) = first_return(statements) else { return false };
    match &statements[first].action {
        Action::Leave(..) => true,
        Action::Block(inner) => returns(inner) && has_plain_returns(inner),
        Action::If(_, yes, no) => [yes, no].into_iter().all(|arm| match returns(arm) {
            true => has_plain_returns(arm),
            false => !may_leave(arm, Exit::Return) && has_plain_returns(&statements[first + 1..]),
        }),
        _ => false,
    }
}

impl<'a> Writer<'a> {
    /// The mask that holds where all the guards from this one on let the code be reached.
    pub(super) fn reached(&self, depth: usize) -> Option<Value> {
        let masks = self.guards.iter().skip(depth).filter_map(|guard| match guard {
            Guard::Arm(mask) => Some(mask.clone()),
            Guard::Region { flag, may_hold, .. } => may_hold.then(|| flag.value.clone().negated()),
        });
        masks.reduce(Value::and)
    }

    /// The masks that hold where the shader would not run the code at hand.
    pub(super) fn unreached(&mut self) -> Vec<Value> {
        let is_called = self.function != self.plan.root();
        let by_caller = is_called.then(|| self.is_reached().negated());
        let discarded = self.discarded.iter().map(|own| own.value.clone());
        let guarded = self.reached(0).map(Value::negated);
        by_caller.into_iter().chain(self.idle.clone()).chain(discarded).chain(guarded).collect()
    }

    /// `new` where the code is reached, and else `old`.
    pub(super) fn reached_or(&mut self, depth: usize, new: Value, old: Value) -> Value {
        match self.reached(depth) {
            Some(mask) => self.select(mask, new, old),
            None => new,
        }
    }

    /// Writes what is only reached where a mask holds.
    pub(super) fn under<T>(&mut self, mask: Value, write: impl FnOnce(&mut Self) -> T) -> T {
        self.guards.push(Guard::Arm(mask));
        let written = write(self);
        self.guards.pop();
        written
    }

    /// Writes code at whose end the jumps of one kind land, of which `statements` may have some.
    pub(super) fn region<T>(
        &mut self,
        exit: Exit,
        statements: &[Statement],
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !may_leave(statements, exit) {
            return write(self);
        }
        self.open_region(exit);
        let written = write(self);
        self.guards.pop();
        written
    }

    /// Declares the flag of a region, and adds its guard.
    pub(super) fn open_region(&mut self, exit: Exit) {
        let hint = match exit {
            Exit::Continue => "is_skipped",
            Exit::Break => "is_done",
            _ => "has_returned",
        };
        let never = self.truth(false);
        let flag = self.mutable(never, hint);
        self.guards.push(Guard::Region { exit, flag, may_hold: false });
    }

    /// The number of the guard of the region where a jump lands, and its flag.
    pub(super) fn landing(&self, exit: Exit) -> Option<(usize, Value)> {
        self.guards.iter().enumerate().rev().find_map(|(number, guard)| match guard {
            Guard::Region { exit: own, flag, .. } if *own == exit => {
                Some((number, flag.value.clone()))
            }
            _ => None,
        })
    }

    /// Makes a flag hold wherever the guards from this one on let the code be reached.
    pub(super) fn raise(&mut self, flag: Value, depth: usize) {
        let raised = match self.reached(depth) {
            Some(mask) => flag.clone().or(mask),
            None => self.truth(true),
        };
        self.line(flag.text.flat() + " = ", raised.text, None);
    }

    pub(super) fn jump(&mut self, exit: Exit) {
        match (self.landing(exit), self.discarded.clone()) {
            (Some((number, flag)), _) => {
                self.raise(flag, number + 1);
                if let Guard::Region { may_hold, .. } = &mut self.guards[number] {
                    *may_hold = true;
                }
            }
            (None, Some(discarded)) if exit == Exit::Discard => {
                self.raise(discarded.value, discarded.depth)
            }
            _ => unreachable!("a jump is in its region"),
        }
    }

    pub(super) fn statements(&mut self, statements: &'a [Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    /// Moves to a statement, whose comment the next line gets.
    fn enter(&mut self, statement: &'a Statement) {
        self.place = &statement.place;
        if !statement.comment.is_empty() {
            self.comment = joined(&self.comment, &statement.comment);
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        self.enter(statement);
        match &statement.action {
            Action::Declare(local, value) => {
                self.declare(
                    Variable::Local(*local),
                    value.as_ref().or(self.routine.locals[*local].constant.as_ref()),
                );
            }
            Action::Assign(target, operator, value) => self.assign(target, *operator, value),
            Action::Evaluate(expression) => drop(self.value(expression)),
            Action::Block(inner) => self.statements(inner),
            Action::If(condition, yes, no) => {
                let mask = self.value(condition);
                // A jump alone uses the mask once, and before anything can change it.
                let is_jump = matches!(yes[..], [Statement { action: Action::Leave(_, None), .. }])
                    && no.is_empty();
                let mask = if is_jump { mask } else { self.temporary(mask, "holds") };
                self.under(mask.clone(), |this| this.statements(yes));
                self.under(mask.negated(), |this| this.statements(no));
            }
            Action::Loop(own) => self.write_loop(own),
            Action::Switch(subject, cases) => self.switch(subject, cases),
            Action::Leave(exit, value) => {
                let value = value.as_ref().map(|value| self.value(value));
                if let Some((value, returned)) = value.zip(self.returned.clone()) {
                    let value = self.reached_or(returned.depth, value, returned.value.clone());
                    self.set(&returned.value, value);
                }
                self.jump(*exit);
            }
        }
    }

    /// The value that statements with [plain returns](has_plain_returns) give.
    pub(super) fn returned_by(&mut self, statements: &'a [Statement]) -> Value {
        let first = first_return(statements).expect("they return");
        self.statements(&statements[..first]);
        self.enter(&statements[first]);
        let (condition, arms) = match &statements[first].action {
            Action::If(condition, yes, no) => (self.value(condition), [yes, no]),
            Action::Block(inner) => return self.returned_by(inner),
            Action::Leave(_, Some(value)) => return self.value(value),
            _ => unreachable!("they are plain"),
        };
        // The arm that returns goes first. What the other assigns then needs no mask.
        let (condition, [early, late]) = if returns(arms[0]) {
            (condition, arms)
        } else {
            (condition.negated(), [arms[1], arms[0]])
        };
        let (name, comment) = (self.name("holds"), core::mem::take(&mut self.comment));
        let mask = Value::variable(&name, &Ty::BOOL);
        let (yes, before) =
            self.capture(|this| this.under(mask.clone(), |this| this.returned_by(early)));
        self.idle.push(mask.clone());
        let (no, after) = self.capture(|this| match returns(late) {
            true => this.returned_by(late),
            false => {
                this.statements(late);
                this.returned_by(&statements[first + 1..])
            }
        });
        self.idle.pop();
        let last_comment = core::mem::replace(&mut self.comment, comment);
        let is_plain = |line: &Line| line.is_constant() && !line.mentions(&name);
        if before.iter().chain(&after).all(is_plain)
            && ![&yes, &no].iter().any(|own| has_name(&own.text, &name))
        {
            self.forget(&name);
            self.lines.extend(before.into_iter().chain(after));
            self.comment = joined(&self.comment, &last_comment);
            return self.select(condition, yes, no);
        }
        self.bind(&name, condition, false);
        self.lines.extend(before);
        let yes = if yes.is_lifted() { self.temporary(yes, "early") } else { yes };
        self.lines.extend(after);
        self.comment = last_comment;
        self.select(mask, yes, no)
    }

    fn switch(&mut self, subject: &'a Expr, cases: &'a [Case]) {
        let may_change =
            self.plan.usage_of(subject).touched.iter().any(|&own| self.is_written(own));
        let subject = self.value(subject);
        let subject = if may_change {
            self.temporary(subject, "chosen")
        } else {
            self.reusable(subject, "chosen")
        };
        let mut is_among = |labels: &mut dyn Iterator<Item = &'a Expr>| -> Option<Value> {
            let each = labels.map(|label| {
                let label = self.value(label);
                self.binary(Binary::Equal, subject.clone(), label, &Ty::BOOL)
            });
            each.reduce(Value::or)
        };
        let entries = cases.iter().map(|case| match case.is_default {
            true => is_among(
                &mut cases.iter().filter(|own| !own.is_default).flat_map(|own| &own.labels),
            )
            .map(Value::negated),
            false => is_among(&mut case.labels.iter()),
        });
        let entries: Vec<Option<Value>> = entries.collect();
        // A `break` at the end of a case only keeps it from falling through.
        let bodies = cases.iter().map(|case| match &case.body[..] {
            [body @ .., Statement { action: Action::Leave(Exit::Break, _), .. }] => (body, false),
            body @ [.., Statement { action: Action::Leave(..), .. }] => (body, false),
            body => (body, true),
        });
        let breaking = bodies.clone().map(|own| own.0).find(|body| may_leave(body, Exit::Break));
        self.region(Exit::Break, breaking.unwrap_or_default(), |this| {
            let mut fallen: Option<Value> = None;
            for ((body, falls), entry) in bodies.zip(entries) {
                let entry = entry.unwrap_or_else(|| this.truth(true));
                let mask = fallen.into_iter().fold(entry, Value::or);
                let mask = if body.is_empty() { mask } else { this.temporary(mask, "holds") };
                this.under(mask.clone(), |this| this.statements(body));
                fallen = falls.then_some(mask);
            }
        });
    }
}
