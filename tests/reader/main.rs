//! Reading shader files, through the public API.

mod bad_input;
mod engines;
mod files;
mod flow;
mod fuzz;
mod languages;
mod outside;
mod ports;
mod programs;
mod rust;
mod samples;
mod support;
