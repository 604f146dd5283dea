//! A class's header and members, with the synthetic ones, before any code is generated.

use super::{Generator, inner_classes};
use crate::classfile::{
    Body, Class, EnclosingMethod, Field, FieldRef, Flags, Method, MethodRef, RecordComponent, descriptor,
};
use crate::name::{Name, name};
use crate::semantics::{ClassId, FieldId, FieldOrigin, MethodId, Nesting, Symbols, Type};
use crate::source::SourceFile;
use crate::syntax::{ClassKind, Member};

pub struct Outline {
    /// Every method has [`Body::None`].
    pub class: Class,
    /// One for each method.
    pub recipes: Vec<Recipe>,
}

/// How a method's code is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    Method(MethodId),
    /// Casts its arguments and calls this method.
    Bridge(MethodId),
    /// Makes the array of an enum's constants.
    ValuesArray,
    ClassInitialiser,
}

impl Outline {
    fn add(&mut self, method: Method, recipe: Recipe) {
        self.class.methods.push(method);
        self.recipes.push(recipe);
    }
}

impl Generator<'_> {
    pub(super) fn outline(&self, id: ClassId, has_assertion: bool) -> Outline {
        let symbols = self.symbols;
        let mut outline = Outline { class: self.header(id), recipes: Vec::new() };
        outline.class.fields = self.fields(id, has_assertion);
        for &method in symbols.methods(id) {
            outline.add(self.method_header(method), Recipe::Method(method));
        }
        if symbols.class(id).kind == ClassKind::Enum {
            let MethodRef { name, descriptor, .. } = values_array(outline.class.name);
            let flags = Flags::PRIVATE | Flags::STATIC | Flags::SYNTHETIC;
            outline.add(Method::new(name, descriptor, flags, Body::None), Recipe::ValuesArray);
        }
        for (overridden, target) in symbols.bridges(id) {
            let mut bridge = self.method_header(target);
            let access = bridge.flags.0 & (Flags::PUBLIC | Flags::PROTECTED | Flags::VARARGS).0;
            bridge.flags = Flags(access) | Flags::BRIDGE | Flags::SYNTHETIC;
            (bridge.descriptor, bridge.signature) = (symbols.method_descriptor(overridden), None);
            outline.add(bridge, Recipe::Bridge(target));
        }
        if (has_assertion && !outline.class.is_interface()) || self.needs_initialiser(id) {
            let initialiser = Method::new(name!("<clinit>"), name!("()V"), Flags::STATIC, Body::None);
            outline.add(initialiser, Recipe::ClassInitialiser);
        }
        outline
    }

    fn header(&self, id: ClassId) -> Class {
        let (symbols, symbol) = (self.symbols, self.symbols.class(id));
        let mut flags = symbol.flags.without(Flags::PRIVATE | Flags::PROTECTED | Flags::STATIC | Flags::STRICT);
        flags = flags | if symbol.flags.has(Flags::PROTECTED) { Flags::PUBLIC } else { Flags::NONE };
        flags = flags | if symbol.is_interface() { Flags::NONE } else { Flags::SUPER };
        let mut class = Class::new(symbol.name, flags);
        class.superclass = symbols.superclass(id).map(|superclass| symbols.internal_name(superclass));
        class.interfaces = symbols.interfaces(id).iter().map(|&interface| symbols.internal_name(interface)).collect();
        class.source_file = Some(file_name(&self.source(id).file));
        class.nest_host = symbol.outer.map(|_| symbols.class_name(symbols.outermost(id)));
        class.inner_classes.extend(inner_classes::entry(symbols, id));
        if let (Some(outer), Nesting::Local | Nesting::Anonymous) = (symbol.outer, symbol.nesting) {
            let method = symbol.enclosing_method.map(|method| (symbols.method(method).name, self.descriptor(method)));
            class.enclosing_method = Some(EnclosingMethod { class: symbols.class_name(outer), method });
        }
        if symbol.kind == ClassKind::Record {
            let component = |field: FieldId| {
                let Field { name, descriptor, signature, .. } = self.field_header(field);
                RecordComponent { name, descriptor, signature }
            };
            class.record_components = Some(components(symbols, id).map(component).collect());
        }
        if symbol.is_sealed {
            class.permitted_subclasses =
                symbols.permitted_subclasses(id).iter().map(|&subclass| symbols.class_name(subclass)).collect();
        }
        if !self.is_library() {
            class.signature = symbols.class_signature(id);
            class.annotations = symbols.class_annotations(id);
        }
        class
    }

    fn fields(&self, id: ClassId, has_assertion: bool) -> Vec<Field> {
        let symbol = self.symbols.class(id);
        let mut fields: Vec<Field> = self.symbols.fields(id).iter().map(|&field| self.field_header(field)).collect();
        let mut add_synthetic = |field: FieldRef, flags: Flags| {
            fields.push(Field::new(field.name, field.descriptor, flags | Flags::FINAL | Flags::SYNTHETIC));
        };
        if symbol.kind == ClassKind::Enum {
            add_synthetic(values_field(symbol.name), Flags::PRIVATE | Flags::STATIC);
        }
        if has_assertion && !symbol.is_interface() {
            add_synthetic(assertions_field(symbol.name), Flags::STATIC);
        }
        for capture in self.captures(id).iter().chain(&self.outer_instance(id)) {
            add_synthetic(capture.field, Flags::NONE);
        }
        fields
    }

    fn field_header(&self, id: FieldId) -> Field {
        let (symbols, symbol) = (self.symbols, self.symbols.field(id));
        let mut field = Field::new(symbol.name, symbols.descriptor(symbols.field_type(id)), symbol.flags);
        field.constant = symbols.field_constant(id).cloned();
        if !self.is_library() {
            field.signature = symbols.field_signature(id);
            field.annotations = symbols.field_annotations(id);
        }
        field
    }

    fn method_header(&self, id: MethodId) -> Method {
        let (symbols, symbol) = (self.symbols, self.symbols.method(id));
        let mut method = Method::new(symbol.name, self.descriptor(id), symbol.flags.without(Flags::STRICT), Body::None);
        if !self.is_library() {
            method.signature = symbols.method_signature(id);
            method.exceptions = symbols.signature(id).throws.iter().map(|&ty| symbols.internal_name(ty)).collect();
            method.annotations = symbols.method_annotations(id);
            method.parameter_annotations = symbols.parameter_annotations(id);
            method.annotation_default = symbols.annotation_default(id);
        }
        method
    }

    /// A constructor's takes an enum's name and ordinal or the enclosing instance first, and captured variables last.
    pub fn descriptor(&self, method: MethodId) -> Name {
        let (symbol, declared) = (self.symbols.method(method), self.symbols.method_descriptor(method));
        if !symbol.is_constructor() {
            return declared;
        }
        let before = match self.outer_instance(symbol.owner) {
            Some(outer) => outer.field.descriptor.as_str(),
            None if self.is_enum(symbol.owner) => "Ljava/lang/String;I",
            None => "",
        };
        let after: String =
            self.captures(symbol.owner).iter().map(|capture| capture.field.descriptor.as_str()).collect();
        if before.is_empty() && after.is_empty() {
            return declared;
        }
        Name::new(&format!("({before}{}{after})V", &declared[1..declared.len() - 2]))
    }

    /// Whether it is an enum, or the body of one of its constants.
    pub fn is_enum(&self, class: ClassId) -> bool {
        let symbol = self.symbols.class(class);
        let superclass = || self.symbols.superclass(class).and_then(Type::class);
        symbol.kind == ClassKind::Enum
            || (symbol.nesting == Nesting::Anonymous && superclass().is_some_and(|parent| self.is_enum(parent)))
    }

    fn needs_initialiser(&self, class: ClassId) -> bool {
        let declaration = &self.source(class).declaration;
        let is_computed = |&field: &FieldId| {
            let symbol = self.symbols.field(field);
            symbol.flags.has(Flags::STATIC)
                && matches!(&symbol.origin, FieldOrigin::Declared(variable) if variable.initializer.is_some())
                && self.symbols.field_constant(field).is_none()
        };
        declaration.kind == ClassKind::Enum
            || declaration.members.iter().any(|member| matches!(member, Member::Initializer { is_static: true, .. }))
            || self.symbols.fields(class).iter().any(is_computed)
    }
}

pub(super) fn components(symbols: &Symbols, record: ClassId) -> impl Iterator<Item = FieldId> {
    let is_component = |field: &FieldId| matches!(symbols.field(*field).origin, FieldOrigin::Component(_));
    symbols.fields(record).iter().copied().filter(is_component)
}

pub(super) fn file_name(file: &SourceFile) -> Name {
    Name::new(file.name.rsplit(std::path::is_separator).next().unwrap_or_default())
}

pub fn values_field(class: Name) -> FieldRef {
    FieldRef { class, name: name!("$VALUES"), descriptor: descriptor::array_of(&class) }
}

pub fn values_array(class: Name) -> MethodRef {
    MethodRef { class, name: name!("$values"), descriptor: Name::new(&format!("()[L{class};")) }
}

pub fn assertions_field(class: Name) -> FieldRef {
    FieldRef { class, name: name!("$assertionsDisabled"), descriptor: name!("Z") }
}
