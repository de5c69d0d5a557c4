//! Lays out a chart: titles and the legend on top, then the curves, then their shades.

use super::canvas::{Canvas, Pen, Strip};
use super::curves::Curves;
use super::frame::{Frame, INK, LEFT, RIGHT, RULE};
use super::heading::{heading, quantity};
use super::series::{self, Curve, CurveKind};
use super::{Plot, line};
use crate::catalog::Error;
use crate::picture::image::{Rgb, srgb_byte};
use crate::picture::scale::{POLE, Scale};
use crate::picture::stage;
use crate::picture::text::{Anchor, Text};
use glam::{DVec2, DVec3, dvec2};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for their yellow.
#[rustfmt::skip]
const PALETTE: [Rgb; 8] = [
    [0, 114, 178], [213, 94, 0], [0, 158, 115], [230, 159, 0],
    [204, 121, 167], [86, 180, 233], [0, 0, 0], [150, 150, 150],
];

/// The palette's nearest to red, green and blue.
const CHANNELS: [Rgb; 3] = [PALETTE[1], PALETTE[2], PALETTE[0]];

/// The lengths of a dash and a gap. Each hides less of an earlier curve than the one before.
const DASHES: [Option<(f64, f64)>; 4] =
    [None, Some((8.0, 9.0)), Some((0.5, 6.0)), Some((3.0, 16.0))];

/// The index of the dots among [`DASHES`].
const DOTTED: usize = 2;

// The sizes of the parts, in pixels.
const STRIP_HEIGHT: f64 = 13.0;
const STRIP_PITCH: f64 = 16.0;

/// The least height that is worth drawing curves in.
const LEAST_HEIGHT: f64 = 60.0;

pub fn draw(plot: &Plot, sampled: &Curves) -> Result<Canvas, Error> {
    let (whole, constants) = visible(plot, &sampled.curves);
    let (curves, is_luminance) =
        luminances(plot, &whole).map_or((whole.clone(), false), |own| (own, true));
    let y = plot.y_scale()?.map_or_else(|| vertical(plot, sampled, &curves), Ok)?;
    let pens = pens(&curves, y, plot.subjects.len());
    let strips =
        if plot.polar || plot.difference { vec![] } else { shades(&whole, &curves, &pens) };

    let page = dvec2(plot.size.0.into(), plot.size.1.into());
    let mut canvas = Canvas::new(plot.size);
    let room = page.x - LEFT - RIGHT;
    let settings = sampled.axes.iter().flat_map(|axis| axis.settings()).chain(constants).collect();
    let mut top = heading(&mut canvas, plot, settings, &curves, room);
    if curves.len() > 1 {
        top = legend(&mut canvas, &curves, &pens, top, room);
    }
    top += if plot.polar { 38.0 } else { 14.0 };
    let below = STRIP_PITCH * strips.len() as f64 + if strips.is_empty() { 0.0 } else { 6.0 };
    let size = dvec2(room, page.y - top - below - if plot.polar { 66.0 } else { 56.0 });
    if size.y < LEAST_HEIGHT {
        let wanted = page.y + LEAST_HEIGHT - size.y;
        return Err(Error::new(format!("the legend needs a plot at least {wanted} pixels high")));
    }
    let left = if plot.polar { (page.x - room) / 2.0 } else { LEFT };
    let frame = Frame { corner: dvec2(left, top), size, x: sampled.x, y, polar: plot.polar };

    let y_label = plot.y_label.clone().unwrap_or_else(|| match quantity(plot) {
        own if is_luminance => format!("luminance of {}", own.trim_end_matches(" (linear)")),
        own => own,
    });
    let mut x_label = sampled.x_label.clone();
    if plot.polar {
        frame.draw_fan(&mut canvas, sampled.axes[0].has_light_aside());
        let scale = if y.log && !plot.log_y { " on a log scale" } else { "" };
        x_label = format!("{y_label}{scale}, by the {x_label}");
    } else {
        frame.draw_box(
            &mut canvas,
            [sampled.axes[0].is_angle(), false],
            top + size.y + below + 16.0,
            true,
        );
        let at = dvec2(16.0, top + size.y / 2.0);
        let room = 2.0 * at.y.min(page.y - at.y) - 16.0;
        canvas.texts.push(Text::new(&y_label, 14.0, INK, room).at(at, Anchor::Upright));
    }
    let at = dvec2(left + room / 2.0, page.y - 18.0);
    canvas.texts.push(Text::new(&x_label, 14.0, INK, room).at(at, Anchor::Middle));

    for (curve, &pen) in curves.iter().zip(&pens) {
        trace(&mut canvas, &frame, curve, pen);
    }
    for (index, (pen, shades)) in strips.into_iter().enumerate() {
        let corner = dvec2(LEFT, top + size.y + 9.0 + STRIP_PITCH * index as f64);
        let size = dvec2(room, STRIP_HEIGHT);
        let outline = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO];
        canvas.line(&outline.map(|share| corner + share * size), Pen { width: 0.5, ..RULE });
        if let Some(pen) = pen.filter(|_| curves.len() > 1) {
            swatch(&mut canvas, corner + dvec2(-36.0, STRIP_HEIGHT / 2.0), pen);
        }
        canvas.strips.push(Strip { corner, size, shades });
    }
    Ok(canvas)
}

/// A scale for these curves, less any pole: a falloff's, or a BRDF's at a grazing angle.
fn vertical(plot: &Plot, sampled: &Curves, curves: &[Curve]) -> Result<Scale, Error> {
    /// Within this many degrees of a right angle, a direction grazes.
    const GRAZING: f64 = 10.0;
    /// A lobe that is this many times smaller than its fan is hard to see, and so calls for a log scale.
    const LOBES: f64 = 10.0;

    let (axis, log) = (&sampled.axes[0], plot.log_y || plot.error);
    let all = || curves.iter().flat_map(|curve| sampled.points.iter().zip(&curve.values));
    let peak = all().map(|(_, &y)| y).fold(0.0, f64::max);
    let steep = all().filter(|(x, _)| (x.abs() - 90.0).abs() > GRAZING).map(|(_, &y)| y);
    let steep = steep.reduce(f64::max).filter(|&steep| peak > POLE * steep.max(1.0));
    let top = steep.filter(|_| axis.is_angle() && !log).unwrap_or(f64::INFINITY);
    let peaks_first = curves.iter().any(|curve| curve.values[0] == peak);
    let pole = axis.is_length() || !axis.is_angle() && peaks_first;
    let linear = Scale::around(
        all().map(|(_, &y)| if y > top { top } else { y }),
        log,
        pole && !plot.difference,
    )?;
    if !plot.polar || log || linear.low < 0.0 {
        return Ok(linear);
    }
    let peaks = curves.iter().map(|curve| curve.values.iter().copied().fold(0.0, f64::max));
    let least = peaks.filter(|&peak| peak > 0.0).fold(linear.high, f64::min);
    match linear.high > LOBES * least {
        true => Scale::around([least / LOBES, linear.high].into_iter(), true, false),
        false => Ok(linear),
    }
}

/// One curve for each subject, if a colour is swept: the channels' own colours could not tell the values apart.
fn luminances(plot: &Plot, curves: &[Curve]) -> Option<Vec<Curve>> {
    let subjects = || curves.chunk_by(|a, b| a.subject == b.subject);
    let is_color = |own: &[Curve]| matches!(own[0].meaning, CurveKind::Channel(_));
    let luminance = |(own, label): (&[Curve], String)| -> Vec<Curve> {
        let ([red, green, blue], true) = (own, is_color(own)) else { return own.into() };
        let color = |at: usize| DVec3::new(red.values[at], green.values[at], blue.values[at]);
        let values =
            (0..red.values.len()).map(|at| crate::reference::luminance(color(at))).collect();
        vec![Curve { subject: red.subject, meaning: CurveKind::Number, label, values }]
    };
    // A difference in hue would cancel.
    let colors = subjects()
        .filter(|own| is_color(own))
        .map(|own| plot.subjects[own[0].subject].function.name());
    let colors: Vec<&str> = colors.collect();
    let is_crowded = colors.windows(2).any(|pair| pair[0] == pair[1]) && !plot.difference;
    is_crowded.then(|| subjects().zip(series::labels(plot)).flat_map(luminance).collect())
}

/// The colour that arrives of a lamp, from the curves of all its fields.
fn arriving(plot: &Plot, fields: &[Curve], label: &str) -> Vec<Curve> {
    let function = plot.subjects[fields[0].subject].function;
    let row = |at: usize| fields.iter().map(|field| field.values[at]).collect::<Vec<f64>>();
    let colors: Vec<Vec<f64>> =
        (0..fields[0].values.len()).map(|at| stage::plotted(function, &row(at))).collect();
    let channel = |(index, name): (usize, &str)| Curve {
        subject: fields[0].subject,
        meaning: CurveKind::Channel(index),
        label: if plot.subjects.len() == 1 { name.into() } else { format!("{label}: {name}") },
        values: colors.iter().map(|color| color[index]).collect(),
    };
    stage::CHANNEL_NAMES.into_iter().enumerate().map(channel).collect()
}

/// The curves worth drawing: one for a grey colour, what arrives of a lamp, and only the fields of
/// another struct that change. Beside them are the other fields' values, in words.
pub fn visible(plot: &Plot, all: &[Curve]) -> (Vec<Curve>, Vec<(&'static str, String)>) {
    let changes = |curve: &Curve| curve.values.iter().any(|&value| value != curve.values[0]);
    let mut constants = Vec::new();
    let subjects = all.chunk_by(|a, b| a.subject == b.subject).zip(series::labels(plot));
    let pick = |(own, label): (&[Curve], String)| -> Vec<Curve> {
        let is_lamp = stage::is_lamp(plot.subjects[own[0].subject].function)
            && !plot.error
            && !plot.difference;
        let own = if is_lamp { arriving(plot, own, &label) } else { own.to_vec() };
        let is_near = |(a, b): (&f64, &f64)| a == b || (a - b).abs() < 1e-3 * a.abs();
        let grey = own.iter().all(|curve| curve.values.iter().zip(&own[0].values).all(is_near));
        match own[0].meaning {
            CurveKind::Channel(_) if grey => {
                vec![Curve { meaning: CurveKind::Number, label, ..own[0].clone() }]
            }
            CurveKind::Part if own.len() > 3 && own.iter().any(changes) => {
                let (changing, level): (Vec<Curve>, Vec<Curve>) =
                    own.into_iter().partition(changes);
                constants.extend(
                    level
                        .iter()
                        .map(|own| ("", format!("{} is {}", own.label, own.values[0] as f32))),
                );
                changing
            }
            _ => own,
        }
    };
    (subjects.flat_map(pick).collect(), constants)
}

/// A pen for each curve. One that would hide an earlier curve, or has its colour, is dashed.
fn pens(curves: &[Curve], y: Scale, subjects: usize) -> Vec<Pen> {
    // Two curves coincide at nine tenths of the points where they are off the top and the bottom.
    let hides = |a: &Curve, b: &Curve| -> bool {
        let pairs = a.values.iter().zip(&b.values).map(|(&a, &b)| (y.share(a), y.share(b)));
        let inner = pairs.filter(|(a, b)| a.max(*b) > 0.01 && a.min(*b) < 0.99);
        let gaps: Vec<f64> = inner.map(|(a, b)| (a - b).abs()).collect();
        10 * gaps.iter().filter(|&&gap| gap < 0.005).count() >= 9 * gaps.len()
    };
    let mut pens: Vec<Pen> = Vec::new();
    for (index, curve) in curves.iter().enumerate() {
        let color = match curve.meaning {
            CurveKind::Channel(channel) => CHANNELS[channel],
            CurveKind::Error | CurveKind::Bound if subjects > 1 => {
                PALETTE[curve.subject % PALETTE.len()]
            }
            _ => PALETTE[index % PALETTE.len()],
        };
        let earlier =
            curves.iter().zip(&pens).filter(|(other, _)| other.meaning != CurveKind::Error);
        let clashes = earlier.filter(|(other, pen)| pen.color == color || hides(other, curve));
        let dash =
            if curve.meaning == CurveKind::Error { DOTTED } else { clashes.count() % DASHES.len() };
        pens.push(Pen { color, width: if dash == DOTTED { 2.8 } else { 2.2 }, dash: DASHES[dash] });
    }
    pens
}

/// Each subject's shades, and the pen of its `drawn` curve if it has just one, when all lie between 0 and 1.
///
/// A colour may be brighter, and is clipped as a screen would clip it.
fn shades(curves: &[Curve], drawn: &[Curve], pens: &[Pen]) -> Vec<(Option<Pen>, Vec<Rgb>)> {
    let is_shade = |curve: &Curve| match curve.meaning {
        CurveKind::Number => curve.values.iter().all(|value| (-1e-3..=1.001).contains(value)),
        meaning => matches!(meaning, CurveKind::Channel(_)),
    };
    if !curves.iter().all(is_shade) {
        return vec![];
    }
    let strip = |own: &[Curve]| {
        let first = drawn.iter().position(|curve| curve.subject == own[0].subject);
        let shade = |at: usize| [0, 1, 2].map(|c| srgb_byte(own[c % own.len()].values[at] as f32));
        let keyed = own.len() == 1 || own.len() < curves.len();
        (first.filter(|_| keyed).map(|at| pens[at]), (0..own[0].values.len()).map(shade).collect())
    };
    curves.chunk_by(|a, b| a.subject == b.subject).map(strip).collect()
}

/// Writes the legend in rows from `top`, clear of the curves. Returns the height below it.
fn legend(canvas: &mut Canvas, curves: &[Curve], pens: &[Pen], top: f64, room: f64) -> f64 {
    const SWATCH: f64 = 34.0;
    const GAP: f64 = 18.0;
    const PITCH: f64 = 20.0;

    let texts = curves.iter().map(|curve| Text::new(&curve.label, 13.0, INK, room - SWATCH));
    let texts: Vec<Text> = texts.collect();
    let widths: Vec<f64> = texts.iter().map(|text| SWATCH + text.width() + GAP).collect();
    let widths_of = |columns: usize| -> Vec<f64> {
        let widest =
            |first| widths.iter().skip(first).step_by(columns).copied().fold(0.0, f64::max);
        (0..columns).map(widest).collect()
    };
    let fits = |columns: &Vec<f64>| columns.iter().sum::<f64>() <= room + GAP;
    let mut layouts = (1..texts.len()).map(|rows| widths_of(texts.len().div_ceil(rows)));
    let columns = layouts.find(fits).unwrap_or(vec![room]);
    let rows = texts.len().div_ceil(columns.len());
    for (index, (text, &pen)) in texts.into_iter().zip(pens).enumerate() {
        let left: f64 = columns[..index % columns.len()].iter().sum();
        let at = dvec2(LEFT + left, top + PITCH * ((index / columns.len()) as f64 + 0.5));
        swatch(canvas, at, pen);
        canvas.texts.push(text.at(at + dvec2(SWATCH, 0.0), Anchor::Start));
    }
    top + PITCH * rows as f64
}

fn swatch(canvas: &mut Canvas, start: DVec2, pen: Pen) {
    canvas.line(&[start + dvec2(1.0, 0.0), start + dvec2(27.0, 0.0)], pen);
}

fn trace(canvas: &mut Canvas, frame: &Frame, curve: &Curve, pen: Pen) {
    let last = (curve.values.len() - 1) as f64;
    let shares = curve.values.iter().enumerate();
    let shares: Vec<DVec2> =
        shares.map(|(at, &y)| dvec2(at as f64 / last, frame.y.share(y))).collect();
    if curve.meaning == CurveKind::Error {
        // Rounding errors jump about, so a line through them would be a smear.
        for &share in shares.iter().filter(|share| (0.0..=1.0).contains(&share.y)) {
            canvas.line(&[frame.place(share)], Pen { dash: None, ..pen });
        }
        return;
    }
    for piece in line::clip(&shares) {
        canvas.line(&piece.into_iter().map(|share| frame.place(share)).collect::<Vec<_>>(), pen);
    }
}
