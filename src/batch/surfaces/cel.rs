//! [`cel_surface`](crate::cel_surface) on tiles.

use super::Shading;
use super::arrival::{Arrival, Arrivals, LIGHTS, Side};
use crate::math::internal::{Layout, Triple};
use crate::math::*;
use crate::models::cel::*;
use crate::scene::mixture::Mixture;
use crate::scene::shine::{least_highlight_cosine, least_rim_exposure};
use crate::scene::surface::add_scaled;
use crate::simd::queue::{Cursor, Queue};
use crate::simd::tile::Slot;
use crate::simd::{lanes::Lanes, register::Register};
use crate::{Combine, shininess_from_smoothness};

pub(super) fn shade<R: Register>(token: R::Token, batch: Shading<'_>, combine: Combine) {
    match batch.surfaces.material.same(&mut [0.0; <Cel>::LEN]) {
        Some(floats) if combine == Combine::BandThenSum => {
            sparingly::<R>(token, batch, Cel::build(0, |index| floats[index]));
        }
        _ => in_full::<R>(token, batch, combine),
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

/// The square of the cosine between the normal and the halfway vector, with the cosine's sign.
#[inline(always)]
fn halfway_square<R: Register>(light: &Arrival<R>, n_dot_v: Lanes<R>) -> Lanes<R> {
    let n_dot_b = light.cosine.get() + n_dot_v;
    n_dot_b * abs(n_dot_b) / light.b_dot_b.get()
}

/// [`cel_lobe`], from that square.
#[inline(always)]
fn lobe<R: Real>(square: R, cel: Cel<R>) -> R {
    loose_pow(square, 0.5 * shininess_from_smoothness(cel.smoothness))
}

/// Any way of combining, and any materials.
#[inline(never)]
fn in_full<R: Register>(token: R::Token, batch: Shading<'_>, combine: Combine) {
    let (materials, lights) = (batch.surfaces.material, batch.surfaces.lights);
    let is_same = materials.same(&mut [0.0; <Cel>::LEN]).is_some();
    let material = &mut Slot::<R, { <Cel>::LEN }>::zero(token);
    let arrivals = &mut Arrivals::new(token);
    batch.each_tile::<R>(
        token,
        #[inline(always)]
        move |tile, points, is_first| {
            if is_first || !is_same {
                tile.read_structs(materials, material);
            }
            let cel: Cel<Lanes<R>> = material.value();
            let (n_dot_v, mut next) = (dot(points.normal(), points.view()), 0);
            let mut mixture: Mixture<Triple<Lanes<R>>> =
                Slot::<R, { <Mixture>::LEN }>::zero(token).value();
            while next < lights.lights.len() {
                for light in arrivals.take(token, points, lights.lights, &mut next, Side::Lit) {
                    let exposure = exposure(light, lights.shadow(tile.span, light.number), cel);
                    let glint = lobe(halfway_square(light, n_dot_v), cel) * exposure;
                    mixture = mixture.with(
                        lifted(light.color, exposure),
                        exposure,
                        glint,
                        n_dot_v,
                        cel,
                        combine,
                    );
                }
            }
            points.tint() * (points.ambient() + mixture.lighting(n_dot_v, cel, combine))
        },
    );
}

/// [`Combine::BandThenSum`] with one material: a power only where some point may shine.
#[inline(never)]
fn sparingly<R: Register>(token: R::Token, batch: Shading<'_>, material: Cel) {
    let (lights, least_cosine) = (batch.surfaces.lights, least_highlight_cosine(material));
    let least_square = least_cosine * abs(least_cosine);
    let arrivals = &mut Arrivals::new(token);
    let [lobes, rims] = &mut [Queue::EMPTY; 2];
    batch.each_tile::<R>(
        token,
        #[inline(always)]
        move |tile, points, _| {
            let n_dot_v = dot(points.normal(), points.view());
            let (cel, least_exposure) =
                (lifted(material, n_dot_v), least_rim_exposure(n_dot_v, material));
            let (mut sum, mut next) = (points.ambient(), 0);
            while next < lights.lights.len() {
                let arrivals = arrivals.take(token, points, lights.lights, &mut next, Side::Lit);
                let mut masks: [([R::Mask; 2], bool); LIGHTS] =
                    [([greater(n_dot_v, 0.0).register(); 2], false); _];
                let [mut lobe_at, mut rim_at] = [Cursor::default(); 2];
                for (light, masks) in arrivals.iter_mut().zip(&mut masks) {
                    let exposure = exposure(light, lights.shadow(tile.span, light.number), cel);
                    let square = halfway_square(light, n_dot_v);
                    let may_glint =
                        at_least(square, least_square) & greater(light.cosine.get(), 0.0);
                    let may_rim = greater(exposure, least_exposure);
                    light.cosine.set(exposure);
                    light.attenuation.set(cel_tone(exposure, cel));
                    if (may_glint | may_rim).any() {
                        lobes.push(&mut lobe_at, may_glint.register(), square);
                        rims.push(&mut rim_at, may_rim.register(), exposure);
                        *masks = ([may_glint.register(), may_rim.register()], true);
                    }
                }
                lobes.map(
                    token,
                    lobe_at,
                    #[inline(always)]
                    |square| lobe(square, cel),
                );
                rims.map(
                    token,
                    rim_at,
                    #[inline(always)]
                    |exposure| loose_pow(exposure, cel.rim_threshold),
                );
                let [mut lobe_at, mut rim_at] = [Cursor::default(); 2];
                for (light, masks) in arrivals.iter().zip(&masks) {
                    let exposure = light.cosine.get();
                    let mut bands = light.attenuation.get();
                    if let ([may_glint, may_rim], true) = *masks {
                        let specular = cel_specular_ramp(
                            lobes.pop(token, &mut lobe_at, may_glint) * exposure,
                            cel,
                        );
                        let rim = cel_rim_past(n_dot_v, rims.pop(token, &mut rim_at, may_rim), cel);
                        bands += cel_shine(max(specular, rim), exposure, cel);
                    }
                    sum = add_scaled(sum, lifted(light.color, bands), bands);
                }
            }
            points.tint() * sum
        },
    );
}
