use rimlight::math::*;

shader! {
    /// One train of waves.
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
    /// The radians in a turn.
    pub const TAU: Constant = 6.2831855;
}

shader! {
    /// In metres per second squared.
    pub const GRAVITY: Constant = 9.81;
}

shader! {
    /// How far one wave lifts the water.
    pub fn swell<V: Vector2>(wave: Wave<V>, point: V, time: V::Scalar) -> V::Scalar {
        let number = TAU / max(wave.wavelength, 0.01);
        /// In deep water, long waves travel faster.
        let phase = number * dot(wave.heading, point) - sqrt(GRAVITY * number) * time;
        // A GPU promises its sine only within half a turn of 0.
        wave.amplitude * sin(phase - TAU * round(phase / TAU))
    }
}

shader! {
    /// All that the weather decides.
    pub struct Sea<V: Vector> {
        pub waves: [Wave<V::Vec2>; 8],
        /// From the world to the frame in which the waves are given.
        pub from_world: V::Mat4,
        /// How many of the waves there are.
        pub count: Uint<V::Scalar>,
        /// Changes the pattern of the foam.
        pub seed: Uint<V::Scalar>,
    }
}

shader! {
    /// The height of the sea at a position in the world.
    pub fn sea_level<V: Vector>(position: V, time: V::Scalar, sea: Sea<V>) -> V::Scalar {
        let point = (sea.from_world * position.extend(1.0)).xz();
        let mut height = position.lift(0.0);
        for i in up_to(min(sea.count, 8), 8) {
            height += swell(sea.waves.at(i), point, time);
        }
        height
    }
}

shader! {
    /// Stirs the bits of a key. It is O'Neill's PCG.
    pub fn hash<R: Real>(key: Uint<R>) -> Uint<R> {
        let state = key * 747796405 + 2891336453;
        let word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737;
        (word >> 22) ^ word
    }
}

shader! {
    /// How white the foam is, from 0 to 1. It is the same within each quarter of a metre.
    pub fn foam<V: Vector>(position: V, sea: Sea<V>) -> V::Scalar {
        let cell = to_uint(to_int(floor(position.xz() * 4.0)));
        to_float(hash(cell.x() ^ hash(cell.y() + sea.seed)) >> 8) * 5.9604645e-8
    }
}
