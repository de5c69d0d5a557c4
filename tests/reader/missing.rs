//! One error names all that a function lacks.

use crate::support::{assert_exactly, folder, refusal};
use rimlight::read::Reader;

#[test]
fn every_missing_name_is_listed_once() {
    let text = "struct S { Unused unused; Inner inner; };
        float helper(float x) { return x * gain + Fog(x); }
        float never() { return absent; }
        float f(float x, S s) {
            Lamp light = MainLamp(Shadow(x), bias);
            float y = light.color.r + helper(light.power) + s.inner.z;
            if (x > 0) { y += Fog(y) + ramp.Sample(state, y).x; }
            return y * bias;
        }";
    assert_eq!(
        refusal("hlsl", text),
        "test.hlsl:5: the function `MainLamp` is not defined; also missing: the type `Lamp`, \
        the function `Shadow`, `bias`, `gain`, the function `Fog`, the type `Inner`"
    );
}

#[test]
fn a_name_that_only_another_overload_lacks_is_not_listed() {
    let text = "float g(float x) { return x * both; }
        float g(vec2 x) { return x.x * both * other; }
        float f(float x) { return first + g(x); }";
    assert_eq!(refusal("glsl", text), "test.glsl:3: `first` is not defined; also missing: `both`");
    assert_eq!(refusal("glsl", "float f() { return a + a; }"), "test.glsl:1: `a` is not defined");
}

#[test]
fn a_missing_macro_needs_no_semicolon() {
    let why = refusal("hlsl", "float f(float x) { SET_UP(x) return x * gain; }");
    assert_eq!(why, "test.hlsl:1: the function `SET_UP` is not defined; also missing: `gain`");
}

#[test]
fn a_metal_function_may_be_defined_in_a_file_beside() {
    let folder = folder(&[
        ("a.metal", "float twice(float x); float f(float x) { return twice(x) + 1; }"),
        ("b.metal", "float twice(float x) { return 2 * x; }"),
    ]);
    let f = Reader::new().open(folder.path().join("a.metal")).unwrap().function("f").unwrap();
    assert_exactly(&f, "x=3", &[7.0]);
}
