//! Operations on types, and the relations between types and between methods (JLS 4, 5, 8.4 and 9.9).

mod casts;
mod functional;
mod lattice;
mod overriding;
mod records;
mod substitution;
mod subtyping;

pub(super) use functional::FunctionType;
pub(super) use subtyping::{Bound, Relation, Side};
