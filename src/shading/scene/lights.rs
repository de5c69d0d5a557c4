//! A list of lights, and the one way in which a model is summed over it, as a scalar and in SIMD.

use super::light::Light;
use super::prepared::{Arrival, Needs, PreparedLight};
use crate::LengthError;
use crate::math::internal::varying;
use crate::math::*;
use crate::shading::formulas::light::Incident;

/// A list of lights, each with a shadow term if you have them.
///
/// `S` is one light's shadow: an `f32` in a scalar call, and in a batch an `Option<&[f32]>` with a
/// term for each point. 1 is in the light, and 0 in shadow.
#[derive(Clone, Copy, Debug)]
pub struct Lights<'a, S = f32> {
    pub(crate) list: List<'a>,
    pub(crate) shadows: &'a [S],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum List<'a> {
    Plain(&'a [Light]),
    Prepared(&'a [PreparedLight]),
}

impl<'a> List<'a> {
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Plain(lights) => lights.len(),
            Self::Prepared(lights) => lights.len(),
        }
    }

    #[cfg(feature = "simd")]
    #[inline]
    pub(crate) fn light(self, number: usize) -> &'a Light {
        match self {
            Self::Plain(lights) => &lights[number],
            Self::Prepared(lights) => &lights[number].light,
        }
    }
}

impl<'a, S> Lights<'a, S> {
    /// Lights that cast no shadows.
    #[must_use]
    pub const fn new(lights: &'a [Light]) -> Self {
        Self { list: List::Plain(lights), shadows: &[] }
    }

    /// Lights that cast no shadows, prepared once for many scalar calls. A batch prepares its lights by
    /// itself. Results may differ from those of [`Self::new`] in their last bits.
    ///
    /// ```
    /// use rimlight::{Falloff, Light, Lights, glam::Vec3};
    ///
    /// let lamps = [Light::point(Vec3::Y * 2.0, Vec3::ONE, Falloff::InverseSquare).prepare()];
    /// let lights = Lights::prepared(&lamps).shadowed(&[0.5])?;
    /// assert_eq!(lights.sum(Vec3::ZERO, |light, shadow| light.attenuation * shadow), 0.125);
    /// # Ok::<(), rimlight::LengthError>(())
    /// ```
    #[must_use]
    pub const fn prepared(lights: &'a [PreparedLight]) -> Self {
        Self { list: List::Prepared(lights), shadows: &[] }
    }

    /// Lights with a shadow each.
    ///
    /// # Errors
    ///
    /// If there are not as many shadows as lights.
    pub fn with_shadows(lights: &'a [Light], shadows: &'a [S]) -> Result<Self, LengthError> {
        Self::new(lights).shadowed(shadows)
    }

    /// The same lights with a shadow each.
    ///
    /// # Errors
    ///
    /// If there are not as many shadows as lights.
    pub fn shadowed(self, shadows: &'a [S]) -> Result<Self, LengthError> {
        LengthError::check("shadows", shadows.len(), "lights", self.list.len())?;
        Ok(Self { shadows, ..self })
    }
}

impl Lights<'_> {
    /// Adds up a model of your own over the lights.
    ///
    /// `shade` gets each light as it arrives at `position`, and its shadow term. It may return a
    /// number, a vector, a struct or a tuple. A light whose attenuation is 0 there adds nothing.
    ///
    /// ```
    /// use rimlight::{Light, Lights, glam::Vec3, lambert};
    ///
    /// let suns = [Light::directional(Vec3::NEG_Y, Vec3::X), Light::directional(Vec3::NEG_Y, Vec3::Z)];
    /// let lights = Lights::with_shadows(&suns, &[1.0, 0.5])?;
    /// let color = lights.sum(Vec3::ZERO, |light, shadow| {
    ///     light.color * light.attenuation * shadow * lambert(Vec3::Y, light.direction)
    /// });
    /// assert_eq!(color, Vec3::new(1.0, 0.0, 0.5));
    /// # Ok::<(), rimlight::LengthError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn sum<V: Vector<Scalar = f32>, T: Value<Scalar = f32>>(
        self,
        position: V,
        shade: impl FnMut(Incident<V>, f32) -> T,
    ) -> T {
        self.at(position, position, Needs::Direction).add_up(zeros(0.0), shade)
    }

    /// The lights at a point.
    #[inline(always)]
    pub(crate) fn at<V: Vector<Scalar = f32>>(
        self,
        position: V,
        normal: V,
        needs: Needs,
    ) -> impl Lighting<V> {
        PointLights { lights: self, position, normal, needs }
    }
}

/// How much of a light's colour a point gets: a `common` amount, and more where `is_rare` holds.
pub(crate) struct Sparse<V: Vector> {
    pub common: V::Scalar,
    pub is_rare: Mask<V::Scalar>,
    /// The three numbers that the rare part follows from.
    pub arguments: V,
}

/// What a model is shaded under: the lights that reach one point, or some lane of a register.
///
/// A light that reaches no lane is skipped. So that no result depends on its neighbours, a model must add
/// exactly 0 where the attenuation is 0, and for [`Needs::LitSide`] where the cosine is 0 or less.
pub(crate) trait Lighting<V: Vector>: Sized {
    /// Folds each light, and its shadow term if there are any, into `sum`.
    fn fold<T: Value<Scalar = V::Scalar>>(
        self,
        sum: T,
        add: impl FnMut(T, Arrival<V>, Option<V::Scalar>) -> T,
    ) -> T;

    /// `sum` plus each light's colour times its amount, of which a costly part is `rare`.
    #[inline(always)]
    fn add_sparse(
        self,
        sum: V,
        amount: impl Fn(Arrival<V>, Option<V::Scalar>) -> Sparse<V>,
        rare: impl Fn(V) -> V::Scalar,
    ) -> V {
        self.fold(
            sum,
            #[inline(always)]
            |sum, arrival, shadow| {
                let Sparse { mut common, is_rare, arguments } = amount(arrival, shadow);
                if is_rare.any() {
                    common += select(is_rare, rare(arguments), 0.0);
                }
                mul_add(arrival.light.color, common, sum)
            },
        )
    }

    /// `sum` plus what `shade` gives for each light. See [`Lights::sum`].
    #[inline(always)]
    fn add_up<T: Value<Scalar = V::Scalar>>(
        self,
        sum: T,
        mut shade: impl FnMut(Incident<V>, V::Scalar) -> T,
    ) -> T {
        self.fold(
            sum,
            #[inline(always)]
            |sum, Arrival { light, .. }, shadow| {
                let own = shade(light, shadow.unwrap_or(varying(light.lift(1.0))));
                let arrives = greater(light.attenuation, 0.0);
                T::build(
                    0,
                    #[inline(always)]
                    |at| select(arrives, sum.component(at) + own.component(at), sum.component(at)),
                )
            },
        )
    }
}

struct PointLights<'a, V> {
    lights: Lights<'a>,
    position: V,
    normal: V,
    needs: Needs,
}

impl<V: Vector<Scalar = f32>> Lighting<V> for PointLights<'_, V> {
    #[inline(always)]
    fn fold<T: Value<Scalar = f32>>(
        self,
        mut sum: T,
        mut add: impl FnMut(T, Arrival<V>, Option<f32>) -> T,
    ) -> T {
        let Self { lights: Lights { list, shadows }, position, normal, needs } = self;
        match list {
            // For one point, preparing a light takes longer than it saves.
            List::Plain(lights) => {
                for (number, light) in lights.iter().enumerate() {
                    if (needs != Needs::LitSide || light.may_face(position, normal))
                        && light.may_reach(position)
                    {
                        let light = light.at(position);
                        sum = add(
                            sum,
                            Arrival { light, cosine: dot(normal, light.direction) },
                            shadows.get(number).copied(),
                        );
                    }
                }
            }
            List::Prepared(lights) => {
                for (number, PreparedLight { light, emitter }) in lights.iter().enumerate() {
                    let arrival = if emitter.is_directional() {
                        emitter.sun_at(normal, needs)
                    } else {
                        emitter.lamp_at(position, normal, needs)
                    };
                    let Some(mut arrival) = arrival else { continue };
                    if !emitter.is_plain {
                        arrival.light.attenuation =
                            emitter.attenuation(light, position, arrival.light.attenuation);
                    }
                    sum = add(sum, arrival, shadows.get(number).copied());
                }
            }
        }
        sum
    }
}
