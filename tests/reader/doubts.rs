//! What depends on a missing include or on an `#error` is refused, and nothing else is.

use crate::support::{assert_gives, folder, read, refusal};
use rimlight::read::Reader;

/// Texts whose function `f` gives 2 if `FAST` is defined, and else 1.
const DEPENDENT: [&str; 6] = [
    "float f() {\n#ifdef FAST\nreturn 2.0;\n#endif\nreturn 1.0;\n}",
    "#if FAST\nfloat f() { return 2.0; }\n#else\nfloat f() { return 1.0; }\n#endif",
    "#ifdef FAST\n#define K 2.0\n#else\n#define K 1.0\n#endif\n#define L K\nfloat f() { return L; }",
    "#ifndef FAST\nconst float K = 1.0;\n#else\nconst float K = 2.0;\n#endif\nfloat f() { return K; }",
    "#ifdef FAST\n#define B\n#endif\nfloat f() {\n#ifdef B\nreturn 2.0;\n#endif\nreturn 1.0;\n}",
    "#ifdef FAST\n#define abs(x) 2.0\n#endif\nfloat f() { return abs(1.0); }",
];

#[test]
fn a_macro_that_is_not_known_stops_only_what_depends_on_it() {
    for (start, cause) in [
        ("#include \"gone.glsl\"", "tests `FAST`, which may be in gone.glsl, which was not found"),
        (
            "#ifndef FAST\n#error Set FAST.\n#endif",
            "test.glsl:2: this is reached: #error Set FAST.",
        ),
    ] {
        for dependent in DEPENDENT {
            let text = format!("{start}\n{dependent}\nfloat g() {{ return 3.0; }}");
            let why = refusal("glsl", &text);
            assert!(why.ends_with(cause), "{why} for {text}");
            let file = Reader::new().parse("test.glsl", &text).unwrap();
            assert_gives(&file.function("g").unwrap(), "", &[3.0]);
            let file = Reader::new().define("FAST", "").parse("test.glsl", &text).unwrap();
            assert_gives(&file.function("f").unwrap(), "", &[2.0]);
        }
    }
}

#[test]
fn a_function_that_holds_an_error_or_a_missing_include_is_refused() {
    let with = |line: &str| refusal("hlsl", &format!("float f(float x) {{\n{line}\nreturn x;\n}}"));
    assert_eq!(with("#error no"), "test.hlsl:2: this is reached: #error no");
    assert_eq!(with("#include \"body.h\""), "test.hlsl:2: the include body.h was not found");
    assert_eq!(with("#include <chunk>"), "test.hlsl:2: the include chunk was not found");
    let engines = with("#include \"UnityCG.cginc\"");
    assert_eq!(engines, "test.hlsl:2: the include UnityCG.cginc was not found");
}

#[test]
fn guards_keywords_and_an_engines_includes_leave_no_doubt() {
    for (start, end) in [
        ("#include \"UnityCG.cginc\"", ""),
        ("#include <common>", ""),
        ("#pragma shader_feature FAST\n#include \"gone.hlsl\"", ""),
        ("#include \"gone.hlsl\"\n#ifndef GUARD\n#define GUARD\n#define FAST 0", "#endif"),
    ] {
        assert_gives(&read("hlsl", &format!("{start}\n{}\n{end}", DEPENDENT[1])), "", &[1.0]);
    }
}

#[test]
fn a_file_that_asks_for_a_macro_gets_it_from_its_includer() {
    let inner = format!("#ifndef FAST\n#error\n#endif\n{}", DEPENDENT[0]);
    let folder =
        folder(&[("inner.glsl", &inner), ("a.frag", "#define FAST\n#include \"inner.glsl\"")]);
    let file = Reader::new().open(folder.path().join("inner.glsl")).unwrap();
    assert_gives(&file.function("f").unwrap(), "", &[2.0]);
}

#[test]
fn a_missing_module_of_a_users_is_not_bevys() {
    let text = |path: &str, name: &str| {
        format!("#import {path}::{name}\nfn f() -> f32 {{ return {name}; }}")
    };
    assert!(refusal("wgsl", &text("mine", "PI_2")).ends_with("the module `mine` was not found"));
    assert_gives(&read("wgsl", &text("mine", "PI")), "", &[std::f32::consts::PI]);
    assert_gives(&read("wgsl", &text("bevy_render::maths", "PI_2")), "", &[std::f32::consts::TAU]);
}
