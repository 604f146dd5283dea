//! Completes supertypes, permitted subclasses and the bounds of type parameters.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classfile::Flags;
use crate::name::Name;
use crate::semantics::scope::Scope;
use crate::semantics::symbols::{Ancestors, BoundSource};
use crate::semantics::{ClassId, Origin, Symbols, Type, Types, VariableId};
use crate::syntax::{self, ClassDeclaration, ClassKind};

/// Each class lists all of its own, so a longer chain would take time and memory by the square.
const MAX_ANCESTORS: usize = 1000;

impl Symbols {
    /// `Object` for an interface, and `None` only for `Object`.
    pub fn superclass(&self, class: ClassId) -> Option<Type> {
        self.supertypes(class).first().copied()
    }

    pub fn interfaces(&self, class: ClassId) -> &[Type] {
        self.supertypes(class).get(1..).unwrap_or(&[])
    }

    /// The superclass, then the interfaces, in terms of the class's own type parameters.
    pub(in crate::semantics) fn supertypes(&self, class: ClassId) -> &[Type] {
        let symbol = self.class(class);
        if let Some(supertypes) = symbol.completion.supertypes.get() {
            return supertypes;
        }
        let superclasses = self.superclasses(class);
        if symbol.completion.finding_superclasses.get() || symbol.completion.finding_supertypes.replace(true) {
            return &[];
        }
        let written = match &symbol.origin {
            Origin::Source(source) => self.written_supertypes(class, &source.declaration),
            Origin::Binary(_) => self.read_class_signature(class),
            Origin::Missing => Vec::new(),
        };
        let complete = |&parent: &ClassId| {
            written.iter().copied().find(|ty| ty.class() == Some(parent)).unwrap_or(Type::of(parent))
        };
        symbol.completion.supertypes.get_or_init(|| superclasses.iter().map(complete).collect())
    }

    fn written_supertypes(&self, class: ClassId, declaration: &ClassDeclaration) -> Vec<Type> {
        let scope = self.header_scope(class);
        let mut supertypes = Vec::new();
        for written in declaration.superclass.iter().chain(&declaration.interfaces) {
            let ty = self.resolve_type(scope, written);
            if ty.arguments().iter().any(|argument| argument.is_wildcard()) {
                self.error(scope, written.span, "a supertype cannot have a wildcard as a type argument".into());
            }
            supertypes.push(ty);
        }
        if declaration.kind == ClassKind::Enum {
            supertypes.push(Type::generic(ClassId::ENUM, &[Type::of(class)]));
        }
        supertypes
    }

    /// The classes of [`Symbols::supertypes`]. Empty while they are being found.
    fn superclasses(&self, class: ClassId) -> &[ClassId] {
        let symbol = self.class(class);
        if let Some(superclasses) = symbol.completion.superclasses.get() {
            return superclasses;
        }
        if class == ClassId::OBJECT || symbol.completion.finding_superclasses.replace(true) {
            return &[];
        }
        self.open_headers.set(self.open_headers.get() + 1);
        let mut parents = match &symbol.origin {
            Origin::Source(source) => self.written_superclasses(class, &source.declaration),
            Origin::Binary(binary) => {
                let superclass = binary.superclass.map_or(ClassId::OBJECT, |name| self.class_named(name));
                std::iter::once(superclass)
                    .chain(binary.interfaces.iter().map(|&name| self.class_named(name)))
                    .collect()
            }
            Origin::Missing => vec![ClassId::OBJECT],
        };
        if parents.iter().any(|&parent| self.reports_cycle(class, parent)) {
            parents = vec![ClassId::OBJECT];
        }
        self.open_headers.set(self.open_headers.get() - 1);
        symbol.completion.finding_superclasses.set(false);
        symbol.completion.superclasses.get_or_init(|| parents)
    }

    fn written_superclasses(&self, class: ClassId, declaration: &ClassDeclaration) -> Vec<ClassId> {
        let scope = self.header_scope(class);
        let implied = match declaration.kind {
            ClassKind::Enum => ClassId::ENUM,
            ClassKind::Record => ClassId::RECORD,
            ClassKind::Class | ClassKind::Interface | ClassKind::Annotation => ClassId::OBJECT,
        };
        let superclass = declaration.superclass.as_ref().and_then(|written| self.written_parent(scope, written, false));
        let mut parents = vec![superclass.unwrap_or(implied)];
        for written in &declaration.interfaces {
            match self.written_parent(scope, written, true) {
                Some(parent) if parents.contains(&parent) => {
                    self.error(scope, written.span, format!("interface `{}` is named twice", self.show_class(parent)));
                }
                parent => parents.extend(parent),
            }
        }
        if declaration.kind == ClassKind::Annotation {
            parents.push(ClassId::ANNOTATION);
        }
        parents
    }

    fn written_parent(&self, scope: Scope, written: &syntax::Type, is_interface: bool) -> Option<ClassId> {
        let parent = self.resolve_class(scope, written);
        if self.unit(scope).is_trusted {
            return parent;
        }
        let parent = parent.filter(|&parent| {
            let (symbol, name) = (self.class(parent), self.show_class(parent));
            let (message, hint) = match (is_interface, symbol.is_interface()) {
                (true, false) => (
                    format!("`{name}` is a class, but an interface is needed here"),
                    "a class is extended by a class, with `extends`",
                ),
                (false, true) => {
                    (format!("`{name}` is an interface, but a class is needed here"), "write `implements`")
                }
                _ => return self.check_extensible(scope, written.span, parent),
            };
            self.error_with_hint(scope, written.span, message, hint);
            false
        });
        self.has_broken_hierarchy.set(self.has_broken_hierarchy.get() || parent.is_none());
        parent
    }

    /// Whether source may name `parent` as a supertype. Reports why not.
    pub(in crate::semantics) fn check_extensible(
        &self,
        scope: Scope,
        span: crate::source::Span,
        parent: ClassId,
    ) -> bool {
        let (symbol, name) = (self.class(parent), self.show_class(parent));
        let message = match parent {
            _ if symbol.kind == ClassKind::Enum => format!("enum `{name}` cannot be extended"),
            _ if symbol.flags.has(Flags::FINAL) => format!("`{name}` is final, so it cannot be extended"),
            ClassId::ENUM => "only an enum declaration can extend `Enum`".into(),
            ClassId::RECORD => "only a record declaration can extend `Record`".into(),
            _ => return true,
        };
        self.error(scope, span, message);
        false
    }

    /// Whether making `parent` a supertype of `class` would close a cycle (JLS 8.1.4).
    fn reports_cycle(&self, class: ClassId, parent: ClassId) -> bool {
        if self.is_trusted(class) {
            return false;
        }
        let mut reached_from = FxHashMap::from_iter([(parent, class)]);
        let mut waiting = vec![parent];
        while let Some(current) = waiting.pop() {
            if current == class {
                let rest = std::iter::successors(Some(reached_from[&class]), |step| Some(reached_from[step]));
                self.report_hierarchy(
                    rest.take_while(|&step| step != class).fold(class, ClassId::min),
                    "inherits from itself",
                );
                return true;
            }
            if self.has_too_many_ancestors(class, reached_from.len(), &[current]) {
                return true;
            }
            let symbol = self.class(current);
            let enclosing = symbol
                .outer
                .filter(|_| symbol.source().is_some() && symbol.nesting == crate::semantics::Nesting::Member);
            for &next in symbol.completion.superclasses.get().into_iter().flatten().chain(&enclosing) {
                reached_from.entry(next).or_insert_with(|| {
                    waiting.push(next);
                    current
                });
            }
        }
        false
    }

    /// Only the first class of a chain to pass the limit is reported. The rest learn of it from `ancestors`.
    fn has_too_many_ancestors(&self, class: ClassId, count: usize, ancestors: &[ClassId]) -> bool {
        let is_too_deep = |class: ClassId| &self.class(class).completion.is_too_deep;
        if count > MAX_ANCESTORS {
            self.report_hierarchy(class, &format!("has more than the limit of {MAX_ANCESTORS} supertypes"));
        } else if !ancestors.iter().any(|&ancestor| is_too_deep(ancestor).get()) {
            return false;
        }
        is_too_deep(class).set(true);
        true
    }

    fn report_hierarchy(&self, class: ClassId, fault: &str) {
        self.has_broken_hierarchy.set(true);
        let message = format!("`{}` {fault}", self.show_class(class));
        match self.class(class).source() {
            Some(source) => self.error(source.scope, source.declaration.at, message),
            None => self.unreadable.borrow_mut().push((self.class_name(class), message)),
        }
    }

    /// The class, its superclasses from the nearest, then all its interfaces.
    pub fn ancestors(&self, class: ClassId) -> &[ClassId] {
        &self.ancestry(class).order
    }

    pub(in crate::semantics) fn ancestry(&self, class: ClassId) -> &Ancestors {
        let cell = &self.class(class).completion.ancestors;
        if let Some(ancestors) = cell.get() {
            return ancestors;
        }
        let mut ancestors = Ancestors { order: vec![class], routes: FxHashMap::default() };
        for (route, &parent) in self.superclasses(class).iter().enumerate() {
            for &ancestor in self.ancestors(parent) {
                ancestors.routes.entry(ancestor).or_insert_with(|| {
                    ancestors.order.push(ancestor);
                    route
                });
            }
        }
        if self.has_too_many_ancestors(class, ancestors.order.len(), self.superclasses(class)) {
            ancestors = Ancestors { order: vec![class], routes: FxHashMap::default() };
        }
        cell.get_or_init(|| ancestors)
    }

    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor || ancestor == ClassId::OBJECT || self.ancestry(class).routes.contains_key(&ancestor)
    }

    /// A member class that `class` declares or inherits, or else a private one of a superclass.
    pub(in crate::semantics) fn member_class(&self, class: ClassId, name: Name) -> Option<ClassId> {
        let declared = |class: ClassId| self.member_class_table(class).by_name.get(&name).copied();
        if self.open_headers.get() == 0 {
            return declared(class).or_else(|| self.ancestors(class).iter().find_map(|&ancestor| declared(ancestor)));
        }
        // The ancestry cannot be recorded yet: some of it may be what is being resolved.
        let (mut waiting, mut seen) = (vec![class], FxHashSet::default());
        while let Some(current) = waiting.pop() {
            if let Some(member) = declared(current) {
                return Some(member);
            }
            waiting.extend(self.superclasses(current).iter().rev().filter(|&&parent| seen.insert(parent)));
        }
        None
    }

    /// Of a sealed class: as written, or else those of its file.
    pub fn permitted_subclasses(&self, class: ClassId) -> &[ClassId] {
        let symbol = self.class(class);
        symbol.completion.permitted.get_or_init(|| match &symbol.origin {
            Origin::Binary(binary) => binary.permitted_subclasses.iter().map(|&name| self.class_named(name)).collect(),
            Origin::Source(source) if !source.declaration.permits.is_empty() => {
                let scope = self.header_scope(class);
                source.declaration.permits.iter().filter_map(|written| self.resolve_class(scope, written)).collect()
            }
            Origin::Source(source) if symbol.is_sealed => {
                let declarations = self.unit(source.scope).tree.classes.iter();
                let top_level =
                    declarations.filter_map(|declared| self.class_in_package(symbol.package, declared.name.name));
                let mut classes = self.with_member_classes(top_level);
                classes.retain(|&other| self.superclasses(other).contains(&class));
                classes
            }
            Origin::Source(_) | Origin::Missing => Vec::new(),
        })
    }

    /// Each class followed by its members, at any depth.
    pub(in crate::semantics) fn with_member_classes(&self, classes: impl IntoIterator<Item = ClassId>) -> Vec<ClassId> {
        let mut waiting: Vec<ClassId> = classes.into_iter().collect();
        waiting.reverse();
        let mut all = Vec::new();
        while let Some(class) = waiting.pop() {
            all.push(class);
            waiting.extend(self.member_classes(class).iter().rev().map(|&(_, member)| member));
        }
        all
    }

    pub fn upper_bound(&self, variable: VariableId) -> Type {
        let symbol = self.variable(variable);
        if let Some(&bound) = symbol.upper.get() {
            return bound;
        }
        let BoundSource::Source(parameter, scope) = &symbol.bound_source else { return Type::OBJECT };
        let Some(&scope) = scope.get() else { return Type::OBJECT };
        if symbol.completing.replace(true) {
            self.error(scope, parameter.name.span, format!("type parameter `{}` is its own bound", symbol.name));
            return *symbol.upper.get_or_init(|| Type::Error);
        }
        let bound = if parameter.bounds.is_empty() {
            Type::OBJECT
        } else {
            self.resolve_intersection(scope, &parameter.bounds)
        };
        if let Type::Variable(other) = bound {
            self.upper_bound(other);
        }
        *symbol.upper.get_or_init(|| bound)
    }

    /// The type `A & B & ...` of a bound or a cast.
    pub(in crate::semantics) fn resolve_intersection(&self, scope: Scope, written: &[syntax::Type]) -> Type {
        let parts: Vec<Type> = written.iter().map(|part| self.resolve_type(scope, part)).collect();
        for (index, (&part, written)) in parts.iter().zip(written).enumerate() {
            let is_repeat = parts[..index].iter().any(|earlier| earlier.class() == part.class());
            let problem = match part {
                Type::Error => return part,
                _ if self.unit(scope).is_trusted => continue,
                Type::Variable(_) if parts.len() == 1 => continue,
                Type::Variable(_) => "is a type variable, so it cannot be joined with other bounds",
                Type::Class(..) if is_repeat => "is named twice",
                Type::Class(class, _) if index == 0 || self.class(class).is_interface() => continue,
                Type::Class(..) => "is a class, so it must come first",
                _ => "is not a class or an interface",
            };
            self.error(scope, written.span, format!("`{}` {problem}", self.show(part)));
            return Type::Error;
        }
        if let [only] = parts[..] { only } else { Type::Intersection(Types::new(&parts)) }
    }
}
