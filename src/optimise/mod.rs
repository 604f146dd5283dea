//! Makes a function faster before its barriers are placed.

mod analysis;
mod copy;
mod edit;
mod entry;
mod options;
mod ssa;
mod world;

pub use self::analysis::{Frequencies, Loop, Loops, concrete_subtypes, targets};
pub use self::entry::live_values;
pub use self::options::Options;
pub use self::world::{Receivers, World};
use crate::ir::{Block, Function, Kind};

pub fn optimise(function: Function, _world: &dyn World, _options: Options) -> Function {
    function
}

/// The function that takes the [`live_values`] of a block and goes on from there, optimised.
pub fn optimise_from(function: &Function, start: Block, world: &dyn World, options: Options) -> Function {
    optimise(entry::enter_at(function, start, &live_values(function, start)), world, options)
}

/// The rest of a function, from a path that its profile never saw.
pub struct Continuation {
    pub kinds: Vec<Kind>,
    pub result: Option<Kind>,
    function: std::sync::Arc<Function>,
    start: Block,
}

impl Continuation {
    pub fn build(&self, world: &dyn World) -> Function {
        optimise_from(&self.function, self.start, world, Options::RUN)
    }
}
