//! `rimlight compare`, and `rimlight shader` on functions from files.

use crate::files::{SHADERS, in_folder, on_samples};
use crate::run::{command, feed};
use rimlight::shaders::Language;
use std::fs;

#[test]
fn a_different_function_is_told_with_where_it_differs_most() {
    let run = on_samples("compare mobile.frag:schlick fresnel_schlick").ends(1, "");
    assert!(
        run.out.starts_with("different: the largest difference in 10000 samples is "),
        "{}",
        run.out
    );
    // m⁴ − m⁵ peaks at 0.08192.
    let largest: f64 =
        run.out.split(" is ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    assert!(
        (0.07..=0.08193).contains(&largest) && run.out.contains("  fresnel_schlick cos_theta="),
        "{}",
        run.out
    );
    on_samples("compare mobile.frag:schlick fresnel_schlick --tolerance 0.082").succeeds();
    on_samples("compare mobile.frag:schlick fresnel_schlick --tolerance 0.05").ends(1, "");
    on_samples("compare mobile.frag:schlick fresnel_schlick f0=0.3 f90=0.3").succeeds();
}

#[test]
fn a_function_that_is_all_jumps_is_not_excused() {
    let text = "float hash(float x) { return fract(sin(x * 12.9898) * 43758.5453); }
        float zero(float x) { return 0.0 * x; }";
    let compare = |arguments: &str| in_folder(&[("a.glsl", text)], &format!("compare {arguments}"));
    compare("a.glsl:hash a.glsl:hash").succeeds();
    compare("a.glsl:hash a.glsl:zero").ends(1, "");
    compare("a.glsl:hash a.glsl:zero --tolerance 0.1").ends(1, "");
}

#[test]
fn parameters_pair_by_name_by_role_or_by_a_map() {
    on_samples("compare mobile.frag:wrapped half_lambert").succeeds();
    let run = on_samples("compare Toon.hlsl:Fresnel_float rim").succeeds();
    assert!(run.out.contains("paired: Normal=normal ViewDir=view Power=power"), "{}", run.out);

    let files =
        [("a.glsl", "float f(float a, float b, float c) { return mix(b, c, pow(1.0 - a, 5.0)); }")];
    let compare =
        |more: &str| in_folder(&files, &format!("compare a.glsl:f fresnel_schlick {more}"));
    compare("").refuses("nothing is paired with `a` of `f`");
    compare("--map a=cos_theta --map f0=b").succeeds();
    compare("--map a=cos_theta --map f0=c").ends(1, "");
    on_samples("compare rim rim_lifted lift=0:1").refuses("`lift` has no partner");
    compare("--map a=cos_thet").refuses("`cos_theta`");
    on_samples("compare toon.gdshader:ramped rim").refuses("the results differ in size");
}

#[test]
fn a_port_keeps_its_names_and_comments() {
    let out = on_samples("shader --language hlsl toon.gdshader:toon_rim").succeeds().out;
    assert_eq!(
        out,
        "// Reads a uniform, and forgets that a dot product can pass 1.
float toon_rim(float3 normal, float3 view, float rim_width) {
    return pow(1.0 - dot(normal, view), rim_width);
}
"
    );
    let out = on_samples("shader --language wgsl Toon.hlsl:TwoTone").succeeds().out;
    assert!(
        ["fn TwoTone(", "halfLambert: f32", "_ShadeColor: vec4f"]
            .iter()
            .all(|part| out.contains(part)),
        "{out}"
    );
}

#[test]
fn every_sample_is_the_same_in_every_language() {
    let folder = tempfile::tempdir().unwrap();
    for (file, names) in [
        ("toon.gdshader", "toon_rim toon_cuts ramped light"),
        ("lighting.wesl", "microfacets transmitted_cosine terms stripes"),
        ("Toon.hlsl", "Fresnel_float TwoTone Window"),
        ("mobile.frag", "lamp ramp schlick wrapped main"),
    ] {
        for (name, language) in
            names.split(' ').flat_map(|name| Language::ALL.iter().map(move |own| (name, own)))
        {
            let port = format!("port.{}", language.extension());
            let text =
                on_samples(&format!("shader --language {language} {file}:{name}")).succeeds().out;
            fs::write(folder.path().join(&port), &text).unwrap();
            // An entry point's name is not free for a plain function.
            let ported =
                if ["light", "main"].contains(&name) { format!("{name}_") } else { name.into() };
            let mut compare = command(&format!("compare {port}:{ported} --samples 500"));
            let run =
                feed(compare.arg(format!("{SHADERS}/{file}:{name}")).current_dir(&folder), b"");
            assert_eq!(run.status, Some(0), "{run:?}\n{text}");
        }
    }
}

#[test]
fn a_port_has_no_name_that_is_reserved_or_taken() {
    let files = [
        ("a.glsl", "struct half3 { float a; }; float f(half3 s) { return s.a + 1.0; }"),
        ("b.glsl", "\nfloat f(float x) { return x * x; }"),
        ("c.glsl", "struct S { float let; float let_; }; float f(S s) { return s.let - s.let_; }"),
        ("d.glsl", "struct S { float box; float box_; }; float f(S s) { return s.box - s.box_; }"),
    ];
    let port = |arguments: &str| in_folder(&files, &format!("shader --language {arguments}"));
    let out = port("hlsl a.glsl:f").succeeds().out;
    assert!(out.contains("struct half3_ {") && out.contains("float f(half3_ s) {"), "{out}");
    port("wgsl a.glsl:f b.glsl:f").refuses("named `f`, at a.glsl:1 and at b.glsl:2: rename one");
    port("wgsl c.glsl:f").refuses("would have `let_` for both `let` and `let_` of `S`");
    port("rust d.glsl:f").refuses("two fields of `S` would both be printed as `box_`");
}
