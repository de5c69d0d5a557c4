//! Switches. WGSL has no fall-through, and HLSL has it only from an empty case. Neither HLSL nor
//! Godot takes a `continue` in one.

use super::function::Writer;
use super::lines::Line;
use super::loops::declared;
use super::value::negation;
use crate::ir::Language::{Godot, Hlsl, Wgsl};
use crate::ir::module::{Action, Case, Exit, Expr, Kind, Statement};
use crate::languages::print::expression::{Expression, Precedence};
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::unwrapped;
use core::mem::{replace, take};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// How many statements a case may repeat of those that it falls into.
const MOST_REPEATED: usize = 8;

/// Cases that share their statements. A label that is `None` is the default.
struct Arm<'a> {
    labels: Vec<Option<&'a Expr>>,
    body: &'a [Statement],
}

/// Whether no path gets past these statements.
fn leaves(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match &statement.action {
        Action::Leave(exit, _) => *exit != Exit::Discard,
        Action::Block(inner) => leaves(inner),
        Action::If(_, yes, no) => leaves(yes) && leaves(no),
        _ => false,
    })
}

/// How much a copy of these statements counts. A switch is never copied, as it may have copies.
fn weight(statements: &[Statement]) -> usize {
    let each = statements.iter().map(|statement| match statement.action {
        Action::Switch(..) => MOST_REPEATED + 1,
        _ => 1 + statement.blocks().into_iter().map(weight).sum::<usize>(),
    });
    each.sum()
}

/// Whether a case may be printed with a `break` before its end. Godot takes that for the end of the
/// block around it, even in a loop.
fn breaks_inside(body: &[Statement]) -> bool {
    fn may_have(statement: &Statement) -> bool {
        matches!(
            statement.action,
            Action::Leave(Exit::Break, _) | Action::Loop(_) | Action::Switch(..)
        ) || statement.blocks().into_iter().flatten().any(may_have)
    }

    match unwrapped(body) {
        [rest @ .., Statement { action: Action::Leave(..), .. }] | rest => {
            rest.iter().any(may_have)
        }
    }
}

fn arms(cases: &[Case]) -> Vec<Arm<'_>> {
    let (mut arms, mut labels) = (Vec::new(), Vec::new());
    for (number, case) in cases.iter().enumerate() {
        labels.extend(case.labels.iter().map(Some).chain(case.is_default.then_some(None)));
        if !case.body.is_empty() || number == cases.len() - 1 {
            labels.sort_by_key(Option::is_none);
            arms.push(Arm { labels: take(&mut labels), body: &case.body });
        }
    }
    arms
}

/// The first of these arms, and those that it falls into.
fn fall_through<'a, 'b>(arms: &'b [Arm<'a>]) -> &'b [Arm<'a>] {
    &arms[..arms.iter().position(|arm| leaves(arm.body)).map_or(arms.len(), |last| last + 1)]
}

fn is_word(line: Option<&Line>, words: &[&str]) -> bool {
    matches!(line, Some(Line::Code(before, ..)) if words.contains(&before.trim_end()))
}

impl<'a> Writer<'a> {
    pub(super) fn switch(&mut self, subject: &'a Expr, cases: &'a [Case]) {
        let (subject, arms) = (self.value(subject), arms(cases));
        // In C a case sees the variables of those above it.
        let usages: Vec<_> = arms.iter().map(|arm| self.plan.usage_of_all(arm.body)).collect();
        for (number, arm) in arms.iter().enumerate() {
            for local in declared(arm.body) {
                if usages[number + 1..]
                    .iter()
                    .any(|own| own.touched.contains(&Variable::Local(local)))
                {
                    self.hoist(local);
                }
            }
        }
        // Godot takes no case after the default.
        let is_default =
            |arm: &Arm<'_>| self.target == Godot && arm.labels.iter().any(Option::is_none);
        let mut order: Vec<usize> = (0..arms.len()).collect();
        order.sort_by_key(|&at| is_default(&arms[at]));
        let falls = !matches!(self.target, Wgsl | Hlsl) && order.is_sorted();
        let is_long = |at: usize| {
            fall_through(&arms[at..])[1..].iter().map(|arm| weight(arm.body)).sum::<usize>()
                > MOST_REPEATED
        };
        let continues = arms.iter().flat_map(|arm| arm.body).any(Statement::may_continue);
        let is_unfit = match self.target {
            Godot => continues || arms.iter().any(|arm| breaks_inside(arm.body)),
            Hlsl => continues,
            _ => false,
        };
        if is_unfit || (!falls && (0..arms.len()).any(is_long)) {
            let subject = self.temporary(subject, "chosen");
            return self.without_cases(&subject.text, &arms, continues);
        }
        let inner = self.scoped(|this| {
            for (number, arm) in order.into_iter().map(|at| (at, &arms[at])) {
                let own =
                    if falls { &arms[number..=number] } else { fall_through(&arms[number..]) };
                let body = this.scoped(|this| own.iter().for_each(|arm| this.case_body(arm.body)));
                let labels =
                    arm.labels.iter().map(|own| own.map(|own| this.label(own).flat())).collect();
                this.case(labels, body, !falls || number == arms.len() - 1);
            }
            let has_default = cases.iter().any(|case| case.is_default);
            if !has_default && (this.target == Wgsl || arms.is_empty()) {
                this.case(vec![None], Vec::new(), true);
            }
        });
        self.open("switch", subject.text);
        self.close(inner);
    }

    /// A case gets braces of its own, so a block before its `break` needs none.
    fn case_body(&mut self, body: &'a [Statement]) {
        let hoisted = self.hoisted.clone();
        match unwrapped(body) {
            [
                block @ Statement { action: Action::Block(_), .. },
                last @ Statement { action: Action::Leave(_, None), .. },
            ] => {
                self.statements(core::slice::from_ref(block));
                self.statement(last);
            }
            body => self.statements(body),
        }
        // The same statements may be printed again.
        self.hoisted = hoisted;
    }

    fn label(&mut self, label: &'a Expr) -> Expression {
        let (value, _) = self.capture(|this| this.value(label));
        match (&value.known, &label.kind) {
            (Some(_), Kind::Global(_)) if self.target != Godot => value.text,
            (Some(known), _) => self.literal(&label.ty, known).text,
            (None, _) => {
                self.refuse("needs a constant for this case, and its value is not known");
                value.text
            }
        }
    }

    /// Adds one arm. If it `ends`, it does not fall into another.
    fn case(&mut self, labels: Vec<Option<String>>, mut body: Vec<Line>, ends: bool) {
        if self.target == Wgsl {
            if is_word(body.last(), &["break"]) {
                body.pop();
            }
            let head = match &labels[..] {
                [None] => "default".into(),
                _ => {
                    let all: Vec<&str> =
                        labels.iter().map(|own| own.as_deref().unwrap_or("default")).collect();
                    format!("case {}", all.join(", "))
                }
            };
            self.lines.push(Line::plain(head, if body.is_empty() { ": {}" } else { ": {" }));
            if !body.is_empty() {
                self.close(body);
            }
            return;
        }
        if ends && !is_word(body.last(), &["break", "continue", "return"]) {
            body.push(Line::plain("break", ";"));
        }
        let last = labels.len().saturating_sub(1);
        for (number, label) in labels.into_iter().enumerate() {
            let head = label.map_or("default".into(), |label| format!("case {label}"));
            self.lines.push(Line::plain(head, if number == last { ": {" } else { ":" }));
        }
        self.close(body);
    }

    /// A switch as a chain of `if`s, inside a statement that is only there for `break` to leave.
    fn without_cases(&mut self, subject: &Expression, arms: &[Arm<'a>], continues: bool) {
        if self.target == Wgsl {
            let body = self.scoped(|this| this.if_chain(subject, arms));
            let inner = self.scoped(|this| this.case(vec![None], body, true));
            self.open("switch", Expression::atom("0"));
            return self.close(inner);
        }
        let flag = continues.then(|| self.flag("continues"));
        let outer = replace(&mut self.continue_flag, flag.clone());
        let body = self.scoped(|this| this.if_chain(subject, arms));
        self.continue_flag = outer;
        self.lines.extend([
            Line::plain("do {", ""),
            Line::Nested(body),
            Line::plain("} while (false);", ""),
        ]);
        if let Some(flag) = flag {
            let leave = self.scoped(|this| this.leave(Exit::Continue, None));
            self.branch(Expression::Atom(flag), leave, Vec::new());
        }
    }

    /// The arms as one `if` after another.
    fn if_chain(&mut self, subject: &Expression, arms: &[Arm<'a>]) {
        let either = |a, b| Expression::binary(a, "||", Precedence::Logic, b);
        let is_among = |this: &mut Self, labels: Vec<&'a Expr>| {
            let equals = |label| {
                Expression::binary(subject.clone(), "==", Precedence::Comparison, this.label(label))
            };
            labels.into_iter().map(equals).reduce(either)
        };
        let falls = |at: usize| at + 1 < arms.len() && !leaves(arms[at].body);
        let flag = (0..arms.len()).any(falls).then(|| self.flag("falls_through"));
        for (number, arm) in arms.iter().enumerate() {
            let own = if arm.labels.iter().any(Option::is_none) {
                let others = arms[..number].iter().chain(&arms[number + 1..]);
                let others = others.flat_map(|arm| arm.labels.iter().flatten().copied());
                is_among(self, others.collect()).map(negation)
            } else {
                is_among(self, arm.labels.iter().flatten().copied().collect())
            };
            let fallen = flag.clone().filter(|_| number > 0 && falls(number - 1));
            let own = own.unwrap_or(Expression::atom("true"));
            let condition = fallen.into_iter().map(Expression::Atom).fold(own, either);
            let body = self.scoped(|this| {
                this.case_body(arm.body);
                flag.iter().filter(|_| falls(number)).for_each(|flag| this.raise(flag));
            });
            self.branch(condition, body, Vec::new());
        }
    }
}
