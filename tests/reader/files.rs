//! The preprocessor, includes, imports, and choosing a function.

use crate::support::{assert_gives, folder, read, refusal};
use rimlight::read::Reader;
use rimlight::shaders::{Language, Printer};

#[test]
fn macros_expand_as_in_c() {
    let text = "
        #version 300 es
        #define JOIN(a, b) a ## b
        #define CALL(f, ...) f(__VA_ARGS__)
        #define x (x + 1.0)
        #define TWICE(v) \\
            ((v) * 2.0)
        #define ALIAS TWICE
        #if defined(GL_ES) && __VERSION__ >= 300 && !MISSING(1) && (1 << 2) % 3 == 1
            #undef x
            float JOIN(f, )(float x) {
            #define x (x + 1.0)
        #elif 1 / 0
            #error not reached
        #endif
            return CALL(max, ALIAS(TWICE(x)), JOIN(1, 0.0)
            #ifdef MISSING
                + 100.0
            #endif
            );
        }";
    assert_gives(&read("glsl", text), "x=2", &[12.0]);
    assert_gives(&read("glsl", text), "x=0", &[10.0]);
}

#[test]
fn includes_are_followed_where_they_are() {
    let folder = folder(&[
        (
            "lib/a.gdshaderinc",
            "#pragma once\n#include \"b.gdshaderinc\"\nfloat a(float x) { return b(x) + 1.0; }",
        ),
        (
            "lib/b.gdshaderinc",
            "#include \"a.gdshaderinc\"\n\nfloat b(float x) { return x * 2.0; }\nfloat bad() { return gone; }",
        ),
        (
            "look/main.gdshader",
            "#include \"res://lib/a.gdshaderinc\"\n#include \"../lib/a.gdshaderinc\"\n#include \"gone.gdshaderinc\"\nfloat f(float x) { return a(x); }",
        ),
    ]);
    let file = Reader::new().open(folder.path().join("look/main.gdshader")).unwrap();
    assert_eq!(file.names(), ["f"]);
    assert_gives(&file.function("f").unwrap(), "x=2", &[5.0]);
    assert_gives(&file.function("a").unwrap(), "x=1", &[3.0]);
    let error = file.function("bad").unwrap_err().to_string();
    assert!(
        error.contains("b.gdshaderinc:4: `gone` is not defined: it may be in gone.gdshaderinc"),
        "{error}"
    );
}

#[test]
fn a_fragment_is_read_in_its_setting() {
    let folder = folder(&[
        ("chunks/common.glsl", "float pow2(float x) { return x * x; }"),
        ("chunks/plain.glsl", "float f(float x) { return pow2(x); }"),
        ("chunks/gain.glsl", "const float GAIN = 3.0;"),
        (
            "chunks/part.glsl",
            "float f(float x) { return pow2(x) * GAIN; }\nfloat g() { return gone; }",
        ),
        ("chunks/whole.glsl", "#include <common>\n#include <gain>\n#include <part>\n"),
    ]);
    let open = |name: &str| Reader::new().open(folder.path().join("chunks").join(name)).unwrap();
    assert_gives(&open("plain.glsl").function("f").unwrap(), "x=2", &[4.0]);
    assert_gives(&open("part.glsl").function("f").unwrap(), "x=2", &[12.0]);
    assert!(
        open("part.glsl")
            .function("g")
            .unwrap_err()
            .to_string()
            .ends_with(":2: `gone` is not defined")
    );
}

#[test]
fn wesl_imports_and_features_are_followed() {
    let main = "
        import package::math::{curves::{ease as smooth}, scale};
        import super::near;
        import bevy_render::maths::PI;
        @if(LOUD && !MUTE) const GAIN = 10.0;
        @elif(MUTE) const GAIN = 0.0;
        @else const GAIN = 1.0;
        fn f(x: f32, @if(MUTE) unused: f32) -> f32 {
            var y = smooth(x) * scale::BY + near::ease(x) * cos(2 * PI);
            @if(LOUD) { y += f32(constants::EXTRA); }
            return y * GAIN;
        }";
    let folder = folder(&[
        ("src/math/curves.wesl", "fn ease(x: f32) -> f32 { return x * x; }"),
        ("src/math/scale.wgsl", "const BY = 2.0; fn broken( {"),
        ("src/look/near.wesl", "fn ease(x: f32) -> f32 { return x; }"),
        ("src/look/main.wesl", main),
    ]);
    let path = folder.path().join("src/look/main.wesl");
    let function = |reader: Reader| reader.open(&path).unwrap().function("f").unwrap();
    assert_gives(&function(Reader::new()), "x=3", &[21.0]);
    assert_gives(
        &function(
            Reader::new().define("LOUD", "true").define("MUTE", "false").define("EXTRA", "4"),
        ),
        "x=3",
        &[250.0],
    );
    let port = Printer::new(Language::Glsl).print([&function(Reader::new())]);
    assert!(port.unwrap().contains("ease_1("));
}

#[test]
fn bevys_older_imports_are_followed() {
    let main = "
        #import game::{
            curves,
            curves::ease,
        }
        #import game::old TWO, THREE
        #import game::whole
        #import \"shaders/quoted.wgsl\"::SEVEN
        fn f(x: f32) -> f32 {
        #ifdef MISSING
            return 0.0;
        #else if TAPS > 2
            return (ease(x) + curves::ease(x) + TWO + THREE + FIVE + SEVEN) * f32(#{TAPS}u / 2u);
        #endif
        }";
    let folder = folder(&[
        ("Cargo.toml", ""),
        (
            "src/a.wgsl",
            "#define_import_path game::curves\nfn ease(x: f32) -> f32 { return x * x; }",
        ),
        ("src/b.wgsl", "#define_import_path game::old\nconst TWO = 2.0; const THREE = 3.0;"),
        ("src/c.wgsl", "#define_import_path game::whole\nconst FIVE = 5.0;"),
        ("assets/shaders/quoted.wgsl", "const SEVEN = 7.0;"),
        ("assets/shaders/main.wgsl", main),
    ]);
    let file =
        Reader::new().define("TAPS", "5").open(folder.path().join("assets/shaders/main.wgsl"));
    assert_gives(&file.unwrap().function("f").unwrap(), "x=3", &[70.0]);
}

#[test]
fn godot_3_and_unity_share_an_ending() {
    let language = |text: &str| Reader::new().parse("toon.shader", text).unwrap().language();
    assert_eq!(language("// Toon.\nshader_type spatial;\nvoid light() {}"), Language::Godot);
    assert_eq!(language("Shader \"Toon\" {}"), Language::Hlsl);
}

#[test]
fn a_selector_that_names_no_one_function_says_what_would() {
    let text = "float twice(float x);\nfloat twice(float x) { return 2.0 * x; }\nvec2 twice(vec2 x) { return 2.0 * x; }\n#ifdef FOG\nfloat fog(float x) { return x; }\n#endif";
    let file = Reader::new().language(Language::Glsl).parse("test.txt", text).unwrap();
    let error = |selector: &str| file.function(selector).unwrap_err().to_string();
    assert_eq!(file.names(), ["twice@2", "twice@3"]);
    assert_gives(&file.function("twice@3").unwrap(), "x=1,2", &[2.0, 4.0]);
    assert_eq!(
        error("twice"),
        "test.txt: `twice` is overloaded: choose one of `twice@2`, `twice@3`"
    );
    assert!(error("twice@9").ends_with("there is `twice@2`, `twice@3`"));
    assert!(error("twise").ends_with("the nearest is `twice`"));
    assert!(error("fog").starts_with("test.txt:4: this condition leaves out `fog`"));
    assert!(refusal("txt", text).contains("the ending does not tell the language"));
}

#[test]
fn the_marks_that_a_c_preprocessor_leaves_are_passed_over() {
    let text = "#\n# 7 \"a.glsl\"\nfloat f(float x) { return 2.0 * x; }";
    assert_gives(&read("glsl", text), "x=3", &[6.0]);
}
