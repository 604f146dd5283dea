//! Sequential consistency, and the models of the CPUs, for aligned accesses of one size.
//!
//! They follow Sewell and others, "x86-TSO"; Pulte and others, "Simplifying ARM concurrency"; RVWMO in
//! the RISC-V manual; and for POWER, Alglave, Maranget and Tautschnig, "Herding cats".

use super::axiom::{Axiom, acyclic, irreflexive};
use super::hop::Hop;
use super::relation::*;
use super::{Definition, Rule};
use crate::check::action::Tags;

pub fn sequential() -> Definition {
    let program_order = po().named(Rule::ProgramOrder) | start_or_join();
    Definition::new(vec![acyclic("sequential consistency", program_order | rf() | co() | fr())], None)
}

pub fn x86_64() -> Definition {
    let kept = (is(Tags::READ) + po()) | (po() + is(Tags::WRITE));
    let locked = (is(Tags::LOCKED) + po()) | (po() + is(Tags::LOCKED));
    let between_accesses = |order: Relation| is(Tags::ACCESS) + order + is(Tags::ACCESS);
    let preserved = between_accesses(kept.named(Rule::ProgramOrder) | locked.named(Rule::Update));
    let order = preserved | barrier() | start_or_join() | rfe() | co() | fr();
    Definition::new(vec![coherence(), acyclic("global order", order)], None)
}

pub fn aarch64() -> Definition {
    let acquire = (is(Tags::LDAPR) + po()).named(Rule::Acquire);
    let release = (po() + is(Tags::STLR)).named(Rule::Release);
    let release_then_acquire = (is(Tags::STLR) + po() + is(Tags::LDAR)).named(Rule::ReleaseThenAcquire);
    let forwarded_update = is(Tags::UPDATE) + rfi() + is(Tags::LDAPR);
    multi_copy_atomic(
        is(Tags::ACCESS) + (acquire | release | release_then_acquire | forwarded_update) + is(Tags::ACCESS),
    )
}

pub fn riscv64() -> Definition {
    multi_copy_atomic(is(Tags::UPDATE) + rfi())
}

/// A CPU that keeps only barriers, dependencies and `also`, but shows a store to all others at once.
fn multi_copy_atomic(also: Relation) -> Definition {
    let causality = dependency() | barrier() | rmw() | start_or_join() | also | rfe();
    let order = causality.clone() | co() | fr();
    Definition::new(vec![coherence(), acyclic("global order", order)], Some(causality))
}

pub fn ppc64() -> Definition {
    // An instruction is first initiated and then committed. These keep the order of each.
    let sees_later = |first: Tags| (is(first) + step(Hop::SeesLater)).named(Rule::SameLocation);
    let committed = || (data() | po_loc() | control()).star();
    let initiated = || address() | data() | rfi() | sees_later(Tags::READ) | (committed() + sees_later(Tags::WRITE));
    let preserved = || {
        let to_write = initiated().star() + (data() | po_loc() | control()).plus().optional() + is(Tags::WRITE);
        is(Tags::READ) + ((initiated().plus() + is(Tags::READ)) | to_write)
    };

    let sync = || (po() + is(Tags::STORE_LOAD) + po()).named(Rule::Barrier) | start_or_join();
    let sync = || is(Tags::ACCESS) + sync() + is(Tags::ACCESS);
    let fence = || barrier() | sync();
    let before = || preserved() | fence() | rfe();
    let cumulative = || rfe().optional() + fence() + before().star();
    let external = |first: Tags, rule: Rule| (is(first) + step(Hop::LaterWriteOfOther)).named(rule);
    let (coe, fre) = (|| external(Tags::WRITE, Rule::Coherence), || external(Tags::READ, Rule::ReadsBefore));
    let communication = || rfe() | ((coe() | fre()) + rfe().optional());
    let propagation = || {
        (is(Tags::WRITE) + cumulative() + is(Tags::WRITE))
            | (communication().optional() + cumulative().optional() + sync() + before().star())
    };
    let axioms = vec![
        coherence(),
        acyclic("causality", before()),
        irreflexive("observation", fre() + propagation() + before().star()),
        acyclic("propagation", co() | propagation()),
    ];
    Definition::new(axioms, Some(dependency() | fence() | rfe()))
}

/// All processors see the accesses to one location in one order.
pub fn coherence() -> Axiom {
    acyclic("coherence", po_loc() | rf() | co() | fr())
}

/// A thread sees what came before its start, and a join what came before the end.
pub fn launch_order() -> Axiom {
    irreflexive("launch order", (fr() | co()) + start_or_join())
}

/// For executions that a model may forbid. Only values out of thin air are left out.
pub fn anything(axioms: Vec<Axiom>) -> Definition {
    let causality = || dependency() | start_or_join() | rfe();
    Definition::new(axioms.into_iter().chain([acyclic("causality", causality())]).collect(), Some(causality()))
}
