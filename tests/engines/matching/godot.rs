//! examples/godot/toon.gdshader against the toon modes of Godot's standard material.

use super::{assert_differ, assert_match, colors};
use crate::{hosts, tools};
use rimlight::shaders::GODOT;
use serde_json::{Value, json};
use std::process::Command;

const RECIPE: &str = include_str!("../../../examples/godot/toon.gdshader");

/// `renderer` is as Godot's command line has it, and `title` as Godot then prints it.
fn compare(renderer: &str, title: &str) {
    let project = tools::folder(&[
        ("project.godot", "config_version=5\n"),
        ("rimlight.gdshaderinc", GODOT),
        ("toon.gdshader", RECIPE),
        ("shadowed_rim.gdshader", &RECIPE.replace("LIGHT_IS_DIRECTIONAL", "false")),
        ("dim.gdshader", &tools::planted(RECIPE, "SPECULAR_AMOUNT", "0.8 * SPECULAR_AMOUNT")),
    ]);
    let mut godot = Command::new("godot");
    godot.current_dir(&project).args(["--rendering-method", renderer, "--audio-driver", "Dummy"]);
    // The script quits sooner, unless it meets an error.
    godot.args(["--quit-after", "100"]);
    godot.args(["--script", &format!("{}/stage/stage.gd", hosts::FOLDER), "--"]);
    let mut picture = |name: &str, options: &Value, shader: Option<&str>| {
        let mut options = options.clone();
        if let Some(shader) = shader {
            options["shader"] = format!("res://{shader}.gdshader").into();
        }
        let kind = shader.unwrap_or("theirs");
        let picture = tools::picture(&format!("godot-{renderer}-{name}-{kind}"));
        // If Godot quits early, an earlier run's picture must not be compared.
        std::fs::write(&picture, "").unwrap();
        godot.arg(options.to_string()).arg(&picture);
        picture
    };
    let glossy =
        json!({"material": {"roughness": 0.3, "rim": 0.3, "rim_tint": 0.3, "metallic": 0.2}});
    let shadowed = json!({"lamp_shadows": true, "orthographic": true, "material": {"roughness": 0.6, "rim": 0}});
    let both = json!({"lamp_shadows": true, "material": {"roughness": 0.6, "rim": 0.3}});
    let dim = picture("shadowed", &shadowed, Some("dim"));
    let mistaken = ["shadowed_rim", "dim"].map(|shader| picture("glossy", &glossy, Some(shader)));
    let [glossy, shadowed, both] = [("glossy", glossy), ("shadowed", shadowed), ("both", both)]
        .map(|(name, options)| [None, Some("toon")].map(|shader| picture(name, &options, shader)));
    let said = hosts::run_godot(&mut godot);
    assert!(said.contains(title), "{said}");

    assert_match(&glossy[0], &glossy[1]);
    assert_match(&shadowed[0], &shadowed[1]);
    assert_differ(&shadowed[0], &dim);
    for picture in &mistaken {
        assert_differ(&glossy[0], picture);
    }

    // The difference that the manual names: `light()` cannot tell a lamp's shadow from its falloff,
    // so the recipe's rim is shadowed. Godot's own is so only in the Compatibility renderer.
    if renderer == "gl_compatibility" {
        assert_match(&both[0], &both[1]);
    } else {
        assert_differ(&both[0], &both[1]);
        let [theirs, ours] = both.map(|picture| colors(&picture).concat());
        assert!(
            theirs.iter().zip(ours).all(|(own, ours)| ours.saturating_sub(*own) <= super::STEPS)
        );
    }
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn toon_in_forward_plus() {
    compare("forward_plus", "Forward+");
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn toon_in_mobile() {
    compare("mobile", "Forward Mobile");
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn toon_in_compatibility() {
    compare("gl_compatibility", "Compatibility");
}
