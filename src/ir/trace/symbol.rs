//! The [`Real`](crate::math::Real) that records what is done to it.

use super::tape::{Form, Id, Node, Tape};
use crate::ir::Op;
use crate::ir::module::{Along, Binary, Builtin, Grain, Scalar, Ty, Unary};
use crate::math::internal::{Event, Number, Operation, Operator, Primitives, Triple, Whole};
use crate::math::*;
use core::cell::RefCell;
use core::ops::{Add, Div, Mul, Neg, Sub};
use std::vec::Vec;

/// A scalar or a mask on a tape.
#[derive(Clone, Copy)]
pub struct Symbol<'t> {
    tape: &'t RefCell<Tape>,
    id: Id,
}

impl<'t> Symbol<'t> {
    pub fn record(tape: &'t RefCell<Tape>, ty: Ty, form: Form, operands: &[Id]) -> Self {
        Self { tape, id: tape.borrow_mut().push(ty, form, operands) }
    }

    fn of(ty: Ty, form: Form, operands: &[Self]) -> Self {
        let ids: Vec<Id> = operands.iter().map(|operand| operand.id).collect();
        Self::record(operands[0].tape, ty, form, &ids)
    }

    fn node(self) -> Node {
        self.tape.borrow().nodes[self.id].clone()
    }

    fn ty<T: Value>(self) -> Ty {
        self.tape.borrow_mut().types.of(T::SHAPE)
    }

    fn pack<T: Value<Scalar = Self>>(value: T) -> Self {
        let like = value.first_component();
        let (ty, scalars): (Ty, Vec<Id>) =
            (like.ty::<T>(), (0..T::LEN).map(|at| value.component(at).id).collect());
        Self { id: like.tape.borrow_mut().pack(&ty, &scalars), ..like }
    }

    fn unpack<T: Value<Scalar = Self>>(self) -> T {
        let mut scalars = Vec::new();
        self.tape.borrow_mut().unpack(self.id, &mut scalars);
        T::build(0, |index| Self { id: scalars[index], ..self })
    }

    /// `x`, if this is `-x` or a negative constant.
    fn negated(self) -> Option<Self> {
        match self.node() {
            Node { form: Form::Unary(Unary::Negate), operands, .. } => {
                Some(Self { id: operands[0], ..self })
            }
            Node { form: Form::Bits(bits), .. } if f32::from_bits(bits) < 0.0 => {
                Some(self.lift(-f32::from_bits(bits)))
            }
            _ => None,
        }
    }

    /// An operation on integers. Their literals are folded, and a counter needs no limit that it keeps to.
    fn integer(
        self,
        other: Self,
        operation: Operation,
        scalar: Scalar,
        apply: fn(u32, u32) -> u32,
    ) -> Self {
        let (own, ty) = (self.node(), Ty::Number(scalar, 1));
        let binary = |operator: Binary| {
            (Form::Binary(operator), if operator.compares() { Ty::BOOL } else { ty.clone() }, 2)
        };
        let builtin = |builtin: Builtin, count: usize| (Form::Builtin(builtin), ty.clone(), count);
        let (form, ty, count) = match (operation, own.form, other.node().form) {
            (Operation::FromInteger, ..) if own.ty == ty => return self,
            (Operation::Abs, ..) if scalar == Scalar::U32 => return self,
            (Operation::Min, Form::Counter(_, most), Form::Bits(limit))
                if most <= limit.saturating_add(1) =>
            {
                return self;
            }
            (Operation::Min | Operation::FromInteger, Form::Bits(a), Form::Bits(b)) => {
                return Self::record(self.tape, ty, Form::Bits(apply(a, b)), &[]);
            }
            (Operation::Add, ..) => binary(Binary::Add),
            (Operation::Sub, ..) => binary(Binary::Sub),
            (Operation::Mul, ..) => binary(Binary::Mul),
            (Operation::Div, ..) => binary(Binary::Div),
            (Operation::Rem, ..) => binary(Binary::Rem),
            (Operation::BitAnd, ..) => binary(Binary::BitAnd),
            (Operation::BitOr, ..) => binary(Binary::BitOr),
            (Operation::BitXor, ..) => binary(Binary::BitXor),
            (Operation::Shl, ..) => binary(Binary::ShiftLeft),
            (Operation::Shr, ..) => binary(Binary::ShiftRight),
            (Operation::Less, ..) => binary(Binary::Less),
            (Operation::AtMost, ..) => binary(Binary::AtMost),
            (Operation::Greater, ..) => binary(Binary::Greater),
            (Operation::AtLeast, ..) => binary(Binary::AtLeast),
            (Operation::Equal, ..) => binary(Binary::Equal),
            (Operation::Min, ..) => builtin(Builtin::Op(Op::Min), 2),
            (Operation::Max, ..) => builtin(Builtin::Op(Op::Max), 2),
            (Operation::Abs, ..) => builtin(Builtin::Op(Op::Abs), 1),
            (Operation::CountOnes, ..) => builtin(Builtin::CountOnes, 1),
            (Operation::ReverseBits, ..) => builtin(Builtin::ReverseBits, 1),
            (Operation::Neg, ..) => (Form::Unary(Unary::Negate), ty.clone(), 1),
            (Operation::Not, ..) => (Form::Unary(Unary::Complement), ty.clone(), 1),
            (Operation::ToFloat, ..) => (Form::Convert, Ty::FLOAT, 1),
            (Operation::FromFloat | Operation::FromInteger, ..) => (Form::Convert, ty.clone(), 1),
        };
        Self::of(ty, form, &[self, other][..count])
    }
}

impl_back_end!(['t] Symbol<'t>);

/// Methods that record one node.
macro_rules! record {
    ($ty:ident $Form:ident: $($name:ident($($operand:ident),*) = $what:expr;)*) => {$(
        fn $name(self $(, $operand: Self)*) -> Self {
            Self::of(Ty::$ty, Form::$Form($what), &[self $(, $operand)*])
        }
    )*};
}

macro_rules! operators {
    ($($Op:ident $op:ident($($operand:ident)?) = $Form:ident::$what:ident;)*) => {$(
        impl $Op for Symbol<'_> {
            type Output = Self;
            record!(FLOAT $Form: $op($($operand)?) = $Form::$what;);
        }
    )*};
}

operators! {
    Add add(other) = Binary::Add;
    Sub sub(other) = Binary::Sub;
    Mul mul(other) = Binary::Mul;
    Div div(other) = Binary::Div;
    Neg neg() = Unary::Negate;
}

impl Primitives for Symbol<'_> {
    type Bool = Self;

    const IS_TRACED: bool = true;

    record! {
        FLOAT Builtin:
        op_min(other) = Builtin::Op(Op::Min);
        op_max(other) = Builtin::Op(Op::Max);
        op_abs() = Builtin::Op(Op::Abs);
        op_floor() = Builtin::Op(Op::Floor);
        op_fract() = Builtin::Op(Op::Fract);
        op_saturate() = Builtin::Op(Op::Saturate);
        op_sqrt() = Builtin::Op(Op::Sqrt);
        op_inverse_sqrt() = Builtin::Op(Op::InverseSqrt);
        op_exp2() = Builtin::Op(Op::Exp2);
        op_log2() = Builtin::Op(Op::Log2);
        op_sin() = Builtin::Op(Op::AnySin);
        op_cos() = Builtin::Op(Op::AnyCos);
        op_tan() = Builtin::Op(Op::Tan);
        op_exp() = Builtin::Op(Op::Exp);
        op_log() = Builtin::Op(Op::Log);
        op_ceil() = Builtin::Op(Op::Ceil);
        op_sign() = Builtin::Op(Op::Sign);
        op_mix(other, t) = Builtin::Op(Op::Mix);
        op_fwidth() = Builtin::Derivative(Along::Both, Grain::Any);
    }

    record! {
        BOOL Binary:
        op_less(other) = Binary::Less;
        op_at_most(other) = Binary::AtMost;
        op_greater(other) = Binary::Greater;
        op_at_least(other) = Binary::AtLeast;
        op_equal(other) = Binary::Equal;
    }

    fn op_constant(self, constant: f32) -> Self {
        Self::record(self.tape, Ty::FLOAT, Form::Bits(constant.to_bits()), &[])
    }

    fn op_bits<O: Operator>(self, other: Self) -> Self {
        self.integer(other, O::OPERATION, O::NUMBER.into(), O::apply)
    }

    fn op_compare<O: Operator>(self, other: Self) -> Self {
        self.op_bits::<O>(other)
    }

    fn op_bitcast(self, to: Number) -> Self {
        Self::of(Ty::Number(to.into(), 1), Form::Builtin(Builtin::Bitcast), &[self])
    }

    fn op_whole<T: Value<Scalar = Self>>(
        op: Whole,
        a: impl Value<Scalar = Self>,
        b: impl Value<Scalar = Self>,
        _compute: impl FnOnce() -> T,
    ) -> T {
        let (form, count) = match op {
            Whole::Product => (Form::Builtin(Builtin::Product), 2),
            Whole::Transpose => (Form::Builtin(Builtin::Transpose), 1),
            Whole::Determinant => (Form::Builtin(Builtin::Determinant), 1),
            Whole::Inverse => (Form::Builtin(Builtin::Inverse), 1),
            Whole::Element => (Form::Index, 2),
        };
        let operands = [Self::pack(a), Self::pack(b)];
        Self::of(operands[0].ty::<T>(), form, &operands[..count]).unpack()
    }

    /// The body of [`pow()`] in a shader.
    fn op_pow(self, exponent: Self) -> Self {
        let base = self;
        self.tape.borrow_mut().implement(Op::Pow);
        crate::__shader_body!(
            [base]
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
            [base]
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
        let vectors = [a, b].map(|vector| tape.borrow_mut().vector(&vector.map(|x| x.id)));
        Self::record(tape, Ty::FLOAT, Form::Builtin(Builtin::Op(Op::Dot)), &vectors)
    }

    fn op_cross(a: [Self; 3], b: [Self; 3]) -> [Self; 3] {
        let operands = [Self::pack(Triple(a)), Self::pack(Triple(b))];
        Self::of(Ty::Number(Scalar::F32, 3), Form::Builtin(Builtin::Op(Op::Cross)), &operands)
            .unpack()
    }

    fn op_and(a: Self, b: Self) -> Self {
        Self::of(Ty::BOOL, Form::Binary(Binary::And), &[a, b])
    }

    fn op_or(a: Self, b: Self) -> Self {
        Self::of(Ty::BOOL, Form::Binary(Binary::Or), &[a, b])
    }

    fn op_not(mask: Self) -> Self {
        Self::of(Ty::BOOL, Form::Unary(Unary::Not), &[mask])
    }

    fn op_select(mask: Self, yes: Self, no: Self) -> Self {
        match yes.id == no.id {
            true => yes,
            false => Self::of(yes.node().ty, Form::Builtin(Builtin::Select), &[mask, yes, no]),
        }
    }

    fn op_case(mask: Self, yes: Self, no: Self) -> Self {
        Self::of(Ty::FLOAT, Form::Case, &[mask, yes, no])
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
