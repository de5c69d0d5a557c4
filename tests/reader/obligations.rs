//! Equal operations in several places are each judged in their own.

use crate::support::{finding, read, verdict};
use rimlight::audit::Verdict;

#[test]
fn each_place_is_proved_under_its_own_condition() {
    let text = "float f(float x) {
        float above = x > 0.5 ? 1.0 / x : 0.0;
        float below = x < -0.5 ? 1.0 / x : 0.0;
        return above - below; }";
    assert_eq!(verdict(&read("glsl", text), "x=-1:1"), Verdict::Finite);
    let open = read("glsl", &text.replace("x < -0.5", "x <= 0.0"));
    assert_eq!(finding(&open, "x=-1:1").place.unwrap().1, 3);
}

#[test]
fn what_follows_has_the_values_of_every_place() {
    let text = "float f(float x) {
        float above = x > 0.5 ? 1.0 / x : 0.0;
        float below = x < -0.5 ? 1.0 / x : 0.0;
        return sqrt(1.5 + SIGN (above + below)); }";
    for sign in ["+", "-"] {
        let f = read("glsl", &text.replace("SIGN", sign));
        assert_eq!(finding(&f, "x=-1:1").cause, "sqrt of a negative number");
    }
}

#[test]
fn a_finding_has_the_column_and_the_call_that_are_reached() {
    let line = "float f(float x) { return (x > 0.5 ? log(x) : 0.0) + log(x); }";
    let column = finding(&read("glsl", line), "x=0:1").locations[0].column;
    assert!(column as usize > line.find('+').unwrap(), "{column}");

    let text = "float g(float x) { return log(x); }
        float f(float x) {
            float safe = x > 0.5 ? g(x) : 0.0;
            return safe + g(x);
        }";
    let found = finding(&read("glsl", text), "x=0:1");
    assert_eq!((found.place.unwrap().1, found.locations[1].line), (1, 4));
}

#[test]
fn an_accepted_line_does_not_spoil_the_proof_of_a_guarded_one() {
    let text = "float f(float x) {
        float guarded = x > 0.5 ? log(x) : 0.0;
        return guarded + log(x); // rimlight: accept
    }";
    let Verdict::Accepted(accepted) = verdict(&read("glsl", text), "x=0:1") else { panic!() };
    assert_eq!(accepted.place.unwrap().1, 3);
}
