//! Each engine's inspector: the names, defaults and limits of a lamp's settings.

use super::LampType;
use crate::catalog::{Error, nearest};
use core::f32::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_4};
use core::{fmt, str::FromStr};
use std::vec;
use std::vec::Vec;

/// An engine, or a mode of one that has lamps of its own. It parses from, and prints as, the name
/// that the command line has for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// `gltf`: `KHR_lights_punctual` as its specification has it, at an exposure of 1.
    Gltf,
    /// `bevy`, under a camera whose exposure is the setting `ev100`.
    Bevy,
    /// `threejs`.
    ThreeJs,
    /// `threejs_legacy`: three.js with `useLegacyLights`.
    ThreeJsLegacy,
    /// `godot`: Godot 4, with physical light units off.
    Godot,
    /// `godot3`: Godot 3 on GLES3.
    Godot3,
    /// `urp`: Unity URP.
    Urp,
    /// `unity_quadratic`: URP's Quadratic mode, its match for the Built-in pipeline.
    UnityQuadratic,
    /// `opengl`: the fixed-function pipeline.
    OpenGl,
    /// `blender`: a lamp as Blender exports it to glTF, at 683 lumens for each watt.
    Blender,
    /// `cycles`: a lamp as Blender itself renders it, which is 683 times darker than that.
    Cycles,
}

/// What a setting does. A lamp has one number for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Knob {
    Range,
    Decay,
    Constant,
    Linear,
    Quadratic,
    Strength,
    Exposure,
    Outer,
    Inner,
    /// The share of a cone that is its soft edge.
    Blend,
    /// The exponent that shapes a cone.
    Focus,
}

impl Knob {
    pub const COUNT: usize = Self::Focus as usize + 1;
    pub const FALLOFF: &[Self] =
        &[Self::Range, Self::Decay, Self::Constant, Self::Linear, Self::Quadratic];
    pub const CONE: &[Self] = &[Self::Outer, Self::Inner, Self::Blend, Self::Focus];
}

/// One field of an inspector.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    pub name: &'static str,
    pub knob: Knob,
    pub default: f32,
    pub low: f32,
    pub high: f32,
}

/// The shortest range: 1 cm, within which the engines' floors take over.
pub(super) const MIN_RANGE: f32 = 0.01;

/// The longest range that is not unlimited.
pub(super) const MAX_RANGE: f32 = 1e6;

/// A right angle in radians, rounded down: the nearest f32 is above π/2, which glTF forbids.
#[expect(clippy::approx_constant)]
const RIGHT_ANGLE: f32 = 1.570796;

/// A right angle in radians, rounded up as people write it.
#[expect(clippy::approx_constant)]
const WRITTEN_RIGHT_ANGLE: f32 = 1.5708;

const fn setting(name: &'static str, knob: Knob, default: f32, low: f32, high: f32) -> Setting {
    Setting { name, knob, default, low, high }
}

const fn strength(name: &'static str, default: f32) -> Setting {
    setting(name, Knob::Strength, default, 0.0, 1e30)
}

const fn range(name: &'static str, default: f32) -> Setting {
    setting(name, Knob::Range, default, MIN_RANGE, MAX_RANGE)
}

const fn coefficient(name: &'static str, knob: Knob, default: f32) -> Setting {
    setting(name, knob, default, 0.0, 1e6)
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[
        Self::Gltf,
        Self::Bevy,
        Self::ThreeJs,
        Self::ThreeJsLegacy,
        Self::Godot,
        Self::Godot3,
        Self::Urp,
        Self::UnityQuadratic,
        Self::OpenGl,
        Self::Blender,
        Self::Cycles,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Gltf => "gltf",
            Self::Bevy => "bevy",
            Self::ThreeJs => "threejs",
            Self::ThreeJsLegacy => "threejs_legacy",
            Self::Godot => "godot",
            Self::Godot3 => "godot3",
            Self::Urp => "urp",
            Self::UnityQuadratic => "unity_quadratic",
            Self::OpenGl => "opengl",
            Self::Blender => "blender",
            Self::Cycles => "cycles",
        }
    }

    /// Whether the three numbers of a lamp's colour are sRGB there, and not linear.
    #[must_use]
    pub fn has_srgb_colors(self) -> bool {
        matches!(self, Self::Bevy | Self::Godot | Self::Godot3 | Self::Urp | Self::UnityQuadratic)
    }

    /// What the engine calls a lamp's colour.
    #[must_use]
    pub fn color_name(self) -> &'static str {
        match self {
            Self::Godot | Self::Godot3 => "light_color",
            Self::OpenGl => "GL_DIFFUSE",
            _ => "color",
        }
    }

    /// Whether a range changes the whole curve, and not only its end.
    pub(super) fn range_shapes_falloff(self) -> bool {
        matches!(self, Self::Godot3 | Self::ThreeJsLegacy | Self::UnityQuadratic)
    }

    /// The settings of a lamp of this type.
    pub(super) fn settings(self, lamp_type: LampType) -> Vec<Setting> {
        let strength = self.strength_settings(lamp_type == LampType::Sun);
        match lamp_type {
            LampType::Sun => strength,
            LampType::Point => [self.falloff_settings(false), strength].concat(),
            LampType::Spot => {
                [self.falloff_settings(true), strength, self.cone_settings()].concat()
            }
        }
    }

    fn strength_settings(self, is_sun: bool) -> Vec<Setting> {
        let exposure = |name, default| setting(name, Knob::Exposure, default, -32.0, 32.0);
        match self {
            Self::Bevy if is_sun => vec![strength("illuminance", 1e4), exposure("ev100", 9.7)],
            Self::Bevy => vec![strength("intensity", 1e6), exposure("ev100", 9.7)],
            Self::Godot | Self::Godot3 => vec![strength("light_energy", 1.0)],
            Self::Blender | Self::Cycles => {
                let own = if is_sun { strength("strength", 1.0) } else { strength("power", 10.0) };
                vec![own, exposure("exposure", 0.0)]
            }
            // OpenGL has no intensity: the colour holds it.
            Self::OpenGl => vec![],
            _ => vec![strength("intensity", 1.0)],
        }
    }

    fn falloff_settings(self, is_spot: bool) -> Vec<Setting> {
        // Godot's slider ends at ±10, but its field takes any number, and so does three.js.
        let lowest = if self.range_shapes_falloff() { 0.0 } else { -1e6 };
        let decay = |name, default| setting(name, Knob::Decay, default, lowest, 1e6);
        match self {
            Self::Gltf => vec![range("range", f32::INFINITY)],
            Self::Bevy => vec![range("range", 20.0)],
            Self::ThreeJs | Self::ThreeJsLegacy => {
                vec![range("distance", 0.0), decay("decay", 2.0)]
            }
            Self::Godot | Self::Godot3 if is_spot => {
                vec![range("spot_range", 5.0), decay("spot_attenuation", 1.0)]
            }
            Self::Godot | Self::Godot3 => {
                vec![range("omni_range", 5.0), decay("omni_attenuation", 1.0)]
            }
            Self::Urp | Self::UnityQuadratic => vec![range("range", 10.0)],
            Self::OpenGl => vec![
                coefficient("GL_CONSTANT_ATTENUATION", Knob::Constant, 1.0),
                coefficient("GL_LINEAR_ATTENUATION", Knob::Linear, 0.0),
                coefficient("GL_QUADRATIC_ATTENUATION", Knob::Quadratic, 0.0),
            ],
            Self::Blender => vec![range("custom_distance", f32::INFINITY)],
            Self::Cycles => vec![],
        }
    }

    fn cone_settings(self) -> Vec<Setting> {
        use Knob::{Blend, Focus, Inner, Outer};
        /// The narrowest half-angle whose cosine an f32 resolves well.
        const NARROWEST_RADIANS: f32 = 0.005;
        /// That angle, rounded up.
        const NARROWEST_DEGREES: f32 = 0.3;

        let radians = |outer, inner, widest| {
            let outer = setting(outer, Outer, FRAC_PI_4, NARROWEST_RADIANS, widest);
            vec![setting(inner, Inner, 0.0, 0.0, widest), outer]
        };
        match self {
            Self::Gltf => radians("outerConeAngle", "innerConeAngle", RIGHT_ANGLE),
            // Bevy's must be less than a right angle.
            Self::Bevy => radians("outer_angle", "inner_angle", FRAC_PI_2 - 1e-4),
            Self::ThreeJs | Self::ThreeJsLegacy => vec![
                setting("angle", Outer, FRAC_PI_3, NARROWEST_RADIANS, RIGHT_ANGLE),
                setting("penumbra", Blend, 0.0, 0.0, 1.0),
            ],
            Self::Godot | Self::Godot3 => vec![
                setting("spot_angle", Outer, 45.0, NARROWEST_DEGREES, 180.0),
                setting("spot_angle_attenuation", Focus, 1.0, 0.0, 1e6),
            ],
            Self::Urp | Self::UnityQuadratic => vec![
                setting("innerSpotAngle", Inner, 21.80208, 0.0, 179.0),
                setting("spotAngle", Outer, 30.0, 1.0, 179.0),
            ],
            Self::OpenGl => vec![
                setting("GL_SPOT_CUTOFF", Outer, 90.0, NARROWEST_DEGREES, 90.0),
                setting("GL_SPOT_EXPONENT", Focus, 0.0, 0.0, 128.0),
            ],
            Self::Blender | Self::Cycles => vec![
                setting("spot_size", Outer, 45.0, 1.0, 180.0),
                setting("spot_blend", Blend, 0.15, 0.0, 1.0),
            ],
        }
    }

    /// What the engine states for a cone whose half-angle is one radian.
    pub(super) fn angle_unit(self) -> f32 {
        match self {
            Self::Gltf | Self::Bevy | Self::ThreeJs | Self::ThreeJsLegacy => 1.0,
            Self::Godot | Self::Godot3 | Self::OpenGl => 1_f32.to_degrees(),
            Self::Urp | Self::UnityQuadratic | Self::Blender | Self::Cycles => 2_f32.to_degrees(),
        }
    }
}

impl Setting {
    /// Whether it is a range that by default has no end.
    pub fn may_be_unlimited(&self) -> bool {
        self.knob == Knob::Range && !(self.low..=self.high).contains(&self.default)
    }

    /// What a given value stands for: itself, unless it is a right angle that was rounded up.
    pub fn meant_by(&self, value: f32) -> f32 {
        let is_right_angle = (RIGHT_ANGLE..=WRITTEN_RIGHT_ANGLE).contains(&value);
        if is_right_angle && self.high == RIGHT_ANGLE { RIGHT_ANGLE } else { value }
    }

    /// Whether `name` is its name, but for capitals and for what joins its words.
    pub fn is_called(&self, name: &str) -> bool {
        let letters = |text: &str| text.replace(['_', ' '], "").to_ascii_lowercase();
        letters(self.name) == letters(name)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        found
            .copied()
            .ok_or_else(|| nearest("engine", name, Self::ALL.iter().map(|own| own.name())))
    }
}
