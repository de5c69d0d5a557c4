//! Runs steps that are only known at run time on SIMD lanes.
//!
//! Each step is applied to a whole tile of rows before the next, so choosing the operation costs
//! little beside doing it. A tile of integers holds their bits.

use super::integer;
use super::lanes::Lanes;
use super::level::Level;
use super::register::Register;
use super::run::{Job, dispatch};
use crate::ir::module::Scalar;
use crate::ir::{Error, Interval, Op, ROUNDS, Rounding, Step, Steps};
use crate::math::*;
use std::vec;
use std::vec::Vec;

/// The rows in a tile: a whole number of the widest vectors.
const TILE: usize = 128;

/// One step's values for the rows of a tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tile([f32; TILE]);

struct Interpreter<'a, T> {
    steps: &'a Steps,
    rows: &'a [T],
    inputs: usize,
    results: &'a mut Result<Vec<f64>, Error>,
}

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
    let mut results = Ok(Vec::new());
    dispatch(Level::current(), Interpreter { steps, rows, inputs, results: &mut results });
    results
}

/// The tile that each step writes to, and the number of tiles. A tile is used again once its value
/// is dead, so that a long program stays in the cache. A constant keeps its own, and so does
/// every step where there are loops.
fn allocate(steps: &Steps) -> (Vec<usize>, usize) {
    if !steps.loops.is_empty() {
        return ((0..steps.list.len()).collect(), steps.list.len());
    }
    let mut last_use: Vec<usize> = (0..steps.list.len()).collect();
    for slot in 0..steps.list.len() {
        steps.operands(slot).iter().for_each(|&operand| last_use[operand] = slot);
    }
    steps.outputs.iter().for_each(|&slot| last_use[slot] = usize::MAX);
    let (mut tiles, mut free, mut count): (Vec<usize>, Vec<usize>, usize) = (vec![], vec![], 0);
    for (slot, step) in steps.list.iter().enumerate() {
        let reused = if step.number().is_some() { None } else { free.pop() };
        tiles.push(reused.unwrap_or(count));
        count += usize::from(reused.is_none());
        for &operand in steps.operands(slot) {
            let is_dead = last_use[operand] == slot && steps.list[operand].number().is_none();
            if is_dead && !free.contains(&tiles[operand]) {
                free.push(tiles[operand]);
            }
        }
    }
    (tiles, count)
}

impl<T: Copy + Into<f64>> Job for Interpreter<'_, T> {
    #[inline(always)]
    fn run<R: Register>(self, token: R::Token) {
        let Self { steps, rows, inputs, results } = self;
        let (places, count) = allocate(steps);
        let mut tiles = vec![Tile([0.0; TILE]); count];
        for ((step, &format), &place) in steps.list.iter().zip(&steps.formats).zip(&places) {
            if let Some(value) = step.number() {
                tiles[place].0.fill(integer::lane(format, value));
            }
        }
        let mut all = Vec::with_capacity(rows.len() / inputs * steps.outputs.len());
        for rows in rows.chunks(TILE * inputs) {
            if compute::<R, T>(token, steps, rows.chunks_exact(inputs), &places, &mut tiles) {
                let (start, outputs) = (all.len(), steps.outputs.len());
                all.resize(start + rows.len() / inputs * outputs, 0.0);
                for (at, &slot) in steps.outputs.iter().enumerate() {
                    let (format, results) =
                        (steps.formats[slot], all[start..].chunks_exact_mut(outputs));
                    results
                        .zip(&tiles[places[slot]].0)
                        .for_each(|(row, &lane)| row[at] = integer::value(format, lane));
                }
                continue;
            }
            // The limit is on the rounds of each row, which may be fewer than those of its tile.
            match steps.evaluate(Rounding::Nearest, rows, inputs) {
                Ok(each) => all.extend(each),
                failure => return *results = failure,
            }
        }
        *results = Ok(all);
    }
}

/// Computes every step for a tile of rows. False if that needs more than [`ROUNDS`].
#[inline(always)]
fn compute<R: Register, T: Copy + Into<f64>>(
    token: R::Token,
    steps: &Steps,
    rows: core::slice::ChunksExact<'_, T>,
    places: &[usize],
    tiles: &mut [Tile],
) -> bool {
    let (mut next, mut rounds) = (0, 0);
    while let Some(&step) = steps.list.get(next) {
        let (format, place) = (steps.formats[next], places[next]);
        next += 1;
        match step {
            Step::Constant(_) | Step::Integer(_) => {}
            Step::Input(index) => {
                read(format, rows.clone().map(|row| row[index].into()), &mut tiles[place])
            }
            Step::Op(op, slots) => {
                let formats @ [first, ..] = slots.map(|slot| steps.formats[slot]);
                let [a, b, c] = slots.map(|slot| places[slot]);
                let only_moves = matches!(op, Op::Select | Op::Unset | Op::After | Op::Sample);
                let is_on_bits = format.is_integer() || first.is_integer() || op == Op::CopySign;
                if is_on_bits && !only_moves {
                    tiles[place].0 =
                        integer::apply(op, format, formats, [a, b, c].map(|own| &tiles[own].0));
                } else {
                    apply::<R>(token, op, [a, b, c, place], tiles);
                }
            }
            Step::Carried(first) => tiles[place] = tiles[places[first]],
            Step::Loop(number) if !tiles[places[steps.loops[number].again]].0.contains(&1.0) => {}
            Step::Loop(_) if rounds == ROUNDS => return false,
            Step::Loop(number) => {
                // A row whose loop has ended keeps its variables, and so repeats its last round.
                let own = &steps.loops[number];
                let again = tiles[places[own.again]];
                let new: Vec<Tile> =
                    own.carried.iter().map(|&(_, new)| tiles[places[new]]).collect();
                for (&(variable, _), new) in own.carried.iter().zip(new) {
                    for ((lane, new), again) in
                        tiles[places[variable]].0.iter_mut().zip(new.0).zip(again.0)
                    {
                        *lane = if again == 1.0 { new } else { *lane };
                    }
                }
                (next, rounds) = (own.body, rounds + 1);
            }
        }
    }
    true
}

/// Sets a tile to one argument of each row. Spare lanes repeat the first, so that they ask for no more rounds.
#[inline(never)]
fn read(format: Scalar, arguments: impl ExactSizeIterator<Item = f64>, tile: &mut Tile) {
    let count = arguments.len();
    let lanes = tile.0.iter_mut().zip(arguments);
    match format {
        Scalar::F32 => lanes.for_each(|(lane, x)| *lane = x as f32),
        _ => lanes.for_each(|(lane, x)| {
            *lane = integer::lane(format, format.arguments(Interval::point(x)).low)
        }),
    }
    let first = tile.0[0];
    tile.0[count..].fill(first);
}

/// A primitive, from the tiles of its three operands to the fourth. A mask is 0 or 1.
#[inline(always)]
#[allow(unused_variables, reason = "most operations have fewer than three operands")]
fn apply<R: Register>(
    token: R::Token,
    op: Op,
    [first, second, third, to]: [usize; 4],
    tiles: &mut [Tile],
) {
    macro_rules! operations {
        (|$a:ident, $b:ident, $c:ident| $($($Op:ident)|+ => $value:expr,)*) => {
            match op {
                $($(Op::$Op)|+ => R::outline(token, #[inline(always)] || for lane in (0..TILE).step_by(R::WIDTH) {
                    let $a = Lanes::varying(R::load(token, &tiles[first].0[lane..]));
                    let $b = Lanes::varying(R::load(token, &tiles[second].0[lane..]));
                    let $c = Lanes::varying(R::load(token, &tiles[third].0[lane..]));
                    let value: Lanes<R> = $value;
                    value.register.store(&mut tiles[to].0[lane..]);
                }),)*
                _ => unreachable!("{op:?} is no primitive"),
            }
        };
    }

    operations! { |a, b, c|
        Add => a + b,
        Sub => a - b,
        Mul | Square => a * b,
        Div => a / b,
        Neg => -a,
        Min | And => min(a, b),
        Max | Or => max(a, b),
        Abs => abs(a),
        Sign => sign(a),
        Floor => floor(a),
        Ceil => ceil(a),
        Trunc => sign(a) * floor(abs(a)),
        Round => round(a),
        Fract => fract(a),
        Saturate => saturate(a),
        Sqrt => sqrt(a),
        InverseSqrt => 1.0 / sqrt(a),
        Exp2 => passing_nan(a, exp2(a)),
        Log2 => log2(a),
        Log => log(a),
        Sin => passing_nan(a, clamp(sin(a), -1.0, 1.0)),
        Cos => passing_nan(a, clamp(cos(a), -1.0, 1.0)),
        Asin => select(at_most(abs(a), 1.0), asin(a), f32::NAN),
        Acos => select(at_most(abs(a), 1.0), acos(a), f32::NAN),
        Atan2 => passing_nan(a + b, atan2(a, b)),
        Sinh => passing_nan(a, sinh(a)),
        Cosh => passing_nan(a, cosh(a)),
        Tanh => passing_nan(a, tanh(a)),
        Asinh => passing_nan(a, asinh(a)),
        Acosh => select(at_least(a, 1.0), acosh(a), f32::NAN),
        Atanh => passing_nan(a, atanh(a)),
        QuantizeToHalf => nearest_half(a),
        StrictClamp => clamp(a, b, c),
        Pow => pow(a, b),
        ClampedPow => clamped_pow(a, b),
        LoosePow => loose_pow(a, b),
        GpuPow => {
            let exponent = b * log2(a);
            passing_nan(exponent, exp2(exponent))
        },
        Mix => mix(a, b, c),
        Smoothstep | StrictSmoothstep => {
            let t = saturate((c - a) / (b - a));
            t * t * (3.0 - 2.0 * t)
        },
        Less => select(less(a, b), 1.0, 0.0),
        AtMost => select(at_most(a, b), 1.0, 0.0),
        Greater => select(greater(a, b), 1.0, 0.0),
        AtLeast => select(at_least(a, b), 1.0, 0.0),
        Equal => select(equal(a, b), 1.0, 0.0),
        Not => 1.0 - a,
        Select => select(equal(a, 1.0), b, c),
        Unset | After | Sample => a,
    }
}

/// `result`, unless `argument` is NaN. rimlight's own built-ins would hide that.
#[inline(always)]
fn passing_nan<R: Real>(argument: R, result: R) -> R {
    select(equal(argument, argument), result, argument)
}

/// The nearest half. Veltkamp's splitting leaves the upper 11 bits of a normal one. Subnormal ones
/// are 2⁻²⁴ apart, as floats are around 0.75.
#[inline(always)]
fn nearest_half<R: Real>(x: R) -> R {
    let scaled = x * 8192.0 + x;
    let normal = scaled - (scaled - x);
    let nearest = select(less(abs(x), 1.0 / 16_384.0), (x + 0.75) - 0.75, normal);
    select(greater(abs(nearest), 65_504.0), x * f32::INFINITY, nearest)
}
