//! Runs steps that are only known at run time on SIMD lanes.
//!
//! Each step is applied to a whole tile of rows before the next, so choosing the operation costs
//! little beside doing it.

use super::lanes::Lanes;
use super::level::Level;
use super::register::Register;
use super::run::{Job, dispatch};
use crate::ir::{Op, Step, Steps};
use crate::math::*;
use std::vec;
use std::vec::Vec;

/// The rows in a tile: a whole number of the widest vectors.
const TILE: usize = 128;

/// One step's values for the rows of a tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tile([f32; TILE]);

struct Interpreter<'a> {
    steps: &'a Steps,
    rows: &'a [f32],
    inputs: usize,
    results: &'a mut [f32],
}

/// Computes a row of `results` from each row of `inputs` arguments.
pub fn evaluate(steps: &Steps, rows: &[f32], inputs: usize, results: &mut [f32]) {
    dispatch(Level::current(), Interpreter { steps, rows, inputs, results });
}

/// The tile that each step writes to, and the number of tiles. A tile is used again once its value
/// is dead, so that a long program stays in the cache. A constant keeps its own.
fn allocate(steps: &Steps) -> (Vec<usize>, usize) {
    let mut last_use: Vec<usize> = (0..steps.list.len()).collect();
    for slot in 0..steps.list.len() {
        steps.operands(slot).iter().for_each(|&operand| last_use[operand] = slot);
    }
    steps.outputs.iter().for_each(|&slot| last_use[slot] = usize::MAX);
    let (mut tiles, mut free, mut count): (Vec<usize>, Vec<usize>, usize) = (vec![], vec![], 0);
    for (slot, step) in steps.list.iter().enumerate() {
        let reused = if let Step::Constant(_) = step { None } else { free.pop() };
        tiles.push(reused.unwrap_or(count));
        count += usize::from(reused.is_none());
        for &operand in steps.operands(slot) {
            let is_dead =
                last_use[operand] == slot && !matches!(steps.list[operand], Step::Constant(_));
            if is_dead && !free.contains(&tiles[operand]) {
                free.push(tiles[operand]);
            }
        }
    }
    (tiles, count)
}

impl Job for Interpreter<'_> {
    #[inline(always)]
    fn run<R: Register>(self, token: R::Token) {
        let Self { steps, rows, inputs, results } = self;
        let (places, count) = allocate(steps);
        let mut tiles = vec![Tile([0.0; TILE]); count];
        for (step, &place) in steps.list.iter().zip(&places) {
            if let Step::Constant(bits) = *step {
                tiles[place].0.fill(f32::from_bits(bits));
            }
        }
        let outputs = steps.outputs.len();
        for (rows, results) in rows.chunks(TILE * inputs).zip(results.chunks_mut(TILE * outputs)) {
            for (step, &place) in steps.list.iter().zip(&places) {
                match *step {
                    Step::Constant(_) => {}
                    Step::Input(index) => {
                        let column = tiles[place].0.iter_mut().zip(rows.chunks_exact(inputs));
                        column.for_each(|(lane, row)| *lane = row[index]);
                    }
                    Step::Op(op, [a, b, c]) => {
                        apply::<R>(token, op, [places[a], places[b], places[c], place], &mut tiles);
                    }
                }
            }
            for (index, &slot) in steps.outputs.iter().enumerate() {
                let column = results.chunks_exact_mut(outputs).zip(tiles[places[slot]].0);
                column.for_each(|(row, lane)| row[index] = lane);
            }
        }
    }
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
