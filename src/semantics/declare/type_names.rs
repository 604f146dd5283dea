//! Resolves types as they are written (JLS 6.5.5).

use crate::classfile::Basic;
use crate::name::{Name, name};
use crate::semantics::scope::{Entry, Reach, Scope};
use crate::semantics::{ClassId, Symbols, Type};
use crate::source::Span;
use crate::syntax::{self, Identifier, Primitive, TypeKind, TypeSegment, WildcardBound};

use super::classes::qualify;

/// The most dimensions that a class file can give an array.
const MAX_DIMENSIONS: usize = 255;

/// What the part of a name before a dot means.
#[derive(Clone, Copy)]
pub enum Prefix {
    /// In internal form. It may not exist.
    Package(Name),
    Type(Type),
}

/// Type arguments, which can be compared with their bounds only when all supertypes are known.
pub struct BoundsCheck {
    scope: Scope,
    ty: Type,
    spans: Vec<Span>,
}

impl Symbols {
    pub(in crate::semantics) fn resolve_type(&self, scope: Scope, written: &syntax::Type) -> Type {
        match &written.kind {
            TypeKind::Primitive(primitive) => Type::Primitive(basic(*primitive)),
            TypeKind::Void => Type::Void,
            TypeKind::Var => self.type_error(scope, written.span, "`var` is not allowed here".into()),
            TypeKind::Named(segments) => self.resolve_named(scope, segments, None),
            TypeKind::Array(component) => {
                let array = Type::array_of(self.resolve_variable_type(scope, component));
                if std::iter::successors(array.component(), |ty| ty.component()).count() > MAX_DIMENSIONS {
                    return self.type_error(
                        scope,
                        written.span,
                        format!("an array has at most {MAX_DIMENSIONS} dimensions"),
                    );
                }
                array
            }
            TypeKind::Wildcard(WildcardBound::None) => Type::Unbounded,
            TypeKind::Wildcard(WildcardBound::Extends(bound)) => {
                Type::extends(self.resolve_type_argument(scope, bound))
            }
            TypeKind::Wildcard(WildcardBound::Super(bound)) => Type::super_of(self.resolve_type_argument(scope, bound)),
        }
    }

    pub(in crate::semantics) fn resolve_variable_type(&self, scope: Scope, written: &syntax::Type) -> Type {
        match self.resolve_type(scope, written) {
            Type::Void => self.type_error(scope, written.span, "`void` is only the result of a method".into()),
            ty => ty,
        }
    }

    pub(in crate::semantics) fn resolve_type_argument(&self, scope: Scope, written: &syntax::Type) -> Type {
        let ty = self.resolve_variable_type(scope, written);
        if !ty.is_primitive() {
            return ty;
        }
        let message = format!("a type argument cannot be the primitive type `{}`", self.show(ty));
        self.error_with_hint(scope, written.span, message, &format!("write `{}`", self.show(ty.boxed())));
        Type::Error
    }

    /// The class that a type names, without looking at its type arguments.
    pub(in crate::semantics) fn resolve_class(&self, scope: Scope, written: &syntax::Type) -> Option<ClassId> {
        let ty = match &written.kind {
            TypeKind::Named(segments) => self.resolve_path(scope, segments.iter().map(|segment| segment.name)),
            _ => self.resolve_type(scope, written),
        };
        if ty.class().is_none() && !ty.is_error() {
            self.error(scope, written.span, format!("`{}` is not a class or an interface", self.show(ty)));
        }
        ty.class()
    }

    /// The raw type of a dotted name.
    fn resolve_path(&self, scope: Scope, mut path: impl Iterator<Item = Identifier>) -> Type {
        let Some(mut last) = path.next() else { return Type::Error };
        let mut prefix = self.first_prefix(scope, last);
        for next in path {
            (prefix, last) = (self.next_prefix(scope, prefix, next), next);
        }
        self.expect_type(scope, prefix, last)
    }

    /// `outer` is the type of the `outer` in `outer.new Inner()`. A diamond gives the class's own parameters.
    pub(in crate::semantics) fn resolve_named(
        &self,
        scope: Scope,
        segments: &[TypeSegment],
        outer: Option<Type>,
    ) -> Type {
        let mut prefix = outer.map(Prefix::Type);
        for (index, segment) in segments.iter().enumerate() {
            let next = match prefix {
                None => self.first_prefix(scope, segment.name),
                Some(prefix) => self.next_prefix(scope, prefix, segment.name),
            };
            prefix = Some(match next {
                Prefix::Package(_) if segment.arguments.is_none() && index + 1 < segments.len() => next,
                _ => Prefix::Type(self.apply(scope, prefix, self.expect_type(scope, next, segment.name), segment)),
            });
        }
        if let Some(Prefix::Type(ty)) = prefix { ty } else { Type::Error }
    }

    pub(in crate::semantics) fn first_prefix(&self, scope: Scope, name: Identifier) -> Prefix {
        self.find_type(scope, name).map_or(Prefix::Package(name.name), Prefix::Type)
    }

    pub(in crate::semantics) fn next_prefix(&self, scope: Scope, prefix: Prefix, name: Identifier) -> Prefix {
        let class = match prefix {
            Prefix::Package(package) => match self.class_in_package(package, name.name) {
                Some(class) => class,
                None => return Prefix::Package(qualify(package, name.name)),
            },
            Prefix::Type(Type::Error) => return prefix,
            Prefix::Type(ty) => match ty.class().and_then(|class| self.member_class(class, name.name)) {
                Some(class) => class,
                None => {
                    self.report_missing_member(scope, name.span, ty, "class", name.name, &name.name);
                    return Prefix::Type(Type::Error);
                }
            },
        };
        self.check_class_access(scope, name.span, class);
        if !self.unit(scope).is_trusted {
            self.refuse_preview_class(scope, name.span, class);
        }
        Prefix::Type(Type::of(class))
    }

    /// `last` is the last identifier of the name that gave `prefix`.
    pub(in crate::semantics) fn expect_type(&self, scope: Scope, prefix: Prefix, last: Identifier) -> Type {
        match prefix {
            Prefix::Type(ty) => ty,
            Prefix::Package(name) => {
                let package = name.rsplit_once('/').map_or(name!(""), |(package, _)| package.into());
                self.report_missing_class(scope, package, last);
                Type::Error
            }
        }
    }

    /// The type variable or raw class type that a simple name means.
    fn find_type(&self, scope: Scope, name: Identifier) -> Option<Type> {
        for (entry, reach) in self.entries(scope, None) {
            match entry {
                Entry::LocalClass(declared, class) if declared == name.name => return Some(Type::of(class)),
                Entry::TypeVariable(declared, _) if declared == name.name && reach == Reach::Static => {
                    let message = format!("type variable `{declared}` cannot be used in a static context");
                    self.error_with_hint(
                        scope,
                        name.span,
                        message,
                        "give the static method or class a type parameter of its own",
                    );
                    return Some(Type::Error);
                }
                Entry::TypeVariable(declared, variable) if declared == name.name => {
                    return Some(Type::Variable(variable));
                }
                Entry::Members(class) => {
                    if let Some(member) =
                        self.member_class(class, name.name).filter(|&member| self.inherits_class(class, member))
                    {
                        self.check_unambiguous(scope, class, member, name);
                        return Some(Type::of(member));
                    }
                }
                _ => {}
            }
        }
        self.find_global_class(scope, name).map(Type::of)
    }

    /// Reports it if `class` inherits a second member class of the same name.
    fn check_unambiguous(&self, scope: Scope, class: ClassId, member: ClassId, name: Identifier) {
        let Some(owner) = self.class(member).outer.filter(|&owner| owner != class && self.open_headers.get() == 0)
        else {
            return;
        };
        let unrelated = self
            .ancestors(class)
            .iter()
            .filter(|&&other| !self.is_subclass(owner, other) && !self.is_subclass(other, owner));
        let mut rivals = unrelated.filter_map(|&other| self.member_class(other, name.name));
        if let Some(rival) = rivals.find(|&rival| {
            rival != member
                && self.inherits_class(class, rival)
                && self.class(rival).outer.is_some_and(|other| !self.is_subclass(owner, other))
        }) {
            let (one, other) = (self.show_qualified(member), self.show_qualified(rival));
            self.error(scope, name.span, format!("`{}` is ambiguous: it could be `{one}` or `{other}`", name.name));
        }
    }

    /// Gives the raw type `ty` the arguments of `segment`, and those of its enclosing type.
    fn apply(&self, scope: Scope, prefix: Option<Prefix>, ty: Type, segment: &TypeSegment) -> Type {
        let span = segment.name.span;
        let written = segment.arguments.as_deref();
        let mut own: Vec<Type> =
            written.into_iter().flatten().map(|argument| self.resolve_type_argument(scope, argument)).collect();
        let class = match ty {
            Type::Class(class, _) if !own.iter().any(|argument| argument.any(&mut Type::is_error)) => class,
            Type::Variable(_) if written.is_none() => return ty,
            Type::Variable(_) => {
                return self.type_error(
                    scope,
                    span,
                    format!("type variable `{}` takes no type arguments", self.show(ty)),
                );
            }
            _ => return Type::Error,
        };
        let is_trusted = self.unit(scope).is_trusted;
        let is_diamond = written.is_some_and(<[_]>::is_empty);
        if !self.class_name(class).contains('$') && !is_diamond && (is_trusted || written.is_none()) {
            return Type::generic(class, &own);
        }
        let parameters = self.type_parameters(class);
        if is_diamond {
            own = parameters.iter().map(|&parameter| Type::Variable(parameter)).collect();
        }
        let name = || self.show_class(class);
        match written {
            None if !parameters.is_empty() => return ty,
            Some(_) if parameters.is_empty() => {
                return self.type_error(scope, span, format!("`{}` takes no type arguments", name()));
            }
            Some(_) if parameters.len() != own.len() => {
                let message = format!(
                    "`{}` takes {}, not {}",
                    name(),
                    crate::semantics::show::count(parameters.len(), "type argument"),
                    own.len()
                );
                return self.type_error(scope, span, message);
            }
            _ => {}
        }
        let Some(outer) = self.enclosing_arguments(scope, prefix, class) else {
            if is_diamond && prefix.is_some() {
                return self.type_error(scope, span, format!("`{}` takes no `<>` in a raw enclosing type", name()));
            }
            return ty;
        };
        let applied = Type::generic(class, &[outer, &own].concat());
        if let Some(written) = written.filter(|_| !is_trusted && !is_diamond) {
            let spans = written.iter().map(|argument| argument.span).collect();
            self.bounds_checks.borrow_mut().push(BoundsCheck { scope, ty: applied, spans });
        }
        applied
    }

    /// What `C<>` stands for here: the enclosing type's arguments, then the class's own parameters.
    pub(in crate::semantics) fn diamond_type(&self, scope: Scope, class: ClassId) -> Type {
        let generic = self.this_type(class);
        let own = self.split_arguments(class, generic.arguments()).1;
        self.enclosing_arguments(scope, None, class)
            .map_or(generic, |outer| Type::generic(class, &[outer, own].concat()))
    }

    /// The type arguments that an inner class takes from its enclosing type. `None` if that is raw.
    fn enclosing_arguments(&self, scope: Scope, prefix: Option<Prefix>, class: ClassId) -> Option<&'static [Type]> {
        let Some(outer) = self.class(class).inner_member_of().filter(|&outer| self.is_generic(outer)) else {
            return Some(&[]);
        };
        let enclosing = match prefix {
            Some(Prefix::Type(qualifier)) => self.as_super(qualifier, outer),
            _ => self.enclosing_classes(scope).find_map(|(around, _)| self.as_super(self.this_type(around), outer)),
        };
        enclosing.map(Type::arguments).filter(|arguments| !arguments.is_empty())
    }

    /// Checks the type arguments that have been resolved since the last call (JLS 4.5).
    pub(in crate::semantics) fn check_bounds(&self) {
        for BoundsCheck { scope, ty, spans } in self.bounds_checks.take() {
            let Some(class) = ty.class() else { continue };
            let own = &ty.arguments()[ty.arguments().len() - spans.len()..];
            for ((&parameter, &argument), span) in self.type_parameters(class).iter().zip(own).zip(spans) {
                let declared = self.upper_bound(parameter);
                let bound = self.substitute_arguments(declared, ty);
                let fits = match argument {
                    _ if declared == Type::OBJECT || bound.is_wildcard() => true,
                    Type::Unbounded => true,
                    Type::Extends(upper) => self.is_castable(bound, *upper),
                    Type::Super(lower) => {
                        matches!(*lower, Type::Variable(_))
                            || self.is_subtype(self.erasure(*lower), self.erasure(bound))
                    }
                    _ => self.is_subtype(argument, bound),
                };
                if !fits {
                    let (argument, name, bound) =
                        (self.show(argument), self.variable(parameter).name, self.show(declared));
                    self.error(
                        scope,
                        span,
                        format!("type argument `{argument}` is not within the bound of `{name} extends {bound}`"),
                    );
                }
            }
        }
    }

    fn type_error(&self, scope: Scope, span: Span, message: String) -> Type {
        self.error(scope, span, message);
        Type::Error
    }
}

fn basic(primitive: Primitive) -> Basic {
    match primitive {
        Primitive::Boolean => Basic::Boolean,
        Primitive::Byte => Basic::Byte,
        Primitive::Short => Basic::Short,
        Primitive::Char => Basic::Char,
        Primitive::Int => Basic::Int,
        Primitive::Long => Basic::Long,
        Primitive::Float => Basic::Float,
        Primitive::Double => Basic::Double,
    }
}
