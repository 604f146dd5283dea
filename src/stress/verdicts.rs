//! What `check` says of a test's outcomes.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Verdicts {
    /// For each model, the outcomes found, and whether those are all.
    models: BTreeMap<&'static str, (BTreeSet<String>, bool)>,
    note: Option<String>,
}

impl Verdicts {
    pub fn outcomes(&self) -> impl Iterator<Item = &String> {
        self.models.values().flat_map(|(outcomes, _)| outcomes)
    }

    pub fn of(&self, outcome: &str) -> BTreeMap<&'static str, Option<bool>> {
        let verdict = |(outcomes, is_complete): &(BTreeSet<String>, bool)| {
            let is_found = outcomes.contains(outcome);
            (is_found || *is_complete).then_some(is_found)
        };
        self.models.iter().map(|(&model, found)| (model, verdict(found))).collect()
    }

    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }
}
