//! The catalog lists every formula, as it is declared.

use rimlight::catalog::{self, Function};
use std::collections::BTreeMap;
use std::path::Path;

/// The text of each declaration that starts with `start`, by name, up to its closing parenthesis.
fn declarations(text: &str, start: &str) -> BTreeMap<String, Vec<String>> {
    let declaration = |rest: &str| {
        let name: String = rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
        let list = &rest[rest.find('(')? + 1..rest.find(')')?];
        let parameters = list.split(',').filter_map(|parameter| parameter.split_once(": "));
        let names = parameters.map(|(name, _)| name.replace("#[literal]", "").trim().to_owned());
        Some((name, names.collect()))
    };
    text.split(start).skip(1).filter_map(declaration).collect()
}

#[test]
fn the_table_has_every_public_formula_with_its_parameters_names() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let folders =
        ["shading/formulas", "shading/models"].map(|folder| src.join(folder).read_dir().unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let in_math = ["math/composed.rs", "math/ramps.rs"].map(|file| src.join(file));
    let sources: String = files.chain(in_math).map(|file| read(&file)).collect();
    let formulas = declarations(&sources, "\n    pub fn ");

    let mut listed: Vec<&str> = catalog::all().iter().map(Function::name).collect();
    listed.sort_unstable();
    assert_eq!(listed, formulas.keys().collect::<Vec<_>>());

    let parts = src.join("shading/table").read_dir().unwrap();
    let table: String = parts.map(|entry| read(&entry.unwrap().path())).collect();
    for (name, parameters) in formulas {
        let entry = &table[table.find(&format!("\n    {name}(")).unwrap()..];
        let entry = &entry[..=entry.find(')').unwrap()];
        assert_eq!(declarations(&format!("@{}", entry.trim()), "@")[&name], parameters, "{name}");
    }
}

#[test]
fn every_function_has_a_doc_and_defaults_that_fit() {
    for function in catalog::all() {
        assert!(function.doc().len() > 20 && function.has_reference(), "{}", function.name());
        assert_eq!(function.example_row().len(), function.inputs());
        assert_eq!(function.output_names().len(), function.outputs());
    }
    let cel = catalog::find("shade_cel").unwrap();
    assert_eq!(cel.parameter("edge_rim").unwrap().default, Some(vec![0.6]));
    assert_eq!(cel.parameter("shadow").unwrap().default, None);
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    let error = catalog::find("blin_phong").unwrap_err();
    assert_eq!(error.to_string(), "unknown function `blin_phong`; the nearest is `blinn_phong`");
}

#[test]
fn a_name_is_suggested_only_if_it_is_near() {
    let error = |name: &str| catalog::find(name).unwrap_err().to_string();
    assert!(error("LAMBERT").ends_with("the nearest is `lambert`"));
    assert!(error("roystan").ends_with("the nearest is `shade_roystan`"));
    assert_eq!(error("teapot"), "unknown function `teapot`");
    let few = catalog::find("rim").unwrap().parameter("VTX").unwrap_err();
    assert_eq!(few.to_string(), "unknown parameter `VTX`; known: `normal`, `view`, `power`");
}
