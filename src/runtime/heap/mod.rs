//! The heap: blocks of equal cells, collected by marking, in which no object ever moves.
//!
//! A thread cuts objects from a run of free cells that is its own. The collector stops every
//! thread wherever it is, and takes any word of its stack or registers that points into a cell for
//! a reference. So compiled code needs no stack maps, no polls and no write barrier.

mod allocate;
mod blocks;
mod collect;
mod mark;
mod weak;

use std::io;

use parking_lot::{Mutex, MutexGuard};

pub use self::allocate::Cursors;
use self::blocks::{Blocks, Supply};
use self::collect::Pace;
use self::mark::MarkStack;
use super::host;
use super::memory::Roots;
use super::thread::Thread;

pub struct Heap {
    pub roots: Roots,
    /// In bytes.
    pub max: usize,
    blocks: Blocks,
    /// The collector holds this throughout.
    state: Mutex<State>,
}

struct State {
    supply: Supply,
    pace: Pace,
    stack: MarkStack,
    references: weak::References,
}

/// A heap grows only as it is needed, so this is where a program fails, and not what it takes.
pub fn default_max() -> usize {
    const SMALL_MACHINE: usize = 3 << 30;
    /// For code, roots and tables.
    const OTHER_ADDRESSES: usize = 400 << 20;
    /// The heap and its mark stack take half of the rest. The other half is for threads' stacks.
    const ADDRESSES_PER_BYTE: usize = 9;
    let memory = host::usable_memory();
    let addressable = host::spare_addresses().map(|spare| spare.saturating_sub(OTHER_ADDRESSES) / ADDRESSES_PER_BYTE);
    (memory / 4).max(SMALL_MACHINE.min(memory / 4 * 3)).min(addressable.unwrap_or(usize::MAX)).max(4 << 20)
}

impl Heap {
    pub fn new(max: usize) -> io::Result<Heap> {
        // Large arrays need room in one piece, so there are more addresses than there may be memory.
        let blocks = Blocks::reserve(max.saturating_mul(3).saturating_add(64 << 20))?;
        let state = State {
            supply: Supply::new(&blocks),
            pace: Pace::new(max),
            stack: MarkStack::reserve(blocks.size())?,
            references: Default::default(),
        };
        Ok(Heap { roots: Roots::new(), max, blocks, state: Mutex::new(state) })
    }

    /// The bytes that survived the last collection, and those handed out since.
    pub fn used(&self, thread: &Thread) -> usize {
        self.lock(thread).pace.used().min(self.max)
    }

    pub fn collect_now(&self, thread: &Thread) {
        self.collect(thread, &mut self.lock(thread));
    }

    fn lock(&self, thread: &Thread) -> MutexGuard<'_, State> {
        self.state.try_lock().unwrap_or_else(|| thread.blocking(|| self.state.lock()))
    }
}
