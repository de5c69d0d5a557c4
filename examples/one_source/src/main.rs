//! One WGSL file as the source of a game's math on both processors. The GPU draws the sea with
//! water.wgsl, and the CPU floats buoys on the same sea with the Rust that build.rs makes of it.

mod water {
    include!(concat!(env!("OUT_DIR"), "/water.rs"));
}

use rimlight::glam::{Mat4, Vec2, vec3};
use rimlight::{LengthError, batch, buffer::Layout};
use water::{Sea, Wave};

fn main() -> Result<(), LengthError> {
    let waves = std::array::from_fn(|number| {
        let wavelength = 40.0 * 0.65_f32.powi(number as i32);
        Wave {
            heading: Vec2::from_angle(0.9 * number as f32),
            wavelength,
            amplitude: wavelength / 70.0,
        }
    });
    let sea =
        Sea { waves, from_world: Mat4::from_rotation_y(0.4), count: 8.into(), seed: 7.into() };

    // These bytes are the shader's uniform.
    let uniform = Layout::Uniform.bytes(&[sea]);
    println!("the sea takes {} bytes", uniform.len());

    let buoys = [vec3(0.0, 0.0, 0.0), vec3(6.0, 0.0, 1.0), vec3(160.0, 0.0, -120.0)];
    let mut heights = [0.0; 3];
    for time in [0.0, 1.0, 600.0] {
        batch::apply::<water::sea_level>((&buoys, time, sea), &mut heights)?;
        println!("at {time} s the buoys float at {heights:.3?} m");
    }
    let (height, foam) = (water::sea_level(buoys[2], 600.0, sea), water::foam(buoys[2], sea));
    println!("the far one alone: {height:.3} m, in foam of {foam:.2}");
    Ok(())
}
