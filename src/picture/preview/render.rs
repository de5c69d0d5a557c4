//! From a scene to pixels.

use super::mesh::{Mesh, Vertex};
use super::raster::{self, Camera, Hit, SAMPLES};
use super::{Image, Preview, Scene, Shading};
use crate::catalog::{Error, Parameter, Role};
use crate::picture::image::srgb_byte;
use crate::picture::{stage, subject::unit_vector, within};
use glam::{DVec2, DVec3, Vec3};
use std::vec;
use std::vec::Vec;

/// The share of the picture's shorter side that a shape spans.
pub const FILL: f64 = 0.9;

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

    /// Shades every sample that hits the shape.
    pub(super) fn expose(&self, shade: Shade) -> Result<Film, Error> {
        within("a preview's width", self.size.0, 1..=4096)?;
        within("a preview's height", self.size.1, 1..=4096)?;
        within("the zoom", self.zoom, 0.01..=100.0)?;
        within("the turn", self.turn, -1e6..=1e6)?;
        let mesh = self.mesh()?;
        let light =
            self.subject.given_direction(Role::Light).unwrap_or(unit_vector("light", self.light)?);
        let feeds = stage::shape_feeds(&self.subject);
        let albedo = self.hue_parameter();

        let colors = |points: &[Vertex]| -> Result<Vec<Vec3>, Error> {
            let mut rows = Vec::with_capacity(points.len() * feeds.len());
            for point in points {
                let start = rows.len();
                stage::push_row(&mut rows, &feeds, [point.position, point.normal, light, Vec3::Z]);
                if let Some(albedo) = albedo {
                    point.hue.write_to_slice(&mut rows[start + albedo.columns.start..]);
                }
            }
            shade(&rows, &points.iter().map(|point| point.normal).collect::<Vec<Vec3>>())
        };
        let mut film = vec![(Vec3::ZERO, 0); self.size.0 as usize * self.size.1 as usize];
        match mesh {
            Some(mesh) => self.expose_mesh(&mut film, &mesh, &colors)?,
            None => self.expose_sphere(&mut film, &colors)?,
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
                deposit(film, hits, colors);
            }
        }
        Ok(())
    }

    /// The exact sphere, as the playground has it.
    fn expose_sphere(&self, film: &mut Film, colors: Colors) -> Result<(), Error> {
        let (width, scale) = (self.size.0 as usize, self.camera().scale);
        let middle = DVec2::new(self.size.0.into(), self.size.1.into()) / 2.0;
        for offset in (0..SAMPLES).map(raster::offset) {
            let point = |pixel: usize| -> Option<Vertex> {
                let corner = DVec2::new((pixel % width) as f64, (pixel / width) as f64);
                let at = (corner + offset - middle) / scale;
                let square = 1.0 - at.length_squared();
                let normal = DVec3::new(at.x, -at.y, square.sqrt()).as_vec3();
                (square > 0.0).then_some(Vertex { position: normal, normal, hue: Vec3::ZERO })
            };
            for (first, film) in (0..).step_by(CHUNK).zip(film.chunks_mut(CHUNK)) {
                let hits: Vec<Option<Vertex>> = (first..first + film.len()).map(point).collect();
                deposit(film, &hits, colors(&hits.iter().flatten().copied().collect::<Vec<_>>())?);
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

    /// The triangles, unless the shape is a smooth sphere.
    fn mesh(&self) -> Result<Option<Mesh>, Error> {
        let coarse = self.scene == Scene::Wgld || self.shading == Shading::Vertex;
        if self.scene == Scene::Sphere && !coarse && self.segments.is_none() {
            return Ok(None);
        }
        let segments = self.segments.unwrap_or(if coarse { 32 } else { 192 });
        within("the number of segments", segments, 3..=1024)?;
        let shape = if self.scene == Scene::Sphere { Mesh::sphere } else { Mesh::torus };
        Ok(Some(shape(segments as usize, self.turn)))
    }

    fn camera(&self) -> Camera {
        let (width, height) = (f64::from(self.size.0), f64::from(self.size.1));
        if self.scene != Scene::Wgld {
            return Camera { nearness: 0.0, scale: self.zoom * FILL * width.min(height) / 2.0 };
        }
        // wgld.org's torus has a radius of 3, and is seen from 20 with a field 45° high.
        let nearness = 3.0 / 20.0;
        let half_field = libm::tan(22.5_f64.to_radians());
        Camera { nearness, scale: self.zoom * nearness / half_field * height / 2.0 }
    }
}

/// Adds a colour to each pixel whose sample hit the shape.
fn deposit<T>(film: &mut [(Vec3, u8)], hits: &[Option<T>], colors: Vec<Vec3>) {
    let covered = film.iter_mut().zip(hits).filter(|(_, hit)| hit.is_some());
    for (((sum, count), _), color) in covered.zip(colors) {
        // Clipped first, or a very bright sample would make its edge jagged.
        *sum += color.clamp(Vec3::ZERO, Vec3::ONE);
        *count += 1;
    }
}
