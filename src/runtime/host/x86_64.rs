//! x86-64. The thread's context is in `r15`.

use std::arch::{asm, naked_asm};

use crate::runtime::calls::serve;

/// Which of the saved registers holds a Java method's first argument.
pub const RECEIVER: usize = 0;

/// No register is free at a call that keeps them all, so `r11` goes where `leave` will find it.
pub fn thunk(gate: usize, keeps_registers: bool) -> Vec<u8> {
    const SAVE_R11: &[u8] = &[0x4c, 0x89, 0x5c, 0x24, 0xf0];
    const LOAD_R11: &[u8] = &[0x49, 0xbb];
    const JUMP_THROUGH_R11: &[u8] = &[0x41, 0xff, 0x23];
    [if keeps_registers { SAVE_R11 } else { &[] }, LOAD_R11, &gate.to_le_bytes(), JUMP_THROUGH_R11].concat()
}

// SAFETY: only a thunk jumps here, with the stack as a call leaves it.
#[unsafe(naked)]
pub unsafe extern "C" fn leave() {
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        "sub rsp, 368",
        ".set .Lslot, 0",
        ".irp name, rdi, rsi, rdx, rcx, r8, r9, rax, r10, rbx, r12, r13, r14, r15",
        "mov [rsp + .Lslot], \\name",
        ".set .Lslot, .Lslot + 8",
        ".endr",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        "movups xmmword ptr [rsp + 104 + 16 * \\n], xmm\\n",
        ".endr",
        "mov rdi, r11",
        "mov rsi, rsp",
        "mov rdx, rbp",
        "call {serve}",
        "mov r11, rax",
        ".set .Lslot, 0",
        ".irp name, rdi, rsi, rdx, rcx, r8, r9, rax, r10",
        "mov \\name, [rsp + .Lslot]",
        ".set .Lslot, .Lslot + 8",
        ".endr",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        "movups xmm\\n, xmmword ptr [rsp + 104 + 16 * \\n]",
        ".endr",
        "test r11, r11",
        "jnz 2f",
        "mov r11, [rbp - 8]",
        "leave",
        "ret",
        "2:",
        "leave",
        "jmp r11",
        serve = sym serve,
    )
}

// SAFETY: it keeps the registers that the C convention asks it to.
#[unsafe(naked)]
pub unsafe extern "C" fn enter(code: usize, context: usize, arguments: &[u64; 4]) -> u64 {
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        ".irp name, rbx, r12, r13, r14, r15, r15",
        "push \\name",
        ".endr",
        "mov rax, rdi",
        "mov r15, rsi",
        "mov rdi, [rdx]",
        "mov rsi, [rdx + 8]",
        "mov rcx, [rdx + 24]",
        "mov rdx, [rdx + 16]",
        "call rax",
        "lea rsp, [rbp - 40]",
        ".irp name, r15, r14, r13, r12, rbx, rbp",
        "pop \\name",
        ".endr",
        "ret",
    )
}

pub unsafe fn resume(pc: usize, stack: usize, frame: usize, context: usize, exception: usize) -> ! {
    // SAFETY: the caller gives a live frame, and a place in it that expects no other register.
    unsafe {
        asm!(
            "mov rbp, rdx", "mov rsp, rsi", "jmp rdi",
            in("rdi") pc, in("rsi") stack, in("rdx") frame, in("r15") context, in("rax") exception,
            options(noreturn),
        )
    }
}

/// The program counter and the frame pointer.
pub(super) fn position(context: &libc::mcontext_t) -> (usize, usize) {
    (context.gregs[libc::REG_RIP as usize] as usize, context.gregs[libc::REG_RBP as usize] as usize)
}

/// The instruction cache follows stores by itself.
pub fn publish_code(_: std::ops::Range<usize>) {}

#[inline(always)]
pub fn prefetch(address: usize) {
    // SAFETY: it is only a hint, and never faults.
    unsafe { asm!("prefetcht0 [{}]", in(reg) address, options(nostack, preserves_flags, readonly)) }
}
