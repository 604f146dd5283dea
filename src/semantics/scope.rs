//! What is visible at a place in the source.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u32);
