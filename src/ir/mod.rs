//! The SSA form of a method, which every command shares.
//!
//! - Every check is an instruction of its own, so a load or a store never throws.
//! - Every access carries its mode, and every instruction its place in the source.
//! - An instruction that throws leaves the method, unless it is the last of a block that ends in
//!   [`Terminator::Try`].
//!
//! The IR knows no CPU and no object layout.

mod barrier;
mod build;
pub mod evaluate;
mod flow;
mod function;
mod op;
pub mod pure;
mod revision;
mod simplify;
mod text;
mod verifier;

pub use barrier::*;
pub use build::{BuildError, BuildErrorKind, Purpose, Translator, fence_spellings, spellings};
pub use flow::Flow;
pub use function::*;
pub use op::*;
pub use revision::{Point, Revision};
pub use simplify::{remove_trivial_params, remove_unreachable_blocks, simplify};
pub use verifier::verify;

pub use crate::classfile::{Arithmetic, Basic, Condition, FieldRef, Kind, MethodRef};
