//! Lists each method's accesses and barriers, for one or more targets and strategies.
//!
//! A listing is the method as written: nothing is inlined, and no access is removed.

mod calls;
pub mod json;
pub mod library;
mod lister;
pub mod outline;
mod rows;
mod selection;
pub mod summary;
pub mod table;
pub mod text;
pub mod words;

use std::ops::AddAssign;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

pub use self::lister::{Listed, Lister};
pub use self::selection::Selection;
use crate::barriers::{Strategy, Target};
use crate::ir::{Barrier, Function, MethodRef, Site, Value};
use crate::name::Name;
use crate::source::SourceFile;

/// One way of placing barriers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub target: &'static Target,
    pub strategy: Strategy,
}

impl Column {
    /// Names each column by what sets it apart from the others.
    pub fn titles(columns: &[Column]) -> Vec<String> {
        let one_target = columns.iter().all(|column| column.target == columns[0].target);
        let one_strategy = columns.iter().all(|column| column.strategy == columns[0].strategy);
        let title = |column: &Column| match (one_target, one_strategy) {
            (_, true) => column.target.name.to_owned(),
            (true, false) => column.strategy.name().to_owned(),
            (false, false) => format!("{} {}", column.target.name, column.strategy.name()),
        };
        columns.iter().map(title).collect()
    }
}

/// One method.
pub struct Listing {
    /// Without barriers.
    pub function: Function,
    /// In bytecode order.
    pub rows: Vec<Row>,
    /// For each column.
    pub totals: Vec<Totals>,
    pub source: Option<Arc<SourceFile>>,
    /// As the class file names it.
    pub file: Option<Name>,
    /// The missing classes that leave a field's volatility unknown.
    pub missing: Vec<Name>,
    /// What each call that may order memory does.
    pub calls: FxHashMap<Value, calls::Effects>,
}

pub struct Row {
    pub site: Site,
    /// Whether only an exception leads here.
    pub is_exceptional: bool,
    pub content: Content,
}

pub enum Content {
    Step(Value),
    /// What each column has here.
    Barriers(Vec<Option<Barrier>>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// One for each kind at each place.
    pub barriers: usize,
    pub elided: usize,
    /// What the rest cost. One instruction may give several kinds.
    pub instructions: usize,
    /// Those of the instructions that serve only to publish new objects and their final fields.
    pub allocation_instructions: usize,
    /// The accesses whose own instructions order others, as `ldar` and `lock cmpxchg` do.
    pub ordered_accesses: usize,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Totals) {
        self.barriers += other.barriers;
        self.elided += other.elided;
        self.instructions += other.instructions;
        self.allocation_instructions += other.allocation_instructions;
        self.ordered_accesses += other.ordered_accesses;
    }
}

impl Totals {
    pub fn synchronisation_instructions(&self) -> usize {
        self.instructions - self.allocation_instructions
    }

    /// Adds column to column.
    pub fn add_all(sums: &mut [Totals], more: &[Totals]) {
        sums.iter_mut().zip(more).for_each(|(sum, &more)| *sum += more);
    }
}

impl Listing {
    pub fn method(&self) -> MethodRef {
        self.function.method()
    }

    /// Whether it has a barrier in any column, an access that is stronger than plain, or a call that orders memory.
    pub fn is_notable(&self) -> bool {
        self.totals.iter().any(|totals| totals.barriers > 0) || self.synchronises()
    }

    /// Whether it orders memory on purpose, and not only by making objects.
    pub fn synchronises(&self) -> bool {
        self.function.instructions().any(|value| self.orders(value))
    }

    /// Whether a step orders memory on purpose, itself or in its callee.
    pub fn orders(&self, value: Value) -> bool {
        words::synchronises(&self.function[value].op) || self.calls.contains_key(&value)
    }

    /// A step's name and, for a call that orders memory, what it does.
    pub fn step(&self, value: Value) -> String {
        let step = words::step(&self.function, value);
        match self.calls.get(&value) {
            Some(effects) => format!("{step}: {}", words::callee(&self.function[value].op, effects)),
            None => step,
        }
    }

    pub fn source_line(&self, line: u32) -> Option<&str> {
        self.source.as_ref()?.line_text(line).map(str::trim)
    }
}
