//! A game's math in `shader!`: integers, arrays, matrices and loops.
#![allow(dead_code, reason = "each test program uses a part")]

use rimlight::catalog::Function;
use rimlight::glam::{Mat2, Mat4, Vec2, vec2};
use rimlight::math::*;
use std::f32::consts::TAU;

shader!(
    /// One train of waves.
    pub struct Wave<V: Vector2> {
        pub heading: V = Vec2::X,
        pub wavelength: V::Scalar = 10.0,
        pub amplitude: V::Scalar = 0.1,
    }

    /// All that the weather decides.
    pub struct Sea<V: Vector> {
        pub waves: [Wave<V::Vec2>; 8],
        pub from_world: V::Mat4 = Mat4::IDENTITY,
        pub count: Uint<V::Scalar> = Uint::new(8),
        pub seed: Uint<V::Scalar>,
    }

    /// The height of the sea at a position in the world.
    pub fn sea_level<V: Vector>(position: V, time: V::Scalar, sea: Sea<V>) -> V::Scalar {
        let point = (sea.from_world * position.extend(1.0)).xz();
        let mut height = time.lift(0.0);
        for i in up_to(sea.count, 8) {
            let wave = sea.waves.at(i);
            let number = TAU / max(wave.wavelength, 0.01);
            /// In deep water, long waves travel faster.
            let phase = number * dot(wave.heading, point) - sqrt(9.81 * number) * time;
            height += wave.amplitude * sin(phase);
        }
        height
    }

    pub fn hash<R: Real>(key: Uint<R>) -> Uint<R> {
        let state = key * 747796405 + 2891336453;
        let word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737;
        (word >> 22) ^ word
    }

    pub fn foam<V: Vector>(position: V, sea: Sea<V>) -> V::Scalar {
        let cell = to_uint(to_int(floor(position.xz() * 4.0)));
        to_float(hash(cell.x() ^ hash(cell.y() + sea.seed)) >> 8) * 5.9604645e-8
    }
);

shader!(
    /// Where the taps of a blur lie.
    const TAPS: Constant<[Wave; 2]> = [
        Wave { heading: vec2(0.5, -1.0), wavelength: 2.0, amplitude: 3.0 },
        Wave { heading: vec2(0.0, 0.25), wavelength: 5.0, amplitude: 7.0 },
    ];

    /// Every operation on integers. Each result is cut to 16 bits, which a float holds.
    pub fn integers<V: Vector>(x: V, a: Int<V::Scalar>, b: Uint<V::Scalar>) -> [V; 4] {
        let (wide, signed) = (hash(b), to_int(hash(to_uint(a))));
        let mixed = Uint3::new(wide, 0x9e37_79b9, b) * 3 + to_uint(x * 9.0 - 2.0).zxy();
        let cut = Int3::new(signed / (a - 3), signed % (2 - a), -signed >> b) ^ !Int3::splat(a);
        let bits =
            Uint3::new(wide.rotate_left(13), wide.count_ones(), wide.reverse_bits()) << (b * 5);
        let chosen = Int3::new(
            select(less(signed, a) | at_least(wide, 1 << 31), abs(signed), -7),
            clamp(signed, -40_000, max(a, 9)),
            to_int(min(wide % b, wide / 1000) | to_bits(from_bits(b | 0x4000_0000) * 2.0) >> 12),
        );
        [
            V::from_integers(mixed & 0xffff),
            V::from_integers(cut >> 16),
            V::from_integers(bits >> 16),
            V::from_integers(chosen % 30_011),
        ]
    }

    pub fn matrices<V: Vector>(
        a: V::Mat3,
        x: V,
        turn: V::Scalar,
    ) -> (V, V::Vec2, V::Scalar, V::Mat2) {
        let firm = a + V::Mat3::from_columns([
            x.lift3(9.0, 0.0, 0.0),
            x.lift3(0.0, 9.0, 0.0),
            x.lift3(0.0, 0.0, 9.0),
        ]);
        let [first, second, third] = firm.columns();
        let whole = V::Mat4::from_columns([
            first.extend(0.5),
            second.extend(0.0),
            third.extend(turn),
            x.extend(8.0),
        ]);
        let (sin, cos) = (sin(turn), cos(turn));
        let rotation = V::Mat2::from_columns([V::vec2(cos, sin), V::vec2(-sin, cos)]);
        let shear: V::Mat2 = x.lift_value(Mat2::from_cols(Vec2::X, Vec2::ONE));
        (
            inverse(firm) * (transpose(a) * x)
                + cross(x, (inverse(whole) * whole * x.xyzx()).truncate()),
            inverse(shear * rotation) * x.zy(),
            determinant(firm * 0.1) + determinant(whole * turn) * 1e-4 + determinant(rotation),
            rotation - shear,
        )
    }

    /// Loops within loops, with variables that are swapped, partly written and left alone.
    pub fn loops<V: Vector2>(
        point: V,
        weights: [V::Scalar; 3],
        count: Int<V::Scalar>,
    ) -> (V, V::Scalar, V) {
        let taps: [Wave<V>; 2] = point.lift_value(TAPS);
        let mut a = point;
        let mut b = point.yx() * 0.5;
        let mut kept = weights;
        let mut wave = taps[1];
        let mut is_done = point.lift_mask(false);
        let before = a;
        for round in up_to(to_uint(count), 5).until(is_done) {
            (a, b) = (b + taps.at(round).heading, a);
            for _ in up_to(round, 3) {
                a = a * 0.75 + before;
                wave.amplitude += kept.at(count - 2);
            }
            kept = kept.with(round, a.x());
            is_done = equal(round + to_uint(count), 9);
        }
        for i in up_to(3) {
            b -= kept.at(i) * wave.amplitude * 0.01;
        }
        (a, wave.amplitude, b)
    }
);

/// Eight waves from 40 m to 2 m long, in a turned frame.
pub fn weather() -> Sea {
    let waves = std::array::from_fn(|number| {
        let wavelength = 40.0 * 0.65_f32.powi(number as i32);
        Wave {
            heading: Vec2::from_angle(0.9 * number as f32),
            wavelength,
            amplitude: wavelength / 70.0,
        }
    });
    Sea { waves, from_world: Mat4::from_rotation_y(0.4), count: 8.into(), seed: 7.into() }
}

/// A function of the sea, within 200 m and 600 s.
pub fn far_out(function: Function) -> Function {
    let waves = |function: Function, number: usize| {
        let name = |field: &str| format!("waves_{number}_{field}");
        function
            .range(&name("heading"), -1.0..=1.0)
            .range(&name("wavelength"), 2.0..=40.0)
            .range(&name("amplitude"), 0.0..=0.3)
    };
    (0..8)
        .fold(function, waves)
        .range("position", -200.0..=200.0)
        .range("time", 0.0..=600.0)
        .budget(0.05)
}

pub fn functions() -> [Function; 5] {
    [
        far_out(Function::of::<sea_level>()),
        Function::of::<foam>().range("position", -200.0..=200.0).budget(0.0),
        Function::of::<integers>().range("a", -9.0..=9.0).budget(0.0),
        Function::of::<matrices>().budget(0.05),
        Function::of::<loops>().range("count", -1.0..=7.0),
    ]
}
