//! Loops that count their spins.
//!
//! After a few iterations that change nothing but counters, those are tainted, and are then taken not to change. That
//! loses nothing unless the program's course depends on one. If it does, the round is thrown away, and the next counts
//! further. A rising count that is above a constant stays so, so a test of that is no dependence.

use super::{Interpreter, Loop};
use crate::check::machine::code::Use;
use crate::check::machine::hash;
use crate::check::machine::taint::{Stamp, Taint};
use crate::check::machine::value::Datum;

/// How many iterations are counted exactly at first, and by what factor that grows.
const FEW: u32 = 3;
const GROWTH: u32 = 8;
/// A loop that only counts may go round this many times the loop bound.
const PATIENCE: u32 = 64;

impl Interpreter<'_> {
    /// Control has come back to a loop's header. Gives how many iterations that only count the loop may have.
    pub(super) fn stop_counting(&mut self) -> u32 {
        let thread = &mut self.thread;
        let (depth, top) = (thread.callers.len(), &mut thread.top);
        let is_this = |open: &&mut Loop| (open.depth, open.header) == (depth, top.block);
        let Some(open) = thread.loops.iter_mut().rfind(is_this).filter(|_| top.code.is_users) else { return 0 };
        let iterations = open.racing_iterations + open.timing.iterations;
        if iterations + 1 < FEW {
            return 0;
        }
        let name = hash((top.code.function.method(), top.block)) & Stamp::LARGEST_NUMBER;
        let exact = self.machine.learnt.exact_counts.get(&name).copied().unwrap_or(FEW);
        let most = self.machine.loop_bound.saturating_mul(PATIENCE);
        let waits = !open.current.makes_progress || open.current.is_spurious || !thread.pauses.is_empty();
        if waits && iterations + 1 >= exact && exact <= most {
            let taint = |datum: &mut Datum, trend: Taint| {
                if datum.object.is_none() && datum.stamp == Stamp::NONE {
                    datum.stamp = Stamp::new(Taint::COUNT | trend, name);
                }
            };
            let code = &top.code;
            let counters = code.function[top.block].params.iter().filter(|&&param| code.uses[param] == Use::InLoop);
            for (&param, before) in counters.zip(&open.current.start.inside) {
                let datum = &mut top.values[param.as_u32() as usize].datum;
                let is_number = matches!(code.function[param].kind, Some(crate::ir::Kind::Int | crate::ir::Kind::Long));
                if is_number && datum.bits != before.bits {
                    let rises = datum.bits.wrapping_sub(before.bits) as i32 > 0;
                    taint(datum, if rises { Taint::RISING } else { Taint::FALLING });
                }
            }
            for location in open.current.written.iter().filter(|_| open.current.changes_own) {
                if let Some(mut value) = thread.memory.get(location.object, location.slot).cloned() {
                    taint(&mut value.datum, Taint::NONE);
                    thread.memory.set(location.object, location.slot, value);
                }
            }
        }
        if exact > FEW { exact.min(most) } else { 0 }
    }

    /// The program's course depends on how often this loop has spun.
    pub fn count_further(&self, name: u64) {
        let exact = self.machine.learnt.exact_counts.get(&name).copied().unwrap_or(FEW);
        self.machine.world.lessons.learnt.lock().exact_counts.insert(name, exact.saturating_mul(GROWTH));
        self.machine.outdate();
    }
}
