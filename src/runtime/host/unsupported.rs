//! Any other host. [`prepare`] refuses, so the rest is never called.

use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::time::Duration;

use super::{Access, Signal};

pub fn prepare() -> Result<(), String> {
    let (system, cpu) = (std::env::consts::OS, std::env::consts::ARCH);
    Err(format!("jfence runs programs on Linux for x86-64, AArch64 and RISC-V 64, and this is {system} on {cpu}"))
}

pub const RECEIVER: usize = 0;

macro_rules! absent {
    ($($($qualifier:ident)+ ($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        $(pub $($qualifier)+ ($(_: $parameter),*) $(-> $result)? { unreachable!("this host runs no programs") })*
    };
}

absent! {
    fn thunk(usize, bool) -> Vec<u8>;
    unsafe fn leave();
    unsafe fn enter(usize, usize, &[u64; 4]) -> u64;
    unsafe fn resume(usize, usize, usize, usize, usize) -> !;
    fn map_code(usize) -> io::Result<usize>;
    unsafe fn write_code(usize, &[u8]) -> io::Result<()>;
    fn prefetch(usize);
    fn fence_all_threads();
    fn map(usize, Access) -> io::Result<usize>;
    fn commit(Range<usize>, bool) -> io::Result<()>;
    unsafe fn discard(Range<usize>) -> io::Result<()>;
    fn usable_memory() -> usize;
    fn spare_addresses() -> Option<usize>;
    fn wait(&AtomicU32, u32, Option<Duration>);
    fn wake_all(&AtomicU32);
    fn processors() -> Vec<usize>;
    fn pin(usize) -> io::Result<()>;
    fn thread_id() -> u32;
    fn send(u32, Signal);
    fn catch_signals();
    fn catch_termination();
    fn exit(i32) -> !;
}
