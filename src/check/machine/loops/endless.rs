//! Tells a loop that was written to go on for ever, as a server's is, from one that fails to end.

use cranelift_entity::EntitySet;

use crate::check::action::Index;
use crate::check::machine::code::{Code, loop_body};
use crate::check::machine::thread::{Frame, Thread};
use crate::ir::{Block, Flow, Terminator};

impl Thread {
    /// Control has come back from this block to the header that it is at. Nested loops can have one header, and then
    /// the last jump back is the outermost's.
    pub fn note_round(&mut self, latch: Block) {
        let (function, header, depth) = (&self.top.code.function, self.top.block, self.callers.len());
        let is_last =
            self.top.code.latches[header].iter().all(|&other| function[other].site.bci <= function[latch].site.bci);
        if let Some(open) = self.loops.iter_mut().rfind(|open| (open.depth, open.header) == (depth, header) && is_last)
        {
            open.last_round = self.events;
        }
    }

    /// Whether it has been round such a loop since this event: one with no way out, or a pool's own.
    pub fn serves_since(&self, event: Index) -> bool {
        let mut frames: Vec<&Frame> = self.frames().collect();
        frames.reverse();
        self.loops.iter().filter(|open| open.last_round > event).any(|open| {
            let Some(below @ [.., own]) = frames.get(..=open.depth) else { return false };
            !can_leave(&own.code, open.header) || below.iter().all(|frame| !frame.code.is_users)
        })
    }
}

/// Whether a loop has a way out but by an exception.
fn can_leave(code: &Code, header: Block) -> bool {
    let function = &*code.function;
    let body = loop_body(&Flow::new(function), header, &code.latches[header]);
    let (mut seen, mut pending) = (EntitySet::new(), vec![header]);
    while let Some(block) = pending.pop() {
        match &function[block].end {
            _ if !seen.insert(block) => {}
            Terminator::Return(_) => return true,
            _ if !body.contains(block) && !code.latches[block].is_empty() => return true,
            Terminator::Try { normal, .. } => pending.push(normal.target),
            end => pending.extend(end.successors()),
        }
    }
    false
}
