//! One round: a pinned thread for each actor, racing through batches of states in step.
//!
//! The threads meet before and after each batch. Those meetings order the states' construction before
//! the actors, and the actors before the arbiter. Inside a batch they keep step by the clock: each
//! stride starts at an agreed time. A signal from one CPU to another would take as long as the races
//! themselves, and the sender would always be first. No thread waits there for another, so an actor may block.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::code::Code;
use super::{Bench, PATIENCE, Variation};
use crate::runtime::{Entry, Runner};

/// How long a thread spins for another before it gives up its CPU, or goes on alone.
const SPINS: usize = 20_000;

/// The first stride starts this long after the last actor is ready, by when all have heard of that.
const NOTICE_NANOSECONDS: usize = 500;

/// How long an actor waits for those that share its CPU and go first.
const TURN: Duration = Duration::from_millis(1);

/// A counter on a cache line of its own, and clear of the one that is fetched with it.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

struct Round {
    code: Arc<Code>,
    variation: Variation,
    length: Duration,
    /// How many actors race at once. The first so many seats go first, and so on.
    width: usize,
    /// For each seat, the meetings that it has come to, and when it was last ready to race.
    meetings: Vec<Counter>,
    ready: Vec<Counter>,
    epoch: Instant,
    /// The first seat sets it before a meeting, so all see it at the same one.
    last_meeting: AtomicUsize,
    is_abandoned: AtomicBool,
}

/// Gives the time spent racing.
pub fn run(bench: &Bench, code: Arc<Code>, variation: Variation, length: Duration) -> Result<Duration, String> {
    let mut random = Rng::with_seed(variation.seating);
    let (mut actors, mut processors) = (code.actors.clone(), bench.processors.to_vec());
    random.shuffle(&mut actors);
    random.shuffle(&mut processors);
    let counters = || actors.iter().map(|_| Counter::default()).collect();
    let round = Arc::new(Round {
        code,
        variation,
        length,
        width: processors.len().min(actors.len()),
        meetings: counters(),
        ready: counters(),
        epoch: Instant::now(),
        last_meeting: AtomicUsize::new(usize::MAX),
        is_abandoned: AtomicBool::new(false),
    });
    let spawn = |(number, &actor): (usize, &Entry)| {
        let round = round.clone();
        bench.vm.spawn(Some(processors[number % round.width]), move |runner| {
            let mut seat = Seat { round: &round, runner, number, meetings: 0, last_raced: 0, random: Rng::new() };
            seat.race(actor).inspect_err(|_| round.is_abandoned.store(true, Relaxed))
        })
    };
    let workers = actors.iter().enumerate().map(spawn).collect::<Result<Vec<_>, String>>();
    let workers = workers.inspect_err(|_| round.is_abandoned.store(true, Relaxed))?;

    // Waits are added up, and not read off the clock, so that a process that was suspended is not taken as stuck.
    let (mut waited, mut raced, mut error, mut is_stuck) = (Duration::ZERO, Duration::ZERO, None, false);
    for worker in workers {
        let result = loop {
            // Once one actor has thrown, another may wait for it for ever.
            let patience = if round.is_abandoned.load(Relaxed) { PATIENCE / 10 } else { PATIENCE };
            match worker.join(PATIENCE / 100) {
                None if waited < patience => waited += PATIENCE / 100,
                result => break result,
            }
        };
        match result {
            Some(Ok(time)) => raced = raced.max(time),
            Some(Err(cause)) => error = Some(cause),
            None => {
                round.is_abandoned.store(true, Relaxed);
                worker.stop();
                is_stuck = true;
            }
        }
    }
    let stuck =
        is_stuck.then(|| format!("an actor did not end within {} s: it may be in a deadlock", PATIENCE.as_secs()));
    error.or(stuck).map_or(Ok(raced), Err)
}

struct Seat<'a> {
    round: &'a Round,
    runner: &'a Runner,
    number: usize,
    meetings: usize,
    /// When it ended its last batch. Times are nanoseconds since the round's epoch.
    last_raced: usize,
    random: Rng,
}

impl Seat<'_> {
    fn race(&mut self, actor: Entry) -> Result<Duration, String> {
        let Round { code, variation, .. } = self.round;
        let (size, seats) = (variation.size, self.round.meetings.len());
        if self.number == 0 {
            let shuffle = if variation.is_shuffled { 2 * self.random.usize(..size) + 1 } else { 1 };
            self.call(code.make, [size, variation.gap, shuffle])?;
            self.call(code.reset, [0, size])?;
        }
        self.meet();
        let start = Instant::now();
        while self.meetings < self.round.last_meeting.load(Relaxed) && !self.is_abandoned() {
            self.await_turn();
            if variation.touches {
                self.call(code.touch, [0, size])?;
            }
            let first = self.agree_on_start();
            for (count, from) in (0..size).step_by(variation.stride).enumerate() {
                let due = first + count * variation.period + self.random.usize(..=variation.jitter);
                while self.now() < due {}
                self.call(actor, [from, size.min(from + variation.stride)])?;
            }
            self.last_raced = self.now();
            self.meet();
            if !self.is_abandoned() {
                let (from, to) = (size * self.number / seats, size * (self.number + 1) / seats);
                self.count(from, to)?;
                self.call(code.reset, [from, to])?;
            }
            if self.number == 0 && start.elapsed() >= self.round.length {
                self.round.last_meeting.store(self.meetings + 1, Relaxed);
            }
            self.meet();
        }
        Ok(start.elapsed())
    }

    fn count(&self, mut from: usize, to: usize) -> Result<(), String> {
        let code = &self.round.code;
        code.arbiter.map(|arbiter| self.call(arbiter, [from, to])).transpose()?;
        while from < to {
            let new = self.call(code.count_known, [from, to, self.number])? as usize;
            from = self.call(code.count_any, [new, to.min(new + 1), self.number])? as usize;
        }
        Ok(())
    }

    fn call<const N: usize>(&self, entry: Entry, arguments: [usize; N]) -> Result<i64, String> {
        self.runner.call(entry, &arguments.map(|argument| argument as i64))
    }

    fn is_abandoned(&self) -> bool {
        self.round.is_abandoned.load(Relaxed)
    }

    fn meet(&mut self) {
        self.meetings += 1;
        self.round.meetings[self.number].0.store(self.meetings, Release);
        let (round, meetings) = (self.round, self.meetings);
        let is_over = || have_reached(&round.meetings, meetings) || round.is_abandoned.load(Relaxed);
        if round.width < round.meetings.len() || !spin(is_over) {
            self.give_way(is_over);
        }
    }

    fn await_turn(&self) {
        let earlier = &self.round.meetings[..self.number - self.number % self.round.width];
        if !earlier.is_empty() {
            let (start, meetings) = (Instant::now(), self.meetings);
            self.give_way(|| have_reached(earlier, meetings + 1) || start.elapsed() > TURN);
        }
    }

    fn agree_on_start(&self) -> usize {
        self.round.ready[self.number].0.store(self.now(), Relaxed);
        let racing = self.round.ready.chunks(self.round.width).nth(self.number / self.round.width).unwrap_or_default();
        let times = || racing.iter().map(|counter| counter.0.load(Relaxed));
        spin(|| times().all(|time| time > self.last_raced));
        times().fold(0, usize::max) + NOTICE_NANOSECONDS
    }

    fn now(&self) -> usize {
        self.round.epoch.elapsed().as_nanos() as usize
    }

    fn give_way(&self, is_over: impl Fn() -> bool + Send) {
        self.runner.idle(move || {
            while !is_over() {
                std::thread::yield_now();
            }
        });
    }
}

fn have_reached(counters: &[Counter], count: usize) -> bool {
    counters.iter().all(|counter| counter.0.load(Acquire) >= count)
}

/// With no pause: one would blur the moment at which the actors set off.
fn spin(is_over: impl Fn() -> bool) -> bool {
    (0..SPINS).any(|_| is_over())
}
