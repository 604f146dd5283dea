//! Calls of constructors: `new`, enum constants, `this(...)` and `super(...)` (JLS 8.8.7, 15.9).

use std::sync::Arc;

use super::calls::{Callee, Invocation};
use super::overloads::Search;
use super::{Poly, Typer, erroneous, node};
use crate::classfile::Flags;
use crate::name::name;
use crate::semantics::scope::{Entry, Reach, Scope};
use crate::semantics::tree::{
    Block, Construction, Expression, ExpressionKind, MethodBody, New, Statement, StatementKind,
};
use crate::semantics::{ClassId, LocalId, MethodId, Nesting, Signature, Type};
use crate::source::Span;
use crate::syntax::{self, ClassDeclaration, ClassKind, TypeKind};

pub(super) struct Creation {
    /// The enclosing instance for the class that is named.
    pub outer: Option<Expression>,
    /// An anonymous class's body, and where it stands.
    pub body: Option<(Arc<ClassDeclaration>, Scope)>,
}

impl<'s> Typer<'s> {
    pub(super) fn instance_creation(&mut self, written: &'s syntax::New, span: Span) -> Poly<'s> {
        let symbols = self.symbols;
        let outer = written.outer.as_ref().map(|outer| self.value(outer));
        let TypeKind::Named(segments) = &written.class.kind else { unreachable!("`new` names a class") };
        let ty = symbols.resolve_named(self.scope, segments, outer.as_ref().map(|outer| symbols.member_site(outer.ty)));
        let (arguments, type_arguments) =
            (self.arguments(&written.arguments), self.type_arguments(&written.type_arguments));
        let Some(class) = self.instantiable(ty, written.body.is_some(), span) else {
            return Poly::Typed(erroneous(span));
        };
        if outer.is_some() && symbols.class(class).inner_member_of().is_none() {
            return Poly::Typed(
                self.error(
                    span,
                    format!("`{}` is static, so it takes no enclosing instance", symbols.show_class(class)),
                ),
            );
        }
        let is_diamond = segments.last().is_some_and(|last| last.arguments.as_ref().is_some_and(Vec::is_empty));
        let search = Search {
            is_diamond,
            is_anonymous: written.body.is_some(),
            ..self.search(ty, name!("<init>"), &type_arguments, span)
        };
        let outer = outer.or_else(|| self.implicit_outer(class, false, span));
        self.construct(
            &search,
            Creation { outer, body: written.body.clone().map(|body| (body, self.scope)) },
            arguments,
        )
    }

    /// The class of `ty`, if `new` may name it. Reports why not.
    pub(super) fn instantiable(&self, ty: Type, has_body: bool, span: Span) -> Option<ClassId> {
        let symbols = self.symbols;
        let fault = match ty.class().map(|class| (class, symbols.class(class))) {
            _ if ty.is_error() => return None,
            None => "is not a class",
            Some((_, symbol)) if symbol.kind == ClassKind::Enum => "is an enum",
            Some((class, _))
                if symbols.split_arguments(class, ty.arguments()).1.iter().any(|argument| argument.is_wildcard()) =>
            {
                "has a wildcard"
            }
            Some((class, _)) if has_body => return symbols.check_extensible(self.scope, span, class).then_some(class),
            Some((_, symbol)) if symbol.is_interface() => "is an interface",
            Some((_, symbol)) if symbol.flags.has(Flags::ABSTRACT) => "is abstract",
            Some((class, _)) => return Some(class),
        };
        self.error(span, format!("`{}` {fault}, so it cannot be instantiated", self.show(ty)));
        None
    }

    /// The enclosing instance that `class` gets when the source gives none (JLS 15.9.2).
    pub(super) fn implicit_outer(&self, class: ClassId, is_superclass: bool, span: Span) -> Option<Expression> {
        let (symbols, symbol) = (self.symbols, self.symbols.class(class));
        let outer = symbol.outer.filter(|_| symbol.has_outer_instance)?;
        let is_member = symbol.nesting == Nesting::Member;
        let mut enclosing = symbols.enclosing_classes(self.scope).skip(is_superclass.into());
        Some(
            match enclosing.find(|&(around, _)| around == outer || (is_member && symbols.is_subclass(around, outer))) {
                Some((around, Reach::Instance)) => self.instance(around, span),
                _ => {
                    let (name, outer) = (symbols.show_class(class), symbols.show_class(outer));
                    let message = format!(
                        "inner class `{name}` needs an enclosing instance of `{outer}`, and there is none here"
                    );
                    self.error_with_hint(span, message, &format!("declare `{name}` `static`"))
                }
            },
        )
    }

    pub(super) fn construct(&mut self, search: &Search, creation: Creation, arguments: Vec<Poly<'s>>) -> Poly<'s> {
        match self.choose(search, &arguments) {
            Ok(choice) => {
                self.invoke(Invocation { callee: Callee::Constructor(creation), choice, arguments, span: search.span })
            }
            Err(rejection) => Poly::Typed(self.report_rejection(search, &arguments, rejection)),
        }
    }

    pub(super) fn enum_constant(&mut self, written: &'s syntax::EnumConstant) -> Expression {
        let arguments = self.arguments(&written.arguments);
        let search = self.search(Type::of(self.class), name!("<init>"), &[], written.name.span);
        let creation = self.construct(
            &search,
            Creation { outer: None, body: written.body.clone().map(|body| (body, self.scope)) },
            arguments,
        );
        self.complete_alone(creation)
    }

    /// A constructor's call of another. `None` is the implicit `super()`.
    pub(super) fn constructor_call(&mut self, written: Option<&'s syntax::ConstructorCall>, span: Span) -> Statement {
        let (symbols, is_super) = (self.symbols, written.is_none_or(|call| call.is_super));
        let site = if is_super {
            symbols.superclass(self.class).unwrap_or(Type::OBJECT)
        } else {
            symbols.this_type(self.class)
        };
        let statement = |construction| Statement { kind: StatementKind::ConstructorCall(Box::new(construction)), span };
        if let (Some(ClassId::ENUM), Some(&constructor)) =
            (site.class(), site.class().and_then(|class| symbols.methods_named(class, name!("<init>")).first()))
            && is_super
        {
            // The code generator passes the name and the ordinal.
            return statement(Construction { constructor, outer: None, arguments: Vec::new(), throws: Vec::new() });
        }
        let value = self.in_scope(symbols.extend(self.scope, Entry::Prologue), |this| {
            let class = site.class().unwrap_or(ClassId::OBJECT);
            let outer = match (written.and_then(|call| call.outer.as_ref()), symbols.class(class).inner_member_of()) {
                (Some(outer), Some(enclosing)) => Some(this.assigned(outer, Type::of(enclosing))),
                (Some(outer), None) => Some(this.error(outer.at, "the superclass takes no enclosing instance")),
                (None, _) => is_super.then(|| this.implicit_outer(class, true, span)).flatten(),
            };
            let arguments = this.arguments(written.map_or(&[], |call| &call.arguments));
            let type_arguments = this.type_arguments(written.map_or(&[], |call| &call.type_arguments));
            let search = Search { through: None, ..this.search(site, name!("<init>"), &type_arguments, span) };
            let call = this.construct(&search, Creation { outer, body: None }, arguments);
            this.complete_alone(call)
        });
        match value.kind {
            ExpressionKind::New(new) => statement(new.construction),
            _ => Statement { kind: StatementKind::Empty, span },
        }
    }

    /// With `<>`, a method that overrides nothing may be the result of a surprising inference (JLS 15.9.5).
    pub(super) fn check_diamond_body(&self, value: &Expression) {
        let symbols = self.symbols;
        let Some(class) = value.ty.class().filter(|&class| symbols.class(class).nesting == Nesting::Anonymous) else {
            return;
        };
        for &method in symbols.methods(class) {
            let symbol = symbols.method(method);
            let mut inherited =
                symbols.ancestors(class)[1..].iter().flat_map(|&ancestor| symbols.methods_named(ancestor, symbol.name));
            if !symbol.is_constructor()
                && !symbol.flags.has(Flags::PRIVATE)
                && !inherited.any(|&other| symbols.overrides(method, other, class))
            {
                let message = format!(
                    "`{}` overrides nothing, which an anonymous class with `<>` does not allow",
                    symbols.show_method(method)
                );
                self.error_with_hint(symbol.span, message, "make it `private`, or write the type arguments");
            }
        }
    }

    /// Builds the creation once its arguments are converted. `signature` gives the type that is created.
    pub(super) fn create(
        &mut self,
        creation: Creation,
        constructor: MethodId,
        signature: Signature,
        arguments: Vec<Expression>,
        span: Span,
    ) -> Expression {
        let (symbols, ty) = (self.symbols, signature.result);
        let mut construction = Construction { constructor, outer: creation.outer, arguments, throws: signature.throws };
        let Some((declaration, scope)) = creation.body else {
            return node(ExpressionKind::New(Box::new(New { construction, body: None })), ty, span);
        };
        if ty.class().is_none() {
            return erroneous(span);
        }
        let (class, _) = symbols.enter_local_class(&declaration, scope, self.method(), Some(ty));

        // The anonymous class's constructor passes on its parameters, after an enclosing instance that was written.
        let (written_outer, implicit_outer) = match construction.outer.take() {
            Some(this @ Expression { kind: ExpressionKind::This(_), .. }) => (None, Some(this)),
            other => (other, None),
        };
        let declared = symbols.signature(constructor).parameters.iter().copied();
        let types: Vec<Type> =
            written_outer.iter().map(|outer| outer.ty).chain(declared).map(|ty| symbols.erasure(ty)).collect();
        let parameters: Vec<LocalId> = types.iter().map(|&ty| self.synthetic_local(ty, span)).collect();
        let mut passed =
            parameters.iter().zip(&types).map(|(&local, &ty)| node(ExpressionKind::Local(local), ty, span));
        let outer = if written_outer.is_some() { passed.next() } else { implicit_outer };
        let call = Construction { constructor, outer, arguments: passed.collect(), throws: Vec::new() };
        let statements = vec![Statement { kind: StatementKind::ConstructorCall(Box::new(call)), span }];
        let own = Signature { throws: construction.throws.clone(), ..Signature::plain(types, Type::Void) };
        let method = symbols.enter_anonymous_members(class, own);

        let mut body = self.local_class_body(class);
        body.methods.insert(0, MethodBody { method, parameters, block: Block { statements, end: span } });
        construction.constructor = method;
        construction.arguments.splice(..0, written_outer);
        construction.outer = symbols.class(class).has_outer_instance.then(|| self.instance(self.class, span));
        node(ExpressionKind::New(Box::new(New { construction, body: Some(body) })), Type::of(class), span)
    }
}
