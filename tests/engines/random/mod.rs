//! Random programs, whose text is run by compilers that are not ours and compared with what rimlight
//! makes of it. The generator knows nothing of rimlight.
//!
//! `RIMLIGHT_PROGRAMS` sets the number of programs in each test, and `RIMLIGHT_SEED` the first seed.
//! Drivers have faults too, so try a seed that fails on a second one, such as Chromium's SwiftShader.

mod audits;
mod dice;
mod direct;
mod expression;
mod generator;
mod hazard;
mod run;
mod statement;
mod syntax;
mod values;
