//! All that is particular to an operating system or a CPU.
//!
//! A CPU's file gives five routines. A frame is the same on each: the frame pointer holds the
//! address of the caller's frame pointer, and the return address follows that.
//!
//! - `thunk` is code that loads the address of a gate into a scratch register, and jumps to the
//!   address that the gate's first word holds.
//! - `leave` is one such address. It saves every register, vectors whole, calls [`serve`](super::calls::serve), and
//!   restores them. Then it jumps to the address that `serve` gave, or returns if that is 0.
//! - `enter` calls compiled code from Rust. It keeps nothing in a register during the call.
//! - `resume` goes on in an outer frame, with an exception.
//! - `publish_code` makes code that has been written fit for every thread to run.

#[cfg(feature = "mimalloc")]
mod allocator;
#[cfg(runs_programs)]
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "riscv64", path = "riscv64.rs")]
mod cpu;
#[cfg(runs_programs)]
mod executable;
#[cfg(runs_programs)]
mod linux;
mod postponed;
#[cfg(not(runs_programs))]
mod unsupported;

#[cfg(feature = "mimalloc")]
pub use self::allocator::Allocator;
pub use self::postponed::Postponed;
#[cfg(not(runs_programs))]
pub use self::unsupported::*;
#[cfg(runs_programs)]
pub use self::{cpu::*, executable::*, linux::*};

/// More than `enter` keeps below its frame pointer.
pub const ENTRY_FRAME: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// An illegal instruction.
    Trap,
    Suspend,
    Freeze,
}

/// Where a signal found a thread.
pub struct Interrupted {
    pub pc: usize,
    pub frame: usize,
    /// All the thread's registers lie on its stack above this address.
    pub low: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Until it is committed.
    None,
    Data,
}
