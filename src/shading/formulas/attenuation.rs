//! How light fades with distance, as each engine has it.

use crate::math::*;

/// The range of a light that has none, as glTF allows.
pub const UNLIMITED_RANGE: f32 = 1e12;

shader!(
    /// (1 cm)^2. Closer than that, an inverse square stops growing.
    pub(crate) const MIN_DISTANCE_SQUARED: Constant = 1e-4;

    /// glTF states no floor. This one, (0.1 mm)^2, keeps its numbers wherever a scene can tell.
    pub(crate) const GLTF_MIN_DISTANCE_SQUARED: Constant = 1e-8;

    /// The smallest normal half float, 2^-14, which is URP's floor.
    pub(crate) const URP_MIN_DISTANCE_SQUARED: Constant = 1.0 / 16_384.0;

    /// URP's floor under a distance, 2^-7.
    const URP_MIN_DISTANCE: Constant = 1.0 / 128.0;

    /// The reach of a light whose range is 0 or less. Even a negative distance is past it.
    const NOWHERE: Constant = -1e12;

    /// three.js's ceiling on a falloff.
    pub(crate) const THREEJS_MAX: Constant = 100.0;

    /// Godot's floor under the logarithm of a distance.
    const GODOT_MIN_DISTANCE: Constant = 1e-4;

    /// The ceiling of every falloff, so that a product with a colour stays finite.
    const MAX_ATTENUATION: Constant = 1e12;

    /// The physical falloff, 1 / distance^2, which stops growing within 0.01.
    ///
    /// ```
    /// assert_eq!(rimlight::attenuation_inverse_square(2.0), 0.25);
    /// ```
    pub fn attenuation_inverse_square<R: Real>(distance: R) -> R {
        let d = max(distance, 0.0);
        1.0 / max(d * d, MIN_DISTANCE_SQUARED)
    }

    /// Fixed-function OpenGL's falloff: 1 / (constant + linear d + quadratic d^2), at most 1e4.
    ///
    /// ```
    /// assert_eq!(rimlight::attenuation_polynomial(2.0, 1.0, 0.5, 0.5), 0.25);
    /// ```
    pub fn attenuation_polynomial<R: Real>(distance: R, constant: R, linear: R, quadratic: R) -> R {
        let d = max(distance, 0.0);
        1.0 / max(constant + linear * d + quadratic * d * d, MIN_DISTANCE_SQUARED)
    }

    /// Bevy's and Filament's falloff: (1 - (d / range)^4)^2 / d^2, and 0 from the range on.
    ///
    /// ```
    /// assert!((rimlight::attenuation_windowed(9.0, 10.0) - 0.00146009).abs() < 1e-8);
    /// ```
    pub fn attenuation_windowed<R: Real>(distance: R, range: R) -> R {
        let d = max(distance, 0.0);
        let window = range_window(d, range);
        window * window / max(d * d, MIN_DISTANCE_SQUARED)
    }

    /// The falloff of glTF's KHR_lights_punctual: (1 - (d / range)^4) / d^2, and 0 from the range
    /// on. For a light with no range pass `UNLIMITED_RANGE`, 1e12.
    ///
    /// This is the specification's curve. three.js, Bevy and Babylon.js draw a glTF light with the
    /// window squared, as in `attenuation_windowed`.
    ///
    /// ```
    /// assert!((rimlight::attenuation_gltf(9.0, 10.0) - 0.00424568).abs() < 1e-8);
    /// ```
    pub fn attenuation_gltf<R: Real>(distance: R, range: R) -> R {
        let d = max(distance, 0.0);
        range_window(d, range) / max(d * d, GLTF_MIN_DISTANCE_SQUARED)
    }

    /// Unity URP's falloff. It is `attenuation_windowed` but for its floors, within 0.01 of the
    /// light.
    ///
    /// This is URP's default mode since Unity 2022. Before 2022.2, mobile and Switch builds
    /// faded another way.
    ///
    /// ```
    /// assert!((rimlight::attenuation_urp(9.0, 10.0) - 0.00146009).abs() < 1e-8);
    /// ```
    pub fn attenuation_urp<R: Real>(distance: R, range: R) -> R {
        let d = max(distance, URP_MIN_DISTANCE);
        let squared = d * d;
        let scale = 1.0 / max(range * range, MIN_DISTANCE_SQUARED);
        let reach = select(greater(range, 0.0), range, NOWHERE);
        let ratio = select(less(distance, reach), squared * scale, 1.0);
        let window = mul_add(-ratio, ratio, 1.0);
        window * window / squared
    }

    /// three.js's falloff: (1 - (d / range)^4)^2 * min(d^-decay, 100). Its usual decay is 2.
    ///
    /// In three.js alone, a range of 0 is unlimited. The decay may be negative.
    ///
    /// ```
    /// assert_eq!(rimlight::attenuation_threejs(2.0, 0.0, 2.0), 0.25);
    /// ```
    pub fn attenuation_threejs<R: Real>(distance: R, range: R, decay: R) -> R {
        let d = max(distance, 0.0);
        let window = select(greater(range, 0.0), range_window(d, range), 1.0);
        let power = clamped_pow(d, abs(decay));
        let falloff = select(less(decay, 0.0), power, 1.0 / max(power, MIN_WIDTH));
        window * window * min(falloff, THREEJS_MAX)
    }

    /// Godot 4's falloff: (1 - (d / range)^4)^2 * d^-decay, and 0 from the range on.
    ///
    /// The decay is the light's "attenuation", usually 1, and may be negative. Results stop at
    /// 1e12.
    ///
    /// ```
    /// assert!((rimlight::attenuation_godot(9.0, 10.0, 1.0) - 0.0131408).abs() < 1e-7);
    /// ```
    pub fn attenuation_godot<R: Real>(distance: R, range: R, decay: R) -> R {
        let window = range_window(max(distance, 0.0), range);
        let exponent = -decay * log2(max(distance, GODOT_MIN_DISTANCE));
        /// A steep decay would overflow, and turn black.
        let falloff = exp2(min(exponent, MAX_EXPONENT));
        min(window * window * falloff, MAX_ATTENUATION)
    }

    /// Godot 3's falloff: (1 - d / range)^decay, and 0 from the range on, even at decay 0.
    ///
    /// ```
    /// assert_eq!(rimlight::attenuation_godot3(5.0, 10.0, 2.0), 0.25);
    /// ```
    pub fn attenuation_godot3<R: Real>(distance: R, range: R, decay: R) -> R {
        let d = max(distance, 0.0);
        /// An infinite range would be divided by itself.
        let end = min(range, UNLIMITED_RANGE);
        let remaining = saturate((end - d) / max(end, MIN_WIDTH));
        select(less(d, end), clamped_pow(remaining, decay), 0.0)
    }

    /// three.js's falloff with `useLegacyLights`, the default in r150: (1 - d / range)^decay.
    ///
    /// Its usual decay is 2. If the range or the decay is 0 or less, the result is 1 at every
    /// distance, beyond the range too. That mode also multiplies intensities by pi.
    ///
    /// ```
    /// assert_eq!(rimlight::attenuation_threejs_legacy(5.0, 10.0, 2.0), 0.25);
    /// assert_eq!(rimlight::attenuation_threejs_legacy(50.0, 10.0, 0.0), 1.0);
    /// ```
    pub fn attenuation_threejs_legacy<R: Real>(distance: R, range: R, decay: R) -> R {
        let fades = greater(range, 0.0) & greater(decay, 0.0);
        select(fades, attenuation_godot3(distance, range, decay), 1.0)
    }

    /// The Quadratic falloff of Unity URP, its match for the Built-in pipeline: 1 / (1 + 25 x),
    /// with x = (d / range)^2.
    ///
    /// It is at most 1, and fades from 0.8 of the range to 0 at the range.
    ///
    /// ```
    /// assert!((rimlight::attenuation_unity_quadratic(9.0, 10.0) - 0.0248366).abs() < 1e-7);
    /// ```
    pub fn attenuation_unity_quadratic<R: Real>(distance: R, range: R) -> R {
        let d = max(distance, 0.0);
        let d_squared = max(d * d, URP_MIN_DISTANCE_SQUARED);
        let x = saturate(d_squared * (1.0 / max(range * range, MIN_DISTANCE_SQUARED)));
        let fade = saturate((1.0 - x) * (1.0 / 0.36));
        select(less(d, range), fade / (1.0 + 25.0 * x), 0.0)
    }

    /// Internal: 1 - (d / range)^4 inside the range, and exactly 0 from it on.
    fn range_window<R: Real>(d: R, range: R) -> R {
        let ratio = min(d * (1.0 / max(range, MIN_WIDTH)), 1.0);
        let squared = ratio * ratio;
        select(less(d, range), mul_add(-squared, squared, 1.0), 0.0)
    }
);
