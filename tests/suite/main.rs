//! The library's tests, which need nothing but Rust. With the feature `gpu` they use one too.

mod closed_forms;
