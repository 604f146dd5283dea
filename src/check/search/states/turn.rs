//! One thread's turn: an access that another thread could race to, and then all that can follow unseen.
//!
//! Threads need change places only before an access whose order matters. What else a thread does next
//! commutes with all that the others can do meanwhile, so it is done at once:
//!
//! - a plain access, unless its variable is found to race, since it is then ordered with all that conflict;
//! - giving up a monitor, and what is done to its wait set, since no other thread can touch those;
//! - a start, an end, a fence, and a choice, each of whose ways ends the turn in a state of its own.
//!
//! A thread that joins another runs ahead to its next event, and waits there. Nobody can tell, and it lets
//! a thread that joins many wait for them as a set, in which identical threads can change places.

use std::sync::Arc;

use smallvec::SmallVec;

use super::knowledge::{Access, Care, Depth, Hazard, Knowledge};
use super::{Matcher, variable_of};
use crate::check::action::{Action, Kind, Location, Output, Purpose, ThreadId};
use crate::check::machine::{Datum, Memory, Pace, Recourse, Runner, Stop, Thread, Word, first_limit, mix};
use crate::check::search::updates;
use crate::ir::{Mode, Update};

/// A turn ends after so many events, or so many choices, so that it ends at all.
const MOST_EVENTS: usize = 4096;
const MOST_CHOICES: usize = 3;
/// Of one line's loads, so many are remembered.
const MOST_LOADS: usize = 4;
/// A thread makes fewer events than this, barriers included, to find that it must wait.
const LONGEST_ATTEMPT: usize = 12;

#[derive(Clone, Default)]
pub struct State {
    /// The threads' own memories too. They hold different variables, so one serves for all.
    pub memory: Memory,
    /// By number.
    pub threads: Vec<Option<Arc<Participant>>>,
    pub knowledge: Knowledge,
    /// A hash of what has been printed.
    pub printed: u64,
    pub has_exited: bool,
}

impl State {
    fn has_ended(&self, thread: ThreadId) -> bool {
        self.threads.get(usize::from(thread)).and_then(Option::as_ref).is_some_and(|own| own.has_ended())
    }
}

#[derive(Clone)]
pub struct Participant {
    pub runner: Runner,
    /// The threads that it has run ahead of, and that have not ended.
    pub awaited: SmallVec<[ThreadId; 4]>,
    /// How many joins it has run ahead of.
    joins: u32,
    /// What its end tells a thread that joins it.
    pub last_word: Datum,
    /// Its latest loads of variables that it has not stored to since.
    pub loads: SmallVec<[Load; 4]>,
    /// Whether its turn was ended before an event that needs none.
    pub was_stopped: bool,
}

#[derive(Clone, Copy)]
pub struct Load {
    pub location: Location,
    seen: u64,
    /// It stands for the place in the source.
    pub line: u64,
    /// Whether other threads may have run since.
    is_old: bool,
}

impl Load {
    pub fn is_stale(&self, memory: &Memory) -> bool {
        memory.get(self.location.object, self.location.slot).is_some_and(|now| now.bits() != self.seen)
    }
}

impl Participant {
    fn new(runner: Runner) -> Participant {
        Participant {
            runner,
            awaited: SmallVec::new(),
            joins: 0,
            last_word: Datum::ZERO,
            loads: SmallVec::new(),
            was_stopped: false,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.awaited.is_empty() && self.runner.has_returned()
    }

    /// The event that it can make now.
    fn action(&self) -> Option<&Action> {
        self.runner.action().filter(|action| self.awaited.is_empty() || matches!(action.kind, Kind::Join(_)))
    }
}

pub type Log = SmallVec<[Entry; 12]>;

#[derive(Clone, Copy)]
pub enum Entry {
    /// This thread made an event, and took this way if that was a choice.
    Event(ThreadId, u16),
    TimePasses,
}

/// A turn, as far as it has come.
#[derive(Clone, Default)]
pub struct Turn {
    pub state: State,
    pub log: Log,
    choices: usize,
    /// Whether a thread that must wait stays as it is, for time to pass.
    lets_time_pass: bool,
    /// The threads that may have something to do at once.
    eager: SmallVec<[ThreadId; 4]>,
}

impl Matcher<'_> {
    /// The first states, in which every thread has run as far as it can unseen.
    pub fn first_turns(&mut self, runners: Vec<Runner>, memory: Memory, turns: &mut Vec<Turn>) {
        let mut turn = Turn { state: State { memory, ..State::default() }, ..Turn::default() };
        runners.into_iter().for_each(|runner| self.add(&mut turn, runner));
        self.go_on(turn, turns);
    }

    pub fn take_turn(&mut self, state: &State, thread: ThreadId, turns: &mut Vec<Turn>) {
        let Some(action) = state.threads[usize::from(thread)].as_ref().and_then(|own| own.action()) else { return };
        let is_blocked = match action.kind {
            Kind::Join(other) => !state.has_ended(other),
            _ => {
                action.purpose == Purpose::Lock
                    && !self.search.machine.shows_waiting()
                    && read(&state.memory, action).bits != 0
            }
        };
        if is_blocked {
            return;
        }
        let turn = Turn { state: state.clone(), ..Turn::default() };
        self.each_way(turn, thread, true, turns).into_iter().for_each(|turn| self.go_on(turn, turns));
    }

    /// Nothing else can come of this state, or of any that it leads to. So the first long limit runs out, if there is one.
    pub fn pass_time(&mut self, state: &State, turns: &mut Vec<Turn>) {
        let everyone = || state.threads.iter().flatten();
        let has_stopped = |own: &Arc<Participant>| {
            own.awaited.is_empty() && matches!(own.runner.next, Err(Stop::Cut { .. } | Stop::Exited))
        };
        if everyone().all(|own| own.has_ended() || own.runner.thread.is_daemon) || everyone().any(has_stopped) {
            return;
        }
        let mut turn = Turn { state: state.clone(), lets_time_pass: true, ..Turn::default() };
        for thread in everyone().map(|own| own.runner.thread.number) {
            turn = self.attempt(&turn, thread).unwrap_or(turn);
        }
        let runners = turn.state.threads.iter().flatten().filter(|own| own.awaited.is_empty()).map(|own| &own.runner);
        let Some((nanos, first)) = first_limit(runners.filter_map(|it| Some((it.limit()?, it.thread.number)))) else {
            return;
        };
        // Whoever goes on now does so because of all the others, and has acquired nothing from them.
        self.take_care(Care { depth: self.learnt.care.depth.max(Depth::HappensBefore), ..self.learnt.care });
        (turn.lets_time_pass, turn.eager) = (false, SmallVec::new());
        for own in turn.state.threads.iter_mut().flatten().filter(|own| own.awaited.is_empty()) {
            let (own, memory) = (Arc::make_mut(own), std::mem::take(&mut turn.state.memory));
            let mut runner = own.runner.clone();
            runner.thread.memory = memory;
            own.runner =
                if first == Some(runner.thread.number) { runner } else { runner.try_again(self.search.machine, nanos) };
            turn.state.memory = std::mem::take(&mut own.runner.thread.memory);
            turn.eager.push(own.runner.thread.number);
        }
        let before = turn.log.len();
        if let Some(first) = first {
            self.make_event(&mut turn, first, 0, false);
            turn.log.remove(before);
        }
        turn.log.insert(before, Entry::TimePasses);
        self.go_on(turn, turns);
    }

    /// The turn with a thread having found that it must wait, if that is all that it would do.
    fn attempt(&mut self, turn: &Turn, thread: ThreadId) -> Option<Turn> {
        let mut turn = turn.clone();
        for _ in 0..LONGEST_ATTEMPT {
            let own = turn.state.threads[usize::from(thread)].as_ref()?;
            if matches!(own.runner.recourse(), Recourse::Repeat(_)) || own.runner.limit().is_some() {
                return Some(turn);
            }
            let only_looks = |it: &&Action| {
                matches!(it.kind, Kind::Read | Kind::Barrier(_))
                    && !matches!(it.purpose, Purpose::Variable | Purpose::Lock)
            };
            own.action().filter(only_looks)?;
            self.make_event(&mut turn, thread, 0, false);
        }
        None
    }

    /// Makes a thread's next event. Gives the turn back if it can go on, having finished those of other ways.
    fn each_way(&mut self, mut turn: Turn, thread: ThreadId, is_turn: bool, turns: &mut Vec<Turn>) -> Option<Turn> {
        let ways = turn.state.threads[usize::from(thread)].as_ref()?.action()?.ways();
        turn.choices += usize::from(ways > 1);
        for way in 1..ways {
            let mut other = turn.clone();
            if self.make_event(&mut other, thread, way, is_turn) {
                self.go_on(other, turns);
            }
        }
        self.make_event(&mut turn, thread, 0, is_turn).then_some(turn)
    }

    fn go_on(&mut self, mut turn: Turn, turns: &mut Vec<Turn>) {
        while self.verdict.is_none() {
            let Some(&thread) = turn.eager.last() else {
                if self.add_observer(&mut turn) {
                    continue;
                }
                return turns.push(turn);
            };
            let own = turn.state.threads[usize::from(thread)].as_mut().expect("it has run");
            let action = own.action().filter(|action| !own.was_stopped && !self.needs_turn(&turn.state.memory, action));
            let is_long = |action: &Action| {
                let is_late = turn.log.len() >= MOST_EVENTS || (action.ways() > 1 && turn.choices >= MOST_CHOICES);
                is_late && action.kind != Kind::UpdateWrite
            };
            match action.map(is_long) {
                Some(false) => match self.each_way(turn, thread, false, turns) {
                    Some(longer) => turn = longer,
                    None => return,
                },
                is_long => {
                    if is_long.is_some() {
                        Arc::make_mut(own).was_stopped = true;
                    }
                    turn.eager.pop();
                }
            }
        }
    }

    fn needs_turn(&self, memory: &Memory, action: &Action) -> bool {
        let word = Word::of_slot(action.slot);
        match action.kind {
            Kind::Join(_) => self.search.machine.keeps_clocks(),
            _ if action.location.is_none() => false,
            Kind::UpdateWrite => false,
            _ if action.purpose == Purpose::Unlock => self.search.machine.shows_waiting(),
            _ if word == Some(Word::Waiters) => false,
            // A waiter that looks too early could as well have looked before the notifier's turn.
            Kind::Write if matches!(word, Some(Word::Notified(_))) => false,
            // Only the waiter takes a notification back, and then it holds the monitor.
            Kind::Read if matches!(word, Some(Word::Notified(_))) => read(memory, action).bits == 0,
            _ => !action.mode.is_plain() || variable_of(action).is_some_and(|it| self.learnt.racing.contains(&it)),
        }
    }

    fn add(&mut self, turn: &mut Turn, mut runner: Runner) {
        let (number, threads) = (runner.thread.number, &mut turn.state.threads);
        runner.thread.memory = Memory::default();
        threads.resize(threads.len().max(usize::from(number) + 1), None);
        threads[usize::from(number)] = Some(Arc::new(Participant::new(runner)));
        turn.eager.push(number);
    }

    /// A test's result is gathered once its actors have ended.
    fn add_observer(&mut self, turn: &mut Turn) -> bool {
        let (launch, state) = (self.search.launch, &turn.state);
        let (actors, others) = state.threads.split_at(launch.threads.len());
        let has_finished = |own: &Arc<Participant>| own.has_ended() && own.runner.thread.record.failure.is_none();
        if !launch.has_observer()
            || others.first().is_some_and(Option::is_some)
            || !actors.iter().flatten().all(has_finished)
        {
            return false;
        }
        let Some(actor) = actors.iter().flatten().next() else { return false };
        let actor = Thread { memory: state.memory.clone(), ..(*actor.runner.thread).clone() };
        let first = launch.observe(self.search.machine, &[&actor]);
        first.map(|first| self.add(turn, Runner::new(&first, Pace::Matched))).is_some()
    }

    /// False if the thread begins its turn only to find that it must wait. The turn is then of no more use.
    fn make_event(&mut self, turn: &mut Turn, thread: ThreadId, way: u16, is_turn: bool) -> bool {
        let machine = self.search.machine;
        let own = turn.state.threads[usize::from(thread)].take().expect("it has an event to make");
        let Participant { mut runner, mut awaited, mut joins, mut last_word, mut loads, .. } =
            Arc::unwrap_or_clone(own);
        let action = runner.take_action(machine).expect("it has an event to make");
        let (mut answer, mut may_lose_update) = (Datum::of(way.into()), false);
        if is_turn && action.location.is_none() {
            turn.state.knowledge.take_turn(thread, self.learnt.care);
        }
        loads.iter_mut().for_each(|load| load.is_old |= is_turn);
        match action.kind {
            Kind::Join(other) => {
                joins += 1;
                match turn.state.threads.get(usize::from(other)).and_then(Option::as_ref) {
                    Some(ended) if ended.has_ended() => {
                        answer = ended.last_word.clone();
                        turn.state.knowledge.hand_over(other, thread);
                    }
                    _ => awaited.push(other),
                }
            }
            Kind::Start(child) => {
                turn.state.knowledge.hand_over(thread, child);
                self.add(turn, runner.child(machine, &action, child));
            }
            Kind::End => last_word = action.value.clone(),
            Kind::Barrier(_) => self.note_fence(&mut turn.state, thread, &action),
            Kind::Read | Kind::Write | Kind::UpdateWrite if action.location.is_some() => {
                if let (Kind::Write, Some(Word::Notified(waiter))) = (action.kind, Word::of_slot(action.slot)) {
                    turn.eager.insert(0, waiter);
                }
                if let Some(load) = note_load(&mut loads, &turn.state, &action) {
                    may_lose_update = load.is_stale(&turn.state.memory);
                    if load.is_old
                        && updates::is_inputs(machine.world, &action)
                        && self.learnt.updating_lines.insert(load.line)
                    {
                        self.verdict = self.verdict.or(Some(super::Verdict::Again));
                    }
                }
                answer = self.access(&mut turn.state, &runner.thread, &action, is_turn);
            }
            Kind::Spurious => self.note_spurious(&action),
            _ => {}
        }
        if !matches!(action.kind, Kind::Join(_)) {
            turn.log.push(Entry::Event(thread, way));
        }
        if awaited.is_empty() {
            turn.log.extend((0..std::mem::take(&mut joins)).map(|_| Entry::Event(thread, 0)));
        }

        runner.thread.memory = std::mem::take(&mut turn.state.memory);
        runner = runner.answer(machine, answer);
        let recourse = runner.recourse();
        if recourse == Recourse::Repeat(1) && is_turn {
            self.hazards.clear();
            return false;
        }
        if !turn.lets_time_pass {
            runner = runner.try_again(machine, 0);
        }
        turn.state.memory = std::mem::take(&mut runner.thread.memory);
        // A wait that needs no turn would be tried for ever.
        let was_stopped = matches!(recourse, Recourse::Repeat(_))
            && runner.action().is_some_and(|it| !self.needs_turn(&turn.state.memory, it));
        let own = Participant { runner, awaited, joins, last_word, loads, was_stopped };
        turn.state.threads[usize::from(thread)] = Some(Arc::new(own));
        turn.eager.retain(|other| *other != thread);
        turn.eager.push(thread);
        self.follow_up(turn, thread);
        self.note_hazards(turn);
        let is_surveyed =
            || machine.world.trial.as_ref().is_some_and(|trial| trial.wants_to_see(machine.world, &action));
        if may_lose_update || is_surveyed() {
            self.note_rewrite(turn, action.origin);
        }
        if recourse == Recourse::Lost {
            self.verdict = self.verdict.or(Some(super::Verdict::Beyond));
        }
        true
    }

    /// Takes what a thread has printed by itself, and tells those that wait for it if it has ended.
    fn follow_up(&mut self, turn: &mut Turn, thread: ThreadId) {
        let state = &mut turn.state;
        let Some(own) = state.threads[usize::from(thread)].as_mut().filter(|own| own.awaited.is_empty()) else {
            return;
        };
        let has_ended = own.has_ended();
        if matches!(own.runner.next, Err(Stop::Outdated)) {
            self.verdict = Some(super::Verdict::Stopped);
        }
        if !own.runner.thread.record.printed.is_empty() {
            let text = std::mem::take(&mut Arc::make_mut(own).runner.thread.record_mut().printed);
            self.print(state, &text);
        }
        for other in (0..turn.state.threads.len() as ThreadId).filter(|_| has_ended) {
            let place = &mut turn.state.threads[usize::from(other)];
            let Some(joiner) = place.as_mut().filter(|it| it.awaited.contains(&thread)).map(Arc::make_mut) else {
                continue;
            };
            joiner.awaited.retain(|awaited| *awaited != thread);
            turn.state.knowledge.hand_over(thread, other);
            if joiner.awaited.is_empty() {
                turn.log.extend((0..std::mem::take(&mut joiner.joins)).map(|_| Entry::Event(other, 0)));
                turn.eager.push(other);
                self.follow_up(turn, other);
            }
        }
    }

    fn print(&mut self, state: &mut State, text: &str) {
        if self.learnt.tells_texts_apart && !state.has_exited {
            state.printed = text.bytes().fold(state.printed, |printed, byte| mix((printed, byte)));
            self.texts.insert(state.printed);
        }
    }

    fn access(&mut self, state: &mut State, thread: &Thread, action: &Action, is_turn: bool) -> Datum {
        let (Some(location), Some(variable)) = (action.location, variable_of(action)) else { return Datum::ZERO };
        let can_race = self.note_access(action, variable);
        let is_written = state.memory.get(location.object, location.slot).is_some();
        let always_writes = self.learnt.care.depth == Depth::Awareness
            && matches!(thread.update(), Some(Update::Exchange(_) | Update::Apply(..)));
        let access = Access { thread: thread.number, action, location, can_race, is_turn, always_writes, is_written };
        let mut hazards: Vec<Hazard> = Vec::new();
        state.knowledge.access(&access, self.learnt.care, &mut hazards);
        self.hazards.extend(hazards.into_iter().map(|hazard| (hazard, variable)));
        if action.kind == Kind::Read {
            return read(&state.memory, action);
        }
        state.memory.set(location.object, location.slot, action.value.clone().into());
        match &action.output {
            Some(Output::Text(text)) => self.print(state, text),
            Some(Output::Exit(status)) if !state.has_exited => {
                (state.printed, state.has_exited) = (mix((state.printed, status)), true);
            }
            Some(Output::Exit(_)) | None => {}
        }
        Datum::ZERO
    }
}

fn read(memory: &Memory, action: &Action) -> Datum {
    let written = action.location.and_then(|location| memory.get(location.object, location.slot));
    written.map_or(&action.initial, |value| &value.datum).clone()
}

/// If this is a computed store, gives its thread's latest load of the variable.
fn note_load(loads: &mut SmallVec<[Load; 4]>, state: &State, action: &Action) -> Option<Load> {
    let location = action.location.filter(|_| action.purpose == Purpose::Variable && action.mode != Mode::Final)?;
    let earlier = loads.iter().position(|load| load.location == location).map(|index| loads.remove(index));
    if action.kind == Kind::Read {
        let line = mix((action.origin.method, action.origin.line));
        let mut alike = (0..loads.len()).rev().filter(|&index| loads[index].line == line);
        if let Some(oldest) = alike.nth(MOST_LOADS - 1) {
            loads.remove(oldest);
        }
        loads.push(Load { location, seen: read(&state.memory, action).bits, line, is_old: false });
    }
    earlier.filter(|_| action.kind == Kind::Write && (action.is_rewrite || !action.dependencies.data.is_empty()))
}
