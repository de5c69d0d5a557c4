//! What a release saved and offered is still there.
//!
//! A release's folder has its saved data, and lists of the commands, columns and shader signatures that it
//! added. Nothing in there may be edited. The browser's tests open the playground's link of 0.1.1.

use rimlight::catalog::{self, Parameter};
use rimlight::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

const RELEASES: [&str; 2] = ["0.1.0", "0.1.1"];

fn folder_of(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility").join(release)
}

/// The file of this name from each release.
fn released(name: &str) -> [String; 2] {
    RELEASES.map(|release| std::fs::read_to_string(folder_of(release).join(name)).unwrap())
}

/// The code without its comments, on one line.
fn collapsed(shader: &str) -> String {
    let code = shader.lines().map(|line| line.split("//").next().unwrap());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_shaders_keep_their_functions_and_structs() {
    for (shader, ending) in [
        (shaders::WGSL, "wgsl"),
        (shaders::GLSL, "glsl"),
        (shaders::HLSL, "hlsl"),
        (shaders::GODOT, "gdshaderinc"),
        (shaders::METAL, "metal"),
    ] {
        let (today, released) =
            (collapsed(shader), released(&format!("signatures.{ending}.txt")).concat());
        assert!(released.lines().count() > 140);
        for declaration in released.lines() {
            assert!(today.contains(declaration), "this is gone: {declaration}");
        }
    }
}

#[test]
fn the_functions_keep_their_columns_and_defaults() {
    let released = released("columns.txt").concat();
    assert_eq!(released.lines().count(), 112);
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
    for file in RELEASES.into_iter().flat_map(|release| folder_of(release).read_dir().unwrap()) {
        let file = file.unwrap();
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for line in released("commands.txt").concat().lines().filter(|line| !line.starts_with('#')) {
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
    let released: [BTreeMap<String, Value>; 2] =
        released("saved.json").map(|text| serde_json::from_str(&text).unwrap());
    assert_eq!(released.each_ref().map(BTreeMap::len), [11, 7]);
    for (name, saved) in released.into_iter().flatten() {
        let resaved = match name.as_str() {
            "Light" => resaved::<Vec<Light>>,
            "Falloff" => resaved::<Vec<Falloff>>,
            "Cone" => resaved::<Vec<Cone>>,
            "Incident" => resaved::<Incident>,
            "Phong" => resaved::<Phong>,
            "Cel" => resaved::<Cel>,
            "MtoonMaterial" => resaved::<MtoonMaterial>,
            "Roystan" => resaved::<Roystan>,
            "ThreePoint" => resaved::<ThreePoint>,
            "GodotToon" => resaved::<GodotToon>,
            "Uts" => resaved::<Uts>,
            "LilToon" => resaved::<LilToon>,
            "MetallicRoughness" => resaved::<MetallicRoughness>,
            "Combine" => resaved::<Vec<Combine>>,
            "Stop" => resaved::<Vec<Stop>>,
            _ => panic!("no type is known for `{name}`"),
        };
        assert_eq!(serde_json::from_str::<Value>(&resaved(&saved)).unwrap(), saved, "{name}");
    }
}

#[test]
fn comments_still_state_domains_and_accept_findings() {
    let file = read::Reader::new().open(folder_of("0.1.1").join("comments.glsl")).unwrap();
    let verdict =
        |name: &str| audit::Audit::new(&file.function(name).unwrap()).as_commented().unwrap().run();
    assert_eq!(verdict("stated"), audit::Verdict::Finite);
    assert!(matches!(verdict("accepted"), audit::Verdict::Accepted(_)));
}
