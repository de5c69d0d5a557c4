//! Any function on a sphere, a torus or a plane: as a picture, or as a page with sliders.
//!
//! The shape supplies parameters by their [roles](crate::catalog::Role), such as the normal, the
//! light and the view, so your own functions are drawn like rimlight's.
//!
//! ```
//! use rimlight::catalog::Function;
//! use rimlight::math::*;
//! use rimlight::preview::Preview;
//!
//! shader!(
//!     fn headlamp<V: Vector>(normal: V, view: V) -> V::Scalar {
//!         saturate(dot(normal, view))
//!     }
//! );
//!
//! let headlamp = Function::of::<headlamp>();
//! let mut preview = Preview::new(&headlamp);
//! preview.size = (65, 65);
//! let image = preview.render()?;
//! assert_eq!(image.pixels()[32 * 65 + 32], [255; 3]);
//! let file: Vec<u8> = image.png()?;
//! # Ok::<(), rimlight::catalog::Error>(())
//! ```

mod arguments;
mod mesh;
mod raster;
mod render;
mod shape;

use crate::catalog::{Backend, Error, Function, Scalar, Simd};
use crate::picture::{image::BACKGROUND, scale::Scale, stage, subject::Subject};
use core::cell::Cell;
use core::fmt;
use core::ops::RangeInclusive;
use glam::Vec3;
use std::format;
use std::string::String;
use std::vec::Vec;

pub use super::playground::{Invocation, playground, playground_with_commands};
#[cfg(feature = "read")]
pub use super::shader::Shader;
pub use crate::picture::image::Image;
pub use crate::picture::surfaces::surfaces;

/// What a result that is not a number is painted with.
const MAGENTA: Vec3 = Vec3::new(1.0, 0.0, 1.0);

/// What is shaded, and how it is seen. The view is along +z at every pixel of a solid, but a whole shader's
/// camera is 5 from the middle, as the plane's always is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scene {
    /// A sphere of radius 1, without perspective.
    #[default]
    Sphere,
    /// A torus that just fits in that sphere.
    Torus,
    /// The torus of wgld.org's lighting samples: 32 by 32 quads, in perspective, on black, and
    /// with no gamma. Its hue is the function's `albedo`.
    Wgld,
    /// A plane that faces the camera and fills the picture. Its shorter side runs from −4 to 4, or for a whole
    /// shader from −1 to 1.
    Plane,
}

/// Where the function is computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shading {
    /// At each sample of each pixel, from the blended normal: Phong shading.
    #[default]
    Pixel,
    /// At each vertex, and the colours are blended: Gouraud shading.
    Vertex,
}

/// A picture of a function on a shape. Start from [`Preview::new`], and change any field.
///
/// A pixel is the mean of 8 samples in linear light, but a whole shader on the plane is run once for it.
/// A result that is NaN is magenta.
///
/// The picture of a shader has the shape that its vertex stage makes, and the faces that it does not cull. Faces that
/// blend are drawn from back to front.
#[derive(Clone)]
#[non_exhaustive]
pub struct Preview<'a> {
    /// What is drawn.
    pub subject: Subject<'a>,
    /// What computes it: [`Scalar`] at first.
    pub backend: &'a dyn Backend,
    /// The shape and the camera.
    pub scene: Scene,
    /// Per pixel or per vertex.
    pub shading: Shading,
    /// The width and the height in pixels, each from 1 to 4096.
    pub size: (u32, u32),
    /// The direction towards the light. The subject's own `light`, if it is set, comes first.
    pub light: Vec3,
    /// How many degrees the shape is turned about (0, 1, 1).
    pub turn: f64,
    /// How many times larger the shape is drawn, from 0.01 to 100.
    pub zoom: f64,
    /// The quads around the shape, from 3 to 1024. Without it there are 32 for shading per vertex
    /// and in [`Scene::Wgld`], and otherwise enough to look smooth.
    pub segments: Option<u32>,
    /// The results that are black and white: see [`Self::shown_levels`].
    pub levels: Option<RangeInclusive<f64>>,
    /// The colour around the shape, in sRGB.
    pub background: [u8; 3],
}

impl<'a> Preview<'a> {
    /// A function or a [`Subject`] on a sphere, 512 by 512. A shader whose picture is flat is on the plane.
    pub fn new(subject: impl Into<Subject<'a>>) -> Self {
        let subject: Subject = subject.into();
        let scene = if flat_size(&subject).is_some() { Scene::Plane } else { Scene::Sphere };
        Self::in_scene(subject, scene)
    }

    /// A function or a [`Subject`] with a scene's own size, light and background.
    pub fn in_scene(subject: impl Into<Subject<'a>>, scene: Scene) -> Self {
        let subject: Subject = subject.into();
        let (size, light, turn, background) = match scene {
            Scene::Plane => {
                (flat_size(&subject).unwrap_or((512, 512)), stage::LIGHT, 0.0, BACKGROUND)
            }
            Scene::Sphere => ((512, 512), stage::LIGHT, 0.0, BACKGROUND),
            Scene::Torus => ((512, 512), stage::LIGHT, 125.0, BACKGROUND),
            Scene::Wgld => ((500, 300), Vec3::new(-1.0, 1.0, 1.0), -120.0, [0; 3]),
        };
        Self {
            subject,
            backend: &Scalar,
            scene,
            shading: Shading::Pixel,
            size,
            light,
            turn,
            zoom: 1.0,
            segments: None,
            levels: None,
            background,
        }
    }

    /// The results that are drawn as black and as white.
    ///
    /// Unless [`Self::levels`] says otherwise they are 0 and 1, or wider whole numbers where a
    /// function's typical results are no colour and need them: -1 and 1 for a direction.
    ///
    /// # Errors
    ///
    /// If the levels are equal or backwards.
    pub fn shown_levels(&self) -> Result<RangeInclusive<f64>, Error> {
        let Some(levels) = self.levels.clone() else {
            return stage::levels(self.subject.function).map(|(low, high)| low..=high);
        };
        Scale::new("range of levels", levels.clone(), false).map(|_| levels)
    }

    /// Lines that say what it is drawn with: the values that are read, as the command line takes
    /// them; what varies, if that is not plain; what was set in vain; and whether it has NaN.
    #[must_use]
    pub fn used(&self) -> Vec<String> {
        let subject = &self.subject;
        let feeds = stage::shape_feeds(subject);
        let functions: Vec<&Function> =
            [subject.function].into_iter().chain(self.displacement()).collect();
        let mut read = subject.read_by(&functions);
        let all = subject.function.parameters().iter();
        let idle = all.filter(|own| subject.is_given(&own.name) && !read.contains(own));
        let idle: Vec<String> = idle.map(|own| format!("`{}` has no effect", own.name)).collect();
        read.retain(|&own| {
            matches!(feeds[own.columns.start], stage::Feed::Fixed(_))
                && Some(own) != self.hue_parameter()
        });
        let pairs = Some(subject.pairs(&read).join(" ")).filter(|pairs| !pairs.is_empty());
        let remark = stage::remark(subject, self.scene == Scene::Plane);
        pairs
            .into_iter()
            .chain(subject.notes())
            .chain(remark)
            .chain(idle)
            .chain(self.on_sample_picture().unwrap_or_default())
            .collect()
    }

    /// Sentences on what a small copy of the picture shows: a shape that is moved or cannot turn, and NaN.
    fn on_sample_picture(&self) -> Result<Vec<String>, Error> {
        const SIDE: usize = 33;

        let small = Self { size: (SIDE as u32, SIDE as u32), backend: &Simd, ..self.clone() };
        let has_nan = Cell::new(false);
        let shade = |rows: &[f32], normals: &[Vec3]| -> Result<Vec<Vec3>, Error> {
            let results = self.subject.evaluate(small.backend, rows)?;
            has_nan.set(has_nan.get() || results.iter().any(|x| x.is_nan()));
            Ok(normals.into())
        };
        let film = small.expose(&shade)?;
        let covered: Vec<usize> = (0..film.len()).filter(|&pixel| film[pixel].1 > 0).collect();
        let is_border =
            |pixel: &usize| [pixel % SIDE, pixel / SIDE].iter().any(|at| at % (SIDE - 1) == 0);
        let moved = self.moved_mesh()?;
        let is_moved = moved.is_some();
        let is_torn =
            moved.is_some_and(|own| own.vertices.iter().any(|own| !own.drawn().is_finite()));
        let on_shape = is_moved.then(|| match covered.first() {
            None => "its vertex stage leaves nothing in view; any other result is drawn at rest",
            Some(_) if self.scene != Scene::Plane && covered.iter().any(is_border) => {
                "its vertex stage moves the shape, and a smaller zoom shows more of it"
            }
            Some(_) => "its vertex stage moves the shape",
        });
        let turns = match self.scene {
            Scene::Torus | Scene::Wgld => true,
            _ => !is_moved && self.mesh()?.is_some(),
        };
        let sentences = [
            on_shape,
            is_torn.then_some(
                "triangles are missing where a vertex is NaN, and an audit finds its cause",
            ),
            (self.turn != 0.0 && !turns).then_some("the turn has no effect on this shape"),
            has_nan.get().then_some("the magenta is NaN, and an audit finds its cause"),
        ];
        Ok(sentences.into_iter().flatten().map(String::from).collect())
    }

    /// Draws it.
    ///
    /// # Errors
    ///
    /// If a field is past its limit, the back end fails, or a shader's shape is made by a stage that cannot be run.
    pub fn render(&self) -> Result<Image, Error> {
        let function = self.subject.function;
        let (black, white) = self.shown_levels()?.into_inner();
        let is_light = stage::is_light(function);
        let color = |(result, &normal): (&[f64], &Vec3)| -> Vec3 {
            let part = |at: usize| result.get(at).map_or(black, |&x| x);
            let vector = |at: usize| glam::DVec3::new(part(at), part(at + 1), part(at + 2));
            let value = match result {
                [number] => glam::DVec3::splat(*number),
                _ if is_light => vector(3) * part(6) * vector(0).dot(normal.into()).max(0.0),
                _ => vector(0),
            };
            match ((value - black) / (white - black)).as_vec3() {
                _ if value.is_nan() => MAGENTA,
                shown if stage::is_srgb(function) => {
                    shown.clamp(Vec3::ZERO, Vec3::ONE).map(crate::srgb_to_linear)
                }
                shown => shown,
            }
        };
        let shade = |rows: &[f32], normals: &[Vec3]| -> Result<Vec<Vec3>, Error> {
            let results = self.subject.evaluate(self.backend, rows)?;
            Ok(results.chunks(function.outputs()).zip(normals).map(color).collect())
        };
        Ok(self.develop(&self.expose(&shade)?, 1.0))
    }

    /// Draws how far another back end's results are from this one's, and returns the largest
    /// difference in any component at any sample. That, or 1 if it is more, is white.
    ///
    /// # Errors
    ///
    /// As [`Self::render`].
    pub fn difference(&self, other: &dyn Backend) -> Result<(Image, f64), Error> {
        let function = self.subject.function;
        let largest = Cell::new(0.0);
        let shade = |rows: &[f32], _: &[Vec3]| -> Result<Vec<Vec3>, Error> {
            let [own, other] = [self.backend, other].map(|end| self.subject.evaluate(end, rows));
            let gap = |(a, b): (f64, f64)| match a == b || a.is_nan() && b.is_nan() {
                true => 0.0,
                false => (a - b).abs().min(f64::INFINITY),
            };
            let gaps: Vec<f64> = own?.into_iter().zip(other?).map(gap).collect();
            largest.set(gaps.iter().copied().fold(largest.get(), f64::max));
            let worst = |gaps: &[f64]| Vec3::splat(gaps.iter().copied().fold(0.0, f64::max) as f32);
            Ok(gaps.chunks(function.outputs()).map(worst).collect())
        };
        let film = self.expose(&shade)?;
        let white = (largest.get() as f32).clamp(f32::MIN_POSITIVE, 1.0);
        Ok((self.develop(&film, white), largest.get()))
    }
}

/// The size of a shader's picture, if that is flat.
fn flat_size(subject: &Subject) -> Option<(u32, u32)> {
    subject.function.showing.as_ref()?.flat
}

impl fmt::Debug for Preview<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.subject.function.name();
        f.debug_struct("Preview").field("subject", &name).finish_non_exhaustive()
    }
}
