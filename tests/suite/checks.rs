//! A check cannot be fooled, and finds its way by roles.

use rimlight::catalog::{self, Function, Kind, Role, Scalar, Simd};
use rimlight::check::Check;
use rimlight::kit::Property;
use rimlight::math::*;
use rimlight::{blinn_phong, halfway};

#[track_caller]
fn assert_fails(function: Function, reason: &str) {
    let report = Check::new(&function).samples(2000).extremes(0).run(&[&Scalar]).unwrap();
    assert!(report.failures.iter().any(|own| own.reason.contains(reason)), "{report}");
}

shader!(
    fn blurred_power<R: Real>(x: R) -> R {
        pow((x + 1e6) - 1e6, 2.0)
    }

    fn blurred_jump<R: Real>(x: R) -> R {
        step(0.5, (x + 1e4) - 1e4)
    }

    fn always_on_a_jump<R: Real>(x: R) -> R {
        step(1.0, (x + 1.0) * (1.0 / (x + 1.0)))
    }

    fn hard_highlight<V: Vector>(normal: V, light: V, view: V, shininess: V::Scalar) -> V::Scalar {
        step(0.5, blinn_phong(normal, light, view, shininess))
    }

    fn strand<V: Vector>(tangent: V, light: V, view: V) -> V::Scalar {
        let along = dot(tangent, halfway(light, view));
        sqrt(1.0 - along * along)
    }

    fn across<V: Vector>(axis: V, up: V) -> V::Scalar {
        min(1e-7 / dot(axis, up), 1.0)
    }

    fn short<V: Vector>(n: V, l: V, v: V) -> V::Scalar {
        let between = l + v;
        dot(n, between) / sqrt(dot(between, between))
    }
);

#[test]
fn lost_digits_are_not_excused_as_a_jump_or_a_pole() {
    assert_fails(Function::of::<blurred_power>().budget(1e-6), "wide, over its budget");
    assert_fails(Function::of::<blurred_jump>(), "wide, over its budget");
}

#[test]
fn a_real_jump_is_excused_but_not_everywhere() {
    let report = Check::new(&Function::of::<hard_highlight>()).run(&[&Scalar, &Simd]).unwrap();
    assert!(report.passed() && report.exempt > 0, "{report}");
    assert_fails(Function::of::<always_on_a_jump>(), "too many to excuse");
}

#[test]
fn samples_are_aimed_at_directions_that_are_parallel_opposite_or_perpendicular() {
    assert_fails(Function::of::<strand>(), "the argument of sqrt may be 0 or less");
    assert_fails(Function::of::<across>(), "a divisor may be 0");
    assert_fails(Function::of::<short>(), "the argument of sqrt may be 0 or less");
    let error = Property::of(&Function::of::<strand>()).range(0.0..=1.0).unwrap_err().to_string();
    assert!(error.contains("NaN") || error.contains("sqrt may be negative"), "{error}");
}

#[test]
#[allow(non_snake_case, clippy::too_many_arguments)]
fn roles_are_guessed_from_the_names_that_shaders_use() {
    shader!(
        fn names<V: Vector>(
            N: V,
            normalWS: V,
            viewDir: V,
            light_direction: V,
            toLight: V,
            worldPos: V,
            tint: V,
            st: V::Vec2,
            NoV: V::Scalar,
            dotNH: V::Scalar,
            cosTheta: V::Scalar,
            n_dot_l: V::Scalar,
            dist: V::Scalar,
            gain: V::Scalar,
        ) -> V {
            let scalars = st.x() + NoV + dotNH + cosTheta + n_dot_l + dist + gain;
            N + normalWS + viewDir + light_direction + toLight + worldPos + tint + scalars
        }
    );
    let function = Function::of::<names>();
    let roles: Vec<String> = function.parameters().iter().map(|own| own.role.to_string()).collect();
    assert_eq!(
        roles.join(" "),
        "normal normal view light offset position color uv view-cosine halfway-cosine view-cosine \
         light-cosine distance number"
    );
    assert_eq!(function.parameter("dist").unwrap().limit(), 1e12);

    let function =
        function.role("tint", Role::Tangent).role("gain", Role::Distance).kind("N", Kind::Color);
    let [n, tint, gain] = ["N", "tint", "gain"].map(|name| function.parameter(name).unwrap());
    assert_eq!((n.role, tint.kind, gain.limit()), (Role::Color, Kind::Direction, 1e12));
}

#[test]
fn the_kit_goes_by_roles() -> Result<(), catalog::Error> {
    shader!(
        fn odd_names<V: Vector>(a: V, b: V, c: V) -> V::Scalar {
            blinn_phong(a, b, c, a.lift(8.0))
        }
    );
    let function = Function::of::<odd_names>();
    assert!(Property::of(&function).reciprocal().is_err());
    let function = function.role("a", Role::Normal).role("b", Role::Light).role("c", Role::View);
    Property::of(&function).reciprocal()
}

#[test]
fn a_comparison_that_could_tell_nothing_is_refused() {
    use rimlight::{catalog::find, check::Compare};

    let compare = || Compare::new(find("lambert").unwrap(), find("half_lambert").unwrap());
    let error = |compare: Compare<'_>| compare.run().unwrap_err().to_string();
    assert_eq!(error(compare().tolerance(f64::NAN)), "the tolerance must be 0 or more, not NaN");
    assert_eq!(error(compare().tolerance(-1.0)), "the tolerance must be 0 or more, not -1");
    assert_eq!(error(compare().samples(0)), "a comparison needs at least one sample");
}
