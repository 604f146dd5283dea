//! The IR to machine code, through Cranelift.

pub mod termination;
