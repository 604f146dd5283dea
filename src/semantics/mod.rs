//! Resolves names and checks types: from syntax trees to typed trees.
#![allow(dead_code, unused_variables)]

mod scope;
mod symbols;
mod table;
pub mod tree;
mod types;

use std::sync::Arc;

pub use symbols::*;
pub use types::{Nested, Type, Types};

use crate::classfile::{self, Constant};
use crate::name::Name;
use crate::source::{Diagnostic, Span};
use crate::syntax::CompilationUnit;

/// Where the classes come from that are not among the user's sources. Names are in internal form.
pub trait ClassFinder: Send {
    /// Whether [`ClassFinder::find`] would find it. This is asked often, and must not parse anything.
    fn has_class(&self, name: &str) -> bool;
    /// Whether any class is in this package, or in one under it.
    fn has_package(&self, name: &str) -> bool;
    /// A class file of this binary name, or the source file of this top-level class. Asked once for a name.
    fn find(&self, name: Name) -> Result<Option<Found>, String>;
}

pub enum Found {
    /// Trusted code: its bodies are typed only on request.
    Source(CompilationUnit),
    Binary(Arc<classfile::Class>),
}

/// Every symbol of one compilation. It is `Send`, and completes symbols through a shared reference.
pub struct Symbols {
    finder: Box<dyn ClassFinder>,
}

/// Entry points.
impl Symbols {
    pub fn new(finder: Box<dyn ClassFinder>) -> Symbols {
        Symbols { finder }
    }
    /// Checks the user's files, and types all their code: one body for each top-level class.
    pub fn check(&self, units: Vec<CompilationUnit>) -> Result<Vec<tree::ClassBody>, Vec<Diagnostic>> {
        todo!()
    }
    /// A top-level or member class, by binary name.
    pub fn find_class(&self, name: Name) -> Option<ClassId> {
        todo!()
    }
    /// Types one method of a library class. Ask once: its local classes are declared by this call.
    /// `None` if it is abstract or native, or if the code generator writes its body.
    pub fn method_body(&self, method: MethodId) -> Result<Option<tree::MethodBody>, Vec<Diagnostic>> {
        todo!()
    }
    /// Types the static or the instance initialisers of a library class. Ask once for each.
    pub fn initialisers(&self, class: ClassId, is_static: bool) -> Result<Vec<tree::Initialiser>, Vec<Diagnostic>> {
        todo!()
    }
    /// Reports an error in the source file of `class`.
    pub fn error_in(&self, class: ClassId, span: Span, message: String, hint: Option<&str>) {
        todo!()
    }
}

/// Symbols.
impl Symbols {
    pub fn class(&self, class: ClassId) -> &ClassSymbol {
        todo!()
    }
    /// The binary name, without loading the class.
    pub fn class_name(&self, class: ClassId) -> Name {
        todo!()
    }
    pub fn type_parameters(&self, class: ClassId) -> &[VariableId] {
        todo!()
    }
    /// The class applied to its own type parameters.
    pub fn this_type(&self, class: ClassId) -> Type {
        todo!()
    }
    /// `Object` for an interface, and `None` only for `Object`.
    pub fn superclass(&self, class: ClassId) -> Option<Type> {
        todo!()
    }
    pub fn interfaces(&self, class: ClassId) -> &[Type] {
        todo!()
    }
    /// The class, its superclasses from the nearest, then all its interfaces.
    pub fn ancestors(&self, class: ClassId) -> &[ClassId] {
        todo!()
    }
    /// In source order, enum constants and record components first.
    pub fn fields(&self, class: ClassId) -> &[FieldId] {
        todo!()
    }
    /// In source order, with constructors and implicit members.
    pub fn methods(&self, class: ClassId) -> &[MethodId] {
        todo!()
    }
    pub fn methods_named(&self, class: ClassId, name: Name) -> &[MethodId] {
        todo!()
    }
    pub fn member_classes(&self, class: ClassId) -> &[(Name, ClassId)] {
        todo!()
    }
    /// Of a sealed class: as written, or else those of its file.
    pub fn permitted_subclasses(&self, class: ClassId) -> &[ClassId] {
        todo!()
    }
    pub fn outermost(&self, class: ClassId) -> ClassId {
        todo!()
    }
    pub fn field(&self, field: FieldId) -> &FieldSymbol {
        todo!()
    }
    pub fn field_type(&self, field: FieldId) -> Type {
        todo!()
    }
    /// The value of a constant variable, static or not.
    pub fn field_constant(&self, field: FieldId) -> Option<&Constant> {
        todo!()
    }
    pub fn method(&self, method: MethodId) -> &MethodSymbol {
        todo!()
    }
    pub fn signature(&self, method: MethodId) -> &Signature {
        todo!()
    }
    pub fn local(&self, local: LocalId) -> &Local {
        todo!()
    }
    pub fn variable(&self, variable: VariableId) -> &TypeVariable {
        todo!()
    }
    pub fn upper_bound(&self, variable: VariableId) -> Type {
        todo!()
    }
}

/// What class files need.
impl Symbols {
    pub fn erasure(&self, ty: Type) -> Type {
        todo!()
    }
    /// Of the erasure: `I`, `Ljava/lang/String;`, `V`. The null type's is `Object`'s.
    pub fn descriptor(&self, ty: Type) -> Name {
        todo!()
    }
    /// Of a reference type's erasure, as `checkcast` names it: `java/lang/String`, `[I`.
    pub fn internal_name(&self, ty: Type) -> Name {
        todo!()
    }
    /// Of the erased [`Signature`]: the code generator adds a constructor's synthetic parameters.
    pub fn method_descriptor(&self, method: MethodId) -> Name {
        todo!()
    }
    /// The `Signature` attribute, if one is needed.
    pub fn class_signature(&self, class: ClassId) -> Option<Name> {
        todo!()
    }
    pub fn field_signature(&self, field: FieldId) -> Option<Name> {
        todo!()
    }
    pub fn method_signature(&self, method: MethodId) -> Option<Name> {
        todo!()
    }
    /// Those of `CLASS` and `RUNTIME` retention.
    pub fn class_annotations(&self, class: ClassId) -> Vec<classfile::Annotation> {
        todo!()
    }
    pub fn field_annotations(&self, field: FieldId) -> Vec<classfile::Annotation> {
        todo!()
    }
    pub fn method_annotations(&self, method: MethodId) -> Vec<classfile::Annotation> {
        todo!()
    }
    pub fn annotation_default(&self, method: MethodId) -> Option<classfile::ElementValue> {
        todo!()
    }
    /// The bridge methods that a class needs: (the method whose descriptor it has, the one that it calls).
    pub fn bridges(&self, class: ClassId) -> Vec<(MethodId, MethodId)> {
        todo!()
    }
}

/// Relations.
impl Symbols {
    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        todo!()
    }
    pub fn is_subtype(&self, sub: Type, sup: Type) -> bool {
        todo!()
    }
    /// Subtyping, or an unchecked conversion from a raw type.
    pub fn is_subtype_unchecked(&self, sub: Type, sup: Type) -> bool {
        todo!()
    }
    pub fn is_same_type(&self, one: Type, other: Type) -> bool {
        todo!()
    }
    /// The supertype of `ty` whose class is `class`.
    pub fn as_super(&self, ty: Type, class: ClassId) -> Option<Type> {
        todo!()
    }
    pub fn substitute(&self, ty: Type, from: &[VariableId], to: &[Type]) -> Type {
        todo!()
    }
    /// The method's signature as a member of `site`.
    pub fn member_signature(&self, site: Type, method: MethodId) -> Signature {
        todo!()
    }
    /// JLS 8.4.2.
    pub fn is_subsignature(&self, one: &Signature, other: &Signature) -> bool {
        todo!()
    }
    /// Whether `one` may return what it does, given that it overrides `other` (JLS 8.4.5).
    pub fn is_return_substitutable(&self, one: &Signature, other: &Signature) -> bool {
        todo!()
    }
    /// Whether `method` overrides or hides `other`, both seen as members of `class`. Results are not compared.
    pub fn overrides(&self, method: MethodId, other: MethodId, class: ClassId) -> bool {
        todo!()
    }
    /// The concrete or default method that `class` has for `method`, or else an abstract one.
    pub fn implementation(&self, method: MethodId, class: ClassId) -> MethodId {
        todo!()
    }
    pub fn is_functional_interface(&self, class: ClassId) -> bool {
        todo!()
    }
    /// A type as a message shows it: `Map<String,Integer>`.
    pub fn show(&self, ty: Type) -> String {
        todo!()
    }
    /// `put(K,V)`.
    pub fn show_method(&self, method: MethodId) -> String {
        todo!()
    }
}
