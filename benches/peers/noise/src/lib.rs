//! The peer on the `quick-noise` crate. `speed/scene.rs` has the layout of each work's numbers.

use quick_noise::simd::SimdSliceIterExt;
use quick_noise::{BatchNoise, Fbm, Perlin};
use std::slice::{from_raw_parts, from_raw_parts_mut};

/// # Safety
///
/// The planes and the result hold `len` floats each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fractal(
    planes: &[*const f32; 3],
    uniforms: &[f32; 3],
    results: &*mut f32,
    len: i32,
) {
    // SAFETY: the caller's promise.
    let [x, y, z] = planes.map(|plane| unsafe { from_raw_parts(plane, len as usize) });
    // SAFETY: the caller's promise.
    let out = unsafe { from_raw_parts_mut(*results, len as usize) };
    BatchNoise::<3, Fbm, Perlin>::builder(
        x.simd_iter_static(),
        y.simd_iter_static(),
        z.simd_iter_static(),
    )
    .octaves(uniforms[0] as usize)
    .frequency(1.0)
    .lacunarity(uniforms[1])
    .persistence(uniforms[2])
    .normalization(false)
    .fill(out);
}

/// # Safety
///
/// As for [`fractal`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn perlin(planes: &[*const f32; 3], _: &f32, results: &*mut f32, len: i32) {
    // SAFETY: the caller's promise.
    unsafe { fractal(planes, &[1.0, 2.0, 0.5], results, len) }
}
