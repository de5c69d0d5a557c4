//! Strategies for directions.

use super::shrink::{directions, reshrunk, strategy, upright};
use crate::ir::random::Random;
use glam::Vec3;
use proptest::prelude::{BoxedStrategy, Strategy};
use proptest::prop_oneof;
use std::vec::Vec;

/// How far from its aim a sample may be, in radians or in cosines.
const NEAR: f32 = 0.1;

/// The same for a band's edge, which is narrower.
const NEAR_EDGE: f32 = 0.01;

/// The three unit vectors of a shading point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Geometry {
    /// The surface's normal.
    pub normal: Vec3,
    /// From the surface to the light.
    pub light: Vec3,
    /// From the surface to the eye.
    pub view: Vec3,
}

impl Geometry {
    fn simpler(self) -> Vec<Self> {
        let Self { normal, light, view } = self;
        let turn = upright(normal, light);
        let turned = Self { normal: Vec3::Z, light: turn(light), view: turn(view) };
        let mut all: Vec<Self> = (normal != Vec3::Z).then_some(turned).into_iter().collect();
        all.extend(directions(normal).into_iter().map(|normal| Self { normal, ..self }));
        for light in directions(light) {
            // The view may have to move with the light, to stay mirrored or opposite.
            let views = [view, mirrored(light, normal), Vec3::ZERO - light];
            all.extend(views.map(|view| Self { normal, light, view }));
        }
        all.extend(directions(view).into_iter().map(|view| Self { view, ..self }));
        all
    }
}

fn mirrored(light: Vec3, normal: Vec3) -> Vec3 {
    2.0 * normal.dot(light) * normal - light
}

/// A direction at about this cosine to `normal`, off by anything from rounding to `spread`.
fn at_cosine(normal: Vec3, cosine: f32, spread: f32, random: &mut Random) -> Vec3 {
    let off = random.scale(1e-8, spread) * random.pick(&[1.0, -1.0]);
    let cosine = (cosine + off).clamp(-1.0, 1.0);
    let (tangent, bitangent) = normal.any_orthonormal_pair();
    let (sin, cos) = random.between(0.0, core::f32::consts::TAU).sin_cos();
    let across = (tangent * cos + bitangent * sin) * (1.0 - cosine * cosine).sqrt();
    (normal * cosine + across).normalize()
}

/// Uniform geometries that `aim` has moved. They all satisfy `belongs`, and shrink within it.
fn family(
    aim: impl Fn(&mut Geometry, &mut Random) + 'static,
    belongs: impl Fn(&Geometry) -> bool + Copy + 'static,
) -> BoxedStrategy<Geometry> {
    let draw = move |random: &mut Random| loop {
        let [normal, light, view] = [(); 3].map(|()| random.direction());
        let mut geometry = Geometry { normal, light, view };
        aim(&mut geometry, random);
        if belongs(&geometry) {
            return geometry;
        }
    };
    strategy(draw, move |geometry| geometry.simpler().into_iter().filter(belongs).collect())
}

/// Unit vectors, evenly over the sphere. They shrink towards +z and the other axes.
pub fn unit_vector() -> BoxedStrategy<Vec3> {
    strategy(Random::direction, |&direction| directions(direction))
}

/// Three independent directions. These seldom meet a highlight or an edge.
pub fn uniform() -> BoxedStrategy<Geometry> {
    family(|_, _| {}, |_| true)
}

/// The light, the view or both at a cosine within 0.1 of the horizon, on either side.
pub fn grazing() -> BoxedStrategy<Geometry> {
    family(
        |at, random| {
            let [light, view] = [(); 2].map(|()| at_cosine(at.normal, 0.0, NEAR, random));
            (at.light, at.view) = random.pick(&[(light, at.view), (at.light, view), (light, view)]);
        },
        |at| at.normal.dot(at.light).abs().min(at.normal.dot(at.view).abs()) <= NEAR,
    )
}

/// A lit surface, seen from within 0.1 radians of the light's mirror image.
pub fn in_highlight() -> BoxedStrategy<Geometry> {
    family(
        |at, random| at.view = random.near(mirrored(at.light, at.normal)),
        |at| {
            let lit = at.normal.dot(at.light) > 0.0;
            lit && at.view.distance(mirrored(at.light, at.normal)) <= NEAR
        },
    )
}

/// n·l within 0.01 of `threshold`, and often within rounding of it.
///
/// # Panics
///
/// If `threshold` is not in [−1, 1].
#[track_caller]
pub fn on_band_edge(threshold: f32) -> BoxedStrategy<Geometry> {
    assert!(threshold.abs() <= 1.0, "the threshold is a cosine, in [-1, 1], but got {threshold}");
    family(
        move |at, random| at.light = at_cosine(at.normal, threshold, NEAR_EDGE, random),
        move |at| (at.normal.dot(at.light) - threshold).abs() <= NEAR_EDGE,
    )
}

/// The view within 0.1 radians of straight against the light, and sometimes exactly so, where the
/// halfway vector is lost.
pub fn nearly_opposite() -> BoxedStrategy<Geometry> {
    family(
        |at, random| {
            at.view = if random.below(8) == 0 { -at.light } else { random.near(-at.light) }
        },
        |at| (at.light + at.view).length() <= NEAR,
    )
}

/// All of the kinds of geometry, with a band's edge at the terminator. Start with this one.
pub fn geometry() -> BoxedStrategy<Geometry> {
    let mixed = prop_oneof![
        4 => uniform(),
        2 => grazing(),
        2 => in_highlight(),
        1 => on_band_edge(0.0),
        1 => nearly_opposite(),
    ];
    reshrunk(mixed.boxed(), |geometry| geometry.simpler())
}
