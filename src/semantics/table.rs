//! A list that grows through a shared reference, so that symbols can be completed on demand.

use std::cell::{Cell, OnceCell};

/// The first chunk holds `1 << FIRST` items, and each later one twice as many as the one before.
const FIRST: u32 = 6;

pub struct Table<T> {
    chunks: [OnceCell<Box<[OnceCell<T>]>>; (u32::BITS - FIRST) as usize],
    length: Cell<u32>,
}

impl<T> Default for Table<T> {
    fn default() -> Table<T> {
        Table { chunks: std::array::from_fn(|_| OnceCell::new()), length: Cell::new(0) }
    }
}

impl<T> Table<T> {
    pub fn push(&self, item: T) -> u32 {
        let index = self.length.replace(self.length.get() + 1);
        let (chunk, offset) = locate(index);
        let cells =
            self.chunks[chunk].get_or_init(|| (0..1 << (chunk as u32 + FIRST)).map(|_| OnceCell::new()).collect());
        cells[offset].get_or_init(|| item);
        index
    }

    pub fn get(&self, index: u32) -> &T {
        let (chunk, offset) = locate(index);
        self.chunks[chunk].get().and_then(|cells| cells[offset].get()).expect("an index comes from `push`")
    }
}

fn locate(index: u32) -> (usize, usize) {
    let position = index + (1 << FIRST);
    let power = position.ilog2();
    ((power - FIRST) as usize, (position - (1 << power)) as usize)
}
