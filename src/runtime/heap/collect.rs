//! A collection from start to end, and when the next is due.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::blocks::{BLOCK, STEP, Supply, size_class};
use super::mark::Marker;
use super::{Heap, State};
use crate::runtime::thread::{Stopped, Thread};
use crate::runtime::{host, vm};

/// The least that is allocated between two collections. It fits a processor's cache.
const MIN_BUDGET: usize = 4 << 20;

/// The budget grows to this, or to a few times what is live, while collections take much of the time.
const LARGE_BUDGET: usize = 128 << 20;

/// In bytes.
pub struct Pace {
    live: usize,
    allocated: usize,
    max: usize,
    budget: usize,
    last_ended: Instant,
}

impl Pace {
    pub fn new(max: usize) -> Pace {
        Pace { live: 0, allocated: 0, max, budget: MIN_BUDGET, last_ended: Instant::now() }
    }

    pub fn used(&self) -> usize {
        self.live + self.allocated
    }

    pub fn spend(&mut self, bytes: usize) {
        self.allocated += bytes;
    }

    pub fn is_due(&self) -> bool {
        // Survivors never move, so a heap that filled up could be left with a few in every block.
        self.allocated >= self.budget.min(self.max.saturating_sub(self.live) / 2)
    }

    /// Only marking counts: a larger budget makes sweeping no cheaper, and one beyond the cache slows the program.
    fn restart(&mut self, live: usize, began: Instant, marking: Duration) {
        let budget = match (began - self.last_ended).div_duration_f32(marking) {
            ..3.0 => self.budget * 4,
            ..12.0 => self.budget * 2,
            ..40.0 => self.budget,
            _ => self.budget - self.budget / 4,
        };
        let budget = budget.clamp(MIN_BUDGET.max(live / 2), LARGE_BUDGET.max((live * 3).min(live + (1 << 30))));
        *self = Pace { live, allocated: 0, max: self.max, budget, last_ended: Instant::now() };
    }
}

impl Heap {
    pub(super) fn collect(&self, collector: &Thread, state: &mut State) {
        let began = Instant::now();
        vm().threads.while_stopped(collector, |threads| {
            let mut marker = Marker::new(&self.blocks, state.supply.extent, &mut state.stack);
            self.roots.all().iter().for_each(|root| marker.mark(root.load(Relaxed)));
            threads.for_each(|stopped| self.mark_thread(&mut marker, &stopped));
            state.references.mark_cleared(&mut marker);
            marker.finish(&vm().classes);
            state.references.clear_unmarked(&marker);
        });
        // No thread has a block of its own now, and none can take one yet.
        let marking = began.elapsed();
        let live = self.sweep(&mut state.supply);
        state.pace.restart(live, began, marking);
        self.release(&state.supply, (2 * state.pace.budget).min(self.max.saturating_sub(state.supply.in_use * BLOCK)));
    }

    fn mark_thread(&self, marker: &mut Marker, stopped: &Stopped) {
        let thread = stopped.thread;
        marker.mark_stack(stopped.stack.clone());
        thread.roots().into_iter().for_each(|root| marker.mark(root));
        if stopped.is_at_call {
            return thread.drop_buffers();
        }
        thread.cursors.0.iter().for_each(|cursor| cursor.store(0, Relaxed));
        for buffer in &thread.context.buffers {
            let run = buffer.next.load(Relaxed)..buffer.end.load(Relaxed);
            if !run.is_empty() {
                // It may be halfway through cutting a cell from this run.
                let cell = self.blocks.all[(run.start - self.blocks.base) / BLOCK].cell.load(Relaxed);
                run.step_by(cell as usize).for_each(|address| _ = marker.keep(address));
            }
        }
    }

    /// Sorts the blocks by their marks, and gives the bytes that are live.
    fn sweep(&self, supply: &mut Supply) -> usize {
        let is_tight = supply.in_use * BLOCK > self.max / 2;
        supply.partial.iter_mut().for_each(Vec::clear);
        supply.free.clear();
        supply.free.push(supply.extent..self.blocks.all.len());
        supply.in_use = 0;
        let mut live = 0;
        for (index, block) in self.blocks.all[..supply.extent].iter().enumerate().rev() {
            let (is_used, cell) = (block.formatted.load(Relaxed) != 0, block.cell.load(Relaxed) as usize);
            let survivors = if is_used { self.blocks.all[block.first.load(Relaxed) as usize].survivors() } else { 0 };
            if is_used {
                block.is_dirty.store(true, Relaxed);
            }
            if survivors == 0 {
                block.formatted.store(0, Relaxed);
                match supply.free.last_mut() {
                    Some(run) if run.start == index + 1 => run.start = index,
                    _ => supply.free.push(index..index + 1),
                }
                continue;
            }
            supply.in_use += 1;
            let room = BLOCK.checked_div(cell).map_or(0, |cells| (cells - survivors) * cell);
            live += BLOCK - room;
            // A few scattered cells cost more to hand out than they are worth.
            if room > if is_tight { 0 } else { BLOCK / 4 } {
                supply.partial[size_class(cell).expect("a cell has a size class").0].push(self.blocks.start(index));
            }
        }
        live
    }

    /// Gives the system the free memory beyond the lowest `kept` bytes of it.
    fn release(&self, supply: &Supply, kept: usize) {
        const BLOCKS: usize = STEP / BLOCK;
        let mut kept = kept / BLOCK;
        for run in supply.free.iter().rev() {
            let start = (run.start + kept).next_multiple_of(BLOCKS);
            kept = kept.saturating_sub(run.len());
            for first in (start..run.end.min(supply.extent) / BLOCKS * BLOCKS).step_by(BLOCKS) {
                let blocks = &self.blocks.all[first..][..BLOCKS];
                if blocks.iter().any(|block| block.is_dirty.load(Relaxed))
                    // SAFETY: the blocks are free.
                    && unsafe { host::discard(self.blocks.start(first)..self.blocks.start(first + BLOCKS)) }.is_ok()
                {
                    blocks.iter().for_each(|block| block.is_dirty.store(false, Relaxed));
                }
            }
        }
    }
}
