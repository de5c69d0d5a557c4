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
    let folder = Folder::new();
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
