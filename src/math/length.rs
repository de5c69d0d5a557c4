//! The error for slices that should be equally long.

use core::fmt;

/// Two slices that should be equally long are not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LengthError {
    /// The name of the argument at fault.
    pub argument: &'static str,
    /// Its length.
    pub len: usize,
    /// The length that it should have.
    pub expected: usize,
    other: &'static str,
}

impl LengthError {
    #[inline]
    pub(crate) fn check(
        argument: &'static str,
        len: usize,
        other: &'static str,
        expected: usize,
    ) -> Result<(), Self> {
        if len == expected { Ok(()) } else { Err(Self { argument, len, expected, other }) }
    }
}

impl fmt::Display for LengthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { argument, len, expected, other } = self;
        write!(f, "`{argument}` has {len} elements, but `{other}` has {expected}")
    }
}

impl core::error::Error for LengthError {}
