//! The previews of Godot's shaders, against Godot's own pictures of them.

use crate::draw::SIZE;
use crate::{hosts, tools};
use rimlight::catalog;
use rimlight::preview::{Preview, Scene, Shader};
use rimlight::read::Reader;
use serde_json::{Value, json};
use std::fs;
use std::process::Command;

/// Each shader's name and text, and its texture if it has one.
const SHADERS: [(&str, &str, Option<&str>); 9] = [
    ("toon", include_str!("../data/pictures/toon.gdshader"), None),
    ("dented", include_str!("../data/pictures/dented.gdshader"), Some("paint")),
    ("glass", include_str!("../data/pictures/glass.gdshader"), None),
    ("card", include_str!("../data/pictures/card.gdshader"), Some("TEXTURE")),
    ("waves", include_str!("../data/pictures/waves.gdshader"), None),
    ("bubble", include_str!("../data/pictures/bubble.gdshader"), None),
    ("bowl", include_str!("../data/pictures/bowl.gdshader"), None),
    ("hull", include_str!("../data/pictures/hull.gdshader"), None),
    ("sway", include_str!("../data/pictures/sway.gdshader"), Some("TEXTURE")),
];

/// The levels by which a pixel may differ, and the share of the pixels that may differ by more. Most of those
/// are on edges, where Godot takes one sample.
const LEVELS: u8 = 3;
const ON_EDGES: f64 = 0.02;

/// Smooth colours that look different whichever way they are turned.
fn image() -> Vec<u8> {
    let mut preview = Preview::in_scene(catalog::find("hsv_to_rgb").unwrap(), Scene::Sphere);
    (preview.size, preview.zoom) = ((64, 64), 1.6);
    preview.render().unwrap().png().unwrap()
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn godot_draws_what_the_preview_shows() {
    let project = tools::folder(&[("project.godot", "config_version=5\n")]);
    let (image, image_file) = (image(), project.path().join("image.png"));
    fs::write(&image_file, &image).unwrap();
    let file = |name: &str| tools::picture(&format!("godot-{name}"));
    let job = |(name, code, texture): (&str, &str, Option<&str>)| {
        let images = Value::from_iter(texture.map(|name| (name, image_file.to_str().unwrap())));
        json!({ "code": code, "images": images, "values": {}, "size": [SIZE, SIZE], "file": file(name) })
    };
    fs::write(project.path().join("jobs.json"), Value::from_iter(SHADERS.map(job)).to_string())
        .unwrap();
    let mut godot = Command::new("godot");
    godot.current_dir(&project).args([
        "--rendering-method",
        "forward_plus",
        "--audio-driver",
        "Dummy",
    ]);
    hosts::run_godot(godot.args([
        "--quit-after",
        "500",
        "--script",
        &format!("{}/preview.gd", hosts::FOLDER),
    ]));

    let mut wrong = Vec::new();
    for (name, code, texture) in SHADERS {
        let shader = Shader::of_file(&Reader::new().parse("own.gdshader", code).unwrap()).unwrap();
        let function = texture
            .into_iter()
            .fold(shader, |own, name| own.image(name, &image).unwrap())
            .picture()
            .unwrap();
        let mut preview = Preview::new(&function);
        preview.size = (SIZE, SIZE);
        let ours = preview.render().unwrap();
        fs::write(tools::picture(&format!("preview-{name}")), ours.png().unwrap()).unwrap();
        let godots = tools::read_png(&file(name));
        let differs = |(ours, godots): &(&[u8; 3], &[u8])| {
            ours.iter().zip(*godots).any(|(a, b)| a.abs_diff(*b) > LEVELS)
        };
        let share = ours.pixels().iter().zip(godots.chunks(4)).filter(differs).count() as f64
            / f64::from(SIZE * SIZE);
        println!("{name}: {:.1}% of the pixels differ", 100.0 * share);
        wrong.extend((share > ON_EDGES).then_some(name));
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}
