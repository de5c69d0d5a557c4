//! How much of a shader file is flattened before it is refused. Only the limit on unrolling holds for a
//! formula too.

/// Calls within calls, and types within types.
pub const CALL_DEPTH: usize = 64;
/// Expressions and statements that are open at once, through all the calls that are under way.
pub const OPEN: usize = 2048;
/// The scalars in one variable.
pub const SCALARS: usize = 16_384;
/// The scalars and vectors that a function takes, and the scalars of one parameter or of its results.
pub const PARAMETERS: usize = 1024;
/// The rounds of a loop that is unrolled. Those of a longer one are counted at run time.
pub const UNROLLED: usize = 4096;
/// The operations of an unrolled loop in a program that is only run.
pub const UNROLLED_TO_RUN: usize = 2000;
/// The operations of a function, with its constant loops unrolled and its calls inlined.
pub const OPERATIONS: usize = 100_000;
/// The steps taken to read a function, which bounds code that makes no operations.
pub const WORK: usize = 1_000_000;
