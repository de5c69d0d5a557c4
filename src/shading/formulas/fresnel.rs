//! How much a surface reflects at an angle.

use crate::math::*;

/// The cosine of about 82 degrees, where a conductor differs most from Schlick's curve.
const COS_82: f32 = 1.0 / 7.0;

shader!(
    /// The floor under a sum of amplitudes that divides. It is reached only near an index of 0.
    const MIN_AMPLITUDE: Constant = 1e-20;

    /// The largest f0 that converts: 1 would need an infinite index.
    const MAX_F0: Constant = 0.99;

    /// 7^7 / 6^6, which scales c (1 - c)^6 to a peak of 1.
    const F82_SCALE: Constant = 823_543.0 / 46_656.0;

    /// Schlick's approximation of reflectance: f0 + (f90 - f0)(1 - cos)^5.
    ///
    /// `cos_theta` is dot(view, halfway) for a highlight and dot(normal, view) for a mirror. It
    /// is clamped to [0, 1].
    ///
    /// ```
    /// assert_eq!(rimlight::fresnel_schlick(1.0, 0.04, 1.0), 0.04);
    /// assert_eq!(rimlight::fresnel_schlick(0.0, 0.04, 1.0), 1.0);
    /// ```
    pub fn fresnel_schlick<R: Real>(cos_theta: R, f0: R, f90: R) -> R {
        mul_add(f90 - f0, schlick_weight(cos_theta), f0)
    }

    /// `fresnel_schlick` with a colour as f0.
    ///
    /// ```
    /// # use rimlight::{fresnel_schlick_rgb, glam::Vec3};
    /// let gold = Vec3::new(1.0, 0.77, 0.34);
    /// assert_eq!(fresnel_schlick_rgb(1.0, gold, 1.0), gold);
    /// ```
    pub fn fresnel_schlick_rgb<V: Vector>(cos_theta: V::Scalar, f0: V, f90: V::Scalar) -> V {
        mul_add(f90 - f0, schlick_weight(cos_theta), f0)
    }

    /// The exponential fit to Schlick's curve that three.js uses. Head-on it is not quite f0.
    ///
    /// ```
    /// assert!((rimlight::fresnel_schlick_exp2(1.0, 0.04, 1.0) - 0.04016).abs() < 1e-5);
    /// ```
    pub fn fresnel_schlick_exp2<R: Real>(cos_theta: R, f0: R, f90: R) -> R {
        let c = saturate(cos_theta);
        mix(f0, f90, exp2((-5.55473 * c - 6.98316) * c))
    }

    /// The exact reflectance of glass or water, for unpolarised light.
    ///
    /// `eta` is the far index of refraction over the near one. A negative `cos_theta` comes from
    /// the far side. Total internal reflection gives 1, as does eta = 0; eta = 1 gives 0.
    ///
    /// ```
    /// assert!((rimlight::fresnel_dielectric(1.0, 1.5) - 0.04).abs() < 1e-7);
    /// assert_eq!(rimlight::fresnel_dielectric(-0.5, 1.5), 1.0);
    /// ```
    pub fn fresnel_dielectric<R: Real>(cos_theta: R, eta: R) -> R {
        let c = min(abs(cos_theta), 1.0);
        let from_inside = less(cos_theta, 0.0);
        let n1 = select(from_inside, max(eta, 0.0), 1.0);
        let n2 = select(from_inside, 1.0, max(eta, 0.0));
        /// By Snell's law, g is n2 times the cosine of the refracted ray.
        let g_squared = (n2 - n1) * (n2 + n1) + (n1 * c) * (n1 * c);
        let g = sqrt(max(g_squared, MIN_SQUARE));
        let partial = 0.5 * (reflected(n1 * c, g) + reflected(n2 * n2 * c, n1 * g));
        let total = at_most(g_squared, 0.0) | at_most(eta, 0.0);
        select(equal(eta, 1.0), 0.0, select(total, 1.0, partial))
    }

    /// The exact reflectance of a metal with the complex index eta + ik, for unpolarised light.
    ///
    /// It dips before it rises towards grazing. The index 1 + 0i gives 0, and the index 0 gives 1.
    ///
    /// ```
    /// let aluminium = rimlight::fresnel_conductor(1.0, 0.96, 6.69);
    /// assert!((aluminium - 0.921).abs() < 1e-3);
    /// ```
    pub fn fresnel_conductor<R: Real>(cos_theta: R, eta: R, k: R) -> R {
        let c = saturate(cos_theta);
        let n = max(eta, 0.0);
        let kappa = max(k, 0.0);
        let sin_squared = (1.0 - c) * (1.0 + c);
        /// a + ib is the root of u + iv, taken in a way that never cancels.
        let u = (n - 1.0) * (n + 1.0) + c * c - kappa * kappa;
        let v = 2.0 * n * kappa;
        let modulus = sqrt(max(u * u + v * v, MIN_SQUARE));
        let lesser = 0.5 * v * v / (modulus + abs(u));
        let a = sqrt(max(lesser + max(u, 0.0), MIN_SQUARE));
        let b_squared = lesser + max(-u, 0.0);
        let s_polarized = reflected_complex(a, c, b_squared);
        let p_over_s = reflected_complex(a * c, sin_squared, b_squared * c * c);
        let no_boundary = equal(n, 1.0) & equal(kappa, 0.0);
        select(no_boundary, 0.0, 0.5 * s_polarized * (1.0 + p_over_s))
    }

    /// `fresnel_conductor` for each channel.
    ///
    /// ```
    /// # use rimlight::{fresnel_conductor_rgb, glam::Vec3};
    /// let gold = fresnel_conductor_rgb(1.0, Vec3::new(0.18, 0.42, 1.37), Vec3::new(3.42, 2.35, 1.77));
    /// assert!(gold.x > gold.y && gold.y > gold.z);
    /// ```
    pub fn fresnel_conductor_rgb<V: Vector>(cos_theta: V::Scalar, eta: V, k: V) -> V {
        let red = fresnel_conductor(cos_theta, eta.x(), k.x());
        let green = fresnel_conductor(cos_theta, eta.y(), k.y());
        let blue = fresnel_conductor(cos_theta, eta.z(), k.z());
        V::new(red, green, blue)
    }

    /// OpenPBR's metal: Schlick's curve, scaled by `tint` at about 82 degrees.
    ///
    /// The floor at 0 is rimlight's: the original reaches -0.112.
    ///
    /// ```
    /// # use rimlight::{fresnel_f82, fresnel_schlick};
    /// assert_eq!(fresnel_f82(0.3, 0.9, 1.0), fresnel_schlick(0.3, 0.9, 1.0));
    /// ```
    pub fn fresnel_f82<R: Real>(cos_theta: R, f0: R, tint: R) -> R {
        let c = saturate(cos_theta);
        /// The dip peaks at c = 1/7, which is about 82 degrees.
        let dip = F82_SCALE * c * (1.0 - c) * schlick_weight(c);
        let at_peak = fresnel_schlick(COS_82, f0, 1.0);
        max(fresnel_schlick(c, f0, 1.0) - dip * at_peak * (1.0 - tint), 0.0)
    }

    /// `fresnel_f82` for each channel.
    ///
    /// ```
    /// # use rimlight::{fresnel_f82_rgb, glam::Vec3};
    /// let copper = Vec3::new(0.93, 0.62, 0.52);
    /// assert_eq!(fresnel_f82_rgb(1.0, copper, Vec3::splat(0.95)), copper);
    /// ```
    pub fn fresnel_f82_rgb<V: Vector>(cos_theta: V::Scalar, f0: V, tint: V) -> V {
        let red = fresnel_f82(cos_theta, f0.x(), tint.x());
        let green = fresnel_f82(cos_theta, f0.y(), tint.y());
        let blue = fresnel_f82(cos_theta, f0.z(), tint.z());
        V::new(red, green, blue)
    }

    /// The head-on reflectance of a dielectric in air: ((ior - 1) / (ior + 1))^2.
    ///
    /// ```
    /// assert!((rimlight::f0_from_ior(1.5) - 0.04).abs() < 1e-7);
    /// ```
    pub fn f0_from_ior<R: Real>(ior: R) -> R {
        reflected(max(ior, 0.0), 1.0)
    }

    /// The index of refraction, from 1 up, that has this head-on reflectance. f0 is in [0, 0.99].
    ///
    /// ```
    /// assert!((rimlight::ior_from_f0(0.04) - 1.5).abs() < 1e-6);
    /// ```
    pub fn ior_from_f0<R: Real>(f0: R) -> R {
        let amplitude = sqrt(clamp(f0, MIN_SQUARE, MAX_F0));
        (1.0 + amplitude) / (1.0 - amplitude)
    }

    /// Internal: (1 - cos)^5.
    pub(crate) fn schlick_weight<R: Real>(cos_theta: R) -> R {
        let m = saturate(1.0 - cos_theta);
        let m2 = m * m;
        m2 * m2 * m
    }

    /// Internal: the share of power reflected between two admittances, ((a - b) / (a + b))^2.
    fn reflected<R: Real>(a: R, b: R) -> R {
        let amplitude = saturate(abs(a - b) / max(a + b, MIN_AMPLITUDE));
        amplitude * amplitude
    }

    /// Internal: the same where one has an imaginary part, given as its square.
    fn reflected_complex<R: Real>(a: R, b: R, imaginary_squared: R) -> R {
        let away = (a - b) * (a - b) + imaginary_squared;
        let toward = (a + b) * (a + b) + imaginary_squared;
        saturate(away / max(toward, MIN_SQUARE))
    }
);
