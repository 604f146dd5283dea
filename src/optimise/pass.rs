//! The steps from a hot method to its machine code, as `run --print-passes` names them.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Starts the function at a loop, for on-stack replacement.
    Entry,
    Propagate,
    Tidy,
    Inline,
    Nested,
    Escape,
    Private,
    Loads,
    Thread,
    Ignored,
    Split,
    Hoist,
    Join,
    Select,
    Recurrence,
    Unroll,
    Rotate,
    Preheaders,
    /// Lowers the function with every effort, and has Cranelift optimise it.
    Lower,
    /// As `Lower`, for a function that has a [`VectorLoop`](super::VectorLoop).
    Vector,
}

impl fmt::Display for Pass {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}
