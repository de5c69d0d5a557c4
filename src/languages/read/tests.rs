//! Properties of the reader, on random programs.

use super::Reader;
use crate::catalog::{Backend, Function, Scalar, Target};
use crate::ir::random::Random;
use crate::ir::random_programs::{EVERYTHING, module};
use crate::languages::print::{Language, Printer};
use std::format;
use std::vec::Vec;

#[test]
fn printed_programs_read_back_with_the_same_values() {
    let mut random = Random::new(13);
    let mut compared = 0;
    for _ in 0..300 {
        let original = Function::from_module(module(&mut random, EVERYTHING, 10));
        let rows: Vec<f32> =
            (0..8 * original.inputs()).map(|_| random.between(-1.0, 2.0)).collect();
        let expected = Scalar.evaluate(&original, &rows).unwrap();
        for &language in Language::ALL {
            let text = Printer::new(language).print([&original]).unwrap();
            let file = Reader::new().parse(format!("random.{}", language.extension()), &text);
            let read = file.and_then(|file| file.function("rl_random"));
            let results = Scalar
                .evaluate(&read.unwrap_or_else(|error| panic!("{error}\n{text}")), &rows)
                .unwrap();
            assert_eq!(results.len(), expected.len(), "{text}");
            let each = results.chunks(original.outputs()).zip(expected.chunks(original.outputs()));
            for (row, (results, expected)) in rows.chunks(original.inputs()).zip(each) {
                if original.bounds(Target::Cpu, row).is_err() {
                    continue;
                }
                let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-4 * b.abs().max(1.0);
                let same = results.iter().zip(expected).all(is_near);
                assert!(same, "{row:?} gives {results:?}, and not {expected:?}, in\n{text}");
                compared += 1;
            }
        }
    }
    assert!(compared > 4000, "only {compared} rows were defined");
}
