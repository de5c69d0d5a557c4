use rimlight::math::*;

shader! {
    pub struct Wave<V: Vector2> {
        /// The unit vector along which it travels.
        pub heading: V,
        /// From one crest to the next, in metres.
        pub wavelength: V::Scalar,
        /// From the level water to a crest, in metres.
        pub amplitude: V::Scalar,
    }
}

shader! {
    /// How far one wave lifts the water. rimlight: wavelength=0.1:100 time=0:3600
    #[allow(non_snake_case)]
    pub fn swell<V: Vector2>(wave: Wave<V>, point: V, time: V::Scalar) -> V::Scalar {
        let TAU = wave.lift(6.2831855);
        let number = TAU / wave.wavelength;
        let GRAVITY = wave.lift(9.81);
        /// In deep water, long waves travel faster.
        let phase = number * dot(wave.heading, point) - sqrt(GRAVITY * number) * time;
        wave.amplitude * sin(phase)
    }
}

shader! {
    /// The height of the sea above a point of the map. rimlight: point=-1000:1000 time=0:3600
    pub fn sea_level<V: Vector2>(point: V, time: V::Scalar) -> V::Scalar {
        let long = swell(
            Wave {
                heading: V::new(point.lift(1.0), point.lift(0.0)),
                wavelength: point.lift(24.0),
                amplitude: point.lift(0.6)
            },
            point,
            time
        );
        let short = swell(
            Wave {
                heading: V::new(point.lift(0.6), point.lift(0.8)),
                wavelength: point.lift(5.0),
                amplitude: point.lift(0.15)
            },
            point,
            time
        );
        long + short
    }
}
