//! Holds off Ctrl-C and its like while files are being written.

use std::ffi::c_int;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(unix)]
const SIGNALS: &[c_int] = &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGXFSZ];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[libc::SIGINT, libc::SIGTERM];

static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// While this lives, a signal that would end the process is only noted. Dropping it delivers the signal.
pub struct Postponed {
    handlers: Vec<libc::sighandler_t>,
}

impl Postponed {
    pub fn begin() -> Postponed {
        extern "C" fn note(signal: c_int) {
            RECEIVED.store(signal, Relaxed);
        }
        let install = |&signal: &c_int| {
            // SAFETY: the handler only stores to an atomic, which is safe in a signal handler.
            let earlier = unsafe { libc::signal(signal, note as extern "C" fn(c_int) as libc::sighandler_t) };
            if earlier == libc::SIG_IGN {
                // SAFETY: it puts back what was there.
                unsafe { libc::signal(signal, earlier) };
            }
            earlier
        };
        Postponed { handlers: SIGNALS.iter().map(install).collect() }
    }

    pub fn is_requested(&self) -> bool {
        RECEIVED.load(Relaxed) != 0
    }
}

impl Drop for Postponed {
    fn drop(&mut self) {
        for (&signal, &handler) in SIGNALS.iter().zip(&self.handlers) {
            // SAFETY: it puts back what was there.
            unsafe { libc::signal(signal, handler) };
        }
        if self.is_requested() {
            // SAFETY: it has the effect that the signal would have had on arrival.
            unsafe { libc::raise(RECEIVED.swap(0, Relaxed)) };
        }
    }
}
