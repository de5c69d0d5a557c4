//! The [`Real`](crate::math::Real) that records what is done to it.

use super::tape::Tape;
use super::{Form, Id, Op, Program, Type};
use crate::math::internal::{Decompose, Event, Flat, Primitives, Triple};
use crate::math::*;
use core::cell::RefCell;
use core::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::Arc;
use std::vec::Vec;

/// The program that `F` is.
pub fn trace<F: Formula>() -> Arc<Program> {
    let tape = RefCell::default();
    let zero = Symbol::record(&tape, Type::Scalar, Form::Constant(0.0), &[]);
    let mut results = std::vec![zero; F::Output::LEN];
    F::call::<Triple<Symbol<'_>>>(Flat(0, |_| zero), results.as_mut_slice());
    last_call(&tape.borrow())
}

fn last_call(tape: &Tape) -> Arc<Program> {
    let mut calls = tape.builder.nodes.iter().filter_map(|node| match &node.form {
        Form::Call(program) => Some(program),
        _ => None,
    });
    calls.next_back().expect("a formula was called").clone()
}

/// A scalar or a mask on a tape.
#[derive(Clone, Copy)]
pub struct Symbol<'t> {
    tape: &'t RefCell<Tape>,
    id: Id,
}

impl<'t> Symbol<'t> {
    fn record(tape: &'t RefCell<Tape>, ty: Type, form: Form, operands: &[Id]) -> Self {
        Self { tape, id: tape.borrow_mut().builder.push(ty, form, operands) }
    }

    fn op(ty: Type, op: Op, operands: &[Self]) -> Self {
        let ids: Vec<Id> = operands.iter().map(|operand| operand.id).collect();
        Self::record(operands[0].tape, ty, Form::Op(op), &ids)
    }

    fn pack<T: Value<Scalar = Self>>(value: T) -> Self {
        let tape = value.first_component().tape;
        let scalars: Vec<Id> = (0..T::LEN).map(|index| value.component(index).id).collect();
        Self { tape, id: tape.borrow_mut().pack(T::TYPE, &scalars) }
    }

    fn unpack<T: Value<Scalar = Self>>(self) -> T {
        let scalars = self.tape.borrow_mut().unpack(self.id);
        T::build(0, |index| Self { id: scalars[index], ..self })
    }

    /// `x`, if this is `-x` or a negative constant.
    fn negated(self) -> Option<Self> {
        let node = self.tape.borrow().builder.nodes[self.id].clone();
        match node.form {
            Form::Op(Op::Neg) => Some(Self { id: node.operands[0], ..self }),
            Form::Constant(constant) if constant < 0.0 => Some(self.lift(-constant)),
            _ => None,
        }
    }
}

impl_back_end!(['t] Symbol<'t>);

/// Methods that record one operation.
macro_rules! record {
    ($($name:ident($($operand:ident),*) -> $ty:ident = $op:ident;)*) => {$(
        fn $name(self $(, $operand: Self)*) -> Self {
            Self::op(Type::$ty, Op::$op, &[self $(, $operand)*])
        }
    )*};
}

macro_rules! operators {
    ($($Op:ident $op:ident($($operand:ident)?)),*) => {$(
        impl $Op for Symbol<'_> {
            type Output = Self;

            record!($op($($operand)?) -> Scalar = $Op;);
        }
    )*};
}

operators!(Add add(other), Sub sub(other), Mul mul(other), Div div(other), Neg neg());

impl Primitives for Symbol<'_> {
    type Bool = Self;

    record! {
        op_min(other) -> Scalar = Min;
        op_max(other) -> Scalar = Max;
        op_abs() -> Scalar = Abs;
        op_floor() -> Scalar = Floor;
        op_fract() -> Scalar = Fract;
        op_saturate() -> Scalar = Saturate;
        op_sqrt() -> Scalar = Sqrt;
        op_inverse_sqrt() -> Scalar = InverseSqrt;
        op_exp2() -> Scalar = Exp2;
        op_log2() -> Scalar = Log2;
        op_sin() -> Scalar = Sin;
        op_cos() -> Scalar = Cos;
        op_tan() -> Scalar = Tan;
        op_exp() -> Scalar = Exp;
        op_log() -> Scalar = Log;
        op_ceil() -> Scalar = Ceil;
        op_sign() -> Scalar = Sign;
        op_mix(other, t) -> Scalar = Mix;
        op_less(other) -> Mask = Less;
        op_at_most(other) -> Mask = AtMost;
        op_greater(other) -> Mask = Greater;
        op_at_least(other) -> Mask = AtLeast;
        op_equal(other) -> Mask = Equal;
    }

    fn op_constant(self, constant: f32) -> Self {
        Self::record(self.tape, Type::Scalar, Form::Constant(constant), &[])
    }

    fn op_named(self, constant: Constant) -> Self {
        Self::record(self.tape, Type::Scalar, Form::Named(constant), &[])
    }

    /// The body of [`pow()`] in a shader.
    fn op_pow(self, exponent: Self) -> Self {
        let base = self;
        self.tape.borrow_mut().implement(Op::Pow);
        crate::__shader_body!(
            /// log2 is undefined at 0, and exp2 where it overflows.
            let logarithm = log2(max(base, MIN_NORMAL));
            let log_power = min(exponent * logarithm, MAX_EXPONENT);
            let power = exp2(select(greater(base, 0.0), log_power, MAX_EXPONENT));
            /// The corners are chosen, not computed, so that they are exact on every GPU.
            let is_one = equal(exponent, 0.0) | equal(base, 1.0);
            let is_zero = at_most(base, 0.0) & greater(exponent, 0.0);
            select(is_one, 1.0, select(is_zero, 0.0, power))
        )
    }

    fn op_clamped_pow(self, exponent: Self) -> Self {
        let base = self;
        self.tape.borrow_mut().implement(Op::ClampedPow);
        crate::__shader_body!(
            /// log2 is undefined at 0, and exp2 where it overflows.
            let logarithm = log2(max(base, MIN_NORMAL));
            let power = exp2(min(exponent * logarithm, MAX_EXPONENT));
            /// The corners are chosen, not computed, so that they are exact on every GPU.
            let is_one = at_most(exponent, 0.0) | equal(base, 1.0);
            select(is_one, 1.0, select(greater(base, 0.0), power, 0.0))
        )
    }

    fn op_loose_pow(self, exponent: Self) -> Self {
        self.tape.borrow_mut().implement(Op::LoosePow);
        exp2(max(exponent, 0.0) * log2(saturate(self) + MIN_NORMAL))
    }

    /// A shader compiler fuses by itself. Signs are moved to where a person would write them.
    fn op_mul_add(self, factor: Self, addend: Self) -> Self {
        match (self.negated(), factor.negated(), addend.negated()) {
            (Some(positive), _, _) => addend - positive * factor,
            (_, Some(positive), _) => addend - positive * self,
            (_, _, Some(positive)) => self * factor - positive,
            _ => self * factor + addend,
        }
    }

    fn op_dot<const N: usize>(a: [Self; N], b: [Self; N]) -> Self {
        let tape = a[0].tape;
        let pack =
            |vector: [Self; N]| tape.borrow_mut().pack(Type::Vector(N), &vector.map(|x| x.id));
        Self::record(tape, Type::Scalar, Form::Op(Op::Dot), &[pack(a), pack(b)])
    }

    fn op_cross(a: [Self; 3], b: [Self; 3]) -> [Self; 3] {
        let operands = [Self::pack(Triple(a)), Self::pack(Triple(b))];
        Self::op(Type::Vector(3), Op::Cross, &operands).unpack::<Triple<Self>>().0
    }

    fn op_and(a: Self, b: Self) -> Self {
        Self::op(Type::Mask, Op::And, &[a, b])
    }

    fn op_or(a: Self, b: Self) -> Self {
        Self::op(Type::Mask, Op::Or, &[a, b])
    }

    fn op_not(mask: Self) -> Self {
        Self::op(Type::Mask, Op::Not, &[mask])
    }

    fn op_select(mask: Self, yes: Self, no: Self) -> Self {
        Self::op(Type::Scalar, Op::Select, &[mask, yes, no])
    }

    fn op_case(mask: Self, yes: Self, no: Self) -> Self {
        Self::op(Type::Scalar, Op::Case, &[mask, yes, no])
    }

    fn op_uniform(self) -> Option<f32> {
        None
    }

    fn op_any(_mask: Self) -> bool {
        true
    }

    fn op_observe<T: Value<Scalar = Self>>(event: Event, value: T) -> T {
        let observed = Self::op_observe_mask(event, Self::pack(value));
        if matches!(event, Event::Remark(_)) { value } else { observed.unpack() }
    }

    fn op_observe_mask(event: Event, mask: Self) -> Self {
        Self { id: mask.tape.borrow_mut().observe(event, mask.id), ..mask }
    }
}
