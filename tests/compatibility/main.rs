//! What a release saved and offered is still there.
//!
//! A release's folder has its saved data, and lists of its commands, columns and shader signatures.
//! Nothing in there may be edited.

use rimlight::catalog::{self, Parameter};
use rimlight::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

/// The code without its comments, on one line.
fn collapsed(shader: &str) -> String {
    let code = shader.lines().map(|line| line.split("//").next().unwrap());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_shaders_keep_their_functions_and_structs() {
    for (shader, released) in [
        (shaders::WGSL, include_str!("0.1.0/signatures.wgsl.txt")),
        (shaders::GLSL, include_str!("0.1.0/signatures.glsl.txt")),
        (shaders::HLSL, include_str!("0.1.0/signatures.hlsl.txt")),
        (shaders::GODOT, include_str!("0.1.0/signatures.gdshaderinc.txt")),
        (shaders::METAL, include_str!("0.1.0/signatures.metal.txt")),
    ] {
        let today = collapsed(shader);
        assert!(released.lines().count() > 90);
        for declaration in released.lines() {
            assert!(today.contains(declaration), "this is gone: {declaration}");
        }
    }
}

#[test]
fn the_functions_keep_their_columns_and_defaults() {
    let released = include_str!("0.1.0/columns.txt");
    assert_eq!(released.lines().count(), 72);
    for line in released.lines() {
        let function = catalog::find(line.split(' ').next().unwrap()).unwrap();
        let describe = |parameter: &Parameter| match &parameter.default {
            Some(default) => {
                let numbers: Vec<String> = default.iter().map(f32::to_string).collect();
                format!("{}={}", parameter.name, numbers.join(","))
            }
            None => parameter.name.clone(),
        };
        let parameters: Vec<String> = function.parameters().iter().map(describe).collect();
        let (name, results) = (function.name(), function.output_names().join(","));
        assert_eq!(format!("{name} {} -> {results}", parameters.join(" ")), line);
    }
}

#[test]
fn the_command_line_keeps_its_flags() {
    let folder = tempfile::tempdir().unwrap();
    let release = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility/0.1.0");
    for table in ["dump.csv", "commas.csv"] {
        std::fs::copy(release.join(table), folder.path().join(table)).unwrap();
    }
    for line in include_str!("0.1.0/commands.txt").lines().skip(1) {
        let (arguments, start) = line.split_once(" => ").unwrap_or((line, ""));
        let mut command = Command::new(env!("CARGO_BIN_EXE_rimlight"));
        let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|own| String::from_utf8_lossy(own));
        assert!(output.status.success() && out.starts_with(start), "{line}\n{out}{err}");
    }
}

#[test]
fn saved_data_loads_and_is_saved_again_unchanged() {
    fn resaved<T: Serialize + DeserializeOwned>(saved: &Value) -> String {
        serde_json::to_string(&T::deserialize(saved).unwrap()).unwrap()
    }
    let released: BTreeMap<&str, Value> =
        serde_json::from_str(include_str!("0.1.0/saved.json")).unwrap();
    assert_eq!(released.len(), 11);
    for (name, saved) in released {
        let resaved = match name {
            "Light" => resaved::<Vec<Light>>,
            "Falloff" => resaved::<Vec<Falloff>>,
            "Cone" => resaved::<Vec<Cone>>,
            "Incident" => resaved::<Incident>,
            "Phong" => resaved::<Phong>,
            "Cel" => resaved::<Cel>,
            "MtoonMaterial" => resaved::<MtoonMaterial>,
            "Roystan" => resaved::<Roystan>,
            "ThreePoint" => resaved::<ThreePoint>,
            "Combine" => resaved::<Vec<Combine>>,
            "Stop" => resaved::<Vec<Stop>>,
            _ => panic!("no type is known for `{name}`"),
        };
        assert_eq!(serde_json::from_str::<Value>(&resaved(&saved)).unwrap(), saved, "{name}");
    }
}
