//! `Property::continuous` finds jumps and says where they are, and passes what is only steep.

use crate::support::find;
use rimlight::catalog::{Error, Function, Kind};
use rimlight::kit::Property;
use rimlight::math::*;
use rimlight::{lambert, rim};

shader!(
    fn planted<R: Real>(x: R, y: R) -> R {
        x * y + 0.3 * step(0.625, y)
    }

    /// It jumps only in a hundredth of the square of x and y.
    fn cornered<R: Real>(x: R, y: R, z: R) -> R {
        x + max(x - 0.9, 0.0) * max(0.1 - y, 0.0) * step(0.25, z)
    }

    fn faint<R: Real>(x: R) -> R {
        50.0 * x * x + 1e-3 * step(0.75, x)
    }

    /// A steep edge that is three times as high stands beside the jump.
    fn overshadowed<R: Real>(x: R) -> R {
        smoothstep(0.5, 0.5001, x) + 0.3 * step(0.51, x)
    }

    fn signed<R: Real>(x: R) -> R {
        sign(x - 0.5)
    }

    fn positive<R: Real>(x: R) -> R {
        select(greater(x, 0.0), 1.0, 0.0)
    }

    fn tinted<V: Vector>(color: V) -> V {
        color + V::new(color.x(), color.y(), 0.3 * step(0.5, color.y()))
    }

    fn notched<V: Vector>(normal: V, view: V, power: V::Scalar) -> V::Scalar {
        rim(normal, view, power) + 0.3 * step(0.5, lambert(normal, view))
    }

    fn wave<R: Real>(x: R, time: R, frequency: R) -> R {
        2.0 * sin(frequency * x - 3.1 * time) + 0.5 * cos(1.7 * x + 5.3 * time)
    }

    fn broken_wave<R: Real>(x: R, time: R, frequency: R) -> R {
        wave(x, time, frequency) + 0.3 * step(123.0, x)
    }

    fn late_wave<R: Real>(x: R, time: R, frequency: R) -> R {
        wave(x, time, frequency) + 0.3 * step(512.0, time)
    }

    fn narrow<R: Real>(x: R, threshold: R, width: R) -> R {
        smoothstep(threshold, threshold + width, x) + saturate((threshold - 0.5 * x) / width)
    }

    fn roots<R: Real>(x: R, exponent: R) -> R {
        sqrt(x) + pow(x, exponent) + pow(1.0 - x, exponent) + pow(abs(x - 0.3), exponent)
    }

    /// Its parts jump, and their jumps cancel.
    fn mended<R: Real>(x: R) -> R {
        floor(9.0 * x) + fract(9.0 * x) + abs(fract(5.0 * x) - 0.5)
    }
);

fn at_sea(function: Function) -> Function {
    function.range("x", -200.0..=200.0).range("time", 0.0..=600.0).range("frequency", 0.1..=4.0)
}

#[track_caller]
fn jump(function: &Function) -> String {
    Property::of(function).continuous().expect_err("it jumps").to_string()
}

#[test]
fn a_jump_is_named_with_both_of_its_sides() {
    assert_eq!(
        jump(&Function::of::<planted>()),
        "`planted` jumps at y=0.625 on scalar: 0 at x=0 y=0.62499994, but 0.3 at x=0 y=0.625"
    );
}

#[test]
fn a_jump_is_found_however_it_is_hidden() {
    for (function, place) in [
        (Function::of::<cornered>(), "z=0.25 "),
        (Function::of::<faint>(), "x=0.75 "),
        (Function::of::<overshadowed>(), "x=0.51 "),
        (Function::of::<signed>(), "x=0.5 "),
        (Function::of::<positive>(), "x=0 "),
        (Function::of::<tinted>(), "color=0,0.5,0 "),
        (at_sea(Function::of::<broken_wave>()), "x=123 "),
        (at_sea(Function::of::<late_wave>()), "time=512 "),
    ] {
        for seed in 0..4 {
            let error = Property::of(&function).seed(seed).continuous().expect_err(function.name());
            let start = format!("`{}` jumps at {place}", function.name());
            assert!(error.to_string().starts_with(&start), "{error}");
        }
    }
}

#[test]
fn a_jump_is_found_as_a_direction_turns() {
    let message = jump(&Function::of::<notched>());
    let names = ["normal", "view"].map(|name| format!("`notched` jumps at {name}="));
    assert!(names.iter().any(|start| message.starts_with(start)), "{message}");
    assert!(message.contains("0.5 at ") && message.contains("0.8 at "), "{message}");
}

#[test]
fn what_is_only_steep_is_continuous() -> Result<(), Error> {
    for function in [
        at_sea(Function::of::<wave>()),
        Function::of::<narrow>().kind("width", Kind::Scale).range("width", 1e-6..=0.1),
        Function::of::<roots>().kind("exponent", Kind::Scale).range("exponent", 0.001..=2.0),
        Function::of::<mended>(),
    ] {
        Property::of(&function).continuous()?;
    }
    Ok(())
}

#[test]
fn whole_numbers_are_held_still() -> Result<(), Error> {
    let whole = Function::of::<planted>().kind("y", Kind::Whole);
    Property::of(&whole).continuous()?;
    assert_eq!(
        jump(&whole.range("x", 0.5..=0.5)),
        "`planted` has no parameter that can move: each is whole or has one value"
    );
    Ok(())
}

#[cfg(feature = "read")]
#[test]
fn an_integer_of_a_shader_file_is_held_still() -> Result<(), Error> {
    let text = "float smooth_sum(float x, int n) { return x + float(n % 3); }
        float stairs(float x, int n) { return float(int(4.0 * x) + n); }";
    let file = rimlight::read::Reader::new().parse("test.glsl", text)?;
    assert!(jump(&file.function("stairs")?).starts_with("`stairs` jumps at x="));
    Property::of(&file.function("smooth_sum")?).continuous()
}

#[test]
fn hard_bands_jump_and_soft_terms_do_not() -> Result<(), Error> {
    let with_softness = |name: &str, range| find(name).clone().range("softness", range);
    for name in ["band", "bands"] {
        assert!(jump(&with_softness(name, 0.0..=0.0)).contains(" jumps at x="), "{name}");
        Property::of(&with_softness(name, 0.001..=1.0)).continuous()?;
    }
    for name in ["posterize", "ramp_constant", "bayer", "face_forward"] {
        assert!(jump(find(name)).contains(" jumps at "), "{name}");
    }
    for name in ["rim", "lambert", "fresnel_schlick", "linear_to_srgb", "attenuation_gltf"] {
        Property::of(find(name)).continuous()?;
    }
    Ok(())
}
