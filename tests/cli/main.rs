//! The command line, through the real binary.

mod audit;
mod commands;
mod comparison;
mod dumps;
mod errors;
mod eval;
mod files;
mod light;
mod materials;
mod ports;
mod properties;
mod run;
mod saved_tables;
mod streams;
mod values;
mod vectors;
