//! Finds classes by name, and enters those that source files declare.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::classfile::Flags;
use crate::name::{Name, name};
use crate::semantics::scope::{Entry, Reach, Scope, Unit};
use crate::semantics::symbols::{BoundSource, MemberClasses};
use crate::semantics::{
    ClassId, ClassSymbol, Found, MethodId, Nesting, Origin, SourceClass, Symbols, Type, TypeVariable, VariableId,
};
use crate::syntax::{self, ClassDeclaration, ClassKind, CompilationUnit, Member, Modifier, Modifiers};

pub struct ClassSlot {
    name: Name,
    symbol: OnceCell<Box<ClassSymbol>>,
}

impl Symbols {
    /// A top-level or member class, by binary name.
    pub fn find_class(&self, name: Name) -> Option<ClassId> {
        let class = self.class_named(name);
        (!matches!(self.class(class).origin, Origin::Missing)).then_some(class)
    }

    pub fn class(&self, class: ClassId) -> &ClassSymbol {
        let slot = self.classes.get(class.0);
        if let Some(symbol) = slot.symbol.get() {
            return symbol;
        }
        self.load(slot.name);
        slot.symbol.get_or_init(|| Box::new(ClassSymbol::top_level(slot.name, Flags::PUBLIC, Origin::Missing)))
    }

    /// The binary name, without loading the class.
    pub fn class_name(&self, class: ClassId) -> Name {
        self.classes.get(class.0).name
    }

    /// The class of a binary name, which is neither loaded nor known to exist.
    pub(in crate::semantics) fn class_named(&self, name: Name) -> ClassId {
        let mut classes = self.classes_by_name.borrow_mut();
        *classes.entry(name).or_insert_with(|| ClassId(self.classes.push(ClassSlot { name, symbol: OnceCell::new() })))
    }

    /// The top-level class `simple_name` of a package, without loading it.
    pub(in crate::semantics) fn class_in_package(&self, package: Name, simple_name: Name) -> Option<ClassId> {
        let name = qualify(package, simple_name);
        let exists = match self.loaded(name) {
            Some(symbol) => !matches!(symbol.origin, Origin::Missing),
            None => self.finder.has_class(&name),
        };
        exists.then(|| self.class_named(name))
    }

    pub(in crate::semantics) fn has_package(&self, package: Name) -> bool {
        self.source_packages.borrow().contains(&package) || self.finder.has_package(&package)
    }

    fn loaded(&self, name: Name) -> Option<&ClassSymbol> {
        let class = *self.classes_by_name.borrow().get(&name)?;
        self.classes.get(class.0).symbol.get().map(|symbol| &**symbol)
    }

    fn load(&self, name: Name) {
        match self.finder.find(name) {
            Ok(Some(Found::Source(unit))) => drop(self.enter_unit(unit, true)),
            Ok(Some(Found::Binary(class))) => drop(self.define(name, super::binary::class_symbol(self, class))),
            // A member of a library class is entered with its top-level class.
            Ok(None) => match name.split_once('$') {
                Some((outermost, _)) if !outermost.is_empty() => drop(self.class(self.class_named(outermost.into()))),
                _ => {}
            },
            Err(cause) => self.unreadable.borrow_mut().push((name, cause)),
        }
    }

    fn define(&self, name: Name, symbol: ClassSymbol) -> Option<ClassId> {
        let class = self.class_named(name);
        self.classes.get(class.0).symbol.set(Box::new(symbol)).is_ok().then_some(class)
    }

    /// Enters a file's classes and their member classes. Gives its scope and its top-level classes.
    pub(in crate::semantics) fn enter_unit(&self, tree: CompilationUnit, is_trusted: bool) -> (Scope, Vec<ClassId>) {
        let mut package = name!("");
        for part in &tree.package {
            package = qualify(package, part.name);
            self.source_packages.borrow_mut().insert(package);
        }
        let mut seen = FxHashSet::default();
        let exports = |module: &syntax::Identifier| {
            if seen.insert(module.name) { self.finder.exports(&module.name) } else { Some(Vec::new()) }
        };
        let modules = tree.modules.iter().map(exports).collect();
        let scope = self.unit_scope(Unit { tree, package, is_trusted, modules, types: Default::default() });
        let enter = |declaration: &Arc<ClassDeclaration>| {
            let name = qualify(package, declaration.name.name);
            let class = self.enter(self.source_symbol(name, declaration, scope, Nesting::TopLevel, None))?;
            if !declaration.is_implicit {
                self.unit(scope).types.borrow_mut().insert(declaration.name.name, Some(class));
            }
            Some(class)
        };
        (scope, self.unit(scope).tree.classes.iter().filter_map(enter).collect())
    }

    /// Enters a local class, or an anonymous one of the given supertype. Gives it and the scope that has its name.
    pub(in crate::semantics) fn enter_local_class(
        &self,
        declaration: &Arc<ClassDeclaration>,
        scope: Scope,
        method: Option<MethodId>,
        supertype: Option<Type>,
    ) -> (ClassId, Scope) {
        let (outer, reach) = self.enclosing_classes(scope).next().expect("code is inside a class");
        let name = self.local_class_name(outer, declaration.name.name);
        let (nesting, scope) = match supertype {
            Some(_) => (Nesting::Anonymous, scope),
            None => {
                (Nesting::Local, self.extend(scope, Entry::LocalClass(declaration.name.name, self.class_named(name))))
            }
        };
        let mut symbol = self.source_symbol(name, declaration, scope, nesting, Some(outer));
        symbol.enclosing_method = method;
        symbol.has_outer_instance &= reach == Reach::Instance;
        if let Some(supertype @ Type::Class(parent, _)) = supertype {
            let parent = self.class(parent);
            if parent.kind == ClassKind::Enum {
                symbol.flags = Flags::ENUM | Flags::FINAL;
            }
            let supertypes = if parent.is_interface() { vec![Type::OBJECT, supertype] } else { vec![supertype] };
            symbol.completion.superclasses = supertypes.iter().filter_map(|ty| ty.class()).collect::<Vec<_>>().into();
            symbol.completion.supertypes = supertypes.into();
        }
        (self.enter(symbol).expect("the name is unused"), scope)
    }

    fn local_class_name(&self, outer: ClassId, simple_name: Name) -> Name {
        let mut numbers = self.class(outer).completion.local_classes.borrow_mut();
        let number = numbers.entry(simple_name).or_insert(0);
        loop {
            *number += 1;
            let name = Name::new(&format!("{}${number}{simple_name}", self.class_name(outer)));
            if self.loaded(name).is_none() {
                return name;
            }
        }
    }

    fn enter(&self, symbol: ClassSymbol) -> Option<ClassId> {
        let (name, source) = (symbol.name, symbol.source()?);
        let (declaration, scope) = (source.declaration.clone(), source.scope);
        let Some(class) = self.define(name, symbol) else {
            if !self.unit(scope).is_trusted {
                let message = format!("class `{}` is declared twice", name.dotted().replace('$', "."));
                let mut diagnostic = self.diagnostic(scope, declaration.at, message);
                if let Some(first) = self.class(self.class_named(name)).source() {
                    let file = &self.unit(first.scope).tree.file;
                    diagnostic.notes.push(format!("the other is at {}:{}", file.name, file.line(first.declaration.at)));
                }
                self.report(diagnostic);
            }
            return None;
        };
        let body = self.body_scope(class);
        let mut members = MemberClasses::default();
        for member in &declaration.members {
            let Member::Class(member) = member else { continue };
            let name = Name::new(&format!("{name}${}", member.name.name));
            if let Some(entered) = self.enter(self.source_symbol(name, member, body, Nesting::Member, Some(class))) {
                members.add(member.name.name, entered);
            }
        }
        self.class(class).completion.member_classes.get_or_init(|| members);
        Some(class)
    }

    fn source_symbol(
        &self,
        name: Name,
        declaration: &Arc<ClassDeclaration>,
        scope: Scope,
        nesting: Nesting,
        outer: Option<ClassId>,
    ) -> ClassSymbol {
        let mut flags = written_flags(&declaration.modifiers) | implied_flags(declaration);
        if nesting != Nesting::TopLevel && declaration.kind != ClassKind::Class {
            flags = flags | Flags::STATIC;
        }
        if nesting == Nesting::Member && outer.is_some_and(|outer| self.class(outer).is_interface()) {
            flags = flags | Flags::STATIC | Flags::PUBLIC;
        }
        let unit = self.unit(scope);
        ClassSymbol {
            name,
            simple_name: declaration.name.name,
            package: unit.package,
            kind: declaration.kind,
            flags,
            is_sealed: declaration.modifiers.has(Modifier::Sealed),
            nesting,
            outer,
            enclosing_method: None,
            has_outer_instance: outer.is_some() && !flags.has(Flags::STATIC),
            origin: Origin::Source(SourceClass {
                file: unit.tree.file.clone(),
                declaration: declaration.clone(),
                scope,
            }),
            completion: Default::default(),
        }
    }

    /// Where a source class's supertypes and bounds are resolved.
    pub(in crate::semantics) fn header_scope(&self, class: ClassId) -> Scope {
        let symbol = self.class(class);
        *symbol.completion.header_scope.get_or_init(|| {
            let source = symbol.source().expect("only source has scopes");
            let scope =
                if symbol.flags.has(Flags::STATIC) { self.extend(source.scope, Entry::Static) } else { source.scope };
            let (scope, variables) = self.declare_type_parameters(scope, &source.declaration.type_parameters);
            symbol.completion.type_parameters.get_or_init(|| variables);
            scope
        })
    }

    pub(in crate::semantics) fn body_scope(&self, class: ClassId) -> Scope {
        *self
            .class(class)
            .completion
            .body_scope
            .get_or_init(|| self.extend(self.header_scope(class), Entry::Members(class)))
    }

    pub(super) fn declare_type_parameters(
        &self,
        mut scope: Scope,
        parameters: &[syntax::TypeParameter],
    ) -> (Scope, Vec<VariableId>) {
        let mut variables = Vec::with_capacity(parameters.len());
        for parameter in parameters {
            let variable = self.new_variable(TypeVariable::new(
                parameter.name.name,
                BoundSource::Source(parameter.clone(), OnceCell::new()),
            ));
            scope = self.extend(scope, Entry::TypeVariable(parameter.name.name, variable));
            variables.push(variable);
        }
        for &variable in &variables {
            if let BoundSource::Source(_, home) = &self.variable(variable).bound_source {
                home.get_or_init(|| scope);
            }
        }
        (scope, variables)
    }

    pub fn type_parameters(&self, class: ClassId) -> &[VariableId] {
        let symbol = self.class(class);
        if symbol.completion.type_parameters.get().is_none() {
            self.read_class_signature(class);
        }
        symbol.completion.type_parameters.get_or_init(Vec::new)
    }

    /// The class applied to its own type parameters, after those of the classes that it is an inner member of.
    pub fn this_type(&self, class: ClassId) -> Type {
        let symbol = self.class(class);
        if let Some(&ty) = symbol.completion.this_type.get() {
            return ty;
        }
        let mut arguments =
            symbol.inner_member_of().map_or(Vec::new(), |outer| self.this_type(outer).arguments().to_vec());
        arguments.extend(self.type_parameters(class).iter().map(|&variable| Type::Variable(variable)));
        *symbol.completion.this_type.get_or_init(|| Type::generic(class, &arguments))
    }

    /// The classes that it declares as members.
    pub fn member_classes(&self, class: ClassId) -> &[(Name, ClassId)] {
        &self.member_class_table(class).in_order
    }

    pub(super) fn member_class_table(&self, class: ClassId) -> &MemberClasses {
        self.class(class).completion.member_classes.get_or_init(|| self.read_member_classes(class))
    }

    pub fn outermost(&self, class: ClassId) -> ClassId {
        self.lexical_chain(class).last().unwrap_or(class)
    }

    /// The class and those that lexically enclose it, innermost first.
    pub(in crate::semantics) fn lexical_chain(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.class(class).outer)
    }

    /// Whether it is the class of a compact file, which code cannot name.
    pub fn is_implicit(&self, class: ClassId) -> bool {
        self.class(class).source().is_some_and(|source| source.declaration.is_implicit)
    }

    /// Whether it is from the bundled library.
    pub(in crate::semantics) fn is_trusted(&self, class: ClassId) -> bool {
        self.class(class).source().is_some_and(|source| self.unit(source.scope).is_trusted)
    }
}

/// `a/b` and `C` give `a/b/C`.
pub(super) fn qualify(package: Name, name: Name) -> Name {
    if package.is_empty() { name } else { Name::new(&[&package, "/", &name].concat()) }
}

pub(super) fn written_flags(modifiers: &Modifiers) -> Flags {
    const FLAGS: [(Modifier, Flags); 11] = [
        (Modifier::Public, Flags::PUBLIC),
        (Modifier::Protected, Flags::PROTECTED),
        (Modifier::Private, Flags::PRIVATE),
        (Modifier::Abstract, Flags::ABSTRACT),
        (Modifier::Static, Flags::STATIC),
        (Modifier::Final, Flags::FINAL),
        (Modifier::Transient, Flags::TRANSIENT),
        (Modifier::Volatile, Flags::VOLATILE),
        (Modifier::Synchronized, Flags::SYNCHRONIZED),
        (Modifier::Native, Flags::NATIVE),
        // Since Java 17 all arithmetic is strict, and the flag is not written.
        (Modifier::Strictfp, Flags::NONE),
    ];
    FLAGS.iter().filter(|(modifier, _)| modifiers.has(*modifier)).fold(Flags::NONE, |flags, &(_, flag)| flags | flag)
}

fn implied_flags(declaration: &ClassDeclaration) -> Flags {
    let is_abstract =
        |member: &Member| matches!(member, Member::Method(method) if method.modifiers.has(Modifier::Abstract));
    match declaration.kind {
        ClassKind::Class => Flags::NONE,
        ClassKind::Interface => Flags::INTERFACE | Flags::ABSTRACT,
        ClassKind::Annotation => Flags::INTERFACE | Flags::ABSTRACT | Flags::ANNOTATION,
        ClassKind::Record => Flags::FINAL,
        ClassKind::Enum if declaration.constants.iter().all(|constant| constant.body.is_none()) => {
            Flags::ENUM | Flags::FINAL
        }
        ClassKind::Enum if declaration.members.iter().any(is_abstract) => Flags::ENUM | Flags::ABSTRACT,
        ClassKind::Enum => Flags::ENUM,
    }
}
