//! A typed tree to JVM bytecode and class files.

pub mod assembler;
mod write;

pub use write::{WriteError, write};
