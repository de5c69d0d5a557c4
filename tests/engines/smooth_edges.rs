//! The manual's ways to edges one pixel wide, drawn small and compared with a supersampled picture.

use crate::vulkan::GLSLANG;
use crate::{fullscreen, tools};
use rimlight::glam::{Vec3, vec2};
use rimlight::shaders::GLSL;

const SIZE: usize = 96;

/// The true picture has this many samples along each side of a pixel.
const FINE: usize = 12;

/// The ball's radius, in halves of the picture.
const RADIUS: f32 = 0.95;

const MANUAL: &str = include_str!("../../docs/edges.md");

/// Each model's part of `shade(normal)`, with the edges that it is usually given.
const MODELS: [(&str, &str); 5] = [
    // Its only hard edge is where the terminator cuts a broad highlight.
    ("phong", "RlPhong look = rl_default_phong(); look.shininess = 2.0; return rl_shade_phong(normal, light, view, look);"),
    ("cel", "return 0.6 * rl_shade_cel(normal, light, view, vec3(1.0), 1.0, 1.0, rl_default_cel());"),
    (
        "three_point",
        "RlThreePoint look = rl_default_three_point();
        look.outline_size = 0.8; look.specular_softness = 0.0;
        float highlight = rl_blinn_phong(normal, light, view, 50.0);
        return rl_shade_three_point(normal, view, rl_lambert(normal, light), 0.0, 0.0, highlight, look);",
    ),
    ("mtoon", "RlMtoon material = hard_mtoon(); return rl_shade_mtoon(normal, light, vec3(1.0), 1.0, material);"),
    ("roystan", "return rl_shade_roystan(normal, light, view, vec3(1.0), 1.0, rl_default_roystan());"),
];

/// The manual's GLSL block that has these words.
fn snippet(words: &str) -> &'static str {
    let blocks = MANUAL.split("```glsl").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.into_iter().find(|block| block.contains(words)).unwrap()
}

/// A ball, `scale` times as large as [`SIZE`] and then averaged down to it. `entry` is the function
/// that gives a normal's colour.
fn draw(shade: &str, entry: &str, scale: usize) -> Vec<Vec3> {
    let (size, smooth) = (SIZE * scale, snippet("vec3 shade_smooth("));
    let text = format!(
        "#version 450\n{GLSL}
        const vec3 light = vec3(-0.64, 0.6, 0.48), view = vec3(0.0, 0.0, 1.0);
        RlMtoon hard_mtoon() {{ return RlMtoon(vec3(0.9), vec3(0.2), 0.0, 1.0); }}
        vec3 shade(vec3 normal) {{ {shade} }}
        {smooth}
        layout(location = 0) out vec4 result;
        void main() {{
            vec2 at = (2.0 * gl_FragCoord.xy / {size}.0 - 1.0) / {RADIUS};
            vec3 normal = vec3(at, sqrt(max(1.0 - dot(at, at), 0.0)));
            result = vec4(clamp({entry}(normal), 0.0, 1.0), 1.0);
        }}\n"
    );
    let spirv = tools::spirv(GLSLANG, "shader.frag", &text);
    let samples = fullscreen::draw(wgpu::util::make_spirv(&spirv), size as u32, size as u32);
    let mut pixels = vec![Vec3::ZERO; SIZE * SIZE];
    for (index, sample) in samples.iter().enumerate() {
        let (x, y) = (index % size / scale, index / size / scale);
        pixels[y * SIZE + x] += sample.truncate() / (scale * scale) as f32;
    }
    pixels
}

/// The largest error and the root of the mean squared one, in 255ths. The silhouette, two pixels
/// deep, is left to multisampling.
fn errors(picture: &[Vec3], truth: &[Vec3]) -> [f32; 2] {
    let half = SIZE as f32 / 2.0;
    let inside = |&index: &usize| -> bool {
        let at = vec2((index % SIZE) as f32, (index / SIZE) as f32) + 0.5 - half;
        at.length() < RADIUS * half - 2.0
    };
    let error = |index: usize| 255.0 * (picture[index] - truth[index]).abs().max_element();
    let all: Vec<f32> = (0..SIZE * SIZE).filter(inside).map(error).collect();
    let mean_square = all.iter().map(|error| error * error).sum::<f32>() / all.len() as f32;
    [all.into_iter().fold(0.0, f32::max), mean_square.sqrt()]
}

/// Requires that `smooth` has a third of the mean error of one plain call to `shade`, and half its
/// largest. One sample can miss a pixel's coverage by 0.5, and the manual's eight by 0.21.
fn assert_smoother(name: &str, shade: &str, smooth: &[Vec3]) {
    let truth = draw(shade, "shade", FINE);
    let [before, after] = [&draw(shade, "shade", 1), smooth].map(|picture| errors(picture, &truth));
    println!("{name}: largest and RMS errors of {before:.1?} become {after:.1?}");
    assert!(before[0] > 30.0, "{name} has no jagged edge to begin with");
    assert!(after[0] < before[0] / 2.0 && after[1] < before[1] / 3.0, "{name}");
}

#[test]
fn several_normals_in_a_pixel_smooth_every_model() {
    for (name, shade) in MODELS {
        assert_smoother(name, shade, &draw(shade, "shade_smooth", 1));
    }
}

#[test]
fn a_lower_toony_smooths_mtoon() {
    let (_, hard) = MODELS[3];
    let widened = hard.replace("return", &format!("{} return", snippet("shading_toony")));
    assert_smoother("mtoon by its toony", hard, &draw(&widened, "shade", 1));
}
