//! Makes a function faster before its barriers are placed.
//!
//! No pass adds, drops, merges or reorders an opaque or stronger access to an object that another
//! thread can reach, and none asks how many threads there are. Nothing is assumed that could later
//! prove false, so compiled code is never thrown away: a profile only says which paths to favour.
//!
//! Each pass takes time in proportion to the function, and runs a bounded number of times.

mod analysis;
mod context;
mod copy;
mod edit;
mod entry;
mod escape;
mod ignored;
mod inline;
mod loads;
mod locks;
mod loops;
mod options;
mod pass;
mod private;
mod propagate;
mod run_time;
mod select;
mod speculate;
mod ssa;
#[cfg(test)]
mod tests;
mod thread;
mod tidy;

pub use self::analysis::homes;
use self::context::Context;
pub use self::entry::live_values;
use self::inline::Inliner;
pub use self::loops::{VECTOR_BYTES, VectorLoop};
pub use self::options::Options;
pub use self::pass::Pass;
pub use self::run_time::{Receivers, RunTime};
use crate::ir::{self, Block, Function};

const INLINING_ROUNDS: usize = 8;
const SIMPLIFYING_ROUNDS: usize = 4;

/// Takes a method as built.
pub fn optimise(mut function: Function, world: &dyn RunTime, options: Options) -> Function {
    let mut context = Context::new(world, options);
    context.declare_parameters(&function);
    edit::set_entry_apart(&mut function);
    Pipeline { function, context }.finish()
}

/// The function that takes the [`live_values`] of a block and goes on from there, optimised.
pub fn optimise_from(original: &Function, start: Block, world: &dyn RunTime, options: Options) -> Function {
    let live = live_values(original, &ir::Flow::new(original), &[start]).remove(&start).unwrap_or_default();
    let function = entry::enter_at(original, start, &live);
    let mut context = Context::new(world, options);
    context.declare_parameters(original);
    for (&value, &parameter) in live.iter().zip(&function[Block::ENTRY].params) {
        context.proved[parameter] = context.proved[value].or_else(|| context.types.result(&original[value].op));
    }
    Pipeline { function, context }.finish()
}

struct Pipeline<'a> {
    function: Function,
    context: Context<'a>,
}

impl Pipeline<'_> {
    fn finish(mut self) -> Function {
        let options = self.context.options;
        self.simplify();
        self.inline();
        if options.duplicate && self.run(Pass::Ignored, ignored::skip_exceptions) {
            self.simplify();
        }
        if options.duplicate && self.run(Pass::Split, |function, _| loops::split(function)) {
            self.simplify();
        }
        // Each walk bounds the variables of loops for the next.
        self.fold();
        if options.hoist && self.run(Pass::Hoist, loops::hoist) {
            self.simplify();
        }
        if options.remove_locks && self.run(Pass::Join, |function, _| locks::join(function)) {
            self.simplify();
        }
        if options.select && self.run(Pass::Select, |function, _| select::select(function)) {
            self.fold();
        }
        if options.hoist {
            self.run(Pass::Recurrence, |function, _| loops::shorten_recurrences(function));
            self.context.is_finishing = true;
            self.fold();
        }
        if options.duplicate && self.run(Pass::Unroll, |function, _| loops::unroll(function)) {
            self.fold();
        }
        if options.duplicate && self.run(Pass::Rotate, |function, _| loops::rotate(function)) {
            self.fold();
        }
        if options.hoist {
            self.rewrite(Pass::Preheaders, |function, _| loops::add_preheaders(function));
        }
        self.function
    }

    fn inline(&mut self) {
        let mut inliner = Inliner::default();
        for rounds_left in (0..INLINING_ROUNDS).rev() {
            inliner.includes_boxing |= rounds_left < 2;
            if self.run(Pass::Inline, |function, context| inliner.round(function, context)) {
                self.simplify();
            } else if std::mem::replace(&mut inliner.includes_boxing, true) {
                break;
            }
        }
    }

    /// Runs the passes that feed one another, while any finds something.
    fn simplify(&mut self) {
        let options = self.context.options;
        self.fold();
        for _ in 0..SIMPLIFYING_ROUNDS {
            let changed = (options.remove_locks
                && self.run(Pass::Nested, |function, _| locks::remove_nested(function)))
                | (options.remove_accesses
                    && self.run(Pass::Escape, |function, _| escape::replace_objects(function, options)))
                | (options.remove_accesses
                    && self.run(Pass::Private, |function, _| private::simplify_accesses(function)))
                | (options.remove_accesses
                    && self.run(Pass::Loads, |function, context| loads::remove_loads(function, context)))
                | self.run(Pass::Thread, |function, context| thread::thread_jumps(function, context));
            if !changed {
                break;
            }
            self.fold();
        }
    }

    fn fold(&mut self) {
        ir::remove_unreachable_blocks(&mut self.function);
        ir::remove_trivial_params(&mut self.function);
        self.rewrite(Pass::Propagate, propagate::propagate);
        self.rewrite(Pass::Tidy, |function, context| tidy::tidy(function, context));
    }

    /// The work says whether it changed anything.
    fn run(&mut self, pass: Pass, work: impl FnOnce(&mut Function, &mut Context) -> bool) -> bool {
        let world = self.context.world;
        let changed = world.allows_passes() && work(&mut self.function, &mut self.context);
        if changed {
            world.note_pass(pass, self.function.method());
        }
        debug_assert_eq!(ir::verify(&self.function), Ok(()), "after {pass}:\n{}", self.function);
        changed
    }

    /// Runs a pass that is taken always to change something.
    fn rewrite(&mut self, pass: Pass, work: impl FnOnce(&mut Function, &mut Context)) {
        self.run(pass, |function, context| {
            work(function, context);
            true
        });
    }
}
