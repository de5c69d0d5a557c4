//! Finds the settings whose curve is closest to an original's.

use super::Lamp;
use super::engine::{Engine, Knob, Setting};
use super::profile::Profile;
use super::simplex::minimize;
use std::format;
use std::vec::Vec;

/// A difference in levels that no screen shows. Settings that come this near need no fit.
const UNSEEN: f32 = 0.5;

/// Rounding a setting to fewer digits may raise the mismatch by this share of it.
const ROUNDING_SHARE: f32 = 0.005;

/// It may add this many levels more, so that a perfect fit can be rounded too.
const ROUNDING_LEVELS: f32 = 0.002;

/// glTF wants an inner angle below the outer. At this share of it the edge is still the hardest.
const GLTF_WIDEST_INNER: f32 = 0.9999;

/// A lamp, and how many times stronger than the original it has to be.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub lamp: Lamp,
    pub gain: f32,
}

/// A search among some of a lamp's settings.
pub(super) struct Search<'a> {
    /// What the results are judged by.
    pub profile: &'a Profile,
    /// The same in fewer points, for the many steps of a descent.
    pub sketch: Profile,
    /// The settings that may change, and their limits.
    pub free: Vec<Setting>,
    /// Whether the strength may change too.
    pub fits_gain: bool,
}

impl Search<'_> {
    /// `lamp` with the free settings of `literal` if they look the same as the original, and else
    /// with the best that are found from those of `starts`.
    pub fn closest(&self, lamp: Lamp, literal: Lamp, starts: &[Lamp]) -> Candidate {
        let taken = |from: &Lamp| self.with_free(lamp, |_, own| from.value(own.knob));
        let literal = taken(&literal);
        let plain = [Candidate { lamp: literal, gain: 1.0 }, self.balanced(literal, 1.0)];
        let is_unseen = |own: &&Candidate| {
            let mismatch = self.profile.mismatch(&self.profile.curve(&own.lamp), own.gain);
            mismatch.worst < UNSEEN && mismatch.typical.is_finite()
        };
        if let Some(same) = plain.iter().find(is_unseen) {
            return *same;
        }
        // A second descent frees a search that has collapsed against a limit.
        let fits = starts.iter().map(|start| self.descend(self.descend(taken(start)).lamp));
        let all = plain
            .into_iter()
            .chain(fits)
            .chain([self.descend(literal)])
            .map(|own| (self.cost(&own), own));
        let best = all.filter(|own| own.0.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(plain[0], |(_, best)| self.rounded(best))
    }

    /// A dark lamp is no fit, though it is close to a steep original at nearly every point.
    fn cost(&self, candidate: &Candidate) -> f32 {
        let curve = self.profile.curve(&candidate.lamp);
        let shines = curve.iter().any(|own| own.is_normal());
        if shines { self.profile.mismatch(&curve, candidate.gain).typical } else { f32::INFINITY }
    }

    /// The lamp at `factor` times the gain that about matches the original.
    fn balanced(&self, lamp: Lamp, factor: f32) -> Candidate {
        let gain = || factor * self.sketch.balance(&self.sketch.curve(&lamp));
        Candidate { lamp, gain: if self.fits_gain { gain() } else { 1.0 } }
    }

    /// The lamp with new values for the free settings, each within its limits.
    fn with_free(&self, mut lamp: Lamp, value: impl Fn(usize, &Setting) -> f32) -> Lamp {
        for (index, own) in self.free.iter().enumerate() {
            let value = value(index, own);
            let is_unlimited = own.may_be_unlimited() && value == own.default;
            lamp.set(own.knob, if is_unlimited { value } else { value.clamp(own.low, own.high) });
        }
        let is_free = |knob: Knob| self.free.iter().any(|own| own.knob == knob);
        let (inner, outer) = (lamp.value(Knob::Inner), lamp.value(Knob::Outer));
        let widest = if lamp.engine == Engine::Gltf { GLTF_WIDEST_INNER } else { 1.0 };
        if is_free(Knob::Inner) {
            lamp.set(Knob::Inner, inner.min(widest * outer));
        } else if let Some(setting) = self.free.iter().find(|own| own.knob == Knob::Outer) {
            lamp.set(Knob::Outer, outer.max(inner / widest).min(setting.high));
        }
        lamp
    }

    /// The best lamp in the neighbourhood of `start`.
    fn descend(&self, start: Lamp) -> Candidate {
        // The search's first moves are positive, so they are turned away from the nearer limit.
        let inwards = |own: &Setting, middle: f32| (middle - start.value(own.knob)).signum();
        let moved = |moves: &[f32]| -> Candidate {
            let lamp = self.with_free(start, |index, own| {
                let (value, by) = (start.value(own.knob), moves[index]);
                let outer = start.value(Knob::Outer);
                match own.knob {
                    Knob::Decay => value + 0.5 * by,
                    Knob::Blend => value + 0.2 * by * inwards(own, 0.5),
                    Knob::Inner => value + 0.2 * by * inwards(own, 0.5 * outer) * outer,
                    Knob::Range | Knob::Outer => value * libm::expf(-0.1 * by),
                    _ => value * libm::expf(-0.7 * by),
                }
            });
            self.balanced(lamp, libm::expf(0.1 * moves.get(self.free.len()).unwrap_or(&0.0)))
        };
        let dimensions = self.free.len() + usize::from(self.fits_gain);
        let cost = |moves: &[f32]| -> f32 {
            let Candidate { lamp, gain } = moved(moves);
            self.sketch.mismatch(&self.sketch.curve(&lamp), gain).typical
        };
        moved(&minimize(dimensions, cost))
    }

    /// The same fit in as few digits as it needs.
    fn rounded(&self, mut best: Candidate) -> Candidate {
        let coefficients = [Knob::Constant, Knob::Linear, Knob::Quadratic];
        if self.free.iter().filter(|own| coefficients.contains(&own.knob)).count() == 3 {
            // Any multiple of them would do. With a sum of 1, the colour is the brightness at 1 m.
            let sum: f32 = coefficients.iter().map(|&knob| best.lamp.value(knob)).sum();
            let lamp = self.with_free(best.lamp, |_, own| best.lamp.value(own.knob) / sum);
            let scaled = Candidate { lamp, gain: best.gain / sum };
            // Scaling changes the curve if it takes the polynomial below its floor.
            best = if self.cost(&scaled) <= allowance(self.cost(&best)) { scaled } else { best };
        }
        let allowed = allowance(self.cost(&best));
        for setting in &self.free {
            let value = best.lamp.value(setting.knob);
            let with = |short: f32| {
                let kept = |own: &Setting| best.lamp.value(own.knob);
                let new =
                    |_, own: &Setting| if own.knob == setting.knob { short } else { kept(own) };
                Candidate { lamp: self.with_free(best.lamp, new), ..best }
            };
            let mut shorter = [0.0].into_iter().chain((1..=5).map(|n| significant(value, n)));
            best = shorter
                .find_map(|own| Some(with(own)).filter(|own| self.cost(own) <= allowed))
                .unwrap_or(best);
        }
        best
    }
}

/// The most that a fit of this cost may cost once it is rounded.
fn allowance(cost: f32) -> f32 {
    cost * (1.0 + ROUNDING_SHARE) + ROUNDING_LEVELS
}

/// A number rounded to this many significant digits.
pub(super) fn significant(value: f32, digits: usize) -> f32 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
