//! A test in termination mode: does the actor end once it is signalled?

use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::glue::Glue;
use super::{Bench, Seen};
use crate::optimise::Options;

/// An actor that has not ended this long after the signal is stale.
const GRACE: Duration = Duration::from_secs(1);

/// The signal comes at once at first, and then up to this long after the actor starts.
const LONGEST_DELAY_MICROSECONDS: u64 = 500;

pub fn run(
    bench: &Bench,
    glue: &Glue,
    time: Duration,
    seen: &mut Seen,
    progress: &mut dyn FnMut(&Seen),
) -> Result<(), String> {
    let methods = [glue.make, glue.actors[0], glue.signal.expect("a test of termination has a signal")];
    let entries = bench.on_thread("a static initialiser", move |runner| {
        methods.map(|method| runner.compile(method, Options::RUN)).into_iter().collect::<Result<Vec<_>, String>>()
    })?;
    let [make, actor, signal] = [0, 1, 2].map(|index| entries[index]);
    let start = Instant::now();
    while seen.rounds == 0 || seen.elapsed < time {
        let (started, has_started) = mpsc::channel();
        let worker = bench.vm.spawn(None, move |runner| {
            runner.call(make, &[1, 0, 1])?;
            _ = started.send(());
            Ok(runner.call(actor, &[0, 1]).is_ok())
        })?;
        let delay = Duration::from_micros(fastrand::u64(..=LONGEST_DELAY_MICROSECONDS.min(seen.rounds as u64)));
        let is_signalled = bench.on_thread("the signal", move |runner| {
            // If the state could not be made, the worker says why.
            let may_signal = runner.idle(move || has_started.recv().inspect(|()| std::thread::sleep(delay)).is_ok());
            Ok(may_signal && runner.call(signal, &[0, 1]).is_ok())
        });
        let ended = worker.join(GRACE);
        let is_stuck = ended.is_none();
        if is_stuck {
            worker.stop();
        }
        let outcome = match (is_signalled?, ended.transpose()?) {
            (true, Some(true)) => "TERMINATED",
            (true, None) => "STALE",
            _ => "ERROR",
        };
        *seen.outcomes.entry(outcome.to_owned()).or_default() += 1;
        (seen.elapsed, seen.rounds) = (start.elapsed(), seen.rounds + 1);
        progress(seen);
        // Each stuck thread is kept for ever, so one is enough.
        if is_stuck {
            break;
        }
    }
    Ok(())
}
