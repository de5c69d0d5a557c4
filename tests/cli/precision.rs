//! Mixed precision, and the audit of declared halves for lost precision.

use crate::faults::on_faults;
use crate::files::in_folder;
use crate::run::{Run, rimlight};

const WATER: &str = "
struct Surface { half3 normal; half3 tint; };
float Ripple(float time, float2 uv) { return sin(time + 20.0 * uv.x); }
float3 Water(float3 color, float3 foam, float gloss, float time, float2 uv) {
    float ripple = 0.5 + 0.5 * Ripple(time, uv);
    float3 lit = lerp(color, foam, ripple * ripple) * gloss;
    return lit * lit + 0.1 * color;
}
half Glint(Surface surface, half3 halfway) {
    half cosine = saturate(dot(surface.normal, halfway));
    half glint = pow(cosine, 500.0);
    half3 tinted = glint * surface.tint;
    return tinted.x;
}
float Ratio(float a, float b) { return 0.5 * (a / max(b, 1e-20)) * a + a; }
Texture2D image; SamplerState linear_sampler;
float4 Warp(float shift, float4 tint) {
    float4 texel = image.Sample(linear_sampler, float2(shift * shift + 0.25, 0.5));
    return texel * tint * tint + tint;
}";

fn on_water(arguments: &str) -> Run {
    in_folder(&[("water.hlsl", WATER)], arguments)
}

#[test]
fn a_late_time_in_a_half_is_a_finding_with_a_witness_and_a_cure() {
    let out = on_faults("audit half_loses_steps.hlsl").ends(1, "").out;
    assert!(out.contains("error[imprecise]: a loss of precision"), "{out}");
    assert!(out.contains("`float` or `highp`, for `time`\n"), "{out}");
    let witness = out.split_once("witness: rimlight ").unwrap().1.lines().next().unwrap();
    let [half, single] = [witness, &witness.replace("declared", "single")]
        .map(|own| on_faults(own).numbers::<f64>()[0]);
    assert!((half - single).abs() > 0.25, "{half} and {single}");
    assert!(on_faults("audit half_loses_steps.hlsl --format csv").out.contains(",lost-precision"));
    on_faults("audit half_loses_steps.hlsl --allow imprecise").succeeds();
    on_faults("audit half_loses_steps.hlsl --precision single").succeeds();
}

#[test]
fn a_jump_within_a_rounding_is_no_loss() {
    on_faults("audit half_loses_steps.hlsl time=0:1").succeeds();
    on_faults("audit half_loses_steps.hlsl time=0:100").ends(1, "");
    let toon = "half f(half3 normal, half3 light) { return step(0.3, dot(normal, light)); }";
    in_folder(&[("toon.hlsl", toon)], "audit toon.hlsl").succeeds();
}

#[test]
fn the_cure_names_only_what_needs_f32_and_mends_the_loss() {
    let out = on_water("audit water.hlsl:Glint").ends(1, "").out;
    let cure = out.lines().find(|line| line.contains("cure:")).unwrap();
    for (name, is_named) in [
        ("Surface.normal", true),
        ("halfway", true),
        ("cosine", true),
        ("glint", false),
        ("tint", false),
    ] {
        assert_eq!(cure.contains(&format!("{name}`")), is_named, "{cure}");
    }
    let cured = ["3 normal", "3 halfway", " cosine"].iter().fold(WATER.to_owned(), |text, own| {
        text.replace(&format!("half{own}"), &format!("float{own}"))
    });
    in_folder(&[("water.hlsl", &cured)], "audit water.hlsl:Glint").succeeds();
    on_water("audit water.hlsl:Glint --tolerance 1").succeeds();
}

#[test]
fn a_cure_does_not_send_the_user_into_the_engines_code() {
    let text = r#"#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
        half3 Shine(float3 normal, float3 light, float3 view) {
            return LightingSpecular(1, light, normal, view, 1, 200);
        }"#;
    let out = in_folder(&[("a.hlsl", text)], "audit a.hlsl:Shine").ends(1, "").out;
    assert!(
        out.contains("for your own copy of `LightingSpecular`\n") && out.contains("a.hlsl:2:"),
        "{out}"
    );
}

#[test]
fn a_comment_accepts_a_loss() {
    let text = "half Scroll(half time) { // rimlight: accept\n    return frac(time);\n}";
    assert!(in_folder(&[("a.hlsl", text)], "audit a.hlsl").succeeds().out.contains("1 accepted"));
}

#[test]
fn colours_become_halves_and_times_stay_f32() {
    let run = on_water("shader -l hlsl water.hlsl:Water --precision mixed")
        .ends(0, "operations in halves");
    assert!(
        run.out.contains("half3 Water(half3 color, half3 foam, half gloss, float time, float2 uv)"),
        "{}",
        run.out
    );
    assert!(run.out.contains("// f32: ") && run.out.contains("time=0:3600"), "{}", run.out);
    // What is printed is a shader with declared halves, in which the audit finds nothing.
    in_folder(&[("mixed.hlsl", &run.out)], "audit mixed.hlsl:Water").succeeds();
    on_water("verify water.hlsl:Water --precision mixed --samples 2000").succeeds();
    on_water("audit water.hlsl:Water --precision mixed").succeeds();
}

#[test]
fn the_domain_and_the_tolerance_decide_the_halves() {
    let halves = |options: &str| -> usize {
        let run =
            rimlight(&format!("shader -l wgsl shade_phong --precision mixed {options}")).succeeds();
        run.err.split(' ').nth(1).unwrap().parse().unwrap()
    };
    let usual = halves("");
    assert!(halves("--tolerance 1e-6") < usual);
    assert!(halves("--domain shininess=1:2 --tolerance 0.05") > usual);
    rimlight("shader -l wgsl rim --precision mixed --domain powr=1:2").ends(2, "power");
    rimlight("shader -l wgsl rim --precision mixed --tolerance 0").ends(2, "above 0");
    rimlight("shader -l wgsl rim --domain power=1:2").ends(2, "needs --precision mixed");
    rimlight("shader -l rust rim --precision mixed").ends(2, "no halves");
}

#[test]
fn a_guard_suits_its_precision() {
    let ratio = |options: &str| {
        on_water(&format!("shader -l hlsl water.hlsl:Ratio --precision mixed {options}")).out
    };
    assert!(ratio("--domain b=0.5:1").contains("6.1035156e-5"));
    assert!(ratio("--domain b=0.5:1 --tolerance 1e-7").contains("1e-20"));
    let hard = "eval band x=0.75 threshold=0.5 softness=0 --precision mixed";
    assert_eq!(rimlight(hard).succeeds().numbers::<f64>(), [1.0]);
}

#[test]
fn eval_warns_of_a_value_that_the_halves_were_not_chosen_for() {
    let said = |words: &str| {
        rimlight(&format!("eval rim normal=0,0,1 view=0.6,0,0.8 {words}")).succeeds().err
    };
    assert!(said("power=100 --precision mixed").contains("`power` is outside the values"));
    for words in [
        "power=3 --precision mixed",
        "power=100 --precision mixed --domain power=1:100",
        "power=100",
    ] {
        assert!(!said(words).contains("warning"), "{words}");
    }
}

#[test]
fn a_ceiling_for_halves_does_not_dim_a_lamp_that_is_near() {
    let lamp = "eval point_light surface=0,0,0.01 position=0,0,0 color=1,1,1 falloff=godot range=10 decay=3";
    let attenuation = rimlight(&format!("{lamp} --precision mixed")).succeeds().numbers::<f64>()[6];
    assert!((attenuation / 1e6 - 1.0).abs() < 0.1, "{attenuation}");
}

#[test]
fn what_leads_to_a_look_up_stays_f32() {
    let out = on_water("shader -l glsl water.hlsl:Warp --precision mixed").succeeds().out;
    assert!(out.contains("highp float shift") && out.contains("mediump vec4 tint"), "{out}");
}

#[test]
fn compare_takes_a_precision_for_each_function() {
    let largest = |precision: &str| -> f64 {
        let out =
            rimlight(&format!("compare lambert lambert --precision {precision}")).succeeds().out;
        out.split_once("samples is ").unwrap().1.split(',').next().unwrap().parse().unwrap()
    };
    assert_eq!(largest("mixed"), 0.0);
    assert!((1e-4..1.0 / 255.0).contains(&largest("single,mixed")));
    rimlight("compare lambert half_lambert --precision mixed").ends(1, "");
}

#[test]
fn eval_warns_of_a_length_that_the_halves_were_not_chosen_for() {
    let files = [("a.glsl", "float f(vec3 way) { return 1.0 / length(way); }")];
    let warns = |way: &str| {
        let words = format!("eval a.glsl:f way={way} --precision mixed --domain way=length:1:2");
        in_folder(&files, &words).succeeds().err.contains("`way` is outside the values")
    };
    assert_eq!(["0,0.01,0", "2,2,2", "0,-0.6,0.8", "1,1,1"].map(warns), [true, true, false, false]);
}

#[test]
fn a_project_that_copies_the_mixed_library_passes_its_audit() {
    let library = include_str!("../../shaders/mixed/rimlight.gdshaderinc");
    let run = in_folder(&[("rimlight.gdshaderinc", library)], "audit .").succeeds();
    assert_eq!((run.out.lines().count(), &*run.err), (1, ""), "{}", run.out);
}
