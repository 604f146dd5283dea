//! Relations between events, written as regular expressions over a few basic steps.
//!
//! `a + b` is `a` and then `b`, and `a | b` is either.

use std::ops::{Add, BitOr};

use super::Rule;
use super::hop::Hop;
use crate::check::action::Tags;

#[derive(Clone)]
pub enum Relation {
    Hop(Hop),
    Sequence(Box<Relation>, Box<Relation>),
    Either(Box<Relation>, Box<Relation>),
    /// Once or more.
    Repeated(Box<Relation>),
    Identity,
}

impl Relation {
    pub fn plus(self) -> Relation {
        Relation::Repeated(Box::new(self))
    }

    /// As `plus`, for a union of many. Each round starts in one state, which keeps the automaton small.
    pub fn closure(self) -> Relation {
        (is(Tags::EVENT) + self).plus()
    }

    pub fn optional(self) -> Relation {
        self | Relation::Identity
    }

    pub fn star(self) -> Relation {
        self.plus().optional()
    }

    /// Makes this one edge of an explanation.
    pub fn named(self, rule: Rule) -> Relation {
        step(Hop::Edge(rule)) + self
    }
}

impl Add for Relation {
    type Output = Relation;

    fn add(self, other: Relation) -> Relation {
        Relation::Sequence(Box::new(self), Box::new(other))
    }
}

impl BitOr for Relation {
    type Output = Relation;

    fn bitor(self, other: Relation) -> Relation {
        Relation::Either(Box::new(self), Box::new(other))
    }
}

pub fn step(step: Hop) -> Relation {
    Relation::Hop(step)
}

/// Stays at an event that has all of these tags.
pub fn is(tags: Tags) -> Relation {
    step(Hop::Is(tags))
}

/// Stays at an event that has none of these tags.
pub fn is_not(tags: Tags) -> Relation {
    step(Hop::IsNot(tags))
}

/// Program order.
pub fn po() -> Relation {
    step(Hop::Next).plus()
}

/// Program order, carried on through the start and the join of a thread.
fn po_across_threads() -> Relation {
    (step(Hop::Next) | step(Hop::Launch)).plus()
}

/// Program order between accesses to one location.
pub fn po_loc() -> Relation {
    step(Hop::SameLocation).named(Rule::SameLocation)
}

/// From a write to a read that sees it.
pub fn rf() -> Relation {
    step(Hop::ReadBy).named(Rule::ReadsFrom)
}

/// As `rf`, between threads.
pub fn rfe() -> Relation {
    step(Hop::ReadByOther).named(Rule::ReadsFrom)
}

/// As `rf`, within a thread.
pub fn rfi() -> Relation {
    step(Hop::ReadByOwn).named(Rule::ReadsFrom)
}

/// From a write to a later write of its location.
pub fn co() -> Relation {
    step(Hop::NextWrite).plus().named(Rule::Coherence)
}

/// From a read to a write that comes after the one that it sees.
pub fn fr() -> Relation {
    (step(Hop::MissedWrite) + step(Hop::NextWrite).star()).named(Rule::ReadsBefore)
}

/// From the read of an atomic update to its write.
pub fn rmw() -> Relation {
    (step(Hop::Next) + is(Tags::UPDATE)).named(Rule::Update)
}

pub fn address() -> Relation {
    step(Hop::Address).named(Rule::AddressDependency)
}

pub fn data() -> Relation {
    step(Hop::Data).named(Rule::DataDependency)
}

/// From a read to the events after a branch on it, or after an access through it.
pub fn control() -> Relation {
    let onward = || step(Hop::Next).star();
    (step(Hop::Control) + onward()).named(Rule::ControlDependency)
        | (step(Hop::Address) + onward()).named(Rule::AddressDependency)
}

/// Every way in which a read holds back a later access that needs its value.
pub fn dependency() -> Relation {
    ((address() | data()) + rfi().optional()) | (control() + is(Tags::WRITE))
}

/// Two accesses with a barrier between them that orders their sorts.
pub fn barrier() -> Relation {
    let po = po_across_threads;
    let pairs = |first: Tags, before_read: Tags, before_write: Tags| {
        is(first) + po() + ((is(before_read) + po() + is(Tags::READ)) | (is(before_write) + po() + is(Tags::WRITE)))
    };
    (pairs(Tags::READ, Tags::LOAD_LOAD, Tags::LOAD_STORE) | pairs(Tags::WRITE, Tags::STORE_LOAD, Tags::STORE_STORE))
        .named(Rule::Barrier)
}

/// What comes before a start or an end, and what comes after the beginning or the join.
pub fn start_or_join() -> Relation {
    let within = || po().named(Rule::ProgramOrder);
    within() + (step(Hop::Launch).named(Rule::StartOrJoin) + within()).plus()
}
