//! Class files (JVMS chapter 4): their form in memory, and reading them from files and archives.
//!
//! The form in memory is symbolic. It has no constant pool, and branches name instructions, so
//! the compiler and the reader produce the same thing. This stage knows one class at a time.

pub mod arithmetic;
mod class;
mod code;
pub mod descriptor;
mod path;
mod reader;
mod subroutines;
mod verification_type;

pub use class::*;
pub use code::*;
pub use descriptor::{Basic, Kind};
pub use path::{Clash, ClassPath, Jdk, JdkChoice, NoJdk, RELEASES, is_jdk_name};
pub use reader::read;
pub use verification_type::VerificationType;
