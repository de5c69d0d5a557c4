//! Questions about statements and expressions that both printers ask.

use crate::ir::module::{Action, Exit, Expr, Kind, Statement};
use std::vec::Vec;

/// Every expression in some statements, at any depth and in the order of the text. Each stands before its
/// operands.
pub fn expressions(statements: &[Statement]) -> Vec<&Expr> {
    let mut all = Vec::new();
    for statement in statements {
        let mut pending = statement.expressions();
        pending.reverse();
        while let Some(expression) = pending.pop() {
            all.push(expression);
            pending.extend(expression.operands().into_iter().rev());
        }
        all.extend(statement.blocks().into_iter().flat_map(expressions));
    }
    all
}

pub fn is_local(expression: &Expr, local: usize) -> bool {
    matches!(expression.kind, Kind::Local(own) if own == local)
}

pub fn has_call(expression: &Expr) -> bool {
    expression.has(&|own| matches!(own.kind, Kind::Call(..)))
}

/// Statements without the braces that stand around all of them.
pub fn unwrapped(statements: &[Statement]) -> &[Statement] {
    match statements {
        [Statement { action: Action::Block(inner), comment, .. }] if comment.is_empty() => {
            unwrapped(inner)
        }
        _ => statements,
    }
}

/// The condition of `if (condition) break;`.
pub fn break_condition(statement: &Statement) -> Option<&Expr> {
    let Action::If(condition, yes, no) = &statement.action else { return None };
    let breaks =
        matches!(unwrapped(yes), [Statement { action: Action::Leave(Exit::Break, _), .. }]);
    (breaks && no.is_empty()).then_some(condition)
}

/// Whether every compiler can see that no path gets past these statements without a `return`.
pub fn returns(statements: &[Statement]) -> bool {
    statements.last().is_some_and(|last| match &last.action {
        Action::Leave(exit, _) => *exit == Exit::Return,
        Action::Block(inner) => returns(inner),
        Action::If(_, yes, no) => returns(yes) && returns(no),
        _ => false,
    })
}

/// Whether some statements have a jump of this kind that leaves them.
pub fn may_leave(statements: &[Statement], exit: Exit) -> bool {
    statements.iter().any(|statement| match (&statement.action, exit) {
        (Action::Leave(own, _), _) => *own == exit,
        (Action::Loop(_), Exit::Break | Exit::Continue) | (Action::Switch(..), Exit::Break) => {
            false
        }
        _ => statement.blocks().into_iter().any(|inner| may_leave(inner, exit)),
    })
}

/// For each step from a variable to one of its parts, which parts it may be. `None` is any.
fn path(expression: &Expr) -> Vec<Option<Vec<usize>>> {
    let (whole, step) = match &expression.kind {
        Kind::Member(whole, index) => (whole, Some([*index].into())),
        Kind::Swizzle(whole, _) | Kind::Index(whole, _)
            if matches!(whole.kind, Kind::Swizzle(..)) =>
        {
            return path(whole);
        }
        Kind::Swizzle(whole, components) => (whole, Some(components.clone())),
        Kind::Index(whole, index) => match index.kind {
            Kind::Number(at) => (whole, Some([at as usize].into())),
            _ => (whole, None),
        },
        _ => return Vec::new(),
    };
    path(whole).into_iter().chain([step]).collect()
}

/// Whether two parts of one variable may have a scalar in common.
pub fn may_overlap(a: &Expr, b: &Expr) -> bool {
    path(a).iter().zip(path(b)).all(|steps| match steps {
        (Some(a), Some(b)) => a.iter().any(|own| b.contains(own)),
        _ => true,
    })
}
