//! Names the rules of the cycle that forbids an execution.

use serde::Serialize;

use super::order::{is_load, is_store, ordering, parts};
use super::steps::Steps;
use super::words::{self, noun};
use crate::check::{Cycle, CycleEdge, Event, EventId, Kind, Model, Rule, Witness, Word};
use crate::ir::{Mode, Orderings};

/// One step must come before another.
#[derive(Serialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub rule: &'static str,
    pub reason: String,
}

/// The cycle as it is told: with no edge inside one step, and ending with the access that misses a store.
pub fn tidy(witness: &Witness, cycle: &Cycle) -> Vec<CycleEdge> {
    let is_inside =
        |edge: &CycleEdge| parts(witness, edge.from).contains(&edge.to) && !words::is_torn(witness, edge.from);
    let mut edges: Vec<CycleEdge> = cycle.edges.iter().copied().filter(|edge| !is_inside(edge)).collect();
    let closing =
        |rule: Rule| edges.iter().enumerate().filter(|(_, edge)| edge.rule == rule).min_by_key(|(_, edge)| edge.to);
    let last = [Rule::ReadsBefore, Rule::Coherence, Rule::ReadsFrom].into_iter().find_map(closing);
    let first = last.map_or(0, |(place, _)| place + 1);
    edges.rotate_left(first);
    edges.dedup_by(|later, earlier| {
        let merges = (later.rule, earlier.rule) == (Rule::ProgramOrder, Rule::ProgramOrder);
        earlier.to = if merges { later.to } else { earlier.to };
        merges
    });
    edges
}

pub fn edge(witness: &Witness, steps: &Steps, axiom: &str, edge: CycleEdge) -> Edge {
    let (rule, reason) = name(witness, axiom, edge);
    Edge { from: steps.of(edge.from), to: steps.of(edge.to), rule, reason }
}

fn name(witness: &Witness, axiom: &str, CycleEdge { from, to, rule }: CycleEdge) -> (&'static str, String) {
    let (first, second, model) = (&witness[from], &witness[to], witness.model);
    let (rule, reason) = match rule {
        Rule::ProgramOrder if model == Model::X86_64 && first.variable.is_some() && second.variable.is_some() => {
            return ("program order", format!("x86-64 always keeps {} order", ordering(first, second).name()));
        }
        Rule::ProgramOrder => ("program order", ""),
        Rule::SameLocation => ("program order", "both access one variable"),
        Rule::Barrier => return barrier(witness, from, to),
        Rule::Acquire => ("acquire", "later accesses wait for a load-acquire"),
        Rule::Release => ("release", "a store-release waits for earlier accesses"),
        Rule::ReleaseThenAcquire => ("release, then acquire", "ldar waits for an earlier stlr"),
        Rule::Update => ("atomic update", "nothing passes a locked instruction"),
        Rule::AddressDependency => ("address dependency", "the load gives the address of an access"),
        Rule::DataDependency => ("data dependency", "the load gives the value that is stored"),
        Rule::ControlDependency => ("control dependency", "a store waits for the branches before it"),
        Rule::StartOrJoin if first.kind == Kind::End => ("thread join", "a thread ends before a join of it returns"),
        Rule::StartOrJoin => ("thread start", "a start comes before all that the new thread does"),
        Rule::FinalField => {
            ("final field", "who sees the object only after its freeze sees what its final fields held")
        }
        Rule::ReadsFrom if model == Model::Java => synchronises(first, second),
        Rule::ReadsFrom if first.word() == Some(Word::Monitor) => ("reads from", "the lock finds the monitor released"),
        Rule::ReadsFrom => ("reads from", "the load sees this store"),
        Rule::Coherence => ("coherence", "the next store overwrites this one"),
        Rule::ReadsBefore => {
            let (value, store) = (&first.value, noun(witness, to));
            let is_default = first.source.is_none() && ["0", "0.0", "false", "null", "'\\0'"].contains(&value.as_str());
            let rule = match axiom {
                "happens-before" | "final field" if is_default => {
                    return (
                        "default initialisation",
                        format!("the load sees the default {value}, which happens before the {store}"),
                    );
                }
                "synchronisation order" => "synchronisation order",
                _ => "reads before",
            };
            return (rule, format!("the load sees {value}, so it comes before the {store}"));
        }
    };
    (rule, reason.to_owned())
}

/// The rule of JLS 17.4.4 by which a load that sees a store comes after it.
fn synchronises(store: &Event, load: &Event) -> (&'static str, &'static str) {
    let is = |event: &Event, mode: Mode| event.mode == mode || event.mode.is_volatile();
    match store.word() {
        Some(Word::Monitor) => ("monitor lock", "an unlock happens before every later lock of that monitor"),
        Some(Word::Interrupted) => ("interruption", "an interrupt happens before it is detected"),
        Some(Word::Ended) => ("thread join", "a thread ends before another finds that it has"),
        Some(Word::Initialisation) => ("class initialisation", "it happens before every use of the class"),
        Some(Word::Output) => ("monitor lock", "printing locks the stream"),
        Some(Word::Permit) => ("unpark", "it happens before the park that it ends"),
        _ if store.mode.is_volatile() && load.mode.is_volatile() => {
            ("volatile variable", "a volatile store happens before every later load of that variable")
        }
        _ if is(store, Mode::Release) && is(load, Mode::Acquire) => ("release and acquire", "the load sees this store"),
        _ => ("reads from", "the load sees this store"),
    }
}

fn barrier(witness: &Witness, from: EventId, to: EventId) -> (&'static str, String) {
    let kind = ordering(&witness[from], &witness[to]);
    let events = |id: EventId| witness.threads[id.thread].events.iter();
    let between: Vec<&Event> = if from.thread == to.thread {
        events(from).take(to.index).skip(from.index).collect()
    } else {
        events(from).skip(from.index).chain(events(to).take(to.index)).collect()
    };
    let name = between.into_iter().find_map(|event| match event.kind {
        Kind::Barrier(kinds) if kinds.contains(Orderings::of(kind)) => Some(words::barrier(witness.model, kinds)),
        _ => None,
    });
    let rule = if witness.model == Model::Java { "fence" } else { "barrier" };
    (rule, format!("{} keeps {} order", name.unwrap_or("one in another thread"), kind.name()))
}

/// What follows from the cycle.
pub fn conclusion(witness: &Witness, steps: &Steps, axiom: &str, edges: &[CycleEdge]) -> String {
    let Some(last) = edges.last() else { return String::new() };
    let (start, end) = (steps.of(last.to), steps.of(last.from));
    let model = witness.model.name();
    match axiom {
        "happens-before" | "final field" => {
            let effect = match &witness[last.from] {
                _ if last.rule == Rule::ReadsFrom => format!("step {start} cannot see it"),
                event if is_load(event) => format!("step {end} cannot see {}, which is older", event.value),
                event if is_store(event) => format!("step {start} cannot overwrite it"),
                _ => "it cannot also come after it".to_owned(),
            };
            format!("By transitivity, step {start} happens before step {end}. So {effect}.")
        }
        _ => {
            let rule = match axiom {
                "sequential consistency" => "all accesses take effect in one order, each thread's in program order",
                "synchronisation order" => "volatile accesses, locks and full fences take effect in one order",
                "global order" => "a store reaches all other cores at once, so these steps have one order in time",
                "coherence" => "all threads see the accesses to one variable in one order",
                "causality" => "nothing can be its own cause",
                _ => "a barrier also passes on the stores that its core has seen",
            };
            format!("Under {model}, {rule}. By transitivity step {start} would come before itself.")
        }
    }
}
