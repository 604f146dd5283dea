//! Cuts a long execution down to the steps and switches that matter.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::order::{is_load, later_stores, parts};
use super::selection::{Focus, Item, Part};
use crate::check::{EventId, Kind, Purpose, Witness};

/// An execution of no more steps than this is shown whole.
const MOST_UNFOLDED: usize = 40;
/// How many steps of a longer one are shown, unless more are in focus.
const MOST_KEPT: usize = 28;
/// Of each thread that throws or is stuck, for the first few of those.
const LAST_STEPS: usize = 3;
const MOST_ENDINGS: usize = 4;

/// The places of the items to show, in order.
pub fn kept(witness: &Witness, items: &[Item], focus: &Focus) -> Vec<usize> {
    if !focus.folds || items.len() <= MOST_UNFOLDED {
        return (0..items.len()).collect();
    }
    let links = Links::new(witness, items);
    let mut kept: BTreeSet<usize> = BTreeSet::new();
    for place in focus.events.iter().chain(&focus.involved).filter_map(|id| links.places.get(id).copied()) {
        kept.extend([Some(place), links.previous[place], links.next[place], links.source(place)].into_iter().flatten());
        kept.extend(links.rival(place));
    }
    let is_explained = focus.is_enough;
    let mut last_steps = links.last_steps();
    if last_steps.is_empty() && !is_explained {
        last_steps.extend(items.len() - LAST_STEPS..items.len());
    }
    kept.extend(&last_steps);
    if !is_explained {
        // Nothing stands out, so the fault is in where the threads take turns. The latest turns are the likeliest.
        for place in (0..items.len() - 1).rev().filter(|&place| links.is_preempted(place)) {
            if kept.len() < MOST_KEPT * 2 / 3 {
                kept.extend([place, place + 1].into_iter().chain(links.next[place]));
            }
        }
        let mut pending: VecDeque<usize> = last_steps.into_iter().chain(kept.iter().rev().copied()).collect();
        while let Some(place) = pending.pop_front().filter(|_| kept.len() < MOST_KEPT) {
            let earlier = [links.source(place), links.previous[place]].into_iter().flatten();
            pending.extend(earlier.filter(|&other| kept.insert(other)));
        }
    }
    // A single step takes no more room than a line that stands for it.
    let gaps: Vec<usize> = kept.iter().filter(|&&place| kept.contains(&(place + 2))).map(|place| place + 1).collect();
    kept.extend(gaps);
    kept.into_iter().collect()
}

/// Between items, by their places.
struct Links<'a> {
    witness: &'a Witness,
    items: &'a [Item],
    places: FxHashMap<EventId, usize>,
    /// In the same thread.
    previous: Vec<Option<usize>>,
    next: Vec<Option<usize>>,
    /// Of each thread.
    last: Vec<Option<usize>>,
}

impl<'a> Links<'a> {
    fn new(witness: &'a Witness, items: &'a [Item]) -> Links<'a> {
        let (previous, next, last) = (Vec::new(), vec![None; items.len()], vec![None; witness.threads.len()]);
        let mut links = Links { witness, items, places: FxHashMap::default(), previous, next, last };
        for (place, item) in items.iter().enumerate() {
            links.places.extend(item.events.iter().map(|&id| (id, place)));
            parts(witness, item.last()).into_iter().for_each(|part| _ = links.places.entry(part).or_insert(place));
            if matches!(witness[item.last()].kind, Kind::Barrier(_)) && item.part == Part::Event {
                links.previous.push(None);
                continue;
            }
            let previous = links.last[item.last().thread].replace(place);
            previous.into_iter().for_each(|previous| links.next[previous] = Some(place));
            links.previous.push(previous);
        }
        links
    }

    /// The latest item of another thread that one sees.
    fn source(&self, place: usize) -> Option<usize> {
        let item = &self.items[place];
        let events = item.events.iter().flat_map(|&id| parts(self.witness, id));
        let sources = events.filter_map(|id| self.witness[id].source).filter(|it| it.thread != item.last().thread);
        sources.filter_map(|source| self.places.get(&source).copied()).max()
    }

    /// Of another thread: the store that a load just misses, or the last load that misses a store.
    fn rival(&self, place: usize) -> Option<usize> {
        let (witness, id) = (self.witness, self.items[place].last());
        let missed = |load: EventId| {
            let store = later_stores(witness, load).iter().take(MOST_KEPT).find(|store| store.thread != load.thread);
            store.filter(|_| is_load(&witness[load])).copied()
        };
        let misses_it =
            |item: &Item| later_stores(witness, item.last()).first() == Some(&id) && missed(item.last()) == Some(id);
        missed(id)
            .map_or_else(|| self.items[..place].iter().rposition(misses_it), |store| self.places.get(&store).copied())
    }

    /// Whether another thread goes next although this one had no need to wait.
    fn is_preempted(&self, place: usize) -> bool {
        self.next[place].filter(|&next| next != place + 1).is_some_and(|next| {
            let (item, event) = (&self.items[next], &self.witness[self.items[next].last()]);
            item.part != Part::Event || (event.variable.is_some() && event.purpose != Purpose::Runtime)
        })
    }

    fn last_steps(&self) -> Vec<usize> {
        let traces = self.witness.threads.iter().zip(&self.last);
        let ends =
            traces.filter(|(trace, _)| trace.ending.is_some() && trace.stall.as_ref().is_none_or(|it| it.is_root));
        let steps = |(_, &last)| std::iter::successors(last, |&place: &usize| self.previous[place]).take(LAST_STEPS);
        ends.take(MOST_ENDINGS).flat_map(steps).collect()
    }
}
