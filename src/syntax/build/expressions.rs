//! Actions that make expressions.

use super::{Builder, height, types};
use crate::source::Span;
use crate::syntax::MAX_DEPTH;
use crate::syntax::lexer::{self, Kind, Token};
use crate::syntax::tree::*;

type Arguments = (Vec<Expression>, Span);

#[derive(Clone, Copy)]
pub struct Operator {
    operator: BinaryOperator,
    span: Span,
}

impl Operator {
    pub fn new(token: Token) -> Operator {
        let operator = match token.kind {
            Kind::Binary(operator) | Kind::Sign(operator) => operator,
            Kind::Star => BinaryOperator::Multiply,
            Kind::Ampersand => BinaryOperator::And,
            Kind::Bar => BinaryOperator::Or,
            Kind::Less => BinaryOperator::Less,
            _ => BinaryOperator::Greater,
        };
        Operator { operator, span: token.span }
    }

    pub fn joined(operator: BinaryOperator, first: Token, last: Token) -> Operator {
        Operator { operator, span: first.span.to(last.span) }
    }
}

/// Higher binds tighter (JLS 15.17 to 15.24).
fn precedence(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        Multiply | Divide | Remainder => 10,
        Add | Subtract => 9,
        ShiftLeft | ShiftRight | UnsignedShiftRight => 8,
        Less | Greater | LessOrEqual | GreaterOrEqual => 7,
        Equal | NotEqual => 6,
        And => 5,
        Xor => 4,
        Or => 3,
        ConditionalAnd => 2,
        ConditionalOr => 1,
    }
}

/// A binary expression being read from the left.
pub struct Operands {
    /// The operators that still lack a right operand, each binding tighter than the one before.
    pending: Vec<(Box<Expression>, Operator)>,
    last: Box<Expression>,
}

impl Operands {
    pub fn new(first: Box<Expression>) -> Operands {
        Operands { pending: Vec::new(), last: first }
    }
}

impl Builder<'_> {
    fn expression(&mut self, span: Span, at: Span, kind: ExpressionKind) -> Box<Expression> {
        let height = height::of_expression(&kind);
        Box::new(match self.is_too_deep(height, at) {
            false => Expression { kind, span, at, height },
            true => Expression { kind: ExpressionKind::Literal(Literal::Null), span, at, height: 1 },
        })
    }

    pub(super) fn is_too_deep(&mut self, height: u32, at: Span) -> bool {
        if height > MAX_DEPTH && self.errors.is_empty() {
            let message = format!("this code is nested or chained more than the limit of {MAX_DEPTH} deep");
            self.report(at, message, Some("split it into several statements"));
        }
        height > MAX_DEPTH
    }

    pub fn literal(&mut self, token: Token) -> Box<Expression> {
        let Kind::Literal(kind) = token.kind else { unreachable!("the grammar passes a literal") };
        let value = lexer::literal::value(kind, &lexer::text(self.file, token.span)).unwrap_or_else(|fault| {
            let start = self.file.text.floor_char_boundary(token.span.start as usize + fault.offset);
            let span = if fault.offset == 0 { token.span } else { Span::new(start, start) };
            self.report(span, fault.message, fault.hint);
            Literal::Null
        });
        self.expression(token.span, token.span, ExpressionKind::Literal(value))
    }

    pub fn name(&mut self, Identifier { name, span }: Identifier) -> Box<Expression> {
        Box::new(Expression { kind: ExpressionKind::Name(name), span, at: span, height: 1 })
    }

    pub fn select(&mut self, target: Box<Expression>, dot: Token, name: Identifier) -> Box<Expression> {
        self.expression(target.span.to(name.span), dot.span, ExpressionKind::Select { target, name })
    }

    pub fn this_or_super(&mut self, qualifier: Option<Box<Expression>>, keyword: Token) -> Box<Expression> {
        let span = qualifier.as_ref().map_or(keyword.span, |name| name.span.to(keyword.span));
        let class = qualifier.map(|name| Box::new(self.named_type(name)));
        let kind = if keyword.kind == Kind::This { ExpressionKind::This(class) } else { ExpressionKind::Super(class) };
        self.expression(span, keyword.span, kind)
    }

    pub fn class_literal(&mut self, ty: Type, suffix: Token) -> Box<Expression> {
        self.expression(ty.span.to(suffix.span), suffix.span, ExpressionKind::ClassLiteral(Box::new(ty)))
    }

    pub fn parenthesized(&mut self, open: Token, inner: Box<Expression>, close: Token) -> Box<Expression> {
        self.expression(open.span.to(close.span), open.span, ExpressionKind::Parenthesized(inner))
    }

    pub fn index(
        &mut self,
        array: Box<Expression>,
        open: Token,
        index: Box<Expression>,
        close: Token,
    ) -> Box<Expression> {
        self.expression(array.span.to(close.span), open.span, ExpressionKind::Index { array, index })
    }

    /// `f(...)` or `a.b.f(...)`.
    pub fn invocation(&mut self, name: Box<Expression>, arguments: Arguments) -> Box<Expression> {
        match name.kind {
            ExpressionKind::Select { target, name: last } => self.call(Some(*target), name.at, last, vec![], arguments),
            ExpressionKind::Name(only) => {
                if only == "yield" {
                    self.report(
                        name.at,
                        "`yield` cannot be called without a qualifier",
                        Some("write `Thread.yield()`"),
                    );
                }
                self.call(None, name.at, Identifier { name: only, span: name.span }, Vec::new(), arguments)
            }
            // What stands for a name that was too long.
            _ => name,
        }
    }

    pub fn member_invocation(
        &mut self,
        target: Box<Expression>,
        dot: Token,
        name: Identifier,
        arguments: Arguments,
    ) -> Box<Expression> {
        self.call(Some(*target), dot.span, name, Vec::new(), arguments)
    }

    /// `<T>f(...)`, which [`Builder::qualified`] completes.
    pub fn generic_method_invocation(
        &mut self,
        (types, _): (Vec<Type>, Span),
        name: Identifier,
        arguments: Arguments,
    ) -> Box<Expression> {
        self.call(None, name.span, name, types, arguments)
    }

    fn call(
        &mut self,
        target: Option<Expression>,
        at: Span,
        name: Identifier,
        type_arguments: Vec<Type>,
        (arguments, parentheses): Arguments,
    ) -> Box<Expression> {
        let span = target.as_ref().map_or(name.span, |target| target.span).to(parentheses);
        let call = Call { target, type_arguments, name, arguments, at };
        self.expression(span, Span::point(parentheses.start), ExpressionKind::Call(Box::new(call)))
    }

    pub fn constructor_invocation(&mut self, keyword: Token, (arguments, parentheses): Arguments) -> Box<Expression> {
        let is_super = keyword.kind == Kind::Super;
        let call = Box::new(ConstructorCall { is_super, outer: None, type_arguments: Vec::new(), arguments });
        self.expression(
            keyword.span.to(parentheses),
            Span::point(parentheses.start),
            ExpressionKind::ConstructorCall(call),
        )
    }

    pub fn generic_invocation(&mut self, (types, _): (Vec<Type>, Span), mut call: Box<Expression>) -> Box<Expression> {
        if let ExpressionKind::ConstructorCall(call) = &mut call.kind {
            call.type_arguments = types;
        }
        call
    }

    /// Puts `target.` before a generic call, a `super(...)` or a `new`.
    pub fn qualified(&mut self, target: Box<Expression>, dot: Token, rest: Box<Expression>) -> Box<Expression> {
        let Expression { mut kind, span, at, .. } = *rest;
        let span = target.span.to(span);
        let is_value = !matches!(target.kind, ExpressionKind::Super(_));
        match &mut kind {
            ExpressionKind::Call(call) => (call.target, call.at) = (Some(*target), dot.span),
            ExpressionKind::ConstructorCall(call) if call.is_super && is_value => call.outer = Some(*target),
            ExpressionKind::New(new) if is_value => new.outer = Some(*target),
            _ => self.error(Span::point(dot.span.end), "identifier expected"),
        }
        self.expression(span, at, kind)
    }

    pub fn instance_creation(
        &mut self,
        keyword: Token,
        type_arguments: Vec<Type>,
        class: Type,
        (arguments, parentheses): Arguments,
        body: Option<Box<ClassDeclaration>>,
    ) -> Box<Expression> {
        let span = keyword.span.to(body.as_ref().map_or(parentheses, |body| body.span));
        let new = New { outer: None, type_arguments, class, arguments, body: body.map(Into::into) };
        self.expression(span, keyword.span, ExpressionKind::New(Box::new(new)))
    }

    pub fn sized_array(
        &mut self,
        keyword: Token,
        element: Type,
        (lengths, end): Arguments,
        more: usize,
    ) -> Box<Expression> {
        let new = NewArray { ty: self.with_dimensions(element, lengths.len() + more), lengths, initializer: None };
        self.expression(keyword.span.to(end), keyword.span, ExpressionKind::NewArray(Box::new(new)))
    }

    pub fn initialized_array(
        &mut self,
        keyword: Token,
        element: Type,
        _brackets: Token,
        more: usize,
        (elements, braces): Arguments,
    ) -> Box<Expression> {
        let new =
            NewArray { ty: self.with_dimensions(element, 1 + more), lengths: vec![], initializer: Some(elements) };
        self.expression(keyword.span.to(braces), keyword.span, ExpressionKind::NewArray(Box::new(new)))
    }

    pub fn array_initializer(&mut self, (elements, braces): Arguments) -> Box<Expression> {
        self.expression(braces, Span::point(braces.start), ExpressionKind::ArrayInitializer(elements))
    }

    pub fn expression_reference(&mut self, target: Box<Expression>, types: Vec<Type>, name: Token) -> Box<Expression> {
        if name.kind == Kind::New {
            let class = self.named_type(target);
            return self.type_reference(class, types, name);
        }
        self.reference(target.span, ReferenceTarget::Expression(*target), types, name)
    }

    pub fn type_reference(&mut self, target: Type, types: Vec<Type>, name: Token) -> Box<Expression> {
        self.reference(target.span, ReferenceTarget::Type(target), types, name)
    }

    fn reference(
        &mut self,
        start: Span,
        target: ReferenceTarget,
        type_arguments: Vec<Type>,
        name: Token,
    ) -> Box<Expression> {
        let span = start.to(name.span);
        let name = (name.kind != Kind::New).then(|| self.identifier(name));
        let reference = Box::new(MethodReference { target, type_arguments, name });
        self.expression(span, span, ExpressionKind::MethodReference(reference))
    }

    pub fn prefix(&mut self, token: Token, operand: Box<Expression>) -> Box<Expression> {
        let operator = match token.kind {
            Kind::Prefix(operator) | Kind::Step(operator) => operator,
            Kind::Sign(BinaryOperator::Add) => UnaryOperator::Plus,
            _ => UnaryOperator::Minus,
        };
        self.expression(token.span.to(operand.span), token.span, ExpressionKind::Unary { operator, operand })
    }

    pub fn postfix(&mut self, operand: Box<Expression>, token: Token) -> Box<Expression> {
        let operator = match token.kind {
            Kind::Step(UnaryOperator::PreIncrement) => UnaryOperator::PostIncrement,
            _ => UnaryOperator::PostDecrement,
        };
        self.expression(operand.span.to(token.span), token.span, ExpressionKind::Unary { operator, operand })
    }

    pub fn cast(&mut self, open: Token, types: Vec<Type>, operand: Box<Expression>) -> Box<Expression> {
        self.expression(open.span.to(operand.span), open.span, ExpressionKind::Cast { types, operand })
    }

    pub fn switch_expression(&mut self, switch: Box<Switch>) -> Box<Expression> {
        self.expression(switch.span, Span::point(switch.span.start), ExpressionKind::Switch(switch))
    }

    pub fn operand(&mut self, mut operands: Operands, operator: Operator, next: Box<Expression>) -> Operands {
        let left = self.combine(&mut operands.pending, operands.last, precedence(operator.operator));
        operands.pending.push((left, operator));
        Operands { pending: operands.pending, last: next }
    }

    pub fn last_operand(&mut self, operands: Operands, operator: Operator, last: Box<Expression>) -> Box<Expression> {
        let operands = self.operand(operands, operator, last);
        self.binary(operands)
    }

    pub fn binary(&mut self, mut operands: Operands) -> Box<Expression> {
        self.combine(&mut operands.pending, operands.last, 0)
    }

    /// Applies the pending operators that have at least the precedence `least`.
    fn combine(
        &mut self,
        pending: &mut Vec<(Box<Expression>, Operator)>,
        mut right: Box<Expression>,
        least: u8,
    ) -> Box<Expression> {
        while let Some((left, Operator { operator, span })) =
            pending.pop_if(|(_, top)| precedence(top.operator) >= least)
        {
            right = self.expression(left.span.to(right.span), span, ExpressionKind::Binary { operator, left, right });
        }
        right
    }

    pub fn instance_of(&mut self, operands: Operands, keyword: Token, head: Box<(Modifiers, Type)>) -> Operands {
        let (modifiers, ty) = *head;
        self.refuse_var(&ty);
        if modifiers.keywords != 0 {
            self.error(Span::point(ty.span.end), "identifier expected");
        }
        self.test(operands, keyword, ty.span, |operand| ExpressionKind::InstanceOf { operand, ty: Box::new(ty) })
    }

    pub fn pattern_match(&mut self, operands: Operands, keyword: Token, pattern: Box<Pattern>) -> Operands {
        let pattern = Box::new(self.outermost(*pattern));
        self.test(operands, keyword, pattern.span, |operand| ExpressionKind::InstanceOfPattern { operand, pattern })
    }

    fn test(
        &mut self,
        Operands { mut pending, last }: Operands,
        keyword: Token,
        end: Span,
        kind: impl FnOnce(Box<Expression>) -> ExpressionKind,
    ) -> Operands {
        let operand = self.combine(&mut pending, last, precedence(BinaryOperator::Less));
        Operands { pending, last: self.expression(operand.span.to(end), keyword.span, kind(operand)) }
    }

    pub fn not_a_statement(&mut self, left: Box<Expression>, operator: Operator) -> Box<Expression> {
        let hint = (operator.operator == BinaryOperator::Equal).then_some("`==` compares, and `=` assigns");
        self.report(operator.span, "not a statement", hint);
        left
    }

    pub fn conditional(
        &mut self,
        condition: Operands,
        mark: Token,
        then: Box<Expression>,
        otherwise: Box<Expression>,
    ) -> Box<Expression> {
        let condition = self.binary(condition);
        let span = condition.span.to(otherwise.span);
        self.expression(span, mark.span, ExpressionKind::Conditional { condition, then, otherwise })
    }

    pub fn assignment(&mut self, target: Box<Expression>, token: Token, value: Box<Expression>) -> Box<Expression> {
        let operator = if let Kind::CompoundAssign(operator) = token.kind { Some(operator) } else { None };
        self.expression(target.span.to(value.span), token.span, ExpressionKind::Assign { operator, target, value })
    }

    pub fn declared_parameters(
        &mut self,
        open: Token,
        parameters: Vec<Box<Parameter>>,
    ) -> Box<(LambdaParameters, Span)> {
        let parameters = self.formal_parameters(parameters);
        let inferred = parameters.iter().filter(|parameter| types::is_var(&parameter.ty)).count();
        if inferred == 0 {
            return Box::new((LambdaParameters::Explicit(parameters), open.span));
        }
        if inferred < parameters.len() {
            self.error(open.span, "a lambda cannot mix `var` with declared types");
        }
        let names = parameters.into_iter().map(|Parameter { ty, name, .. }| {
            self.local_type(ty, name, 0);
            name
        });
        Box::new((LambdaParameters::Inferred(names.collect()), open.span))
    }

    pub fn lambda(&mut self, head: Box<(LambdaParameters, Span)>, arrow: Token, body: LambdaBody) -> Box<Expression> {
        let (parameters, start) = *head;
        match &parameters {
            LambdaParameters::Inferred(names) => names.iter().for_each(|&name| self.allow_unnamed(name)),
            LambdaParameters::Explicit(all) => all.iter().for_each(|parameter| self.allow_unnamed(parameter.name)),
        }
        let end = match &body {
            LambdaBody::Expression(value) => value.span,
            LambdaBody::Block(block) => block.span,
        };
        self.expression(start.to(end), arrow.span, ExpressionKind::Lambda(Box::new(Lambda { parameters, body })))
    }
}
