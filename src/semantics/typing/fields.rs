//! Finds fields, and checks that they may be used (JLS 8.3, 15.11).

use super::names::Qualifier;
use super::{Frame, Owner, Typer, erroneous, node};
use crate::classfile::Flags;
use crate::semantics::scope::Reach;
use crate::semantics::tree::{Expression, ExpressionKind, FieldAccess};
use crate::semantics::{ClassId, FieldId, FieldOrigin, Type};
use crate::source::Span;
use crate::syntax::{ClassKind, Identifier};

impl Typer<'_> {
    pub(super) fn imported_field(&self, name: Identifier, on_demand: bool) -> Option<Expression> {
        let symbols = self.symbols;
        let mut fields = symbols.static_imports(self.scope, name.name, on_demand).into_iter().filter_map(|class| {
            let field = self.find_field(class, name)?;
            let symbol = symbols.field(field);
            (symbol.flags.has(Flags::STATIC) && symbols.is_accessible(self.class, symbol.owner, symbol.flags, None))
                .then_some((class, field))
        });
        let (class, field) = fields.next()?;
        if let Some((_, other)) = fields.find(|&(_, other)| other != field) {
            self.report_ambiguous(name, field, other);
        }
        Some(self.field_access(Qualifier::Type(Type::of(class)), Type::of(class), class, field, true, name.span))
    }

    fn report_ambiguous(&self, name: Identifier, one: FieldId, other: FieldId) {
        let [one, other] = [one, other].map(|field| self.symbols.show_class(self.symbols.field(field).owner));
        self.error(name.span, format!("`{}` is ambiguous: both `{one}` and `{other}` have such a field", name.name));
    }

    /// A field that `class` declares or inherits, or else one of a superclass that it does not inherit.
    pub(super) fn find_field(&self, class: ClassId, name: Identifier) -> Option<FieldId> {
        let symbols = self.symbols;
        if let Some(own) = symbols.field_named(class, name.name) {
            return Some(own);
        }
        let mut all = symbols.ancestors(class).iter().filter_map(|&ancestor| symbols.field_named(ancestor, name.name));
        let nearest = all.next()?;
        let owner = |field| symbols.field(field).owner;
        let is_inherited = |field| symbols.inherits(class, owner(field), symbols.field(field).flags);
        match all.find(|&other| is_inherited(other) && !symbols.is_subclass(owner(nearest), owner(other))) {
            Some(other) if !is_inherited(nearest) || symbols.is_subclass(owner(other), owner(nearest)) => {
                return Some(other);
            }
            Some(other) => self.report_ambiguous(name, nearest, other),
            None => {}
        }
        Some(nearest)
    }

    /// `class` is the part of `site` that has the field.
    pub(super) fn select_field(
        &self,
        qualifier: Qualifier,
        site: Type,
        class: ClassId,
        field: FieldId,
        is_simple: bool,
        span: Span,
    ) -> Expression {
        let symbol = self.symbols.field(field);
        if !self.is_accessible_member(class, symbol.owner, symbol.flags, qualifier.through()) {
            self.report_inaccessible_field(field, span)
        } else if matches!(qualifier, Qualifier::Type(_)) && !symbol.flags.has(Flags::STATIC) {
            self.report_unreachable(Reach::Static, &format!("field `{}`", symbol.name), span)
        } else {
            self.field_access(qualifier, site, class, field, is_simple, span)
        }
    }

    /// Whether this code may use a member of `owner` as a member of `class`.
    pub(super) fn is_accessible_member(
        &self,
        class: ClassId,
        owner: ClassId,
        flags: Flags,
        through: Option<Type>,
    ) -> bool {
        self.symbols.inherits(class, owner, flags) && self.symbols.is_accessible(self.class, owner, flags, through)
    }

    pub(super) fn field_access(
        &self,
        qualifier: Qualifier,
        site: Type,
        class: ClassId,
        field: FieldId,
        is_simple: bool,
        span: Span,
    ) -> Expression {
        self.check_enum_initialisation(field, span);
        qualifier.apply(self.symbols.field(field).flags.has(Flags::STATIC), |receiver| {
            let receiver = receiver.map(|receiver| self.conform(receiver, Type::of(class)));
            let access = FieldAccess { field, site: class, receiver, is_simple };
            node(ExpressionKind::Field(Box::new(access)), self.symbols.member_field_type(site, field), span)
        })
    }

    pub(super) fn report_inaccessible_field(&self, field: FieldId, span: Span) -> Expression {
        let symbol = self.symbols.field(field);
        self.symbols.report_inaccessible(
            self.scope,
            span,
            &format!("field `{}`", symbol.name),
            symbol.owner,
            symbol.flags,
        );
        erroneous(span)
    }

    /// Whether the code is in a static or an instance initialiser, if in either.
    fn initialiser_is_static(&self) -> Option<bool> {
        match self.owner {
            Owner::Field(field) => Some(self.symbols.field(field).flags.has(Flags::STATIC)),
            Owner::Block { is_static } => Some(is_static),
            Owner::Method(_) | Owner::Annotation => None,
        }
    }

    /// Whether the code is a constructor's prologue, and may give this field its value (JLS 6.5.6.1).
    pub(super) fn may_assign_early(&self, field: FieldId) -> bool {
        let symbol = self.symbols.field(field);
        symbol.owner == self.class
            && !symbol.flags.has(Flags::STATIC)
            && self.method().is_some_and(|method| self.symbols.method(method).is_constructor())
            && matches!(&symbol.origin, FieldOrigin::Declared(variable) if variable.initializer.is_none())
            && !self.frames.iter().any(|frame| matches!(frame, Frame::Lambda(_)))
            && self.is_in_prologue()
    }

    /// JLS 8.3.3.
    pub(super) fn check_forward_reference(&self, field: FieldId, span: Span) {
        let symbol = self.symbols.field(field);
        if symbol.owner != self.class || self.initialiser_is_static() != Some(symbol.flags.has(Flags::STATIC)) {
            return;
        }
        if matches!(self.owner, Owner::Field(own) if own == field) {
            self.error(span, format!("field `{}` is used in its own initializer", symbol.name));
        } else if span.start < symbol.span.start {
            self.error_with_hint(
                span,
                format!("field `{}` is used before it is declared", symbol.name),
                "move its declaration up",
            );
        }
    }

    /// An enum's constants are created before its other static fields have values (JLS 8.9.2).
    fn check_enum_initialisation(&self, field: FieldId, span: Span) {
        let (symbols, symbol) = (self.symbols, self.symbols.field(field));
        if symbol.flags.has(Flags::STATIC)
            && symbols.class(symbol.owner).kind == ClassKind::Enum
            && symbols.is_subclass(self.class, symbol.owner)
            && (self.initialiser_is_static() == Some(false)
                || self.method().is_some_and(|method| symbols.method(method).is_constructor()))
            && symbols.field_constant(field).is_none()
        {
            self.error(
                span,
                format!("static field `{}` has no value yet while the enum's constants are created", symbol.name),
            );
        }
    }
}
