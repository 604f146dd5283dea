//! What the core needs of the machine that it runs on, where bare WebAssembly differs: a clock, threads and a word size.

use std::hash::{BuildHasher, Hash};
use std::io;
#[cfg(not(target_os = "unknown"))]
pub use std::time::Instant;

#[cfg(target_os = "unknown")]
pub use self::given::{Instant, set_clock};

pub const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// Does `work` on a stack of this size. With no threads, the stack is what the linker gave.
pub fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    if !HAS_THREADS {
        return Ok(work());
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// A hash that stands for its value, and so needs 64 bits. Fx's has only as many as a pointer.
pub fn hash(value: impl Hash) -> u64 {
    match usize::BITS {
        64 => rustc_hash::FxBuildHasher.hash_one(value),
        _ => foldhash::quality::FixedState::default().hash_one(value),
    }
}

#[cfg(target_os = "unknown")]
mod given {
    use std::ops::{Add, Sub};
    use std::sync::OnceLock;
    use std::time::Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Gives the searches their clock, which bare WebAssembly lacks. Call it before the first of them.
    ///
    /// `clock` says how long it is since any fixed moment. Later calls are ignored.
    pub fn set_clock(clock: fn() -> Duration) {
        CLOCK.get_or_init(|| clock);
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Instant {
            Instant(CLOCK.get().expect("jfence::set_clock comes before any search")())
        }

        pub fn elapsed(&self) -> Duration {
            Instant::now() - *self
        }

        pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
            *self - earlier
        }
    }

    impl Add<Duration> for Instant {
        type Output = Instant;

        fn add(self, time: Duration) -> Instant {
            Instant(self.0.saturating_add(time))
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Instant) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}
