//! One engine's settings put word for word into another's. That is the answer where their curves
//! agree, and elsewhere the start of a fit.

use super::Lamp;
use super::engine::{Engine, Knob};
use crate::Falloff;

impl Lamp {
    /// This lamp with the falloff settings of `source`, and with `range` if that is any.
    pub(super) fn with_falloff_of(mut self, source: &Self, range: Option<f32>) -> Self {
        let decay = match source.falloff() {
            Falloff::ThreeJs { decay, .. }
            | Falloff::Godot { decay, .. }
            | Falloff::Godot3 { decay, .. } => decay,
            Falloff::ThreeJsLegacy { decay, .. } if source.range().is_some() => decay,
            Falloff::ThreeJsLegacy { .. } => 0.0,
            Falloff::Polynomial { linear: 0.0, quadratic: 0.0, .. } => 0.0,
            Falloff::Polynomial { quadratic: 0.0, .. } | Falloff::UnityQuadratic { .. } => 1.0,
            _ => 2.0,
        };
        self.set(Knob::Decay, decay);
        range.into_iter().for_each(|range| self.set(Knob::Range, range));
        for (power, knob) in [(0.0, Knob::Constant), (1.0, Knob::Linear), (2.0, Knob::Quadratic)] {
            self.set(knob, f32::from(decay.round().clamp(0.0, 2.0) == power));
        }
        self
    }

    /// This lamp with a falloff to start a fit from: no setting is at a limit, and a polynomial's
    /// three terms are equal at `distance`.
    pub(super) fn with_usual_falloff(mut self, distance: f32, range: Option<f32>) -> Self {
        self.set(Knob::Decay, 2.0);
        range.into_iter().for_each(|range| self.set(Knob::Range, range));
        self.set(Knob::Constant, 1.0);
        self.set(Knob::Linear, 1.0 / distance);
        self.set(Knob::Quadratic, 1.0 / (distance * distance));
        self
    }

    /// This lamp with the cone settings of `source`.
    pub(super) fn with_cone_of(self, source: &Self) -> Self {
        let (inner, outer) = source.half_angles();
        let mut lamp = self.with_half_angles(inner, outer);
        if let (Engine::Godot, Engine::Godot3) | (Engine::Godot3, Engine::Godot) =
            (source.engine, self.engine)
        {
            lamp.set(Knob::Focus, 1.0 / source.value(Knob::Focus));
        }
        if source.engine.angle_unit() == self.engine.angle_unit() {
            // By way of radians, 30° would come back as 30.000002°.
            lamp.set(Knob::Outer, source.value(Knob::Outer));
        }
        lamp
    }

    /// This lamp with a cone that fades between two angles from the axis, in radians.
    pub(super) fn with_half_angles(mut self, inner: f32, outer: f32) -> Self {
        let unit = self.engine.angle_unit();
        let blend = match self.engine {
            Engine::Cycles => 1.0 - (libm::sinf(0.5 * inner) / libm::sinf(0.5 * outer)).powi(2),
            _ => 1.0 - inner / outer,
        };
        let focus = match self.engine {
            Engine::Godot3 => 1.0 / blend,
            // Then cos^focus, which is near exp(−focus × angle² / 2), falls to about 1/3.
            Engine::OpenGl => 2.0 * blend / (outer * outer),
            _ => blend,
        };
        self.set(Knob::Outer, outer * unit);
        self.set(Knob::Inner, inner * unit);
        self.set(Knob::Blend, blend);
        self.set(Knob::Focus, focus);
        self
    }
}
