//! Pairs what two functions look up, by where they do: a texture's samples, derivatives, and the
//! elements of a buffer. Each is a parameter, whose name says nothing of its coordinates.

use super::{MOST_AT_JUMPS, VISIBLE, plain};
use crate::catalog::{Function, Target};
use crate::ir::bounds::Bounder;
use crate::ir::{Rounding, Slot, Step, Steps};
use core::ops::Range;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

/// How many rows choose the partners. All rows then test the choice.
const ROWS_FOR_PAIRING: usize = 64;

/// Floats this near, relative to their size or to 1, agree with no need of bounds. It is a few ulps.
const NEAR: f64 = 1e-6;

/// What the kind of a derivative starts with. Each language names its parameter in its own way.
const DERIVATIVES: [&str; 3] = ["dpdx", "dpdy", "fwidth"];

/// One side of a [`Difference`](super::Difference) in where a texture, a derivative or a buffer is
/// looked up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lookup {
    /// The parameter that stands for what is found.
    pub parameter: String,
    /// What kind of look-up it is, such as `sample`, `element`, or a derivative's name in WGSL.
    pub kind: String,
    /// Its file and line, as `FILE:LINE`.
    pub place: String,
    /// Its coordinates and any level or offset, a derivative's argument, or an index. It is empty if
    /// the other function looks up where this one does not, as in one more round of a loop.
    pub coordinates: Vec<f64>,
}

/// A parameter that is looked up.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub parameter: usize,
    pub columns: Range<usize>,
    pub kind: String,
    /// The texture or the array.
    pub source: String,
    pub place: String,
    /// How many coordinates or indices it has.
    pub dimensions: usize,
}

/// One time that a site is reached. A loop reaches it in each round.
#[derive(Clone)]
struct Visit {
    slots: Vec<Slot>,
    coordinates: Vec<f64>,
    /// Whether all the coordinates are integers.
    is_exact: bool,
}

impl Visit {
    fn is_near(&self, other: &Self) -> bool {
        let near = if self.is_exact && other.is_exact { 0.0 } else { NEAR };
        let is_near = |(a, b): (&f64, &f64)| {
            a.to_bits() == b.to_bits() || (a - b).abs() <= near * a.abs().min(b.abs()).max(1.0)
        };
        self.coordinates.len() == other.coordinates.len()
            && self.coordinates.iter().zip(&other.coordinates).all(is_near)
    }
}

/// The visits to each site of a function, in one row.
type Visits = Vec<Vec<Visit>>;

/// The sites of two functions. A link is a site of the first and one of the second, by their numbers.
pub(super) struct Lookups<'a> {
    functions: [&'a Function; 2],
    sites: [Vec<Site>; 2],
    /// The links between sites that read the same source.
    candidates: Vec<[usize; 2]>,
    /// The links between sites that have been given the same values.
    links: Vec<[usize; 2]>,
}

impl<'a> Lookups<'a> {
    /// Two sources are the same if they have one name, or if any of their parameters are among `pairs`.
    pub fn new(functions: [&'a Function; 2], pairs: &[[usize; 2]]) -> Self {
        let sites = functions.map(sites);
        let [first, second] = &sites;
        let all = || (0..first.len()).flat_map(|a| (0..second.len()).map(move |b| [a, b]));
        let sources = |[a, b]: [usize; 2]| [&first[a].source, &second[b].source];
        // The `t_2` of one function may be a second sample of `t`, and that of the other a texture.
        let is_by_chance = |[a, b]: [usize; 2]| {
            let name = |side: usize, site: &Site| {
                plain(&functions[side].parameters()[site.parameter].name)
            };
            name(0, &first[a]) == name(1, &second[b])
                && second.iter().any(|own| plain(&own.source) == plain(&first[a].source))
        };
        let is_paired = |&[a, b]: &[usize; 2]| {
            pairs.contains(&[first[a].parameter, second[b].parameter]) && !is_by_chance([a, b])
        };
        let paired: Vec<[&String; 2]> = all().filter(is_paired).map(sources).collect();
        let is_candidate = |&link: &[usize; 2]| {
            let [a, b] = sources(link);
            let is_free = paired.iter().all(|own| own[0] != a && own[1] != b);
            paired.contains(&[a, b]) || is_free && plain(a) == plain(b)
        };
        let candidates = all().filter(is_candidate).collect();
        Self { functions, sites, candidates, links: Vec::new() }
    }

    /// Whether a parameter of the first function (`side` 0) or of the second gets its partner here.
    pub fn covers(&self, side: usize, parameter: usize) -> bool {
        self.candidates.iter().any(|link| self.sites[side][link[side]].parameter == parameter)
    }

    /// The pairs of parameters that [`Self::link`] has made.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.links.iter().map(|link| [0, 1].map(|side| self.sites[side][link[side]].parameter))
    }

    /// Gives each site of the second function the values of the site of the first whose coordinates
    /// agree best, and then does the converse for those that are left. Sites are taken in order,
    /// since coordinates may depend on what was found earlier.
    pub fn link(&mut self, rows: &mut [Vec<f32>; 2]) {
        for side in [1, 0] {
            let (mut theirs, mut ours) = (None, None);
            for site in 0..self.sites[side].len() {
                let is_linked = self.links.iter().any(|link| link[side] == site);
                if is_linked || !self.covers(side, self.sites[side][site].parameter) {
                    continue;
                }
                let theirs = &*theirs.get_or_insert_with(|| self.first_visits(1 - side, rows));
                let own = &*ours.get_or_insert_with(|| self.first_visits(side, rows));
                let [first, second] = if side == 0 { [own, theirs] } else { [theirs, own] };
                let misfit = |&link: &[usize; 2]| {
                    let each = first.iter().zip(second);
                    let visits = each.flat_map(|(a, b)| a[link[0]].iter().zip(&b[link[1]]));
                    let (near, all) = visits.fold((0, 0), |(near, all), (a, b)| {
                        (near + i64::from(a.is_near(b)), all + 1)
                    });
                    let is_taken = self.links.iter().any(|own| own[1 - side] == link[1 - side]);
                    (!self.are_alike(link), near == 0, all - near, is_taken, -near)
                };
                let candidates = self.candidates.iter().copied().filter(|link| link[side] == site);
                let Some(link) = candidates.min_by_key(misfit) else { continue };
                self.links.push(link);
                if self.are_alike(link) && self.copy(link, side, rows) {
                    ours = None;
                }
            }
        }
    }

    fn are_alike(&self, [a, b]: [usize; 2]) -> bool {
        let (a, b) = (&self.sites[0][a], &self.sites[1][b]);
        a.kind == b.kind && a.columns.len() == b.columns.len()
    }

    /// Gives a link's site on this side the values of the other, and says whether any changed.
    fn copy(&self, link: [usize; 2], side: usize, [first, second]: &mut [Vec<f32>; 2]) -> bool {
        let (to, from) = if side == 0 { (first, second) } else { (second, first) };
        let [own, other] = [side, 1 - side].map(|side| &self.sites[side][link[side]].columns);
        let from = from.chunks_exact(self.functions[1 - side].inputs());
        let mut has_changed = false;
        for (to, from) in to.chunks_exact_mut(self.functions[side].inputs()).zip(from) {
            has_changed |= to[own.clone()] != from[other.clone()];
            to[own.clone()].copy_from_slice(&from[other.clone()]);
        }
        has_changed
    }

    fn first_visits(&self, side: usize, rows: &[Vec<f32>; 2]) -> Vec<Visits> {
        let rows = rows[side].chunks_exact(self.functions[side].inputs()).take(ROWS_FOR_PAIRING);
        rows.map(|row| self.visits(side, &self.functions[side].unrolled(Target::Gpu, row), row))
            .collect()
    }

    /// The visits that a row's results depend on.
    fn visits(&self, side: usize, steps: &Steps, row: &[f32]) -> Visits {
        let mut evaluator = steps.evaluator(Rounding::Exact);
        evaluator.compute(row);
        let (values, mut is_needed) = (&evaluator.values, vec![false; steps.list.len()]);
        steps.outputs.iter().for_each(|&slot| is_needed[slot] = true);
        for (slot, step) in steps.list.iter().enumerate().rev() {
            let (&Step::Op(op, [first, ..]), true) = (step, is_needed[slot]) else { continue };
            for (number, &operand) in steps.operands(slot).iter().enumerate() {
                is_needed[operand] |=
                    op.condition(number).is_none_or(|needed| needed == (values[first] == 1.0));
            }
        }
        let mut visits = vec![Vec::new(); self.sites[side].len()];
        for sample in steps.samples.iter().filter(|own| own.results.iter().any(|&at| is_needed[at]))
        {
            let is_its = |site: &Site| steps.arguments[site.columns.start] == sample.arguments[0];
            let Some(site) = self.sites[side].iter().position(is_its) else { continue };
            let slots = sample.coordinates.clone();
            let coordinates = slots.iter().map(|&slot| values[slot]).collect();
            let is_exact = slots.iter().all(|&slot| steps.formats[slot].is_integer());
            visits[site].push(Visit { slots, coordinates, is_exact });
        }
        visits
    }

    /// The number of a row in which linked sites are at different coordinates, and those two.
    pub fn mismatch(&self, rows: &[Vec<f32>; 2]) -> Option<(usize, [Lookup; 2])> {
        let count =
            if self.links.is_empty() { 0 } else { rows[0].len() / self.functions[0].inputs() };
        let mut at_jumps = 0;
        for at in 0..count {
            let row = [0, 1].map(|side| {
                let inputs = self.functions[side].inputs();
                &rows[side][at * inputs..][..inputs]
            });
            let steps = [0, 1].map(|side| self.functions[side].unrolled(Target::Gpu, row[side]));
            let visits = [0, 1].map(|side| self.visits(side, &steps[side], row[side]));
            let bounds = |side: usize, visit: &Visit| {
                let mut steps = Steps::clone(&steps[side]);
                steps.outputs.clone_from(&visit.slots);
                Bounder::new(steps, Target::Gpu).bounds(row[side]).ok()
            };
            let mut is_at_jump = false;
            for &link in &self.links {
                let [ours, theirs] = [0, 1].map(|side| &visits[side][link[side]]);
                // What only one function needs in this row shows in the results, if it matters.
                let is_shared = !ours.is_empty() && !theirs.is_empty();
                for round in (0..ours.len().max(theirs.len())).filter(|_| is_shared) {
                    let both = [ours.get(round), theirs.get(round)];
                    let differs = match both {
                        _ if !self.are_alike(link) => true,
                        [Some(a), Some(b)] if a.is_near(b) => false,
                        [Some(a), Some(b)] if a.slots.len() == b.slots.len() => {
                            let Some((first, second)) = bounds(0, a).zip(bounds(1, b)) else {
                                continue;
                            };
                            let mut gaps = a.coordinates.iter().zip(&b.coordinates);
                            is_at_jump |= gaps.any(|(a, b)| (a - b).abs() > VISIBLE);
                            first.iter().zip(&second).any(|(a, b)| a.is_apart_from(b))
                                || is_at_jump && at_jumps as f64 >= MOST_AT_JUMPS * count as f64
                        }
                        _ => true,
                    };
                    if differs {
                        return Some((
                            at,
                            [0, 1].map(|side| self.describe(side, link, both[side])),
                        ));
                    }
                }
            }
            at_jumps += usize::from(is_at_jump);
        }
        None
    }

    fn describe(&self, side: usize, link: [usize; 2], visit: Option<&Visit>) -> Lookup {
        let Site { parameter, kind, place, .. } = self.sites[side][link[side]].clone();
        let parameter = self.functions[side].parameters()[parameter].name.clone();
        let coordinates = visit.map(|own| own.coordinates.clone()).unwrap_or_default();
        Lookup { parameter, kind, place, coordinates }
    }
}

/// The parameters that a function looks up, in the order in which it does.
pub(super) fn sites(function: &Function) -> Vec<Site> {
    let steps = function.steps(Target::Gpu);
    let sites = steps.samples.iter().filter_map(|sample| {
        let mut parameters = function.parameters().iter().enumerate();
        let (parameter, own) = parameters
            .find(|own| steps.arguments.get(own.1.columns.start) == sample.arguments.first())?;
        let (kind, source) = sample.function.rsplit_once(" of ")?;
        let place = steps.origins[sample.results[0]].place.as_ref();
        let derivative = DERIVATIVES.into_iter().find(|&start| kind.starts_with(start));
        Some(Site {
            parameter,
            columns: own.columns.clone(),
            kind: kind.into(),
            source: derivative.map_or(source.into(), |start| format!("({start})")),
            place: place.map(ToString::to_string).unwrap_or_default(),
            dimensions: sample.coordinates.len(),
        })
    });
    sites.collect()
}
