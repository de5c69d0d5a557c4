//! Functions from shader files, in the commands that take a function's name.

use crate::run::{BACKENDS, Run, command, feed};
use std::fs;

pub const SHADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/shaders");

/// Runs among the sample shaders.
pub fn on_samples(arguments: &str) -> Run {
    feed(command(arguments).current_dir(SHADERS), b"")
}

/// Runs in a new folder that has these files.
pub fn in_folder(files: &[(&str, &str)], arguments: &str) -> Run {
    Folder::with(files).run(arguments)
}

/// A temporary folder to run in.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn run(&self, arguments: &str) -> Run {
        feed(command(arguments).current_dir(&self.0), b"")
    }
}

#[test]
fn every_listed_value_holds_on_every_back_end() {
    let table = csv::Reader::from_path(format!("{SHADERS}/values.csv")).unwrap();
    let rows: Vec<csv::StringRecord> = table.into_records().map(Result::unwrap).collect();
    assert!(rows.len() >= 12);
    for (row, backend) in rows.iter().flat_map(|row| BACKENDS.map(|backend| (row, backend))) {
        let run =
            on_samples(&format!("eval {} {} --backend {backend}", &row[0], &row[1])).succeeds();
        let expected: Vec<f64> = row[2].split(',').map(|number| number.parse().unwrap()).collect();
        let results: Vec<f64> = run.numbers();
        let near =
            results.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= 1e-5 * b.abs().max(1.0));
        assert!(near && results.len() == expected.len(), "{row:?} on {backend}: {results:?}");
    }
}

#[test]
fn list_shows_a_files_functions_and_one_functions_parameters() {
    let out = on_samples("list Toon.hlsl").succeeds().out;
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(
        lines[0],
        "Fresnel_float               (Normal, ViewDir, Power) A Shader Graph node"
    );
    assert!(lines.len() == 4 && lines[3].contains("unreadable: Toon.hlsl:32: "), "{out}");

    let role = |more: &str| -> String {
        let out = on_samples(&format!("list Toon.hlsl:Fresnel_float {more}")).succeeds().out;
        out.lines()
            .find_map(|line| line.strip_prefix("ViewDir"))
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .into()
    };
    assert_eq!([role(""), role("--role ViewDir=light")], ["view", "light"]);
    on_samples("list Toon.hlsl:Fresnel_float --role Power=light").refuses("cannot be a light");
    on_samples("list Toon.hlsl:Fresnel_float --role Viewdir=light").refuses("`ViewDir`");
}

#[test]
fn defines_languages_and_overloads_are_chosen() {
    let text = "float f(float x) { return x * SCALE; }\nfloat f(vec2 x) { return x.y; }";
    let eval = |arguments: &str| in_folder(&[("a.txt", text)], &format!("eval {arguments}"));
    assert_eq!(eval("a.txt:f@1 x=2 --read-as glsl -D SCALE=3").succeeds().numbers::<f64>(), [6.0]);
    assert_eq!(eval("a.txt:f@2 x=2,5 --read-as glsl").succeeds().numbers::<f64>(), [5.0]);
    eval("a.txt:f x=2 --read-as glsl").refuses("choose one of `f@1`, `f@2`");
    eval("a.txt x=2 --read-as glsl").refuses("name a function, as in a.txt:NAME; it has f@1, f@2");
    eval("a.txt:f@1 x=2").refuses("the ending does not tell the language");
}

#[test]
fn pictures_take_a_function_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let made = |arguments: &str, name: &str| -> Vec<u8> {
        let path = folder.path().join(name);
        on_samples(&format!("{arguments} --output {}", path.display())).succeeds();
        fs::read(path).unwrap()
    };
    let curve = String::from_utf8(made("plot toon.gdshader:toon_cuts cuts=2 --samples 5", "a.csv"))
        .unwrap();
    let results: Vec<&str> =
        curve.lines().skip(1).filter_map(|line| line.rsplit(',').next()).collect();
    assert_eq!(results, ["1.0", "1.0", "1.0", "0.5", "0.0"], "{curve}");
    assert_eq!(
        made("preview mobile.frag:wrapped --size 32", "a.png"),
        made("preview half_lambert --size 32", "b.png")
    );
    assert!(made("bake toon.gdshader:toon_cuts", "c.png").starts_with(b"\x89PNG"));
    assert!(
        String::from_utf8(made("playground toon.gdshader:light", "a.html"))
            .unwrap()
            .contains("toon_rim")
    );
    assert_ne!(
        made("plot mobile.frag:schlick --error --precision half", "b.csv"),
        made("plot mobile.frag:schlick --error", "c.csv")
    );
}

#[test]
fn half_precision_rounds_and_overflows_on_every_back_end_but_the_reference() {
    for backend in BACKENDS {
        let eval = |at: &str| {
            on_samples(&format!(
                "eval mobile.frag:lamp toLight={at} --precision half --backend {backend}"
            ))
        };
        let (third, far): (f64, f64) = (
            eval("1,1,1").numbers()[0],
            eval("300,0,0").ends(0, "an overflow in dot").numbers()[0],
        );
        assert_eq!(
            [(third - 1.0 / 3.0).abs() > 1e-5, far == 0.0],
            [backend != "reference"; 2],
            "{backend}"
        );
    }
    let [result, low, high] =
        on_samples("eval mobile.frag:lamp toLight=1,1,1 --precision half --bounds")
            .succeeds()
            .numbers::<f64>()[..]
    else {
        panic!("a result has two bounds")
    };
    assert!(low < result && result < high && (1e-4..1e-2).contains(&(high - low)));
}

#[test]
fn built_ins_of_literals_alone_run_on_the_gpu() {
    let files = [(
        "a.glsl",
        "float f(float x) { return x * mix(1.0, 3.0, 0.5) + smoothstep(-1.0, 1.0, 0.0); }",
    )];
    assert_eq!(
        in_folder(&files, "eval a.glsl:f x=1 --backend gpu").succeeds().numbers::<f32>(),
        [2.5]
    );
}

#[test]
fn a_smoothsteps_bound_holds_what_an_h100_gives_in_half_precision() {
    let files = [("a.glsl", "float f(float a, float b, float x) { return smoothstep(a, b, x); }")];
    let run = in_folder(
        &files,
        "eval a.glsl:f a=-55392 b=-0.8144531 x=-0.40625 --precision half --bounds",
    );
    assert!(run.succeeds().numbers::<f32>()[2] >= 1.0009766);
}

#[test]
fn a_cosines_bound_holds_what_an_h100_gives_past_half_a_turn() {
    let files = [("a.glsl", "float f(float x) { return cos(x); }")];
    let run = in_folder(&files, "eval a.glsl:f x=45 --precision half --bounds");
    assert!(run.succeeds().numbers::<f32>()[1] <= 0.5136);
}

#[test]
fn there_is_no_bound_where_taking_a_factor_out_overflows_as_on_an_h100() {
    let files = [("a.glsl", "float f(float a, float b, float x) { return a * x - b * x; }")];
    let eval = |a: &str| {
        in_folder(&files, &format!("eval a.glsl:f a={a} b=32992 x=0.004 --precision half --bounds"))
    };
    eval("-55744").ends(1, "may overflow if a compiler regroups it");
    eval("-5574").succeeds();
}

#[test]
fn vectors_of_two_and_four_need_all_their_components() {
    let shader = "fn scaled(p: vec4f, q: vec2f) -> vec4f { return p * q.y; }";
    let eval = |arguments: &str, table: &str| {
        in_folder(
            &[("a.wgsl", shader), ("a.csv", table)],
            &format!("eval a.wgsl:scaled {arguments}"),
        )
    };
    eval("", "").refuses("write p=X,Y,Z,W q=X,Y\n");

    let on_table = |table: &str| eval("q=0,2 --input a.csv", table);
    let channels = on_table("p.a,p.r,p.g,p.b\n4,1,2,3\n").succeeds();
    assert_eq!(channels.numbers::<f32>(), [2.0, 4.0, 6.0, 8.0]);
    on_table("p.x,p.y,p.z\n1,2,3\n").refuses("there is a column `p.x`, but no `p.w`");
    on_table("p.w\n4\n").refuses("there is a column `p.w`, but no `p.x`");
    on_table("p.x,p.y,p.z,p.w,expected.x,expected.y,expected.z\n1,2,3,4,2,4,6\n")
        .refuses("there is a column `expected.x`, but no `expected.w`");
}

#[test]
fn the_manuals_boat_floats_on_its_water() {
    let (_, water) =
        include_str!("../../docs/scene.md").split_once("Godot has no uniform").unwrap();
    let block = |language: &str| {
        water.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
    };
    let folder = Folder::with(&[
        ("rimlight.gdshaderinc", rimlight::shaders::GODOT),
        ("water.gdshader", block("glsl")),
        ("boat.csv", block("csv")),
    ]);
    let words: Vec<&str> =
        block("sh").split_whitespace().skip(1).filter(|own| *own != "\\").collect();
    folder.run(&words.join(" ")).ends(0, "1 of 1 rows match");
    folder
        .run(&words.join(" ").replace("speeds_0=5.6", "speeds_0=5.7"))
        .ends(1, "mismatch in 1 of 1 rows");
}
