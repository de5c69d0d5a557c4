//! The table reader on generated input.

use crate::run::eval;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Its result is `color`.
const IDENTITY: &str = "ramp_constant next=0,0,0 end=1 x=0 --backend scalar";

/// A way to save a table.
#[derive(Clone, Debug)]
struct Form {
    start: &'static str,
    separator: &'static str,
    end: &'static str,
    padding: &'static str,
    quotes: bool,
    decimal_comma: bool,
    names: [&'static str; 3],
    order: Vec<usize>,
}

prop_compose! {
    fn forms()(
        start in select(&["", "\u{feff}", "A title, with; \"all\"\tsorts\n\n"][..]),
        separator in select(&[",", ";", "\t", "|"][..]),
        end in select(&["\n", "\r\n", "\r", "\n\n"][..]),
        padding in select(&["", " "][..]),
        (quotes, decimal_comma) in any::<(bool, bool)>(),
        names in select(&[["color.x", "color.y", "color.z"], ["Color R", "COLOR.G", "color_b"]][..]),
        order in Just(vec![0, 1, 2]).prop_shuffle(),
    ) -> Form {
        let bare_commas = decimal_comma && separator == "," && !(quotes && padding.is_empty());
        let decimal_comma = decimal_comma && !bare_commas;
        Form { start, separator, end, padding, quotes, decimal_comma, names, order }
    }
}

impl Form {
    fn line(&self, cells: [String; 3]) -> String {
        let (padding, quote) = (self.padding, if self.quotes { "\"" } else { "" });
        let cell = |&at: &usize| format!("{padding}{quote}{}{quote}{padding}", cells[at]);
        self.order.iter().map(cell).collect::<Vec<String>>().join(self.separator) + self.end
    }

    fn save(&self, rows: &[[f32; 3]]) -> String {
        let mark = if self.decimal_comma { "," } else { "." };
        let rows =
            rows.iter().map(|row| self.line(row.map(|x| format!("{x:?}").replace('.', mark))));
        format!(
            "{}{}{}",
            self.start,
            self.line(self.names.map(String::from)),
            rows.collect::<String>()
        )
    }
}

fn numbers() -> impl Strategy<Value = f32> {
    let any_bits = any::<u32>().prop_map(f32::from_bits).prop_filter("NaN", |x| !x.is_nan());
    prop_oneof![any_bits, (-99_999..99_999).prop_map(|n| n as f32 / 1000.0)]
}

fn debris() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&[u8]] = &[
        b"x",
        b"expected",
        b",",
        b";",
        b"\t",
        b"\"",
        b"\n",
        b"\n",
        b"\r",
        b" ",
        b"1",
        b"0.5",
        b"234",
        b"-",
        b"e",
        b"nan",
        b"\xef\xbb\xbf",
        b"\xc3",
        b"\xc3\xa9",
        b"\0",
    ];
    vec(select(PIECES), 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_form_gives_back_every_bit(
        form in forms(),
        mut rows in vec([numbers(), numbers(), numbers()], 0..20),
    ) {
        // This row proves the decimal mark.
        rows.push([0.5; 3]);
        let read: Vec<f32> = eval(IDENTITY, form.save(&rows)).succeeds().numbers();
        let bits = |all: &[f32]| -> Vec<u32> { all.iter().map(|x| x.to_bits()).collect() };
        prop_assert_eq!(bits(&read), bits(rows.as_flattened()));
    }

    #[test]
    fn a_broken_row_is_found_on_its_line(form in forms(), before in 0..150_usize) {
        let good = form.save(&vec![[1.0; 3]; before]);
        let line = good.replace("\r\n", "\n").matches(['\r', '\n']).count() + 1;
        let run = eval(IDENTITY, good + &form.line(["1", "?", "1"].map(String::from)));
        let run = run.refuses(&format!("line {line}: column `color.y`"));
        prop_assert_eq!(run.numbers::<f32>().len(), 3 * before);
    }

    #[test]
    fn thousands_are_never_read_as_a_fraction(cell in "-?[1-9][0-9]{0,2}([.,' ][0-9]{3}){1,2}") {
        eval("pow", format!("base;exponent\n{cell};1\n")).refuses("thousands separator");
    }

    #[test]
    fn debris_gets_results_or_one_line(header in select(&["", "x\n", "x;expected\n"][..]), rest in debris()) {
        let run = eval("srgb_to_linear", [header.as_bytes(), &rest].concat());
        match run.status {
            Some(0 | 1) => prop_assert_eq!(run.header(), "result"),
            _ => drop(run.refuses("")),
        }
    }
}
