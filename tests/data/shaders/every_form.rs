use rimlight::math::*;

shader! {
    #[allow(non_snake_case)]
    pub fn type_<R: Real>(self_: R, Min: R) -> R {
        let value = -3.0 * Min;
        /// Ties go to the even neighbour.
        let length_ = round(self_ * 4.0)
            + sign(value) * floor(abs(value))
            + ceil(self_) * sign(Min - 0.5);
        let near = less(abs(self_ - Min), 0.25) | !(at_least(self_, 0.5) & at_most(Min, 0.75));
        select(near, length_, modulo(length_, 1.5) + fract(self_) + floor(Min))
    }
}

shader! {
    pub fn turned<V: Vector2>(uv: V, angle: V::Scalar) -> V {
        let value = 2.0 * uv;
        V::new(value.y(), value.x()) * cos(angle)
            + V::new(uv.lift(-1.0), uv.lift(1.0)) * sin(angle) / (1.0 + tan(0.5 * angle))
    }
}

shader! {
    pub fn premultiplied<V: Vector4>(color: V) -> V {
        1.0 - pow(color, 2.2) * color.w()
    }
}

shader! {
    pub fn tinted<V: Vector>(x: V::Scalar) -> V {
        let value = V::new(x.lift(0.1), x.lift(0.2), x.lift(0.9));
        let value_2 = V::new(x, x * x, x.lift(0.5));
        value + (1.0 - value) * value_2 + step(0.5, V::new(x, x.lift(0.0), x.lift(1.0)))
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
        let value = darker(area.tones);
        let side = normalize(cross(normal, view) + 3.0);
        let bent = refract(-view, normal, 0.7)
            + reflect(side, normal)
            + smoothstep(0.1, 0.9, value.dark);
        let bent_2 = bent
            + clamp(tinted::<V>(x), 0.2, 0.8)
                * max(normal.lift(0.3), distance(normal, view) + length(side));
        let uv = turned(area.corner, type_(x, value.Edge) * 0.1)
            + V::Vec2::new(atan2(x, 1.0), atan2(x, 2.0));
        let curves = exp(x)
            + exp2(x)
            + log(x + 1.0)
            + log2(x + 2.0)
            + sqrt(x)
            + inverse_sqrt(x + 1.0);
        let curves_2 = curves
            + (
                asin(0.5 * x)
                    + acos(0.5 * x)
                    + pow(x + 1.0, -x)
                    + pow(normal.lift(2.0), x)
                    + mix(1.0, 2.0, 0.25 * x)
            );
        let sum = select(greater(x, 0.5), premultiplied(color), V::Vec4::splat(curves_2));
        EverythingResult { bent: bent_2, uv, sum }
    }
}

shader! {
    #[allow(clippy::let_and_return)]
    pub fn long_chain<R: Real>(x: R) -> R {
        let next = 0.5 * x + 0.25;
        let x_2 = min(next, 0.9 * next + 0.1);
        let next_2 = 0.5 * x_2 + 0.25;
        let x_3 = min(next_2, 0.9 * next_2 + 0.1);
        let next_3 = 0.5 * x_3 + 0.25;
        let x_4 = min(next_3, 0.9 * next_3 + 0.1);
        let next_4 = 0.5 * x_4 + 0.25;
        let x_5 = min(next_4, 0.9 * next_4 + 0.1);
        let next_5 = 0.5 * x_5 + 0.25;
        let x_6 = min(next_5, 0.9 * next_5 + 0.1);
        let next_6 = 0.5 * x_6 + 0.25;
        let x_7 = min(next_6, 0.9 * next_6 + 0.1);
        let next_7 = 0.5 * x_7 + 0.25;
        let x_8 = min(next_7, 0.9 * next_7 + 0.1);
        let next_8 = 0.5 * x_8 + 0.25;
        let x_9 = min(next_8, 0.9 * next_8 + 0.1);
        let next_9 = 0.5 * x_9 + 0.25;
        let x_10 = min(next_9, 0.9 * next_9 + 0.1);
        let next_10 = 0.5 * x_10 + 0.25;
        let x_11 = min(next_10, 0.9 * next_10 + 0.1);
        let next_11 = 0.5 * x_11 + 0.25;
        let x_12 = min(next_11, 0.9 * next_11 + 0.1);
        let next_12 = 0.5 * x_12 + 0.25;
        let x_13 = min(next_12, 0.9 * next_12 + 0.1);
        let next_13 = 0.5 * x_13 + 0.25;
        let x_14 = min(next_13, 0.9 * next_13 + 0.1);
        let next_14 = 0.5 * x_14 + 0.25;
        let x_15 = min(next_14, 0.9 * next_14 + 0.1);
        let next_15 = 0.5 * x_15 + 0.25;
        let x_16 = min(next_15, 0.9 * next_15 + 0.1);
        let next_16 = 0.5 * x_16 + 0.25;
        let x_17 = min(next_16, 0.9 * next_16 + 0.1);
        let next_17 = 0.5 * x_17 + 0.25;
        let x_18 = min(next_17, 0.9 * next_17 + 0.1);
        let next_18 = 0.5 * x_18 + 0.25;
        let x_19 = min(next_18, 0.9 * next_18 + 0.1);
        let next_19 = 0.5 * x_19 + 0.25;
        let x_20 = min(next_19, 0.9 * next_19 + 0.1);
        let next_20 = 0.5 * x_20 + 0.25;
        let x_21 = min(next_20, 0.9 * next_20 + 0.1);
        let next_21 = 0.5 * x_21 + 0.25;
        let x_22 = min(next_21, 0.9 * next_21 + 0.1);
        let next_22 = 0.5 * x_22 + 0.25;
        let x_23 = min(next_22, 0.9 * next_22 + 0.1);
        let next_23 = 0.5 * x_23 + 0.25;
        let x_24 = min(next_23, 0.9 * next_23 + 0.1);
        let next_24 = 0.5 * x_24 + 0.25;
        let x_25 = min(next_24, 0.9 * next_24 + 0.1);
        let next_25 = 0.5 * x_25 + 0.25;
        let x_26 = min(next_25, 0.9 * next_25 + 0.1);
        let next_26 = 0.5 * x_26 + 0.25;
        let x_27 = min(next_26, 0.9 * next_26 + 0.1);
        let next_27 = 0.5 * x_27 + 0.25;
        let x_28 = min(next_27, 0.9 * next_27 + 0.1);
        let next_28 = 0.5 * x_28 + 0.25;
        let x_29 = min(next_28, 0.9 * next_28 + 0.1);
        let next_29 = 0.5 * x_29 + 0.25;
        let x_30 = min(next_29, 0.9 * next_29 + 0.1);
        let next_30 = 0.5 * x_30 + 0.25;
        let x_31 = min(next_30, 0.9 * next_30 + 0.1);
        let next_31 = 0.5 * x_31 + 0.25;
        let x_32 = min(next_31, 0.9 * next_31 + 0.1);
        let next_32 = 0.5 * x_32 + 0.25;
        let x_33 = min(next_32, 0.9 * next_32 + 0.1);
        {
            let next_33 = 0.5 * x_33 + 0.25;
            let x_34 = min(next_33, 0.9 * next_33 + 0.1);
            let next_34 = 0.5 * x_34 + 0.25;
            let x_35 = min(next_34, 0.9 * next_34 + 0.1);
            let next_35 = 0.5 * x_35 + 0.25;
            let x_36 = min(next_35, 0.9 * next_35 + 0.1);
            let next_36 = 0.5 * x_36 + 0.25;
            let x_37 = min(next_36, 0.9 * next_36 + 0.1);
            let next_37 = 0.5 * x_37 + 0.25;
            let x_38 = min(next_37, 0.9 * next_37 + 0.1);
            let next_38 = 0.5 * x_38 + 0.25;
            let x_39 = min(next_38, 0.9 * next_38 + 0.1);
            let next_39 = 0.5 * x_39 + 0.25;
            let x_40 = min(next_39, 0.9 * next_39 + 0.1);
            let next_40 = 0.5 * x_40 + 0.25;
            let x_41 = min(next_40, 0.9 * next_40 + 0.1);
            let next_41 = 0.5 * x_41 + 0.25;
            let x_42 = min(next_41, 0.9 * next_41 + 0.1);
            let next_42 = 0.5 * x_42 + 0.25;
            let x_43 = min(next_42, 0.9 * next_42 + 0.1);
            let next_43 = 0.5 * x_43 + 0.25;
            let x_44 = min(next_43, 0.9 * next_43 + 0.1);
            let next_44 = 0.5 * x_44 + 0.25;
            let x_45 = min(next_44, 0.9 * next_44 + 0.1);
            let next_45 = 0.5 * x_45 + 0.25;
            let x_46 = min(next_45, 0.9 * next_45 + 0.1);
            let next_46 = 0.5 * x_46 + 0.25;
            let x_47 = min(next_46, 0.9 * next_46 + 0.1);
            let next_47 = 0.5 * x_47 + 0.25;
            let x_48 = min(next_47, 0.9 * next_47 + 0.1);
            let next_48 = 0.5 * x_48 + 0.25;
            let x_49 = min(next_48, 0.9 * next_48 + 0.1);
            let next_49 = 0.5 * x_49 + 0.25;
            let x_50 = min(next_49, 0.9 * next_49 + 0.1);
            let next_50 = 0.5 * x_50 + 0.25;
            let x_51 = min(next_50, 0.9 * next_50 + 0.1);
            let next_51 = 0.5 * x_51 + 0.25;
            let x_52 = min(next_51, 0.9 * next_51 + 0.1);
            let next_52 = 0.5 * x_52 + 0.25;
            let x_53 = min(next_52, 0.9 * next_52 + 0.1);
            let next_53 = 0.5 * x_53 + 0.25;
            let x_54 = min(next_53, 0.9 * next_53 + 0.1);
            let next_54 = 0.5 * x_54 + 0.25;
            let x_55 = min(next_54, 0.9 * next_54 + 0.1);
            let next_55 = 0.5 * x_55 + 0.25;
            let x_56 = min(next_55, 0.9 * next_55 + 0.1);
            let next_56 = 0.5 * x_56 + 0.25;
            let x_57 = min(next_56, 0.9 * next_56 + 0.1);
            let next_57 = 0.5 * x_57 + 0.25;
            let x_58 = min(next_57, 0.9 * next_57 + 0.1);
            let next_58 = 0.5 * x_58 + 0.25;
            let x_59 = min(next_58, 0.9 * next_58 + 0.1);
            let next_59 = 0.5 * x_59 + 0.25;
            let x_60 = min(next_59, 0.9 * next_59 + 0.1);
            let next_60 = 0.5 * x_60 + 0.25;
            let x_61 = min(next_60, 0.9 * next_60 + 0.1);
            let next_61 = 0.5 * x_61 + 0.25;
            let x_62 = min(next_61, 0.9 * next_61 + 0.1);
            let next_62 = 0.5 * x_62 + 0.25;
            let x_63 = min(next_62, 0.9 * next_62 + 0.1);
            let next_63 = 0.5 * x_63 + 0.25;
            let x_64 = min(next_63, 0.9 * next_63 + 0.1);
            let next_64 = 0.5 * x_64 + 0.25;
            let x_65 = min(next_64, 0.9 * next_64 + 0.1);
            let next_65 = 0.5 * x_65 + 0.25;
            let x_66 = min(next_65, 0.9 * next_65 + 0.1);
            let next_66 = 0.5 * x_66 + 0.25;
            let x_67 = min(next_66, 0.9 * next_66 + 0.1);
            let next_67 = 0.5 * x_67 + 0.25;
            let x_68 = min(next_67, 0.9 * next_67 + 0.1);
            let next_68 = 0.5 * x_68 + 0.25;
            let x_69 = min(next_68, 0.9 * next_68 + 0.1);
            let next_69 = 0.5 * x_69 + 0.25;
            let x_70 = min(next_69, 0.9 * next_69 + 0.1);
            let next_70 = 0.5 * x_70 + 0.25;
            let x_71 = min(next_70, 0.9 * next_70 + 0.1);
            let next_71 = 0.5 * x_71 + 0.25;
            let x_72 = min(next_71, 0.9 * next_71 + 0.1);
            let next_72 = 0.5 * x_72 + 0.25;
            let x_73 = min(next_72, 0.9 * next_72 + 0.1);
            let next_73 = 0.5 * x_73 + 0.25;
            let x_74 = min(next_73, 0.9 * next_73 + 0.1);
            let next_74 = 0.5 * x_74 + 0.25;
            let x_75 = min(next_74, 0.9 * next_74 + 0.1);
            let next_75 = 0.5 * x_75 + 0.25;
            let x_76 = min(next_75, 0.9 * next_75 + 0.1);
            let next_76 = 0.5 * x_76 + 0.25;
            let x_77 = min(next_76, 0.9 * next_76 + 0.1);
            let next_77 = 0.5 * x_77 + 0.25;
            let x_78 = min(next_77, 0.9 * next_77 + 0.1);
            let next_78 = 0.5 * x_78 + 0.25;
            let x_79 = min(next_78, 0.9 * next_78 + 0.1);
            let next_79 = 0.5 * x_79 + 0.25;
            let x_80 = min(next_79, 0.9 * next_79 + 0.1);
            let next_80 = 0.5 * x_80 + 0.25;
            let x_81 = min(next_80, 0.9 * next_80 + 0.1);
            let next_81 = 0.5 * x_81 + 0.25;
            let x_82 = min(next_81, 0.9 * next_81 + 0.1);
            let next_82 = 0.5 * x_82 + 0.25;
            let x_83 = min(next_82, 0.9 * next_82 + 0.1);
            let next_83 = 0.5 * x_83 + 0.25;
            let x_84 = min(next_83, 0.9 * next_83 + 0.1);
            let next_84 = 0.5 * x_84 + 0.25;
            let x_85 = min(next_84, 0.9 * next_84 + 0.1);
            let next_85 = 0.5 * x_85 + 0.25;
            let x_86 = min(next_85, 0.9 * next_85 + 0.1);
            let next_86 = 0.5 * x_86 + 0.25;
            let x_87 = min(next_86, 0.9 * next_86 + 0.1);
            let next_87 = 0.5 * x_87 + 0.25;
            let x_88 = min(next_87, 0.9 * next_87 + 0.1);
            let next_88 = 0.5 * x_88 + 0.25;
            let x_89 = min(next_88, 0.9 * next_88 + 0.1);
            let next_89 = 0.5 * x_89 + 0.25;
            let x_90 = min(next_89, 0.9 * next_89 + 0.1);
            let next_90 = 0.5 * x_90 + 0.25;
            let x_91 = min(next_90, 0.9 * next_90 + 0.1);
            let next_91 = 0.5 * x_91 + 0.25;
            let x_92 = min(next_91, 0.9 * next_91 + 0.1);
            let next_92 = 0.5 * x_92 + 0.25;
            let x_93 = min(next_92, 0.9 * next_92 + 0.1);
            let next_93 = 0.5 * x_93 + 0.25;
            let x_94 = min(next_93, 0.9 * next_93 + 0.1);
            let next_94 = 0.5 * x_94 + 0.25;
            let x_95 = min(next_94, 0.9 * next_94 + 0.1);
            let next_95 = 0.5 * x_95 + 0.25;
            let x_96 = min(next_95, 0.9 * next_95 + 0.1);
            let next_96 = 0.5 * x_96 + 0.25;
            let x_97 = min(next_96, 0.9 * next_96 + 0.1);
            let next_97 = 0.5 * x_97 + 0.25;
            let x_98 = min(next_97, 0.9 * next_97 + 0.1);
            let next_98 = 0.5 * x_98 + 0.25;
            let x_99 = min(next_98, 0.9 * next_98 + 0.1);
            let next_99 = 0.5 * x_99 + 0.25;
            let x_100 = min(next_99, 0.9 * next_99 + 0.1);
            let next_100 = 0.5 * x_100 + 0.25;
            let x_101 = min(next_100, 0.9 * next_100 + 0.1);
            let next_101 = 0.5 * x_101 + 0.25;
            let x_102 = min(next_101, 0.9 * next_101 + 0.1);
            let next_102 = 0.5 * x_102 + 0.25;
            let x_103 = min(next_102, 0.9 * next_102 + 0.1);
            let next_103 = 0.5 * x_103 + 0.25;
            let x_104 = min(next_103, 0.9 * next_103 + 0.1);
            let next_104 = 0.5 * x_104 + 0.25;
            let x_105 = min(next_104, 0.9 * next_104 + 0.1);
            let next_105 = 0.5 * x_105 + 0.25;
            let x_106 = min(next_105, 0.9 * next_105 + 0.1);
            let next_106 = 0.5 * x_106 + 0.25;
            let x_107 = min(next_106, 0.9 * next_106 + 0.1);
            let next_107 = 0.5 * x_107 + 0.25;
            let x_108 = min(next_107, 0.9 * next_107 + 0.1);
            let next_108 = 0.5 * x_108 + 0.25;
            let x_109 = min(next_108, 0.9 * next_108 + 0.1);
            let next_109 = 0.5 * x_109 + 0.25;
            let x_110 = min(next_109, 0.9 * next_109 + 0.1);
            let next_110 = 0.5 * x_110 + 0.25;
            let x_111 = min(next_110, 0.9 * next_110 + 0.1);
            let next_111 = 0.5 * x_111 + 0.25;
            let x_112 = min(next_111, 0.9 * next_111 + 0.1);
            let next_112 = 0.5 * x_112 + 0.25;
            let x_113 = min(next_112, 0.9 * next_112 + 0.1);
            let next_113 = 0.5 * x_113 + 0.25;
            let x_114 = min(next_113, 0.9 * next_113 + 0.1);
            let next_114 = 0.5 * x_114 + 0.25;
            let x_115 = min(next_114, 0.9 * next_114 + 0.1);
            let next_115 = 0.5 * x_115 + 0.25;
            let x_116 = min(next_115, 0.9 * next_115 + 0.1);
            let next_116 = 0.5 * x_116 + 0.25;
            let x_117 = min(next_116, 0.9 * next_116 + 0.1);
            let next_117 = 0.5 * x_117 + 0.25;
            let x_118 = min(next_117, 0.9 * next_117 + 0.1);
            let next_118 = 0.5 * x_118 + 0.25;
            let x_119 = min(next_118, 0.9 * next_118 + 0.1);
            let next_119 = 0.5 * x_119 + 0.25;
            let x_120 = min(next_119, 0.9 * next_119 + 0.1);
            let next_120 = 0.5 * x_120 + 0.25;
            let x_121 = min(next_120, 0.9 * next_120 + 0.1);
            let next_121 = 0.5 * x_121 + 0.25;
            let x_122 = min(next_121, 0.9 * next_121 + 0.1);
            let next_122 = 0.5 * x_122 + 0.25;
            let x_123 = min(next_122, 0.9 * next_122 + 0.1);
            let next_123 = 0.5 * x_123 + 0.25;
            let x_124 = min(next_123, 0.9 * next_123 + 0.1);
            let next_124 = 0.5 * x_124 + 0.25;
            let x_125 = min(next_124, 0.9 * next_124 + 0.1);
            let next_125 = 0.5 * x_125 + 0.25;
            let x_126 = min(next_125, 0.9 * next_125 + 0.1);
            let next_126 = 0.5 * x_126 + 0.25;
            let x_127 = min(next_126, 0.9 * next_126 + 0.1);
            let next_127 = 0.5 * x_127 + 0.25;
            let x_128 = min(next_127, 0.9 * next_127 + 0.1);
            let next_128 = 0.5 * x_128 + 0.25;
            let x_129 = min(next_128, 0.9 * next_128 + 0.1);
            let next_129 = 0.5 * x_129 + 0.25;
            let x_130 = min(next_129, 0.9 * next_129 + 0.1);
            let next_130 = 0.5 * x_130 + 0.25;
            let x_131 = min(next_130, 0.9 * next_130 + 0.1);
            let next_131 = 0.5 * x_131 + 0.25;
            let x_132 = min(next_131, 0.9 * next_131 + 0.1);
            let next_132 = 0.5 * x_132 + 0.25;
            let x_133 = min(next_132, 0.9 * next_132 + 0.1);
            let next_133 = 0.5 * x_133 + 0.25;
            let x_134 = min(next_133, 0.9 * next_133 + 0.1);
            let next_134 = 0.5 * x_134 + 0.25;
            let x_135 = min(next_134, 0.9 * next_134 + 0.1);
            let next_135 = 0.5 * x_135 + 0.25;
            let x_136 = min(next_135, 0.9 * next_135 + 0.1);
            let next_136 = 0.5 * x_136 + 0.25;
            let x_137 = min(next_136, 0.9 * next_136 + 0.1);
            let next_137 = 0.5 * x_137 + 0.25;
            let x_138 = min(next_137, 0.9 * next_137 + 0.1);
            let next_138 = 0.5 * x_138 + 0.25;
            let x_139 = min(next_138, 0.9 * next_138 + 0.1);
            let next_139 = 0.5 * x_139 + 0.25;
            let x_140 = min(next_139, 0.9 * next_139 + 0.1);
            let next_140 = 0.5 * x_140 + 0.25;
            let x_141 = min(next_140, 0.9 * next_140 + 0.1);
            let next_141 = 0.5 * x_141 + 0.25;
            let x_142 = min(next_141, 0.9 * next_141 + 0.1);
            let next_142 = 0.5 * x_142 + 0.25;
            let x_143 = min(next_142, 0.9 * next_142 + 0.1);
            let next_143 = 0.5 * x_143 + 0.25;
            let x_144 = min(next_143, 0.9 * next_143 + 0.1);
            let next_144 = 0.5 * x_144 + 0.25;
            let x_145 = min(next_144, 0.9 * next_144 + 0.1);
            let next_145 = 0.5 * x_145 + 0.25;
            let x_146 = min(next_145, 0.9 * next_145 + 0.1);
            let next_146 = 0.5 * x_146 + 0.25;
            let x_147 = min(next_146, 0.9 * next_146 + 0.1);
            let next_147 = 0.5 * x_147 + 0.25;
            let x_148 = min(next_147, 0.9 * next_147 + 0.1);
            let next_148 = 0.5 * x_148 + 0.25;
            let x_149 = min(next_148, 0.9 * next_148 + 0.1);
            let next_149 = 0.5 * x_149 + 0.25;
            let x_150 = min(next_149, 0.9 * next_149 + 0.1);
            let next_150 = 0.5 * x_150 + 0.25;
            let x_151 = min(next_150, 0.9 * next_150 + 0.1);
            x_151
        }
    }
}
