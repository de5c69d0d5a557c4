//! The numbers of a plot.

use super::{Plot, Subject};
use crate::catalog::{Error, Function, Reference, Scalar};
use crate::picture::axis::Axis;
use crate::picture::scale::Scale;
use crate::picture::stage;
use crate::picture::within;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The most subjects in a plot.
const MOST_SUBJECTS: usize = 16;

/// What a curve stands for, which decides how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CurveKind {
    /// A result that is one number.
    Number,
    /// A channel of a colour.
    Channel(usize),
    /// A component of a vector or a struct.
    Part,
    /// The distance from the reference.
    Error,
    /// The most that the error may be.
    Bound,
}

/// A value for each point of the axis.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The index of its subject.
    pub subject: usize,
    pub meaning: CurveKind,
    pub label: String,
    pub values: Vec<f64>,
}

/// A plot, sampled.
#[derive(Debug)]
pub struct Curves<'a> {
    pub axes: Vec<Axis<'a>>,
    pub x: Scale,
    pub x_label: String,
    pub points: Vec<f64>,
    pub curves: Vec<Curve>,
}

impl<'a> Curves<'a> {
    pub fn new(plot: &Plot<'a>) -> Result<Self, Error> {
        within("the number of functions", plot.subjects.len(), 1..=MOST_SUBJECTS)?;
        within("the number of samples", plot.samples, 2..=20_000)?;
        let axis = |subject| Axis::new(subject, plot.over.as_deref(), plot.polar);
        let axes: Vec<Axis> = plot.subjects.iter().map(axis).collect::<Result<_, _>>()?;
        if let Some(odd) = axes.iter().find(|axis| axis.is_angle() != axes[0].is_angle()) {
            let (first, odd) = (axes[0].label(), odd.label());
            return Err(Error::new(format!("one axis cannot be both {first} and {odd}")));
        }
        if plot.polar && (!axes[0].is_angle() || plot.log_x) {
            return Err(Error::new("a polar plot needs an angle as its axis, and not a log one"));
        }
        let x = horizontal(plot, &axes)?;
        let points = spread(x, plot.samples);

        let mut curves = Vec::new();
        for (subject, label) in Subject::labels(&plot.subjects).into_iter().enumerate() {
            let (own, rows) = (&plot.subjects[subject], axes[subject].rows(&points));
            let parts = match plot.error {
                true => errors(plot, own, &rows)?,
                false => components(own.function, &own.evaluate(plot.backend, &rows)?),
            };
            curves.extend(parts.into_iter().map(|(meaning, part, values)| {
                let label = match meaning {
                    CurveKind::Number => label.clone(),
                    _ if axes.len() == 1 => part,
                    _ => format!("{label}: {part}"),
                };
                Curve { subject, meaning, label, values }
            }));
        }
        let own_label = || distinct(axes.iter().map(Axis::label)).join(" or ");
        let x_label = plot.x_label.clone().unwrap_or_else(own_label);
        Ok(Self { axes, x, x_label, points, curves })
    }

    pub fn csv(&self) -> Result<String, csv::Error> {
        // A spreadsheet would run a cell that starts like a formula.
        let text = |label: String| match label.trim_start().starts_with(['=', '+', '-', '@']) {
            true => format!("'{label}"),
            false => label,
        };
        let number = |x: f64| match f64::from(x as f32) == x {
            true => format!("{:?}", x as f32),
            false => format!("{x:?}"),
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        let labels = self.curves.iter().map(|curve| curve.label.clone());
        writer.write_record([self.x_label.clone()].into_iter().chain(labels).map(text))?;
        for (index, &x) in self.points.iter().enumerate() {
            let values = self.curves.iter().map(|curve| curve.values[index]);
            writer.write_record([f64::from(x as f32)].into_iter().chain(values).map(number))?;
        }
        writer.flush()?;
        Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
    }
}

/// Each text once, in order.
pub fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    texts.into_iter().fold(vec![], |mut all, text| {
        if !all.contains(&text) {
            all.push(text);
        }
        all
    })
}

/// `count` points at even steps along a scale, with both its ends.
fn spread(scale: Scale, count: usize) -> Vec<f64> {
    (0..count).map(|index| scale.at(index as f64 / (count - 1) as f64)).collect()
}

/// The range that was asked for, or else the usual one less the ends where every curve is flat.
fn horizontal(plot: &Plot, axes: &[Axis]) -> Result<Scale, Error> {
    let ranges = axes.iter().map(Axis::range);
    let (low, high) = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let usual = if plot.polar { -high..=high } else { low..=high };
    let log = plot.log_x || plot.range.is_none() && axes.iter().all(Axis::is_scale);
    let mut x = Scale::new("range", plot.range.clone().unwrap_or(usual), log)?;

    let is_flat = |low: f64, high: f64| -> bool {
        let points = spread(Scale { low, high, log: false }, 200);
        axes.iter().zip(&plot.subjects).all(|(axis, subject)| {
            let results = subject.function.evaluate_on(&Scalar, &axis.rows(&points[1..]));
            results.is_ok_and(|all| {
                let rows = all.chunks(subject.function.outputs());
                let rows: Vec<Vec<f64>> =
                    rows.map(|row| stage::plotted(subject.function, row)).collect();
                rows.iter()
                    .flat_map(|row| row.iter().zip(&rows[0]))
                    .all(|(a, b)| (a - b).abs() < 1e-6)
            })
        })
    };
    let halvings = if plot.range.is_some() || log || is_flat(x.low, x.high) { 0 } else { 4 };
    for _ in 0..halvings {
        let (low, high) = (x.low / 2.0, x.high / 2.0);
        let fits = (low == 0.0 || low == -high) && !(plot.polar && high < 90.0);
        if fits && is_flat(low, x.low) && is_flat(high, x.high) {
            x = Scale { low, high, log };
        }
    }
    Ok(x)
}

/// One subject's curves: the kind of each, its name and its values.
type Parts = Vec<(CurveKind, String, Vec<f64>)>;

fn components(function: &Function, results: &[f64]) -> Parts {
    let component = |(index, name): (usize, String)| {
        let values = results.iter().skip(index).step_by(function.outputs()).copied().collect();
        match function.outputs() {
            1 => (CurveKind::Number, name, values),
            _ if stage::is_color(function) => {
                (CurveKind::Channel(index), stage::CHANNEL_NAMES[index].into(), values)
            }
            _ => (CurveKind::Part, name.trim_start_matches("result.").into(), values),
        }
    };
    function.output_names().into_iter().enumerate().map(component).collect()
}

/// The error and its bound at each point: of several components, the largest.
fn errors(plot: &Plot, subject: &Subject, rows: &[f32]) -> Result<Parts, Error> {
    let (function, scale) = (subject.function, subject.intensity().abs());
    let results = function.evaluate_on(plot.backend, rows)?;
    let exact = function.evaluate_on(&Reference, rows)?;
    let pairs = results.chunks(function.outputs()).zip(exact.chunks(function.outputs()));
    let (mut errors, mut limits) = (Vec::new(), Vec::new());
    for (row, (result, exact)) in rows.chunks(function.inputs()).zip(pairs) {
        let bounds = function.bounds(plot.backend.target(), row)?;
        let room = bounds.iter().zip(exact);
        let room = room.map(|(bound, x)| (f64::from(bound.high) - x).max(x - f64::from(bound.low)));
        limits.push(scale * room.fold(0.0, f64::max));
        let error = result.iter().zip(exact).map(|(a, b)| (a - b).abs());
        errors.push(scale * error.max_by(f64::total_cmp).unwrap_or_default());
    }
    let name = format!("{} error", plot.backend.name());
    Ok(vec![(CurveKind::Error, name, errors), (CurveKind::Bound, "derived bound".into(), limits)])
}
