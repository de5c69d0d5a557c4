//! From a scene to pixels.

use super::mesh::{Mesh, Vertex};
use super::raster::{self, Camera, Hit, SAMPLES};
use super::{Image, Preview, Scene, Shading};
use crate::catalog::binding::Supply;
use crate::catalog::{Error, Parameter, Role};
use crate::picture::image::srgb_byte;
use crate::picture::stage::{self, CAMERA_DISTANCE, Feed};
use crate::picture::{subject::unit_vector, within};
use glam::{DVec2, Vec3};
use std::vec;
use std::vec::Vec;

/// The share of the picture's shorter side that a shape spans.
const FILL: f64 = 0.9;

/// How far the plane reaches from its middle to its nearer edges, unless a whole shader is on it.
const PLANE_REACH: f64 = 4.0;

/// How many points go to the back end at once.
const CHUNK: usize = 1 << 13;

/// Gives a linear colour for each row of arguments, whose normal is beside it.
type Shade<'a> = &'a dyn Fn(&[f32], &[Vec3]) -> Result<Vec<Vec3>, Error>;

/// Gives a linear colour for each point.
type Colors<'a> = &'a dyn Fn(&[Vertex]) -> Result<Vec<Vec3>, Error>;

/// For each pixel, the sum of the samples that hit the shape, and their number.
type Film = Vec<(Vec3, u8)>;

impl Preview<'_> {
    /// The parameter that takes the shape's own hue, if it has one.
    pub(super) fn hue_parameter(&self) -> Option<&Parameter> {
        let albedo =
            self.subject.free().find(|own| own.role == Role::Albedo && own.columns.len() == 3);
        albedo.filter(|_| self.scene == Scene::Wgld)
    }

    /// Whether it shows a fragment shader with its engine's camera and mesh.
    fn is_whole_shader(&self) -> bool {
        self.subject.function.showing.as_ref().is_some_and(|own| !own.stages.is_empty())
    }

    /// Where the views meet, unless they are parallel.
    pub(in crate::picture) fn eye(&self) -> Option<Vec3> {
        (self.is_whole_shader() || self.scene == Scene::Plane).then_some(Vec3::Z * CAMERA_DISTANCE)
    }

    /// Where in a pixel its samples are.
    pub(in crate::picture) fn offsets(&self) -> Vec<DVec2> {
        match self.scene {
            Scene::Plane if self.is_whole_shader() => vec![DVec2::splat(0.5)],
            _ => (0..SAMPLES).map(raster::offset).collect(),
        }
    }

    /// The value of a parameter by which a shader learns of the picture: `scene.glsl` says what they hold.
    pub(in crate::picture) fn frame(&self, parameter: &Parameter) -> Option<Vec<f32>> {
        // A zoom enlarges a flat picture's pixels.
        let (is_plane, (width, height)) = (self.scene == Scene::Plane, self.size);
        let scale = self.camera().scale / if is_plane { self.zoom } else { 1.0 };
        (parameter.supply == Supply::Frame).then(|| match parameter.columns.len() {
            3 => self.background.map(|byte| crate::srgb_to_linear(f32::from(byte) / 255.0)).into(),
            _ => vec![width as f32, height as f32, scale as f32, is_plane.into()],
        })
    }

    /// Where each number of a row of arguments comes from.
    pub(in crate::picture) fn feeds(&self) -> Vec<Feed> {
        let reach = DVec2::new(self.size.0.into(), self.size.1.into()) * 0.5 * self.zoom
            / self.camera().scale;
        let mut feeds = match self.scene {
            Scene::Plane => stage::plane_feeds(&self.subject, reach.as_vec2()),
            _ => stage::shape_feeds(&self.subject),
        };
        for own in self.subject.function.parameters() {
            if let Some(frame) = self.frame(own) {
                feeds.splice(own.columns.clone(), frame.into_iter().map(Feed::Fixed));
            }
        }
        feeds
    }

    /// Shades every sample that hits the shape.
    pub(super) fn expose(&self, shade: Shade) -> Result<Film, Error> {
        within("a preview's width", self.size.0, 1..=4096)?;
        within("a preview's height", self.size.1, 1..=4096)?;
        within("the zoom", self.zoom, 0.01..=100.0)?;
        within("the turn", self.turn, -1e6..=1e6)?;
        let mesh = self.mesh()?;
        let light =
            self.subject.given_direction(Role::Light).unwrap_or(unit_vector("light", self.light)?);
        let (feeds, eye) = (self.feeds(), self.eye());
        let albedo = self.hue_parameter();

        let colors = |points: &[Vertex]| -> Result<Vec<Vec3>, Error> {
            let mut rows = Vec::with_capacity(points.len() * feeds.len());
            for point in points {
                let start = rows.len();
                let view = eye.map_or(Vec3::Z, |eye| (eye - point.position).normalize());
                stage::push_row(&mut rows, &feeds, [point.position, point.normal, light, view]);
                if let Some(albedo) = albedo {
                    point.hue.write_to_slice(&mut rows[start + albedo.columns.start..]);
                }
            }
            shade(&rows, &points.iter().map(|point| point.normal).collect::<Vec<Vec3>>())
        };
        let mut film = vec![(Vec3::ZERO, 0); self.size.0 as usize * self.size.1 as usize];
        match mesh {
            Some(mesh) => self.expose_mesh(&mut film, &mesh, &colors)?,
            None => self.expose_exactly(&mut film, &colors)?,
        }
        Ok(film)
    }

    fn expose_mesh(&self, film: &mut Film, mesh: &Mesh, colors: Colors) -> Result<(), Error> {
        let at_vertices = (self.shading == Shading::Vertex).then(|| colors(&mesh.vertices));
        let at_vertices = at_vertices.transpose()?;
        let point = |hit: &Hit| Vertex {
            position: hit.blend(mesh, |at| mesh.vertices[at].position),
            normal: hit.blend(mesh, |at| mesh.vertices[at].normal).normalize_or(Vec3::Z),
            hue: hit.blend(mesh, |at| mesh.vertices[at].hue),
        };
        for sample in 0..SAMPLES {
            let hits = raster::trace(mesh, self.camera(), self.size, raster::offset(sample));
            for (hits, film) in hits.chunks(CHUNK).zip(film.chunks_mut(CHUNK)) {
                let seen = hits.iter().flatten();
                let colors = match &at_vertices {
                    Some(colors) => seen.map(|hit| hit.blend(mesh, |at| colors[at])).collect(),
                    None => colors(&seen.map(point).collect::<Vec<Vertex>>())?,
                };
                deposit(film, hits, colors, 1);
            }
        }
        Ok(())
    }

    /// The exact sphere or the plane, as the playground has them.
    fn expose_exactly(&self, film: &mut Film, colors: Colors) -> Result<(), Error> {
        let (width, Camera { nearness, scale }) = (self.size.0 as usize, self.camera());
        let (middle, offsets) =
            (DVec2::new(self.size.0.into(), self.size.1.into()) / 2.0, self.offsets());
        for offset in &offsets {
            let point = |pixel: usize| -> Option<Vertex> {
                let corner = DVec2::new((pixel % width) as f64, (pixel / width) as f64);
                let at = (corner + offset - middle) / scale * DVec2::new(1.0, -1.0);
                let (position, normal) = match self.scene {
                    Scene::Plane => (at.extend(0.0).as_vec3(), Vec3::Z),
                    _ => on_sphere(at, nearness).map(|point| (point, point))?,
                };
                Some(Vertex { position, normal, hue: Vec3::ZERO })
            };
            for (first, film) in (0..).step_by(CHUNK).zip(film.chunks_mut(CHUNK)) {
                let hits: Vec<Option<Vertex>> = (first..first + film.len()).map(point).collect();
                let colors = colors(&hits.iter().flatten().copied().collect::<Vec<_>>())?;
                deposit(film, &hits, colors, (SAMPLES / offsets.len()) as u8);
            }
        }
        Ok(())
    }

    /// Lays the film over the background and encodes it, with the colour `white` as white.
    pub(super) fn develop(&self, film: &Film, white: f32) -> Image {
        let gamma = self.scene != Scene::Wgld;
        let background = Vec3::from(self.background.map(|byte| f32::from(byte) / 255.0));
        let background = if gamma { background.map(crate::srgb_to_linear) } else { background };
        let pixel = |&(sum, count): &(Vec3, u8)| -> [u8; 3] {
            let missed = (SAMPLES - usize::from(count)) as f32;
            let mean = ((sum / white + missed * background) / SAMPLES as f32).to_array();
            match count {
                0 => self.background,
                _ if gamma => mean.map(srgb_byte),
                _ => mean.map(|x| (255.0 * x).round() as u8),
            }
        };
        let pixels = film.iter().map(pixel).collect();
        Image { size: self.size, pixels, background: self.background }
    }

    /// The triangles, unless the shape is a smooth sphere or the plane.
    fn mesh(&self) -> Result<Option<Mesh>, Error> {
        let coarse = self.scene == Scene::Wgld || self.shading == Shading::Vertex;
        if self.scene == Scene::Plane && self.shading == Shading::Vertex {
            return Err(Error::new("the plane has no mesh, so it cannot be shaded per vertex"));
        }
        if self.scene == Scene::Plane
            || self.scene == Scene::Sphere && !coarse && self.segments.is_none()
        {
            return Ok(None);
        }
        let segments = self.segments.unwrap_or(if coarse { 32 } else { 192 });
        within("the number of segments", segments, 3..=1024)?;
        let shape = if self.scene == Scene::Sphere { Mesh::sphere } else { Mesh::torus };
        Ok(Some(shape(segments as usize, self.turn)))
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

/// The point of the unit sphere that is seen in front of a point of the plane through its middle.
fn on_sphere(at: DVec2, nearness: f64) -> Option<Vec3> {
    // The ray is (at (1 − nearness z), z).
    let squared = at.length_squared();
    let (a, half_b) = (1.0 + squared * nearness * nearness, squared * nearness);
    let discriminant = half_b * half_b - a * (squared - 1.0);
    let z = (half_b + discriminant.sqrt()) / a;
    (discriminant > 0.0).then(|| (at * (1.0 - nearness * z)).extend(z).as_vec3())
}

/// Adds a colour, as so many samples, to each pixel whose sample hit the shape.
fn deposit<T>(film: &mut [(Vec3, u8)], hits: &[Option<T>], colors: Vec<Vec3>, weight: u8) {
    let covered = film.iter_mut().zip(hits).filter(|(_, hit)| hit.is_some());
    for (((sum, count), _), color) in covered.zip(colors) {
        // Clipped first, or a very bright sample would make its edge jagged.
        *sum += color.clamp(Vec3::ZERO, Vec3::ONE) * f32::from(weight);
        *count += weight;
    }
}
