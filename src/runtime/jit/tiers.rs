//! Decides when a method is compiled, and how well.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::fence;

use super::Method;
use super::compile::Tier;
use super::profile::{Profile, Start};
use super::world::Running;
use crate::analysis::World;
use crate::ir::{Block, Function};
use crate::optimise::{self, Pass, RunTime};
use crate::runtime::process::fail;
use crate::runtime::{Tiering, vm};

/// After how many calls, and how many iterations of a loop, a method is hot.
const HOT: (i32, i32) = (2_000, 20_000);
const EARLY: (i32, i32) = (20, 100);

/// How many iterations pass between a loop's looks for its optimised code.
const POLL: i32 = 2_000;

/// How many calls pass before a method that is still not optimised says so again.
const REMINDER: i32 = 100;

impl Method {
    /// Gives whether it has code.
    pub(super) fn compile_first(&'static self) -> bool {
        let world = Running::default();
        let Some(function) = self.function().as_ref().unwrap_or_else(|cause| fail(cause)) else { return false };
        let function = Function::clone(function);
        let (calls, iterations) = match vm().options.tiering {
            Tiering::Hot => HOT,
            Tiering::Early => EARLY,
            Tiering::Always => {
                let function = optimise::optimise(function, &world, optimise::Options::RUN);
                self.install(self.compile(function, Tier::Final, &world), true);
                return true;
            }
            Tiering::Never => {
                self.install(self.compile(function, Tier::Quick(None), &world), true);
                return true;
            }
        };
        let profile = self.profile.get_or_init(|| Profile::new(&function, calls, iterations));
        self.install(self.compile(function, Tier::Quick(Some(&profile.probes)), &world), false);
        true
    }

    /// A counter has run out. For a loop, this gives the code to go on in, or 0 if there is none yet.
    pub fn heat(&'static self, counter: u32) -> usize {
        let profile = self.profile.get().expect("code with probes has a profile");
        let start = &profile.starts[profile.starts.partition_point(|start| start.counter < counter)];
        start.is_repeated.store(true, Relaxed);
        if !start.is_requested.swap(true, Relaxed) {
            match vm().options.tiering {
                Tiering::Hot => vm().jit.queue.add(self, start),
                _ => self.optimise_at(start),
            }
        }
        if start.block == Block::ENTRY {
            profile.set(counter, REMINDER);
            return 0;
        }
        // A method with a hot loop is hot itself, if it is ever called again.
        if !profile.starts[0].is_requested.load(Relaxed) {
            profile.set(profile.probes.entry, 0);
        }
        let code = start.code.get().copied();
        profile.set(counter, if code.is_some() { 0 } else { POLL });
        // The new code knows nothing of the barriers that the old code still owes.
        fence(SeqCst);
        code.unwrap_or(0)
    }

    pub(super) fn optimise_at(&'static self, start: &Start) {
        let world = Running::default();
        let function = world.function(self.reference).expect("a method that has run has IR");
        if start.block == Block::ENTRY {
            let function = optimise::optimise(Function::clone(&function), &world, optimise::Options::RUN);
            self.install(self.compile(function, Tier::Final, &world), true);
        } else if world.allows_passes() {
            world.note_pass(Pass::Entry, self.reference);
            let function = optimise::optimise_from(&function, start.block, &world, optimise::Options::RUN);
            _ = start.code.set(self.compile(function, Tier::Apart, &world));
        }
    }

    /// The whole method, optimised with these choices. `None` if it is abstract or native.
    pub fn optimised(&'static self, options: optimise::Options) -> Option<Function> {
        let world = Running::default();
        self.function().as_ref().unwrap_or_else(|cause| fail(cause));
        Some(optimise::optimise(Function::clone(&*world.function(self.reference)?), &world, options))
    }
}
