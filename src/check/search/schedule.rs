//! An execution as a few decisions, from which it can be played again.
//!
//! Unless a decision says otherwise, a thread goes on for as long as it can, then the oldest that can does, every
//! read sees the latest write, and nothing spurious happens. A decision is placed by its thread's count of
//! instructions, not of events, so it holds under any model and whatever has been learnt of sharing.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use super::Search;
use super::player::Player;
use crate::check::Environment;
use crate::check::action::{Kind, ThreadId};
use crate::check::graph::{Graph, Id, NONE};
use crate::check::machine::Pace;

/// So many events are played after the last decision, at most, unless the schedule says how many.
const MOST_EVENTS: usize = 1 << 20;

#[derive(Clone, PartialEq, Eq)]
pub struct Schedule {
    pub environment: Environment,
    decisions: Vec<Decision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// By the order in which threads come to be.
    thread: usize,
    at: Position,
    what: What,
}

/// An instruction of a thread, and how many events other than barriers it has made before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Position(u64, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum What {
    /// After this event, that thread takes over.
    Switch(usize),
    /// This event takes that way, or misses so many writes.
    Choose(u32),
    /// The execution is cut short after this event.
    End,
}

impl Position {
    /// That of a thread's next event, if its latest was here.
    fn after(latest: Option<Position>, instruction: u64) -> Position {
        Position(instruction, latest.filter(|latest| latest.0 == instruction).map_or(0, |latest| latest.1 + 1))
    }
}

impl Schedule {
    /// `None` if the execution has a cycle of program order, reading and coherence, which no turns can give.
    pub fn of(graph: &Graph, search: &Search) -> Option<Schedule> {
        let mut threads: Vec<ThreadId> = (0..search.launch.threads.len() as ThreadId).collect();
        let mut positions: Vec<Option<Position>> = vec![None; graph.threads.len()];
        let mut written = vec![0; graph.cells.len()];
        let mut decisions = Vec::new();
        let mut previous: Option<(ThreadId, usize, Position)> = None;
        for id in in_turns(graph)? {
            let event = &graph[id];
            let mut number = |thread| {
                threads.iter().position(|&known| known == thread).unwrap_or_else(|| {
                    threads.push(thread);
                    threads.len() - 1
                })
            };
            let thread =
                previous.filter(|&(own, ..)| own == event.thread).map_or_else(|| number(event.thread), |it| it.1);
            match event.action().kind {
                Kind::Barrier(_) | Kind::Freeze | Kind::Expiry => continue,
                Kind::Start(child) => drop(number(child)),
                _ => {}
            }
            let at = Position::after(positions[usize::from(event.thread)], event.action().instruction);
            positions[usize::from(event.thread)] = Some(at);
            let (_, before, last) = previous.replace((event.thread, thread, at)).unwrap_or_default();
            decisions.extend((before != thread).then_some(Decision {
                thread: before,
                at: last,
                what: What::Switch(thread),
            }));
            let choice = match (graph.rank_seen(id), written.get_mut(event.cell as usize)) {
                (Some(seen), Some(&mut latest)) => latest - seen,
                (None, Some(latest)) => {
                    *latest = event.rank;
                    0
                }
                (_, None) => event.rank,
            };
            decisions.extend((choice != 0).then_some(Decision { thread, at, what: What::Choose(choice) }));
        }
        let is_cut_short = super::endings(graph).iter().any(|ending| ending.stop.is_cut_short());
        decisions.extend(previous.filter(|_| is_cut_short).map(|(_, thread, at)| Decision {
            thread,
            at,
            what: What::End,
        }));
        Some(Schedule { environment: search.machine.world.environment, decisions })
    }

    pub fn play(&self, search: &Search, most_events: usize, keeps_states: bool) -> Graph {
        let mut player = Player::new(search, Pace::Sampled, keeps_states);
        let mut ahead: Vec<VecDeque<Decision>> = Vec::new();
        for &decision in &self.decisions {
            ahead.resize(ahead.len().max(decision.thread + 1), VecDeque::new());
            ahead[decision.thread].push_back(decision);
        }
        let (mut turn, mut positions): (usize, Vec<Option<Position>>) = (0, Vec::new());
        let mut settles_from = None;
        while player.graph.events.len() < most_events.min(MOST_EVENTS) && !player.graph.is_full() {
            positions.resize(player.threads.len(), None);
            ahead.resize(ahead.len().max(positions.len()), VecDeque::new());
            let (thread, latest) = (player.threads[turn], positions[turn]);
            let next = player.next(thread).map(|action| (action.kind, Position::after(latest, action.instruction)));
            let reached = next.map_or(Position::after(latest, latest.unwrap_or_default().0), |(_, at)| at);
            let is_free = !matches!(next, Some((Kind::UpdateWrite | Kind::Barrier(_) | Kind::Freeze, _)));
            // A thread that has made no event yet is past the position that a first switch is given.
            let is_passed = |it: &mut Decision| is_free && (it.at < reached || it.at == Position::default());
            match (ahead[turn].pop_front_if(is_passed).map(|decision| decision.what), next) {
                (Some(What::Switch(other)), _) => {
                    if player.is_silent() {
                        player.break_silence();
                    }
                    turn = if other < player.threads.len() { other } else { turn };
                }
                (Some(What::End), _) => break,
                (Some(What::Choose(_)), _) => {}
                (None, Some((Kind::Barrier(_) | Kind::Freeze, _))) => player.play(thread, 0),
                (None, Some((_, at))) => {
                    let chosen = ahead[turn].pop_front_if(|it| it.at == at && matches!(it.what, What::Choose(_)));
                    player
                        .play(thread, if let Some(Decision { what: What::Choose(it), .. }) = chosen { it } else { 0 });
                    positions[turn] = Some(at);
                }
                (None, None) => match (0..player.threads.len()).find(|&it| player.next(player.threads[it]).is_some()) {
                    Some(oldest) => turn = oldest,
                    None if player.break_silence() => {}
                    None => break,
                },
            }
            let events = player.graph.events.len();
            if events % 1024 == 1023 {
                let is_done = player.is_over() && ahead.iter().all(VecDeque::is_empty);
                if search.should_stop() || (is_done && *settles_from.get_or_insert(events) < events) {
                    break;
                }
            }
        }
        player.stop()
    }

    /// Leaves out decisions, in ever smaller runs, for as long as what is left still shows the same.
    pub fn shrink(&mut self, mut still_shows: impl FnMut(&Schedule) -> Option<bool>) {
        let ends = usize::from(self.decisions.last().is_some_and(|last| last.what == What::End));
        let mut run = self.decisions.len();
        while run > 0 {
            let mut end = self.decisions.len() - ends;
            while end > 0 {
                let mut shorter = self.clone();
                shorter.decisions.drain(end.saturating_sub(run)..end);
                match still_shows(&shorter) {
                    Some(true) => *self = shorter,
                    Some(false) => {}
                    None => return,
                }
                end = end.saturating_sub(run);
            }
            run = if run == 1 { 0 } else { run.min(self.decisions.len()).div_ceil(2) };
        }
    }
}

/// The events in an order that keeps program order, reading and coherence, and is otherwise the graph's own.
fn in_turns(graph: &Graph) -> Option<Vec<Id>> {
    let (mut order, mut is_placed) = (Vec::new(), vec![false; graph.events.len()]);
    let mut rest: Vec<Id> = graph.ids().collect();
    while !rest.is_empty() {
        let count = rest.len();
        rest.retain(|&id| {
            let event = &graph[id];
            let overwritten =
                if event.cell != NONE && event.rank > 0 { graph.write_at(id, event.rank - 1) } else { NONE };
            let is_ready = [event.previous, event.source, overwritten]
                .iter()
                .all(|&it| is_placed.get(it as usize) != Some(&false));
            is_placed[id as usize] = is_ready;
            order.extend(is_ready.then_some(id));
            !is_ready
        });
        if rest.len() == count {
            return None;
        }
    }
    Some(order)
}

/// As in `0.2,0.52.0s1,1.7.0c1`: the environment, and for each decision the thread, the position, and a letter with its number.
impl fmt::Display for Schedule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let decisions = self.decisions.iter().map(|Decision { thread, at: Position(instruction, event), what }| {
            let (letter, number) = match *what {
                What::Switch(other) => ('s', other),
                What::Choose(choice) => ('c', choice as usize),
                What::End => ('e', 0),
            };
            format!("{thread}.{instruction}.{event}{letter}{number}")
        });
        write!(formatter, "{}.{}", self.environment.number, self.environment.processors)?;
        decisions.into_iter().try_for_each(|decision| write!(formatter, ",{decision}"))
    }
}

impl FromStr for Schedule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Schedule, &'static str> {
        let decision = |text: &str| {
            let letter = text.chars().find(char::is_ascii_alphabetic)?;
            let (place, number) = text.split_once(letter)?;
            let [thread, instruction, event] = place.split('.').collect::<Vec<&str>>().try_into().ok()?;
            let what = match letter {
                's' => What::Switch(number.parse().ok()?),
                'c' => What::Choose(number.parse().ok()?),
                'e' => What::End,
                _ => return None,
            };
            let thread = thread.parse::<ThreadId>().ok()?.into();
            Some(Decision { thread, at: Position(instruction.parse().ok()?, event.parse().ok()?), what })
        };
        let mut parts = text.split(',');
        let schedule = parts.next().and_then(|first| first.split_once('.')).and_then(|(number, processors)| {
            let processors = processors.parse::<std::num::NonZeroU8>().ok()?.get().into();
            let environment = Environment { number: number.parse().ok()?, processors };
            Some(Schedule { environment, decisions: parts.map(decision).collect::<Option<Vec<Decision>>>()? })
        });
        schedule.ok_or("give the schedule just as `check` printed it")
    }
}
