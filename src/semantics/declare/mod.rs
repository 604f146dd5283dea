//! Declarations: finds classes, and completes their supertypes and members when they are needed.

mod access;
mod binary;
mod classes;
mod descriptors;
mod imports;
mod lacking;
mod members;
mod newer;
mod supertypes;
mod type_names;

pub(super) use classes::ClassSlot;
pub(super) use lacking::{closest, perhaps_lacking};
pub(super) use type_names::{BoundsCheck, Prefix};
