//! Tells a loop that was written to go on for ever, as a server's is, from one that fails to end.

use cranelift_entity::EntitySet;

use crate::check::action::Index;
use crate::check::machine::thread::{Frame, Thread};
use crate::ir::{Block, Function, Terminator};

impl Thread {
    /// Whether it has been round such a loop since this event: one with no way out, or a pool's own.
    pub fn serves_since(&self, event: Index) -> bool {
        let mut frames: Vec<&Frame> = self.frames().collect();
        frames.reverse();
        self.loops.iter().filter(|open| open.current.start.events > event).any(|open| {
            let Some(below @ [.., own]) = frames.get(..=open.depth) else { return false };
            !can_return_from(&own.code.function, open.header) || below.iter().all(|frame| !frame.code.is_users)
        })
    }
}

/// With no exception being thrown.
fn can_return_from(function: &Function, block: Block) -> bool {
    let (mut seen, mut pending) = (EntitySet::new(), vec![block]);
    while let Some(block) = pending.pop() {
        match &function[block].end {
            _ if !seen.insert(block) => {}
            Terminator::Return(_) => return true,
            Terminator::Try { normal, .. } => pending.push(normal.target),
            end => pending.extend(end.successors()),
        }
    }
    false
}
