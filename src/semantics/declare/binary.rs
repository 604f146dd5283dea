//! Symbols from class files, and the generic signatures in them (JVMS 4.7.9.1).
//!
//! The JVM does not check signatures, so a malformed one is passed over in favour of the descriptor.

use std::sync::Arc;

use crate::classfile::{self, Basic, Flags};
use crate::name::Name;
use crate::semantics::symbols::{BoundSource, MemberClasses, Members};
use crate::semantics::{
    ClassId, ClassSymbol, FieldOrigin, FieldSymbol, MethodOrigin, MethodSymbol, Nesting, Origin, Signature, Symbols,
    Type, TypeVariable, Types, VariableId,
};
use crate::source::Span;
use crate::syntax::ClassKind;

pub(super) fn class_symbol(symbols: &Symbols, class: Arc<classfile::Class>) -> ClassSymbol {
    let mut symbol =
        ClassSymbol::top_level(class.name, class.flags.without(Flags::SUPER), Origin::Binary(class.clone()));
    symbol.is_sealed = !class.permitted_subclasses.is_empty();
    symbol.kind = match class.flags {
        flags if flags.has(Flags::ANNOTATION) => ClassKind::Annotation,
        flags if flags.has(Flags::INTERFACE) => ClassKind::Interface,
        flags if flags.has(Flags::ENUM) => ClassKind::Enum,
        _ if class.record_components.is_some() => ClassKind::Record,
        _ => ClassKind::Class,
    };
    if let Some(entry) = class.inner_classes.iter().find(|entry| entry.inner == class.name)
        && let (Some(outer), Some(simple_name)) = (entry.outer, entry.simple_name)
        // So that no chain of enclosing classes is a cycle.
        && outer.len() < class.name.len()
    {
        symbol.simple_name = simple_name;
        symbol.flags = entry.flags;
        symbol.nesting = Nesting::Member;
        symbol.outer = Some(symbols.class_named(outer));
        symbol.has_outer_instance = !entry.flags.has(Flags::STATIC | Flags::INTERFACE);
    }
    symbol
}

impl Symbols {
    pub(in crate::semantics) fn class_file(&self, class: ClassId) -> Option<&classfile::Class> {
        if let Origin::Binary(binary) = &self.class(class).origin { Some(binary) } else { None }
    }

    pub(super) fn read_member_classes(&self, class: ClassId) -> MemberClasses {
        let mut members = MemberClasses::default();
        let name = self.class_name(class);
        for entry in self.class_file(class).iter().flat_map(|binary| &binary.inner_classes) {
            if let Some(simple_name) = entry.simple_name.filter(|_| entry.outer == Some(name)) {
                members.add(simple_name, self.class_named(entry.inner));
            }
        }
        members
    }

    pub(super) fn binary_members(&self, class: ClassId, binary: &classfile::Class) -> Members {
        let mut members = Members::default();
        for (index, field) in binary.fields.iter().enumerate().filter(|(_, field)| !field.flags.has(Flags::SYNTHETIC)) {
            self.add_field(
                &mut members,
                FieldSymbol::new(class, field.name, field.flags, Span::default(), FieldOrigin::Binary(index)),
            );
        }
        for (index, method) in binary.methods.iter().enumerate() {
            if !method.flags.has(Flags::SYNTHETIC | Flags::BRIDGE) && method.name != "<clinit>" {
                let origin = MethodOrigin::Binary(index);
                self.add_method(
                    &mut members,
                    MethodSymbol::new(class, method.name, method.flags, Span::default(), origin),
                );
            }
        }
        members
    }

    /// Records a class file's type parameters, and gives its generic supertypes.
    pub(super) fn read_class_signature(&self, class: ClassId) -> Vec<Type> {
        let Some(signature) = self.class_file(class).and_then(|binary| binary.signature) else { return Vec::new() };
        let mut reader = Reader::new(self, class, signature);
        let cell = &self.class(class).completion.type_parameters;
        reader.variables = cell.get_or_init(|| reader.declare_type_parameters()).clone();
        if reader.bounds().is_none() {
            return Vec::new();
        }
        std::iter::from_fn(|| reader.ty()).collect()
    }

    pub(super) fn read_field_type(&self, class: ClassId, index: usize) -> Type {
        let field = &self.class_file(class).expect("the field is from a class file").fields[index];
        let read = |text: Name| Reader::new(self, class, text).ty();
        field.signature.and_then(read).or_else(|| read(field.descriptor)).unwrap_or(Type::OBJECT)
    }

    pub(super) fn read_method_signature(&self, class: ClassId, index: usize) -> Signature {
        let method = &self.class_file(class).expect("the method is from a class file").methods[index];
        let read = |text: Name| Reader::new(self, class, text).method();
        let mut erased = read(method.descriptor).unwrap_or_else(|| Signature::plain(Vec::new(), Type::Void));
        if method.name == "<init>" && self.class(class).has_outer_instance && !erased.parameters.is_empty() {
            erased.parameters.remove(0);
        }
        let generic =
            method.signature.and_then(read).filter(|generic| generic.parameters.len() == erased.parameters.len());
        let mut signature = generic.unwrap_or(erased);
        if signature.throws.is_empty() {
            signature.throws = method.exceptions.iter().map(|&name| Type::of(self.class_named(name))).collect();
        }
        signature
    }
}

struct Reader<'s> {
    symbols: &'s Symbols,
    class: ClassId,
    /// Those that the signature itself declares.
    variables: Vec<VariableId>,
    rest: &'static str,
}

impl<'s> Reader<'s> {
    fn new(symbols: &'s Symbols, class: ClassId, text: Name) -> Reader<'s> {
        Reader { symbols, class, variables: Vec::new(), rest: text.as_str() }
    }

    fn method(&mut self) -> Option<Signature> {
        self.variables = self.declare_type_parameters();
        self.bounds()?;
        self.eat('(').then_some(())?;
        let mut parameters = Vec::new();
        while !self.eat(')') {
            parameters.push(self.ty()?);
        }
        let result = if self.eat('V') { Type::Void } else { self.ty()? };
        let mut throws = Vec::new();
        while self.eat('^') {
            throws.push(self.ty()?);
        }
        Some(Signature { type_parameters: self.variables.clone(), parameters, result, throws })
    }

    /// Looks ahead for the names alone, since a bound may use a later parameter.
    fn declare_type_parameters(&self) -> Vec<VariableId> {
        let (mut variables, mut depth, mut start) = (Vec::new(), 0, 1);
        for (offset, byte) in self.rest.bytes().enumerate() {
            match byte {
                b'<' => depth += 1,
                b'>' => depth -= 1,
                b';' if depth == 1 => start = offset + 1,
                b':' if depth == 1 => {
                    if start < offset {
                        let name = Name::new(&self.rest[start..offset]);
                        variables.push(self.symbols.new_variable(TypeVariable::new(name, BoundSource::Given)));
                    }
                    start = offset + 1;
                }
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        variables
    }

    fn bounds(&mut self) -> Option<()> {
        if !self.eat('<') {
            return Some(());
        }
        for variable in self.variables.clone() {
            self.until(&[':'])?;
            let mut parts = Vec::new();
            while self.eat(':') {
                if !self.rest.starts_with(':') {
                    parts.push(self.ty()?);
                }
            }
            let bound = if parts.len() > 1 { Type::Intersection(Types::new(&parts)) } else { *parts.first()? };
            if self.leads_to(bound, variable) {
                return None;
            }
            self.symbols.variable(variable).upper.get_or_init(|| bound);
        }
        self.eat('>').then_some(())
    }

    /// Whether erasing `bound` would need the erasure of `variable`.
    fn leads_to(&self, bound: Type, variable: VariableId) -> bool {
        match bound {
            Type::Variable(other) => other == variable || self.leads_to(self.symbols.upper_bound(other), variable),
            Type::Array(_) | Type::Intersection(_) => bound.parts().iter().any(|&part| self.leads_to(part, variable)),
            _ => false,
        }
    }

    fn ty(&mut self) -> Option<Type> {
        if self.eat('[') {
            self.ty().map(Type::array_of)
        } else if self.eat('T') {
            let name = self.until(&[';'])?;
            self.eat(';');
            Some(self.variable(name).map_or(Type::OBJECT, Type::Variable))
        } else if self.eat('L') {
            self.class_type()
        } else {
            let basic = Basic::of(self.rest);
            self.rest = self.rest.get(1..).filter(|_| basic != Basic::Reference)?;
            Some(Type::Primitive(basic))
        }
    }

    fn class_type(&mut self) -> Option<Type> {
        let (mut name, mut arguments) = (String::new(), Vec::new());
        loop {
            name.push_str(self.until(&['<', '.', ';'])?);
            if self.eat('<') {
                while !self.eat('>') {
                    arguments.push(self.argument()?);
                }
            }
            if self.eat(';') {
                return Some(Type::generic(self.symbols.class_named(Name::new(&name)), &arguments));
            }
            self.eat('.').then(|| name.push('$'))?;
        }
    }

    fn argument(&mut self) -> Option<Type> {
        if self.eat('*') {
            Some(Type::Unbounded)
        } else if self.eat('+') {
            self.ty().map(Type::extends)
        } else if self.eat('-') {
            self.ty().map(Type::super_of)
        } else {
            self.ty()
        }
    }

    fn variable(&self, name: &str) -> Option<VariableId> {
        let enclosing = self.symbols.lexical_chain(self.class).flat_map(|class| self.symbols.type_parameters(class));
        self.variables.iter().chain(enclosing).copied().find(|&variable| self.symbols.variable(variable).name == name)
    }

    fn eat(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, ends: &[char]) -> Option<&'static str> {
        let (text, rest) = self.rest.split_at(self.rest.find(ends)?);
        self.rest = rest;
        Some(text)
    }
}
