//! Other engines' results, and the corners that shaders get wrong, on every back end.

use crate::run::{BACKENDS, rimlight};
use std::fs;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

#[test]
fn every_vector_matches_on_every_back_end() {
    let paths = fs::read_dir(format!("{DATA}/vectors")).unwrap().map(|entry| entry.unwrap().path());
    let tables: Vec<_> = paths.filter(|path| path.extension().unwrap() == "csv").collect();
    assert!(tables.len() >= 100);
    for path in tables {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut table = csv::Reader::from_path(&path).unwrap();
        let first = table.headers().unwrap().iter().position(|own| own.starts_with("expected"));
        // The expected values, and then the tolerance.
        let tail = |row: csv::StringRecord| -> Vec<f64> {
            row.iter().skip(first.unwrap()).map(|cell| cell.parse().unwrap()).collect()
        };
        let rows: Vec<Vec<f64>> = table.records().map(|row| tail(row.unwrap())).collect();

        for backend in BACKENDS {
            let line =
                format!("eval {name} --input tests/data/vectors/{name}.csv --backend {backend}");
            let summary = format!("{0} of {0} rows match on {backend}", rows.len());
            let mut results = rimlight(&line).ends(0, &summary).numbers::<f64>().into_iter();
            for (tolerance, expected) in rows.iter().map(|row| row.split_last().unwrap()) {
                for expected in expected {
                    let printed = results.next().unwrap();
                    // An f32 is printed in the fewest digits that give it back.
                    let is_exact = backend == "reference" || printed.fract() == 0.0;
                    let result = if is_exact { printed } else { f64::from(printed as f32) };
                    assert!((result - expected).abs() <= *tolerance, "{line}: {result} {expected}");
                }
            }
            assert_eq!(results.next(), None);
        }
    }
}

#[test]
fn every_corner_is_right_on_every_back_end() {
    let mut table = csv::Reader::from_path(format!("{DATA}/corners.csv")).unwrap();
    let corners: Vec<csv::StringRecord> = table.records().map(Result::unwrap).collect();
    assert!(corners.len() >= 21);
    for corner in corners {
        let expected: Vec<f64> = corner[2].split(',').map(|cell| cell.parse().unwrap()).collect();
        for backend in BACKENDS {
            let line = format!("eval {} {} --backend {backend}", &corner[0], &corner[1]);
            let results: Vec<f64> = rimlight(&line).succeeds().numbers();
            assert_eq!(results.len(), expected.len());
            for (result, expected) in results.iter().zip(&expected) {
                let right = (result - expected).abs() <= 2e-5 * expected.abs();
                assert!(right, "{line} gave {result}, not {expected}: {}", &corner[3]);
            }
        }
    }
}
