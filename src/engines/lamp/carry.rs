//! Carrying a lamp: its cone, then its falloff, then its strength and colour.

use super::engine::{Engine, Knob, MAX_RANGE, MIN_RANGE, Setting};
use super::fit::{Candidate, Search, significant};
use super::profile::{Mismatch, Profile};
use super::{Lamp, LampType};
use crate::catalog::Error;
use core::ops::RangeInclusive;
use glam::Vec3;
use std::format;
use std::vec::Vec;

/// The points on a curve while it is fitted.
const SKETCH_SAMPLES: usize = 250;

/// The points on a curve when the result is measured.
const SAMPLES: usize = 1000;

/// A difference in sRGB levels that is only rounding.
const ROUNDING: f32 = 0.1;

/// A comparison goes on to this many times a lamp's range or angle, so that spilt light counts.
const SPILL: f32 = 1.5;

/// A lamp with no range is compared as far as one with this range would be.
const USUAL_RANGE: f32 = 10.0;

/// Nearer than this, three.js's ceiling has flattened an inverse square.
const NEAREST: f32 = 0.1;

/// A fitted range is at most this many times the original's. Some fits would gain a little from
/// any length, and a long range costs an engine time.
const LONGEST_STRETCH: f32 = 2.0;

/// The brightness that 8-bit sRGB rounds to black.
const BLACK: f32 = 0.5 / 255.0 / 12.92;

/// The largest attenuation that leaves an f32 room for a fit's sums.
const BRIGHTEST: f32 = 1e30;

/// The smallest that does. It is above 2⁻¹²⁰, where `attenuation_threejs` stops falling.
const DIMMEST: f32 = 1e-30;

/// The options of [`Lamp::carry_with`]. Start from the default, and change any field.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fit<'a> {
    /// The distances at which the lamps should agree. Without any they are 0.1 to 1.5 times the
    /// original's range, or 1 to 15 if it has none.
    pub distances: Option<RangeInclusive<f32>>,
    /// Settings of the new lamp that are not to be chosen, such as a range or Bevy's `ev100`.
    pub held: &'a [(&'a str, f32)],
}

/// A lamp in its new engine, and how well it matches the original.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Carried {
    /// The new lamp.
    pub lamp: Lamp,
    /// Whether the two agree to a tenth of an sRGB level, and both have a range or neither has.
    pub is_exact: bool,
    /// How they differ along the axis. A sun has none.
    pub by_distance: Option<Mismatch>,
    /// How two spot lights' cones differ, each as a share of its brightness on the axis.
    pub by_angle: Option<Mismatch>,
    /// The range that the new lamp needed, if the original has none.
    pub added_range: Option<f32>,
}

impl Lamp {
    /// The lamp of another engine that is closest to this one.
    ///
    /// # Errors
    ///
    /// If either lamp's falloff is dark at all the compared distances or passes 1e30 at one,
    /// or the new one's intensity would overflow.
    pub fn carry(&self, to: Engine) -> Result<Carried, Error> {
        self.carry_with(to, &Fit::default())
    }

    /// [`Self::carry`], for chosen distances or with some settings held.
    ///
    /// # Errors
    ///
    /// Also if the distances are backwards or out of range, or a held setting is the intensity or
    /// is one that [`Self::new`] refuses.
    pub fn carry_with(&self, to: Engine, fit: &Fit) -> Result<Carried, Error> {
        let mut lamp = Self::default_in(to, self.lamp_type);
        let held = lamp.assign(fit.held)?;
        if let Some(Setting { name, .. }) =
            lamp.setting(Knob::Strength).filter(|own| held.contains(&own.knob))
        {
            return Err(Error::new(format!("`{name}` cannot be held: it makes the lamps match")));
        }
        let free = |knobs: &[Knob]| -> Vec<Setting> {
            let is_free = |own: &Setting| knobs.contains(&own.knob) && !held.contains(&own.knob);
            to.settings(self.lamp_type).into_iter().filter(is_free).collect()
        };
        let distances = self.distances(fit)?;
        if self.lamp_type == LampType::Sun {
            let lamp = self.fit_strength(Candidate { lamp, gain: 1.0 })?;
            let (by_distance, by_angle, added_range) = (None, None, None);
            return Ok(Carried { lamp, is_exact: true, by_distance, by_angle, added_range });
        }

        let [sketch, along] =
            [SKETCH_SAMPLES, SAMPLES].map(|count| Profile::along(self, distances.clone(), count));
        self.check_peak(along.white, &distances)?;
        self.check_peak(sketch.white, &distances)?;
        let mut by_angle = None;
        if self.lamp_type == LampType::Spot {
            let widest = (SPILL * self.half_angles().1.to_degrees()).min(180.0);
            let [sketch, across] =
                [SKETCH_SAMPLES, SAMPLES].map(|count| Profile::across(self, widest, count));
            let search =
                Search { profile: &across, sketch, free: free(Knob::CONE), fits_gain: false };
            lamp = self.fit_cone(lamp, &search);
            lamp.check_cone()?;
            if to == Engine::Gltf && lamp.value(Knob::Inner) == lamp.value(Knob::Outer) {
                return Err(Error::new("glTF needs `innerConeAngle` to be below `outerConeAngle`"));
            }
            by_angle = Some(across.mismatch(&across.curve(&lamp), 1.0));
        }
        let search = Search { profile: &along, sketch, free: free(Knob::FALLOFF), fits_gain: true };
        let found = self.fit_falloff(lamp, search, &distances);
        let curve = along.curve(&found.lamp);
        found.lamp.check_peak(curve.iter().copied().fold(0.0, f32::max), &distances)?;

        let lamp = self.fit_strength(found)?;
        let by_distance = Some(along.mismatch(&curve, found.gain));
        let agree = by_distance.iter().chain(&by_angle).all(|own| own.worst < ROUNDING);
        let is_exact = agree && self.range().is_some() == lamp.range().is_some();
        let added_range = lamp.range().filter(|_| self.range().is_none());
        Ok(Carried { lamp, is_exact, by_distance, by_angle, added_range })
    }

    /// Refuses a lamp whose largest attenuation at these distances is too small or too large to fit.
    fn check_peak(&self, peak: f32, distances: &RangeInclusive<f32>) -> Result<(), Error> {
        let fault = match peak {
            ..DIMMEST => "gives no light",
            BRIGHTEST.. => "is too steep to compare: its attenuation passes 1e30",
            _ => return Ok(()),
        };
        let (engine, near, far) = (self.engine, distances.start(), distances.end());
        Err(Error::new(format!("the {engine} lamp {fault} between {near} and {far}")))
    }

    fn distances(&self, fit: &Fit) -> Result<RangeInclusive<f32>, Error> {
        let Some((near, far)) = fit.distances.clone().map(RangeInclusive::into_inner) else {
            let range = self.range().unwrap_or(USUAL_RANGE);
            return Ok((range / 10.0).max(NEAREST).min(range / 2.0)..=SPILL * range);
        };
        if !(MIN_RANGE <= near && near < far && far <= MAX_RANGE) {
            return Err(Error::new(format!(
                "the distances must rise, within {MIN_RANGE} to {MAX_RANGE}, not be {near} to {far}"
            )));
        }
        Ok(near..=far)
    }

    /// `lamp` with the cone that is closest to this one's.
    fn fit_cone(&self, lamp: Self, search: &Search) -> Self {
        let literal = if lamp.engine == self.engine { *self } else { lamp.with_cone_of(self) };
        let outer = self.half_angles().1;
        let starts = [0.2, 0.8].map(|share| lamp.with_half_angles(share * outer, outer));
        search.closest(lamp, literal, &starts).lamp
    }

    /// `lamp` with the falloff that is closest to this one's.
    fn fit_falloff(
        &self,
        mut lamp: Self,
        mut search: Search,
        over: &RangeInclusive<f32>,
    ) -> Candidate {
        let (mut range, far) = (self.range(), *over.end());
        let mut start = range;
        if let Some(index) = search.free.iter().position(|own| own.knob == Knob::Range) {
            let setting = &mut search.free[index];
            let longest = range.map_or_else(|| self.unseen_range(far), |own| LONGEST_STRETCH * own);
            range = range.or((!setting.may_be_unlimited()).then_some(longest));
            setting.high = longest.min(MAX_RANGE);
            if self.range().is_none() && lamp.engine.range_shapes_falloff() {
                start = Some(far);
            } else if self.range().is_none() {
                // A shorter range might fit these distances, but would put out the light beyond.
                lamp.set(Knob::Range, range.unwrap_or(setting.default));
                search.free.remove(index);
            }
        }
        let literal =
            if lamp.engine == self.engine { *self } else { lamp.with_falloff_of(self, range) };
        let starts = [*over.start(), far].map(|distance| lamp.with_usual_falloff(distance, start));
        // The two starts differ only in the coefficients of a polynomial, which only OpenGL has.
        let distinct = if lamp.engine == Engine::OpenGl { 2 } else { 1 };
        search.closest(lamp, literal, &starts[..distinct])
    }

    /// A range that this lamp would look the same with: well past `far`, and where it is black.
    fn unseen_range(&self, far: f32) -> f32 {
        /// At a quarter of a range, the window takes under 1% of the light.
        const MARGIN: f32 = 4.0;
        /// A lamp that never fades has to end somewhere.
        const FARTHEST: f32 = 1e4;

        let reach = self.light(Vec3::ZERO, Vec3::Z).reach(BLACK).unwrap_or(0.0);
        significant(reach.min(FARTHEST).max(MARGIN * far), 2).min(MAX_RANGE)
    }

    /// The found lamp in this one's colour, and as bright.
    fn fit_strength(&self, Candidate { mut lamp, gain }: Candidate) -> Result<Self, Error> {
        let (color, strength) = (self.linear_color(), self.strength() * gain);
        let engine = lamp.engine;
        let too_bright = || Error::new(format!("the lamp is too bright for {engine}"));
        let Some(setting) = lamp.setting(Knob::Strength) else {
            return lamp.with_color((color * strength).into()).map_err(|_| too_bright());
        };
        // Inspectors want a colour of at most 1, and the rest in the intensity.
        let excess = color.max_element().max(1.0);
        lamp.set_linear_color(color / excess);
        let ratio = self.intensity_unit() / lamp.intensity_unit() * gain * excess;
        lamp.set(Knob::Strength, self.value(Knob::Strength) * ratio);
        if !(..=setting.high).contains(&lamp.value(Knob::Strength)) {
            return Err(too_bright());
        }
        Ok(lamp)
    }
}
