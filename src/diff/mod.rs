//! `diff`: the orderings that each method gained or lost between two builds.
//!
//! Methods are paired, then what each pair does is compared as two multisets, so neither lines nor the order of
//! statements count. Code that only moved into or out of a helper or a lambda is followed, and is no change.

mod build;
mod expansion;
mod matching;
mod pairing;
pub mod report;

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::build::Build;
use self::expansion::{Expansion, Reached};
use self::pairing::Pair;
use crate::classfile::ClassError;
use crate::ir::MethodRef;
use crate::listing::{Column, Lister, Totals};
use crate::name::Name;

/// Something of the old build, then its counterpart in the new.
pub type Both<T> = [T; 2];

pub struct Diff {
    pub columns: Vec<Column>,
    /// Those that changed, the worst first.
    pub methods: Vec<Changed>,
    /// How many methods were selected, changed or not.
    pub selected: usize,
    /// For each column, over all the code that the changed methods count.
    pub totals: Both<Vec<Totals>>,
    /// The missing classes that leave a field's volatility unknown.
    pub missing: BTreeSet<Name>,
}

pub struct Changed {
    /// A method that was added or deleted has only one.
    pub names: Pair,
    /// The worst first.
    pub changes: Vec<Change>,
    /// For each column, of the method and of the helpers that its changes lead to.
    pub totals: Both<Vec<Totals>>,
}

pub struct Change {
    pub kind: Kind,
    pub actions: Both<Option<Reached>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Weakened,
    Removed,
    Strengthened,
    Added,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Weakened, Kind::Removed, Kind::Strengthened, Kind::Added];

    pub fn name(self) -> &'static str {
        ["weakened", "removed", "strengthened", "added"][self as usize]
    }

    pub fn is_loss(self) -> bool {
        matches!(self, Kind::Weakened | Kind::Removed)
    }
}

impl Changed {
    /// As the new build has it, unless it is deleted.
    pub fn method(&self) -> MethodRef {
        self.names[1].or(self.names[0]).expect("a pair has at least one method")
    }

    pub fn worst(&self) -> Kind {
        self.changes[0].kind
    }
}

impl Diff {
    /// The listers have the same columns and selection. It fails if any method of either build cannot be read.
    pub fn between(listers: Both<&Lister>) -> Result<Diff, ClassError> {
        let (old, new) = rayon::join(|| Build::read(listers[0]), || Build::read(listers[1]));
        let builds = [old?, new?];
        let pairs = pairing::pairs(&builds);
        let renames = pairing::Renames::new(&pairs);
        let compare = |&pair: &Pair| {
            let expansion = Expansion::new(&builds, &renames, pair);
            (pair, matching::changes(&builds, expansion.actions), expansion.helpers)
        };
        let (kept, lone): (Vec<Pair>, Vec<Pair>) = pairs.iter().partition(|pair| pair.iter().all(Option::is_some));
        let mut compared: Vec<_> = kept.par_iter().map(compare).collect();
        // A helper that was extracted or inlined has been compared as a part of its callers.
        let absorbed: Both<FxHashSet<MethodRef>> =
            [0, 1].map(|side| compared.iter().flat_map(|(.., helpers)| helpers[side].iter().copied()).collect());
        let is_absorbed =
            |pair: &Pair| (0..2).any(|side| pair[side].is_some_and(|method| absorbed[side].contains(&method)));
        compared.par_extend(lone.par_iter().filter(|pair| !is_absorbed(pair)).map(compare));
        let is_selected = |pair: &Pair| pair.iter().flatten().any(|&method| listers[0].selection().has(method));
        compared.retain(|(pair, changes, _)| !changes.is_empty() && is_selected(pair));

        let counted: Vec<Both<BTreeSet<MethodRef>>> = (compared.iter())
            .map(|(pair, changes, helpers)| {
                [0, 1].map(|side| {
                    let homes = changes.iter().filter_map(|change| Some(change.actions[side]?.home));
                    homes.chain(pair[side]).chain(helpers[side].iter().copied()).collect()
                })
            })
            .collect();
        let all = |side: usize| counted.iter().flat_map(|methods| &methods[side]).copied().collect::<BTreeSet<_>>();
        let costs = [0, 1].map(|side| builds[side].costs(&all(side)));
        let changed = |((names, changes, _), counted): ((Pair, Vec<Change>, _), &Both<BTreeSet<MethodRef>>)| Changed {
            names,
            changes,
            totals: [0, 1].map(|side| costs[side].sum(&counted[side])),
        };
        let mut methods: Vec<Changed> = compared.into_iter().zip(&counted).map(changed).collect();
        methods.sort_by_key(|changed| (changed.worst(), changed.names.contains(&None), changed.method()));
        Ok(Diff {
            columns: listers[0].columns().to_vec(),
            methods,
            selected: pairs.iter().filter(|pair| is_selected(pair)).count(),
            totals: [0, 1].map(|side| costs[side].sum(&all(side))),
            missing: builds.iter().flat_map(|build| &build.missing).copied().collect(),
        })
    }

    pub fn has_loss(&self) -> bool {
        self.methods.iter().any(|changed| changed.worst().is_loss())
    }
}
