//! AArch64. The thread's context is in `x21`, and compiled code keeps nothing in `x16` or `x17`.

use std::arch::{asm, naked_asm};
use std::ops::Range;

use super::linux::membarrier;
use crate::runtime::calls::serve;

/// Which of the saved registers holds a Java method's first argument.
pub const RECEIVER: usize = 2;

pub fn thunk(gate: usize, _keeps_registers: bool) -> Vec<u8> {
    // ldr x16, gate; ldar x17, [x16]; br x17; nop
    let code = [0x5800_0090_u32, 0xc8df_fe11, 0xd61f_0220, 0xd503_201f];
    code.iter().flat_map(|word| word.to_le_bytes()).chain(gate.to_le_bytes()).collect()
}

// SAFETY: only a thunk jumps here, with the stack as a call leaves it.
#[unsafe(naked)]
pub unsafe extern "C" fn leave() {
    naked_asm!(
        "stp x29, x30, [sp, -16]!",
        "mov x29, sp",
        "sub sp, sp, 752",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28",
        "str x\\n, [sp, 8 * \\n]",
        ".endr",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
        "str q\\n, [sp, 240 + 16 * \\n]",
        ".endr",
        "mov x0, x16",
        "mov x1, sp",
        "mov x2, x29",
        "bl {serve}",
        "mov x16, x0",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,18",
        "ldr x\\n, [sp, 8 * \\n]",
        ".endr",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
        "ldr q\\n, [sp, 240 + 16 * \\n]",
        ".endr",
        "mov sp, x29",
        "ldp x29, x30, [sp], 16",
        "cbnz x16, 2f",
        "ret",
        "2:",
        "br x16",
        serve = sym serve,
    )
}

// SAFETY: it keeps the registers that the C convention asks it to.
#[unsafe(naked)]
pub unsafe extern "C" fn enter(code: usize, context: usize, arguments: &[u64; 4]) -> u64 {
    naked_asm!(
        "stp x29, x30, [sp, -16]!",
        "mov x29, sp",
        "sub sp, sp, 144",
        ".irp n, 19,20,21,22,23,24,25,26,27,28",
        "str x\\n, [sp, 8 * (\\n - 19)]",
        ".endr",
        ".irp n, 8,9,10,11,12,13,14,15",
        "str d\\n, [sp, 16 + 8 * \\n]",
        ".endr",
        "mov x21, x1",
        "ldp x4, x5, [x2, 16]",
        "ldp x2, x3, [x2]",
        "blr x0",
        "mov x0, x2",
        "sub sp, x29, 144",
        ".irp n, 19,20,21,22,23,24,25,26,27,28",
        "ldr x\\n, [sp, 8 * (\\n - 19)]",
        ".endr",
        ".irp n, 8,9,10,11,12,13,14,15",
        "ldr d\\n, [sp, 16 + 8 * \\n]",
        ".endr",
        "mov sp, x29",
        "ldp x29, x30, [sp], 16",
        "ret",
    )
}

pub unsafe fn resume(pc: usize, stack: usize, frame: usize, context: usize, exception: usize) -> ! {
    // SAFETY: the caller gives a live frame, and a place in it that expects no other register.
    unsafe {
        asm!(
            "mov x29, x3", "mov sp, x2", "br x1",
            in("x1") pc, in("x2") stack, in("x3") frame, in("x21") context, in("x0") exception,
            options(noreturn),
        )
    }
}

/// The program counter and the frame pointer.
pub(super) fn position(context: &libc::mcontext_t) -> (usize, usize) {
    (context.pc as usize, context.regs[29] as usize)
}

/// A core must also discard the instructions that it has fetched, and a thunk leads to new code with no `isb`.
pub fn publish_code(range: Range<usize>) {
    unsafe extern "C" {
        fn __clear_cache(start: usize, end: usize);
    }
    // SAFETY: it changes no memory.
    unsafe { __clear_cache(range.start, range.end) };
    membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE).expect("the process has registered for membarrier");
}

#[inline(always)]
pub fn prefetch(address: usize) {
    // SAFETY: it is only a hint, and never faults.
    unsafe { asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly)) }
}
