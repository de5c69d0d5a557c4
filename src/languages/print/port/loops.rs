//! Loops, each in the plainest form that the target has for it.

use super::function::Writer;
use super::lines::Line;
use super::value::negation;
use crate::ir::Language::{Godot, Wgsl};
use crate::ir::module::{Action, Exit, Expr, Loop, Statement};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::{break_condition, may_leave, unwrapped};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// A loop's condition, and the lines that must run before each test of it.
type Test = (Option<Expression>, Vec<Line>);

/// What stands before the name, if a clause declares one.
fn declared_type(clause: &str) -> &str {
    let start = clause.split(['=', '[', '(', ':']).next().unwrap_or_default();
    let name = start.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
    &clause[..name.rfind(' ').map_or(0, |space| space + 1)]
}

/// The locals that are declared directly among some statements.
pub fn declared(statements: &[Statement]) -> impl Iterator<Item = usize> {
    statements.iter().filter_map(|statement| match statement.action {
        Action::Declare(local, _) => Some(local),
        _ => None,
    })
}

impl<'a> Writer<'a> {
    pub(super) fn write_loop(&mut self, own: &'a Loop) {
        let depth = self.scope_depth();
        let ((), start) = self.capture(|this| this.statements(&own.start));
        let test: Test =
            self.capture(|this| own.condition.as_ref().map(|own| this.value(own).text));
        let touched = self.plan.usage_of_all(&own.step).touched;
        let shared = declared(unwrapped(&own.body));
        let shared: Vec<usize> =
            shared.filter(|&own| touched.contains(&Variable::Local(own))).collect();

        // A step that uses none of the body's variables may fit into the head of a `for`.
        let step = unwrapped(&own.step);
        let is_plain =
            |own: &Statement| matches!(own.action, Action::Assign(..) | Action::Evaluate(_));
        let has_clauses = !start.is_empty() || !step.is_empty();
        if shared.is_empty() && step.iter().all(is_plain) && has_clauses {
            let step = self.block(step);
            if let Some(last) = self.clauses(&step) {
                let first = self.first_clause(&start);
                let is_inside = first.is_some();
                self.lines.extend(start.into_iter().filter(|_| !is_inside));
                self.counted(&first.unwrap_or_default(), test, &last, own, step);
                if is_inside {
                    self.release(depth);
                }
                return;
            }
        }
        self.lines.extend(start);
        // A step that only leaves the loop is the condition of a `do`.
        if let ([only], None) = (step, &own.condition)
            && shared.is_empty()
            && self.target != Wgsl
            && let Some(condition) = break_condition(only)
            && let (condition, before) = self.capture(|this| this.value(condition).text)
            && before.is_empty()
        {
            let mut body = self.block(&own.body);
            body.push(Line::Comment(only.comment.clone()));
            self.lines.extend([Line::plain("do {", ""), Line::Nested(body)]);
            return self.line("} while (", negation(condition), ");");
        }
        if step.is_empty() || !own.body.iter().any(Statement::may_continue) {
            let body = self.scoped(|this| {
                this.statements(&own.body);
                this.statements(step);
            });
            return self.while_loop(test, body);
        }
        let last = step.last().and_then(break_condition);
        let rest = &step[..step.len() - usize::from(last.is_some())];
        if self.target == Wgsl && !may_leave(rest, Exit::Break) {
            self.continuing(test, &own.body, rest, last);
        } else {
            shared.into_iter().for_each(|local| self.hoist(local));
            self.step_first(test, own);
        }
    }

    /// Simple statements as the last part of a `for`. WGSL has room for only one.
    fn clauses(&self, lines: &[Line]) -> Option<String> {
        let code = lines.iter().filter(|line| !matches!(line, Line::Comment(_) | Line::Blank));
        let all: Vec<String> = code.map(Line::clause).collect::<Option<_>>()?;
        let declares = all.iter().any(|own| !declared_type(own).is_empty());
        ((all.len() <= 1 || self.target != Wgsl) && !declares).then(|| all.join(", "))
    }

    /// Statements as the first part of a `for`: one, or declarations of one type. Godot takes
    /// nothing but declarations.
    fn first_clause(&self, lines: &[Line]) -> Option<String> {
        let all: Vec<String> = lines.iter().map(Line::clause).collect::<Option<_>>()?;
        let ty = declared_type(all.first()?);
        let fits = match self.target {
            Wgsl => all.len() == 1,
            Godot if ty.is_empty() => false,
            _ => all.iter().all(|own| declared_type(own) == ty),
        };
        let rest = || all.iter().map(|own| &own[ty.len()..]).collect::<Vec<&str>>().join(", ");
        fits.then(|| format!("{ty}{}", rest()))
    }

    /// A `for`. Only the comments of `step` are left to print.
    fn counted(&mut self, first: &str, test: Test, last: &str, own: &'a Loop, step: Vec<Line>) {
        let (condition, mut body) = self.head(test);
        let condition = condition.map(|own| format!(" {}", own.flat())).unwrap_or_default();
        let space = if last.is_empty() { "" } else { " " };
        body.extend(self.block(&own.body));
        self.lines.extend(step.into_iter().filter(|line| matches!(line, Line::Comment(_))));
        self.lines.push(Line::plain(format!("for ({first};{condition};{space}{last})"), " {"));
        self.close(body);
    }

    /// The condition for a loop's head, or else the lines that test it at the top of the body.
    fn head(&mut self, test: Test) -> Test {
        if test.1.is_empty() { test } else { (None, self.exit_unless(test)) }
    }

    fn exit_unless(&mut self, (condition, mut lines): Test) -> Vec<Line> {
        if let Some(condition) = condition {
            let leave = vec![Line::plain("break", ";")];
            lines.extend(self.scoped(|this| this.branch(negation(condition), leave, Vec::new())));
        }
        lines
    }

    fn while_loop(&mut self, test: Test, body: Vec<Line>) {
        let (condition, mut lines) = self.head(test);
        match (condition, self.target) {
            (None, Wgsl) => self.lines.push(Line::plain("loop {", "")),
            (condition, _) => self.open("while", condition.unwrap_or(Expression::atom("true"))),
        }
        lines.extend(body);
        self.close(lines);
    }

    /// WGSL's own form. `last` is the condition of its `break if`.
    fn continuing(
        &mut self,
        test: Test,
        body: &'a [Statement],
        step: &'a [Statement],
        last: Option<&'a Expr>,
    ) {
        let mut lines = self.exit_unless(test);
        lines.extend(self.scoped(|this| {
            this.statements(body);
            let step = this.scoped(|this| {
                this.statements(step);
                if let Some(condition) = last {
                    let condition = this.value(condition).text;
                    this.line("break if ", condition, ";");
                }
            });
            this.lines.push(Line::plain("continuing {", ""));
            this.close(step);
        }));
        self.while_loop((None, Vec::new()), lines);
    }

    /// A loop whose step stands at the top of every round but the first, where a `continue` finds it.
    fn step_first(&mut self, test: Test, own: &'a Loop) {
        let flag = self.flag("has_begun");
        let body = self.scoped(|this| {
            let step = this.block(&own.step);
            this.branch(Expression::atom(&flag), step, Vec::new());
            this.raise(&flag);
            let test = this.exit_unless(test);
            this.lines.extend(test);
            this.statements(&own.body);
        });
        self.while_loop((None, Vec::new()), body);
    }
}
