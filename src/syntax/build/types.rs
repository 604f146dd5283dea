//! Actions that make types.

use super::Builder;
use crate::source::Span;
use crate::syntax::lexer::{Kind, Token};
use crate::syntax::tree::*;

/// The class file's limit (JVMS 4.3.2).
const MAX_DIMENSIONS: usize = 255;

impl Builder<'_> {
    pub fn named_type(&mut self, name: Box<Expression>) -> Type {
        let span = name.span;
        let segments = self.path(*name).into_iter().map(|name| TypeSegment { name, arguments: None });
        Type { kind: TypeKind::Named(segments.collect()), span }
    }

    /// The identifiers of a dotted name.
    pub(super) fn path(&mut self, mut name: Expression) -> Vec<Identifier> {
        let mut path = Vec::with_capacity(name.height as usize);
        while let ExpressionKind::Select { target, name: last } = name.kind {
            path.push(last);
            name = *target;
        }
        match name.kind {
            ExpressionKind::Name(first) => path.push(Identifier { name: first, span: name.span }),
            _ => self.error(name.at, "a type is expected here"),
        }
        path.reverse();
        path
    }

    pub fn array_type(&mut self, element: Type, brackets: Token) -> Type {
        let span = element.span.to(brackets.span);
        Type { span, ..self.with_dimensions(element, 1) }
    }

    pub(super) fn with_dimensions(&mut self, element: Type, count: usize) -> Type {
        let levels = std::iter::successors(Some(&element), |ty| match &ty.kind {
            TypeKind::Array(inner) => Some(inner),
            _ => None,
        });
        if levels.count() - 1 + count > MAX_DIMENSIONS {
            self.error(element.span, format!("an array type has at most {MAX_DIMENSIONS} dimensions"));
            return element;
        }
        (0..count).fold(element, |ty, _| Type { span: ty.span, kind: TypeKind::Array(Box::new(ty)) })
    }

    pub fn diamond(&mut self, class: Type, diamond: Token) -> Type {
        if matches!(&class.kind, TypeKind::Named(path) if path.last().is_some_and(|last| last.arguments.is_some())) {
            self.error(diamond.span, "'(' expected");
        }
        parameterized(class, (Vec::new(), diamond.span))
    }

    pub fn type_parameter(&mut self, name: Identifier, bounds: Vec<Type>) -> TypeParameter {
        self.check_type_name(name);
        TypeParameter { name, bounds: bounds.into() }
    }

    pub(super) fn check_type_name(&mut self, name: Identifier) {
        if matches!(name.name.as_str(), "var" | "yield" | "record" | "sealed" | "permits") {
            self.error(name.span, format!("`{}` cannot be the name of a type", name.name));
        }
    }

    /// The type of a local variable, which may be `var`.
    pub(super) fn local_type(&mut self, ty: Type, name: Identifier, dimensions: usize) -> Type {
        let ty = self.with_dimensions(ty, dimensions);
        match (is_var(&ty), &ty.kind) {
            (true, TypeKind::Array(_)) => self.error(name.span, "'var' is not allowed as an element type of an array"),
            (true, _) => return Type { kind: TypeKind::Var, span: ty.span },
            (false, _) => {}
        }
        ty
    }

    pub(super) fn refuse_var(&mut self, ty: &Type) {
        if is_var(ty) {
            self.report(ty.span, "'var' is not allowed here", Some("only a local variable's type is inferred"));
        }
    }
}

/// Whether this is `var`, or an array of it.
pub(super) fn is_var(ty: &Type) -> bool {
    match &ty.kind {
        TypeKind::Named(path) => matches!(&path[..], [TypeSegment { name, arguments: None }] if name.name == "var"),
        TypeKind::Array(element) => is_var(element),
        _ => false,
    }
}

/// A primitive type, or `void`.
pub fn primitive(token: Token) -> Type {
    let kind =
        if let Kind::Primitive(primitive) = token.kind { TypeKind::Primitive(primitive) } else { TypeKind::Void };
    Type { kind, span: token.span }
}

pub fn parameterized(mut class: Type, (arguments, span): (Vec<Type>, Span)) -> Type {
    if let TypeKind::Named(path) = &mut class.kind
        && let Some(last) = path.last_mut()
    {
        last.arguments = Some(arguments);
    }
    class.span = class.span.to(span);
    class
}

pub fn member_type(mut outer: Type, name: Identifier) -> Type {
    if let TypeKind::Named(path) = &mut outer.kind {
        path.push(TypeSegment { name, arguments: None });
    }
    outer.span = outer.span.to(name.span);
    outer
}

pub fn wildcard(mark: Token, bound: WildcardBound) -> Type {
    let span = match &bound {
        WildcardBound::None => mark.span,
        WildcardBound::Extends(ty) | WildcardBound::Super(ty) => mark.span.to(ty.span),
    };
    Type { kind: TypeKind::Wildcard(bound), span }
}
