//! Linux: memory, futexes, signals and barriers across the process.

use std::ffi::{c_int, c_void};
use std::io;
use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::atomic::AtomicU32;
use std::time::Duration;

use super::{Access, Interrupted, Signal};
use crate::runtime::{process, signals};

/// It takes the kernel milliseconds once the process has a second thread.
pub fn prepare() -> Result<(), String> {
    let register = |command: c_int, version: &str| {
        membarrier(command)
            .map_err(|cause| format!("running programs needs the membarrier system call of Linux {version}: {cause}"))
    };
    if cfg!(target_arch = "aarch64") {
        register(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE, "4.16")?;
    }
    register(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, "4.14")
}

/// Has the effect of a full barrier in every thread, at wherever that thread is.
pub fn fence_all_threads() {
    membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED).expect("the process has registered for membarrier");
}

pub(super) fn membarrier(command: c_int) -> io::Result<()> {
    // SAFETY: it takes no pointer.
    checked(unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) } == 0)
}

pub(super) fn checked(is_done: bool) -> io::Result<()> {
    if is_done { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Zeroed memory that is never unmapped, and costs nothing until it is touched.
pub fn map(size: usize, access: Access) -> io::Result<usize> {
    let protection = match access {
        Access::None => libc::PROT_NONE,
        Access::Data => libc::PROT_READ | libc::PROT_WRITE,
    };
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: the kernel chooses addresses that are not in use.
    let start = unsafe { libc::mmap(null_mut(), size, protection, flags, -1, 0) };
    checked(start != libc::MAP_FAILED).map(|()| start as usize)
}

/// Makes mapped memory usable.
pub fn commit(range: Range<usize>, in_huge_pages: bool) -> io::Result<()> {
    let start = range.start as *mut c_void;
    // SAFETY: no call changes what memory holds, or takes any access away.
    unsafe {
        if in_huge_pages {
            // The allocator has turned them off for the whole process.
            libc::prctl(libc::PR_SET_THP_DISABLE, 0_u64, 0_u64, 0_u64, 0_u64);
            libc::madvise(start, range.len(), libc::MADV_HUGEPAGE);
        }
        checked(libc::mprotect(start, range.len(), libc::PROT_READ | libc::PROT_WRITE) == 0)
    }
}

/// Gives pages back to the system. They then read as zero.
pub unsafe fn discard(range: Range<usize>) -> io::Result<()> {
    // SAFETY: the caller has no more use for what they hold.
    checked(unsafe { libc::madvise(range.start as *mut c_void, range.len(), libc::MADV_DONTNEED) } == 0)
}

/// The machine's memory, or a container's share of it.
pub fn usable_memory() -> usize {
    // SAFETY: it takes no pointer.
    let physical = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) } as usize * page_size();
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    limits.into_iter().filter_map(first_number).fold(physical, usize::min)
}

/// How many more bytes may be mapped, if that has a limit.
pub fn spare_addresses() -> Option<usize> {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer outlives the call.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
    let limit = (limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur as usize)?;
    Some(limit.saturating_sub(first_number("/proc/self/statm")? * page_size()))
}

pub(super) fn page_size() -> usize {
    // SAFETY: it takes no pointer.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

fn first_number(path: &str) -> Option<usize> {
    std::fs::read_to_string(path).ok()?.split_whitespace().next()?.parse().ok()
}

/// Sleeps if the word holds `expected`. It may wake for no reason.
pub fn wait(word: &AtomicU32, expected: u32, limit: Option<Duration>) {
    let limit = limit.map(|limit| libc::timespec { tv_sec: limit.as_secs() as _, tv_nsec: limit.subsec_nanos() as _ });
    let limit = limit.as_ref().map_or(null(), std::ptr::from_ref);
    // SAFETY: both pointers outlive the call.
    unsafe { libc::syscall(libc::SYS_futex, word, libc::FUTEX_WAIT | libc::FUTEX_PRIVATE_FLAG, expected, limit) };
}

pub fn wake_all(word: &AtomicU32) {
    // SAFETY: the pointer outlives the call.
    unsafe { libc::syscall(libc::SYS_futex, word, libc::FUTEX_WAKE | libc::FUTEX_PRIVATE_FLAG, c_int::MAX) };
}

/// The processors that this thread may run on.
pub fn processors() -> Vec<usize> {
    // SAFETY: zero is an empty set, and the call is told its size.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        libc::sched_getaffinity(0, size_of_val(&set), &mut set);
        (0..libc::CPU_SETSIZE as usize).filter(|&processor| libc::CPU_ISSET(processor, &set)).collect()
    }
}

/// Keeps the calling thread on one of the [`processors`].
pub fn pin(processor: usize) -> io::Result<()> {
    // SAFETY: zero is an empty set, and the call is told its size.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        libc::CPU_SET(processor, &mut set);
        checked(libc::sched_setaffinity(0, size_of_val(&set), &set) == 0)
    }
}

/// What [`send`] takes.
pub fn thread_id() -> u32 {
    // SAFETY: it takes no pointer.
    unsafe { libc::gettid() as u32 }
}

const SIGNALS: [(Signal, c_int); 3] =
    [(Signal::Trap, libc::SIGILL), (Signal::Suspend, libc::SIGUSR2), (Signal::Freeze, libc::SIGUSR1)];

pub fn send(thread: u32, signal: Signal) {
    // SAFETY: it takes no pointer, and names a thread of this process.
    unsafe { libc::syscall(libc::SYS_tgkill, libc::getpid(), thread, SIGNALS[signal as usize].1) };
}

/// Hands each [`Signal`] to [`signals::receive`], on the thread's own stack.
pub fn catch_signals() {
    extern "C" fn handle(number: c_int, _: *mut libc::siginfo_t, context: &libc::ucontext_t) {
        let (pc, frame) = super::cpu::position(&context.uc_mcontext);
        let at = Interrupted { pc, frame, low: std::ptr::from_ref(context) as usize };
        let Some(&(signal, _)) = SIGNALS.iter().find(|known| known.1 == number) else { return };
        // SAFETY: `errno` is this thread's, and `signal` may be called in a handler.
        unsafe {
            let errno = *libc::__errno_location();
            signals::receive(signal, &at);
            if signal == Signal::Trap {
                // It was no failed check. The instruction runs again, and ends the process.
                libc::signal(number, libc::SIG_DFL);
            }
            *libc::__errno_location() = errno;
        }
    }
    for (signal, number) in SIGNALS {
        // The handler of a trap never returns, so nothing would unblock the signal.
        let flags = if signal == Signal::Trap { libc::SA_NODEFER } else { libc::SA_RESTART };
        install(number, handle as *const () as usize, flags | libc::SA_SIGINFO);
    }
}

/// Hands the first Ctrl-C, or its like, to [`process::request_end`]. A second ends the process.
pub fn catch_termination() {
    extern "C" fn handle(number: c_int) {
        process::request_end(number as u32);
    }
    for number in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        if install(number, handle as *const () as usize, libc::SA_RESTART | libc::SA_RESETHAND) == libc::SIG_IGN {
            install(number, libc::SIG_IGN, 0);
        }
    }
}

/// Gives the earlier handler. Threads inherit their mask, so it also unblocks the signal.
pub(super) fn install(number: c_int, handler: usize, flags: c_int) -> usize {
    // SAFETY: zero is a valid action and an empty set, and each handler fits its flags.
    unsafe {
        let [mut action, mut earlier]: [libc::sigaction; 2] = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (handler, flags);
        libc::sigaction(number, &action, &mut earlier);
        libc::sigaddset(&mut action.sa_mask, number);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &action.sa_mask, null_mut());
        earlier.sa_sigaction
    }
}

/// Ends the process, and runs nothing that its other threads could be surprised by.
pub fn exit(status: i32) -> ! {
    // SAFETY: it takes no pointer.
    unsafe { libc::_exit(status) }
}
