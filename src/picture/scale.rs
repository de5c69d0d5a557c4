//! A range of numbers laid along a line, and its ticks.

use crate::catalog::Error;
use core::ops::RangeInclusive;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The largest magnitude of a range's end: that of the longest distance.
const LIMIT: f64 = 1e12;

/// The narrowest range, relative to its ends, in which f32 still has several values.
const NARROWEST: f64 = 1e-6;

/// How many times higher than the bulk of a curve a pole is.
pub const POLE: f64 = 40.0;

/// A range that runs forwards, linear or logarithmic.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub log: bool,
}

impl Scale {
    /// Checks a range, which messages call `what`.
    pub fn new(what: &str, range: RangeInclusive<f64>, log: bool) -> Result<Self, Error> {
        let (low, high) = range.into_inner();
        let size = low.abs().max(high.abs()).max(f32::MIN_POSITIVE.into());
        let why = match high - low {
            width if width.is_nan() || size > LIMIT => "is past the limit of ±1e12",
            width if width < 0.0 => "runs backwards",
            width if width <= NARROWEST * size => "is empty",
            _ if log && low <= 0.0 => {
                "reaches zero, which a log axis cannot: give a positive range"
            }
            _ => return Ok(Self { low, high, log }),
        };
        Err(Error::new(format!("the {what} from {low:?} to {high:?} {why}")))
    }

    /// A scale with round ends for these values. With `pole`, it leaves out a peak that is over
    /// [`POLE`] times as high as the bulk of them, as a falloff has at distance 0.
    pub fn around(values: impl Iterator<Item = f64>, log: bool, pole: bool) -> Result<Self, Error> {
        /// The most powers of ten on a log axis.
        const DECADES: f64 = 8.0;
        /// A value this share of a step past a tick is taken for rounding.
        const SLACK: f64 = 1e-3;

        let mut values: Vec<f64> = values.filter(|x| x.is_finite() && *x != 0.0).collect();
        values.sort_by(f64::total_cmp);
        if log && values.first().is_some_and(|&lowest| lowest < 0.0) {
            return Err(Error::new("the curve passes through zero, which a log axis cannot"));
        }
        let [low, .., high] = values[..] else {
            return Ok(Self { low: if log { 1e-8 } else { 0.0 }, high: 1.0, log });
        };
        if log {
            let top = (libm::log10(high) - SLACK).ceil();
            let bottom = libm::log10(low).floor().clamp(top - DECADES, top - 1.0);
            return Ok(Self { low: libm::exp10(bottom), high: libm::exp10(top), log });
        }
        let bulk = values[values.len() * 9 / 10].max(1.0);
        let high = if pole && high > POLE * bulk { 2.0 * bulk.floor() } else { high.max(0.0) };
        let low = low.min(0.0);
        let step = round_step((high - low) / 6.0);
        let (low, high) = ((low / step + SLACK).floor(), (high / step - SLACK).ceil());
        Ok(Self { low: low * step, high: high * step, log })
    }

    /// The value that is a share `t` of the way along.
    pub fn at(self, t: f64) -> f64 {
        if self.log {
            return self.low * libm::pow(self.high / self.low, t);
        }
        self.low * (1.0 - t) + self.high * t
    }

    /// How far along a value is. On a log scale, zero is far below the start.
    pub fn share(self, value: f64) -> f64 {
        match self.log {
            true if value <= 0.0 => -1e3,
            true => libm::log(value / self.low) / libm::log(self.high / self.low),
            false => (value - self.low) / (self.high - self.low),
        }
    }

    /// Up to about `most` round values, with their labels. Degrees come in fifteens.
    pub fn ticks(self, most: f64, degrees: bool) -> Vec<(f64, String)> {
        let mut values: Vec<f64>;
        if self.log && self.high / self.low >= 10.0 {
            let (first, last) = (libm::log10(self.low).floor(), libm::log10(self.high).ceil());
            let digits: &[f64] =
                if 3.0 * (last - first) <= most { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let powers =
                (first as i32..=last as i32).step_by(((last - first) / most).ceil() as usize);
            let decade = |power: i32| digits.iter().map(move |d| d * libm::exp10(power.into()));
            values = powers.flat_map(decade).collect();
        } else {
            let least = (self.high - self.low) / most;
            let angle = [15.0, 30.0, 45.0, 90.0].into_iter().find(|&step| step >= least);
            let step = angle.filter(|_| degrees && least > 5.0).unwrap_or(round_step(least));
            let steps = (self.low / step).floor() as i64..=(self.high / step).ceil() as i64;
            values = steps.map(|count| count as f64 * step).collect();
        }
        values.retain(|&value| (-1e-6..=1.0 + 1e-6).contains(&self.share(value)));
        values.into_iter().map(|value| (value, tick_label(value as f32))).collect()
    }
}

/// The least of 1, 2 and 5 times a power of ten that is `least` or more.
fn round_step(least: f64) -> f64 {
    let power = libm::exp10(libm::log10(least).floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
    steps.into_iter().find(|&step| step >= least * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

fn tick_label(value: f32) -> String {
    let plain = value == 0.0 || (1e-3..1e5).contains(&value.abs());
    if plain { format!("{value}") } else { format!("{value:e}") }.replace('-', "−")
}
