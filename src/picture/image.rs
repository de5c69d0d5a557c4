//! Pixels, sheets of them, and PNG.

use super::{failed, within};
use crate::catalog::Error;
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec2;
use std::string::String;
use std::vec::Vec;
use std::{fmt, format, vec};

/// A colour as a screen takes it.
pub type Rgb = [u8; 3];

/// A slate grey, against which both black and white show.
pub const BACKGROUND: [u8; 3] = [48, 53, 64];

/// The most pixels in a sheet, or in all the frames of an animation.
const MOST_PIXELS: u64 = 1 << 25;

/// A picture in 8-bit sRGB.
///
/// ```
/// use rimlight::catalog;
/// use rimlight::preview::{Image, Preview};
///
/// let mut preview = Preview::new(catalog::find("rim")?);
/// preview.size = (64, 64);
/// let panel = preview.render()?.caption("rim");
/// let sheet = Image::sheet(&[panel.clone(), panel], 2)?;
/// assert_eq!(sheet.size().0, 128);
/// assert!(sheet.png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), catalog::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) size: (u32, u32),
    pub(crate) pixels: Vec<Rgb>,
    /// What fills the room that a caption or a sheet adds.
    pub(crate) background: Rgb,
}

impl Image {
    /// The width and the height.
    #[must_use]
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Red, green and blue, row by row from the top left.
    #[must_use]
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Refuses `count` pictures of this size if a sheet or an animation could not hold them, so
    /// that you can ask before rendering any.
    ///
    /// # Errors
    ///
    /// If they have no pixels, or more than 2²⁵ in all.
    pub fn check_room(size: (u32, u32), count: usize) -> Result<(), Error> {
        let pixels = u128::from(size.0) * u128::from(size.1) * count as u128;
        within("the number of pixels in all", pixels, 1..=MOST_PIXELS.into())
    }

    /// The panels side by side, in rows of `columns`.
    ///
    /// # Errors
    ///
    /// If there are no columns, or as [`Self::check_room`].
    pub fn sheet(panels: &[Self], columns: usize) -> Result<Self, Error> {
        within("the number of columns", columns, 1..=1000)?;
        let columns = columns.min(panels.len().max(1));
        let rows = panels.len().div_ceil(columns);
        let cell = panels.iter().fold((0, 0), |(w, h), own| (own.size.0.max(w), own.size.1.max(h)));
        Self::check_room(cell, columns * rows)?;
        let (width, height) = (cell.0 as usize, cell.1 as usize);
        let background = panels[0].background;
        let mut pixels = vec![background; columns * width * rows * height];
        for (index, panel) in panels.iter().enumerate() {
            let (left, top) = (index % columns * width, index / columns * height);
            for (y, row) in panel.pixels.chunks(panel.size.0 as usize).enumerate() {
                pixels[(top + y) * columns * width + left..][..row.len()].copy_from_slice(row);
            }
        }
        Ok(Self { size: (cell.0 * columns as u32, cell.1 * rows as u32), pixels, background })
    }

    /// The picture as a PNG file.
    ///
    /// # Errors
    ///
    /// If the encoder fails.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        encode(core::slice::from_ref(self), None).map_err(failed)
    }

    /// The frames as an animated PNG file, which loops every `seconds`.
    ///
    /// # Errors
    ///
    /// If the frames differ in size, or as [`Self::check_room`] and [`Self::check_loop`].
    pub fn animation(frames: &[Self], seconds: f64) -> Result<Vec<u8>, Error> {
        let size = frames.first().map_or((0, 0), Self::size);
        Self::check_room(size, frames.len())?;
        if frames.iter().any(|frame| frame.size != size) {
            return Err(Error::new("the frames of an animation must have one size"));
        }
        Self::check_loop(frames.len(), seconds)?;
        encode(frames, Some(seconds / frames.len() as f64)).map_err(failed)
    }

    /// Refuses a loop that an animation could not time, so that you can ask before rendering it.
    ///
    /// # Errors
    ///
    /// If a frame would last under 0.01 or over 6 seconds.
    pub fn check_loop(frames: usize, seconds: f64) -> Result<(), Error> {
        within("the seconds that a frame lasts", seconds / frames as f64, 0.01..=6.0)
    }

    /// Covers a share of a pixel, if it is in the picture.
    pub(crate) fn blend(&mut self, at: DVec2, color: Rgb, coverage: f32) {
        let (width, height) = (f64::from(self.size.0), f64::from(self.size.1));
        if (0.0..width).contains(&at.x) && (0.0..height).contains(&at.y) {
            for (old, new) in self.pixels[(at.y * width + at.x) as usize].iter_mut().zip(color) {
                let change = coverage.min(1.0) * (f32::from(new) - f32::from(*old));
                *old = (f32::from(*old) + change).round() as u8;
            }
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}

fn encode(frames: &[Image], delay: Option<f64>) -> Result<Vec<u8>, png::EncodingError> {
    const TICKS_A_SECOND: u16 = 10_000;

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, frames[0].size.0, frames[0].size.1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    if let Some(delay) = delay {
        encoder.set_animated(frames.len() as u32, 0)?;
        encoder
            .set_frame_delay((delay * f64::from(TICKS_A_SECOND)).round() as u16, TICKS_A_SECOND)?;
    }
    let mut writer = encoder.write_header()?;
    for frame in frames {
        writer.write_image_data(frame.pixels.as_flattened())?;
    }
    writer.finish()?;
    Ok(file)
}

/// A linear value from 0 to 1 as an sRGB byte.
pub fn srgb_byte(linear: f32) -> u8 {
    (255.0 * crate::linear_to_srgb(linear)).round() as u8
}

/// A PNG file as a page or an SVG file embeds it.
pub fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}
