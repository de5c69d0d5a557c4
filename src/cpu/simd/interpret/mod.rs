//! Runs steps that are only known at run time on SIMD lanes.
//!
//! Each step is applied to a whole tile of rows before the next, so choosing the operation costs
//! little beside doing it. A tile of integers holds their bits.

mod float;
pub mod integer;
mod plan;
mod table;

pub use table::{Results, Rows, Table};

use super::level::Level;
use super::register::Register;
use super::run::{Job, dispatch};
use crate::ir::module::Scalar;
use crate::ir::{Error, Interval, Op, ROUNDS, Rounding, Step, Steps, Texels};
use core::ops::Range;
use plan::{Place, plan};
use std::vec;
use std::vec::Vec;

/// The rows in a tile: a whole number of the widest vectors.
const TILE: usize = 256;

/// One step's values for the rows of a tile.
type Tile = [f32; TILE];

/// The floats in a cache line.
const LINE: usize = 16;

/// A row of results for each row of `inputs` arguments.
///
/// # Errors
///
/// If a row needs more than [`ROUNDS`].
pub fn evaluate(
    steps: &Steps,
    rows: &[impl Copy + Into<f64>],
    inputs: usize,
) -> Result<Vec<f64>, Error> {
    let outputs = steps.outputs.len();
    let mut results = vec![0.0; rows.len() / inputs * outputs];
    run(steps, &table::Scanned::new(rows, inputs), inputs, &mut Rows(&mut results[..], outputs))?;
    Ok(results)
}

/// The same for any table of `inputs` columns.
pub fn run(
    steps: &Steps,
    table: &dyn Table,
    inputs: usize,
    results: &mut dyn Results,
) -> Result<(), Error> {
    let (places, count) = plan(steps, table);
    // Asking the allocator for the alignment takes as long as a hundred rows of a short function.
    let mut floats = vec![0.0; count * TILE + LINE];
    let aligned = floats.as_ptr().align_offset(size_of::<[f32; LINE]>()).min(LINE);
    let mut interpreter = Interpreter {
        steps,
        table,
        places,
        tiles: floats[aligned..].as_chunks_mut().0,
        rows: 0..0,
        has_ended: true,
    };
    for start in (0..table.rows()).step_by(TILE) {
        let rows = start..table.rows().min(start + TILE);
        interpreter.rows = rows.clone();
        dispatch(Level::current(), &mut interpreter);
        if !interpreter.has_ended {
            // The limit is on the rounds of each row, which may be fewer than those of its tile.
            one_at_a_time(steps, table, inputs, rows, results)?;
            continue;
        }
        for (column, &slot) in steps.outputs.iter().enumerate() {
            let lanes = interpreter
                .direct(slot)
                .unwrap_or(&interpreter.tiles[interpreter.places[slot].tile]);
            results.write(column, start, steps.formats[slot], &lanes[..rows.len()]);
        }
    }
    Ok(())
}

/// Evaluates some rows with no SIMD.
pub fn one_at_a_time(
    steps: &Steps,
    table: &dyn Table,
    inputs: usize,
    rows: Range<usize>,
    results: &mut dyn Results,
) -> Result<(), Error> {
    let mut row = vec![0.0; inputs];
    for number in rows {
        row.chunks_mut(1)
            .enumerate()
            .for_each(|(column, to)| table.read(column, number..number + 1, to));
        let values = steps.evaluate(Rounding::Nearest, &row, inputs)?;
        for (column, (&slot, value)) in steps.outputs.iter().zip(values).enumerate() {
            results.write(
                column,
                number,
                steps.formats[slot],
                &[integer::lane(steps.formats[slot], value)],
            );
        }
    }
    Ok(())
}

struct Interpreter<'a> {
    steps: &'a Steps,
    table: &'a dyn Table,
    places: Vec<Place<'a>>,
    tiles: &'a mut [Tile],
    /// The rows of the tile.
    rows: Range<usize>,
    /// Whether the last tile needed no more than [`ROUNDS`].
    has_ended: bool,
}

impl<'a> Interpreter<'a> {
    /// An input's tile, if it can be read where it is.
    #[inline(always)]
    fn direct(&self, slot: usize) -> Option<&'a Tile> {
        self.places[slot].column.get(self.rows.start..)?.first_chunk()
    }

    /// Sets a tile to a column's rows. Spare lanes repeat the first, so that they ask for no more rounds.
    #[inline(never)]
    fn read(&mut self, column: usize, format: Scalar, tile: usize) {
        let count = if self.table.is_same(column) { 1 } else { self.rows.len() };
        let (mut arguments, lanes) = ([0.0; TILE], &mut self.tiles[tile]);
        let arguments = &mut arguments[..count];
        self.table.read(column, self.rows.start..self.rows.start + count, arguments);
        let pairs = lanes.iter_mut().zip(&*arguments);
        match format {
            Scalar::F32 => pairs.for_each(|(lane, &x)| *lane = x as f32),
            _ => pairs.for_each(|(lane, &x)| {
                *lane = integer::lane(format, format.arguments(Interval::point(x)).low)
            }),
        }
        let first = lanes[0];
        lanes[count..].fill(first);
    }

    /// A copy of a step's values.
    fn values(&self, slot: usize) -> Tile {
        *self.direct(slot).unwrap_or(&self.tiles[self.places[slot].tile])
    }

    /// Gives a loop's variables their next values. A row whose loop has ended keeps them, and so repeats its last round.
    #[inline(never)]
    fn next_round(&mut self, number: usize) {
        let own = &self.steps.loops[number];
        let again = self.values(own.again);
        let new: Vec<Tile> = own.carried.iter().map(|&(_, new)| self.values(new)).collect();
        for (&(variable, _), new) in own.carried.iter().zip(new) {
            for ((lane, new), again) in
                self.tiles[self.places[variable].tile].iter_mut().zip(new).zip(again)
            {
                *lane = if again == 1.0 { new } else { *lane };
            }
        }
    }

    #[inline(always)]
    fn operate<R: Register>(
        &mut self,
        token: R::Token,
        op: Op,
        operands: &[usize; 3],
        slot: usize,
    ) {
        let Self { steps, places, tiles, rows, .. } = self;
        let Place { tile, is_on_bits, .. } = places[slot];
        let (before, [to, after @ ..]) = tiles.split_at_mut(tile) else {
            unreachable!("the step has a tile")
        };
        let mut values: [&Tile; 3] = [&[0.0; TILE]; 3];
        for (values, &operand) in values.iter_mut().zip(operands) {
            let Place { tile: own, column, .. } = places[operand];
            *values = match column.get(rows.start..).and_then(<[f32]>::first_chunk) {
                Some(direct) => direct,
                None if own < tile => &before[own],
                None => &after[own - tile - 1],
            };
        }
        if op == Op::Texel {
            let texel =
                |lane: usize| Texels::channel(&steps.images, values.map(|own| own[lane].into()));
            *to = core::array::from_fn(|lane| texel(lane) as f32);
        } else if is_on_bits {
            *to = integer::apply(
                op,
                steps.formats[slot],
                operands.map(|own| steps.formats[own]),
                values,
            );
        } else {
            float::apply::<R>(token, op, values, to);
        }
    }
}

/// Computes every step for a tile of rows.
impl Job for &mut Interpreter<'_> {
    #[inline(always)]
    fn run<R: Register>(self, token: R::Token) {
        // What is uniform stays from a tile that was computed to its end.
        let skips = self.rows.start > 0 && self.has_ended && self.rows.len() == TILE;
        let (steps, mut next, mut rounds) = (self.steps, 0, 0);
        self.has_ended = false;
        while let Some(step) = steps.list.get(next) {
            let (slot, Place { tile, next_changing, .. }) = (next, self.places[next]);
            next = if skips { next_changing } else { next + 1 };
            match *step {
                Step::Op(op, ref operands) => self.operate::<R>(token, op, operands, slot),
                Step::Constant(_) | Step::Integer(_) => {
                    self.tiles[tile].fill(integer::lane(
                        steps.formats[slot],
                        step.number().unwrap_or_default(),
                    ));
                }
                Step::Input(_) if self.direct(slot).is_some() => {}
                Step::Input(column) => self.read(column, steps.formats[slot], tile),
                Step::Carried(first) => self.tiles[tile] = self.values(first),
                Step::Loop(number) if !self.values(steps.loops[number].again).contains(&1.0) => {}
                Step::Loop(_) if rounds == ROUNDS => return,
                Step::Loop(number) => {
                    self.next_round(number);
                    (next, rounds) = (steps.loops[number].body, rounds + 1);
                }
            }
        }
        self.has_ended = true;
    }
}
