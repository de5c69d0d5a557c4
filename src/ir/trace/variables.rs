//! Which nodes of a recording get a statement, and which of those may share a variable.
//!
//! A trace has a new value for each assignment. The values of a loop's variable go back into one
//! variable, wherever the old value is no longer needed.

use super::tape::{Form, Id, Node, Recording};
use crate::ir::module::Ty;
use std::vec;
use std::vec::Vec;

/// An expression that is nested more deeply than this gets a variable. Compilers have limits.
const DEEPEST: usize = 24;

/// What is decided for each node.
pub struct Variables {
    /// Whether it is evaluated by a statement of its own.
    pub has_statement: Vec<bool>,
    /// The last statement that needs it.
    pub last_use: Vec<Id>,
}

impl Variables {
    pub fn of(Recording { nodes, result, .. }: &Recording) -> Self {
        let loops = innermost_loops(nodes);
        let has_statement = statements(nodes, *result, &loops);
        // The end of each loop, by its counter.
        let mut ends = vec![0; nodes.len()];
        for (id, node) in nodes.iter().enumerate().filter(|own| own.1.form == Form::End) {
            ends[node.operands[0]] = id;
        }
        let mut last_use = vec![0; nodes.len()];
        last_use[*result] = nodes.len();
        for (id, node) in nodes.iter().enumerate().rev() {
            let position = match node.form {
                // The count is tested before each round.
                Form::Counter(..) => ends[id],
                // A loop's variable takes its last value over.
                Form::Last => continue,
                _ if has_statement[id] => id,
                _ => last_use[id],
            };
            for (number, &operand) in node.operands.iter().enumerate() {
                let mut needed = match (node.form, number) {
                    (Form::Carried(_), 1) => {
                        let starts = |own: &Id| matches!(nodes[*own].form, Form::Counter(..));
                        ends[(id..).find(starts).expect("a variable has its loop")]
                    }
                    _ => position,
                };
                // What a loop reads from outside, it reads in every round.
                let mut around = loops.get(needed).copied().flatten();
                while let Some(counter) = around
                    .filter(|&counter| counter > operand && !is_carried_by(nodes, operand, counter))
                {
                    (needed, around) = (needed.max(ends[counter]), loops[counter]);
                }
                last_use[operand] = last_use[operand].max(needed);
            }
        }
        Self { has_statement, last_use }
    }
}

/// Whether a node is a variable of the loop with this counter, or a part of one.
fn is_carried_by(nodes: &[Node], id: Id, counter: Id) -> bool {
    let starts_loop = |node: &Node| matches!(node.form, Form::Counter(..));
    match nodes[id].form {
        Form::Part(_) => is_carried_by(nodes, nodes[id].operands[0], counter),
        Form::Carried(_) => !nodes[id..counter].iter().any(starts_loop),
        _ => false,
    }
}

/// For each node, the counter of the innermost loop that it is in.
fn innermost_loops(nodes: &[Node]) -> Vec<Option<Id>> {
    let mut open: Vec<Id> = Vec::new();
    let each = nodes.iter().enumerate().map(|(id, node)| {
        let innermost = open.last().copied();
        match node.form {
            Form::Counter(..) => open.push(id),
            Form::End => drop(open.pop()),
            _ => {}
        }
        innermost
    });
    each.collect()
}

/// The vector that a node is a component of.
pub fn owner(nodes: &[Node], id: Id) -> Option<Id> {
    let (Form::Part(_), &[whole]) = (nodes[id].form, &nodes[id].operands[..]) else { return None };
    matches!(nodes[whole].ty, Ty::Number(..)).then_some(whole)
}

/// A node's operands in runs. Only components of one vector that go into another share a run, which is
/// written as a swizzle.
pub fn runs(nodes: &[Node], id: Id) -> impl Iterator<Item = &[Id]> {
    let is_vector = matches!(nodes[id], Node { ty: Ty::Number(..), form: Form::Construct, .. });
    nodes[id].operands.chunk_by(move |&a, &b| {
        is_vector && owner(nodes, a).is_some_and(|own| Some(own) == owner(nodes, b))
    })
}

fn statements(nodes: &[Node], result: Id, loops: &[Option<Id>]) -> Vec<bool> {
    let is_written_out = |node: &Node| matches!(node.form, Form::Part(_) | Form::Splat);
    let mut uses: Vec<usize> = vec![0; nodes.len()];
    uses[result] = 1;
    for (id, node) in nodes.iter().enumerate().rev() {
        let times = if is_written_out(node) { uses[id] } else { 1 };
        for run in runs(nodes, id).filter(|_| times > 0) {
            let operand = owner(nodes, run[0]).filter(|_| run.len() > 1).unwrap_or(run[0]);
            uses[operand] += times + usize::from(loops[operand] != loops[id]);
        }
    }
    let mut depths: Vec<usize> = Vec::new();
    let mut is_constant = vec![false; nodes.len()];
    // A named constant's value is written out where the constant is declared.
    for (id, node) in nodes.iter().enumerate().rev() {
        if is_constant[id] || matches!(node.form, Form::Constant(..)) {
            node.operands.iter().for_each(|&operand| is_constant[operand] = true);
        }
    }
    let each = nodes.iter().enumerate().map(|(id, node)| {
        let depth = 1 + node.operands.iter().filter_map(|&own| depths.get(own)).max().unwrap_or(&0);
        let has_statement = match node.form {
            Form::Let(..)
            | Form::Carried(_)
            | Form::Counter(..)
            | Form::Until
            | Form::End
            | Form::Last => true,
            Form::Bits(_) | Form::Constant(..) | Form::Parameter(_) | Form::Case => false,
            _ => !is_written_out(node) && !is_constant[id] && (uses[id] > 1 || depth > DEEPEST),
        };
        depths.push(if has_statement { 0 } else { depth });
        has_statement
    });
    each.collect()
}
