//! Removes monitor operations on objects that other threads may see.

mod join;
mod nested;

pub use self::join::join;
pub use self::nested::remove_nested;
