//! Whole files: those in tests/data/shaders, and rimlight's own.

use crate::support::{assert_gives, numbers, parameter_names, path};
use rimlight::catalog::{self, Backend, Function, Kind, Reference, Role};
use rimlight::read::{Reader, ShaderFile};
use rimlight::shaders::Language;
use std::fs;

fn open(name: &str) -> ShaderFile {
    Reader::new().open(path("tests/data/shaders").join(name)).unwrap()
}

fn function(selector: &str) -> Function {
    let (file, name) = selector.split_once(':').unwrap();
    open(file).function(name).unwrap()
}

#[test]
fn every_listed_value_holds() {
    let mut table = csv::Reader::from_path(path("tests/data/shaders/values.csv")).unwrap();
    let rows: Vec<csv::StringRecord> = table.records().map(Result::unwrap).collect();
    assert!(rows.len() >= 12);
    for row in rows {
        assert_gives(&function(&row[0]), &row[1], &numbers(&row[2]));
    }
}

#[test]
fn files_list_their_own_functions() {
    assert_eq!(open("Toon.hlsl").names(), ["Fresnel_float", "TwoTone", "Window", "MainLit"]);
    assert_eq!(open("toon.gdshader").names(), ["toon_rim", "toon_cuts", "ramped", "light"]);
    assert_eq!(open("lighting.wesl").language(), Language::Wgsl);
    assert_eq!(
        function("lighting.wesl:transmitted_cosine").doc(),
        "The root is only taken where it is defined."
    );
}

#[test]
fn what_is_missing_is_named_with_its_line() {
    let error = open("Toon.hlsl").function("MainLit").unwrap_err().to_string();
    assert!(error.contains("Toon.hlsl:32: the function `GetKeyLight` is not defined"), "{error}");
    assert!(error.contains("Lighting.hlsl, which was not found"), "{error}");
    let error = open("lighting.wesl").function("fragment").unwrap_err().to_string();
    assert!(error.contains("lighting.wesl:44: the type `Fragment` is not defined"), "{error}");
    assert!(error.contains("`package::scene` was not found"), "{error}");
}

#[test]
fn godots_light_takes_built_ins_and_gives_what_it_adds() {
    let light = function("toon.gdshader:light");
    let names =
        ["NORMAL", "LIGHT", "albedo", "LIGHT_COLOR", "ATTENUATION", "cuts", "VIEW", "rim_width"];
    assert_eq!(parameter_names(&light), names);
    assert_eq!(light.output_names()[2..4], ["result.DIFFUSE_LIGHT.z", "result.SPECULAR_LIGHT.x"]);
    assert_eq!(light.parameter("VIEW").unwrap().role, Role::View);
    let cuts = light.parameter("cuts").unwrap();
    assert_eq!(
        (cuts.kind, cuts.range.clone(), cuts.default.clone()),
        (Kind::Whole, 1.0..=8.0, Some(vec![3.0]))
    );
    let arguments =
        "NORMAL=0,0,1 LIGHT=0.8,0,0.6 VIEW=1,0,0 LIGHT_COLOR=3.1415927,0,0 ATTENUATION=0.75";
    assert_gives(&light, arguments, &[0.5, 0.0, 0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_fragment_main_gives_its_colour_and_heeds_defines() {
    let main = function("mobile.frag:main");
    assert_eq!(main.output_names(), ["result.x", "result.y", "result.z", "result.w"]);
    assert_gives(&main, "vNormal=0,0,3 vToLight=0,0,0.5", &[4.0, 4.0, 4.0, 1.0]);
    let soft = Reader::new().define("SOFT", "").open(path("tests/data/shaders/mobile.frag"));
    assert_gives(
        &soft.unwrap().function("main").unwrap(),
        "vNormal=0,0,3 vToLight=0,0,0.5",
        &[1.0; 4],
    );
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = fs::read_to_string(path("tests/data/shaders/Toon.hlsl")).unwrap();
    let windows = clean.replace('\n', "\r\n");
    let wide = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{windows}").encode_utf16().flat_map(bytes).collect()
    };
    let savings: [Vec<u8>; 5] = [
        format!("\u{feff}{windows}").into(),
        [b"/* \x83g\x83D\x81[\x83\x93 caf\xe9 */", windows.as_bytes(), b"// \xff"].concat(),
        clean.replace('\n', "\r").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ];
    let folder = tempfile::tempdir().unwrap();
    for bytes in savings {
        let path = folder.path().join("Toon.HLSL");
        fs::write(&path, bytes).unwrap();
        let file = Reader::new().open(&path).unwrap();
        assert_eq!(file.names(), open("Toon.hlsl").names());
        assert_eq!(file.function("Fresnel_float").unwrap().doc(), "A Shader Graph node.");
        assert_gives(
            &file.function("Window").unwrap(),
            "distanceSquared=25 range=10",
            &[0.87890625],
        );
        assert!(file.function("MainLit").unwrap_err().to_string().contains(":32: "));
    }
}

/// The catalog function's typical row, and some rows spread over its usual ranges.
fn rows(function: &Function) -> Vec<f32> {
    let mut rows = function.example_row();
    let mut share: f32 = 0.0;
    for parameter in (0..24).flat_map(|_| function.parameters()) {
        let (low, high) = parameter.range.clone().into_inner();
        let mut next = |_: usize| -> f32 {
            share = (share + 0.618_034 + share * share).fract();
            low + (high - low) * share
        };
        let value: Vec<f32> = parameter.columns.clone().map(&mut next).collect();
        let length = value.iter().map(|x| x * x).sum::<f32>().sqrt();
        rows.extend(value.iter().map(|x| match parameter.kind {
            Kind::Direction => x / length,
            Kind::Whole => x.round(),
            _ => *x,
        }));
    }
    rows
}

#[test]
fn our_own_files_read_back_as_the_catalog() {
    for language in Language::ALL {
        let file = Reader::new()
            .open(path(&format!("shaders/rimlight.{}", language.extension())))
            .unwrap();
        for name in file.names() {
            file.function(&name).unwrap();
        }
        for ours in catalog::all() {
            let read = file.function(&format!("rl_{}", ours.name())).unwrap();
            let rows = rows(ours);
            let results = Reference.evaluate(&read, &rows).unwrap();
            for (row, results) in rows.chunks(ours.inputs()).zip(results.chunks(ours.outputs())) {
                let bounds = ours.bounds(catalog::Target::Gpu, row).unwrap();
                let holds =
                    bounds.iter().zip(results).all(|(bound, result)| bound.contains(*result));
                assert!(
                    holds,
                    "{language}: {} {} gives {results:?}",
                    ours.name(),
                    ours.format_row(row)
                );
            }
        }
    }
}
