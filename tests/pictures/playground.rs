//! The page with sliders. What it does in a browser is tested in `browser/`.

use crate::common::{Folder, PROGRAM, own_function, text};
use rimlight::catalog;
use rimlight::preview::{Preview, playground, surfaces};
use rimlight::shaders::GLSL;
use serde_json::Value;
use std::fs;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// What a page says of its functions.
fn data(page: &str) -> Value {
    let (_, json) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(json.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_holds_every_function_and_the_glsl_and_fetches_nothing() {
    let page = text("html", "playground", &[]);
    let data = data(&page);
    let names = data["functions"].as_array().unwrap().iter().map(|entry| &entry["id"]);
    assert!(names.eq(
        surfaces().iter().chain(catalog::all()).map(|own| own.name()).collect::<Vec<_>>().iter()
    ));
    assert!(data["shaders"]["start"].as_str().unwrap().contains(GLSL));
    assert!(!["src=", "://", "url(", "import ", "fetch("].iter().any(|way| page.contains(way)));
}

#[test]
fn a_users_words_stay_text() {
    let own = own_function();
    let page = playground([&own]).unwrap();
    assert!(own.doc().contains("</script>"));
    assert_eq!(data(&page)["functions"][0]["doc"], own.doc());
    assert!(!page.contains("<b>"));
}

#[test]
fn integers_and_loops_are_valid_glsl_es() {
    let folder = Folder::new();
    let page = folder.make("page.html", "playground", &[&integers(&folder)]).0;
    let data = data(&String::from_utf8(page).unwrap());
    let entries = data["functions"].as_array().unwrap();
    assert!(entries.len() >= 8);
    for entry in entries {
        let parts =
            [&data["shaders"]["start"], &entry["shaders"]["start"], &entry["shaders"]["curve"]];
        fs::write(folder.path("curve.vert"), parts.map(|own| own.as_str().unwrap()).concat())
            .unwrap();
        let output = Command::new("glslangValidator").arg(folder.path("curve.vert")).output();
        let output = output.expect("glslang should be installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
}

/// Writes the shader file of integers and loops without those that may not end, and gives its name.
fn integers(folder: &Folder) -> String {
    let functions = include_str!("../data/integers.wgsl").split("\n\n");
    let ending = functions.filter(|own| !own.contains("while"));
    fs::write(folder.path("integers.wgsl"), ending.collect::<Vec<&str>>().join("\n")).unwrap();
    "integers.wgsl".into()
}

/// The library that these tests were built with.
fn library() -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--all-features", "--test=pictures", "--no-run", "--message-format=json"]);
    let messages = cargo.current_dir(ROOT).output().unwrap().stdout;
    let messages = serde_json::Deserializer::from_slice(&messages).into_iter::<Value>();
    let is_ours =
        |own: &Value| own["target"]["name"] == "rimlight" && own["target"]["kind"][0] == "lib";
    messages.map(Result::unwrap).find(is_ours).unwrap()["filenames"][0].as_str().unwrap().into()
}

#[test]
#[ignore = "needs Chromium and playwright-core: tests/pictures/browser/run installs and runs it"]
fn in_chromium() {
    let lighting = include_str!("../data/shaders/lighting.wesl");
    let folder = Folder::with(&[("lighting.wesl", lighting)]).with_quarters();
    folder.make("all.html", "playground", &[]);

    let glow = "fn glow(normal: vec3f, view: vec3f, power: f32) -> f32 {
        return pow(1.001 - saturate(dot(normal, view)), power);
    }";
    fs::write(folder.path("my look.wgsl"), glow).unwrap();
    folder.make("file.html", "playground", &["my look.wgsl"]);

    let own = own_function();
    fs::write(folder.path("own.html"), playground([&own]).unwrap()).unwrap();
    let mut preview = Preview::new(&own);
    (preview.light, preview.size) = (rimlight::glam::Vec3::X, (128, 128));
    fs::write(folder.path("own.png"), preview.render().unwrap().png().unwrap()).unwrap();

    let files = fs::read_dir(format!("{ROOT}/tests/pictures/browser")).unwrap();
    let files = files.map(|entry| entry.unwrap().path());
    let mut node = Command::new("node");
    // One at a time, since they write their pictures to the same folder.
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]);
    node.args(files.filter(|path| path.to_string_lossy().ends_with(".test.mjs")));
    node.env("RIMLIGHT", PROGRAM).env("RIMLIGHT_RLIB", library()).current_dir(folder.path(""));
    assert!(node.status().expect("node should be installed").success());
}
