use rimlight::math::*;

shader! {
    #[allow(non_snake_case)]
    pub fn type_<R: Real>(self_: R, Min: R) -> R {
        /// Ties go to the even neighbour.
        let value = -3.0 * Min;
        let length_ = round(self_ * 4.0)
            + sign(value) * floor(abs(value))
            + ceil(self_) * sign(Min - 0.5);
        let near = less(abs(self_ - Min), 0.25) | !(at_least(self_, 0.5) & at_most(Min, 0.75));
        select(near, length_, modulo(length_, 1.5) + fract(self_) + floor(Min))
    }
}

shader! {
    pub fn turned<V: Vector2>(uv: V, angle: V::Scalar) -> V {
        (2.0 * uv).yx() * cos(angle)
            + V::new(uv.lift(-1.0), 1.0) * sin(angle) / (1.0 + tan(0.5 * angle))
    }
}

shader! {
    pub fn premultiplied<V: Vector4>(color: V) -> V {
        V::splat(color.lift(1.0)) - pow(color, V::splat(color.lift(2.2))) * color.w()
    }
}

shader! {
    pub fn tinted<V: Vector>(x: V::Scalar) -> V {
        mix(V::new(x.lift(0.1), 0.2, 0.9), V::splat(x.lift(1.0)), V::new(x, x * x, 0.5))
            + step(0.5, V::new(x, 0.0, 1.0))
    }
}

shader! {
    #[allow(non_snake_case)]
    pub struct Tones<V: Vector> {
        pub dark: V,
        pub Edge: V::Scalar,
    }
}

shader! {
    pub fn darker<V: Vector>(tones: Tones<V>) -> Tones<V> {
        Tones { dark: tones.dark * 0.5, Edge: 1.0 - tones.Edge }
    }
}

shader! {
    pub struct Patch<V: Vector> {
        pub corner: V::Vec2,
        pub tones: Tones<V>,
    }
}

shader! {
    pub struct EverythingResult<V: Vector> {
        pub bent: V,
        pub uv: V::Vec2,
        pub sum: V::Vec4,
    }
}

shader! {
    pub fn everything<V: Vector>(
        normal: V,
        view: V,
        area: Patch<V>,
        color: V::Vec4,
        x: V::Scalar
    ) -> EverythingResult<V> {
        let tones = darker(area.tones);
        let side = normalize(cross(normal, view) + 3.0);
        let mut bent = refract(-view, normal, 0.7)
            + reflect(side, normal)
            + smoothstep(0.1, 0.9, tones.dark);
        bent += clamp(tinted::<V>(x), 0.2, 0.8) * max(0.3, distance(normal, view) + length(side));
        let uv = turned(area.corner, type_(x, tones.Edge) * 0.1)
            + V::Vec2::new(atan2(x, 1.0), atan2(x, 2.0));
        let mut curves = exp(x)
            + exp2(x)
            + log(x + 1.0)
            + log2(x + 2.0)
            + sqrt(x)
            + inverse_sqrt(x + 1.0);
        curves += asin(0.5 * x)
            + acos(0.5 * x)
            + pow(x + 1.0, -x)
            + pow(2.0, x)
            + mix(1.0, 2.0, 0.25 * x);
        let sum = select(greater(x, 0.5), premultiplied(color), V::Vec4::splat(curves));
        EverythingResult { bent, uv, sum }
    }
}

shader! {
    pub fn long_chain<R: Real>(x: R) -> R {
        let mut x = x;
        for _ in up_to(150) {
            let next = 0.5 * x + 0.25;
            x = min(next, 0.9 * next + 0.1);
        }
        x
    }
}

shader! {
    pub const WEIGHTS: Constant<[f32; 3]> = [0.25, 0.5, 0.25];
}

shader! {
    #[allow(clippy::approx_constant)]
    pub const GAIN: Constant = 3.14159;
}

shader! {
    pub fn blurred<R: Real>(x: R, count: Int<R>) -> R {
        let mut sum = x.lift(0.0);
        for i in up_to(3) {
            sum += x.lift_value::<[R; 3]>(WEIGHTS).at(i) * x;
        }
        let mut is_done = x.lift_mask(false);
        for i in up_to(to_uint(max(min(count, 6), 1) - 1), 5).until(is_done) {
            let i = to_int(i) + 1;
            let is_skipped = equal(i, 2);
            is_done = is_done | (!is_skipped & greater(sum, 2.0));
            sum = select(!is_done & !is_skipped, sum + x * GAIN / to_float(i), sum);
        }
        sum
    }
}

shader! {
    /// An overload, whose loop would not end where it has returned.
    pub fn blurred_2<R: Real>(count: Int<R>) -> R {
        let mut count = count;
        let holds = greater(count, 9);
        let mut sum = count.lift(1.0);
        for _ in up_to(u32::MAX).until(holds | equal(count, 10)) {
            sum += 0.5;
            count += 1;
        }
        select(holds, 0.0, sum)
    }
}

shader! {
    /// An overload, whose loop would not end where it has returned.
    pub fn blurred_2_inner<R: Real>(count: Int<R>, is_reached: R) -> R {
        let mut count = count;
        let holds = greater(count, 9);
        let mut sum = count.lift(1.0);
        for _ in up_to(u32::MAX).until(!greater(is_reached, 0.5) | holds | equal(count, 10)) {
            sum += 0.5;
            count += 1;
        }
        select(holds, 0.0, sum)
    }
}

shader! {
    pub struct ChosenResult<V: Vector2> {
        pub value: V::Scalar,
        pub total: V,
    }
}

shader! {
    pub fn chosen<V: Vector2>(mode: Int<V::Scalar>, x: V::Scalar, total: V) -> ChosenResult<V> {
        let mut x = x;
        let mut total = total;
        let mut result = mode.lift(0.0);
        let holds = equal(mode, 0);
        total = V::new(total.x(), select(holds, total.y() + x, total.y()));
        let holds_2 = equal(mode, 1) | holds;
        total = V::new(select(holds_2, 0.5, total.x()), total.y());
        let holds_3 = equal(mode, 2);
        result = select(holds_3, blurred_2_inner(mode, select(holds_3, 1.0, 0.0)), result);
        let has_returned = holds_3;
        let holds_4 = !(equal(mode, 0) | equal(mode, 1) | equal(mode, 2));
        x = select(!has_returned & holds_4, blurred(x, mode), x);
        ChosenResult { value: select(!has_returned, x, result), total }
    }
}

shader! {
    pub fn transformed<V: Vector>(point: V, angle: V::Scalar) -> V {
        let mut turn = V::Mat3::from_columns(
            [
                V::Vec2::new(cos(angle), sin(angle)).extend(0.0),
                V::Vec2::new(-sin(angle), cos(angle)).extend(0.0),
                V::new(point.lift(0.0), 0.0, 1.0)
            ]
        );
        let old = turn.columns()[2];
        turn = V::Mat3::from_columns(
            turn.columns().with(point.lift_int(2), V::new(0.25, old.y(), old.z()))
        );
        let narrow = [turn.columns()[0], turn.columns()[1]];
        let weights = point.xy();
        transpose(turn) * point
            + (narrow[0] * weights.x() + narrow[1] * weights.y()) * determinant(turn)
    }
}

shader! {
    /// The number of the highest bit that is 1, or all ones.
    pub fn highest_bit<R: Real>(bits: Uint<R>) -> Uint<R> {
        let mut below = bits;
        for step in 0..5 {
            below = below | (below >> (1_u32 << step));
        }
        below.count_ones() - 1
    }
}

shader! {
    /// The number of the lowest bit that is 1, or all ones.
    pub fn lowest_bit<R: Real>(bits: Uint<R>) -> Uint<R> {
        select(equal(bits, 0), u32::MAX, (!bits & (bits - 1)).count_ones())
    }
}

shader! {
    /// Ones in `count` bits from `offset` on, as far as there are any.
    pub fn bit_mask<R: Real>(offset: Uint<R>, count: Uint<R>) -> Uint<R> {
        let ones = select(less(count, 32), (1 << count) - 1, u32::MAX);
        select(less(offset, 32), ones << offset, 0)
    }
}

shader! {
    /// `count` bits from `offset` on, as far as there are any. The highest is the sign.
    pub fn signed_bit_field<R: Real>(bits: Int<R>, offset: Uint<R>, count: Uint<R>) -> Int<R> {
        let spare = 32 - min(count, 32 - min(offset, 32));
        select(less(spare, 32), (bits << (spare - offset)) >> spare, 0)
    }
}

shader! {
    pub fn stirred<V: Vector4>(key: Uint<V::Scalar>, cell: Int<V::Scalar>) -> Uint<V::Scalar> {
        let mut word = key * 2654435761;
        let value = cell - 8;
        let mask = bit_mask(key.lift_uint(3), 7);
        word = (word & !mask)
            | (
                (
                    to_uint(
                        to_int(highest_bit(to_uint(value ^ (value >> 31))))
                            + to_int(lowest_bit(key))
                    )
                        << 3
                )
                    & mask
            );
        let offset = to_uint(cell);
        word ^= to_uint(signed_bit_field(to_int(word), 20, 9))
            + ((word & bit_mask(offset, 5)) >> offset);
        let fields = to_uint(
            round(
                saturate(
                    (V::from_integers(Uint4::new(word << 24, word << 16, word << 8, word) >> 24) / 255.0).wzyx()
                )
                    * 255.0
            )
        );
        word ^ (fields.x() | (fields.y() << 8) | (fields.z() << 16) | (fields.w() << 24))
    }
}

shader! {
    pub fn cut_out<V: Vector4>(color: V) -> V {
        let is_discarded = less(color.w(), 0.25);
        select(is_discarded, V::splat(color.lift(0.0)), color * 2.0)
    }
}

shader! {
    pub fn toon<V: Vector>(normal: V, light: V, ramp: impl Lookup<V::Vec2, V::Vec4>) -> V {
        ramp.at(V::Vec2::new(dot(normal, light) * 0.5 + 0.5, 0.5)).xyz()
    }
}
