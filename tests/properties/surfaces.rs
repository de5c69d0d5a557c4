//! Whole surfaces under lists of lights, as scalars and in batches.

use crate::scene::{Model, ROUNDING, Scene, WAYS, models};
use crate::support::{color, seeded, vector};
use proptest::prelude::*;
use proptest::test_runner::Config;
use rimlight::batch::{self, Level};
use rimlight::glam::Vec3;
use rimlight::*;

/// Longer than a batch's widest register, and no multiple of any.
const POINTS: usize = 19;

fn scene(lights: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Scene> {
    let point = (vector(6.0), kit::geometry()).prop_map(|(position, at)| Surface {
        position,
        normal: at.normal,
        view: at.view,
    });
    let shadows = prop::collection::vec((-0.2..1.2f32).prop_map(|x| x.clamp(0.0, 1.0)), POINTS);
    let lights = prop::collection::vec((kit::light(), prop::option::of(shadows)), lights);
    (prop::collection::vec(point, POINTS), lights, color(), color())
        .prop_map(|(points, lights, tint, ambient)| Scene { points, lights, tint, ambient })
}

impl Scene {
    /// A white floor at the origin, seen from the side, with no ambient.
    fn floor(lights: &[Light]) -> Self {
        let point =
            Surface { position: Vec3::ZERO, normal: Vec3::Z, view: Vec3::new(0.6, 0.0, 0.8) };
        let lights = lights.iter().map(|&light| (light, None)).collect();
        Self { points: vec![point; POINTS], lights, tint: Vec3::ONE, ambient: Vec3::ZERO }
    }

    /// The colours from the scalar call, with plain and with prepared lights, and from the batch at each level.
    fn shade(&self, model: Model) -> Vec<Vec<Vec3>> {
        let Self { tint, ambient, .. } = *self;
        let lights: Vec<Light> = self.lights.iter().map(|(light, _)| *light).collect();
        let prepared: Vec<PreparedLight> = lights.iter().map(Light::prepare).collect();
        let scalar = |lights: Lights| -> Vec<Vec3> {
            let color = |(index, &point): (usize, &Surface<Vec3>)| {
                let shadows = self.shadows_at(index);
                let lights = lights.shadowed(&shadows).unwrap();
                match model {
                    Model::Cel(cel, way) => cel_surface(point, tint, ambient, lights, cel, way),
                    Model::Mtoon(mtoon) => mtoon_surface(point, ambient, tint, lights, mtoon),
                }
            };
            self.points.iter().enumerate().map(color).collect()
        };
        let column = |field: fn(&Surface<Vec3>) -> Vec3| -> Vec<Vec3> {
            self.points.iter().map(field).collect()
        };
        let (position, normal, view) =
            (column(|p| p.position), column(|p| p.normal), column(|p| p.view));
        let surface = Surface { position: &position[..], normal: &normal[..], view: &view[..] };
        let shadows: Vec<Option<&[f32]>> =
            self.lights.iter().map(|(_, all)| all.as_deref()).collect();
        let batch = || -> Vec<Vec3> {
            let lights = Lights::with_shadows(&lights, &shadows).unwrap();
            let mut out = vec![Vec3::NAN; POINTS];
            let done = match model {
                Model::Cel(cel, way) => {
                    batch::cel_surface(surface, tint, ambient, lights, cel, way, &mut out[..])
                }
                Model::Mtoon(mtoon) => {
                    batch::mtoon_surface(surface, ambient, tint, lights, mtoon, &mut out[..])
                }
            };
            done.map(|()| out).unwrap()
        };
        [Lights::new(&lights), Lights::prepared(&prepared)]
            .map(scalar)
            .into_iter()
            .chain(Level::available().map(|level| level.limit(batch)))
            .collect()
    }

    #[track_caller]
    fn assert_matches_reference(&self, model: Model) {
        let shaded = self.shade(model);
        for index in 0..POINTS {
            self.assert_point(model, index, &shaded);
        }
    }

    #[track_caller]
    fn assert_is(&self, model: Model, wanted: Vec3) {
        self.assert_matches_reference(model);
        for got in self.shade(model).concat() {
            assert!(got.abs_diff_eq(wanted, ROUNDING as f32), "{model:?}: {got}, not {wanted}");
        }
    }
}

/// A light 5 above and beside the origin, which does not reach it but does reach its neighbours.
fn out_of_reach() -> impl Strategy<Value = Light> {
    let position = Vec3::new(0.0, 3.0, 4.0);
    let ranges = prop_oneof![Just(5.0), 1.0..5f32];
    (ranges, -2.0..3f32, vector(1e6), 0..9usize).prop_map(move |(range, decay, color, kind)| {
        let falloffs = [
            Falloff::Windowed { range },
            Falloff::Gltf { range },
            Falloff::Urp { range },
            Falloff::ThreeJs { range, decay },
            Falloff::Godot { range, decay },
            Falloff::Godot3 { range, decay },
            Falloff::ThreeJsLegacy { range, decay: decay.abs() + 0.1 },
            Falloff::UnityQuadratic { range },
        ];
        let away = Cone::Gltf { inner_angle: 0.2, outer_angle: 0.6 };
        match falloffs.get(kind) {
            Some(&falloff) => Light::point(position, color, falloff),
            None => Light::spot(position, Vec3::NEG_Z, color, Falloff::InverseSquare, away),
        }
    })
}

proptest! {
    #![proptest_config(Config { cases: 64, ..seeded() })]

    #[test]
    fn surfaces_match_the_reference(scene in scene(0..=6), cel in kit::cel(), mtoon in kit::mtoon()) {
        models(cel, mtoon).for_each(|model| scene.assert_matches_reference(model));
    }

    #[test]
    fn a_prepared_light_arrives_like_the_reference(
        light in kit::light(), scale in prop::sample::select(&[1.0, 0.1, 0.01, 0.001][..]),
        way in vector(1.0), share in -4.0..1.5f32,
    ) {
        // Short ranges and short distances are where the falloffs' floors show.
        let mut light = light;
        if let Light::Point(bulb) | Light::Spot(SpotLight { bulb, .. }) = &mut light {
            (bulb.position, bulb.range) = (Vec3::ZERO, bulb.range * scale);
        }
        let position = way * 10f32.powf(share) * scale;
        let exact = |factor: f64| crate::scene::exact(&light, position.as_dvec3() * factor).attenuation;
        let [nearer, here, farther] = [1.0 - 1e-6, 1.0, 1.0 + 1e-6].map(exact);
        let plain = f64::from(light.at(position).attenuation);
        let slack = (nearer - here).abs() + (farther - here).abs() + 4.0 * (plain - here).abs() + 2e-5 * here;
        let got = Lights::prepared(&[light.prepare()]).sum(position, |light, _| light.attenuation);
        prop_assert!((f64::from(got) - here).abs() <= slack + 1e-6, "{got}, not {here}");
    }

    #[test]
    fn a_light_out_of_range_adds_exactly_zero(
        mut scene in scene(0..=3), far in out_of_reach(), place in any::<prop::sample::Index>(),
        cel in kit::cel(), mtoon in kit::mtoon(),
    ) {
        // The odd points are in range, so that a batch cannot skip the light.
        for (index, point) in scene.points.iter_mut().enumerate() {
            point.position = Vec3::new(0.0, 3.0, 3.5) * (index % 2) as f32;
        }
        let mut with = scene.clone();
        with.lights.insert(place.index(scene.lights.len() + 1), (far, None));
        for model in models(Cel { rim_threshold: 0.0, ..cel }, mtoon) {
            for (with, without) in with.shade(model).iter().zip(scene.shade(model)) {
                prop_assert!(with.iter().step_by(2).eq(without.iter().step_by(2)), "{model:?}");
            }
        }
    }

    #[test]
    fn with_one_light_the_three_ways_agree(scene in scene(1..=1), cel in kit::cel()) {
        let [original, others @ ..] = WAYS.map(|way| scene.shade(Model::Cel(cel, way)).concat());
        for (got, wanted) in others.iter().flat_map(|other| other.iter().zip(&original)) {
            prop_assert!(got.abs_diff_eq(*wanted, 8.0 * f32::EPSILON), "{got}, not {wanted}");
        }
    }

    #[test]
    fn no_lights_give_the_ambient(scene in scene(0..=0), cel in kit::cel(), mtoon in kit::mtoon()) {
        let rimless = MtoonMaterial { shading: mtoon.shading, ..MtoonMaterial::DEFAULT };
        for model in models(cel, rimless) {
            let (tint, albedo) = match model {
                Model::Cel(..) => (scene.tint, scene.tint),
                Model::Mtoon(_) => (Vec3::ZERO, mtoon.shading.lit_color),
            };
            let colors = Scene { tint, ..scene.clone() }.shade(model).concat();
            prop_assert_eq!(&colors, &vec![albedo * scene.ambient; colors.len()]);
        }
    }
}

/// More than a batch keeps prepared, and than can wait at once.
#[test]
fn a_long_list_of_lights_matches_the_reference() {
    let falloffs = |range| {
        [Falloff::Urp { range }, Falloff::Gltf { range }, Falloff::Godot { range, decay: 1.5 }]
    };
    let light = |number: usize| {
        let (turn, color) = (number as f32, Vec3::new(0.02, 0.01, 0.03));
        let position = Vec3::new(4.0 * turn.sin(), (2.0 * turn).cos(), 1.0);
        let cone = Cone::Bevy { inner_angle: 0.5, outer_angle: 1.2 };
        match (number % 10, falloffs(1.0 + turn % 4.0)[number % 3]) {
            (0, _) => Light::directional(-position, color),
            (1, falloff) => Light::spot(position, Vec3::NEG_Z, color, falloff, cone),
            (_, falloff) => Light::point(position, color, falloff),
        }
    };
    let shadow = |number: usize| number.is_multiple_of(7).then(|| vec![0.05; POINTS]);
    let mut scene =
        Scene { lights: (0..100).map(|at| (light(at), shadow(at))).collect(), ..Scene::floor(&[]) };
    scene
        .points
        .iter_mut()
        .enumerate()
        .for_each(|(at, point)| point.position.x = 0.4 * at as f32 - 4.0);
    models(Cel::DEFAULT, MtoonMaterial::DEFAULT)
        .for_each(|model| scene.assert_matches_reference(model));
}

#[test]
fn a_point_that_is_no_number_leaves_its_neighbours_their_light() {
    let lamp = Light::point(Vec3::Z, Vec3::ONE, Falloff::Urp { range: 2.0 });
    for (model, nan) in models(MATTE, MtoonMaterial::DEFAULT)
        .flat_map(|model| (1..POINTS).map(move |at| (model, at)))
    {
        let mut scene = Scene::floor(&[lamp]);
        scene.points[1..].iter_mut().for_each(|point| point.position.x = 9.0);
        scene.points[nan].position = Vec3::NAN;
        scene.assert_point(model, 0, &scene.shade(model));
    }
}

const MATTE: Cel = Cel { smoothness: 0.0, ..Cel::DEFAULT };

fn overhead(color: Vec3) -> Light {
    Light::directional(Vec3::NEG_Z, color)
}

#[test]
fn the_three_ways_differ_with_two_lights() {
    let slanted = Light::directional(Vec3::new(0.8, 0.0, -0.6), Vec3::Y * 2.0);
    let scene = Scene::floor(&[overhead(Vec3::X), slanted]);
    let colors = [Vec3::new(1.0, 2.0, 0.0), Vec3::new(1.0, 1.2, 0.0) / 1.6, Vec3::Y * 2.0];
    WAYS.into_iter()
        .zip(colors)
        .for_each(|(way, color)| scene.assert_is(Model::Cel(MATTE, way), color));
}

#[test]
fn the_first_of_equally_strong_lights_wins() {
    for colors in [[Vec3::X, Vec3::Y, Vec3::ONE], [Vec3::ONE, Vec3::Z, Vec3::X]] {
        let scene = Scene::floor(&colors.map(overhead));
        scene.assert_is(Model::Cel(MATTE, Combine::StrongestThenBand), colors[0]);
    }
}

#[test]
fn a_light_that_does_not_arrive_is_not_stronger_than_a_negative_one() {
    let below = Light::directional(Vec3::Z, Vec3::ONE);
    let scene = Scene::floor(&[below, overhead(Vec3::NEG_ONE), below]);
    scene.assert_is(Model::Cel(MATTE, Combine::StrongestThenBand), Vec3::NEG_ONE);
}

#[test]
fn shadows_must_be_as_many_as_the_lights() {
    let error = Lights::with_shadows(&[overhead(Vec3::ONE)], &[1.0, 1.0]).unwrap_err();
    assert_eq!(error.to_string(), "`shadows` has 2 elements, but `lights` has 1");
}

#[test]
fn an_mtoon_shadow_has_the_shade_colour_and_leaves_the_rim() {
    let shading = Mtoon { shade_color: Vec3::new(0.5, 0.25, 0.0), ..Mtoon::DEFAULT };
    let rim = MtoonRim { rim_color: Vec3::Z, power: 1.0, ..MtoonRim::DEFAULT };
    let model = Model::Mtoon(MtoonMaterial { shading, rim, emission: Vec3::ZERO });
    for (shadow, color) in [(1.0, shading.lit_color), (0.0, shading.shade_color)] {
        let lights = vec![(overhead(Vec3::ONE), Some(vec![shadow; POINTS]))];
        let scene = Scene { lights, tint: Vec3::ZERO, ..Scene::floor(&[]) };
        scene.assert_is(model, color + 0.2 * Vec3::Z);
    }
}
