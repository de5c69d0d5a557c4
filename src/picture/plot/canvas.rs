//! Marks on a white page, and the page as SVG or as pixels.

use super::line;
use crate::catalog::Error;
use crate::picture::failed;
use crate::picture::image::{Image, Rgb, data_url};
use crate::picture::text::{Anchor, Text};
use glam::DVec2;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// plotters has whole coordinates and no anti-aliasing, so it draws this many times larger.
const SVG_ZOOM: u32 = 10;
const PIXEL_ZOOM: u32 = 4;

/// The font that the layout is measured in, and those that are as wide or narrower.
const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Rgb,
    pub width: f64,
    /// The length of a dash, and of a gap.
    pub dash: Option<(f64, f64)>,
}

impl Pen {
    pub const fn solid(color: Rgb, width: f64) -> Self {
        Self { color, width, dash: None }
    }
}

/// A box of shades, evenly spaced from its left edge to its right.
#[derive(Clone, Debug)]
pub struct Strip {
    pub corner: DVec2,
    pub size: DVec2,
    pub shades: Vec<Rgb>,
}

/// A box that an image is stretched over.
#[derive(Clone, Debug)]
pub struct Patch {
    pub corner: DVec2,
    pub size: DVec2,
    pub image: Image,
}

/// A page, in pixels from the top left. Strips and patches lie under lines, and text lies on top.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    size: (u32, u32),
    lines: Vec<(Vec<DVec2>, Pen)>,
    pub strips: Vec<Strip>,
    pub patches: Vec<Patch>,
    pub texts: Vec<Text>,
}

impl Canvas {
    pub fn new(size: (u32, u32)) -> Self {
        Self { size, ..Self::default() }
    }

    /// Adds a line. One of a single point is a dot.
    pub fn line(&mut self, points: &[DVec2], pen: Pen) {
        let points = line::simplify(points);
        match pen.dash {
            Some(dash) => {
                self.lines.extend(line::dashes(&points, dash).into_iter().map(|d| (d, pen)))
            }
            None => self.lines.push((points, pen)),
        }
    }

    pub fn svg(&self) -> Result<String, Error> {
        let (width, height) = self.size;
        let mut svg = String::new();
        let mut page = SVGBackend::with_string(&mut svg, (width * SVG_ZOOM, height * SVG_ZOOM));
        for (points, pen) in &self.lines {
            let points = points.iter().map(|&point| zoomed(point, SVG_ZOOM));
            page.draw_path(points, &stroke(*pen, SVG_ZOOM)).map_err(failed)?;
        }
        for text in &self.texts {
            let (anchor, turn) = match text.anchor {
                Anchor::Start => (HPos::Left, FontTransform::None),
                Anchor::Middle => (HPos::Center, FontTransform::None),
                Anchor::End => (HPos::Right, FontTransform::None),
                Anchor::Upright => (HPos::Center, FontTransform::Rotate270),
            };
            // plotters takes a font's size to be 1.24 ems.
            let font = (FONTS, 1.24 * text.size * f64::from(SVG_ZOOM)).into_font().transform(turn);
            let style = font.color(&rgb(text.color)).pos(Pos::new(anchor, VPos::Center));
            page.draw_text(&text.words, &style, zoomed(text.position, SVG_ZOOM)).map_err(failed)?;
        }
        drop(page);

        // plotters cannot scale its page, round a line's joints, or draw a gradient or an image.
        let (_, marks) = svg.split_once('\n').unwrap_or_default();
        let strips: String = self.strips.iter().enumerate().map(gradient).collect();
        let patches: String = self.patches.iter().map(embedded).collect::<Result<_, _>>()?;
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {} {}\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{strips}{patches}{marks}",
            width * SVG_ZOOM,
            height * SVG_ZOOM,
        ))
    }

    pub fn image(&self) -> Result<Image, Error> {
        let (width, zoom) = (self.size.0 as usize, PIXEL_ZOOM as usize);
        let mut large = vec![[255; 3]; width * self.size.1 as usize * zoom * zoom];
        let size = (self.size.0 * PIXEL_ZOOM, self.size.1 * PIXEL_ZOOM);
        let mut page = BitMapBackend::with_buffer(large.as_flattened_mut(), size);
        for Strip { corner, size, shades } in &self.strips {
            let [(left, top), (right, bottom)] =
                [*corner, corner + size].map(|p| zoomed(p, PIXEL_ZOOM));
            for x in left..right {
                let shade = shades[(x - left) as usize * shades.len() / (right - left) as usize];
                page.draw_line((x, top), (x, bottom), &rgb(shade)).map_err(failed)?;
            }
        }
        for Patch { corner, size, image } in &self.patches {
            let [(left, top), (right, bottom)] =
                [*corner, corner + size].map(|p| zoomed(p, PIXEL_ZOOM));
            let (width, height) = (image.size.0 as i32, image.size.1 as i32);
            for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
                let at = (y - top) * height / (bottom - top) * width
                    + (x - left) * width / (right - left);
                page.draw_pixel((x, y), rgb(image.pixels[at as usize]).to_backend_color())
                    .map_err(failed)?;
            }
        }
        // A segment at a time, since plotters gives a thick path spikes at its sharp corners.
        for (points, pen) in &self.lines {
            let style = stroke(*pen, PIXEL_ZOOM);
            let points: Vec<(i32, i32)> = points.iter().map(|&p| zoomed(p, PIXEL_ZOOM)).collect();
            for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
                page.draw_line(pair[0], pair[1], &style).map_err(failed)?;
            }
            for point in points {
                page.draw_circle(point, style.stroke_width / 2, &style.color, true)
                    .map_err(failed)?;
            }
        }
        drop(page);

        let mut sums = vec![[0_usize; 3]; large.len() / (zoom * zoom)];
        for (y, row) in large.chunks(width * zoom).enumerate() {
            for (sum, run) in sums[y / zoom * width..].iter_mut().zip(row.chunks(zoom)) {
                for pixel in run {
                    *sum = [0, 1, 2].map(|channel| sum[channel] + usize::from(pixel[channel]));
                }
            }
        }
        let pixels = sums.into_iter().map(|sum| sum.map(|x| (x / (zoom * zoom)) as u8)).collect();
        let mut image = Image { size: self.size, pixels, background: [255; 3] };
        self.texts.iter().for_each(|text| text.paint(&mut image));
        Ok(image)
    }
}

fn zoomed(point: DVec2, zoom: u32) -> (i32, i32) {
    (point * f64::from(zoom)).round().to_array().map(|x| x as i32).into()
}

fn rgb([red, green, blue]: Rgb) -> RGBColor {
    RGBColor(red, green, blue)
}

fn stroke(pen: Pen, zoom: u32) -> ShapeStyle {
    rgb(pen.color).stroke_width((pen.width * f64::from(zoom)).round() as u32)
}

/// A patch in SVG.
fn embedded(Patch { corner, size, image }: &Patch) -> Result<String, Error> {
    let [(x, y), (width, height)] = [*corner, *size].map(|point| zoomed(point, SVG_ZOOM));
    Ok(format!(
        "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" href=\"{}\"/>\n",
        data_url(&image.png()?)
    ))
}

/// A strip in SVG, with only the stops that change a shade by more than a level.
fn gradient((number, Strip { corner, size, shades }): (usize, &Strip)) -> String {
    let fits = |a: usize, b: usize, between: usize| -> bool {
        let t = (between - a) as f64 / (b - a) as f64;
        (0..3).all(|channel| {
            let [a, b, between] = [a, b, between].map(|at| f64::from(shades[at][channel]));
            (a + t * (b - a) - between).abs() <= 1.0
        })
    };
    let stop = |index: usize| -> String {
        let (offset, [r, g, b]) = (index as f64 / (shades.len() - 1) as f64, shades[index]);
        format!("<stop offset=\"{offset:.4}\" stop-color=\"#{r:02x}{g:02x}{b:02x}\"/>")
    };
    let stops: String = line::thin(shades.len(), fits).into_iter().map(stop).collect();
    let [(x, y), (width, height)] = [*corner, *size].map(|point| zoomed(point, SVG_ZOOM));
    format!(
        "<linearGradient id=\"strip{number}\">{stops}</linearGradient>\n\
         <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
         fill=\"url(#strip{number})\"/>\n"
    )
}
