//! The command line, through the real binary.

mod audit;
mod commands;
mod comparison;
mod dumps;
mod errors;
mod eval;
mod faults;
mod files;
mod guesses;
mod integers;
mod light;
mod lookups;
mod materials;
mod ports;
mod properties;
mod run;
mod saved_tables;
mod streams;
mod values;
mod vectors;
