//! A model of your own under many lights, in one pass.

use super::input::{Column, Columns, Inputs, check};
use super::{Input, Output};
use crate::cpu::simd::{lanes::Lanes, register::Register, run::Kernel, span::Span};
use crate::math::internal::{Decompose, Return, Source, Triple};
use crate::math::{Formula, Value};
use crate::shading::scene::sum::sum_lights as sum;
use crate::{Incident, LengthError, Lights};
use core::marker::PhantomData;
use glam::Vec3;

/// The parameters of a function for one light: an [`Incident`], a shadow term, and then the
/// `Others`. Sealed.
#[diagnostic::on_unimplemented(
    message = "a function with the parameters `{Self}` cannot be summed over lights",
    note = "its parameters start with `light: Incident<V>, shadow: V::Scalar`, and any others follow",
    note = "a batch takes at most 16 parameters: gather more in a struct or an array"
)]
pub trait PerLight {
    /// The parameters after the first two, as a tuple.
    type Others;
}

macro_rules! tuples {
    () => {};
    ($First:ident $($Rest:ident)*) => {
        impl<$First, $($Rest),*> PerLight for (Incident, f32, $First, $($Rest),*) {
            type Others = ($First, $($Rest,)*);
        }

        tuples!($($Rest)*);
    };
}

tuples!(A B C D E F G H I J K L M N);

/// The same scalars as a `U`, which has the shape of `T`.
#[inline(always)]
fn reshaped<T: Value, U: Value<Scalar = T::Scalar>>(value: T) -> U {
    U::build(
        0,
        #[inline(always)]
        |index| value.component(index),
    )
}

/// One argument, and what supplies those after it.
struct Prepend<T, S>(T, S);

impl<T: Value, S: Source<T::Scalar>> Source<T::Scalar> for Prepend<T, S> {
    type Rest = S;

    #[inline(always)]
    fn next<U: Value<Scalar = T::Scalar>>(self) -> (U, S) {
        (reshaped(self.0), self.1)
    }
}

/// Where a result is left.
struct ResultSlot<'a, T>(&'a mut T);

impl<T: Value> Return<T::Scalar> for ResultSlot<'_, T> {
    #[inline(always)]
    fn give<U: Value<Scalar = T::Scalar>>(self, result: U) {
        *self.0 = reshaped(result);
    }
}

struct SumKernel<'a, F, P, C> {
    position: P,
    lights: Lights<'a, Option<&'a [f32]>>,
    inputs: C,
    formula: PhantomData<fn() -> F>,
}

impl<F, P: Copy, C: Copy> Clone for SumKernel<'_, F, P, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F, P: Copy, C: Copy> Copy for SumKernel<'_, F, P, C> {}

impl<F: Formula, P: Column, C: Columns> Kernel for SumKernel<'_, F, P, C> {
    const INTERLEAVE: usize = 4;

    #[inline(always)]
    fn run<R: Register>(self, span: Span<R>, out: impl Return<Lanes<R>>) {
        let position: Triple<Lanes<R>> = self.position.load(span);
        let inputs = self.inputs.hold(span);
        out.give(sum(
            position,
            self.lights.lights,
            #[inline(always)]
            |light| self.lights.shadow(span, light),
            #[inline(always)]
            |light, shadow| {
                let mut result: F::OutputOver<Triple<Lanes<R>>> = Decompose::build(0, |_| shadow);
                let arguments = Prepend(light, Prepend(shadow, inputs));
                F::call::<Triple<Lanes<R>>>(arguments, ResultSlot(&mut result));
                result
            },
        ));
    }
}

impl Lights<'_, Option<&[f32]>> {
    /// Checks each shadow against the length of `out`.
    pub(super) fn check(self, len: usize) -> Result<(), LengthError> {
        self.shadows.iter().flatten().try_for_each(|&shadow| check(shadow, "shadows", len))
    }

    /// The span's shadow terms for the light of this number, if it has any.
    #[inline(always)]
    pub(super) fn shadow<R: Register>(self, span: Span<R>, light: usize) -> Option<Lanes<R>> {
        match self.shadows.get(light) {
            Some(Some(shadow)) => Some(span.load(shadow)),
            _ => None,
        }
    }
}

/// [`Lights::sum`] of a function of your own for each element, in one pass over memory.
///
/// The function starts with `light: Incident<V>, shadow: V::Scalar`. `inputs` is a tuple with an
/// [`Input`] for each of its other parameters.
///
/// ```
/// use rimlight::{Incident, Light, Lights, batch, glam::Vec3, lambert, math::*};
///
/// shader!(
///     fn matte<V: Vector>(light: Incident<V>, shadow: V::Scalar, normal: V) -> V {
///         light.color * (light.attenuation * shadow * lambert(normal, light.direction))
///     }
/// );
///
/// let suns = [Light::directional(Vec3::NEG_Y, Vec3::X), Light::directional(Vec3::NEG_Z, Vec3::Z)];
/// let mut colors = [Vec3::ZERO; 2];
/// batch::sum_lights::<matte>(Vec3::ZERO, Lights::new(&suns), (&[Vec3::Y, Vec3::Z],), &mut colors)?;
/// assert_eq!(colors, [Vec3::X, Vec3::Z]);
/// # Ok::<(), rimlight::LengthError>(())
/// ```
///
/// # Errors
///
/// If a slice is not as long as `out`, which is then left as it was.
pub fn sum_lights<'a, F: Formula<Arguments: PerLight>>(
    position: impl Input<Vec3>,
    lights: Lights<'a, Option<&'a [f32]>>,
    inputs: impl Inputs<<F::Arguments as PerLight>::Others>,
    out: impl Output<<F::Output as Decompose<f32>>::Plain>,
) -> Result<(), LengthError> {
    let len = out.elements()?;
    check(position, "position", len)?;
    lights.check(len)?;
    inputs.check(&F::SIGNATURE.parameters[2..], len)?;
    out.fill(SumKernel::<F, _, _> { position, lights, inputs, formula: PhantomData });
    Ok(())
}
