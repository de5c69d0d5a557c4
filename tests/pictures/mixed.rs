//! Pictures in mixed precision.

use crate::common::{picture, text};
use rimlight::catalog;

const SIZE: u32 = 96;

/// Neighbouring pixels that differ by so many levels have an edge between them.
const EDGE: u8 = 16;

fn apart(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3).map(|at| a[at].abs_diff(b[at])).fold(0, u8::max)
}

#[test]
fn every_model_is_within_two_levels_off_its_edges() {
    for name in catalog::all().iter().map(|own| own.name()).filter(|own| own.starts_with("shade_"))
    {
        let [single, mixed] = ["single", "mixed"]
            .map(|own| picture(&format!("preview {name} --size {SIZE} --precision {own}")));
        assert_ne!(single.frames, mixed.frames, "{name} has no halves");
        for (x, y) in (1..SIZE - 1).flat_map(|x| (1..SIZE - 1).map(move |y| (x, y))) {
            let own = single.pixel(0, x, y);
            let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let is_on_edge = beside.iter().any(|&(x, y)| apart(own, single.pixel(0, x, y)) >= EDGE);
            assert!(is_on_edge || apart(own, mixed.pixel(0, x, y)) <= 2, "{name} at {x}, {y}");
        }
    }
}

#[test]
fn the_error_of_a_curve_is_that_of_halves() {
    let table = text("csv", "plot rim --error --precision mixed", &[]);
    let errors = table
        .lines()
        .skip(1)
        .map(|line| line.split(',').nth(1).unwrap().parse::<f64>().unwrap().abs());
    let largest = errors.fold(0.0, f64::max);
    assert!((1e-4..1.0 / 255.0).contains(&largest), "{largest}");
}
