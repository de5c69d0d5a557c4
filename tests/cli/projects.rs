//! A folder as one audit, and its `rimlight.toml`.

use crate::audit::{rows, verdicts};
use crate::files::{Folder, in_folder};

const FINE: &str = "float f() { return 1.0; }";
const RAMP: &str = "uniform float width; float f() { return 1.0 / width; }";

fn audited(folder: &Folder, target: &str) -> Vec<String> {
    rows(&folder.run(&format!("audit {target} --format csv")))
        .into_iter()
        .map(|[name, ..]| name)
        .collect()
}

#[test]
fn a_walk_takes_the_shaders_that_are_the_projects_own_in_order() {
    let names = "b.frag a/z.hlsl a/b/c.glsl built/a.glsl a/old.frag .hidden/a.glsl node_modules/a/a.glsl \
        Library/a.hlsl ProjectSettings/a.txt notes.md a/Library/a.hlsl";
    let folder = Folder::with(&names.split(' ').map(|name| (name, FINE)).collect::<Vec<_>>());
    folder.write(".gitignore", "/built\n");
    folder.write("a/.gitignore", "old.*\n");
    folder.write("robot.mesh", "RSCC\x02\0\0\0");
    assert_eq!(
        audited(&folder, "."),
        ["a/Library/a.hlsl:f", "a/b/c.glsl:f", "a/z.hlsl:f", "b.frag:f"]
    );
    assert_eq!(audited(&folder, "a/b a/b/c.glsl built/a.glsl"), ["a/b/c.glsl:f", "built/a.glsl:f"]);
    folder.run("audit ProjectSettings").refuses("has no shader file");
}

#[test]
fn a_broken_file_costs_only_its_own_verdict_and_a_header_needs_no_function() {
    let files = [
        ("a.glsl", "/* never closed"),
        ("b.glsl", FINE),
        ("c.glsl", "#define K 1.0\nuniform float k;"),
    ];
    let run = in_folder(&files, "audit . --format csv").ends(1, "c.glsl has no function\n");
    assert_eq!(verdicts(&run), ["unread", "finite"]);
    let hidden = format!("#ifdef STAGE\n{FINE}\n#endif");
    in_folder(&[("a.glsl", &hidden)], "audit . --format csv").ends(1, "nothing defines STAGE");
}

#[test]
fn the_projects_file_takes_the_place_of_every_edit() {
    let text = "#include <shared.glsl>\nuniform mediump float width;
        float f() { return GAIN * shared_one() * engine_one() / width; }";
    let toml = r#"
        include = ["lib"]
        stand-ins = ["audit/engine.glsl"]
        defines = ["GAIN=2.0"]
        precision = "single"
        exclude = ["lib", "audit"]

        [ranges]
        width = "1e-6:1"
    "#;
    let folder = Folder::with(&[
        ("game/a.frag", text),
        ("lib/shared.glsl", "float shared_one() { return 1.0; }"),
        ("audit/engine.glsl", "float engine_one() { return 1.0; }"),
    ]);
    folder.run("audit game").ends(1, "");
    assert!(folder.run("audit game -I lib").out.contains("engine_one"));
    folder.write("rimlight.toml", toml);
    assert_eq!(verdicts(&folder.run("audit . --format csv").succeeds()), ["finite"]);
    assert_eq!(folder.run("eval game/a.frag:f width=4").numbers::<f32>(), [0.5]);
    assert_eq!(folder.run("eval game/a.frag:f width=4 -D GAIN=8.0").numbers::<f32>(), [2.0]);
    folder.run("audit . width=0:1").ends(1, "");
    folder.run("audit . --precision half").ends(1, "");
}

#[test]
fn some_files_have_their_own_settings() {
    let toml = r#"
        paths = ["./game"]
        deny = ["assumed"]

        [[files]]
        paths = ["water/"]
        ranges = { width = 2 }

        [[files]]
        paths = ["*.effect"]
        read-as = "glsl"
    "#;
    let names = ["game/a.glsl", "game/b.effect", "game/water/a.glsl", "tools/a.glsl"];
    let folder = Folder::with(&names.map(|name| (name, RAMP)));
    folder.write("rimlight.toml", toml);
    assert_eq!(verdicts(&folder.run("audit . --format csv")), ["undefined", "undefined", "finite"]);
    folder.write("game/water/b.glsl", "float f(float x) { return sqrt(x); }");
    folder.run("audit game/water").ends(1, "");
    folder.run("audit game/water --allow assumed").succeeds();
}

#[test]
fn a_mistake_in_the_projects_file_is_named() {
    for (toml, message) in [
        ("\ndefine = []", "rimlight.toml:2: unknown field `define`"),
        ("defines = \"A\"", "rimlight.toml:1: invalid type"),
        ("variants = [1]", "write a macro that may be on or off"),
        ("include = [\"gone\"]", "rimlight.toml: there is no gone"),
        ("read-as = \"gsls\"", "rimlight.toml: unknown language"),
        ("[[files]]\ndefines = []", "needs `paths`"),
        (
            "[ranges]\nwidht = \"1:2\"",
            "rimlight.toml: unknown parameter `widht`; the nearest is `width`",
        ),
        ("[ranges]\nwidth = \"2:1\"", "the lower first"),
    ] {
        assert_eq!(
            in_folder(&[("a.glsl", RAMP), ("rimlight.toml", toml)], "audit .").refuses(message).out,
            ""
        );
    }
    // As Windows saves it.
    in_folder(
        &[("a.glsl", RAMP), ("rimlight.toml", "\u{feff}[ranges]\r\nwidth = \"1:2\"\r\n")],
        "audit .",
    )
    .succeeds();
}

#[test]
fn the_manuals_project_file_is_valid() {
    let manual = include_str!("../../docs/projects.md");
    let toml = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let water = "uniform float roughness, depth; float f(vec3 sunDirection) { return sunDirection.x / roughness / depth; }";
    let folder = Folder::with(&[
        ("rimlight.toml", toml),
        ("shaders/water/a.frag", water),
        ("shaders/lib/a.txt", ""),
        ("audit/engine.glsl", ""),
    ]);
    folder.run("audit . --write-baseline rimlight-baseline.json").succeeds();
    assert_eq!(verdicts(&folder.run("audit . --format csv").succeeds()), ["finite"]);
}

#[test]
fn no_setting_is_passed_over_in_silence() {
    let with = |name: &str, toml: &str| {
        in_folder(&[("a/a.glsl", RAMP), ("b/b.glsl", FINE), (name, toml)], "audit .")
    };
    with("rimlight.toml", "paths = ['b', 'aa']").refuses("`aa` in `paths` matches no shader");
    with("rimlight.toml", "paths = ['b', '!c']").succeeds();
    with("a/rimlight.toml", "deny = ['assumed']")
        .refuses("a/rimlight.toml: `deny` holds for a whole");
    with("a/rimlight.toml", "baseline = 'a.json'").refuses("a/rimlight.toml: `baseline` holds for");
    with("a/rimlight.toml", "ranges = { widht = '1:2' }").refuses("unknown parameter `widht`");
    with("a/rimlight.toml", "ranges = { width = '1:2' }").succeeds();
}

#[test]
fn a_syntax_error_is_not_blamed_on_the_range_that_it_leaves_without_a_parameter() {
    let files = [
        ("a.glsl", &*RAMP.replace("width; }", "width }")),
        ("b.glsl", "float g(float x) { return x; }"),
        ("rimlight.toml", "ranges = { width = '1:2' }"),
    ];
    assert!(in_folder(&files, "audit .").ends(1, "").out.contains("expected `;`"));
}
