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
    #[allow(unused)]
    pub fn everything<V: Vector>(
        normal: V,
        view: V,
        area: Patch<V>,
        color: V::Vec4,
        x: V::Scalar
    ) -> EverythingResult<V> {
        let mut bent = V::splat(normal.lift(0.0));
        let mut uv = V::Vec2::splat(normal.lift(0.0));
        let mut sum = V::Vec4::splat(normal.lift(0.0));
        let tones = darker(area.tones);
        let side = normalize(cross(normal, view) + 3.0);
        bent = refract(-view, normal, 0.7)
            + reflect(side, normal)
            + smoothstep(0.1, 0.9, tones.dark);
        bent += clamp(tinted::<V>(x), 0.2, 0.8) * max(0.3, distance(normal, view) + length(side));
        uv = turned(area.corner, type_(x, tones.Edge) * 0.1)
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
        sum = select(greater(x, 0.5), premultiplied(color), V::Vec4::splat(curves));
        EverythingResult { bent, uv, sum }
    }
}

shader! {
    #[allow(unused)]
    pub fn long_chain<R: Real>(x: R) -> R {
        let mut x = x;
        for i in up_to(150) {
            let i = to_int(i);
            let next = 0.5 * x + 0.25;
            x = min(next, 0.9 * next + 0.1);
        }
        x
    }
}
