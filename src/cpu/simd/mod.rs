//! The SIMD back end. It knows no formula.
//!
//! A [`Register`](register::Register) is one vector of the CPU, or several in lock step. Wrapped
//! in [`Lanes`](lanes::Lanes) it is a `Real`, so a formula runs on it unchanged. `run` chooses the
//! instruction set once for a whole slice.
//!
//! Everything between that choice and the intrinsics must be `#[inline(always)]`, closures too:
//! one call that is not inlined is compiled without the instruction set, and is 40 times slower.
//! Debug builds are the exception, to spare the stack: see `op_call` in `lanes`. So is what goes
//! through `Register::outline`, which has the instruction set itself.

mod arrays;
pub(crate) mod element;
#[cfg(feature = "catalog")]
pub(crate) mod interpret;
pub(crate) mod lanes;
pub(crate) mod level;
pub(crate) mod queue;
pub(crate) mod register;
#[cfg(feature = "catalog")]
pub(crate) mod rows;
pub(crate) mod run;
pub(crate) mod span;
pub(crate) mod tile;

#[cfg_attr(
    all(target_arch = "x86_64", target_feature = "sse2"),
    cfg_attr(feature = "std", path = "x86/mod.rs"),
    cfg_attr(not(feature = "std"), path = "plain.rs")
)]
#[cfg_attr(not(all(target_arch = "x86_64", target_feature = "sse2")), path = "portable.rs")]
mod cpu;
