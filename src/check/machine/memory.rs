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
        let key = (object, slot / CHUNK);
        let leaf = leaf_for(&mut self.root, hash(key), 0);
        let index = leaf.iter().position(|entry| entry.0 == key).unwrap_or_else(|| {
            self.chunks += 1;
            leaf.push((key, Arc::default()));
            leaf.len() - 1
        });
        Arc::make_mut(&mut leaf[index].1)[(slot % CHUNK) as usize] = Some(value);
    }

    /// Roughly how many slots it holds.
    pub fn size(&self) -> usize {
        self.chunks * CHUNK as usize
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
