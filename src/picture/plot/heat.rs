//! A function of two parameters: a panel for each curve, and one colour bar for all.

use super::canvas::{Canvas, Patch};
use super::curves::spread;
use super::frame::{Frame, INK, LEFT, RULE, number};
use super::heading::{heading, quantity};
use super::series::{self, Curve};
use super::{Plot, chart, table};
use crate::catalog::Error;
use crate::picture::field::Field;
use crate::picture::image::{Image, Rgb, srgb_byte};
use crate::picture::scale::{POLE, Scale};
use crate::picture::text::{Anchor, Text};
use crate::picture::{axis::Axis, distinct};
use crate::{Ramp, Segment, Stop};
use glam::{DVec2, Vec3, dvec2};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The most points along an axis.
pub const MOST_POINTS: usize = 256;

/// Colours whose lightness rises evenly, and some that are white at 0 for results of both signs. They are linear.
const RISING: [[f32; 3]; 4] =
    [[0.01, 0.004, 0.06], [0.02, 0.13, 0.3], [0.1, 0.48, 0.2], [0.95, 0.85, 0.12]];
const DIVERGING: [[f32; 3]; 5] =
    [[0.004, 0.04, 0.25], [0.1, 0.35, 0.75], [0.94; 3], [0.85, 0.22, 0.06], [0.25, 0.005, 0.005]];

/// What NaN is painted with, as in a preview.
const MAGENTA: Rgb = [255, 0, 255];

// The room for a panel's numbers and for its name, and for the colour bar and its numbers, in pixels.
const GAP: DVec2 = dvec2(52.0, 28.0);
const CAPTION: f64 = 20.0;
const BAR: f64 = 16.0;
const BESIDE_BAR: f64 = 84.0;

/// The least side of a panel that is worth drawing.
const LEAST_SIDE: f64 = 48.0;

/// A plot over two axes, sampled.
pub struct HeatMap<'a> {
    fields: Vec<Field<'a>>,
    scales: [Scale; 2],
    labels: [String; 2],
    points: [Vec<f64>; 2],
    /// Each has its values row by row, from the bottom.
    curves: Vec<Curve>,
}

impl<'a> HeatMap<'a> {
    pub fn new(plot: &Plot<'a>, names: [&str; 2]) -> Result<Self, Error> {
        let fields: Vec<Field> =
            plot.subjects.iter().map(|own| Field::new(own, names)).collect::<Result<_, _>>()?;
        let axes = |at: usize| fields.iter().map(move |field| &field.axes[at]);
        let scale = |at: usize, range: &Option<_>, log: bool| -> Result<Scale, Error> {
            let (low, high) = axes(at)
                .map(Axis::range)
                .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
                .unwrap_or_default();
            let log = log || range.is_none() && axes(at).all(Axis::is_scale);
            Scale::new("range", range.clone().unwrap_or(low..=high), log)
        };
        let scales = [scale(0, &plot.range, plot.log_x)?, scale(1, &plot.y_range, plot.log_y)?];
        let labels = [(0, &plot.x_label), (1, &plot.y_label)].map(|(at, own)| {
            own.clone().unwrap_or_else(|| distinct(axes(at).map(Axis::label)).join(" or "))
        });
        let points = scales.map(|scale| spread(scale, plot.samples_taken()));
        let curves = series::of(
            plot,
            |subject, take| {
                points[1].iter().try_for_each(|&y| take(&fields[subject].rows(&points[0], y)))
            },
            plot.log_levels,
        )?;
        Ok(Self { fields, scales, labels, points, curves })
    }

    pub fn csv(&self) -> Result<String, Error> {
        let [across, up] = &self.points;
        let (x, y): (Vec<f64>, Vec<f64>) =
            up.iter().flat_map(|&y| across.iter().map(move |&x| (x, y))).unzip();
        let curves = self.curves.iter().map(|curve| (&*curve.label, &*curve.values));
        table::csv(&[(&self.labels[0], &x), (&self.labels[1], &y)], curves)
    }

    pub fn draw(&self, plot: &Plot) -> Result<Canvas, Error> {
        let (curves, constants) = chart::visible(plot, &self.curves);
        let levels = levels(plot, &curves)?;
        let (page, mut canvas) =
            (dvec2(plot.size.0.into(), plot.size.1.into()), Canvas::new(plot.size));
        let settings = self.fields.iter().flat_map(Field::settings).chain(constants).collect();
        let top = heading(&mut canvas, plot, settings, &curves, page.x - LEFT - 16.0) + 8.0;
        let room = dvec2(page.x - LEFT - BAR - BESIDE_BAR - 16.0, page.y - top - 56.0);

        let caption = if curves.len() > 1 { CAPTION } else { 0.0 };
        let cell = |columns: usize| {
            (room + GAP) / dvec2(columns as f64, curves.len().div_ceil(columns) as f64)
        };
        let panel = |columns: usize| cell(columns) - GAP - dvec2(0.0, caption);
        let columns = (1..=curves.len())
            .max_by(|&a, &b| panel(a).min_element().total_cmp(&panel(b).min_element()))
            .unwrap_or(1);
        if panel(columns).min_element() < LEAST_SIDE {
            return Err(Error::new(format!("{} panels need a larger plot", curves.len())));
        }
        for (index, curve) in curves.iter().enumerate() {
            let corner = dvec2(LEFT, top + caption)
                + cell(columns) * dvec2((index % columns) as f64, (index / columns) as f64);
            self.draw_panel(&mut canvas, curve, levels, corner, panel(columns));
            let name = Text::new(&curve.label, 13.0, INK, panel(columns).x + GAP.x);
            let at = corner + dvec2(panel(columns).x, -caption) / 2.0;
            canvas.texts.extend((caption > 0.0).then(|| name.at(at, Anchor::Middle)));
        }
        let middle = dvec2(LEFT, top) + room / 2.0;
        let quantity = quantity(plot).replace(" (linear)", "");
        for (words, at, anchor, room) in [
            (&self.labels[0], dvec2(middle.x, page.y - 18.0), Anchor::Middle, room.x + GAP.x),
            (&self.labels[1], dvec2(16.0, middle.y), Anchor::Upright, room.y + GAP.y),
            (&quantity, dvec2(page.x - 16.0, middle.y), Anchor::Upright, room.y + GAP.y),
        ] {
            canvas.texts.push(Text::new(words, 14.0, INK, room).at(at, anchor));
        }
        draw_bar(
            &mut canvas,
            levels,
            dvec2(page.x - BESIDE_BAR - BAR, top + caption),
            room.y - caption,
        );
        Ok(canvas)
    }

    fn draw_panel(
        &self,
        canvas: &mut Canvas,
        curve: &Curve,
        levels: Scale,
        corner: DVec2,
        size: DVec2,
    ) {
        let side = self.points[0].len();
        let pixels = colored(levels, curve.values.chunks(side).rev().flatten().copied());
        let image = Image { size: (side as u32, side as u32), pixels, background: [255; 3] };
        canvas.patches.push(Patch { corner, size, image });
        let frame = Frame { corner, size, x: self.scales[0], y: self.scales[1], polar: false };
        frame.draw_box(
            canvas,
            self.fields[0].axes.each_ref().map(Axis::is_angle),
            corner.y + size.y + 16.0,
            false,
        );
    }
}

/// The scale of the colour bar. Results of both signs get one with 0 in its middle, and those with a pole a log one.
fn levels(plot: &Plot, curves: &[Curve]) -> Result<Scale, Error> {
    let log = plot.log_levels || plot.error;
    if let Some(levels) = plot.levels.clone() {
        return Scale::new("range of levels", levels, log);
    }
    let mut values: Vec<f64> =
        curves.iter().flat_map(|own| &own.values).copied().filter(|x| x.is_finite()).collect();
    values.sort_by(f64::total_cmp);
    let linear = Scale::around(values.iter().copied(), log, false)?;
    let bulk = values.get(values.len() * 9 / 10).map_or(1.0, |bulk| bulk.max(1.0));
    let widest = linear.high.max(-linear.low);
    match linear {
        _ if log => Ok(linear),
        Scale { low: 0.0, high, .. } if high > POLE * bulk => {
            // The very tip of a pole would leave few colours for the rest.
            let tip = values[values.len() * 999 / 1000];
            Scale::around(values.into_iter().map(|x| x.min(tip).max(0.0)), true, false)
        }
        // A fit that dips a little below 0 is no signed quantity.
        Scale { low, high, .. } if low < 0.0 && (plot.difference || -values[0] > 0.1 * high) => {
            Ok(Scale { low: -widest, high: widest, log })
        }
        _ => Ok(linear),
    }
}

fn colored(levels: Scale, values: impl Iterator<Item = f64>) -> Vec<Rgb> {
    let colors: &[[f32; 3]] = if levels.low == -levels.high { &DIVERGING } else { &RISING };
    let stop = |(at, &color): (usize, &[f32; 3])| {
        Stop::new(at as f32 / (colors.len() - 1) as f32, color.into(), Segment::Oklab)
    };
    let stops: Vec<Stop> = colors.iter().enumerate().map(stop).collect();
    let ramp: Ramp<Vec3> = Ramp::new(&stops).expect("the stops are in order");
    let color = |value: f64| match value.is_nan() {
        true => MAGENTA,
        false => ramp.sample(levels.share(value).clamp(0.0, 1.0) as f32).to_array().map(srgb_byte),
    };
    values.map(color).collect()
}

fn draw_bar(canvas: &mut Canvas, levels: Scale, corner: DVec2, height: f64) {
    let pixels: Vec<Rgb> = colored(levels, spread(levels, MOST_POINTS).into_iter().rev());
    let (size, image) = (
        dvec2(BAR, height),
        Image { size: (1, pixels.len() as u32), pixels, background: [255; 3] },
    );
    canvas.patches.push(Patch { corner, size, image });
    canvas.line(
        &[DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO]
            .map(|share| corner + share * size),
        RULE,
    );
    for (value, label) in levels.ticks((height / 32.0).clamp(2.0, 9.0), false) {
        let at = corner + size * dvec2(1.0, 1.0 - levels.share(value));
        canvas.line(&[at, at + dvec2(4.0, 0.0)], RULE);
        canvas.texts.push(number(&label).at(at + dvec2(8.0, 0.0), Anchor::Start));
    }
}
