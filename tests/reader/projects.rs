//! Finding includes and imports in a project's folders.

use crate::support::{assert_gives, folder};
use rimlight::read::Reader;
use std::fs;
use std::path::Path;

const ONE: &str = "float value() { return 1.0; }";
const TWO: &str = "float value() { return 2.0; }";

/// That a file which includes `name` gets this from the function `value`.
#[track_caller]
fn assert_finds(reader: &Reader, file: &Path, name: &str, expected: f32) {
    let text = format!("#include \"{name}\"\nfloat f() {{ return value(); }}");
    assert_gives(&reader.parse(file, &text).unwrap().function("f").unwrap(), "", &[expected]);
}

#[test]
fn an_include_path_comes_after_the_files_own_folder() {
    let folder = folder(&[("src/a.glsl", ONE), ("lib/a.glsl", TWO), ("lib/b.glsl", TWO)]);
    let (reader, file) = (
        Reader::new().include_path(folder.path().join("lib")),
        folder.path().join("src/main.glsl"),
    );
    assert_finds(&reader, &file, "a.glsl", 1.0);
    assert_finds(&reader, &file, "b.glsl", 2.0);
}

#[test]
fn letter_case_may_be_wrong() {
    let folder = folder(&[("Shared/Noise.hlsl", ONE), ("src/main.hlsl", "")]);
    let file = folder.path().join("src/main.hlsl");
    assert_finds(&Reader::new(), &file, "..\\shared\\NOISE.hlsl", 1.0);
    assert_finds(&Reader::new(), &file, "shared/noise.hlsl", 1.0);
}

#[test]
fn a_reader_sees_an_include_change() {
    let folder = folder(&[("a.glsl", ONE)]);
    let (reader, file) = (Reader::new(), folder.path().join("main.glsl"));
    assert_finds(&reader, &file, "a.glsl", 1.0);
    fs::write(folder.path().join("a.glsl"), TWO).unwrap();
    assert_finds(&reader, &file, "a.glsl", 2.0);
}

#[test]
fn a_unity_package_is_found_wherever_unity_keeps_it() {
    let folder = folder(&[
        (
            "game/Packages/Renamed/package.json",
            r#"{ "author": { "name": "A" }, "name": "com.a.embedded" }"#,
        ),
        ("game/Packages/Renamed/a.hlsl", ONE),
        ("game/Library/PackageCache/com.a.embedded@1.0.0/a.hlsl", TWO),
        ("game/Library/PackageCache/com.a.cached@1.0.0/a.hlsl", ONE),
        (
            "game/Packages/manifest.json",
            r#"{ "dependencies": { "com.a.local": "file:../../local" } }"#,
        ),
        ("local/package.json", r#"{ "name": "com.a.local" }"#),
        ("local/a.hlsl", ONE),
        ("elsewhere/com.a.given/a.hlsl", ONE),
    ]);
    let reader = Reader::new().include_path(folder.path().join("elsewhere"));
    for package in ["embedded", "cached", "local", "given"] {
        let name = format!("Packages/com.a.{package}/a.hlsl");
        assert_finds(&reader, &folder.path().join("game/Assets/main.hlsl"), &name, 1.0);
    }
    let inside = folder.path().join("local/Shaders/main.hlsl");
    assert_finds(&Reader::new(), &inside, "Packages/com.a.local/A.hlsl", 1.0);
}

#[test]
fn a_real_package_wins_over_the_stand_ins() {
    let folder = folder(&[(
        "Packages/com.unity.render-pipelines.core/Common.hlsl",
        "#ifdef SHADER_API_D3D11\nfloat Sq(float x) { return 7; }\n#endif",
    )]);
    let text = "#include \"Packages/com.unity.render-pipelines.core/OfAnotherVersion.hlsl\"
        #include \"Packages/com.unity.render-pipelines.core/Common.hlsl\"
        #ifndef SHADER_LIBRARY_VERSION_MAJOR
        float f() { return Sq(2); }
        #endif";
    let file = Reader::new().parse(folder.path().join("Assets/a.hlsl"), text).unwrap();
    assert_gives(&file.function("f").unwrap(), "", &[7.0]);
}

#[test]
fn godots_resources_start_at_the_project() {
    let folder =
        folder(&[("project.godot", ""), ("a.gdshaderinc", ONE), ("look/a.gdshaderinc", TWO)]);
    assert_finds(
        &Reader::new(),
        &folder.path().join("look/main.gdshader"),
        "res://a.gdshaderinc",
        1.0,
    );
}

#[test]
fn bevys_imports_reach_the_assets_the_workspace_and_the_include_paths() {
    let main = "#import \"shaders/a.wgsl\"::A\n#import noise::b::B\n#import far::c::C\nfn f() -> f32 { return A + B + C; }";
    let folder = folder(&[
        ("all/Cargo.toml", "[workspace]"),
        ("all/game/Cargo.toml", ""),
        ("all/game/src/main.wgsl", main),
        ("all/game/assets/shaders/a.wgsl", "const A = 1.0;"),
        ("all/libs/random/src/x.wgsl", "#define_import_path noise::b\nconst B = 2.0;"),
        ("elsewhere/x.wgsl", "#define_import_path far::c\nconst C = 4.0;"),
    ]);
    let reader = Reader::new().include_path(folder.path().join("elsewhere"));
    let file = reader.open(folder.path().join("all/game/src/main.wgsl")).unwrap();
    assert_gives(&file.function("f").unwrap(), "", &[7.0]);
}
