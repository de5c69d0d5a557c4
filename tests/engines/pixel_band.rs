//! `rl_band_pixel`, drawn. That it is harmless in a compute shader, the other tests show.

use crate::vulkan::{GLSLANG, GLSLANG_HLSL};
use crate::{fullscreen, tools};
use rimlight::shaders::{GLSL, HLSL, WGSL};
use wgpu::ShaderSource;

/// The one pixel whose centre, 20.5, is less than half a pixel from 20.25, where 3x = 60.75.
const EDGE: usize = 20;

/// Draws a row of `rl_band_pixel(3.0 * x, 60.75)`.
fn check(fragment: ShaderSource) {
    let pixels = fullscreen::draw(fragment, 64, 1);
    assert_edge(&pixels.iter().map(|pixel| pixel.x).collect::<Vec<f32>>());
}

/// Checks `rl_band_pixel(3.0 * x, 60.75)` at the centres of a line of pixels.
pub fn assert_edge(row: &[f32]) {
    assert!(row[..EDGE].iter().all(|&x| x == 0.0), "{row:?}");
    assert!((row[EDGE] - rimlight::band(61.5, 60.75, 3.0)).abs() < 1e-5, "{row:?}");
    assert!(row[EDGE + 1..].iter().all(|&x| x == 1.0), "{row:?}");
}

#[test]
fn in_wgsl() {
    let main = "@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
        return vec4f(rl_band_pixel(3.0 * at.x, 60.75));
    }";
    check(ShaderSource::Wgsl(format!("{WGSL}{main}").into()));
}

#[test]
fn in_glsl() {
    let main = "layout(location = 0) out vec4 result;
        void main() { result = vec4(rl_band_pixel(3.0 * gl_FragCoord.x, 60.75)); }";
    let text = format!("#version 450\n#define RL_FRAGMENT\n{GLSL}{main}\n");
    check(wgpu::util::make_spirv(&tools::spirv(GLSLANG, "shader.frag", &text)));
}

#[test]
fn in_hlsl() {
    let main = "float4 main(float4 at : SV_Position) : SV_Target {
        return (float4)rl_band_pixel(3.0 * at.x, 60.75);
    }";
    let text = format!("#define RL_FRAGMENT\n{HLSL}{main}\n");
    check(wgpu::util::make_spirv(&tools::spirv(GLSLANG_HLSL, "shader.frag", &text)));
}
