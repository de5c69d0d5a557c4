//! Light that arrives from all round. `roughness` is perceptual.

use super::roughness::MIN_ROUGHNESS;
use crate::math::*;
use glam::Vec3;

parameters! {
    /// The light round a point, as nine spherical harmonics of radiance in the order of three.js.
    pub struct LightProbe<V: Vector> {
        /// The part that is the same all round. A radiance of 1 is 2 sqrt(pi).
        pub sh0: V = Vec3::ZERO,
        /// The part that goes with y.
        pub sh1: V = Vec3::ZERO,
        /// The part that goes with z.
        pub sh2: V = Vec3::ZERO,
        /// The part that goes with x.
        pub sh3: V = Vec3::ZERO,
        /// The part that goes with x y.
        pub sh4: V = Vec3::ZERO,
        /// The part that goes with y z.
        pub sh5: V = Vec3::ZERO,
        /// The part that goes with 3 z^2 - 1.
        pub sh6: V = Vec3::ZERO,
        /// The part that goes with x z.
        pub sh7: V = Vec3::ZERO,
        /// The part that goes with x^2 - y^2.
        pub sh8: V = Vec3::ZERO,
    }
}

shader!(
    /// Keeps the gain finite for a lobe that reflects nothing.
    const MIN_SPECULAR_ALBEDO: Constant = 1e-4;

    /// The light that a probe sheds on a surface: Ramamoorthi and Hanrahan 2001, as in three.js.
    ///
    /// The result includes pi, so multiply it by albedo / pi. It is not clamped, and can be negative
    /// behind a strong light.
    ///
    /// ```
    /// # use rimlight::{LightProbe, glam::Vec3, sh_irradiance};
    /// let overcast = LightProbe::from_sky(1024, |_| Vec3::ONE);
    /// assert!((sh_irradiance(Vec3::Y, overcast).x - std::f32::consts::PI).abs() < 1e-3);
    /// ```
    pub fn sh_irradiance<V: Vector>(normal: V, probe: LightProbe<V>) -> V {
        let [x, y, z] = normal.to_array();
        let linear = y * probe.sh1 + z * probe.sh2 + x * probe.sh3;
        let mixed = x * y * probe.sh4 + y * z * probe.sh5 + x * z * probe.sh7;
        let zonal = (0.743125 * z * z - 0.247708) * probe.sh6;
        let sectoral = 0.429043 * (x * x - y * y) * probe.sh8;
        0.886227 * probe.sh0 + 1.023328 * linear + 0.858086 * mixed + zonal + sectoral
    }

    /// How much of its surroundings a surface mirrors, as a scale and a bias: f0 * x + f90 * y.
    ///
    /// This is the fit of Karis 2014, as in three.js r180. Neither part is clamped, and both can be
    /// a little below 0. `ggx_albedo` is nearer to `ggx`.
    ///
    /// ```
    /// # use rimlight::{environment_brdf, glam::Vec2};
    /// let fit: Vec2 = environment_brdf(0.7, 1.0);
    /// assert!((fit.x + fit.y - 0.45).abs() < 1e-6);
    /// ```
    pub fn environment_brdf<V: Vector2>(n_dot_v: V::Scalar, roughness: V::Scalar) -> V {
        let r = saturate(roughness);
        let gloss = 1.0 - r;
        let grazing = exp2(-9.28 * saturate(n_dot_v));
        let a = gloss * min(gloss * gloss, grazing) + 0.0425 - 0.0275 * r;
        V::new(1.04 - 0.572 * r - 1.04 * a, 1.04 * a + 0.022 * r - 0.04)
    }

    /// How much `ggx` reflects of even light from all round, as a scale and a bias: f0 * x + y.
    ///
    /// Pass both to `multiscatter_gain`. This is rimlight's own fit: from an n_dot_v of 0.1 up, the
    /// sum is within 1% at every roughness. The roughness is at least 0.045, as in `ggx`.
    ///
    /// ```
    /// # use rimlight::{ggx_albedo, glam::Vec2};
    /// let rough: Vec2 = ggx_albedo(1.0, 1.0);
    /// assert!((rough.x + rough.y - 0.31).abs() < 0.01);
    /// ```
    pub fn ggx_albedo<V: Vector2>(n_dot_v: V::Scalar, roughness: V::Scalar) -> V {
        let v = saturate(n_dot_v);
        let u = 1.0 - v;
        let r = clamp(roughness, MIN_ROUGHNESS, 1.0);
        let alpha = r * r;
        /// The light that leaves after one bounce, and the light that other facets stop.
        let kept = v * v * v + alpha * alpha * (1.985 * v + 1.086 * r);
        let shadowing = 0.7565 + alpha * alpha * (3.293 + 4.908 * v * v);
        let lost = alpha * v * (0.1186 * v * v + alpha * shadowing);
        /// How Schlick's term divides what is kept between f0 and 1.
        let face = v * (5.854 + 82.35 * v) + alpha * (12.98 + 309.5 * alpha);
        let edge = u * u * u * (1.0 + 20.57 * u * v + 11.51 * alpha);
        kept / (kept + lost) * V::new(face, edge) / (face + edge)
    }

    /// Gives a rough metal back the light that bounces between its facets. Multiply `ggx` by it.
    ///
    /// It is 1 + f0 (1 / (scale + bias) - 1), as in Filament and Bevy. With the scale and the bias of
    /// `ggx_albedo`, a white metal reflects all light, within 1% from an n_dot_v of 0.1 up. With those of `environment_brdf` it
    /// matches engines that use that fit, and reflects from 0.68 to 1.26 head-on.
    ///
    /// ```
    /// # use rimlight::{ggx_albedo, glam::{Vec2, Vec3}, multiscatter_gain};
    /// let albedo: Vec2 = ggx_albedo(1.0, 1.0);
    /// assert!(multiscatter_gain(Vec3::ONE, albedo.x, albedo.y).x > 3.0);
    /// ```
    pub fn multiscatter_gain<V: Vector>(f0: V, scale: V::Scalar, bias: V::Scalar) -> V {
        1.0 + f0 * (1.0 / max(scale + bias, MIN_SPECULAR_ALBEDO) - 1.0)
    }

    /// How much of a reflection is left in a crease, from its ambient `occlusion`, where 1 is open.
    ///
    /// It is from Lagarde and de Rousiers 2014, as in three.js. For Bevy's numbers, pass the square
    /// of the roughness.
    ///
    /// ```
    /// assert_eq!(rimlight::specular_occlusion(0.5, 1.0, 0.3), 1.0);
    /// assert!((rimlight::specular_occlusion(0.2, 0.5, 1.0) - 0.5).abs() < 1e-4);
    /// ```
    pub fn specular_occlusion<R: Real>(n_dot_v: R, occlusion: R, roughness: R) -> R {
        let open = saturate(occlusion);
        let exponent = exp2(-16.0 * saturate(roughness) - 1.0);
        saturate(clamped_pow(saturate(n_dot_v) + open, exponent) - 1.0 + open)
    }
);
