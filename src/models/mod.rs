//! Whole looks, made of the single terms.

pub(crate) mod cel;
pub(crate) mod mtoon;
pub(crate) mod phong;
pub(crate) mod roystan;
pub(crate) mod three_point;
