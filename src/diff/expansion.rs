//! What two versions of a method do, once the calls that only one of them makes are replaced by their callees.
//!
//! A call that both make is left out, because a change in its callee is reported for that callee.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Both;
use super::build::Build;
use super::pairing::{Pair, Renames};
use crate::ir::MethodRef;
use crate::listing::outline::{Action, Effect, is_anonymous};

/// A change is reported only within so many calls of methods that both builds have.
const DEEPEST_REPORTED: u8 = 2;
/// Calls are followed further than that, so that a new layer between a method and its ordering is not taken for a loss.
const DEEPEST: u8 = 4;
/// No more calls than this are followed on each side, however the methods call each other.
const MOST_CALLS: usize = 2000;

/// An action of the method, or of something that it calls.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub effect: Effect,
    /// The line in the method, or in a lambda of it. 0 if unknown.
    pub line: u32,
    /// The call on that line, if the action is in another named method.
    pub through: Option<MethodRef>,
    /// The method whose code holds the action.
    pub home: MethodRef,
    /// How many methods that both builds have were called on the way.
    depth: u8,
}

impl Reached {
    pub fn is_near(&self) -> bool {
        self.depth <= DEEPEST_REPORTED
    }
}

pub struct Expansion {
    /// The nearest first. No call is among them.
    pub actions: Both<Vec<Reached>>,
    /// The lambdas, and the methods that the other build lacks, which were taken as parts of this one.
    pub helpers: Both<BTreeSet<MethodRef>>,
}

struct Side<'a> {
    build: &'a Build<'a>,
    actions: Vec<Reached>,
    calls: Vec<Call>,
    helpers: BTreeSet<MethodRef>,
    /// Each method that was entered, with the index of its caller's frame. They tell recursion.
    frames: Vec<(MethodRef, Option<usize>)>,
}

#[derive(Clone, Copy)]
struct Call {
    callee: MethodRef,
    place: Reached,
    /// Among the frames.
    caller: usize,
}

impl Expansion {
    pub fn new(builds: &Both<Build>, renames: &Renames, pair: Pair) -> Expansion {
        let mut sides = [0, 1].map(|side| Side::new(&builds[side], pair[side]));
        // A method that was added or deleted answers only for its own code.
        let is_kept = !pair.contains(&None);
        loop {
            for (side, build) in sides.iter_mut().zip(builds) {
                while side.follow(true, |callee, _| build.is_unnamed(callee)) {}
            }
            if !is_kept {
                break;
            }
            let [old, new] = &mut sides;
            cancel([&mut old.calls, &mut new.calls], |side, call| renames.common(side, call.callee));
            // Helpers come first, since the calls that they make may cancel.
            let mut follow = |is_helper: bool, wanted: &dyn Fn(usize, MethodRef, &Reached) -> bool| {
                [0, 1]
                    .map(|side| sides[side].follow(is_helper, |callee, call| wanted(side, callee, call)))
                    .contains(&true)
            };
            if !follow(true, &|side, callee, call| call.depth == 0 && renames.is_lone(side, callee))
                && !follow(false, &|_, _, call| call.depth < DEEPEST)
            {
                break;
            }
        }
        let [old, new] = sides.map(|mut side| {
            side.actions.sort_by_key(|action| (action.depth, action.through.is_some()));
            side
        });
        Expansion { actions: [old.actions, new.actions], helpers: [old.helpers, new.helpers] }
    }
}

impl<'a> Side<'a> {
    fn new(build: &'a Build<'a>, method: Option<MethodRef>) -> Side<'a> {
        let mut side = Side { build, actions: vec![], calls: vec![], helpers: BTreeSet::new(), frames: vec![] };
        if let Some(home) = method {
            side.add(home, None, |Action { effect, line }| Reached { effect, line, through: None, home, depth: 0 });
        }
        side
    }

    fn add(&mut self, method: MethodRef, caller: Option<usize>, reach: impl Fn(Action) -> Reached) {
        self.frames.push((method, caller));
        let caller = self.frames.len() - 1;
        for action in self.build.outline(method).iter().copied().map(reach) {
            match action.effect {
                // Making the object has counted all of its methods.
                Effect::Call(callee) if is_anonymous(callee.class) && self.build.is_unnamed(callee) => {}
                Effect::Call(callee) | Effect::Closure(callee) => {
                    self.calls.push(Call { callee, place: action, caller })
                }
                _ => self.actions.push(action),
            }
        }
    }

    /// Replaces the wanted calls by what their callees do. Gives whether there were any.
    fn follow(&mut self, is_helper: bool, is_wanted: impl Fn(MethodRef, &Reached) -> bool) -> bool {
        let wanted: Vec<Call> = self.calls.extract_if(.., |call| is_wanted(call.callee, &call.place)).collect();
        for &Call { callee: home, place, caller } in &wanted {
            let mut callers = std::iter::successors(Some(caller), |&frame| self.frames[frame].1);
            if self.frames.len() > MOST_CALLS || callers.any(|frame| self.frames[frame].0 == home) {
                continue;
            }
            if is_helper && place.depth == 0 {
                self.helpers.insert(home);
            }
            let through = place.through.or((!self.build.is_unnamed(home)).then_some(home));
            let depth = place.depth + u8::from(!is_helper);
            self.add(home, Some(caller), |Action { effect, line }| Reached {
                effect,
                line: if through.is_some() { place.line } else { line },
                through,
                home,
                depth,
            });
        }
        !wanted.is_empty()
    }
}

/// Removes from both lists what they have in common, as multisets. The earliest of equals go.
pub fn cancel<T, K: Hash + Eq>(lists: Both<&mut Vec<T>>, key: impl Fn(usize, &T) -> K) {
    let mut counts = FxHashMap::<K, Both<usize>>::default();
    for (side, list) in lists.iter().enumerate() {
        list.iter().for_each(|item| counts.entry(key(side, item)).or_default()[side] += 1);
    }
    for (side, list) in lists.into_iter().enumerate() {
        list.retain(|item| {
            let unmatched = &mut counts.get_mut(&key(side, item)).expect("every item was counted")[1 - side];
            std::mem::replace(unmatched, unmatched.saturating_sub(1)) == 0
        });
    }
}
