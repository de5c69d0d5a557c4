//! Points under a list of lights, and the colours that the reference gives them.

use rimlight::glam::{DVec3, Vec3};
use rimlight::*;

/// A few roundings of an input, relative to its size.
const NUDGE: f64 = 4.0 * f32::EPSILON as f64;

/// The roundings of the sums and products that make up a colour, and the error of `pow`.
pub const ROUNDING: f64 = 32.0 * f32::EPSILON as f64;

#[derive(Clone, Copy, Debug)]
pub enum Model {
    Cel(Cel, Combine),
    Mtoon(MtoonMaterial),
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub points: Vec<Surface<Vec3>>,
    /// Each with a shadow term for each point, if it casts any.
    pub lights: Vec<(Light, Option<Vec<f32>>)>,
    /// Cel's albedo, or MToon's matcap.
    pub tint: Vec3,
    pub ambient: Vec3,
}

pub const WAYS: [Combine; 3] =
    [Combine::BandThenSum, Combine::SumThenBand, Combine::StrongestThenBand];

pub fn models(cel: Cel, mtoon: MtoonMaterial) -> impl Iterator<Item = Model> {
    WAYS.map(|way| Model::Cel(cel, way)).into_iter().chain([Model::Mtoon(mtoon)])
}

/// What arrives at `position`, by the reference.
pub fn exact(light: &Light, position: DVec3) -> reference::Incident {
    match *light {
        Light::Directional(sun) => reference::directional_light(sun),
        Light::Point(bulb) => reference::point_light(position, bulb),
        Light::Spot(spot) => reference::spot_light(position, spot),
        _ => unreachable!("a new kind of light needs its reference"),
    }
}

impl Scene {
    pub fn shadows_at(&self, point: usize) -> Vec<f32> {
        self.lights
            .iter()
            .map(|(_, shadows)| shadows.as_ref().map_or(1.0, |all| all[point]))
            .collect()
    }

    fn reference(&self, model: Model, index: usize, [position, normal, view]: [DVec3; 3]) -> DVec3 {
        let incidents = self.lights.iter().map(|(light, _)| exact(light, position));
        let lights: Vec<_> =
            incidents.zip(self.shadows_at(index).into_iter().map(f64::from)).collect();
        let (tint, ambient) = (self.tint.as_dvec3(), self.ambient.as_dvec3());
        match model {
            Model::Cel(cel, way) => {
                reference::cel_surface(normal, view, tint, ambient, &lights, cel, way)
            }
            Model::Mtoon(mtoon) => {
                reference::mtoon_surface(normal, view, ambient, tint, &lights, mtoon)
            }
        }
    }

    /// The exact colour of a point, and how much of an error rounding explains: a list of lights
    /// has no derived bound, so it is what nudging each component of the point changes.
    fn expected(&self, model: Model, index: usize) -> (DVec3, DVec3) {
        let Surface { position, normal, view } = self.points[index];
        let point = [position, normal, view].map(|vector| vector.as_dvec3());
        let exact = self.reference(model, index, point);
        let mut slack = ROUNDING * exact.abs().max(DVec3::ONE);
        for (vector, size) in [16.0, 1.0, 1.0].into_iter().enumerate() {
            for step in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let mut nudged = point;
                nudged[vector] += step * size * NUDGE;
                slack += (self.reference(model, index, nudged) - exact).abs();
            }
        }
        (exact, slack)
    }

    /// Requires that a point has the reference's colour in each of several results for the scene.
    #[track_caller]
    pub fn assert_point(&self, model: Model, index: usize, shaded: &[Vec<Vec3>]) {
        let (exact, slack) = self.expected(model, index);
        for got in shaded.iter().map(|colors| colors[index].as_dvec3()) {
            assert!(
                (got - exact).abs().cmple(slack).all(),
                "{model:?}, point {index}: {got}, not {exact}"
            );
        }
    }
}
