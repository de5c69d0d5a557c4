//! Curves.

use crate::common::{Folder, own_function, picture, text};
use rimlight::catalog::{self, Function};
use rimlight::plot::Plot;
use rimlight::preview::surfaces;

/// A table's header, and its columns.
fn read(table: &str) -> (Vec<String>, Vec<Vec<f64>>) {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let header: Vec<String> = reader.headers().unwrap().iter().map(String::from).collect();
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    let column = |at: usize| rows.iter().map(|row| row[at].parse().unwrap()).collect();
    let columns = (0..header.len()).map(column).collect();
    (header, columns)
}

fn table(words: &str) -> (Vec<String>, Vec<Vec<f64>>) {
    read(&text("csv", &format!("plot {words}"), &[]))
}

#[track_caller]
fn assert_follows(x: &[f64], y: &[f64], law: impl Fn(f64) -> f64) {
    for (&x, &y) in x.iter().zip(y) {
        assert!((y - law(x)).abs() < 1e-5, "{y} at {x}, not {}", law(x));
    }
}

/// The points of each line of this colour in an SVG file.
fn lines(svg: &str, color: &str) -> Vec<Vec<(f64, f64)>> {
    let point = |pair: &str| -> (f64, f64) {
        let (x, y) = pair.split_once(',').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    };
    let own = svg.lines().filter(|line| line.starts_with("<polyline") && line.contains(color));
    let points = own.map(|line| line.rsplit('"').nth(1).unwrap());
    points.map(|points| points.split_whitespace().map(point).collect()).collect()
}

const BLUE: &str = "#0072B2";

#[test]
fn every_function_has_a_curve_that_goes_somewhere() {
    let own = own_function();
    for function in catalog::all().iter().chain(surfaces()).chain([&own]) {
        let plot = Plot::new([function]);
        let (_, columns) = read(&plot.csv().unwrap());
        assert!(columns.iter().flatten().all(|x| x.is_finite()), "{}", function.name());
        let heights = lines(&plot.svg().unwrap(), BLUE).into_iter().flatten().map(|(_, y)| y);
        assert!(heights.count() > 3, "{} has no curve", function.name());
        let moves = |column: &Vec<f64>| column.iter().any(|y| (y - column[0]).abs() > 0.05);
        assert!(columns[1..].iter().any(moves), "{} is flat", function.name());
    }
}

#[test]
fn a_sweep_runs_over_the_angle_in_degrees() {
    let (header, columns) = table("rim --sweep power=1,4");
    assert_eq!(header, ["angle between normal and view (degrees)", "power = 1", "power = 4"]);
    assert_eq!((columns[0][0], columns[0][1000]), (0.0, 90.0));
    assert_follows(&columns[0], &columns[1], |x| 1.0 - x.to_radians().cos());
    assert_follows(&columns[0], &columns[2], |x| (1.0 - x.to_radians().cos()).powi(4));
}

#[test]
fn pairs_go_to_the_functions_before_them() {
    let words = "attenuation_godot3 attenuation_inverse_square range=4 attenuation_godot3 range=8";
    let (header, columns) = table(&format!("{words} --range 1:3"));
    assert_eq!(header[1], "attenuation_godot3, range = 4");
    assert_follows(&columns[0], &columns[1], |d| 1.0 - d / 4.0);
    assert_follows(&columns[0], &columns[2], |d| 1.0 / (d * d));
    assert_follows(&columns[0], &columns[3], |d| 1.0 - d / 8.0);
}

#[test]
fn the_axis_can_be_chosen() {
    let (_, columns) = table("pow base=0.5 --over exponent --range 0.1:10 --log-x --samples 3");
    assert_eq!(columns[0], [0.1, 1.0, 10.0]);
    assert_follows(&columns[0], &columns[1], |x| 0.5_f64.powf(x));

    let (header, columns) = table("point_light --over surface.z --range -5:-1");
    assert_eq!(header[7], "attenuation");
    assert_follows(&columns[0], &columns[7], |z| 1.0 / (z * z));

    let (_, columns) = table("fresnel_schlick f0=0");
    assert_follows(&columns[0], &columns[1], |x| (1.0 - x.to_radians().cos()).powi(5));
}

#[test]
fn a_lobe_points_along_the_mirror_direction() {
    let (_, columns) = table("phong shininess=4 --polar");
    assert_follows(&columns[0], &columns[1], |x| (x - 45.0).to_radians().cos().max(0.0).powi(4));

    let lobe = lines(&text("svg", "plot phong --polar", &[]), BLUE).concat();
    let offsets = lobe.iter().map(|(x, y)| (x - lobe[0].0, lobe[0].1 - y));
    let (right, up) = offsets.max_by(|a, b| a.0.hypot(a.1).total_cmp(&b.0.hypot(b.1))).unwrap();
    assert!((right.atan2(up).to_degrees() - 45.0).abs() < 0.5, "{right}, {up}");
}

#[test]
fn log_axes_make_a_power_law_straight() {
    let words = "plot attenuation_inverse_square --range 0.1:10 --log-x --log-y";
    let curve = lines(&text("svg", words, &[]), BLUE).concat();
    let (first, last) = (curve[0], curve[curve.len() - 1]);
    assert!(curve.len() > 2 && last.1 > first.1);
    for (x, y) in curve {
        let straight = first.1 + (x - first.0) * (last.1 - first.1) / (last.0 - first.0);
        assert!((y - straight).abs() <= 2.0, "{y} at {x}");
    }
}

#[test]
fn only_a_falloffs_pole_is_cut_off() {
    assert!(!text("svg", "plot attenuation_inverse_square", &[]).contains("\n10000\n"));
    let lobe = "plot blinn_phong_threejs f0=1 shininess=2000 --range -25:-10";
    assert!(text("svg", lobe, &[]).contains("\n80\n"));
}

#[test]
fn each_back_ends_error_lies_under_its_bound() {
    for backend in ["scalar", "simd", "gpu"] {
        let (header, columns) = table(&format!("blinn_phong --error --backend {backend}"));
        assert_eq!(header[1..], [format!("{backend} error"), "derived bound".into()]);
        assert!(columns[1].iter().any(|&error| error > 0.0));
        assert!(columns[1].iter().zip(&columns[2]).all(|(error, bound)| error <= bound));
    }
    let own: Function = own_function();
    let mut plot = Plot::new([&own]);
    plot.error = true;
    assert!(plot.svg().unwrap_err().to_string().contains("`velvet` has no reference"));
}

#[test]
fn the_legend_is_above_the_curves() {
    let svg = text("svg", "plot linearstep --sweep edge0=0,0.1,0.2,0.3,0.4,0.5,0.6", &[]);
    // The first line of the last curve's colour is its swatch, in the legend's last row.
    let swatch = lines(&svg, "#000000")[0][0].1;
    assert!(lines(&svg, BLUE)[1..].concat().iter().all(|&(_, y)| y > swatch));
}

#[test]
fn a_curve_on_top_of_another_is_dashed() {
    let pieces = |words: &str| lines(&text("svg", words, &[]), "#D55E00").len();
    assert!(pieces("plot spot_gltf spot_bevy") > 20);
    assert!(pieces("plot spot_gltf spot_godot") <= 3);
}

#[test]
fn a_strip_shows_the_shade_in_srgb() {
    let png = picture("plot posterize steps=2 --size 400x300");
    assert_eq!(png.info.size(), (400, 300));
    let rows =
        (0..300).filter(|&y| png.pixel(0, 120, y) == [0; 3] && png.pixel(0, 320, y) == [188; 3]);
    assert!(rows.count() >= 10);
    assert!(text("svg", "plot posterize steps=2", &[]).contains("#bcbcbc"));
    assert!(!text("svg", "plot pulse", &[]).contains("linearGradient"));
}

#[test]
fn titles_and_labels_stay_text() {
    let label = "=1+1,\"<b>\"\n\u{1}&";
    let mut more = vec!["--label", label];
    more.extend(
        ["--title", "--subtitle", "--x-label", "--y-label"].iter().flat_map(|&o| [o, label]),
    );
    let svg = text("svg", "plot rim lambert", &more);
    assert_eq!(svg.matches("=1+1,&quot;&lt;b&gt;&quot;  &amp;").count(), 5);
    let (header, _) = read(&text("csv", "plot rim lambert", &more));
    assert_eq!(header, [format!("'{label}"), format!("'{label}"), "lambert".into()]);
}

#[test]
fn a_default_plot_names_its_result_and_cuts_no_words_off() {
    for function in catalog::all().iter().chain(surfaces()) {
        let svg = Plot::new([function]).svg().unwrap();
        assert!(!svg.contains("\nresult\n") && !svg.contains('…'), "{}", function.name());
    }
    assert!(text("svg", "plot attenuation_urp attenuation_godot", &[]).contains("\nattenuation\n"));
    assert!(text("svg", "plot attenuation_godot", &[]).contains("range = 10, decay = 1"));

    let words: Vec<String> = (0..40).map(|number| format!("word{number}")).collect();
    let svg = text("svg", "plot rim", &["--subtitle", &words.join(" ")]);
    assert!(svg.split_whitespace().filter(|word| word.starts_with("word")).eq(&words));
}

#[test]
fn a_lamp_shows_how_much_light_arrives() {
    let svg = text("svg", "plot point_light", &[]);
    assert!(svg.contains("color × attenuation") && svg.contains("surface = (x, 0, −2)"));
    assert!(!svg.contains("direction"));
    // The one curve peaks in the middle, under the bulb.
    let curve = lines(&svg, BLUE).into_iter().max_by_key(Vec::len).unwrap();
    let peak = curve.iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    assert!((2.0 * peak.0 - curve[0].0 - curve[curve.len() - 1].0).abs() < 12.0, "{peak:?}");
}

#[test]
fn a_falloff_takes_an_intensity() {
    let (header, columns) = table("attenuation_inverse_square --sweep intensity=1,3 --range 1:4");
    assert_eq!(header[1..], ["intensity = 1", "intensity = 3"]);
    assert_follows(&columns[0], &columns[2], |d| 3.0 / (d * d));

    let (_, columns) =
        table("attenuation_godot3 intensity=2 range=4 attenuation_godot3 --range 1:3");
    assert_follows(&columns[0], &columns[1], |d| 2.0 * (1.0 - d / 4.0));
    assert_follows(&columns[0], &columns[2], |d| 1.0 - d / 10.0);

    for (words, cause) in [
        ("rim intensity=2", "intensity"),
        ("attenuation_urp intensity=1,2", "`intensity` takes a finite number"),
        ("attenuation_urp intensity=1 intensity=2", "given twice"),
        ("attenuation_urp intensity", "intensity"),
        ("attenuation_urp --sweep intensity=bright", "\"bright\" is not a number"),
    ] {
        let output = Folder::new().attempt(&format!("plot {words} --output -"), &[]);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains(cause), "{words}: {said}");
    }
}

#[test]
fn a_dash_is_the_csv_on_standard_output() {
    let folder = Folder::new();
    let output = folder.attempt("plot rim --sweep power=1,4 --output -", &[]);
    assert!(output.status.success() && !folder.path("-").exists());
    assert_eq!(output.stdout, text("csv", "plot rim --sweep power=1,4", &[]).as_bytes());
}
