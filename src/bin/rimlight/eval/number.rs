//! Numbers as text: read with either decimal mark, and written in digits that round-trip.

use crate::integers;
use rimlight::catalog::Function;
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

/// What stands between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Mark {
    /// 0.5
    Point,
    /// 0,5
    Comma,
}

impl Mark {
    /// The mark that a cell proves its table to have. `0,5` proves one; `2` and `1,234` do not.
    pub fn proved_by(cell: &str) -> Option<Self> {
        Self::within(cell).filter(|_| is_number(cell) && !may_be_thousands(cell))
    }

    /// The mark in a cell. None is reported for a number with an exponent: that has no thousands
    /// separator, and so may have either mark.
    fn within(cell: &str) -> Option<Self> {
        cell.bytes().rev().find(|byte| b".,eE".contains(byte)).and_then(|byte| match byte {
            b'.' => Some(Self::Point),
            b',' => Some(Self::Comma),
            _ => None,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Comma => "comma",
        }
    }
}

/// How one table writes its numbers.
pub struct Notation {
    /// Its decimal mark, once that is known.
    pub mark: Option<Mark>,
    /// Whether `1.234` could be a thousand and more, as where spreadsheets save with semicolons.
    pub points_may_group: bool,
}

impl Notation {
    /// The number in a cell, or what is wrong with the cell.
    pub fn read<T: FromStr>(&mut self, cell: &str) -> Result<T, String> {
        let refuse = |why: &str| -> Result<T, String> { Err(format!("{} {why}", shown(cell))) };
        let Some(number) = parse(cell) else {
            return match cell {
                "" => Err("the cell is empty".into()),
                _ if is_number(&cell.replace([',', '.', '\'', ' ', '\u{a0}', '\u{202f}'], "")) => {
                    refuse("is not a number: write one number, without thousands separators")
                }
                _ => refuse("is not a number"),
            };
        };
        match (Mark::within(cell), self.mark) {
            (Some(own), Some(known)) if own != known => {
                let (own, known) = (own.name(), known.name());
                return refuse(&format!("has a {own}, but the table's decimal mark is a {known}"));
            }
            (Some(own), None)
                if may_be_thousands(cell) && (own == Mark::Comma || self.points_may_group) =>
            {
                let own = own.name();
                return refuse(&format!(
                    "is ambiguous: pass --decimal {own} if it has a fraction, or else remove the \
                     thousands separator"
                ));
            }
            (own, known) => self.mark = known.or(own),
        }
        Ok(number)
    }

    /// [`Self::read`] for a column of integers, which may be hexadecimal.
    pub fn read_integer(&mut self, cell: &str) -> Result<f64, String> {
        integers::hexadecimal(cell).map_or_else(|| self.read(cell), Ok)
    }
}

/// Whether a cell is a number, with either mark.
pub fn is_number(cell: &str) -> bool {
    parse::<f64>(cell).is_some()
}

fn parse<T: FromStr>(cell: &str) -> Option<T> {
    cell.parse().ok().or_else(|| {
        // The suffixes are those of a NaN that C prints on Windows.
        let plain = cell.replace(',', ".").replace('−', "-").replace("nan(ind)", "nan");
        plain.replace("nan(snan)", "nan").parse().ok()
    })
}

/// Whether a cell has the form of `1,234` or `-12.500`.
fn may_be_thousands(cell: &str) -> bool {
    cell.trim_start_matches(['+', '-', '−']).split_once(['.', ',']).is_some_and(|(head, tail)| {
        let digits = head.bytes().chain(tail.bytes()).all(|byte| byte.is_ascii_digit());
        digits && (1..=3).contains(&head.len()) && !head.starts_with('0') && tail.len() == 3
    })
}

/// A cell as a message shows it: on one line, and short.
fn shown(cell: &str) -> String {
    const LONGEST: usize = 40;

    let start: Cow<'_, str> = match cell.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &cell[..end]).into(),
        None => cell.into(),
    };
    format!("{start:?}")
}

/// The type that a result was computed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    F32,
    F64,
}

impl Digits {
    /// For each of a function's results, this type, or for an integer one that holds it.
    pub fn of_results(self, function: &Function) -> Vec<Self> {
        let own = |is_integer: bool| if is_integer { Self::F64 } else { self };
        function.integer_outputs().into_iter().map(own).collect()
    }

    /// The fewest digits that read back as `value` in this type.
    pub fn of(self, value: f64) -> impl Display {
        Shortest(self, value)
    }
}

struct Shortest(Digits, f64);

impl Display for Shortest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `Debug` gives very large and small numbers an exponent, but whole ones a `.0`.
        let Self(digits, value) = *self;
        match (digits, value.fract() == 0.0 && value.abs() < 1e16) {
            (Digits::F32, true) => write!(f, "{}", value as f32),
            (Digits::F32, false) => write!(f, "{:?}", value as f32),
            (Digits::F64, true) => write!(f, "{value}"),
            (Digits::F64, false) => write!(f, "{value:?}"),
        }
    }
}
