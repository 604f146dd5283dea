//! Plays executions chosen at random, to find a bug in a program that is too large to search.
//!
//! Most bugs need only one or two threads to stop in the wrong place, or one read to be stale. So most samples
//! run threads by priority, and pre-empt them at a few places, as PCT does (Burckhardt and others, "A randomized
//! scheduler with probabilistic guarantees of finding bugs"). A place is chosen first and then one of its visits,
//! so that a line which runs once is as likely as one which runs a million times. Other samples draw priorities
//! afresh after each conflict, as POS does (Yuan and others, "Partial order aware concurrency sampling"), or hold
//! a thread back to turn round a pair of accesses that has been seen in one order only.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::player::Player;
use super::{Search, Tally, Worker};
use crate::check::Coverage;
use crate::check::action::{Action, Kind, Location, Purpose, Tags, ThreadId};
use crate::check::graph::{Graph, NONE};
use crate::check::machine::{Pace, hash};
use crate::host::Instant;

/// The first samples are cut short after so many events, and later ones after up to so many.
const LENGTHS: (usize, usize) = (1 << 16, 1 << 20);
/// How long the daemons run on after the other threads have ended.
const DAEMON_EVENTS: usize = 1 << 10;
/// A thread that reads so often without writing is probably waiting.
const LONGEST_LOOK: u32 = 256;
/// A stale read costs a search of the graph, so a long sample tries no more than this many.
const MOST_STALE_READS: u32 = 256;
/// A sample that draws priorities afresh looks at every thread for each event.
const FEW_THREADS: usize = 32;
const STINT: Duration = Duration::from_millis(5);
const MOST_OUTCOMES: usize = 4096;

/// What the samples so far have shown.
struct Sampler<'a> {
    search: &'a Search<'a>,
    random: Rng,
    /// Each place at which a thread has made an access: a hash of its stack.
    places: Vec<Place>,
    place_numbers: FxHashMap<u64, usize>,
    /// Pairs of lines at which two threads have made conflicting accesses, one straight after the other.
    pairs: FxHashSet<(u64, u64)>,
    /// Those that were new when they were added. One goes when it is found to have been seen the other way round.
    one_way: Vec<(u64, u64)>,
    longest: usize,
    is_endless: bool,
    /// Whether any access has been seen that could be stale.
    has_weak_accesses: bool,
}

struct Place {
    is_plain: bool,
    /// In this sample, and in the one that had most.
    visits: u32,
    most_visits: u32,
}

/// How one sample goes.
struct Plan {
    style: Style,
    /// Places, by number, and the visits to them at which a thread is pre-empted.
    pre_emptions: SmallVec<[(usize, u32); 4]>,
    /// Whether a thread that was held back goes on as soon as another makes an access that conflicts with its own.
    resumes_on_conflict: bool,
    /// Of every 256 reads that could be stale, how many try.
    staleness: u16,
    /// Of every 256 spurious events, how many happen.
    spuriousness: u8,
    /// How many events a thread makes before it lets the others have a turn.
    quantum: u32,
    length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Priorities,
    /// Priorities are drawn afresh for an access that has been made, and for those that conflict with it.
    PartialOrder,
    /// A thread that comes to the first line waits, now and then, for another to come to the second.
    Reverse(u64, u64),
}

/// One sample, as far as it has come.
struct Sample<'a> {
    player: Player<'a>,
    plan: Plan,
    /// By the order in which threads came to be. The highest that can go on does.
    priorities: Vec<i64>,
    lowest: i64,
    /// The threads that are held back, and the variables that they are about to access.
    held: SmallVec<[(usize, Location); 4]>,
    /// By cell: the line and the thread of its latest access, and whether that wrote.
    latest: Vec<Option<(u64, ThreadId, bool)>>,
    stale_reads: u32,
    /// The thread that ran last, how many events it has made in a row, and how many of the last of those are reads.
    running: usize,
    streak: u32,
    looks: u32,
}

impl Search<'_> {
    fn may_reorder(&self) -> bool {
        self.machine.is_java || self.machine.codes.target.is_some()
    }

    /// Goes on until the machine stops, or for so many samples.
    pub fn sample(&self, seed: u64, most: u64) -> Tally {
        let shared = Default::default();
        let mut worker = Worker::judging(self, &shared);
        let (places, place_numbers, pairs, one_way) = Default::default();
        let mut sampler = Sampler {
            search: self,
            random: Rng::with_seed(seed),
            places,
            place_numbers,
            pairs,
            one_way,
            longest: LENGTHS.0,
            is_endless: false,
            has_weak_accesses: false,
        };
        let (mut samples, mut busy) = (0, Duration::ZERO);
        while samples < most && (samples == 0 || !self.should_stop()) {
            let (began, graph) = (Instant::now(), sampler.play());
            if !self.machine.is_outdated() {
                worker.judge_played(&graph);
                worker.tally.limit_outcomes(MOST_OUTCOMES, self.subject);
                self.progress.samples.fetch_add(1, Relaxed);
            } else if self.should_stop() {
                break;
            }
            samples += 1;
            // Proofs need the cores more.
            busy += began.elapsed();
            if busy > STINT && self.provers.load(Relaxed) >= rayon::current_num_threads() {
                std::thread::sleep(std::mem::take(&mut busy).min(STINT * 4) * 2);
            }
        }
        let samples = worker.played;
        Tally { executions: samples, coverage: Coverage::Sampled(samples), ..worker.tally }
    }
}

impl<'a> Sampler<'a> {
    fn plan(&mut self) -> Plan {
        let style = match self.random.u8(..8) {
            0 | 1 => Style::PartialOrder,
            2 | 3 => self.unseen_order().map_or(Style::Priorities, |(first, second)| Style::Reverse(first, second)),
            _ => Style::Priorities,
        };
        let count = if self.places.is_empty() { 0 } else { [1, 1, 1, 2, 2, 3, 4, 0][self.random.usize(..8)] };
        let pre_emptions = (0..count).map(|_| self.pre_emption()).collect();
        self.places.iter_mut().for_each(|place| place.visits = 0);
        let random = &mut self.random;
        Plan {
            style,
            pre_emptions,
            resumes_on_conflict: style != Style::Priorities || random.bool(),
            staleness: [0, 16, 128, 256][random.usize(..4)],
            spuriousness: [0, 0, 16, 128][random.usize(..4)],
            quantum: 1 << if random.u8(..16) == 0 { random.u32(13..17) } else { random.u32(6..13) },
            length: if self.is_endless { 1 << random.u32(8..16) } else { self.longest },
        }
    }

    /// A plain access is seldom worth it: unless it races, nothing can tell.
    fn pre_emption(&mut self) -> (usize, u32) {
        let mut tries = std::iter::repeat_with(|| self.random.usize(..self.places.len())).take(3);
        let first = tries.next().unwrap_or_default();
        let number = [first].into_iter().chain(tries).find(|&number| !self.places[number].is_plain).unwrap_or(first);
        let most = self.places[number].most_visits;
        // The last visit is often the one whose harm nothing mends.
        (number, if self.random.u8(..8) == 0 { most } else { self.random.u32(1..=most) })
    }

    fn unseen_order(&mut self) -> Option<(u64, u64)> {
        while !self.one_way.is_empty() {
            let index = self.random.usize(..self.one_way.len());
            let (first, second) = self.one_way[index];
            if !self.pairs.contains(&(second, first)) {
                return Some((first, second));
            }
            self.one_way.swap_remove(index);
        }
        None
    }

    fn play(&mut self) -> Graph {
        let (priorities, held, latest) = Default::default();
        let (player, plan) = (Player::new(self.search, Pace::Sampled, false), self.plan());
        let mut sample = Sample {
            player,
            plan,
            priorities,
            lowest: 0,
            held,
            latest,
            stale_reads: 0,
            running: 0,
            streak: 0,
            looks: 0,
        };
        let mut is_over = false;
        while let Some(turn) = self.choose(&mut sample) {
            self.run(&mut sample, turn);
            let (player, events) = (&sample.player, sample.player.graph.events.len());
            if !is_over && player.runner(player.threads[turn]).is_some_and(|it| it.next.is_err()) && player.is_over() {
                (is_over, sample.plan.length) = (true, sample.plan.length.min(events + DAEMON_EVENTS));
            }
            if events >= sample.plan.length || player.graph.is_full() {
                self.is_endless |= !is_over && self.longest >= LENGTHS.1;
                self.longest = if is_over { self.longest } else { (self.longest * 4).min(LENGTHS.1) };
                break;
            }
            if self.is_late(&sample) {
                break;
            }
        }
        sample.player.stop()
    }

    fn is_late(&self, sample: &Sample) -> bool {
        sample.player.graph.events.len() > 1024 && self.search.should_stop()
    }

    /// The thread of highest priority that can go on, by the order in which threads came to be.
    fn choose(&mut self, sample: &mut Sample) -> Option<usize> {
        loop {
            let Sample { player, priorities, .. } = sample;
            priorities.resize_with(player.threads.len(), || self.random.i64(1..i64::MAX));
            let awake = (0..priorities.len()).filter(|&turn| !player.is_asleep(player.threads[turn]));
            match awake.max_by_key(|&turn| priorities[turn]) {
                Some(turn) if player.next(player.threads[turn]).is_some() => return Some(turn),
                None if !player.break_silence() => return None,
                _ => {}
            }
        }
    }

    /// Runs a thread until another may have to take over.
    fn run(&mut self, sample: &mut Sample, turn: usize) {
        let thread = sample.player.threads[turn];
        let mut was_held =
            sample.held.iter().position(|held| held.0 == turn).map(|it| sample.held.remove(it)).is_some();
        if std::mem::replace(&mut sample.running, turn) != turn {
            (sample.streak, sample.looks) = (0, 0);
        }
        let mut made = 0;
        sample.player.has_news = false;
        while sample.player.next(thread).is_some() {
            let Some(runner) = sample.player.runner(thread) else { return };
            let Some(action) = runner.action() else { return };
            let (kind, location, is_plain) = (action.kind, action.location, action.mode.is_plain());
            let line = location.map(|_| hash((action.origin, runner.thread.top.site().bci)));
            if kind != Kind::UpdateWrite {
                let yields = kind == Kind::TimeOut && sample.streak > 0 && self.random.bool()
                    || sample.streak >= sample.plan.quantum
                    || sample.looks >= LONGEST_LOOK;
                let is_due = !std::mem::take(&mut was_held)
                    && location.is_some()
                    && !(made > 0 && sample.player.has_news)
                    && self.is_due(&sample.plan, action, runner.thread.place(), line);
                if is_due || yields {
                    (sample.lowest, sample.streak, sample.looks) = (sample.lowest - 1, 0, 0);
                    sample.priorities[turn] = sample.lowest;
                    return sample.held.extend(location.filter(|_| is_due).map(|location| (turn, location)));
                }
                if made > 0 && (sample.player.has_news || sample.player.graph.events.len() >= sample.plan.length) {
                    return;
                }
            }
            self.has_weak_accesses |= location.is_some() && is_weak(action);
            let choice = self.choice(sample, thread);
            sample.player.play(thread, choice);
            (made, sample.streak) = (made + 1, sample.streak + 1);
            sample.looks = if kind == Kind::Read { sample.looks + 1 } else { 0 };
            sample.player.has_news |= made % 4096 == 0;
            if let Some((location, line)) = location.zip(line) {
                self.note_access(sample, turn, location, line, is_plain);
            }
        }
    }

    /// Counts a visit to a place, and says whether the thread is to be held back there.
    fn is_due(&mut self, plan: &Plan, action: &Action, place: u64, line: Option<u64>) -> bool {
        if action.purpose == Purpose::Unlock {
            return false;
        }
        let number = *self.place_numbers.entry(place).or_insert_with(|| {
            self.places.push(Place { is_plain: action.mode.is_plain(), visits: 0, most_visits: 0 });
            self.places.len() - 1
        });
        let place = &mut self.places[number];
        place.visits += 1;
        place.most_visits = place.most_visits.max(place.visits);
        let is_first_line = matches!(plan.style, Style::Reverse(first, _) if Some(first) == line);
        plan.pre_emptions.contains(&(number, place.visits))
            || (is_first_line && self.random.u32(..place.most_visits) < 2)
    }

    /// The way that the thread's next event takes, or how many writes it misses.
    fn choice(&mut self, sample: &mut Sample, thread: ThreadId) -> u32 {
        let Some(runner) = sample.player.runner(thread) else { return 0 };
        let (Some(action), graph) = (runner.action(), &sample.player.graph) else { return 0 };
        match action.kind {
            Kind::Spurious => (self.random.u8(..) < sample.plan.spuriousness).into(),
            Kind::Read if self.has_weak_accesses && self.search.may_reorder() => {
                if self.random.u16(..256) >= sample.plan.staleness
                    || sample.stale_reads >= MOST_STALE_READS
                    || matches!(action.purpose, Purpose::Lock | Purpose::Runtime)
                {
                    return 0;
                }
                let cell = action.location.and_then(|location| graph.find_cell(location));
                let writes = cell.map_or(&[][..], |cell| &graph.cells[cell as usize].writes);
                let last = graph.threads[usize::from(thread)].last;
                let can_miss = |&&write: &&u32| {
                    graph[write].thread != thread
                        && (is_weak(action) || !graph[write].is(Tags::VOLATILE))
                        && (last == NONE || !graph.happens_before(write, last))
                };
                let most = writes.iter().rev().take(64).take_while(can_miss).count() as u32;
                sample.stale_reads += most.min(1);
                [most.min(1), most, self.random.u32(..=most)][self.random.usize(..3)]
            }
            _ => self.random.u32(..u32::from(action.ways())),
        }
    }

    fn note_access(&mut self, sample: &mut Sample, turn: usize, location: Location, line: u64, is_plain: bool) {
        let Sample { player, plan, priorities, held, latest, .. } = sample;
        let Some(event) = player.graph.events.last() else { return };
        let (thread, writes) = (event.thread, event.is(Tags::WRITE));
        latest.resize(player.graph.cells.len(), None);
        if let Some((before, other, wrote)) = latest[event.cell as usize].replace((line, thread, writes))
            && other != thread
            && (writes || wrote)
            && !is_plain
            && self.pairs.insert((before, line))
        {
            self.one_way.push((before, line));
        }
        let is_awaited = match plan.style {
            Style::Reverse(_, second) => second == line,
            _ => plan.resumes_on_conflict && writes,
        };
        for &(other, _) in held.iter().filter(|held| is_awaited && held.1 == location) {
            (priorities[other], player.has_news) = (i64::MAX, true);
        }
        if plan.style == Style::PartialOrder && priorities.len() <= FEW_THREADS && (!is_plain || self.random.bool()) {
            for (other, priority) in priorities.iter_mut().enumerate() {
                let next = player.runner(player.threads[other]).and_then(|runner| runner.action());
                if other == turn || next.is_some_and(|next| next.location == Some(location)) {
                    *priority = self.random.i64(1..i64::MAX);
                }
            }
            player.has_news = true;
        }
    }
}

fn is_weak(action: &Action) -> bool {
    !action.mode.is_volatile() && action.purpose != Purpose::Runtime
}
