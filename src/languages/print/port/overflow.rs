//! Which operations on signed integers cannot overflow, from the range of each value.

use crate::ir::Op;
use crate::ir::module::{
    Action, Asked, Binary, Builtin, Exit, Expr, Kind, Loop, Passing, Routine, Scalar, Statement,
    Unary,
};
use crate::languages::print::plan::{Plan, Variable};
use crate::languages::print::walk::is_local;
use std::collections::HashSet;
use std::vec;
use std::vec::Vec;

/// The lowest and the highest value of any component.
type Range = [i64; 2];

const INT: Range = [i32::MIN as i64, i32::MAX as i64];
const UINT: Range = [0, u32::MAX as i64];

/// A counter is a variable that only ever moves by a constant of at most this.
const LONGEST_STEP: i64 = 4;

/// How far a counter is taken to get from its start. That needs over 250 million steps in one
/// invocation, and the reader's own limit is 65,536 rounds.
const REACH: i64 = 1 << 30;

/// No texture is wider than this.
const LARGEST_SIZE: i64 = 1 << 20;

/// The operations of a function that cannot overflow. A compound assignment is known by its target.
#[derive(Default)]
pub struct InRange(HashSet<*const Expr>);

impl InRange {
    pub fn of(plan: &Plan<'_>, routine: &Routine) -> Self {
        let count = routine.locals.len();
        let mut ranges = Ranges {
            plan,
            routine,
            locals: vec![None; count],
            steps: vec![Some([0, 0]); count],
            safe: Self::default(),
        };
        ranges.note_steps(&routine.body);
        ranges.statements(&routine.body);
        ranges.safe
    }

    pub fn contains(&self, expression: &Expr) -> bool {
        self.0.contains(&core::ptr::from_ref(expression))
    }
}

struct Ranges<'a> {
    plan: &'a Plan<'a>,
    routine: &'a Routine,
    /// What is known of each local at the statement that is being looked at.
    locals: Vec<Option<Range>>,
    /// For each local, its longest step down and up, unless it is also written in another way.
    steps: Vec<Option<Range>>,
    safe: InRange,
}

fn limits(expression: &Expr) -> Range {
    match expression.ty.scalar() {
        Some(Scalar::Bool) => [0, 1],
        Some(Scalar::U32) => UINT,
        _ => INT,
    }
}

fn fits(range: Range, limits: Range) -> bool {
    limits[0] <= range[0] && range[1] <= limits[1]
}

fn hull(all: impl IntoIterator<Item = i64>) -> Range {
    all.into_iter().fold([i64::MAX, i64::MIN], |[low, high], x| [low.min(x), high.max(x)])
}

/// The range of an operator's result before it wraps, if anything is known of it.
fn exact(operator: Binary, a: Range, b: Range) -> Option<Range> {
    let corners = |of: fn(i64, i64) -> i64| hull(a.into_iter().flat_map(|x| b.map(|y| of(x, y))));
    Some(match operator {
        Binary::Add => corners(|x, y| x + y),
        Binary::Sub => corners(|x, y| x - y),
        Binary::Mul => corners(i64::saturating_mul),
        Binary::Div if b[0] > 0 => corners(|x, y| x / y),
        Binary::Rem if b[0] > 0 => [if a[0] < 0 { 1 - b[1] } else { 0 }, b[1] - 1],
        Binary::BitAnd => [0, [a, b].iter().filter(|own| own[0] >= 0).map(|own| own[1]).min()?],
        // C++ also leaves undefined a shift of a negative number to the left.
        Binary::ShiftLeft if a[0] >= 0 && fits(b, [0, 31]) => corners(|x, y| x << y),
        Binary::ShiftRight if fits(b, [0, 31]) => corners(|x, y| x >> y),
        _ => return None,
    })
}

/// The local that a statement moves by a constant, and by how much.
fn step(statement: &Statement) -> Option<(usize, i64)> {
    let Action::Assign(Expr { kind: Kind::Local(local), .. }, operator, value) = &statement.action
    else {
        return None;
    };
    let (operator, amount) = match (operator, &value.kind) {
        (Some(operator), _) => (operator, value),
        (None, Kind::Binary(operator, old, amount)) if is_local(old, *local) => {
            (operator, &**amount)
        }
        _ => return None,
    };
    match (operator, &amount.kind) {
        (Binary::Add, Kind::Number(amount)) => Some((*local, *amount as i64)),
        (Binary::Sub, Kind::Number(amount)) => Some((*local, -*amount as i64)),
        _ => None,
    }
}

/// Whether a statement has a `break`, a `return` or a `discard` at any depth.
fn has_exit(statement: &Statement) -> bool {
    matches!(statement.action, Action::Leave(exit, _) if exit != Exit::Continue)
        || statement.blocks().into_iter().flatten().any(has_exit)
}

impl Ranges<'_> {
    fn note_steps(&mut self, statements: &[Statement]) {
        for statement in statements {
            let (mut written, mut open) = (Vec::new(), statement.expressions());
            match (step(statement), &statement.action) {
                (Some((local, amount)), _) if amount.abs() <= LONGEST_STEP => {
                    self.steps[local] =
                        self.steps[local].map(|[down, up]| hull([down, up, amount]));
                }
                (_, Action::Assign(target, ..)) => written.push(target),
                _ => {}
            }
            while let Some(expression) = open.pop() {
                if let Kind::Call(callee, arguments) = &expression.kind {
                    let passed =
                        arguments.iter().zip(&self.plan.module.functions[*callee].parameters);
                    written.extend(passed.filter(|own| *own.1 != Passing::Value).map(|own| own.0));
                }
                open.extend(expression.operands());
            }
            for variable in written.into_iter().filter_map(Variable::of) {
                if let Variable::Local(local) = variable {
                    self.steps[local] = None;
                }
            }
            statement.blocks().into_iter().for_each(|block| self.note_steps(block));
        }
    }

    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            match &statement.action {
                Action::Declare(local, value) => {
                    let value = value.as_ref().or(self.routine.locals[*local].constant.as_ref());
                    let [low, high] = value.map_or([0, 0], |value| self.range(value));
                    let reached = self.steps[*local].map(|[down, up]| {
                        [low + down.signum() * REACH, high + up.signum() * REACH]
                    });
                    self.locals[*local] = reached.filter(|&range| fits(range, INT));
                }
                Action::Assign(target, Some(operator), value) => {
                    let result = exact(*operator, self.range(target), self.range(value));
                    self.note(target, result);
                }
                Action::Loop(own) => self.repeat(own),
                _ => {
                    for expression in statement.expressions() {
                        self.range(expression);
                    }
                    statement.blocks().into_iter().for_each(|block| self.statements(block));
                }
            }
        }
    }

    fn repeat(&mut self, own: &Loop) {
        self.statements(&own.start);
        let mut narrowed = Vec::new();
        if let Some(condition) = &own.condition {
            self.range(condition);
            self.narrow(own, condition, &mut narrowed);
        }
        self.statements(&own.body);
        for statement in &own.step {
            self.statements(core::slice::from_ref(statement));
            // What the condition says of a variable holds until its step.
            let moved = step(statement).map(|own| own.0);
            let ended = narrowed.iter().rev().filter(|own| Some(own.0) == moved);
            ended.for_each(|&(local, before)| self.locals[local] = before);
        }
    }

    /// Narrows each variable that a loop's condition limits and that only the loop's step moves.
    /// `narrowed` gets what was known of it before.
    fn narrow(&mut self, own: &Loop, condition: &Expr, narrowed: &mut Vec<(usize, Option<Range>)>) {
        let Kind::Binary(operator, counter, limit) = &condition.kind else { return };
        if *operator == Binary::And {
            return [counter, limit].into_iter().for_each(|part| self.narrow(own, part, narrowed));
        }
        let (Kind::Local(local), Some(whole)) = (&counter.kind, &own.condition) else { return };
        let mut written = self.plan.usage_of_all(&own.body).written;
        written.extend(self.plan.usage_of(whole).written);
        let steps: Option<Vec<(usize, i64)>> = own.step.iter().map(step).collect();
        let Some(steps) = steps.filter(|all| all.iter().any(|own| own.0 == *local)) else { return };
        if written.contains(&Variable::Local(*local)) {
            return;
        }
        written.extend(steps.iter().map(|own| Variable::Local(own.0)));
        // A loop that only `i <= n` ends would go on for ever if n were the highest integer.
        let must_end = core::ptr::eq(condition, whole)
            && !own.body.iter().any(has_exit)
            && self.plan.usage_of(limit).touched.is_disjoint(&written);
        let ([low, high], limit) = (self.range(counter), self.range(limit));
        let range = match operator {
            Binary::Less => [low, high.min(limit[1] - 1)],
            Binary::Greater => [low.max(limit[0] + 1), high],
            Binary::AtMost => {
                [low, high.min(limit[1]).min(limits(counter)[1] - i64::from(must_end))]
            }
            Binary::AtLeast => {
                [low.max(limit[0]).max(limits(counter)[0] + i64::from(must_end)), high]
            }
            _ => return,
        };
        narrowed.push((*local, self.locals[*local].replace(range)));
    }

    /// Notes whether an operation stays within its type, and gives its range. `exact` is that before it wraps.
    fn note(&mut self, operation: &Expr, exact: Option<Range>) -> Range {
        let Some(range) = exact.filter(|&own| fits(own, limits(operation))) else {
            return limits(operation);
        };
        self.safe.0.insert(operation);
        range
    }

    /// The range of an integer or a bool. Of anything else it only looks at the operands.
    fn range(&mut self, expression: &Expr) -> Range {
        let operands = expression.operands();
        let all: Vec<Range> = operands.iter().map(|own| self.range(own)).collect();
        let is_exact = |own: &Expr| own.ty.scalar().is_some_and(|scalar| !scalar.is_float());
        if !is_exact(expression) {
            return INT;
        }
        let range = match (&expression.kind, &all[..]) {
            (Kind::Number(value), _) => Some([*value as i64; 2]),
            (Kind::Zero, _) => Some([0, 0]),
            (Kind::Local(number), _) => self.locals[*number],
            (Kind::Global(number), _) => {
                self.plan.constants[*number].as_ref().map(|all| hull(all.iter().map(|&x| x as i64)))
            }
            (Kind::Lookup(lookup), _) => {
                matches!(Asked::by(lookup.query.name()), Asked::Size).then_some([0, LARGEST_SIZE])
            }
            _ if !operands.iter().all(|own| is_exact(own)) => None,
            (Kind::Swizzle(..) | Kind::Index(..) | Kind::Convert(_), [whole, ..]) => Some(*whole),
            (Kind::Construct(_), parts)
            | (Kind::Choice(_) | Kind::Builtin(Builtin::Select, _), [_, parts @ ..]) => {
                Some(hull(parts.concat()))
            }
            (Kind::Binary(operator, ..), &[a, b]) => {
                return self.note(expression, exact(*operator, a, b));
            }
            (Kind::Unary(Unary::Negate, _), &[[low, high]]) => {
                return self.note(expression, Some([-high, -low]));
            }
            (Kind::Builtin(Builtin::Op(op), _), all) => match (op, all) {
                (Op::Abs, &[[low, high]]) => {
                    return self.note(expression, Some([0, high.max(-low)]));
                }
                (Op::Min, [a, b]) => Some([a[0].min(b[0]), a[1].min(b[1])]),
                (Op::Max, [a, b]) => Some([a[0].max(b[0]), a[1].max(b[1])]),
                (Op::Clamp | Op::StrictClamp, [_, low, high]) => Some(hull([*low, *high].concat())),
                (Op::Sign, _) => Some([-1, 1]),
                _ => None,
            },
            _ => None,
        };
        range.filter(|&own| fits(own, limits(expression))).unwrap_or(limits(expression))
    }
}
