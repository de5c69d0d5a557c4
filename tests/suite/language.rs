//! The language of `shader!`: each part runs on every back end, within its bound, and prints.

use rimlight::catalog::{Backend, Function, Role, Scalar, Simd};
use rimlight::check::Check;
use rimlight::glam::{DVec2, DVec3, DVec4, Vec2, Vec3, Vec3A, Vec4};
use rimlight::math::*;
use rimlight::shaders::{Language, Printer};
use rimlight::{Falloff, Incident, Light, Lights, batch};
use std::f32::consts::PI;

/// Checks on the CPU, and on the GPU if this build has one.
#[track_caller]
pub fn check(function: &Function, extremes: usize) {
    #[allow(unused_mut)]
    let mut backends: Vec<&dyn Backend> = vec![&Scalar, &Simd];
    #[cfg(feature = "gpu")]
    backends.push(&*crate::gpu::GPU);
    Check::new(function).samples(4000).extremes(extremes).assert(&backends);
}

fn wgsl(function: &Function) -> String {
    Printer::new(Language::Wgsl).print([function]).unwrap()
}

#[track_caller]
pub fn assert_prints(function: &Function, parts: &[&str]) {
    let text = wgsl(function);
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

/// A test of a built-in against f64, in the given ranges. One that is total gets extremes too.
macro_rules! built_ins {
    ($($name:ident($($x:ident in $range:expr),+), $budget:literal, $extremes:literal: $exact:expr;)*) => {$(
        mod $name {
            use super::*;

            shader!(fn wrapped<R: Real>($($x: R),+) -> R { $name($($x),+) });

            #[test]
            fn has_its_value_on_every_back_end() {
                let function = Function::of::<wrapped>().budget($budget).reference(|row| {
                    let mut row = row.iter().map(|&x| f64::from(x));
                    $(let $x = row.next().unwrap();)+
                    vec![$exact]
                });
                check(&function$(.range(stringify!($x), $range))+, $extremes);
            }
        }
    )*};
}

built_ins! {
    sin(x in -2e3..=2e3), 5e-3, 4000: x.sin();
    cos(x in -PI..=PI), 2e-3, 4000: x.cos();
    tan(x in -1.4..=1.4), 2e-2, 0: x.tan();
    asin(x in -1.0..=1.0), 3e-5, 4000: x.asin();
    acos(x in -1.0..=1.0), 3e-5, 4000: x.acos();
    atan2(y in -3.0..=3.0, x in -3.0..=3.0), 1e-5, 4000: y.atan2(x);
    sinh(x in -9.0..=9.0), 5e-5, 0: x.sinh();
    cosh(x in -9.0..=9.0), 5e-5, 0: x.cosh();
    tanh(x in -200.0..=200.0), 5e-5, 4000: x.tanh();
    asinh(x in -9.0..=9.0), 1e-5, 0: x.asinh();
    acosh(x in 1.1..=9.0), 1e-5, 0: x.acosh();
    atanh(x in -0.9..=0.9), 1e-5, 0: x.atanh();
    exp(x in -20.0..=20.0), 5e-5, 0: x.exp();
    log(x in 0.01..=100.0), 3e-6, 0: x.ln();
    ceil(x in -4.0..=4.0), 0.0, 4000: x.ceil();
    round(x in -4.5..=4.5), 0.0, 4000: x.round_ties_even();
    sign(x in -1.0..=1.0), 0.0, 4000: if x == 0.0 { 0.0 } else { x.signum() };
    modulo(x in -4.0..=4.0, y in 0.3..=2.0), 3e-6, 0: x.rem_euclid(y);
    pow(x in 0.1..=4.0, y in -3.0..=3.0), 3e-5, 4000: x.powf(y);
    powf(x in 0.1..=4.0, y in -3.0..=3.0), 3e-5, 4000: x.powf(y);
}

#[test]
fn the_corners_of_the_built_ins_are_exact() {
    assert_eq!(
        [0.5, 1.5, 2.5, -0.5, -1.5, 0.49999997, 8388609.0].map(round),
        [0.0, 2.0, 2.0, 0.0, -2.0, 0.0, 8388609.0]
    );
    assert_eq!([atan2(0.0, 0.0), atan2(0.0, 1.0), atan2(0.0, -1.0)], [0.0, 0.0, PI]);
    assert_eq!(
        [acos(1.0), acos(2.0), acos(-1.0), asin(0.0), asin(2.0)],
        [0.0, 0.0, PI, 0.0, PI / 2.0]
    );
    assert_eq!(
        [cos(0.0), exp(0.0), log(1.0), modulo(-1.0, 4.0), sign(-0.0)],
        [1.0, 1.0, 0.0, 3.0, 0.0]
    );
    assert_eq!([powf(2.0, -2.0), powf(0.0, 0.0), powf(0.0, -1.0)], [0.25, 1.0, 2f32.powi(120)]);
    assert_eq!((length(Vec2::ZERO), normalize(Vec4::ZERO)), (0.0, Vec4::ZERO));
    assert_eq!(refract(Vec3::new(0.8, 0.0, -0.6), Vec3::Z, 1.5), Vec3::ZERO);
}

#[test]
fn geometry_agrees_with_glam() {
    shader!(
        fn bent<V: Vector>(view: V, normal: V, eta: V::Scalar, point: V) -> (V, V, V, V::Scalar) {
            let lengths = length(point) + distance(point, view);
            (reflect(-view, normal), refract(-view, normal, eta), normalize(point), lengths)
        }
    );
    let function = Function::of::<bent>().role("point", Role::Position).range("eta", 0.3..=0.9);
    let function = function.budget(1e-4).reference(|row| {
        let [view, normal, point] = [0, 3, 7].map(|at| Vec3::from_slice(&row[at..]).as_dvec3());
        let vectors =
            [(-view).reflect(normal), (-view).refract(normal, row[6].into()), point.normalize()];
        vectors
            .iter()
            .flat_map(DVec3::to_array)
            .chain([point.length() + point.distance(view)])
            .collect()
    });
    check(&function, 0);
    assert_eq!(function.output_names()[8..], ["result.2.z", "result.3"]);
    assert_prints(&function, &["struct RlTupleVec3Vec3Vec3Float {"]);
}

shader!(
    /// Dots on a grid that is turned by `angle`.
    fn dots<V: Vector2>(uv: V, angle: V::Scalar, radius: V::Scalar) -> V::Scalar {
        let (s, c) = (sin(angle), cos(angle));
        let turned = V::new(dot(uv, V::new(c, s)), dot(uv, V::new(-s, c)));
        smoothstep(radius + 0.1, radius, length(abs(fract(2.0 * turned) - 0.5)))
    }

    fn over<V: Vector4>(top: V, below: V) -> V {
        let color = mix(below.truncate(), top.truncate(), top.w());
        V::from_vec3(color, 1.0) * 2.0 / (1.0 + dot(top, below))
    }

    fn mixed_sizes<V: Vector>(normal: V, uv: V::Vec2, texel: V::Vec4, gain: V::Scalar) -> V::Vec4 {
        let shifted = 0.5 * uv + gain * normal.truncate();
        (V::from_vec4(texel) * shifted.x()).extend(shifted.y()) - gain * texel
    }
);

#[test]
fn vectors_of_two_and_four_are_glams_with_no_annotation() {
    assert_eq!([Vec2::splat(0.25), Vec2::ZERO].map(|uv| dots(uv, 0.0, 0.2)), [1.0, 0.0]);
    assert_eq!(over(Vec4::new(1.0, 0.0, 0.0, 0.5), Vec4::Y), Vec4::new(1.0, 1.0, 0.0, 2.0));
    assert_eq!(mixed_sizes(Vec3A::X, Vec2::ONE, Vec4::ONE, 1.0), Vec4::new(0.5, 0.5, 0.5, -0.5));

    let mut out = [Vec4::NAN; 2];
    batch::apply::<over>((&[Vec4::W, Vec4::ZERO], Vec4::X), &mut out).unwrap();
    assert_eq!(out, [Vec4::W * 2.0, (Vec4::X + Vec4::W) * 2.0]);

    check(&Function::of::<dots>().budget(0.5), 0);
    check(&Function::of::<over>().budget(1e-5), 0);
    let function = Function::of::<mixed_sizes>().budget(1e-5).reference(|row| {
        let [normal, uv] = [0, 3].map(|at| Vec2::from_slice(&row[at..]).as_dvec2());
        let (texel, gain): (DVec4, f64) = (Vec4::from_slice(&row[5..]).as_dvec4(), row[9].into());
        let shifted: DVec2 = 0.5 * uv + gain * normal;
        ((texel.truncate() * shifted.x).extend(shifted.y) - gain * texel).to_array().into()
    });
    check(&function, 1000);
    assert_eq!(function.parameters()[1].role, Role::Uv);
    assert_prints(
        &Function::of::<dots>(),
        &["let s = rl_any_sin_float(angle);\n    let c = rl_any_cos_float(angle);", "uv: vec2f"],
    );
}

#[test]
fn a_literal_or_a_scalar_stands_wherever_a_shader_takes_one() {
    shader!(
        fn everywhere<V: Vector>(color: V, other: V, x: V::Scalar) -> V {
            let scalars =
                max(0.0, x) + min(-1.0, x) + pow(2.0, x) + mul_add(2.0, x, 1.0) + mix(0.0, 1.0, x);
            let chosen = select(less(0.5, x), color, 0.0) + select(greater(x, 0.5), 1.0, other);
            let vectors =
                mix(color, other, 0.5) + mix(1.0, color, x) + pow(color, 2.0) + max(color, x);
            vectors + chosen + scalars + modulo(3.5, color + 1.0) + clamp(color, x, 1.0)
        }
    );
    let found = everywhere(Vec3::splat(0.5), Vec3::ZERO, 1.0);
    assert_eq!(found, Vec3::splat((0.25 + 0.5 + 0.25 + 1.0) + 1.5 + 6.0 + 0.5 + 1.0));
    check(&Function::of::<everywhere>().budget(1e-4), 0);
}

#[test]
fn constants_keep_their_names_in_a_select_and_a_mix() {
    shader!(
        const LOW: Constant = 0.25;
        const HIGH: Constant = 0.75;

        fn between<R: Real>(x: R) -> R {
            select(less(x, 0.5), LOW, HIGH) + mix(LOW, HIGH, x)
        }
    );
    assert_eq!(between(1.0), 1.5);
    assert_prints(
        &Function::of::<between>(),
        &["select(RL_HIGH, RL_LOW,", "mix(RL_LOW, RL_HIGH, x)"],
    );
}

#[test]
fn plain_generic_code_takes_literals_in_the_same_places() {
    fn scalar<R: Real>(x: R) -> R {
        max(0.0, x) + pow(2.0, x) + step(x, 0.5) + select(less(0.5, x), mix(x, 3.0, 0.5), 0.0)
    }
    fn any_size<T: Channels>(a: T, b: T, t: T::Scalar) -> T {
        select(greater(t, 0.0), mix(a, b, t), min(1.0, a))
    }
    assert_eq!(scalar(1.0), 1.0 + 2.0 + 0.0 + 2.0);
    assert_eq!(any_size(Vec2::ZERO, Vec2::ONE, 0.25), Vec2::splat(0.25));
    assert_eq!(any_size(2.0, 4.0, 0.0), 1.0);
}

shader!(
    /// A tint and how much of it shows.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Coat<V: Vector> {
        /// Its colour.
        pub tint: V = Vec3::X,
        pub cover: V::Scalar,
        pub tiling: V::Vec2 = Vec2::ONE,
    }

    pub struct Layers<V: Vector> {
        pub under: Coat<V>,
        pub over: Coat<V> = Coat { cover: 0.5, ..Coat::DEFAULT }
    }

    /// Keeps the divisor off 0.
    const LEAST_COVER: Constant = 1e-3;

    const LAYERS: usize = 3;

    #[deprecated = "use `paint`"]
    #[inline]
    pub fn old_paint<R: Real>(x: R) -> R {
        x
    }

    #[cfg(any())]
    pub fn paint<R: Real>(x: R) -> R {
        not_compiled(x)
    }

    /// Coat over coat.
    #[allow(clippy::let_and_return)]
    pub fn paint<V: Vector>(color: V, layers: Layers<V>) -> Coat<V> {
        let mut tint = color;
        for layer in 0..LAYERS {
            let share = layers.over.cover / (layer as f32 + 1.0);
            /// Each coat is thinner.
            tint += layers.under.tint * share;
        }
        tint /= max(layers.under.cover, LEAST_COVER);
        let coat = Coat { tint, ..layers.over };
        coat
    }
);

#[test]
fn structs_have_defaults_and_docs_and_print_as_structs() {
    assert_eq!(Coat::default(), Coat { tint: Vec3::X, cover: 0.0, tiling: Vec2::ONE });
    let layers = Layers { under: Coat { cover: 1.0, ..Coat::DEFAULT }, ..Layers::DEFAULT };
    assert!(paint(Vec3::Y, layers).tint.abs_diff_eq(Vec3::new(11.0 / 12.0, 1.0, 0.0), 1e-6));
    #[expect(deprecated)]
    let same = old_paint(2.0);
    assert_eq!(same, 2.0);

    let function = Function::of::<paint>().budget(1e-4);
    let names: Vec<&str> = function.parameters().iter().map(|own| &*own.name).collect();
    assert_eq!(
        names,
        [
            "color",
            "under_tint",
            "under_cover",
            "under_tiling",
            "over_tint",
            "over_cover",
            "over_tiling"
        ]
    );
    let tint = function.parameter("under_tint").unwrap();
    assert_eq!((&*tint.doc, tint.default.as_deref()), ("Its colour.", Some(&[1.0, 0.0, 0.0][..])));
    check(&function, 1000);
    assert_prints(
        &function,
        &[
            "// A tint and how much of it shows.\nstruct RlCoat {\n    // Its colour.\n    tint: vec3f,",
            "fn rl_default_layers() -> RlLayers {",
            "// Keeps the divisor off 0.\nconst RL_LEAST_COVER: f32 = 0.001;",
            "// Each coat is thinner.\n    let tint_4 = tint_3 + layers.under.tint * share_3;",
            "/ max(layers.under.cover, RL_LEAST_COVER);",
        ],
    );
}

#[test]
fn a_value_that_a_loop_doubles_prints_once_for_each_pass() {
    #[inline(always)]
    fn squared_again<V: Vector>(mut c: V) -> V {
        for _ in 0..20 {
            c = c * c;
            c = c * V::splat(dot(c, c));
        }
        c
    }
    shader!(
        fn looped<V: Vector>(color: V) -> V {
            let mut c = color;
            for _ in 0..20 {
                c = c * c;
            }
            squared_again(c)
        }
    );
    assert!(wgsl(&Function::of::<looped>()).len() < 4000);
}

#[test]
fn two_things_of_one_name_from_one_macro_call_are_told_apart() {
    macro_rules! scaled {
        ($($module:ident $factor:literal)*) => {$(
            mod $module {
                use rimlight::math::*;
                shader!(
                    pub struct Gain<R: Real> { pub $module: R }
                    pub fn scale<R: Real>(x: R) -> R { x * $factor }
                    pub fn $module<R: Real>(gain: Gain<R>) -> R { gain.$module }
                );
            }
        )*};
    }
    scaled!(twice 2.0 thrice 3.0);
    let error =
        |both: [Function; 2]| Printer::new(Language::Wgsl).print(&both).unwrap_err().to_string();
    let functions = error([Function::of::<twice::scale>(), Function::of::<thrice::scale>()]);
    assert!(functions.starts_with("two different functions are named `rl_scale`"), "{functions}");
    let structs = error([Function::of::<twice::twice>(), Function::of::<thrice::thrice>()]);
    assert!(structs.starts_with("two different structs are named `RlGain`"), "{structs}");
}

#[test]
fn a_variable_does_not_hide_a_built_in() {
    shader!(
        fn hidden<R: Real>(exp: R) -> R {
            let sign = sign(exp);
            sign * rimlight::math::exp(exp) + rimlight::math::sign(exp - 0.5)
        }
    );
    check(&Function::of::<hidden>(), 0);
}

#[test]
fn a_light_that_does_not_arrive_adds_nothing_whatever_the_neighbours() {
    shader!(
        fn count<V: Vector>(
            light: Incident<V>,
            shadow: V::Scalar,
            gain: V::Scalar,
        ) -> (V::Scalar, V) {
            (gain * shadow, light.color)
        }
    );
    let lamp = |x: f32| Light::point(Vec3::X * x, Vec3::Y, Falloff::Urp { range: 2.5 });
    let (lamps, positions): (_, Vec<Vec3>) =
        ([lamp(3.0), lamp(6.0)], (0..40).map(|x| Vec3::X * x as f32).collect());
    let shadows = [None, Some(&[0.25; 40][..])];
    crate::batch::at_every_level(|| {
        let mut out = vec![(f32::NAN, Vec3::NAN); 40];
        let lights = Lights::with_shadows(&lamps, &shadows).unwrap();
        batch::sum_lights::<count>(&positions, lights, (4.0,), &mut out).unwrap();
        let sums: Vec<f32> = out.iter().map(|sum| sum.0).collect();
        assert_eq!(sums[..10], [0.0, 4.0, 4.0, 4.0, 5.0, 5.0, 1.0, 1.0, 1.0, 0.0]);
        for (&position, &sum) in positions.iter().zip(&out) {
            let lights = Lights::with_shadows(&lamps, &[1.0, 0.25]).unwrap();
            assert_eq!(lights.sum(position, |light, shadow| count(light, shadow, 4.0)), sum);
        }
        let error = batch::sum_lights::<count>(&positions, lights, (&[4.0],), &mut out);
        assert_eq!(error.unwrap_err().argument, "gain");
    });
}

#[test]
fn each_run_of_a_sum_in_place_has_its_own_inputs_and_shadows() {
    shader!(
        fn shaded<V: Vector>(light: Incident<V>, shadow: V::Scalar, gain: V::Scalar) -> V::Scalar {
            light.attenuation * gain * shadow
        }
    );
    let gains: Vec<f32> = (0..1100).map(|at| at as f32).collect();
    let terms: Vec<f32> = (0..1100).map(|at| (at % 5) as f32 / 4.0).collect();
    let (sun, shadows) = ([Light::directional(Vec3::NEG_Y, Vec3::ONE)], [Some(&terms[..])]);
    let lights = Lights::with_shadows(&sun, &shadows).unwrap();
    crate::batch::at_every_level(|| {
        let mut sums = vec![f32::NAN; 1100];
        batch::in_place(
            &mut sums,
            |sum| sum,
            |_, out| batch::sum_lights::<shaded>(Vec3::ZERO, lights, (&gains,), out),
        )
        .unwrap();
        assert!(sums.into_iter().eq(gains.iter().zip(&terms).map(|(gain, term)| gain * term)));
    });
}

#[test]
fn the_manuals_recipes_pass_the_check() {
    shader!(
        fn wave<R: Real>(turns: R, angle: R) -> R {
            sin(std::f32::consts::TAU * (fract(turns) - 0.5)) * cos(clamp(angle, -PI, PI))
        }

        fn masked<V: Vector>(color: V, x: V::Scalar) -> V {
            step(0.5, color) * smoothstep(0.0, x, color) * step(x, 0.5)
        }

        fn matte<V: Vector>(light: Incident<V>, normal: V) -> V::Scalar {
            dot(normal, light.direction)
        }
    );
    check(&Function::of::<wave>().range("angle", -4.0..=4.0), 2000);
    assert_eq!(masked(Vec3::new(0.1, 0.6, 1.0), 0.25), Vec3::new(0.0, 1.0, 1.0));
    assert_eq!(masked(Vec3::ONE, 0.75), Vec3::ZERO);
    // A picture would otherwise light it from behind.
    assert_eq!(Function::of::<matte>().parameter("direction").unwrap().role, Role::Light);
}

#[test]
fn a_constant_with_no_prefix_is_not_named_like_a_macro() {
    shader!(
        const M_E: Constant = 2.5;

        fn scaled<R: Real>(x: R) -> R {
            x * M_E
        }
    );
    let text = Printer::new(Language::Metal).prefix("").print([&Function::of::<scaled>()]).unwrap();
    assert!(text.contains("constant float M_E_ = 2.5f;") && text.contains("x * M_E_;"), "{text}");
}
