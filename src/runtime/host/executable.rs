//! Memory for machine code. No page of it is ever both writable and executable, at one address or at two.
//!
//! Functions share pages, so a page that is in use stops being executable while one is added to it.
//! A thread that runs there meanwhile faults, and tries the same instruction again.

use std::ffi::{c_int, c_void};
use std::io;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use parking_lot::Mutex;

use super::linux::{checked, install, page_size};
use super::{Access, cpu, map};

/// No instruction is longer.
const INSTRUCTION: usize = 16;

/// The code's first address.
static START: OnceLock<usize> = OnceLock::new();

/// The end of the last code that has been written.
static END: AtomicUsize = AtomicUsize::new(0);

/// Addresses for [`write_code`]. A process has one such range.
pub fn map_code(size: usize) -> io::Result<usize> {
    let start = map(size, Access::None)?;
    START.set(start).map_err(|_| io::Error::other("a process can run only one program"))?;
    // On the thread's own stack, which is the one that the collector reads if it stops the thread in the handler.
    install(libc::SIGSEGV, handle as *const () as usize, libc::SA_SIGINFO);
    Ok(start)
}

/// The bytes must lie in the range of [`map_code`], where nothing leads yet.
pub unsafe fn write_code(start: usize, bytes: &[u8]) -> io::Result<()> {
    static WRITER: Mutex<()> = Mutex::new(());
    let (_alone, end) = (WRITER.lock(), start + bytes.len());
    let pages = start / page_size() * page_size()..end;
    protect(&pages, libc::PROT_WRITE)?;
    // SAFETY: the pages are writable, and the caller owns these bytes of them.
    unsafe { std::ptr::copy_nonoverlapping(bytes.as_ptr(), start as *mut u8, bytes.len()) };
    protect(&pages, libc::PROT_EXEC)?;
    END.fetch_max(end, SeqCst);
    cpu::publish_code(start..end);
    Ok(())
}

fn protect(pages: &Range<usize>, access: c_int) -> io::Result<()> {
    // SAFETY: the pages hold only code, and `handle` makes a thread that runs it wait.
    checked(unsafe { libc::mprotect(pages.start as *mut c_void, pages.len(), libc::PROT_READ | access) } == 0)
}

extern "C" fn handle(number: c_int, fault: &libc::siginfo_t, context: &libc::ucontext_t) {
    let (Some(start), (pc, _)) = (START.get(), cpu::position(&context.uc_mcontext)) else { return };
    // SAFETY: a fault has an address, and both calls may be made in a handler. Neither fails, or changes `errno`.
    unsafe {
        if (*start..END.load(SeqCst)).contains(&pc) && (pc..pc + INSTRUCTION).contains(&(fault.si_addr() as usize)) {
            libc::sched_yield();
        } else {
            // It is a real fault. The instruction runs again, and ends the process.
            libc::signal(number, libc::SIG_DFL);
        }
    }
}
