//! Baking a light probe.

use super::light::Light;
use crate::LightProbe;
use crate::math::{cos, sin, sqrt};
use core::f32::consts::{PI, TAU};
use core::ops::Add;
use glam::{DVec3, Vec3};

/// The golden angle, in turns of 2³².
const GOLDEN_ANGLE: u32 = 0x61c8_8647;

/// The nine spherical harmonics at a unit vector.
fn harmonics(direction: Vec3) -> [f32; 9] {
    let [x, y, z] = direction.to_array();
    [
        0.2820948,
        0.48860252 * y,
        0.48860252 * z,
        0.48860252 * x,
        1.0925485 * x * y,
        1.0925485 * y * z,
        0.31539157 * (3.0 * z * z - 1.0),
        1.0925485 * x * z,
        0.54627424 * (x * x - y * y),
    ]
}

impl LightProbe {
    /// The probe of what some lights deliver to a position.
    ///
    /// Its [`sh_irradiance`](crate::sh_irradiance()) is the sum of each light's colour, times its
    /// attenuation and [`lambert`](crate::lambert()). Nine numbers blur that, by up to a tenth of each light.
    ///
    /// ```
    /// use rimlight::{Light, LightProbe, glam::Vec3, sh_irradiance};
    ///
    /// let sun = Light::directional(Vec3::NEG_Y, Vec3::ONE);
    /// let sky = LightProbe::from_sky(1024, |direction| Vec3::new(0.2, 0.4, 0.8) * direction.y.max(0.0));
    /// let probe = sky + LightProbe::from_lights(Vec3::ZERO, &[sun]);
    /// assert!(sh_irradiance(Vec3::Y, probe).x > 10.0 * sh_irradiance(Vec3::NEG_Y, probe).x);
    /// ```
    #[must_use]
    pub fn from_lights(position: Vec3, lights: &[Light]) -> Self {
        let arriving = lights.iter().map(|light| light.at(position));
        Self::from_samples(arriving.map(|own| (own.direction, own.color * own.attenuation)))
    }

    /// The probe of a sky, which gives the radiance that arrives from each unit vector.
    ///
    /// The samples are spread evenly over the sphere. A thousand suit a smooth sky, and they would miss
    /// a sun: add that as a [light](Self::from_lights).
    #[must_use]
    pub fn from_sky(samples: u32, mut radiance: impl FnMut(Vec3) -> Vec3) -> Self {
        let solid_angle = 4.0 * PI / samples as f32;
        Self::from_samples((0..samples).map(|number| {
            let y = (1.0 - (2.0 * f64::from(number) + 1.0) / f64::from(samples)) as f32;
            let angle = number.wrapping_mul(GOLDEN_ANGLE) as f32 * (TAU / 4_294_967_296.0);
            let radius = sqrt(1.0 - y * y);
            let direction = Vec3::new(radius * cos(angle), y, radius * sin(angle));
            (direction, radiance(direction) * solid_angle)
        }))
    }

    /// The probe of samples of your own, such as a cube map's texels. Each is the unit vector towards
    /// it, and its radiance times the solid angle that it covers.
    #[must_use]
    pub fn from_samples(samples: impl IntoIterator<Item = (Vec3, Vec3)>) -> Self {
        // In f32, the last of a million texels would be rounded away.
        let mut sums = [DVec3::ZERO; 9];
        for (direction, light) in samples {
            for (sum, harmonic) in sums.iter_mut().zip(harmonics(direction)) {
                *sum += (light * harmonic).as_dvec3();
            }
        }
        sums.map(|sum| sum.as_vec3()).into()
    }

    /// The coefficients in order, as three.js's `SphericalHarmonics3` has them.
    #[must_use]
    pub const fn to_array(self) -> [Vec3; 9] {
        let Self { sh0, sh1, sh2, sh3, sh4, sh5, sh6, sh7, sh8 } = self;
        [sh0, sh1, sh2, sh3, sh4, sh5, sh6, sh7, sh8]
    }
}

impl From<[Vec3; 9]> for LightProbe {
    fn from([sh0, sh1, sh2, sh3, sh4, sh5, sh6, sh7, sh8]: [Vec3; 9]) -> Self {
        Self { sh0, sh1, sh2, sh3, sh4, sh5, sh6, sh7, sh8 }
    }
}

/// The light of both.
impl Add for LightProbe {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (own, other) = (self.to_array(), other.to_array());
        core::array::from_fn(|index| own[index] + other[index]).into()
    }
}
