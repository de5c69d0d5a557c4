//! The shape that a preview draws, which of its faces, and the camera that sees it.

use super::arguments::{Arguments, Fragment};
use super::mesh::Mesh;
use super::raster::Camera;
use super::{Preview, Scene, Shading};
use crate::catalog::binding::{Faces, Geometry, SceneInput, Supply};
use crate::catalog::{Backend, Error, Function, Role, Simd, Target};
use crate::picture::reads::reads;
use crate::picture::stage::CAMERA_DISTANCE;
use crate::picture::within;
use glam::{DVec2, DVec3, Vec2, Vec3};
use std::format;
use std::vec::Vec;

/// The share of the picture's shorter side that a shape spans.
const FILL: f64 = 0.9;

/// How far the plane reaches from its middle to its nearer edges, unless a whole shader is on it.
const PLANE_REACH: f64 = 4.0;

/// The segments of a mesh that looks smooth, and of one whose vertices are meant to show.
const SMOOTH: u32 = 192;
const COARSE: u32 = 32;

/// A displacement up to this length is only the rounding of the engine's matrices.
const ROUNDING: f32 = 1e-4;

impl Preview<'_> {
    /// Whether it shows a fragment shader with its engine's camera and mesh.
    pub(super) fn is_whole_shader(&self) -> bool {
        self.subject.function.showing.as_ref().is_some_and(|own| !own.stages.is_empty())
    }

    fn geometry(&self) -> Option<&Geometry> {
        Some(&self.subject.function.showing.as_ref()?.geometry)
    }

    /// The function by which a shader's vertex stage moves the shape.
    pub(super) fn displacement(&self) -> Option<&Function> {
        self.geometry()?.displacement.as_ref()
    }

    /// Why the shape that a shader's engine would draw is not known, if it is not.
    pub(in crate::picture) fn unknown_shape(&self) -> Option<&str> {
        self.geometry()?.unknown.as_deref()
    }

    /// The faces that are drawn. The plane stands for a screen or a sprite, and is never culled.
    pub(super) fn faces(&self) -> Faces {
        match self.scene {
            Scene::Plane => Faces::Both,
            _ => self.geometry().map_or(Faces::Front, |own| own.faces),
        }
    }

    /// Whether a fragment hides all that is behind it, since it neither blends nor is discarded.
    pub(super) fn is_opaque(&self) -> bool {
        let function = self.subject.function;
        let mut parameters = function.parameters().iter();
        let backdrop = parameters.find(|own| own.supply == Supply::Scene(SceneInput::Backdrop));
        backdrop.is_none_or(|own| {
            let read = reads(function.steps(Target::Cpu), 0..function.outputs(), &[]);
            !read[own.columns.clone()].contains(&true)
        })
    }

    /// The facing of each side of the exact sphere or plane that shows, nearest first.
    pub(in crate::picture) fn facings(&self) -> &'static [f32] {
        match self.faces() {
            Faces::Back => &[-1.0],
            Faces::Both if self.scene != Scene::Plane && !self.is_opaque() => &[1.0, -1.0],
            _ => &[1.0],
        }
    }

    /// The triangles, unless the shape is a smooth sphere or the plane at rest.
    pub(super) fn mesh(&self) -> Result<Option<Mesh>, Error> {
        if let Some((cause, showing)) =
            self.unknown_shape().zip(self.subject.function.showing.as_ref())
        {
            let result = showing.source.results.first().map_or("NAME", |own| &own.0);
            return Err(Error::new(format!(
                "`{}` cannot be drawn as its engine would draw it: {cause}. `--result {result}` shows \
                 what it writes, on the shape at rest",
                showing.source.name()
            )));
        }
        if self.scene == Scene::Plane && self.shading == Shading::Vertex {
            return Err(Error::new("the plane has no mesh, so it cannot be shaded per vertex"));
        }
        if let Some(moved) = self.moved_mesh()? {
            return Ok(Some(moved));
        }
        let is_smooth = self.shading == Shading::Pixel && self.segments.is_none();
        Ok(match self.scene {
            Scene::Plane => None,
            Scene::Sphere if is_smooth => None,
            Scene::Sphere => Some(Mesh::sphere(self.segment_count()?, self.turn)),
            Scene::Torus | Scene::Wgld => Some(Mesh::torus(self.segment_count()?, self.turn)),
        })
    }

    fn segment_count(&self) -> Result<usize, Error> {
        let is_coarse = self.scene == Scene::Wgld || self.shading == Shading::Vertex;
        let segments = self.segments.unwrap_or(if is_coarse { COARSE } else { SMOOTH });
        within("the number of segments", segments, 3..=1024).map(|()| segments as usize)
    }

    /// The mesh as a shader's vertex stage leaves it, if that moves any vertex.
    pub(in crate::picture) fn moved_mesh(&self) -> Result<Option<Mesh>, Error> {
        /// How many vertices go to the back end at once.
        const CHUNK: usize = 1 << 13;

        let Some(displacement) = self.displacement() else { return Ok(None) };
        let is_quad = self.geometry().is_some_and(|own| own.is_quad) && self.segments.is_none();
        let mut mesh = match self.scene {
            Scene::Plane if is_quad => Mesh::plane(1, self.plane_reach()),
            Scene::Plane => Mesh::plane(self.segment_count()?, self.plane_reach()),
            Scene::Sphere => Mesh::uv_sphere(self.segment_count()?),
            Scene::Torus | Scene::Wgld => Mesh::torus(self.segment_count()?, self.turn),
        };
        let arguments = Arguments::new(self)?;
        for vertices in mesh.vertices.chunks_mut(CHUNK) {
            let points: Vec<Fragment> =
                vertices.iter().map(|&own| Fragment::new(0, own, 0.0)).collect();
            let results = Simd.evaluate(displacement, &arguments.rows(&points))?;
            for (vertex, result) in vertices.iter_mut().zip(results.chunks(3)) {
                vertex.displacement = DVec3::from_slice(result).as_vec3();
            }
        }
        let is_at_rest = mesh.vertices.iter().all(|own| own.displacement.length() <= ROUNDING);
        Ok((!is_at_rest).then_some(mesh))
    }

    /// Whether a shader's vertex stage moves the shape, with the subject's values or with larger ones.
    pub(in crate::picture) fn may_move(&self) -> Result<bool, Error> {
        let mut other = self.clone();
        for own in self.subject.free().filter(|own| own.role != Role::Matrix) {
            other.subject.row[own.columns.clone()].iter_mut().for_each(|x| *x += 1.0);
        }
        Ok(self.moved_mesh()?.is_some() || other.moved_mesh()?.is_some())
    }

    /// Where the views meet, unless they are parallel.
    pub(super) fn eye(&self) -> Option<Vec3> {
        (self.is_whole_shader() || self.scene == Scene::Plane).then_some(Vec3::Z * CAMERA_DISTANCE)
    }

    /// How far the plane reaches from its middle to the edges of the picture, without the zoom.
    pub(super) fn plane_reach(&self) -> Vec2 {
        let size = DVec2::new(self.size.0.into(), self.size.1.into());
        (size * 0.5 * self.zoom / self.camera().scale).as_vec2()
    }

    pub(in crate::picture) fn camera(&self) -> Camera {
        let (width, height) = (f64::from(self.size.0), f64::from(self.size.1));
        if self.scene != Scene::Wgld {
            let fill = match self.scene {
                Scene::Plane if self.is_whole_shader() => 1.0,
                Scene::Plane => 1.0 / PLANE_REACH,
                _ => FILL,
            };
            let nearness = self.eye().map_or(0.0, |eye| 1.0 / f64::from(eye.z));
            return Camera { nearness, scale: self.zoom * fill * width.min(height) / 2.0 };
        }
        // wgld.org's torus has a radius of 3, and is seen from 20 with a field 45° high.
        let nearness = 3.0 / 20.0;
        let half_field = libm::tan(22.5_f64.to_radians());
        Camera { nearness, scale: self.zoom * nearness / half_field * height / 2.0 }
    }
}

/// The point of the unit sphere on the ray through a point of the plane through its middle. `facing` is 1 for the
/// near side, and −1 for the far side.
pub fn on_sphere(at: DVec2, nearness: f64, facing: f32) -> Option<Vec3> {
    // The ray is (at (1 − nearness z), z).
    let squared = at.length_squared();
    let (a, half_b) = (1.0 + squared * nearness * nearness, squared * nearness);
    let discriminant = half_b * half_b - a * (squared - 1.0);
    let z = (half_b + f64::from(facing) * discriminant.sqrt()) / a;
    (discriminant > 0.0).then(|| (at * (1.0 - nearness * z)).extend(z).as_vec3())
}
