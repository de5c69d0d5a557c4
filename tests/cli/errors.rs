//! Bad input gets one line with the cause, and exit status 2.

use crate::run::{eval, rimlight};

#[test]
fn bad_arguments() {
    for (arguments, message) in [
        ("eval rimm", "unknown function `rimm`; the nearest is `rim`"),
        ("list lambret", "the nearest is `lambert`"),
        ("verify rim phnog", "the nearest is `phong`"),
        ("shader -l wgsl phnog", "the nearest is `phong`"),
        ("shader -l wsgl", "wgsl"),
        ("eval rim powr=2", "unknown parameter `powr`; the nearest is `power`"),
        ("eval rim power=2 power=3", "`power` is given twice"),
        ("eval rim power", "`power` has no value"),
        ("eval rim power=", "`power` has no value"),
        ("eval rim power=two", "`power`: \"two\" is not a number"),
        ("eval rim power=2,5", "write power=NUMBER"),
        ("eval rim normal=0,1", "write normal=X,Y,Z"),
        ("eval rim normal=0,0,1", "no value for `view`, `power`: write view=X,Y,Z power=NUMBER"),
        ("eval rim --input absent.csv", "absent.csv: "),
        ("eval rim --input tests", "tests: "),
    ] {
        assert_eq!(rimlight(arguments).refuses(message).out, "");
    }
    rimlight("eval rim --backend cuda").ends(2, "reference, scalar, simd, gpu");
    rimlight("eval rim --ignore frame").ends(2, "--input");
    rimlight("verify --backend reference").ends(2, "scalar, simd, gpu");
    rimlight("verify --samples 0").ends(2, "--samples");
}

#[test]
fn bad_headers() {
    for (arguments, table, message) in [
        ("pow", "", "no header names the parameters of `pow`"),
        ("pow", "1,2\n3,4\n", "no header names the parameters of `pow`"),
        (
            "pow",
            "Title\nbase,exponnt\n1,2\n",
            "line 2: unknown column `exponnt`; the nearest is `exponent`",
        ),
        (
            "pow base=2",
            "Title\nexponnt\n1\nEnd\n",
            "line 2: unknown column `exponnt`; the nearest is",
        ),
        (
            "pow",
            "base,exponent,frame\n1,2,3\nbase,exponent\n1,2\n",
            "line 1: unknown column `frame`",
        ),
        ("pow", "-base,exponent\n1,2\n", "unknown column `-base`"),
        ("pow", "base,exponent,Base\n1,2,3\n", "line 1: the column `base` is given twice"),
        (
            "pow base=2",
            "base,exponent\n1,2\n",
            "`base` is given twice: as an argument and as a column",
        ),
        ("pow", "base\n1\n", "no value for `exponent`: write exponent=NUMBER, or add exponent to"),
        ("pow", "base,exponent,tolerance\n1,2,3\n", "a column `tolerance`, but no `expected`"),
        ("pow", "base,exponent,expected\n", "no rows to compare"),
        ("pow --ignore fram", "base,exponent\n1,2\n", "--ignore: unknown column `fram`"),
        ("safe_normalize", "vector.x,vector.r\n", "the column `vector.x` is given twice"),
        ("directional_light", "color.r,color.g\n1,1\n", "a column `color.x`, but no `color.z`"),
        ("safe_normalize vector=1,0,0", "expected.x\n1\n", "but no `expected.y`"),
    ] {
        eval(arguments, table).refuses(message);
    }
    eval("pow", "Title\n".repeat(100) + "base,exponent\n1,2\n").refuses("in the first 100 lines");
    eval("pow", "Title\n".repeat(99) + "base,exponent\n1,2\n").succeeds();
    eval("pow", b"\xff\xfeb\0a\0s\0e\0").refuses("line 1: the text is not UTF-8");
}

#[test]
fn a_bad_row_names_its_line_after_the_results_before_it() {
    let rows: [(&[u8], &str); 12] = [
        (b"2,,0,0,a", "column `exponent`: the cell is empty"),
        (b"2,two,0,0,a", "column `exponent`: \"two\" is not a number"),
        (b"2,\"1\n2\",0,0,a", "column `exponent`: \"1\\n2\" is not a number"),
        (b"2,2,n/a,0,a", "column `expected`: \"n/a\" is not a number"),
        (b"2,2,4,-1,a", "column `tolerance`: it must be 0 or more, not -1"),
        (b"2,2,4,nan,a", "column `tolerance`: it must be 0 or more, not NaN"),
        (b"2,2,4,0", "the row is too short: the header has 5 cells, and it has 4"),
        (b"2,2,5,4,0,a", "the row is too long: the header has 5 cells, and it has 6"),
        (b"2,2,4,0,caf\xe9", "the text is not UTF-8"),
        (b"2,2,4,0,\"open", "a quote is not closed"),
        (b"2,\"2,4,0,a", "a quote is not closed"),
        (b"base,exponent,expected,tolerance,note", "column `base`: \"base\" is not a number"),
    ];
    for end in ["\n", "\r\n", "\r"] {
        let before = "Title\n\nbase,exponent,expected,tolerance,note\n3,2,9,0.1,\"a\nb\"\n\n";
        for (row, message) in rows {
            let after = format!("{end}1,1,1,0,a{end}");
            let table = [before.replace('\n', end).as_bytes(), row, after.as_bytes()].concat();
            let run = eval("pow --ignore note", table);
            let run = run.refuses(&format!("standard input: line 7: {message}"));
            assert_eq!(run.out, "result\n9\n");
        }
    }
    eval("pow", ",base,exponent\n0,1,2\n").refuses("line 2: column 1 has a value but no name");
    assert!(
        eval("pow", format!("base,exponent\n1,{}", "é".repeat(9000))).refuses("…").err.len() < 200
    );
}

#[test]
fn ambiguous_numbers_are_not_guessed() {
    for (table, message) in [
        ("base;exponent\n1,234;1\n", "\"1,234\" is ambiguous: pass --decimal comma"),
        ("base;exponent\n1.234;1\n", "\"1.234\" is ambiguous: pass --decimal point"),
        ("base\texponent\n-12,500\t1\n", "\"-12,500\" is ambiguous"),
        ("base,exponent\n\"1,234\",1\n", "\"1,234\" is ambiguous"),
        ("base;exponent\n1.234,5;1\n", "without thousands separators"),
        ("base;exponent\n1,234.5;1\n", "without thousands separators"),
        ("base;exponent\n1 234;1\n", "without thousands separators"),
        ("base;exponent\n1.234;0,5\n", "has a point, but the table's decimal mark is a comma"),
        ("base;exponent\n1,234;0.5\n", "has a comma, but the table's decimal mark is a point"),
    ] {
        let run = eval("pow", table).refuses(message).refuses("line 2: column `base`: ");
        assert_eq!(run.out, "");
    }
    eval("pow --decimal point", "base;exponent\n0,5;1\n").refuses("has a comma");
}
