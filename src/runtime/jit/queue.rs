//! The work of the thread that optimises.
//!
//! In library code most hot methods are soon inlined into a caller's loop, and then no longer run. So the thread takes
//! the latest loop before the oldest method, and drops what has gone quiet. A method that runs again asks again.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::Method;
use super::profile::Start;
use crate::ir::Block;
use crate::runtime::vm;

/// A request is dropped if it has not been repeated for this long.
const QUIET: Duration = Duration::from_millis(3);

#[derive(Default)]
pub struct Queue {
    requests: Mutex<Vec<Request>>,
    has_requests: Condvar,
    /// It starts with the first request. The system may have no room for it.
    has_thread: OnceLock<bool>,
}

struct Request {
    method: &'static Method,
    start: &'static Start,
    repeated: Instant,
}

impl Queue {
    pub fn add(&'static self, method: &'static Method, start: &'static Start) {
        let spawn = || std::thread::Builder::new().stack_size(16 << 20).spawn(|| self.work()).is_ok();
        if !self.has_thread.get_or_init(spawn) {
            return method.optimise_at(start);
        }
        self.requests.lock().push(Request { method, start, repeated: Instant::now() });
        self.has_requests.notify_one();
    }

    fn work(&self) -> ! {
        loop {
            let mut requests = self.requests.lock();
            self.has_requests.wait_while(&mut requests, |requests| requests.is_empty());
            // A trace of the passes must not depend on how long each takes.
            let is_traced = vm().options.print_passes || vm().options.pass_limit.is_some();
            let Some(place) = (if is_traced { Some(0) } else { choose(&mut requests) }) else { continue };
            let Request { method, start, .. } = requests.remove(place);
            drop(requests);
            method.optimise_at(start);
        }
    }
}

/// Drops the quiet requests, and gives the place of the one to serve next.
fn choose(requests: &mut Vec<Request>) -> Option<usize> {
    let now = Instant::now();
    requests.retain_mut(|request| {
        if request.start.is_repeated.swap(false, Relaxed) {
            request.repeated = now;
        }
        let is_kept = now - request.repeated < QUIET;
        request.start.is_requested.store(is_kept, Relaxed);
        is_kept
    });
    let latest_loop = requests.iter().rposition(|request| request.start.block != Block::ENTRY);
    latest_loop.or((!requests.is_empty()).then_some(0))
}
