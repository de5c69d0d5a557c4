//! The vectors of x86-64, on archmage: its tokens prove what the CPU has, so that `#[arcane]`
//! functions may use those instructions without unsafe code.

use super::level::Level;
use super::register::{Register, lane_by_lane};
use super::run::Job;
use crate::math::internal::{EXPONENT_BITS, MANTISSA_START, Number, Operation, Operator, ROUNDER};
use archmage::{SimdToken, X64V1Token, X64V3Token, X64V4Token, arcane};
use bytemuck::cast;
use core::arch::x86_64::*;

/// The last float below 2³¹, where a conversion to an integer stops.
const LARGEST_INT: f32 = 2_147_483_520.0;

/// The best level of this CPU.
#[inline]
pub fn best() -> Level {
    if X64V4Token::summon().is_some() {
        Level::Avx512
    } else if X64V3Token::summon().is_some() {
        Level::Avx2
    } else {
        Level::Sse2
    }
}

/// Does a job at this level.
#[inline]
pub fn dispatch(level: Level, job: impl Job) {
    if level == Level::Avx512
        && let Some(token) = X64V4Token::summon()
    {
        return avx512::run(token, job);
    }
    if level == Level::Avx2
        && let Some(token) = X64V3Token::summon()
    {
        return avx2::run(token, job);
    }
    sse2::run(X64V1Token::summon().expect("the target has SSE2"), job);
}

/// The lanes of a register or a mask, and the proof that the CPU can work on them.
#[derive(Clone, Copy)]
pub struct Proven<L, T>(L, T);

/// Declares a [`Register`] from its instructions.
macro_rules! vector {
    (
        $Name:ident($Token:ident): $Lanes:ty = [f32; $width:literal], mask $Mask:ty,
        splat $splat:ident, xor $xor:ident,
        unpack |$unpack_token:ident, $packed:ident| $unpack:expr,
        pack |$pack_token:ident, $planar:ident| $pack:expr,
        has_pow $has_pow:literal;
        $($op:ident($($operand:ident),+) = $value:expr;)*
        [integers $a:ident $b:ident: $Integers:ty] $($Operation:ident $(, $Number:ident)? => $integer:expr;)*
        [comparisons] equal $equal:expr; less $less:expr;
        [masks] $($mask_op:ident $mask_parameters:tt -> $MaskOutput:ident = $mask_value:expr;)*
        [own] $($own_op:ident $own_parameters:tt -> $OwnOutput:ident = $own_value:expr;)*
        [packing] $($packing:tt)*
    ) => {
        pub type $Name = Proven<$Lanes, $Token>;
        type RawLanes = $Lanes;
        type RawMask = $Mask;

        /// Does a job at this level. In a module of its own, each level is compiled by a thread of its own.
        #[inline(never)]
        pub fn run(token: $Token, job: impl Job) {
            $Name::outline(token, #[inline(always)] move || job.run::<$Name>(token));
        }

        impl Register for $Name {
            type Token = $Token;
            type Mask = Proven<$Mask, $Token>;
            const WIDTH: usize = $width;
            const NATIVE: bool = true;
            const HAS_POW: bool = $has_pow;
            const IS_FUSED: bool = $width > 4;

            #[inline(always)]
            fn token(&self) -> $Token {
                self.1
            }

            #[inline(always)]
            fn splat(token: $Token, value: f32) -> Self {
                #[arcane]
                fn splat(_token: $Token, value: f32) -> $Lanes {
                    $splat(value)
                }
                Self(splat(token, value), token)
            }

            #[inline(always)]
            fn load(token: $Token, from: &[f32]) -> Self {
                Self(cast(*from.first_chunk::<$width>().expect("a whole vector")), token)
            }

            #[inline(always)]
            fn load3($unpack_token: $Token, from: &[f32]) -> [Self; 3] {
                let from: &[f32; 3 * $width] = from.first_chunk().expect("three whole vectors");
                let $packed: [$Lanes; 3] = cast(*from);
                let [x, y, z] = $unpack;
                [Self(x, $unpack_token), Self(y, $unpack_token), Self(z, $unpack_token)]
            }

            #[inline(always)]
            fn store(self, to: &mut [f32]) {
                *to.first_chunk_mut::<$width>().expect("a whole vector") = cast(self.0);
            }

            #[inline(always)]
            fn store3([x, y, z]: [Self; 3], to: &mut [f32]) {
                let ($pack_token, $planar) = (x.1, [x.0, y.0, z.0]);
                *to.first_chunk_mut::<{ 3 * $width }>().expect("three whole vectors") = cast($pack);
            }

            #[inline(always)]
            fn any(mask: Self::Mask) -> bool {
                Self::bits(mask) != 0
            }

            #[inline(always)]
            fn outline<T>(token: $Token, work: impl FnOnce() -> T) -> T {
                #[arcane]
                fn outline<T, F: FnOnce() -> T>(_token: $Token, work: F) -> T {
                    work()
                }
                outline(token, work)
            }

            #[inline(always)]
            fn integer<O: Operator>(a: Self, b: Self) -> Self {
                #[arcane]
                fn bare<O: Operator>(_token: $Token, a: $Lanes, b: $Lanes) -> $Lanes {
                    let ($a, $b): ($Integers, $Integers) = (cast(a), cast(b));
                    $(if const {
                        matches!(O::OPERATION, Operation::$Operation) $(&& matches!(O::NUMBER, Number::$Number))?
                    } {
                        return cast($integer);
                    })*
                    unreachable!("the level has no instruction for it")
                }

                if const {
                    $(matches!(O::OPERATION, Operation::$Operation) $(&& matches!(O::NUMBER, Number::$Number))?)||*
                } {
                    Self(bare::<O>(a.1, a.0, b.0), a.1)
                } else {
                    lane_by_lane::<Self, O>(a, b)
                }
            }

            #[inline(always)]
            fn compare<O: Operator>(a: Self, b: Self) -> Self::Mask {
                #[arcane]
                fn bare<O: Operator>(_token: $Token, a: $Lanes, b: $Lanes) -> $Mask {
                    // With the top bit flipped, unsigned integers are ordered like signed ones.
                    let flip = if O::NUMBER == Number::Uint && O::OPERATION != Operation::Equal { -0.0 } else { 0.0 };
                    let signed = |own: $Lanes| -> $Integers { cast($xor(own, $splat(flip))) };
                    let ($a, $b) = match O::OPERATION {
                        Operation::Greater | Operation::AtMost => (signed(b), signed(a)),
                        _ => (signed(a), signed(b)),
                    };
                    cast(if O::OPERATION == Operation::Equal { $equal } else { $less })
                }

                let mask = Proven(bare::<O>(a.1, a.0, b.0), a.1);
                let is_negated = matches!(O::OPERATION, Operation::AtMost | Operation::AtLeast);
                if is_negated { Self::not(mask) } else { mask }
            }

            #[inline(always)]
            fn remainder(a: Self) -> Self {
                let rounder = Self::splat(a.1, ROUNDER);
                Self::sub(a, Self::sub(Self::add(a, rounder), rounder))
            }

            $(operation!($Token $op($($operand: Self),+) -> Self = $value);)*
            $(operation!($Token $mask_op $mask_parameters -> $MaskOutput = $mask_value);)*
            $($packing)*
        }

        impl $Name {
            $(operation!($Token $own_op $own_parameters -> $OwnOutput = $own_value);)*
        }
    };
}

/// `store_where` and `load_where`, for a vector that can `compress` and `expand` its lanes.
macro_rules! packing_in_the_vector {
    () => {
        #[inline(always)]
        fn store_where(self, mask: Self::Mask, to: &mut [f32]) -> usize {
            Self::compress(self, mask).store(to);
            Self::bits(mask).count_ones() as usize
        }

        #[inline(always)]
        fn load_where(token: Self::Token, mask: Self::Mask, from: &[f32]) -> (Self, usize) {
            (Self::expand(Self::load(token, from), mask), Self::bits(mask).count_ones() as usize)
        }
    };
}

/// A method whose body works on bare lanes, with the instruction set enabled.
macro_rules! operation {
    (
        $Token:ident $name:ident($first:ident: $First:ident $(, $more:ident: $More:ident)*)
            -> $Output:ident = $value:expr
    ) => {
        #[inline(always)]
        fn $name(
            $first: operation!(@proven $First) $(, $more: operation!(@proven $More))*
        ) -> operation!(@proven $Output) {
            #[arcane]
            fn bare(
                _token: $Token, $first: operation!(@bare $First) $(, $more: operation!(@bare $More))*
            ) -> operation!(@bare $Output) {
                $value
            }
            operation!(@result $Output, bare($first.1, $first.0 $(, $more.0)*), $first.1)
        }
    };
    (@proven Mask) => { <Self as Register>::Mask };
    (@proven $Other:ident) => { $Other };
    (@bare Self) => { RawLanes };
    (@bare Mask) => { RawMask };
    (@bare u32) => { u32 };
    (@result u32, $bare:expr, $token:expr) => { $bare };
    (@result $Other:ident, $bare:expr, $token:expr) => { Proven($bare, $token) };
}

mod avx2;
mod avx512;
mod sse2;
