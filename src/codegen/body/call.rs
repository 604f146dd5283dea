//! Calls of methods and constructors (JLS 15.9, 15.12).

use super::BodyGenerator;
use crate::classfile::{Flags, Instruction, Invoke, MethodRef};
use crate::codegen::class::Variable;
use crate::semantics::tree::{Call, Construction, Expression, New};
use crate::semantics::{ClassId, MethodId, Type};
use crate::source::Span;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn call(&mut self, call: &'a Call, span: Span) {
        let (symbol, receiver) = (self.symbols.method(call.method), call.receiver.as_ref());
        receiver.into_iter().chain(&call.arguments).for_each(|operand| self.expression(operand));
        let (mut invoke, mut method, interface) = self.target(call.method, call.site);
        method.descriptor = call.descriptor;
        if let Some(since) = self.symbols.release_of_method(call.method) {
            self.generator.require_release(since);
            if let Some(release) = self.symbols.release().filter(|&release| release < since) {
                self.generator.error(span, format!("`{method}` needs Java {since}, and --release is {release}"));
            }
        }
        let host = if call.is_super && !symbol.is_static() {
            invoke = Invoke::Special;
            receiver.and_then(|receiver| self.receiver_class(receiver))
        } else {
            call.site.class().and_then(|_| self.class_with_access(symbol.owner, symbol.flags, receiver))
        };
        self.line(span);
        if self.symbols.has_marks() {
            self.code.mark(span.start);
        }
        self.access(host, Instruction::Invoke { invoke, method, interface });
    }

    /// How an ordinary call names a method of `site`, and whether that is an interface.
    pub(super) fn target(&self, method: MethodId, site: Type) -> (Invoke, MethodRef, bool) {
        let symbol = self.symbols.method(method);
        let is_interface = |class: ClassId| self.symbols.class(class).is_interface();
        let site =
            if symbol.owner == ClassId::OBJECT && site.class().is_some_and(is_interface) { Type::OBJECT } else { site };
        let interface = site.class().is_some_and(is_interface);
        let invoke = match interface {
            _ if symbol.is_static() => Invoke::Static,
            true => Invoke::Interface,
            false => Invoke::Virtual,
        };
        let descriptor = self.generator.descriptor(method);
        (invoke, MethodRef { class: self.symbols.internal_name(site), name: symbol.name, descriptor }, interface)
    }

    pub(super) fn class_with_access(
        &self,
        owner: ClassId,
        flags: Flags,
        receiver: Option<&Expression>,
    ) -> Option<ClassId> {
        if !flags.has(Flags::PROTECTED) {
            return None;
        }
        self.generator.class_with_access(owner, receiver.and_then(|receiver| self.receiver_class(receiver)))
    }

    /// Uses a member, through an accessor if `host` is an enclosing class.
    pub(super) fn access(&mut self, host: Option<ClassId>, instruction: Instruction) {
        self.code.emit(self.generator.on_behalf_of(host, instruction));
    }

    pub(super) fn instance_creation(&mut self, new: &'a New, span: Span) {
        let class = self.symbols.method(new.construction.constructor).owner;
        let enum_constant = self.enum_constant.take_if(|_| self.generator.is_enum(class));
        new.body.iter().for_each(|body| self.local_class(body));
        self.code.allocate(self.symbols.class_name(class));
        if let Some((name, ordinal)) = enum_constant {
            self.code.string(&name);
            self.code.int(ordinal);
        }
        self.constructor_arguments(&new.construction, span);
        self.code.construct(self.symbols.class_name(class), self.generator.descriptor(new.construction.constructor));
    }

    /// `this(...)` or `super(...)`.
    pub(super) fn constructor_call(&mut self, call: &'a Construction, span: Span) {
        let class = self.symbols.method(call.constructor).owner;
        self.code.load_this();
        if self.generator.is_enum(self.class) {
            (1..=2).for_each(|position| self.code.load(self.code.parameters()[position]));
        }
        self.constructor_arguments(call, span);
        self.line(span);
        self.code.construct(self.symbols.class_name(class), self.generator.descriptor(call.constructor));
    }

    fn constructor_arguments(&mut self, call: &'a Construction, span: Span) {
        let class = self.symbols.method(call.constructor).owner;
        let symbol = self.symbols.class(class);
        match (&call.outer, symbol.outer) {
            _ if !symbol.has_outer_instance => {}
            (Some(outer), _) => self.non_null(outer),
            (None, outer) => outer.into_iter().for_each(|outer| self.load(Variable::Instance(outer), span)),
        }
        call.arguments.iter().for_each(|argument| self.expression(argument));
        self.generator.captures(class).iter().for_each(|capture| self.load(capture.variable, span));
    }
}
