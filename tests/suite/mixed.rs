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

/// One row of this is quick, but each proof about its unrolled rounds takes all the work that it may.
#[cfg(feature = "read")]
#[test]
fn a_search_that_passes_its_limit_on_work_is_refused() {
    let text = "
        float box(vec3 p) {
            vec3 q = abs(p) - 0.5;
            return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
        }
        float map(vec3 p) {
            float a = length(p - vec3(0.0, 0.2, 0.0)) - 0.8, b = box(p - vec3(0.7, 0.0, 0.0));
            float h = clamp(0.5 + 0.5 * (b - a) / 0.2, 0.0, 1.0);
            return min(p.y + 1.0, mix(b, a, h) - 0.2 * h * (1.0 - h));
        }
        // rimlight: count=0:200
        vec3 glow(vec2 uv, vec3 tint, int count) {
            vec3 ray = normalize(vec3(uv * 2.0 - 1.0, -1.5)), color = vec3(0.0);
            float t = 0.0;
            for (int i = 0; i < count; i++) {
                float d = map(vec3(0.0, 0.3, 3.0) + ray * t);
                color += tint * 0.01 / (0.1 + d * d);
                if (d < 0.001 || t > 20.0) break;
                t += d;
            }
            return color;
        }";
    let file = rimlight::read::Reader::new().parse("glow.glsl", text).unwrap();
    let error = Mixed::of(&file.function("glow").unwrap()).unwrap_err().to_string();
    assert!(error.contains("passes its limit on work; mix the functions that it calls"), "{error}");
    assert!(Mixed::of(&file.function("box").unwrap()).unwrap().is_proved);
}
