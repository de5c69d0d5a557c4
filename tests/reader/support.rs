//! What the tests share.

use rimlight::audit::{Audit, Finding, Verdict};
use rimlight::catalog::{Backend, Function, Reference, Scalar, Simd};
use rimlight::read::Reader;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A path in this package.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The function `f` of some text, in the language of this ending.
#[track_caller]
pub fn read(ending: &str, text: &str) -> Function {
    Reader::new().parse(format!("test.{ending}"), text).unwrap().function("f").unwrap()
}

/// Why the function `f` of some text is unreadable.
#[track_caller]
pub fn refusal(ending: &str, text: &str) -> String {
    let file = Reader::new().parse(format!("test.{ending}"), text);
    file.and_then(|file| file.function("f")).map(drop).expect_err(text).to_string()
}

pub fn numbers(text: &str) -> Vec<f32> {
    text.split(',').map(|number| number.parse().unwrap()).collect()
}

/// The row for arguments such as `x=1 uv=0,1`. The others must have defaults.
#[track_caller]
pub fn row(function: &Function, arguments: &str) -> Vec<f32> {
    let given: Vec<(&str, &str)> =
        arguments.split_whitespace().map(|pair| pair.split_once('=').unwrap()).collect();
    for (name, _) in &given {
        function.parameter(name).unwrap();
    }
    let mut row = Vec::new();
    for parameter in function.parameters() {
        let value =
            given.iter().find(|(name, _)| *name == parameter.name).map(|(_, value)| numbers(value));
        row.extend(value.or(parameter.default.clone()).expect(&parameter.name));
    }
    row
}

#[track_caller]
pub fn assert_gives(function: &Function, arguments: &str, expected: &[f32]) {
    let results = Scalar.evaluate(function, &row(function, arguments)).unwrap();
    let is_near = |(result, expected): (&f64, &f32)| {
        (*result as f32 - expected).abs() <= 1e-5 * expected.abs().max(1.0)
    };
    assert!(
        results.len() == expected.len() && results.iter().zip(expected).all(is_near),
        "`{}` gives {results:?} for {arguments}, and not {expected:?}",
        function.name()
    );
}

/// That every back end on the CPU gives just these results.
#[track_caller]
pub fn assert_exactly(function: &Function, arguments: &str, expected: &[f64]) {
    for backend in [&Reference as &dyn Backend, &Scalar, &Simd] {
        let results = backend.evaluate(function, &row(function, arguments)).unwrap();
        assert_eq!(results, expected, "{arguments} on {}", backend.name());
    }
}

/// The verdict for domains such as `x=0:1 n=2:8`.
#[track_caller]
pub fn verdict(function: &Function, domains: &str) -> Verdict {
    let given = domains.split_whitespace().fold(Audit::new(function), |audit, pair| {
        let (name, domain) = pair.split_once('=').unwrap();
        audit.given(name, domain.parse().unwrap()).unwrap()
    });
    // These tests are about what is undefined, and not about precision that is lost.
    given.tolerance(f64::INFINITY).run()
}

/// What is undefined within some domains.
#[track_caller]
pub fn finding(function: &Function, domains: &str) -> Finding {
    match verdict(function, domains) {
        Verdict::Undefined(finding) => finding,
        other => panic!("{other:?} for {domains}"),
    }
}

pub fn parameter_names(function: &Function) -> Vec<&str> {
    function.parameters().iter().map(|parameter| parameter.name.as_str()).collect()
}

/// A new folder with these files in it.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
