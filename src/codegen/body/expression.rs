//! Expressions as values on the operand stack (JLS 15).

use super::BodyGenerator;
use crate::classfile::{Arithmetic, Basic, Constant, FieldRef, Instruction, Invoke, Kind};
use crate::codegen::class::Variable;
use crate::semantics::Type;
use crate::semantics::tree::{Conversion, Expression, ExpressionKind, Unary};
use crate::source::Span;

impl<'a> BodyGenerator<'_, 'a> {
    /// Evaluates an expression and drops its value.
    pub(super) fn effect(&mut self, expression: &'a Expression) {
        match &expression.kind {
            ExpressionKind::Assign { target, value } => self.assign(target, value, false),
            ExpressionKind::Update { target, value, .. } => self.update(expression.span, target, value, None),
            ExpressionKind::Sequence(first, second) => {
                self.effect(first);
                self.effect(second);
            }
            _ => {
                let before = self.code.stack().len();
                self.expression(expression);
                if self.code.stack().len() > before {
                    self.code.pop();
                }
            }
        }
    }

    pub(super) fn expression(&mut self, expression: &'a Expression) {
        use ExpressionKind::*;
        let Expression { ty, span, .. } = *expression;
        match &expression.kind {
            Error => unreachable!("no code is generated after an error"),
            Constant(constant) => self.constant(constant, span),
            ClassLiteral(class) => self.class_literal(*class),
            Local(local) => self.load(Variable::Local(*local), span),
            This(class) => self.load(Variable::Instance(*class), span),
            Field(_) | Element { .. } => self.read(expression),
            Length(array) => {
                self.expression(array);
                self.code.emit(Instruction::ArrayLength);
            }
            Call(call) => self.call(call, span),
            New(new) => self.instance_creation(new, span),
            NewArray(lengths) => self.new_array(ty, lengths, span),
            ArrayOf(elements) => self.array_of(ty, elements, span),
            Unary(self::Unary::Not, _) | Compare(..) | And(..) | Or(..) | Matches { .. } => {
                self.truth_value(expression);
            }
            Unary(operator, operand) => self.unary(*operator, operand, span),
            Arithmetic(operator, left, right) => {
                self.expression(left);
                self.expression(right);
                self.line(span);
                self.code.emit(Instruction::Arithmetic(*operator, basic(ty).kind()));
            }
            Concatenate(operands) => self.concatenate(operands),
            Conditional { condition, then, otherwise } => self.choose(condition, [then, otherwise], |this, arm| {
                this.expression(arm);
                this.code.retype(this.verification_type(ty));
            }),
            Switch(switch) => self.switch_value(switch, ty),
            Assign { target, value } => self.assign(target, value, true),
            Update { target, value, postfix } => self.update(span, target, value, Some(*postfix)),
            Operand => {}
            Convert(conversion, operand) => {
                self.expression(operand);
                self.convert(*conversion, operand.ty, ty);
            }
            InstanceOf { operand, tested } => {
                self.expression(operand);
                self.code.emit(Instruction::InstanceOf(self.symbols.internal_name(*tested)));
            }
            Lambda(lambda) => self.lambda(lambda, span),
            MethodReference(reference) => self.method_reference(reference),
            Sequence(first, second) => {
                self.effect(first);
                self.expression(second);
            }
            Bind { local, value, body } => {
                let slot = self.declare(*local);
                self.non_null(value);
                self.code.store(slot);
                self.expression(body);
            }
        }
    }

    /// Evaluates an expression, and throws if it is null.
    pub(super) fn non_null(&mut self, expression: &'a Expression) {
        self.expression(expression);
        if !matches!(expression.kind, ExpressionKind::This(_) | ExpressionKind::New(_)) {
            self.code.emit(Instruction::Dup);
            self.code.call(
                Invoke::Static,
                "java/util/Objects",
                "requireNonNull",
                "(Ljava/lang/Object;)Ljava/lang/Object;",
            );
            self.code.emit(Instruction::Pop);
        }
    }

    pub(super) fn constant(&mut self, constant: &Constant, span: Span) {
        self.check_length(constant, span);
        self.code.emit(Instruction::Const(constant.clone()));
    }

    pub(super) fn check_length(&mut self, constant: &Constant, span: Span) {
        let width = |unit: &u16| match unit {
            1..0x80 => 1,
            0 | 0x80..0x800 => 2,
            _ => 3,
        };
        if matches!(constant, Constant::String(text) if text.0.iter().map(width).sum::<usize>() > u16::MAX.into()) {
            self.generator.error(span, "constant string too long: a class file allows 65,535 bytes");
        }
    }

    fn class_literal(&mut self, class: Type) {
        let wrapper = match class {
            Type::Void => "java/lang/Void",
            Type::Primitive(basic) => basic.wrapper(),
            _ => return self.code.emit(Instruction::Const(Constant::Class(self.symbols.internal_name(class)))),
        };
        self.code.emit(Instruction::GetStatic(FieldRef::new(wrapper, "TYPE", "Ljava/lang/Class;")));
    }

    fn new_array(&mut self, ty: Type, lengths: &'a [Expression], span: Span) {
        lengths.iter().for_each(|length| self.expression(length));
        self.allocate_array(ty, lengths.len(), span);
    }

    fn array_of(&mut self, ty: Type, elements: &'a [Expression], span: Span) {
        let component = basic(self.symbols.erasure(ty).component().unwrap_or(Type::OBJECT));
        self.code.int(elements.len() as i32);
        self.allocate_array(ty, 1, span);
        for (index, element) in (0..).zip(elements) {
            self.code.emit(Instruction::Dup);
            self.code.int(index);
            self.expression(element);
            self.code.emit(Instruction::ArrayStore(component));
        }
    }

    fn allocate_array(&mut self, ty: Type, lengths: usize, span: Span) {
        let class = self.symbols.internal_name(ty);
        if class.bytes().take_while(|&byte| byte == b'[').count() > u8::MAX.into() {
            self.generator.error(span, "too many dimensions: an array type may have 255");
        }
        self.code.emit(match lengths {
            1 => Instruction::NewArray(class),
            _ => Instruction::MultiNewArray(class, lengths as u8),
        });
    }

    fn unary(&mut self, operator: Unary, operand: &'a Expression, span: Span) {
        let kind = basic(operand.ty).kind();
        self.line(span);
        self.expression(operand);
        if operator == Unary::Negate {
            return self.code.emit(Instruction::Negate(kind));
        }
        self.code.emit(Instruction::Const(if kind == Kind::Long { Constant::Long(-1) } else { Constant::Int(-1) }));
        self.code.emit(Instruction::Arithmetic(Arithmetic::Xor, kind));
    }

    fn convert(&mut self, conversion: Conversion, from: Type, to: Type) {
        match conversion {
            Conversion::Primitive => self.code.convert(basic(from), basic(to)),
            Conversion::Box => self.code.box_value(basic(from)),
            Conversion::Unbox => self.code.unbox_value(basic(to).wrapper(), basic(to)),
            Conversion::Check => self.code.emit(Instruction::CheckCast(self.symbols.internal_name(to))),
            Conversion::Retype => {}
        }
    }
}

pub fn basic(ty: Type) -> Basic {
    ty.primitive().unwrap_or(Basic::Reference)
}
