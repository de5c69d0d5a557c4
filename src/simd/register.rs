//! What [`Lanes`](super::lanes::Lanes) needs of a vector, and the pair that interleaves two.

use crate::math::Value;

/// The most lanes in one vector of any CPU.
pub const MAX_NATIVE_WIDTH: usize = 16;

/// Declares the lane-wise operations once, for the trait and for [`Pair`].
macro_rules! register {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $ty:ty),*) -> $output:ty;)*) => {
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

            fn token(self) -> Self::Token;
            fn splat(token: Self::Token, value: f32) -> Self;
            /// One component of the first `WIDTH` elements.
            fn load<E: Value<Scalar = f32>>(token: Self::Token, from: &[E], component: usize) -> Self;
            /// All three components of the first `WIDTH` vectors.
            fn load3<E: Value<Scalar = f32>>(token: Self::Token, from: &[E]) -> [Self; 3];
            /// Sets one component of the first `WIDTH` elements.
            fn store<E: Value<Scalar = f32>>(self, to: &mut [E], component: usize);
            /// Sets the first `WIDTH` vectors.
            fn store3<E: Value<Scalar = f32>>(components: [Self; 3], to: &mut [E]);
            fn any(mask: Self::Mask) -> bool;
            fn log2_slope_by_table(mantissa: Self) -> Option<Self>;
            $($(#[$doc])* fn $name($($argument: $ty),*) -> $output;)*
        }

        impl<R: Register> Register for Pair<R> {
            type Token = R::Token;
            type Mask = Pair<R::Mask>;
            const WIDTH: usize = 2 * R::WIDTH;
            const NATIVE: bool = false;

            #[inline(always)]
            fn token(self) -> R::Token {
                self.0.token()
            }

            #[inline(always)]
            fn splat(token: R::Token, value: f32) -> Self {
                let half = R::splat(token, value);
                Pair(half, half)
            }

            #[inline(always)]
            fn load<E: Value<Scalar = f32>>(token: R::Token, from: &[E], component: usize) -> Self {
                Pair(R::load(token, from, component), R::load(token, &from[R::WIDTH..], component))
            }

            #[inline(always)]
            fn load3<E: Value<Scalar = f32>>(token: R::Token, from: &[E]) -> [Self; 3] {
                let (low, high) = (R::load3(token, from), R::load3(token, &from[R::WIDTH..]));
                [Pair(low[0], high[0]), Pair(low[1], high[1]), Pair(low[2], high[2])]
            }

            #[inline(always)]
            fn store<E: Value<Scalar = f32>>(self, to: &mut [E], component: usize) {
                self.0.store(to, component);
                self.1.store(&mut to[R::WIDTH..], component);
            }

            #[inline(always)]
            fn store3<E: Value<Scalar = f32>>([x, y, z]: [Self; 3], to: &mut [E]) {
                R::store3([x.0, y.0, z.0], to);
                R::store3([x.1, y.1, z.1], &mut to[R::WIDTH..]);
            }

            #[inline(always)]
            fn any(mask: Self::Mask) -> bool {
                R::any(R::or(mask.0, mask.1))
            }

            #[inline(always)]
            fn log2_slope_by_table(Pair(low, high): Self) -> Option<Self> {
                Some(Pair(R::log2_slope_by_table(low)?, R::log2_slope_by_table(high)?))
            }

            $(
                #[inline(always)]
                fn $name($($argument: $ty),*) -> $output {
                    Pair(R::$name($($argument.0),*), R::$name($($argument.1),*))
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
    fn add(a: Self, b: Self) -> Self;
    fn sub(a: Self, b: Self) -> Self;
    fn mul(a: Self, b: Self) -> Self;
    fn div(a: Self, b: Self) -> Self;
    fn neg(a: Self) -> Self;
    fn mul_add(a: Self, b: Self, c: Self) -> Self;
    fn min(a: Self, b: Self) -> Self;
    fn max(a: Self, b: Self) -> Self;
    fn abs(a: Self) -> Self;
    fn floor(a: Self) -> Self;
    fn sqrt(a: Self) -> Self;
    fn less(a: Self, b: Self) -> Self::Mask;
    fn at_most(a: Self, b: Self) -> Self::Mask;
    fn equal(a: Self, b: Self) -> Self::Mask;
    fn and(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn or(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn not(a: Self::Mask) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// The two halves of `Float::split`.
    fn exponent(a: Self) -> Self;
    fn mantissa(a: Self) -> Self;
    /// See `Float::remainder`.
    fn remainder(a: Self) -> Self;
    /// See `Float::scale`.
    fn scale(a: Self, factor: Self) -> Self;
}
