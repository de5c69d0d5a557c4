//! From the text of a shader to a function, and back.

pub mod print;
#[cfg(feature = "read")]
pub mod read;
#[cfg(feature = "catalog")]
pub mod stack;
