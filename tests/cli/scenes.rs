//! The shaders that are built into Godot's scenes and resources.

use crate::audit::rows;
use crate::files::{Folder, in_folder};

/// As Godot 4.6 saves it, with two shaders in text and a visual one.
const POND: &str = include_str!("../data/pond.tscn");

const NO_SHADER: &str = "[gd_scene format=3]\n\n\
    [ext_resource type=\"Shader\" path=\"res://a.gdshader\" id=\"1\"]\n\n\
    [node name=\"Door\" type=\"Node\"]\ncode = \"1234\"\n";

fn verdicts(folder: &Folder) -> Vec<String> {
    let run = folder.run("audit . --format csv");
    rows(&run).into_iter().map(|[name, verdict, ..]| format!("{name} {verdict}")).collect()
}

#[test]
fn a_walk_audits_each_shader_of_a_scene_with_its_own_uniforms_and_stages() {
    let expected = [
        "pond.tscn:fragment@10 undefined",
        "pond.tscn:vertex finite",
        "pond.tscn:fragment@31 finite",
        "pond.tscn:VisualShader@43 unread",
    ];
    for text in [POND.into(), format!("\u{feff}{}", POND.replace('\n', "\r\n"))] {
        let folder = Folder::with(&[("pond.tscn", &text), ("door.tscn", NO_SHADER)]);
        assert_eq!(verdicts(&folder), expected);
        let out = folder.run("audit .").ends(1, "").out;
        assert!(
            out.contains("pond.tscn:11:") && out.contains("ALBEDO = vec3(FADE(depth));"),
            "{out}"
        );
        assert!(out.contains("this visual shader is saved without its code"), "{out}");
    }
    in_folder(&[("door.tscn", NO_SHADER)], "audit .").refuses("has no shader file");
}

#[test]
fn other_commands_take_a_built_in_shader_by_its_line() {
    let folder = Folder::with(&[("pond.tscn", POND)]);
    let run = folder.run("eval pond.tscn:fragment@10 depth=2").succeeds();
    assert_eq!(run.numbers::<f32>(), [0.25; 3]);
    folder.run("preview pond.tscn -o a.png").refuses("name a function");
}

#[test]
fn a_resource_may_be_a_shader_itself_and_may_be_from_godot_3() {
    let resource = |class: &str, format: u32| {
        format!(
            "[gd_resource type=\"{class}\" format={format}]\n\n[resource]\ncode = \"shader_type spatial;\n\
             void fragment() {{ ALBEDO = vec3(sqrt(PROJECTION_MATRIX[1][1])); }}\n\"\n"
        )
    };
    // Godot 4's projection flips y.
    for (class, format, verdict) in
        [("Shader", 2, "assumed"), ("VisualShader", 2, "assumed"), ("Shader", 3, "undefined")]
    {
        let folder = Folder::with(&[("a.tres", &resource(class, format))]);
        assert_eq!(verdicts(&folder), [format!("a.tres:fragment {verdict}")]);
    }
}

#[test]
fn a_scene_may_be_larger_than_a_shader_file_and_one_that_is_cut_off_is_unread() {
    let mesh = format!("data = PackedByteArray(\"{}\")\n", "A".repeat(5 << 20));
    let folder = Folder::with(&[("pond.tscn", &format!("{POND}{mesh}"))]);
    assert_eq!(verdicts(&folder).len(), 4);
    folder.write("pond.tscn", &POND[..100]);
    let out = folder.run("audit .").ends(1, "").out;
    assert!(out.contains("this string never ends") && out.contains("pond.tscn:4"), "{out}");
}

#[test]
fn a_walk_counts_the_graphs_and_binary_resources_that_it_cannot_read() {
    let folder = Folder::with(&[
        ("Water.shadergraph", "{}"),
        ("level.scn", "RSCC"),
        ("metal.material", "RSRC"),
        ("icon.res", "a resource of Windows"),
        ("rock.mesh", "RSRC"),
    ]);
    let notes = ["Water.shadergraph: a node graph", "level.scn and 1 more: a shader that is built"];
    let refusal = folder.run("audit .").ends(2, "has no shader file").err;
    assert!(notes.iter().all(|note| refusal.contains(note)), "{refusal}");

    folder.write("a.glsl", "float twice(float x) { return 2.0 * x; }");
    let out = folder.run("audit .").succeeds().out;
    assert!(notes.iter().all(|note| out.contains(note)), "{out}");

    folder.write("rimlight.toml", "exclude = [\"*.scn\", \"*.shadergraph\"]");
    let out = folder.run("audit .").succeeds().out;
    assert!(out.contains("metal.material: a shader") && !out.contains("graph"), "{out}");
}
