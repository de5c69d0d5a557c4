//! `--material`, and `list` on a glTF or VRM file.

use crate::run::{Run, command, eval, feed, rimlight};
use rimlight::gltf::{Document, Model};
use rimlight::{Light, Lights, Surface, glam::Vec3, mtoon_surface};
use std::fs;

const STAGE: &str = "tests/data/gltf/stage.gltf";

/// The values of its material `Skin` that `shade_mtoon` takes.
const SKIN: &str =
    "lit_color=1,0.75,0.5 shade_color=0.5,0.25,0.125 shading_shift=-0.25 shading_toony=0.5";

const SHADE: &str = "shade_mtoon normal=0,0,1 light=0.8,0,0.6 light_color=1,1,1 attenuation=1";

fn shade(material: &str) -> Run {
    feed(command(&format!("eval {SHADE} --material")).arg(material), b"")
}

#[test]
fn a_material_fills_in_what_nothing_else_gives() {
    let run = shade(&format!("{STAGE}:Skin")).succeeds();
    assert_eq!((run.out, &*run.err), (rimlight(&format!("eval {SHADE} {SKIN}")).out, ""));

    let with = format!("{SHADE} --material {STAGE}:Skin");
    assert_eq!(
        rimlight(&format!("eval {with} shading_shift=1")).numbers::<f32>(),
        [1.0, 0.75, 0.5]
    );
    assert_eq!(eval(&with, "shading_shift\n-2\n").numbers::<f32>(), [0.5, 0.25, 0.125]);

    let rim = "eval mtoon_rim normal=0,0,1 view=0,0,1 matcap=0,0,0 lighting=0,0,0";
    let glow = 0.125 * 0.125 * 0.75;
    assert_eq!(
        rimlight(&format!("{rim} --material {STAGE}:#0")).numbers::<f32>(),
        [0.0, 0.5 * glow, glow]
    );
}

#[test]
fn another_model_takes_the_main_colour() {
    let phong = "eval shade_phong normal=0,0,1 light=0.8,0,0.6 view=0,0,1";
    for (name, color) in [("Skin", "1,0.75,0.5"), ("#2", "1,0.5,0.25"), ("#4", "0,1,0")] {
        let run = rimlight(&format!("{phong} --material {STAGE}:{name}")).ends(0, "takes albedo");
        assert_eq!(run.out, rimlight(&format!("{phong} albedo={color}")).out);
    }
    rimlight(&format!("eval shade_cel_physical --material {STAGE}:Skin")).refuses("takes nothing");
}

#[test]
fn a_whole_surface_takes_all_of_an_mtoon_material() {
    let Model::Mtoon { material, .. } = Document::open(STAGE).unwrap().materials[0].model else {
        panic!("not MToon")
    };
    let surface = Surface { position: Vec3::ZERO, normal: Vec3::new(0.8, 0.0, 0.6), view: Vec3::Z };
    let sun = [Light::directional(Vec3::NEG_Z, Vec3::splat(0.9))];
    let wanted = mtoon_surface(surface, Vec3::splat(0.1), Vec3::ZERO, Lights::new(&sun), material);

    let whole = "mtoon_surface normal=0.8,0,0.6 light=0,0,1 view=0,0,1 light_color=0.9,0.9,0.9 \
        ambient=0.1,0.1,0.1 attenuation=1 shadow=1";
    let found = rimlight(&format!("eval {whole} --material {STAGE}:Skin")).succeeds().numbers();
    assert!(Vec3::from_slice(&found).abs_diff_eq(wanted, 1e-5), "{found:?} {wanted}");
}

#[test]
fn pictures_of_a_material_are_those_of_its_values() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |arguments: String, name: &str| -> Vec<u8> {
        let path = folder.path().join(name);
        feed(command(&format!("{arguments} --output")).arg(&path), b"").succeeds();
        fs::read(path).unwrap()
    };
    for (start, name) in [("plot shade_mtoon", "a.csv"), ("preview --size 32 shade_mtoon", "a.png")]
    {
        let filled = draw(format!("{start} --material {STAGE}:Skin"), name);
        assert!(
            filled == draw(format!("{start} {SKIN}"), name) && filled != draw(start.into(), name)
        );
    }
    // A value of the user's leaves the file's other values as they are.
    let whole = "preview --size 32 --no-captions";
    let filled = format!("{whole} mtoon_surface lift=0.3 cel_surface --material {STAGE}:Skin");
    let rim = "rim_color=0,0.5,1 power=2 rim_lighting_mix=0.25 emission=0.25,0,0";
    let typed =
        format!("{whole} mtoon_surface {SKIN} {rim} lift=0.3 cel_surface albedo=1,0.75,0.5");
    assert!(draw(filled, "a.png") == draw(typed, "a.png"));

    // What a material gives may still vary.
    let over = "plot shade_mtoon --over shading_shift --sweep shading_toony=0,1";
    let colors = &SKIN[..SKIN.find(" shading").unwrap()];
    let filled = draw(format!("{over} --material {STAGE}:Skin"), "b.csv");
    assert_eq!(filled, draw(format!("{over} {colors}"), "b.csv"));
}

#[test]
fn what_a_material_has_and_a_command_leaves_out_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |start: &str, material: &str| {
        let mut command = command(&format!("{start} --material {material} --output"));
        feed(command.arg(folder.path().join("a.png")), b"").succeeds().err
    };
    let (soot, ember) =
        ("tests/data/gltf/extension_dropped.gltf", "tests/data/gltf/old_univrm_emission.gltf");
    let extension = "extensions that are not applied: KHR_materials_sheen";
    let preview = "preview --size 32 shade_gltf";
    assert_eq!(
        draw(&format!("{preview}_layered"), soot),
        format!("note: #0 \"Soot\" has {extension}\n")
    );
    assert!(draw(preview, soot).contains("`shade_gltf` leaves out the specular of #0"));
    assert!(draw("plot shade_gltf", soot).contains(extension));
    assert!(rimlight(&format!("list {soot}")).out.contains(extension));
    let phong = "eval shade_phong normal=0,0,1 light=0,0,1 view=0,0,1";
    rimlight(&format!("{phong} --material {soot}")).ends(0, extension);

    assert_eq!(
        draw(preview, ember),
        "note: `shade_gltf` leaves out the emission of #0 \"Ember\"\n"
    );
    assert!(rimlight(&format!("list {ember}")).out.contains("emission=0.050876"));
    let skin = format!("{STAGE}:Skin");
    let notes = draw("preview --size 32 shade_mtoon", &skin);
    assert!(notes.contains("out the rim_color of") && notes.contains("out the emission of"));
    assert_eq!(draw("preview --size 32 mtoon_surface", &skin), "");
}

#[test]
fn a_material_with_no_specular_is_only_diffuse() {
    let run = rimlight(
        "eval shade_gltf_layered normal=0,0,1 light=0,0,1 view=0,0,1 light_color=1,1,1 attenuation=1 \
         --material tests/data/gltf/extension_dropped.gltf",
    );
    let color: Vec<f64> = run.ends(0, "KHR_materials_sheen").numbers();
    assert!((color[0] - 0.1 / std::f64::consts::PI).abs() < 1e-8, "{color:?}");
}

#[test]
fn a_material_is_found_by_name_by_number_or_alone() {
    let textures =
        "has textures, which are left to the engine: baseColorTexture, shadeMultiplyTexture";
    shade(&format!("{STAGE}:rig:Face 顔")).ends(0, textures);
    shade(&format!("{STAGE}:#1")).ends(0, textures);
    shade("tests/data/gltf/avatar0.vrm").ends(0, "_MainTex");
    for (name, cause) in [
        ("", "name one of its materials: #0 \"Skin\", #1"),
        (":skin", "unknown material `skin`; the nearest is `Skin`"),
        (":#5", "it has no material \"#5\", but #0"),
        (":Metal", "as in FILE:#2, to choose among #2 \"Metal\", #3 \"Metal\""),
        (":#2", "is metallic-roughness, of which `shade_mtoon` takes nothing; `shade_gltf` does"),
        (":#4", "#4 is unlit"),
    ] {
        shade(&format!("{STAGE}{name}")).refuses(cause);
    }
    shade("tests/data/gltf/lamps.glb:Skin").refuses("it has no materials");
    shade(r"C:\models\absent.vrm:rig:Skin").refuses(r"error: C:\models\absent.vrm: ");
    rimlight(&format!("eval rim normal=0,0,1 view=0,0,1 --material {STAGE}:Skin"))
        .ends(0, "`rim` takes power from #0 \"Skin\"");
}

#[test]
#[cfg(unix)]
fn a_path_may_have_colons_and_any_ending() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["C:\\stage.GLTF", "a.vrm:b.json"] {
        let path = folder.path().join(name);
        fs::copy(STAGE, &path).unwrap();
        shade(&format!("{}:rig:Face 顔", path.display()))
            .ends(0, "#1 \"rig:Face 顔\" has textures");
    }
}

#[test]
fn list_shows_materials_and_lights() {
    let out = rimlight(&format!("list {STAGE}")).succeeds().out;
    let key = "color=1,0.5,0.25 intensity=20 range=8 innerConeAngle=0.25 outerConeAngle=0.5";
    for part in [
        &format!("material #0 \"Skin\": MToon\n  {SKIN}\n"),
        "left to the engine: baseColorTexture, shadeMultiplyTexture\n",
        "material #4: unlit\n  base_color=0,1,0\n",
        &format!("light \"Key\": spot\n  position=0,3,0 direction=0,-1,0\n  {key}\n"),
        "light \"Spare\": directional, not in the scene\n",
    ] {
        assert!(out.contains(part), "no {part:?} in:\n{out}");
    }
    rimlight(&format!("light --from gltf --to blender {key}")).ends(0, "an exact match");
    let sun = out.lines().skip_while(|line| !line.contains(": directional")).nth(2).unwrap();
    rimlight(&format!("light --from gltf --to blender {sun}")).ends(0, "for this sun");
    assert!(out.starts_with(&rimlight(&format!("list {STAGE}:Skin")).succeeds().out));
}

#[test]
fn names_stay_text_and_broken_files_get_their_cause() {
    let folder = tempfile::tempdir().unwrap();
    let list = |name: &str, bytes: &[u8]| -> Run {
        fs::write(folder.path().join(name), bytes).unwrap();
        feed(command("list").arg(folder.path().join(name)), b"")
    };
    let odd = br#"{"asset": {"version": "2.0"}, "materials": [{"name": "a\n\u001b[2J"}]}"#;
    assert!(list("odd.gltf", odd).succeeds().out.starts_with(r#"material #0 "a\n\u{1b}[2J": "#));
    let avatar = fs::read("tests/data/gltf/avatar1.vrm").unwrap();
    list("cut.vrm", &avatar[..9000]).refuses("cut.vrm: the file is cut off: it has 9000 of its");
}
