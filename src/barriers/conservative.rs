//! The cookbook's recipe, with nothing removed or merged.
//!
//! Sound because every pair in the table has a volatile access or a monitor operation at one end,
//! and that end carries the barrier whatever stands at the other.

use super::access::{Synchronisation, fence_kinds};
use super::insert::{Location, insert};
use super::{Form, Target};
use crate::ir::{Barrier, Cause, Duty, Function, Inst, Mode, Op, Orderings, Party, Place, Position, Value};

pub fn place(function: &mut Function, target: &Target) {
    let mut barriers = Vec::new();
    for (block, data) in &function.blocks {
        for (index, &value) in data.body.iter().enumerate() {
            let Inst { op, site, .. } = &function[value];
            if let Some(barrier) = before(value, op, target) {
                barriers.push((Location::Before(block, index), *site, barrier));
            }
            if let Some(barrier) = after(value, op, target) {
                barriers.push((Location::after(function, block, index), *site, barrier));
            }
        }
    }
    insert(function, barriers);
}

fn before(value: Value, op: &Op, target: &Target) -> Option<Barrier> {
    let (kinds, cause, carried) = match (op, Synchronisation::of(op)) {
        (_, Some(access)) if access.releases => (Orderings::RELEASE, access.cause, is_carried(op, target)),
        (Op::Load(Place::Field(..), Mode::Final), _) if !target.orders_dependent_loads => {
            (Orderings::LOAD_LOAD, Cause::Final, false)
        }
        _ => return None,
    };
    Some(barrier(kinds, cause, Party::Anything, Party::Instruction(value), carried))
}

fn after(value: Value, op: &Op, target: &Target) -> Option<Barrier> {
    let following = |kinds: Orderings, cause: Cause, carried: bool| {
        barrier(kinds, cause, Party::Instruction(value), Party::Anything, carried)
    };
    let access = match op {
        Op::Fence(fence) => return Some(following(fence_kinds(*fence), Cause::Fence, false)),
        Op::Freeze(_) => return Some(following(Orderings::STORE_STORE, Cause::Final, false)),
        Op::New(_) | Op::NewArray(..) => return Some(following(Orderings::STORE_STORE, Cause::Allocation, false)),
        _ => Synchronisation::of(op)?,
    };
    let mut kinds = if access.acquires { Orderings::ACQUIRE } else { Orderings::NONE };
    if access.releases && access.is_sequential() {
        kinds |= Orderings::STORE_LOAD;
    }
    let mut barrier = following(kinds, access.cause, is_carried(op, target));
    if access.cause == Cause::Volatile && !target.multi_copy_atomic && !kinds.contains(Orderings::STORE_LOAD) {
        barrier.fenced |= Orderings::STORE_LOAD;
        barrier.duties.push(Duty { kinds: Orderings::NONE, cause: Cause::TotalOrder, ..barrier.duties[0] });
    }
    Some(barrier).filter(|_| !kinds.is_empty())
}

fn is_carried(op: &Op, target: &Target) -> bool {
    let (before, after) = target.own_barriers(op);
    (target.ordered_accesses && (before | after).is_empty()) || target.form(op) == Form::Full
}

/// `carried` says that the access's own instruction gives these kinds.
fn barrier(kinds: Orderings, cause: Cause, first: Party, second: Party, carried: bool) -> Barrier {
    let duty = Duty { kinds, cause, first, second, position: Position::Recipe };
    Barrier { kinds, fenced: if carried { Orderings::NONE } else { kinds }, duties: vec![duty] }
}
