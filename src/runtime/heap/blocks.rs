//! The heap's memory, cut into blocks, and which of them have room.

use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use crate::native::layout::{MAX_INLINE_SIZE, MIN_SIZE, OBJECT_STEP, SIZE_CLASSES};
use crate::runtime::host::{self, Access};
use crate::runtime::memory::{Zeroable, table};

pub const BLOCK: usize = 32 << 10;

/// Memory is committed in steps of a huge page. The first step has small pages, for small programs.
pub const STEP: usize = 2 << 20;

/// The sizes of cells above those that compiled code allocates. Each leaves little of a block over, for its `colour`.
const LARGER_CELLS: [usize; 20] =
    [320, 384, 448, 528, 640, 768, 896, 1040, 1296, 1552, 1808, 2144, 2688, 3232, 4032, 4608, 6464, 8064, 10752, 16128];

const FIRST_LARGER: usize = SIZE_CLASSES - LARGER_CELLS.len();

/// The size class of an object and the size of its cell. `None` if it takes whole blocks.
#[inline(always)]
pub fn size_class(size: usize) -> Option<(usize, usize)> {
    if size <= MAX_INLINE_SIZE as usize {
        return Some((size / OBJECT_STEP as usize, size));
    }
    let index = LARGER_CELLS.partition_point(|&cell| cell < size);
    Some((FIRST_LARGER + index, *LARGER_CELLS.get(index)?))
}

pub struct Block {
    /// The offset of its first cell. It varies, or the rows of a matrix would all fall in a few sets of the cache.
    pub colour: AtomicU32,
    /// Each cell that starts less than this far from the first may be an object. One that is not may hold anything.
    /// It is 0 in a free block.
    pub formatted: AtomicU32,
    /// The size of its cells. It is 0 if the block is part of a large object.
    pub cell: AtomicU32,
    /// 2³² divided by `cell`, rounded up, which turns an offset into the index of a cell.
    pub reciprocal: AtomicU32,
    /// The block in which its objects start: itself, unless it continues a large object.
    pub first: AtomicU32,
    /// Whether memory above `formatted` may hold anything but zero.
    pub is_dirty: AtomicBool,
    /// A bit for each cell that the last collection found in use.
    pub marks: [AtomicU64; BLOCK / MIN_SIZE as usize / 64],
}

// SAFETY: it is made of integers and a flag.
unsafe impl Zeroable for Block {}

impl Block {
    pub fn format(&self, first: usize, cell: usize) {
        const LINE: usize = 64;
        let colours = BLOCK.checked_rem(cell).unwrap_or(0) / LINE + 1;
        self.colour.store((first % colours * LINE) as u32, Relaxed);
        self.cell.store(cell as u32, Relaxed);
        self.reciprocal.store(if cell == 0 { 0 } else { (1_u64 << 32).div_ceil(cell as u64) as u32 }, Relaxed);
        self.first.store(first as u32, Relaxed);
    }

    /// How many cells are marked.
    pub fn survivors(&self) -> usize {
        self.marks
            .iter()
            .map(|word| word.load(Relaxed))
            .filter(|&word| word != 0)
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// The first of these cells whose mark is as asked, or else their end.
    pub fn find(&self, cells: Range<usize>, is_marked: bool) -> usize {
        let mut index = cells.start;
        while index < cells.end {
            let word = self.marks[index / 64].load(Relaxed);
            let rest = if is_marked { word } else { !word } >> (index % 64);
            if rest != 0 {
                return cells.end.min(index + rest.trailing_zeros() as usize);
            }
            index = (index + 1).next_multiple_of(64);
        }
        cells.end
    }
}

pub struct Blocks {
    pub base: usize,
    pub all: &'static [Block],
}

impl Blocks {
    pub fn reserve(size: usize) -> io::Result<Blocks> {
        let base = host::map(size.saturating_add(2 * STEP), Access::None)?.next_multiple_of(STEP);
        Ok(Blocks { base, all: table(size.next_multiple_of(STEP) / BLOCK) })
    }

    pub fn size(&self) -> usize {
        self.all.len() * BLOCK
    }

    pub fn start(&self, block: usize) -> usize {
        self.base + block * BLOCK
    }
}

pub struct Supply {
    /// Runs of free blocks, the lowest last.
    pub free: Vec<Range<usize>>,
    /// For each size class, addresses from which blocks have free cells that no thread has taken.
    pub partial: [Vec<usize>; SIZE_CLASSES],
    /// How many blocks are not free.
    pub in_use: usize,
    /// No block from this one on has ever been used.
    pub extent: usize,
}

impl Supply {
    pub fn new(blocks: &Blocks) -> Supply {
        let free = std::iter::once(0..blocks.all.len()).collect();
        Supply { free, partial: std::array::from_fn(|_| Vec::new()), in_use: 0, extent: 0 }
    }

    /// The first of `count` free blocks in a row, unless the heap would then hold over `max` bytes.
    pub fn take(&mut self, blocks: &Blocks, count: usize, max: usize) -> Option<usize> {
        if (self.in_use + count) * BLOCK > max {
            return None;
        }
        let position = self.free.iter().rposition(|run| run.len() >= count)?;
        let first = self.free[position].start;
        if first + count > self.extent {
            let extent = (first + count).next_multiple_of(STEP / BLOCK);
            host::commit(blocks.start(self.extent)..blocks.start(extent), extent * BLOCK > STEP).ok()?;
            self.extent = extent;
        }
        self.free[position].start += count;
        if self.free[position].is_empty() {
            self.free.remove(position);
        }
        self.in_use += count;
        Some(first)
    }
}
