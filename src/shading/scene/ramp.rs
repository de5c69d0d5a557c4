//! Colour ramps.

use crate::math::{Channels, Lookup, Vector};
use crate::shading::formulas::segment::{ramp_constant, ramp_linear, ramp_oklab, ramp_smooth};
use core::fmt;
use glam::Vec3;

/// How a ramp gets from a stop to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Segment {
    /// It keeps the stop's colour up to the next stop: [`ramp_constant()`].
    Constant,
    /// In a straight line: [`ramp_linear()`].
    #[default]
    Linear,
    /// Easing out and in: [`ramp_smooth()`].
    Smooth,
    /// In a straight line through Oklab, which looks even: [`ramp_oklab()`].
    Oklab,
}

/// A colour at a position on a [`Ramp`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Stop<V = Vec3> {
    /// Where it is, usually in [0, 1].
    pub position: f32,
    /// Its colour, in linear RGB.
    pub color: V,
    /// The segment that starts here.
    #[cfg_attr(feature = "serde", serde(default))]
    pub segment: Segment,
}

impl<V> Stop<V> {
    /// A stop, and the segment that starts at it.
    pub const fn new(position: f32, color: V, segment: Segment) -> Self {
        Self { position, color, segment }
    }
}

/// Why stops do not make a [`Ramp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RampError {
    /// There are no stops.
    Empty,
    /// The stop at this index has a position or a colour that is NaN or infinite.
    NotFinite(usize),
    /// The stop at this index lies before the one that precedes it.
    Unsorted(usize),
}

impl fmt::Display for RampError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "a ramp needs at least one stop"),
            Self::NotFinite(index) => write!(f, "the stop at index {index} is not finite"),
            Self::Unsorted(index) => {
                write!(f, "the stop at index {index} lies before the previous one: sort the stops")
            }
        }
    }
}

impl core::error::Error for RampError {}

/// A colour ramp over borrowed stops, level beyond both ends.
///
/// Two stops at one position make a hard edge. That position itself has the later colour after a
/// constant segment, and the earlier one otherwise.
///
/// ```
/// use rimlight::{Ramp, Segment, Stop, glam::Vec3};
///
/// let stops = [
///     Stop::new(0.0, Vec3::ZERO, Segment::Constant),
///     Stop::new(0.5, Vec3::X, Segment::Linear),
///     Stop::new(1.0, Vec3::ONE, Segment::Linear),
/// ];
/// let ramp = Ramp::new(&stops)?;
/// assert_eq!(ramp.sample(0.75), Vec3::new(1.0, 0.5, 0.5));
///
/// let mut texels = [Vec3::ZERO; 2];
/// ramp.bake(&mut texels);
/// assert_eq!(texels, [ramp.sample(0.25), ramp.sample(0.75)]);
/// # Ok::<(), rimlight::RampError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp<'a, V = Vec3> {
    stops: &'a [Stop<V>],
}

impl<'a, V: Vector<Scalar = f32>> Ramp<'a, V> {
    /// Checks the stops.
    ///
    /// # Errors
    ///
    /// If they are empty, not finite or not sorted by position.
    pub fn new(stops: &'a [Stop<V>]) -> Result<Self, RampError> {
        let finite = |stop: &Stop<V>| -> bool {
            stop.position.is_finite() && stop.color.to_array().iter().all(|c| c.is_finite())
        };
        if stops.is_empty() {
            return Err(RampError::Empty);
        }
        if let Some(index) = stops.iter().position(|stop| !finite(stop)) {
            return Err(RampError::NotFinite(index));
        }
        match stops.windows(2).position(|pair| pair[1].position < pair[0].position) {
            Some(index) => Err(RampError::Unsorted(index + 1)),
            None => Ok(Self { stops }),
        }
    }

    /// The stops.
    #[must_use]
    pub fn stops(&self) -> &'a [Stop<V>] {
        self.stops
    }

    /// The colour at `x`: the chain of segment functions that a shader would have.
    #[must_use]
    pub fn sample(&self, x: f32) -> V {
        // Segments that end before `x` leave their last colour, and later ones change nothing.
        let first = self.stops.partition_point(|stop| stop.position < x).saturating_sub(1);
        let segments = self.stops[first..].windows(2).take_while(|pair| pair[0].position <= x);
        segments.fold(self.stops[first].color, |color, pair| {
            let (start, end, next) = (pair[0].position, pair[1].position, pair[1].color);
            match pair[0].segment {
                Segment::Constant => ramp_constant(color, next, end, x),
                Segment::Linear => ramp_linear(color, next, start, end, x),
                Segment::Smooth => ramp_smooth(color, next, start, end, x),
                Segment::Oklab => ramp_oklab(color, next, start, end, x),
            }
        })
    }

    /// Fills a lookup texture over [0, 1], in linear RGB.
    ///
    /// Texel i of M holds the ramp at (i + ½)/M, which is what a GPU's sampler expects.
    pub fn bake(&self, texels: &mut [V]) {
        let count = texels.len() as f32;
        for (index, texel) in texels.iter_mut().enumerate() {
            *texel = self.sample((index as f32 + 0.5) / count);
        }
    }
}

/// A ramp stands for a texture whose colour changes along u alone. Its alpha is 1.
impl<V: Vector<Scalar = f32>, At: Channels<Scalar = f32>> Lookup<At, V::Vec4> for Ramp<'_, V> {
    fn at(self, coordinates: At) -> V::Vec4 {
        self.sample(coordinates.first_component()).extend(1.0)
    }
}

/// It is the same at every level.
impl<V: Vector<Scalar = f32>, At: Channels<Scalar = f32>> Lookup<(At, f32), V::Vec4>
    for Ramp<'_, V>
{
    fn at(self, (coordinates, _level): (At, f32)) -> V::Vec4 {
        self.at(coordinates)
    }
}
