//! A shader that is printed as Rust compiles, and has the same values.

#[path = "../data/shaders/every_form.rs"]
mod ported;

use crate::support::path;
use rimlight::catalog::Function;
use rimlight::check::Compare;
use rimlight::read::Reader;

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
    ];
    assert_eq!(read.len(), ports.len());
    for (read, port) in read.iter().zip(&ports) {
        let difference = Compare::new(read, port).samples(1000).tolerance(2e-5).run().unwrap();
        assert!(difference.same && difference.compared > 900, "{}: {difference:?}", read.name());
    }
}
