//! [`cel_surface`](crate::cel_surface) on tiles.

use super::arrival::{Arrival, Arrivals, LIGHTS, Side};
use super::{Model, Narrow, Shading, Tiles};
use crate::cpu::simd::queue::{Cursor, Queue};
use crate::cpu::simd::tile::{Slot, only, vectorised};
use crate::cpu::simd::{lanes::Lanes, level::Level, register::Register, run::dispatch};
use crate::math::internal::{Decompose, Triple};
use crate::math::*;
use crate::shading::models::cel::*;
use crate::shading::scene::mixture::Mixture;
use crate::shading::scene::shine::{least_highlight_cosine, least_rim_exposure};
use crate::{Combine, shininess_from_smoothness};

impl Model for Combine {
    fn shade<R: Register>(self, token: R::Token, batch: Shading<'_>) {
        if self == Self::BandThenSum && batch.surfaces.material.is_same() {
            let floats: [f32; <Cel>::LEN] = only(batch.surfaces.material);
            shade_sparse::<R>(token, batch, Cel::build(0, |index| floats[index]));
        } else {
            shade_dense::<R>(token, batch, self);
        }
    }

    #[inline(never)]
    fn shade_narrow(self, level: Level, batch: Shading<'_>) {
        dispatch(level, Narrow(self, batch));
    }
}

/// [`cel_exposure`], from the cosine.
#[inline(always)]
fn exposure<R: Register>(
    light: &Arrival<R>,
    shadow: Option<Lanes<R>>,
    cel: Cel<Lanes<R>>,
) -> Lanes<R> {
    let lambert = saturate(light.cosine.get());
    // In two arms, the shadow's edge is computed once for all lights that have none.
    let incidence = match shadow {
        Some(shadow) => lambert * cel_unshadowed(shadow, cel),
        None => lambert * cel_unshadowed(lambert.lift(1.0), cel),
    };
    incidence * cel_in_range(light.attenuation.get(), cel)
}

/// The square of the cosine between the normal and the halfway vector, with the cosine's sign, as a
/// numerator and a denominator.
#[inline(always)]
fn halfway_square<R: Register>(light: &Arrival<R>, n_dot_v: Lanes<R>) -> (Lanes<R>, Lanes<R>) {
    let n_dot_b = light.cosine.get() + n_dot_v;
    (n_dot_b * abs(n_dot_b), light.b_dot_b.get())
}

/// The power of that square that is [`cel_lobe`].
#[inline(always)]
fn square_shininess<R: Real>(cel: Cel<R>) -> R {
    0.5 * shininess_from_smoothness(cel.smoothness)
}

/// Any way of combining, and any materials.
#[inline(never)]
fn shade_dense<R: Register>(token: R::Token, batch: Shading<'_>, combine: Combine) {
    vectorised!(token, {
        let mut arrivals = Arrivals::<R>::new(token, batch.surfaces.lights.lights, Side::Lit);
        let mut materials = Slot::<R, { <Cel>::LEN }>::zero(token);
        let mut tiles = Tiles::<R>::new(token, batch);
        while tiles.advance() {
            tiles.read_materials(&mut materials);
            let (points, cel) = (&tiles.points, materials.value::<Cel<Lanes<R>>>());
            let n_dot_v = dot(points.normal(), points.view());
            let mut mixture: Mixture<Triple<Lanes<R>>> =
                Slot::<R, { <Mixture>::LEN }>::zero(token).value();
            while let Some(lights) = arrivals.next(points) {
                for light in lights {
                    let exposure = exposure(light, tiles.shadow(light.number), cel);
                    let (over, under) = halfway_square(light, n_dot_v);
                    let lobe = loose_pow(over / under, square_shininess(cel));
                    let (color, glint) = (lifted(light.color, exposure), lobe * exposure);
                    mixture = mixture.with(color, exposure, glint, n_dot_v, cel, combine);
                }
            }
            let lighting = points.ambient() + mixture.lighting(n_dot_v, cel, combine);
            tiles.write(points.tint() * lighting);
        }
    });
}

/// [`Combine::BandThenSum`] with one material: a power only where some point may shine.
#[inline(never)]
fn shade_sparse<R: Register>(token: R::Token, batch: Shading<'_>, material: Cel) {
    vectorised!(token, {
        let least_cosine = least_highlight_cosine(material);
        let least_square = least_cosine * abs(least_cosine);
        let mut arrivals = Arrivals::<R>::new(token, batch.surfaces.lights.lights, Side::Lit);
        let mut tiles = Tiles::<R>::new(token, batch);
        let [lobes, rims] = &mut [Queue::EMPTY; 2];
        while tiles.advance() {
            let points = &tiles.points;
            let n_dot_v = dot(points.normal(), points.view());
            let (cel, mut sum) = (lifted(material, n_dot_v), points.ambient());
            let least_exposure = least_rim_exposure(n_dot_v, material);
            while let Some(lights) = arrivals.next(points) {
                // Band each light, and queue the points that may have its highlight or its rim.
                let mut shining: [Option<[R::Mask; 2]>; LIGHTS] = [None; _];
                let [mut lobe_at, mut rim_at] = [Cursor::default(); 2];
                for (light, shining) in lights.iter_mut().zip(&mut shining) {
                    let exposure = exposure(light, tiles.shadow(light.number), cel);
                    let (over, under) = halfway_square(light, n_dot_v);
                    let glints =
                        at_least(over, under * least_square) & greater(light.cosine.get(), 0.0);
                    let rimmed = greater(exposure, least_exposure);
                    light.band(exposure, cel_tone(exposure, cel));
                    if (glints | rimmed).any() {
                        lobes.push(&mut lobe_at, glints.register(), over / under);
                        rims.push(&mut rim_at, rimmed.register(), exposure);
                        *shining = Some([glints.register(), rimmed.register()]);
                    }
                }

                lobes.raise(lobe_at, square_shininess(cel));
                rims.raise(rim_at, cel.rim_threshold);

                let [mut lobe_at, mut rim_at] = [Cursor::default(); 2];
                for (light, shining) in lights.iter().zip(&shining) {
                    let (exposure, mut bands) = light.banded();
                    if let Some([glints, rimmed]) = *shining {
                        let glint = lobes.pop(token, &mut lobe_at, glints) * exposure;
                        let rim = cel_rim_past(n_dot_v, rims.pop(token, &mut rim_at, rimmed), cel);
                        bands += cel_shine(max(cel_specular_ramp(glint, cel), rim), exposure, cel);
                    }
                    sum = light.added(sum, bands);
                }
            }
            tiles.write(points.tint() * sum);
        }
    });
}

impl<R: Register> Arrival<R> {
    /// Keeps the exposure and its diffuse band in place of the cosine and the attenuation, which
    /// are needed no more.
    #[inline(always)]
    fn band(&mut self, exposure: Lanes<R>, tone: Lanes<R>) {
        self.cosine.set(exposure);
        self.attenuation.set(tone);
    }

    /// What `band` kept.
    #[inline(always)]
    fn banded(&self) -> (Lanes<R>, Lanes<R>) {
        (self.cosine.get(), self.attenuation.get())
    }
}
