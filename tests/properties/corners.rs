//! Single values that the formulas' definitions fix, on the reference, scalars and SIMD.

use crate::support::{everywhere, find, numbers, set};
use approx::relative_eq;

/// The file states six digits.
const DIGITS: f64 = 1e-5;

#[test]
fn each_corner_has_its_value() {
    let lines = include_str!("corners.txt").lines();
    let mut faults: Vec<String> = Vec::new();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let exact = line.contains(" is ");
        let (call, wanted) = line.split_once(if exact { " is " } else { " about " }).unwrap();
        let (name, arguments) = call.split_once(' ').unwrap_or((call, ""));
        let function = find(name);
        let mut row = vec![f32::NAN; function.inputs()];
        for parameter in function.parameters() {
            let along_z =
                ["normal", "view"].contains(&&*parameter.name).then_some(&parameter.example);
            if let Some(value) = parameter.default.as_ref().or(along_z) {
                row[parameter.columns.clone()].copy_from_slice(value);
            }
        }
        set(function, &mut row, arguments);
        assert!(!row.iter().any(|x| x.is_nan()), "an argument is missing: {line}");
        for (backend, got) in everywhere(function, &row) {
            let matches = got.iter().zip(numbers(wanted).iter().cycle()).all(|(&got, &wanted)| {
                let near = relative_eq!(got, wanted.into(), epsilon = 0.0, max_relative = DIGITS);
                if exact { got as f32 == wanted } else { near }
            });
            if !matches {
                faults.push(format!("{line}, but {backend} gives {got:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
