//! The shader files, run by other people's compilers and engines. docs/engines.md has the outline.
//!
//! The tools are found on the `PATH`, and every file is embedded, so the test binary can be copied
//! to a machine with a GPU. `RIMLIGHT_SAMPLES` sets the number of samples for each function.

mod buffers;
mod examples;
mod files;
mod fullscreen;
#[path = "../data/game.rs"]
mod game;
mod gles;
mod godot_built_ins;
mod harness;
mod hosts;
mod matching;
mod metal;
mod mixed;
mod pixel_band;
mod ports;
#[cfg(feature = "plot")]
mod previews;
mod random;
mod shader_graph;
mod smooth_edges;
mod suite;
mod tools;
mod unity;
mod vulkan;
mod water;

#[path = "../../examples/wgpu_cel/draw.rs"]
mod draw;
#[path = "../../examples/wgpu_cel/scene.rs"]
mod scene;

/// The tests of `suite`, for each compiler.
macro_rules! conformance {
    ($($(#[$attribute:meta])* $name:ident: $compiler:expr, [$($extra:ident),*];)*) => {$(
        conformance! {
            @module [$(#[$attribute])*] $name, $compiler,
            defaults a_planted_mistake_fails subsets_beside_the_library no_prefix awkward_names
            the_whole_language $($extra)*
        }
    )*};
    (@module $attributes:tt $name:ident, $compiler:expr, $($test:ident)*) => {
        mod $name {
            use super::*;
            $(conformance! { @test $attributes $test, $compiler })*
        }
    };
    (@test [$($attribute:tt)*] $test:ident, $compiler:expr) => {
        #[test]
        $($attribute)*
        fn $test() {
            suite::$test(&$compiler);
        }
    };
}

conformance! {
    wgsl: vulkan::WGSL, [a_games_math];
    glsl: vulkan::GLSL, [a_games_math];
    hlsl: vulkan::HLSL, [a_games_math, shader_graph_wrappers, shader_graph_half_wrappers];
    metal_as_cpp: metal::CLANG, [a_games_math];
    metal_with_fast_math: metal::FAST_MATH, [];
    #[ignore = "run by tests/engines/hosts/run"]
    wesl: hosts::WESL, [every_function];
    #[ignore = "run by tests/engines/hosts/run"]
    slang: hosts::SLANG, [every_function, a_games_math, shader_graph_wrappers];
    #[ignore = "run by tests/engines/hosts/run"]
    webgpu: hosts::WEBGPU, [every_function, a_games_math];
    #[ignore = "run by tests/engines/hosts/run"]
    webgl1: hosts::WEBGL1, [every_function, pixel_band];
    #[ignore = "run by tests/engines/hosts/run"]
    webgl2: hosts::WEBGL2, [every_function, a_games_math, pixel_band];
    #[ignore = "run by tests/engines/hosts/run"]
    godot_forward: hosts::GODOT_FORWARD, [every_function, a_games_math, pixel_band];
    #[ignore = "run by tests/engines/hosts/run"]
    godot_compatibility: hosts::GODOT_COMPATIBILITY, [every_function, pixel_band];
}

#[test]
fn every_function_in_wgsl_glsl_and_hlsl() {
    suite::every_function_on_each(&[&vulkan::WGSL, &vulkan::GLSL, &vulkan::HLSL]);
}

#[test]
fn every_function_in_metal_as_cpp_and_with_fast_math() {
    suite::every_function_on_each(&[&metal::CLANG, &metal::FAST_MATH]);
}
