//! Shows the memory barriers that Java code needs on each CPU, checks racing programs, and runs them.

// In the order of the pipeline: a stage uses only those above it.
pub mod name;

pub mod classfile;
pub mod source;

pub mod syntax;

pub mod semantics;

pub mod codegen;

pub mod compiler;

pub mod program;

pub mod verify;

pub mod ir;

pub mod optimise;

pub mod barriers;

pub mod harness;
pub mod listing;
pub mod native;

pub mod assembly;
pub mod check;
pub mod runtime;

pub mod explain;
pub mod stress;

pub mod html;

pub mod cli;
