//! Broken files, and files past the limits.

use crate::support::{assert_gives, folder, path, read, refusal};
use rimlight::read::Reader;
use std::{fs, thread};

/// Runs a test on the stack that Rust gives a new thread.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_fault_has_its_line_and_cause() {
    let cases = [
        ("float y = x\nreturn y;", "2: expected `;`, but found `return`"),
        ("return x +;", "2: expected a value, but found `;`"),
        ("return 1.0.0q;", "2: expected `;`"),
        ("return 1e99;", "2: this number is too large"),
        ("\nreturn vec3(x);", "3: expected a float, but found a vector of 3"),
        ("return vec2(x).z;", "2: a vector of 2 has no member `z`"),
        ("return vec3(x, x).x;", "2: a vector of 3 cannot be made from 2 numbers"),
        ("return (vec2(x) + vec3(x)).x;", "2: vectors of 2 and 3 do not go together"),
        ("float a[2]; return a[2];", "2: an array of 2 has no element 2"),
        ("return max(x);", "2: `max` does not take 1 argument"),
        ("return lerp(x, x, x);", "2: the function `lerp` is not defined"),
        ("return f(x);", "2: `f` depends on itself"),
        ("return x << 1;", "2: only integers have bits to work on"),
        ("if (x > 0.0) {\nreturn gone(x); }\nreturn x;", "3: the function `gone` is not defined"),
        ("#define TWO(a, b) a\nreturn TWO(x);", "3: the macro `TWO` needs 2 arguments"),
        ("if (x > 0.0) {\nreturn x;", "1: this `{` is never closed"),
        ("/* return x;", "2: this comment is never closed"),
        ("#if 1\nreturn x;", "2: this condition has no `#endif`"),
        ("#endif", "2: this `#endif` has no `#if`"),
    ];
    for (body, expected) in cases {
        let error = refusal("glsl", &format!("float f(float x) {{\n{body}\n}}"));
        assert!(error.starts_with(&format!("test.glsl:{expected}")), "{body}: {error}");
    }
    assert!(
        Reader::new()
            .open("gone.glsl")
            .unwrap_err()
            .to_string()
            .starts_with("cannot read gone.glsl")
    );
}

#[test]
fn what_a_function_does_not_need_cannot_stop_it() {
    let hlsl = "
        #error this needs an engine
        ENGINE_SETUP(1, 2)
        uniform Missing missing;
        const float BROKEN = 1.0 +;
        float unclosed(float x) { if (x > 0.0) { return 1.0; }
        float garbled(float x) { return @ ( ' x; }
        template <typename T> T generic(T x) { return x; }
        ENGINE_INLINE float f(float x) { if (false) { return gone(x); } return x * 2.0; }";
    assert_gives(&read("hlsl", hlsl), "x=2", &[4.0]);
    let wgsl = "
        enable f16;
        const_assert 1 < 2;
        struct Broken { a b }
        fn unclosed(x: f32) -> f32 { if x > 0 { return 1; }
        fn f(x: f32) -> f32 { return x * 2; }";
    assert_gives(&read("wgsl", wgsl), "x=2", &[4.0]);
}

/// Lines made from the numbers from 1 to `count`, each with the number before it.
fn chain(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|number| line(number, number - 1) + "\n").collect()
}

#[test]
fn files_past_a_limit_are_refused() {
    on_small_stack(|| {
        let body = |body: String| format!("float f(float x) {{ {body} }}");
        let nest = |open: &str, close: &str, count: usize| {
            format!("{}x{}", open.repeat(count), close.repeat(count))
        };
        let calls = |count: usize, call: &dyn Fn(usize) -> String| -> String {
            let callees = chain(count, |own, last| {
                format!("float f{own}(float x) {{ return {}; }}", call(last))
            });
            format!(
                "float f0(float x) {{ return x * x; }}\n{callees}{}",
                body(format!("return f{count}(x);"))
            )
        };
        let cases = [
            (" ".repeat((4 << 20) + 1), "larger than the limit of 4 MiB"),
            (body(format!("return {};", "x".repeat(2000))), "limit of 1024 bytes"),
            (body(format!("return {};", nest("(", ")", 20_000))), "nests past the limit of 256"),
            (body(format!("return {};", nest("- ", "", 20_000))), "nests past the limit of 256"),
            (body(nest("{", ";}", 20_000)), "nests past the limit of 256"),
            (body(format!("return {};", nest("x + ", "", 20_000))), "chain of operators"),
            (body(format!("return {};", nest("", ".x", 20_000))), "chain of operators"),
            (format!("#define F(x) x\n{}", body(nest("F(", ")", 300))), "macro calls nest"),
            (
                chain(40, |own, last| format!("#define M{own} M{last} M{last}")) + "M40",
                "limit of 1000000 tokens",
            ),
            (body("for (;;) x += 1.0;".into()), "this loop never ends"),
            (
                format!(
                    "void g0() {{}}\n{}{}",
                    chain(40, |own, last| format!("void g{own}() {{ g{last}(); g{last}(); }}")),
                    body("g40();".into())
                ),
                "1000000 steps",
            ),
            (body("float a[100000][100000]; return a[0][0];".into()), "limit of 16384 numbers"),
            (
                body(chain(2000, |own, _| format!("x += texture(map, vec2({own})).r;"))),
                "more values than the limit of 1024",
            ),
            (calls(40, &|last| format!("f{last}(x) + f{last}(-x)")), "100000 operations"),
            (calls(200, &|last| format!("f{last}(x)")), "nest past the limit of 64"),
            (
                calls(20, &|last| format!("{}f{last}(x)", "- ".repeat(200))),
                "nests past the limit of 2048",
            ),
            (
                format!(
                    "struct S0 {{ float x; }};\n{}float f(S40 s) {{ S40 t; return 1.0; }}",
                    chain(40, |own, last| format!("struct S{own} {{ S{last} a, b; }};"))
                ),
                "limit of 16384 numbers",
            ),
        ];
        for (text, expected) in cases {
            let error = refusal("glsl", &text);
            assert!(error.contains(expected), "{text:.80}: {error}");
        }
    });
}

#[test]
fn files_just_within_the_limits_are_read() {
    on_small_stack(|| {
        let text = format!(
            "float f(float x) {{ return {}x{}{}; }}",
            "(".repeat(240),
            ")".repeat(240),
            " + x".repeat(1000)
        );
        assert_gives(&read("glsl", &text), "x=1", &[1001.0]);
        let text = "float f(float x) { for (int i = 0; i < 4096; i++) { if (x > 4000.0) break; x += 1.0; } return x; }";
        assert_gives(&read("glsl", text), "x=0", &[4001.0]);
    });
}

#[test]
fn includes_past_a_limit_are_refused() {
    for (count, times, expected) in
        [(70, 1, "includes nest past"), (30, 2, "more includes than the limit")]
    {
        let file = |number: usize| {
            (format!("{number}.glsl"), format!("#include \"{}.glsl\"\n", number + 1).repeat(times))
        };
        let files: Vec<(String, String)> = (0..count).map(file).collect();
        let folder = folder(
            &files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<(&str, &str)>>(),
        );
        let error = Reader::new().open(folder.path().join("0.glsl")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

/// The text with a few of its words dropped, repeated, swapped or replaced.
fn mutilated(text: &str, below: &mut impl FnMut(usize) -> usize) -> String {
    const STRAYS: &str = "( ) { } [ ] < > ; , . : :: # ## @ \" \\ /* // \n & * = ? - 0 1e40 é \0 if else for \
        return break struct const out void mat2 vec4 float3x3 array ptr bool int #if #endif #define @if";
    let strays: Vec<&str> = STRAYS.split(' ').collect();
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let words = text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    let mut words: Vec<&[u8]> = words.collect();
    for _ in 0..=below(3) {
        let (at, other) = (below(words.len()), below(words.len()));
        match below(8) {
            0 => words[at] = b"",
            1 => words.insert(at, words[other]),
            2 => words.swap(at, other),
            3 => words.truncate(at + 1),
            4 => words[at] = strays[below(strays.len())].as_bytes(),
            // A name for a name still parses, and so gets further.
            _ => {
                let names: Vec<usize> =
                    (0..words.len()).filter(|&at| words[at].first().is_some_and(is_word)).collect();
                if !names.is_empty() {
                    words[names[at % names.len()]] = words[names[other % names.len()]];
                }
            }
        }
    }
    String::from_utf8_lossy(&words.concat()).into_owned()
}

#[test]
fn mutilated_files_are_refused_or_read() {
    on_small_stack(|| {
        let mut state: u64 = 13;
        let mut below = |count: usize| -> usize {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % count
        };
        let (mut read, mut refused) = (0, 0);
        for name in ["Toon.hlsl", "lighting.wesl", "mobile.frag", "toon.gdshader"] {
            let text = fs::read_to_string(path("tests/data/shaders").join(name)).unwrap();
            for _ in 0..300 {
                let text = mutilated(&text, &mut below);
                let outcomes = match Reader::new().parse(name, &text) {
                    Ok(file) => file.names().iter().map(|name| file.function(name)).collect(),
                    Err(error) => vec![Err(error)],
                };
                for outcome in outcomes {
                    let Err(error) = outcome else {
                        read += 1;
                        continue;
                    };
                    let line =
                        error.to_string().split(':').nth(1).and_then(|line| line.parse().ok());
                    assert!(
                        line.is_some_and(|line: usize| line <= text.lines().count()),
                        "{error}\n{text}"
                    );
                    refused += 1;
                }
            }
        }
        assert!(read > 1000 && refused > 500, "{read} were read and {refused} refused");
    });
}
