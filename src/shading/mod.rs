//! The formulas, the models made of them, and their independent reference.

pub mod families;
pub mod formulas;
pub mod models;
pub mod reference;
pub mod scene;
pub mod table;
