//! Fog, and other media that light passes through. A negative distance or density counts as 0.

use super::band::linearstep;
use crate::math::*;
use core::f32::consts::PI;

shader!(
    /// Far below height 0, fog stops getting denser at e to this power, where it is still finite.
    const FOG_MAX_EXPONENT: Constant = 40.0;

    /// The floor under an attenuation distance, which divides.
    const MIN_ATTENUATION_DISTANCE: Constant = 1e-12;

    /// Fog that grows evenly from `start` to `end`, as in Bevy and URP: `linearstep` of the distance.
    ///
    /// Like every fog it is a share, for mix(color, fog_color, share).
    ///
    /// ```
    /// assert_eq!(rimlight::fog_linear(24.0, 8.0, 72.0), 0.25);
    /// ```
    pub fn fog_linear<R: Real>(distance: R, start: R, end: R) -> R {
        linearstep(start, end, max(distance, 0.0))
    }

    /// Fog of one density everywhere: 1 - exp(-density * distance), as in Bevy, URP and Godot.
    ///
    /// ```
    /// assert!((rimlight::fog_exponential(100.0, 0.01) - 0.632).abs() < 1e-3);
    /// ```
    pub fn fog_exponential<R: Real>(distance: R, density: R) -> R {
        fog_opacity(max(density, 0.0) * max(distance, 0.0))
    }

    /// Fog that is clear nearby and soon thick: 1 - exp(-(density * distance)^2).
    ///
    /// It is Bevy's and URP's, and three.js's FogExp2.
    ///
    /// ```
    /// assert!((rimlight::fog_exponential_squared(10.0, 0.01) - 0.00995).abs() < 1e-5);
    /// ```
    pub fn fog_exponential_squared<R: Real>(distance: R, density: R) -> R {
        let depth = max(density, 0.0) * max(distance, 0.0);
        fog_opacity(depth * depth)
    }

    /// Fog that lies low: density * exp(-falloff * height), integrated along the ray from the eye.
    ///
    /// `direction_y` is the upward part of that ray's unit vector, which is -view.y. A falloff of 0
    /// gives `fog_exponential`. Godot's and three.js's height fogs do not integrate, and differ.
    ///
    /// ```
    /// use rimlight::fog_height;
    /// assert!(fog_height(100.0, 2.0, 0.5, 0.01, 0.1) < 0.3 * fog_height(100.0, 2.0, 0.0, 0.01, 0.1));
    /// ```
    pub fn fog_height<R: Real>(
        distance: R,
        eye_height: R,
        direction_y: R,
        density: R,
        falloff: R,
    ) -> R {
        let path = max(distance, 0.0);
        let thinning = max(falloff, 0.0);
        let rise = clamp(direction_y, -1.0, 1.0) * path;
        let lowest = eye_height + min(rise, 0.0);
        let densest = max(density, 0.0) * exp(min(-thinning * lowest, FOG_MAX_EXPONENT));
        fog_opacity(path * densest * fog_mean_decay(thinning * abs(rise)))
    }

    /// How much light haze scatters by an angle: the phase function of Henyey and Greenstein 1941.
    ///
    /// `cos_angle` is -dot(light, view). `anisotropy`, in [-0.99, 0.99], is positive for a glow
    /// round the light. The integral over the sphere is 1.
    ///
    /// ```
    /// use rimlight::henyey_greenstein;
    /// assert!((henyey_greenstein(0.3, 0.0) * 4.0 * std::f32::consts::PI - 1.0).abs() < 1e-6);
    /// assert!(henyey_greenstein(1.0, 0.8) > 3.5);
    /// ```
    pub fn henyey_greenstein<R: Real>(cos_angle: R, anisotropy: R) -> R {
        let c = clamp(cos_angle, -1.0, 1.0);
        let g = clamp(anisotropy, -0.99, 0.99);
        let forwards = 1.0 - g * c;
        /// 1 + g^2 - 2 g c, in a form that does not cancel at the peak.
        let d = forwards * forwards + g * g * (1.0 - c) * (1.0 + c);
        (1.0 - g) * (1.0 + g) / (4.0 * PI * d * sqrt(d))
    }

    /// What is left of white light after `distance` in tinted glass or water, as in KHR_materials_volume.
    ///
    /// It has `attenuation_color` after `attenuation_distance`. If that is 0 or less, the medium is
    /// clear, as in Khronos's renderer.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, transmittance};
    /// let deep = transmittance(4.0, Vec3::new(0.0, 0.5, 1.0), 2.0);
    /// assert!(deep.abs_diff_eq(Vec3::new(0.0, 0.25, 1.0), 1e-6));
    /// ```
    pub fn transmittance<V: Vector>(
        distance: V::Scalar,
        attenuation_color: V,
        attenuation_distance: V::Scalar,
    ) -> V {
        let depth = distance / max(attenuation_distance, MIN_ATTENUATION_DISTANCE);
        clamped_pow(
            saturate(attenuation_color),
            select(greater(attenuation_distance, 0.0), depth, 0.0),
        )
    }

    /// Internal: the share of light that an optical depth stops, by Beer and Lambert's law.
    fn fog_opacity<R: Real>(depth: R) -> R {
        saturate(1.0 - exp(-depth))
    }

    /// Internal: the mean of exp(-x) for x from 0 to k, which is (1 - exp(-k)) / k.
    fn fog_mean_decay<R: Real>(k: R) -> R {
        /// The quotient cancels below 1/4, where Taylor's series is within 5e-8.
        let x = min(k, 0.25);
        let high = 1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0));
        let series = 1.0 - x * (0.5 - x * (1.0 / 6.0 - x * high));
        select(less(k, 0.25), series, fog_opacity(max(k, 0.25)) / max(k, 0.25))
    }
);
