//! The command line, through the real binary.

mod audit;
mod baseline;
mod callers;
mod commands;
mod comparison;
mod dumps;
mod errors;
mod eval;
mod faults;
mod files;
mod findings;
mod guesses;
mod integers;
mod light;
mod lookups;
mod materials;
mod ports;
mod projects;
mod properties;
mod run;
mod saved_tables;
mod stages;
mod streams;
mod values;
mod variants;
mod vectors;
