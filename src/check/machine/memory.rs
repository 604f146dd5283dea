//! The memory that a thread has to itself.
//!
//! The search keeps a copy of it with each event, so it is a trie: a write after an event copies one path.

use std::sync::Arc;

use super::hash;
use super::value::Value;

const CHUNK: u32 = 8;
const BITS: u32 = 4;
const LONGEST_LEAF: usize = 8;

type Chunk = [Option<Value>; CHUNK as usize];
/// An object, and which of its chunks.
type Key = (u64, u32);

/// Slots and their values. A copy shares all that neither has changed.
#[derive(Clone, Default)]
pub struct Memory {
    root: Option<Arc<Trie>>,
    chunks: usize,
}

#[derive(Clone)]
enum Trie {
    Leaf(Vec<(Key, Arc<Chunk>)>),
    Branch([Option<Arc<Trie>>; 1 << BITS]),
}

fn way(hash: u64, depth: u32) -> usize {
    (hash >> (depth * BITS)) as usize % (1 << BITS)
}

impl Memory {
    pub fn get(&self, object: u64, slot: u32) -> Option<&Value> {
        let key = (object, slot / CHUNK);
        let (mut trie, mut depth, hash) = (self.root.as_deref()?, 0, hash(key));
        loop {
            match trie {
                Trie::Leaf(leaf) => {
                    return leaf.iter().find(|entry| entry.0 == key)?.1[(slot % CHUNK) as usize].as_ref();
                }
                Trie::Branch(ways) => (trie, depth) = (ways[way(hash, depth)].as_deref()?, depth + 1),
            }
        }
    }

    pub fn set(&mut self, object: u64, slot: u32, value: Value) {
        Arc::make_mut(self.chunk_mut((object, slot / CHUNK)))[(slot % CHUNK) as usize] = Some(value);
    }

    fn chunk_mut(&mut self, key: Key) -> &mut Arc<Chunk> {
        let leaf = leaf_for(&mut self.root, hash(key), 0);
        let index = leaf.iter().position(|entry| entry.0 == key).unwrap_or_else(|| {
            self.chunks += 1;
            leaf.push((key, Arc::default()));
            leaf.len() - 1
        });
        &mut leaf[index].1
    }

    pub fn chunks(&self) -> Chunks<'_> {
        let (mut chunks, mut pending) = (Vec::with_capacity(self.chunks), Vec::from_iter(self.root.as_deref()));
        while let Some(trie) = pending.pop() {
            match trie {
                Trie::Leaf(leaf) => chunks.extend(leaf.iter().map(|(key, chunk)| (*key, chunk))),
                Trie::Branch(ways) => pending.extend(ways.iter().flatten().map(|way| &**way)),
            }
        }
        chunks.sort_unstable_by_key(|&(key, _)| key);
        Chunks(chunks)
    }

    pub fn absorb(&mut self, other: &Memory) {
        let chunks = other.chunks();
        for object in chunks.objects() {
            chunks.of(object).for_each(|(slot, value)| self.set(object, slot, value.clone()));
        }
    }

    /// Roughly how many slots it holds.
    pub fn size(&self) -> usize {
        self.chunks * CHUNK as usize
    }
}

/// All that a memory holds, in order.
pub struct Chunks<'a>(Vec<(Key, &'a Arc<Chunk>)>);

impl<'a> Chunks<'a> {
    pub fn objects(&self) -> impl Iterator<Item = u64> {
        self.0.chunk_by(|left, right| left.0.0 == right.0.0).map(|chunks| chunks[0].0.0)
    }

    /// An object's slots that have been written.
    pub fn of(&self, object: u64) -> impl Iterator<Item = (u32, &'a Value)> {
        let own = self.0[self.0.partition_point(|(key, _)| key.0 < object)..]
            .iter()
            .take_while(move |(key, _)| key.0 == object);
        own.flat_map(|&(key, chunk)| {
            (key.1 * CHUNK..).zip(chunk.iter()).filter_map(|(slot, it)| Some((slot, it.as_ref()?)))
        })
    }

    pub fn keeping(&self, is_kept: impl Fn(u64) -> bool) -> Memory {
        let mut memory = Memory::default();
        self.0
            .iter()
            .filter(|(key, _)| is_kept(key.0))
            .for_each(|&(key, chunk)| *memory.chunk_mut(key) = chunk.clone());
        memory
    }
}

/// The leaf for a hash, which is now this memory's own and has room.
fn leaf_for(place: &mut Option<Arc<Trie>>, hashed: u64, depth: u32) -> &mut Vec<(Key, Arc<Chunk>)> {
    let trie = Arc::make_mut(place.get_or_insert_with(|| Arc::new(Trie::Leaf(Vec::new()))));
    if let Trie::Leaf(leaf) = trie
        && leaf.len() >= LONGEST_LEAF
        && depth < u64::BITS / BITS
    {
        let mut ways: [Option<Arc<Trie>>; 1 << BITS] = Default::default();
        for entry in leaf.drain(..) {
            let hashed = hash(entry.0);
            leaf_for(&mut ways[way(hashed, depth)], hashed, depth + 1).push(entry);
        }
        *trie = Trie::Branch(ways);
    }
    match trie {
        Trie::Leaf(leaf) => leaf,
        Trie::Branch(ways) => leaf_for(&mut ways[way(hashed, depth)], hashed, depth + 1),
    }
}
