//! Ranks the classes and methods of a big input by their barrier instructions.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Column, Totals, table, words};
use crate::display::Table;
use crate::ir::MethodRef;

/// A ranking holds this many of the leaders of each column.
const LEADERS: usize = 10;

/// The totals of each method, class by class.
pub type Tallies = [(MethodRef, Vec<Totals>)];

pub fn total(tallies: &Tallies, columns: &[Column]) -> Vec<Totals> {
    let mut sums = vec![Totals::default(); columns.len()];
    tallies.iter().for_each(|(_, totals)| Totals::add_all(&mut sums, totals));
    sums
}

/// A table of classes or methods, with a method for each row that says which it is.
pub struct Ranking {
    pub table: Table,
    pub methods: Vec<MethodRef>,
    pub is_of_classes: bool,
}

/// Barriers for synchronisation by class and by method, then those for allocation, which would drown them, by class.
/// A ranking with no entry is left out.
pub fn rankings(tallies: &Tallies, columns: &[Column]) -> Vec<Ranking> {
    let classes = tallies.chunk_by(|left, right| left.0.class == right.0.class);
    let classes: Vec<(MethodRef, Vec<Totals>)> = classes.map(|class| (class[0].0, total(class, columns))).collect();
    let synchronisation = Totals::synchronisation_instructions;
    let rankings = [
        ranking("synchronisation", &classes, true, columns, synchronisation),
        ranking("synchronisation", tallies, false, columns, synchronisation),
        ranking("allocation", &classes, true, columns, |totals| totals.allocation_instructions),
    ];
    rankings.into_iter().filter(|ranking| !ranking.methods.is_empty()).collect()
}

fn ranking(
    cause: &str,
    entries: &Tallies,
    is_of_classes: bool,
    columns: &[Column],
    measure: fn(&Totals) -> usize,
) -> Ranking {
    let instructions = |index: usize| entries[index].1.iter().map(measure);
    let mut leaders = BTreeSet::new();
    for column in 0..columns.len() {
        let here = |&index: &usize| measure(&entries[index].1[column]);
        let mut order: Vec<usize> = (0..entries.len()).filter(|index| here(index) > 0).collect();
        order.sort_by_key(|index| Reverse(here(index)));
        leaders
            .extend(order.into_iter().take(LEADERS).map(|index| (Reverse(instructions(index).sum::<usize>()), index)));
    }
    let title = format!("instructions for {cause}, by {}", if is_of_classes { "class" } else { "method" });
    let mut ranking = Ranking { table: table::titled(&title, columns), methods: Vec::new(), is_of_classes };
    for (_, index) in leaders {
        let method = entries[index].0;
        let name = if is_of_classes { method.class.dotted() } else { words::unqualified_signature(method) };
        ranking.table.push(&name, instructions(index));
        ranking.methods.push(method);
    }
    ranking
}
