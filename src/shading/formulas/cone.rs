//! How a spot light fades away from its axis, as each engine has it.
//!
//! The cones take cosines, since a GPU's `cos` may be off by more than a narrow cone's width.

use crate::math::*;

shader!(
    /// The narrowest penumbra of glTF and URP, in cosines.
    const GLTF_MIN_PENUMBRA: Constant = 1e-3;

    /// The narrowest penumbra of Bevy.
    const BEVY_MIN_PENUMBRA: Constant = 1e-4;

    /// Godot's floor under the power, which keeps its cone from peaking at 1.
    const GODOT_MIN_OFF_AXIS: Constant = 1e-4;

    /// The cone of glTF and Unity URP: a squared ramp from the outer angle to the inner.
    ///
    /// `cos_angle` is between the axis and the direction from the light to the surface. The other
    /// two are cosines of half-angles.
    ///
    /// The ramp is at least 0.001 wide in cosines, so a cone with a half-angle below 2.56 degrees
    /// is dim even on its axis: 0.023 at 1 degree.
    ///
    /// ```
    /// assert_eq!(rimlight::spot_gltf(0.75, 1.0, 0.5), 0.25);
    /// ```
    pub fn spot_gltf<R: Real>(cos_angle: R, cos_inner: R, cos_outer: R) -> R {
        let scale = 1.0 / max(cos_inner - cos_outer, GLTF_MIN_PENUMBRA);
        /// The `max` keeps a compiler from multiplying this out, which cancels in a narrow ramp.
        let ramp = min(max(cos_angle - cos_outer, 0.0) * scale, 1.0);
        ramp * ramp
    }

    /// Bevy's cone: `spot_gltf`, but its edge can be ten times as sharp.
    ///
    /// ```
    /// assert_eq!(rimlight::spot_bevy(0.9002, 0.9, 0.9), 1.0);
    /// ```
    pub fn spot_bevy<R: Real>(cos_angle: R, cos_inner: R, cos_outer: R) -> R {
        let scale = 1.0 / max(cos_inner - cos_outer, BEVY_MIN_PENUMBRA);
        let ramp = saturate((cos_angle - cos_outer) * scale);
        ramp * ramp
    }

    /// three.js's cone: a smoothstep. Its inner angle is the outer angle * (1 - penumbra).
    ///
    /// An inner angle beyond the outer gives a hard edge at the outer.
    ///
    /// ```
    /// assert_eq!(rimlight::spot_threejs(0.75, 1.0, 0.5), 0.5);
    /// ```
    pub fn spot_threejs<R: Real>(cos_angle: R, cos_inner: R, cos_outer: R) -> R {
        smoothstep(cos_outer, max(cos_inner, cos_outer), cos_angle)
    }

    /// Godot 4's cone: 1 - ((1 - cos_angle) / (1 - cos_outer))^(1 / decay).
    ///
    /// The decay is the light's "angle attenuation", usually 1; 0 is a hard cone. A cone of angle
    /// 0 gives 0. On the axis the result stays just short of 1.
    ///
    /// ```
    /// assert_eq!(rimlight::spot_godot(0.75, 0.5, 1.0), 0.5);
    /// ```
    pub fn spot_godot<R: Real>(cos_angle: R, cos_outer: R, decay: R) -> R {
        let inside = greater(cos_angle, cos_outer) & less(cos_outer, 1.0);
        let opening = max(1.0 - cos_outer, MIN_WIDTH);
        let off_axis = clamp((1.0 - cos_angle) / opening, GODOT_MIN_OFF_AXIS, 1.0);
        let fade = clamped_pow(off_axis, 1.0 / max(decay, MIN_WIDTH));
        select(inside, saturate(1.0 - fade), 0.0)
    }

    /// Fixed-function OpenGL's cone: cos_angle^exponent, with a hard edge at the cutoff.
    ///
    /// A cosine of -1, OpenGL's default of 180 degrees, is no cone: the result is 1 all round.
    /// OpenGL accepts other cutoffs only to 90 degrees, and exponents to 128.
    ///
    /// ```
    /// assert_eq!([0.4, 0.5].map(|cos| rimlight::spot_opengl(cos, 0.5, 2.0)), [0.0, 0.25]);
    /// ```
    pub fn spot_opengl<R: Real>(cos_angle: R, cos_cutoff: R, exponent: R) -> R {
        let beam = select(
            at_least(cos_angle, cos_cutoff),
            clamped_pow(saturate(cos_angle), max(exponent, 0.0)),
            0.0,
        );
        select(at_most(cos_cutoff, -1.0), 1.0, beam)
    }

    /// Godot 3's cone: 1 - ((1 - cos_angle) / (1 - cos_outer))^decay.
    ///
    /// The decay is usually 1. Godot 4 inverts it: here 0 is dark, and a large one is a hard cone.
    /// A cone of angle 0 gives 0.
    ///
    /// ```
    /// assert_eq!(rimlight::spot_godot3(0.75, 0.5, 2.0), 0.75);
    /// ```
    pub fn spot_godot3<R: Real>(cos_angle: R, cos_outer: R, decay: R) -> R {
        let inside = greater(cos_angle, cos_outer) & less(cos_outer, 1.0);
        let opening = max(1.0 - cos_outer, MIN_WIDTH);
        let off_axis = clamp((1.0 - cos_angle) / opening, GODOT_MIN_OFF_AXIS, 1.0);
        select(inside, saturate(1.0 - clamped_pow(off_axis, decay)), 0.0)
    }
);
