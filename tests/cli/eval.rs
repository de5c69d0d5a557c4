//! What `eval` prints.

use crate::run::{BACKENDS, eval, rimlight};
use rimlight::catalog::{self, Backend, Reference, Target};

#[test]
fn prints_a_header_and_the_digits_of_its_type() {
    let out = |arguments: &str| rimlight(&format!("eval {arguments}")).succeeds().out;
    assert_eq!(out("rim normal=0,0,1 view=1,0,0 power=3"), "result\n1\n");
    assert_eq!(out("safe_normalize vector=0,-2,0"), "result.x,result.y,result.z\n0,-1,0\n");
    let identity = "ramp_constant color=0.1,1e-20,3e30 next=0,0,0 end=1 x=0";
    assert!(out(identity).contains("\n0.10000000149011612,9.999999682655225e-21,"));
    for backend in ["scalar", "simd", "gpu"] {
        assert!(out(&format!("{identity} --backend {backend}")).ends_with("\n0.1,1e-20,3e30\n"));
    }
}

#[test]
fn arguments_and_defaults_complete_each_row() {
    let falloff = |arguments: &str| -> Vec<f64> {
        eval(&format!("attenuation_godot {arguments}"), "distance\n2\n4\n").succeeds().numbers()
    };
    assert_eq!(falloff("range=1e12"), [0.5, 0.25]);
    assert_eq!(falloff("range=1e12 decay=2"), [0.25, 0.0625]);
    assert_eq!(eval("srgb_to_linear", "x\n").succeeds().out, "result\n");
}

#[test]
fn every_function_takes_its_arguments_and_its_columns() {
    for function in catalog::all() {
        let (name, row) = (function.name(), function.example_row());
        let direct = rimlight(&format!("eval {name} {}", function.format_row(&row))).succeeds();
        assert_eq!(direct.header(), function.output_names().join(","));
        assert_eq!(direct.numbers::<f64>(), Reference.evaluate(function, &row).unwrap());

        let columns = function.parameters().iter().flat_map(|own| own.column_names());
        let columns = columns.collect::<Vec<String>>().join(",");
        let cells = row.iter().map(f32::to_string).collect::<Vec<String>>().join(",");
        let (results, values) = direct.out.split_once('\n').unwrap();
        let table =
            format!("{columns},{}\n{cells},{values}", results.replace("result", "expected"));
        assert_eq!(eval(name, table).ends(0, "1 of 1 rows match").out, direct.out);
    }
}

#[test]
fn bounds_are_those_of_the_back_end_s_target() {
    let (halfway, row) = (catalog::find("halfway").unwrap(), [0.6, 0.0, 0.8, 0.0, 0.28, 0.96]);
    let bounds = |target: Target| halfway.bounds(target, &row).unwrap();
    assert_ne!(bounds(Target::Cpu), bounds(Target::Gpu));
    let targets = [Target::Gpu, Target::Cpu, Target::Cpu, Target::Gpu];
    for (backend, target) in BACKENDS.into_iter().zip(targets) {
        // This is the form in which a failed check prints its input.
        let line =
            format!("eval halfway {} --backend {backend} --bounds", halfway.format_row(&row));
        let run = rimlight(&line).succeeds();
        assert_eq!(
            run.header(),
            "result.x,result.y,result.z,result.x.low,result.x.high,result.y.low,result.y.high,\
             result.z.low,result.z.high"
        );
        let numbers: Vec<f32> = run.numbers();
        let ends: Vec<f32> = bounds(target).iter().flat_map(|own| [own.low, own.high]).collect();
        assert_eq!(numbers[3..], ends);
        assert!(bounds(target).iter().zip(numbers).all(|(own, x)| own.contains(x.into())));
    }
}

#[test]
fn a_row_with_no_bound_says_why_and_keeps_its_place() {
    let run = eval("srgb_to_linear --bounds", "x\n0\ninf\n0\n");
    let run = run.ends(1, "line 3: there is no bound: an argument is not finite");
    let rows: Vec<&str> = run.out.lines().collect();
    assert_eq!((rows.len(), rows[0]), (4, "result,result.low,result.high"));
    assert!(rows[2].ends_with(",,") && rows[1] == rows[3], "{rows:?}");
    rimlight("eval lambert normal=3e38,0,0 light=3e38,0,0 --bounds").ends(1, "may overflow");
}

#[test]
fn no_function_panics_on_nan_or_infinity() {
    for function in catalog::all() {
        let columns = function.parameters().iter().flat_map(|own| own.column_names());
        let mut table = columns.collect::<Vec<String>>().join(",");
        // An integer's column refuses them.
        let floats = function.parameters().iter().filter(|own| own.integers().is_none());
        let floats: Vec<usize> = floats.flat_map(|own| own.columns.clone()).collect();
        table += &format!(
            "\n{}",
            Vec::from_iter(function.example_row().iter().map(f32::to_string)).join(",")
        );
        for odd in ["nan", "inf", "-inf", "-nan(ind)"] {
            for &at in &floats {
                let mut row: Vec<String> =
                    function.example_row().iter().map(f32::to_string).collect();
                row[at] = odd.into();
                table += &format!("\n{}", row.join(","));
            }
        }
        // A GPU takes long to start, and cannot panic in a formula.
        let backends = if function.name() == "rim" { &BACKENDS[..] } else { &BACKENDS[..3] };
        for backend in backends {
            let run = eval(&format!("{} --backend {backend}", function.name()), &table).succeeds();
            assert_eq!(run.numbers::<f64>().len(), (1 + 4 * floats.len()) * function.outputs());
        }
    }
}
