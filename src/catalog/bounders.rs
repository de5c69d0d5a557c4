//! A function's bounders, which cost far more to make than to run on a row.

use crate::ir::bounds::{Bounder, Target};
use crate::ir::{Interval, Slot, Step, Steps};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::vec;
use std::vec::Vec;

/// No more bounders are kept once they have this many steps together.
const MOST_STEPS: usize = 1_000_000;

/// The bounders for one target. Rows share one if their loops have the same rounds.
#[derive(Debug)]
pub(super) struct Bounders {
    /// The columns that decide when a loop ends, unless a float is among them.
    counts: Option<Vec<usize>>,
    /// The bounders that have been made, by the bits of a row in those columns.
    kept: Mutex<HashMap<Vec<u64>, Arc<Bounder>>>,
}

impl Bounders {
    pub fn new(steps: &Steps) -> Self {
        let mut pending: Vec<Slot> = steps.loops.iter().map(|own| own.again).collect();
        let (mut is_seen, mut counts) = (vec![false; steps.list.len()], Some(Vec::new()));
        while let Some(slot) = pending.pop() {
            if core::mem::replace(&mut is_seen[slot], true) {
                continue;
            }
            if let Step::Input(column) = steps.list[slot] {
                counts = counts.filter(|_| !steps.formats[slot].is_float());
                counts.iter_mut().for_each(|all| all.push(column));
            }
            let carried = steps.loops.iter().flat_map(|own| &own.carried);
            pending.extend(carried.filter(|pair| pair.0 == slot).map(|pair| pair.1));
            pending.extend(steps.operands(slot));
        }
        Self { counts, kept: Mutex::default() }
    }

    /// The bounder for a row. `unrolled` gives the steps for inputs in these ranges.
    pub fn get(
        &self,
        target: Target,
        row: &[f64],
        unrolled: impl FnOnce(&[Interval]) -> Steps,
    ) -> Arc<Bounder> {
        let make = |is_decisive: &dyn Fn(usize) -> bool| {
            let range = |(column, &x): (usize, &f64)| match is_decisive(column) {
                true => Interval::point(x),
                false => Interval::within(f32::MAX.into()),
            };
            let ranges: Vec<Interval> = row.iter().enumerate().map(range).collect();
            Arc::new(Bounder::new(unrolled(&ranges), target))
        };
        let Some(counts) = &self.counts else { return make(&|_| true) };
        let key: Vec<u64> = counts.iter().map(|&column| row[column].to_bits()).collect();
        let kept = || self.kept.lock().expect("nothing panics under this lock");
        if let Some(bounder) = kept().get(&key) {
            return bounder.clone();
        }
        let bounder = make(&|column| counts.contains(&column));
        let mut kept = kept();
        if kept.values().map(|own| own.steps.list.len()).sum::<usize>() < MOST_STEPS {
            kept.insert(key, bounder.clone());
        }
        bounder
    }
}
