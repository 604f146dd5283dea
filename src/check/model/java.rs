//! The Java memory model: JLS 17.4 and 17.5, with the access modes and fences of `VarHandle`.
//!
//! Where the specification is silent it allows more, not less. `docs/checking.md` says how it stands
//! to the causality rules.

use super::axiom::{acyclic, irreflexive};
use super::hop::Hop;
use super::relation::*;
use super::{Definition, Rule};
use crate::check::action::Tags;

pub fn java() -> Definition {
    // A plain read is bound only by writes that are ordered after the one that it sees.
    let stale = || (is(Tags::COHERENT) + fr()) | hidden();
    let observed = || (rf() + is(Tags::COHERENT)).optional();
    let axioms = vec![
        irreflexive("happens-before", (stale() | co()) + observed() + happens_before()),
        irreflexive("happens-before", rf() + happens_before()),
        acyclic("synchronisation order", synchronisation_order()),
        irreflexive("final field", hidden() + before_final_read()),
        acyclic("causality", ordered() | sure_dependency() | rfe()),
        acyclic("causality", ordered() | dependency() | (rfe() + is_not(Tags::JUSTIFIED))),
    ];
    Definition::new(axioms, Some(ordered() | dependency() | rfe()))
        .with_sure_causality(ordered() | sure_dependency() | rfe())
}

/// From a write to the reads that a final field orders after it (JLS 17.5.1).
pub fn before_final_read() -> Relation {
    happens_before() + step(Hop::Frozen).named(Rule::FinalField)
}

fn hidden() -> Relation {
    step(Hop::HidingWrite).named(Rule::ReadsBefore)
}

/// The pairs that a thread must keep in order.
fn ordered() -> Relation {
    let acquire_or_release = (is(Tags::ACQUIRE) + po()) | (po() + is(Tags::RELEASE));
    acquire_or_release.named(Rule::ProgramOrder) | barrier() | rmw() | start_or_join()
}

/// Program order, with the starts and joins that it passes through.
fn program_order() -> Relation {
    po().named(Rule::ProgramOrder) | start_or_join()
}

/// From an event to a write that shows it to whoever acquires that write.
fn released() -> Relation {
    (program_order() + is(Tags::RELEASE)) | barrier()
}

/// From a read to the events that see what it acquires.
fn acquired() -> Relation {
    (is(Tags::ACQUIRE) + program_order()) | barrier()
}

/// From a write to a read in another thread, through any threads that pass on what they saw.
fn seen() -> Relation {
    let passed_on = (is(Tags::COHERENT) + released()) | (acquired() + is(Tags::COHERENT)) | barrier() | rmw();
    // An update carries on what it reads, within one thread too.
    let across = || (rfi() + rmw()).star() + rfe();
    across() + (passed_on + across()).star() + (rmw() + rfi()).star()
}

fn happens_before() -> Relation {
    program_order() | (released() + seen() + acquired())
}

/// Volatile accesses, monitors and full fences take effect in one order.
fn synchronisation_order() -> Relation {
    let (volatile, fence) = (|| is(Tags::VOLATILE), || is(Tags::FULL_BARRIER));
    let after_fence = || fence() + program_order() + (seen() + acquired()).optional();
    let before_fence = || (released() + seen()).optional() + program_order() + fence();
    let overtaken = || co() | fr();
    ((volatile() | fence()) + program_order() + (volatile() | fence()))
        | ((volatile() | after_fence()) + (rf() | overtaken()) + (volatile() | before_fence()))
        | (after_fence() + overtaken() + rf() + before_fence())
}

/// The dependencies that no compiler can remove.
fn sure_dependency() -> Relation {
    step(Hop::Dereference).named(Rule::AddressDependency)
        | (step(Hop::Copy).named(Rule::DataDependency) + rfi().optional())
}
