//! Names objects and threads as the source does: by the variable that holds one, or by a path from such a variable.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Scene;
use super::values::is_atomic;
use crate::check::machine::{Object, World};
use crate::ir::{Basic, FieldRef};

/// In fields and elements, as in `bank.accounts[0].lock`.
const LONGEST_PATH: usize = 3;
/// At each distance from a variable.
const MOST_OBJECTS: usize = 4096;

type Named = (String, Arc<Object>);

impl Scene<'_> {
    /// An object gets the shortest path that leads to it throughout, and that leads to no other.
    pub(super) fn find_labels(&self) -> FxHashMap<u64, String> {
        let statics = self.backdrop.statics.iter().filter(|statics| self.is_users(statics.shape.name)).cloned();
        let mut holders: Vec<Arc<Object>> = statics.collect();
        holders.sort_by_key(|statics| statics.shape.name.as_str());
        let mut level: Vec<Named> =
            self.backdrop.stage.state.iter().chain(&holders).flat_map(|holder| self.held_by(holder, "")).collect();
        level.extend(self.locals());

        let (mut labels, mut taken) = (FxHashMap::default(), BTreeMap::new());
        labels.extend(self.backdrop.stage.state.iter().map(|state| (state.id, "this".to_owned())));
        for _ in 0..=LONGEST_PATH {
            for (name, object) in &level {
                let only: &mut Option<u64> = taken.entry(name.clone()).or_insert(Some(object.id));
                only.take_if(|other| *other != object.id);
            }
            level.retain(|(name, object)| {
                let is_new = taken[name].is_some() && !labels.contains_key(&object.id) && !World::is_constant(object);
                is_new && labels.insert(object.id, name.clone()).is_none()
            });
            level = level.iter().flat_map(|(name, object)| self.held_by(object, name)).take(MOST_OBJECTS).collect();
        }
        labels
    }

    /// What an object holds for good, with the paths to it. The library's fields are no words of the program's.
    fn held_by(&self, holder: &Arc<Object>, path: &str) -> Vec<Named> {
        if holder.shape.element == Some(Basic::Reference) {
            let element = |slot: u32| Some((format!("{path}[{slot}]"), self.lasting(holder, slot)?));
            return (0..holder.length.min(MOST_OBJECTS as u32)).filter_map(element).collect();
        }
        let named = |(slot, field): (u32, &FieldRef)| {
            let name = match field.name.as_str() {
                "array" if is_atomic(field.class) => path.to_owned(),
                name if name.contains('$') || !self.is_users(field.class) => return None,
                name if path.is_empty() => name.to_owned(),
                name => format!("{path}.{name}"),
            };
            Some((name, self.lasting(holder, slot)?))
        };
        let fields = (0..).zip(&holder.shape.fields).filter(|(_, field)| field.basic() == Basic::Reference);
        fields.filter_map(named).collect()
    }

    /// The object that a variable holds from the start, or from its initialisation on.
    fn lasting(&self, holder: &Object, slot: u32) -> Option<Arc<Object>> {
        let (first, last) = (self.at_first(holder, slot), self.at_last(holder, slot));
        let is_initialised_once = match self.writes(holder, slot) {
            [] => true,
            &[only] => self.graph[only].action().origin.method.name.starts_with('<'),
            _ => false,
        };
        last.object.filter(|_| is_initialised_once && (first.bits == 0 || first.bits == last.bits))
    }

    /// A thread goes by the name that it was given, or else by its variable, or else as Java numbers it.
    pub(super) fn name_threads(&mut self) {
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        for place in 0..self.threads.len() {
            let actor = &self.threads[place];
            let Some(object) = actor.state.object.clone() else { continue };
            let is_started = self.graph.threads[usize::from(actor.state.number)].start != crate::check::graph::NONE;
            let given = self.field(&object, "name").and_then(|name| self.text(name.object.as_deref()?));
            let numbered = || Some(format!("Thread-{}", self.field(&object, "number")?.bits));
            let name = given.filter(|name| !name.is_empty()).or_else(|| self.labels.get(&object.id).cloned());
            let mut name = name.or_else(numbered).filter(|_| is_started).unwrap_or_else(|| actor.name.clone());
            let count = counts.entry(name.clone()).or_default();
            *count += 1;
            if *count > 1 {
                name = format!("{name}#{count}");
            }
            self.labels.insert(object.id, name.clone());
            self.threads[place].name = name;
        }
    }
}
