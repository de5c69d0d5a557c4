//! Reading shader files, through the public API.

mod samples;
mod support;
