//! A memory barrier as the IR holds it.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Barrier {}

impl fmt::Display for Barrier {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("barrier")
    }
}
