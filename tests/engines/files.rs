//! The committed files as text.

use crate::harness::committed;
use crate::tools;
use rimlight::catalog::{self, Family};
use rimlight::shaders::{GLSL, Language, Printer};
use std::process::Command;

#[test]
fn the_files_are_what_the_printer_prints() {
    for &language in Language::ALL {
        let fresh = Printer::new(language).library().unwrap() == committed(language);
        assert!(fresh, "shaders/rimlight.{} is stale: run shaders/generate", language.extension());
    }
}

fn family_file(family: &Family, language: Language) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    std::fs::read_to_string(format!(
        "{root}/shaders/families/{}.{}",
        family.name,
        language.extension()
    ))
    .unwrap()
}

#[test]
fn each_familys_files_are_what_the_printer_prints() {
    for family in Family::all() {
        for &language in Language::ALL {
            let printed =
                Printer::new(language).print(family.functions.iter().chain(family.for_fragments));
            assert!(
                printed.unwrap() == family_file(family, language),
                "{} is stale: run shaders/generate",
                family.name
            );
        }
    }
}

#[test]
fn each_familys_glsl_is_valid_alone() {
    let mut files: Vec<(String, String)> = Vec::new();
    for family in Family::all() {
        let text =
            format!("#version 300 es\n{}void main() {{}}\n", family_file(family, Language::Glsl));
        files.extend(
            ["vert", "frag"].map(|stage| (format!("{}.{stage}", family.name), text.clone())),
        );
    }
    let files: Vec<(&str, &str)> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    let (folder, names) = (tools::folder(&files), files.iter().map(|(name, _)| name));
    tools::run(Command::new("glslangValidator").current_dir(&folder).args(names));
}

#[test]
fn the_files_are_fit_to_read() {
    for &language in Language::ALL {
        for line in committed(language).lines() {
            assert!(line.is_ascii() && line.len() <= 100, "{language}: {line}");
            assert_eq!(line, line.trim_end(), "{language}");
            // What is declared stands before ` = `. A shadowed or unnamed value gets such a name.
            let code = line.split("//").next().unwrap();
            let declared = code.split_once(" = ").and_then(|(left, _)| left.rsplit(' ').next());
            let last_word = declared.and_then(|name| name.rsplit_once('_')).map(|(_, last)| last);
            let numbered = last_word.is_some_and(|word| word.parse::<u32>().is_ok());
            assert!(!numbered, "{language} has a numbered temporary: {line}");
        }
    }
}

#[test]
fn every_function_keeps_its_comment() {
    for &language in Language::ALL {
        let lines: Vec<&str> = committed(language).lines().collect();
        for function in catalog::all() {
            let header = format!(" rl_{}(", function.name());
            let at = lines.iter().position(|line| line.contains(&header)).unwrap();
            assert!(lines[at - 1].starts_with("// "), "{language}: {}", lines[at]);
        }
    }
}

#[test]
fn every_function_stands_under_its_familys_heading() {
    for &language in Language::ALL {
        let sections: Vec<&str> = committed(language).split("// Family `").skip(1).collect();
        assert_eq!(sections.len(), Family::all().len());
        for (section, family) in sections.iter().zip(Family::all()) {
            assert!(section.starts_with(family.name));
            for name in family.functions.iter().map(|function| function.name()) {
                let header = format!(" rl_{name}(");
                let declares = |line: &str| !line.starts_with([' ', '/']) && line.contains(&header);
                assert!(
                    section.lines().any(declares),
                    "{language}: {name} is not in {}",
                    family.name
                );
            }
        }
    }
}

/// No default precision is set, so a declaration without `highp` fails in an ES fragment shader.
#[test]
fn glsl_is_valid_in_every_version_and_stage() {
    let versions = "100,300 es,310 es,320 es,330,400,410,420,430,440,450,460".split(',');
    let mut files: Vec<(String, String)> = Vec::new();
    for version in versions {
        let derivatives = "#extension GL_OES_standard_derivatives : require\n";
        let extension = if version == "100" { derivatives } else { "" };
        let fragment = format!(
            "#version {version}\n{extension}#define RL_FRAGMENT\n{GLSL}\
             void main() {{ if (rl_band_pixel(gl_FragCoord.x, 4.0) > 0.5) discard; }}\n"
        );
        let vertex = format!("#version {version}\n{GLSL}void main() {{}}\n");
        files.extend([(format!("{version}.frag"), fragment), (format!("{version}.vert"), vertex)]);
    }
    let files: Vec<(&str, &str)> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    let folder = tools::folder(&files);
    let names = files.iter().map(|(name, _)| name);
    let said = tools::run(Command::new("glslangValidator").current_dir(&folder).args(names));
    let said = String::from_utf8_lossy(&said);
    assert!(!said.contains("WARNING"), "{said}");
}

#[test]
fn a_prefix_that_cannot_start_a_name_is_refused() {
    for prefix in ["1", "_", "a-b", "a b", "é", "a__", "gl_", "GL_", "Gl_x", "webgl_"] {
        let error = Printer::new(Language::Glsl).prefix(prefix).library().unwrap_err();
        assert!(error.to_string().contains("cannot start a name"), "{error}");
    }
}

#[test]
fn functions_that_would_share_a_name_are_refused() {
    use rimlight::Cel;
    use rimlight::catalog::Function;
    use rimlight::math::*;

    shader!(
        fn default_cel<R: Real>(material: Cel<R>) -> R {
            material.smoothness
        }
    );

    let printed = Printer::new(Language::Glsl).print([&Function::of::<default_cel>()]);
    let error = printed.unwrap_err().to_string();
    assert!(error.contains("default_cel") && error.contains("rename"), "{error}");
}
