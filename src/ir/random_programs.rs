//! Random programs, for testing whatever must hold for all of them.

use super::module::{
    Action, Binary, Builtin, Exit, Expr, Kind, Local, Module, Passing, Routine, Scalar, Statement,
    Ty, Unary,
};
use super::{Language, Op, Place, SourceFile};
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

/// Every operation that a shader file or a formula can have. A comparison stands for a select by it.
#[rustfmt::skip]
pub const EVERYTHING: &[Op] = {
    use Op::*;
    &[
        Add, Add, Sub, Sub, Mul, Mul, Mul, Div, Neg, Min, Max, Abs, Sign, Floor, Ceil, Trunc, Round,
        Fract, Saturate, Sqrt, InverseSqrt, Exp2, Log2, Log, Sin, Cos, Asin, Acos, Atan2, GpuPow,
        Mix, Smoothstep, StrictSmoothstep, Less, AtMost, Greater, AtLeast, Equal, And, Or, Not,
        Clamp, Step, Mod, Rem, Exp, Tan, Atan, Dot, Cross, Length, Distance, Normalize, Reflect,
        Refract, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, StrictClamp, AnySin, AnyCos,
    ]
};

/// How many programs a test tries: `usual`, or what `RIMLIGHT_PROGRAMS` says.
pub fn programs(usual: usize) -> usize {
    std::env::var("RIMLIGHT_PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

const VECTOR: Ty = Ty::Number(Scalar::F32, 3);

/// A function `random(a, b, c, u, v)` of three scalars and two vectors of three, which returns a
/// scalar or a vector, with `len` of these operations or fewer. It counts as read from a file.
pub fn module(random: &mut Random, ops: &[Op], len: usize) -> Module {
    let place = Place::new(&Arc::new(SourceFile { path: "random".into(), text: "".into() }), 1);
    let statement = |action: Action| Statement { place: place.clone(), comment: "".into(), action };
    let (mut locals, mut body) = (Vec::new(), Vec::new());
    let mut declare = |name: &str, ty: &Ty| -> Expr {
        locals.push(Local {
            name: name.into(),
            ty: ty.clone(),
            is_written: false,
            constant: None,
            domain: None,
        });
        Expr::new(ty.clone(), place.clone(), Kind::Local(locals.len() - 1))
    };
    let mut scalars: Vec<Expr> = ["a", "b", "c"].map(|name| declare(name, &Ty::FLOAT)).into();
    let mut vectors: Vec<Expr> = ["u", "v"].map(|name| declare(name, &VECTOR)).into();
    let mut last = scalars[0].clone();
    for number in 0..len {
        let value = operation(random, ops, last, [&scalars, &vectors]);
        last = declare(&format!("x{number}"), &value.ty);
        body.push(statement(Action::Declare(5 + number, Some(value))));
        (if last.ty == Ty::FLOAT { &mut scalars } else { &mut vectors }).push(last.clone());
    }
    let result = last.ty.clone();
    body.push(statement(Action::Leave(Exit::Return, Some(last))));
    let (name, doc, parameters) = ("random".into(), "".into(), [Passing::Value; 5].into());
    let routine = Routine {
        name,
        doc,
        place,
        locals,
        parameters,
        result,
        body,
        implements: None,
        is_stand_in: false,
        typing: None,
    };
    Module {
        language: Language::Hlsl,
        is_formula: false,
        functions: [routine].into(),
        globals: Vec::new(),
        unportable: None,
        stores: false,
    }
}

/// An operation on the last value, or most of the program would go unused, and on earlier ones.
fn operation(
    random: &mut Random,
    ops: &[Op],
    last: Expr,
    [scalars, vectors]: [&[Expr]; 2],
) -> Expr {
    use Op::{Cross, Distance, Dot, Length, Normalize, Reflect, Refract};

    let (op, place) = (random.pick(ops), last.place.clone());
    let on_vectors = matches!(op, Dot | Cross | Length | Distance | Normalize | Reflect | Refract);
    let new = |ty: Ty, kind: Kind| Expr::new(ty, place.clone(), kind);
    let component = |vector: Expr, random: &mut Random| {
        new(Ty::FLOAT, Kind::Swizzle(vector.into(), [random.below(3)].into()))
    };
    let scalar = |random: &mut Random| match random.below(8) {
        0 => new(
            Ty::FLOAT,
            Kind::Number(random.pick(&[0.0, 1.0, 1.0, 2.0, 0.5, -1.0, 0.3, 1e-3, 7.0])),
        ),
        1 => component(recent(random, vectors), random),
        _ => recent(random, scalars),
    };
    let mut operands = std::vec![match last.ty == VECTOR {
        false if on_vectors =>
            new(VECTOR, Kind::Construct([last, scalar(random), scalar(random)].into())),
        true if op.gives_mask() || random.below(3) == 0 && !on_vectors => component(last, random),
        _ => last,
    }];
    for place in 1..op.arity().max(if op.gives_mask() { 3 } else { 0 }) {
        operands.push(if on_vectors && place < 2 {
            recent(random, vectors)
        } else {
            scalar(random)
        });
    }
    let other = random.below(operands.len().min(2));
    operands.swap(0, other);
    if !op.gives_mask() {
        return applied(op, &operands);
    }
    // A select between two of three scalars, by a comparison or by logic on comparisons.
    let masks = [applied(Op::Less, &operands[..2]), applied(Op::AtLeast, &operands[1..])];
    let mask = applied(op, if op.compares() { &operands[..2] } else { &masks[..op.arity()] });
    new(Ty::FLOAT, Kind::Choice([mask, operands[0].clone(), operands[2].clone()].into()))
}

fn applied(op: Op, operands: &[Expr]) -> Expr {
    let at = |index: usize| operands[index].clone().into();
    let binary = |operator: Binary| Kind::Binary(operator, at(0), at(1));
    let kind = match op {
        Op::Neg => Kind::Unary(Unary::Negate, at(0)),
        Op::Not => Kind::Unary(Unary::Not, at(0)),
        Op::Add => binary(Binary::Add),
        Op::Sub => binary(Binary::Sub),
        Op::Mul => binary(Binary::Mul),
        Op::Div => binary(Binary::Div),
        Op::Less => binary(Binary::Less),
        Op::AtMost => binary(Binary::AtMost),
        Op::Greater => binary(Binary::Greater),
        Op::AtLeast => binary(Binary::AtLeast),
        Op::Equal => binary(Binary::Equal),
        Op::And => binary(Binary::And),
        Op::Or => binary(Binary::Or),
        _ => Kind::Builtin(Builtin::Op(op), operands.into()),
    };
    let is_vector = operands.iter().any(|own| own.ty == VECTOR)
        && !matches!(op, Op::Dot | Op::Length | Op::Distance);
    let ty = if op.gives_mask() {
        Ty::BOOL
    } else if is_vector {
        VECTOR
    } else {
        Ty::FLOAT
    };
    Expr::new(ty, operands[0].place.clone(), kind)
}

fn recent(random: &mut Random, values: &[Expr]) -> Expr {
    values[random.below(values.len()).max(random.below(values.len()))].clone()
}
