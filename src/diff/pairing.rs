//! Which method of the new build is which of the old, even where names or parameters changed.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Both;
use super::build::Build;
use crate::classfile::descriptor;
use crate::ir::MethodRef;
use crate::listing::outline::{Effect, Verb};
use crate::listing::words;
use crate::name::Name;

pub type Pair = Both<Option<MethodRef>>;

/// The names of what a method loads, stores and calls, whatever the modes.
type Shape = BTreeSet<(&'static str, Name)>;

/// Every named method of either build is in one pair.
pub fn pairs(builds: &Both<Build>) -> Vec<Pair> {
    let in_new: FxHashSet<MethodRef> = builds[1].named.iter().copied().collect();
    let same: FxHashSet<MethodRef> = builds[0].named.iter().copied().filter(|method| in_new.contains(method)).collect();
    let mut pairing = Pairing {
        pairs: same.iter().map(|&method| [Some(method); 2]).collect(),
        left: builds
            .each_ref()
            .map(|build| build.named.iter().copied().filter(|method| !same.contains(method)).collect()),
    };
    let shape = |side: usize, method: MethodRef| Some(shape(&builds[side], method)).filter(|shape| !shape.is_empty());
    let outermost = |class: Name| class.as_str().split('$').next();
    // Its parameters changed.
    pairing.by(|_, method| Some((method.class, method.name)));
    // Its class moved to another package.
    pairing.by(|_, method| {
        let class = &method.class.as_str()[descriptor::package(method.class).len()..];
        Some((class.trim_start_matches('/'), method.name, descriptor::parameters(&method.descriptor).count()))
    });
    // It was renamed.
    pairing.by(|side, method| Some((outermost(method.class), shape(side, method)?)));
    // It moved to another class, or its class was renamed.
    pairing.by(|side, method| Some((method.name, shape(side, method)?)));

    let Pairing { mut pairs, left: [deleted, added] } = pairing;
    pairs.extend(deleted.into_iter().map(|method| [Some(method), None]));
    pairs.extend(added.into_iter().map(|method| [None, Some(method)]));
    pairs
}

struct Pairing {
    pairs: Vec<Pair>,
    left: Both<Vec<MethodRef>>,
}

impl Pairing {
    /// Pairs the methods that have one key, in order, if both builds have as many of them.
    fn by<K: Ord>(&mut self, key: impl Fn(usize, MethodRef) -> Option<K>) {
        let mut groups = BTreeMap::<Option<K>, Both<Vec<MethodRef>>>::new();
        for side in 0..2 {
            for method in self.left[side].drain(..) {
                groups.entry(key(side, method)).or_default()[side].push(method);
            }
        }
        for (key, [old, new]) in groups {
            if key.is_some() && old.len() == new.len() {
                self.pairs.extend(old.into_iter().zip(new).map(|(old, new)| [Some(old), Some(new)]));
            } else {
                self.left[0].extend(old);
                self.left[1].extend(new);
            }
        }
    }
}

fn shape(build: &Build, method: MethodRef) -> Shape {
    let part = |effect: Effect| match effect {
        Effect::Access(verb, _, variable) => {
            Some((if verb == Verb::Load { "load" } else { "store" }, variable.field()?.name))
        }
        Effect::Library(callee, _) | Effect::Call(callee) if !build.is_unnamed(callee) => {
            // A constructor that calls its superclass's is no likeness.
            (callee.name != "<init>").then(|| (words::simple(callee.class.as_str()), callee.name))
        }
        _ => None,
    };
    build.outline(method).iter().filter_map(|action| part(action.effect)).collect()
}

/// What became of each method, seen from either build.
pub struct Renames {
    new_names: FxHashMap<MethodRef, MethodRef>,
    lone: Both<FxHashSet<MethodRef>>,
}

impl Renames {
    pub fn new(pairs: &[Pair]) -> Renames {
        let renamed = pairs.iter().filter_map(|&[old, new]| old.zip(new)).filter(|(old, new)| old != new);
        let lone = [0, 1]
            .map(|side| pairs.iter().filter(|pair| pair[1 - side].is_none()).filter_map(|pair| pair[side]).collect());
        Renames { new_names: renamed.collect(), lone }
    }

    /// The one name that both methods of a pair go by.
    pub fn common(&self, side: usize, method: MethodRef) -> MethodRef {
        self.new_names.get(&method).copied().filter(|_| side == 0).unwrap_or(method)
    }

    /// Whether the other build has no such method.
    pub fn is_lone(&self, side: usize, method: MethodRef) -> bool {
        self.lone[side].contains(&method)
    }
}
