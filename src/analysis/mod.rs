//! Questions about a function or a program that both the optimiser and the barrier pass ask. Nothing here changes either.

mod frequency;
mod hierarchy;
mod loops;
mod private;

use std::sync::Arc;

pub use self::frequency::{Frequencies, minor_blocks};
pub use self::hierarchy::{concrete_subtypes, is_leaf, targets};
pub use self::loops::{Loop, Loops};
pub use self::private::PrivateAccesses;
use crate::ir::{Flow, Function, MethodRef};
use crate::name::Name;
use crate::program::Program;

/// The program around a function. No answer may later become false, a profile aside.
pub trait World {
    fn program(&self) -> &Program;

    /// A method as built, with its blocks' counts filled in if there is a profile.
    fn function(&self, method: MethodRef) -> Option<Arc<Function>>;

    /// Whether the class's initialisation has ended, and ended well.
    fn is_initialised(&self, _class: Name) -> bool {
        false
    }
}

/// A function's control flow, with its loops and frequencies. It is stale once an edge changes.
pub struct Shape {
    pub flow: Flow,
    pub loops: Loops,
    pub frequencies: Frequencies,
}

impl Shape {
    pub fn new(function: &Function) -> Shape {
        let flow = Flow::new(function);
        let loops = Loops::new(function, &flow);
        Shape { frequencies: Frequencies::new(function, &flow, &loops), flow, loops }
    }
}
