//! Files that are broken, odd or huge.

use crate::path;
use rimlight::glam::Vec3;
use rimlight::gltf::Document;
use serde_json::{Value, json};
use std::fs;
use std::io::Write;

/// A file with one point light, and these parts.
fn file(parts: Value) -> Vec<u8> {
    let lights = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
    let mut file = json!({ "asset": { "version": "2.0" }, "extensions": lights });
    file.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
    file.to_string().into()
}

/// The node, with the light.
fn lit(mut node: Value) -> Value {
    node["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } });
    node
}

fn header(version: u32, size: u32, json: usize) -> Vec<u8> {
    [*b"glTF", version.to_le_bytes(), size.to_le_bytes(), (json as u32).to_le_bytes(), *b"JSON"]
        .concat()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let error = Document::from_bytes(bytes.as_ref()).unwrap_err().to_string();
    assert!(error.contains(cause) && error.len() < 300, "{error}");
}

#[test]
fn a_file_that_is_cut_off_anywhere_says_so() {
    for name in ["lamps.glb", "stage.gltf", "avatar0.vrm"] {
        let bytes = fs::read(path(name)).unwrap();
        let len = if name.ends_with("gltf") { bytes.trim_ascii_end().len() } else { bytes.len() };
        (1..len).for_each(|end| assert_refused(&bytes[..end], "cut off"));
    }
    assert_refused("", "the file is empty");
}

#[test]
fn any_one_wrong_byte_gives_a_result_or_an_error() {
    let (mut read, mut refused) = (0, 0);
    for name in ["lamps.glb", "old.gltf"] {
        let bytes = fs::read(path(name)).unwrap();
        for (at, byte) in (0..bytes.len()).flat_map(|at| [b'9', 0xFF].map(|byte| (at, byte))) {
            let mut broken = bytes.clone();
            broken[at] = byte;
            match Document::from_bytes(&broken) {
                Ok(file) => {
                    read += usize::from(file.lights.iter().all(|own| own.position.is_finite()))
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(read > 100 && refused > 1000, "{read} {refused}");
}

#[test]
fn another_kind_of_file_is_named() {
    assert_refused("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer");
    assert_refused("<!DOCTYPE html>", "it is not glTF");
    assert_refused(b"\xFF\xFE{\0", "UTF-16");
    assert_refused("{}", "it has no `asset.version`");
    assert_refused(r#"{"asset": {"version": "1.0"}}"#, r#"`asset.version` must be 2.0, not "1.0""#);
    assert_refused(
        "{\n\"nodes\": [NaN]}",
        "its JSON is broken: expected value at line 2 column 11",
    );
    assert_refused(header(1, 20, 0), "version 1");
    assert_refused(header(2, 20, 1 << 31), "does not fit");
    let missing = Document::open("absent.vrm").unwrap_err().to_string();
    assert!(missing.starts_with("absent.vrm: "), "{missing}");
}

#[test]
fn a_wrong_value_is_named_by_its_place() {
    let mtoon = json!({ "extensions": { "VRMC_materials_mtoon": { "shadeColorFactor": [1, 2] } } });
    let area = json!({ "KHR_lights_punctual": { "lights": [{ "type": "area" }] } });
    let inverted =
        json!({ "KHR_lights_punctual": { "lights": [{ "type": "spot", "range": -1 }] } });
    let second = json!({ "extensions": { "KHR_lights_punctual": { "light": 1 } } });
    let far = json!({ "scale": [1e30, 1, 1], "children": [1] });
    for (parts, cause) in [
        (
            json!({ "materials": [{}, mtoon] }),
            "`materials[1].extensions.VRMC_materials_mtoon.shadeColorFactor` must be a colour",
        ),
        (json!({ "materials": {} }), "`materials` must be an array, not {}"),
        (json!({ "materials": [[]] }), "`materials[0]` must be an object, not []"),
        (json!({ "materials": [{ "extensions": 1 }] }), "[0].extensions` must be an object, not 1"),
        (json!({ "materials": [{ "emissiveFactor": [1e39, 0, 0] }] }), "emissiveFactor` must be"),
        (json!({ "materials": [{ "name": "x".repeat(1025) }] }), "at most 1024 bytes"),
        (json!({ "extensions": area }), r#"must be directional, point or spot, not "area""#),
        (json!({ "extensions": inverted }), "lights[0].range` must be positive, not -1"),
        (json!({ "nodes": [second] }), "must be an index into the file's 1 lights, not 1"),
        (json!({ "nodes": [{ "children": [-1] }] }), "`nodes[0].children[0]` must be an index"),
        (json!({ "scene": 2, "scenes": [{}] }), "`scene` must be an index"),
        (json!({ "nodes": [lit(json!({ "rotation": [0, 0, 0, 0] }))] }), "a unit quaternion"),
        (json!({ "nodes": [lit(json!({ "matrix": [1] }))] }), "must be 16 numbers"),
        (json!({ "nodes": [far, lit(json!({ "translation": [1e30, 0, 0] }))] }), "overflows"),
        (json!({ "nodes": [lit(json!({ "children": [0] }))] }), "`nodes[0]` is its own ancestor"),
        (
            json!({ "nodes": [lit(json!({})), { "children": [0, 2] }, { "children": [1] }] }),
            "is its own ancestor",
        ),
        (
            json!({ "nodes": [{ "children": [2] }, { "children": [2] }, {}] }),
            "`nodes[2]` has two parents, the nodes 0 and 1",
        ),
    ] {
        assert_refused(file(parts), cause);
    }
    assert_refused(
        format!("{{\"nodes\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000)),
        "recursion limit",
    );
}

#[test]
fn exporters_habits_are_read() {
    let json = file(json!({ "nodes": [lit(json!({ "scale": [0, 0, 0], "name": null }))] }));
    let plain = Document::from_bytes(&json).unwrap();
    assert!(plain.lights[0].is_in_scene && plain.lights[0].direction == Vec3::ZERO);
    let marked = [b"\xEF\xBB\xBF\r\n", &json[..]].concat();
    let padded = [header(2, json.len() as u32 + 23, json.len() + 3), json, vec![0; 3]].concat();
    assert_eq!(
        [marked, padded].map(|own| Document::from_bytes(&own).unwrap()),
        [plain.clone(), plain]
    );
}

#[test]
fn a_deep_chain_of_lights_is_placed() {
    const DEPTH: usize = 50_000;
    let node = |index: usize| {
        let children: Vec<usize> = index.checked_sub(1).into_iter().collect();
        lit(json!({ "translation": [1, 0, 0], "children": children }))
    };
    let nodes: Vec<Value> = (0..DEPTH).map(node).collect();
    let lights = Document::from_bytes(&file(json!({ "nodes": nodes }))).unwrap().lights;
    assert_eq!([lights[0].position.x, lights[DEPTH - 1].position.x], [DEPTH as f32, 1.0]);
}

#[test]
fn size_counts_only_where_it_is_read() {
    let sparse = |start: &[u8], size: u32| {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(start).unwrap();
        file.as_file().set_len(size.into()).unwrap();
        Document::open(file.path())
    };
    let json = file(json!({}));
    let binary = [header(2, u32::MAX, json.len()), json].concat();
    assert_eq!(sparse(&binary, u32::MAX).unwrap().lights.len(), 1);
    assert!(sparse(b"{", u32::MAX).unwrap_err().to_string().contains("the limit is 1 GiB"));

    let bulky = |key: &str| {
        format!(r#"{{"asset":{{"version":"2.0"}},"{key}":"{}"}}"#, "A".repeat(33 << 20))
    };
    assert!(Document::from_bytes(bulky("buffers").as_bytes()).is_ok());
    assert_refused(bulky("nodes"), "the limit is 32 MiB");
}
