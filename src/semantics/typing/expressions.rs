//! Expressions (JLS 15): the dispatch on their form, and the forms that need little more.

use super::{Poly, Typer, erroneous, node};
use crate::classfile::{Basic, Constant};
use crate::semantics::tree::{Expression, ExpressionKind};
use crate::semantics::{ClassId, Type};
use crate::source::Span;
use crate::syntax::{self, BinaryOperator, ExpressionKind as Written, Literal, UnaryOperator};

impl<'s> Typer<'s> {
    /// An expression with no target. It may be a call of a `void` method.
    pub(super) fn expression(&mut self, written: &'s syntax::Expression) -> Expression {
        let poly = self.poly(written);
        self.complete_alone(poly)
    }

    /// An expression with no target, whose value is used.
    pub(super) fn value(&mut self, written: &'s syntax::Expression) -> Expression {
        let value = self.expression(written);
        self.non_void(value)
    }

    pub(super) fn non_void(&self, value: Expression) -> Expression {
        if value.ty == Type::Void {
            self.error(value.span, "this method is `void`: it has no value to use")
        } else {
            value
        }
    }

    /// An expression in an assignment context, or an array initializer.
    pub(super) fn assigned(&mut self, written: &'s syntax::Expression, target: Type) -> Expression {
        if let Written::ArrayInitializer(elements) = &written.kind {
            return self.array_of(elements, target, written.at);
        }
        let poly = self.poly(written);
        self.complete(poly, target, None)
    }

    /// Does all the typing that no target could change.
    pub(super) fn poly(&mut self, written: &'s syntax::Expression) -> Poly<'s> {
        let span = written.at;
        Poly::Typed(match &written.kind {
            Written::Parenthesized(inner) => return self.poly(inner),
            Written::Call(call) => return self.call(call, span),
            Written::New(new) => return self.instance_creation(new, span),
            Written::Conditional { condition, then, otherwise } => {
                return self.conditional(condition, [then, otherwise], span);
            }
            Written::Switch(switch) => return self.switch_expression(switch, span),
            Written::Lambda(lambda) => return self.lambda(lambda, written.span),
            Written::MethodReference(reference) => return self.method_reference(reference, written.span),
            Written::Literal(value) => literal(value, span),
            Written::Name(_) | Written::Select { .. } => self.named_value(written),
            Written::This(qualifier) => self.this(qualifier.as_deref(), span),
            Written::Super(_) => self.error(span, "`super` must be followed by a member"),
            Written::ClassLiteral(ty) => self.class_literal(ty, span),
            Written::Index { array, index } => {
                let element = self.element(array, index, span);
                Expression { ty: self.symbols.capture(element.ty), ..element }
            }
            Written::ConstructorCall(call) => {
                let word = if call.is_super { "super" } else { "this" };
                self.error(
                    span,
                    format!("`{word}(...)` can stand only once in a constructor, and directly in its body"),
                )
            }
            Written::NewArray(new) => self.array_creation(new, span),
            Written::ArrayInitializer(_) => self.error(span, "an array initializer needs `new` and a type here"),
            Written::Unary { operator: UnaryOperator::Not, .. }
            | Written::Binary { operator: BinaryOperator::ConditionalAnd | BinaryOperator::ConditionalOr, .. }
            | Written::InstanceOf { .. }
            | Written::InstanceOfPattern { .. } => self.condition(written).value,
            Written::Unary { operator, operand } => self.unary(*operator, operand, span),
            Written::Binary { operator, left, right } => {
                let (left, right) = (self.value(left), self.value(right));
                self.binary(*operator, left, right, span)
            }
            Written::Assign { operator, target, value } => self.assignment(*operator, target, value, span),
            Written::Cast { types, operand } => self.cast_expression(types, operand, span),
        })
    }

    fn conditional(
        &mut self,
        condition: &'s syntax::Expression,
        [then, otherwise]: [&'s syntax::Expression; 2],
        span: Span,
    ) -> Poly<'s> {
        let condition = self.condition(condition);
        let then = self.with_bindings(&condition.when_true, |this| this.poly(then));
        let otherwise = self.with_bindings(&condition.when_false, |this| this.poly(otherwise));
        let is_primitive = |ty: Type| ty == Type::Null || self.symbols.unboxed(ty).is_some();
        let is_standalone = matches!((&then, &otherwise), (Poly::Typed(one), Poly::Typed(other)) if is_primitive(one.ty) && is_primitive(other.ty));
        let poly = Poly::Conditional(Box::new(condition.value), vec![then, otherwise], span);
        if is_standalone { Poly::Typed(self.complete_alone(poly)) } else { poly }
    }

    fn cast_expression(&mut self, types: &[syntax::Type], operand: &'s syntax::Expression, span: Span) -> Expression {
        let target = match types {
            [only] => self.symbols.resolve_variable_type(self.scope, only),
            _ => self.symbols.resolve_intersection(self.scope, types),
        };
        let value = match self.poly(operand) {
            function @ Poly::Function(_) => return self.complete(function, target, None),
            poly => {
                let mut value = self.complete_alone(poly);
                self.settle_polymorphic_result(&mut value, target);
                self.cast(value, target)
            }
        };
        // A cast that converts nothing leaves the operand's own place, which its line number needs.
        if matches!(value.kind, ExpressionKind::Call(_)) { value } else { Expression { span, ..value } }
    }

    fn class_literal(&self, written: &syntax::Type, span: Span) -> Expression {
        let ty = self.symbols.resolve_type(self.scope, written);
        let argument = match ty {
            Type::Error => return erroneous(span),
            _ if self.symbols.erasure(ty) != ty && !self.symbols.is_reifiable(ty) && ty.class().is_none() => {
                return self.error(span, format!("`{}` has no class literal, since it is erased", self.show(ty)));
            }
            Type::Void => Type::of(ClassId::VOID),
            _ => self.symbols.erasure(ty).boxed(),
        };
        node(ExpressionKind::ClassLiteral(self.symbols.erasure(ty)), Type::generic(ClassId::CLASS, &[argument]), span)
    }

    pub(super) fn element(
        &mut self,
        array: &'s syntax::Expression,
        index: &'s syntax::Expression,
        span: Span,
    ) -> Expression {
        let (array, index) = (Box::new(self.value(array)), Box::new(self.assigned(index, Type::INT)));
        match self.symbols.skip_variables(array.ty) {
            Type::Array(component) => node(ExpressionKind::Element { array, index }, *component, span),
            Type::Error => erroneous(span),
            Type::STRING => self.error_with_hint(span, "a `String` is not an array", "write `charAt(...)`"),
            ty => self.error(span, format!("only an array can be indexed, and this is `{}`", self.show(ty))),
        }
    }

    fn array_creation(&mut self, written: &'s syntax::NewArray, span: Span) -> Expression {
        let ty = self.symbols.resolve_type(self.scope, &written.ty);
        if let Some(elements) = &written.initializer {
            return self.array_of(elements, ty, span);
        }
        let lengths = written.lengths.iter().map(|length| self.assigned(length, Type::INT)).collect();
        self.new_array(ExpressionKind::NewArray(lengths), ty, span)
    }

    fn array_of(&mut self, elements: &'s [syntax::Expression], ty: Type, span: Span) -> Expression {
        match ty {
            Type::Array(component) => {
                let elements = elements.iter().map(|element| self.assigned(element, *component)).collect();
                self.new_array(ExpressionKind::ArrayOf(elements), ty, span)
            }
            Type::Error => erroneous(span),
            _ => self.error(span, format!("an array initializer cannot make a `{}`", self.show(ty))),
        }
    }

    pub(super) fn new_array(&self, kind: ExpressionKind, ty: Type, span: Span) -> Expression {
        if self.symbols.is_reifiable(ty) {
            return node(kind, ty, span);
        }
        let hint = format!("create a `{}` and cast it, or use a list", self.show(self.symbols.erasure(ty)));
        self.error_with_hint(span, format!("cannot create the generic array `{}`", self.show(ty)), &hint)
    }
}

fn literal(value: &Literal, span: Span) -> Expression {
    let (constant, basic) = match *value {
        Literal::Null => return node(ExpressionKind::Constant(Constant::Null), Type::Null, span),
        Literal::String(ref text) => {
            return node(ExpressionKind::Constant(Constant::String(text.clone())), Type::STRING, span);
        }
        Literal::Boolean(value) => (Constant::Int(value.into()), Basic::Boolean),
        Literal::Char(value) => (Constant::Int(value.into()), Basic::Char),
        Literal::Int(value) => (Constant::Int(value), Basic::Int),
        Literal::Long(value) => (Constant::Long(value), Basic::Long),
        Literal::Float(value) => (Constant::Float(value.to_bits()), Basic::Float),
        Literal::Double(value) => (Constant::Double(value.to_bits()), Basic::Double),
    };
    node(ExpressionKind::Constant(constant), Type::Primitive(basic), span)
}
