//! A lamp's brightness along a line, and how far another lamp's is from it.

use super::Lamp;
use super::engine::{Engine, Knob, MIN_RANGE};
use crate::{linear_to_srgb, pow};
use core::ops::RangeInclusive;
use glam::Vec3;
use std::vec::Vec;

/// Where cones are compared: within the range of any lamp.
const CONE_DISTANCE: f32 = MIN_RANGE / 10.0;

/// How far a carried lamp is from its original, on a white matte surface that faces it.
///
/// Differences are in levels of 8-bit sRGB, at the exposure that makes the original's brightest
/// point white. So they do not depend on its intensity. They are not clipped, and may exceed 255.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    /// What was compared: distances along the axis, or degrees away from it.
    pub over: RangeInclusive<f32>,
    /// The root mean square of the difference, which is what a fit makes least.
    pub typical: f32,
    /// The largest difference.
    pub worst: f32,
    /// The distance or the angle that has it.
    pub at: f32,
}

/// A line through a lamp's light.
#[derive(Clone, Copy)]
enum Line {
    /// Along its axis.
    Distance,
    /// Away from its axis.
    Angle,
}

/// An original's brightness at even steps along a line.
pub(super) struct Profile {
    line: Line,
    over: RangeInclusive<f32>,
    points: Vec<Vec3>,
    /// The brightness that is shown as white.
    pub white: f32,
    /// The original's sRGB level at each point.
    levels: Vec<f32>,
    /// The [`root_sum`] of the original's curve.
    root_sum: f32,
}

impl Profile {
    /// Along the axis.
    pub fn along(original: &Lamp, distances: RangeInclusive<f32>, samples: usize) -> Self {
        Self::new(original, Line::Distance, distances, samples)
    }

    /// From the axis to this many degrees away from it.
    pub fn across(original: &Lamp, degrees: f32, samples: usize) -> Self {
        Self::new(original, Line::Angle, 0.0..=degrees, samples)
    }

    fn new(original: &Lamp, line: Line, over: RangeInclusive<f32>, samples: usize) -> Self {
        let point = |index: usize| match (line, place(&over, index, samples)) {
            (Line::Distance, distance) => Vec3::Z * distance,
            (Line::Angle, degrees) => {
                let (sin, cos) = libm::sincosf(degrees.to_radians());
                Vec3::new(sin, 0.0, cos) * CONE_DISTANCE
            }
        };
        let points = (0..samples).map(point).collect();
        let mut profile =
            Self { line, over, points, white: 0.0, levels: Vec::new(), root_sum: 0.0 };
        let curve = profile.curve(original);
        profile.white = curve.iter().copied().fold(0.0, f32::max);
        profile.levels = curve.iter().map(|&own| profile.level(own)).collect();
        profile.root_sum = root_sum(&curve);
        profile
    }

    /// A lamp's attenuation at each point. Over angles it is a share of that on the axis.
    pub fn curve(&self, lamp: &Lamp) -> Vec<f32> {
        let place = |lamp: &Lamp| lamp.placed(Vec3::ZERO, Vec3::Z, Vec3::ONE);
        let mut without_decay = *lamp;
        without_decay.set(Knob::Decay, 0.0);
        let (light, flat, points) = (place(lamp), place(&without_decay), self.points.iter());
        match self.line {
            // A `Light`'s attenuation stops at 1e12, and Godot's own does not.
            Line::Distance if lamp.engine == Engine::Godot => {
                let exponent = -lamp.value(Knob::Decay);
                points.map(|&point| flat.level(point) * pow(point.z, exponent)).collect()
            }
            Line::Distance => points.map(|&point| light.level(point)).collect(),
            // A steep decay would leave no light to compare the cones by.
            Line::Angle => {
                let whole = flat.level(Vec3::Z * CONE_DISTANCE).max(f32::MIN_POSITIVE);
                points.map(|&point| flat.level(point) / whole).collect()
            }
        }
    }

    /// The factor that makes a curve look about as bright as the original, on the whole.
    pub fn balance(&self, curve: &[f32]) -> f32 {
        (self.root_sum / root_sum(curve)).powi(2)
    }

    /// How far a curve, times `gain`, is from the original.
    pub fn mismatch(&self, curve: &[f32], gain: f32) -> Mismatch {
        let (mut squares, mut worst) = (0.0, (0.0, 0));
        for (index, (&own, wanted)) in curve.iter().zip(&self.levels).enumerate() {
            let gap = (self.level(gain * own) - wanted).abs();
            squares += gap * gap;
            if gap > worst.0 {
                worst = (gap, index);
            }
        }
        Mismatch {
            over: self.over.clone(),
            typical: (squares / curve.len() as f32).sqrt(),
            worst: worst.0,
            at: place(&self.over, worst.1, curve.len()),
        }
    }

    fn level(&self, brightness: f32) -> f32 {
        255.0 * linear_to_srgb(brightness / self.white)
    }
}

/// The middle of one of `count` equal parts of a range.
fn place(over: &RangeInclusive<f32>, index: usize, count: usize) -> f32 {
    over.start() + (over.end() - over.start()) * (index as f32 + 0.5) / count as f32
}

/// The sum of the square roots, which weighs brightnesses about as sRGB does.
fn root_sum(curve: &[f32]) -> f32 {
    curve.iter().map(|brightness| brightness.sqrt()).sum()
}
