//! Small files of kinds that once got a wrong verdict or a wrong value.

use crate::audit::verdicts;
use crate::run::{BACKENDS, Run, command, feed};

const FAULTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/faults");

/// From the best to the worst.
const VERDICTS: [&str; 7] =
    ["finite", "accepted", "assumed", "undecided", "unread", "imprecise", "undefined"];

pub fn on_faults(arguments: &str) -> Run {
    feed(command(arguments).current_dir(FAULTS), b"")
}

fn table(name: &str) -> Vec<csv::StringRecord> {
    let table = csv::Reader::from_path(format!("{FAULTS}/{name}")).unwrap();
    table.into_records().map(Result::unwrap).collect()
}

#[test]
fn every_listed_verdict_holds_and_decides_the_status() {
    let rows = table("verdicts.csv");
    assert!(rows.len() >= 50);
    for row in rows {
        let run = on_faults(&format!("audit {} {} --format csv", &row[0], &row[1]));
        let rank = |verdict: &String| VERDICTS.iter().position(|own| own == verdict).unwrap();
        let worst = verdicts(&run).into_iter().max_by_key(rank).unwrap();
        assert!(row[2].split('|').any(|wanted| wanted == worst), "{row:?}: {run:?}");
        run.ends((rank(&worst) > 2).into(), "");
    }
}

#[test]
fn every_listed_value_holds() {
    let rows = table("values.csv");
    assert!(rows.len() >= 5);
    // A GPU owes no relative accuracy to a `tanh` near 0.
    let runs = rows.iter().flat_map(|row| BACKENDS.map(|backend| (row, backend)));
    for (row, backend) in
        runs.filter(|(row, backend)| (&row[0], *backend) != ("tanh.glsl:f", "gpu"))
    {
        let run =
            on_faults(&format!("eval {} {} --backend {backend}", &row[0], &row[1])).succeeds();
        let (first, expected) = (run.numbers::<f64>()[0], row[2].parse::<f64>().unwrap());
        assert!((first - expected).abs() <= 1e-6 * expected.abs(), "{row:?} on {backend}: {first}");
    }
}

#[test]
fn what_is_not_checked_fails_unless_it_is_allowed() {
    on_faults("audit unread.frag").ends(1, "");
    on_faults("audit unread.frag --allow unread,undecided").succeeds();
    let files = [("empty.glsl", "uniform float x;"), ("open.glsl", HARD)];
    let audit = |arguments: &str| crate::files::in_folder(&files, &format!("audit {arguments}"));
    assert!(
        audit("empty.glsl")
            .ends(1, "")
            .out
            .contains("error[unread]: empty.glsl defines no function")
    );
    assert!(audit("open.glsl x=0:1").ends(1, "").out.contains("error[undecided]: perhaps sqrt"));
    audit("open.glsl empty.glsl x=0:1 --allow unread").ends(1, "");
    audit("open.glsl empty.glsl x=0:1 --allow unread,undecided").succeeds();
}

/// Only a GPU's error in the sine can make the root negative, so there is no proof and no witness.
const HARD: &str = "float f(float x) { return sqrt(sin(x)); }";

#[test]
fn one_files_mistake_keeps_the_other_verdicts() {
    let files = [
        ("a.glsl", "/* never closed"),
        (
            "b.glsl",
            "// rimlight: y=0:1\nfloat f(float x) { return x; }\nfloat g(float x) { return 1.0 / x; }",
        ),
    ];
    let run = crate::files::in_folder(&files, "audit a.glsl b.glsl --format csv");
    assert_eq!(verdicts(&run), ["undefined"]);
    run.ends(2, "error: a.glsl:1: this comment is never closed")
        .ends(2, "error: b.glsl:f: unknown parameter `y`");
}

#[test]
fn the_macros_that_left_code_out_are_named() {
    assert!(on_faults("audit ifdef.frag").succeeds().out.contains("nothing defines SOFT;"));
    assert!(!on_faults("audit ifdef.frag -D SOFT").ends(1, "").out.contains("not read"));
    // A variant defines it.
    assert!(!on_faults("audit keyword.shader").ends(1, "").out.contains("not read"));
    // The second pass defines it, and a guard leaves nothing out.
    assert!(!on_faults("audit pass_defines.shader").out.contains("not read"));
    let guarded = "#ifndef A\n#define A\n#if B > 1 || defined(C)\n#define D\n#endif\nfloat f() { return 1.0; }\n#endif";
    let out = crate::files::in_folder(&[("a.glsl", guarded)], "audit a.glsl").succeeds().out;
    assert!(out.contains("nothing defines B, C;"), "{out}");
}

#[test]
fn each_pass_is_named_where_the_passes_differ() {
    let out = on_faults("audit pass_defines.shader --format csv").out;
    assert!(out.contains(":frag@pass1,finite,") && out.contains(":frag@pass2,undefined,"), "{out}");
    assert_eq!(
        on_faults("eval pass_defines.shader:frag@pass2 uv=1,0 _K=0.5").numbers::<f32>()[0],
        2.0
    );
    on_faults("eval pass_defines.shader:frag uv=1,0").refuses("`frag@2@pass1`, `frag@2@pass2`");
    assert_eq!(on_faults("eval namespace.metal:safe_math::fade x=1 w=0").numbers::<f32>(), [2.0]);
}

#[test]
fn the_gpu_runs_only_a_few_small_witnesses() {
    let out = on_faults("audit slow_witness.glsl:march").ends(1, "").out;
    assert!(out.contains("= GPU: not run, to save time"), "{out}");
    let many: String =
        (0..20).map(|at| format!("float f{at}(float x) {{ return 1.0 / x; }}\n")).collect();
    let out = crate::files::in_folder(&[("a.glsl", &many)], "audit a.glsl").ends(1, "").out;
    assert_eq!((out.matches(" gave ").count(), out.matches("not run").count()), (16, 4));
}

#[test]
fn a_port_compiles_with_clashing_names_and_undefined_constants() {
    let port = on_faults("shader --language wgsl ports.glsl").succeeds().out;
    let gpu = rimlight::gpu::Gpu::new().unwrap();
    let file = rimlight::read::Reader::new().open(format!("{FAULTS}/ports.glsl")).unwrap();
    let far = file.function("far").unwrap();
    assert_eq!(
        rimlight::catalog::Backend::evaluate(&gpu.wgsl(&port, "far"), &far, &[3.0]).unwrap(),
        [3.0]
    );
    for undefined in [
        "sqrt(-1.0)",
        "1e38 * 10.0",
        "normalize(vec2(0.0)).x",
        "log(0.0)",
        "acos(2.0)",
        "pow(-1.0, 0.5)",
        "smoothstep(1.0, 1.0, x)",
        "clamp(x, 1.0, 0.0)",
    ] {
        let text = format!("float f(float x) {{ return x > 0.0 ? x : {undefined}; }}");
        let run = crate::files::in_folder(&[("a.glsl", &text)], "eval a.glsl:f x=2 --backend gpu");
        assert_eq!(run.succeeds().numbers::<f32>(), [2.0], "{undefined}");
    }
}

#[test]
fn a_macro_is_named_unless_the_code_under_it_is_read_somewhere() {
    let guarded = "#ifdef FANCY\nfloat g() { return 1.0; }\n#endif\nfloat f() { return 1.0; }\n";
    let passes = format!("Shader {{ CGPROGRAM\n#define FANCY\nENDCG CGPROGRAM\n{guarded}ENDCG }}");
    for (name, text, named) in [
        ("a.glsl", format!("{guarded}#define FANCY"), "FANCY"),
        ("a.shader", passes, "FANCY"),
        ("a.glsl", guarded.replace("ifdef FANCY", "if __VERSION__ >= 300"), "__VERSION__"),
        (
            "a.gdshader",
            guarded.replace("ifdef FANCY", "if CURRENT_RENDERER == 0"),
            "CURRENT_RENDERER",
        ),
        (
            "a.wesl",
            "@if(FANCY) fn g() -> f32 { return 1; } fn f() -> f32 { return 1; }".into(),
            "FANCY",
        ),
    ] {
        let out =
            crate::files::in_folder(&[(name, &text)], &format!("audit {name}")).succeeds().out;
        assert!(out.contains(&format!("nothing defines {named};")), "{text}: {out}");
    }
}

#[test]
fn no_entry_point_pass_or_method_is_passed_over_in_silence() {
    let fine = "float f() { return 1; }";
    let included = ("b.h", "float4 shade(float x) { return 1 / x; }\n");
    let metal = ("c.h", "fragment float4 shade(float x) { return 1 / x; }\n");
    for (name, text, expected) in [
        (
            "a.shader",
            format!(
                "Shader {{ CGPROGRAM\n#pragma fragment frag\n#include \"gone.hlsl\"\n{fine}\nENDCG }}"
            ),
            "unread",
        ),
        (
            "a.shader",
            format!("Shader {{ CGPROGRAM {fine} ENDCG GLSLPROGRAM void main() {{}} ENDGLSL }}"),
            "unread",
        ),
        (
            "a.hlsl",
            format!("{fine} struct S {{ float x; float g() {{ return 1 / x; }} }};"),
            "undefined",
        ),
        (
            "a.metal",
            format!("{fine} extern \"C\" {{ float g(float x) {{ return 1 / x; }} }}"),
            "undefined",
        ),
        ("a.metal", format!("{fine}\n#include \"c.h\""), "undefined"),
        (
            "a.fx",
            format!(
                "{fine}\n#include \"b.h\"\ntechnique T {{ pass {{ PixelShader = compile ps_3_0 shade(); }} }}"
            ),
            "undefined",
        ),
        (
            "a.glsl",
            "#version 330\nfloat f() { return 1.0; } // \\\nfloat g(float x) { return 1.0 / x; }"
                .into(),
            "undefined",
        ),
    ] {
        let run = crate::files::in_folder(
            &[(name, &text), included, metal],
            &format!("audit {name} --format csv"),
        );
        assert_eq!(verdicts(&run), ["finite", expected], "{text}");
    }
}
