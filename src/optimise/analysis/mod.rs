//! Questions about a function or a program. Nothing here changes either.

mod frequency;
mod hierarchy;
mod loops;

use cranelift_entity::SecondaryMap;

pub use self::frequency::Frequencies;
pub use self::hierarchy::{concrete_subtypes, targets};
pub use self::loops::{Loop, Loops};
use crate::ir::{Block, Function, Value};

/// The block that defines each value.
pub type Homes = SecondaryMap<Value, Option<Block>>;

pub fn homes(function: &Function) -> Homes {
    let mut homes = Homes::with_capacity(function.values.len());
    for (block, data) in &function.blocks {
        data.params.iter().chain(&data.body).for_each(|&value| homes[value] = Some(block));
    }
    homes
}
