//! Every pass and every keyword is audited.

use crate::files::Folder;
use crate::findings::{found, results};

fn unity(passes: &[&str]) -> Folder {
    let pass = |text: &&str| {
        format!("Pass {{ CGPROGRAM\n#pragma fragment frag\nfloat x;\n{text}\nENDCG }}")
    };
    let text = format!(
        "Shader \"A\" {{ SubShader {{ {} }} }}",
        passes.iter().map(pass).collect::<String>()
    );
    Folder::with(&[("a.shader", &text)])
}

/// A fragment shader that has a fault where the condition holds.
fn faulty_if(condition: &str) -> String {
    format!("float4 frag() : SV_Target {{\n#if {condition}\nreturn 1 / x;\n#endif\nreturn x; }}")
}

fn variants(folder: &Folder) -> Vec<String> {
    let each = results(folder, ".").into_iter().map(|own| {
        let witness = own["properties"]["witness"].as_str().unwrap();
        folder.run(witness.strip_prefix("rimlight ").unwrap()).ends(0, "a division by 0");
        let keywords = own["properties"]["variant"].as_array().unwrap().iter();
        keywords.map(|own| own.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    });
    each.collect()
}

#[test]
fn each_keyword_is_on_and_off_and_a_finding_names_its_variant() {
    for (pragmas, condition, variant) in [
        ("multi_compile A B C", "defined(C)", "C"),
        ("multi_compile A B", "!defined(A)", "B"),
        ("multi_compile _ A", "!defined(A)", ""),
        ("shader_feature_local A", "defined(A)", "A"),
        ("multi_compile_fog", "defined(FOG_EXP2)", "FOG_EXP2"),
        ("shader_feature A\n#pragma shader_feature B", "defined(A) && defined(B)", "A B"),
        ("shader_feature A\n#pragma shader_feature B", "defined(A)\n#elif defined(B)", "B"),
        ("multi_compile A B C", "1", ""),
    ] {
        let folder = unity(&[&format!("#pragma {pragmas}\n{}", faulty_if(condition))]);
        assert_eq!(variants(&folder), [variant], "{pragmas}: {condition}");
    }
    let folder = unity(&[&format!("#pragma multi_compile A B\n{}", faulty_if("defined(B)"))]);
    assert!(folder.run("audit .").out.contains("= in: a.shader:frag, in the variant B\n"));
    folder.run("audit a.shader:frag").ends(1, "");
    folder.run("audit . -D A").succeeds();
}

#[test]
fn keywords_that_exclude_each_other_or_belong_to_another_pass_stay_off() {
    let both = format!("#pragma multi_compile A B\n{}", faulty_if("defined(A) && defined(B)"));
    unity(&[&both, &faulty_if("defined(B)")]).run("audit .").succeeds();
    let second = format!("#pragma shader_feature B\n{}", faulty_if("defined(B)"));
    assert_eq!(variants(&unity(&[&both, &second])), ["B"]);
}

#[test]
fn a_project_lists_the_variants_of_any_file() {
    let text = "uniform float x; void main() {\n#ifdef SOFT\ngl_FragColor.x = 1.0 / x;\n#endif
        #if QUALITY == 2\ngl_FragColor.y = 2.0 / x;\n#endif\ngl_FragColor.z = 1.0 / float(QUALITY); }";
    let toml = r#"variants = ["SOFT", ["QUALITY=1", "QUALITY=2", "QUALITY=3"]]"#;
    let folder = Folder::with(&[("a.frag", text), ("rimlight.toml", toml)]);
    assert_eq!(found(&folder, "."), ["a.frag:3 division-by-zero", "a.frag:6 division-by-zero"]);
    assert_eq!(variants(&folder), ["SOFT QUALITY=2"; 2]);
    assert!(!folder.run("audit .").out.contains("not read"));
}
