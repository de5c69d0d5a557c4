//! Carries a lamp from one engine to another, in the names and units of their inspectors.
//!
//! A white matte surface is then equally bright in both. Where the other engine cannot draw the
//! same curve, the closest is fitted, and [`Carried`] says how far off that is.
//!
//! ```
//! use rimlight::lamp::{Engine, Lamp, LampType};
//!
//! let torch = Lamp::new(Engine::Urp, LampType::Point, &[("range", 8.0), ("intensity", 3.0)])?;
//! let carried = torch.carry(Engine::Godot)?;
//! assert!(carried.is_exact);
//! assert_eq!(
//!     carried.lamp.settings(),
//!     [("omni_range", 8.0), ("omni_attenuation", 2.0), ("light_energy", 3.0)]
//! );
//! # Ok::<(), rimlight::catalog::Error>(())
//! ```

mod carry;
mod engine;
mod fit;
mod guess;
mod optics;
mod profile;
mod simplex;

use crate::Light;
use crate::catalog::{Error, nearest};
use core::fmt;
use engine::{Knob, Setting};
use glam::Vec3;
use std::borrow::ToOwned;
use std::format;
use std::vec::Vec;

pub use carry::{Carried, Fit};
pub use engine::Engine;
pub use profile::Mismatch;

/// Where a lamp's light comes from, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LampType {
    /// From a point, in all directions.
    Point,
    /// From a point, in a cone.
    Spot,
    /// The same everywhere: a directional light.
    Sun,
}

impl LampType {
    /// The first of point, spot and sun that has settings of all these names in an engine.
    ///
    /// # Errors
    ///
    /// If none has.
    pub fn having(engine: Engine, names: &[&str]) -> Result<Self, Error> {
        let all = [Self::Point, Self::Spot, Self::Sun];
        let mut left: Vec<Self> = all.into();
        for name in names {
            let has = |own: &Self| engine.settings(*own).iter().any(|own| own.is_called(name));
            let first = left[0];
            left.retain(has);
            if left.is_empty() {
                return Err(no_such_setting(engine, first, name));
            }
        }
        Ok(left[0])
    }
}

impl fmt::Display for LampType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Point => "point light",
            Self::Spot => "spot light",
            Self::Sun => "sun",
        })
    }
}

/// A lamp as one engine's inspector shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    engine: Engine,
    lamp_type: LampType,
    color: Vec3,
    /// By [`Knob`], in the engine's units.
    values: [f32; Knob::COUNT],
}

impl Lamp {
    /// A white lamp with these settings, and with the engine's defaults for the rest.
    ///
    /// `docs/lamps.md` lists the settings. Capitals and underscores in a name make no difference.
    ///
    /// # Errors
    ///
    /// If a setting is unknown, is given twice or is outside its limits.
    pub fn new(engine: Engine, lamp_type: LampType, given: &[(&str, f32)]) -> Result<Self, Error> {
        let mut lamp = Self::default_in(engine, lamp_type);
        let knobs = lamp.assign(given)?;
        let is_unity = matches!(engine, Engine::Urp | Engine::UnityQuadratic);
        if is_unity && knobs.contains(&Knob::Outer) && !knobs.contains(&Knob::Inner) {
            lamp.set(Knob::Inner, unity_inner_degrees(lamp.value(Knob::Outer)));
        }
        lamp.check_cone()?;
        Ok(lamp)
    }

    /// The same lamp in a colour as its engine states one: in sRGB if it
    /// [has such colours](Engine::has_srgb_colors), and else linear.
    ///
    /// # Errors
    ///
    /// If a channel is negative or not finite, or is in sRGB and above 1.
    pub fn with_color(self, color: [f32; 3]) -> Result<Self, Error> {
        let (name, [r, g, b]) = (self.engine.color_name(), color);
        let (high, form) = match self.engine.has_srgb_colors() {
            true => (1.0, "sRGB channels from 0 to 1"),
            false => (1e30, "linear channels from 0 to 1e30"),
        };
        if !color.iter().all(|channel| (0.0..=high).contains(channel)) {
            return Err(Error::new(format!("`{name}` takes {form}, not {r},{g},{b}")));
        }
        Ok(Self { color: color.into(), ..self })
    }

    /// Its engine.
    #[must_use]
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Its type.
    #[must_use]
    pub fn lamp_type(&self) -> LampType {
        self.lamp_type
    }

    /// Its colour, as [`Self::with_color`] takes it.
    #[must_use]
    pub fn color(&self) -> [f32; 3] {
        self.color.into()
    }

    /// Its settings, as [`Self::new`] takes them. An exposure at its default is left out, and so
    /// is a range that glTF or Blender would not state.
    #[must_use]
    pub fn settings(&self) -> Vec<(&'static str, f32)> {
        let is_stated = |own: &Setting| match own.knob {
            Knob::Exposure => self.value(own.knob) != own.default,
            knob => self.value(knob).is_finite(),
        };
        let stated = self.engine.settings(self.lamp_type).into_iter().filter(is_stated);
        stated.map(|own| (own.name, self.value(own.knob))).collect()
    }

    /// The light that its engine draws, shining from `position` along `direction`. Its colour is
    /// what a white matte surface shows where the attenuation is 1.
    #[must_use]
    pub fn light(&self, position: Vec3, direction: Vec3) -> Light {
        self.placed(position, direction, self.linear_color() * self.strength())
    }

    fn default_in(engine: Engine, lamp_type: LampType) -> Self {
        let mut lamp = Self { engine, lamp_type, color: Vec3::ONE, values: [0.0; Knob::COUNT] };
        lamp.set(Knob::Strength, 1.0);
        engine.settings(lamp_type).iter().for_each(|own| lamp.set(own.knob, own.default));
        lamp
    }

    fn value(&self, knob: Knob) -> f32 {
        self.values[knob as usize]
    }

    fn set(&mut self, knob: Knob, value: f32) {
        self.values[knob as usize] = value;
    }

    fn setting(&self, knob: Knob) -> Option<Setting> {
        self.engine.settings(self.lamp_type).into_iter().find(|own| own.knob == knob)
    }

    /// Sets settings by their names, and returns which they were.
    fn assign(&mut self, given: &[(&str, f32)]) -> Result<Vec<Knob>, Error> {
        let settings = self.engine.settings(self.lamp_type);
        let mut knobs = Vec::new();
        for &(name, value) in given {
            let own = settings.iter().find(|own| own.is_called(name));
            let own = own.ok_or_else(|| no_such_setting(self.engine, self.lamp_type, name))?;
            let Setting { name, knob, low, high, default } = *own;
            let value = own.meant_by(value);
            if knobs.contains(&knob) {
                return Err(Error::new(format!("`{name}` is given twice")));
            }
            if !(low..=high).contains(&value) && value != default {
                let mut limits =
                    format!("from {low} to {high:?}").trim_end_matches(".0").to_owned();
                if own.may_be_unlimited() {
                    limits += ", or left out for none";
                } else if matches!(knob, Knob::Inner | Knob::Outer) {
                    limits += if self.engine.angle_unit() == 1.0 { " radians" } else { " degrees" };
                }
                return Err(Error::new(format!("`{name}` must be {limits}, not {value}")));
            }
            self.set(knob, value);
            knobs.push(knob);
        }
        Ok(knobs)
    }

    fn check_cone(&self) -> Result<(), Error> {
        let (Some(inner), Some(outer)) = (self.setting(Knob::Inner), self.setting(Knob::Outer))
        else {
            return Ok(());
        };
        let (narrow, wide) = (self.value(inner.knob), self.value(outer.knob));
        let (inner, outer) = (inner.name, outer.name);
        let why = || Error::new(format!("`{inner}` is {narrow}, wider than `{outer}` at {wide}"));
        (narrow <= wide).then_some(()).ok_or_else(why)
    }
}

/// The inner angle that goes with an outer one in Unity: 21.8° for its default of 30°.
fn unity_inner_degrees(outer_degrees: f32) -> f32 {
    /// The share of the cone's radius that the Built-in pipeline's spot texture lights fully.
    const FULLY_LIT: f32 = 46.0 / 64.0;
    2.0 * libm::atanf(FULLY_LIT * libm::tanf(0.5 * outer_degrees.to_radians())).to_degrees()
}

fn no_such_setting(engine: Engine, lamp_type: LampType, name: &str) -> Error {
    if name.eq_ignore_ascii_case(engine.color_name()) {
        return Error::new(format!("{engine}: `{name}` is a colour, and only numbers belong here"));
    }
    let mut known: Vec<&str> = Vec::new();
    for other in [LampType::Point, LampType::Spot, LampType::Sun] {
        for own in engine.settings(other) {
            if own.is_called(name) {
                let name = own.name;
                return Error::new(format!(
                    "{engine}: `{name}` is for a {other}, not a {lamp_type}"
                ));
            } else if !known.contains(&own.name) {
                known.push(own.name);
            }
        }
    }
    known.push(engine.color_name());
    Error::new(format!("{engine}: {}", nearest("setting", name, known)))
}
