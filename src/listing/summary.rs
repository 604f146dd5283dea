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

/// The classes, then the methods.
pub fn rankings(tallies: &Tallies, columns: &[Column]) -> [Table; 2] {
    let classes = tallies.chunk_by(|left, right| left.0.class == right.0.class);
    let classes: Vec<(MethodRef, Vec<Totals>)> = classes.map(|class| (class[0].0, total(class, columns))).collect();
    [
        ranking("barrier instructions by class", &classes, columns, |method| method.class.dotted()),
        ranking("barrier instructions by method", tallies, columns, |method| {
            let package = crate::classfile::descriptor::package(method.class);
            words::signature(method)[package.len()..].trim_start_matches('.').to_owned()
        }),
    ]
}

fn ranking(title: &str, entries: &Tallies, columns: &[Column], name: impl Fn(MethodRef) -> String) -> Table {
    let instructions = |index: usize| entries[index].1.iter().map(|totals| totals.instructions);
    let mut leaders = BTreeSet::new();
    for column in 0..columns.len() {
        let here = |&index: &usize| entries[index].1[column].instructions;
        let mut order: Vec<usize> = (0..entries.len()).filter(|index| here(index) > 0).collect();
        order.sort_by_key(|index| Reverse(here(index)));
        leaders
            .extend(order.into_iter().take(LEADERS).map(|index| (Reverse(instructions(index).sum::<usize>()), index)));
    }
    let mut table = table::titled(title, columns);
    for (_, index) in leaders {
        table.push(&name(entries[index].0), instructions(index));
    }
    table
}
