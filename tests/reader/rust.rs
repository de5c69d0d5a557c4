//! A shader that is printed as Rust compiles, and has the same values.

#[path = "../data/shaders/every_form.rs"]
mod ported;

use crate::support::{path, read};
use rimlight::catalog::Function;
use rimlight::check::Compare;
use rimlight::glam::Vec3;
use rimlight::read::Reader;
use rimlight::{Ramp, Segment, Stop};

#[test]
fn the_port_is_what_the_printer_gives_and_the_same_as_its_source() {
    let file = Reader::new().open(path("tests/data/shaders/every_form.glsl")).unwrap();
    let read: Vec<Function> =
        file.names().iter().map(|name| file.function(name).unwrap()).collect();
    let stale = "run `rimlight shader --language rust every_form.glsl > every_form.rs`";
    assert!(
        rimlight::shaders::rust(&read).unwrap() == include_str!("../data/shaders/every_form.rs"),
        "{stale}"
    );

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
