//! How much the reader takes on before it refuses. docs/reading.md lists those that a user may meet.

pub use crate::ir::limits::*;

/// The bytes of one file.
pub const FILE_SIZE: usize = 4 << 20;
/// The bytes of a Godot scene, most of which are meshes and images.
pub const SCENE_SIZE: usize = 256 << 20;
/// The tokens of a file with its includes and with its macros expanded, counting those that
/// expansion makes and uses up.
pub const TOKENS: usize = 1_000_000;
/// The times that a file and its includes include or import another.
pub const INCLUDES: usize = 20_000;
/// The programs of a Unity shader, or the shaders of a Godot scene.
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
/// The entries of a folder or a folder tree that are searched.
pub const SEARCHED: usize = 10_000;
/// The nearby files that are searched for one that includes a file, or that it is linked with.
pub const NEIGHBOURS: usize = 512;
