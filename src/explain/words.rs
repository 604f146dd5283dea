//! What events are called.

use super::order::{is_load, later_stores, parts, update_write};
use super::selection::Part;
use crate::barriers::Form;
use crate::check::ThreadId;
use crate::check::{CallResult, Event, EventId, Kind, Model, Purpose, SourceLine, Witness, Word};
use crate::ir::{Mode, Orderings};

/// A CPU's instruction, or else the fence of `VarHandle`.
pub fn barrier(model: Model, kinds: Orderings) -> &'static str {
    let instructions = model.target().map_or(&[][..], |target| target.instructions);
    match (instructions.iter().find(|instruction| instruction.orders.contains(kinds)), kinds) {
        (Some(instruction), _) => instruction.text.split(" dword").next().unwrap_or_default(),
        (None, Orderings::LOAD_LOAD) => "loadLoadFence",
        (None, Orderings::STORE_STORE) => "storeStoreFence",
        (None, Orderings::ACQUIRE) => "acquireFence",
        (None, Orderings::RELEASE) => "releaseFence",
        (None, _) => "fullFence",
    }
}

/// Whether an event means anything to someone who reads the program. The rest is the runtime's bookkeeping.
pub fn is_of_interest(witness: &Witness, id: EventId) -> bool {
    let event = &witness[id];
    match (event.kind, event.word()) {
        _ if event.aside.is_some() => true,
        (Kind::Barrier(_), _) => event.purpose != Purpose::Runtime,
        (Kind::Spurious, _) => event.rank != 0,
        (Kind::Start(_) | Kind::Freeze | Kind::Expiry | Kind::TimeOut, _) => true,
        (Kind::Join(_), _) => is_started(witness, id),
        (Kind::Begin | Kind::End | Kind::Choice(_), _) => false,
        _ if event.variable.is_none() => false,
        (Kind::Read, None) if event.mode == Mode::Final => {
            !later_stores(witness, id).is_empty() || event.source.is_some()
        }
        (_, Some(Word::Started | Word::Waiters)) => false,
        (Kind::Read, Some(Word::Ended | Word::Interrupted | Word::Initialisation)) => {
            event.value != "0" && event.source.is_some_and(|source| source.thread != id.thread)
        }
        (_, Some(Word::Ended)) => false,
        // A waiter that is interrupted too looks again, to learn who else waited.
        (Kind::Read, Some(Word::Notified(_))) => {
            let previous = witness.threads[id.thread].events[..id.index].last();
            !previous.is_some_and(|it| is_load(it) && matches!(it.word(), Some(Word::Interrupted | Word::Notified(_))))
        }
        // A start looks for a permit that came too early.
        (Kind::Read, Some(Word::Permit)) => event.mode != Mode::Opaque,
        _ => true,
    }
}

/// Whether the program itself started the thread that a join waits for, as opposed to a test's harness.
fn is_started(witness: &Witness, join: EventId) -> bool {
    let Kind::Join(thread) = witness[join].kind else { return false };
    witness.threads[usize::from(thread)]
        .events
        .first()
        .is_some_and(|first| first.kind == Kind::Begin && first.source.is_some())
}

/// Whether a spurious event ends a wait, as opposed to failing a weak compare-and-set.
pub fn is_wake_up(event: &Event) -> bool {
    event.purpose == Purpose::Runtime
}

/// Whether the two halves of a wide load see different stores.
pub fn is_torn(witness: &Witness, id: EventId) -> bool {
    matches!(parts(witness, id)[..], [high, low] if is_load(&witness[low]) && witness[high].source != witness[low].source)
}

/// What an event does, as in "volatile store ready = true". An update is told as a whole.
pub fn action(witness: &Witness, id: EventId) -> String {
    let event = &witness[update_write(witness, id).unwrap_or(id)];
    let Event { place, value, owner, .. } = event;
    let thread = |number: ThreadId| &witness.threads[usize::from(number)].name;
    let (loads, is_set) = (is_load(event), value != "0");
    let text = match (event.kind, event.word()) {
        _ if let Some(aside) = &event.aside => aside.clone(),
        (Kind::Barrier(kinds), _) => return format!("── {}", barrier(witness.model, kinds)),
        (Kind::Freeze, _) => format!("freeze the final fields of {place}"),
        (Kind::Choice(_), _) if event.purpose == Purpose::Runtime => "choose to return or to throw".to_owned(),
        (Kind::Choice(_), _) => "choose a thread to notify".to_owned(),
        (Kind::Spurious, _) if is_wake_up(event) => "wake for no reason".to_owned(),
        (Kind::Spurious, _) => "fail a compare-and-set for no reason".to_owned(),
        (Kind::Start(other), _) => format!("start {}", thread(other)),
        (Kind::Join(other), _) => format!("join {}", thread(other)),
        (Kind::Expiry | Kind::TimeOut, _) => match witness.call(id) {
            Some(call) => return format!("{} times out", call.text),
            None => "time out".to_owned(),
        },
        (Kind::Begin, _) => "begin".to_owned(),
        (Kind::End, _) => "end".to_owned(),
        (Kind::Read, Some(Word::Monitor)) => format!("wait to lock {owner}"),
        (_, Some(Word::Monitor)) if event.purpose == Purpose::Lock => format!("lock {owner}"),
        (_, Some(Word::Monitor)) => format!("unlock {owner}"),
        (_, Some(Word::Output)) if value.starts_with("exit ") => value.clone(),
        (_, Some(Word::Output)) => format!("print {:?}", value.strip_suffix('\n').unwrap_or(value)),
        (_, Some(Word::Notified(_))) => match (loads, is_set) {
            (false, false) => format!("wait on {owner}"),
            (false, true) => format!("notify a waiter on {owner}"),
            (true, false) => "sleep, not notified".to_owned(),
            (true, true) => "wake, notified".to_owned(),
        },
        (Kind::Read, Some(Word::Permit)) if event.mode == Mode::Opaque => format!("look at the permit of {owner}"),
        (Kind::Write, Some(Word::Permit)) => format!("drop the permit of {owner}, which has not started"),
        (Kind::Read, Some(Word::Permit)) => "park, with no permit".to_owned(),
        (_, Some(Word::Permit)) if is_set => format!("unpark {owner}"),
        (_, Some(Word::Permit)) => "park, and take the permit".to_owned(),
        (Kind::Read, Some(Word::Interrupted)) => format!("see {owner} {}interrupted", if is_set { "" } else { "not " }),
        (_, Some(Word::Interrupted)) if is_set => format!("interrupt {owner}"),
        (_, Some(Word::Interrupted)) => "see the interrupt, and clear it".to_owned(),
        (Kind::Read, Some(Word::Ended)) => format!("see {owner} {}", if is_set { "ended" } else { "alive" }),
        (Kind::Write, Some(Word::Ended)) => "end".to_owned(),
        (Kind::UpdateWrite, Some(Word::Initialisation)) => format!("begin initialising {owner}"),
        (Kind::Read, Some(Word::Initialisation)) if value == "1" => format!("wait for {owner} to be initialised"),
        (Kind::Read, Some(Word::Initialisation)) => format!("check that {owner} is initialised"),
        (Kind::Write, Some(Word::Initialisation)) => format!("finish initialising {owner}"),
        _ => access(witness, id, event),
    };
    let text = witness.operation(id).map_or_else(|| text.clone(), |call| format!("in {}: {text}", call.text));
    match event.form {
        _ if event.word().is_some() || event.kind == Kind::UpdateWrite => text,
        Form::Acquire => text + " [ldar]",
        Form::WeakAcquire => text + " [ldapr]",
        Form::Release => text + " [stlr]",
        Form::Plain | Form::AcquireRelease | Form::Full => text,
    }
}

fn access(witness: &Witness, id: EventId, event: &Event) -> String {
    let Event { place, value, .. } = event;
    let mode = if event.mode == Mode::Plain { String::new() } else { format!("{} ", event.mode.name()) };
    match event.kind {
        _ if event.variable.is_none() => format!("{mode}{}", noun(witness, id)),
        Kind::UpdateWrite => format!("atomic update {place}: {} → {value}", witness[parts(witness, id)[0]].value),
        Kind::Read if let Some(expected) = &event.expected => {
            format!("failed compare-and-set: {place} = {value}, not {expected}")
        }
        Kind::Read if is_torn(witness, id) => {
            format!(
                "load the {} half of {place} = {value}",
                if event.purpose == Purpose::HighHalf { "high" } else { "low" }
            )
        }
        Kind::Read => format!("{mode}load {place} = {value}"),
        _ => format!("{mode}store {place} = {value}"),
    }
}

/// An access in a sentence, as in "load of x".
pub fn noun(witness: &Witness, id: EventId) -> String {
    let event = &witness[update_write(witness, id).unwrap_or(id)];
    match (event.purpose, event.kind) {
        (Purpose::Lock, _) => format!("lock of {}", event.owner),
        (Purpose::Unlock, _) => format!("unlock of {}", event.owner),
        (_, Kind::UpdateWrite) => format!("update of {}", event.place),
        (_, Kind::Read) => format!("load of {}", event.place),
        _ => format!("store to {}", event.place),
    }
}

/// A step that is a call into the library, or part of one.
pub fn call(witness: &Witness, id: EventId, part: Part) -> String {
    let (trace, Some(call)) = (&witness.threads[id.thread], witness.call(id)) else { return String::new() };
    let is_stuck = trace.stall.is_some() && trace.events.last().is_some_and(|last| last.call == witness[id].call);
    let text = &call.text;
    match (part, &call.result) {
        (Part::WholeCall, Some(CallResult::Void)) => text.clone(),
        (Part::WholeCall | Part::CallEnd, Some(result)) => match result {
            CallResult::Void => format!("{text} returns"),
            CallResult::Boolean(value) => format!("{text} returns {value}"),
            CallResult::Value(value) => format!("{text} returns {value}"),
            CallResult::Exception => format!("{text} throws"),
        },
        (Part::WholeCall | Part::CallEnd, None) if is_stuck => format!("{text} waits"),
        (Part::WholeCall | Part::CallStart, _) => format!("{text} begins"),
        _ => format!("{text} goes on"),
    }
}

/// An access in a sentence, or the call that it is part of.
pub fn deed(witness: &Witness, id: EventId) -> String {
    witness.operation(id).map_or_else(|| noun(witness, id), |call| call.text.clone())
}

/// The user's line, without what it calls.
pub fn line(witness: &Witness, id: EventId) -> SourceLine {
    SourceLine { within: None, ..witness[id].line.clone() }
}

/// As in "the load of x at Flag.java:12".
pub fn located(witness: &Witness, id: EventId) -> String {
    format!("the {} at {}", noun(witness, id), line(witness, id))
}
