//! Reading shader files, through the public API.

mod bad_input;
mod files;
mod flow;
mod languages;
mod outside;
mod rust;
mod samples;
mod support;
