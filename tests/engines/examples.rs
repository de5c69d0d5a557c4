//! What the examples draw, and what three.js's own materials do, against the CPU.

use crate::harness::committed;
use crate::tools::read_png;
use crate::{draw, hosts, scene, tools, vulkan};
use rimlight::glam::{Vec2, Vec3, vec2, vec3};
use rimlight::shaders::Language;
use rimlight::{
    Cel, Combine, Cone, Falloff, Light, Lights, Mtoon, MtoonMaterial, MtoonRim, PointLight,
    SpotLight, Surface, cel_surface, lambert, linear_to_srgb, mtoon_surface, shade_cel_physical,
};
use std::fs;
use std::process::Command;

/// The mesh is up to 6e-4 inside the sphere, which is 0.13 pixels. A pixel may have any value that
/// the sphere has this many pixels away.
const REACH: f32 = 0.15;

/// Half a step for rounding to a byte, and half for the GPU's sRGB curve.
const STEPS: f32 = 1.0;

/// How far the orthographic camera of `materials.html` sees to each side.
const HALF_WIDTH: f32 = 1.25;

/// What a picture should show: the linear colour of each point of the sphere, and by which camera.
struct Look<'a> {
    shade: &'a dyn Fn(Surface<Vec3>) -> Vec3,
    orthographic: bool,
}

impl Look<'_> {
    /// The sRGB colour, out of 255, of the true sphere at a point of the picture.
    fn color(&self, pixel: Vec2) -> Option<Vec3> {
        let on_screen = (2.0 * pixel / draw::SIZE as f32 - 1.0) * vec2(1.0, -1.0);
        let (eye, view) = if self.orthographic {
            (scene::CAMERA + (HALF_WIDTH * on_screen).extend(0.0), Vec3::Z)
        } else {
            (
                scene::CAMERA,
                -(on_screen * (0.5 * scene::FIELD_OF_VIEW).tan()).extend(-1.0).normalize(),
            )
        };
        let nearest = eye.reject_from(view);
        let position = nearest + view * (1.0 - nearest.length_squared()).sqrt();
        position.is_finite().then(|| {
            let linear = (self.shade)(Surface { position, normal: position, view });
            255.0 * linear.min(Vec3::ONE).map(linear_to_srgb)
        })
    }

    fn wrong_pixels(&self, pixels: &[u8]) -> usize {
        let all = errors(pixels, self);
        let worst = all.iter().copied().fold(0.0, f32::max);
        println!("{} pixels, the worst {worst:.2} steps of 255 out", all.len());
        all.iter().filter(|&&error| error > STEPS).count()
    }
}

fn cel(surface: Surface<Vec3>, lights: &[Light]) -> Vec3 {
    let (lights, how) = (Lights::new(lights), Combine::BandThenSum);
    cel_surface(surface, scene::ALBEDO, scene::AMBIENT, lights, scene::MATERIAL, how)
}

/// For each pixel off the silhouette, how many steps it is outside what it may be.
fn errors(pixels: &[u8], look: &Look<'_>) -> Vec<f32> {
    let size = draw::SIZE as usize;
    let error = |(index, bytes): (usize, &[u8])| -> Option<f32> {
        let centre = vec2((index % size) as f32, (index / size) as f32) + 0.5;
        let around = [(0.0, 0.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let around = around.map(|(x, y)| look.color(centre + REACH * vec2(x, y)));
        if around.iter().any(|color| color.is_some() != around[0].is_some()) {
            return None;
        }
        let around = around.map(Option::unwrap_or_default).into_iter();
        let (low, high) = (around.clone().reduce(Vec3::min)?, around.reduce(Vec3::max)?);
        let drawn = Vec3::from_array([0, 1, 2].map(|channel| bytes[channel].into()));
        Some((drawn - drawn.clamp(low, high)).abs().max_element())
    };
    let channels = pixels.len() / (size * size);
    pixels.chunks_exact(channels).enumerate().filter_map(error).collect()
}

fn assert_drawn(pixels: &[u8], falloff: Falloff, cone: Cone) {
    let (sun, lamp, spot) = scene::lights(falloff, cone);
    let wrong = |lamp: PointLight, spot: SpotLight| -> usize {
        let lights = [sun.into(), lamp.into(), spot.into()];
        Look { shade: &|at| cel(at, &lights), orthographic: false }.wrong_pixels(pixels)
    };
    assert_eq!(wrong(lamp, spot), 0, "pixels are wrong");

    // The picture depends on the falloff and the cone enough to tell small mistakes in them.
    assert!(wrong(PointLight { range: 0.98 * lamp.range, ..lamp }, spot) > 100);
    assert!(wrong(lamp, SpotLight { cos_outer: spot.cos_outer + 5e-4, ..spot }) > 100);
}

/// The same for `shade_cel_physical` with the default material.
fn assert_drawn_physical(pixels: &[u8], falloff: Falloff, cone: Cone) {
    let (sun, lamp, spot) = scene::lights(falloff, cone);
    let wrong = |lamp: PointLight| -> usize {
        let lights: [Light; 3] = [sun.into(), lamp.into(), spot.into()];
        let shade = |Surface { position, normal, view }: Surface<Vec3>| -> Vec3 {
            let added = lights.iter().map(|light| light.at(position)).map(|light| {
                let (to, color, attenuation) = (light.direction, light.color, light.attenuation);
                shade_cel_physical(normal, to, view, color, attenuation, 1.0, Cel::DEFAULT)
            });
            scene::ALBEDO * (scene::AMBIENT + added.sum::<Vec3>())
        };
        Look { shade: &shade, orthographic: false }.wrong_pixels(pixels)
    };
    assert_eq!(wrong(lamp), 0, "pixels are wrong");
    assert!(wrong(PointLight { range: 0.95 * lamp.range, ..lamp }) > 100);
}

#[test]
fn wgpu_draws_the_cpus_values() {
    let (device, queue) = &*vulkan::GPU;
    let pixels =
        draw::draw(device, queue, scene::camera(), scene::scene(), &scene::ball()).unwrap();
    assert_drawn(&pixels, scene::FALLOFF, scene::CONE);
}

const GODOT_FALLOFF: Falloff = Falloff::Godot { range: scene::RANGE, decay: 2.0 };
const GODOT_CONE: Cone = Cone::Godot { half_degrees: 12.0, decay: 2.0 };

/// The project in examples/godot, with this shader on its ball.
fn godot_example(shader: &str, name: &str) -> Vec<u8> {
    let project = tools::folder(&[
        ("project.godot", include_str!("../../examples/godot/project.godot")),
        ("ball.tscn", include_str!("../../examples/godot/ball.tscn")),
        ("cel.gdshader", shader),
        ("rimlight.gdshaderinc", committed(Language::Godot)),
    ]);
    let options = "--audio-driver Dummy --write-movie frame.png --quit-after 3".split(' ');
    let said = hosts::run_godot(Command::new("godot").current_dir(&project).args(options));
    assert!(said.contains("Forward+"), "{said}");
    let picture = tools::picture(name);
    fs::copy(project.path().join("frame00000002.png"), &picture).unwrap();
    read_png(&picture)
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn godot_draws_the_cpus_values() {
    let pixels = godot_example(include_str!("../../examples/godot/cel.gdshader"), "godot");
    assert_drawn(&pixels, GODOT_FALLOFF, GODOT_CONE);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn godot_draws_the_manuals_shader() {
    let shader = tools::code_block(include_str!("../../docs/godot.md"), "glsl");
    assert_drawn_physical(&godot_example(shader, "godot-manual"), GODOT_FALLOFF, GODOT_CONE);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn godot_draws_the_manuals_water() {
    let water = tools::code_block(include_str!("../../docs/scene.md"), "glsl");
    // The example's scene sets no uniforms.
    let uniforms = "directions[i], wavelengths[i], steepnesses[i], speeds[i]";
    let [calm, rough] = ["0.0", "0.4"].map(|steepness| {
        let wave = format!("vec2(1.0, 0.0), 2.0, {steepness}, 0.0");
        godot_example(&tools::planted(water, uniforms, &wave), &format!("godot-water-{steepness}"))
    });
    assert!(calm != rough);
}

const THREEJS_FALLOFF: Falloff = Falloff::ThreeJs { range: scene::RANGE, decay: 2.0 };
const THREEJS_CONE: Cone = Cone::ThreeJs { angle: 12_f32.to_radians(), penumbra: 0.5 };

/// The lights of `examples/threejs/scene.js`, with their intensities over π as the manual says.
fn threejs_lights() -> [Light; 3] {
    let (sun, lamp, spot) = scene::lights(THREEJS_FALLOFF, THREEJS_CONE);
    [sun.into(), lamp.into(), spot.into()]
}

fn screenshot(page: &str, name: &str) -> Vec<u8> {
    let picture = tools::picture(name);
    tools::run(hosts::chromium().args(["screenshot", page]).arg(&picture));
    read_png(&picture)
}

fn threejs_material(options: &str) -> Vec<u8> {
    let page = format!("tests/engines/hosts/materials.html?material={options}");
    screenshot(&page, &format!("threejs-{}", options.replace('&', "-")))
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn threejs_draws_the_cpus_values() {
    let pixels = screenshot("examples/threejs/index.html", "threejs");
    assert_drawn(&pixels, THREEJS_FALLOFF, THREEJS_CONE);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn threejs_draws_the_cpus_values_through_webgpu() {
    let pixels = screenshot("examples/threejs/webgpu.html", "threejs-webgpu");
    assert_drawn_physical(&pixels, THREEJS_FALLOFF, THREEJS_CONE);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn threejs_has_one_view_under_an_orthographic_camera() {
    let (pixels, lights) = (threejs_material("cel&orthographic"), threejs_lights());
    assert_eq!(Look { shade: &|at| cel(at, &lights), orthographic: true }.wrong_pixels(&pixels), 0);

    let from_the_cameras_position = |at: Surface<Vec3>| -> Vec3 {
        cel(Surface { view: (scene::CAMERA - at.position).normalize(), ..at }, &lights)
    };
    assert!(
        Look { shade: &from_the_cameras_position, orthographic: true }.wrong_pixels(&pixels) > 100
    );
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn threejs_own_material_is_lit_as_the_manual_says() {
    let pixels = threejs_material("lambert");
    let wrong = |lights: [Light; 3]| -> usize {
        let shade = |at: Surface<Vec3>| -> Vec3 {
            let arriving = lights.iter().map(|light| light.at(at.position));
            let diffuse =
                arriving.map(|own| own.color * own.attenuation * lambert(at.normal, own.direction));
            scene::ALBEDO * (scene::AMBIENT + diffuse.sum::<Vec3>())
        };
        Look { shade: &shade, orthographic: false }.wrong_pixels(&pixels)
    };
    assert_eq!(wrong(threejs_lights()), 0);

    let (sun, lamp, spot) = scene::lights(Falloff::Gltf { range: scene::RANGE }, THREEJS_CONE);
    assert!(wrong([sun.into(), lamp.into(), spot.into()]) > 100);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn threejs_mtoon_is_mtoon_surface_in_and_out_of_shadow() {
    let material = MtoonMaterial {
        shading: Mtoon {
            lit_color: scene::ALBEDO,
            shade_color: vec3(0.3, 0.1, 0.2),
            shading_toony: 0.7,
            ..Mtoon::DEFAULT
        },
        rim: MtoonRim { rim_color: vec3(0.2, 0.4, 0.6), power: 2.0, ..MtoonRim::DEFAULT },
        ..MtoonMaterial::DEFAULT
    };
    let lights = threejs_lights();
    let wrong = |pixels: &[u8], sun_shadow: f32| -> usize {
        let shadows = [sun_shadow, 1.0, 1.0];
        let lights = Lights::with_shadows(&lights, &shadows).unwrap();
        let shade = |at| mtoon_surface(at, scene::AMBIENT, Vec3::ZERO, lights, material);
        Look { shade: &shade, orthographic: false }.wrong_pixels(pixels)
    };
    for (options, sun_shadow, mistaken) in [("mtoon", 1.0, 0.9), ("mtoon&shadow", 0.0, 0.1)] {
        let pixels = threejs_material(options);
        assert_eq!(wrong(&pixels, sun_shadow), 0, "{options}");
        assert!(wrong(&pixels, mistaken) > 100, "{options}");
    }
}
