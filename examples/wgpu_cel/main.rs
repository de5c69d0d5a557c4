//! Draws a cel-shaded ball under three lights with wgpu, off screen.
//!
//! `cargo run --example wgpu_cel --features engines -- ball.png`

mod draw;
mod scene;

use pollster::block_on;
use std::fs::File;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let instance = wgpu::Instance::default();
    let adapter = block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = block_on(adapter.request_device(&Default::default()))?;

    let pixels = draw::draw(&device, &queue, scene::camera(), scene::scene(), &scene::ball())?;

    let mut encoder = png::Encoder::new(File::create(path)?, draw::SIZE, draw::SIZE);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}
