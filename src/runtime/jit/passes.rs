//! Numbers the passes that change something, so that a fault can be traced to one by bisection.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::ir::{Function, MethodRef};
use crate::native::Effort;
use crate::optimise::{Pass, VectorLoop};
use crate::runtime::{console, vm};

/// How many have run, in all methods.
#[derive(Default)]
pub struct Passes(AtomicU64);

impl Passes {
    pub fn may_run(&self) -> bool {
        vm().options.pass_limit.is_none_or(|limit| self.0.load(Relaxed) < limit)
    }

    pub fn note(&self, pass: Pass, method: MethodRef) {
        let number = self.0.fetch_add(1, Relaxed) + 1;
        if vm().options.print_passes {
            console::report(format_args!("pass {number} {pass} {method}"));
        }
    }

    /// Lowering with every effort is the last pass of an optimised function.
    pub fn effort(&self, function: &Function) -> Effort {
        if !self.may_run() {
            return Effort::Quick;
        }
        let has_vectors = vm().options.print_passes && VectorLoop::is_in(function);
        self.note(if has_vectors { Pass::Vector } else { Pass::Lower }, function.method());
        Effort::Best
    }
}
