//! Builds the listings of a program's classes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::calls::{self, Calls};
use super::{Column, Listing, Row, Selection, Totals, rows};
use crate::analysis::World;
use crate::barriers::{self, Callees, Effects, Summaries, TARGETS};
use crate::classfile::ClassError;
use crate::ir::{Dispatch, FieldRef, Function, MethodRef, Mode, Op, Purpose, Translator, Value};
use crate::name::Name;
use crate::program::{Origin, Program};

pub struct Lister {
    translator: Translator,
    summaries: Summaries,
    calls: Calls,
    selection: Selection,
    columns: Vec<Column>,
    /// Class files will run on some JDK's library, which may do more than ours.
    trusts_library: bool,
}

/// The methods of one class that could be read, and why the others could not.
#[derive(Default)]
pub struct Listed {
    pub listings: Vec<Listing>,
    pub errors: Vec<ClassError>,
}

impl Lister {
    pub fn new(program: Arc<Program>, selection: Selection, columns: Vec<Column>) -> Lister {
        let trusts_library = !program.inputs().iter().any(|&class| program.is_foreign(class));
        let translator = Translator::new(program, Purpose::Listing);
        Lister {
            translator,
            summaries: Summaries::default(),
            calls: Calls::default(),
            selection,
            columns,
            trusts_library,
        }
    }

    pub fn translator(&self) -> &Translator {
        &self.translator
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The input's classes that may hold a selected method or, if there are none, the library's.
    pub fn classes(&self) -> Vec<Name> {
        let is_wanted = |&class: &Name| self.selection.may_be_in(class);
        let inputs: Vec<Name> = self.program().inputs().iter().copied().filter(is_wanted).collect();
        if !inputs.is_empty() || self.selection.is_everything() {
            return inputs;
        }
        let library = self.program().library_classes(self.selection.named_classes());
        let with_members = library.into_iter().filter(|class| self.program().library_has(*class)).flat_map(|class| {
            let members = self.program().class(class).map_or_else(Vec::new, |class| class.nest_members.clone());
            [class].into_iter().chain(members)
        });
        with_members.filter(is_wanted).collect()
    }

    /// With no selection, it leaves out the methods that could have no barrier on any target, and call nothing that orders memory.
    pub fn class(&self, name: Name) -> Listed {
        let mut listed = Listed::default();
        let class = match self.program().read(name) {
            Ok(Some(class)) => class,
            Ok(None) => return listed,
            Err(cause) => return Listed { errors: vec![cause], ..listed },
        };
        let source = self.program().source(name);
        for method in class.methods.iter().map(|method| method.reference(name)) {
            match self.selection.has(method).then(|| self.translator.function(method)) {
                Some(Ok(Some(function))) => {
                    let calls = self.calls_in(&function);
                    if !self.selection.is_everything() || !calls.is_empty() || may_matter(&function) {
                        let (rows, totals) = self.rows(&function);
                        let missing = self.missing(&function);
                        let (source, file) = (source.clone(), class.source_file);
                        listed.listings.push(Listing { function, rows, totals, source, file, missing, calls });
                    }
                }
                Some(Err(error)) => listed.errors.push(error.cause),
                _ => {}
            }
        }
        listed
    }

    fn rows(&self, function: &Function) -> (Vec<Row>, Vec<Totals>) {
        rows::rows(function, &self.columns, |column| self.placed(function, column))
    }

    /// For each column.
    pub fn totals(&self, function: &Function) -> Vec<Totals> {
        self.rows(function).1
    }

    fn calls_in(&self, function: &Function) -> FxHashMap<Value, calls::Effects> {
        self.calls.learn(self.program(), function);
        let effects = |value: Value| Some((value, self.calls.of(&self.translator, function, &function[value].op)?));
        function.instructions().filter_map(effects).collect()
    }

    /// The function with a column's barriers in it.
    pub fn placed(&self, function: &Function, column: Column) -> Function {
        let mut placed = function.clone();
        barriers::place(&mut placed, column.strategy, column.target, self);
        placed
    }

    /// The missing classes that leave a field's volatility unknown.
    pub fn missing(&self, function: &Function) -> Vec<Name> {
        let unknown = function.instructions().filter_map(|value| match function[value].op.access()? {
            (place, Mode::Unknown) => place.field(),
            _ => None,
        });
        let first_missing = |field: FieldRef| {
            let last = self.program().superclasses(field.class).last();
            last.and_then(|class| class.superclass).unwrap_or(field.class)
        };
        let mut classes: Vec<Name> = unknown.map(first_missing).collect();
        classes.sort();
        classes.dedup();
        classes
    }
}

fn may_matter(function: &Function) -> bool {
    let matters = |op: &Op| match op.access() {
        Some((_, mode)) => mode != Mode::Plain,
        None => barriers::may_need_barrier(op, &TARGETS[0]),
    };
    function.instructions().any(|value| matters(&function[value].op))
}

impl World for Lister {
    fn program(&self) -> &Program {
        self.translator.program()
    }

    fn function(&self, method: MethodRef) -> Option<Arc<Function>> {
        let is_known = self.trusts_library || self.program().origin(method.class) != Some(Origin::Library);
        is_known.then(|| self.translator.function(method).ok().flatten().map(Arc::new))?
    }
}

impl Callees for Lister {
    /// What is listed may be a library, whose users can override any method that is not final.
    fn effects(&self, dispatch: Dispatch, method: MethodRef) -> Effects {
        match dispatch {
            Dispatch::Static | Dispatch::Direct => self.summaries.callees(self).effects(dispatch, method),
            Dispatch::Virtual | Dispatch::Interface | Dispatch::Dynamic => Effects::ANYTHING,
        }
    }
}
