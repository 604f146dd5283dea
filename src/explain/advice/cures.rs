//! The usual cures for races, lost updates, careless waits and deadlocks.

use super::ordering::fewest_volatile;
use super::{Case, Remedy, RemedyKind, declarable, declare, declare_final, increments};
use crate::check::{Call, EventId, Kind, Need, Stall, Witness};
use crate::explain::causes::Cause;
use crate::explain::words::{self, located};
use crate::remedy::{Counterexample, Flaw};

/// A lost update needs more than the cure of its race, and a race is cured by itself.
pub fn for_case(&Case { witness, causes, is_interleaving, .. }: &Case) -> Vec<Remedy> {
    let is_lost_update = |cause: &&Cause| matches!(cause, Cause::LostUpdate { .. });
    let lost_update = causes.iter().find(is_lost_update).filter(|_| is_interleaving);
    let race = causes.iter().find(|cause| matches!(cause, Cause::Race { .. }));
    if let Some(&cause) = race.or(lost_update) {
        return for_cause(witness, cause);
    }
    let mut remedies: Vec<Remedy> =
        causes.iter().filter(|cause| !is_lost_update(cause)).flat_map(|&cause| for_cause(witness, cause)).collect();
    if fails(witness) {
        let is_unguarded =
            |&id: &EventId| witness[id].is_racy && witness[id].is_internal && !witness[id].line.is_trusted;
        let changed = witness.ids().filter(is_unguarded).filter_map(|id| witness.operation(witness[id].source?));
        remedies.extend(changed.take(1).map(guard));
    }
    if fails(witness) && is_interleaving {
        let returned = |id: &EventId| witness.call(*id).is_some_and(|call| call.result.is_some());
        remedies.extend(witness.ids().filter(returned).find_map(|id| wait_in_loop(witness, id)));
        let stalls = witness.threads.iter().filter_map(|trace| trace.stall.as_ref());
        remedies.extend(stalls.filter(|stall| stall.is_root).filter_map(|stall| for_stall(witness, stall)));
    }
    remedies
}

fn fails(witness: &Witness) -> bool {
    witness.threads.iter().any(|trace| trace.ending.is_some())
}

fn for_cause(witness: &Witness, cause: Cause) -> Vec<Remedy> {
    let not_plain = |load: EventId, because: &str| match (witness.operation(load), declarable(witness, load)) {
        (Some(call), _) => guard(call),
        (None, Some(field)) if !is_counted_by_several(witness, load) => {
            declare(&[field], &format!(", or access it in opaque mode: {because}"))
        }
        (None, Some(_)) => make_atomic(witness, load),
        _ => Remedy::new(
            RemedyKind::Modes,
            format!("Use opaque mode or stronger for {}: {because}.", located(witness, load)),
        ),
    };
    match cause {
        Cause::Reordered(_) | Cause::Unseen { .. } | Cause::Swallowed(_) => Vec::new(),
        Cause::TimedOut(id) => {
            let call = witness.call(id).filter(|_| witness[id].kind == Kind::TimeOut && fails(witness));
            let text = |call: &Call| {
                format!("Allow for {} at {} timing out, or wait with no limit.", call.text, words::line(witness, id))
            };
            call.map(|call| Remedy::new(RemedyKind::Retry, text(call))).into_iter().collect()
        }
        Cause::Spurious(id) if words::is_wake_up(&witness[id]) => wait_in_loop(witness, id).into_iter().collect(),
        Cause::Spurious(id) => {
            let text = format!(
                "Repeat the weak compare-and-set at {} until it succeeds, or use a strong one.",
                words::line(witness, id)
            );
            vec![Remedy::new(RemedyKind::Retry, text)]
        }
        Cause::Torn { high } => vec![not_plain(high, "such accesses are never split")],
        Cause::Hoisted { load, .. } => vec![not_plain(load, "such a load is made each time round")],
        Cause::LostUpdate { load, store, .. } => vec![match witness.operation(store) {
            Some(call) if witness[load].call == witness[store].call => guard(call),
            Some(call) => {
                let text = format!(
                    "Make the two calls on {} one, with a method that is atomic such as merge or compute, or hold a lock around both.",
                    call.subject
                );
                Remedy::new(RemedyKind::Exclusion, text)
            }
            None => make_atomic(witness, store),
        }],
        Cause::Race { first, second } => for_race(witness, first, second),
    }
}

pub fn is_counted_by_several(witness: &Witness, id: EventId) -> bool {
    witness[id].variable.is_some_and(|variable| {
        let first = increments(witness, variable).next();
        first.is_some_and(|first| witness.variables[variable].writes.iter().any(|other| other.thread != first.thread))
    })
}

fn guard(call: &Call) -> Remedy {
    let text = format!(
        "Hold one lock around every use of {}, and around the whole of any loop over it, or use a class that is made for threads.",
        call.subject
    );
    Remedy::new(RemedyKind::Exclusion, text)
}

fn make_atomic(witness: &Witness, id: EventId) -> Remedy {
    let text = format!(
        "Make the update of {} at {} one step: hold one lock around every access, or use an atomic update such as \
         AtomicInteger's getAndAdd.",
        witness[id].place,
        words::line(witness, id)
    );
    Remedy::new(RemedyKind::Exclusion, text)
}

fn for_race(witness: &Witness, first: EventId, second: EventId) -> Vec<Remedy> {
    let call = witness.operation(first).filter(|_| witness[first].is_internal);
    let increment = witness[first].variable.and_then(|variable| increments(witness, variable).next());
    if let (Some(increment), None) = (increment, call) {
        return vec![make_atomic(witness, increment)];
    }
    let others: Vec<EventId> = witness.ids().filter(|&id| witness[id].variable != witness[first].variable).collect();
    let published = Counterexample::can_be(witness)
        .then(|| fewest_volatile(witness, &others, Flaw::Unordered(first, second)))
        .flatten();
    let plain = || [first, second].into_iter().filter(|&id| witness[id].mode.is_plain());
    let field = plain().map(|id| declarable(witness, id)).reduce(Option::and).flatten();
    let remedy = match (published, call, field) {
        (Some(fields), ..) => declare(&fields, ": happens-before then orders the two accesses"),
        (None, Some(call), _) => guard(call),
        (None, None, Some(field)) => declare(&[field], ", or hold one lock around both accesses"),
        _ => match plain().find(|&id| !witness[id].is_direct && !witness[id].is_internal && is_field(witness, id)) {
            Some(id) => Remedy::new(
                RemedyKind::Modes,
                format!("Use volatile mode for {}, which is plain.", located(witness, id)),
            ),
            None => Remedy::new(RemedyKind::Exclusion, "Hold one lock around both accesses."),
        },
    };
    declare_final(witness, first).into_iter().chain([remedy]).collect()
}

fn is_field(witness: &Witness, id: EventId) -> bool {
    witness[id].variable.is_some_and(|variable| witness.variables[variable].field.is_some())
}

/// For an event in a wait that no loop repeats.
fn wait_in_loop(witness: &Witness, id: EventId) -> Option<Remedy> {
    let call = witness.call(id).filter(|call| call.is_wait() && !call.is_in_loop)?;
    let text = format!(
        "Guard {} at {} with `while`, not `if`, so that the thread tests its condition again when it wakes.",
        call.text,
        words::line(witness, id)
    );
    Some(Remedy::new(RemedyKind::Retry, text))
}

fn for_stall(witness: &Witness, stall: &Stall) -> Option<Remedy> {
    let need_of = |&thread: &usize| witness.threads[thread].stall.as_ref().map(|other| other.need);
    let (kind, text) = match (stall.need, stall.awaited.first()) {
        (Need::Lock, Some(&holder)) if holder == stall.thread => {
            (RemedyKind::Release, format!("Release the lock that is held before asking for it at {}.", stall.line))
        }
        (Need::Lock, Some(holder)) => match need_of(holder) {
            Some(Need::Lock) => (RemedyKind::Exclusion, "Take the locks in the same order in every thread.".to_owned()),
            Some(_) => (RemedyKind::Release, "Release the lock before waiting for a thread that needs it.".to_owned()),
            None => (RemedyKind::Release, "Release the lock on every path, in a finally block.".to_owned()),
        },
        (Need::Initialisation, _) => (
            RemedyKind::Release,
            "Let no static initialiser need a class or a thread that needs its own class.".to_owned(),
        ),
        (Need::Task, _) => (RemedyKind::Release, "Shut the executor down when its work is done.".to_owned()),
        (Need::Signal, _) => return for_endless_wait(witness, stall),
        _ => return None,
    };
    Some(Remedy::new(kind, text))
}

fn for_endless_wait(witness: &Witness, stall: &Stall) -> Option<Remedy> {
    let wait = stall.call.as_ref().filter(|call| call.is_wait() && call.has_receiver())?;
    let on_it = |thread: usize| witness.threads[thread].calls.iter().filter(|call| call.subject == wait.subject);
    let others = || (0..witness.threads.len()).filter(|&thread| thread != stall.thread).flat_map(on_it);
    let text = match others().find(|call| call.wakes_one()) {
        Some(call) if others().any(Call::is_wait) => {
            format!("Wake every waiter, with {}All: {} may choose one that cannot go on.", call.method.name, call.text)
        }
        _ if wait.is_in_loop => return None,
        _ => format!(
            "Guard {} at {} with `while` and a condition, under the lock: a signal that comes before the wait is lost.",
            wait.text, stall.line
        ),
    };
    Some(Remedy::new(RemedyKind::Release, text))
}
