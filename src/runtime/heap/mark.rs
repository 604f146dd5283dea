//! Finds the objects that are in use.
//!
//! This runs while other threads are stopped at any instruction, so it takes no lock and never
//! calls the allocator. A stale word may lead it to a dead object, or to a cell that holds none yet.
//! So it trusts no header, and checks each reference as it does a word of a stack.

use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::blocks::{BLOCK, Block, Blocks, STEP};
use crate::ir::Basic;
use crate::native::layout::{self, MIN_SIZE};
use crate::runtime::classes::Classes;
use crate::runtime::host::{self, Access};
use crate::runtime::object::Object;

const QUEUE: usize = 8;

/// Room for every object that the heap can hold, committed as it is needed.
pub struct MarkStack {
    base: usize,
    committed: usize,
}

impl MarkStack {
    pub fn reserve(heap: usize) -> io::Result<MarkStack> {
        let base = host::map(heap / MIN_SIZE as usize * size_of::<Object>() + STEP, Access::None)?;
        Ok(MarkStack { base, committed: base })
    }

    #[cold]
    fn grow(&mut self) {
        if host::commit(self.committed..self.committed + STEP, false).is_err() {
            // A stopped thread may hold any lock that a message would need.
            std::process::abort();
        }
        self.committed += STEP;
    }
}

pub struct Marker<'a> {
    base: usize,
    blocks: &'a [Block],
    stack: &'a mut MarkStack,
    top: usize,
}

impl<'a> Marker<'a> {
    /// Clears the marks of the blocks below `extent`.
    pub fn new(blocks: &'a Blocks, extent: usize, stack: &'a mut MarkStack) -> Marker<'a> {
        for block in blocks.all[..extent].iter().filter(|block| block.formatted.load(Relaxed) != 0) {
            block.marks.iter().for_each(|word| word.store(0, Relaxed));
        }
        Marker { base: blocks.base, blocks: &blocks.all[..extent], top: stack.base, stack }
    }

    /// Marks the cell that a word points into, if it points into one.
    #[inline(always)]
    pub fn mark(&mut self, word: usize) {
        if let Some(object) = self.keep(word) {
            self.push(object);
        }
    }

    /// As [`Marker::mark`], but for nothing that the cell leads to. Gives the cell if it had no mark.
    #[inline(always)]
    pub fn keep(&mut self, word: usize) -> Option<Object> {
        let (cell, marks, bit) = self.cell(word)?;
        let old = marks.load(Relaxed);
        (old & bit == 0).then(|| {
            marks.store(old | bit, Relaxed);
            cell
        })
    }

    /// Whether an object is marked, or lies outside the heap.
    pub fn survives(&self, word: usize) -> bool {
        self.cell(word).is_none_or(|(_, marks, bit)| marks.load(Relaxed) & bit != 0)
    }

    /// The cell that a word points into, with the word and the bit of its mark.
    #[inline(always)]
    fn cell(&self, word: usize) -> Option<(Object, &'a AtomicU64, u64)> {
        let offset = word.wrapping_sub(self.base);
        let block = self.blocks.get(offset / BLOCK)?;
        let colour = block.colour.load(Relaxed) as usize;
        let within = (offset % BLOCK).wrapping_sub(colour);
        if within >= block.formatted.load(Relaxed) as usize {
            return None;
        }
        let index = (within * block.reciprocal.load(Relaxed) as usize) >> 32;
        let first = block.first.load(Relaxed) as usize;
        let marks = if first == offset / BLOCK { &block.marks } else { &self.blocks[first].marks };
        let cell = Object(self.base + first * BLOCK + colour + index * block.cell.load(Relaxed) as usize);
        Some((cell, &marks[index / 64 % marks.len()], 1 << (index % 64)))
    }

    /// Marks from each word of a stopped thread's stack.
    pub fn mark_stack(&mut self, stack: Range<usize>) {
        for address in (stack.start.next_multiple_of(8)..stack.end).step_by(8) {
            // SAFETY: the thread cannot end, and so its stack stays mapped, until it is resumed.
            self.mark(unsafe { (address as *const usize).read_volatile() });
        }
    }

    /// Marks all that the marked objects lead to.
    ///
    /// Each object waits its turn in a short queue, during which its memory is fetched.
    pub fn finish(&mut self, classes: &Classes) {
        let (mut queue, mut head, mut tail) = ([Object(0); QUEUE], 0, 0);
        loop {
            while tail - head < QUEUE
                && let Some(object) = self.pop()
            {
                host::prefetch(object.0);
                queue[tail % QUEUE] = object;
                tail += 1;
            }
            if head == tail {
                return;
            }
            self.scan(queue[head % QUEUE], classes);
            head += 1;
        }
    }

    #[inline(always)]
    fn scan(&mut self, object: Object, classes: &Classes) {
        let header = object.header();
        // A large object is zeroed before it is handed out, so its header is true.
        let room = match self.blocks[(object.0 - self.base) / BLOCK].cell.load(Relaxed) {
            0 => usize::MAX,
            cell => cell as usize,
        };
        match header.element.load(Relaxed) {
            0 if let Some(class) = classes.find(header.class.load(Relaxed))
                && class.shape.size as usize <= room =>
            {
                class.references.iter().for_each(|&offset| self.mark(object.reference(offset).0));
            }
            element
                if element == Basic::Reference as u8 + 1
                    && layout::elements(Basic::Reference) as usize + object.length() * size_of::<Object>() <= room =>
            {
                for element in object.elements::<AtomicUsize>().iter().rev() {
                    self.mark(element.load(Relaxed));
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn push(&mut self, object: Object) {
        if self.top == self.stack.committed {
            self.stack.grow();
        }
        // SAFETY: the word is committed, and no cell is pushed twice, so it is inside the mapping.
        unsafe { (self.top as *mut Object).write(object) };
        self.top += size_of::<Object>();
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Object> {
        (self.top > self.stack.base).then(|| {
            self.top -= size_of::<Object>();
            // SAFETY: `push` wrote it.
            unsafe { (self.top as *const Object).read() }
        })
    }
}
