//! The SSA form of a method.
