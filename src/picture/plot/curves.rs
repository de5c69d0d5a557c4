//! The axis of a plot, and its curves along that.

use super::series::{self, Curve};
use super::{Plot, table};
use crate::catalog::{Error, Scalar};
use crate::picture::axis::Axis;
use crate::picture::distinct;
use crate::picture::scale::Scale;
use crate::picture::stage;
use std::format;
use std::string::String;
use std::vec::Vec;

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

        let curves =
            series::of(plot, |subject, take| take(&axes[subject].rows(&points)), plot.log_y)?;
        let own_label = || distinct(axes.iter().map(Axis::label)).join(" or ");
        let x_label = plot.x_label.clone().unwrap_or_else(own_label);
        Ok(Self { axes, x, x_label, points, curves })
    }

    pub fn csv(&self) -> Result<String, Error> {
        let curves = self.curves.iter().map(|curve| (&*curve.label, &*curve.values));
        table::csv(&[(&self.x_label, &self.points)], curves)
    }
}

/// `count` points at even steps along a scale, with both its ends.
pub fn spread(scale: Scale, count: usize) -> Vec<f64> {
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
