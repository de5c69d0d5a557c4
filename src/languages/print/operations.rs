//! How each language spells an operation.

use super::Language::{Glsl, Godot, Hlsl, Metal, Wgsl};
use super::expression::Expression;
use super::expression::Precedence::{self, Comparison, Logic, Product, Sum};
use super::spelling::Spelling;
use crate::ir::{Op, Precision};
use core::f32::consts::TAU;
use std::format;
use std::vec;
use std::vec::Vec;

/// A printed operand, with the scalar that it repeats if it is a splat.
pub(super) struct Operand {
    pub text: Expression,
    pub scalar: Option<Expression>,
}

impl Operand {
    /// The operand for a place where every language repeats a scalar by itself.
    fn broadcast(&self) -> Expression {
        self.scalar.as_ref().unwrap_or(&self.text).clone()
    }
}

/// The operator that an operation is in every language, if it is one.
fn operator(op: Op) -> Option<(&'static str, Precedence)> {
    Some(match op {
        Op::Add => ("+", Sum),
        Op::Sub => ("-", Sum),
        Op::Mul => ("*", Product),
        Op::Div => ("/", Product),
        Op::Less => ("<", Comparison),
        Op::AtMost => ("<=", Comparison),
        Op::Greater => (">", Comparison),
        Op::AtLeast => (">=", Comparison),
        Op::Equal => ("==", Comparison),
        Op::And => ("&&", Logic),
        Op::Or => ("||", Logic),
        _ => return None,
    })
}

/// `a` and `b` around an operator. One of them stays a vector, if both are splats.
fn binary(a: &Operand, (sign, level): (&'static str, Precedence), b: &Operand) -> Expression {
    let left = if b.scalar.is_some() { a.text.clone() } else { a.broadcast() };
    Expression::binary(left, sign, level, b.broadcast())
}

/// An operation whose result has `len` components.
pub(super) fn operation(
    spelling: &Spelling,
    op: Op,
    len: usize,
    operands: &[Operand],
) -> Expression {
    let at = |index: usize| operands[index].text.clone();
    let call = |name: &str| Expression::call(name, (0..operands.len()).map(at).collect());
    let filled = |value: f32| spelling.filled(len, value);
    let remainder = |rounding: &str| -> Expression {
        let count =
            Expression::call(rounding, vec![Expression::binary(at(0), "/", Product, at(1))]);
        Expression::binary(at(0), "-", Sum, Expression::binary(at(1), "*", Product, count))
    };
    let of = |name: &str, argument: Expression| Expression::call(name, vec![argument]);
    let logarithm = |x: Expression| of("log", x);
    let plus = |a: Expression, sign: &'static str, b| Expression::binary(a, sign, Sum, b);
    let hypotenuse = |sign: &'static str| {
        let square = Expression::binary(at(0), "*", Product, at(0));
        of("sqrt", plus(square, sign, spelling.literal(1.0)))
    };
    if let Some(operator) = operator(op) {
        return binary(&operands[0], operator, &operands[1]);
    }
    match (op, spelling.language) {
        (Op::Neg, _) => Expression::prefix("-", at(0)),
        (Op::Not, _) => Expression::prefix("!", at(0)),
        (Op::Select, Wgsl) => Expression::call("select", vec![at(2), at(1), at(0)]),
        (Op::Select, _) => Expression::choice(at(0), at(1), at(2)),
        (Op::Mix, language) => {
            let name = if language == Hlsl { "lerp" } else { "mix" };
            Expression::call(name, vec![at(0), at(1), operands[2].broadcast()])
        }
        (Op::Saturate, Glsl | Godot) => {
            let limits = [0.0, 1.0].map(|limit| spelling.literal(limit));
            Expression::call("clamp", [at(0)].into_iter().chain(limits).collect())
        }
        // These languages forbid reversed edges.
        (Op::Smoothstep, Glsl | Godot | Metal) => {
            let [past, width] = [2, 1].map(|end| Expression::binary(at(end), "-", Sum, at(0)));
            let share = Expression::binary(past, "/", Product, width);
            Expression::call("smoothstep", Vec::from([filled(0.0), filled(1.0), share]))
        }
        (Op::StrictSmoothstep, _) => call("smoothstep"),
        // Only HLSL says what reversed limits give.
        (Op::Clamp, Wgsl | Glsl | Godot | Metal) => {
            Expression::call("min", vec![Expression::call("max", vec![at(0), at(1)]), at(2)])
        }
        (Op::StrictClamp, _) => call("clamp"),
        (Op::Asinh, Hlsl) => {
            let size = logarithm(plus(of("abs", at(0)), "+", hypotenuse("+")));
            Expression::binary(of("sign", at(0)), "*", Product, size)
        }
        (Op::Acosh, Hlsl) => logarithm(plus(at(0), "+", hypotenuse("-"))),
        (Op::Atanh, Hlsl) => {
            let [above, below] = ["+", "-"].map(|sign| plus(spelling.literal(1.0), sign, at(0)));
            let ratio = Expression::binary(above, "/", Product, below);
            Expression::binary(spelling.literal(0.5), "*", Product, logarithm(ratio))
        }
        (Op::QuantizeToHalf, Wgsl) if spelling.precision == Precision::Half => at(0),
        (Op::QuantizeToHalf, Wgsl) => call("quantizeToF16"),
        (Op::QuantizeToHalf, Hlsl) => of("f16tof32", call("f32tof16")),
        (Op::QuantizeToHalf, Metal) => of("float", call("half")),
        (Op::QuantizeToHalf, Glsl | Godot) => {
            of("unpackHalf2x16", of("packHalf2x16", call("vec2"))).member("x")
        }
        (Op::Mod, Wgsl | Hlsl | Metal) => remainder("floor"),
        (Op::Rem, Glsl | Godot) => remainder("trunc"),
        (Op::Rem, Wgsl) => Expression::binary(at(0), "%", Product, at(1)),
        (Op::Rem, Hlsl | Metal) => call("fmod"),
        // HLSL's sign is an integer, which would divide as one.
        (Op::Sign, Hlsl) => {
            Expression::prefix(&format!("({})", spelling.floats(len)), call("sign"))
        }
        (Op::Round, Glsl | Godot) => call("roundEven"),
        (Op::Round, Metal) => call("rint"),
        (Op::Fract, Hlsl) => call("frac"),
        (Op::InverseSqrt, Wgsl) => call("inverseSqrt"),
        (Op::InverseSqrt, Hlsl | Metal) => call("rsqrt"),
        (Op::Atan2, Glsl | Godot) => call("atan"),
        (Op::AnySin | Op::AnyCos, _) => {
            let turns = Expression::binary(at(0), "*", Product, spelling.literal(TAU.recip()));
            let of_turns = if op == Op::AnySin { Op::SinOfTurns } else { Op::CosOfTurns };
            operation(spelling, of_turns, len, &[Operand { text: turns, scalar: None }])
        }
        (Op::SinOfTurns | Op::CosOfTurns, language) => {
            let half = || spelling.literal(0.5);
            let share =
                of(if language == Hlsl { "frac" } else { "fract" }, plus(at(0), "+", half()));
            let angle =
                Expression::binary(spelling.literal(TAU), "*", Product, plus(share, "-", half()));
            of(if op == Op::SinOfTurns { "sin" } else { "cos" }, angle)
        }
        (Op::GpuPow, _) => call("pow"),
        (Op::Square | Op::Pow | Op::ClampedPow | Op::LoosePow, _) => {
            unreachable!("only steps have {op:?}")
        }
        _ => call(&format!("{op:?}").to_lowercase()),
    }
}
