//! Actions that make classes and members.

use std::sync::{Arc, OnceLock};

use super::{Builder, height, push, unboxed};
use crate::name::name;
use crate::source::Span;
use crate::syntax::lexer::{Kind, Token};
use crate::syntax::tree::*;

/// One name of a declaration of variables, with its brackets and its initializer.
pub struct Declarator {
    pub(super) name: Identifier,
    pub(super) dimensions: usize,
    pub(super) initializer: Option<Box<Expression>>,
}

impl Declarator {
    pub fn new(name: Identifier, dimensions: usize, initializer: Option<Box<Expression>>) -> Declarator {
        Declarator { name, dimensions, initializer }
    }
}

impl Builder<'_> {
    pub fn modifier(&mut self, mut modifiers: Modifiers, token: Token) -> Modifiers {
        let modifier = match token.kind {
            Kind::Modifier(modifier) | Kind::LocalModifier(modifier) => modifier,
            Kind::Static => Modifier::Static,
            _ => Modifier::Default,
        };
        if modifiers.has(modifier) {
            self.error(token.span, "repeated modifier");
        }
        modifiers.keywords |= modifier.bit();
        modifiers
    }

    pub fn annotation(
        &mut self,
        sign: Token,
        name: Box<Expression>,
        elements: Vec<(Identifier, ElementValue)>,
    ) -> Box<Annotation> {
        let span = sign.span.to(name.span);
        Box::new(Annotation { name: self.named_type(name), elements: elements.into(), span })
    }

    pub fn single_element_annotation(
        &mut self,
        sign: Token,
        name: Box<Expression>,
        value: Box<ElementValue>,
    ) -> Box<Annotation> {
        let element = Identifier { name: name!("value"), span: name.span };
        self.annotation(sign, name, vec![(element, *value)])
    }

    /// A class without its modifiers or body.
    pub fn class(
        &mut self,
        keyword: Token,
        name: Identifier,
        type_parameters: Vec<TypeParameter>,
        interfaces: Vec<Type>,
    ) -> ClassDeclaration {
        self.check_type_name(name);
        let kind = match keyword.kind {
            Kind::Interface => ClassKind::Interface,
            Kind::Enum => ClassKind::Enum,
            Kind::Record => ClassKind::Record,
            Kind::AtInterface => ClassKind::Annotation,
            _ => ClassKind::Class,
        };
        ClassDeclaration {
            modifiers: Modifiers::default(),
            kind,
            is_implicit: false,
            name,
            type_parameters,
            superclass: None,
            interfaces,
            permits: Vec::new(),
            components: Vec::new(),
            constants: Vec::new(),
            members: Vec::new(),
            at: keyword.span,
            span: keyword.span,
            height: 0,
        }
    }

    pub fn anonymous_class(&mut self, body: (Vec<Member>, Span)) -> Box<ClassDeclaration> {
        let brace = Token { kind: Kind::Class, span: Span { start: body.1.start, end: body.1.start + 1 } };
        let class = self.class(brace, Identifier { name: name!(""), span: brace.span }, Vec::new(), Vec::new());
        self.class_body(Box::new(class), body)
    }

    pub fn class_body(
        &mut self,
        mut class: Box<ClassDeclaration>,
        (members, end): (Vec<Member>, Span),
    ) -> Box<ClassDeclaration> {
        for member in &members {
            self.check_member(&class, member);
        }
        (class.members, class.span) = (members, class.at.to(end));
        class.height = height::of_class(&class);
        class
    }

    /// What javac's parser refuses, and so reports before any other error.
    fn check_member(&mut self, class: &ClassDeclaration, member: &Member) {
        let is_interface = matches!(class.kind, ClassKind::Interface | ClassKind::Annotation);
        let is_record = class.kind == ClassKind::Record;
        match member {
            Member::Method(method) if method.kind == MethodKind::CompactConstructor && !is_record => {
                self.error(Span::point(method.name.span.end), "'(' expected");
            }
            Member::Method(method)
                if method.kind != MethodKind::Method && (is_interface || method.name.name != class.name.name) =>
            {
                let hint = "write `void` if it returns nothing; a constructor bears the name of its class";
                self.report(method.name.span, "invalid method declaration; return type required", Some(hint));
            }
            Member::Field(field) if is_interface && field.initializer.is_none() => {
                self.report(field.name.span, "'=' expected", Some("a field of an interface is a constant"));
            }
            Member::Field(field) if is_record && !field.modifiers.has(Modifier::Static) => {
                let hint = "make it a component of the record";
                self.report(field.name.span, "a field of a record must be static", Some(hint));
            }
            Member::Initializer { block, .. } if is_interface => {
                self.error(block.span, "initializers are not allowed in interfaces");
            }
            Member::Initializer { is_static: false, block } if is_record => {
                self.error(block.span, "instance initializers are not allowed in records");
            }
            _ => {}
        }
    }

    pub fn enum_constant(
        &mut self,
        modifiers: Modifiers,
        name: Identifier,
        body: Option<Box<ClassDeclaration>>,
        arguments: Vec<Expression>,
    ) -> Box<EnumConstant> {
        if modifiers.keywords != 0 {
            self.report(name.span, "enum constant expected here", Some("end the list of constants with `;`"));
        }
        Box::new(EnumConstant { annotations: modifiers.annotations, name, arguments, body: body.map(Arc::from) })
    }

    pub fn fields(
        &mut self,
        mut members: Vec<Member>,
        modifiers: Modifiers,
        ty: Type,
        declarators: Vec<Declarator>,
    ) -> Vec<Member> {
        self.refuse_var(&ty);
        let heads = std::iter::repeat_n((modifiers, ty), declarators.len());
        for ((modifiers, ty), Declarator { name, dimensions, initializer }) in heads.zip(declarators) {
            let ty = self.with_dimensions(ty, dimensions);
            let initializer = initializer.map(|value| *value);
            members.push(Member::Field(Arc::new(Variable { modifiers, ty, name, initializer })));
        }
        members
    }

    pub fn initializer(&mut self, members: Vec<Member>, modifiers: Modifiers, block: Block) -> Vec<Member> {
        if modifiers.keywords & !Modifier::Static.bit() != 0 || !modifiers.annotations.is_empty() {
            self.error(block.span, "an initializer takes no modifier but `static`");
        }
        push(members, Member::Initializer { is_static: modifiers.has(Modifier::Static), block })
    }

    /// A constructor, until [`Builder::method_result`] gives it a result. Its result holds the brackets meanwhile.
    pub fn method(
        &mut self,
        name: Identifier,
        parameters: Vec<Parameter>,
        dimensions: usize,
        throws: Vec<Type>,
    ) -> Box<Method> {
        parameters.iter().for_each(|parameter| self.refuse_var(&parameter.ty));
        Box::new(Method {
            modifiers: Modifiers::default(),
            kind: MethodKind::Constructor,
            type_parameters: Vec::new(),
            result: self.with_dimensions(Type { kind: TypeKind::Void, span: name.span }, dimensions),
            name,
            parameters,
            throws,
            body: None,
            default_value: None,
        })
    }

    pub fn method_result(&mut self, mut result: Type, mut method: Box<Method>) -> Box<Method> {
        self.refuse_var(&result);
        // `int f()[]` returns an array, and `void f()[]` is refused with the other arrays of nothing.
        if !matches!(result.kind, TypeKind::Void) {
            while let TypeKind::Array(inner) = method.result.kind {
                (result, method.result) = (self.with_dimensions(result, 1), *inner);
            }
            method.result = result;
        }
        method.kind = MethodKind::Method;
        method
    }

    pub fn compact_constructor(&mut self, name: Identifier, body: Box<Body>) -> Box<Method> {
        let mut method = with_body(self.method(name, Vec::new(), 0, Vec::new()), body);
        method.kind = MethodKind::CompactConstructor;
        method
    }

    pub fn method_member(&mut self, members: Vec<Member>, modifiers: Modifiers, method: Box<Method>) -> Vec<Member> {
        if matches!(method.result.kind, TypeKind::Array(_)) && method.result.span == method.name.span {
            self.error(method.name.span, "'{' or ';' expected after the parameters");
        }
        push(members, Member::Method(Arc::new(Method { modifiers, ..*method })))
    }

    pub fn formal_parameters(&mut self, parameters: impl IntoIterator<Item = Box<Parameter>>) -> Vec<Parameter> {
        let parameters = unboxed(parameters);
        if let Some(early) = parameters.iter().rev().skip(1).find(|parameter| parameter.is_varargs) {
            self.error(early.name.span, "a varargs parameter must be the last");
        }
        parameters
    }

    pub fn parameter(&mut self, modifiers: Modifiers, ty: Type, name: Identifier, dimensions: usize) -> Box<Parameter> {
        if modifiers.keywords & !Modifier::Final.bit() != 0 {
            self.error(ty.span, "a parameter takes no modifier but `final`");
        }
        Box::new(Parameter { modifiers, ty: self.with_dimensions(ty, dimensions), name, is_varargs: false })
    }

    pub fn varargs_parameter(&mut self, modifiers: Modifiers, ty: Type, name: Identifier) -> Box<Parameter> {
        let mut parameter = self.parameter(modifiers, ty, name, 1);
        parameter.is_varargs = true;
        parameter
    }
}

pub fn annotated(mut modifiers: Modifiers, annotation: Box<Annotation>) -> Modifiers {
    modifiers.annotations.push(*annotation);
    modifiers
}

pub fn modified(modifiers: Modifiers, mut class: Box<ClassDeclaration>) -> Box<ClassDeclaration> {
    class.modifiers = modifiers;
    class
}

pub fn with_constants(
    mut class: Box<ClassDeclaration>,
    constants: impl IntoIterator<Item = Box<EnumConstant>>,
) -> Box<ClassDeclaration> {
    class.constants = constants.into_iter().map(Arc::from).collect();
    class
}

pub fn generic_method(type_parameters: Vec<TypeParameter>, mut method: Box<Method>) -> Box<Method> {
    method.type_parameters = type_parameters;
    method
}

pub fn with_body(mut method: Box<Method>, body: Box<Body>) -> Box<Method> {
    method.body = Some(*body);
    method
}

pub fn with_default_value(mut method: Box<Method>, value: Box<ElementValue>) -> Box<Method> {
    method.default_value = Some(value);
    method
}

pub fn parsed_body(block: Block) -> Box<Body> {
    Box::new(Body { span: block.span, parsed: OnceLock::from(block) })
}

pub fn skipped_body(token: Token) -> Box<Body> {
    Box::new(Body { span: token.span, parsed: OnceLock::new() })
}
