//! Shaded shapes.

use crate::common::{BACKGROUND, Folder, Png, own_function, picture};
use rimlight::catalog::{self, Backend, Error, Function, Scalar, Target};
use rimlight::glam::DVec3;
use rimlight::preview::{Preview, surfaces};
use rimlight::reference::linear_to_srgb;
use std::collections::HashSet;

fn small(function: &Function) -> Preview<'_> {
    let mut preview = Preview::new(function);
    preview.size = (48, 48);
    preview
}

/// The scalar function, plus a number.
struct Shifted(f64);

impl Backend for Shifted {
    fn name(&self) -> &str {
        "shifted"
    }

    fn target(&self) -> Target {
        Target::Cpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        Ok(Scalar.evaluate(function, rows)?.into_iter().map(|x| x + self.0).collect())
    }
}

#[test]
fn every_function_varies_over_the_sphere() {
    let own = own_function();
    for function in catalog::all().iter().chain(surfaces()).chain([&own]) {
        let image = small(function).render().unwrap();
        let inside = |at: &usize| ((at % 48) as f64 - 23.5).hypot((at / 48) as f64 - 23.5) < 20.7;
        let colors: HashSet<[u8; 3]> =
            (0..48 * 48).filter(inside).map(|at| image.pixels()[at]).collect();
        assert!(colors.len() > 3, "{} is flat", function.name());
        assert_eq!(image.pixels()[0], BACKGROUND);
    }
}

#[test]
fn each_back_end_draws_the_cosine_law_in_srgb() {
    let light = DVec3::new(1.0, 2.0, 2.0) / 3.0;
    for backend in ["reference", "scalar", "simd", "gpu", "scalar --segments 256"] {
        let png = picture(&format!("preview lambert --light 1,2,2 --size 200 --backend {backend}"));
        assert!(png.info.srgb.is_some());
        for (x, y) in [(100, 100), (130, 40), (60, 70), (150, 130), (45, 160)] {
            let (right, up) = ((f64::from(x) - 99.5) / 90.0, (99.5 - f64::from(y)) / 90.0);
            let normal = DVec3::new(right, up, (1.0 - right * right - up * up).sqrt());
            let wanted = 255.0 * linear_to_srgb(normal.dot(light).max(0.0));
            let got = png.pixel(0, x, y)[0];
            assert!((f64::from(got) - wanted).abs() < 0.6, "{backend}: {got}, not {wanted}");
        }
    }
}

#[test]
fn edges_are_blended_in_linear_light() {
    // The light divides the middle column into a black half and a white half.
    let png = picture("preview band threshold=1e-6 softness=0 --light 1,0,0 --size 33");
    assert_eq!([15, 16, 17].map(|x| png.pixel(0, x, 16)[0]), [0, 188, 255]);
}

#[test]
fn a_difference_is_measured_and_drawn() {
    let preview = small(catalog::find("lambert").unwrap());
    let middle = 24 * 48 + 24;
    let (same, none) = preview.difference(&Scalar).unwrap();
    assert_eq!((same.pixels()[middle], none), ([0; 3], 0.0));
    let (apart, largest) = preview.difference(&Shifted(0.25)).unwrap();
    assert!(apart.pixels()[middle] == [255; 3] && (largest - 0.25).abs() < 1e-12);
    assert_eq!(preview.difference(&Shifted(f64::NAN)).unwrap().1, f64::INFINITY);

    let png = picture("preview rim --backend reference,gpu --size 48 --no-captions");
    assert_eq!(png.info.size(), (3 * 48, 48));
    assert!((96..144).any(|x| png.pixel(0, x, 24)[0] > 100), "f32 is not f64");
}

#[test]
fn nan_is_magenta() {
    let mut preview = small(catalog::find("lambert").unwrap());
    preview.backend = &Shifted(f64::NAN);
    assert_eq!(preview.render().unwrap().pixels()[24 * 48 + 24], [255, 0, 255]);
}

#[test]
fn shading_per_vertex_loses_a_highlight_that_more_vertices_find() {
    let peak = |more: &str| -> u8 {
        let png = picture(&format!("preview blinn_phong shininess=200 --size 96 {more}"));
        png.frames[0].iter().copied().max().unwrap()
    };
    assert!(peak("--segments 8 --shading pixel") > 250);
    assert!(peak("--segments 8 --shading vertex") < 128);
    assert!(peak("--segments 256 --shading vertex") > 250);
}

#[test]
fn the_wgld_scene_has_its_camera_and_no_gamma() {
    // Half a turn lays the ring across the view.
    let png = picture("preview shade_phong --scene wgld --turn 180 --light 0,0,-1");
    assert_eq!(png.info.size(), (500, 300));
    let lit: Vec<u32> = (0..500).filter(|&x| png.pixel(0, x, 150) != [0; 3]).collect();
    // The tangent from the eye to a tube of radius 1, 2 to the side and 20 away.
    let angle = 0.1_f64.atan() + (1.0 / 20_f64.hypot(2.0)).asin();
    let radius = 150.0 * angle.tan() / 22.5_f64.to_radians().tan();
    assert!((f64::from(250 - lit[0]) - radius).abs() < 1.0, "{lit:?}, {radius}");
    assert_eq!(png.pixel(0, 250, 150), [0; 3], "the hole");
    assert!(png.pixel(0, 286, 150)[0].abs_diff(26) <= 1, "the ambient, 0.1");

    let png = picture("preview shade_phong --scene wgld --turn 180");
    let ([red, _, blue], [other_red, _, other_blue]) =
        (png.pixel(0, 214, 150), png.pixel(0, 286, 150));
    assert!(red > blue && other_red < other_blue, "opposite hues");
}

#[test]
fn the_pulsing_rim_is_an_animation() {
    let png = picture("preview rim --animate power=pulse --seconds 0.6 --frames 3 --size 32");
    let control = png.info.frame_control.unwrap();
    assert_eq!((png.frames.len(), control.delay_den / control.delay_num), (3, 5));
    assert_eq!(png.pixel(0, 16, 16), [255; 3], "the flash, at a power of 0");
    let still = picture(&format!("preview rim power={} --size 32", 8.0 * 1_f32.sin()));
    assert!(png.frames[1].iter().zip(&still.frames[0]).all(|(a, b)| a.abs_diff(*b) <= 1));

    let later = picture("preview rim --animate power=pulse --start 0.2 --frames 2 --size 32");
    assert_eq!(later.frames[0], png.frames[1]);

    let spin = picture("preview lambert --scene torus --turn 0 --spin --frames 4 --size 32");
    assert_eq!(
        spin.frames[1],
        picture("preview lambert --scene torus --turn 90 --size 32").frames[0]
    );
}

#[test]
fn results_beyond_0_to_1_are_scaled_and_it_says_so() {
    let (file, said) = Folder::new().make("a.png", "preview safe_normalize --size 65", &[]);
    assert!(said.ends_with("safe_normalize: black is -1, and white is 1\n"), "{said}");
    let middle = Png::new(&file).pixel(0, 32, 32);
    assert!(middle[0].abs_diff(188) <= 1 && middle[2] == 255, "{middle:?}");
}
