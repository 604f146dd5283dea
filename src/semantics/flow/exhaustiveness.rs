//! Whether the labels of a switch cover every value of its selector (JLS 14.11.1.1).
//!
//! The labels are the rows of a table, with a column for each part of the value that is still to be looked at. The
//! first column is split by what its value can be: a permitted subclass, an enum constant, or a record's components.

use rustc_hash::FxHashSet;

use super::Context;
use crate::classfile::Flags;
use crate::semantics::tree::{CaseLabel, Pattern, Switch};
use crate::semantics::{FieldId, Symbols, Type};
use crate::source::Span;
use crate::syntax::ClassKind;

/// The question is NP-hard, so the cells that are looked at are bounded, and so are the splits in a row.
const MAX_CELLS: usize = 20_000_000;
const MAX_SPLITS: usize = 10_000;

pub fn check(context: Context, switch: &Switch, noun: &str, span: Span) {
    if context.reports_in.is_none() || switch.has_default() {
        return;
    }
    let mut search = Search { symbols: context.symbols, constants: FxHashSet::default(), cells: 0 };
    let mut rows = Vec::new();
    for label in switch.cases.iter().filter(|case| case.guard.is_none()).flat_map(|case| &case.labels) {
        match label {
            CaseLabel::Pattern(pattern) => rows.push(vec![Some(pattern)]),
            CaseLabel::Enum(constant) => _ = search.constants.insert(*constant),
            CaseLabel::Constant(_) | CaseLabel::Default => {}
        }
    }
    match search.cover(&rows, &[Column { ty: switch.selector.ty, is_selector: true }], 0) {
        Ok(()) => {}
        Err(Gap::TooComplex) => {
            context.error(span, "this switch is too complex to be found exhaustive", Some("add `default`"));
        }
        Err(Gap::Values(values)) => {
            let hint = match values[0].as_str() {
                "_" => "add `default`".to_owned(),
                label => format!("add `case {label}`, or `default`"),
            };
            context.error(span, format!("this switch {noun} does not cover every value"), Some(&hint));
        }
    }
}

/// The first column is last, in a row and in every other list here. `None` matches anything.
type Row<'p> = Vec<Option<&'p Pattern>>;

#[derive(Clone, Copy)]
struct Column {
    ty: Type,
    /// Only there can a label be an enum constant.
    is_selector: bool,
}

enum Gap {
    /// A pattern for each column, as it would be written, that no row covers.
    Values(Vec<String>),
    TooComplex,
}

impl Gap {
    fn map(mut self, change: impl FnOnce(&mut Vec<String>)) -> Gap {
        if let Gap::Values(values) = &mut self {
            change(values);
        }
        self
    }
}

struct Search<'s> {
    symbols: &'s Symbols,
    constants: FxHashSet<FieldId>,
    cells: usize,
}

impl Search<'_> {
    fn cover(&mut self, rows: &[Row], columns: &[Column], splits: usize) -> Result<(), Gap> {
        let symbols = self.symbols;
        self.cells += (rows.len() + 1) * columns.len();
        if self.cells > MAX_CELLS || splits > MAX_SPLITS {
            return Err(Gap::TooComplex);
        }
        if rows.iter().any(|row| row.iter().zip(columns).all(|(&cell, column)| self.takes_all(cell, column.ty))) {
            return Ok(());
        }
        let Some((&first, rest)) = columns.split_last() else { return Err(Gap::Values(Vec::new())) };
        let mut partial =
            rows.iter().filter_map(|row| row[rest.len()]).filter(|&cell| !self.takes_all(Some(cell), first.ty));
        let mut gap = None;
        if first.is_selector
            || partial.any(|pattern| symbols.is_castable(symbols.erasure(first.ty), symbols.erasure(pattern.ty)))
        {
            for ty in symbols.skip_variables(first.ty).conjuncts() {
                match self.split(rows, Column { ty, ..first }, first.ty, rest, splits + 1) {
                    Some(Ok(())) => return Ok(()),
                    Some(Err(found)) => gap = Some(found),
                    None => {}
                }
            }
        }
        if let Some(gap) = gap {
            return Err(gap);
        }
        let whole = rows.iter().filter(|row| self.takes_all(row[rest.len()], first.ty));
        let whole: Vec<Row> = whole.map(|row| row[..rest.len()].to_vec()).collect();
        self.cover(&whole, rest, splits + 1).map_err(|gap| gap.map(|values| values.push("_".to_owned())))
    }

    /// `None` if the values of `first`, which is `whole` or a part of that intersection, are not of a few kinds.
    fn split(
        &mut self,
        rows: &[Row],
        first: Column,
        whole: Type,
        rest: &[Column],
        splits: usize,
    ) -> Option<Result<(), Gap>> {
        let (symbols, class) = (self.symbols, first.ty.class()?);
        let symbol = symbols.class(class);
        // What matches another part of an intersection matches every kind of this part.
        let widen = |row: &Row<'_>| self.takes_all(row[rest.len()], whole);
        let mut rows: Vec<Row> = rows.to_vec();
        rows.iter_mut().filter(|row| widen(row)).for_each(|row| row[rest.len()] = None);
        if symbol.kind == ClassKind::Enum {
            let missing = symbols.enum_constants(class).find(|constant| !self.constants.contains(constant));
            let name = |constant| format!("{}.{}", symbol.simple_name, symbols.field(constant).name);
            let is_named = symbols.enum_constants(class).next().is_some();
            return (first.is_selector && is_named)
                .then(|| missing.map_or(Ok(()), |constant| Err(Gap::Values(vec![name(constant)]))));
        }
        if symbol.kind == ClassKind::Record {
            return self.split_record(rows, first.ty, rest, splits);
        }
        if !symbol.is_sealed || !symbol.flags.has(Flags::ABSTRACT) {
            return None;
        }
        let permitted = symbols.permitted_subclasses(class).iter().copied();
        let mut possible = permitted
            .filter(|&sub| sub != class && symbols.is_subclass(sub, class))
            .map(|sub| symbols.implied_type(first.ty, sub));
        Some(possible.try_for_each(|ty| {
            if !symbols.is_castable(whole, ty) {
                return Ok(());
            }
            let name = |values: &mut Vec<String>| {
                if let Some(value) = values.last_mut().filter(|value| *value == "_") {
                    *value = format!("{} _", symbols.show(symbols.erasure(ty)));
                }
            };
            self.cover(&rows, &[rest, &[Column { ty, ..first }]].concat(), splits).map_err(|gap| gap.map(name))
        }))
    }

    fn split_record(
        &mut self,
        mut rows: Vec<Row>,
        record: Type,
        rest: &[Column],
        splits: usize,
    ) -> Option<Result<(), Gap>> {
        let components = self.symbols.components(record)?;
        let mut is_taken_apart = false;
        rows.retain_mut(|row| match row.pop().flatten() {
            None => {
                row.resize(rest.len() + components.len(), None);
                true
            }
            Some(Pattern { ty, components: Some(parts), .. }) if ty.class() == record.class() => {
                row.extend(parts.iter().rev().map(|part| Some(&part.pattern)));
                is_taken_apart = true;
                true
            }
            Some(_) => false,
        });
        let inner = components.iter().rev().map(|&(_, ty)| Column { ty, is_selector: false });
        let columns: Vec<Column> = rest.iter().copied().chain(inner).collect();
        let name = self.symbols.show(self.symbols.erasure(record));
        let join = |values: &mut Vec<String>| {
            let parts: Vec<String> = values.drain(rest.len()..).rev().collect();
            values.push(format!("{name}({})", parts.join(", ")));
        };
        is_taken_apart.then(|| self.cover(&rows, &columns, splits).map_err(|gap| gap.map(join)))
    }

    fn takes_all(&self, cell: Option<&Pattern>, ty: Type) -> bool {
        cell.is_none_or(|pattern| {
            pattern.components.is_none() && (pattern.is_unconditional || self.symbols.is_instance(ty, pattern.ty))
        })
    }
}
