//! Sets the actions of two versions of a method against each other. What is left over has changed.

use super::build::Build;
use super::expansion::{Reached, cancel};
use super::{Both, Change, Kind};
use crate::barriers::fence_kinds;
use crate::ir::{Fence, Mode};
use crate::listing::library::Role;
use crate::listing::outline::{Effect, Variable, Verb};
use crate::listing::words;
use crate::name::Name;

/// What must be equal for two actions to be the same, wherever their fields and classes are declared.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Access(Verb, Mode, Option<(Name, bool)>),
    Fence(Fence),
    Lock,
    Library(&'static str, Name),
}

/// How the effects of an old action and a new one are related, from the closest to the loosest.
type Likeness = fn(&Both<Build>, Effect, Effect) -> bool;

const LIKENESSES: [Likeness; 5] = [
    |builds, old, new| match (access(old), access(new)) {
        (Some(old), Some(new)) => (old.0, old.1) == (new.0, new.1) && may_be_same(builds, old.2, new.2),
        _ => is_like_call(old, new),
    },
    |_, old, new| match (access(old), access(new)) {
        (Some(old), Some(new)) => old.0 == new.0 && label(old.2).is_some() && label(old.2) == label(new.2),
        _ => matches!((old, new), (Effect::Fence(_), Effect::Fence(_))),
    },
    |builds, old, new| {
        let is_like = |old: Access, new: Access| old.0 == new.0 && may_be_same(builds, old.2, new.2);
        old.orders() && new.orders() && access(old).zip(access(new)).is_some_and(|(old, new)| is_like(old, new))
    },
    // An update stands for a store, and for a load too.
    |_, old, new| {
        let is_like = |old: Access, new: Access| {
            (old.0 == UPDATE) != (new.0 == UPDATE) && old.0 != Verb::Load && new.0 != Verb::Load
        };
        access(old).zip(access(new)).is_some_and(|(old, new)| is_like(old, new) && is_named_alike(old.2, new.2))
    },
    |_, old, new| {
        let is_like = |old: Access, new: Access| old.0 == Verb::Load && new.0 == UPDATE && is_named_alike(old.2, new.2);
        old.orders() && access(old).zip(access(new)).is_some_and(|(old, new)| is_like(old, new))
    },
];

/// Every sort of update orders alike.
const UPDATE: Verb = Verb::Update("update");

type Access = (Verb, Mode, Variable);

pub fn changes(builds: &Both<Build>, mut actions: Both<Vec<Reached>>) -> Vec<Change> {
    // Compilers repeat an unlock for each way out of a block, so the lock speaks for both.
    let is_unlock = |effect: Effect| matches!(effect, Effect::Unlock | Effect::Library(_, Role::Unlocks));
    actions.iter_mut().for_each(|actions| actions.retain(|action| !is_unlock(action.effect)));
    cancel(actions.each_mut(), |_, action| identity(action.effect));

    let mut changes = Vec::new();
    for is_like in LIKENESSES {
        for side in 0..2 {
            let mut index = 0;
            while let Some(&action) = actions[side].get(index) {
                let oriented = |other: Reached| if side == 0 { [action, other] } else { [other, action] };
                let is_partner = |other: &Reached| {
                    let [old, new] = oriented(*other);
                    is_like(builds, old.effect, new.effect)
                };
                let counts = action.effect.orders() || is_final(action.effect);
                let Some(found) = counts.then(|| actions[1 - side].iter().position(is_partner)).flatten() else {
                    index += 1;
                    continue;
                };
                actions[side].remove(index);
                let [old, new] = oriented(actions[1 - side].remove(found));
                let kind = match (covers(new.effect, old.effect), covers(old.effect, new.effect)) {
                    (true, true) => continue,
                    (true, false) => Kind::Strengthened,
                    (false, _) => Kind::Weakened,
                };
                if old.is_near() && new.is_near() {
                    changes.push(Change { kind, actions: [Some(old), Some(new)] });
                }
            }
        }
    }
    let [old, new] =
        actions.map(|actions| actions.into_iter().filter(|action| action.effect.orders() && action.is_near()));
    changes.extend(old.map(|action| Change { kind: Kind::Removed, actions: [Some(action), None] }));
    changes.extend(new.map(|action| Change { kind: Kind::Added, actions: [None, Some(action)] }));
    changes.sort_by_key(|change| (change.kind, change.actions[1].or(change.actions[0]).map(|action| action.line)));
    changes
}

fn access(effect: Effect) -> Option<Access> {
    match effect {
        Effect::Access(Verb::Update(_), mode, variable) => Some((UPDATE, mode, variable)),
        Effect::Access(verb, mode, variable) => Some((verb, mode, variable)),
        Effect::Library(_, Role::Updates) => Some((UPDATE, Mode::Volatile, Variable::Unknown(crate::ir::Basic::Int))),
        _ => None,
    }
}

fn identity(effect: Effect) -> Option<Identity> {
    Some(match (effect, access(effect)) {
        (_, Some((verb, mode, variable))) => Identity::Access(verb, mode, label(variable)),
        (Effect::Fence(fence), _) => Identity::Fence(fence),
        (Effect::Lock | Effect::Library(_, Role::Locks), _) => Identity::Lock,
        (Effect::Library(method, _), _) => Identity::Library(words::simple(method.class.as_str()), method.name),
        _ => return None,
    })
}

fn label(variable: Variable) -> Option<(Name, bool)> {
    Some((variable.field()?.name, matches!(variable, Variable::Element(_))))
}

fn is_named_alike(old: Variable, new: Variable) -> bool {
    label(old).is_some() && label(old) == label(new)
}

/// Whether one of them is unknown, or the field was renamed.
fn may_be_same(builds: &Both<Build>, old: Variable, new: Variable) -> bool {
    old.field().zip(new.field()).is_none_or(|(old, new)| !builds[1].has_field(old) && !builds[0].has_field(new))
}

/// As `put` is like `putIfAbsent`, a `ReentrantLock`'s condition like a monitor's, and one concurrent queue like another.
fn is_like_call(old: Effect, new: Effect) -> bool {
    let waits = |name: Name| name == "wait" || name.starts_with("await");
    matches!((old, new), (Effect::Library(old, old_role), Effect::Library(new, new_role))
        if old_role == new_role && (old.class == new.class || old.name == new.name || waits(old.name) && waits(new.name)))
}

fn is_final(effect: Effect) -> bool {
    matches!(effect, Effect::Access(_, Mode::Final, _))
}

/// Whether the first of two like actions orders all that the second does.
fn covers(first: Effect, second: Effect) -> bool {
    match (first, second, access(first), access(second)) {
        (.., Some((verb, mode, _)), Some((other_verb, other, _))) => {
            let is_as_strong = match (mode, other) {
                (Mode::Unknown, _) | (_, Mode::Unknown | Mode::Plain) => true,
                // Only a final field is safe in an object that is published by a race.
                (_, Mode::Final) | (Mode::Final, _) => mode == other,
                (Mode::Acquire | Mode::Release, Mode::Acquire | Mode::Release) => mode == other,
                _ => mode >= other,
            };
            is_as_strong && (verb == other_verb || verb == UPDATE)
        }
        (Effect::Fence(first), Effect::Fence(second), ..) => fence_kinds(first).contains(fence_kinds(second)),
        _ => true,
    }
}
