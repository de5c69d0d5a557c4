//! Functions and colour ramps as lookup textures.

use crate::catalog::{Backend, Error};
use crate::picture::axis::Axis;
use crate::picture::field::Field;
use crate::picture::{failed, scale::Scale, subject::Subject, within};
use crate::{Ramp, reference};
use core::ops::RangeInclusive;
use glam::Vec3;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The form of a lookup texture. Start from its default, and change any field.
///
/// Texel i of M holds the value at u = (i + ½)/M, which is what a GPU's sampler expects. With two
/// axes, v runs down from the file's first row in the same way.
///
/// ```
/// use rimlight::catalog::{self, Scalar};
/// use rimlight::plot::Texture;
///
/// let mut texture = Texture::default();
/// texture.bits = 16;
/// let baked = texture.curve(catalog::find("fresnel_schlick")?, &Scalar)?;
/// assert!(baked.description.contains("16-bit linear"));
/// assert!(baked.description.contains("u from 0 to 1 is cos_theta from 0 to 1"));
/// # Ok::<(), catalog::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// The number of texels, from 1 to 16,384: 256 at first.
    pub width: u32,
    /// The number of rows if there are two axes, from 1 to 4096. Without it there are as many as columns.
    pub height: Option<u32>,
    /// The bits in a channel: 8, as at first, or 16.
    pub bits: u8,
    /// Whether the texels are encoded as sRGB. At first they are linear.
    pub srgb: bool,
    /// The parameter that runs along u, or `A,B` for u and v, as in [`Plot::over`](super::Plot::over). An
    /// angle goes by its cosine, which is what a shader has at hand.
    pub over: Option<String>,
    /// The inputs at u = 0 and u = 1. Without it a curve has its usual range, and a ramp 0 to 1.
    pub range: Option<RangeInclusive<f64>>,
    /// The inputs at v = 0 and v = 1, if there are two axes.
    pub v_range: Option<RangeInclusive<f64>>,
    /// The results that a texel's 0 and 1 stand for. Results beyond are clamped. Without it, a
    /// result outside [0, 1] is an error.
    pub levels: Option<RangeInclusive<f64>>,
}

/// A finished lookup texture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Baked {
    /// The PNG file: grey for a number, and RGB for a colour or a vector.
    pub png: Vec<u8>,
    /// How to read it, in words. The file has this too, as its description.
    pub description: String,
}

/// What runs along u or v.
struct Span {
    input: String,
    scale: Scale,
    /// The middle of each texel.
    points: Vec<f64>,
}

impl Span {
    fn new(
        input: String,
        range: &Option<RangeInclusive<f64>>,
        usual: (f64, f64),
        texels: u32,
    ) -> Result<Self, Error> {
        let scale = Scale::new("range", range.clone().unwrap_or(usual.0..=usual.1), false)?;
        let middle = |texel: u32| scale.at((f64::from(texel) + 0.5) / f64::from(texels));
        Ok(Self { input, scale, points: (0..texels).map(middle).collect() })
    }
}

impl Default for Texture {
    fn default() -> Self {
        Self {
            width: 256,
            height: None,
            bits: 8,
            srgb: false,
            over: None,
            range: None,
            v_range: None,
            levels: None,
        }
    }
}

impl Texture {
    /// Bakes a function, over one parameter or two.
    ///
    /// # Errors
    ///
    /// If a field is past its limit, a range is empty or backwards, the result does not fit a
    /// texel, or the back end fails.
    pub fn curve<'a>(
        &self,
        subject: impl Into<Subject<'a>>,
        backend: &dyn Backend,
    ) -> Result<Baked, Error> {
        let subject: Subject = subject.into();
        let function = subject.function;
        let cure = if function.showing.is_some() {
            ": choose one result, as with --result picture"
        } else {
            ""
        };
        within(&format!("the components of `{}`", function.name()), function.outputs(), 1..=3)
            .map_err(|why| Error::new(format!("{why}{cure}")))?;
        let (mut values, settings, spans) = match Field::names(self.over.as_deref()) {
            Some(names) => {
                let field = Field::new(&subject, names)?.by_cosine();
                within("the width of a texture with two axes", self.width, 1..=4096)?;
                let [u, v] = &field.axes;
                let height = self.height.unwrap_or(self.width);
                within("a texture's height", height, 1..=4096)?;
                let spans = [
                    self.along_u(u.label(), u.range())?,
                    Span::new(v.label(), &self.v_range, v.range(), height)?,
                ];
                let row = |&y: &f64| subject.evaluate(backend, &field.rows(&spans[0].points, y));
                let values: Vec<Vec<f64>> =
                    spans[1].points.iter().map(row).collect::<Result<_, _>>()?;
                (values.concat(), field.settings(), spans.into())
            }
            None => {
                let axis = Axis::new(&subject, self.over.as_deref(), false)?.by_cosine();
                let span = self.along_u(axis.label(), axis.range())?;
                (subject.evaluate(backend, &axis.rows(&span.points))?, axis.settings(), vec![span])
            }
        };
        if function.outputs() == 2 {
            let blue = self.levels.as_ref().map_or(0.0, |levels| *levels.start());
            values = values.chunks(2).flat_map(|pair| [pair[0], pair[1], blue]).collect();
        }
        let settings = settings.into_iter().map(|(_, setting)| format!(", {setting}"));
        let name = format!("{}{}", function.name(), settings.collect::<String>());
        self.encode(&values, &name, &spans)
    }

    /// Bakes a colour ramp.
    ///
    /// # Errors
    ///
    /// If a field is past its limit, a range is empty or backwards, or a colour does not fit.
    pub fn ramp(&self, ramp: Ramp<'_, Vec3>) -> Result<Baked, Error> {
        let span = self.along_u("the position".into(), (0.0, 1.0))?;
        let colors = span.points.iter().flat_map(|&x| ramp.sample(x as f32).as_dvec3().to_array());
        self.encode(&colors.collect::<Vec<f64>>(), "A colour ramp", &[span])
    }

    fn along_u(&self, input: String, usual: (f64, f64)) -> Result<Span, Error> {
        within("a texture's width", self.width, 1..=16_384)?;
        if ![8, 16].contains(&self.bits) {
            return Err(Error::new(format!("a channel has 8 or 16 bits, not {}", self.bits)));
        }
        Span::new(input, &self.range, usual, self.width)
    }

    fn encode(&self, values: &[f64], name: &str, spans: &[Span]) -> Result<Baked, Error> {
        /// Less than half a step of 16 bits.
        const ROUNDING: f64 = 5e-6;

        if spans.len() == 1 && (self.height.is_some() || self.v_range.is_some()) {
            return Err(Error::new(
                "a height and a range for v need two axes, as in `n_dot_v,roughness`",
            ));
        }
        let y = Scale::new("range of levels", self.levels.clone().unwrap_or(0.0..=1.0), false)?;
        if values.iter().any(|value| value.is_nan()) {
            return Err(Error::new("a result is NaN, which no texel can hold"));
        }
        let (low, high) =
            values.iter().fold((0.0, 1.0), |(low, high), x| (x.min(low), x.max(high)));
        if self.levels.is_none() && (low < -ROUNDING || high > 1.0 + ROUNDING) {
            let (low, high) = (low as f32, high as f32);
            return Err(Error::new(format!(
                "the results need {low} to {high}, but a texel holds 0 to 1: give the levels that \
                 those stand for, beyond which results are clamped"
            )));
        }
        let channel = |&value: &f64| -> Vec<u8> {
            let linear = y.share(value).clamp(0.0, 1.0);
            let stored = if self.srgb { reference::linear_to_srgb(linear) } else { linear };
            match self.bits {
                8 => vec![(stored * 255.0).round() as u8],
                _ => ((stored * 65_535.0).round() as u16).to_be_bytes().into(),
            }
        };
        let Self { width, bits, .. } = *self;
        let height = spans.get(1).map_or(1, |v| v.points.len() as u32);
        let grey = values.len() == (width * height) as usize;
        let coordinates = spans.iter().zip(["u from 0 to 1", "v from 0 at the top to 1"]);
        let coordinates: String = coordinates
            .map(|(own, name)| {
                format!("{name} is {} from {} to {}. ", own.input, own.scale.low, own.scale.high)
            })
            .collect();
        let description = format!(
            "{name}: {width} x {height} texels, {bits}-bit {} {}. {coordinates}\
             A sample from 0 to 1{} is a result from {} to {}.",
            if self.srgb { "sRGB" } else { "linear" },
            if grey { "grey" } else { "colour" },
            if self.srgb { ", once decoded," } else { "" },
            y.low,
            y.high,
        );

        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, width, height);
        encoder.set_color(if grey { png::ColorType::Grayscale } else { png::ColorType::Rgb });
        encoder.set_depth(if bits == 8 { png::BitDepth::Eight } else { png::BitDepth::Sixteen });
        // A linear file states no gamma: loaders such as Godot's would convert its texels to sRGB.
        if self.srgb {
            encoder.set_source_srgb(png::SrgbRenderingIntent::RelativeColorimetric);
        }
        encoder.add_itxt_chunk("Description".into(), description.clone()).map_err(failed)?;
        let mut writer = encoder.write_header().map_err(failed)?;
        let bytes: Vec<u8> = values.iter().flat_map(channel).collect();
        writer.write_image_data(&bytes).and_then(|()| writer.finish()).map_err(failed)?;
        Ok(Baked { png, description })
    }
}
