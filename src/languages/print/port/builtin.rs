//! The built-in functions, and what stands for one that the target lacks.

use super::function::Writer;
use super::operator::infix;
use super::types::UINT;
use super::value::Value;
use crate::ir::Language::{Glsl, Godot, Hlsl, Metal, Wgsl};
use crate::ir::Op;
use crate::ir::module::{Binary, Builtin, Grain, Packing, Scalar, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::operations::{Operand, operation};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// GLSL 3.30 has its packing functions only through this.
const PACKING: &str = "#if !defined(GL_ES) && __VERSION__ < 420\n\
    #extension GL_ARB_shading_language_packing : enable\n#endif\n";

/// Whether two values are constants whose components pass a test, pair by pair.
fn all_pairs(a: &Value, b: &Value, test: impl Fn(f64, f64) -> bool) -> Option<bool> {
    let (a, b) = (a.known.as_ref()?, b.known.as_ref()?);
    Some((0..a.len().max(b.len())).all(|at| test(a[at % a.len()], b[at % b.len()])))
}

impl Writer<'_> {
    /// The target's choice among four: WGSL's, that of GLSL and Godot, HLSL's, and Metal's.
    pub(super) fn by_target<T>(&self, [wgsl, glsl, hlsl, metal]: [T; 4]) -> T {
        match self.target {
            Wgsl => wgsl,
            Glsl | Godot => glsl,
            Hlsl => hlsl,
            Metal => metal,
        }
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, mut operands: Vec<Value>, ty: &Ty) -> Value {
        let (scalar, len) = (operands[0].scalar(), ty.size());
        let name = match (builtin, self.target) {
            (Builtin::Op(op), _) => return self.operation(op, operands, ty),
            (Builtin::Select, _) => return self.select(operands, ty),
            (Builtin::Radians | Builtin::Degrees, Metal) => {
                let factor =
                    if builtin == Builtin::Radians { 1f64.to_radians() } else { 1f64.to_degrees() };
                return infix(Binary::Mul, operands.remove(0), self.number(scalar, factor), ty);
            }
            (Builtin::Radians, _) => "radians",
            (Builtin::Degrees, _) => "degrees",
            (Builtin::MultiplyAdd, _) if scalar.is_integer() || self.target.is_glsl() => {
                let product = infix(Binary::Mul, operands.remove(0), operands.remove(0), ty);
                return infix(Binary::Add, product, operands.remove(0), ty);
            }
            (Builtin::MultiplyAdd, _) => {
                operands = operands.into_iter().map(|own| self.splat(own, len)).collect();
                self.by_target(["fma", "", "mad", "fma"])
            }
            (Builtin::FaceForward, _) if len == 1 => {
                let normal = self.reusable(operands[0].clone());
                let cosine = infix(Binary::Mul, operands.remove(2), operands.remove(1), ty);
                let faces = infix(Binary::Less, cosine, self.number(scalar, 0.0), &Ty::BOOL);
                let turned = Value::new(Expression::prefix("-", normal.text.clone()), ty);
                return self.select(vec![faces, normal, turned], ty);
            }
            (Builtin::FaceForward, Wgsl) => "faceForward",
            (Builtin::FaceForward, _) => "faceforward",
            (Builtin::All | Builtin::Any, _) if operands[0].ty.size() == 1 => {
                return operands.remove(0);
            }
            (Builtin::All, _) => "all",
            (Builtin::Any, _) => "any",
            (Builtin::Product, Hlsl) => {
                operands.reverse();
                "mul"
            }
            (Builtin::Product, _) => {
                return infix(Binary::Mul, operands.remove(0), operands.remove(0), ty);
            }
            (Builtin::Transpose, _) => "transpose",
            (Builtin::Determinant, _) => "determinant",
            (Builtin::Inverse, Glsl | Godot) => "inverse",
            (Builtin::Inverse, _) => {
                let wide = ty.of(Scalar::F32);
                let matrix = self.convert(operands.remove(0), &wide);
                let inverse =
                    self.helper(&format!("inverse_mat{}", ty.part(0).size()), vec![matrix], &wide);
                return self.convert(inverse, ty);
            }
            (Builtin::Bitcast, _) => return self.bitcast(operands.remove(0), ty),
            (Builtin::Pack(packing), _) => {
                let wide = operands[0].ty.of(Scalar::F32);
                let value = self.convert(operands.remove(0), &wide);
                return self.packing("pack", packing, value, ty);
            }
            (Builtin::Unpack(packing), _) => {
                let value =
                    self.packing("unpack", packing, operands.remove(0), &ty.of(Scalar::F32));
                return self.convert(value, ty);
            }
            (Builtin::Derivative(along, grain), _) => {
                // The GLSL that is written has only the plain ones.
                let has_grain = grain == Grain::Any || self.target != Glsl || self.source == Glsl;
                if let Some(name) = along.name(grain, self.target).filter(|_| has_grain) {
                    return self.applied(&name, operands, ty);
                }
                self.refuse("has no fine or coarse form of this derivative");
                ""
            }
            (Builtin::Effect(_), _) => unreachable!("a module with an effect is not printed"),
            (Builtin::ArrayLength, _) => {
                self.refuse("has no expression for the length of a buffer's array");
                ""
            }
            (
                Builtin::CountOnes
                | Builtin::ReverseBits
                | Builtin::HighestBit
                | Builtin::LowestBit
                | Builtin::ExtractBits
                | Builtin::InsertBits,
                _,
            ) => return self.bits(builtin, operands, ty),
        };
        self.applied(name, operands, ty)
    }

    pub(super) fn operation(&mut self, mut op: Op, mut operands: Vec<Value>, ty: &Ty) -> Value {
        let scalar = operands[0].scalar();
        let len = operands.iter().map(|own| own.ty.size()).max().unwrap_or(1);
        if let Some(value) = self.other_form(op, &operands, len, ty) {
            return value;
        }
        // Limits and edges that are known to be in order need no care, and WGSL refuses the others.
        let (first, strict) = match op {
            Op::Clamp | Op::StrictClamp => (1, Some(Op::StrictClamp)),
            Op::Smoothstep | Op::StrictSmoothstep => (0, Some(Op::StrictSmoothstep)),
            _ => (0, None),
        };
        if let Some(strict) = strict {
            let are_in_order = all_pairs(&operands[first], &operands[first + 1], |a, b| {
                a < b || (a == b && first == 1)
            });
            let is_native = self.source == self.target && are_in_order.is_none();
            if are_in_order == Some(true)
                || is_native
                || (scalar.is_integer() && self.target == Wgsl && are_in_order.is_none())
            {
                op = strict;
            } else if are_in_order == Some(false) && self.target == Wgsl && op != Op::Clamp {
                operands[first] = self.temporary(operands[first].clone(), "limit");
            }
        }
        // wgpu does not fold these, and then finds that literals alone have no type.
        let is_unfolded = matches!(op, Op::Mix | Op::Smoothstep | Op::StrictSmoothstep);
        if self.target == Wgsl
            && is_unfolded
            && len == 1
            && operands.iter().all(|own| own.known.is_some())
        {
            let name = self.ty(ty);
            operands[0] = self.applied(&name, [operands[0].clone()], ty);
        }
        let stays_scalar = self.scalar_operands(op, &operands);
        let spell = |this: &mut Self, operands: Vec<Value>| -> Value {
            let each = operands.into_iter().zip(&stays_scalar).map(|(own, &stays)| Operand {
                scalar: (own.ty.size() < len
                    && (this.target != Metal || op == Op::Mix && scalar == Scalar::F32))
                    .then(|| own.text.clone()),
                text: this.splat(own, if stays { 1 } else { len }).text,
            });
            let spelled: Vec<Operand> = each.collect();
            Value::new(operation(this.spelling(scalar), op, len, &spelled), ty)
        };
        // The operation is first printed with `@`, `@@` and so on for its operands, to count their uses.
        let marked = operands
            .iter()
            .enumerate()
            .map(|(at, own)| Value::new(Expression::Atom("@".repeat(at + 1)), &own.ty));
        let pattern = spell(self, marked.collect()).text.flat();
        self.mention(&pattern);
        let marks = pattern.split(|c| c != '@').filter(|own| !own.is_empty()).count();
        // An operand that the target's form repeats must be evaluated once, so that form becomes a helper.
        if marks > operands.len() || matches!(op, Op::AnySin | Op::AnyCos) {
            self.operation_helper(op, operands, ty, spell)
        } else {
            spell(self, operands)
        }
    }

    /// For each operand of an operation, whether the target takes a scalar there beside vectors.
    fn scalar_operands(&self, op: Op, operands: &[Value]) -> Vec<bool> {
        let is_scalar = |at: usize| operands[at].ty.size() == 1;
        let stays = |at: usize| match (op, at) {
            (Op::Refract, 2) => true,
            (Op::Mod | Op::Rem, 1) => !is_scalar(0) && (self.target != Metal || op == Op::Mod),
            _ if matches!(self.target, Wgsl | Metal) => false,
            (Op::Min | Op::Max, 1) => !is_scalar(0),
            (Op::Clamp | Op::StrictClamp, 1 | 2) => is_scalar(1) && is_scalar(2),
            (Op::Smoothstep | Op::StrictSmoothstep, 0 | 1) => is_scalar(0) && is_scalar(1),
            (Op::Step, 0) => true,
            _ => false,
        };
        (0..operands.len()).map(stays).collect()
    }

    /// An operation that the target has for floats or vectors, but not for these operands.
    fn other_form(&mut self, op: Op, operands: &[Value], len: usize, ty: &Ty) -> Option<Value> {
        let (at, scalar) = (|at: usize| operands[at].clone(), operands[0].scalar());
        Some(match (op, scalar, self.target) {
            (Op::Dot, ..) if len == 1 => infix(Binary::Mul, at(0), at(1), ty),
            (Op::Length, ..) if len == 1 => self.applied("abs", [at(0)], ty),
            (Op::Distance, ..) if len == 1 => {
                self.applied("abs", [infix(Binary::Sub, at(0), at(1), ty)], ty)
            }
            (Op::Normalize, ..) if len == 1 => self.operation(Op::Sign, vec![at(0)], ty),
            (Op::Dot, Scalar::I32 | Scalar::U32, Glsl | Godot | Metal) => {
                let products =
                    self.reusable(infix(Binary::Mul, at(0), at(1), &Ty::Number(scalar, len)));
                (0..len).map(|at| products.part(at)).reduce(|a, b| infix(Binary::Add, a, b, ty))?
            }
            (Op::CopySign, _, Wgsl | Glsl | Hlsl | Godot) => {
                let bits = Ty::Number(Scalar::U32, len);
                let [size, sign] = [(0, 0x7fff_ffff), (1, 0x8000_0000_u32)].map(|(own, mask)| {
                    let (value, mask) =
                        (self.splat(at(own), len), self.number(Scalar::U32, mask.into()));
                    let value = self.bitcast(value, &bits);
                    self.binary(Binary::BitAnd, value, mask, &bits)
                });
                self.bitcast(infix(Binary::BitOr, size, sign, &bits), ty)
            }
            (Op::Abs, Scalar::U32, _) => at(0),
            (Op::Sign, Scalar::U32, _) => {
                let one = self.number(scalar, 1.0);
                self.operation(Op::Min, vec![at(0), one], ty)
            }
            (Op::Sign, Scalar::I32, Metal) => {
                let [low, high] = [-1.0, 1.0].map(|limit| self.number(scalar, limit));
                self.operation(Op::StrictClamp, vec![at(0), low, high], ty)
            }
            (Op::Sign, Scalar::I32, _) => self.applied("sign", [at(0)], ty),
            (Op::QuantizeToHalf, _, Glsl | Godot | Metal) if len > 1 => {
                self.by_parts(ty, vec![at(0)], |this, own| this.operation(op, own, &ty.part(0)))
            }
            (Op::QuantizeToHalf, _, Glsl) => {
                self.text.directives.insert(PACKING);
                return None;
            }
            _ => return None,
        })
    }

    fn bitcast(&mut self, value: Value, ty: &Ty) -> Value {
        let (from, to) = (value.scalar(), ty.scalar().unwrap_or_default());
        let name: String = match (self.target, from, to) {
            _ if from == to => return value,
            (_, Scalar::F16, _) => {
                let wide = value.ty.of(Scalar::F32);
                let value = self.convert(value, &wide);
                return self.bitcast(value, ty);
            }
            (_, _, Scalar::F16) => {
                let value = self.bitcast(value, &ty.of(Scalar::F32));
                return self.convert(value, ty);
            }
            (Wgsl, ..) => format!("bitcast<{}>", self.ty(ty)),
            (Metal, ..) => format!("as_type<{}>", self.ty(ty)),
            (Hlsl, ..) => format!("as{}", self.ty(&ty.part(0))),
            (_, Scalar::F32, Scalar::I32) => "floatBitsToInt".into(),
            (_, Scalar::F32, _) => "floatBitsToUint".into(),
            (_, Scalar::I32, Scalar::F32) => "intBitsToFloat".into(),
            (_, _, Scalar::F32) => "uintBitsToFloat".into(),
            _ => self.ty(ty),
        };
        self.applied(&name, [value], ty)
    }

    /// Packs floats into an integer, or unpacks them: `verb` is `pack` or `unpack`.
    fn packing(&mut self, verb: &str, packing: Packing, value: Value, ty: &Ty) -> Value {
        let (kind, layout) = match packing {
            Packing::Unorm4x8 => ("Unorm", "4x8"),
            Packing::Snorm4x8 => ("Snorm", "4x8"),
            Packing::Unorm2x16 => ("Unorm", "2x16"),
            Packing::Snorm2x16 => ("Snorm", "2x16"),
            Packing::Half2x16 => ("Half", "2x16"),
        };
        let lower = kind.to_lowercase();
        let name = match self.target {
            Wgsl => format!("{verb}{layout}{}", lower.replace("half", "float")),
            Glsl | Godot if layout == "2x16" => {
                self.text.directives.extend((self.target == Glsl).then_some(PACKING));
                format!("{verb}{kind}{layout}")
            }
            Metal if packing == Packing::Half2x16 => {
                let halves = Ty::Number(Scalar::F16, 2);
                let value = if verb == "pack" { self.convert(value, &halves) } else { value };
                return match verb {
                    "pack" => self.applied("as_type<uint>", [value], ty),
                    _ => {
                        let value = self.applied("as_type<half2>", [value], &halves);
                        self.convert(value, ty)
                    }
                };
            }
            Metal if verb == "pack" => format!("pack_float_to_{lower}{layout}"),
            Metal => format!("unpack_{lower}{layout}_to_float"),
            _ => return self.helper(&format!("{verb}_{lower}{layout}"), vec![value], ty),
        };
        self.applied(&name, [value], ty)
    }

    /// The functions of an integer's bits. GLSL has them only from 4.00 and ES 3.10 on.
    fn bits(&mut self, builtin: Builtin, mut operands: Vec<Value>, ty: &Ty) -> Value {
        let is_signed = operands[0].scalar() == Scalar::I32;
        let (names, helper) = match builtin {
            Builtin::CountOnes => (["countOneBits", "", "countbits", "popcount"], "count_ones"),
            Builtin::ReverseBits => {
                (["reverseBits", "", "reversebits", "reverse_bits"], "reversed_bits")
            }
            Builtin::HighestBit if is_signed => {
                (["firstLeadingBit", "", "", ""], "highest_signed_bit")
            }
            Builtin::HighestBit => (["firstLeadingBit", "", "firstbithigh", ""], "highest_bit"),
            Builtin::LowestBit => (["firstTrailingBit", "", "firstbitlow", ""], "lowest_bit"),
            Builtin::ExtractBits if is_signed => (["extractBits", "", "", ""], "signed_bit_field"),
            Builtin::ExtractBits => (["extractBits", "", "", ""], "bit_field"),
            _ => (["insertBits", "", "", ""], "with_bit_field"),
        };
        let name = self.by_target(names);
        if matches!(self.target, Wgsl | Metal) && !name.is_empty() {
            // WGSL refuses constants for a field that passes the last bit.
            if let [_, .., offset, count] = &mut operands[..]
                && all_pairs(offset, count, |a, b| a + b > 32.0) == Some(true)
            {
                *count = self.temporary(count.clone(), "count");
            }
            return self.applied(name, operands, ty);
        }
        let unsigned = |this: &mut Self, own: Value| {
            let ty = own.ty.of(Scalar::U32);
            match &own.known {
                Some(all) if all.iter().any(|x| *x < 0.0) => this.literal(
                    &ty,
                    &all.iter().map(|&x| f64::from(x as i32 as u32)).collect::<Vec<f64>>(),
                ),
                _ => this.convert(own, &ty),
            }
        };
        let operands: Vec<Value> = operands.into_iter().map(|own| unsigned(self, own)).collect();
        let result = match name {
            "" => self.by_parts(&ty.of(Scalar::U32), operands, |this, own| {
                this.helper(helper, own, &UINT)
            }),
            _ => self.applied(name, operands, &ty.of(Scalar::U32)),
        };
        self.convert(result, ty)
    }
}
