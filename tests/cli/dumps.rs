//! Dumps as people have them: rounded, under a debugger's names, and with an engine's mistakes.

use crate::run::{BACKENDS, eval, rimlight};
use rimlight::glam::DVec3;
use rimlight::reference;

/// A thousand right rims, with this many decimals.
fn rounded_rims(decimals: usize) -> String {
    let row = |index: u32| -> String {
        let turn = f64::from(index);
        let normal = DVec3::new(turn.sin(), (1.7 * turn).cos(), 0.7).normalize();
        let numbers = [normal.x, normal.y, normal.z, reference::rim(normal, DVec3::Z, 3.0)];
        numbers.map(|number| format!("{number:.decimals$}")).join(",") + "\n"
    };
    "normal.x,normal.y,normal.z,expected\n".to_owned() + &(0..1000).map(row).collect::<String>()
}

const RIM: &str = "rim view=0,0,1 power=3";

#[test]
fn a_rounded_dump_passes_with_the_tolerance_that_is_suggested() {
    for (decimals, tolerance) in [(5, "1e-5"), (4, "1e-4")] {
        let table = rounded_rims(decimals);
        eval(RIM, &table).ends(1, &format!("are rounded, pass --tolerance {tolerance}\n"));
        for backend in BACKENDS {
            let run = eval(&format!("{RIM} --tolerance {tolerance} --backend {backend}"), &table);
            assert_eq!(run.ends(0, "1000 of 1000 rows match").err.lines().count(), 1);
        }
    }
    let one_wrong = rounded_rims(5) + "0,0,1,0.5\n";
    eval(RIM, &one_wrong).ends(1, "pass --tolerance 1e-5");
    eval(&format!("{RIM} --tolerance 1e-5"), one_wrong).ends(1, "mismatch in 1 of 1001 rows");
}

#[test]
fn no_tolerance_is_suggested_for_a_real_difference() {
    for run in [
        eval("rim view=0,0,1 power=2", rounded_rims(5)),
        eval(&format!("{RIM} --tolerance 1e-7"), rounded_rims(5)),
        eval("attenuation_gltf range=100", "distance,expected\n90,0.0000146\n"),
        eval("pow exponent=1", "base,expected\n1,nan\n"),
    ] {
        assert!(!run.ends(1, "mismatch in").err.contains("--tolerance"));
    }
}

#[test]
fn a_tolerance_is_one_number_with_something_to_apply_to() {
    let both = "base,exponent,expected,tolerance\n2,2,4.5,0\n";
    eval("pow --tolerance 1", both).refuses("the tolerance is given twice");
    eval("pow --tolerance 1 --ignore tolerance", both).succeeds();
    eval("pow --tolerance 1", "base,exponent\n2,2\n").refuses("but no column `expected`");
    for bad in ["-1", "nan", "inf", "small"] {
        eval(&format!("pow --tolerance {bad}"), both).ends(2, "a finite number that is 0 or more");
    }
}

/// In the form that RenderDoc's mesh viewer exports, with the end of a triangle strip.
const MESH: &str = "\
VTX, IDX, SV_Position.x, SV_Position.y, SV_Position.z, SV_Position.w, in_NORMAL0.x, in_NORMAL0.y, \
in_NORMAL0.z, in_NORMAL0.w, NORMAL.x, NORMAL.y, NORMAL.z, COLOR1.x, COLOR1.y, COLOR1.z, COLOR1.w\r
0, 12, -0.25,  1.125,  0.10,  4.00,  0.57735,  0.57735,  0.57735,  0.00,  1.00,  0.00,  0.00,  0.0755,  0.00,  0.00,  1.00\r
1, 13,  0.25,  1.125,  0.10,  4.00, -0.60,  4.37114E-08,  0.80,  0.00,  1.00,  0.00,  0.00,  0.008,  0.00,  0.00,  1.00\r
2, --,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart,  Restart\r
3, 14,  NaN, ---,  0.10,  4.00,  1.00,  0.00,  0.00,  0.00,  1.00,  0.00,  0.00,  1.00,  0.00,  0.00,  1.00\r
";

const MAPS: &str = "--map normal=in_NORMAL0 --map expected=COLOR1.x --tolerance 1e-5";

#[test]
fn a_renderdoc_export_works_unedited() {
    let summary = "3 of 3 rows match";
    let run = eval(&format!("{RIM} {MAPS} --ignore *"), MESH).ends(0, summary);
    assert_eq!((run.err.lines().count(), run.numbers::<f64>()[2]), (1, 1.0));
    let annotated = MESH.replace("\r", ", note\r");
    eval(&format!("{RIM} {MAPS} --ignore *"), annotated).ends(0, summary);
    let by_name = "VTX IDX SV_Position in_NORMAL0 NORMAL COLOR1".replace(' ', " --ignore ");
    eval(&format!("{RIM} {MAPS} --ignore {by_name}"), MESH).ends(0, summary);
    eval(&format!("rim view=0,0,1 power=2 {MAPS} --ignore *"), MESH)
        .ends(1, "mismatch in 2 of 3 rows");

    let components = "--map normal.r=COLOR1.w --map normal.y=color1_y --map normal.z=COLOR1.z";
    let run = eval(&format!("lambert light=1,0,0 {components} --ignore *"), MESH);
    assert_eq!(run.succeeds().out, "result\n1\n1\n1\n");
    let whole = "--map vector=_output.n --map expected=_output.unit --map tolerance=slack";
    let table = "_output.n.x,_output.n.y,_output.n.z,_output.unit.r,_output.unit.g,_output.unit.b,\
                 slack\n0,2,0,0,1,0,0\n";
    eval(&format!("safe_normalize {whole}"), table).ends(0, "1 of 1 rows match");
}

#[test]
fn all_unknown_columns_are_named_at_once() {
    let run =
        eval(&format!("{RIM} {MAPS}"), MESH).refuses("line 1: unknown columns `VTX`, `IDX`, ");
    let run =
        run.refuses("`NORMAL.z`, `COLOR1.y`, `COLOR1.z`, `COLOR1.w`. ").refuses("--ignore '*'");
    assert!(!run.err.contains("nearest"), "{}", run.err);
    eval("pow", "frame,base,exponnt\n1,2,3\n")
        .refuses("unknown columns `frame`, `exponnt` (the nearest is `exponent`). ");
}

#[test]
fn ignoring_all_others_does_not_hide_a_slip() {
    eval("pow --ignore *", "frame,,base,exponent,expectd\n1,1,2,2,5\n")
        .ends(0, "the column `expectd` is passed over; the nearest is `expected`");
    eval("pow --ignore *", "frame,base\n1,2\n").refuses("no value for `exponent`");
    eval("pow base=1 exponent=1 --ignore *", "frame\n1\n").refuses("no header names");
}

#[test]
fn a_bad_map_is_refused() {
    for (maps, message) in [
        ("--map normal", "--map: write NAME=COLUMN"),
        ("--map normal=", "--map: write NAME=COLUMN"),
        ("--map nromal=NORMAL", "--map: unknown name `nromal`; the nearest is `normal`"),
        ("--map normal=in_NORMAL1", "unknown column `in_NORMAL1.x`; the nearest is `in_NORMAL0.x`"),
        ("--map expected=COLOR1", "--map: unknown column `COLOR1`; the nearest is `COLOR1."),
        ("--map normal=NORMAL --map normal.x=VTX", "--map: `normal.x` is given twice"),
        ("--map expected=VTX --map tolerance=VTX", "the column `VTX` is given two meanings"),
        ("--map power=VTX", "`power` is given twice: as an argument and as a column"),
        ("--map expected=SV_Position.y", "line 5: column `SV_Position.y`: \"---\" is not a number"),
    ] {
        let run = eval(&format!("{RIM} {maps} --ignore *"), MESH);
        run.ends(2, message);
    }
}

#[test]
fn a_direction_that_is_no_unit_vector_is_warned_of_once() {
    let table = "view.x,view.y,view.z,expected\n0,0,1,0\n6,0,8,0\n0,0,2,0\n";
    let run = eval("rim normal=0,0,1 power=3", table).ends(0, "3 of 3 rows match");
    let warning = "warning: `view` is not a unit vector, first on line 3: its length is 10.0\n";
    assert!(run.err.starts_with(warning) && run.err.lines().count() == 2, "{}", run.err);

    rimlight("eval lambert normal=0,0,0.98 light=0,0,0")
        .ends(0, "`normal` is not a unit vector: its length is 0.98")
        .ends(0, "`light` is not a unit vector: its length is 0.0");
    assert_eq!(
        rimlight("eval offset_normal normal=.577,.577,.577 offset=0,0,9").succeeds().err,
        ""
    );
}

#[test]
fn rows_above_the_header_are_refused() {
    for (arguments, table, lines) in [
        ("pow", "1,2\nbase,exponent\n3,4\n", (1, 2)),
        ("pow", "Title\n\n0,5;2;7\n1;2\nbase;exponent\n3;4\n", (3, 5)),
        ("pow", "1,2\nTitle\nbase\texponent\n3\t4\n", (1, 3)),
        ("srgb_to_linear", "0.5\nx\n1\n", (1, 2)),
        ("srgb_to_linear --ignore *", "left,hand,0.5\nside,part,x\nright,hand,1\n", (1, 2)),
    ] {
        let (row, header) = lines;
        let message = format!(
            "line {row}: a row of numbers stands above the header, which is on line {header}"
        );
        assert_eq!(eval(arguments, table).refuses(&message).out, "");
    }
}
