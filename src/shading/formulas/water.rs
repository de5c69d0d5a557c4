//! Gerstner's waves. y is up, and `uv` is the x and z of a point of the water at rest.

use crate::math::{internal::Primitives, *};
use core::f32::consts::TAU;
use glam::Vec2;

parameters! {
    /// One wave of a sea, with the parameters of `gerstner_offset`.
    pub struct GerstnerWave<V: Vector2> {
        /// The x and z of the way that it travels, at any length.
        pub direction: V = Vec2::X,
        /// The distance from a crest to the next.
        pub wavelength: V::Scalar = 10.0,
        /// In [0, 1]: from flat water to sharp crests. Those of a sea should add up to less than 1.
        pub steepness: V::Scalar = 0.5,
        /// How fast its crests move. In deep water that is sqrt(9.8 wavelength / 2 pi) m/s.
        pub speed: V::Scalar = 4.0,
    }
}

shader!(
    /// Internal: what follows from a wave's parameters, for all points and times.
    struct GerstnerOrbit<V: Vector2> {
        /// The wave's direction at a length of 1, or zero for zero.
        heading: V,
        /// The heading, times the radians for each unit of distance.
        wave_vector: V,
        /// Radians for each unit of time.
        frequency: V::Scalar,
        /// In [0, 1].
        steepness: V::Scalar,
        /// Of the circle that each point goes round.
        radius: V::Scalar,
    }

    /// The floor under a wavelength, which divides.
    const MIN_WAVELENGTH: Constant = 1e-4;

    /// Keeps the water's normal from vanishing on a sharp crest, and from pointing down on a folded
    /// one.
    const MIN_WATER_NORMAL_Y: Constant = 1e-4;

    /// How far one wave moves the water that rests at `uv`. Add it to (uv.x, 0, uv.y).
    ///
    /// This is Gerstner's wave, with the parameters of Jasper Flick's "Waves". Each point goes round
    /// an upright circle, whose radius is steepness * wavelength / 2 pi. A zero direction bobs the
    /// whole plane.
    ///
    /// ```
    /// # use rimlight::{gerstner_offset, glam::Vec2};
    /// let crest = gerstner_offset(Vec2::new(2.5, 0.0), 0.0, Vec2::X, 10.0, 0.5, 4.0);
    /// assert!((crest.y - 0.796).abs() < 1e-3);
    /// ```
    pub fn gerstner_offset<V: Vector2>(
        uv: V,
        time: V::Scalar,
        direction: V,
        wavelength: V::Scalar,
        steepness: V::Scalar,
        speed: V::Scalar,
    ) -> V::Vec3 {
        let orbit = gerstner_orbit(GerstnerWave { direction, wavelength, steepness, speed });
        add_orbit(V::Vec3::splat(uv.lift(0.0)), uv, time, orbit)
    }

    /// The normal of one wave, at the point that `gerstner_offset` has moved from `uv`.
    ///
    /// ```
    /// # use rimlight::{gerstner_normal, glam::{Vec2, Vec3}};
    /// let crest = gerstner_normal(Vec2::new(2.5, 0.0), 0.0, Vec2::X, 10.0, 0.5, 4.0);
    /// assert!(crest.abs_diff_eq(Vec3::Y, 1e-6));
    /// ```
    pub fn gerstner_normal<V: Vector2>(
        uv: V,
        time: V::Scalar,
        direction: V,
        wavelength: V::Scalar,
        steepness: V::Scalar,
        speed: V::Scalar,
    ) -> V::Vec3 {
        let orbit = gerstner_orbit(GerstnerWave { direction, wavelength, steepness, speed });
        let phase = orbit_phase(uv, time, orbit);
        let (sine, cosine) = sin_cos(phase);
        let slope = orbit.heading * (orbit.steepness * cosine);
        water_normal(V::Vec3::new(-slope.x(), 1.0 - orbit.steepness * sine, -slope.y()))
    }

    /// How far a sea moves the water that rests at `uv`: the sum of `gerstner_offset` for the first
    /// `count` of its waves.
    ///
    /// The other waves have no effect, whatever they hold. Crests can fold over if the steepnesses
    /// add up to more than 1.
    ///
    /// ```
    /// # use rimlight::{GerstnerWave, glam::Vec2, waves_offset};
    /// let waves = [GerstnerWave { steepness: 0.25, ..GerstnerWave::DEFAULT }; 8];
    /// assert!((waves_offset(Vec2::new(2.5, 0.0), 0.0, waves, 2).y - 0.796).abs() < 1e-3);
    /// ```
    pub fn waves_offset<V: Vector2>(
        uv: V,
        time: V::Scalar,
        waves: [GerstnerWave<V>; 8],
        count: Uint<V::Scalar>,
    ) -> V::Vec3 {
        let mut offset = V::Vec3::splat(uv.lift(0.0));
        for i in up_to(count, 8) {
            offset = add_orbit(offset, uv, time, orbit_at(&waves, i));
        }
        offset
    }

    /// The normal of a sea, at the point that `waves_offset` has moved from `uv`.
    ///
    /// Normals do not add up, so this is the cross product of the summed tangents.
    ///
    /// ```
    /// # use rimlight::{GerstnerWave, glam::{Vec2, Vec3}, waves_normal};
    /// assert_eq!(waves_normal(Vec2::ZERO, 0.0, [GerstnerWave::DEFAULT; 8], 0), Vec3::Y);
    /// ```
    pub fn waves_normal<V: Vector2>(
        uv: V,
        time: V::Scalar,
        waves: [GerstnerWave<V>; 8],
        count: Uint<V::Scalar>,
    ) -> V::Vec3 {
        let mut tangent_x = V::Vec3::new(uv.lift(1.0), 0.0, 0.0);
        let mut tangent_z = V::Vec3::new(0.0, 0.0, uv.lift(1.0));
        for i in up_to(count, 8) {
            let orbit = orbit_at(&waves, i);
            let phase = orbit_phase(uv, time, orbit);
            let (sine, cosine) = sin_cos(phase);
            let along = -orbit.heading * sine;
            /// How the wave's offset changes along its heading.
            let change = orbit.steepness * V::Vec3::new(along.x(), cosine, along.y());
            tangent_x += orbit.heading.x() * change;
            tangent_z += orbit.heading.y() * change;
        }
        water_normal(cross(tangent_z, tangent_x))
    }

    /// The resting point of the water that a sea has carried to the x and z of `position`.
    ///
    /// Pass it to `waves_normal` to tilt a boat. Each of up to 16 `iterations` multiplies its error
    /// by the sum of the steepnesses or less, and 4 are usually enough.
    ///
    /// ```
    /// # use rimlight::{GerstnerWave, glam::{Vec2, Vec3Swizzles}, waves_offset, waves_uv};
    /// let (boat, waves) = (Vec2::new(1.0, 3.0), [GerstnerWave::DEFAULT; 8]);
    /// let uv = waves_uv(boat, 0.0, waves, 1, 12);
    /// assert!((uv + waves_offset(uv, 0.0, waves, 1).xz()).abs_diff_eq(boat, 1e-3));
    /// ```
    pub fn waves_uv<V: Vector2>(
        position: V,
        time: V::Scalar,
        waves: [GerstnerWave<V>; 8],
        count: Uint<V::Scalar>,
        iterations: Uint<V::Scalar>,
    ) -> V {
        let mut uv = position;
        for _ in up_to(iterations, 16) {
            let offset = waves_offset(uv, time, waves, count);
            uv = position - V::new(offset.x(), offset.z());
        }
        uv
    }

    /// The height of a sea at the x and z of `position`, for buoyancy.
    ///
    /// Waves move water sideways too, so this is the height of `waves_offset` at `waves_uv`. If the
    /// steepnesses add up to S < 1 and the radii to A, its error is at most A S^(iterations + 1).
    /// For a steeper sea it only stays within A of 0.
    ///
    /// ```
    /// # use rimlight::{GerstnerWave, glam::Vec2, waves_height};
    /// let height = waves_height(Vec2::new(2.5, 0.0), 0.0, [GerstnerWave::DEFAULT; 8], 1, 4);
    /// assert!((height - 0.796).abs() < 1e-3);
    /// ```
    pub fn waves_height<V: Vector2>(
        position: V,
        time: V::Scalar,
        waves: [GerstnerWave<V>; 8],
        count: Uint<V::Scalar>,
        iterations: Uint<V::Scalar>,
    ) -> V::Scalar {
        let uv = waves_uv(position, time, waves, count, iterations);
        waves_offset(uv, time, waves, count).y()
    }

    /// Internal: the orbit of a wave.
    fn gerstner_orbit<V: Vector2>(wave: GerstnerWave<V>) -> GerstnerOrbit<V> {
        /// The clamp keeps a short direction's huge scale out of the products that follow.
        let heading = clamp(normalize(wave.direction), -1.0, 1.0);
        let (wavelength, steepness) =
            (max(wave.wavelength, MIN_WAVELENGTH), saturate(wave.steepness));
        let wavenumber = TAU / wavelength;
        GerstnerOrbit {
            heading,
            wave_vector: wavenumber * heading,
            frequency: wavenumber * wave.speed,
            steepness,
            radius: steepness * wavelength * (1.0 / TAU),
        }
    }

    /// Internal: the angle of a point of the water on its circle, in radians.
    fn orbit_phase<V: Vector2>(uv: V, time: V::Scalar, orbit: GerstnerOrbit<V>) -> V::Scalar {
        dot(orbit.wave_vector, uv) - orbit.frequency * time
    }

    /// Internal: `offset` plus the way from the centre of that circle to the point.
    fn add_orbit<V: Vector2>(
        offset: V::Vec3,
        uv: V,
        time: V::Scalar,
        orbit: GerstnerOrbit<V>,
    ) -> V::Vec3 {
        let phase = orbit_phase(uv, time, orbit);
        let (sine, cosine) = sin_cos(phase);
        let axes = orbit.radius * V::Vec3::new(orbit.heading.x(), 1.0, orbit.heading.y());
        mul_add(axes, V::Vec3::new(cosine, sine, cosine), offset)
    }

    /// Internal: a vector raised above the horizon, and normalised.
    fn water_normal<V: Vector>(vector: V) -> V {
        /// No sea reaches the other two floors. They keep a compiler from multiplying the squares out.
        let raised = max(vector, V::new(-1e3, MIN_WATER_NORMAL_Y, vector.lift(-1e3)));
        normalize(raised)
    }
);

/// The orbit of one of a sea's waves. A batch works out those of one sea only once.
#[inline(always)]
fn orbit_at<V: Vector2>(waves: &[GerstnerWave<V>; 8], index: Uint<V::Scalar>) -> GerstnerOrbit<V> {
    match V::Scalar::op_of_element::<gerstner_orbit, _, _, 8>(waves, index) {
        Some(orbit) => orbit,
        None => gerstner_orbit(waves.at(index)),
    }
}
