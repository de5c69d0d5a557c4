//! Writes a shading function once and gets it on every back end; then checks a hand-written shader,
//! and finds its NaN.

use rimlight::catalog::{self, Error, Function, Scalar, Simd};
use rimlight::check::{Check, Report};
use rimlight::glam::Vec3;
use rimlight::gpu::Gpu;
use rimlight::math::*;
use rimlight::shaders::{Language, Printer};
use rimlight::{band, batch, lambert, rim};

shader!(
    /// Two tones, with a rim on the lit side.
    fn two_tone<V: Vector>(
        normal: V,
        light: V,
        view: V,
        dark: V,
        bright: V,
        power: V::Scalar,
    ) -> V {
        let lit = band(lambert(normal, light), 0.3, 0.05);
        /// The rim fades with the light.
        let glow = lit * rim(normal, view, power);
        mix(dark, bright, lit) + glow
    }
);

/// The rim of a hundred tutorials.
const TUTORIAL: &str = "
fn fresnel(normal: vec3f, view: vec3f, power: f32) -> f32 {
    return pow(1.0 - max(dot(normal, view), 0.0), power);
}";

fn check_tutorial(gpu: &Gpu) -> Result<Report, Error> {
    Check::new(catalog::find("rim")?).extremes(0).run(&[&gpu.wgsl(TUTORIAL, "fresnel")])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (dark, bright) = (Vec3::new(0.1, 0.1, 0.3), Vec3::new(0.9, 0.6, 0.3));
    println!("scalar: {}", two_tone(Vec3::Z, Vec3::Z, Vec3::Z, dark, bright, 3.0));

    let mut colors = [Vec3::ZERO; 2];
    let normals = [Vec3::Z, Vec3::X];
    batch::apply::<two_tone>((&normals, Vec3::Z, Vec3::Z, dark, bright, 3.0), &mut colors)?;
    println!("batch: {colors:?}\n");

    let function = Function::of::<two_tone>().budget(1e-3);
    println!("{}", Printer::new(Language::Hlsl).print([&function])?);

    let gpu = Gpu::new()?;
    Check::new(&function).assert(&[&Scalar, &Simd, &gpu]);
    println!("two_tone is the same on the CPU and on {}\n", gpu.adapter());
    println!("{}", check_tutorial(&gpu)?);
    Ok(())
}

#[test]
fn the_check_finds_the_tutorials_nan_where_the_normal_faces_the_eye() {
    main().unwrap();
    let report = check_tutorial(&Gpu::new().unwrap()).unwrap();
    let failure = &report.failures[0];
    assert!(failure.reason.contains("fresnel gave NaN"), "{report}");
    assert!(Vec3::from_slice(&failure.row).dot(Vec3::from_slice(&failure.row[3..])) > 0.9999);
}
