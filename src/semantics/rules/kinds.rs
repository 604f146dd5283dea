//! What is particular to enums (JLS 8.9), records (JLS 8.10) and annotation interfaces (JLS 9.6).

use rustc_hash::FxHashSet;

use super::{Access, Rules, annotation};
use crate::name::name;
use crate::semantics::dialect::Feature;
use crate::semantics::{ClassId, FieldId, MethodId, Type};
use crate::source::Span;
use crate::syntax::{self, ClassKind, Method, MethodKind};

/// `Object`'s methods without parameters, which a component's accessor would override.
const OBJECT_METHODS: [&str; 8] =
    ["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];

impl Rules<'_> {
    pub(super) fn check_kind(&self) {
        match self.declaration.kind {
            ClassKind::Enum => self.check_enum(),
            ClassKind::Record => self.check_record(),
            ClassKind::Annotation => {
                self.declared_methods().for_each(|(method, written)| self.check_element(method, written))
            }
            ClassKind::Class if self.declaration.is_implicit => self.check_implicit(),
            ClassKind::Class | ClassKind::Interface => {}
        }
        if let Some(span) = annotation(&self.declaration.modifiers, "FunctionalInterface")
            && !(self.declaration.kind == ClassKind::Interface && self.symbols.is_functional_interface(self.class))
        {
            let message = format!("`{}` is not a functional interface", self.show_class(self.class));
            self.error_with_hint(span, message, "that is an interface with exactly one abstract method");
        }
    }

    /// JLS 8.1.8.
    fn check_implicit(&self) {
        let (symbols, at) = (self.symbols, self.declaration.at);
        symbols.require(Feature::CompactFile, symbols.body_scope(self.class), at);
        if !symbols.dialect.is_strict {
            return;
        }
        let is_main = |&method: &MethodId| {
            let signature = symbols.signature(method);
            Access::of(symbols.method(method).flags) != Access::Private
                && signature.result == Type::Void
                && (signature.parameters.is_empty() || signature.parameters == [Type::array_of(Type::STRING)])
        };
        if self.symbol.source().is_some_and(|source| syntax::class_name_of(&source.file).is_none()) {
            self.error_with_hint(at, "a compact source file must have a name that a class can bear", "rename the file");
        } else if !symbols.methods_named(self.class, name!("main")).iter().any(is_main) {
            let hint = "add `void main()`, or put the methods and fields in a class";
            self.error_with_hint(at, "a compact source file must have a `main` method", hint);
        }
    }

    fn check_enum(&self) {
        for (_, declaration) in self.declared_methods() {
            if let Some((true, span)) = self.explicit_constructor_call(declaration) {
                self.error(span, "the constructor of an enum cannot call `super(...)`");
            }
        }
    }

    fn check_record(&self) {
        let components = &self.symbols.fields(self.class)[..self.declaration.components.len()];
        for component in &self.declaration.components {
            if OBJECT_METHODS.contains(&component.name.name.as_str()) {
                self.error(component.name.span, format!("a component cannot be named `{}`", component.name.name));
            } else if component.modifiers.keywords != 0 {
                self.error(component.name.span, "a component of a record takes no modifiers");
            }
        }
        let types: Vec<Type> =
            components.iter().map(|&field| self.symbols.erasure(self.symbols.field_type(field))).collect();
        for (method, declaration) in self.declared_methods() {
            let name = declaration.name;
            if declaration.kind == MethodKind::Method {
                let component = components.iter().find(|&&field| self.symbols.field(field).name == name.name);
                if let Some(&component) = component.filter(|_| declaration.parameters.is_empty())
                    && let Some(fault) = self.accessor_fault(method, component)
                {
                    self.error(name.span, format!("the accessor `{}()` {fault}", name.name));
                }
            } else if self.erased_parameters(method) == types {
                if let Some(fault) = self.canonical_constructor_fault(method, declaration, components) {
                    self.error(name.span, format!("the canonical constructor {fault}"));
                }
                if self.explicit_constructor_call(declaration).is_some() {
                    self.error(name.span, "the canonical constructor cannot call another constructor");
                }
            } else if !matches!(self.explicit_constructor_call(declaration), Some((false, _))) {
                self.error(name.span, "a constructor of a record that is not canonical must call `this(...)`");
            }
        }
    }

    fn accessor_fault(&self, method: MethodId, component: FieldId) -> Option<&'static str> {
        let (symbol, signature) = (self.symbols.method(method), self.symbols.signature(method));
        first_fault([
            (Access::of(symbol.flags) != Access::Public, "must be public"),
            (
                !self.symbols.is_same_type(signature.result, self.symbols.field_type(component)),
                "must return its component's type",
            ),
            (!signature.throws.is_empty(), "cannot have a `throws` clause"),
            (!signature.type_parameters.is_empty(), "cannot be generic"),
            (symbol.is_static(), "cannot be static"),
        ])
    }

    fn canonical_constructor_fault(
        &self,
        method: MethodId,
        written: &Method,
        components: &[FieldId],
    ) -> Option<&'static str> {
        let signature = self.symbols.signature(method);
        let mut names = written.parameters.iter().zip(&self.declaration.components);
        let mut types = signature.parameters.iter().zip(components);
        first_fault([
            (
                Access::of(self.symbols.method(method).flags) < Access::of(self.symbol.flags),
                "must be as accessible as its record",
            ),
            (!signature.throws.is_empty(), "cannot have a `throws` clause"),
            (!signature.type_parameters.is_empty(), "cannot be generic"),
            (names.any(|(one, other)| one.name.name != other.name.name), "must name its parameters as the components"),
            (
                types.any(|(&ty, &field)| !self.symbols.is_same_type(ty, self.symbols.field_type(field))),
                "must take the components' types",
            ),
        ])
    }

    /// Whether the call of another constructor is `super(...)`, and where it is.
    fn explicit_constructor_call(&self, method: &Method) -> Option<(bool, Span)> {
        let body = method.body.as_ref().filter(|_| method.kind != MethodKind::Method)?;
        let (_, call, at) = body.block(&self.symbol.source()?.file).ok()?.constructor_call()?;
        Some((call.is_super, at))
    }

    fn check_element(&self, method: MethodId, written: &Method) {
        let result = self.symbols.signature(method).result;
        let element = result.component().unwrap_or(result);
        let is_allowed = match element {
            Type::Class(ClassId::STRING | ClassId::CLASS, _) | Type::Primitive(_) | Type::Error => true,
            Type::Class(class, _) => matches!(self.symbols.class(class).kind, ClassKind::Enum | ClassKind::Annotation),
            _ => false,
        };
        let fault = first_fault([
            (!written.parameters.is_empty(), "cannot have parameters"),
            (!written.type_parameters.is_empty(), "cannot be generic"),
            (!written.throws.is_empty(), "cannot have a `throws` clause"),
            (!is_allowed, "must be a primitive, a `String`, a `Class`, an enum, an annotation or an array of one"),
            (self.contains_this_annotation(element, &mut FxHashSet::default()), "cannot contain the annotation itself"),
            (OBJECT_METHODS.contains(&written.name.name.as_str()), "cannot be named as a method of `Object`"),
        ]);
        if let Some(fault) = fault {
            self.error(written.name.span, format!("an element of an annotation {fault}"));
        }
    }

    fn contains_this_annotation(&self, ty: Type, visited: &mut FxHashSet<ClassId>) -> bool {
        let Some(class) = ty.component().unwrap_or(ty).class() else { return false };
        let mut elements = self.symbols.methods(class).iter().map(|&method| self.symbols.signature(method).result);
        class == self.class
            || (self.symbols.class(class).kind == ClassKind::Annotation
                && visited.insert(class)
                && elements.any(|element| self.contains_this_annotation(element, visited)))
    }
}

fn first_fault<const N: usize>(faults: [(bool, &'static str); N]) -> Option<&'static str> {
    faults.into_iter().find_map(|(applies, fault)| applies.then_some(fault))
}
