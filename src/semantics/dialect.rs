//! Which Java users' code must be: the features that came after Java 17, and those still in preview.

use super::scope::Scope;
use super::{ClassId, Symbols};
use crate::source::Span;

#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// Newer features are refused, and class files bear its version.
    pub release: Option<u16>,
    /// The class files are for `java`. So a compact file is no snippet, and calls of newer methods raise the version.
    pub is_strict: bool,
    /// The code is to be changed and written back, so it has [marks](crate::classfile::Code::marks).
    pub has_marks: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Feature {
    PatternSwitch,
    QualifiedEnumLabel,
    RecordPattern,
    UnconditionalTest,
    Unnamed,
    CompactFile,
    ModuleImport,
    Prologue,
}

impl Symbols {
    pub fn release(&self) -> Option<u16> {
        self.dialect.release
    }

    pub fn has_marks(&self) -> bool {
        self.dialect.has_marks
    }

    pub(super) fn require(&self, feature: Feature, scope: Scope, span: Span) {
        let Some(release) = self.release().filter(|_| !self.unit(scope).is_trusted) else { return };
        let (since, what) = match feature {
            Feature::PatternSwitch => (21, "a switch with a pattern, with `null` or on any object"),
            Feature::QualifiedEnumLabel => (21, "a qualified enum constant as a label"),
            Feature::RecordPattern => (21, "a record pattern"),
            Feature::UnconditionalTest => (21, "an `instanceof` pattern that always matches"),
            Feature::Unnamed => (22, "`_`"),
            Feature::CompactFile => (25, "a method or a field outside a class"),
            Feature::ModuleImport => (25, "`import module`"),
            Feature::Prologue => (25, "a statement before `this(...)` or `super(...)`"),
        };
        if release < since {
            self.error(scope, span, format!("{what} needs Java {since}, and --release is {release}"));
        }
    }

    /// `what` is the use of JEP 507 that was found.
    pub(super) fn refuse_primitive_pattern(&self, scope: Scope, span: Span, what: &str, hint: &str) {
        let message = format!("{what} needs primitive types in patterns, a preview feature that jfence lacks");
        self.error_with_hint(scope, span, message, hint);
    }

    /// A preview API of the JDK (JLS 1.5). javac lets a reflective one pass.
    pub(super) fn refuse_preview_class(&self, scope: Scope, span: Span, class: ClassId) {
        let mut annotations = self.class_file(class).into_iter().flat_map(|binary| &binary.annotations);
        let mark = annotations.find(|annotation| annotation.class == "jdk/internal/javac/PreviewFeature");
        if mark.is_some_and(|mark| mark.elements.iter().all(|(element, _)| *element != "reflective")) {
            self.report_preview_api(scope, span, &self.show_qualified(class));
        }
    }

    pub(super) fn report_preview_api(&self, scope: Scope, span: Span, name: &str) {
        self.error(scope, span, format!("`{name}` is a preview API, and jfence has no preview features"));
    }
}
