//! The floats of a module, and which of them flow into which.

use crate::ir::Place;
use crate::ir::module::{Name, Scalar};
use std::vec;
use std::vec::Vec;

/// What has a format of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Arithmetic or a comparison, by what people call it. Its operands have its format.
    Operation(Name),
    Variable(Name),
    /// A struct's member, as `Light.color`.
    Member(Name),
    /// What the function of this name returns.
    Result(Name),
    /// A vector that is put together.
    Constructor,
    /// One of two values.
    Choice,
    /// A conversion to a half inside an expression.
    Cast,
    /// An operand of a look-up, a derivative, a store or an operation on bits. It keeps its format.
    FixedOperand,
    /// The result of one of those.
    FixedResult,
}

/// A place that holds or computes floats.
#[derive(Clone, Debug)]
pub struct Float {
    pub part: Part,
    pub declared: Scalar,
    pub place: Place,
    /// About how many scalar operations it has.
    pub work: usize,
    /// The numbers of its function and of its statement. The statements count through the module,
    /// and a global has 0.
    pub function: usize,
    pub statement: usize,
    /// Whether it is part of a matrix, an array or a global's first value.
    pub is_bulk: bool,
    /// Whether it takes a constant that a half cannot hold, and that is no guard.
    pub needs_range: bool,
    /// Whether it gets a value from outside the module, and whether its value is read there.
    pub is_input: bool,
    pub is_output: bool,
}

/// So many scalars go from one float to another.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub size: usize,
}

#[derive(Debug, Default)]
pub struct Flow {
    pub floats: Vec<Float>,
    pub edges: Vec<Edge>,
    /// The pairs that must have one format, as an `out` parameter and its argument do.
    pub ties: Vec<[usize; 2]>,
}

impl Float {
    pub fn computes(&self) -> bool {
        matches!(self.part, Part::Operation(_))
    }

    /// Whether the language or the GPU decides its format.
    pub fn is_fixed(&self) -> bool {
        matches!(self.part, Part::FixedOperand | Part::FixedResult)
    }
}

impl Flow {
    /// For each float, whether it is a `start`, or is reached from one through floats that are `open`.
    pub fn reached(
        &self,
        backwards: bool,
        start: impl Fn(usize) -> bool,
        open: impl Fn(usize) -> bool,
    ) -> Vec<bool> {
        let mut next = vec![Vec::new(); self.floats.len()];
        let tied = self.ties.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
        for (from, to) in self.edges.iter().map(|edge| (edge.from, edge.to)).chain(tied) {
            let (from, to) = if backwards { (to, from) } else { (from, to) };
            next[from].push(to);
        }
        let mut is_reached: Vec<bool> = (0..next.len()).map(start).collect();
        let mut pending: Vec<usize> = (0..next.len()).filter(|&own| is_reached[own]).collect();
        while let Some(float) = pending.pop() {
            for &own in &next[float] {
                if !is_reached[own] && open(own) {
                    is_reached[own] = true;
                    pending.push(own);
                }
            }
        }
        is_reached
    }
}
