//! Runs a program on this CPU.
