//! The vectors of older glams give the same numbers as the current one's.

use rimlight::*;

/// The results of each kind of call, with `$glam`'s vectors of the type `$vector`.
macro_rules! results {
    ($glam:ident::$vector:ident) => {{
        use $glam::{Vec2, $vector as V};

        let normals = [V::Z, V::new(0.6, 0.0, 0.8), V::new(0.0, 0.96, 0.28)];
        let (light, view, red) = (V::new(-0.48, 0.6, 0.64), V::new(0.0, -0.6, 0.8), V::X);
        let phong = Phong::<V> { albedo: red, ..Default::default() };
        let lamp = [Light::point(V::Z * 2.0, V::ONE, Falloff::Urp { range: 5.0 })];
        let stops = [Stop::new(0.0, red, Segment::Smooth), Stop::new(1.0, V::Y, Segment::Linear)];
        let point = Surface { position: red, normal: normals[1], view };
        let (cel, way, mtoon) = (Cel::DEFAULT, Combine::SumThenBand, Default::default());

        let (mut rims, mut uvs) = ([0.0f32; 3], [Vec2::ZERO; 3]);
        let mut shaded = [V::ZERO; 3];
        batch::rim(&normals, view, 2.5, &mut rims).unwrap();
        batch::matcap_uv(&normals, view, &mut uvs).unwrap();
        batch::shade_mtoon(
            &normals,
            light,
            red,
            0.3,
            Mtoon::<V> { shade_color: red * 0.5, ..Default::default() },
            &mut shaded,
        )
        .unwrap();

        let colors: [V; 5] = [
            shade_phong(normals[1], light, view, phong),
            illumination(red, &lamp),
            Ramp::new(&stops).unwrap().sample(0.3),
            cel_surface(point, V::ONE, red, Lights::new(&lamp), cel, way),
            mtoon_surface(point, red, V::ZERO, Lights::new(&lamp), mtoon),
        ];
        let uv: Vec2 = matcap_uv(normals[2], view);
        let mut all: Vec<f32> = vec![rim(normals[1], view, 2.5), uv.x, uv.y];
        all.extend(rims.into_iter().chain(uvs.iter().flat_map(Vec2::to_array)));
        all.extend(colors.iter().chain(&shaded).flat_map(V::to_array));
        all
    }};
}

#[test]
fn every_glam_gives_the_same_numbers() {
    let current = results!(glam::Vec3);
    assert!(current.iter().filter(|x| x.fract() != 0.0).count() > 15);
    assert_eq!(results!(glam::Vec3A), current);
    assert_eq!(results!(glam_033::Vec3), current);
    assert_eq!(results!(glam_033::Vec3A), current);
    assert_eq!(results!(glam_032::Vec3), current);
    assert_eq!(results!(glam_032::Vec3A), current);
}

#[test]
fn a_light_converts_between_glams() {
    let (at, color) = (glam_033::vec3(1.0, 2.0, 3.0), glam_033::vec3(4.0, 5.0, 6.0));
    let falloff = Falloff::Urp { range: 7.0 };
    let Light::Point(bulb) = Light::point(at, color, falloff) else { panic!() };
    assert_eq!(convert::<glam_033::Vec3>(bulb.position), at);
    assert_eq!(convert::<PointLight<glam_033::Vec3>>(bulb), PointLight::new(at, color, falloff));
    assert_eq!(convert::<glam_032::Vec2>(glam_033::vec2(1.0, 2.0)), glam_032::vec2(1.0, 2.0));
}
