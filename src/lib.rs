//! Shows the memory barriers that Java code needs on each CPU, checks racing programs, and runs them.
//!
//! This is the library behind the `jfence` program. Start from [`Program`].

// The command line uses more of each stage than the API does. The default build finds what is truly unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// In the order of the pipeline: a stage uses only those above it.
mod host;

mod name;

mod classfile;
mod source;

mod display;
mod syntax;

mod semantics;

mod codegen;

mod compiler;

mod program;

mod verify;

mod ir;

mod analysis;

#[cfg(feature = "native")]
mod optimise;

mod barriers;

mod harness;
mod listing;
#[cfg(feature = "native")]
mod native;

#[cfg(feature = "native")]
mod assembly;
mod check;
mod diff;
#[cfg(feature = "native")]
mod runtime;

mod remedy;

mod explain;
#[cfg(feature = "native")]
mod stress;

mod advice;
mod html;

mod api;
#[cfg(feature = "cli")]
mod cli;
#[cfg(any(feature = "playground", test))]
mod playground;

pub use api::{ClassFile, Error, Linearizable, Program};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
#[cfg(target_os = "unknown")]
pub use host::set_clock;
#[cfg(feature = "mimalloc")]
#[doc(hidden)]
pub use runtime::Allocator;

/// For this repository's tests and fuzz targets alone. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::classfile::{Body, Class, JdkChoice};
    pub use crate::compiler::{Layer, compile, library_class_names, library_source};
    pub use crate::ir::{Purpose, Translator, verify as verify_ir};
    pub use crate::program::{Inputs, LoadError, Preference, Program};
    pub use crate::source::{Diagnostic, Encoding, SourceFile};
    pub use crate::syntax::{Bodies, Member, parse};
    pub use crate::verify::method as verify_method;
}
