//! What is visible at a place in the source: a chain of declarations that ends at a compilation unit.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ClassId, LocalId, Symbols, VariableId};
use crate::name::Name;
use crate::syntax::CompilationUnit;

/// Scopes are never changed, so a lambda or a local class can keep one to be typed in later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u32);

pub(super) struct Link {
    parent: Option<Scope>,
    depth: u32,
    unit: u32,
    entry: Entry,
    /// How many variables end here with no other entry among them.
    run: u32,
    stretch: Option<Box<Stretch>>,
}

/// The last so many variables of a run, which a search can pass in one step.
struct Stretch {
    names: FxHashSet<Name>,
    before: Scope,
}

const STRETCH: u32 = 64;

#[derive(Clone, Copy)]
pub(super) enum Entry {
    Unit,
    Variable(Name, LocalId),
    LocalClass(Name, ClassId),
    TypeVariable(Name, VariableId),
    /// The body of a class: its members, inherited ones included.
    Members(ClassId),
    /// From here inwards is a static context (JLS 8.1.3).
    Static,
    /// A constructor up to the end of `this(...)` or `super(...)`, where the innermost class has no instance yet.
    Prologue,
    /// The rest of a constructor, which sees the variables of its prologue.
    Epilogue,
}

/// Whether the instances and variables of an entry can be used from where a search began.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Instance,
    Static,
    Prologue,
}

pub(super) struct Unit {
    pub tree: CompilationUnit,
    /// In internal form.
    pub package: Name,
    /// Part of the library, whose type names are taken on trust so that their files need not be read.
    pub is_trusted: bool,
    /// The packages that each of its module imports brings, if the module exists.
    pub modules: Vec<Option<Vec<Name>>>,
    /// What each simple name has been found to mean outside all classes.
    pub types: RefCell<FxHashMap<Name, Option<ClassId>>>,
}

impl Symbols {
    pub(super) fn unit_scope(&self, unit: Unit) -> Scope {
        let unit = self.units.push(unit);
        Scope(self.scopes.push(Link { parent: None, depth: 0, unit, entry: Entry::Unit, run: 0, stretch: None }))
    }

    pub(super) fn extend(&self, scope: Scope, entry: Entry) -> Scope {
        let &Link { depth, unit, run, .. } = self.scopes.get(scope.0);
        let (run, stretch) = match entry {
            Entry::Variable(name, _) => (run + 1, ((run + 1) % STRETCH == 0).then(|| self.stretch(scope, name))),
            _ => (0, None),
        };
        Scope(self.scopes.push(Link { parent: Some(scope), depth: depth + 1, unit, entry, run, stretch }))
    }

    fn stretch(&self, mut before: Scope, last: Name) -> Box<Stretch> {
        let mut names = FxHashSet::from_iter([last]);
        for _ in 1..STRETCH {
            let &Link { entry: Entry::Variable(name, _), parent: Some(parent), .. } = self.scopes.get(before.0) else {
                unreachable!("a run has only variables")
            };
            names.insert(name);
            before = parent;
        }
        Box::new(Stretch { names, before })
    }

    /// How many entries it has.
    pub(super) fn depth(&self, scope: Scope) -> u32 {
        self.scopes.get(scope.0).depth
    }

    pub(super) fn unit(&self, scope: Scope) -> &Unit {
        self.units.get(self.scopes.get(scope.0).unit)
    }

    /// The entries of a scope, innermost first. Variables may be left out, unless they have the name `variable`.
    pub(super) fn entries(&self, scope: Scope, variable: Option<Name>) -> impl Iterator<Item = (Entry, Reach)> {
        self.walk(scope, move |stretch| variable.is_none_or(|name| !stretch.names.contains(&name)))
    }

    pub(super) fn all_entries(&self, scope: Scope) -> impl Iterator<Item = (Entry, Reach)> {
        self.walk(scope, |_| false)
    }

    fn walk(&self, scope: Scope, skips: impl Fn(&Stretch) -> bool) -> impl Iterator<Item = (Entry, Reach)> {
        let mut next = Some(scope);
        let (mut is_static, mut in_prologue, mut in_epilogue) = (false, false, false);
        std::iter::from_fn(move || {
            let mut link = self.scopes.get(next?.0);
            while let Some(stretch) = link.stretch.as_ref().filter(|stretch| skips(stretch)) {
                link = self.scopes.get(stretch.before.0);
            }
            next = link.parent;
            is_static |= matches!(link.entry, Entry::Static);
            in_epilogue |= matches!(link.entry, Entry::Epilogue);
            in_prologue |= matches!(link.entry, Entry::Prologue) && !std::mem::take(&mut in_epilogue);
            let unborn = matches!(link.entry, Entry::Members(_)) && std::mem::take(&mut in_prologue);
            let reach = match (is_static, unborn) {
                (true, _) => Reach::Static,
                (false, true) => Reach::Prologue,
                (false, false) => Reach::Instance,
            };
            Some((link.entry, reach))
        })
    }

    /// The classes whose bodies enclose a scope, innermost first.
    pub(super) fn enclosing_classes(&self, scope: Scope) -> impl Iterator<Item = (ClassId, Reach)> {
        self.entries(scope, None).filter_map(|(entry, reach)| match entry {
            Entry::Members(class) => Some((class, reach)),
            _ => None,
        })
    }
}
