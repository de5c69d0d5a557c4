//! Reading shader files, through the public API.

mod arrays;
mod bad_input;
mod counters;
mod engines;
mod files;
mod flow;
mod fuzz;
mod integers;
mod languages;
mod line_numbers;
mod look_ups;
mod loops;
mod obligations;
mod outside;
mod port_domains;
mod ports;
mod precision;
mod programs;
mod projects;
mod rust;
mod samples;
mod stand_ins;
mod support;
mod undefined;
mod widening;
