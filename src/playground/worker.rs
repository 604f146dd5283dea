//! Joins jfence to the worker that runs it. `playground/src/worker.ts` is the other side.

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::Duration;

use super::Playground;
use super::protocol::Message;

/// How often a search says how far it has got, and asks whether to stop.
const PULSE: Duration = Duration::from_millis(200);

static PLAYGROUND: LazyLock<Playground> = LazyLock::new(Playground::default);

thread_local!(static LAST_PULSE: Cell<Duration> = const { Cell::new(Duration::ZERO) });

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// In milliseconds.
    safe fn now() -> f64;
    safe fn is_stopped() -> bool;
    /// Writes the request.
    fn read(address: *mut u8);
    safe fn tell(address: *const u8, length: usize);
}

fn say(message: Message) {
    let json = serde_json::to_string(&message).expect("every key is a string");
    tell(json.as_ptr(), json.len());
}

/// With no other thread to watch a search, this does so whenever the search looks at the time.
fn clock() -> Duration {
    let time = Duration::from_micros((now() * 1000.0) as u64);
    if time > LAST_PULSE.get() + PULSE {
        LAST_PULSE.set(time);
        say(PLAYGROUND.progress());
        if is_stopped() {
            PLAYGROUND.stop();
        }
    }
    time
}

/// Answers a request of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn serve(length: usize) {
    crate::host::set_clock(clock);
    std::panic::set_hook(Box::new(|panic| say(format!("jfence has a fault: {panic}").into())));
    let mut request = vec![0; length];
    // SAFETY: the worker writes as many bytes as it said.
    unsafe { read(request.as_mut_ptr()) };
    say(PLAYGROUND.answer(&request));
}
