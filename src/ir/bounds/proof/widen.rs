//! Finds ranges that a loop's variables keep to in every round, however many there are.
//!
//! Ranges that hold the first values, and that a round maps into themselves, hold by induction. They
//! are widened until they do, and then narrowed by further rounds. A sum has no such range, but the
//! [drift](super::drift) of a counter limits the rounds, and so how far the sum can get.

use super::drift::Drift;
use super::narrow::EVERYTHING;
use super::{Claim, Pass, Prover};
use crate::ir::module::Scalar;
use crate::ir::{Conditions, Guard, Interval, Loop, Slot};
use std::vec::Vec;

/// An end of a range follows its values this often, and from then on jumps to a threshold.
const EXACT_MOVES: usize = 2;

/// The sizes that an end jumps to, on either side of 0. Past the last it is at its format's limit.
const THRESHOLDS: [f64; 11] = [0.0, 1.0, 4.0, 16.0, 256.0, 4096.0, 6e4, 1e7, 1e10, 1e14, 1e19];

/// The same for an integer. Most are counters, which the loop's condition narrows again.
const INTEGER_THRESHOLDS: [f64; 3] = [0.0, 4096.0, 1e9];

/// How many rounds may widen the ranges, and how many may then narrow them.
const WIDENINGS: usize = 48;
const NARROWINGS: usize = 4;

/// A loop as it is entered.
struct Entry<'a> {
    own: &'a Loop,
    /// What holds wherever it is.
    guards: Vec<Guard>,
    /// The range of each variable's first value.
    firsts: Vec<Interval>,
}

/// What follows for a variable if all of the loop's variables have kept to some ranges so far.
struct Image {
    /// Its values up to the next round.
    range: Interval,
    /// What may have been added to its first value by then, if it has changed only in that way.
    moved: Option<Interval>,
}

/// The least threshold that is no less than `x`.
fn threshold_above(x: f64, format: Scalar) -> f64 {
    let sizes: &[f64] = if format.is_float() { &THRESHOLDS } else { &INTEGER_THRESHOLDS };
    let mut all = sizes.iter().rev().map(|size| -size).chain(sizes.iter().copied());
    all.find(|&threshold| threshold >= x).map_or(f64::INFINITY, |threshold| threshold + 0.0)
}

/// A range that holds `old` and `new`. `moves` counts how often each end has had to give way.
fn widened(old: Interval, new: Interval, format: Scalar, moves: &mut [usize; 2]) -> Interval {
    let raised = |old: f64, new: f64, moves: &mut usize| {
        *moves += usize::from(new > old);
        if new > old && *moves > EXACT_MOVES { threshold_above(new, format) } else { old.max(new) }
    };
    let low = -raised(-old.low, -new.low, &mut moves[0]);
    Interval::new(low, raised(old.high, new.high, &mut moves[1]))
}

impl Prover<'_> {
    /// Adds the ranges of a loop's variables, which are the next steps.
    pub(super) fn widen(&mut self, own: &Loop, pass: &Pass<'_>) {
        // The ranges are only being tried, so no work goes into splitting them.
        let work = core::mem::take(&mut self.work);
        let entry = self.has_work().then(|| self.entry(own));
        let images = entry.and_then(|entry| self.invariant(&entry, pass));
        self.work = work;
        for (number, &(slot, _)) in own.carried.iter().enumerate() {
            let image = images.as_ref().map(|images| &images[number]);
            self.ranges.push(image.map_or(self.steps.formats[slot].limits(), |image| image.range));
            self.moved.insert(slot, image.and_then(|image| image.moved));
        }
    }

    fn entry<'b>(&mut self, own: &'b Loop) -> Entry<'b> {
        let mut guards = self.analysis.guards(self.steps.needed[own.end]).to_vec();
        guards.retain(|guard| guard.0 < own.start());
        let tested = self.ranges_where(&guards, own.start()..own.start());
        let first = |&(variable, _): &(Slot, Slot)| -> Interval {
            let first = self.steps.operands(variable)[0];
            let range = tested[first];
            // This also finds what the guards say about the steps that lead to the value.
            let derived = (!range.is_point() && self.has_work())
                .then(|| self.prove(first, &guards, Claim::Within(EVERYTHING)));
            self.stored(variable, derived.flatten().map_or(range, |own| own.clamped(range)))
        };
        let firsts = own.carried.iter().map(first).collect();
        Entry { own, guards, firsts }
    }

    /// What holds of each variable in every round, unless the work runs out before that is found.
    fn invariant(&mut self, entry: &Entry<'_>, pass: &Pass<'_>) -> Option<Vec<Image>> {
        let mut ranges = entry.firsts.clone();
        let mut moves = std::vec![[0; 2]; ranges.len()];
        for _ in 0..WIDENINGS {
            let images = self.images(entry, &ranges, pass)?;
            if ranges.iter().zip(&images).all(|(&range, image)| range.hull(image.range) == range) {
                return Some(self.narrowed(entry, ranges, images, pass));
            }
            for (number, image) in images.iter().enumerate() {
                let (slot, moves) = (entry.own.carried[number].0, &mut moves[number]);
                let range = widened(ranges[number], image.range, self.steps.formats[slot], moves);
                ranges[number] = self.stored(slot, range);
            }
        }
        None
    }

    /// Narrower images than those of `ranges`, which hold in every round.
    fn narrowed(
        &mut self,
        entry: &Entry<'_>,
        mut ranges: Vec<Interval>,
        mut images: Vec<Image>,
        pass: &Pass<'_>,
    ) -> Vec<Image> {
        for _ in 0..NARROWINGS {
            if images.iter().map(|image| &image.range).eq(&ranges) {
                break;
            }
            ranges = images.iter().map(|image| image.range).collect();
            let Some(next) = self.images(entry, &ranges, pass) else { break };
            let within = |(image, &range): (Image, &Interval)| Image {
                range: image.range.clamped(range),
                ..image
            };
            images = next.into_iter().zip(&ranges).map(within).collect();
        }
        images
    }

    /// Runs one round on these ranges of the variables, if there is work left for that.
    fn images(
        &mut self,
        entry: &Entry<'_>,
        variables: &[Interval],
        pass: &Pass<'_>,
    ) -> Option<Vec<Image>> {
        if !self.has_work() {
            return None;
        }
        let own = entry.own;
        self.ranges.extend(variables);
        self.advance(own.end, &mut Pass::new(pass.is_accepted));
        let going_on = [&entry.guards[..], &[(own.again, true)]].concat();
        let ranges = self.ranges_where(&going_on, own.start()..own.end);
        self.ranges.truncate(own.start());
        // Following a drift through a step costs far less than computing its range.
        self.spent += (own.end - own.start()) * (16 + variables.len()) / 16;

        let variable = |(&(slot, next), first): (&(Slot, Slot), &Interval)| {
            // No obligation covers a variable that nothing reads, so it must not count the rounds.
            let is_read = self.steps.needed[slot] != Conditions::NEVER;
            (first.hull(ranges[next]), is_read.then(|| self.drift(slot, next, &ranges)).flatten())
        };
        let all: Vec<(Interval, Option<Drift>)> =
            own.carried.iter().zip(&entry.firsts).map(variable).collect();
        let counts = all.iter().filter_map(|&(range, drift)| drift?.rounds_within(range));
        let rounds = counts.fold(f64::INFINITY, f64::min);
        let image = |(number, (range, drift)): (usize, (Interval, Option<Drift>))| {
            let reach = drift.map_or(range, |drift| drift.reach(entry.firsts[number], rounds));
            let only_grows = drift.filter(|drift| drift.restarts.is_none());
            Image {
                range: self.stored(own.carried[number].0, range.clamped(reach)),
                moved: only_grows.map(|drift| drift.total(rounds)),
            }
        };
        Some(all.into_iter().enumerate().map(image).collect())
    }
}
