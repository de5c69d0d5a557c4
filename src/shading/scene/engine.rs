//! Lights built from the ranges, angles and units that engines state.

use crate::UNLIMITED_RANGE;
use crate::math::Vector;
use crate::shading::formulas::code;
use crate::shading::formulas::geometry::safe_normalize;
use crate::shading::formulas::light::{PointLight, SpotLight};
#[cfg(feature = "serde")]
use crate::shading::formulas::saved;
use core::f32::consts::PI;

/// How a light fades with distance. Each variant is the `attenuation_` function of its name.
///
/// An infinite range counts as [`UNLIMITED_RANGE`], and so does a `null` that serde loads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase", deny_unknown_fields))]
#[non_exhaustive]
pub enum Falloff {
    /// The physical falloff, with no range.
    #[cfg_attr(feature = "serde", serde(rename = "inverse_square"))]
    InverseSquare,
    /// Fixed-function OpenGL.
    Polynomial {
        /// `GL_CONSTANT_ATTENUATION`.
        constant: f32,
        /// `GL_LINEAR_ATTENUATION`.
        linear: f32,
        /// `GL_QUADRATIC_ATTENUATION`.
        quadratic: f32,
    },
    /// Bevy and Filament.
    Windowed {
        /// Where the light ends.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::range"))]
        range: f32,
    },
    /// glTF's `KHR_lights_punctual`.
    Gltf {
        /// Where the light ends, or [`UNLIMITED_RANGE`].
        #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::range"))]
        range: f32,
    },
    /// Unity URP.
    Urp {
        /// Where the light ends.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::range"))]
        range: f32,
    },
    /// three.js.
    ThreeJs {
        /// The light's `distance`. 0 is unlimited.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::range"))]
        range: f32,
        /// The light's `decay`, by default 2.
        decay: f32,
    },
    /// Godot 4.
    Godot {
        /// `omni_range` or `spot_range`.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::range"))]
        range: f32,
        /// `omni_attenuation` or `spot_attenuation`, by default 1.
        decay: f32,
    },
    /// Godot 3.
    Godot3 {
        /// `omni_range` or `spot_range`.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::range"))]
        range: f32,
        /// `omni_attenuation` or `spot_attenuation`, by default 1.
        decay: f32,
    },
    /// three.js with `useLegacyLights`.
    #[cfg_attr(feature = "serde", serde(rename = "threejs_legacy"))]
    ThreeJsLegacy {
        /// The light's `distance`. At 0 the light does not fade.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::range"))]
        range: f32,
        /// The light's `decay`, by default 2. At 0 the light does not fade.
        decay: f32,
    },
    /// Unity URP's Quadratic mode, its match for the Built-in pipeline.
    #[cfg_attr(feature = "serde", serde(rename = "unity_quadratic"))]
    UnityQuadratic {
        /// Where the light ends.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::range"))]
        range: f32,
    },
}

/// The cone of a spot light, in the angles that its engine states.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase", deny_unknown_fields))]
#[non_exhaustive]
pub enum Cone {
    /// glTF: half-angles, in radians.
    Gltf {
        /// `innerConeAngle`.
        inner_angle: f32,
        /// `outerConeAngle`.
        outer_angle: f32,
    },
    /// Unity URP: whole angles, in degrees.
    Urp {
        /// `innerSpotAngle`.
        inner_degrees: f32,
        /// `spotAngle`.
        outer_degrees: f32,
    },
    /// Bevy: half-angles, in radians.
    Bevy {
        /// `inner_angle`.
        inner_angle: f32,
        /// `outer_angle`.
        outer_angle: f32,
    },
    /// three.js: a half-angle, in radians.
    ThreeJs {
        /// `angle`.
        angle: f32,
        /// `penumbra`, in [0, 1].
        penumbra: f32,
    },
    /// Godot 4: a half-angle, in degrees.
    Godot {
        /// `spot_angle`.
        half_degrees: f32,
        /// `spot_angle_attenuation`, by default 1.
        decay: f32,
    },
    /// Fixed-function OpenGL: a half-angle, in degrees.
    OpenGl {
        /// `GL_SPOT_CUTOFF`. 180 is no cone.
        half_degrees: f32,
        /// `GL_SPOT_EXPONENT`, by default 0.
        exponent: f32,
    },
    /// Godot 3: a half-angle, in degrees.
    Godot3 {
        /// `spot_angle`.
        half_degrees: f32,
        /// `spot_angle_attenuation`, by default 1.
        decay: f32,
    },
}

impl<V: Vector<Scalar = f32>> PointLight<V> {
    /// A point light. `color` includes the intensity.
    #[must_use]
    pub fn new(position: V, color: V, falloff: Falloff) -> Self {
        let mut light = Self { position, color, ..Default::default() };
        let Self { range, decay, .. } = light;
        (light.falloff, light.range, light.decay) = match falloff {
            Falloff::InverseSquare => (code::INVERSE_SQUARE, range, decay),
            Falloff::Polynomial { constant, linear, quadratic } => {
                light.polynomial = V::new(constant, linear, quadratic);
                (code::POLYNOMIAL, range, decay)
            }
            Falloff::Windowed { range } => (code::WINDOWED, range, decay),
            Falloff::Gltf { range } => (code::GLTF, range, decay),
            Falloff::Urp { range } => (code::URP, range, decay),
            Falloff::ThreeJs { range, decay } => (code::THREEJS, range, decay),
            Falloff::Godot { range, decay } => (code::GODOT, range, decay),
            Falloff::Godot3 { range, decay } => (code::GODOT3, range, decay),
            Falloff::ThreeJsLegacy { range, decay } => (code::THREEJS_LEGACY, range, decay),
            Falloff::UnityQuadratic { range } => (code::UNITY_QUADRATIC, range, decay),
        };
        // Neither JSON nor a GPU can be trusted with an infinity.
        Self { range: light.range.min(UNLIMITED_RANGE), ..light }
    }
}

impl<V: Vector<Scalar = f32>> SpotLight<V> {
    /// A spot light that shines along `direction`, which need not be a unit vector.
    #[must_use]
    pub fn new(bulb: PointLight<V>, direction: V, cone: Cone) -> Self {
        let (cone, inner, outer, cone_decay) = match cone {
            Cone::Gltf { inner_angle, outer_angle } => {
                (code::CONE_GLTF, inner_angle, outer_angle, 1.0)
            }
            Cone::Urp { inner_degrees, outer_degrees } => {
                let half = |degrees: f32| 0.5 * degrees.to_radians();
                (code::CONE_GLTF, half(inner_degrees), half(outer_degrees), 1.0)
            }
            Cone::Bevy { inner_angle, outer_angle } => {
                (code::CONE_BEVY, inner_angle, outer_angle, 1.0)
            }
            Cone::ThreeJs { angle, penumbra } => {
                (code::CONE_THREEJS, angle * (1.0 - penumbra.clamp(0.0, 1.0)), angle, 1.0)
            }
            Cone::Godot { half_degrees, decay } => {
                (code::CONE_GODOT, 0.0, half_degrees.to_radians(), decay)
            }
            Cone::OpenGl { half_degrees, exponent } => {
                (code::CONE_OPENGL, 0.0, half_degrees.to_radians(), exponent)
            }
            Cone::Godot3 { half_degrees, decay } => {
                (code::CONE_GODOT3, 0.0, half_degrees.to_radians(), decay)
            }
        };
        Self {
            bulb,
            direction: safe_normalize(direction),
            cone,
            cos_inner: libm::cosf(inner),
            cos_outer: libm::cosf(outer),
            cone_decay,
        }
    }
}

/// The intensity, in candela as glTF states it, of a light that Bevy states in lumens.
///
/// Bevy spreads the lumens over the whole sphere, for spot lights too.
///
/// ```
/// assert!((rimlight::candela_from_lumens(800.0) - 63.66).abs() < 0.01);
/// ```
#[must_use]
pub const fn candela_from_lumens(lumens: f32) -> f32 {
    lumens / (4.0 * PI)
}

/// The inverse of [`candela_from_lumens`].
///
/// ```
/// assert!((rimlight::lumens_from_candela(63.66) - 800.0).abs() < 0.1);
/// ```
#[must_use]
pub const fn lumens_from_candela(candela: f32) -> f32 {
    candela * (4.0 * PI)
}

/// The intensity, in candela as glTF states it, of a point or spot light that Blender states in
/// watts: 683 × watts / 4π, as its glTF exporter has it in the Standard mode.
///
/// Multiply by 2 to the power of the light's exposure. The Unitless mode leaves out the 683, and a
/// sun's strength times 683 is lux.
///
/// ```
/// assert!((rimlight::candela_from_blender_watts(200.0) - 10_870.0).abs() < 0.5);
/// ```
#[must_use]
pub const fn candela_from_blender_watts(watts: f32) -> f32 {
    const LUMENS_PER_WATT: f32 = 683.0;
    candela_from_lumens(LUMENS_PER_WATT * watts)
}

/// A light's colour times its energy, from the `LIGHT_COLOR` of a Godot shader, which is π times
/// that.
///
/// ```
/// # use rimlight::{color_from_godot, glam::Vec3};
/// assert_eq!(color_from_godot(Vec3::splat(std::f32::consts::PI)), Vec3::ONE);
/// ```
#[must_use]
pub fn color_from_godot<V: Vector>(light_color: V) -> V {
    light_color / PI
}
