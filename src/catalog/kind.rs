//! The kinds of parameter.

/// What a parameter stands for, which decides how it is sampled and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A number, spread evenly over its range.
    Number,
    /// A positive number whose range spans orders of magnitude.
    Scale,
    /// A whole number.
    Whole,
    /// A unit vector.
    Direction,
    /// A point, or a vector of any length, with each component in the range.
    Position,
    /// A colour, or another value for each channel, with each component in the range.
    Color,
}
