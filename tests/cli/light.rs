//! `light`.

use crate::run::{Run, command, feed, rimlight};
use std::f64::consts::FRAC_PI_2;
use std::fs;

fn light(arguments: &str) -> Run {
    rimlight(&format!("light {arguments}"))
}

#[track_caller]
fn printed(arguments: &str) -> String {
    light(arguments).succeeds().out.lines().collect::<Vec<&str>>().join(" ")
}

#[test]
fn a_lamp_is_printed_as_its_inspector_has_it() {
    let run = light("--from urp --to godot range=8 intensity=3").ends(0, "an exact match");
    assert_eq!(run.out, "omni_range=8\nomni_attenuation=2\nlight_energy=3\n");
    for (arguments, wanted) in [
        ("urp --to threejs range=8 intensity=3", "distance=8 decay=2 intensity=9.42"),
        ("urp --to godot --type sun intensity=1001", "light_energy=1001"),
        ("blender --to gltf power=200", "intensity=10870"),
        ("bevy --to gltf illuminance=1200 ev100=0", "intensity=1000"),
        ("godot --to gltf --type sun light_color=#ff8000", "intensity=3.14 color=1,0.21586,0"),
        ("urp --to godot --type sun color=FF8000", "light_energy=1 light_color=#ff8000"),
        ("threejs --to urp --type sun color=0x102030", "intensity=0.318 color=#102030"),
        ("godot --to urp --type sun light_color=1,0.5,0", "intensity=1 color=1,0.5,0"),
        ("gltf --to threejs --type sun color=1,0.2158605,0", "intensity=1 color=#ff8000"),
        ("godot --to opengl --type sun light_energy=2", "GL_DIFFUSE=2,2,2"),
        (
            "urp --to bevy spot_angle=90 inner_spot_angle=0 --hold ev100=0",
            "range=10 intensity=47.4 ev100=0 inner_angle=0 outer_angle=0.785398",
        ),
    ] {
        assert_eq!(printed(&format!("--from {arguments}")), wanted);
    }
}

#[test]
fn a_wide_cone_is_printed_within_a_right_angle() {
    for arguments in [
        "godot --to gltf spot_angle=120",
        "godot --to threejs spot_angle=120",
        "godot --to bevy spot_angle=180",
        "blender --to gltf spot_size=180 spot_blend=0",
        "opengl --to threejs GL_SPOT_CUTOFF=90",
        "gltf --to gltf innerConeAngle=1.5708 outerConeAngle=1.5708",
        "threejs --to threejs angle=1.5708",
        "godot --to gltf spot_angle=120 --hold innerConeAngle=1.5707",
        "godot --to gltf spot_angle=120 --hold outerConeAngle=1.5708",
    ] {
        let out = printed(&format!("--from {arguments}"));
        let pairs = out.split(' ').map(|pair| pair.split_once('=').unwrap());
        let angles = pairs.filter(|(name, _)| name.ends_with("ngle"));
        let angles: Vec<f64> = angles.map(|(_, value)| value.parse().unwrap()).collect();
        let may_be_equal = arguments.contains("bevy");
        let is_ordered = |inner: &f64, outer: &f64| inner < outer || may_be_equal && inner == outer;
        assert!(angles.is_sorted_by(is_ordered), "{arguments}: {out}");
        assert!((1.5..=FRAC_PI_2).contains(angles.last().unwrap()), "{arguments}: {out}");
    }
    light("--from godot --to gltf spot_angle=30 --hold innerConeAngle=1 --hold outerConeAngle=1")
        .refuses("`innerConeAngle` to be below");
}

#[test]
fn the_manual_shows_what_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let manual = include_str!("../../docs/lamps.md");
    let examples: Vec<&str> = manual.split("```console\n$ rimlight ").skip(1).collect();
    assert_eq!(examples.len(), 2);
    for example in examples {
        let (arguments, shown) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
        let run = feed(command(arguments).current_dir(folder.path()), b"").succeeds();
        assert_eq!(run.out + &run.err, shown);
    }
}

#[test]
fn the_output_serves_as_arguments_for_the_way_back() {
    for (to, lamp) in [
        ("threejs", "range=8 intensity=3 color=#ffcc88"),
        ("godot", "range=2.5 intensity=0.7"),
        ("bevy", "range=8 intensity=7 innerSpotAngle=20 spotAngle=50 color=#102030"),
    ] {
        let there = printed(&format!("--from urp --to {to} {lamp}"));
        assert_eq!(printed(&format!("--from {to} --to urp {there}")), lamp);
    }
}

#[test]
fn a_fit_says_how_far_off_it_is() {
    light("--from urp --to godot spotAngle=60")
        .ends(0, "no exact match")
        .ends(0, "from 1 to 15 m, the falloff is the same")
        .ends(0, "from 0 to 45°, the cone is off by 10.6 sRGB levels");
    light("--from godot --to urp --distances 2:3").ends(0, "from 2 to 3 m, the falloff is off by");
    light("--from gltf --to urp").ends(0, "has no range, and the urp lamp ends at 60 m");
    light("--from blender --to godot").ends(0, "to match the render, write `cycles`");
    light("--from bevy --to godot").ends(0, "ev100=9.7");
}

#[test]
fn the_plot_has_both_lamps() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |arguments: &str, name: &str| -> String {
        let path = folder.path().join(name);
        feed(command(&format!("light {arguments} --plot")).arg(&path), b"").succeeds();
        fs::read_to_string(path).unwrap()
    };
    let table = plot("--from godot --to urp --distances 1:3 --hold range=100", "a.csv");
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows[0], "distance (m),godot,urp");
    let [near, far] = [rows[1], rows[1001]]
        .map(|row| -> Vec<f32> { row.split(',').map(|own| own.parse().unwrap()).collect() });
    assert!((far[1] - rimlight::attenuation_godot(3.0, 5.0, 1.0)).abs() < 1e-6, "{far:?}");
    assert!((near[2] / far[2] - 9.0).abs() < 1e-3, "{near:?} {far:?}");

    let spot = "--from urp --to godot spotAngle=60";
    assert!(
        plot(spot, "b.csv").starts_with("angle from the axis (degrees),urp,godot\n0.0,1.0,1.0\n")
    );
    assert!(plot(&format!("{spot} --over distance"), "c.svg").contains("the falloff is the same"));
}

#[test]
fn bad_lamps_get_their_cause() {
    light("--from unreal --to godot").ends(2, "possible values: gltf, bevy");
    for (arguments, cause) in [
        ("omni_rnage=1", "the nearest is `omni_range`"),
        ("omni_range=8 spot_angle=30", "`spot_angle` is for a spot light, not a point light"),
        ("omni_range", "write NAME=NUMBER"),
        ("light_energy=-1", "`light_energy` must be from 0"),
        ("light_color=255,128,0", "sRGB channels from 0 to 1"),
        ("light_color=#ff80", "is not a colour"),
        ("light_color=1,1,1 color=1,1,1", "given twice"),
        ("--hold omni_range=1", "urp: unknown setting `omni_range`"),
        ("--hold color=1", "`color` is a colour"),
        ("spot_angle=200", "must be from 0.3 to 180 degrees"),
        ("--distances 3:2", "the distances must rise"),
        ("--distances 6:9", "the godot lamp gives no light between 6 and 9"),
        ("--plot fit.jpg", "unknown ending"),
        ("--plot fit.svg --type sun", "no curve to plot"),
        ("--plot fit.svg --over angle", "only a spot light"),
    ] {
        assert_eq!(light(&format!("--from godot --to urp {arguments}")).refuses(cause).out, "");
    }
}
