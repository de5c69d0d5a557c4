//! A shader that is printed as Rust compiles, and has the same values.

#[path = "../data/shaders/long_loops.rs"]
mod long_loops;
#[path = "../data/shaders/every_form.rs"]
mod ported;

use crate::support::{path, read};
use rimlight::catalog::{Backend, Function, Scalar, Simd};
use rimlight::check::Compare;
use rimlight::glam::Vec3;
use rimlight::read::Reader;
use rimlight::{Ramp, Segment, Stop};

/// The functions of a file in `tests/data/shaders`, whose port is `port`.
fn sources(name: &str, port: &str) -> Vec<Function> {
    let file = Reader::new().open(path(&format!("tests/data/shaders/{name}.glsl"))).unwrap();
    let read: Vec<Function> =
        file.names().iter().map(|name| file.function(name).unwrap()).collect();
    let stale = format!("run `rimlight shader --language rust {name}.glsl > {name}.rs`");
    assert!(rimlight::shaders::rust(&read).unwrap() == port, "{stale}");
    read
}

#[test]
fn the_port_is_what_the_printer_gives_and_the_same_as_its_source() {
    let read = sources("every_form", include_str!("../data/shaders/every_form.rs"));
    let ports = [
        Function::of::<ported::type_>(),
        Function::of::<ported::turned>(),
        Function::of::<ported::premultiplied>(),
        Function::of::<ported::tinted>(),
        Function::of::<ported::darker>(),
        Function::of::<ported::everything>(),
        Function::of::<ported::long_chain>(),
        Function::of::<ported::blurred>(),
        Function::of::<ported::blurred_2>(),
        Function::of::<ported::chosen>(),
        Function::of::<ported::transformed>(),
        Function::of::<ported::stirred>(),
        Function::of::<ported::cut_out>(),
    ];
    // The last takes a look-up, and so is no `Function`.
    assert_eq!(read.len(), ports.len() + 1);
    for (read, port) in read.iter().zip(&ports) {
        let difference = Compare::new(read, port).samples(1000).tolerance(2e-5).run().unwrap();
        assert!(difference.same && difference.compared > 900, "{}: {difference:?}", read.name());
    }
}

#[test]
fn a_ramp_stands_for_a_texture() {
    let stops =
        [Stop::new(0.0, Vec3::ZERO, Segment::Linear), Stop::new(1.0, Vec3::X, Segment::Linear)];
    let ramp = Ramp::new(&stops).unwrap();
    assert_eq!(ported::toon(Vec3::Z, Vec3::Z * 0.5, ramp), Vec3::X * 0.75);
}

#[test]
fn what_would_not_compile_is_refused() {
    let parameters: Vec<String> = (0..49).map(|number| format!("float x{number}")).collect();
    let many = read("glsl", &format!("vec2 f({}) {{ return vec2(x0); }}", parameters.join(", ")));
    assert_eq!(
        rimlight::shaders::rust([&many]).unwrap_err().to_string(),
        "test.glsl:1: `f` starts with more than 48 scalars, which `shader!` cannot express"
    );
}

#[test]
fn a_loop_has_as_many_rounds_as_in_the_shader() {
    assert_eq!(long_loops::counted(100_000_i32), 100_000.0);
    assert_eq!(long_loops::strides(1.0_f32 / 131_072.0), 131_072.0);
    assert_eq!([3, 4].map(|count| long_loops::cut_short(count, [1.0_f32; 3])), [3.0, 0.0]);
}

#[test]
fn a_loop_that_the_shader_skips_ends_at_once() {
    let read = sources("long_loops", include_str!("../data/shaders/long_loops.rs"));
    let (strides, counts) = ([0.0, 0.25, -1.0, 2.0], [0.0, 3.0, 1.0, 2.0]);
    for (port, rows) in [
        (Function::of::<long_loops::guarded>(), strides),
        (Function::of::<long_loops::returned>(), strides),
        (Function::of::<long_loops::nested>(), counts),
    ] {
        // A loop that ran on would have four billion rounds for each row.
        let (source, rows) = (read.iter().find(|own| own.name() == port.name()), rows.repeat(64));
        let expected = Scalar.evaluate(source.unwrap(), &rows).unwrap();
        assert_eq!(Scalar.evaluate(&port, &rows).unwrap(), expected, "{}", port.name());
        assert_eq!(Simd.evaluate(&port, &rows).unwrap(), expected, "{}", port.name());
    }
}

#[test]
fn one_parameter_stands_only_for_a_derivative_that_is_the_same_in_every_round() {
    let port = |body: &str| {
        let text = format!(
            "float width(float x) {{ return fwidth(x); }}
            float f(float x) {{ float sum = 0.0; {body} return sum; }}"
        );
        rimlight::shaders::rust([&read("glsl", &text)]).map_err(|why| why.to_string())
    };
    let in_loop = |body: &str| port(&format!("for (int i = 0; i < 3; i++) {{ {body} }}"));
    let cause = "test.glsl:2: this takes a derivative that may differ in each round of a loop, \
                 which `shader!` cannot express";
    for body in [
        "sum += dFdx(x * float(i));",
        "sum += dFdx(x); x *= 2.0;",
        "float scaled = x * float(i); sum += width(scaled);",
        "for (int j = 0; j < 2; j++) sum += dFdx(x); x *= 2.0;",
    ] {
        assert_eq!(in_loop(body), Err(cause.into()), "{body}");
    }
    assert!(in_loop("sum += float(i) * dFdx(x) + width(2.0 * x);").is_ok());
    assert!(port("do { x *= 2.0; sum = dFdx(x); } while (false);").is_ok());
}

#[test]
fn a_struct_defaults_to_its_initializers() {
    let port = |ending: &str, start: &str| {
        let f = read(ending, &format!("{start} float f(S s) {{ return s.a; }}"));
        rimlight::shaders::rust([&f]).map_err(|why| why.to_string())
    };
    let plain = "struct S { float a; int n; };";
    for (ending, start) in [
        ("metal", "struct S { float a = 2.5; int n = 16777217; };".into()),
        ("metal", "struct S { float a; int n = 16777217; S() : a(2.5) {} };".into()),
        ("hlsl", format!("{plain} S sun = {{ 2.5, 16777217 }};")),
        ("glsl", format!("{plain} uniform S sun = S(2.5, 16777217);")),
    ] {
        let text = port(ending, &start).unwrap();
        assert!(text.contains("a: R = 2.5,") && text.contains("::new(16777217),"), "{text}");
    }
    let two = format!("{plain} uniform S sun = S(2.5, 1); uniform S moon = S(0.5, 1);");
    assert!(port("glsl", &two).unwrap().contains("a: R,"));
    assert_eq!(
        port("metal", "struct S { float a = 1.0; float b = a; };").unwrap_err(),
        "test.metal:1: the initializer of `b` is not a constant"
    );
}
