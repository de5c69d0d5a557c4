//! From a scene to pixels.

use super::arguments::{Arguments, Fragment};
use super::mesh::{Mesh, Vertex};
use super::raster::{self, Camera, Hit, Raster, SAMPLES};
use super::shape::on_sphere;
use super::{Image, Preview, Scene, Shading};
use crate::catalog::Error;
use crate::picture::image::srgb_byte;
use crate::picture::within;
use glam::{DVec2, DVec3, Vec3};
use std::vec;
use std::vec::Vec;

/// How many pixels go to the back end at once.
const CHUNK: usize = 1 << 13;

/// Gives a linear colour for each row of arguments, whose normal is beside it.
type Shade<'a> = &'a dyn Fn(&[f32], &[Vec3]) -> Result<Vec<Vec3>, Error>;

/// For each pixel, the sum of the samples that hit the shape, and their number.
type Film = Vec<(Vec3, u8)>;

/// A picture that is being drawn.
struct Renderer<'a> {
    preview: &'a Preview<'a>,
    arguments: Arguments<'a>,
    shade: Shade<'a>,
    film: Film,
    /// How many of a pixel's samples each one that is taken stands for.
    weight: u8,
}

impl Preview<'_> {
    /// Where in a pixel its samples are.
    pub(in crate::picture) fn offsets(&self) -> Vec<DVec2> {
        match self.scene {
            Scene::Plane if self.is_whole_shader() => vec![DVec2::splat(0.5)],
            _ => (0..SAMPLES).map(raster::offset).collect(),
        }
    }

    /// Shades every sample that hits the shape.
    pub(super) fn expose(&self, shade: Shade) -> Result<Film, Error> {
        within("a preview's width", self.size.0, 1..=4096)?;
        within("a preview's height", self.size.1, 1..=4096)?;
        within("the zoom", self.zoom, 0.01..=100.0)?;
        within("the turn", self.turn, -1e6..=1e6)?;
        let mesh = self.mesh()?;
        let mut renderer = Renderer {
            preview: self,
            arguments: Arguments::new(self)?,
            shade,
            film: vec![(Vec3::ZERO, 0); self.size.0 as usize * self.size.1 as usize],
            weight: (SAMPLES / self.offsets().len()) as u8,
        };
        match (mesh, self.shading) {
            (Some(mesh), Shading::Vertex) => renderer.draw_per_vertex(&mesh)?,
            (Some(mesh), Shading::Pixel) => renderer.draw_per_pixel(&mesh)?,
            (None, _) => renderer.draw_exactly()?,
        }
        Ok(renderer.film)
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
}

impl Renderer<'_> {
    fn draw_per_vertex(&mut self, mesh: &Mesh) -> Result<(), Error> {
        let (preview, backdrop) = (self.preview, self.preview.backdrop());
        let fragment = |&own: &Vertex| Fragment { backdrop, ..Fragment::new(0, own, 1.0) };
        let colors = self.colors(&mesh.vertices.iter().map(fragment).collect::<Vec<Fragment>>())?;
        for offset in preview.offsets() {
            let raster = Raster::new(mesh, preview.camera(), preview.size, offset);
            for hit in raster.hits(preview.faces(), true)? {
                let color = mesh.blend(hit.triangle, hit.weights, |at| colors[at]);
                self.deposit(hit.pixel as usize, color);
            }
        }
        Ok(())
    }

    fn draw_per_pixel(&mut self, mesh: &Mesh) -> Result<(), Error> {
        let (preview, is_opaque) = (self.preview, self.preview.is_opaque());
        let is_moved = mesh.vertices.iter().any(|own| own.displacement != Vec3::ZERO);
        for offset in preview.offsets() {
            let raster = Raster::new(mesh, preview.camera(), preview.size, offset);
            let fragment = |hit: &Hit| -> Fragment {
                let blend = |weights: Vec3, value: fn(&Vertex) -> Vec3| {
                    mesh.blend(hit.triangle, weights, |at| value(&mesh.vertices[at]))
                };
                let point = Vertex {
                    position: blend(hit.weights, |own| own.position),
                    normal: blend(hit.weights, |own| own.normal).normalize_or(Vec3::Z),
                    hue: blend(hit.weights, |own| own.hue),
                    displacement: blend(hit.weights, |own| own.displacement),
                };
                let facing = if hit.is_front { 1.0 } else { -1.0 };
                let mut fragment = Fragment::new(hit.pixel as usize, point, facing);
                if is_moved {
                    fragment.steps = raster.steps(hit).map(|step| {
                        blend(step, |own| own.position).extend(blend(step, Vertex::drawn).z)
                    });
                }
                fragment
            };
            let hits = raster.hits(preview.faces(), is_opaque)?;
            let chunk_of = |hit: &Hit| hit.pixel as usize / CHUNK;
            for hits in hits.chunk_by(|a, b| chunk_of(a) == chunk_of(b)) {
                self.composite(&hits.iter().map(fragment).collect::<Vec<Fragment>>())?;
            }
        }
        Ok(())
    }

    /// Draws the exact sphere or the plane, as the playground has them.
    fn draw_exactly(&mut self) -> Result<(), Error> {
        let (Preview { size, scene, .. }, facings) = (self.preview, self.preview.facings());
        let (width, Camera { nearness, scale }) = (size.0 as usize, self.preview.camera());
        let middle = DVec2::new(size.0.into(), size.1.into()) / 2.0;
        for offset in self.preview.offsets() {
            let fragment = |pixel: usize, facing: f32| -> Option<Fragment> {
                let corner = DVec2::new((pixel % width) as f64, (pixel / width) as f64);
                let at = (corner + offset - middle) / scale * DVec2::new(1.0, -1.0);
                let point = match scene {
                    Scene::Plane => Vertex::new(at.extend(0.0).as_vec3(), Vec3::Z),
                    _ => on_sphere(at, nearness, facing).map(|own| Vertex::new(own, own))?,
                };
                Some(Fragment::new(pixel, point, facing))
            };
            for first in (0..self.film.len()).step_by(CHUNK) {
                let mut fragments = Vec::with_capacity(CHUNK);
                for pixel in first..self.film.len().min(first + CHUNK) {
                    fragments.extend(facings.iter().filter_map(|&own| fragment(pixel, own)));
                }
                self.composite(&fragments)?;
            }
        }
        Ok(())
    }

    /// Adds one sample to some pixels, whose fragments come pixel by pixel and nearest first. They are drawn from
    /// back to front, each with the colour of those behind it as its backdrop.
    fn composite(&mut self, fragments: &[Fragment]) -> Result<(), Error> {
        let stacks: Vec<&[Fragment]> = fragments.chunk_by(|a, b| a.pixel == b.pixel).collect();
        let mut backdrops = vec![self.preview.backdrop(); stacks.len()];
        let layer = |depth: usize, backdrops: &[Vec3]| -> Vec<Fragment> {
            let all = stacks.iter().zip(backdrops);
            all.filter_map(|(own, &backdrop)| Some(Fragment { backdrop, ..*own.get(depth)? }))
                .collect()
        };
        for depth in (1..stacks.iter().map(|own| own.len()).max().unwrap_or(0)).rev() {
            // Only a shader's picture has layers, and its result is a linear colour.
            let rows = self.arguments.rows(&layer(depth, &backdrops));
            let colors = self.preview.subject.evaluate(self.preview.backend, &rows)?;
            let covered = backdrops.iter_mut().zip(&stacks).filter(|own| own.1.len() > depth);
            for ((backdrop, _), color) in covered.zip(colors.chunks(3)) {
                *backdrop = DVec3::from_slice(color).as_vec3();
            }
        }
        let nearest = layer(0, &backdrops);
        for (fragment, color) in nearest.iter().zip(self.colors(&nearest)?) {
            self.deposit(fragment.pixel, color);
        }
        Ok(())
    }

    fn colors(&self, fragments: &[Fragment]) -> Result<Vec<Vec3>, Error> {
        let normals: Vec<Vec3> = fragments.iter().map(|own| own.point.normal).collect();
        (self.shade)(&self.arguments.rows(fragments), &normals)
    }

    fn deposit(&mut self, pixel: usize, color: Vec3) {
        let (sum, count) = &mut self.film[pixel];
        // The colour is clipped first, or a very bright sample would make its edge jagged.
        *sum += color.clamp(Vec3::ZERO, Vec3::ONE) * f32::from(self.weight);
        *count += self.weight;
    }
}
