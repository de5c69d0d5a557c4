//! [`mtoon_surface`](crate::mtoon_surface) on tiles.

use super::arrival::{Arrivals, Side};
use super::{Model, Narrow, Shading, Tiles};
use crate::MtoonMaterial;
use crate::cpu::simd::tile::{Slot, vectorised};
use crate::cpu::simd::{lanes::Lanes, level::Level, register::Register, run::dispatch};
use crate::math::internal::{Decompose, Triple};
use crate::shading::scene::blend::{Edge, blend};

#[derive(Clone, Copy)]
pub struct MtoonModel;

impl Model for MtoonModel {
    fn shade<R: Register>(self, token: R::Token, batch: Shading<'_>) {
        shade::<R>(token, batch);
    }

    #[inline(never)]
    fn shade_narrow(self, level: Level, batch: Shading<'_>) {
        dispatch(level, Narrow(self, batch));
    }
}

#[inline(never)]
fn shade<R: Register>(token: R::Token, batch: Shading<'_>) {
    vectorised!(token, {
        let mut arrivals = Arrivals::<R>::new(token, batch.surfaces.lights.lights, Side::Both);
        let mut materials = Slot::<R, { <MtoonMaterial>::LEN }>::zero(token);
        let mut edges = Slot::<R, { Edge::<f32>::LEN }>::zero(token);
        let mut tiles = Tiles::<R>::new(token, batch);
        while tiles.advance() {
            if tiles.read_materials(&mut materials) {
                edges.set(Edge::new(materials.value::<MtoonMaterial<Triple<Lanes<R>>>>().shading));
            }
            let (points, edge) = (&tiles.points, edges.value::<Edge<Lanes<R>>>());
            let (mut all, mut lit) = (points.ambient(), points.ambient());
            while let Some(lights) = arrivals.next(points) {
                // In one loop the two sums would not fit the registers.
                for light in &*lights {
                    let share = edge.share(light.cosine.get(), tiles.shadow(light.number));
                    lit = light.added(lit, light.attenuation.get() * share);
                }
                for light in &*lights {
                    all = light.added(all, light.attenuation.get());
                }
            }
            let (normal, view, matcap) = (points.normal(), points.view(), points.tint());
            tiles.write(blend(normal, view, matcap, all, lit, materials.value()));
        }
    });
}
