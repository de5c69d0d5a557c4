//! What the engines' built-ins hold.

use crate::support::{path, read};
use rimlight::audit::{Audit, Verdict};
use rimlight::catalog::Precision;
use rimlight::read::Reader;
use std::fs;

/// The uniforms that an engine's file declares outside any namespace, as each one's first scalar.
fn scalars(file: &str) -> Vec<String> {
    let text = fs::read_to_string(path(&format!("src/languages/read/engines/{file}.txt"))).unwrap();
    let declared = text.lines().filter_map(|line| line.strip_prefix("uniform ")?.split_once(' '));
    let scalars = declared
        .filter(|(ty, _)| !ty.starts_with("sampler") && !ty.starts_with("gl_"))
        .flat_map(|(ty, rest)| {
            let part = if ty.starts_with("mat") {
                "[1][1]"
            } else if ty.contains("vec") {
                ".y"
            } else {
                ""
            };
            let names = rest
                .split([':', ';', '='])
                .next()
                .unwrap()
                .split(',')
                .map(str::trim)
                .filter(|name| !name.is_empty());
            names.map(move |name| match name.split_once('[') {
                Some((array, _)) => format!("{array}[0]{part}"),
                None => format!("{name}{part}"),
            })
        });
    scalars.collect()
}

/// A derivation that overflowed, or a usual value outside the facts, would be a false alarm.
#[test]
fn every_built_in_is_read_is_finite_by_itself_and_has_an_example_that_can_occur() {
    for (file, ending, start) in [
        ("godot_spatial", "gdshader", "shader_type spatial;"),
        ("godot_canvas", "gdshader", "shader_type canvas_item;"),
        ("godot_sky", "gdshader", "shader_type sky;"),
        ("godot_particles", "gdshader", "shader_type particles;"),
        ("godot_fog", "gdshader", "shader_type fog;"),
        ("glsl", "glsl", ""),
        ("threejs", "glsl", ""),
        ("shadertoy", "glsl", ""),
        ("unity", "hlsl", ""),
    ] {
        let scalars = scalars(file);
        assert!(scalars.len() > 3, "{file}");
        for scalar in scalars {
            let text = format!("{start} float f() {{ return float({scalar}); }}");
            let file =
                Reader::new().define("POINT", "").parse(format!("a.{ending}"), &text).unwrap();
            let function = file.function("f").unwrap();
            for precision in [Precision::Single, Precision::Half] {
                let function = function.clone().with_precision(precision);
                let verdict = Audit::new(&function).run();
                assert!(
                    matches!(verdict, Verdict::Finite | Verdict::Assumed(_)),
                    "{scalar}: {verdict:?}"
                );
            }
            let is_derived = Audit::new(&function).sources().contains("other values");
            assert!(
                is_derived || Audit::new(&function).admits(&function.example_row()),
                "{scalar}"
            );
        }
    }
}

fn is_finite(ending: &str, text: &str) -> bool {
    let file = Reader::new().parse(format!("a.{ending}"), text).unwrap();
    let function = file.function(file.names().last().unwrap()).unwrap();
    Audit::new(&function).run() == Verdict::Finite
}

#[test]
fn a_built_in_holds_what_its_stage_gives_it() {
    let normalised = "{ ALPHA = normalize(NORMAL).x; }";
    assert!(is_finite("gdshader", &format!("void light() {normalised}")));
    assert!(!is_finite("gdshader", &format!("void fragment() {normalised}")));
    // Before the fragment stage, a position is in clip space.
    let corner = "struct Corner { float4 at : SV_POSITION; }; float4 f(Corner c)";
    assert!(is_finite("hlsl", &format!("{corner} : SV_Target {{ return sqrt(c.at.z); }}")));
    assert!(!is_finite("hlsl", &format!("{corner} {{ return sqrt(c.at.z); }}")));
    let pass = |pragma: &str| {
        format!(
            "Shader {{ CGPROGRAM\n{pragma}\nfloat f() {{ return sqrt(-_WorldSpaceLightPos0.w); }}\nENDCG }}"
        )
    };
    assert!(is_finite("shader", &pass("")));
    assert!(!is_finite("shader", &pass("#pragma multi_compile_fwdadd")));
}

#[test]
fn what_earlier_lights_added_is_an_input_only_if_it_is_read() {
    let inputs =
        |body: &str| read("gdshader", &format!("void f(float x) {{ {body} }}")).parameters().len();
    assert_eq!(inputs("DIFFUSE_LIGHT += x;"), 1);
    assert_eq!(inputs("DIFFUSE_LIGHT = max(DIFFUSE_LIGHT, x);"), 2);
}

#[test]
fn a_declaration_keeps_a_built_ins_facts_unless_the_name_is_anybodys() {
    assert!(is_finite(
        "glsl",
        "uniform vec2 iResolution; float f() { return 1.0 / iResolution.y; }"
    ));
    assert!(!is_finite(
        "hlsl",
        "float shadow_attenuation; float f() { return sqrt(shadow_attenuation); }"
    ));
    let own = "struct Light { float3 direction; }; float3 f(Light light) { return normalize(light.direction); }";
    assert!(!is_finite("hlsl", own));
}
