//! A user's function gets what ours get, and a check of it can fail.

use rimlight::catalog::{Function, Kind, Scalar, Simd};
use rimlight::check::Check;
use rimlight::glam::Vec3;
use rimlight::math::*;
use rimlight::shaders::{Language, Printer};
use rimlight::{band, batch, lambert};

shader!(
    /// Two tones.
    pub fn two_tone<V: Vector>(normal: V, light: V, dark: V, bright: V) -> V {
        /// The edge is halfway into the light.
        let lit = band(lambert(normal, light), 0.5, 0.1);
        mix(dark, bright, lit)
    }

    fn root<R: Real>(x: R) -> R {
        sqrt(x)
    }

    fn cancelling<R: Real>(x: R) -> R {
        (x + 1e6) - 1e6
    }
);

#[test]
fn it_runs_as_a_scalar_and_as_a_batch() {
    let normals = [Vec3::Z, Vec3::X];
    let mut out = [Vec3::NAN; 2];
    batch::apply::<two_tone>((&normals, Vec3::Z, Vec3::X, Vec3::Y), &mut out).unwrap();
    assert_eq!(out, [Vec3::Y, Vec3::X]);
    assert_eq!(out, normals.map(|normal| two_tone(normal, Vec3::Z, Vec3::X, Vec3::Y)));

    let error = batch::apply::<two_tone>((&normals, Vec3::Z, &[Vec3::X], Vec3::Y), &mut out);
    assert_eq!(error.unwrap_err().argument, "dark");
    Check::new(&Function::of::<two_tone>().budget(1e-4)).assert(&[&Scalar, &Simd]);
}

#[test]
fn it_prints_with_just_what_it_needs() {
    let text = Printer::new(Language::Wgsl).print([&Function::of::<two_tone>()]).unwrap();
    let names = text.lines().filter_map(|line| line.strip_prefix("fn rl_")?.split('(').next());
    let expected = ["lambert", "linearstep", "hermite", "smoothstep", "band", "two_tone"];
    assert_eq!(names.collect::<Vec<_>>(), expected);
    assert!(text.ends_with(
        "// Two tones.
fn rl_two_tone(normal: vec3f, light: vec3f, dark: vec3f, bright: vec3f) -> vec3f {
    // The edge is halfway into the light.
    let lit = rl_band(rl_lambert(normal, light), 0.5, 0.1);
    return mix(dark, bright, lit);
}
"
    ));
}

#[test]
fn one_name_with_two_bodies_is_refused() {
    shader!(
        fn lambert<V: Vector>(normal: V, light: V) -> V::Scalar {
            0.5 * rimlight::lambert(normal, light)
        }
    );
    let error = Printer::new(Language::Glsl).print([&Function::of::<lambert>()]).unwrap_err();
    assert!(error.to_string().starts_with("two different functions are named `rl_lambert`"));
}

fn first_failure(function: &Function) -> String {
    let report = Check::new(function).samples(500).run(&[&Scalar]).unwrap();
    assert!(!report.passed());
    report.failures[0].to_string()
}

#[test]
fn an_unguarded_root_fails_with_its_input() {
    let failure = first_failure(&Function::of::<root>());
    assert!(
        failure.contains("the argument of sqrt may be 0 or less") && failure.ends_with("root x=0")
    );
}

#[test]
fn an_unstable_formula_fails_its_budget() {
    assert!(first_failure(&Function::of::<cancelling>()).contains("over its budget of 1e-2"));
}

#[test]
fn a_reference_that_disagrees_fails() {
    let root = Function::of::<root>().range("x", 0.1..=1.0);
    let off = root.clone().reference(|row| vec![f64::from(row[0]).sqrt() * 1.00001]);
    assert!(first_failure(&off).contains("the reference gave"));
    let right = root.reference(|row| vec![f64::from(row[0]).sqrt()]);
    Check::new(&right).extremes(0).assert(&[&Scalar, &Simd]);
}

#[test]
fn a_seed_fixes_the_samples() {
    let function = Function::of::<cancelling>();
    let run = |seed| Check::new(&function).samples(50).seed(seed).run(&[]).unwrap();
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn a_check_of_no_samples_is_refused() {
    let error = Check::new(&Function::of::<root>()).samples(0).run(&[&Scalar]).unwrap_err();
    assert_eq!(error.to_string(), "a check needs at least one sample");
}

#[test]
fn short_names_are_directions_and_two_colours_differ() {
    shader!(
        fn hatch<V: Vector>(n: V, l: V, ink: V, paper: V) -> V {
            mix(ink, paper, lambert(n, l)) * n.lift3(1.0, 0.5, 0.25)
        }
    );
    let function = Function::of::<hatch>();
    let [n, l, ink, paper] = function.parameters() else { panic!("it has four parameters") };
    assert_eq!([n.kind, l.kind, ink.kind], [Kind::Direction, Kind::Direction, Kind::Color]);
    assert_ne!(ink.example, paper.example);
    assert_eq!(hatch(Vec3::Z, Vec3::Z, Vec3::ZERO, Vec3::ONE), Vec3::new(1.0, 0.5, 0.25));
}
