//! Light on the silhouette: what tutorials call "fresnel".

use super::band::band;
use super::geometry::safe_normalize;
use crate::math::*;

shader!(
    /// Brightens the silhouette: (1 - n.v)^power. A larger power is a thinner rim.
    ///
    /// It is 1 on back faces, and everywhere at power 0.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, rim};
    /// assert_eq!(rim(Vec3::Z, Vec3::X, 3.0), 1.0);
    /// assert_eq!(rim(Vec3::Z, Vec3::Z, 3.0), 0.0);
    /// ```
    pub fn rim<V: Vector>(normal: V, view: V, power: V::Scalar) -> V::Scalar {
        let facing = max(dot(normal, view), 0.0);
        clamped_pow(1.0 - facing, power)
    }

    /// A rim that treats back faces like front faces: (1 - |n.v|)^power.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, rim_two_sided};
    /// assert_eq!(rim_two_sided(Vec3::NEG_Z, Vec3::Z, 3.0), 0.0);
    /// ```
    pub fn rim_two_sided<V: Vector>(normal: V, view: V, power: V::Scalar) -> V::Scalar {
        let facing = abs(dot(normal, view));
        clamped_pow(1.0 - facing, power)
    }

    /// MToon's rim, which `lift` spreads inwards: saturate(1 - n.v + lift)^power.
    ///
    /// Power 0 gives 1 also head-on, where the specification's sample code gives 0.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, rim_lifted};
    /// assert_eq!(rim_lifted(Vec3::Z, Vec3::Z, 2.0, 0.5), 0.25);
    /// ```
    pub fn rim_lifted<V: Vector>(
        normal: V,
        view: V,
        power: V::Scalar,
        lift: V::Scalar,
    ) -> V::Scalar {
        clamped_pow(saturate(1.0 - dot(normal, view) + lift), power)
    }

    /// GDQuest's banding of a rim value, from a hard edge at 0.4 to a soft one from 0.2 to 0.7.
    ///
    /// The softness is in [0, 1]. The result jumps by 1 - softness at 0.4.
    ///
    /// ```
    /// assert_eq!(rimlight::rim_band(0.45, 0.0), 1.0);
    /// ```
    pub fn rim_band<R: Real>(value: R, softness: R) -> R {
        mix(step(0.4, value), smoothstep(0.2, 0.7, value), saturate(softness))
    }

    /// A glow around an object, as a gameplay cue. The normal need not be a unit vector.
    ///
    /// Power 2 and brightness 1 are a good start. Feed `pulse` to the power to make it throb.
    ///
    /// An orthographic camera sees every point from one direction. For it, pass zero as `position`
    /// and the direction towards the viewer as `camera`.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, rim_glow};
    /// let (red, camera) = (Vec3::X, Vec3::new(0.0, 0.0, 5.0));
    /// assert_eq!(rim_glow(red, Vec3::ZERO, Vec3::Y, camera, 2.0, 1.0), red);
    /// ```
    pub fn rim_glow<V: Vector>(
        color: V,
        position: V,
        normal: V,
        camera: V,
        power: V::Scalar,
        brightness: V::Scalar,
    ) -> V {
        let view = safe_normalize(camera - position);
        color * (brightness * rim_two_sided(safe_normalize(normal), view, power))
    }

    /// A bouncing wave: peak * |sin(rate * time)|.
    ///
    /// As a rim's power, `pulse(time, 5, 8)` flashes the whole object each time it passes 0.
    ///
    /// Wrap the time at a multiple of pi / rate, in double precision, before it gets here. After a
    /// day, an f32 of seconds moves in steps of 8 ms, and the wave stutters.
    ///
    /// ```
    /// assert_eq!(rimlight::pulse(0.0, 5.0, 8.0), 0.0);
    /// assert!(rimlight::pulse(0.314, 5.0, 8.0) > 7.99);
    /// ```
    pub fn pulse<R: Real>(time: R, rate: R, peak: R) -> R {
        peak * abs(sin(rate * time))
    }

    /// GDQuest's ink line on the silhouette: 0 is ink and 1 is surface.
    ///
    /// The line thins as the `key` light, in [0, 1], grows. Size 0 draws none.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, outline};
    /// assert_eq!(outline(Vec3::X, Vec3::Z, 0.5, 0.0), 0.0);
    /// assert_eq!(outline(Vec3::Z, Vec3::Z, 0.5, 0.0), 1.0);
    /// ```
    pub fn outline<V: Vector>(normal: V, view: V, size: V::Scalar, key: V::Scalar) -> V::Scalar {
        let facing = saturate(dot(normal, view));
        smoothstep(0.45, 0.47, clamped_pow(facing, size * (1.0 - saturate(key))))
    }

    /// A rim of even width, where the depth buffer jumps: band(neighbour_depth - depth, threshold,
    /// softness).
    ///
    /// The depths are linear, from the eye, and not clamped. Take the neighbour a few pixels along
    /// the view-space normal. The threshold is usually 0.15 and the softness 0.06.
    ///
    /// ```
    /// assert_eq!([2.0, 9.0].map(|beside| rimlight::depth_rim(2.0, beside, 0.15, 0.06)), [0.0, 1.0]);
    /// ```
    pub fn depth_rim<R: Real>(depth: R, neighbour_depth: R, threshold: R, softness: R) -> R {
        band(neighbour_depth - depth, threshold, softness)
    }
);
