//! Lets generic code write `1.0 - x`.
//!
//! That needs the bound `f32: Sub<R>`. Callers inherit a trait's supertraits but not its `where`
//! clauses, so every formula would have to repeat it. Bounds on a supertrait's associated type
//! are inherited, however: [`LeftLiteral`] pins such a type to `f32` and puts the bound there.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

/// The four operators, with `Rhs` on the right and `Out` as the result.
pub trait Arithmetic<Rhs, Out>:
    Add<Rhs, Output = Out> + Sub<Rhs, Output = Out> + Mul<Rhs, Output = Out> + Div<Rhs, Output = Out>
{
}

impl<T, Rhs, Out> Arithmetic<Rhs, Out> for T where
    T: Add<Rhs, Output = Out>
        + Sub<Rhs, Output = Out>
        + Mul<Rhs, Output = Out>
        + Div<Rhs, Output = Out>
{
}

/// `+=` and its three siblings, with `Rhs` on the right.
pub trait Assigning<Rhs>:
    AddAssign<Rhs> + SubAssign<Rhs> + MulAssign<Rhs> + DivAssign<Rhs>
{
}

impl<T, Rhs> Assigning<Rhs> for T where
    T: AddAssign<Rhs> + SubAssign<Rhs> + MulAssign<Rhs> + DivAssign<Rhs>
{
}

/// Gives every type an associated type that is `f32`.
pub trait Literal {
    /// Always `f32`.
    type F32;
}

impl<T> Literal for T {
    type F32 = f32;
}

/// Implies `f32: Arithmetic<T, T>`.
///
/// It restates `f32: Arithmetic<f32, f32>` too. Otherwise the compiler would prefer the inherited
/// bound, and expect a `T` on the right of `2.0 * PI`.
pub trait LeftLiteral<T>:
    Literal<F32 = f32> + Literal<F32: Arithmetic<T, T> + Arithmetic<f32, f32>>
{
}

impl<U, T> LeftLiteral<T> for U where f32: Arithmetic<T, T> {}

#[cfg(test)]
mod tests {
    use crate::math::Vector;
    use glam::Vec3;

    #[test]
    fn literals_stand_on_either_side_in_generic_code() {
        fn mixed<V: Vector>(color: V, x: V::Scalar) -> V {
            let six = 2.0 * 3.0;
            (1.0 - x) * (six / color) + color * x - 0.5
        }
        assert_eq!(mixed(Vec3::splat(2.0), 0.5), Vec3::splat(2.0));
    }
}
