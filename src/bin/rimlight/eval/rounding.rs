//! Notices when a table's mismatches are no more than its few decimals explain.

/// The largest difference that counts as rounding: what inputs of five decimals cause in a formula
/// as steep as a highlight.
const LARGEST_DIFFERENCE: f64 = 1e-3;

/// A difference that is a larger share of the expected values is no rounding, however small it is.
const LARGEST_SHARE: f64 = 1e-2;

/// The mismatches that rounding could explain.
#[derive(Default)]
pub struct SmallMismatches {
    /// The largest magnitude that any row expects.
    scale: f64,
    /// The mismatching rows that are within [`LARGEST_DIFFERENCE`], and their largest difference.
    rows: u64,
    largest: f64,
}

impl SmallMismatches {
    pub fn add_expected(&mut self, expected: f64) {
        self.scale = self.scale.max(expected.abs());
    }

    /// Adds a mismatching row's largest difference.
    pub fn add_mismatch(&mut self, difference: f64) {
        if difference <= LARGEST_DIFFERENCE {
            self.rows += 1;
            self.largest = self.largest.max(difference);
        }
    }

    /// The tolerance to try, in words, if at least half of the mismatches are that small.
    pub fn advice(&self, mismatches: u64) -> Option<String> {
        let Self { scale, rows, largest } = *self;
        if largest == 0.0 || 2 * rows < mismatches || largest > LARGEST_SHARE * scale {
            return None;
        }
        let exponent = largest.log10().floor();
        let mut round = [(1, 0.0), (2, 0.0), (5, 0.0), (1, 1.0)].into_iter();
        let (digit, carry) = round
            .find(|&(digit, carry)| f64::from(digit) * 10_f64.powf(exponent + carry) > largest)?;
        let tolerance = format!("{digit}e{}", exponent + carry);
        Some(format!(
            "{rows} of the mismatches are below {tolerance}. If the table's numbers are rounded, \
             pass --tolerance {tolerance}"
        ))
    }
}
