//! `rimlight audit`.

use crate::files::{SHADERS, in_folder, on_samples};
use crate::run::{Run, rimlight};
use rimlight::catalog;

/// The rows under the header of `--format csv`.
pub fn rows(run: &Run) -> Vec<[String; 6]> {
    assert_eq!(run.header(), "function,verdict,line,witness,file,kind");
    let records = csv::Reader::from_reader(run.out.as_bytes()).into_records();
    records.map(|record| std::array::from_fn(|at| record.as_ref().unwrap()[at].into())).collect()
}

pub fn verdicts(run: &Run) -> Vec<String> {
    rows(run).into_iter().map(|[_, verdict, ..]| verdict).collect()
}

#[test]
fn every_listed_verdict_holds_and_each_witness_shows_its_fault() {
    let table = csv::Reader::from_path(format!("{SHADERS}/audits.csv")).unwrap();
    let listed: Vec<csv::StringRecord> = table.into_records().map(Result::unwrap).collect();
    assert!(listed.len() >= 19);
    for row in listed {
        let run = on_samples(&format!(
            "audit {} {} --precision {} --format csv",
            &row[0], &row[1], &row[2]
        ));
        let [[function, verdict, line, witness, ..]] = rows(&run).try_into().unwrap();
        assert_eq!((&*function, &*verdict), (&row[0], &row[3]), "{row:?}");
        assert_eq!(line.is_empty(), verdict == "finite", "{row:?}");
        assert_eq!(witness.is_empty(), verdict != "undefined", "{row:?}");
        run.ends((verdict != "finite").into(), "");
        if let Some(command) = witness.strip_prefix("rimlight ") {
            let shown = on_samples(command).ends(0, "warning: undefined: ");
            assert!(shown.err.contains(&format!(":{line}\n")), "{witness}: {}", shown.err);
        }
    }
}

#[test]
fn a_finding_has_its_domain_place_witness_gpu_and_cure() {
    let run = on_samples("audit lighting.wesl:microfacets alpha=0:1").ends(1, "");
    for part in [
        "error[undefined]: a division by 0\n  --> lighting.wesl:15:",
        "^\n   |\n   = in: lighting.wesl:microfacets\n   = for: n_dot_h=0:1 alpha=0:1\n",
        "= from: given: alpha; a guess: n_dot_h\n",
        "= witness: rimlight eval lighting.wesl:microfacets n_dot_h=1 alpha=0 --backend scalar\n",
        " gave NaN\n   = cure: floor the divisor",
        "\n0 finite, 1 undefined, 0 undecided, 0 unread\n",
    ] {
        assert!(run.out.contains(part), "no {part:?} in {}", run.out);
    }
}

#[test]
fn a_file_gets_a_row_for_each_of_its_own_functions_and_a_summary() {
    let run = on_samples("audit Toon.hlsl Power=1:8 _Feather=0.01:1 --format csv");
    assert_eq!(verdicts(&run), ["finite", "finite", "finite", "unread"]);
    assert_eq!(rows(&run)[3], ["Toon.hlsl:MainLit", "unread", "32", "", "Toon.hlsl", ""]);
    run.ends(1, "3 finite, 0 undefined, 0 undecided, 1 unread\n");
}

#[test]
fn arguments_come_before_comments_and_those_before_hints() {
    let text = "shader_type spatial;
        uniform float width : hint_range(0.0, 2.0) = 1.0;
        float plain(float x) { return x / width; }
        // rimlight: width=0.5:2
        float stated(float x) { return x / width; }
        float accepted(float x) {
            // rimlight: accept, since the editor never saves 0
            return x / width;
        }
        float accepted_once(float x) {
            float ramp = x / width; // rimlight: accept
            return ramp + sqrt(x - 0.5);
        }";
    let audit = |more: &str| {
        in_folder(&[("a.gdshader", text)], &format!("audit a.gdshader --format csv {more}"))
    };
    let run = audit("").ends(1, "a.gdshader:plain: for x=0:1 width=0:2\n");
    assert_eq!(verdicts(&run), ["undefined", "finite", "accepted", "undefined"]);
    assert_eq!(rows(&run)[3][2], "12");
    assert_eq!(verdicts(&audit("width=1 x=1").succeeds()), ["finite"; 4]);
    assert_eq!(verdicts(&audit("width=0:1"))[1], "undefined");
}

#[test]
fn a_fault_is_not_blamed_on_the_same_line_of_an_included_file() {
    let files = [
        (
            "a.glsl",
            "#include \"b.glsl\"\nfloat f(float x) { float y = safe(x); return y + 1.0 / x; }",
        ),
        ("b.glsl", "\nfloat safe(float x) { return x > 0.5 ? 1.0 / x : 0.0; }"),
    ];
    let run = in_folder(&files, "audit a.glsl:f").ends(1, "");
    assert!(run.out.contains("a division by 0\n --> a.glsl:2:"), "{}", run.out);
}

#[test]
fn the_cures_are_proved_finite_in_every_language() {
    for (ending, start) in [
        ("glsl", "float f(float a, float b, float x, float y, vec3 v)"),
        ("hlsl", "float f(float a, float b, float x, float y, float3 v)"),
        ("metal", "float f(float a, float b, float x, float y, float3 v)"),
        ("wgsl", "fn f(a: f32, b: f32, x: f32, y: f32, v: vec3f) -> f32"),
    ] {
        let audit = |body: &str| {
            let (name, text) =
                (format!("a.{ending}"), format!("{start} {{ return length({body}); }}"));
            in_folder(&[(&name, &text)], &format!("audit {name}:f v=-1:1 x=-1:1"))
        };
        for faulty in [
            "smoothstep(a, a + b, x)",
            "smoothstep(a, b, x)",
            "pow(abs(x), y)",
            "normalize(v)",
            "pow(x - 1.5, y)",
            "sqrt(x)",
            "a / b",
            "a / x",
            "tanh(200.0 * x)",
        ] {
            let run = audit(faulty).ends(1, "");
            let cure = run.out.split('`').nth(1).unwrap();
            assert!(audit(cure).out.contains(":f: finite\n"), "{ending}: {cure}");
        }
    }
}

#[test]
fn edges_around_one_value_are_proved_apart_whatever_they_band() {
    let text = "float f(float3 normal, float3 viewDir, float3 tangent, float amount, float width) {
        float3 n = normalize(normal), v = normalize(viewDir), t = normalize(tangent);
        float rim = (1 - dot(v, n)) * pow(max(dot(n, t), 0.0), max(width, 1e-4)) * dot(v, t);
        return smoothstep(amount - 0.01, amount + 0.01, rim) + rim / ((amount + 0.1) - amount);
    }";
    let run =
        in_folder(&[("a.hlsl", text)], "audit a.hlsl:f normal=unit viewDir=unit tangent=unit");
    assert!(run.out.contains(":f: finite\n"), "{}", run.out);
}

#[test]
fn a_value_stays_near_its_floor_and_between_its_extremes() {
    for (body, verdict) in [
        ("1.0 / (2.0 - (p - floor(p)))", "finite"),
        ("1.0 / (0.5 - (p - floor(p)))", "undefined"),
        ("sqrt(0.6 - abs(floor(p) + 0.5 - p))", "finite"),
        ("sqrt(0.4 - abs(floor(p) + 0.5 - p))", "undefined"),
        ("sqrt(0.6 + (p - 0.25 - round(p + 0.25)) + 0.5)", "finite"),
        ("sqrt(ceil(p) - p - 0.01)", "undefined"),
        ("clamp(x, min(min(p, x), min(y, 1.0)), max(max(x, y), max(p, 2.0)))", "finite"),
        ("clamp(x, min(max(p, x), 9.0), max(x, 2.0))", "undefined"),
    ] {
        let text = format!("float f(float x, float y) {{ float p = x * y; return {body}; }}");
        let run = in_folder(&[("a.glsl", &text)], "audit a.glsl:f x=-1:1 y=1:4096 --format csv");
        assert!(run.out.contains(&format!(":f,{verdict},")), "{body}: {}", run.out);
    }
}

#[test]
fn unitys_main_light_comes_from_any_direction() {
    for name in ["_WorldSpaceLightPos0", "_MainLightPosition"] {
        let text = format!("float f() {{ return sqrt({name}.y + {name}.w); }}");
        let run = in_folder(&[("a.hlsl", &text)], "audit a.hlsl").ends(1, "");
        assert!(
            run.out.contains("main_light=unit\n") && run.out.contains("sqrt of a negative"),
            "{}",
            run.out
        );
    }
}

#[test]
fn each_kind_of_fault_is_found_and_only_on_the_path_taken() {
    for (ending, expression, fault) in [
        ("glsl", "1.0 / x", "a division by 0"),
        ("glsl", "mod(1.0, x)", "a remainder by 0"),
        ("glsl", "exp(100.0 * x)", "an overflow in exp"),
        ("glsl", "sqrt(x)", "sqrt of a negative number"),
        ("glsl", "pow(x, 2.0)", "pow of a negative number"),
        ("glsl", "pow(abs(x), 0.0)", "pow of 0 with an exponent of 0 or less"),
        ("glsl", "log(abs(x))", "log of 0 or less"),
        ("glsl", "normalize(vec2(x)).x", "normalize of a zero vector"),
        ("glsl", "acos(2.0 * x)", "acos of a number past ±1"),
        ("glsl", "smoothstep(0.0, abs(x), 0.5)", "smoothstep with equal edges"),
        ("glsl", "smoothstep(1.0, 0.0, x)", "smoothstep with reversed edges"),
        ("glsl", "clamp(0.5, x, 0.0)", "clamp with reversed limits"),
        ("hlsl", "clamp(0.5, x, 0.0)", ""),
        ("glsl", "clamp(0.5, x, x + abs(x)) + clamp(0.5, x - 0.1, x + 0.1)", ""),
        ("glsl", "atan(x, 0.0)", "atan of (0, 0)"),
        ("glsl", "abs(x) + abs(x * x) > 1e-4 ? atan(x * x, x) : 0.0", ""),
        ("glsl", "tanh(50.0 * x)", "an overflow in tanh"),
        ("glsl", "tanh(44.0 * x) + sinh(88.0 * x)", ""),
        ("glsl", "sinh(89.0 * x)", "an overflow in sinh"),
        ("glsl", "cosh(89.0 * x)", "an overflow in cosh"),
        ("glsl", "atanh(x)", "atanh of ±1, or of a number past that"),
        ("glsl", "acosh(x)", "acosh of a number below 1"),
        ("glsl", "1.0 / (x - 0.3137)", "a division by 0"),
        ("hlsl", "smoothstep(1.0, 0.0, x)", ""),
        ("glsl", "int(4.0 * abs(x)) == 0 ? 0.0 : 1.0 / float(int(4.0 * abs(x)))", ""),
        ("glsl", "x > 0.0 ? sqrt(x) : 0.0", ""),
        ("glsl", "abs(x) > 1e-3 && 1.0 / x > 2.0 ? 1.0 : 0.0", ""),
        ("glsl", "sqrt(1.0 - x * x)", ""),
    ] {
        let (name, text) =
            (format!("a.{ending}"), format!("float f(float x) {{ return {expression}; }}"));
        let run = in_folder(&[(&name, &text)], &format!("audit {name}:f x=-1:1"))
            .ends((!fault.is_empty()).into(), "");
        let wanted = if fault.is_empty() {
            ":f: finite\n".into()
        } else {
            format!("error[undefined]: {fault}\n --> {name}:1:")
        };
        assert!(run.out.contains(&wanted), "{expression}: {}", run.out);
    }
}

#[test]
fn what_only_impossible_inputs_reach_raises_no_alarm() {
    let text = "
        uniform vec3 lightPos;
        uniform mat3 normalMatrix;
        uniform vec2 resolution;
        uniform float near, far, specularShininess;
        float lit(vec3 worldPos, vec3 normal) {
            vec3 n = normalize(normalMatrix * normal);
            float sheen = pow(abs(dot(normal, normalize(cameraPosition - worldPos))), specularShininess);
            return sheen + dot(n, normalize(lightPos - worldPos)) / (far - near) / resolution.x;
        }
        vec3 on_cube(vec3 dir) { return dir / max(abs(dir.x), max(abs(dir.y), abs(dir.z))); }";
    let audit = |more: &str| {
        verdicts(&in_folder(&[("a.glsl", text)], &format!("audit a.glsl --format csv {more}")))
    };
    assert_eq!(audit(""), ["assumed"; 2]);
    assert_eq!(audit("lightPos=-10:10 dir=-1:1"), ["undefined"; 2]);
}

#[test]
fn a_domain_has_all_that_really_occurs() {
    let text = "
        uniform float gain = 4.0;
        float latitude(vec3 normal) { return acos(normal.y); }
        float dimmed(float x) { return sqrt(1.0 - gain * x); }
        float spot(vec2 fragCoord) { return sqrt(1.0 - length(fragCoord) / 200.0); }
        float fading(float u_time) { return sqrt(10.0 - u_time); }";
    for precision in ["single", "half"] {
        let run = in_folder(
            &[("a.glsl", text)],
            &format!("audit a.glsl --format csv --precision {precision}"),
        );
        assert_eq!(verdicts(&run), ["undefined"; 4], "{}", run.err);
    }
}

#[test]
fn a_half_is_finite_only_with_subnormals_kept_and_flushed() {
    let files = [("a.glsl", "float f(float x) { return 1e-3 / max(x, 3e-5); }")];
    in_folder(&files, "audit a.glsl").succeeds();
    let run = in_folder(&files, "audit a.glsl --precision half").ends(1, "");
    assert!(run.out.contains("a division by 0, where subnormals are flushed"), "{}", run.out);
}

#[test]
fn the_whole_catalog_is_proved() {
    let verdicts = verdicts(&rimlight("audit --format csv").succeeds());
    assert_eq!(verdicts, vec!["finite"; catalog::all().len()]);
}

#[test]
fn mistakes_are_refused_before_any_verdict() {
    for (arguments, message) in [
        ("mobile.frag:lamb", "the nearest is `lamp`"),
        ("mobile.frag widht=0:1", "the nearest is `width`"),
        ("mobile.frag width=1:0", "the lower first"),
        ("mobile.frag width=0:inf", "two finite numbers"),
        ("mobile.frag width=unit", "no unit vector"),
        ("mobile.frag toLight=1,2", "has 3 components, not 2"),
        ("mobile.frag width=wide", "write LOW:HIGH, unit, or a value"),
        ("missing.glsl", "missing.glsl"),
    ] {
        assert_eq!(on_samples(&format!("audit {arguments}")).refuses(message).out, "");
    }
}

#[test]
fn a_path_stays_text_in_the_table_and_in_the_witness() {
    let files = [("=a,b's.glsl", "float f(float x) { return 1.0 / x; }")];
    let [row] = rows(&in_folder(&files, "audit =a,b's.glsl --format csv")).try_into().unwrap();
    assert_eq!(row[0], "./=a,b's.glsl:f");
    assert_eq!(row[3], r"rimlight eval './=a,b'\''s.glsl:f' x=0 --backend scalar");
}

#[test]
fn a_comment_accepts_its_own_line_alone_and_prose_states_no_domain() {
    let text = "// The same as rimlight::rim, or a toon rimlight: bright at the edge.
        float prose(float x) { return x; }
        // rimlight: acceptance=0.1:1
        float named(float acceptance) { return 1.0 / acceptance; }
        float continued(float x, float y) {
            float a = 1.0
                / x; // rimlight: accept
            return min(a, 1.0) / y;
        }
        float repeated(float x) {
            float a = min(1.0 / x, 2.0); // rimlight: accept
            return a + min(1.0 / x, 3.0);
        }";
    let run = in_folder(&[("a.glsl", text)], "audit a.glsl --format csv");
    assert_eq!(verdicts(&run), ["finite", "finite", "undefined", "undefined"]);
    assert_eq!([&rows(&run)[2][2], &rows(&run)[3][2]], ["8", "12"]);
}

#[test]
fn the_whole_surfaces_are_audited_like_any_function() {
    let run = rimlight("audit cel_surface mtoon_surface --format csv").succeeds();
    assert_eq!(verdicts(&run), ["finite", "finite"]);
}

#[test]
fn a_proof_covers_more_rounds_than_an_evaluation_may_have() {
    let text = "float f(int n, float x) {
        for (int i = 0; i < n; i++) x = fract(x * 1.7 + 0.1);
        return x; }";
    let files = [("a.glsl", text)];
    let run = in_folder(&files, "audit a.glsl n=0:100000 x=0:1 --format csv").succeeds();
    assert_eq!(verdicts(&run), ["finite"]);
    in_folder(&files, "eval a.glsl:f n=100000 x=0.5").ends(2, "the limit of 65536 rounds");
}

#[test]
fn the_witness_of_a_mixture_of_halves_makes_eval_warn() {
    const CAUSE: &str = "sqrt of a negative number, where only some halves are computed as f32";

    let files = [("a.hlsl", "half f(half x, half y) { half sum = x + y; return sqrt(sum - x); }")];
    let run = in_folder(&files, "audit a.hlsl x=0:1 y=0:1 --tolerance 1").ends(1, "");
    assert!(run.out.contains(CAUSE), "{}", run.out);
    let witness = run.out.lines().find_map(|line| line.split_once("witness: rimlight ")).unwrap().1;
    in_folder(&files, witness).ends(0, CAUSE);
}
