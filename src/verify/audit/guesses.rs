//! Looks outside the guessed ranges, and finds which of their limits a proof needs.

use super::Finding;
use super::case::{Case, PROOF_WORK, ROUNDINGS};
use super::fuzz::{Fuzzer, Witness};
use crate::catalog::{Domain, Known, Parameter, Precision, Role, names, short};
use core::fmt;
use core::ops::{Range, RangeInclusive};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The axes of the half-turns that a guessed matrix may be. A half-turn is its own inverse and its
/// own transpose, so one serves for all of a function's matrices, by rows or by columns.
const AXES: [[f32; 3]; 5] =
    [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, -1.0], [1.0, 2.0, 2.0]];

/// What a proof needs of values that are only guessed. It displays as its limits:
/// `cosAngle ≤ 1 and width ≥ 0.01`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assumption {
    /// The limits under which the function is proved finite, such as `cosAngle ≤ 1`.
    pub limits: Vec<String>,
    /// What goes wrong without them. Its witness is empty if the step is then only in doubt.
    pub otherwise: Finding,
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.limits.split_last() {
            Some((last, others @ [_, ..])) => write!(f, "{} and {last}", others.join(", ")),
            _ => f.write_str(&self.limits.concat()),
        }
    }
}

/// All that each variable may be. Where no end is known, it reaches far past the usual values and the
/// function's constants on both sides of 0, but not so far that every product overflows.
pub(super) fn widest(case: &Case<'_>) -> Vec<Domain> {
    /// A larger constant stands for infinity, and is no threshold that a value might pass.
    const LARGEST_THRESHOLD: f32 = 1e6;

    let thresholds =
        case.steps().list.iter().filter_map(|step| step.number()).map(|x| x.abs() as f32);
    let thresholds = thresholds.filter(|&x| x <= LARGEST_THRESHOLD);
    let threshold = thresholds.fold(0.0, f32::max).ceil();
    case.variables
        .iter()
        .map(|variable| widened(variable, threshold, case.precision_of(variable)))
        .collect()
}

fn widened(variable: &Parameter, threshold: f32, precision: Precision) -> Domain {
    let (known, len) = (variable.known(), variable.columns.len());
    if known.is_fact() {
        return known.usual;
    }
    let usual = known.usual.ranges(len);
    let size = usual.iter().fold(1.0_f32, |size, own| size.max(-own.start()).max(*own.end()));
    let factor = if precision == Precision::Half { 16.0 } else { 1000.0 };
    let reach = (factor * size).max(4.0 * threshold).min(precision.max() as f32).max(size);
    let closed = |possible: RangeInclusive<f32>| -> RangeInclusive<f32> {
        let [low, high] = [possible.start(), possible.end()]
            .map(|&end| if end.is_finite() { end } else { reach.copysign(end) });
        low..=high
    };
    match (&known.possible, known.usual.length(len)) {
        (Some(Domain::Length(possible)), Some(_)) => Domain::Length(closed(possible.clone())),
        (_, Some(_)) if len <= 3 => Domain::Length(0.0..=reach),
        (Some(possible), None) => {
            Domain::of_ranges(possible.ranges(len).into_iter().map(closed).collect())
        }
        _ => Domain::Range(-reach..=reach),
    }
}

/// The axis of a tangent frame that a variable is, with its value in the identity.
fn frame_axis(variable: &Parameter) -> Option<(usize, Domain)> {
    let (axis, len) = (names::frame_axis(&variable.name)?, variable.columns.len());
    // A tangent's fourth component is the frame's handedness.
    let value = (0..len).map(|row| f32::from(row == axis || row == 3)).collect();
    (len >= 3 && variable.default.is_none()).then_some((axis, Domain::Value(value)))
}

/// Guesses that a normal and its tangents are the identity, as a matrix is. Unit vectors that varied by
/// themselves could be parallel, which those of a mesh are not.
pub(super) fn pin_tangent_frame(parameters: &mut [Parameter]) {
    let is_open = |own: &&Parameter| !own.known().is_fact() && own.known().derivation.is_none();
    let axes: Vec<usize> =
        parameters.iter().filter(is_open).filter_map(|own| Some(frame_axis(own)?.0)).collect();
    if !axes.contains(&0) || !axes.contains(&2) {
        return;
    }
    for parameter in parameters.iter_mut().filter(|own| is_open(&&**own)) {
        if let Some((_, usual)) = frame_axis(parameter) {
            parameter.known = Some(Known { usual, ..parameter.known() });
        }
    }
}

/// The matrix that a variable is a vector of, and its number there, if only the identity is guessed.
fn matrix(variable: &Parameter) -> Option<(&str, usize)> {
    let known = variable.known();
    if let Some((axis, _)) =
        frame_axis(variable).filter(|own| own.1 == known.usual && !known.is_fact())
    {
        return Some(("the tangent frame", axis));
    }
    let (name, _) = variable.name.trim_end_matches('_').rsplit_once('_')?;
    let is_guessed = !known.is_fact() && known.usual == Domain::Value(variable.example.clone());
    let is_identity = variable.role == Role::Matrix && variable.default.is_none() && is_guessed;
    // A name may end in the number of a look-up. The fourth of four vectors of three has no 1.
    is_identity.then(|| (name, variable.example.iter().position(|&x| x == 1.0).unwrap_or(3)))
}

/// A fault that shows once the guessed matrices are rotations.
pub(super) fn with_turned_matrices(case: &Case<'_>, usual: &[Domain]) -> Option<Witness> {
    AXES.into_iter().find_map(|axis| {
        let square: f32 = axis.iter().map(|x| x * x).sum();
        let turned = |(variable, usual): (&Parameter, &Domain)| -> Domain {
            let Some((_, column @ 0..3)) = matrix(variable) else { return usual.clone() };
            // A matrix of two is left with the turns that keep to its plane.
            let is_in_plane = variable.columns.len() > 2 || axis[2] == 0.0 || square == 1.0;
            let element = |row: usize| match row {
                0..3 if is_in_plane => {
                    2.0 * axis[row] * axis[column] / square - f32::from(row == column)
                }
                _ => *usual.ranges(variable.columns.len())[row].start(),
            };
            Domain::Value((0..variable.columns.len()).map(element).collect())
        };
        let domains: Vec<Domain> = case.variables.iter().zip(usual).map(turned).collect();
        if domains == usual {
            return None;
        }
        let poles = case.poles(&domains);
        let mut fuzzer = Fuzzer::new(case, &domains, &poles, PROOF_WORK / AXES.len(), ROUNDINGS);
        fuzzer.sample().map(|witness| fuzzer.simplest(witness))
    })
}

/// What of a variable a limit is on.
#[derive(Clone, Debug, PartialEq)]
enum Part {
    Components(Range<usize>),
    Length,
}

/// One thing that the usual values keep to, and the widest do not.
#[derive(Clone, Debug)]
enum Limit {
    End {
        variable: usize,
        part: Part,
        is_upper: bool,
    },
    /// All of these variables are as usual, which this says in words.
    Usual(Vec<usize>, String),
}

/// The search for the limits that a proof needs.
pub(super) struct Limits<'a> {
    pub case: &'a Case<'a>,
    pub usual: &'a [Domain],
    pub widest: &'a [Domain],
    /// The work that the proof for the usual values took.
    pub effort: usize,
}

impl Limits<'_> {
    /// Limits under which there is a proof. They are dropped in halves while the proof holds without
    /// them, so those that are left are enough even if the work runs out.
    pub fn needed(&self) -> Vec<String> {
        let all = self.all();
        let mut is_kept = vec![true; all.len()];
        let kept = |is_kept: &[bool]| -> Vec<&Limit> {
            all.iter()
                .zip(is_kept)
                .filter_map(|(limit, &is_kept)| is_kept.then_some(limit))
                .collect()
        };
        let work = (2 * self.effort + PROOF_WORK / 100).min(PROOF_WORK);
        let budget = self.case.spent.get() + 2 * PROOF_WORK;
        // Without any of them the proof has already failed.
        let halves = |run: Range<usize>| {
            let middle = run.start.midpoint(run.end);
            (run.len() > 1).then_some([middle..run.end, run.start..middle]).into_iter().flatten()
        };
        let mut runs: Vec<Range<usize>> = halves(0..all.len()).collect();
        while let Some(run) = runs.pop().filter(|_| self.case.spent.get() < budget) {
            is_kept[run.clone()].fill(false);
            let doubts = self.case.doubts(&self.domains(&kept(&is_kept)), work);
            if !doubts.open.is_empty() {
                is_kept[run.clone()].fill(true);
                runs.extend(halves(run));
            }
        }
        let is_other_end = |a: &&Limit, b: &&Limit| match (a, b) {
            (Limit::End { variable, part, .. }, Limit::End { variable: other, part: same, .. }) => {
                (variable, part) == (other, same)
            }
            _ => false,
        };
        kept(&is_kept).chunk_by(is_other_end).map(|ends| self.in_words(ends)).collect()
    }

    fn all(&self) -> Vec<Limit> {
        let mut all: Vec<Limit> = Vec::new();
        for (index, variable) in self.case.variables.iter().enumerate() {
            let (usual, widest, len) =
                (&self.usual[index], &self.widest[index], variable.columns.len());
            let parts: Vec<Part> = match (matrix(variable), usual, widest) {
                _ if usual == widest => continue,
                (Some((name, _)), ..) => {
                    let words = format!("{name} is the identity");
                    let mut earlier = all.iter_mut().filter_map(|limit| match limit {
                        Limit::Usual(columns, same) if *same == words => Some(columns),
                        _ => None,
                    });
                    match earlier.next() {
                        Some(columns) => columns.push(index),
                        None => all.push(Limit::Usual(vec![index], words)),
                    }
                    continue;
                }
                (_, Domain::Unit | Domain::Length(_), Domain::Length(_)) => vec![Part::Length],
                (_, Domain::Unit | Domain::Length(_), _) => {
                    all.push(Limit::Usual(vec![index], format!("{}={usual}", variable.name)));
                    continue;
                }
                (_, Domain::Range(_), Domain::Range(_)) => vec![Part::Components(0..len)],
                _ => (0..len).map(|at| Part::Components(at..at + 1)).collect(),
            };
            for (part, is_upper) in parts.iter().flat_map(|part| [(part, false), (part, true)]) {
                let [usual, widest] = [usual, widest].map(|own| end(own, len, part, is_upper));
                let limit = Limit::End { variable: index, part: part.clone(), is_upper };
                all.extend((usual != widest).then_some(limit));
            }
        }
        all
    }

    /// The widest domains that keep to these limits.
    fn domains(&self, limits: &[&Limit]) -> Vec<Domain> {
        let mut domains = self.widest.to_vec();
        for limit in limits {
            let (index, part, is_upper) = match limit {
                Limit::End { variable, part, is_upper } => (*variable, part, *is_upper),
                Limit::Usual(all, _) => {
                    all.iter().for_each(|&index| domains[index] = self.usual[index].clone());
                    continue;
                }
            };
            let len = self.case.variables[index].columns.len();
            let usual = end(&self.usual[index], len, part, is_upper);
            let other = end(&domains[index], len, part, !is_upper);
            let range = if is_upper { other..=usual } else { usual..=other };
            domains[index] = match part {
                Part::Length => Domain::Length(range),
                Part::Components(components) => {
                    let mut ranges = domains[index].ranges(len);
                    ranges[components.clone()].fill(range);
                    Domain::of_ranges(ranges)
                }
            };
        }
        domains
    }

    /// One limit, or both ends of one range.
    fn in_words(&self, ends: &[&Limit]) -> String {
        let (index, part, is_upper) = match ends[0] {
            Limit::End { variable, part, is_upper } => (*variable, part, *is_upper),
            Limit::Usual(_, words) => return words.clone(),
        };
        let (variable, usual) = (&self.case.variables[index], &self.usual[index]);
        let len = variable.columns.len();
        let [low, high] = [false, true].map(|is_upper| short(end(usual, len, part, is_upper)));
        let name = match part {
            Part::Length => format!("length({})", variable.name),
            Part::Components(all) if all.len() == len => variable.name.clone(),
            Part::Components(one) => variable.column_names().swap_remove(one.start),
        };
        match (ends.len(), is_upper) {
            (1, true) => format!("{name} ≤ {high}"),
            (1, false) => format!("{name} ≥ {low}"),
            _ if low == high => format!("{name} = {low}"),
            _ => format!("{low} ≤ {name} ≤ {high}"),
        }
    }
}

/// One end of the range that a domain of `len` components gives a part.
fn end(domain: &Domain, len: usize, part: &Part, is_upper: bool) -> f32 {
    let range = match (part, domain.length(len)) {
        (Part::Length, Some((_, length))) => length,
        (Part::Components(components), _) => domain.ranges(len).swap_remove(components.start),
        (Part::Length, None) => 0.0..=f32::INFINITY,
    };
    if is_upper { *range.end() } else { *range.start() }
}
