//! Conversions (JLS 5), and the casts that erasure calls for.

use super::{Typer, erroneous, node};
use crate::classfile::Basic;
use crate::semantics::Type;
use crate::semantics::fold::{fits, fold};
use crate::semantics::tree::{Conversion, Expression, ExpressionKind};
use crate::source::Span;

fn convert(conversion: Conversion, operand: Expression, ty: Type) -> Expression {
    let span = operand.span;
    fold(node(ExpressionKind::Convert(conversion, Box::new(operand)), ty, span))
}

impl Typer<'_> {
    /// Whether it is an `int` constant that assignment may narrow to `target` (JLS 5.2).
    pub(super) fn narrows(&self, value: &Expression, target: Type) -> bool {
        let is_small = matches!(value.ty, Type::INT | Type::CHAR | Type::SHORT | Type::BYTE);
        let narrow = self
            .symbols
            .unboxed(target)
            .filter(|&basic| is_small && basic != Basic::Int && !matches!(target, Type::Variable(_)));
        value.constant().zip(narrow).is_some_and(|(constant, narrow)| fits(constant, narrow))
    }

    /// Assignment conversion.
    pub(super) fn assign(&self, value: Expression, target: Type) -> Expression {
        if self.symbols.is_convertible(value.ty, target) || self.narrows(&value, target) {
            return self.coerce(value, target);
        }
        self.report_incompatible(value.span, value.ty, target)
    }

    pub(super) fn report_incompatible(&self, span: Span, from: Type, to: Type) -> Expression {
        let (found, wanted) = (self.show(from), self.show(to));
        if from.is_primitive() && to.is_primitive() && self.symbols.is_castable(from, to) {
            let message = format!("incompatible types: possible lossy conversion from `{found}` to `{wanted}`");
            return self.error_with_hint(span, message, &format!("cast it with `({wanted})`"));
        }
        let message = format!("incompatible types: `{found}` cannot be converted to `{wanted}`");
        match (from, to) {
            (Type::Void, _) => self.error_with_hint(span, message, "this method returns nothing"),
            (Type::STRING, Type::INT) => self.error_with_hint(span, message, "parse it with `Integer.parseInt`"),
            (Type::STRING, Type::CHAR) => self.error_with_hint(span, message, "a `char` is written in single quotes"),
            (Type::Primitive(_), Type::STRING) => {
                self.error_with_hint(span, message, "convert it with `String.valueOf`")
            }
            (Type::INT, Type::BOOLEAN) => self.error_with_hint(span, message, "compare it, with `==` or `!=`"),
            _ if to.is_reference() && self.symbols.is_subtype(to, from) => {
                self.error_with_hint(span, message, &format!("cast it with `({wanted})`"))
            }
            _ => self.error(span, message),
        }
    }

    /// Writes out a conversion that is known to be allowed, in any context.
    pub(super) fn coerce(&self, value: Expression, target: Type) -> Expression {
        match (value.ty, target) {
            (Type::Error | Type::Void, _) | (_, Type::Error | Type::Void) => erroneous(value.span),
            (from, to) if from == to && from.is_primitive() => value,
            (Type::Primitive(_), Type::Primitive(_)) => convert(Conversion::Primitive, value, target),
            (Type::Primitive(own), _) => {
                let primitive = Type::Primitive(self.symbols.unboxed(target).unwrap_or(own));
                convert(Conversion::Box, self.coerce(value, primitive), primitive.boxed())
            }
            (from, Type::Primitive(wanted)) => {
                let primitive = Type::Primitive(self.symbols.unboxed(from).unwrap_or(wanted));
                self.coerce(convert(Conversion::Unbox, self.conform(value, primitive.boxed()), primitive), target)
            }
            _ => self.conform(self.without_check(value, target), target),
        }
    }

    /// Casts a reference if the JVM does not already know it to have the erasure of `target`.
    pub(super) fn conform(&self, value: Expression, target: Type) -> Expression {
        if self.erases_to_subtype(value.ty, target) {
            value
        } else {
            convert(Conversion::Check, value, self.symbols.erasure(target))
        }
    }

    fn erases_to_subtype(&self, sub: Type, sup: Type) -> bool {
        sub == sup || self.symbols.is_subtype(self.symbols.erasure(sub), self.symbols.erasure(sup))
    }

    /// Captures the type of a call's result, a field or an iterator's element, and casts it if it is generic.
    pub(super) fn generic_result(&self, mut value: Expression) -> Expression {
        value.ty = self.symbols.capture(value.ty);
        let ty = value.ty;
        if self.erases_to_subtype(self.declared_type(&value), ty) {
            value
        } else {
            convert(Conversion::Check, value, ty)
        }
    }

    /// What the JVM knows of a value.
    pub(super) fn declared_type(&self, value: &Expression) -> Type {
        match &value.kind {
            ExpressionKind::Call(call) => self.symbols.signature(call.method).result,
            ExpressionKind::Field(access) => self.symbols.field_type(access.field),
            ExpressionKind::Update { target, postfix: true, .. } => self.declared_type(target),
            ExpressionKind::Operand => Type::OBJECT,
            _ => value.ty,
        }
    }

    /// Undoes [`Typer::generic_result`] if the declared type will do, as javac does: a polluted heap behaves alike.
    fn without_check(&self, value: Expression, target: Type) -> Expression {
        match value.kind {
            ExpressionKind::Convert(Conversion::Check, operand)
                if operand.ty == value.ty && self.erases_to_subtype(self.declared_type(&operand), target) =>
            {
                Expression { ty: self.symbols.erasure(self.declared_type(&operand)), ..*operand }
            }
            _ => value,
        }
    }

    /// An expression whose value is not used.
    pub(super) fn discard(&self, mut value: Expression) -> Expression {
        self.settle_polymorphic_result(&mut value, Type::Void);
        self.without_check(value, Type::OBJECT)
    }

    /// Casting conversion.
    pub(super) fn cast(&self, value: Expression, target: Type) -> Expression {
        if !self.symbols.is_castable(value.ty, target) {
            let message =
                format!("incompatible types: `{}` cannot be cast to `{}`", self.show(value.ty), self.show(target));
            return self.error(value.span, message);
        }
        if !target.is_reference() {
            return self.coerce(value, target);
        }
        let mut value = value;
        for part in target.conjuncts().into_iter().rev() {
            value = self.coerce(value, part);
        }
        convert(Conversion::Retype, value, self.symbols.capture(target))
    }

    /// The numeric type that a value is, or unboxes to.
    pub(super) fn numeric(&self, ty: Type) -> Option<Basic> {
        self.symbols.unboxed(ty).filter(|&basic| basic != Basic::Boolean)
    }

    /// The type of a conditional or switch expression that has no target (JLS 15.25, 15.28.1).
    pub(super) fn common_type(&self, values: &[Expression]) -> Type {
        if values.iter().all(|value| value.ty == values[0].ty) {
            return values[0].ty;
        }
        if let Some(unboxed) = values.iter().map(|value| self.symbols.unboxed(value.ty)).collect::<Option<Vec<Basic>>>()
        {
            let holds_all = |&wide: &Basic| {
                let holds = |(value, own): (&Expression, &Basic)| {
                    own.widens_to(wide) || (value.ty == Type::INT && self.narrows(value, Type::Primitive(wide)))
                };
                values.iter().zip(&unboxed).all(holds)
            };
            if let Some(narrowest) = unboxed.iter().copied().chain([Basic::Int]).filter(holds_all).min() {
                return Type::Primitive(narrowest);
            }
        }
        self.symbols
            .capture(self.symbols.least_upper_bound(&values.iter().map(|value| value.ty.boxed()).collect::<Vec<_>>()))
    }
}
