//! One table, in the forms that people and programs save it in.

use crate::run::eval;

const HEADER: &str = "lit_color.x,lit_color.y,lit_color.z,gi_equalization";
const ROWS: &str = "1.125,0.5,2.5e-1,0.9\n-2,1500,0,1\n";

/// Its result is `lit_color`.
const FUNCTION: &str =
    "mtoon_ambient ambient=1,1,1 ambient_up=1,1,1 ambient_down=1,1,1 --backend scalar";
const RESULT: &str = "result.x,result.y,result.z\n1.125,0.5,0.25\n-2,1500,0\n";

#[track_caller]
fn assert_read(options: &str, table: &str) {
    let run = eval(&format!("{FUNCTION} {options}"), table);
    assert_eq!((run.out.as_str(), run.err.as_str()), (RESULT, ""), "{table:?}");
    run.succeeds();
}

#[test]
fn line_ends_separators_and_quotes() {
    let plain = format!("{HEADER}\n{ROWS}");
    let quoted = format!("\"{}\"", plain.trim_end().replace(',', "\",\"").replace('\n', "\"\n\""));
    for table in [
        plain.trim_end().into(),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        format!("\u{feff}{quoted}"),
        plain.replace(',', "\t"),
        plain.replace(',', ";"),
        plain.replace(',', " | "),
        plain.replace('\n', ",\n"),
        plain.replacen('\n', ",,\n", 1),
        plain.replace('\n', "\n\n,,,\n \n"),
        plain.replace("-2", "−2"),
        quoted.replace(',', ", "),
        format!("{HEADER}\n{}", quoted.split_once('\n').unwrap().1.replace('.', ",")),
        format!("{}\n{}", HEADER.replace(',', ";"), ROWS.replace(',', ";").replace('.', ",")),
    ] {
        assert_read("", &table);
    }
}

#[test]
fn spellings_of_the_header() {
    for header in [
        " LIT_COLOR.X , Lit_Color.Y,lit_color.z ,GI_Equalization",
        "Lit Color R,Lit Color G,Lit Color B,GI equalization",
        "litColor.r,lit-color.g,lit_color_b,giEqualization",
        "# lit_color.x,lit_color.y,lit_color.z,gi_equalization",
    ] {
        assert_read("", &format!("{header}\n{ROWS}"));
    }
}

#[test]
fn titles_above_the_header() {
    for title in [
        "Ambient; \"run 3, 5\" off",
        "\"unclosed",
        "sep=,",
        "2024\n\nFrame,12",
        "lit_color.x",
        ",,,",
    ] {
        assert_read("", &format!("{title}\n{HEADER}\n{ROWS}"));
    }
}

#[test]
fn other_columns_in_another_order() {
    let table = "Note,lit_color.z,pixel.x,pixel.y,lit_color.x,,lit_color.y,ambient.x\n\
                 \"two\nlines, \"\"quoted\"\"\",0.25,1,1,1.125,0,0.5,\"0,5\"\n\
                 ,0,2,1,-2,1,1500,\n";
    assert_read("--ignore note --ignore pixel --ignore= --ignore ambient.x", table);
}

#[test]
fn the_decimal_mark_comes_from_any_early_number_or_the_option() {
    let read = |options: &str, table: &str| -> Vec<f64> {
        eval(&format!("pow exponent=1 {options}"), table).succeeds().numbers()
    };
    assert_eq!(read("", "base\n1,125\n2\n0,5\n"), [1.125, 2.0, 0.5]);
    assert_eq!(read("", "base;\n1.125;\n0.5;\n"), [1.125, 0.5]);
    assert_eq!(read("", "base\n1.125\n"), [1.125]);
    assert_eq!(read("", "base\n2.5e-1\n0,5\n"), [0.25, 0.5]);
    assert_eq!(read("--decimal comma", "base\n1,125\n"), [1.125]);
    assert_eq!(read("--decimal point", "base;\n1.125;\n"), [1.125]);
}
