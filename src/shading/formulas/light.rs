//! What a light sends to a point: one struct and one function for each kind of light.

use super::attenuation::*;
use super::code;
use super::cone::*;
use super::geometry::safe_normalize;
use crate::math::*;
use glam::Vec3;

parameters! {
    /// The light that arrives at a point, in the terms that the shading models take.
    pub struct Incident<V: Vector> {
        /// The unit vector from the surface to the light.
        pub direction: V = Vec3::Z,
        /// The light's colour times its intensity.
        pub color: V = Vec3::ONE,
        /// The falloff times the cone. It exceeds 1 near the light.
        pub attenuation: V::Scalar = 1.0,
    }
}

parameters! {
    /// A light so far away that it is the same everywhere, like the sun.
    pub struct DirectionalLight<V: Vector> {
        /// The way that the light travels. It need not be a unit vector.
        pub direction: V = Vec3::NEG_Z,
        /// Its colour times its intensity.
        pub color: V = Vec3::ONE,
    }
}

parameters! {
    /// A light that shines from a point in all directions.
    pub struct PointLight<V: Vector> {
        /// Where it is.
        pub position: V = Vec3::ZERO,
        /// Its colour times its intensity.
        pub color: V = Vec3::ONE,
        /// Which attenuation function it has: 0 inverse_square, 1 polynomial, 2 windowed, 3 gltf,
        /// 4 urp, 5 threejs, 6 godot, 7 godot3, 8 threejs_legacy or 9 unity_quadratic. With any
        /// other number the light is off.
        #[load = "super::saved::falloff"]
        pub falloff: V::Scalar = code::GLTF,
        /// The range, for falloffs 2 to 9. Above 1e12, even if infinite, it counts as 1e12.
        #[load = "super::saved::range"]
        pub range: V::Scalar = UNLIMITED_RANGE,
        /// The decay, for falloffs 5 to 8.
        pub decay: V::Scalar = 2.0,
        /// The constant, linear and quadratic coefficients, for falloff 1.
        pub polynomial: V = Vec3::X,
    }
}

parameters! {
    /// A point light narrowed to a cone.
    pub struct SpotLight<V: Vector> {
        /// Its position, colour and falloff.
        pub bulb: PointLight<V> = PointLight::DEFAULT,
        /// Its axis, the way that the light travels. It need not be a unit vector.
        pub direction: V = Vec3::NEG_Z,
        /// Which spot function it has: 0 gltf, 1 bevy, 2 threejs, 3 godot, 4 opengl or 5 godot3.
        /// With any other number the light is off.
        #[load = "super::saved::cone"]
        pub cone: V::Scalar = code::CONE_GLTF,
        /// The cosine of the inner half-angle, for cones 0 to 2.
        pub cos_inner: V::Scalar = 1.0,
        /// The cosine of the outer half-angle, which for cone 4 is the cutoff.
        pub cos_outer: V::Scalar = core::f32::consts::FRAC_1_SQRT_2,
        /// The decay for cones 3 and 5, and the exponent for cone 4.
        pub cone_decay: V::Scalar = 1.0,
    }
}

shader!(
    /// What a directional light sends to any point.
    ///
    /// ```
    /// # use rimlight::{DirectionalLight, directional_light, glam::Vec3};
    /// let noon = DirectionalLight { direction: Vec3::NEG_Y, color: Vec3::ONE };
    /// assert_eq!(directional_light(noon).direction, Vec3::Y);
    /// ```
    pub fn directional_light<V: Vector>(light: DirectionalLight<V>) -> Incident<V> {
        Incident {
            direction: -safe_normalize(light.direction),
            color: light.color,
            attenuation: light.lift(1.0),
        }
    }

    /// What a point light sends to `surface`. At the light itself the direction is zero.
    ///
    /// ```
    /// # use rimlight::{Falloff, PointLight, glam::Vec3, point_light};
    /// let bulb = PointLight::new(Vec3::Y * 2.0, Vec3::ONE, Falloff::InverseSquare);
    /// assert_eq!(point_light(Vec3::ZERO, bulb).attenuation, 0.25);
    /// ```
    pub fn point_light<V: Vector>(surface: V, light: PointLight<V>) -> Incident<V> {
        let to_light = light.position - surface;
        let distance = sqrt(max(dot(to_light, to_light), MIN_SQUARE));
        Incident {
            direction: to_light * (1.0 / distance),
            color: light.color,
            attenuation: light_falloff(distance, light),
        }
    }

    /// What a spot light sends to `surface`.
    ///
    /// ```
    /// # use rimlight::{SpotLight, glam::Vec3, spot_light};
    /// let torch = SpotLight::default();
    /// assert_eq!(spot_light(Vec3::NEG_Z * 2.0, torch).attenuation, 0.25);
    /// assert_eq!(spot_light(Vec3::X, torch).attenuation, 0.0);
    /// ```
    pub fn spot_light<V: Vector>(surface: V, light: SpotLight<V>) -> Incident<V> {
        let bulb = point_light(surface, light.bulb);
        let cone = light_cone(bulb.direction, light);
        Incident { attenuation: bulb.attenuation * cone, ..bulb }
    }

    /// Internal: the light's falloff at a distance.
    pub(crate) fn light_falloff<V: Vector>(distance: V::Scalar, light: PointLight<V>) -> V::Scalar {
        let PointLight { falloff, decay, polynomial: k, .. } = light;
        let range = min(light.range, UNLIMITED_RANGE);
        cases!(falloff {
            code::INVERSE_SQUARE => attenuation_inverse_square(distance),
            code::POLYNOMIAL => attenuation_polynomial(distance, k.x(), k.y(), k.z()),
            code::WINDOWED => attenuation_windowed(distance, range),
            code::GLTF => attenuation_gltf(distance, range),
            code::URP => attenuation_urp(distance, range),
            code::THREEJS => attenuation_threejs(distance, range, decay),
            code::GODOT => attenuation_godot(distance, range, decay),
            code::GODOT3 => attenuation_godot3(distance, range, decay),
            code::THREEJS_LEGACY => attenuation_threejs_legacy(distance, range, decay),
            code::UNITY_QUADRATIC => attenuation_unity_quadratic(distance, range),
        })
    }

    /// Internal: the light's cone, seen from a surface.
    pub(crate) fn light_cone<V: Vector>(to_light: V, light: SpotLight<V>) -> V::Scalar {
        cone_at(-dot(to_light, safe_normalize(light.direction)), light)
    }

    /// Internal: the light's cone, at the cosine of an angle from its axis.
    pub(crate) fn cone_at<V: Vector>(cos_angle: V::Scalar, light: SpotLight<V>) -> V::Scalar {
        let SpotLight { cone, cos_inner, cos_outer, .. } = light;
        cases!(cone {
            code::CONE_GLTF => spot_gltf(cos_angle, cos_inner, cos_outer),
            code::CONE_BEVY => spot_bevy(cos_angle, cos_inner, cos_outer),
            code::CONE_THREEJS => spot_threejs(cos_angle, cos_inner, cos_outer),
            code::CONE_GODOT => spot_godot(cos_angle, cos_outer, light.cone_decay),
            code::CONE_OPENGL => spot_opengl(cos_angle, cos_outer, light.cone_decay),
            code::CONE_GODOT3 => spot_godot3(cos_angle, cos_outer, light.cone_decay),
        })
    }
);
