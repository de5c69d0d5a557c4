//! A material of your own, with its own struct, that returns diffuse and specular light apart. It
//! is baked into a sphere's vertices under eight lights in one pass, checked, and printed as WGSL.

use rimlight::catalog::{Function, Scalar, Simd};
use rimlight::check::Check;
use rimlight::glam::{Vec3, vec3};
use rimlight::math::*;
use rimlight::shaders::{Language, Printer};
use rimlight::{
    Falloff, Incident, LengthError, Light, Lights, band, batch, blinn_phong, wrap_lambert,
};
use std::f32::consts::TAU;

shader!(
    /// Fired clay under a glaze.
    pub struct Glaze<V: Vector> {
        /// The colour of the clay.
        pub albedo: V = Vec3::new(0.7, 0.3, 0.2),
        /// In [0, 1]: how far light creeps round the far side.
        pub wrap: V::Scalar = 0.3,
        /// The exponent of the glaze's highlight.
        pub shininess: V::Scalar = 80.0,
    }

    /// The two kinds of light, which an engine keeps in separate maps.
    pub struct Lobes<V: Vector> {
        /// From the clay.
        pub diffuse: V,
        /// From the glaze.
        pub specular: V,
    }

    /// What one light adds to a glazed surface.
    pub fn shade_glaze<V: Vector>(
        light: Incident<V>,
        shadow: V::Scalar,
        normal: V,
        view: V,
        glaze: Glaze<V>,
    ) -> Lobes<V> {
        let arriving = light.color * (light.attenuation * shadow);
        let lit = wrap_lambert(normal, light.direction, glaze.wrap);
        /// A glaze's highlight has a crisp edge.
        let glint = band(blinn_phong(normal, light.direction, view, glaze.shininess), 0.5, 0.4);
        Lobes { diffuse: glaze.albedo * arriving * lit, specular: arriving * glint }
    }
);

/// Lamps in a ring around the sphere.
fn lamps() -> [Light; 8] {
    std::array::from_fn(|index| {
        let (sin, cos) = (TAU * index as f32 / 8.0).sin_cos();
        let color = vec3(1.5 + cos, 1.5, 1.5 - cos);
        Light::point(vec3(2.0 * cos, 2.0 * sin, 1.5), color, Falloff::Urp { range: 3.0 })
    })
}

/// Points on the unit sphere, which are their own normals.
fn vertices() -> Vec<Vec3> {
    let spiral = |index: u16| -> Vec3 {
        let (z, (sin, cos)) =
            (1.0 - (f32::from(index) + 0.5) / 500.0, (2.4 * f32::from(index)).sin_cos());
        vec3(cos, sin, 0.0) * (1.0 - z * z).sqrt() + Vec3::Z * z
    };
    (0..1000).map(spiral).collect()
}

/// The first lamp's shadow: a wall hides the lower half from it.
fn wall(vertex: Vec3) -> f32 {
    step(0.0, vertex.y)
}

fn bake(vertices: &[Vec3]) -> Result<Vec<Lobes>, LengthError> {
    let (lamps, shadow): (_, Vec<f32>) = (lamps(), vertices.iter().copied().map(wall).collect());
    let mut shadows = [None; 8];
    shadows[0] = Some(&shadow[..]);
    let mut baked = vec![Lobes::DEFAULT; vertices.len()];
    let (lights, inputs) =
        (Lights::with_shadows(&lamps, &shadows)?, (vertices, Vec3::Z, Glaze::DEFAULT));
    batch::sum_lights::<shade_glaze>(vertices, lights, inputs, &mut baked)?;
    Ok(baked)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let baked = bake(&vertices())?;
    let glinting = baked.iter().filter(|lobes| lobes.specular != Vec3::ZERO).count();
    println!("// {glinting} of {} vertices glint. The top one is {:?}\n", baked.len(), baked[0]);

    let function = Function::of::<shade_glaze>().range("shininess", 1.0..=256.0);
    Check::new(&function).assert(&[&Scalar, &Simd]);
    println!("{}", Printer::new(Language::Wgsl).prefix("my_").print([&function])?);
    Ok(())
}

#[test]
fn the_bake_is_the_scalar_sum() {
    main().unwrap();
    let (vertices, lamps) = (vertices(), lamps());
    for (&vertex, baked) in vertices.iter().zip(bake(&vertices).unwrap()) {
        let mut shadows = [1.0; 8];
        shadows[0] = wall(vertex);
        let sum = Lights::with_shadows(&lamps, &shadows).unwrap().sum(vertex, |light, shadow| {
            shade_glaze(light, shadow, vertex, Vec3::Z, Glaze::DEFAULT)
        });
        assert!(baked.diffuse.abs_diff_eq(sum.diffuse, 1e-5), "{baked:?} {sum:?}");
        assert!(baked.specular.abs_diff_eq(sum.specular, 1e-3), "{baked:?} {sum:?}");
    }
}
