//! A typed tree to JVM bytecode and class files.
//!
//! Classes, synthetic members and line numbers are named and ordered as `javac` has them, so that a
//! listing or a stack trace is the same whichever compiler made the class.

pub mod assembler;
mod body;
mod class;
mod walk;
mod write;

pub use class::{Generated, Outline, Recipe, Typed, generate, generate_one_method, outline};
pub use write::write;
