//! What each engine draws for a lamp's settings: a colour, a falloff and a cone.

use super::engine::{Engine, Knob};
use super::{Lamp, LampType};
use crate::{Cone, Falloff, Light};
use crate::{candela_from_blender_watts, candela_from_lumens, linear_to_srgb, srgb_to_linear};
use core::f32::consts::PI;
use glam::Vec3;

/// Bevy's exposure is the reciprocal of this times 2^ev100.
const BEVY_SENSOR: f32 = 1.2;

impl Lamp {
    /// The lamp's falloff and cone, in any colour.
    pub(super) fn placed(&self, position: Vec3, direction: Vec3, color: Vec3) -> Light {
        match self.lamp_type {
            LampType::Sun => Light::directional(direction, color),
            LampType::Point => Light::point(position, color, self.falloff()),
            LampType::Spot => Light::spot(position, direction, color, self.falloff(), self.cone()),
        }
    }

    pub(super) fn linear_color(&self) -> Vec3 {
        if self.engine.has_srgb_colors() { self.color.map(srgb_to_linear) } else { self.color }
    }

    pub(super) fn set_linear_color(&mut self, color: Vec3) {
        self.color = if self.engine.has_srgb_colors() { color.map(linear_to_srgb) } else { color };
    }

    /// How bright a white matte surface is under the lamp in white, where the attenuation is 1.
    pub(super) fn strength(&self) -> f32 {
        self.value(Knob::Strength) * self.intensity_unit()
    }

    /// [`Self::strength`] for one unit of the engine's intensity.
    pub(super) fn intensity_unit(&self) -> f32 {
        // A sun is stated by what arrives, and a bulb by what it sends over the whole sphere.
        let sphere = if self.lamp_type == LampType::Sun { 4.0 * PI } else { 1.0 };
        let stops = libm::exp2f(self.value(Knob::Exposure));
        match self.engine {
            Engine::Gltf | Engine::ThreeJs => 1.0 / PI,
            Engine::Bevy => candela_from_lumens(sphere) / (BEVY_SENSOR * stops) / PI,
            Engine::Blender => candela_from_blender_watts(sphere) * stops / PI,
            Engine::Cycles => candela_from_lumens(sphere) * stops / PI,
            // These have no π, or multiply by it before they divide by it.
            Engine::ThreeJsLegacy
            | Engine::Godot
            | Engine::Godot3
            | Engine::Urp
            | Engine::UnityQuadratic
            | Engine::OpenGl => 1.0,
        }
    }

    pub(super) fn falloff(&self) -> Falloff {
        let (range, decay) = (self.value(Knob::Range), self.value(Knob::Decay));
        match self.engine {
            Engine::Gltf | Engine::Blender => Falloff::Gltf { range },
            Engine::Bevy => Falloff::Windowed { range },
            Engine::ThreeJs => Falloff::ThreeJs { range, decay },
            Engine::ThreeJsLegacy => Falloff::ThreeJsLegacy { range, decay },
            Engine::Godot => Falloff::Godot { range, decay },
            Engine::Godot3 => Falloff::Godot3 { range, decay },
            Engine::Urp => Falloff::Urp { range },
            Engine::UnityQuadratic => Falloff::UnityQuadratic { range },
            Engine::OpenGl => Falloff::Polynomial {
                constant: self.value(Knob::Constant),
                linear: self.value(Knob::Linear),
                quadratic: self.value(Knob::Quadratic),
            },
            Engine::Cycles => Falloff::InverseSquare,
        }
    }

    /// Where its light ends, if it does.
    pub(super) fn range(&self) -> Option<f32> {
        let never_fades = self.engine == Engine::ThreeJsLegacy && self.value(Knob::Decay) == 0.0;
        let range = self.value(Knob::Range);
        (range > 0.0 && range.is_finite() && !never_fades).then_some(range)
    }

    fn cone(&self) -> Cone {
        let (inner_angle, outer_angle) = self.half_angles();
        let (half_degrees, decay) = (self.value(Knob::Outer), self.value(Knob::Focus));
        match self.engine {
            Engine::Gltf | Engine::Urp | Engine::UnityQuadratic | Engine::Blender => {
                Cone::Gltf { inner_angle, outer_angle }
            }
            Engine::Bevy => Cone::Bevy { inner_angle, outer_angle },
            Engine::ThreeJs | Engine::ThreeJsLegacy | Engine::Cycles => {
                Cone::ThreeJs { angle: outer_angle, penumbra: 1.0 - inner_angle / outer_angle }
            }
            Engine::Godot => Cone::Godot { half_degrees, decay },
            Engine::Godot3 => Cone::Godot3 { half_degrees, decay },
            Engine::OpenGl => Cone::OpenGl { half_degrees, exponent: decay },
        }
    }

    /// Where its cone starts to fade and where it ends, in radians from the axis.
    pub(super) fn half_angles(&self) -> (f32, f32) {
        let unit = self.engine.angle_unit();
        let (outer, blend) = (self.value(Knob::Outer) / unit, self.value(Knob::Blend));
        let inner = match self.engine {
            Engine::ThreeJs | Engine::ThreeJsLegacy | Engine::Blender => outer * (1.0 - blend),
            // Its blend is a share of 1 − cos(outer), which is 2 sin²(outer / 2).
            Engine::Cycles => 2.0 * libm::asinf(libm::sinf(0.5 * outer) * (1.0 - blend).sqrt()),
            Engine::Godot | Engine::OpenGl if self.value(Knob::Focus) == 0.0 => outer,
            _ => self.value(Knob::Inner) / unit,
        };
        (inner, outer)
    }
}
