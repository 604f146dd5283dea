//! Enters fields and methods, those that the language implies included, and completes their types.

use std::sync::Arc;

use crate::classfile::Flags;
use crate::name::{Name, name};
use crate::semantics::scope::{Entry, Scope};
use crate::semantics::symbols::Members;
use crate::semantics::{
    ClassId, FieldId, FieldOrigin, FieldSymbol, MethodId, MethodOrigin, MethodSymbol, Nesting, Origin, Signature,
    Symbols, Type, VariableId,
};
use crate::source::Span;
use crate::syntax::{self, ClassDeclaration, ClassKind, Member, MethodKind, Modifier};

use super::classes::written_flags;

const ACCESS: Flags = Flags(Flags::PUBLIC.0 | Flags::PROTECTED.0 | Flags::PRIVATE.0);

impl Symbols {
    /// In source order, enum constants and record components first.
    pub fn fields(&self, class: ClassId) -> &[FieldId] {
        &self.members(class).fields
    }

    pub fn enum_constants(&self, class: ClassId) -> impl Iterator<Item = FieldId> {
        self.fields(class).iter().copied().filter(|&field| self.field(field).flags.has(Flags::ENUM))
    }

    /// In source order, with constructors and implicit members.
    pub fn methods(&self, class: ClassId) -> &[MethodId] {
        &self.members(class).methods
    }

    pub fn methods_named(&self, class: ClassId, name: Name) -> &[MethodId] {
        self.members(class).methods_by_name.get(&name).map_or(&[], |methods| methods)
    }

    pub(in crate::semantics) fn field_named(&self, class: ClassId, name: Name) -> Option<FieldId> {
        self.members(class).fields_by_name.get(&name).copied()
    }

    fn members(&self, class: ClassId) -> &Members {
        let symbol = self.class(class);
        symbol.completion.members.get_or_init(|| match &symbol.origin {
            Origin::Source(source) => self.source_members(class, &source.declaration),
            Origin::Binary(binary) => self.binary_members(class, binary),
            Origin::Missing => Members::default(),
        })
    }

    /// Enters an anonymous class's members, with a constructor of this signature.
    pub(in crate::semantics) fn enter_anonymous_members(&self, class: ClassId, signature: Signature) -> MethodId {
        let symbol = self.class(class);
        let declaration = &symbol.source().expect("an anonymous class is in source").declaration;
        let mut members = self.source_members(class, declaration);
        let flags = if symbol.flags.has(Flags::ENUM) { Flags::PRIVATE } else { Flags::NONE };
        let origin = MethodOrigin::AnonymousConstructor;
        let constructor =
            self.add_method(&mut members, MethodSymbol::new(class, name!("<init>"), flags, declaration.at, origin));
        self.method(constructor).signature.get_or_init(|| signature);
        symbol.completion.members.get_or_init(|| members);
        constructor
    }

    pub(super) fn add_field(&self, members: &mut Members, symbol: FieldSymbol) {
        let name = symbol.name;
        let field = FieldId(self.field_table.push(symbol));
        members.fields.push(field);
        members.fields_by_name.entry(name).or_insert(field);
    }

    pub(super) fn add_method(&self, members: &mut Members, symbol: MethodSymbol) -> MethodId {
        let name = symbol.name;
        let method = MethodId(self.method_table.push(symbol));
        members.methods.push(method);
        members.methods_by_name.entry(name).or_default().push(method);
        method
    }

    fn source_members(&self, class: ClassId, declaration: &ClassDeclaration) -> Members {
        let mut members = Members::default();
        let constant = Flags::PUBLIC | Flags::STATIC | Flags::FINAL;
        let field =
            |name: syntax::Identifier, flags, origin| FieldSymbol::new(class, name.name, flags, name.span, origin);
        for declared in &declaration.constants {
            self.add_field(
                &mut members,
                field(declared.name, constant | Flags::ENUM, FieldOrigin::EnumConstant(declared.clone())),
            );
        }
        for (index, declared) in declaration.components.iter().enumerate() {
            self.add_field(
                &mut members,
                field(declared.name, Flags::PRIVATE | Flags::FINAL, FieldOrigin::Component(index)),
            );
        }
        let implied = if self.class(class).is_interface() { constant } else { Flags::NONE };
        for member in &declaration.members {
            match member {
                Member::Field(declared) => {
                    let flags = written_flags(&declared.modifiers) | implied;
                    self.add_field(&mut members, field(declared.name, flags, FieldOrigin::Declared(declared.clone())));
                }
                Member::Method(declared) => {
                    _ = self.add_method(&mut members, method_symbol(class, declaration, declared))
                }
                Member::Initializer { .. } | Member::Class(_) => {}
            }
        }
        self.add_implicit_methods(&mut members, class, declaration);
        members
    }

    fn add_implicit_methods(&self, members: &mut Members, class: ClassId, declaration: &ClassDeclaration) {
        let symbol = self.class(class);
        let access = Flags(symbol.flags.0 & ACCESS.0);
        let add = |members: &mut Members, name, flags, origin| {
            self.add_method(members, MethodSymbol::new(class, name, flags, declaration.at, origin));
        };
        let has_constructor = members.methods_by_name.contains_key(&name!("<init>"));
        match declaration.kind {
            ClassKind::Class if !has_constructor && symbol.nesting != Nesting::Anonymous => {
                add(members, name!("<init>"), access, MethodOrigin::DefaultConstructor);
            }
            ClassKind::Enum => {
                add(members, name!("values"), Flags::PUBLIC | Flags::STATIC, MethodOrigin::EnumValues);
                add(members, name!("valueOf"), Flags::PUBLIC | Flags::STATIC, MethodOrigin::EnumValueOf);
                if !has_constructor {
                    add(members, name!("<init>"), Flags::PRIVATE, MethodOrigin::DefaultConstructor);
                }
            }
            ClassKind::Record => {
                let components = members.fields[..declaration.components.len()].to_vec();
                let types: Vec<Type> = components.iter().map(|&field| self.erasure(self.field_type(field))).collect();
                let overriding = Flags::PUBLIC | Flags::FINAL;
                let canonical = access | varargs_flag(&declaration.components);
                let mut implicit = vec![
                    (name!("<init>"), &types[..], canonical, MethodOrigin::CanonicalConstructor),
                    (name!("toString"), &[], overriding, MethodOrigin::RecordToString),
                    (name!("hashCode"), &[], overriding, MethodOrigin::RecordHashCode),
                    (name!("equals"), &[Type::OBJECT], overriding, MethodOrigin::RecordEquals),
                ];
                implicit.extend(
                    components
                        .iter()
                        .map(|&field| (self.field(field).name, &[][..], Flags::PUBLIC, MethodOrigin::Accessor(field))),
                );
                for (name, parameters, flags, origin) in implicit {
                    let matches = |&method: &MethodId| {
                        self.signature(method)
                            .parameters
                            .iter()
                            .map(|&ty| self.erasure(ty))
                            .eq(parameters.iter().copied())
                    };
                    if !members.methods_by_name.get(&name).is_some_and(|methods| methods.iter().any(matches)) {
                        add(members, name, flags, origin);
                    }
                }
            }
            ClassKind::Class | ClassKind::Interface | ClassKind::Annotation => {}
        }
    }

    pub fn field_type(&self, field: FieldId) -> Type {
        let symbol = self.field(field);
        *symbol.ty.get_or_init(|| match symbol.origin {
            FieldOrigin::Declared(ref declared) => self.resolve_variable_type(self.field_scope(field), &declared.ty),
            FieldOrigin::Component(index) => {
                self.resolve_variable_type(self.field_scope(field), &self.written_components(symbol.owner)[index].ty)
            }
            FieldOrigin::EnumConstant(_) => Type::of(symbol.owner),
            FieldOrigin::Binary(index) => self.read_field_type(symbol.owner, index),
        })
    }

    pub(in crate::semantics) fn field_scope(&self, field: FieldId) -> Scope {
        let symbol = self.field(field);
        self.member_scope(symbol.owner, symbol.flags.has(Flags::STATIC))
    }

    pub(in crate::semantics) fn member_scope(&self, class: ClassId, is_static: bool) -> Scope {
        if is_static { self.extend(self.body_scope(class), Entry::Static) } else { self.body_scope(class) }
    }

    /// The scope of a source method's signature, and the type parameters that it has.
    pub(in crate::semantics) fn method_scope(&self, method: MethodId) -> &(Scope, Vec<VariableId>) {
        let symbol = self.method(method);
        symbol.scope.get_or_init(|| {
            let parameters = symbol.declaration().map_or(&[][..], |declaration| &declaration.type_parameters);
            self.declare_type_parameters(self.member_scope(symbol.owner, symbol.is_static()), parameters)
        })
    }

    /// The parameters that a source method declares, or takes from its record's header.
    pub(in crate::semantics) fn written_parameters(&self, method: MethodId) -> &[syntax::Parameter] {
        let symbol = self.method(method);
        match symbol.origin {
            MethodOrigin::Declared(ref declaration) if declaration.kind != MethodKind::CompactConstructor => {
                &declaration.parameters
            }
            MethodOrigin::Declared(_) | MethodOrigin::CanonicalConstructor => self.written_components(symbol.owner),
            _ => &[],
        }
    }

    pub(in crate::semantics) fn written_components(&self, record: ClassId) -> &[syntax::Parameter] {
        self.class(record).source().map_or(&[], |source| &source.declaration.components)
    }

    pub fn signature(&self, method: MethodId) -> &Signature {
        let symbol = self.method(method);
        let this = Type::of(symbol.owner);
        symbol.signature.get_or_init(|| match symbol.origin {
            MethodOrigin::Binary(index) => self.read_method_signature(symbol.owner, index),
            MethodOrigin::Declared(_) | MethodOrigin::CanonicalConstructor => self.written_signature(method),
            MethodOrigin::DefaultConstructor | MethodOrigin::AnonymousConstructor => {
                Signature::plain(Vec::new(), Type::Void)
            }
            MethodOrigin::EnumValues => Signature::plain(Vec::new(), Type::array_of(this)),
            MethodOrigin::EnumValueOf => Signature::plain(vec![Type::STRING], this),
            MethodOrigin::Accessor(field) => Signature::plain(Vec::new(), self.field_type(field)),
            MethodOrigin::RecordToString => Signature::plain(Vec::new(), Type::STRING),
            MethodOrigin::RecordHashCode => Signature::plain(Vec::new(), Type::INT),
            MethodOrigin::RecordEquals => Signature::plain(vec![Type::OBJECT], Type::BOOLEAN),
        })
    }

    fn written_signature(&self, method: MethodId) -> Signature {
        let (scope, type_parameters) = self.method_scope(method).clone();
        let parameters =
            self.written_parameters(method).iter().map(|parameter| self.resolve_variable_type(scope, &parameter.ty));
        let mut signature = Signature { type_parameters, ..Signature::plain(parameters.collect(), Type::Void) };
        if let Some(declaration) = self.method(method).declaration() {
            signature.result = self.resolve_type(scope, &declaration.result);
            signature.throws = declaration.throws.iter().map(|thrown| self.resolve_type(scope, thrown)).collect();
        }
        signature
    }

    /// Resolves every name in the headers of these classes and of their members, to report what is wrong.
    pub(in crate::semantics) fn complete_declarations(&self, classes: &[ClassId]) {
        let complete_bounds =
            |variables: &[VariableId]| variables.iter().for_each(|&variable| _ = self.upper_bound(variable));
        for &class in classes {
            self.supertypes(class);
            complete_bounds(self.type_parameters(class));
        }
        for &class in classes {
            self.permitted_subclasses(class);
            let fields = self.fields(class).iter().map(|&field| (self.field(field).span, Ok(field)));
            let methods = self.methods(class).iter().map(|&method| (self.method(method).span, Err(method)));
            let mut members: Vec<(Span, Result<FieldId, MethodId>)> = fields.chain(methods).collect();
            members.sort_unstable();
            for (_, member) in members {
                match member {
                    Ok(field) => _ = self.field_type(field),
                    Err(method) => complete_bounds(&self.signature(method).type_parameters),
                }
            }
        }
    }
}

fn method_symbol(class: ClassId, owner: &ClassDeclaration, method: &Arc<syntax::Method>) -> MethodSymbol {
    let parameters = if method.kind == MethodKind::CompactConstructor { &owner.components } else { &method.parameters };
    let mut flags = written_flags(&method.modifiers) | varargs_flag(parameters);
    if matches!(owner.kind, ClassKind::Interface | ClassKind::Annotation) && !flags.has(Flags::PRIVATE) {
        let has_code = flags.has(Flags::STATIC) || method.modifiers.has(Modifier::Default);
        flags = flags | Flags::PUBLIC | if has_code { Flags::NONE } else { Flags::ABSTRACT };
    }
    let is_constructor = method.kind != MethodKind::Method;
    if is_constructor && owner.kind == ClassKind::Enum {
        flags = flags | Flags::PRIVATE;
    }
    let name = if is_constructor { name!("<init>") } else { method.name.name };
    MethodSymbol::new(class, name, flags, method.name.span, MethodOrigin::Declared(method.clone()))
}

fn varargs_flag(parameters: &[syntax::Parameter]) -> Flags {
    if parameters.last().is_some_and(|last| last.is_varargs) { Flags::VARARGS } else { Flags::NONE }
}
