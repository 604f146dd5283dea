//! Resolves names and checks types: from syntax trees to typed trees.
//!
//! `declare` completes classes and members on demand, `relate` and `infer` answer questions about types, `typing`
//! turns code into the typed `tree`, and `rules` and `flow` check what is left.

mod annotations;
mod declare;
mod dialect;
mod flow;
mod fold;
mod infer;
mod relate;
mod report;
mod rules;
mod scope;
mod show;
mod symbols;
mod table;
pub mod tree;
mod types;
mod typing;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

pub use dialect::Dialect;
use rustc_hash::{FxHashMap, FxHashSet};
pub use symbols::*;
pub use types::{Type, Types};

use self::declare::{BoundsCheck, ClassSlot};
use self::scope::{Link, Scope, Unit};
use self::table::Table;
use crate::classfile;
use crate::name::Name;
use crate::source::Diagnostic;
use crate::syntax::CompilationUnit;

/// Where the classes come from that are not among the user's sources. Names are in internal form.
pub trait ClassFinder: Send {
    /// Whether [`ClassFinder::find`] would find it. This is asked often, and must not parse anything.
    fn has_class(&self, name: &str) -> bool;
    /// Whether any class is in this package, or in one under it.
    fn has_package(&self, name: &str) -> bool;
    /// A class file of this binary name, or the source file of this top-level class. Asked once for a name.
    fn find(&self, name: Name) -> Result<Option<Found>, String>;
    /// That of the JDK whose classes it finds, if any.
    fn jdk_release(&self) -> Option<u16> {
        None
    }
    /// Also says how to name one.
    fn why_no_jdk(&self) -> Option<String> {
        None
    }
    /// The packages that `import module` brings, if there is such a module.
    fn exports(&self, _module: &str) -> Option<Vec<Name>> {
        None
    }
}

pub enum Found {
    /// Trusted code: its bodies are typed only on request.
    Source(CompilationUnit),
    Binary(Arc<classfile::Class>),
}

/// Every symbol of one compilation. It is `Send`, and completes symbols through a shared reference.
pub struct Symbols {
    finder: Box<dyn ClassFinder>,
    dialect: Dialect,
    classes: Table<ClassSlot>,
    classes_by_name: RefCell<FxHashMap<Name, ClassId>>,
    source_packages: RefCell<FxHashSet<Name>>,
    field_table: Table<FieldSymbol>,
    method_table: Table<MethodSymbol>,
    variables: Table<TypeVariable>,
    /// The type parameter that each stands for.
    inference_variables: Table<VariableId>,
    locals: Table<Local>,
    labels: Cell<u32>,
    units: Table<Unit>,
    scopes: Table<Link>,
    /// How many classes' supertypes are being resolved.
    open_headers: Cell<u32>,
    /// Whether a class lacks a supertype that it names. Errors in code would then be mere consequences.
    has_broken_hierarchy: Cell<bool>,
    bounds_checks: RefCell<Vec<BoundsCheck>>,
    /// By their places among their units' imports.
    failed_imports: RefCell<Vec<(Scope, usize)>>,
    /// Classes that were found but could not be used, and why.
    unreadable: RefCell<Vec<(Name, String)>>,
    errors: RefCell<Vec<Diagnostic>>,
}

/// Entry points.
impl Symbols {
    pub fn new(finder: Box<dyn ClassFinder>) -> Symbols {
        let symbols = Symbols {
            finder,
            dialect: Dialect::default(),
            classes: Default::default(),
            classes_by_name: Default::default(),
            source_packages: Default::default(),
            field_table: Default::default(),
            method_table: Default::default(),
            variables: Default::default(),
            inference_variables: Default::default(),
            locals: Default::default(),
            labels: Default::default(),
            units: Default::default(),
            scopes: Default::default(),
            open_headers: Default::default(),
            has_broken_hierarchy: Default::default(),
            bounds_checks: Default::default(),
            failed_imports: Default::default(),
            unreadable: Default::default(),
            errors: Default::default(),
        };
        ClassId::WELL_KNOWN.iter().for_each(|&name| _ = symbols.class_named(name.into()));
        symbols
    }

    pub fn with_dialect(self, dialect: Dialect) -> Symbols {
        Symbols { dialect, ..self }
    }

    /// Checks the user's files, and types all their code: one body for each top-level class.
    /// Errors come in javac's order: imports and headers first, then class by class.
    pub fn check(&self, units: Vec<CompilationUnit>) -> Result<Vec<tree::ClassBody>, Vec<Diagnostic>> {
        let units: Vec<_> = units.into_iter().map(|unit| self.enter_unit(unit, false)).collect();
        units.iter().for_each(|&(scope, _)| self.check_imports(scope));
        let top_level = || units.iter().flat_map(|(_, classes)| classes).copied();
        self.complete_declarations(&self.with_member_classes(top_level()));
        let mut bodies = Vec::new();
        for class in top_level().filter(|_| !self.has_broken_hierarchy.get()) {
            let body = self.in_source_order(|| typing::class_body(self, class));
            if self.errors.borrow().is_empty() {
                flow::check_class(self, &body);
            }
            bodies.push(body);
        }
        self.check_bounds();
        units.iter().take(1).for_each(|&(scope, _)| self.report_unreadable(scope));
        self.unless_errors(bodies)
    }

    /// Types one method of a library class. Ask once: its local classes are declared by this call.
    /// `None` if it is abstract or native, or if the code generator writes its body.
    pub fn method_body(&self, method: MethodId) -> Result<Option<tree::MethodBody>, Vec<Diagnostic>> {
        self.unless_errors(typing::method_body(self, method))
    }

    /// Types the static or the instance initialisers of a library class. Ask once for each.
    pub fn initialisers(&self, class: ClassId, is_static: bool) -> Result<Vec<tree::Initialiser>, Vec<Diagnostic>> {
        self.unless_errors(typing::initialisers(self, class, |kind| kind == is_static))
    }
}

/// Symbols.
impl Symbols {
    pub fn field(&self, field: FieldId) -> &FieldSymbol {
        self.field_table.get(field.0)
    }

    pub fn method(&self, method: MethodId) -> &MethodSymbol {
        self.method_table.get(method.0)
    }

    pub fn local(&self, local: LocalId) -> &Local {
        self.locals.get(local.0)
    }

    pub fn variable(&self, variable: VariableId) -> &TypeVariable {
        self.variables.get(variable.0)
    }

    fn new_variable(&self, variable: TypeVariable) -> VariableId {
        VariableId(self.variables.push(variable))
    }
}
