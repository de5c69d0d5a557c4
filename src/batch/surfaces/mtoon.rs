//! [`mtoon_surface`](crate::mtoon_surface) on tiles.
//!
//! A light adds a blend of two colours that are the same for all lights. So the lights' shares of
//! each are summed, and the material's colours come in once, at the end.

use super::Shading;
use super::arrival::{Arrivals, Side};
use crate::formulas::band::slope;
use crate::math::internal::{Layout, Triple};
use crate::math::*;
use crate::scene::surface::add_scaled;
use crate::simd::tile::Slot;
use crate::simd::{lanes::Lanes, register::Register};
use crate::{MtoonMaterial, mtoon_rim};

type Material<R> = MtoonMaterial<Triple<Lanes<R>>>;

#[inline(never)]
pub(super) fn shade<R: Register>(token: R::Token, batch: Shading<'_>) {
    let (materials, lights) = (batch.surfaces.material, batch.surfaces.lights);
    let is_same = materials.same(&mut [0.0; <MtoonMaterial>::LEN]).is_some();
    let material = &mut Slot::<R, { <MtoonMaterial>::LEN }>::zero(token);
    let [offset, steepness] = &mut [Slot::<R>::zero(token); 2];
    let arrivals = &mut Arrivals::new(token);
    batch.each_tile::<R>(
        token,
        #[inline(always)]
        move |tile, points, is_first| {
            if is_first || !is_same {
                tile.read_structs(materials, material);
                let shading = material.value::<Material<R>>().shading;
                let half_width = 1.0 - saturate(shading.shading_toony);
                offset.set(shading.shading_shift + half_width);
                steepness.set(slope(2.0 * half_width));
            }
            let (mut lit, mut all, mut next) = (points.ambient(), points.ambient(), 0);
            while next < lights.lights.len() {
                let arrivals = &*arrivals.take(token, points, lights.lights, &mut next, Side::Both);
                for light in arrivals {
                    let mut share = saturate((light.cosine.get() + offset.get()) * steepness.get());
                    if let Some(shadow) = lights.shadow(tile.span, light.number) {
                        share *= shadow;
                    }
                    lit = add_scaled(
                        lit,
                        lifted(light.color, share),
                        light.attenuation.get() * share,
                    );
                }
                for light in arrivals {
                    all = add_scaled(all, lifted(light.color, all.x()), light.attenuation.get());
                }
            }
            let Material { shading, rim, emission } = material.value();
            let rim = mtoon_rim(points.normal(), points.view(), points.tint(), all, rim);
            shading.lit_color * lit + shading.shade_color * (all - lit) + emission + rim
        },
    );
}
