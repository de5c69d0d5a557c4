//! Both surfaces in a release build, at every SIMD level, against the reference.

#[path = "../../../properties/scene.rs"]
mod scene;

use rimlight::batch::{self, Level};
use rimlight::glam::{Vec3, vec3};
use rimlight::*;
use scene::{Model, Scene, models};

/// Past two of the widest registers, and ragged at every level.
const POINTS: usize = 301;

fn direction(index: usize, seed: f32) -> Vec3 {
    let turn = index as f32;
    vec3((turn * seed).sin(), (turn * 1.7).cos(), (turn * 0.3 + seed).sin()).normalize()
}

/// A row of points under a sun and every falloff and cone. Most lights reach only a part of it.
fn scene(view: fn(usize) -> Vec3, tint: Vec3) -> Scene {
    let (range, decay, inner_angle, outer_angle) = (3.0, 1.5, 0.3, 0.9);
    let falloffs = [
        Falloff::InverseSquare,
        Falloff::Polynomial { constant: 1.0, linear: 0.5, quadratic: 0.25 },
        Falloff::Windowed { range },
        Falloff::Gltf { range },
        Falloff::Urp { range },
        Falloff::ThreeJs { range, decay },
        Falloff::Godot { range, decay },
        Falloff::Godot3 { range, decay },
    ];
    let cones = [
        Cone::Gltf { inner_angle, outer_angle },
        Cone::Bevy { inner_angle, outer_angle },
        Cone::ThreeJs { angle: outer_angle, penumbra: 0.5 },
        Cone::Godot { half_degrees: 50.0, decay },
    ];
    let place = |index: usize| vec3(1.5 * index as f32 - 5.0, 1.0, 0.5);
    let color = |index: usize| direction(index, 0.4).abs();
    let points = (0..8).map(|at| Light::point(place(at), color(at), falloffs[at]));
    let spots = (0..4).map(|at| {
        Light::spot(place(2 * at), Vec3::NEG_Y, color(8 + at), falloffs[4 + at], cones[at])
    });
    let sun = Light::directional(vec3(1.0, -2.0, 0.5), Vec3::splat(0.3));
    let shadow = |light: usize| -> Option<Vec<f32>> {
        let term = |point: usize| (0.5 + ((point * (light + 1)) as f32).sin()).clamp(0.0, 1.0);
        light.is_multiple_of(2).then(|| (0..POINTS).map(term).collect())
    };
    let point = |index: usize| Surface {
        position: Vec3::X * (index as f32 * 0.04 - 6.0),
        normal: direction(index, 0.9),
        view: view(index),
    };
    let lights = [sun].into_iter().chain(points).chain(spots);
    Scene {
        points: (0..POINTS).map(point).collect(),
        lights: lights.zip((0..).map(shadow)).collect(),
        tint,
        ambient: 0.2 * (Vec3::ONE - tint),
    }
}

/// The three ways of cel shading and MToon, in materials that differ with `share`.
fn looks(share: f32) -> Vec<Model> {
    let shade_color = vec3(0.5, 0.2, share);
    let shading = Mtoon { shade_color, shading_toony: share, ..Mtoon::DEFAULT };
    let rim = MtoonRim { rim_color: Vec3::Y, power: 2.0 + share, ..MtoonRim::DEFAULT };
    let cel = Cel { smoothness: share, ..Cel::DEFAULT };
    models(cel, MtoonMaterial { shading, rim, emission: Vec3::X * share }).collect()
}

/// Calls `shade` at each level, with the scene's positions, normals and lights.
fn at_every_level(
    scene: &Scene,
    shade: impl Fn(&[Vec3], &[Vec3], Lights<Option<&[f32]>>, &mut [Vec3]) -> Result<(), LengthError>,
) -> Vec<Vec<Vec3>> {
    let (positions, normals): (Vec<Vec3>, Vec<Vec3>) =
        scene.points.iter().map(|point| (point.position, point.normal)).unzip();
    let (lights, shadows): (Vec<Light>, Vec<Option<&[f32]>>) =
        scene.lights.iter().map(|(light, shadows)| (*light, shadows.as_deref())).unzip();
    let colors = |level: Level| -> Vec<Vec3> {
        let mut out = vec![Vec3::NAN; POINTS];
        let lights = Lights::with_shadows(&lights, &shadows).unwrap();
        level.limit(|| shade(&positions, &normals, lights, &mut out)).unwrap();
        out
    };
    Level::available().map(colors).collect()
}

#[test]
fn with_one_view_and_one_material() {
    let scene = scene(|_| vec3(0.6, 0.8, 0.0), vec3(0.9, 0.5, 0.2));
    let (Scene { tint, ambient, .. }, view) = (scene.clone(), scene.points[0].view);
    for model in looks(0.5) {
        let shaded = at_every_level(&scene, |position, normal, lights, out| {
            let surface = Surface { position, normal, view };
            match model {
                Model::Cel(cel, way) => {
                    batch::cel_surface(surface, tint, ambient, lights, cel, way, out)
                }
                Model::Mtoon(mtoon) => {
                    batch::mtoon_surface(surface, ambient, tint, lights, mtoon, out)
                }
            }
        });
        (0..POINTS).for_each(|index| scene.assert_point(model, index, &shaded));
    }
}

/// Three sets of colours and materials take turns along the row.
#[test]
fn with_a_slice_for_every_argument() {
    let scenes = Vec3::AXES.map(|axis| scene(|index| direction(index, 2.3), 0.2 + 0.7 * axis));
    let looks = [0.2, 0.5, 0.8].map(looks);
    let column = |field: fn(&Scene, usize) -> Vec3| -> Vec<Vec3> {
        (0..POINTS).map(|index| field(&scenes[index % 3], index)).collect()
    };
    let view = column(|scene, index| scene.points[index].view);
    let (tint, ambient) = (column(|scene, _| scene.tint), column(|scene, _| scene.ambient));
    for (look, &first) in looks[0].iter().enumerate() {
        let model = |index: usize| looks[index % 3][look];
        let (mut cels, mut mtoons): (Vec<Cel>, Vec<MtoonMaterial>) = Default::default();
        for index in 0..POINTS {
            match model(index) {
                Model::Cel(cel, _) => cels.push(cel),
                Model::Mtoon(mtoon) => mtoons.push(mtoon),
            }
        }
        let shaded = at_every_level(&scenes[0], |position, normal, lights, out| {
            let surface = Surface { position, normal, view: &view };
            match first {
                Model::Cel(_, way) => {
                    batch::cel_surface(surface, &tint, &ambient, lights, &cels, way, out)
                }
                Model::Mtoon(_) => {
                    batch::mtoon_surface(surface, &ambient, &tint, lights, &mtoons, out)
                }
            }
        });
        (0..POINTS).for_each(|index| scenes[index % 3].assert_point(model(index), index, &shaded));
    }
}
