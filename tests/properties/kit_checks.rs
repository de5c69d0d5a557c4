//! Each of the kit's checks fails on a function that is wrong in its way, and names a simple input.

use crate::support::find;
use rimlight::catalog::{Backend, Error, Function, Reference, Scalar, Target};
use rimlight::kit::Property;
use rimlight::math::*;
use rimlight::{blinn_phong, lambert, phong};
use std::f32::consts::PI;

shader!(
    fn unclamped<V: Vector>(normal: V, light: V) -> V::Scalar {
        dot(normal, light)
    }

    fn rooted<V: Vector>(normal: V, view: V) -> V::Scalar {
        sqrt(dot(normal, view))
    }

    fn hump<R: Real>(x: R) -> R {
        x * (1.0 - x)
    }

    /// Symmetric under quarter turns, and a hundredth of a percent from all others.
    fn faceted<V: Vector>(normal: V, light: V) -> V::Scalar {
        lambert(normal, light) + 1e-4 * max(max(abs(normal.x()), abs(normal.y())), abs(normal.z()))
    }

    fn with_cosine<V: Vector>(normal: V, light: V, view: V, shininess: V::Scalar) -> V::Scalar {
        blinn_phong(normal, light, view, shininess) * lambert(normal, light)
    }

    fn popular<V: Vector>(normal: V, light: V, shininess: V::Scalar) -> V::Scalar {
        with_cosine(normal, light, normal, shininess) * (shininess + 8.0) / (8.0 * PI)
    }

    /// With the horizon out of the way, this integrates to 1 from any direction.
    fn whole_lobe<V: Vector>(normal: V, light: V, view: V, shininess: V::Scalar) -> V::Scalar {
        let lobe = phong(normal, light, view, shininess) + phong(-normal, light, view, shininess);
        lobe * (shininess + 1.0) / (2.0 * PI)
    }

    fn thirds<R: Real>(x: R) -> R {
        (x + 1.0) / 3.0 * 3.0 - x
    }
);

#[track_caller]
fn fails(outcome: Result<(), Error>, message: &str) {
    assert_eq!(outcome.expect_err(message).to_string(), message);
}

#[test]
fn a_range_can_fail() {
    fails(
        Property::of(&Function::of::<unclamped>()).range(0.0..=1.0),
        "`unclamped` leaves 0.0..=1.0 on scalar: -1 at normal=0,0,1 light=0,0,-1",
    );
}

#[test]
fn a_nan_or_an_undefined_step_fails_even_a_wide_range() {
    let rooted = Function::of::<rooted>();
    fails(
        Property::of(&rooted).range(-9.0..=9.0),
        "`rooted` is not finite on scalar: NaN at normal=0,0,1 view=0,0,-1",
    );
    let message =
        Property::of(&rooted).on(&[&Stuck(&[0.0])]).range(-9.0..=9.0).unwrap_err().to_string();
    let start = "`rooted` has no error bound on stuck at normal=0,0,1 view=";
    assert!(message.starts_with(start) && message.contains("sqrt"), "{message}");
}

#[test]
fn no_check_blames_its_property_for_a_missing_bound_or_a_nan() {
    shader!(
        /// Every result is 1, but at a gain of 0 one side of the select divides by 0.
        fn guarded<V: Vector>(normal: V, light: V, view: V, gain: V::Scalar) -> V::Scalar {
            let unused = dot(normal, light + view) / gain;
            select(less(gain, -1.0), unused, 1.0)
        }
    );
    let guarded = Function::of::<guarded>();
    let checks = |own: Property<'_>| {
        [own.range(-5.0..=5.0), own.rises_with("gain"), own.rotation_invariant(), own.reciprocal()]
    };
    for outcome in checks(Property::of(&guarded)) {
        let message = outcome.unwrap_err().to_string();
        assert!(message.starts_with("`guarded` has no error bound on scalar at "), "{message}");
        assert!(message.contains("gain=0: a divisor may be 0"), "{message}");
    }
    let broken = Property::of(&guarded).on(&[&Stuck(&[f64::NAN])]);
    for outcome in checks(broken).into_iter().chain([broken.energy(0.0..=1.0), broken.continuous()])
    {
        let message = outcome.unwrap_err().to_string();
        assert!(message.starts_with("`guarded` is not finite on stuck: NaN at "), "{message}");
    }
}

#[test]
fn a_vector_that_was_taken_for_a_colour_is_named() {
    shader!(
        fn along<V: Vector>(normal: V, grain: V, stain: V) -> V {
            stain * dot(normal, grain)
        }
    );
    let message = Property::of(&Function::of::<along>()).rotation_invariant().unwrap_err();
    let end = "with `grain` turned the check passes: see `Function::role`";
    assert!(message.to_string().ends_with(end), "{message}");
}

#[test]
fn monotonicity_can_fail_either_way() {
    let hump = Function::of::<hump>();
    fails(
        Property::of(&hump).rises_with("x"),
        "`hump` does not rise with `x` on scalar: 0.25 at x=0.5, but 0 at x=1",
    );
    fails(
        Property::of(&hump).falls_with("x"),
        "`hump` does not fall with `x` on scalar: 0.25 at x=0.5, but 0 at x=0",
    );
    fails(
        Property::of(find("rim")).rises_with("view"),
        "`rim` does not rise with `view` on scalar: 1 at normal=0,0,1 view=1,0,0 power=1, \
         but 0 at normal=0,0,1 view=0,0,1 power=1",
    );
}

#[test]
fn a_rotation_finds_a_faint_dependence_on_the_axes() {
    let message = Property::of(&Function::of::<faceted>()).rotation_invariant().unwrap_err();
    let start =
        "`faceted` changes under a rotation on scalar: 1.0001 at normal=0,0,1 light=0,0,1, but";
    assert!(message.to_string().starts_with(start), "{message}");
}

#[test]
fn a_direction_is_not_invariant_and_a_colour_not_equivariant() {
    assert!(Property::of(find("halfway")).rotation_invariant().is_err());
    let message = Property::of(find("hemisphere_ambient")).rotation_equivariant().unwrap_err();
    assert!(message.to_string().contains(", which turns to "), "{message}");
    assert!(Property::of(find("gooch")).rotation_equivariant().is_err());
}

#[test]
fn reciprocity_can_fail() {
    let message =
        Property::of(&Function::of::<with_cosine>()).reciprocal().unwrap_err().to_string();
    assert!(message.starts_with("`with_cosine` is not reciprocal on scalar: 0.94868"), "{message}");
    assert!(
        message.ends_with(" at normal=0,0,1 light=0.6,0,0.8 view=0,0,1 shininess=1"),
        "{message}"
    );
}

#[test]
fn the_popular_normalisation_creates_energy() {
    fails(
        Property::of(&Function::of::<popular>()).energy(0.0..=1.0),
        "`popular` has an integral over `light` outside 0.0..=1.0 on scalar: \
         1.024 at normal=0,0,1 light=0,0,1 shininess=1",
    );
}

#[test]
fn the_quadrature_keeps_its_accuracy_for_sharp_lobes_from_any_direction() -> Result<(), Error> {
    Property::of(&Function::of::<whole_lobe>()).on(&[&Scalar]).cases(3200).energy(1.0..=1.0)
}

#[test]
fn rounding_is_excused_unless_a_check_is_exact() -> Result<(), Error> {
    let thirds = Function::of::<thirds>();
    assert!(Property::of(&thirds).exact().range(1.0..=1.0).is_err());
    assert!(Property::of(&thirds).range(1.00001..=2.0).is_err());
    Property::of(&thirds).range(1.0..=1.0)
}

/// Gives this for every row.
struct Stuck(&'static [f64]);

impl Backend for Stuck {
    fn name(&self) -> &str {
        "stuck"
    }

    fn target(&self) -> Target {
        Target::Cpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        Ok(self.0.repeat(function.count_rows(rows)?))
    }
}

#[test]
fn every_back_end_is_checked() {
    let lambert = Property::of(find("lambert"));
    fails(
        lambert.on(&[&Reference, &Stuck(&[f64::NAN])]).rises_with("light"),
        "`lambert` is not finite on stuck: NaN at normal=0,0,1 light=0,0,1",
    );
    fails(
        lambert.on(&[&Stuck(&[])]).range(0.0..=1.0),
        "`lambert` could not be evaluated on stuck: stuck gave 0 numbers, not 1",
    );
}

#[test]
fn a_check_that_could_not_fail_is_an_error() {
    let (rim, band) = (Property::of(find("rim")), Property::of(find("band")));
    let unchecked = "`rim` was not checked: it needs a case and a back end";
    fails(rim.cases(0).range(0.0..=1.0), unchecked);
    fails(rim.on(&[]).range(0.0..=1.0), unchecked);
    for outcome in [rim.range(1.0..=0.0), rim.proved_range(1.0..=0.0)] {
        fails(outcome, "`rim` was not checked: the range 1.0..=0.0 is empty");
    }
    fails(rim.rises_with("powr"), "unknown parameter `powr`; the nearest is `power`");
    fails(
        rim.rises_with("normal"),
        "`rim` cannot turn `normal` towards itself: name another direction",
    );
    fails(
        rim.reciprocal(),
        "`rim` needs a direction whose role is `light` for this check: see `Function::role`",
    );
    fails(rim.rotation_equivariant(), "`rim` gives no vector that could turn");
    fails(
        band.energy(0.0..=1.0),
        "`band` needs a direction whose role is `normal` for this check: see `Function::role`",
    );
    fails(
        band.rotation_invariant(),
        "`band` has no direction or position to turn: see `Function::role`",
    );
}

#[test]
fn a_proof_holds_for_every_input_or_says_what_stops_it() {
    shader!(
        fn needle<R: Real>(x: R) -> R {
            saturate(1e-9 / (x - 0.3137))
        }

        fn hump<R: Real>(x: R) -> R {
            4.0 * x * (1.0 - x)
        }
    );
    let (needle, hump) = (Function::of::<needle>(), Function::of::<hump>());
    let error = Property::of(&needle).proved_finite().unwrap_err().to_string();
    assert_eq!(error, "`needle` is undefined at x=0.3137: a division by 0, in `needle`");
    assert!(Property::of(&needle).proved_range(0.0..=1.0).is_err());
    Property::of(&needle.range("x", 0.4..=1.0)).proved_range(0.0..=1.0).unwrap();

    Property::of(&hump).proved_range(0.0..=1.01).unwrap();
    let error = Property::of(&hump).proved_range(0.0..=0.99).unwrap_err().to_string();
    assert!(error.starts_with("`hump` leaves 0.0..=0.99 on scalar: "), "{error}");
}
