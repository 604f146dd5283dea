//! Writes the instructions that Cranelift lacks over stronger ones of the same size.
//!
//! Cranelift's only barrier is a full one, and its only ordered load is `ldar`. Each is emitted
//! under the source location of its own IR instruction, found there, and replaced. Until it is
//! replaced the code orders more than it must, never less.

use rustc_hash::FxHashMap;

use super::layout::PREFETCH;
use super::{Architecture, Code, Origin, Span};
use crate::barriers::{Form, Target};
use crate::ir::{Function, Op, Orderings, Value};

/// Replaces the bits under `mask` of an instruction in which they are `old`.
#[derive(Clone, Copy)]
struct Patch {
    mask: u64,
    old: u64,
    new: u64,
    /// Whether the instruction must be there.
    is_required: bool,
}

const DMB_ISH: u64 = 0xd503_3bbf;
const DMB_ISHLD: u64 = 0xd503_39bf;
const DMB_ISHST: u64 = 0xd503_3abf;
const YIELD: u64 = 0xd503_203f;
const LDAR_TO_LDAPR: Patch = Patch { mask: 0x3fff_fc00, old: 0x08df_fc00, new: 0x38bf_c000, is_required: true };
/// Without LSE, Cranelift's loop for a 32-bit compare-and-swap compares all 64 bits.
const NARROW_COMPARISON: Patch = Patch { is_required: false, ..Patch::whole(0xeb1a_037f, 0x6b1a_037f) };

const FENCE_IORW_IORW: u64 = 0x0ff0_000f;
const RISCV_PAUSE: u64 = 0x0100_000f;

/// To `pause` and `nop`.
const MFENCE_TO_PAUSE: Patch = Patch { mask: 0x00ff_ffff, ..Patch::whole(0x00f0_ae0f, 0x0090_90f3) };

/// Two of them, to `lock add dword ptr [rsp], 0` and `nop`. If a move came between the two, they stay.
const MFENCES_TO_LOCK_ADD: Patch =
    Patch { mask: 0xffff_ffff_ffff, old: 0xf0ae_0ff0_ae0f, new: 0x9000_2404_83f0, is_required: false };

impl Patch {
    const fn whole(old: u64, new: u64) -> Patch {
        Patch { mask: 0xffff_ffff, old, new, is_required: true }
    }
}

pub(super) fn patch(
    code: &mut Code,
    function: &Function,
    target: &Target,
    architecture: Architecture,
) -> Result<(), String> {
    let mut applied = FxHashMap::<Value, bool>::default();
    let is_continued = |left: &Span, right: &Span| left.origin == right.origin && left.range.end == right.range.start;
    for run in code.spans.chunk_by(is_continued) {
        if let Origin::Instruction(value) = run[0].origin
            && let Some(patch) = wanted(&function[value].op, target, architecture)
        {
            let bytes = &mut code.bytes[run[0].range.start as usize..run[run.len() - 1].range.end as usize];
            *applied.entry(value).or_default() |= apply(patch, bytes, architecture) || !patch.is_required;
        }
    }
    let is_allocation = |span: &&Span| matches!(span.origin, Origin::Instruction(value) if matches!(function[value].op, Op::New(_) | Op::NewArray(..)));
    for span in code.spans.iter().filter(is_allocation).filter(|_| architecture == Architecture::X86_64) {
        prefetch(&mut code.bytes[span.range.start as usize..span.range.end as usize]);
    }
    match applied.into_iter().find(|&(_, is_applied)| !is_applied) {
        Some((value, _)) => Err(format!("Cranelift gave {value} of {} an unexpected instruction", function.method())),
        None => Ok(()),
    }
}

fn wanted(op: &Op, target: &Target, architecture: Architecture) -> Option<Patch> {
    match (architecture, op) {
        (Architecture::X86_64, Op::SpinWait) => Some(MFENCE_TO_PAUSE),
        (Architecture::X86_64, Op::Barrier(_)) => Some(MFENCES_TO_LOCK_ADD),
        (Architecture::Aarch64, Op::SpinWait) => Some(Patch::whole(DMB_ISH, YIELD)),
        (Architecture::Riscv64, Op::SpinWait) => Some(Patch::whole(FENCE_IORW_IORW, RISCV_PAUSE)),
        (Architecture::Aarch64, Op::Barrier(barrier)) => Some(Patch::whole(
            DMB_ISH,
            match target.instruction(barrier)?.orders {
                Orderings::ACQUIRE => DMB_ISHLD,
                Orderings::STORE_STORE => DMB_ISHST,
                _ => DMB_ISH,
            },
        )),
        (Architecture::Riscv64, Op::Barrier(barrier)) => {
            Some(Patch::whole(FENCE_IORW_IORW, riscv_fence(target.instruction(barrier)?.orders)))
        }
        (Architecture::Aarch64, Op::Load(..)) if target.form(op) == Form::WeakAcquire => Some(LDAR_TO_LDAPR),
        (Architecture::Aarch64, Op::Update(place, ..)) if place.basic().size() == 4 => Some(NARROW_COMPARISON),
        (Architecture::Aarch64, Op::Lock(_)) => Some(NARROW_COMPARISON),
        _ => None,
    }
}

/// Turns a `movzx` from [`PREFETCH`] bytes ahead into `prefetcht0`, which neither waits nor faults.
fn prefetch(bytes: &mut [u8]) {
    for start in 0..bytes.len() {
        if let [0x0f, opcode @ 0xb6, operands @ 0x80..0xc0, rest @ ..] = &mut bytes[start..]
            && rest[usize::from(*operands & 7 == 4).min(rest.len())..].starts_with(&PREFETCH.to_le_bytes())
        {
            (*opcode, *operands) = (0x18, *operands & 0xc7 | 0x08);
        }
    }
}

fn riscv_fence(orders: Orderings) -> u64 {
    const READS: u64 = 2;
    const WRITES: u64 = 1;
    // In the order of `Ordering`.
    const SETS: [(u64, u64); 4] = [(READS, READS), (READS, WRITES), (WRITES, WRITES), (WRITES, READS)];
    orders.iter().map(|kind| SETS[kind as usize]).fold(0x0f, |word, (before, after)| word | before << 24 | after << 20)
}

/// Whether any instruction matched.
fn apply(patch: Patch, bytes: &mut [u8], architecture: Architecture) -> bool {
    let width = (u64::BITS - patch.mask.leading_zeros()).div_ceil(8) as usize;
    let (mut offset, mut is_found) = (0, false);
    while let Some(instruction) = bytes.get_mut(offset..offset + width) {
        let word = instruction.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        if word & patch.mask == patch.old {
            instruction.copy_from_slice(&(word & !patch.mask | patch.new).to_le_bytes()[..width]);
            is_found = true;
        }
        offset += match architecture {
            Architecture::X86_64 => 1,
            // A compressed instruction.
            Architecture::Riscv64 if word & 3 != 3 => 2,
            _ => 4,
        };
    }
    is_found
}
