//! The languages' built-in functions: which language has which, and what each means.

use super::Lowering;
use super::composed::Composed;
use super::value::{Lowered, Whole};
use crate::ir::Language;
use crate::ir::Op;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Binary, Exit, Expr, Unary};
use crate::languages::read::ty::{Element, Ty};
use std::format;

/// What a built-in function does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    /// An operation of the program.
    Op(Op),
    Composed(Composed),
    /// An operator on each component.
    Operator(Binary),
    Not,
    /// `all` for `And`, and `any` for `Or`.
    Reduce(Op),
    /// A choice, with the positions of the condition and of the values for true and for false.
    Choose([usize; 3]),
    Mul,
    Transpose,
    Determinant,
    Inverse,
    OuterProduct,
    /// A function that also writes its last arguments.
    Modf,
    SinCos,
    ArrayLength,
    /// A run of an unsigned integer's bits.
    ExtractBits,
    Derivative,
    Clip,
    Discard,
    /// A function of the bits of a float or an integer.
    Bits,
    /// A function that writes memory, or waits for other threads.
    Memory,
}

impl Builtin {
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

            ("radians", _) => composed(C::Radians),
            ("degrees", _) => composed(C::Degrees),
            ("rcp", Hlsl) => composed(C::Reciprocal),
            ("fma", _) | ("mad", Hlsl) => composed(C::MultiplyAdd),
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
            ("faceforward", _) | ("faceForward", Wgsl) => composed(C::FaceForward),
            ("length_squared", Metal) => composed(C::LengthSquared),
            ("distance_squared", Metal) => composed(C::DistanceSquared),
            ("min3" | "fmin3", Metal) => composed(C::OfThree(Op::Min)),
            ("max3" | "fmax3", Metal) => composed(C::OfThree(Op::Max)),
            ("copysign", Metal) => composed(C::CopySign),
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
            ("all", _) => Some(Self::Reduce(Op::And)),
            ("any", _) => Some(Self::Reduce(Op::Or)),
            ("select", Wgsl | Metal) => Some(Self::Choose([2, 1, 0])),
            ("select", Hlsl) => Some(Self::Choose([0, 1, 2])),

            ("mul", Hlsl) => Some(Self::Mul),
            ("transpose", _) => Some(Self::Transpose),
            ("determinant", _) => Some(Self::Determinant),
            ("inverse", Glsl) => Some(Self::Inverse),
            ("outerProduct", Glsl) => Some(Self::OuterProduct),
            ("modf", _) => Some(Self::Modf),
            ("sincos", Hlsl | Metal) => Some(Self::SinCos),
            ("arrayLength", Wgsl) => Some(Self::ArrayLength),
            ("extractBits", Wgsl) | ("bitfieldExtract", Glsl) => Some(Self::ExtractBits),
            ("clip", Hlsl) => Some(Self::Clip),
            ("discard_fragment", Metal) => Some(Self::Discard),
            _ if is_derivative(name) => Some(Self::Derivative),
            _ if works_on_memory(name) => Some(Self::Memory),
            _ => works_on_bits(name).then_some(Self::Bits),
        }
    }
}

fn is_derivative(name: &str) -> bool {
    let suffixes = ["Fine", "Coarse", "_fine", "_coarse"];
    let stem = suffixes.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    ["fwidth", "dFdx", "dFdy", "dpdx", "dpdy", "ddx", "ddy", "dfdx", "dfdy"].contains(&stem)
}

fn works_on_memory(name: &str) -> bool {
    let is_atomic = ["atomic", "Interlocked"].iter().any(|start| name.starts_with(start));
    is_atomic
        || ["textureStore", "imageStore", "barrier"].contains(&name)
        || name.contains("Barrier")
}

fn works_on_bits(name: &str) -> bool {
    const NAMES: &str = "bitcast as_type asfloat asint asuint f16tof32 f32tof16 frexp countbits \
        reversebits firstbithigh firstbitlow bitCount findLSB findMSB insertBits \
        reverseBits countOneBits countLeadingZeros countTrailingZeros firstLeadingBit \
        firstTrailingBit floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat \
        bitfieldInsert bitfieldReverse";
    let packs = name.trim_start_matches("un").starts_with("pack")
        && (name.contains("4x8") || name.contains("2x16"));
    packs || NAMES.split_whitespace().any(|known| known == name)
}

impl Lowering<'_> {
    /// Calls a built-in. `values` are those of `arguments`.
    pub(super) fn builtin(
        &mut self,
        name: &str,
        builtin: Builtin,
        arguments: &[Expr],
        values: &[Lowered],
    ) -> Result<Lowered> {
        match (builtin, values) {
            (Builtin::Op(Op::Atan), [_, _]) => self.apply(Op::Atan2, values),
            (Builtin::Op(Op::Mix), [no, yes, by])
                if !self.is_lenient() && self.shape(by)?.0 == Element::Bool =>
            {
                self.choose(by.clone(), yes.clone(), no.clone())
            }
            (Builtin::Op(op), _) if values.len() == op.arity() => self.operation(op, values),
            (Builtin::Composed(composed), _) if values.len() == composed.arity() => {
                self.composed(composed, values)
            }
            (Builtin::Operator(Binary::Mul), [a, b]) => {
                self.per_column(Binary::Mul, a.clone(), b.clone())
            }
            (Builtin::Operator(operator), [a, b]) => {
                self.elementwise(operator, a.clone(), b.clone())
            }
            (Builtin::Not, [x]) => self.unary(Unary::Not, x.clone()),
            (Builtin::Reduce(op), [x]) => {
                let scalars = self.scalars(x)?;
                self.reduce(op, scalars).map(Lowered::Bool)
            }
            (Builtin::Choose(order), [_, _, _]) => {
                let [condition, yes, no] = order.map(|index| values[index].clone());
                self.choose(condition, yes, no)
            }
            (Builtin::Mul, [a, b]) => self.product(b.clone(), a.clone()),
            (Builtin::Transpose, [matrix]) => self.transpose(matrix),
            (Builtin::Determinant, [matrix]) => self.determinant(matrix),
            (Builtin::Inverse, [matrix]) => self.inverse(matrix),
            (Builtin::OuterProduct, [column, row]) => self.outer_product(column, row),
            (Builtin::Modf, [x, rest @ ..]) if rest.len() <= 1 => self.modf(x, arguments.get(1)),
            (Builtin::SinCos, [_, _] | [_, _, _]) => {
                let (sine, cosine) =
                    (self.apply(Op::Sin, &values[..1])?, self.apply(Op::Cos, &values[..1])?);
                for (target, value) in arguments[1..].iter().rev().zip([cosine, sine.clone()]) {
                    self.write_to(target, value)?;
                }
                Ok(sine)
            }
            (Builtin::ArrayLength, [Lowered::Pointer(array)]) => {
                let array = self.read_lazily(array)?;
                self.array_length(&array)
            }
            (Builtin::ExtractBits, [x, offset, Lowered::Int(Whole::Known(count @ 0..32), _)])
                if self.shape(x)?.0 == Element::Uint =>
            {
                let shifted = self.elementwise(Binary::ShiftRight, x.clone(), offset.clone())?;
                self.elementwise(Binary::BitAnd, shifted, Lowered::int((1 << count) - 1))
            }
            (Builtin::Derivative, [x]) => self.derivative(name, x),
            (Builtin::Clip, [x]) => {
                let negative = self.elementwise(Binary::Less, x.clone(), Lowered::int(0))?;
                let negative = self.scalars(&negative)?;
                let mask = self.reduce(Op::Or, negative)?;
                self.branch(mask, |this, holds| if holds { this.discard() } else { Ok(()) })?;
                Ok(Lowered::Void)
            }
            (Builtin::Discard, []) => self.discard().map(|()| Lowered::Void),
            (Builtin::Bits | Builtin::ExtractBits, _) => self.refuse(format!(
                "`{name}` works on bits, and only integers used as numbers are read"
            )),
            (Builtin::Memory, _) => self
                .refuse(format!("`{name}` works on memory that threads share, which is not read")),
            _ => self.refuse(format!(
                "`{name}` does not take {} argument{}",
                values.len(),
                if values.len() == 1 { "" } else { "s" }
            )),
        }
    }

    fn discard(&mut self) -> Result<()> {
        self.touch_outside()?;
        self.jump(Exit::Discard, Lowered::Void)
    }

    pub(super) fn write_to(&mut self, target: &Expr, value: Lowered) -> Result<()> {
        let location = self.locate(target)?;
        self.write(&location, value, "").map(drop)
    }

    /// An operation of the program, with the types that a shader gives it.
    fn operation(&mut self, op: Op, operands: &[Lowered]) -> Result<Lowered> {
        let (scalar, _) = self.common(operands)?;
        match op {
            Op::Abs | Op::Sign | Op::Min | Op::Max | Op::Clamp | Op::StrictClamp
                if scalar != Element::Float =>
            {
                self.per_component(operands, |this, parts| {
                    this.on_whole_numbers(op, &parts, scalar.max(Element::Int))
                })
            }
            // With its limits in order, every language's `clamp` is the same.
            Op::Clamp => {
                let (ids, len) = self.floats(operands)?;
                let op = if self.graph.are_in_order(ids[1], ids[2]) { Op::StrictClamp } else { op };
                Ok(Lowered::Float(self.graph.op(op, &ids), len))
            }
            // GLSL rounds to a half only by packing, so each component gets its own operation.
            Op::QuantizeToHalf => {
                self.per_component(operands, |this, parts| this.apply(op, &parts))
            }
            Op::Sign if self.language() == Language::Hlsl => self
                .per_component(operands, |this, parts| {
                    this.on_whole_numbers(op, &parts, Element::Int)
                }),
            Op::Dot if scalar != Element::Float && !self.is_lenient() => {
                let dot = self.dot(&operands[0], &operands[1])?;
                self.scalar_as(dot, scalar)
            }
            Op::Dot => self.dot(&operands[0], &operands[1]),
            Op::Length | Op::Distance => {
                let (ids, _) = self.floats(operands)?;
                Ok(Lowered::Float(self.graph.op(op, &ids), 1))
            }
            Op::Cross => {
                let ty = Ty::Number(Element::Float, 3);
                let operands =
                    self.each(operands, |this, operand| this.convert(operand.clone(), &ty))?;
                self.apply(op, &operands)
            }
            Op::Reflect | Op::Refract if self.common(&operands[..2])?.1 == 1 => {
                self.refuse("only vectors can be reflected or refracted")
            }
            Op::Refract => {
                let eta = self.convert(operands[2].clone(), &Ty::FLOAT)?;
                self.apply(op, &[operands[0].clone(), operands[1].clone(), eta])
            }
            _ => self.apply(op, operands),
        }
    }

    /// An operation on scalars whose result is an integer.
    fn on_whole_numbers(
        &mut self,
        op: Op,
        operands: &[Lowered],
        scalar: Element,
    ) -> Result<Lowered> {
        let known = |index: usize| match operands.get(index) {
            Some(Lowered::Int(Whole::Known(value), _)) => Some(*value),
            _ => None,
        };
        let value = match (op, known(0), known(1), known(2)) {
            (Op::Abs, Some(x), ..) => x.wrapping_abs(),
            (Op::Sign, Some(x), ..) => x.signum(),
            (Op::Min, Some(a), Some(b), _) => a.min(b),
            (Op::Max, Some(a), Some(b), _) => a.max(b),
            (Op::Clamp, Some(x), Some(low), Some(high)) => x.max(low).min(high),
            (Op::StrictClamp, Some(x), Some(low), Some(high)) if low <= high => x.clamp(low, high),
            _ => {
                let (ids, _) = self.floats(operands)?;
                return Ok(Lowered::Int(Whole::Node(self.graph.op(op, &ids)), scalar));
            }
        };
        Ok(self.wrapped(value, scalar))
    }
}
