//! The formulas, the models made of them, and their independent reference.

#[macro_use]
mod table;

pub mod families;
pub mod formulas;
pub mod models;
pub mod reference;
pub mod scene;
