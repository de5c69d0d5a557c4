//! Draws an anime character at noon, at sunset and at night, on the CPU.
//!
//! `cargo run --release --example anime_look --features plot -- anime.png`
//!
//! `look.rs` is the part to copy: it is what a fragment shader would be. The rest stands in for an
//! engine and an artist.

mod character;
mod face;
mod look;
mod mesh;
mod raster;

use look::Lighting;
use raster::Frame;
use rimlight::glam::{Quat, Vec2, Vec3, vec2, vec3};
use rimlight::{bayer, linear_to_srgb, srgb_to_linear};
use std::fs::File;

/// The size of a panel, in pixels.
const PANEL: Vec2 = vec2(520.0, 680.0);

/// A linear colour from sRGB's six hexadecimal digits.
fn srgb(digits: u32) -> Vec3 {
    let [_, red, green, blue] = digits.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    vec3(red, green, blue).map(srgb_to_linear)
}

/// How the head is turned in each panel, and how it is lit.
fn shots() -> [(Quat, Lighting); 3] {
    let head = |yaw: f32, tilt: f32| Quat::from_rotation_z(tilt) * Quat::from_rotation_y(yaw);
    let sunset = Lighting {
        direction: vec3(0.9, 0.3, -0.02).normalize(),
        color: vec3(1.3, 0.98, 0.8),
        rim_color: vec3(2.2, 1.3, 0.45),
        sky: [srgb(0x8a4f9e), srgb(0xffa269)],
        halo: srgb(0xffe0a3),
    };
    let noon = Lighting {
        direction: vec3(-0.7, 0.5, 0.42).normalize(),
        color: vec3(1.15, 1.13, 1.12),
        rim_color: vec3(1.2, 1.2, 1.1),
        sky: [srgb(0x3f9fe8), srgb(0xbdeaf7)],
        halo: srgb(0xf4fcff),
    };
    let night = Lighting {
        direction: vec3(-0.9, 0.42, 0.12).normalize(),
        color: vec3(0.66, 0.7, 1.05),
        rim_color: vec3(0.2, 1.2, 2.0),
        sky: [srgb(0x151a42), srgb(0x3d3f91)],
        halo: srgb(0x8fa4e8),
    };
    [(head(0.3, -0.05), sunset), (head(0.0, 0.06), noon), (head(-0.3, 0.04), night)]
}

/// The panels side by side, as rows of 8-bit sRGB.
fn draw() -> Vec<u8> {
    let frames = shots()
        .map(|(head, lighting)| (Frame::new(&character::meshes(head), PANEL), head, lighting));
    let mut bytes: Vec<u8> = Vec::new();
    for y in 0..PANEL.y as u16 {
        for (frame, head, lighting) in &frames {
            for pixel in (0..PANEL.x as u16).map(|x| vec2(x.into(), y.into())) {
                let color = frame.resolve(pixel, |seen| look::shade(seen, *head, lighting));
                // Dithering hides the steps that 8 bits would leave in the sky.
                let levels = 255.0 * color.map(linear_to_srgb) + bayer(pixel);
                bytes.extend(levels.to_array().map(|level| level as u8));
            }
        }
    }
    bytes
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let mut encoder = png::Encoder::new(File::create(path)?, 3 * PANEL.x as u32, PANEL.y as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::High);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&draw())?;
    Ok(writer.finish()?)
}

#[test]
fn the_gallery_has_this_picture() -> Result<(), png::DecodingError> {
    let file = std::io::Cursor::new(include_bytes!("../../plots/anime.png"));
    let drawn = draw();
    let mut saved = vec![0; drawn.len()];
    png::Decoder::new(file).read_info()?.next_frame(&mut saved)?;
    // Another platform's sine may put a sample on the other side of an edge.
    let changed = drawn.iter().zip(saved).filter(|(new, old)| new.abs_diff(*old) > 1).count();
    assert!(changed < drawn.len() / 10_000, "plots/anime.png is stale: run plots/generate");
    Ok(())
}
