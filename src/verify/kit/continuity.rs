//! The search for a jump.
//!
//! One parameter moves along a line while the others are held. The search narrows down on the place
//! that stands out most from the slope around it, and then asks whether the two sides meet there.
//! It evaluates in f64, since in f32 every function is a staircase. A back end then has to show the
//! jump too.

use super::trial::{Fault, Trial};
use crate::catalog::{Function, Kind, Parameter};
use crate::ir::Rounding;
use core::f64::consts::PI;
use core::ops::RangeInclusive;
use glam::{DVec3, Vec3};
use std::format;
use std::vec::Vec;

const EPSILON: f64 = f32::EPSILON as f64;

/// Each round of the search keeps one of this many cells.
const CELLS: usize = 16;

/// The first round of a thorough search has this many, which tell a jump from hundreds of waves.
const FINE_CELLS: usize = 4096;

/// The share of the searches that are thorough. They take about as long as all the others.
pub(super) const THOROUGH: f64 = 1.0 / 64.0;

/// A smaller jump, relative to the results along the line or to 1, is not looked for. Rounded
/// constants leave such seams between the pieces of a curve.
const SMALLEST_JUMP: f64 = 16.0 * EPSILON;

/// Floats crowd around 0, so there this share of the range stands in for the gap between two.
const FINEST_STEP: f64 = 1e-10;

/// The search ends within this share of a step, so that a root's pole is as good as hit.
const PRECISION: f64 = 1.0 / 4096.0;

/// Each side is evaluated a step away, and then twice more, each time this many times as far.
const SPREAD: f64 = 16.0;

/// A gap is a jump if it is this many times what the two sides would close by themselves.
const MARGIN: f64 = 4.0;

/// A side whose second move is less than this many times its first is too near a pole to be measured.
const SLOWEST_GROWTH: f64 = 1.25;

/// A side that moves by less than this share of the gap is flat but for the rounding of f64.
const FLAT: f64 = 1e-7;

/// The rows in which one number moves, or one direction turns.
pub(super) struct Line<'a> {
    function: &'a Function,
    parameter: &'a Parameter,
    row: &'a [f32],
    path: Path,
}

#[derive(Clone, Copy)]
enum Path {
    /// A position on the line is the value of this column.
    Column(usize),
    /// A position on the line is an angle from the first of these unit vectors towards the second.
    Circle(DVec3, DVec3),
}

/// A place on a line where one of the results jumps.
pub(super) struct Jump {
    position: f64,
    output: usize,
    size: f64,
}

/// Whether a parameter has values between any two of its own.
pub(super) fn can_move(parameter: &Parameter) -> bool {
    parameter.kind != Kind::Whole
        && parameter.format.is_float()
        && parameter.range.start() < parameter.range.end()
}

/// A line through a row for each number that can move, and for each direction, which turns `towards`
/// another.
pub(super) fn lines<'a>(function: &'a Function, row: &'a [f32], towards: Vec3) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for parameter in function.parameters().iter().filter(|own| can_move(own)) {
        let (line, columns) = (|path| Line { function, parameter, row, path }, &parameter.columns);
        if parameter.kind == Kind::Direction {
            let own = Vec3::from_slice(&row[columns.clone()]).as_dvec3().normalize();
            let axis = own.cross(towards.as_dvec3()).normalize_or(own.any_orthonormal_vector());
            lines.push(line(Path::Circle(own, axis.cross(own))));
        } else {
            lines.extend(columns.clone().map(Path::Column).map(line));
        }
    }
    lines
}

impl Line<'_> {
    /// The position of the row itself, and the positions that the line has.
    fn extent(&self) -> (f64, RangeInclusive<f64>) {
        let (low, high) = self.parameter.range.clone().into_inner();
        match self.path {
            Path::Column(column) => (self.row[column].into(), low.into()..=high.into()),
            Path::Circle(..) => (0.0, -PI..=PI),
        }
    }

    /// About the shortest move from a position that f32 can make.
    fn step(&self, position: f64) -> f64 {
        let (low, high) = self.extent().1.into_inner();
        match self.path {
            Path::Column(_) => (EPSILON * position.abs()).max(FINEST_STEP * (high - low)),
            Path::Circle(..) => EPSILON,
        }
    }

    /// Adds the row at a position, or at the end of the line if that is beyond it.
    fn push_row(&self, position: f64, rows: &mut Vec<f64>) {
        let (start, (low, high)) = (rows.len(), self.extent().1.into_inner());
        rows.extend(self.row.iter().map(|&x| f64::from(x)));
        match self.path {
            Path::Column(column) => rows[start + column] = position.clamp(low, high),
            Path::Circle(own, across) => (own * position.cos() + across * position.sin())
                .write_to_slice(&mut rows[start + self.parameter.columns.start..]),
        }
    }

    /// The row at a position, in f32. A direction that is within rounding of an axis lies on it.
    pub fn rounded_row(&self, position: f64) -> Vec<f32> {
        let mut row = Vec::new();
        self.push_row(position, &mut row);
        if let Path::Circle(..) = self.path {
            let direction = &mut row[self.parameter.columns.clone()];
            direction.iter_mut().filter(|x| x.abs() < EPSILON / 2.0).for_each(|x| *x = 0.0);
        }
        row.into_iter().map(|x| x as f32).collect()
    }

    /// The results at each position in f64, or else a position that has none or none that are finite.
    fn evaluate(&self, positions: &[f64]) -> Result<Vec<f64>, f64> {
        let mut rows = Vec::with_capacity(positions.len() * self.row.len());
        positions.iter().for_each(|&position| self.push_row(position, &mut rows));
        let Ok(values) = self.function.interpret(Rounding::Exact, &rows) else {
            let fails = |row| self.function.interpret(Rounding::Exact, row).is_err();
            return Err(positions[rows.chunks(self.row.len()).position(fails).unwrap_or(0)]);
        };
        match values.iter().position(|value| !value.is_finite()) {
            Some(index) => Err(positions[index / self.function.outputs()]),
            None => Ok(values),
        }
    }

    /// Looks for a jump within this share of the line from the row. The error is a position that
    /// could not be evaluated.
    pub fn search(&self, share: f64, is_thorough: bool) -> Result<Option<Jump>, f64> {
        let (outputs, (own, extent)) = (self.function.outputs(), self.extent());
        let reach = share * (extent.end() - extent.start());
        let (mut low, mut high) =
            ((own - reach).max(*extent.start()), (own + reach).min(*extent.end()));
        let (mut smallest, mut output) = (std::vec![SMALLEST_JUMP; outputs], None);
        while high - low > PRECISION * self.step(low.midpoint(high)) {
            let count = if is_thorough && output.is_none() { FINE_CELLS } else { CELLS };
            let inner = (0..count).map(|at| low + (high - low) * (at as f64 / count as f64));
            let positions: Vec<f64> = inner.chain([high]).collect();
            let values = self.evaluate(&positions)?;
            for (index, value) in values.iter().enumerate() {
                let own = &mut smallest[index % outputs];
                *own = own.max(SMALLEST_JUMP * value.abs());
            }
            let cells = (0..outputs).flat_map(|output| (0..count).map(move |cell| (output, cell)));
            let scored = cells.map(|(output, cell)| {
                let value = |at: usize| values[at * outputs + output];
                (
                    prominence(cell, count, |at| value(at + 1) - value(at)) / smallest[output],
                    output,
                    cell,
                )
            });
            let best = scored.filter(|own| own.0 > 1.0).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, own, cell)) = best else { return Ok(None) };
            (low, high, output) = (positions[cell], positions[cell + 1], Some(own));
        }
        let Some(output) = output else { return Ok(None) };
        let (position, step) = (low.midpoint(high), self.step(low.midpoint(high)));
        let side = |sign: f64| -> Result<[f64; 3], f64> {
            let distances = [1.0, SPREAD, SPREAD * SPREAD].map(|steps| sign * steps * step);
            let values = self.evaluate(&distances.map(|distance| position + distance))?;
            Ok([0, 1, 2].map(|at| values[at * outputs + output]))
        };
        let (below, above) = (side(-1.0)?, side(1.0)?);
        let size = (above[0] - below[0]).abs();
        let closed = remainder(below, size) + remainder(above, size);
        Ok((size > smallest[output] + MARGIN * closed).then_some(Jump { position, output, size }))
    }

    /// Fails with the two nearest rows between which a back end shows a jump, if it does.
    pub fn refute(&self, trial: Trial<'_>, jump: &Jump) -> Result<(), Fault> {
        let value = |position: f64| -> Result<f64, Fault> {
            Ok(trial.evaluate(&self.rounded_row(position))?[jump.output])
        };
        let step = self.step(jump.position);
        let centre = if jump.position.abs() < step { 0.0 } else { jump.position };
        // Rounding inside the function may move its jump by many steps.
        for reach in (0..=16).map(|doublings| step * f64::from(1 << doublings)) {
            let (mut low, mut high) = (centre - reach, centre + reach);
            if (value(high)? - value(low)?).abs() < jump.size / 2.0 {
                continue;
            }
            while high - low > step / 8.0 {
                let middle = low.midpoint(high);
                let [below, above] = [value(middle)? - value(low)?, value(high)? - value(middle)?];
                *(if below.abs() > above.abs() { &mut high } else { &mut low }) = middle;
            }
            let rows = [low, high].map(|position| self.rounded_row(position));
            let columns = &self.parameter.columns;
            let values = rows.each_ref().map(|row| {
                let each = row[columns.clone()].iter().map(|&x| self.parameter.format_argument(x));
                each.collect::<Vec<_>>().join(",")
            });
            let shorter = &values[usize::from(values[1].len() < values[0].len())];
            let [below, above] = rows.map(|row| trial.results(&row));
            return Err(Fault::Refuted {
                claim: format!("jumps at {}={shorter}", self.parameter.name),
                evidence: format!("{}, but {}", below?.text, above?.text),
            });
        }
        Ok(())
    }
}

/// How far the rise of one of `count` cells is from what the two nearest cells suggest: from the rise
/// of either, and from their mean if it lies between them.
fn prominence(cell: usize, count: usize, rise: impl Fn(usize) -> f64) -> f64 {
    let expected = match cell {
        0 => [rise(1), rise(2), rise(2)],
        _ if cell + 1 == count => [rise(cell - 1), rise(cell - 2), rise(cell - 2)],
        _ => [rise(cell - 1), rise(cell + 1), rise(cell - 1).midpoint(rise(cell + 1))],
    };
    expected.iter().map(|other| (rise(cell) - other).abs()).fold(f64::INFINITY, f64::min)
}

/// How far a side would still move on its last step towards a gap, from its values at three distances.
///
/// A power of the distance makes its moves a geometric series, whose rest this is. That is what tells
/// `pow(x, 0.01)` from a jump, though it rises by 0.8 on its first step from 0. A side that levels off
/// is the end of a narrow ramp, and may close any gap.
fn remainder([near, middle, far]: [f64; 3], gap: f64) -> f64 {
    let (inner, outer) = ((middle - near).abs(), (far - middle).abs());
    if inner <= FLAT * gap {
        return 0.0;
    }
    let growth = (outer / inner).min(SPREAD);
    if growth < SLOWEST_GROWTH { f64::INFINITY } else { inner / (growth - 1.0) }
}
