//! Two parameters at once, differences, and plots that would hide something.

use crate::common::{Folder, Png, picture, text};
use rimlight::catalog::{self, Scalar};
use rimlight::plot::{Plot, Texture};
use rimlight::reference;

/// The headings and the rows of a plot's CSV.
fn table(words: &str) -> (String, Vec<Vec<f64>>) {
    let csv = text("csv", &format!("plot {words}"), &[]);
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    (csv.lines().next().unwrap().into(), csv.lines().skip(1).map(row).collect())
}

#[test]
fn a_heat_map_has_each_component_at_each_pair() {
    let (headings, rows) =
        table("environment_brdf --over n_dot_v,roughness --y-range 0.5:1 --samples 5");
    assert_eq!((headings.as_str(), rows.len(), rows[5][1]), ("n_dot_v,roughness,x,y", 25, 0.625));
    for row in rows {
        let wanted = reference::environment_brdf(row[0], row[1]);
        assert!((row[2] - wanted.x).abs() < 1e-6 && (row[3] - wanted.y).abs() < 1e-6, "{row:?}");
    }
}

#[test]
fn a_direction_may_run_along_either_axis_or_both() {
    for (over, angle, power) in [("normal,power", 0, 1), ("power,normal", 1, 0)] {
        for row in table(&format!("rim --over {over} --samples 7")).1 {
            let wanted = (1.0 - row[angle].to_radians().cos().max(0.0)).powf(row[power]);
            assert!((row[2] - wanted).abs() < 1e-4, "{row:?}");
        }
    }
    for row in table(
        "blinn_phong shininess=2 --over light,view --range -60:60 --y-range -60:60 --samples 5",
    )
    .1
    {
        assert!(
            (row[2] - ((row[0] + row[1]) / 2.0).to_radians().cos().powi(2)).abs() < 1e-4,
            "{row:?}"
        );
    }
}

#[test]
fn a_heat_map_has_its_second_axis_upwards_and_the_colours_of_its_bar() {
    let folder = Folder::with(&[(
        "own.wgsl",
        "fn f(a: f32, b: f32) -> f32 { return select(0.0, 1.0, a > 0.5 && b > 0.5); }",
    )]);
    let map = Png::new(&folder.make("map.png", "plot own.wgsl:f --over a,b", &[]).0);
    let (high, low) = (map.pixel(0, 600, 100), map.pixel(0, 100, 400));
    assert_eq!([map.pixel(0, 100, 100), map.pixel(0, 600, 400)], [low; 2]);
    let is_near = |a: [u8; 3], b: [u8; 3]| a.iter().zip(b).all(|(a, b)| a.abs_diff(b) < 8);
    assert!(
        high[1] > low[1] + 150
            && is_near(map.pixel(0, 708, 50), high)
            && is_near(map.pixel(0, 708, 441), low)
    );

    let mut plot = Plot::new([catalog::find("environment_brdf").unwrap()]);
    plot.over = Some("n_dot_v,roughness".into());
    assert_eq!(plot.svg().unwrap().matches("<image ").count(), 3);
}

#[test]
fn a_texture_of_two_axes_has_each_value_at_the_middle_of_its_texel() {
    let mut texture = Texture::default();
    (texture.width, texture.height, texture.over) = (4, Some(2), Some("n_dot_v,roughness".into()));
    texture.levels = Some(-0.25..=1.25);
    let baked = texture.curve(catalog::find("environment_brdf").unwrap(), &Scalar).unwrap();
    assert!(
        baked.description.contains("4 x 2 texels")
            && baked.description.contains("v from 0 at the top to 1 is roughness")
    );
    let file = Png::new(&baked.png);
    for (x, y) in [(0, 0), (3, 0), (1, 1)] {
        let wanted =
            reference::environment_brdf((f64::from(x) + 0.5) / 4.0, (f64::from(y) + 0.5) / 2.0);
        let [red, green] = wanted.to_array().map(|own| (255.0 * (own + 0.25) / 1.5).round() as u8);
        assert_eq!(file.pixel(0, x, y), [red, green, 0]);
    }
    let color = picture("bake fresnel_schlick_rgb f0=1,0.5,0 --over cos_theta,f90 --width 8");
    assert_eq!((color.info.size(), color.pixel(0, 7, 7)), ((8, 8), [255, 128, 0]));
}

#[test]
fn a_difference_is_each_function_less_the_last() {
    let words = "fresnel_schlick f0=0.04 fresnel_dielectric eta=1.5 --samples 10";
    let ((headings, gaps), (_, both)) = (table(&format!("{words} --difference")), table(words));
    assert!(headings.ends_with(",fresnel_schlick − fresnel_dielectric"), "{headings}");
    assert!(gaps.iter().zip(&both).all(|(gap, both)| (gap[1] - (both[1] - both[2])).abs() < 1e-7));
    assert!(gaps.iter().any(|gap| gap[1] < -0.01));
    assert!(
        table(&format!("{words} --difference --log-y"))
            .1
            .iter()
            .zip(&gaps)
            .all(|(size, gap)| size[1] == gap[1].abs())
    );
}

#[test]
fn swept_colours_get_a_curve_each_and_small_lobes_a_log_scale() {
    let svg = text("svg", "plot ggx --polar --sweep roughness=0.2,0.4,0.7", &[]);
    assert!(svg.contains("luminance of ggx on a log scale") && !svg.contains("green"));
    assert_eq!(svg.matches("roughness = ").count(), 3);
    assert!(!text("svg", "plot ggx --polar --sweep roughness=0.6,0.7", &[]).contains("log scale"));
    assert_eq!(table("ggx --sweep roughness=0.2,0.4,0.7").1[0].len(), 10);
}

#[test]
fn a_plot_names_its_halves_and_a_structs_values() {
    assert!(text("svg", "plot rim --precision half", &[]).contains("in halves"));
    assert!(text("svg", "plot rim --precision mixed", &[]).contains("in mixed precision"));
    let svg = text("svg", "plot shade_mtoon", &[]);
    assert!(svg.contains("shading_toony = 0.9") && !svg.contains("halves"));
    assert!(text("svg", "plot directional_light", &[]).contains("attenuation is 1"));
}

#[test]
fn an_error_is_drawn_where_there_is_no_bound() {
    let folder = Folder::with(&[("own.wgsl", "fn f(x: f32) -> f32 { return 0.3 / x; }")]);
    let file = |name: &str| {
        String::from_utf8(folder.make(name, "plot own.wgsl:f --error --samples 4", &[]).0).unwrap()
    };
    let csv = file("error.csv");
    let rows: Vec<Vec<f64>> = csv
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(|x| x.parse().unwrap()).collect())
        .collect();
    assert!(rows[0][2].is_nan() && rows[1][1] > 0.0 && rows[1][1] <= rows[1][2], "{csv}");
    assert!(file("error.svg").contains("it has no bound at some points"));
}

#[test]
fn what_two_axes_cannot_do_is_refused() {
    for (words, cause) in [
        ("plot rim --over power,power", "cannot run along both axes"),
        ("plot rim --over normal,view,power", "two axes at most"),
        ("plot rim --over normal,power --polar", "cannot be polar"),
        ("plot rim --levels 0:1", "for a heat map"),
        ("plot rim --difference", "needs two functions"),
        ("plot ggx environment_brdf --difference --over roughness", "3 components"),
        ("bake rim --height 4", "need two axes"),
        ("bake rim --over normal,power --width 5000", "from 1 to 4096"),
    ] {
        let said = String::from_utf8(
            Folder::new().attempt(&format!("{words} --output a.png"), &[]).stderr,
        )
        .unwrap();
        assert!(said.contains(cause), "{words}: {said}");
    }
}
