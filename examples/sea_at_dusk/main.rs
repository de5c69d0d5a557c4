//! Draws a sea at dusk, with a buoy that floats on it, on the CPU.
//!
//! `cargo run --release --example sea_at_dusk --features plot -- sea.png`
//!
//! `Buoy::afloat` is what a game's physics would do. `sky.rs` and the two `shade` functions are what
//! its shaders would be, with the same calls behind `rl_`. The rest stands in for an engine.

mod buoy;
mod sea;
mod sky;

use buoy::Buoy;
use rimlight::glam::{Vec2, Vec3, vec2, vec3};
use rimlight::{LightProbe, fog_height, interleaved_gradient_noise};
use rimlight::{linear_to_srgb_rgb, tonemap_aces};
use std::fs::File;

const WIDTH: u16 = 1560;
const HEIGHT: u16 = 680;

/// Where the samples lie in a pixel: a turned grid, which suits edges that are nearly level.
const SAMPLES: [Vec2; 4] =
    [vec2(0.125, 0.375), vec2(0.375, 0.875), vec2(0.625, 0.125), vec2(0.875, 0.625)];

const EYE: Vec3 = vec3(0.0, 2.1, 0.0);

/// The moment of the picture, in seconds.
const TIME: f32 = 12.4;

/// All that a ray can meet, and the light of the sky on it.
struct Scene {
    buoy: Buoy,
    probe: LightProbe,
}

impl Scene {
    fn new() -> Self {
        Self {
            buoy: Buoy::afloat(vec2(-3.3, -13.0)),
            probe: LightProbe::from_sky(4096, sky::color),
        }
    }

    /// The light that reaches the eye along a ray.
    fn trace(&self, ray: Vec3) -> Vec3 {
        let water = sea::distance(EYE, ray);
        let buoy =
            self.buoy.distance(EYE, ray).filter(|&own| water.is_none_or(|water| own < water));
        let (distance, color) = match (buoy, water) {
            (Some(distance), _) => {
                (distance, self.buoy.shade(EYE + distance * ray, -ray, self.probe))
            }
            (_, Some(distance)) => {
                (distance, sea::shade(EYE + distance * ray, -ray, distance, self))
            }
            _ => (3000.0, sky::color(ray) + sky::sun_disc(ray)),
        };
        let fog = fog_height(distance, EYE.y, ray.y, 0.0016, 0.035);
        color.lerp(sky::haze(ray), fog) + self.buoy.glow(EYE, ray)
    }

    /// A pixel in 8-bit sRGB.
    fn pixel(&self, x: u16, y: u16) -> [u8; 3] {
        let (corner, size) = (vec2(x.into(), y.into()), vec2(WIDTH.into(), HEIGHT.into()));
        let sample = |within: &Vec2| -> Vec3 {
            let screen = (corner + *within - size * vec2(0.5, 0.45)) / size.y;
            tonemap_aces(0.8 * self.trace(vec3(screen.x, -screen.y, -1.75).normalize()))
        };
        let color = SAMPLES.iter().map(sample).sum::<Vec3>() / SAMPLES.len() as f32;
        // Dithering hides the steps that 8 bits would leave in the sky.
        let levels = 255.0 * linear_to_srgb_rgb(color) + interleaved_gradient_noise(corner + 0.5);
        levels.to_array().map(|level| level as u8)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let mut encoder = png::Encoder::new(File::create(path)?, WIDTH.into(), HEIGHT.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::High);
    let scene = Scene::new();
    let places = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    let bytes: Vec<u8> = places.flat_map(|(x, y)| scene.pixel(x, y)).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    Ok(writer.finish()?)
}

#[test]
fn the_gallery_has_this_picture() -> Result<(), png::DecodingError> {
    let file = std::io::Cursor::new(include_bytes!("../../plots/sea.png"));
    let mut saved = vec![0; 3 * usize::from(WIDTH) * usize::from(HEIGHT)];
    png::Decoder::new(file).read_info()?.next_frame(&mut saved)?;
    let scene = Scene::new();
    let is_changed = |&(number, old): &(usize, &[u8])| {
        let (x, y) = (number % usize::from(WIDTH), number / usize::from(WIDTH));
        scene.pixel(x as u16, y as u16).iter().zip(old).any(|(new, old)| new.abs_diff(*old) > 1)
    };
    // Another platform's rounding may put a sample on the other side of an edge.
    let changed = saved.chunks(3).enumerate().step_by(211).filter(is_changed).count();
    assert!(changed < 10, "plots/sea.png is stale: run plots/generate");
    Ok(())
}
