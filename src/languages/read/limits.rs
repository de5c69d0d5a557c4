//! How much the reader takes on before it refuses. docs/reading.md lists those that a user may meet.

/// The bytes of one file.
pub const FILE_SIZE: usize = 4 << 20;
/// The tokens of a file with its includes and with its macros expanded, counting those that
/// expansion makes and uses up.
pub const TOKENS: usize = 1_000_000;
/// The times that a file and its includes include or import another.
pub const INCLUDES: usize = 20_000;
/// The programs of a Unity shader.
pub const PASSES: usize = 64;
/// The bytes of a name or a number.
pub const TOKEN_SIZE: usize = 1024;
/// The parts of an import's path.
pub const PATH: usize = 16;
/// Includes within includes.
pub const INCLUDE_DEPTH: usize = 64;
/// Brackets, blocks or macro calls within each other.
pub const NESTING: usize = 256;
/// The operators in a chain such as `a + b + c`.
pub const CHAIN: usize = 1024;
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
/// The operations of a function, with its constant loops unrolled and its calls inlined.
pub const OPERATIONS: usize = 100_000;
/// The steps taken to read a function, which bounds code that makes no operations.
pub const WORK: usize = 1_000_000;
/// The entries of a folder or a folder tree that are searched.
pub const SEARCHED: usize = 10_000;
/// The nearby files that are searched for one that includes a fragment.
pub const NEIGHBOURS: usize = 512;
