//! Any model, summed over a list of lights.

use super::light::Light;
use super::surface::Lights;
use crate::math::internal::{Primitives, varying};
use crate::math::*;
use crate::shading::formulas::light::Incident;

/// The sum of what `shade` gives for each light that arrives at `position`.
#[inline(always)]
pub(crate) fn sum_lights<V: Vector, T: Value<Scalar = V::Scalar>>(
    position: V,
    lights: &[Light],
    shadows: impl Fn(usize) -> Option<V::Scalar>,
    mut shade: impl FnMut(Incident<V>, V::Scalar) -> T,
) -> T {
    let zero = varying(position.lift(0.0));
    let mut sum = T::build(
        0,
        #[inline(always)]
        |_| zero,
    );
    for (index, light) in lights.iter().enumerate() {
        if !light.may_reach(position) {
            continue;
        }
        let incident = arriving(light, position);
        let own = shade(incident, varying(shadows(index).unwrap_or(zero.lift(1.0))));
        // `may_reach` skips a light only if it misses every lane. So that an element's result does
        // not depend on its neighbours, a light that misses this lane must add exactly 0.
        let arrives = greater(incident.attenuation, 0.0);
        sum = T::build(
            0,
            #[inline(always)]
            |at| sum.component(at) + select(arrives, own.component(at), zero),
        );
    }
    sum
}

/// [`Light::at`], with no part known to be uniform, so that a model rounds alike for every kind of
/// light.
#[inline(always)]
fn arriving<V: Vector>(light: &Light, position: V) -> Incident<V> {
    varying(position.x().op_call(
        #[inline(always)]
        || light.at(position),
    ))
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
    #[must_use]
    pub fn sum<V: Vector<Scalar = f32>, T: Value<Scalar = f32>>(
        self,
        position: V,
        shade: impl FnMut(Incident<V>, f32) -> T,
    ) -> T {
        sum_lights(position, self.lights, |light| self.shadows.get(light).copied(), shade)
    }
}
