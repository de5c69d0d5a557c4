//! What [`Lanes`](super::lanes::Lanes) needs of a vector, and the pair that interleaves two.

use crate::math::Formula;
use crate::math::internal::Operator;

/// The most lanes in one vector of any CPU.
pub const MAX_NATIVE_WIDTH: usize = 16;

/// The most lanes in any register.
pub const MAX_WIDTH: usize = 8 * MAX_NATIVE_WIDTH;

/// Declares the lane-wise operations once, for the trait and for [`Pair`].
macro_rules! register {
    (
        $($(#[$op_doc:meta])* fn $op:ident($first:ident $(, $other:ident)*);)*
        with masks: $($(#[$doc:meta])* fn $name:ident($($argument:ident: $ty:ty),*) -> $output:ty;)*
        with HAS_POW: $($(#[$pow_doc:meta])* fn $step:ident($($operand:ident),*);)*
    ) => {
        /// Some f32 lanes.
        pub trait Register: Copy {
            /// Proof that the CPU has the instruction set.
            type Token: Copy;
            /// One bit for each lane.
            type Mask: Copy;
            /// The number of lanes.
            const WIDTH: usize;
            /// Whether this is one vector of the CPU. Only those handle a slice's ragged end.
            const NATIVE: bool;
            /// Whether `mul_add` is known to round only once.
            const IS_FUSED: bool = false;
            /// Whether a function that is not inlined takes all of it at once. Only AVX-512 has the registers for two vectors.
            const IS_CALLED_WHOLE: bool = true;
            /// Whether the three `pow_` steps exist.
            const HAS_POW: bool = false;

            fn token(&self) -> Self::Token;
            fn splat(token: Self::Token, value: f32) -> Self;
            /// The first `WIDTH` floats.
            fn load(token: Self::Token, from: &[f32]) -> Self;
            /// The components of the first `WIDTH` vectors in x y z x y z …
            fn load3(token: Self::Token, from: &[f32]) -> [Self; 3];
            /// The inverse of `load`.
            fn store(self, to: &mut [f32]);
            /// The inverse of `load3`.
            fn store3(components: [Self; 3], to: &mut [f32]);
            fn any(mask: Self::Mask) -> bool;
            /// Whether a lane is above `bound`. A NaN counts as such, since in a pair it may hide another lane.
            #[inline(always)]
            fn any_above(self, bound: f32) -> bool {
                Self::any(Self::not(Self::at_most(self, Self::splat(self.token(), bound))))
            }

            /// The same for below.
            #[inline(always)]
            fn any_below(self, bound: f32) -> bool {
                Self::any(Self::not(Self::at_most(Self::splat(self.token(), bound), self)))
            }

            /// Stores the lanes where the mask holds with no gaps between, and counts them. It may
            /// overwrite `WIDTH` floats.
            fn store_where(self, mask: Self::Mask, to: &mut [f32]) -> usize;
            /// The inverse of `store_where`, with 0 in the other lanes.
            fn load_where(token: Self::Token, mask: Self::Mask, from: &[f32]) -> (Self, usize);
            /// Runs `work` in a function of its own that has the instruction set too.
            fn outline<T>(token: Self::Token, work: impl FnOnce() -> T) -> T;
            /// An operation on the lanes as integers.
            #[inline(always)]
            fn integer<O: Operator>(a: Self, b: Self) -> Self {
                lane_by_lane::<Self, O>(a, b)
            }

            /// A comparison of the lanes as integers.
            #[inline(always)]
            fn compare<O: Operator>(a: Self, b: Self) -> Self::Mask {
                Self::less(Self::splat(a.token(), 0.0), Self::integer::<O>(a, b))
            }

            /// A formula on each vector in turn.
            #[inline(always)]
            fn call<F: Formula, const IN: usize, const OUT: usize>(arguments: [Self; IN]) -> [Self; OUT] {
                super::lanes::call::<Self, F, IN, OUT>(arguments)
            }

            $($(#[$op_doc])* fn $op($first: Self $(, $other: Self)*) -> Self;)*
            $($(#[$doc])* fn $name($($argument: $ty),*) -> $output;)*
            $(
                $(#[$pow_doc])*
                fn $step($($operand: Self),*) -> Self {
                    let _ = ($($operand,)*);
                    unreachable!("this register has no steps for `pow`")
                }
            )*
        }

        impl<R: Register> Register for Pair<R> {
            type Token = R::Token;
            type Mask = Pair<R::Mask>;
            const WIDTH: usize = 2 * R::WIDTH;
            const NATIVE: bool = false;
            const IS_CALLED_WHOLE: bool = R::NATIVE && R::WIDTH == 16;
            const HAS_POW: bool = R::HAS_POW;
            const IS_FUSED: bool = R::IS_FUSED;

            #[inline(always)]
            fn token(&self) -> R::Token {
                self.0.token()
            }

            #[inline(always)]
            fn splat(token: R::Token, value: f32) -> Self {
                let half = R::splat(token, value);
                Pair(half, half)
            }

            #[inline(always)]
            fn load(token: R::Token, from: &[f32]) -> Self {
                Pair(R::load(token, from), R::load(token, &from[R::WIDTH..]))
            }

            #[inline(always)]
            fn load3(token: R::Token, from: &[f32]) -> [Self; 3] {
                let (low, high) = (R::load3(token, from), R::load3(token, &from[3 * R::WIDTH..]));
                [Pair(low[0], high[0]), Pair(low[1], high[1]), Pair(low[2], high[2])]
            }

            #[inline(always)]
            fn store(self, to: &mut [f32]) {
                self.0.store(to);
                self.1.store(&mut to[R::WIDTH..]);
            }

            #[inline(always)]
            fn store3([x, y, z]: [Self; 3], to: &mut [f32]) {
                R::store3([x.0, y.0, z.0], to);
                R::store3([x.1, y.1, z.1], &mut to[3 * R::WIDTH..]);
            }

            #[inline(always)]
            fn outline<T>(token: R::Token, work: impl FnOnce() -> T) -> T {
                R::outline(token, work)
            }

            #[inline(always)]
            fn integer<O: Operator>(a: Self, b: Self) -> Self {
                Pair(R::integer::<O>(a.0, b.0), R::integer::<O>(a.1, b.1))
            }

            #[inline(always)]
            fn compare<O: Operator>(a: Self, b: Self) -> Self::Mask {
                Pair(R::compare::<O>(a.0, b.0), R::compare::<O>(a.1, b.1))
            }

            #[inline(always)]
            fn call<F: Formula, const IN: usize, const OUT: usize>(arguments: [Self; IN]) -> [Self; OUT] {
                if const { Self::IS_CALLED_WHOLE } {
                    return super::lanes::call::<Self, F, IN, OUT>(arguments);
                }
                let low = R::call::<F, IN, OUT>(arguments.map(|pair| pair.0));
                let high = R::call::<F, IN, OUT>(arguments.map(|pair| pair.1));
                core::array::from_fn(|at| Pair(low[at], high[at]))
            }

            #[inline(always)]
            fn any(mask: Self::Mask) -> bool {
                R::any(R::or(mask.0, mask.1))
            }

            #[inline(always)]
            fn any_above(self, bound: f32) -> bool {
                R::max(self.0, self.1).any_above(bound)
            }

            #[inline(always)]
            fn any_below(self, bound: f32) -> bool {
                R::min(self.0, self.1).any_below(bound)
            }

            #[inline(always)]
            fn store_where(self, mask: Self::Mask, to: &mut [f32]) -> usize {
                let to = &mut to[..Self::WIDTH];
                let count = self.0.store_where(mask.0, to);
                count + self.1.store_where(mask.1, &mut to[count..])
            }

            #[inline(always)]
            fn load_where(token: R::Token, mask: Self::Mask, from: &[f32]) -> (Self, usize) {
                let from = &from[..Self::WIDTH];
                let (low, count) = R::load_where(token, mask.0, from);
                let (high, more) = R::load_where(token, mask.1, &from[count..]);
                (Pair(low, high), count + more)
            }

            $(
                #[inline(always)]
                fn $op($first: Self $(, $other: Self)*) -> Self {
                    #[cfg(debug_assertions)]
                    return Pair(R::$op($first.0 $(, $other.0)*), R::$op($first.1 $(, $other.1)*));
                    // The optimiser simplifies this once and then inlines it, which compiles a quarter
                    // faster. Without `move` it would stay a call when optimising for size.
                    #[cfg(not(debug_assertions))]
                    R::outline(
                        $first.token(),
                        #[inline(always)]
                        move || Pair(R::$op($first.0 $(, $other.0)*), R::$op($first.1 $(, $other.1)*)),
                    )
                }
            )*

            $(
                #[inline(always)]
                fn $name($($argument: $ty),*) -> $output {
                    Pair(R::$name($($argument.0),*), R::$name($($argument.1),*))
                }
            )*

            $(
                #[inline(always)]
                fn $step($($operand: Self),*) -> Self {
                    Pair(R::$step($($operand.0),*), R::$step($($operand.1),*))
                }
            )*
        }
    };
}

/// Two registers in lock step. A formula is a long chain of dependent operations, and
/// interleaving several chains keeps the CPU's pipelines full. Pairs nest.
#[derive(Clone, Copy)]
pub struct Pair<R>(R, R);

register! {
    fn add(a, b);
    fn sub(a, b);
    fn mul(a, b);
    fn div(a, b);
    fn neg(a);
    fn mul_add(a, b, c);
    fn min(a, b);
    fn max(a, b);
    fn abs(a);
    fn floor(a);
    fn sqrt(a);
    fn inverse_sqrt(a);
    /// These four are those of `Float`.
    fn exponent(a);
    fn mantissa(a);
    fn remainder(a);
    fn scale(a, factor);

    with masks:
    fn less(a: Self, b: Self) -> Self::Mask;
    fn at_most(a: Self, b: Self) -> Self::Mask;
    fn equal(a: Self, b: Self) -> Self::Mask;
    fn and(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn or(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn not(a: Self::Mask) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    with HAS_POW:
    /// log2 of `a`: −∞ at 0, and NaN below.
    fn pow_log2(a);
    /// `a - floor(a)`.
    fn pow_fract(a);
    /// `factor * 2^floor(a)`, but 0 for NaN and for subnormal results, which halve the speed.
    fn pow_scale(a, factor);
}

/// [`Register::integer`] as a plain loop, which the compiler vectorises if it can. As a function of
/// its own it is unrolled once, and not at each use.
#[inline(always)]
pub fn lane_by_lane<R: Register, O: Operator>(a: R, b: R) -> R {
    R::outline(a.token(), move || {
        let (mut own, mut other) = ([0.0; MAX_NATIVE_WIDTH], [0.0; MAX_NATIVE_WIDTH]);
        a.store(&mut own);
        b.store(&mut other);
        for lane in 0..R::WIDTH {
            own[lane] = f32::from_bits(O::apply(own[lane].to_bits(), other[lane].to_bits()));
        }
        R::load(a.token(), &own)
    })
}

/// [`Register::store_where`] one lane at a time, given a bit for each.
#[inline(always)]
pub fn store_lanes<R: Register>(register: R, bits: u32, to: &mut [f32]) -> usize {
    let (mut lanes, mut count) = ([0.0; MAX_NATIVE_WIDTH], 0);
    register.store(&mut lanes);
    for (lane, &value) in lanes[..R::WIDTH].iter().enumerate() {
        to[count] = value;
        count += (bits >> lane & 1) as usize;
    }
    count
}

/// [`Register::load_where`] one lane at a time, given a bit for each.
#[inline(always)]
pub fn load_lanes<R: Register>(token: R::Token, bits: u32, from: &[f32]) -> (R, usize) {
    let (mut lanes, mut count) = ([0.0; MAX_NATIVE_WIDTH], 0);
    for (lane, value) in lanes[..R::WIDTH].iter_mut().enumerate() {
        let bit = bits >> lane & 1;
        *value = f32::from_bits(from[count].to_bits() * bit);
        count += bit as usize;
    }
    (R::load(token, &lanes), count)
}
