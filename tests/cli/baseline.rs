//! A baseline lets a project fail only on what is new.

use crate::files::Folder;
use crate::findings::results;

const OLD: &str = "float f(float x) {\n    return 1.0 / x;\n}\nfloat g() { return missing(); }\n";

fn adopted() -> Folder {
    let folder = Folder::with(&[
        ("game/a.glsl", OLD),
        ("game/b.glsl", "float f(float x) { return log(x); }"),
    ]);
    folder.run("audit .").ends(1, "");
    folder.run("audit . --write-baseline known.json").succeeds();
    folder
}

#[test]
fn it_survives_lines_that_move_and_another_folder_to_run_in() {
    let folder = adopted();
    let moved = format!("// A licence.\n\nfloat h() {{ return 1.0; }}\n{OLD}")
        .replace("1.0 / x;", "1.0/x; // Why.");
    folder.write("game/a.glsl", &moved.replace("    ", "\t").replace('\n', "\r\n"));
    let out = folder.run("audit . --baseline known.json").succeeds().out;
    assert!(out.starts_with("known.json: 3 known, 0 new\n"), "{out}");
    let mut inside = crate::run::command("audit a.glsl --baseline ../known.json");
    crate::run::feed(inside.current_dir(folder.0.path().join("game")), b"").succeeds();
}

#[test]
fn only_what_is_new_fails_and_is_printed() {
    for new in [
        "if (x < 0.0) return 1.0 / (x + 0.5);",
        "if (x > 0.5) return sqrt(-x);",
        "x -= 0.5; if (x > -0.25)\n    return 1.0 / x;\n x += 0.5;",
    ] {
        let folder = adopted();
        folder.write("rimlight.toml", "baseline = \"known.json\"");
        folder.write("game/a.glsl", &OLD.replacen('\n', &format!("\n    {new}\n"), 1));
        let out = folder.run("audit . x=-1:1").ends(1, "").out;
        assert!(
            out.contains("3 known, ") && !out.contains("missing") && !out.contains("log"),
            "{out}"
        );
        let all = results(&folder, ". x=-1:1");
        assert_eq!(all.iter().filter(|own| own["baselineState"] == "unchanged").count(), 3);
    }
}

#[test]
fn what_is_mended_is_counted_and_a_partial_run_loses_nothing() {
    let folder = adopted();
    folder.write("game/a.glsl", &OLD.replace("1.0 / x", "x"));
    assert!(
        folder
            .run("audit . --baseline known.json")
            .succeeds()
            .out
            .contains("2 known, 0 new, and 1 gone")
    );
    folder.run("audit game/a.glsl --write-baseline known.json").succeeds();
    assert!(
        folder
            .run("audit . --baseline known.json")
            .succeeds()
            .out
            .starts_with("known.json: 2 known, 0 new\n")
    );
    folder.write("game/a.glsl", OLD);
    folder.run("audit game/a.glsl:g --write-baseline known.json").refuses("names a function");
    folder.run("audit . --baseline known.json").ends(1, "");
}

#[test]
fn a_file_that_is_no_baseline_is_refused_and_kept() {
    let folder = adopted();
    folder.run("audit . --baseline gone.json").refuses("--write-baseline makes one");
    folder
        .run("audit . --write-baseline game/a.glsl")
        .refuses("cannot read the baseline game/a.glsl");
    assert_eq!(std::fs::read_to_string(folder.0.path().join("game/a.glsl")).unwrap(), OLD);
    folder.write("later.json", r#"{ "version": 2, "findings": [] }"#);
    folder.run("audit . --baseline later.json").refuses("its version is 2");
}

/// So many statements that are in doubt, that an audit gives up.
fn doubts() -> String {
    // The two fractions are equal, which intervals cannot show.
    let doubt = |n: u32| format!("y += 1.0 / (fract(x * 1e{n}) - fract(x * 2e{n} * 0.5) + 0.5);\n");
    (5..9).map(doubt).collect()
}

#[test]
fn it_does_not_cover_an_edit_where_the_audit_gave_up() {
    let doubts = doubts();
    let includes = "#include \"a.h\"\n#include \"../b.h\"\n";
    let shader =
        |last: &str| format!("{includes}float f(float x, float y) {{\n{doubts}return {last};\n}}");
    let folder =
        Folder::with(&[("a/a.glsl", &shader("y")), ("a/a.h", "// One."), ("b.h", "// Two.")]);
    folder.run("audit . --write-baseline known.json").succeeds();

    folder.write("a/a.glsl", &shader("y").replace('\n', "\r\n\t"));
    folder.run("audit . --baseline known.json").succeeds();
    let mut inside = crate::run::command("audit a.glsl --baseline ../known.json");
    crate::run::feed(inside.current_dir(folder.0.path().join("a")), b"").succeeds();

    folder.write("a/a.glsl", &shader("y / (3.1 * x - 0.7 * y * x - 0.77)"));
    let out = folder.run("audit . --baseline known.json").ends(1, "").out;
    assert!(out.contains("the rest: not checked, since the audit gave up here"), "{out}");
}

#[test]
fn nor_a_change_of_the_stage_before_or_of_the_projects_settings() {
    let fragment = format!(
        "in float x; uniform float gain; out float y;\nvoid main() {{ y = gain * K * one();\n{}}}",
        doubts()
    );
    let toml = "defines = ['K=1.0']\nstand-ins = ['engine.h']\nread-as = 'glsl'\n\
        paths = ['a.*']\n[ranges]\ngain = '0:1'";
    let vertex = "in float t; out float x; void main() { x = clamp(t, 0.0, 1.0); }";
    let engine = "float one() { return 1.0; }";
    let files =
        [("a.frag", &*fragment), ("a.vert", vertex), ("engine.h", engine), ("rimlight.toml", toml)];
    let edited = |name: &str, text: &str| {
        let folder = Folder::with(&files);
        folder.run("audit . --write-baseline known.json").succeeds();
        folder.write(name, text);
        folder.run("audit . --baseline known.json")
    };
    edited("rimlight.toml", &format!("exclude = ['old']\n{toml}")).succeeds();
    for (name, text) in [
        ("a.vert", vertex.replace("1.0", "0.75")),
        ("engine.h", engine.replace("1.0", "2.0")),
        ("rimlight.toml", toml.replace("K=1.0", "K=2.0")),
        ("rimlight.toml", toml.replace("0:1", "0:2")),
    ] {
        let out = edited(name, &text).ends(1, "").out;
        assert!(out.contains("counts as new since what is left unchecked"), "{text}: {out}");
    }
}
