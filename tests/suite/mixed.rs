//! Mixed precision for a user's own formula.

use rimlight::audit::{Audit, Domain};
use rimlight::catalog::{Backend, Error, Function, Scalar, Target};
use rimlight::check::Check;
use rimlight::math::*;
use rimlight::mixed::Mixed;
use rimlight::shaders::{Language, Printer};

shader!(
    fn haze<V: Vector>(color: V, sky: V, size: V::Scalar) -> V {
        let area = size * size;
        let share = 1.0 / (1.0 + area);
        mix(sky, color * color, share) * color
    }

    fn alone<R: Real>(time: R, x: R) -> R {
        fract(time) * x + 0.001 * fract(0.5 * time)
    }
);

fn printed(mixed: &Mixed) -> String {
    Printer::new(Language::Wgsl).print([&mixed.function]).unwrap()
}

#[test]
fn a_square_that_overflows_stays_f32_and_says_so() {
    let function = Function::of::<haze>();
    let within = |most: f32| {
        Mixed::over(
            &Audit::new(&function)
                .given("size", Domain::Range(0.0..=most))
                .unwrap()
                .tolerance(0.01),
        )
        .unwrap()
    };
    let (small, large) = (within(0.25), within(1000.0));
    assert!(
        small.is_proved && small.share() == 1.0 && small.conversions == 0,
        "{}",
        printed(&small)
    );
    assert!(large.is_proved && large.halves > 0 && large.share() < 1.0);
    let text = printed(&large);
    assert!(
        text.contains("size: f32")
            && text.contains("a half ends at 65504")
            && text.contains("size=0:1000"),
        "{text}"
    );
    Check::new(&large.function).samples(2000).assert(&[&Scalar]);
    assert_eq!(text, printed(&within(1000.0)));
    assert!(Mixed::of(&large.function).unwrap_err().to_string().contains("mixed already"));
}

#[test]
fn no_half_stands_alone_between_two_conversions() {
    let mixed = Mixed::of(&Function::of::<alone>()).unwrap();
    assert!(mixed.halves != 1 && mixed.conversions <= mixed.halves, "{}", printed(&mixed));
}

/// The scalar results, a hundredth too large.
struct Bright;

impl Backend for Bright {
    fn name(&self) -> &str {
        "bright"
    }

    fn target(&self) -> Target {
        Target::Gpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        Ok(Scalar.evaluate(function, rows)?.into_iter().map(|x| x + 0.01).collect())
    }
}

#[test]
fn a_check_fails_a_back_end_that_is_past_the_tolerance() {
    let mixed = Mixed::of(&Function::of::<haze>()).unwrap();
    let report = Check::new(&mixed.function).samples(100).run(&[&Bright]).unwrap();
    assert!(report.to_string().contains("over the tolerance"), "{report}");
}
