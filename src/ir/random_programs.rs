//! Random programs, for testing whatever must hold for all of them.

use super::module::Scalar::F32;
use super::{Builder, Id, Op, Program, Type};
use crate::ir::random::Random;
use std::format;
use std::sync::Arc;
use std::vec::Vec;

/// The operations that a compiler may regroup. One that is listed twice is picked twice as often.
#[rustfmt::skip]
pub const ARITHMETIC: &[Op] = &[
    Op::Add, Op::Add, Op::Sub, Op::Mul, Op::Mul, Op::Mul, Op::Div, Op::Neg, Op::Mix, Op::Dot,
    Op::Max,
];

/// Every operation that a shader file can have. A comparison stands for a select by it.
#[rustfmt::skip]
pub const EVERYTHING: &[Op] = {
    use Op::*;
    &[
        Add, Add, Sub, Sub, Mul, Mul, Mul, Div, Neg, Min, Max, Abs, Sign, Floor, Ceil, Trunc, Round,
        Fract, Saturate, Sqrt, InverseSqrt, Exp2, Log2, Log, Sin, Cos, Asin, Acos, Atan2, GpuPow,
        Mix, Smoothstep, StrictSmoothstep, Less, AtMost, Greater, AtLeast, Equal, And, Or, Not,
        Clamp, Step, Mod, Rem, Exp, Tan, Atan, Dot, Cross, Length, Distance, Normalize, Reflect,
        Refract, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, StrictClamp,
    ]
};

/// How many programs a test tries: `usual`, or what `RIMLIGHT_PROGRAMS` says.
pub fn programs(usual: usize) -> usize {
    std::env::var("RIMLIGHT_PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

/// A function `random(a, b, c, u, v)` of three scalars and two vectors of three, which returns a
/// scalar or a vector, with `len` of these operations or fewer.
pub fn program(random: &mut Random, ops: &[Op], len: usize) -> Arc<Program> {
    let mut builder = Builder::default();
    let mut scalars: Vec<Id> =
        ["a", "b", "c"].map(|name| builder.parameter(name, Type::Scalar, &[F32])).into();
    let mut vectors: Vec<Id> =
        ["u", "v"].map(|name| builder.parameter(name, Type::Vector(3), &[F32; 3])).into();
    let mut last = scalars[0];
    for number in 0..len {
        let op = random.pick(ops);
        let on_vectors = matches!(
            op,
            Op::Dot
                | Op::Cross
                | Op::Length
                | Op::Distance
                | Op::Normalize
                | Op::Reflect
                | Op::Refract
        );
        let scalar = |builder: &mut Builder, random: &mut Random| match random.below(8) {
            0 => {
                builder.constant(F32, random.pick(&[0.0, 1.0, 1.0, 2.0, 0.5, -1.0, 0.3, 1e-3, 7.0]))
            }
            1 => builder.part(recent(random, &vectors), random.below(3)),
            _ => recent(random, &scalars),
        };
        // The first operand is the last value, or most of the program would go unused.
        let first = match builder.ty(last) {
            Type::Scalar if on_vectors => {
                let parts = [last, scalar(&mut builder, random), scalar(&mut builder, random)];
                builder.construct(Type::Vector(3), &parts)
            }
            Type::Vector(_) if op.gives_mask() || random.below(3) == 0 && !on_vectors => {
                builder.part(last, random.below(3))
            }
            _ => last,
        };
        let mut operands: Vec<Id> = std::vec![first];
        for place in 1..op.arity().max(if op.gives_mask() { 3 } else { 0 }) {
            let is_vector = on_vectors && place < 2;
            operands.push(if is_vector {
                recent(random, &vectors)
            } else {
                scalar(&mut builder, random)
            });
        }
        let other = random.below(operands.len().min(2));
        operands.swap(0, other);
        last = if op.gives_mask() {
            choice(&mut builder, op, &operands)
        } else {
            builder.op(op, F32, &operands)
        };
        if random.below(3) == 0 {
            last = builder.named(&format!("x{number}"), "", last);
        }
        (if builder.ty(last) == Type::Scalar { &mut scalars } else { &mut vectors }).push(last);
    }
    builder.finish("random", "", last)
}

fn recent(random: &mut Random, values: &[Id]) -> Id {
    values[random.below(values.len()).max(random.below(values.len()))]
}

/// A select between two of three scalars, by a comparison or by logic on comparisons.
fn choice(builder: &mut Builder, op: Op, scalars: &[Id]) -> Id {
    let masks =
        [builder.op(Op::Less, F32, &scalars[..2]), builder.op(Op::AtLeast, F32, &scalars[1..])];
    let mask =
        builder.op(op, F32, if op.compares() { &scalars[..2] } else { &masks[..op.arity()] });
    builder.op(Op::Select, F32, &[mask, scalars[0], scalars[2]])
}
