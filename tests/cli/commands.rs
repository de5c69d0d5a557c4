//! `list`, `shader`, `completions` and `verify`.

use crate::run::{Run, command, feed, rimlight};
use rimlight::batch::Level;
use rimlight::catalog::{self, Family};
use rimlight::gpu::Gpu;

fn without_adapter(arguments: &str) -> Run {
    let mut command = command(arguments);
    command.env_remove("WGPU_ADAPTER_NAME").env_remove("WGPU_BACKEND");
    feed(command.env("VK_ICD_FILENAMES", "absent").env("VK_DRIVER_FILES", "absent"), b"")
}

#[track_caller]
fn assert_prints(run: Run, parts: &[&str]) -> String {
    let out = run.succeeds().out;
    let words = out.split_whitespace().collect::<Vec<&str>>().join(" ");
    for part in parts {
        assert!(words.contains(part), "no {part:?} in:\n{out}");
    }
    out
}

#[test]
fn list_has_a_line_for_each_function() {
    let out = assert_prints(
        rimlight("list"),
        &["rim rim Brightens the silhouette", "ggx microfacet The", "linear Rec. 709"],
    );
    let names = out.lines().map(|line| line.split(' ').next().unwrap());
    let (only_in_shaders, names): (Vec<&str>, Vec<&str>) =
        names.partition(|&own| own == "band_pixel");
    assert!(names.into_iter().eq(catalog::all().iter().map(|function| function.name())));
    assert_eq!(only_in_shaders.len(), 1);
}

#[test]
fn the_families_make_up_the_list() {
    let own = |family: &Family| rimlight(&format!("list --family {}", family.name)).succeeds().out;
    assert_eq!(Family::all().iter().map(own).collect::<String>(), rimlight("list").succeeds().out);
    rimlight("list --family hairs").refuses("unknown family `hairs`; the nearest is `hair`");
}

#[test]
fn shader_prints_families_beside_functions() {
    let run = rimlight("shader -l wgsl --family hair,pattern lambert");
    let out = assert_prints(run, &["fn rl_kajiya_kay(", "fn rl_bayer(", "fn rl_lambert("]);
    assert!(!out.contains("rl_ggx") && !out.contains("rl_band_pixel"));
    rimlight("shader -l wgsl --family microfacets").refuses("the nearest is `microfacet`");
}

#[test]
fn band_pixel_is_printed_for_fragments_and_takes_its_derivative_as_a_parameter() {
    assert_prints(rimlight("list band_pixel"), &["in fragment shaders only", "fwidth number"]);
    for names in ["band_pixel", "band band_pixel band_pixel", "--family band"] {
        let run = rimlight(&format!("shader -l glsl --prefix my_ {names}"));
        let out =
            assert_prints(run, &["#ifdef MY_FRAGMENT", "return my_band(x, threshold, fwidth"]);
        assert_eq!(
            ["float my_band(", "float my_band_pixel("].map(|own| out.matches(own).count()),
            [1, 1]
        );
    }
    let [pixel, plain] = ["band_pixel fwidth", "band softness"]
        .map(|start| rimlight(&format!("eval {start}=0.4 x=0.55 threshold=0.5")).succeeds().out);
    assert_eq!(pixel, plain);
}

#[test]
fn list_describes_a_function() {
    let parts =
        ["normal x,y,z: a unit vector", "power number 1 to 16 2", "result.x,result.y,result.z"];
    assert_prints(rimlight("list rim_glow"), &parts);
}

#[test]
fn shader_prints_the_committed_libraries() {
    for language in ["wgsl", "glsl", "hlsl", "godot", "metal"] {
        let extension = if language == "godot" { "gdshaderinc" } else { language };
        let path = format!("{}/shaders/rimlight.{extension}", env!("CARGO_MANIFEST_DIR"));
        let printed = rimlight(&format!("shader --language {language}")).succeeds().out;
        assert!(printed == std::fs::read_to_string(path).unwrap(), "{language}");
    }
}

#[test]
fn shader_prints_a_function_with_only_what_it_calls() {
    let run = rimlight("shader -l wgsl --prefix my_ rim");
    assert!(!assert_prints(run, &["fn my_rim(", "fn my_clamped_pow("]).contains("lambert"));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_prints(rimlight(&format!("completions {shell}")), &["eval", "bounds", "samples"]);
    }
}

#[test]
fn verify_names_the_level_and_the_adapter() {
    let level = format!("SIMD: {}", Level::current());
    let adapter = Gpu::new().unwrap().adapter().split_whitespace().collect::<Vec<&str>>().join(" ");
    let parts = [&level, &adapter, "seed 7", "function scalar simd gpu", "2 passed, 0 failed"];
    assert_prints(rimlight("verify rim shade_cel --samples 200 --seed 7"), &parts);
}

#[test]
fn verify_repeats_for_a_seed() {
    let row = |seed: u64| -> String {
        let run = rimlight(&format!("verify phong --samples 50 --backend simd --seed {seed}"));
        run.succeeds().out.lines().find(|line| line.starts_with("phong")).unwrap().into()
    };
    assert_eq!(row(1), row(1));
    assert_ne!(row(1), row(2));
}

#[test]
fn without_an_adapter_only_asking_for_the_gpu_fails() {
    let parts = ["GPU: not checked: no GPU adapter", "function scalar simd bound", "1 passed"];
    assert_prints(without_adapter("verify rim --samples 100"), &parts);
    without_adapter("verify rim --backend gpu").refuses("no GPU adapter");
    without_adapter("eval srgb_to_linear x=1 --backend gpu").refuses("no GPU adapter");
    without_adapter("eval srgb_to_linear x=1 --bounds").succeeds();
}

#[test]
fn choosing_a_gpu_that_is_not_there_is_bad_input() {
    let adapter = Gpu::new().unwrap().adapter().to_owned();
    for variable in ["WGPU_ADAPTER_NAME", "WGPU_BACKEND"] {
        let run = |arguments: &str| feed(command(arguments).env(variable, "Nope"), b"");
        for arguments in ["verify rim --samples 10", "eval srgb_to_linear x=1 --backend gpu"] {
            let run = run(arguments).refuses(&format!("{variable}=\"Nope\"")).refuses(&adapter);
            assert!(!run.err.contains("mesa-vulkan-drivers") && run.out.is_empty(), "{run:?}");
        }
        run("verify rim --samples 10 --backend scalar").succeeds();
    }
}

#[test]
fn rust_is_among_the_languages_that_are_suggested() {
    rimlight("shader -l rost rim").refuses("unknown language `rost`; the nearest is `rust`");
}
