//! Adds what a reader must be shown although it made no event, since no other thread could tell.

use super::{Event, EventId, Witness};
use crate::check::SourceLine;
use crate::check::action::{Action, Kind, Origin};
use crate::check::scene::{CallKind, Scene};

impl Witness {
    /// It moves the events that come after them.
    pub(super) fn add_asides(&mut self, scene: &Scene) {
        for (thread, actor) in scene.threads.iter().enumerate() {
            let trace = &self.threads[thread];
            let last_call = trace.events.last().and_then(|event| event.call).map(|call| &trace.calls[call]);
            let stall = trace.stall.as_ref().filter(|_| last_call.is_none_or(|call| call.result.is_some()));
            let waits = stall.and_then(|stall| {
                let call = stall.call.as_ref().filter(|call| call.kind == CallKind::Operation)?;
                Some(aside(format!("{} waits", call.text), actor.state.origin(), stall.line.clone()))
            });
            self.threads[thread].events.extend(waits);
            if let Some(swallowed) = scene.swallowed(actor) {
                let text = format!("throw {}", swallowed.class);
                let id = EventId { thread, index: swallowed.events.min(actor.events.len()) };
                self.insert(id, aside(text, swallowed.origin, swallowed.line));
                self.threads[thread].swallowed = Some((id, swallowed.text));
            }
        }
    }
}

/// A choice of one way is nothing to any model.
fn aside(text: String, origin: Origin, line: SourceLine) -> Event {
    Event { aside: Some(text), is_users: true, ..Event::bare(Action::new(Kind::Choice(1), origin), line) }
}
