//! Checks the annotations on a class and its members against what each kind of declaration admits (JLS 9.6.4.1).

use super::Rules;
use crate::semantics::annotations::{ON_PARAMETER, Targets};
use crate::semantics::scope::Scope;
use crate::semantics::{FieldOrigin, Type};
use crate::syntax::{ClassKind, MethodKind};

impl Rules<'_> {
    /// `outside` is the scope of the class's declaration.
    pub(super) fn check_annotated(&self, outside: Scope) {
        let symbols = self.symbols;
        let targets: Targets = match self.declaration.kind {
            ClassKind::Annotation => &["TYPE", "ANNOTATION_TYPE", "TYPE_USE"],
            _ => &["TYPE", "TYPE_USE"],
        };
        symbols.check_annotations(outside, &self.declaration.modifiers.annotations, targets);
        let scope = symbols.body_scope(self.class);
        for &field in symbols.fields(self.class) {
            let targets: Targets = match symbols.field(field).origin {
                FieldOrigin::Component(_) => &["RECORD_COMPONENT", "FIELD", "METHOD", "PARAMETER", "TYPE_USE"],
                _ => &["FIELD", "TYPE_USE"],
            };
            symbols.check_annotations(scope, symbols.written_field_annotations(field), targets);
        }
        for (method, declaration) in self.declared_methods() {
            let targets: Targets = match declaration.kind {
                MethodKind::Method if symbols.signature(method).result == Type::Void => &["METHOD"],
                MethodKind::Method => &["METHOD", "TYPE_USE"],
                MethodKind::Constructor | MethodKind::CompactConstructor => &["CONSTRUCTOR", "TYPE_USE"],
            };
            symbols.check_annotations(scope, &declaration.modifiers.annotations, targets);
            for parameter in &declaration.parameters {
                symbols.check_annotations(scope, &parameter.modifiers.annotations, ON_PARAMETER);
            }
            symbols.annotation_default(method);
        }
    }
}
