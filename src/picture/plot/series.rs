//! What a plot shows at its points: results, their differences, or their errors.

use super::{Plot, Subject};
use crate::catalog::{Error, Function, Reference};
use crate::picture::stage;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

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

/// A value for each point of the plot.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The index of its subject.
    pub subject: usize,
    pub meaning: CurveKind,
    pub label: String,
    pub values: Vec<f64>,
}

/// One subject's curves: the kind of each, its name and its values.
type Parts = Vec<(CurveKind, String, Vec<f64>)>;

/// Takes some rows of arguments.
type Take<'a> = &'a mut dyn FnMut(&[f32]) -> Result<(), Error>;

/// All the curves of a plot. `feed` passes on the rows of the subject of this number, in any number of pieces.
/// A difference for a `log` scale has no sign.
pub fn of(
    plot: &Plot,
    feed: impl Fn(usize, Take) -> Result<(), Error>,
    log: bool,
) -> Result<Vec<Curve>, Error> {
    let mut all: Vec<Parts> = Vec::new();
    for (number, subject) in plot.subjects.iter().enumerate() {
        let mut whole: Parts = Vec::new();
        feed(number, &mut |rows| {
            let parts = match plot.error {
                true => errors(plot, subject, rows)?,
                false => components(subject.function, &subject.evaluate(plot.backend, rows)?),
            };
            whole.extend(
                parts.iter().skip(whole.len()).map(|own| (own.0, own.1.clone(), Vec::new())),
            );
            whole.iter_mut().zip(parts).for_each(|(all, piece)| all.2.extend(piece.2));
            Ok(())
        })?;
        all.push(whole);
    }
    if plot.difference {
        let last = all.pop().unwrap_or_default();
        all = all
            .into_iter()
            .zip(labels(plot))
            .map(|(own, label)| less(own, &last, &label, log))
            .collect::<Result<_, _>>()?;
    }
    let (is_alone, mut curves) = (all.len() == 1, Vec::new());
    for (subject, (parts, label)) in all.into_iter().zip(labels(plot)).enumerate() {
        curves.extend(parts.into_iter().map(|(meaning, part, values)| {
            let label = match meaning {
                CurveKind::Number => label.clone(),
                _ if is_alone => part,
                _ => format!("{label}: {part}"),
            };
            Curve { subject, meaning, label, values }
        }));
    }
    Ok(curves)
}

/// The label of each subject that has curves.
pub fn labels(plot: &Plot) -> Vec<String> {
    let mut labels = Subject::labels(&plot.subjects);
    let Some(last) = labels.pop_if(|_| plot.difference) else { return labels };
    let term = |label: &str| if label.contains(' ') { format!("({label})") } else { label.into() };
    labels.iter().map(|own| format!("{} − {}", term(own), term(&last))).collect()
}

/// One subject's curves less another's. A number serves for every component.
fn less(own: Parts, other: &Parts, label: &str, is_size: bool) -> Result<Parts, Error> {
    if own.len() != other.len() && own.len().min(other.len()) > 1 {
        return Err(Error::new(format!(
            "{label} has no value: one has {} components, and the other {}",
            own.len(),
            other.len()
        )));
    }
    let named = if own.len() < other.len() { other } else { &own };
    let part = |(at, (kind, name, _)): (usize, &(CurveKind, String, Vec<f64>))| {
        let pairs = own[at % own.len()].2.iter().zip(&other[at % other.len()].2);
        (
            *kind,
            name.clone(),
            pairs.map(|(a, b)| if is_size { (a - b).abs() } else { a - b }).collect(),
        )
    };
    Ok(named.iter().enumerate().map(part).collect())
}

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

/// The error and its bound at each point: of several components, the largest. Where there is no bound it is NaN.
fn errors(plot: &Plot, subject: &Subject, rows: &[f32]) -> Result<Parts, Error> {
    let (function, scale) = (subject.function, subject.intensity().abs());
    let results = function.evaluate_on(plot.backend, rows)?;
    let exact = function.evaluate_on(&Reference, rows)?;
    let pairs = results.chunks(function.outputs()).zip(exact.chunks(function.outputs()));
    let (mut errors, mut limits) = (Vec::new(), Vec::new());
    for (row, (result, exact)) in rows.chunks(function.inputs()).zip(pairs) {
        let bounds = function.bounds(plot.backend.target(), row).unwrap_or_default();
        let room = bounds.iter().zip(exact);
        let room = room.map(|(bound, x)| (f64::from(bound.high) - x).max(x - f64::from(bound.low)));
        limits.push(scale * room.reduce(f64::max).map_or(f64::NAN, |room| room.max(0.0)));
        let error = result.iter().zip(exact).map(|(a, b)| (a - b).abs());
        errors.push(scale * error.max_by(f64::total_cmp).unwrap_or_default());
    }
    let name = format!("{} error", plot.backend.name());
    Ok(vec![(CurveKind::Error, name, errors), (CurveKind::Bound, "derived bound".into(), limits)])
}
