//! Cranelift's output for a listed method, disassembled, with each part traced to its bytecode.
//!
//! The code is that of the method alone, with nothing inlined, and is never run: the addresses and
//! field offsets in it are made up.

mod bytecode;
mod disassembler;
mod machine;
pub mod text;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use self::disassembler::Disassembler;
use self::machine::Imaginary;
use crate::analysis::World;
use crate::barriers::Target;
use crate::ir::{Barrier, Block, Function, Op, Ordering, Site, Value};
use crate::listing::{Column, Lister, Listing, words};
use crate::native::{Architecture, Code, Compiler, Cpu, Effort, Origin, Settings};

#[derive(Serialize)]
pub struct Line {
    pub offset: u32,
    /// `None` for a barrier that has no instruction.
    pub instruction: Option<String>,
    /// `None` in a prologue, a move between blocks and the like.
    pub line: Option<u32>,
    pub bci: Option<u32>,
    /// Given where the code of a bytecode starts or resumes.
    pub bytecode: Option<String>,
    /// What a direct call calls.
    pub callee: Option<String>,
    pub barrier: Option<Mark>,
}

#[derive(Serialize)]
pub struct Mark {
    pub kinds: Vec<&'static str>,
    pub reason: String,
}

pub fn has_code(target: &Target) -> bool {
    Architecture::of(target).is_some()
}

pub fn of(lister: &Lister, listing: &Listing, column: Column) -> Result<Vec<Line>, String> {
    let target = column.target;
    let function = lister.placed(&listing.function, column);
    let settings = Settings { target: *target, cpu: Cpu::Generic, effort: Effort::Best };
    let code = Compiler::new(settings)?.compile(&function, &Imaginary::new(lister.program()))?;
    let disassembler = Disassembler::new(target)?;
    let mark = |barrier: &Barrier| Mark {
        kinds: barrier.kinds.iter().map(Ordering::name).collect(),
        reason: words::reason(&function, barrier, target),
    };
    let mut elided = elided_barriers(&function, &code, target);
    let mut lines = Lines { bytecodes: bytecode::Bytecodes::of(lister.program(), function.method()), all: Vec::new() };
    for (range, text) in disassembler.instructions(&code)? {
        let origin = code.origin(range.start).filter(|&origin| origin != Origin::Entry);
        for (value, barrier) in origin.and_then(|origin| elided.remove(&key(origin))).unwrap_or_default() {
            lines.push(range.start, Some(function[value].site)).barrier = Some(mark(barrier));
        }
        let line = lines.push(range.start, origin.map(|origin| origin.site(&function)));
        let call = code.calls.get(code.calls.partition_point(|call| call.offset < range.start));
        line.callee = call.filter(|call| range.contains(&call.offset)).map(|call| call.callee.to_string());
        if let Some(Origin::Instruction(value)) = origin
            && let Op::Barrier(barrier) = &function[value].op
            && disassembler.is_barrier(&text)
        {
            line.barrier = Some(mark(barrier));
        }
        line.instruction = Some(text);
    }
    Ok(lines.all)
}

struct Lines {
    bytecodes: bytecode::Bytecodes,
    all: Vec<Line>,
}

impl Lines {
    fn push(&mut self, offset: u32, site: Option<Site>) -> &mut Line {
        let bci = site.map(|site| site.bci);
        let starts = bci.filter(|_| self.all.iter().rev().find_map(|line| line.bci) != bci);
        self.all.push_mut(Line {
            offset,
            instruction: None,
            line: site.map(|site| site.line).filter(|&line| line != 0),
            bci,
            bytecode: starts.and_then(|bci| self.bytecodes.at(bci)),
            callee: None,
            barrier: None,
        })
    }
}

type Key = (bool, u32);

fn key(origin: Origin) -> Key {
    match origin {
        Origin::Entry => (false, u32::MAX),
        Origin::Instruction(value) => (false, value.as_u32()),
        Origin::Terminator(block) => (true, block.as_u32()),
    }
}

/// A barrier that has no bytes is shown before the next thing that has some and cannot have moved.
fn elided_barriers<'a>(
    function: &'a Function,
    code: &Code,
    target: &Target,
) -> FxHashMap<Key, Vec<(Value, &'a Barrier)>> {
    let emitted: FxHashSet<Key> = code.spans.iter().map(|span| key(span.origin)).collect();
    let anchor = |mut block: Block, mut index: usize| {
        // A block whose jump falls through has no code at its end, so the search goes on in the next.
        for _ in function.blocks.keys() {
            let fixed = function[block].body[index..].iter().filter(|&&value| !function[value].op.is_pure());
            let origins = fixed.map(|&value| Origin::Instruction(value)).chain([Origin::Terminator(block)]);
            if let Some(found) = origins.map(key).find(|key| emitted.contains(key)) {
                return Some(found);
            }
            (block, index) = (function[block].end.successors().next()?, 0);
        }
        None
    };
    let mut barriers = FxHashMap::<Key, Vec<(Value, &Barrier)>>::default();
    for (block, data) in &function.blocks {
        for (index, &value) in data.body.iter().enumerate() {
            if let Op::Barrier(barrier) = &function[value].op
                && target.instruction(barrier).is_none()
                && let Some(anchor) = anchor(block, index + 1)
            {
                barriers.entry(anchor).or_default().push((value, barrier));
            }
        }
    }
    barriers
}
