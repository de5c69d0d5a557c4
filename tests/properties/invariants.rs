//! The invariants that the table states for each function, in its usual ranges.

#[macro_use]
#[path = "../../src/shading/table/mod.rs"]
mod table;

use rimlight::catalog;
use std::f64::consts::PI;
use std::ops::RangeInclusive;

const UNIT: RangeInclusive<f64> = 0.0..=1.0;
const BELOW_ONE: RangeInclusive<f64> = 0.0..=1.0 - 1.0 / 16_777_216.0;

macro_rules! invariants {
    ($([$family:ident: $summary:literal] $(
        $name:ident $parameters:tt -> $output:ty, $budget:literal $(, $describe:ident $details:tt)*
            => [$($($check:ident $arguments:tt).+),+];
    )+)*) => {$(
        mod $family {
            use super::*;

            $(#[test]
            fn $name() -> Result<(), catalog::Error> {
                let function = rimlight::kit::Property::of(catalog::find(stringify!($name))?);
                $(function$(.$check $arguments)+?;)+
                Ok(())
            })+
        }
    )*};
}

with_table!(invariants);
