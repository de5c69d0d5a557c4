//! A program as floats alone, for a target that has nothing else.

use super::module::Scalar;
use super::{Builder, Error, Form, Id, Node, Op, Program};
use std::collections::HashMap;
use std::format;
use std::sync::Arc;
use std::vec::Vec;

/// The plain form of each program that has been asked for, by its fingerprint.
type Known = HashMap<u64, Arc<Program>>;

impl Program {
    /// The same values from operations on f32 alone. An integer that is only passed on, compared or
    /// chosen becomes a float, and a value that is not set becomes 0.
    ///
    /// # Errors
    ///
    /// For an integer's arithmetic, an operation on bits, a look-up, or a loop that is not unrolled.
    pub fn plain(self: &Arc<Self>) -> Result<Arc<Self>, Error> {
        if self.is_strict { Ok(self.clone()) } else { self.plain_with(&mut Known::new()) }
    }

    fn plain_with(&self, known: &mut Known) -> Result<Arc<Self>, Error> {
        if let Some(plain) = known.get(&self.fingerprint) {
            return Ok(plain.clone());
        }
        // What only a dropped operand needs is no reason to refuse.
        let mut is_needed = std::vec![false; self.nodes.len()];
        is_needed[self.result()] = true;
        for (id, node) in self.nodes.iter().enumerate().rev() {
            let count = if passes_on(node) { 1 } else { node.operands.len() };
            for &operand in &node.operands[..count] {
                is_needed[operand] |= is_needed[id];
            }
        }
        let (mut builder, mut ids) = (Builder::default(), std::vec![Id::MAX; self.nodes.len()]);
        for (id, node) in self.nodes.iter().enumerate().filter(|&(id, _)| is_needed[id]) {
            let operands: Vec<Id> = node.operands.iter().map(|&operand| ids[operand]).collect();
            if passes_on(node) {
                ids[id] = operands[0];
                continue;
            }
            let form = match &node.form {
                Form::Call(callee) => Form::Call(callee.plain_with(known)?),
                _ => float_form(node).map_err(|what| {
                    let place = node.place.as_ref().map(|place| format!("{place}: "));
                    Error::new(format!("{}{what}", place.unwrap_or_default()))
                })?,
            };
            builder.nodes.push(Node { form, operands, format: Scalar::F32, ..node.clone() });
            ids[id] = builder.nodes.len() - 1;
        }
        let body =
            builder.extract(&self.name, &self.doc, self.parameters.clone(), ids[self.result()]);
        let plain = Self { is_strict: false, ..body }.sealed();
        Ok(known.entry(self.fingerprint).or_insert(plain).clone())
    }
}

/// Whether a node has the value of its first operand, once every number is an f32.
fn passes_on(node: &Node) -> bool {
    match node.form {
        Form::Op(Op::Convert) => node.format.is_float(),
        Form::Op(op) => matches!(op, Op::Unset | Op::After | Op::Index),
        _ => false,
    }
}

/// A node's form on floats, or what it has that floats lack.
fn float_form(node: &Node) -> Result<Form, &'static str> {
    use Op::{
        Abs, Case, Clamp, CopySign, FromBits, FromHalfBits, Max, Min, Select, Sign, StrictClamp,
    };

    Ok(match node.form {
        Form::Integer(value) if value as f32 as i64 == value => Form::Constant(value as f32),
        Form::Op(Op::ToInt | Op::ToUint) => Form::Op(Op::Trunc),
        Form::Op(op @ (Select | Case | Min | Max | Clamp | StrictClamp | Abs | Sign)) => {
            Form::Op(op)
        }
        Form::Op(CopySign | FromBits | FromHalfBits) => {
            return Err("this works on the bits of a float");
        }
        Form::Integer(_) | Form::Op(_) if node.format.is_integer() => {
            return Err("this computes with integers");
        }
        Form::Sample(_) => return Err("this looks up a texture, a buffer or a neighbouring pixel"),
        Form::Carried | Form::Loop | Form::Last => {
            return Err("the rounds of this loop are counted at run time");
        }
        ref same => same.clone(),
    })
}
