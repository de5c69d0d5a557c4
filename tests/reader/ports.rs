//! Ports: each reads back with the same values, looks as a person would write it, or is refused.
//!
//! tests/engines/ports.rs gives the same ports to other people's compilers.

use crate::support::{path, read};
use rimlight::catalog::{Backend, Function, Kind, Scalar};
use rimlight::read::Reader;
use rimlight::shaders::Language::{self, Glsl, Godot, Hlsl, Metal, Wgsl};
use rimlight::shaders::Printer;

fn printed(language: Language, functions: &[Function]) -> Result<String, String> {
    Printer::new(language).prefix("").print(functions).map_err(|error| error.to_string())
}

#[track_caller]
fn port(ending: &str, text: &str, language: Language) -> String {
    printed(language, &[read(ending, text)]).unwrap()
}

#[track_caller]
fn assert_has(port: &str, parts: &[&str]) {
    for part in parts {
        assert!(port.contains(part), "`{part}` is not in\n{port}");
    }
}

/// A name without what a port may add to it.
fn stem(name: &str) -> String {
    let parts = name.split('.').map(|own| own.trim_start_matches("p_").trim_matches('_'));
    parts.collect::<Vec<&str>>().join(".")
}

/// The results by name, for arguments that follow from their names and from `round`.
fn results(function: &Function, round: usize) -> Vec<(String, f64)> {
    let mut row = Vec::new();
    for parameter in function.parameters() {
        let seed: usize = stem(&parameter.name).bytes().map(usize::from).sum();
        row.extend((0..parameter.columns.len()).map(|at| {
            let step = (seed + 5 * at + round * (1 + seed % 7)) % 11;
            match parameter.kind {
                Kind::Whole if stem(&parameter.name) == "u" => step as f32,
                Kind::Whole if parameter.name.ends_with("size") => 1.0 + step as f32,
                Kind::Whole => step as f32 - 3.0,
                _ => step as f32 * 0.27 - 0.93,
            }
        }));
    }
    let names = function.output_names().into_iter().map(|name| stem(&name));
    let mut results: Vec<_> = names.zip(Scalar.evaluate(function, &row).unwrap()).collect();
    results.sort_by(|a, b| a.0.cmp(&b.0));
    results
}

#[test]
fn every_kind_of_node_reads_back_with_the_same_values() {
    let mut faults = Vec::new();
    for ending in ["glsl", "wgsl", "hlsl", "metal", "gdshader"] {
        let file = Reader::new().open(path(&format!("tests/data/ports/every.{ending}"))).unwrap();
        for name in file.names() {
            let original = file.function(&name).unwrap();
            for &language in Language::ALL {
                let text = Printer::new(language).print([&original]).unwrap();
                let port = Reader::new().parse(format!("port.{}", language.extension()), &text);
                let port = match port.and_then(|own| own.function(&format!("rl_{name}"))) {
                    Ok(port) => port,
                    Err(error) => {
                        faults.push(format!("{error}\n{text}"));
                        continue;
                    }
                };
                let rounds = (0..22).map(|round| [&original, &port].map(|own| results(own, round)));
                let mut wrong = rounds.filter(|[expected, found]| {
                    let is_near = |(a, b): (&(_, f64), &(_, f64))| {
                        (a.1 - b.1).abs() <= 1e-4 * a.1.abs().max(1.0)
                    };
                    expected.len() != found.len() || !expected.iter().zip(found).all(is_near)
                });
                faults.extend(wrong.next().map(|[expected, found]| {
                    format!("{found:?}, and not {expected:?}, in\n{text}")
                }));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_whole_file_has_each_thing_once() {
    let file = Reader::new().open(path("tests/data/ports/every.glsl")).unwrap();
    let all: Vec<Function> = file.names().iter().map(|own| file.function(own).unwrap()).collect();
    let text = printed(Wgsl, &all).unwrap();
    for start in ["struct Lamp {", "const UP ", "fn louder(", "fn bump(", "fn tally("] {
        assert_eq!(text.matches(start).count(), 1, "{start} in\n{text}");
    }
    let other = read("glsl", "const int COUNT = 5; float f(float x) { return x * float(COUNT); }");
    let error = printed(Wgsl, &[file.function("loops").unwrap(), other]).unwrap_err();
    assert_has(&error, &["two different constants are named `COUNT`", "test.glsl:1"]);
}

#[test]
fn a_loop_stays_a_loop() {
    let text = "
        uniform int steps;
        // Marches along a ray.
        float f(float x) {
            float t = 0.0;
            for (int i = 0; i < steps; i++) {
                float d = length(vec3(x, t, 1.0)) - 0.5;
                // Near enough.
                if (d < 0.001) break;
                else if (d > 9.0) return -1.0;
                t += d;
            }
            return t;
        }";
    assert_eq!(
        port("glsl", text, Wgsl),
        "// Marches along a ray.
fn f(x: f32, steps: i32) -> f32 {
    var t = 0.0;
    for (var i = 0; i < steps; i++) {
        let d = length(vec3f(x, t, 1.0)) - 0.5;
        // Near enough.
        if d < 0.001 {
            break;
        } else if d > 9.0 {
            return -1.0;
        }
        t += d;
    }
    return t;
}
"
    );
    let text = "float f(float x) { do { x *= 0.5; } while (x > 1.0); return x; }";
    assert_has(&port("glsl", text, Hlsl), &["    do {\n", "    } while (x > 1.0);\n"]);
}

#[test]
fn a_texture_is_a_parameter_with_a_sampler_where_the_target_has_those() {
    let text = "uniform sampler2D image; vec4 f(vec2 uv) { return texture(image, 1.0 - uv); }";
    for (language, parameters, sample) in [
        (
            Wgsl,
            "image: texture_2d<f32>, image_sampler: sampler",
            "textureSample(image, image_sampler, 1.0 - uv)",
        ),
        (Glsl, "highp sampler2D image)", "texture(image, 1.0 - uv)"),
        (
            Hlsl,
            "Texture2D image, SamplerState image_sampler",
            "image.Sample(image_sampler, 1.0 - uv)",
        ),
        (Godot, "sampler2D p_image)", "texture(p_image, 1.0 - p_uv)"),
        (
            Metal,
            "texture2d<float> image, sampler image_sampler",
            "image.sample(image_sampler, 1.0f - uv)",
        ),
    ] {
        assert_has(&port("glsl", text, language), &[parameters, sample]);
    }
    let (printer, function) = (Printer::new(Glsl), read("glsl", text));
    let place = |at: usize| format!("row[{at}]");
    let error = printer.try_call(&function, place, place).unwrap_err().to_string();
    assert_has(&error, &["cannot be called on a row"]);
    assert_eq!(printer.call(&function, place, place), format!("#error {error}\n"));
}

#[test]
fn paragraphs_and_the_letters_of_a_colour_stay() {
    let text = "half4 f(half4 color, float gain) {
        color.rgb *= gain;

        // Opaque.
        color.a = 1.0;
        return color;
    }";
    assert_has(
        &port("hlsl", text, Glsl),
        &["    color.rgb *= gain;\n\n    // Opaque.\n    color.a = 1.0;\n"],
    );
}

/// Godot would take the inner `break` for the end of the case, and the next line would always run.
#[test]
fn godot_gets_no_case_with_a_break_before_its_end() {
    let text = "float f(float x, int n) {
        switch (n) { case 1: if (x > 0.0) { if (x > 1.0) break; x = 2.0; } }
        return x;
    }";
    assert_has(&port("glsl", text, Glsl), &["switch (n) {"]);
    let godot = port("glsl", text, Godot);
    assert!(!godot.contains("switch") && godot.contains("} while (false);"), "{godot}");
}

#[test]
fn halves_stay_halves_where_the_target_has_them() {
    let text = "half f(half x) { return x * x; }";
    assert_has(&port("hlsl", text, Metal), &["half f(half x)"]);
    assert_has(&port("hlsl", text, Glsl), &["mediump float f(mediump float x)"]);
    assert_has(&port("hlsl", text, Wgsl), &["fn f(x: f32) -> f32"]);
    let text = "enable f16; fn f(x: f16) -> f16 { return x * 2.0h; }";
    assert_has(&port("wgsl", text, Wgsl), &["enable f16;\n", "return x * 2.0h;"]);
}

#[test]
fn a_member_that_cannot_be_passed_is_left_out_unless_it_is_used() {
    let start = "struct Lights { sun: Unknown, ambient: f32, lamps: array<f32> }
        @group(0) @binding(0) var<storage> lights: Lights;";
    let text = format!("{start} fn f() -> f32 {{ return lights.ambient; }}");
    assert_has(&port("wgsl", &text, Hlsl), &["struct Lights {\n    float ambient;\n};"]);
    let text = format!("{start} fn f() -> f32 {{ return lights.lamps[0]; }}");
    let error = printed(Hlsl, &[read("wgsl", &text)]).unwrap_err();
    assert_has(&error, &["test.wgsl:2: HLSL cannot pass a `Lights` with its `lamps`"]);
}

#[test]
fn the_longest_chain_needs_no_large_stack() {
    let text = format!("float f(float x) {{ return x{}; }}", " + x".repeat(1000));
    assert_eq!(port("glsl", &text, Hlsl).matches("+ x").count(), 1000);
}

#[test]
fn what_a_target_cannot_express_is_refused_with_its_line() {
    let aliased = "void g(thread float& a, thread float& b) { a += 1.0; b *= a; }
        float f(float x) { g(x, x); return x; }";
    let samplers = "Texture2D t; SamplerState a; SamplerState b;
        float4 f(float2 uv) { return t.Sample(a, uv) + t.Sample(b, uv); }";
    let oblong = "\nvec3 f(mat2x3 m, vec2 v) { return m * v; }";
    let nested = "\nfn f(x: f32) -> f32 { var a: array<array<f32, 2>, 2>; return a[0][1] + x; }";
    let gather = "uniform sampler2D t;\nvec4 f(vec2 uv) { return textureGather(t, uv); }";
    let buffer = "@group(0) @binding(0) var<storage> all_of: array<f32>;
        fn f(i: u32) -> f32 { return all_of[i]; }";
    for (ending, text, refusing, taking, cause) in [
        ("metal", aliased, Glsl, Metal, "GLSL cannot let `g` reach one variable both through `a`"),
        ("hlsl", samplers, Godot, Wgsl, "`t` is sampled with two"),
        ("glsl", oblong, Godot, Hlsl, "Godot has no 2x3 matrix"),
        ("wgsl", nested, Glsl, Hlsl, "no arrays of arrays"),
        ("glsl", gather, Wgsl, Glsl, "`textureGather`"),
        ("wgsl", buffer, Glsl, Hlsl, "cannot pass a buffer's array"),
    ] {
        let function = [read(ending, text)];
        assert_has(
            &printed(refusing, &function).unwrap_err(),
            &[&format!("test.{ending}:2"), cause],
        );
        printed(taking, &function).unwrap();
    }
}

#[test]
fn a_struct_keeps_its_comment() {
    let texts = [
        (
            "glsl",
            "// A lamp.\nstruct Lamp { float power; };\nfloat f(Lamp lamp) { return lamp.power; }",
        ),
        (
            "wgsl",
            "// A lamp.\nstruct Lamp { power: f32 }\nfn f(lamp: Lamp) -> f32 { return lamp.power; }",
        ),
    ];
    for ((ending, text), &language) in texts.iter().cycle().zip(Language::ALL) {
        let port = Printer::new(language).print([&crate::support::read(ending, text)]).unwrap();
        assert!(port.contains("// A lamp.\nstruct "), "{port}");
    }
}

#[test]
fn metal_computes_in_uint_what_may_overflow() {
    let text = "int f(int a, int b, ivec2 v) {
        a = a * 31 + b;
        a <<= 3;
        v -= 1;
        for (int i = 0; i < b; i += 16) a ^= i * i;
        for (int i = a; i <= b; i++) if (i == 7) break;
        b++;
        return abs(a) ^ -b ^ v.x;
    }";
    assert_has(
        &port("glsl", text, Metal),
        &[
            "a = int(uint(a) * 31u + uint(b));",
            "a = int(uint(a) << 3);",
            "v = int2(uint2(v) - 1u);",
            "i < b; i = int(uint(i) + 16u))",
            "a ^= int(uint(i) * uint(i));",
            "i <= b; i = int(uint(i) + 1u))",
            "b = int(uint(b) + 1u);",
            "max(a, int(0u - uint(a))) ^ int(0u - uint(b))",
        ],
    );
    let own = "int f(int a, int b) { return a * 31 + b; }";
    assert_has(&port("metal", own, Metal), &["return a * 31 + b;"]);
}

#[test]
fn metal_gets_no_guard_for_counters_and_small_numbers() {
    let text = "const int TAPS = 8;
    float f(int n, int from, float x) {
        int hits = 0;
        for (int i = 0; i < n; i++) if (x > float(i + 1)) hits++;
        for (int i = from; i <= n; i++) x += 1.0;
        for (int i = n; i > 0; i--) x += float(i - 1);
        for (int i = -TAPS; i < TAPS; i += 2) x += float(abs(i) * 4 - TAPS);
        int cell = (n & 255) * 3 + n % 7;
        while (x > 1.0) { x *= 0.5; hits = hits + 1; }
        return x + float(hits) + float((n & 3) << 2 == 0 ? -cell : 1);
    }";
    let port = port("glsl", text, Metal);
    assert!(!port.contains("uint"), "{port}");
}
