//! What names mean in expressions (JLS 6.5), `this` and `super` included.

use super::{Typer, erroneous, node};
use crate::classfile::Flags;
use crate::name::{Name, name};
use crate::semantics::declare::{Prefix, closest};
use crate::semantics::scope::{Entry, Reach};
use crate::semantics::tree::{Expression, ExpressionKind};
use crate::semantics::{ClassId, Type};
use crate::source::Span;
use crate::syntax::{self, ExpressionKind as Written, Identifier};

/// What a member is selected from.
pub(super) enum Qualifier {
    Type(Type),
    Value(Expression),
    /// `this` or an enclosing instance, and the supertype that it is seen as.
    Super(Expression, Type),
}

enum Meaning {
    /// Not yet read, so neither folded nor captured. The flag says whether it is a name that may be a constant.
    Variable(Expression, bool),
    /// With the last identifier of the name.
    Prefix(Prefix, Identifier),
}

impl Qualifier {
    pub fn ty(&self) -> Type {
        match self {
            Qualifier::Type(ty) | Qualifier::Super(_, ty) => *ty,
            Qualifier::Value(value) => value.ty,
        }
    }

    /// The type of the object, as access control asks for it.
    pub fn through(&self) -> Option<Type> {
        if let Qualifier::Super(..) = self { None } else { Some(self.ty()) }
    }

    /// Gives `access` the receiver of a member. For a static one, any expression here is only evaluated.
    pub fn apply(self, is_static: bool, access: impl FnOnce(Option<Expression>) -> Expression) -> Expression {
        match self {
            Qualifier::Value(receiver) | Qualifier::Super(receiver, _) if !is_static => access(Some(receiver)),
            Qualifier::Value(unused) if !matches!(unused.kind, ExpressionKind::This(_)) => {
                let value = access(None);
                let (ty, span) = (value.ty, value.span);
                node(ExpressionKind::Sequence(Box::new(unused), Box::new(value)), ty, span)
            }
            _ => access(None),
        }
    }
}

impl<'s> Typer<'s> {
    /// The value of a name or a field access.
    pub(super) fn named_value(&mut self, written: &'s syntax::Expression) -> Expression {
        let meaning = self.meaning(written, true);
        let (variable, is_name) = self.expect_variable(meaning);
        self.read(variable, is_name)
    }

    /// The operand of an assignment or an increment.
    pub(super) fn variable(&mut self, written: &'s syntax::Expression, is_read: bool) -> Expression {
        match &written.kind {
            Written::Parenthesized(inner) => self.variable(inner, is_read),
            Written::Index { array, index } => self.element(array, index, written.at),
            Written::Name(_) | Written::Select { .. } => {
                let meaning = self.meaning(written, is_read);
                match self.expect_variable(meaning).0 {
                    Expression { kind: ExpressionKind::Length(_), span, .. } => {
                        self.error(span, "cannot assign a value to an array's `length`")
                    }
                    variable => variable,
                }
            }
            _ => self.error(written.at, "only a variable can be assigned, and this is a value"),
        }
    }

    pub(super) fn qualifier(&mut self, written: &'s syntax::Expression) -> Qualifier {
        match self.qualifier_or_package(written) {
            Ok(qualifier) => qualifier,
            Err((package, last)) if package == last.name => Qualifier::Value(self.report_missing_variable(last)),
            Err((package, last)) => match package.split_once('/') {
                Some((first, _)) if !self.symbols.has_package(first.into()) => {
                    let span = Span::new(written.span.start as usize, written.span.start as usize + first.len());
                    Qualifier::Value(self.report_missing_variable(Identifier { name: first.into(), span }))
                }
                _ => Qualifier::Type(self.symbols.expect_type(self.scope, Prefix::Package(package), last)),
            },
        }
    }

    fn qualifier_or_package(&mut self, written: &'s syntax::Expression) -> Result<Qualifier, (Name, Identifier)> {
        match &written.kind {
            Written::Super(qualifier) => Ok(self.super_qualifier(qualifier.as_deref(), written.at)),
            Written::Name(_) | Written::Select { .. } => match self.meaning(written, true) {
                Meaning::Variable(variable, is_name) => Ok(Qualifier::Value(self.read(variable, is_name))),
                Meaning::Prefix(Prefix::Type(ty), _) => Ok(Qualifier::Type(ty)),
                Meaning::Prefix(Prefix::Package(package), last) => Err((package, last)),
            },
            _ => Ok(Qualifier::Value(self.value(written))),
        }
    }

    fn meaning(&mut self, written: &'s syntax::Expression, is_read: bool) -> Meaning {
        let (symbols, scope) = (self.symbols, self.scope);
        let (target, name) = match &written.kind {
            &Written::Name(name) => {
                let name = Identifier { name, span: written.at };
                return match self.find_variable(name, is_read) {
                    Some(variable) => Meaning::Variable(variable, true),
                    None => Meaning::Prefix(symbols.first_prefix(scope, name), name),
                };
            }
            Written::Select { target, name } => (target, *name),
            _ => unreachable!("only a name has a meaning"),
        };
        if let Written::This(class) = &target.kind
            && !is_read
            && let Some(field) =
                symbols.field_named(self.class, name.name).filter(|&field| self.may_assign_early(field))
            && class.as_ref().is_none_or(|class| symbols.resolve_class(scope, class) == Some(self.class))
        {
            let this = self.instance(self.class, target.at);
            let (site, is_simple) = (this.ty, class.is_none());
            return Meaning::Variable(
                self.field_access(Qualifier::Value(this), site, self.class, field, is_simple, name.span),
                false,
            );
        }
        let qualifier = match self.qualifier_or_package(target) {
            Ok(qualifier) => qualifier,
            Err((package, _)) => {
                return Meaning::Prefix(symbols.next_prefix(scope, Prefix::Package(package), name), name);
            }
        };
        let (site, span) = (symbols.member_site(qualifier.ty()), name.span);
        let field =
            symbols.site_classes(site).into_iter().find_map(|class| Some((class, self.find_field(class, name)?)));
        let is_type = matches!(qualifier, Qualifier::Type(_));
        let variable = match (field, qualifier) {
            _ if !self.has_members(site, span) => erroneous(span),
            (Some((class, field)), qualifier) => {
                self.select_field(qualifier, site, class, field, matches!(target.kind, Written::This(None)), span)
            }
            (None, Qualifier::Value(array)) if site.component().is_some() && name.name == name!("length") => {
                node(ExpressionKind::Length(Box::new(array)), Type::INT, span)
            }
            (None, Qualifier::Type(Type::Class(class, _))) if symbols.member_class(class, name.name).is_some() => {
                return Meaning::Prefix(symbols.next_prefix(scope, Prefix::Type(site), name), name);
            }
            (None, _) => {
                symbols.report_missing_member(scope, span, site, "field", name.name, &name.name);
                erroneous(span)
            }
        };
        Meaning::Variable(variable, is_type)
    }

    /// Reports a type that has no members, unless it is an error already.
    pub(super) fn has_members(&self, site: Type, span: Span) -> bool {
        if site.is_primitive() || site == Type::Null {
            self.error(span, format!("`{}` has no fields or methods", self.show(site)));
        }
        site.is_reference() && site != Type::Null
    }

    fn expect_variable(&self, meaning: Meaning) -> (Expression, bool) {
        let reported = match meaning {
            Meaning::Variable(variable, is_name) => return (variable, is_name),
            Meaning::Prefix(Prefix::Type(Type::Error), last) => erroneous(last.span),
            Meaning::Prefix(Prefix::Type(ty), last) => {
                self.error(last.span, format!("`{}` is a type, but a value is needed here", self.show(ty)))
            }
            Meaning::Prefix(Prefix::Package(name), last) => {
                let first = name.split('/').next().map_or(name, Name::new);
                if first != name && self.symbols.has_package(first) {
                    let (class, _) = name.rsplit_once('/').unwrap_or_default();
                    let (package, class) = class.rsplit_once('/').unwrap_or(("", class));
                    self.symbols.report_missing_class(
                        self.scope,
                        package.into(),
                        Identifier { name: class.into(), ..last },
                    );
                    erroneous(last.span)
                } else {
                    self.report_missing_variable(Identifier { name: first, ..last })
                }
            }
        };
        (reported, false)
    }

    fn report_missing_variable(&self, name: Identifier) -> Expression {
        let symbols = self.symbols;
        let known =
            symbols.all_entries(self.scope).take_while(|_| !symbols.has_enough_errors()).flat_map(|(entry, _)| {
                match entry {
                    Entry::Variable(name, _) => vec![name],
                    Entry::Members(class) => {
                        symbols.fields(class).iter().map(|&field| symbols.field(field).name).collect()
                    }
                    _ => Vec::new(),
                }
            });
        let kind = if name.name.starts_with(char::is_uppercase) { "class or variable" } else { "variable" };
        symbols.report_missing_name(self.scope, name, kind, closest(name.name, known));
        erroneous(name.span)
    }

    fn read(&self, variable: Expression, is_name: bool) -> Expression {
        let constant = match &variable.kind {
            ExpressionKind::Local(local) => self.symbols.local(*local).constant.get(),
            ExpressionKind::Field(access) if is_name => self.symbols.field_constant(access.field),
            _ => None,
        };
        match (constant, variable.kind) {
            (Some(constant), _) => node(ExpressionKind::Constant(constant.clone()), variable.ty, variable.span),
            (None, kind @ ExpressionKind::Field(_)) => self.generic_result(node(kind, variable.ty, variable.span)),
            (None, kind) => node(kind, self.symbols.capture(variable.ty), variable.span),
        }
    }

    fn find_variable(&self, name: Identifier, is_read: bool) -> Option<Expression> {
        let (symbols, span) = (self.symbols, name.span);
        let mut not_inherited = None;
        for (entry, reach) in symbols.entries(self.scope, Some(name.name)) {
            match entry {
                Entry::Variable(declared, local) if declared == name.name => {
                    let symbol = symbols.local(local);
                    if reach == Reach::Static && symbol.constant.get().is_none() {
                        return Some(self.report_unreachable(reach, &format!("variable `{declared}`"), span));
                    }
                    return Some(node(ExpressionKind::Local(local), symbol.ty, span));
                }
                Entry::Members(class) => {
                    match self.find_field(class, name).map(|field| (field, symbols.field(field))) {
                        Some((field, symbol)) if symbols.inherits(class, symbol.owner, symbol.flags) => {
                            if reach != Reach::Instance
                                && !symbol.flags.has(Flags::STATIC)
                                && (is_read || !self.may_assign_early(field))
                            {
                                return Some(self.report_unreachable(reach, &format!("field `{}`", name.name), span));
                            }
                            if is_read {
                                self.check_forward_reference(field, span);
                            }
                            let this = self.instance(class, span);
                            return Some(self.field_access(
                                Qualifier::Value(this),
                                symbols.this_type(class),
                                class,
                                field,
                                true,
                                span,
                            ));
                        }
                        other => not_inherited = not_inherited.or(other),
                    }
                }
                _ => {}
            }
        }
        let imported = [false, true].into_iter().find_map(|on_demand| self.imported_field(name, on_demand));
        imported.or_else(|| not_inherited.map(|(field, _)| self.report_inaccessible_field(field, span)))
    }

    pub(super) fn report_unreachable(&self, reach: Reach, what: &str, span: Span) -> Expression {
        match reach {
            Reach::Prologue => {
                self.error(span, format!("{what} cannot be used before the superclass's constructor has been called"))
            }
            _ => self.error_with_hint(
                span,
                format!("non-static {what} cannot be used in a static context"),
                "use it through an instance, or make it `static`",
            ),
        }
    }

    pub(super) fn instance(&self, class: ClassId, span: Span) -> Expression {
        node(ExpressionKind::This(class), self.symbols.this_type(class), span)
    }

    /// `this` or `Outer.this`.
    pub(super) fn this(&self, qualifier: Option<&syntax::Type>, span: Span) -> Expression {
        let class = qualifier.map_or(Some(self.class), |written| self.symbols.resolve_class(self.scope, written));
        class.map_or(erroneous(span), |class| self.enclosing_instance(class, "this", span))
    }

    pub(super) fn enclosing_instance(&self, class: ClassId, word: &str, span: Span) -> Expression {
        match self.symbols.enclosing_classes(self.scope).find(|&(around, _)| around == class) {
            Some((_, Reach::Instance)) => self.instance(class, span),
            Some((_, Reach::Static)) => self.error(span, format!("there is no `{word}` in a static context")),
            Some((_, reach)) => self.report_unreachable(reach, &format!("`{word}`"), span),
            None => self.error(span, format!("`{}` is not an enclosing class", self.symbols.show_class(class))),
        }
    }

    /// `super`, `Outer.super` or `Interface.super`.
    fn super_qualifier(&self, qualifier: Option<&syntax::Type>, span: Span) -> Qualifier {
        let symbols = self.symbols;
        let Some(class) = qualifier.map_or(Some(self.class), |written| symbols.resolve_class(self.scope, written))
        else {
            return Qualifier::Type(Type::Error);
        };
        let (class, parent) = match symbols.class(class).is_interface() {
            true => (
                self.class,
                symbols.interfaces(self.class).iter().copied().find(|parent| parent.class() == Some(class)),
            ),
            false => (class, symbols.superclass(class)),
        };
        match (self.enclosing_instance(class, "super", span), parent) {
            (this, _) if this.ty.is_error() => Qualifier::Value(this),
            (_, Some(parent))
                if symbols
                    .supertypes(class)
                    .iter()
                    .any(|&other| other != parent && parent != Type::OBJECT && symbols.is_subtype(other, parent)) =>
            {
                Qualifier::Value(self.error(
                    span,
                    format!("another supertype extends `{}`, so `super` cannot name it", self.show(parent)),
                ))
            }
            (this, Some(parent)) => Qualifier::Super(this, parent),
            (_, None) => {
                Qualifier::Value(self.error(span, "`super` here must be the superclass or a direct superinterface"))
            }
        }
    }
}
