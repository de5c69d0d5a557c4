//! The languages' built-in functions: which language has which, and what each means.

use super::Resolver;
use super::bits::OnBits;
use super::composed::Composed;
use super::term::Term;
use crate::ir::effort::Walk;
use crate::ir::module::{Action, Along, Binary, Builtin, Exit, Grain, Scalar, Ty, Unary};
use crate::ir::{Language, Op};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{LIBRARY, TypeName};
use std::format;
use std::vec::Vec;

/// What a language's built-in function does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intrinsic {
    Op(Op),
    /// One that a module has, on this many floats or vectors of them.
    OnFloats(Builtin, usize),
    Composed(Composed),
    OnBits(OnBits),
    /// An operator on each component.
    Operator(Binary),
    Not,
    /// `all` or `any`.
    Reduce(Builtin),
    /// A choice, with the positions of the condition and of the values for true and for false.
    Choose([usize; 3]),
    Mul,
    OfMatrix(Builtin),
    OuterProduct,
    /// A function that also writes its last arguments.
    Modf,
    Frexp,
    SinCos,
    ArrayLength,
    Clip,
    Discard,
}

impl Intrinsic {
    /// The function that a language has under this name.
    pub fn named(name: &str, language: Language) -> Option<Self> {
        use Composed as C;
        use Language::{Glsl, Godot, Hlsl, Metal, Wgsl};

        let op = |op: Op| Some(Self::Op(op));
        let composed = |composed: Composed| Some(Self::Composed(composed));
        let operator = |operator: Binary| Some(Self::Operator(operator));
        match (name, if language == Godot { Glsl } else { language }) {
            ("abs", _) | ("fabs", Metal) => op(Op::Abs),
            ("min", _) | ("fmin", Metal) => op(Op::Min),
            ("max", _) | ("fmax", Metal) => op(Op::Max),
            ("clamp", Glsl | Metal) => op(Op::StrictClamp),
            ("clamp", _) => op(Op::Clamp),
            // GLSL has none, but wherever it is used it is defined as this.
            ("saturate", _) => op(Op::Saturate),
            ("sign", _) => op(Op::Sign),
            ("floor", _) => op(Op::Floor),
            ("ceil", _) => op(Op::Ceil),
            ("trunc", _) => op(Op::Trunc),
            ("round", Metal) => composed(C::RoundAway),
            ("round", _) | ("roundEven", Glsl) | ("rint", Metal) => op(Op::Round),
            ("frac", Hlsl) | ("fract", Glsl | Wgsl | Metal) => op(Op::Fract),
            ("mod", Glsl) => op(Op::Mod),
            ("fmod", Hlsl | Metal) => op(Op::Rem),
            ("lerp", Hlsl) | ("mix", Glsl | Wgsl | Metal) => op(Op::Mix),
            ("step", _) => op(Op::Step),
            ("smoothstep", Glsl | Metal) => op(Op::StrictSmoothstep),
            ("smoothstep", _) => op(Op::Smoothstep),
            ("sqrt", _) => op(Op::Sqrt),
            ("inversesqrt", Glsl) | ("inverseSqrt", Wgsl) | ("rsqrt", Hlsl | Metal) => {
                op(Op::InverseSqrt)
            }
            ("pow", _) | ("powr", Metal) => op(Op::GpuPow),
            ("exp", _) => op(Op::Exp),
            ("exp2", _) => op(Op::Exp2),
            ("log", _) => op(Op::Log),
            ("log2", _) => op(Op::Log2),
            ("sin", _) => op(Op::Sin),
            ("cos", _) => op(Op::Cos),
            ("tan", _) => op(Op::Tan),
            ("asin", _) => op(Op::Asin),
            ("acos", _) => op(Op::Acos),
            ("atan", _) => op(Op::Atan),
            ("atan2", Wgsl | Hlsl | Metal) => op(Op::Atan2),
            ("sinh", _) => op(Op::Sinh),
            ("cosh", _) => op(Op::Cosh),
            ("tanh", _) => op(Op::Tanh),
            ("asinh", _) => op(Op::Asinh),
            ("acosh", _) => op(Op::Acosh),
            ("atanh", _) => op(Op::Atanh),
            ("quantizeToF16", Wgsl) => op(Op::QuantizeToHalf),
            ("dot", _) => op(Op::Dot),
            ("cross", _) => op(Op::Cross),
            ("length", _) => op(Op::Length),
            ("distance", _) => op(Op::Distance),
            ("normalize", _) => op(Op::Normalize),
            ("reflect", _) => op(Op::Reflect),
            ("refract", _) => op(Op::Refract),

            ("copysign", Metal) => op(Op::CopySign),

            ("radians", _) => Some(Self::OnFloats(Builtin::Radians, 1)),
            ("degrees", _) => Some(Self::OnFloats(Builtin::Degrees, 1)),
            ("fma", _) => Some(Self::OnFloats(Builtin::MultiplyAdd, 3)),
            ("faceforward", _) | ("faceForward", Wgsl) => {
                Some(Self::OnFloats(Builtin::FaceForward, 3))
            }
            ("rcp", Hlsl) => composed(C::Reciprocal),
            ("mad", Hlsl) => composed(C::MultiplyAdd),
            ("log10", Hlsl | Metal) => composed(C::Log10),
            ("exp10", Metal) => composed(C::Exp10),
            ("ldexp", _) => composed(C::Ldexp),
            ("lit", Hlsl) => composed(C::Lit),
            ("dst", Hlsl) => composed(C::Dst),
            ("fdim", Metal) => composed(C::PositiveDifference),
            ("divide", Metal) => operator(Binary::Div),
            ("sinpi", Metal) => composed(C::OfHalfTurns(Op::Sin)),
            ("cospi", Metal) => composed(C::OfHalfTurns(Op::Cos)),
            ("tanpi", Metal) => composed(C::OfHalfTurns(Op::Tan)),
            ("median3" | "fmedian3", Metal) => composed(C::Median),

            ("length_squared", Metal) => composed(C::LengthSquared),
            ("distance_squared", Metal) => composed(C::DistanceSquared),
            ("min3" | "fmin3", Metal) => composed(C::OfThree(Op::Min)),
            ("max3" | "fmax3", Metal) => composed(C::OfThree(Op::Max)),

            ("isnan", _) => composed(C::IsNan),
            ("isinf", _) => composed(C::IsInfinite),
            ("isfinite", Hlsl | Metal) => composed(C::IsFinite),

            ("lessThan", Glsl) => operator(Binary::Less),
            ("lessThanEqual", Glsl) => operator(Binary::AtMost),
            ("greaterThan", Glsl) => operator(Binary::Greater),
            ("greaterThanEqual", Glsl) => operator(Binary::AtLeast),
            ("equal", Glsl) => operator(Binary::Equal),
            ("notEqual", Glsl) => operator(Binary::Unequal),
            ("matrixCompMult", Glsl) => operator(Binary::Mul),
            ("and", Hlsl) => operator(Binary::And),
            ("or", Hlsl) => operator(Binary::Or),
            ("not", Glsl) => Some(Self::Not),
            ("all", _) => Some(Self::Reduce(Builtin::All)),
            ("any", _) => Some(Self::Reduce(Builtin::Any)),
            ("select", Wgsl | Metal) => Some(Self::Choose([2, 1, 0])),
            ("select", Hlsl) => Some(Self::Choose([0, 1, 2])),

            ("mul", Hlsl) => Some(Self::Mul),
            ("transpose", _) => Some(Self::OfMatrix(Builtin::Transpose)),
            ("determinant", _) => Some(Self::OfMatrix(Builtin::Determinant)),
            ("inverse", Glsl) => Some(Self::OfMatrix(Builtin::Inverse)),
            ("outerProduct", Glsl) => Some(Self::OuterProduct),
            ("modf", _) => Some(Self::Modf),
            ("sincos", Hlsl | Metal) => Some(Self::SinCos),
            ("arrayLength", Wgsl) => Some(Self::ArrayLength),
            ("frexp", _) => Some(Self::Frexp),
            ("clip", Hlsl) => Some(Self::Clip),
            ("discard_fragment", Metal) => Some(Self::Discard),
            (_, language) => {
                let derivative = derivative(name).map(|builtin| Self::OnFloats(builtin, 1));
                derivative.or_else(|| OnBits::named(name, language).map(Self::OnBits))
            }
        }
    }

    /// Whether its arguments after the first are variables that it writes.
    pub fn writes_arguments(self) -> bool {
        matches!(self, Self::Modf | Self::Frexp | Self::SinCos)
    }
}

/// Whether the built-in function or method of this name may write its argument at this position. A
/// method's object counts as the first.
pub fn writes_argument(name: &str, position: usize, language: Language) -> bool {
    let name = name.trim_start_matches(LIBRARY);
    let is_output = position > 0
        && (name == "GetDimensions"
            || Intrinsic::named(name, language).is_some_and(Intrinsic::writes_arguments));
    // The last argument of an `Interlocked` function or method gets the old value.
    is_output || position > 1 && name.starts_with("Interlocked")
}

/// The derivative that any language has under this name.
fn derivative(name: &str) -> Option<Builtin> {
    if !name.starts_with(['d', 'f']) {
        return None;
    }
    let grains =
        |along: Along| [Grain::Any, Grain::Fine, Grain::Coarse].map(|grain| (along, grain));
    let mut all = [Along::X, Along::Y, Along::Both].into_iter().flat_map(grains);
    let (along, grain) = all.find(|&(along, grain)| {
        Language::ALL.iter().any(|&language| along.name(grain, language).as_deref() == Some(name))
    })?;
    Some(Builtin::Derivative(along, grain))
}

impl Resolver<'_> {
    /// Calls a built-in. `template` is the type in its angle brackets.
    pub(super) fn intrinsic(
        &mut self,
        name: &str,
        intrinsic: Intrinsic,
        template: Option<&TypeName>,
        values: Vec<Term>,
    ) -> Result<Term> {
        let is_bool = |at: usize| values[at].ty.scalar() == Some(Scalar::Bool);
        let own = |at: usize| values[at].clone();
        match (intrinsic, values.len()) {
            (Intrinsic::Op(Op::Atan), 2) => self.operation(Op::Atan2, values),
            (Intrinsic::Op(Op::Mix), 3) if !self.converts_implicitly() && is_bool(2) => {
                self.select(own(2), own(1), own(0))
            }
            (Intrinsic::Op(op), count)
                if count == op.arity()
                    && self.language() == Language::Hlsl
                    && values.iter().any(|own| matches!(own.ty, Ty::Matrix(..))) =>
            {
                self.row_by_row(op, values)
            }
            (Intrinsic::Op(op), count) if count == op.arity() => self.operation(op, values),
            (Intrinsic::OnFloats(builtin, arity), count) if count == arity => {
                let (operands, ty) = self.unified(values, Scalar::F32)?;
                let operands = self.each(operands, |this, operand| this.cast(operand, &ty))?;
                Ok(self.built_in_call(builtin, ty, operands))
            }
            (Intrinsic::Composed(composed), count) if count == composed.arity() => {
                self.composed(composed, values)
            }
            (Intrinsic::OnBits(on_bits), count) if count == on_bits.arity() => {
                self.on_bits(on_bits, template, values)
            }
            (Intrinsic::Operator(operator), 2) if matches!(values[0].ty, Ty::Matrix(..)) => {
                self.per_element(operator, own(0), own(1))
            }
            (Intrinsic::Operator(operator), 2) => self.per_component(operator, own(0), own(1)),
            (Intrinsic::Not, 1) => self.unary(Unary::Not, own(0)),
            (Intrinsic::Reduce(reduction), 1) => self.reduce(reduction, own(0)),
            (Intrinsic::Choose([condition, yes, no]), 3) => {
                // The operands are evaluated in the order in which they are written.
                let has_effects = values.iter().any(|value| self.has_effects(value));
                let values = self.each(values, |this, own| {
                    if has_effects { this.saved("value", own) } else { Ok(own) }
                })?;
                self.select(values[condition].clone(), values[yes].clone(), values[no].clone())
            }
            (Intrinsic::Mul, 2) => self.product(own(1), own(0)),
            (Intrinsic::OfMatrix(builtin), 1) => self.of_matrix(builtin, own(0)),
            (Intrinsic::OuterProduct, 2) => self.outer_product(own(0), own(1)),
            (Intrinsic::Modf, 1 | 2) => self.modf(own(0), values.get(1).cloned()),
            (Intrinsic::Frexp, 1 | 2) => self.frexp(own(0), values.get(1).cloned()),
            (Intrinsic::SinCos, 2 | 3) => self.sincos(own(0), &values[1..]),
            (Intrinsic::ArrayLength, 1) if matches!(values[0].ty, Ty::Array(..)) => {
                Ok(self.built_in_call(Builtin::ArrayLength, Ty::Number(Scalar::U32, 1), values))
            }
            (Intrinsic::Clip, 1) => {
                let negative =
                    self.per_component(Binary::Less, own(0), self.integer_literal(0, None))?;
                let condition = self.reduce(Builtin::Any, negative)?;
                let (discard, _) = self.collecting(Self::discard)?;
                self.emit(Action::If(condition.expr, discard, Vec::new())).map(|()| self.void())
            }
            (Intrinsic::Discard, 0) => self.discard(),
            (Intrinsic::ArrayLength, 1) => {
                self.refuse("only a buffer's array has a length to ask for")
            }
            (_, 1) => self.refuse(format!("`{name}` does not take 1 argument")),
            (_, count) => self.refuse(format!("`{name}` does not take {count} arguments")),
        }
    }

    fn discard(&mut self) -> Result<Term> {
        self.frame.has_effects = true;
        self.emit(Action::Leave(Exit::Discard, None)).map(|()| self.void())
    }

    /// An operation, with the types that a shader gives it.
    pub(super) fn operation(&mut self, op: Op, mut operands: Vec<Term>) -> Result<Term> {
        use Op::{
            Abs, Clamp, Cross, Distance, Dot, Length, Max, Min, Reflect, Refract, Sign, StrictClamp,
        };

        let takes_integers = matches!(op, Abs | Sign | Min | Max | Clamp | StrictClamp | Dot);
        let ratio = if op == Refract { operands.pop() } else { None };
        let (operands, ty) =
            self.unified(operands, if takes_integers { Scalar::I32 } else { Scalar::F32 })?;
        let scalar = ty.part(0);
        let (ty, mut operands) = match op {
            Reflect | Refract if ty == scalar => {
                return self.refuse("only vectors can be reflected or refracted");
            }
            Cross => {
                let ty = Ty::Number(scalar.scalar().unwrap_or_default(), 3);
                (ty.clone(), self.each(operands, |this, operand| this.convert(operand, &ty))?)
            }
            Dot | Distance | Reflect | Refract => {
                (ty.clone(), self.each(operands, |this, operand| this.cast(operand, &ty))?)
            }
            _ => (ty, operands),
        };
        operands.extend(ratio.map(|ratio| self.convert(ratio, &scalar)).transpose()?);
        let ty = if matches!(op, Dot | Length | Distance) { scalar } else { ty };
        let result = self.built_in_call(Builtin::Op(op), ty, operands);
        let gives_integers = op == Sign && self.language() == Language::Hlsl;
        Ok(if gives_integers { self.with_scalar(result, Scalar::I32) } else { result })
    }
}
