//! What stands for a texture or a buffer in Rust.

/// Something that a shading function looks up, and that its caller supplies: a closure from the
/// coordinates to what lies there, or a [`Ramp`](crate::Ramp).
///
/// Both arms of a choice are evaluated, so it must give something for any coordinates.
///
/// A function that takes one has no [`Formula`](super::Formula). To run it in a batch or to check it,
/// call it from one that passes it a closure.
///
/// ```
/// use rimlight::{glam::{Vec2, Vec3, Vec4}, math::*};
///
/// shader!(
///     fn toon<V: Vector>(normal: V, light: V, ramp: impl Lookup<V::Vec2, V::Vec4>) -> V {
///         ramp.at(V::vec2(dot(normal, light) * 0.5 + 0.5, 0.5)).truncate()
///     }
/// );
///
/// assert_eq!(toon(Vec3::X, Vec3::Z, |uv: Vec2| Vec4::splat(uv.x)), Vec3::splat(0.5));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not give a `{Found}` at a `{At}`",
    note = "pass a `Ramp`, or a closure whose parameter has its type written out: `|at: {At}| …`"
)]
pub trait Lookup<At, Found>: Copy {
    /// What lies at these coordinates.
    fn at(self, coordinates: At) -> Found;
}

impl<At, Found, F: Fn(At) -> Found + Copy> Lookup<At, Found> for F {
    #[inline(always)]
    fn at(self, coordinates: At) -> Found {
        self(coordinates)
    }
}
