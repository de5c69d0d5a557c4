//! A model of your own under many lights, in one pass.

use super::arrivals::{Arrivals, BatchLights, Receiver};
use super::arrived::{Arrived, Unswitched};
use super::erased::Drain;
use super::input::{Column, Columns, Inputs, check};
use super::output::Work;
use super::{Input, Level, Output};
use crate::cpu::simd::run::{Interleave, Kernel, run};
use crate::cpu::simd::span::{Destination, Span};
use crate::cpu::simd::{
    lanes::Lanes,
    register::Register,
    tile::{Planes, Tile},
};
use crate::math::internal::{Decompose, Return, Source, Triple};
use crate::math::{Formula, Value, zeros};
use crate::shading::scene::{lights::Lighting, prepared::Needs};
use crate::{Incident, LengthError, Lights};
use core::cell::RefCell;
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

/// A function of one light, and its inputs.
struct Sum<'a, F, P, C> {
    position: P,
    lights: BatchLights<'a>,
    /// Where in each light's shadow terms that of the first element is.
    first_shadow: usize,
    inputs: C,
    formula: PhantomData<fn() -> F>,
}

impl<F, P: Copy, C: Copy> Clone for Sum<'_, F, P, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F, P: Copy, C: Copy> Copy for Sum<'_, F, P, C> {}

/// The memory of a [`Sum`]: for its lights, and for a span's positions.
type Memory = RefCell<(Arrivals, Tile<3>)>;

impl<F: Formula, P: Column, C: Columns> Work for Sum<'_, F, P, C> {
    #[inline(always)]
    fn fill(&self, level: Level, start: usize, out: impl Destination + Drain) {
        let mut memory: Memory = const { RefCell::new((Arrivals::EMPTY, Tile::ZERO)) };
        memory.get_mut().0.prepare(level, self.lights);
        run(level, &(*self, &memory), start, out);
    }
}

impl<F: Formula, P: Column, C: Columns> Kernel for (Sum<'_, F, P, C>, &Memory) {
    const INTERLEAVE: Interleave = Interleave::Tile;

    #[inline(always)]
    fn part(self, start: usize, len: usize) -> impl Kernel {
        let (Sum { position, lights, inputs, formula, .. }, memory) = self;
        let (position, inputs) = (position.part(start, len), inputs.part(start, len));
        (Sum { position, lights, first_shadow: start, inputs, formula }, memory)
    }

    #[inline(always)]
    fn run<R: Register>(self, span: Span<R>, out: impl Return<Lanes<R>>) {
        let (Sum { position, lights, first_shadow, inputs, formula }, memory) = self;
        let (arrivals, positions) = &mut *memory.borrow_mut();
        positions.set::<R, Triple<Lanes<R>>>(position.load(span));
        let model =
            &mut OwnModel { span, position: positions.planes(), first_shadow, inputs, formula };
        out.give(arrivals.sum(span.token, &lights, model));
    }
}

/// A function of one light at a span's points.
struct OwnModel<'a, R: Register, F, C> {
    span: Span<R>,
    position: Planes<'a>,
    first_shadow: usize,
    inputs: C,
    formula: PhantomData<fn() -> F>,
}

impl<R: Register, F: Formula, C: Columns> Receiver<R> for OwnModel<'_, R, F, C> {
    const NEEDS: Needs = Needs::Direction;
    type Sum = F::OutputOver<Triple<Lanes<R>>>;

    #[inline(always)]
    fn points(&self) -> [Planes<'_>; 2] {
        [self.position; 2]
    }

    #[inline(always)]
    fn read_shadow(&self, terms: &[f32], to: &mut Tile) {
        to.set::<R, Lanes<R>>(self.span.load(&terms[self.first_shadow..]));
    }

    #[inline(always)]
    fn start(&self, token: R::Token) -> Self::Sum {
        zeros(Lanes::uniform(token, 0.0))
    }

    #[inline(always)]
    fn add(&mut self, sum: Self::Sum, lights: Arrived<'_, R>) -> Self::Sum {
        let inputs = self.inputs.hold(self.span);
        Unswitched(lights).add_up(
            sum,
            #[inline(always)]
            |light, shadow| {
                let mut result = sum;
                let arguments = Prepend(light, Prepend(shadow, inputs));
                F::call::<Triple<Lanes<R>>>(arguments, ResultSlot(&mut result));
                result
            },
        )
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
    out.fill(Sum::<F, _, _> { position, lights, first_shadow: 0, inputs, formula: PhantomData });
    Ok(())
}
