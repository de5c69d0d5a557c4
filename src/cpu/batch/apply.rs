//! Any formula over slices.

use super::input::{Columns, Inputs};
use super::output::Output;
use crate::LengthError;
use crate::cpu::simd::{
    lanes::Lanes,
    register::Register,
    run::{Interleave, Kernel},
    span::Span,
};
use crate::math::internal::{Decompose, Return, Triple};
use crate::math::{Formula, Value};
use core::marker::PhantomData;

/// A formula and its inputs.
struct Call<F, C>(C, PhantomData<fn() -> F>);

impl<F, C: Copy> Clone for Call<F, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F, C: Copy> Copy for Call<F, C> {}

impl<F: Formula, C: Columns> Kernel for Call<F, C> {
    // Eight vectors of several numbers spill more than their interleaving gains.
    const INTERLEAVE: Interleave = Interleave::UpTo(if F::Output::LEN == 1 { 8 } else { 4 });

    #[inline(always)]
    fn part(self, start: usize, len: usize) -> impl Kernel {
        Call(self.0.part(start, len), self.1)
    }

    #[inline(always)]
    fn run<R: Register>(self, span: Span<R>, out: impl Return<Lanes<R>>) {
        F::call::<Triple<Lanes<R>>>((self.0, span), out);
    }
}

/// Runs a function of your own, defined with [`shader!`](crate::shader), over slices.
///
/// `inputs` is a tuple with an [`Input`](super::Input) for each parameter.
///
/// ```
/// use rimlight::{batch, glam::Vec3, math::*, rim};
///
/// shader!(
///     fn halo<V: Vector>(normal: V, view: V, gain: V::Scalar) -> V::Scalar {
///         gain * rim(normal, view, gain.lift(2.0))
///     }
/// );
///
/// let mut out = [0.0; 2];
/// batch::apply::<halo>((&[Vec3::X, Vec3::Z], Vec3::Z, 4.0), &mut out)?;
/// assert_eq!(out, [4.0, 0.0]);
/// # Ok::<(), rimlight::LengthError>(())
/// ```
///
/// # Errors
///
/// If a slice is not as long as `out`, which is then left as it was.
#[inline]
pub fn apply<F: Formula>(
    inputs: impl Inputs<F::Arguments>,
    out: impl Output<<F::Output as Decompose<<F::Output as Value>::Scalar>>::Plain>,
) -> Result<(), LengthError> {
    inputs.check(F::SIGNATURE.parameters, out.elements()?)?;
    out.fill(Call::<F, _>(inputs, PhantomData));
    Ok(())
}
