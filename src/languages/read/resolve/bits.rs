//! The built-ins that work on the bits of integers and floats.

use super::Resolver;
use super::composed::{Operand, formula};
use super::term::Term;
use crate::ir::effort::Walk;
use crate::ir::module::Scalar::{self, F16, F32, I32, U32};
use crate::ir::module::{Binary, Builtin, Expr, Kind, Packing, Ty};
use crate::ir::{Language, Op};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::TypeName;
use std::format;
use std::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnBits {
    /// The same bits as this scalar, or as the type in angle brackets.
    Cast(Option<Scalar>),
    /// One that a module has, and the scalar that the language gives its result, if not the operand's.
    Each(Builtin, Option<Scalar>),
    LeadingZeros,
    TrailingZeros,
    Extract,
    Insert,
    Pack(Packing),
    Unpack(Packing),
    /// HLSL's conversions of each component to the bits of a half, and back.
    ToHalves,
    FromHalves,
}

impl OnBits {
    pub fn named(name: &str, language: Language) -> Option<Self> {
        use Builtin::{CountOnes, HighestBit, LowestBit, ReverseBits};
        use Language::{Glsl, Hlsl, Metal, Wgsl};

        Some(match (name, language) {
            ("bitcast", Wgsl) | ("as_type", Metal) => Self::Cast(None),
            ("asfloat", Hlsl) | ("intBitsToFloat" | "uintBitsToFloat", Glsl) => {
                Self::Cast(Some(F32))
            }
            ("asint", Hlsl) | ("floatBitsToInt", Glsl) => Self::Cast(Some(I32)),
            ("asuint", Hlsl) | ("floatBitsToUint", Glsl) => Self::Cast(Some(U32)),
            ("countOneBits", Wgsl) | ("popcount", Metal) => Self::Each(CountOnes, None),
            ("countbits", Hlsl) => Self::Each(CountOnes, Some(U32)),
            ("bitCount", Glsl) => Self::Each(CountOnes, Some(I32)),
            ("reverseBits", Wgsl)
            | ("bitfieldReverse", Glsl)
            | ("reversebits", Hlsl)
            | ("reverse_bits", Metal) => Self::Each(ReverseBits, None),
            ("firstLeadingBit", Wgsl) => Self::Each(HighestBit, None),
            ("firstbithigh", Hlsl) => Self::Each(HighestBit, Some(U32)),
            ("findMSB", Glsl) => Self::Each(HighestBit, Some(I32)),
            ("firstTrailingBit", Wgsl) => Self::Each(LowestBit, None),
            ("firstbitlow", Hlsl) => Self::Each(LowestBit, Some(U32)),
            ("findLSB", Glsl) => Self::Each(LowestBit, Some(I32)),
            ("countLeadingZeros", Wgsl) | ("clz", Metal) => Self::LeadingZeros,
            ("countTrailingZeros", Wgsl) | ("ctz", Metal) => Self::TrailingZeros,
            ("extractBits", Wgsl) | ("bitfieldExtract", Glsl) | ("extract_bits", Metal) => {
                Self::Extract
            }
            ("insertBits", Wgsl) | ("bitfieldInsert", Glsl) | ("insert_bits", Metal) => {
                Self::Insert
            }
            ("f32tof16", Hlsl) => Self::ToHalves,
            ("f16tof32", Hlsl) => Self::FromHalves,
            _ => {
                let (packs, rest) =
                    name.strip_prefix("un").map_or((true, name), |rest| (false, rest));
                let packing = packing(rest.strip_prefix("pack")?, language)?;
                if packs { Self::Pack(packing) } else { Self::Unpack(packing) }
            }
        })
    }

    pub fn arity(self) -> usize {
        match self {
            Self::Extract => 3,
            Self::Insert => 4,
            _ => 1,
        }
    }
}

/// The packing that a language has under what follows `pack` or `unpack` in a name.
fn packing(name: &str, language: Language) -> Option<Packing> {
    let names = [
        (Packing::Unorm4x8, "4x8unorm", "Unorm4x8"),
        (Packing::Snorm4x8, "4x8snorm", "Snorm4x8"),
        (Packing::Unorm2x16, "2x16unorm", "Unorm2x16"),
        (Packing::Snorm2x16, "2x16snorm", "Snorm2x16"),
        (Packing::Half2x16, "2x16float", "Half2x16"),
    ];
    let in_metal = name
        .strip_prefix("_float_to_")
        .or_else(|| name.strip_suffix("_to_float")?.strip_prefix('_'));
    let is_named = |(_, wgsl, glsl): &(Packing, &str, &str)| match language {
        Language::Wgsl => name == *wgsl,
        Language::Metal => in_metal.is_some_and(|own| own.eq_ignore_ascii_case(glsl)),
        Language::Hlsl => false,
        _ => name == *glsl,
    };
    names.into_iter().find(is_named).map(|(packing, ..)| packing)
}

/// `a` and `b`, if these are the bits `(bits(a) & 0x7fffffff) | (bits(b) & 0x80000000)`: the usual
/// way to write `copysign` in a language that has none.
fn sign_copy(bits: &Expr) -> Option<[Term; 2]> {
    fn masked(side: &Expr, mask: u32) -> Option<Term> {
        let Kind::Binary(Binary::BitAnd, cast, constant) = &side.kind else { return None };
        let Kind::Builtin(Builtin::Bitcast, float) = &cast.kind else { return None };
        let only = if let Kind::Construct(parts) = &constant.kind
            && parts.len() == 1
        {
            &parts[0]
        } else {
            constant
        };
        let is_mask = matches!(only.kind, Kind::Number(value) if value == f64::from(mask));
        (is_mask && float[0].ty.scalar() == Some(F32)).then(|| float[0].clone().into())
    }

    let Kind::Binary(Binary::BitOr, size, sign) = &bits.kind else { return None };
    Some([masked(size, 0x7fff_ffff)?, masked(sign, 0x8000_0000)?])
}

impl Resolver<'_> {
    pub(super) fn on_bits(
        &mut self,
        function: OnBits,
        template: Option<&TypeName>,
        mut values: Vec<Term>,
    ) -> Result<Term> {
        let x = values.remove(0);
        let (scalar, len) = self.shape(&x)?;
        let is_on_integers =
            !matches!(function, OnBits::Cast(_) | OnBits::Pack(_) | OnBits::ToHalves);
        if is_on_integers && scalar.is_float() {
            return self.refuse("only integers have bits to work on");
        }
        let (word, own) = (Ty::Number(U32, 1), Ty::Number(scalar.max(I32), len));
        let x = self.convert(x, &own)?.concrete();
        Ok(match function {
            OnBits::Cast(Some(to)) => self.bitcast(x, &own.of(to))?,
            OnBits::Cast(None) => {
                let to = template
                    .ok_or_else(|| self.error("a cast of bits needs its type in angle brackets"))?;
                let to = self.ty(to)?;
                self.bitcast(x, &to)?
            }
            OnBits::Each(builtin, to) => {
                let result = self.built_in_call(builtin, own, [x].into());
                self.with_scalar(result, to.unwrap_or(scalar.max(I32)))
            }
            OnBits::LeadingZeros | OnBits::TrailingZeros => {
                let (is_leading, x) = (function == OnBits::LeadingZeros, self.with_scalar(x, U32));
                let search = if is_leading { Builtin::HighestBit } else { Builtin::LowestBit };
                let bit = self.built_in_call(search, own.of(U32), [x].into());
                let count = if is_leading {
                    formula!(self, [31_u32 Sub bit])
                } else {
                    formula!(self, (Min bit 32_u32))
                };
                self.convert(count, &own)?
            }
            OnBits::Extract | OnBits::Insert => {
                let types = if function == OnBits::Insert {
                    [&own, &word, &word].to_vec()
                } else {
                    [&word; 2].into()
                };
                let mut operands = self
                    .each(values.into_iter().zip(types), |this, (value, ty)| {
                        this.convert(value, ty)
                    })?;
                operands.insert(0, x);
                let builtin = if function == OnBits::Insert {
                    Builtin::InsertBits
                } else {
                    Builtin::ExtractBits
                };
                self.built_in_call(builtin, own, operands)
            }
            OnBits::Pack(packing) => self.pack(packing, x)?,
            OnBits::Unpack(packing) => self.unpack(packing, x)?,
            OnBits::ToHalves => {
                let parts = self.parts(x)?;
                self.part_by_part(&own.of(U32), |this, at, _| {
                    let pair = [this.with_scalar(parts[at].clone(), F32), this.float(0.0)];
                    this.pack(
                        Packing::Half2x16,
                        this.made_of(Ty::Number(F32, 2), pair.into(), Kind::Construct),
                    )
                })?
            }
            OnBits::FromHalves => {
                let parts = self.parts(x)?;
                self.part_by_part(&own.of(F32), |this, at, _| {
                    let pair = this.unpack(Packing::Half2x16, parts[at].clone())?;
                    Ok(this.part(pair, 0))
                })?
            }
        })
    }

    fn pack(&mut self, packing: Packing, floats: Term) -> Result<Term> {
        let floats = self.convert(floats, &Ty::Number(F32, packing.components()))?;
        Ok(self
            .built_in_call(Builtin::Pack(packing), Ty::Number(U32, 1), [floats].into())
            .concrete())
    }

    fn unpack(&mut self, packing: Packing, word: Term) -> Result<Term> {
        let word = self.convert(word, &Ty::Number(U32, 1))?;
        Ok(self
            .built_in_call(
                Builtin::Unpack(packing),
                Ty::Number(F32, packing.components()),
                [word].into(),
            )
            .concrete())
    }

    pub(super) fn bitcast(&mut self, x: Term, to: &Ty) -> Result<Term> {
        // Where a half is only a hint, its bits are those of an f32.
        let has_halves = matches!(self.language(), Language::Wgsl | Language::Metal);
        match (&x.ty.clone(), to) {
            (from, _) if from == to => Ok(x),
            (Ty::Number(F16, _), _) if !has_halves => {
                let x = self.with_scalar(x, F32);
                self.bitcast(x, to)
            }
            (Ty::Number(F16, 2), Ty::Number(I32 | U32 | F32, 1)) => {
                let word = self.pack(Packing::Half2x16, x)?;
                self.bitcast(word, to)
            }
            (Ty::Number(I32 | U32 | F32, 1), Ty::Number(F16, 2)) => {
                let word = self.bitcast(x, &Ty::Number(U32, 1))?;
                let pair = self.unpack(Packing::Half2x16, word)?;
                Ok(self.with_scalar(pair, F16))
            }
            (Ty::Number(I32 | U32 | F32, from), Ty::Number(scalar @ (I32 | U32 | F32), len))
                if from == len =>
            {
                match sign_copy(&x).filter(|_| *scalar == F32) {
                    Some(operands) => self.operation(Op::CopySign, operands.into()),
                    None => Ok(self.built_in_call(Builtin::Bitcast, to.clone(), [x].into())),
                }
            }
            (from, _) => self.refuse(format!("the bits of {from} are not read as {to}")),
        }
    }

    /// Splits a number into a fraction from ½ to 1 and a power of 2. A subnormal counts as 0.
    pub(super) fn frexp(&mut self, x: Term, target: Option<Term>) -> Result<Term> {
        let x = self.reusable_floats(x, target.is_some())?;
        let (ty, single) = (x.ty.clone(), self.with_scalar(x.clone(), F32).concrete());
        let bits = self.bitcast(single, &ty.of(U32))?;
        let biased = formula!(self, [[bits ShiftRight 23_u32] BitAnd 255_u32]);
        let is_zero = formula!(self, [biased Equal 0_u32]);
        let fraction = formula!(self, [[bits BitAnd 0x807f_ffff_u32] BitOr 0x3f00_0000_u32]);
        let (fraction, exponent) =
            (self.bitcast(fraction, &ty.of(F32))?, formula!(self, [biased Sub 126_u32]));
        let (fraction, exponent) = (self.convert(fraction, &ty)?, self.with_scalar(exponent, I32));
        let parts = [
            self.select(is_zero.clone(), x, fraction)?,
            self.select(is_zero, self.number(I32, 0.0), exponent)?,
        ];
        self.split("Frexp", "exp", parts, target)
    }
}
