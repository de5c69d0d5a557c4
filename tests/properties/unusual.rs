//! Arguments outside the usual ranges, where `Check` does not ask the reference.

use crate::support::{draw, everywhere};
use proptest::prelude::*;
use rimlight::catalog::{self, Backend, Function, Reference, Target};
use rimlight::kit;

const VALUES: [f32; 8] = [-2.0, -1.0, -0.5, 0.0, 0.25, 0.5, 1.0, 2.0];

/// Every combination is tried where there are no more than this.
const ROWS: usize = 4096;

fn rows(function: &Function) -> Vec<Vec<f32>> {
    let inputs = function.inputs() as u32;
    if let Some(count) = VALUES.len().checked_pow(inputs).filter(|&count| count <= ROWS) {
        let value = |index: usize, at: u32| VALUES[index / VALUES.len().pow(at) % VALUES.len()];
        return (0..count).map(|index| (0..inputs).map(|at| value(index, at)).collect()).collect();
    }
    // Some parameters keep a usual value, or a model would seldom be lit.
    let values = prop::collection::vec(prop::sample::select(&VALUES), function.inputs());
    let mixed = draw((kit::row(function), values, any::<[u32; 2]>(), 0..3usize), ROWS / 2);
    let merge = |(mut row, values, [a, b], share): (Vec<f32>, Vec<f32>, [u32; 2], usize)| {
        let chosen = [a & b, a, u32::MAX][share];
        for (index, parameter) in function.parameters().iter().enumerate() {
            if chosen >> (index % 32) & 1 == 1 {
                row[parameter.columns.clone()].copy_from_slice(&values[parameter.columns.clone()]);
            }
        }
        row
    };
    mixed.into_iter().map(merge).collect()
}

/// The first row for which a result is outside a bound.
fn fault(function: &Function) -> Option<String> {
    let rows = rows(function);
    let results = everywhere(function, &rows.concat());
    for (index, row) in rows.iter().enumerate() {
        let call = || format!("{} {}", function.name(), function.format_row(row));
        for (target, results) in [(Target::Cpu, &results[..]), (Target::Gpu, &results[..1])] {
            let bounds = match function.bounds(target, row) {
                Ok(bounds) => bounds,
                Err(why) => return Some(format!("{}: {why}", call())),
            };
            for (backend, values) in results {
                for (&value, bound) in values[index * bounds.len()..].iter().zip(&bounds) {
                    let is_reference = backend == "reference";
                    if !(bound.contains(value) || is_reference && bound.contains_reference(value)) {
                        return Some(format!(
                            "{}: {backend} gives {value}, outside {target:?} {bound}",
                            call()
                        ));
                    }
                }
            }
        }
    }
    None
}

#[test]
fn the_reference_and_the_back_ends_lie_within_the_bounds() {
    let faults: Vec<String> = catalog::all().iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_reference_is_finite_as_an_f32_up_to_the_limits() {
    for function in catalog::all() {
        let limits =
            function.parameters().iter().flat_map(|own| own.columns.clone().map(|_| own.limit()));
        let component = |limit: f32| {
            prop::sample::select(vec![limit, -limit, 0.0, 1e-45, 1e-20, 0.5, 1.0, 3.0])
        };
        for row in draw(limits.map(component).collect::<Vec<_>>(), ROWS / 2) {
            let results = Reference.evaluate(function, &row).unwrap();
            let finite = results.iter().all(|&result| (result as f32).is_finite());
            assert!(finite, "{} {} gives {results:?}", function.name(), function.format_row(&row));
        }
    }
}
