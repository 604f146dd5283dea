//! What each thread knows of the others' accesses, in an execution whose threads take turns.
//!
//! It answers two questions at each access: is this a data race, and could Java let it miss the latest
//! write in a way that no order of turns explains? If neither ever is so, `java` allows just what `sc` does.
//!
//! **Races.** An access is remembered until every thread knows of it by happens-before.
//!
//! If every atomic access both releases and acquires, an access is forgotten much sooner: when a thread
//! that knows of it takes its next turn. That loses no race. Keep, of an execution up to its first race, only
//! the turns that happen before one of the two accesses. Each read still sees its write, so that is an
//! execution too, and in it no turn after the first access knows of that access.
//!
//! **Stale reads** follow Lahav and Margalit, "Robustness against release/acquire semantics". The smallest
//! execution that is not sequentially consistent is one that is, and then one access that misses a write
//! of which its thread is *aware*: program order, reading, coherence and reads-before lead from the write
//! to the thread. Leave out all of which the thread is not aware, and the latest write is such a one. So it
//! is enough that a thread which is aware of the latest write is also bound to see it, by happens-before or
//! by the synchronisation order.
//!
//! **Load buffering** is not covered by that. It needs a read that does not acquire, and then a write of
//! another variable that does not release, with no fence between. Any such pair is taken to allow it.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::check::action::{Action, Kind, Location, Purpose, Tags, ThreadId};
use crate::check::machine::{Digest, Word, mix};

/// How much must be remembered, given the accesses that have been seen.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Every atomic access is volatile, and releases or acquires.
    #[default]
    Recent,
    /// Some read does not acquire what it sees.
    HappensBefore,
    /// Some access is outside the synchronisation order.
    Awareness,
}

impl Depth {
    /// What an access that is not plain asks for, under a model that has stale reads if `is_weak`.
    pub fn needed_by(action: &Action, is_weak: bool) -> Depth {
        let tags = action.tags();
        let is_guarded = matches!(Word::of_slot(action.slot), Some(Word::Waiters | Word::Notified(_)));
        let only_looks = action.kind == Kind::Read && action.purpose == Purpose::Runtime && !tags.has(Tags::VOLATILE);
        if is_weak && can_be_stale(action) && !tags.has(Tags::VOLATILE) {
            Depth::Awareness
        } else if tags.has_any(Tags::ACQUIRE | Tags::RELEASE)
            || action.purpose == Purpose::Lock
            || is_guarded
            || only_looks
        {
            Depth::Recent
        } else {
            Depth::HappensBefore
        }
    }
}

/// A stale read of a monitor, a notification, a permit or a class's state is only a longer wait.
fn can_be_stale(action: &Action) -> bool {
    match action.purpose {
        Purpose::Lock | Purpose::Unlock => false,
        Purpose::Runtime => {
            let is_told = matches!(
                Word::of_slot(action.slot),
                Some(Word::Interrupted | Word::Started | Word::Ended | Word::State | Word::Live)
            );
            is_told && action.mode.is_volatile()
        }
        _ => true,
    }
}

/// What a search has found that it must remember.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Care {
    pub depth: Depth,
    pub has_fences: bool,
}

/// Why `java` may allow more than `sc`.
pub enum Hazard {
    /// It stands for the two places in the source.
    Race(u64),
    Reordering,
}

/// Each is a relation, and holds the latest time of a thread from which the relation leads here.
const HAPPENS_BEFORE: usize = 0;
const AWARE: usize = 1;
/// The synchronisation order, from a volatile access and from a full fence.
const AFTER_VOLATILE: usize = 2;
const AFTER_FENCE: usize = 3;

type Time = u32;
type Lanes = [bool; 4];

#[derive(Clone, Default)]
struct View(SmallVec<[[Time; 4]; 4]>);

impl View {
    fn of(&mut self, thread: ThreadId) -> &mut [Time; 4] {
        self.0.resize(self.0.len().max(usize::from(thread) + 1), [0; 4]);
        &mut self.0[usize::from(thread)]
    }

    fn covers(&self, fact: &Fact, lane: usize) -> bool {
        self.0.get(usize::from(fact.thread)).is_some_and(|times| times[lane] >= fact.time)
    }

    /// Whether the synchronisation order keeps a write before it.
    fn follows(&self, fact: &Fact) -> bool {
        let is_volatile = matches!(fact.sort, Sort::Latest { is_volatile: true, .. });
        self.covers(fact, AFTER_FENCE) || (is_volatile && self.covers(fact, AFTER_VOLATILE))
    }

    fn join(&mut self, other: &View, lanes: Lanes) {
        self.0.resize(self.0.len().max(other.0.len()), [0; 4]);
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            (0..4).filter(|&lane| lanes[lane]).for_each(|lane| own[lane] = own[lane].max(other[lane]));
        }
    }

    /// All that it can tell of a fact.
    fn knows(&self, fact: &Fact) -> u8 {
        let is_latest = matches!(fact.sort, Sort::Latest { .. });
        u8::from(self.covers(fact, HAPPENS_BEFORE))
            | u8::from(is_latest && self.covers(fact, AWARE)) << 1
            | u8::from(is_latest && self.follows(fact)) << 2
    }
}

#[derive(Clone, Default)]
struct Knower {
    now: View,
    /// What a fence would acquire, and what the latest fences have released.
    unfenced: View,
    fenced: View,
    /// What it has read without acquiring since its last LoadStore fence: two variables at most.
    open_reads: SmallVec<[Location; 2]>,
}

#[derive(Clone)]
struct Carrier {
    location: Location,
    /// What its latest write carries to a read, and what all its accesses carry to a write.
    latest: View,
    all: View,
}

#[derive(Clone, Copy)]
struct Fact {
    location: Location,
    thread: ThreadId,
    time: Time,
    sort: Sort,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    /// An access that could be half of a race. `place` stands for its line.
    Access { writes: bool, is_plain: bool, place: u64 },
    /// A variable's latest write. `is_chained` if all its writes are atomic updates.
    Latest { is_volatile: bool, is_chained: bool },
    /// A thread's first read of that write. Coherence binds those who know of it.
    Seen,
}

/// An access to a shared variable.
pub struct Access<'a> {
    pub thread: ThreadId,
    pub action: &'a Action,
    pub location: Location,
    /// Whether the variable is ever accessed plainly.
    pub can_race: bool,
    /// Whether it begins a turn.
    pub is_turn: bool,
    /// Whether it is the read of an update that writes whatever it sees.
    pub always_writes: bool,
    /// Whether the variable has been written since the threads started.
    pub is_written: bool,
}

#[derive(Clone, Default)]
pub struct Knowledge {
    threads: Vec<Arc<Knower>>,
    carriers: Vec<Arc<Carrier>>,
    /// In order of location.
    facts: Vec<Fact>,
}

impl Knowledge {
    fn knower(&mut self, thread: ThreadId) -> &mut Knower {
        self.threads.resize_with(self.threads.len().max(usize::from(thread) + 1), Default::default);
        let knower = Arc::make_mut(&mut self.threads[usize::from(thread)]);
        let own = knower.now.of(thread);
        (own[HAPPENS_BEFORE], own[AWARE]) = (own[HAPPENS_BEFORE].max(1), own[AWARE].max(1));
        knower
    }

    /// What the thread does from now on is not known to those who know of what it has done.
    fn tick(&mut self, thread: ThreadId) {
        let own = self.knower(thread).now.of(thread);
        own[HAPPENS_BEFORE] += 1;
        own[AWARE] += 1;
    }

    /// A start or a join.
    pub fn hand_over(&mut self, from: ThreadId, to: ThreadId) {
        let known = self.knower(from).now.clone();
        self.knower(to).now.join(&known, [true; 4]);
        self.tick(from);
    }

    /// A thread begins a turn with something other than an access.
    pub fn take_turn(&mut self, thread: ThreadId, care: Care) {
        if care.depth == Depth::Recent && !self.facts.is_empty() {
            self.knower(thread);
            let now = &self.threads[usize::from(thread)].now;
            self.facts.retain(|fact| !now.covers(fact, HAPPENS_BEFORE));
        }
    }

    pub fn fence(&mut self, thread: ThreadId, tags: Tags) {
        let Knower { now, unfenced, fenced, open_reads } = self.knower(thread);
        let is_full = tags.has(Tags::FULL_BARRIER);
        now.join(unfenced, [tags.has(Tags::LOAD_LOAD | Tags::LOAD_STORE), false, is_full, is_full]);
        if is_full {
            let own = now.of(thread);
            (own[AFTER_VOLATILE], own[AFTER_FENCE]) = (own[HAPPENS_BEFORE], own[HAPPENS_BEFORE]);
        }
        fenced.join(now, [tags.has(Tags::LOAD_STORE | Tags::STORE_STORE), false, is_full, is_full]);
        if tags.has(Tags::LOAD_STORE) {
            open_reads.clear();
        }
        self.tick(thread);
    }

    pub fn access(&mut self, access: &Access, care: Care, hazards: &mut Vec<Hazard>) {
        let (thread, action) = (access.thread, access.action);
        let (tags, is_plain) = (action.tags(), action.mode.is_plain());
        let time = self.knower(thread).now.of(thread)[HAPPENS_BEFORE];
        let is_watched = care.depth == Depth::Awareness && can_be_stale(action);
        if is_watched && !is_plain && self.may_be_reordered(access, tags) {
            hazards.push(Hazard::Reordering);
        }
        // With fences, even a racing plain access carries what they release.
        if !is_plain || (access.is_turn && care.has_fences) {
            self.take_in(access, tags, care);
        }
        if access.can_race {
            self.find_races(access, hazards);
        }
        if access.is_turn {
            self.take_turn(thread, care);
        }
        // A final field is written once, so only an early read of it can race with a later write.
        if access.can_race && !(tags.has(Tags::READ | Tags::FINAL) && access.is_written) {
            self.remember_access(access, time, care);
        }
        if is_watched {
            self.remember_latest(access, tags, time);
        }
        if !is_plain || (access.is_turn && care.has_fences) {
            self.give_out(access, tags, care);
            self.tick(thread);
        }
    }

    fn range(&self, location: Location) -> std::ops::Range<usize> {
        let first = self.facts.partition_point(|fact| fact.location < location);
        first..first + self.facts[first..].iter().take_while(|fact| fact.location == location).count()
    }

    /// Adds a fact about the variable that is accessed, in place of those that it makes needless.
    fn replace(&mut self, access: &Access, new: Option<(Sort, Time)>, is_needless: impl Fn(&View, &Fact) -> bool) {
        let (range, now) = (self.range(access.location), &self.threads[usize::from(access.thread)].now);
        let first = range.start;
        self.facts.extract_if(range, |fact| is_needless(now, fact)).for_each(drop);
        if let Some((sort, time)) = new {
            self.facts.insert(first, Fact { location: access.location, thread: access.thread, time, sort });
        }
    }

    fn find_races(&self, access: &Access, hazards: &mut Vec<Hazard>) {
        let (action, now) = (access.action, &self.threads[usize::from(access.thread)].now);
        for fact in &self.facts[self.range(access.location)] {
            if let Sort::Access { writes, is_plain, place } = fact.sort
                && (writes || action.kind != Kind::Read)
                && (is_plain || action.mode.is_plain())
                && !now.covers(fact, HAPPENS_BEFORE)
            {
                hazards.push(Hazard::Race(mix((place, action.origin))));
            }
        }
    }

    /// An earlier access is needless if whatever races with it races with this one too.
    fn remember_access(&mut self, access: &Access, time: Time, care: Care) {
        // The first race ends a search that forgets, so it need not tell one from another.
        let place = if care.depth == Depth::Recent { 0 } else { mix(access.action.origin) };
        let (action, thread) = (access.action, access.thread);
        let (writes, is_plain) = (action.kind != Kind::Read, action.mode.is_plain());
        let new = Sort::Access { writes, is_plain, place };
        self.replace(access, Some((new, time)), |now, fact| match fact.sort {
            Sort::Access { writes: wrote, is_plain: was_plain, .. } => {
                (is_plain || !was_plain)
                    && (if writes { now.covers(fact, HAPPENS_BEFORE) } else { !wrote && fact.thread == thread })
            }
            Sort::Latest { .. } | Sort::Seen => false,
        });
    }

    fn remember_latest(&mut self, access: &Access, tags: Tags, time: Time) {
        let facts = &self.facts[self.range(access.location)];
        let latest = facts.iter().find(|fact| matches!(fact.sort, Sort::Latest { .. }));
        if tags.has(Tags::WRITE) {
            // With no fact, all know of the latest write, and so can see none before it.
            let was_chained = latest.is_none_or(|fact| matches!(fact.sort, Sort::Latest { is_chained: true, .. }));
            let new = Sort::Latest {
                is_volatile: tags.has(Tags::VOLATILE),
                is_chained: was_chained && tags.has(Tags::UPDATE),
            };
            // Whoever does not know of a plain write races with it.
            let new = tags.has(Tags::COHERENT).then_some((new, time));
            self.replace(access, new, |_, fact| !matches!(fact.sort, Sort::Access { .. }));
        } else if latest.is_some() && tags.has(Tags::COHERENT) && !self.is_bound(access) {
            self.replace(access, Some((Sort::Seen, time)), |_, _| false);
        }
    }

    /// Whether happens-before leads to the thread from the variable's latest write, or from a read of it.
    fn is_bound(&self, access: &Access) -> bool {
        let now = &self.threads[usize::from(access.thread)].now;
        let binds = |fact: &Fact| !matches!(fact.sort, Sort::Access { .. }) && now.covers(fact, HAPPENS_BEFORE);
        self.facts[self.range(access.location)].iter().any(binds)
    }

    fn may_be_reordered(&mut self, access: &Access, tags: Tags) -> bool {
        let (location, open_reads) = (access.location, &mut self.knower(access.thread).open_reads);
        if tags.has(Tags::WRITE)
            && !tags.has_any(Tags::RELEASE | Tags::VOLATILE)
            && open_reads.iter().any(|&read| read != location)
        {
            return true;
        }
        let is_open = tags.has(Tags::READ) && !tags.has_any(Tags::ACQUIRE | Tags::VOLATILE);
        if is_open && open_reads.len() < 2 && !open_reads.contains(&location) {
            open_reads.push(location);
        }
        let Knower { now, fenced, .. } = &*self.threads[usize::from(access.thread)];
        let order = if tags.has(Tags::VOLATILE) { now } else { fenced };
        let may_miss = |fact: &Fact| match fact.sort {
            // Two updates never read the same write.
            Sort::Latest { is_chained: true, .. } if access.always_writes => false,
            Sort::Latest { .. } => now.covers(fact, AWARE) && !order.follows(fact),
            Sort::Access { .. } | Sort::Seen => false,
        };
        !tags.has(Tags::UPDATE) && self.facts[self.range(location)].iter().any(may_miss) && !self.is_bound(access)
    }

    fn take_in(&mut self, access: &Access, tags: Tags, care: Care) {
        let carrier = self.carriers.iter().find(|carrier| carrier.location == access.location).cloned();
        let Knower { now, unfenced, .. } = self.knower(access.thread);
        let (reads, is_deep) = (tags.has(Tags::READ), care.depth == Depth::Awareness);
        let is_ordered = is_deep && tags.has(Tags::VOLATILE);
        if let Some(carrier) = carrier {
            let (carried, acquires) = (if reads { &carrier.latest } else { &carrier.all }, tags.has(Tags::ACQUIRE));
            now.join(carried, [acquires, is_deep, is_ordered, is_ordered]);
            if care.has_fences {
                unfenced.join(carried, [reads && !acquires, false, !is_ordered, !is_ordered]);
            }
        }
        if is_ordered {
            let own = now.of(access.thread);
            own[AFTER_VOLATILE] = own[HAPPENS_BEFORE];
        }
    }

    fn give_out(&mut self, access: &Access, tags: Tags, care: Care) {
        let (writes, is_deep) = (tags.has(Tags::WRITE), care.depth == Depth::Awareness);
        if !writes && !is_deep {
            return;
        }
        let Knower { now, fenced, .. } = &*self.threads[usize::from(access.thread)];
        let (releases, is_ordered) = (tags.has(Tags::RELEASE), is_deep && tags.has(Tags::VOLATILE));
        let mut given = View::default();
        given.join(now, [releases, is_deep, is_ordered, is_ordered]);
        given.join(fenced, [true, false, is_deep, is_deep]);
        let index = self.carriers.iter().position(|carrier| carrier.location == access.location).unwrap_or_else(|| {
            self.carriers
                .push(Carrier { location: access.location, latest: View::default(), all: View::default() }.into());
            self.carriers.len() - 1
        });
        let carrier = Arc::make_mut(&mut self.carriers[index]);
        carrier.all.join(&given, [false, is_deep, is_deep, is_deep]);
        if writes {
            // An update carries on the releases of the write that it read.
            given.join(&carrier.latest, [tags.has(Tags::UPDATE), false, false, false]);
            carrier.latest = given;
        }
    }

    /// Forgets what can no longer matter, and gives a hash of the rest that holds no time.
    ///
    /// `live` has each thread that has not ended, with those that it will join before it does anything.
    pub fn settle(&mut self, digest: &Digest, live: &[(ThreadId, &[ThreadId])]) -> u64 {
        let name = |location: Location| digest.location(location);
        let Knowledge { threads, carriers, facts } = self;
        let knows =
            |fact: &Fact, thread: ThreadId| threads.get(usize::from(thread)).map_or(0, |own| own.now.knows(fact));
        let will_know = |fact: &Fact, &(thread, joined): &(ThreadId, &[ThreadId])| {
            joined.iter().fold(knows(fact, thread), |known, &other| known | knows(fact, other))
        };
        facts.retain(|fact| {
            name(fact.location).is_some() && !live.iter().all(|thread| will_know(fact, thread) & 1 != 0)
        });
        carriers.retain(|carrier| {
            facts.iter().any(|fact| carrier.latest.knows(fact) | carrier.all.knows(fact) != 0)
                && name(carrier.location).is_some()
        });
        let knowers = |fact: &Fact| {
            let threads = (0..).zip(threads.iter()).map(|(thread, own)| {
                let now =
                    live.iter().find(|live| live.0 == thread).map_or(own.now.knows(fact), |live| will_know(fact, live));
                let known = (now, own.unfenced.knows(fact) & !now, own.fenced.knows(fact));
                if known == (0, 0, 0) { 0 } else { mix((0, digest.place_of(thread), known)) }
            });
            let carriers = carriers.iter().map(|carrier| {
                let known = (carrier.latest.knows(fact), carrier.all.knows(fact));
                if known == (0, 0) { 0 } else { mix((1, name(carrier.location), known)) }
            });
            threads.chain(carriers).fold(0, u64::wrapping_add)
        };
        let mut known: SmallVec<[((ThreadId, Time), u64); 8]> = SmallVec::new();
        let facts = facts.iter().map(|fact| {
            let mut shared = || {
                let found = known.iter().find(|(epoch, _)| *epoch == (fact.thread, fact.time)).map(|&(_, sum)| sum);
                found.unwrap_or_else(|| {
                    let sum = knowers(fact);
                    known.push(((fact.thread, fact.time), sum));
                    sum
                })
            };
            let knowers = if matches!(fact.sort, Sort::Latest { .. }) { knowers(fact) } else { shared() };
            mix((name(fact.location), digest.place_of(fact.thread), fact.sort, knowers))
        });
        let open_reads = live.iter().filter_map(|&(thread, _)| {
            let open = &threads.get(usize::from(thread))?.open_reads;
            let only = open.first().map(|&first| name(first).filter(|_| open.len() == 1))?;
            Some(mix((digest.place_of(thread), only)))
        });
        facts.chain(open_reads).fold(0, u64::wrapping_add)
    }
}
