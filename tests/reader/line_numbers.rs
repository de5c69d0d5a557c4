//! What `__LINE__` and `__FILE__` give.

use crate::support::{assert_gives, read, refusal};

#[test]
fn a_line_directive_numbers_the_lines_after_it() {
    for (directive, expected) in [
        ("#line 40", [41.0, 0.0]),
        ("#line 40 7", [41.0, 7.0]),
        ("#line START", [31.0, 0.0]),
        ("#line (START + 5) (2 * 3)", [36.0, 6.0]),
        ("#line 40 \"other.glsl\"", [41.0, 0.0]),
    ] {
        let function = "vec2 f(float x) {\nreturn x * vec2(__LINE__, __FILE__); }";
        let text = format!("#version 330\n#define START 30\n{directive}\n{function}");
        assert_gives(&read("glsl", &text), "x=1", &expected);
    }
}

#[test]
fn a_message_keeps_the_true_line() {
    let message = refusal("glsl", "#line 40\nfloat f(float x) { return y; }");
    assert!(message.contains("test.glsl:2:"), "{message}");
}

#[test]
fn a_macro_is_on_the_line_where_its_call_ends() {
    let text =
        "#define PAIR(a) vec2(a, __LINE__)\nvec2 f(float x) { return x * PAIR(__LINE__\n\n); }";
    assert_gives(&read("glsl", text), "x=1", &[2.0, 4.0]);
}
