//! `rimlight preview`.

use crate::Outcome;
use crate::animation::Animation;
use crate::arguments::BackendName;
use crate::drawn::Usually;
use crate::lookup::Lookup;
use crate::picture::{self, OutputFile};
use crate::precision::{Choice, PrecisionName, Safety};
use crate::streams::say;
use crate::subjects::Subjects;
use crate::values;
use clap::ValueEnum;
use rayon::prelude::*;
use rimlight::catalog::{Backend, Error, Function, Simd, Target};
use rimlight::plot::Subject;
use rimlight::preview::{Image, Preview, Scene, Shading};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// The most panels in all the frames, however small they are.
const MOST_PANELS: usize = 1000;

/// The most rows that a caption adds.
const CAPTION_HEIGHT: u32 = 36;

/// The mesh on which the two ways of shading are compared: the one that shading per vertex has.
const COMPARED_SEGMENTS: u32 = 32;

#[derive(Clone, Copy, ValueEnum)]
enum SceneName {
    /// A sphere
    Sphere,
    /// A torus
    Torus,
    /// The rainbow torus of wgld.org's samples: 500x300, on black, with no gamma
    Wgld,
    /// A plane that fills the picture
    Plane,
}

#[derive(Clone, Copy, ValueEnum)]
enum ShadingName {
    /// Per pixel: Phong shading
    Pixel,
    /// Per vertex: Gouraud shading
    Vertex,
}

/// Shade a sphere, a torus or a plane with functions; several of anything stand side by side
///
/// Besides the listed functions there are the whole surfaces cel_surface and mtoon_surface. A shader file, or
/// FILE:NAME of a fragment shader, gives the picture that its engine would draw.
#[derive(clap::Args)]
#[command(after_help = "Example: rimlight preview shade_roystan --scene torus --output toon.png")]
pub struct Args {
    #[command(flatten)]
    subjects: Subjects,
    /// The file to write: .png
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// What is shaded [default: the sphere, or the plane for a shader whose picture is flat]
    #[arg(long, value_delimiter = ',')]
    scene: Vec<SceneName>,
    /// Where the function is computed
    #[arg(long, value_delimiter = ',', default_value = "pixel")]
    shading: Vec<ShadingName>,
    /// What computes it; with two, their difference is drawn too [default: scalar, or simd for a shader file]
    #[arg(long, value_delimiter = ',')]
    backend: Vec<BackendName>,
    /// How many times larger the shape is drawn
    #[arg(long, value_delimiter = ',', default_value = "1")]
    zoom: Vec<f64>,
    /// The direction towards the light: x is right, y is up, and z is towards you
    #[arg(long, value_name = "X,Y,Z", value_parser = values::vector, allow_hyphen_values = true)]
    light: Option<[f32; 3]>,
    /// How far the shape is turned about (0, 1, 1)
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    turn: Option<f64>,
    /// The quads around the shape, from 3 to 1024 [default: 32 per vertex or for wgld, else smooth]
    #[arg(long)]
    segments: Option<u32>,
    /// The results that are black and white [default: 0:1, or what the function needs]
    #[arg(long, value_name = "LOW:HIGH", value_parser = picture::range, allow_hyphen_values = true)]
    levels: Option<RangeInclusive<f64>>,
    /// Of one panel, in pixels, each up to 4096 [default: 512x512, or a flat shader's own]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = picture::size)]
    size: Option<(u32, u32)>,
    /// The panels in a row
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..=1000))]
    columns: u16,
    /// Leave out the captions under several panels
    #[arg(long, conflicts_with = "labels")]
    no_captions: bool,
    #[command(flatten)]
    animation: Animation,
    /// Which floats are halves
    #[arg(long, value_enum, default_value_t = PrecisionName::Single)]
    precision: PrecisionName,
    #[command(flatten)]
    safety: Safety,
    #[command(flatten)]
    lookup: Lookup,
}

/// The SIMD back end, with a share of the rows for each core.
struct OnAllCores;

impl Backend for OnAllCores {
    fn name(&self) -> &str {
        Simd.name()
    }

    fn target(&self) -> Target {
        Simd.target()
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        let share = function.count_rows(rows)?.div_ceil(rayon::current_num_threads()).max(1);
        let shares =
            rows.par_chunks(share * function.inputs()).map(|rows| Simd.evaluate(function, rows));
        Ok(shares.collect::<Result<Vec<Vec<f64>>, Error>>()?.concat())
    }
}

/// A preview, and the words that tell it from the others.
type Panel<'a> = (Preview<'a>, Vec<String>);

impl Args {
    pub fn run(mut self, out: &mut impl Write) -> Outcome {
        self.lookup.precision = Choice::new(self.precision, self.safety.clone())?;
        let output = OutputFile::new(&self.output, &["png"])?;
        let subjects = self.subjects.read(&self.lookup, Usually::Picture)?;
        if self.backend.is_empty() {
            let has_file = self.subjects.names_a_file();
            self.backend.push(if has_file { BackendName::Simd } else { BackendName::Scalar });
        }
        if self.backend.len() > 2 {
            return Err("a preview compares two back ends at most".into());
        }
        let lists = [subjects.len(), self.scenes().len(), self.zoom.len(), self.shading.len()];
        // Two back ends make three panels, with their difference.
        let count = lists.into_iter().fold(2 * self.backend.len() - 1, usize::saturating_mul);
        let moments = self.animation.moments(&self.lookup)?;
        if count.saturating_mul(moments.len()) > MOST_PANELS {
            return Err(format!("a file holds at most {MOST_PANELS} panels in all").into());
        }
        let panels = self.panels(&subjects);
        let cells = count.next_multiple_of(count.min(self.columns.into()));
        let cells = cells * moments.len();
        // A lone panel is left to `Preview`, whose message names its width or its height.
        for (Preview { size: (width, height), .. }, _) in panels.iter().filter(|_| cells > 1) {
            Image::check_room((*width, height.saturating_add(CAPTION_HEIGHT)), cells)?;
        }
        let open = |name: &BackendName| match name {
            BackendName::Simd => Ok(Box::new(OnAllCores) as Box<dyn Backend>),
            _ => name.open(),
        };
        let backends: Vec<_> = self.backend.iter().map(open).collect::<Result<_, _>>()?;

        let mut frames = Vec::new();
        for moment in &moments {
            let mut images = Vec::new();
            for (preview, words) in &panels {
                images
                    .extend(self.draw((moment.apply(preview.clone())?, words.clone()), &backends)?);
            }
            frames.push(Image::sheet(&images, self.columns.into())?);
        }
        output.write(self.animation.encode(&frames)?)?;
        if frames.len() > 1 && frames.iter().all(|frame| *frame == frames[0]) {
            say(format_args!("every frame of the animation is the same"));
        }

        for (subject, label) in subjects.iter().zip(Subject::labels(&subjects)) {
            let mut first = moments[0].apply(self.preview(subject, self.scenes()[0]))?;
            (first.zoom, first.shading) = (panels[0].0.zoom, panels[0].0.shading);
            let when = if first.subject.row() == subject.row() { "" } else { ", at first" };
            for line in first.used() {
                writeln!(out, "{label}{when}: {line}")?;
            }
            let (black, white) = first.shown_levels()?.into_inner();
            if self.levels.is_none() && (black, white) != (0.0, 1.0) {
                writeln!(out, "{label}: black is {black}, and white is {white}")?;
            }
        }
        Ok(true)
    }

    /// The scenes that are named, or none for each function's own.
    fn scenes(&self) -> Vec<Option<SceneName>> {
        if self.scene.is_empty() {
            vec![None]
        } else {
            self.scene.iter().copied().map(Some).collect()
        }
    }

    /// Every combination of the lists, but for the back ends.
    fn panels<'a>(&self, subjects: &[Subject<'a>]) -> Vec<Panel<'a>> {
        let named = self.subjects.is_labelled() || subjects.len() > 1;
        let mut panels = Vec::new();
        for scene in self.scenes() {
            for &zoom in &self.zoom {
                for (subject, label) in subjects.iter().zip(Subject::labels(subjects)) {
                    for &shading in &self.shading {
                        let (shading, how) = match shading {
                            ShadingName::Pixel => (Shading::Pixel, "per pixel (Phong)"),
                            ShadingName::Vertex => (Shading::Vertex, "per vertex (Gouraud)"),
                        };
                        let words = [
                            named.then(|| label.clone()),
                            (self.shading.len() > 1).then(|| how.into()),
                            (self.zoom.len() > 1 && zoom != 1.0).then(|| format!("{zoom}×")),
                        ];
                        let mut preview = self.preview(subject, scene);
                        (preview.shading, preview.zoom) = (shading, zoom);
                        panels.push((preview, words.into_iter().flatten().collect()));
                    }
                }
            }
        }
        panels
    }

    fn preview<'a>(&self, subject: &Subject<'a>, scene: Option<SceneName>) -> Preview<'a> {
        let scene = scene.map(|name| match name {
            SceneName::Sphere => Scene::Sphere,
            SceneName::Torus => Scene::Torus,
            SceneName::Wgld => Scene::Wgld,
            SceneName::Plane => Scene::Plane,
        });
        let mut preview = scene.map_or_else(
            || Preview::new(subject.clone()),
            |scene| Preview::in_scene(subject.clone(), scene),
        );
        preview.size = self.size.unwrap_or(preview.size);
        preview.light = self.light.map_or(preview.light, Into::into);
        preview.turn = self.turn.unwrap_or(preview.turn);
        preview.levels = self.levels.clone();
        preview.segments = self.segments.or((self.shading.len() > 1).then_some(COMPARED_SEGMENTS));
        preview
    }

    /// The panel from each back end, and then their difference.
    fn draw<'a>(
        &self,
        (mut preview, words): Panel<'a>,
        backends: &'a [Box<dyn Backend>],
    ) -> Result<Vec<Image>, Error> {
        let caption = |image: Image, more: Option<String>| -> Image {
            let words: Vec<String> = words.iter().cloned().chain(more).collect();
            if self.no_captions || words.is_empty() {
                image
            } else {
                image.caption(&words.join(", "))
            }
        };
        let mut images = Vec::new();
        for backend in backends {
            preview.backend = backend.as_ref();
            let name = (backends.len() > 1).then(|| backend.name().into());
            images.push(caption(preview.render()?, name));
        }
        if let [first, _] = backends {
            let (image, largest) = preview.difference(first.as_ref())?;
            images.push(caption(image, Some(format!("difference, up to {largest:.1e}"))));
        }
        Ok(images)
    }
}
