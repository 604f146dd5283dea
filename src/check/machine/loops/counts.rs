//! Loops that count their spins.
//!
//! After a few iterations that change nothing but counters, those are tainted, and are then taken not to change. That
//! loses nothing unless the program's course depends on one. If it does, the round is thrown away, and the next counts
//! further. A rising count that is above a constant stays so, so a test of that is no dependence.

use super::{Interpreter, Loop};
use crate::check::machine::code::Use;
use crate::check::machine::hash;
use crate::check::machine::taint::{Stamp, Taint};
use crate::check::machine::value::{Datum, Value};
use crate::ir::{Arithmetic, Op};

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
        let variables =
            top.code.function[top.block].params.iter().filter(|&&param| top.code.uses[param] == Use::InLoop);
        let is_steady = !open.current.changes_own
            && (variables.zip(&open.current.start.inside))
                .all(|(param, before)| top.values[param.as_u32() as usize].datum.is_like(before));
        open.steady_iterations = if is_steady { open.steady_iterations.saturating_add(1) } else { 0 };
        let iterations = open.racing_iterations + open.timing.iterations;
        if (iterations + 1).max(open.steady_iterations) < FEW {
            return 0;
        }
        let name = hash((top.code.function.method(), top.block)) & Stamp::LARGEST_NUMBER;
        let exact = self.machine.learnt.exact_counts.get(&name).copied().unwrap_or(FEW);
        let most = self.machine.loop_bound.saturating_mul(PATIENCE);
        let stops = |iterations: u32| iterations >= exact && exact <= most;
        open.uncounted = stops(open.steady_iterations).then_some(name);
        let waits = !open.current.makes_progress || open.current.is_spurious || !thread.pauses.is_empty();
        if waits && stops(iterations + 1) {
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

    /// The thread writes a shared variable. If that only counts, in a loop whose counts are no longer exact, the value
    /// is tainted. Says whether the write is then idle.
    pub fn counts_in_vain(&self, value: &mut Value, step: impl FnOnce() -> Option<i32>) -> bool {
        let Some(name) = self.thread.loops.iter().rev().find_map(|open| open.uncounted) else { return false };
        let is_users =
            self.thread.platform_call().is_none_or(|it| it.class.starts_with("java/util/concurrent/atomic/"));
        let Some(step) = step().filter(|_| is_users) else { return false };
        if value.stamp() == Stamp::NONE {
            value.datum.stamp = Stamp::new(Taint::COUNT | if step > 0 { Taint::RISING } else { Taint::FALLING }, name);
            return false;
        }
        value.stamp().has_any(Taint::COUNT)
    }

    /// The constant that the current instruction, a store, adds to what its field held.
    pub fn step_of_store(&self) -> Option<i32> {
        let (function, id) = (&self.thread.top.code.function, self.thread.top.instruction()?);
        let Op::Store(place, value, _) = function[id].op else { return None };
        let Op::Binary(operator @ (Arithmetic::Add | Arithmetic::Sub), old, step) = function[value].op else {
            return None;
        };
        let is_own =
            matches!(function[old].op, Op::Load(from, _) if from.field().is_some() && from.field() == place.field());
        let step = function.constant(step)?.bits().filter(|_| is_own)? as i32;
        Some(if operator == Arithmetic::Add { step } else { step.wrapping_neg() })
    }

    /// The program's course depends on how often this loop has spun.
    pub fn count_further(&self, name: u64) {
        let exact = self.machine.learnt.exact_counts.get(&name).copied().unwrap_or(FEW);
        self.machine.world.lessons.learnt.lock().exact_counts.insert(name, exact.saturating_mul(GROWTH));
        self.machine.outdate();
    }
}
