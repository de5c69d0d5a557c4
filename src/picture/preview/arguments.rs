//! The rows of arguments that a preview gives its function.

use super::mesh::Vertex;
use super::{Preview, Scene};
use crate::catalog::binding::{SceneInput, Supply};
use crate::catalog::{Error, Parameter, Role};
use crate::picture::stage::{self, Feed};
use crate::picture::subject::unit_vector;
use glam::{Vec3, Vec4};
use std::vec;
use std::vec::Vec;

/// A point of the shape that is to be shaded. `shader/hosts/scene.glsl` says what a shader is told of it.
#[derive(Clone, Copy, Debug)]
pub struct Fragment {
    /// Counted row by row.
    pub pixel: usize,
    pub point: Vertex,
    pub facing: f32,
    /// To the right, and upwards.
    pub steps: [Vec4; 2],
    pub backdrop: Vec3,
}

impl Fragment {
    /// A fragment of a shape at rest, before a black backdrop.
    pub fn new(pixel: usize, point: Vertex, facing: f32) -> Self {
        Self { pixel, point, facing, steps: [Vec4::ZERO; 2], backdrop: Vec3::ZERO }
    }
}

/// Makes the row of arguments for each fragment.
pub struct Arguments<'a> {
    preview: &'a Preview<'a>,
    feeds: Vec<Feed>,
    light: Vec3,
}

impl<'a> Arguments<'a> {
    pub fn new(preview: &'a Preview<'a>) -> Result<Self, Error> {
        let given = preview.subject.given_direction(Role::Light);
        let light = given.unwrap_or(unit_vector("light", preview.light)?);
        Ok(Self { preview, feeds: preview.feeds(), light })
    }

    pub fn rows(&self, fragments: &[Fragment]) -> Vec<f32> {
        let (eye, albedo) = (self.preview.eye(), self.preview.hue_parameter());
        let parameters = self.preview.subject.function.parameters().iter();
        let of_scene: Vec<&Parameter> =
            parameters.filter(|own| matches!(own.supply, Supply::Scene(_))).collect();
        let mut rows = Vec::with_capacity(fragments.len() * self.feeds.len());
        for Fragment { point, facing, steps, backdrop, .. } in fragments {
            let start = rows.len();
            let view = eye.map_or(Vec3::Z, |eye| (eye - point.drawn()).normalize());
            stage::push_row(
                &mut rows,
                &self.feeds,
                [point.position, point.normal, self.light, view],
            );
            if let Some(albedo) = albedo {
                point.hue.write_to_slice(&mut rows[start + albedo.columns.start..]);
            }
            for own in &of_scene {
                let slots = &mut rows[start + own.columns.start..];
                match own.supply {
                    Supply::Scene(SceneInput::Backdrop) => backdrop.write_to_slice(slots),
                    Supply::Scene(SceneInput::Facing) => slots[0] = *facing,
                    Supply::Scene(SceneInput::Displacement) => {
                        point.displacement.write_to_slice(slots)
                    }
                    Supply::Scene(SceneInput::StepRight) => steps[0].write_to_slice(slots),
                    Supply::Scene(SceneInput::StepUp) => steps[1].write_to_slice(slots),
                    _ => {}
                }
            }
        }
        rows
    }
}

impl Preview<'_> {
    /// The parameter that takes the shape's own hue, if it has one.
    pub(super) fn hue_parameter(&self) -> Option<&Parameter> {
        let albedo =
            self.subject.free().find(|own| own.role == Role::Albedo && own.columns.len() == 3);
        albedo.filter(|_| self.scene == Scene::Wgld)
    }

    /// The background as a linear colour.
    pub(super) fn backdrop(&self) -> Vec3 {
        self.background.map(|byte| crate::srgb_to_linear(f32::from(byte) / 255.0)).into()
    }

    /// The value of a parameter by which a shader learns of the scene, on the front of the shape at rest.
    pub(in crate::picture) fn scene_value(&self, parameter: &Parameter) -> Option<Vec<f32>> {
        let Supply::Scene(input) = parameter.supply else { return None };
        Some(match input {
            SceneInput::Frame => {
                // A zoom enlarges a flat picture's pixels.
                let (is_plane, (width, height)) = (self.scene == Scene::Plane, self.size);
                let scale = self.camera().scale / if is_plane { self.zoom } else { 1.0 };
                vec![width as f32, height as f32, scale as f32, is_plane.into()]
            }
            SceneInput::Backdrop => self.backdrop().to_array().into(),
            SceneInput::Facing => vec![1.0],
            _ => vec![0.0; parameter.columns.len()],
        })
    }

    /// Where each number of a row of arguments comes from.
    pub(in crate::picture) fn feeds(&self) -> Vec<Feed> {
        let mut feeds = match self.scene {
            Scene::Plane => stage::plane_feeds(&self.subject, self.plane_reach()),
            _ => stage::shape_feeds(&self.subject),
        };
        for own in self.subject.function.parameters() {
            if let Some(value) = self.scene_value(own) {
                feeds.splice(own.columns.clone(), value.into_iter().map(Feed::Fixed));
            }
        }
        feeds
    }
}
