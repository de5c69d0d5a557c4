//! The command line, through the real binary.

mod commands;
mod comparison;
mod dumps;
mod errors;
mod eval;
mod properties;
mod run;
mod saved_tables;
mod streams;
mod values;
mod vectors;
