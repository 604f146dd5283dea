//! A function's machine code, and what each part of it is for.

use std::ops::Range;

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::{ExternalName, SourceLoc, TrapCode};
use cranelift_codegen::{CompiledCode, FinalizedMachExceptionHandler, FinalizedRelocTarget};

use super::Callee;
use crate::ir::{Block, Function, Site, Value};

/// Every list is in order of offset.
pub struct Code {
    /// Instructions, with any constants and jump tables.
    pub bytes: Vec<u8>,
    /// Prologues, constants and moves between blocks may be in none. An instruction may have many.
    pub spans: Vec<Span>,
    /// The direct calls. Each leads nowhere until it is bound.
    pub calls: Vec<Call>,
    /// The return address of every call.
    pub exits: Vec<Exit>,
    /// The illegal instructions that stand for failed checks.
    pub traps: Vec<(u32, Trap)>,
}

#[derive(Clone, Debug)]
pub struct Span {
    pub range: Range<u32>,
    pub origin: Origin,
}

/// The part of the IR that some code comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Entry,
    Instruction(Value),
    Terminator(Block),
}

#[derive(Clone, Debug)]
pub struct Call {
    /// Somewhere inside the call instruction.
    pub offset: u32,
    pub callee: Callee,
    kind: Reloc,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub offset: u32,
    /// Where an exception resumes, and how far the stack pointer then is below the frame pointer.
    pub handler: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    StackOverflow,
    NullPointer,
    DivisionByZero,
}

impl Trap {
    const ALL: [Trap; 3] = [Trap::StackOverflow, Trap::NullPointer, Trap::DivisionByZero];

    /// Follows a call that never returns.
    pub(super) const UNREACHABLE: TrapCode = TrapCode::unwrap_user(Trap::ALL.len() as u8 + 1);

    pub(super) fn code(self) -> TrapCode {
        TrapCode::unwrap_user(self as u8 + 1)
    }
}

impl Origin {
    pub fn site(self, function: &Function) -> Site {
        match self {
            Origin::Entry => {
                let first = function.instructions().map(|value| function[value].site);
                first
                    .chain([function[Block::ENTRY].site])
                    .find(|site| site.frame == Site::START.frame)
                    .unwrap_or(Site::START)
            }
            Origin::Instruction(value) => function[value].site,
            Origin::Terminator(block) => function[block].site,
        }
    }

    /// Cranelift keeps locations relative to the first, so the entry's must be the least.
    pub(super) fn location(self) -> SourceLoc {
        SourceLoc::new(match self {
            Origin::Entry => 0,
            Origin::Instruction(value) => value.as_u32() * 2 + 1,
            Origin::Terminator(block) => block.as_u32() * 2 + 2,
        })
    }

    fn at(location: SourceLoc) -> Origin {
        match location.bits() {
            0 => Origin::Entry,
            odd if odd % 2 == 1 => Origin::Instruction(Value::from_u32(odd / 2)),
            even => Origin::Terminator(Block::from_u32(even / 2 - 1)),
        }
    }
}

impl Code {
    /// `callees` are in the order in which their names were declared.
    pub(super) fn new(compiled: &CompiledCode, callees: &[Callee]) -> Code {
        let buffer = &compiled.buffer;
        let spans = (buffer.get_srclocs_sorted().iter().filter(|span| !span.loc.is_default()))
            .map(|span| Span { range: span.start..span.end, origin: Origin::at(span.loc) });
        let calls = buffer.relocs().iter().map(|reloc| match reloc.target {
            FinalizedRelocTarget::ExternalName(ExternalName::User(name)) => {
                Call { offset: reloc.offset, callee: callees[name.as_u32() as usize], kind: reloc.kind }
            }
            ref other => unreachable!("Cranelift refers to {other:?} by itself"),
        });
        let exits = buffer.call_sites().map(|site| {
            let handler = match site.exception_handlers {
                &[FinalizedMachExceptionHandler::Default(handler)] => site.frame_offset.map(|size| (handler, size)),
                _ => None,
            };
            Exit { offset: site.ret_addr, handler }
        });
        let traps = (buffer.traps().iter())
            .filter_map(|trap| Some((trap.offset, Trap::ALL.into_iter().find(|known| known.code() == trap.code)?)));
        Code {
            bytes: buffer.data().to_vec(),
            spans: spans.collect(),
            calls: calls.collect(),
            exits: exits.collect(),
            traps: traps.collect(),
        }
    }

    pub fn origin(&self, offset: u32) -> Option<Origin> {
        let span = self.spans.get(self.spans.partition_point(|span| span.range.end <= offset))?;
        span.range.contains(&offset).then_some(span.origin)
    }

    /// Points each call at its callee, for code that will lie at `start`, within 128 MB of them all.
    pub fn bind(&mut self, start: u64, mut address: impl FnMut(Callee) -> u64) {
        for call in &self.calls {
            let distance = address(call.callee).wrapping_sub(start + u64::from(call.offset)) as u32;
            let words = self.bytes[call.offset as usize..].as_chunks_mut::<4>().0;
            let mut combine = |index: usize, bits: u32| {
                words[index] = (u32::from_le_bytes(words[index]) | bits).to_le_bytes();
            };
            match call.kind {
                Reloc::X86CallPCRel4 | Reloc::X86PCRel4 => words[0] = distance.wrapping_sub(4).to_le_bytes(),
                Reloc::Arm64Call => combine(0, (distance >> 2) & 0x03ff_ffff),
                // `auipc`, then `jalr`, whose twelve bits are signed.
                Reloc::RiscvCallPlt => {
                    combine(0, distance.wrapping_add(0x800) & 0xffff_f000);
                    combine(1, distance << 20);
                }
                Reloc::S390xPLTRel32Dbl => words[0] = (distance.wrapping_add(2) as i32 >> 1).to_be_bytes(),
                other => unreachable!("a direct call has the relocation {other}"),
            }
        }
    }
}
