//! Shrinking to values that a person would have typed.
//!
//! Bisection, which proptest does to a float, ends on the last bit before a test passes, such as
//! 0.50000006. Here a value has a list of simpler ones, and the first that still fails is kept.

use crate::ir::random::Random;
use core::fmt::{self, Debug};
use core::ops::RangeInclusive;
use glam::{Quat, Vec3};
use proptest::prelude::{BoxedStrategy, Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;
use std::format;
use std::rc::Rc;
use std::vec::Vec;

/// The simplest unit vectors, in order. All but the axes are from the 3-4-5 triangle.
const DIRECTIONS: [Vec3; 14] = [
    Vec3::Z,
    Vec3::X,
    Vec3::Y,
    Vec3::NEG_Z,
    Vec3::NEG_X,
    Vec3::NEG_Y,
    Vec3::new(0.6, 0.0, 0.8),
    Vec3::new(-0.6, 0.0, 0.8),
    Vec3::new(0.8, 0.0, 0.6),
    Vec3::new(-0.8, 0.0, 0.6),
    Vec3::new(0.0, 0.6, 0.8),
    Vec3::new(0.0, 0.8, 0.6),
    Vec3::new(0.6, 0.0, -0.8),
    Vec3::new(-0.6, 0.0, -0.8),
];

type Simpler<T> = Rc<dyn Fn(&T) -> Vec<T>>;

/// A strategy that draws a value, and shrinks it until nothing `simpler` fails.
pub(super) fn strategy<T: Clone + Debug + 'static>(
    draw: impl Fn(&mut Random) -> T + 'static,
    simpler: impl Fn(&T) -> Vec<T> + 'static,
) -> BoxedStrategy<T> {
    reshrunk(any::<u64>().prop_map(move |seed| draw(&mut Random::new(seed))).boxed(), simpler)
}

/// The values of `source`, shrunk until nothing `simpler` fails.
pub(super) fn reshrunk<T: Clone + Debug + 'static>(
    source: BoxedStrategy<T>,
    simpler: impl Fn(&T) -> Vec<T> + 'static,
) -> BoxedStrategy<T> {
    Greedy { source, simpler: Rc::new(simpler) }.boxed()
}

struct Greedy<T> {
    source: BoxedStrategy<T>,
    simpler: Simpler<T>,
}

impl<T: Debug> Debug for Greedy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source.fmt(f)
    }
}

impl<T: Clone + Debug> Strategy for Greedy<T> {
    type Tree = Tree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let failing = self.source.new_tree(runner)?.current();
        Ok(Tree { failing, untried: Vec::new(), finished: false, simpler: self.simpler.clone() })
    }
}

struct Tree<T> {
    /// The simplest value that is known to fail.
    failing: T,
    /// The last of these is on trial.
    untried: Vec<T>,
    finished: bool,
    simpler: Simpler<T>,
}

impl<T: Clone + Debug> ValueTree for Tree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.untried.last().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if !self.finished {
            self.failing = self.current();
            self.untried = (self.simpler)(&self.failing);
            self.untried.reverse();
            self.finished = self.untried.is_empty();
        }
        !self.finished
    }

    /// Going back to the failing value counts as a step, or a tuple's other parts would not shrink.
    fn complicate(&mut self) -> bool {
        let moved = self.untried.pop().is_some();
        self.finished |= moved && self.untried.is_empty();
        moved
    }
}

fn digits(x: f32) -> usize {
    format!("{}", x.abs()).len()
}

/// `x` rounded down and up, to each number of decimals.
fn roundings(x: f32) -> impl Iterator<Item = f32> {
    let scales = (0..8).map(|decimals| 10f64.powi(decimals));
    // Adding 0 turns −0 into 0.
    scales.flat_map(move |scale| {
        [f64::floor, f64::ceil].map(|round| (round(f64::from(x) * scale) / scale) as f32 + 0.0)
    })
}

/// Those of `candidates` that rank before `value`, simplest first. Ranks make shrinking end.
fn before<T: Copy + PartialEq, R: Ord>(
    value: T,
    candidates: impl Iterator<Item = T>,
    rank: impl Fn(T) -> R,
) -> Vec<T> {
    let own = rank(value);
    let mut simpler: Vec<T> = candidates.filter(|&candidate| rank(candidate) < own).collect();
    simpler.sort_by_cached_key(|&candidate| rank(candidate));
    simpler.dedup();
    simpler
}

/// Numbers in `range` that are simpler than `x`. A whole number stays whole.
pub(super) fn numbers(x: f32, default: Option<f32>, range: &RangeInclusive<f32>) -> Vec<f32> {
    let half = if x.fract() == 0.0 { 0.0 } else { 0.5 };
    let favourites = [default.unwrap_or(0.0), 0.0, 1.0, -1.0];
    let others = [half, *range.start(), *range.end(), (x / 2.0).trunc() + 0.0];
    let candidates = favourites.into_iter().chain(others).chain(roundings(x));
    before(x, candidates.filter(|candidate| range.contains(candidate)), |x| {
        let place = favourites.iter().position(|&favourite| favourite == x);
        (place.unwrap_or(usize::MAX), digits(x), x != 0.5, x.abs().to_bits())
    })
}

/// Unit vectors that are simpler than `direction`. The longest component makes up the length.
pub(super) fn directions(direction: Vec3) -> Vec<Vec3> {
    let longest = direction.abs().max_position();
    let with = move |axis: usize, x: f32| -> Vec3 {
        let mut short = direction;
        (short[axis], short[longest]) = (x, 0.0);
        let rest = (1.0 - short.as_dvec3().length_squared()).sqrt() as f32;
        short[longest] = rest.copysign(direction[longest]);
        short
    };
    let shorter = (0..3).filter(|&axis| axis != longest);
    let nearby = shorter.flat_map(|axis| roundings(direction[axis]).map(move |x| with(axis, x)));
    let candidates = DIRECTIONS.into_iter().chain(nearby.filter(|unit| unit.is_finite()));
    before(direction, candidates, |direction| {
        let place = DIRECTIONS.iter().position(|&simple| simple == direction);
        let lengths = direction.to_array().map(digits);
        (
            place.unwrap_or(usize::MAX),
            lengths.iter().sum::<usize>() - lengths.iter().max().unwrap_or(&0),
        )
    })
}

/// Turns a whole scene so that `normal` is +z and `other` has no y, which keeps its angles.
pub(super) fn upright(normal: Vec3, other: Vec3) -> impl Fn(Vec3) -> Vec3 {
    let tilt = Quat::from_rotation_arc(normal, Vec3::Z);
    let tilted = tilt * other;
    let rotation = Quat::from_rotation_z(-tilted.y.atan2(tilted.x)) * tilt;
    move |direction| if direction == normal { Vec3::Z } else { (rotation * direction).normalize() }
}
