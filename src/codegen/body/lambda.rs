//! Lambdas and method references, as `invokedynamic` sites for `LambdaMetafactory`.

use std::sync::Arc;

use super::BodyGenerator;
use crate::classfile::{Constant, Dynamic, Flags, Instruction, Invoke, MethodHandle};
use crate::codegen::assembler::{Assembler, bootstrap};
use crate::codegen::class::{LambdaBody, Variable};
use crate::codegen::walk::Node;
use crate::name::Name;
use crate::semantics::tree::{Functional, Lambda, MethodReference};
use crate::semantics::{ClassId, Type};
use crate::source::Span;

const FACTORY: &str = "java/lang/invoke/LambdaMetafactory";

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn lambda(&mut self, lambda: &'a Lambda, span: Span) {
        let number = self.generator.current().survey.lambda_number(lambda);
        let body = self.generator.current().lambdas[number].take();
        let body = body.unwrap_or_else(|| self.lambda_body(lambda, number, span));
        body.captured.iter().for_each(|&variable| self.load(variable, span));
        let captured: Vec<Type> =
            body.captured.iter().map(|&variable| self.generator.variable_type(variable)).collect();
        let class = self.generator.current();
        let handle = MethodHandle::Invoke {
            invoke: if body.method.flags.has(Flags::STATIC) { Invoke::Static } else { Invoke::Special },
            method: class.reference(&body.method),
            interface: class.holder().is_interface(),
        };
        class.lambdas[number] = Some(body);
        self.call_site(&lambda.functional, &captured, handle);
    }

    pub(super) fn method_reference(&mut self, reference: &'a MethodReference) {
        let site = Type::of(reference.site);
        reference.receiver.iter().for_each(|receiver| self.non_null(receiver));
        let (invoke, method, interface) = self.target(reference.method, site);
        let handle = match self.symbols.method(reference.method).is_constructor() {
            true => MethodHandle::New(method),
            false => MethodHandle::Invoke { invoke, method, interface },
        };
        self.call_site(&reference.functional, reference.receiver.as_ref().map(|_| site).as_slice(), handle);
    }

    /// A private method that takes the captured variables before the lambda's own parameters.
    fn lambda_body(&mut self, lambda: &'a Lambda, number: usize, span: Span) -> LambdaBody {
        let this = Variable::Instance(self.class);
        let mut captured = Vec::new();
        for variable in self.generator.variables_used(Node::Block(&lambda.block)) {
            match self.route(variable).map(|route| route.root).filter(|root| !captured.contains(root)) {
                Some(root) if root == this => captured.insert(0, this),
                root => captured.extend(root),
            }
        }
        let holder = self.generator.current().holder().name;
        let has_receiver = captured.first() == Some(&this) && holder == self.symbols.class_name(self.class);
        let variables = captured.iter().copied().chain(lambda.parameters.iter().map(|&local| Variable::Local(local)));
        let parameters =
            variables.clone().skip(has_receiver.into()).map(|variable| self.generator.variable_type(variable));
        let descriptor = self.descriptor(parameters, lambda.functional.result);
        let flags = Flags::PRIVATE | Flags::SYNTHETIC | if has_receiver { Flags::NONE } else { Flags::STATIC };
        let name = Name::new(&format!("lambda${}${number}", self.purpose));

        let mut body = BodyGenerator::new(self.generator, Assembler::new(holder, name, descriptor, flags));
        body.purpose = self.purpose;
        body.name_parameters(0, variables);
        match &lambda.block.statements[..] {
            [expression] if expression.span == lambda.block.end => body.statement(expression),
            statements => {
                body.spaced(statements);
                body.gap(lambda.block.end);
            }
        }
        let code = body.finish(&lambda.block);
        LambdaBody { method: self.generator.assemble(code, span), span, captured }
    }

    fn call_site(&mut self, functional: &Functional, captured: &[Type], handle: MethodHandle) {
        let mut arguments = vec![
            Constant::MethodType(self.symbols.method_descriptor(functional.method)),
            Constant::MethodHandle(Box::new(handle)),
            Constant::MethodType(self.descriptor(functional.parameters.iter().copied(), functional.result)),
        ];
        let extras = self.extra_arguments(functional);
        let bootstrap = if extras.is_empty() {
            let rest = "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;\
                        Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;";
            bootstrap(FACTORY, "metafactory", rest)
        } else {
            let rest = "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;";
            bootstrap(FACTORY, "altMetafactory", rest)
        };
        arguments.extend(extras);
        let name = self.symbols.method(functional.method).name;
        let descriptor = self.descriptor(captured.iter().copied(), Type::of(functional.interface));
        self.code.emit(Instruction::InvokeDynamic(Arc::new(Dynamic { bootstrap, arguments, name, descriptor })));
    }

    /// For `altMetafactory`, if the object needs more than its one interface and method.
    fn extra_arguments(&self, functional: &Functional) -> Vec<Constant> {
        const MARKERS_AND_BRIDGES: i32 = 2 | 4;
        let Functional { markers, bridges, .. } = functional;
        if markers.is_empty() && bridges.is_empty() {
            return Vec::new();
        }
        let serializable = markers.iter().any(|&marker| self.symbols.is_subclass(marker, ClassId::SERIALIZABLE));
        let flags = MARKERS_AND_BRIDGES | i32::from(serializable);
        let mut arguments = vec![Constant::Int(flags), Constant::Int(markers.len() as i32)];
        arguments.extend(markers.iter().map(|&marker| Constant::Class(self.symbols.class_name(marker))));
        arguments.push(Constant::Int(bridges.len() as i32));
        arguments.extend(bridges.iter().copied().map(Constant::MethodType));
        arguments
    }

    fn descriptor(&self, parameters: impl Iterator<Item = Type>, result: Type) -> Name {
        let parameters: String = parameters.map(|ty| self.symbols.descriptor(ty).as_str()).collect();
        Name::new(&format!("({parameters}){}", self.symbols.descriptor(result)))
    }
}
