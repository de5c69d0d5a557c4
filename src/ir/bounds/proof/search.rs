//! Proves a claim about one step, by splitting ranges.
//!
//! Intervals are too wide only where a value is used twice, so only such values are split. They
//! need not be inputs: splitting a cosine is one dimension, where its two vectors are six.

use super::narrow::Limit;
use super::{Claim, Prover};
use crate::ir::module::Scalar;
use crate::ir::{Conditions, Fault, Guard, Interval, Op, Slot, Step};
use core::ops::Range;
use std::collections::{BTreeMap, BTreeSet};
use std::vec;
use std::vec::Vec;

/// How many values, from the claim backwards, are tried for each split.
const CANDIDATES: usize = 20;

/// A piece that has been split this often will not come clear.
const DEEPEST: usize = 80;

/// The steps that one claim depends on.
struct Goal {
    target: Slot,
    /// What holds wherever the claim must.
    guards: Vec<Guard>,
    claim: Claim,
    /// The target, its guards and all that they depend on, in order, each with whether it is
    /// evaluated whenever the target is.
    cone: Vec<(Slot, bool)>,
    /// Those that are used more than once: first those that the [`suspects`](Prover::suspects) or the
    /// guards depend on, and nearest the target first.
    shared: Vec<Slot>,
}

/// What is known of the claim in a piece of the region.
enum Status {
    /// No input in it reaches the target.
    Empty,
    /// The claim holds, and the target has this range.
    Clear(Interval),
    /// It is not known, and this measures how wide the operands in doubt are.
    Open(f64),
}

impl Prover<'_> {
    /// The range of a step under some guards, if the claim is proved with a share of the work that
    /// is left.
    pub(super) fn prove(
        &mut self,
        target: Slot,
        guards: &[Guard],
        claim: Claim,
    ) -> Option<Interval> {
        let goal = self.goal(target, guards, claim);
        let (mut ranges, reserve) = (self.ranges.clone(), self.work / 2);
        // Copying a range costs far less than computing one.
        self.spent += ranges.len() / 64;
        // The inputs come first, and some may come after the target.
        ranges.extend(self.region.ranges.iter().skip(ranges.len()));
        ranges.resize(self.steps.list.len(), Interval::ZERO);
        let mut pieces: Vec<Vec<Limit>> = vec![Vec::new()];
        let mut hull: Option<Interval> = None;
        while let Some(piece) = pieces.pop() {
            match self.examine(&goal, &piece, &mut ranges) {
                Status::Empty => {}
                Status::Clear(range) => hull = Some(hull.map_or(range, |hull| hull.hull(range))),
                Status::Open(_) if self.work <= reserve || piece.len() > DEEPEST => return None,
                Status::Open(doubt) => {
                    let halves = self.best_split(&goal, &piece, doubt, &mut ranges)?;
                    pieces.extend(halves.map(|half| [&piece[..], &[half]].concat()));
                }
            }
        }
        Some(hull.unwrap_or(self.ranges[target]))
    }

    /// The ranges so far, where some guards hold. Only the steps that those test are narrowed, and
    /// the `last` few.
    pub(super) fn ranges_where(&mut self, guards: &[Guard], last: Range<Slot>) -> Vec<Interval> {
        let mut limits: Vec<Limit> = Vec::new();
        for &(mask, holds) in guards {
            self.assume(mask, holds, &self.ranges, &mut limits);
        }
        limits.retain(|limit| limit.0 < last.end);
        self.limit_operands(&self.ranges, &mut limits);
        limits.sort_by_key(|&(slot, _)| slot);
        let earlier = limits.iter().map(|&(slot, _)| slot).filter(|&slot| slot < last.start);
        let mut cone: Vec<(Slot, bool)> =
            earlier.chain(last.clone()).map(|slot| (slot, false)).collect();
        cone.dedup();
        let mut ranges = self.ranges.clone();
        self.spend(cone.len() + ranges.len() / 64);
        self.sweep(last.end, &cone, &limits, &mut ranges);
        ranges
    }

    fn spend(&mut self, steps: usize) {
        (self.work, self.spent) = (self.work.saturating_sub(steps), self.spent + steps);
    }

    fn goal(&mut self, target: Slot, guards: &[Guard], claim: Claim) -> Goal {
        // For each step, its uses, and whether one of them is sure to be evaluated.
        let mut pending: BTreeMap<Slot, (usize, bool)> =
            guards.iter().map(|&(mask, _)| (mask, (1, true))).collect();
        pending.insert(target, (1, true));
        let mut goal =
            Goal { target, guards: guards.to_vec(), claim, cone: Vec::new(), shared: Vec::new() };
        while let Some((slot, (uses, sure))) = pending.pop_last() {
            let sure = sure || self.steps.needed[slot] == Conditions::ALWAYS;
            goal.cone.push((slot, sure));
            goal.shared.extend((uses > 1 || self.is_tied(slot)).then_some(slot));
            let Step::Op(op, _) = self.steps.list[slot] else { continue };
            for (number, &operand) in self.steps.sources(slot).iter().enumerate() {
                let entry = pending.entry(operand).or_default();
                *entry = (entry.0 + 1, entry.1 || sure && op.condition(number).is_none());
            }
        }
        let suspects = self.suspects(target, self.step(target, &self.ranges).1);
        let masks = guards.iter().map(|&(mask, _)| mask);
        let mut matters: BTreeSet<Slot> = suspects.iter().copied().chain(masks).collect();
        for &(slot, _) in &goal.cone {
            if matters.contains(&slot) {
                matters.extend(self.steps.sources(slot));
            }
        }
        goal.shared.sort_by_key(|slot| !matters.contains(slot));
        goal.cone.reverse();
        self.spend(goal.cone.len());
        goal
    }

    /// The operands that may cause a step's fault.
    fn suspects(&self, slot: Slot, fault: Option<Fault>) -> &[Slot] {
        let operands = self.steps.operands(slot);
        match (self.steps.list[slot], fault) {
            (_, Some(Fault::EqualEdges | Fault::ReversedEdges)) => &operands[..2],
            (_, Some(Fault::DivisionByZero | Fault::ReversedLimits | Fault::LongShift)) => {
                &operands[1..]
            }
            (_, Some(Fault::NegativeBase)) => &operands[..1],
            _ => operands,
        }
    }

    /// Computes the cone's ranges in a piece.
    fn examine(&mut self, goal: &Goal, piece: &[Limit], ranges: &mut [Interval]) -> Status {
        let guards = &goal.guards;
        let mut limits = piece.to_vec();
        // The second pass has what the guards say about the ranges of the first.
        for pass in 0..1 + usize::from(!guards.is_empty()) {
            if pass > 0 {
                guards
                    .iter()
                    .for_each(|&(mask, holds)| self.assume(mask, holds, ranges, &mut limits));
            }
            limits.sort_by_key(|&(slot, _)| slot);
            self.spend(goal.cone.len());
            if !self.sweep(goal.target, &goal.cone, &limits, ranges) || !self.has_lengths(ranges) {
                return Status::Empty;
            }
        }
        let (range, fault) = self.step(goal.target, ranges);
        let operands = self.suspects(goal.target, fault).iter();
        match goal.claim {
            Claim::Defined if fault.is_none() => Status::Clear(range),
            Claim::Within(limits) if range.clamped(limits) == range => Status::Clear(range),
            Claim::Defined => Status::Open(operands.map(|&slot| ranges[slot].width()).sum()),
            Claim::Within(_) => Status::Open(range.width()),
        }
    }

    /// One pass under sorted limits. False if no input that reaches the target meets them.
    fn sweep(
        &self,
        target: Slot,
        cone: &[(Slot, bool)],
        mut limits: &[Limit],
        ranges: &mut [Interval],
    ) -> bool {
        for &(slot, sure) in cone {
            let mut range = self.step(slot, ranges).0;
            if slot < target {
                range = range.clamped(self.ranges[slot]);
            }
            limits = &limits[limits.iter().take_while(|limit| limit.0 < slot).count()..];
            for &(_, limit) in limits.iter().take_while(|limit| limit.0 == slot) {
                let limit = match self.is_whole(slot) {
                    true => Interval::new(limit.low.ceil(), limit.high.floor()),
                    false => limit,
                };
                match limit.low <= limit.high && range.meets(limit) {
                    true => range = range.clamped(limit),
                    // A step that may go unevaluated may be undefined, and so outside every range.
                    false if sure && (slot < target || self.is_mask(slot)) => {
                        return false;
                    }
                    false => {}
                }
            }
            ranges[slot] = range;
        }
        true
    }

    /// Whether it is a component of a vector whose length is limited, and so depends on the others.
    fn is_tied(&self, slot: Slot) -> bool {
        self.region.lengths.iter().any(|(components, _)| components.contains(&slot))
    }

    fn is_whole(&self, slot: Slot) -> bool {
        match self.steps.list[slot] {
            _ if self.steps.formats[slot].is_integer() => true,
            Step::Op(Op::Floor | Op::Ceil | Op::Trunc | Op::Round, _) => true,
            Step::Op(Op::Convert | Op::Sample, [from, ..]) => self.is_whole(from),
            _ => self.region.whole.contains(&slot),
        }
    }

    fn is_mask(&self, slot: Slot) -> bool {
        self.steps.formats[slot] == Scalar::Bool
    }

    /// The two halves of some value's range that leave the least in doubt.
    fn best_split(
        &mut self,
        goal: &Goal,
        piece: &[Limit],
        doubt: f64,
        ranges: &mut [Interval],
    ) -> Option<[Limit; 2]> {
        let open = goal
            .shared
            .iter()
            .map(|&slot| (slot, ranges[slot]))
            .filter(|(_, range)| !range.is_point());
        let open: Vec<Limit> = open.take(CANDIDATES).collect();
        let mut best: Option<(f64, [Limit; 2])> = None;
        for (slot, range) in open {
            // Among splits that seem alike, the value that has been split least goes first.
            let splits = piece.iter().filter(|limit| limit.0 == slot).count() as f64;
            // A piece is only seen to hold no unit vector once every component is narrow.
            let reluctance = if self.is_tied(slot) { 1.0 } else { 0.02 } * splits;
            for halves in self.halvings(slot, range) {
                let halves = halves.map(|half| (slot, half));
                let cost =
                    |half: &Limit| match self.examine(goal, &[piece, &[*half]].concat(), ranges) {
                        Status::Open(left) => 1.0 + (left / doubt).min(1.0),
                        _ => 0.0,
                    };
                let cost = halves.iter().map(cost).sum::<f64>();
                if cost == 0.0 {
                    return Some(halves);
                }
                let cost = cost + reluctance;
                best = best.filter(|best| best.0 <= cost).or(Some((cost, halves)));
            }
        }
        best.map(|(_, halves)| halves)
    }

    /// Ways to cut a range in two: in the middle, and at 0 or in the middle of its magnitudes.
    fn halvings(&self, slot: Slot, range @ Interval { low, high }: Interval) -> Vec<[Interval; 2]> {
        let (precision, least) = self.finest(slot);
        let (near, far) = (range.abs().low.max(least), range.magnitude());
        let mut cuts = vec![low.midpoint(high)];
        match (low < 0.0, high > 0.0) {
            (true, true) => cuts[0] = 0.0,
            _ if far > 16.0 * near => cuts.push((near * far).sqrt().copysign(low + high)),
            _ => {}
        }
        let halves = |cut: f64| -> [Interval; 2] {
            let cut = match self.steps.formats[slot].is_float() {
                true => precision.outwards(Interval::point(cut)).low,
                false => cut.floor(),
            };
            [Interval::new(low, cut), Interval::new(self.after(slot, cut).min(high), high)]
        };
        cuts.into_iter().map(halves).collect()
    }
}
