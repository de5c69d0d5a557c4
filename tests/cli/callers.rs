//! A helper is judged as it is called.

use crate::audit::{rows, verdicts};
use crate::files::{Folder, in_folder};
use crate::findings::{found, results};

const RATIO: &str = "float ratio(float a, float b) { return a / b; }\n";

#[test]
fn a_helper_is_judged_alone_only_if_it_is_named_or_nobody_calls_it() {
    let text = format!(
        "{RATIO}float lone(float x) {{ return log(x); }}\nvoid main() {{ gl_FragColor = vec4(ratio(1.0, 6.0)); }}"
    );
    let audit = |more: &str| {
        verdicts(&in_folder(&[("a.frag", &text)], &format!("audit a.frag{more} --format csv")))
    };
    assert_eq!(audit(""), ["finite", "undefined", "finite"]);
    assert_eq!(audit(":ratio"), ["undefined"]);
    // A range for a helper's own parameter is no mistake.
    assert_eq!(audit(" b=1:2"), audit(""));
}

#[test]
fn a_finding_in_a_shared_helper_is_shown_once_with_its_calls() {
    let main = |divisor: &str| {
        format!(
            "#include \"lib.glsl\"\nuniform float k;\nvoid main() {{ gl_FragColor = vec4(twice({divisor})); }}"
        )
    };
    let library = format!("{RATIO}float twice(float b) {{ return 2.0 * ratio(1.0, b); }}");
    let folder = Folder::with(&[("lib.glsl", &library), ("a.frag", &main("6.0"))]);
    assert_eq!(verdicts(&folder.run("audit . --format csv")), ["finite"; 3]);

    ["b.frag", "c.frag"].iter().for_each(|name| folder.write(name, &main("k")));
    assert_eq!(found(&folder, "."), ["lib.glsl:1 division-by-zero"]);
    let calls = results(&folder, ".")[0]["relatedLocations"].as_array().unwrap().clone();
    let lines: Vec<_> =
        calls.iter().map(|own| own["physicalLocation"]["region"]["startLine"].clone()).collect();
    assert_eq!(lines, [2, 3]);
    assert_eq!(folder.run("audit .").out.matches("called here").count(), 2);
    let table = rows(&folder.run("audit . --format csv"));
    let each: Vec<String> = table.iter().map(|row| format!("{} {}", row[0], row[1])).collect();
    let wanted = [
        "a.frag:main finite",
        "b.frag:main undefined",
        "c.frag:main undefined",
        "lib.glsl:ratio undefined",
        "lib.glsl:twice undefined",
    ];
    assert_eq!(each, wanted);
}

#[test]
fn a_helper_is_not_blamed_for_its_callers_other_faults() {
    let text = format!(
        "{RATIO}void main() {{ gl_FragColor = vec4(log(0.0 * gl_FragCoord.x) + ratio(1.0, 6.0)); }}"
    );
    assert_eq!(
        verdicts(&in_folder(&[("a.frag", &text)], "audit a.frag --format csv")),
        ["finite", "undefined"]
    );
}

#[test]
fn a_helper_whose_caller_is_unread_is_proved_alone_or_unread_too() {
    let text = format!(
        "{RATIO}float half_of(float x) {{ return 0.5 * x; }}
        void main() {{ gl_FragColor = vec4(ratio(half_of(missing()), 6.0)); }}"
    );
    let folder = Folder::with(&[("a.frag", &text)]);
    assert_eq!(verdicts(&folder.run("audit a.frag --format csv")), ["unread", "finite", "unread"]);
    assert_eq!(found(&folder, "a.frag"), ["a.frag:3 unread"]);
}

#[test]
fn a_call_accepts_what_is_found_in_another_file_and_not_in_its_own() {
    let main =
        "uniform float k;\nvoid main() { gl_FragColor = vec4(ratio(1.0, k)); } // rimlight: accept";
    let files = [
        ("lib.h", RATIO),
        ("a.frag", &format!("#include \"lib.h\"\n{main}")),
        ("b.frag", &format!("{RATIO}{main}")),
    ];
    assert_eq!(verdicts(&in_folder(&files, "audit a.frag --format csv")), ["accepted"]);
    assert_eq!(verdicts(&in_folder(&files, "audit b.frag --format csv")), ["undefined"; 2]);
}
