//! An execution that must go, and whether it could still happen with other modes and fences.
//!
//! Modes and fences change no value. So the same events, with each read seeing the same write, are an execution of the
//! changed program too, and the model says whether it is allowed. Where the events cannot tell, the answer is that it is
//! gone. That is safe, since a search of the changed program has the last word.

use super::Setting;
use crate::check::{Event, EventId, Finding, FindingKind, Kind, Model, Purpose, Witness};
use crate::ir::{Mode, Orderings};

/// What is wrong with an execution.
#[derive(Clone, Copy)]
pub enum Flaw {
    /// That the model allows it.
    Happens,
    /// That these two accesses race in it.
    Race(EventId, EventId),
    /// That happens-before does not order these two.
    Unordered(EventId, EventId),
}

impl Flaw {
    pub fn of(finding: &Finding) -> Flaw {
        match (finding.kind, &finding.culprits[..]) {
            (FindingKind::DataRace, &[first, second]) => Flaw::Race(first, second),
            _ => Flaw::Happens,
        }
    }
}

/// What a choice does to an event.
#[derive(Clone, Copy)]
pub enum Role {
    /// It gives the access its mode, or the fence its orderings.
    Sets,
    /// It may put a fence before the event.
    Precedes,
    /// With this setting it would add a freeze (JLS 17.5.1), which the execution does not have.
    Freezes(Setting),
}

pub struct Counterexample {
    witness: Witness,
    model: Model,
    flaw: Flaw,
    /// Each event that a plan changes, its own mode, and the choices that do.
    settled: Vec<(EventId, Mode, Vec<usize>)>,
    freezers: Vec<(usize, Setting)>,
    /// The stale reads that keep a thread waiting, and the torn ones. Only a plain read can be either.
    plain_reads: Vec<EventId>,
    /// The choices that matter to it.
    pub(super) choices: Vec<usize>,
}

impl Counterexample {
    /// Each question about one goes to a model, which looks at the whole execution. So it must be short.
    pub fn can_be(witness: &Witness) -> bool {
        witness.len() <= 2_000
    }

    /// Whether an execution has a torn or stale read or a spurious failure, none of which a model can see.
    pub fn needs_weakness(witness: &Witness) -> bool {
        witness.ids().any(|id| {
            must_be_plain(witness, id) || (witness[id].kind == Kind::Spurious && fails_for_no_reason(&witness[id]))
        })
    }

    /// `roles` gives the choices that bear on each event.
    pub fn new(
        original: &Witness,
        model: Model,
        flaw: Flaw,
        roles: impl Fn(EventId) -> Vec<(usize, Role)>,
    ) -> Counterexample {
        let (mut witness, mut settled, mut freezers, mut plain_reads) =
            (original.clone(), Vec::new(), Vec::new(), Vec::new());
        let (mut choices, mut moved_flaw, mut added) = (Vec::new(), flaw, vec![0; original.threads.len()]);
        for id in original.ids() {
            let roles = roles(id);
            choices.extend(roles.iter().map(|&(choice, _)| choice));
            let (mut setters, mut gaps) = (Vec::new(), Vec::new());
            for (choice, role) in roles {
                match role {
                    Role::Sets => setters.push(choice),
                    Role::Precedes => gaps.push(choice),
                    Role::Freezes(setting) => freezers.push((choice, setting)),
                }
            }
            let mut moved = EventId { index: id.index + added[id.thread], ..id };
            if !gaps.is_empty() {
                witness.insert_barrier(moved, Orderings::NONE);
                settled.push((moved, Mode::Plain, gaps));
                (moved.index, added[id.thread]) = (moved.index + 1, added[id.thread] + 1);
            }
            settled.extend((!setters.is_empty()).then_some((moved, original[id].mode, setters)));
            plain_reads.extend(must_be_plain(original, id).then_some(moved));
            if let (
                Flaw::Race(first, second) | Flaw::Unordered(first, second),
                Flaw::Race(one, other) | Flaw::Unordered(one, other),
            ) = (flaw, &mut moved_flaw)
            {
                [(first, one), (second, other)]
                    .into_iter()
                    .filter(|pair| pair.0 == id)
                    .for_each(|pair| *pair.1 = moved);
            }
        }
        choices.sort_unstable();
        choices.dedup();
        Counterexample { witness, model, flaw: moved_flaw, settled, freezers, plain_reads, choices }
    }

    pub fn survives(&mut self, plan: &[Setting]) -> bool {
        if self.freezers.iter().any(|&(choice, setting)| plan[choice].covers(setting)) {
            return false;
        }
        for (id, own, choices) in &self.settled {
            let (event, setting) = (&mut self.witness[*id], plan[choices[0]]);
            match (event.kind, setting.mode()) {
                (Kind::Barrier(_), _) => {
                    let kinds = choices.iter().fold(Orderings::NONE, |kinds, &choice| kinds | plan[choice].orderings());
                    event.kind = Kind::Barrier(kinds);
                }
                (Kind::Spurious, _) if fails_for_no_reason(event) && !matches!(setting, Setting::Weak(_)) => {
                    return false;
                }
                (_, Some(mode)) => event.mode = if mode.is_plain() && own.is_plain() { *own } else { mode },
                (_, None) => {}
            }
        }
        let witness = &self.witness;
        let is_plain = |&id: &EventId| witness[id].mode.is_plain();
        match self.flaw {
            Flaw::Unordered(first, second) => !witness.are_ordered(first, second),
            Flaw::Race(first, second) => {
                [first, second].iter().any(is_plain)
                    && !witness.are_ordered(first, second)
                    && witness.is_allowed_by(self.model)
            }
            Flaw::Happens => self.plain_reads.iter().all(is_plain) && witness.is_allowed_by(self.model),
        }
    }
}

fn fails_for_no_reason(event: &Event) -> bool {
    event.rank != 0 && event.purpose == Purpose::Variable
}

fn must_be_plain(witness: &Witness, id: EventId) -> bool {
    let (event, trace) = (&witness[id], &witness.threads[id.thread]);
    let is_torn = event.purpose == Purpose::HighHalf
        && trace.events.get(id.index + 1).is_some_and(|low| low.source != event.source);
    let is_repeated = trace.stall.as_ref().is_some_and(|stall| id.index >= stall.since);
    let latest = event.variable.and_then(|variable| witness.variables[variable].writes.last());
    let is_stale = latest.is_some_and(|&write| event.source != Some(write) && witness[write].value != event.value);
    event.kind == Kind::Read && event.mode.is_plain() && (is_torn || (is_repeated && is_stale))
}
