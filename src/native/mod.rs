//! The IR to machine code, through Cranelift.
