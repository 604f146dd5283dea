//! Allocation, where compiled code cannot do it by itself.

use std::ops::Range;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicUsize, compiler_fence};

use parking_lot::MutexGuard;

use super::blocks::{BLOCK, size_class};
use super::{Heap, State};
use crate::native::layout::{MAX_INLINE_SIZE, PREFETCH, SIZE_CLASSES};
use crate::runtime::calls::support;
use crate::runtime::classes::Class;
use crate::runtime::object::{Object, Outcome};
use crate::runtime::process::fail;
use crate::runtime::thread::Thread;
use crate::runtime::{host, vm};

/// The most that a thread zeroes at once, so that it is still in the cache when it is used.
/// Small cells are zeroed one by one, as they are cut.
const RUN: usize = 8 << 10;

/// For each size class, where a thread looks for its next run, in a block that is its own. 0 is nowhere.
pub struct Cursors(pub(super) [AtomicUsize; SIZE_CLASSES]);

impl Default for Cursors {
    fn default() -> Cursors {
        Cursors(std::array::from_fn(|_| AtomicUsize::new(0)))
    }
}

impl Thread {
    /// A new instance, or an array of this length. Its allocation barrier has been executed.
    pub fn allocate(&self, class: &Class, length: usize) -> Outcome<Object> {
        let (heap, size) = (&vm().heap, class.size(length));
        loop {
            if let Some(object) = self.allocate_at_once(class, length) {
                return Ok(object);
            }
            // A collection between two steps may take the thread's block away.
            let found = match size_class(size) {
                Some((size_class, cell)) => {
                    self.unstoppable(|| heap.refill(self, size_class, cell))
                        || heap.take_block(self, size_class, cell).is_some()
                }
                None => match heap.take_large(self, size) {
                    Some(address) => return Ok(Object::create(address, class, length)),
                    None => false,
                },
            };
            if !found {
                return Err(self.out_of_memory());
            }
        }
    }

    /// As [`Thread::allocate`], if the thread's buffer has room.
    #[inline(always)]
    pub fn allocate_at_once(&self, class: &Class, length: usize) -> Option<Object> {
        let cell = self.cut(class.size(length))?;
        if cell.len() <= MAX_INLINE_SIZE as usize {
            zero(cell.clone());
        }
        Some(Object::create(cell.start, class, length))
    }

    /// A shallow copy, if the thread's buffer has room. Every word is written, so none is zeroed first.
    #[inline(always)]
    pub fn copy_at_once(&self, original: Object) -> Option<Object> {
        let (class, length) = original.class_and_length();
        let size = class.size(length);
        Some(original.copy_into(Object::create(self.cut(size)?.start, class, length), size))
    }

    #[inline(always)]
    fn cut(&self, size: usize) -> Option<Range<usize>> {
        let (size_class, cell) = size_class(size)?;
        let buffer = &self.context.buffers[size_class];
        let address = buffer.next.load(Relaxed);
        (address != buffer.end.load(Relaxed)).then(|| {
            buffer.next.store(address + cell, Relaxed);
            host::prefetch(address + PREFETCH as usize);
            // The collector does not look into a cell that is still in the buffer.
            compiler_fence(SeqCst);
            address..address + cell
        })
    }

    /// Leaves the thread's free cells for the next collection to find.
    pub fn drop_buffers(&self) {
        self.cursors.0.iter().for_each(|cursor| cursor.store(0, Relaxed));
        self.context.buffers.iter().for_each(|buffer| buffer.end.store(buffer.next.load(Relaxed), Relaxed));
    }

    #[cold]
    fn out_of_memory(&self) -> Object {
        if self.may_overdraw.swap(true, Relaxed) {
            fail("the heap has no room even for an OutOfMemoryError");
        }
        let error = self.exception(support!("outOfMemory", "()Ljava/lang/Throwable;"), &[]);
        self.may_overdraw.store(false, Relaxed);
        error
    }
}

impl Heap {
    /// Gives the thread the next run of free cells in its block, if there is one.
    fn refill(&self, thread: &Thread, size_class: usize, cell: usize) -> bool {
        let cursor = &thread.cursors.0[size_class];
        let Some(offset) = cursor.load(Relaxed).checked_sub(self.blocks.base) else { return false };
        let (block, cells) = (&self.blocks.all[offset / BLOCK], BLOCK / cell);
        let colour = block.colour.load(Relaxed) as usize;
        let start = self.blocks.start(offset / BLOCK) + colour;
        let first = block.find((offset % BLOCK).saturating_sub(colour) / cell..cells, false);
        let most = self.longest_run().min(if cell > MAX_INLINE_SIZE as usize { RUN } else { BLOCK });
        let last = block.find(first..cells.min(first + most.div_ceil(cell)), true);
        cursor.store(if last < cells { start + last * cell } else { 0 }, Relaxed);
        let run = start + first * cell..start + last * cell;
        if cell > MAX_INLINE_SIZE as usize && block.is_dirty.load(Relaxed) {
            zero(run.clone());
        }
        block.formatted.store(block.formatted.load(Relaxed).max((last * cell) as u32), Relaxed);
        thread.context.buffers[size_class].next.store(run.start, Relaxed);
        thread.context.buffers[size_class].end.store(run.end, Relaxed);
        first < last
    }

    /// The bytes in a run. A thread that is stopped keeps its runs, which together must be a small part of the heap.
    fn longest_run(&self) -> usize {
        (self.max / (128 * vm().threads.count())).max(1)
    }

    fn take_block(&self, thread: &Thread, size_class: usize, cell: usize) -> Option<()> {
        let (mut state, start) = self.find_room(thread, |State { supply, .. }, max| {
            supply.partial[size_class].pop().or_else(|| Some(self.blocks.start(supply.take(&self.blocks, 1, max)?)))
        })?;
        let index = (start - self.blocks.base) / BLOCK;
        let (block, cursor) = (&self.blocks.all[index], &thread.cursors.0[size_class]);
        block.format(index, cell);
        if start == self.blocks.start(index) {
            state.pace.spend(BLOCK - block.survivors() * cell);
        }
        cursor.store(start, Relaxed);
        if self.longest_run() < RUN {
            // There are too few blocks for each thread to have its own.
            self.refill(thread, size_class, cell);
            state.supply.partial[size_class].extend(Some(cursor.swap(0, Relaxed)).filter(|&rest| rest != 0));
        } else {
            // The first run is taken before any other thread can collect, so that this one gets on.
            thread.unstoppable(|| {
                drop(state);
                self.refill(thread, size_class, cell);
            });
        }
        Some(())
    }

    fn take_large(&self, thread: &Thread, size: usize) -> Option<usize> {
        let count = size.div_ceil(BLOCK);
        let (mut state, first) = self.find_room(thread, |state, max| state.supply.take(&self.blocks, count, max))?;
        state.pace.spend(count * BLOCK);
        let object = self.blocks.start(first);
        thread.unstoppable(|| {
            drop(state);
            for (block, start) in self.blocks.all[first..][..count].iter().zip((object..).step_by(BLOCK)) {
                if block.is_dirty.load(Relaxed) {
                    zero(start..(object + size).min(start + BLOCK));
                }
                block.format(first, 0);
                block.formatted.store(BLOCK as u32, Relaxed);
            }
            // The collector must find it even if the compiler has kept only the block's index.
            thread.context.result.store(object as u64, Relaxed);
        });
        Some(object)
    }

    /// Tries `take`, which is told how large the heap may be, before a collection or else after one.
    fn find_room(
        &self,
        thread: &Thread,
        take: impl Fn(&mut State, usize) -> Option<usize>,
    ) -> Option<(MutexGuard<'_, State>, usize)> {
        let mut state = self.lock(thread);
        let found = if thread.may_overdraw.load(Relaxed) {
            take(&mut state, usize::MAX)
        } else if !state.pace.is_due()
            && let Some(found) = take(&mut state, self.max)
        {
            Some(found)
        } else {
            self.collect(thread, &mut state);
            // With less room than this, the program would do little but collect.
            if state.pace.used() > self.max - self.max / 50 { None } else { take(&mut state, self.max) }
        };
        found.map(|found| (state, found))
    }
}

fn zero(range: Range<usize>) {
    // SAFETY: the cells are free, and in a block that belongs to this thread.
    unsafe { std::ptr::write_bytes(range.start as *mut u8, 0, range.len()) }
}
