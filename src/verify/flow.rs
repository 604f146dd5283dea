//! Carries frames along every path until none changes.
//!
//! Frames are merged only if they hold the same return addresses. So a subroutine is verified once
//! for each caller, and `ret` has exactly one successor (Coglio, "Simple verification technique for
//! complex Java bytecode subroutines").

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::frame::Frame;
use super::types::mismatch;
use super::{Result, Verifier, require};
use crate::classfile::VerificationType::{self as Type, Object};
use crate::classfile::{Code, Handler, Index, Instruction};
use crate::name::name;

/// The start of a block, and the return addresses that a frame holds there.
type Key = (Index, Vec<(usize, Index)>);

/// What keeping one more frame costs, besides its slots.
const FRAME_WORK: usize = 32;

struct Flow<'a> {
    verifier: &'a Verifier<'a>,
    starts_block: Vec<bool>,
    has_subroutines: bool,
    frames: BTreeMap<Key, Frame>,
    /// The earliest goes first, so that most blocks are visited once.
    changed: BTreeSet<Key>,
    /// The instruction to blame.
    at: Index,
}

pub fn infer(verifier: &Verifier) -> std::result::Result<(), (Index, String)> {
    let mut flow = Flow {
        verifier,
        starts_block: block_starts(verifier.code),
        has_subroutines: verifier
            .code
            .instructions
            .iter()
            .any(|instruction| matches!(instruction, Instruction::Jsr(_))),
        frames: BTreeMap::new(),
        changed: BTreeSet::new(),
        at: 0,
    };
    flow.run().map_err(|cause| (flow.at, cause))
}

/// All of a block has the same handlers. The end of the code counts as a start.
fn block_starts(code: &Code) -> Vec<bool> {
    let mut starts = vec![false; code.instructions.len() + 1];
    let bounds = code.handlers.iter().flat_map(|handler| [handler.start, handler.end, handler.target]);
    for index in code.instructions.iter().flat_map(Instruction::targets).chain(bounds) {
        starts[index as usize] = true;
    }
    starts[code.instructions.len()] = true;
    starts
}

fn caught(handler: &Handler) -> Type {
    Object(handler.class.unwrap_or(name!("java/lang/Throwable")))
}

impl Flow<'_> {
    fn run(&mut self) -> Result {
        self.reach(0, &self.entry_frame()?)?;
        for handler in &self.verifier.code.handlers {
            self.at = handler.target;
            require(handler.start < handler.end, || "an exception handler covers no code".to_owned())?;
            self.verifier.hierarchy.assign(caught(handler), Object(name!("java/lang/Throwable")))?;
        }
        while let Some(key) = self.changed.pop_first() {
            self.at = key.0;
            self.block(self.frames[&key].clone())?;
        }
        Ok(())
    }

    fn entry_frame(&self) -> Result<Frame> {
        let (mut frame, mut slot) = (Frame::default(), 0);
        for parameter in Type::on_entry(
            self.verifier.class.name,
            self.verifier.method.name,
            self.verifier.method.descriptor,
            self.verifier.method.flags,
        ) {
            frame.store(self.verifier, slot, parameter)?;
            frame.this_is_uninitialised |= parameter == Type::UninitialisedThis;
            slot += parameter.slots();
        }
        require(slot <= 255, || "its parameters take more than 255 slots".to_owned())?;
        Ok(frame)
    }

    fn block(&mut self, mut frame: Frame) -> Result {
        let (verifier, code) = (self.verifier, self.verifier.code);
        verifier.spend(code.handlers.len() / 4 + frame.stack.len())?;
        let covers = |handler: &&Handler| (handler.start..handler.end).contains(&self.at);
        let handlers: Vec<&Handler> = code.handlers.iter().filter(covers).collect();
        let mut locals_are_new = true;
        loop {
            for handler in handlers.iter().filter(|_| locals_are_new) {
                let (locals, stack) = (frame.locals.clone(), vec![caught(handler)]);
                self.reach(handler.target, &Frame { locals, stack, ..frame })?;
            }
            let instruction = &code.instructions[self.at as usize];
            locals_are_new = verifier.execute(self.at, &mut frame)?;
            self.check_depth(&frame)?;
            instruction.targets().try_for_each(|target| self.reach(target, &frame))?;
            match *instruction {
                Instruction::Ret(slot) => return self.leave_subroutine(slot, frame),
                _ if !instruction.falls_through() => return Ok(()),
                _ if self.starts_block[self.at as usize + 1] => return self.reach(self.at + 1, &frame),
                _ => self.at += 1,
            }
        }
    }

    fn leave_subroutine(&mut self, slot: u16, mut frame: Frame) -> Result {
        match frame.local(slot) {
            address @ Type::ReturnAddress(index) => {
                // An address may be returned to only once (JVMS 4.9.2).
                frame.forget(self.verifier, address)?;
                self.reach(index, &frame)
            }
            other => Err(mismatch("a return address", other)),
        }
    }

    fn check_depth(&self, frame: &Frame) -> Result {
        let limit = self.verifier.code.max_stack;
        require(frame.stack.len() <= limit.into(), || format!("the operand stack is past max_stack, which is {limit}"))
    }

    fn reach(&mut self, index: Index, frame: &Frame) -> Result {
        let verifier = self.verifier;
        require((index as usize) < verifier.code.instructions.len(), || "it runs off the end of the code".to_owned())?;
        self.check_depth(frame)?;
        verifier.spend(4 + frame.stack.len() + if self.has_subroutines { frame.locals.len() } else { 0 })?;
        let addresses = if self.has_subroutines { frame.return_addresses() } else { Vec::new() };
        match self.frames.entry((index, addresses)) {
            Entry::Occupied(mut known) => {
                if known.get_mut().merge(verifier, frame)? {
                    self.changed.insert(known.key().clone());
                }
            }
            Entry::Vacant(place) => {
                verifier.spend(FRAME_WORK)?;
                self.changed.insert(place.key().clone());
                place.insert(frame.clone());
            }
        }
        Ok(())
    }
}
