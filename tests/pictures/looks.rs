//! Which values a preview draws with, and the whole surfaces.

use crate::common::{Folder, Png, picture};
use rimlight::glam::Vec3;
use rimlight::{Cel, Combine, Light, Lights, MtoonMaterial, Surface, linear_to_srgb};

/// A small picture, and what the command says of it.
fn preview(words: &str) -> (Png, String) {
    let (file, said) = Folder::new().make("a.png", &format!("preview {words} --size 32"), &[]);
    (Png::new(&file), said)
}

#[test]
fn once_a_material_has_a_value_the_others_are_its_defaults() {
    let (png, said) = preview("shade_mtoon lit_color=1,0,0 --light 1,0,0");
    assert_eq!([4, 28].map(|x| png.pixel(0, x, 16)), [[0, 0, 0], [255, 0, 0]]);
    let material = "lit_color=1,0,0 shade_color=0,0,0 shading_shift=0 shading_toony=0.9";
    assert_eq!(said, format!("shade_mtoon: light_color=1,1,1 attenuation=1 {material}\n"));

    // The light is no part of the material.
    assert!(!preview("shade_mtoon attenuation=0.5").1.contains("shade_color=0,0,0"));
}

#[test]
fn the_printed_values_draw_the_same_picture() {
    for words in
        ["mtoon_surface lift=0.2", "spot_light falloff=godot", "attenuation_urp intensity=2"]
    {
        let (png, said) = preview(words);
        let again = said.lines().next().unwrap().replacen(':', "", 1);
        assert_eq!(preview(&again).0.frames, png.frames, "{again}");
    }
}

#[test]
fn only_values_that_count_are_printed() {
    let said = preview("point_light falloff=urp decay=3").1;
    let lines = ["color=1,1,1 falloff=urp range=1e12", "`decay` has no effect"];
    assert!(said.lines().eq(lines.map(|line| format!("point_light: {line}"))), "{said}");
    assert!(!preview("shade_phong --scene wgld").1.contains("albedo"));
    assert!(
        preview("rim --animate power=pulse --frames 2").1.starts_with("rim, at first: power=0")
    );
}

#[test]
fn the_whole_surfaces_are_the_librarys() {
    let (light, color, ambient) =
        (Vec3::new(0.6, 0.0, 0.8), Vec3::new(0.5, 0.6, 0.7), Vec3::splat(0.2));
    let sun = [Light::directional(-light, color)];
    let (cel, albedo) = (Cel { edge_diffuse: 0.8, ..Cel::DEFAULT }, Vec3::new(0.9, 0.3, 0.1));
    let mut mtoon = MtoonMaterial::<Vec3>::DEFAULT;
    (mtoon.shading.shade_color, mtoon.rim.rim_color) = (Vec3::X * 0.5, Vec3::Z);
    mtoon.emission = Vec3::Y * 0.1;

    let both = "light_color=0.5,0.6,0.7 ambient=0.2,0.2,0.2 --light 0.6,0,0.8 --size 100";
    let own = [
        "albedo=0.9,0.3,0.1 edge_diffuse=0.8",
        "shade_color=0.5,0,0 rim_color=0,0,1 emission=0,0.1,0",
    ];
    for backend in ["scalar", "reference"] {
        let words = format!("cel_surface {} {both} --backend {backend}", own[0]);
        let cel_png = picture(&format!("preview {words}"));
        let mtoon_png =
            picture(&format!("preview mtoon_surface {} {both} --backend {backend}", own[1]));
        for (x, y) in [(50, 25), (30, 70), (9, 50), (64, 50), (80, 72)] {
            let (right, up) = ((x as f32 - 49.5) / 45.0, (49.5 - y as f32) / 45.0);
            let normal = Vec3::new(right, up, (1.0 - right * right - up * up).sqrt());
            let (at, lights) =
                (Surface { position: normal, normal, view: Vec3::Z }, Lights::new(&sun));
            for (png, wanted) in [
                (
                    &cel_png,
                    rimlight::cel_surface(at, albedo, ambient, lights, cel, Combine::default()),
                ),
                (&mtoon_png, rimlight::mtoon_surface(at, ambient, Vec3::ZERO, lights, mtoon)),
            ] {
                let wanted = wanted.map(|channel| 255.0 * linear_to_srgb(channel.min(1.0)));
                let got = Vec3::from(png.pixel(0, x, y).map(f32::from));
                assert!(got.abs_diff_eq(wanted, 1.0), "{got}, not {wanted}, at {x}, {y}");
            }
        }
    }
}

#[test]
fn a_slip_in_a_surfaces_name_gets_the_name() {
    let output = Folder::new().attempt("preview mtoon_surfac --output a.png", &[]);
    assert!(String::from_utf8(output.stderr).unwrap().contains("`mtoon_surface`"));
}

#[test]
fn a_cel_light_is_white() {
    let [red, green, blue] = preview("shade_cel").0.pixel(0, 16, 16);
    assert!(red > 100 && red == green && green == blue);
}

#[test]
fn mtoons_ambient_comes_from_above() {
    let png = preview("mtoon_ambient lit_color=1,0,0 gi_equalization=0").0;
    let [top, left, right, bottom] =
        [(16, 4), (6, 16), (25, 16), (16, 27)].map(|(x, y)| png.pixel(0, x, y));
    assert!(top[0] > left[0] && left == right && left[0] > bottom[0] && top[1..] == [0, 0]);
}
