//! RISC-V 64. The thread's context is the first argument, and compiled code keeps nothing in `t5` or `t6`.

use std::arch::{asm, naked_asm};
use std::ops::Range;

use crate::runtime::calls::serve;

/// Which of the saved registers holds a Java method's first argument.
pub const RECEIVER: usize = 1;

pub fn thunk(gate: usize, _keeps_registers: bool) -> Vec<u8> {
    // auipc t6, 0; ld t6, 16(t6); ld t5, 0(t6); jr t5
    let code = [0x0000_0f97_u32, 0x010f_bf83, 0x000f_bf03, 0x000f_0067];
    code.iter().flat_map(|word| word.to_le_bytes()).chain(gate.to_le_bytes()).collect()
}

/// Applies one instruction to each register of a list, and to the next slot of the frame.
macro_rules! each {
    ($instruction:literal, $first_slot:literal, $registers:literal) => {
        concat!(
            ".set .Lslot, ",
            $first_slot,
            "\n.irp name, ",
            $registers,
            "\n",
            $instruction,
            " \\name, .Lslot(sp)\n.set .Lslot, .Lslot + 8\n.endr"
        )
    };
}

// SAFETY: only a thunk jumps here, with the stack as a call leaves it.
#[unsafe(naked)]
pub unsafe extern "C" fn leave() {
    naked_asm!(
        ".option push",
        ".option arch, +d",
        "addi sp, sp, -368",
        each!("sd", 352, "s0, ra"),
        "addi s0, sp, 352",
        each!("sd", 0, "a0,a1,a2,a3,a4,a5,a6,a7,t0,t1,t2,t3,t4,s1,s2,s3,s4,s5,s6,s7,s8,s9,s10,s11"),
        each!("fsd", 192, "fa0,fa1,fa2,fa3,fa4,fa5,fa6,fa7,ft0,ft1,ft2,ft3,ft4,ft5,ft6,ft7,ft8,ft9,ft10,ft11"),
        "mv a0, t6",
        "mv a1, sp",
        "mv a2, s0",
        "call {serve}",
        "mv t6, a0",
        each!("ld", 0, "a0,a1,a2,a3,a4,a5,a6,a7,t0,t1,t2,t3,t4"),
        each!("fld", 192, "fa0,fa1,fa2,fa3,fa4,fa5,fa6,fa7,ft0,ft1,ft2,ft3,ft4,ft5,ft6,ft7,ft8,ft9,ft10,ft11"),
        each!("ld", 352, "s0, ra"),
        "addi sp, sp, 368",
        "bnez t6, 2f",
        "ret",
        "2:",
        "jr t6",
        ".option pop",
        serve = sym serve,
    )
}

// SAFETY: it keeps the registers that the C convention asks it to.
#[unsafe(naked)]
pub unsafe extern "C" fn enter(code: usize, context: usize, arguments: &[u64; 4]) -> u64 {
    naked_asm!(
        ".option push",
        ".option arch, +d",
        "addi sp, sp, -208",
        each!("sd", 192, "s0, ra"),
        "addi s0, sp, 192",
        each!("sd", 0, "s1,s2,s3,s4,s5,s6,s7,s8,s9,s10,s11"),
        each!("fsd", 88, "fs0,fs1,fs2,fs3,fs4,fs5,fs6,fs7,fs8,fs9,fs10,fs11"),
        "mv t1, a0",
        "mv a0, a1",
        "ld a1, 0(a2)",
        "ld a3, 16(a2)",
        "ld a4, 24(a2)",
        "ld a2, 8(a2)",
        "jalr t1",
        "addi sp, s0, -192",
        each!("ld", 0, "s1,s2,s3,s4,s5,s6,s7,s8,s9,s10,s11"),
        each!("fld", 88, "fs0,fs1,fs2,fs3,fs4,fs5,fs6,fs7,fs8,fs9,fs10,fs11"),
        each!("ld", 192, "s0, ra"),
        "addi sp, sp, 208",
        "ret",
        ".option pop",
    )
}

pub unsafe fn resume(pc: usize, stack: usize, frame: usize, _context: usize, exception: usize) -> ! {
    // SAFETY: the caller gives a live frame, and a place in it that expects no other register.
    unsafe {
        asm!(
            "mv s0, a3", "mv sp, a2", "jr a1",
            in("a1") pc, in("a2") stack, in("a3") frame, in("a0") exception,
            options(noreturn),
        )
    }
}

/// The program counter and the frame pointer.
pub(super) fn position(context: &libc::mcontext_t) -> (usize, usize) {
    (context.__gregs[0] as usize, context.__gregs[8] as usize)
}

/// Only the kernel can make other harts fetch instructions afresh. libgcc's `__clear_cache` may do nothing.
#[inline(never)]
pub fn publish_code(range: Range<usize>) {
    const RISCV_FLUSH_ICACHE: usize = 259;
    const ALL_THREADS: usize = 0;
    let status: isize;
    // SAFETY: the system call changes no memory, and no register but its result.
    unsafe {
        asm!(
            "li a7, {number}", "ecall",
            number = const RISCV_FLUSH_ICACHE, out("a7") _,
            inlateout("a0") range.start => status, in("a1") range.end, in("a2") ALL_THREADS,
            options(nostack),
        )
    }
    assert_eq!(status, 0, "the kernel did not flush the instruction cache");
}

/// The base instruction set has no such hint.
pub fn prefetch(_: usize) {}
