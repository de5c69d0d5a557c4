//! Loops, each with the most rounds that it can have.

use super::function::{Binding, Writer};
use super::generic::UINT;
use super::value::Value;
use crate::ir::module::{Action, Binary, Builtin, Exit, Expr, Kind, Loop, Scalar, Statement, Ty};
use crate::ir::{Op, ROUNDS};
use crate::languages::print::fold::constant;
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::{expressions, has_call, is_local, may_leave};
use core::mem::take;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// A loop of the form `for (int i = first; i < end; i++)`, whose body changes neither `i` nor `end`.
struct Counted<'a> {
    counter: usize,
    first: f64,
    end: &'a Expr,
    /// Its count, if that is a constant.
    count: Option<f64>,
}

impl<'a> Writer<'a> {
    /// The value of a scalar that is a constant.
    pub(super) fn known(&self, expression: &Expr) -> Option<f64> {
        match expression.kind {
            Kind::Local(local) => self.known(self.routine.locals[local].constant.as_ref()?),
            _ => Some(constant(expression, self.plan.module.language, &self.plan.constants)?[0]),
        }
    }

    fn counted(&self, own: &'a Loop) -> Option<Counted<'a>> {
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

    /// The end that a loop is sure to keep to: that of a `min` with a constant, or of the shortest array
    /// that each round indexes by the counter.
    fn last_end(&self, counted: &Counted<'_>, body: &[Statement]) -> Option<f64> {
        fn add_lengths(expression: &Expr, counter: usize, lengths: &mut Vec<f64>) {
            let mut operands = expression.operands();
            match &expression.kind {
                Kind::Index(whole, index) if is_local(index, counter) => {
                    lengths.extend(whole.ty.count().map(|len| len as f64))
                }
                Kind::Choice(_) | Kind::Binary(Binary::And | Binary::Or, ..) => {
                    operands.truncate(1)
                }
                _ => {}
            }
            operands.into_iter().for_each(|operand| add_lengths(operand, counter, lengths));
        }

        let mut ends = Vec::new();
        if let Kind::Builtin(Builtin::Op(Op::Min), both) = &counted.end.kind {
            ends.extend(both.iter().filter_map(|own| self.known(own)));
        }
        for statement in body {
            statement
                .expressions()
                .into_iter()
                .for_each(|own| add_lengths(own, counted.counter, &mut ends));
            if [Exit::Break, Exit::Continue, Exit::Return]
                .into_iter()
                .any(|exit| may_leave(core::slice::from_ref(statement), exit))
            {
                break;
            }
        }
        ends.into_iter().reduce(f64::min)
    }

    /// The arguments of `up_to`, and whether the last is only the limit on all loops.
    fn count(&mut self, counted: Option<&Counted<'a>>, body: &[Statement]) -> (Vec<Value>, bool) {
        let most = |rounds: f64| Value::literal(Scalar::U32, rounds.max(0.0));
        let (first, end, last_end) = match counted {
            None => return (vec![most(ROUNDS as f64)], true),
            Some(Counted { count: Some(count), .. }) => return (vec![most(*count)], false),
            Some(own) => (own.first, own.end, self.last_end(own, body)),
        };
        let (mut count, ty) = (self.value(end), &end.ty);
        let start = Value::literal(count.scalar(), first);
        if first != 0.0 || *ty != UINT {
            count = Value::call("max", self.anchored(vec![count, start.clone()]), ty);
        }
        if first != 0.0 {
            count = self.binary(Binary::Sub, count, start, ty);
        }
        (
            vec![
                self.convert(count, &UINT),
                most(last_end.map_or(ROUNDS as f64, |end| end - first)),
            ],
            last_end.is_none(),
        )
    }

    pub(super) fn write_loop(&mut self, own: &'a Loop) {
        let (counted, comment) = (self.counted(own), take(&mut self.comment));
        if counted.is_none() {
            self.statements(&own.start);
        }
        let (count, is_open) = self.count(counted.as_ref(), &own.body);
        // Where it is not reached, a loop may have no end of its own.
        let unreached =
            self.early_returns.iter().cloned().chain(self.reached(0).map(Value::negated));
        let mut ends: Vec<Value> = unreached.filter(|_| is_open).collect();
        let condition = own.condition.as_ref().filter(|_| counted.is_none());
        let (condition, before) =
            self.capture(|this| condition.map(|own| this.value(own).negated()));
        let is_tested_inside = !before.is_empty();
        let breaks = is_tested_inside
            || may_leave(&own.body, Exit::Break)
            || may_leave(&own.step, Exit::Break);
        if breaks {
            self.open_region(Exit::Break);
            ends.extend(self.landing(Exit::Break).map(|own| own.1));
        }
        if may_leave(&own.body, Exit::Return) {
            ends.extend(self.landing(Exit::Return).map(|own| own.1));
        }
        let (counter, body) = self.capture(|this| {
            this.lines.extend(before);
            match condition {
                Some(ends) if is_tested_inside => this.under(ends, |this| this.jump(Exit::Break)),
                condition => ends.extend(condition),
            }
            let counter =
                counted.as_ref().map_or("_".into(), |counted| this.counter(counted, &own.body));
            let is_shared =
                |statement: &&Statement| own.step_sees_body && !statement.may_continue();
            let (shared, rest) = own.body.split_at(own.body.iter().take_while(is_shared).count());
            this.statements(shared);
            this.region(Exit::Continue, rest, |this| this.statements(rest));
            this.statements(if counted.is_none() { &own.step } else { &[] });
            counter
        });
        if breaks {
            self.guards.pop();
        }
        let mut rounds = Value::call("up_to", count, &Ty::Void);
        if let Some(ends) = ends.into_iter().reduce(Value::or) {
            rounds = rounds.method("until", [ends], &Ty::Void);
        }
        self.comment = comment;
        self.forget(&counter);
        self.line(format!("for {counter} in "), rounds.text, Some(body));
    }

    /// The name of the round's number, from which the loop's own counter follows.
    fn counter(
        &mut self,
        &Counted { counter, first, .. }: &Counted<'_>,
        body: &[Statement],
    ) -> String {
        let is_index = |own: &&&Expr| match &own.kind {
            Kind::Index(whole, index) => is_local(index, counter) && whole.ty.count().is_some(),
            _ => false,
        };
        let all = expressions(body);
        let uses = all.iter().filter(|own| is_local(own, counter)).count();
        let indices = all.iter().filter(is_index).count();
        if uses == 0 {
            return "_".into();
        }
        let (original, ty) = self.declared(Variable::Local(counter));
        // An index may be either kind of integer.
        let (name, ty) =
            (self.name(original), if uses == indices && first >= 0.0 { &UINT } else { ty });
        let mut value = self.convert(Value::variable(&name, &UINT), ty);
        if first != 0.0 {
            let (operator, by) =
                if first < 0.0 { (Binary::Sub, -first) } else { (Binary::Add, first) };
            value = self.binary(operator, value.clone(), Value::literal(value.scalar(), by), ty);
        }
        let binding = match value.text.flat() == name {
            true => Binding { value, depth: self.guards.len() },
            false => self.bind(&name, value, false),
        };
        self.variables.insert(Variable::Local(counter), binding);
        name
    }
}
