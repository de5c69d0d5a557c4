//! This builds only if nothing brings in std, whose panic handler would clash with the one here,
//! or an allocator, of which there is none.
#![no_std]

use rimlight::glam::Vec3;
use rimlight::{Falloff, Light, Ramp, Segment, Stop};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}

#[unsafe(no_mangle)]
pub extern "C" fn shade(power: f32) -> f32 {
    let lamp = Light::point(Vec3::Y, Vec3::ONE, Falloff::Urp { range: power });
    let stops = [Stop::new(0.0, Vec3::ONE, Segment::Smooth)];
    let tint = Ramp::new(&stops).map_or(0.0, |ramp| ramp.sample(power).x);
    tint * lamp.level(Vec3::ZERO) * rimlight::rim(Vec3::Z, Vec3::X, power)
}

#[cfg(feature = "simd")]
#[unsafe(no_mangle)]
pub extern "C" fn shade_many(power: f32, out: &mut [f32; 32]) -> bool {
    rimlight::batch::rim(&[Vec3::Z; 32], Vec3::X, power, out).is_ok()
}
