//! Annotations (JLS 9.7): their values, and the rules for using them.

use rustc_hash::FxHashSet;

use super::scope::Scope;
use super::tree::ExpressionKind;
use super::{ClassId, FieldId, FieldOrigin, MethodId, MethodOrigin, Origin, Symbols, Type};
use crate::classfile::{Annotation, Basic, Constant, ElementValue, Flags};
use crate::name::Name;
use crate::source::Span;
use crate::syntax::{self, ClassKind, Identifier, TypeKind};

/// The constants of `ElementType` under which an annotation may stand on a kind of declaration.
pub(super) type Targets = &'static [&'static str];

pub(super) const ON_LOCAL: Targets = &["LOCAL_VARIABLE", "TYPE_USE"];
pub(super) const ON_PARAMETER: Targets = &["PARAMETER", "TYPE_USE"];

/// What class files need: the annotations of `CLASS` and `RUNTIME` retention.
impl Symbols {
    pub fn class_annotations(&self, class: ClassId) -> Vec<Annotation> {
        let Some(source) = self.class(class).source() else { return Vec::new() };
        self.retained(source.scope, &source.declaration.modifiers.annotations, &["TYPE", "ANNOTATION_TYPE", "TYPE_USE"])
    }

    pub fn field_annotations(&self, field: FieldId) -> Vec<Annotation> {
        self.retained(self.field_scope(field), self.written_field_annotations(field), &["FIELD"])
    }

    pub fn method_annotations(&self, method: MethodId) -> Vec<Annotation> {
        let symbol = self.method(method);
        let written = match symbol.origin {
            MethodOrigin::Declared(ref declaration) => &declaration.modifiers.annotations,
            MethodOrigin::Accessor(field) => self.written_field_annotations(field),
            _ => return Vec::new(),
        };
        self.retained(self.body_scope(symbol.owner), written, &["METHOD", "CONSTRUCTOR"])
    }

    /// Those of `RUNTIME` retention, by parameter. Empty if there are none.
    pub fn parameter_annotations(&self, method: MethodId) -> Vec<Vec<Annotation>> {
        let symbol = self.method(method);
        let visible = |parameter: &syntax::Parameter| {
            let all = self.retained(self.body_scope(symbol.owner), &parameter.modifiers.annotations, &["PARAMETER"]);
            all.into_iter().filter(|annotation| annotation.visible).collect::<Vec<Annotation>>()
        };
        let all: Vec<Vec<Annotation>> =
            symbol.declaration().iter().flat_map(|it| it.parameters.iter().map(visible)).collect();
        if all.iter().all(Vec::is_empty) { Vec::new() } else { all }
    }

    pub fn annotation_default(&self, method: MethodId) -> Option<ElementValue> {
        let symbol = self.method(method);
        let written = symbol.declaration()?.default_value.as_deref()?;
        self.element_value(self.body_scope(symbol.owner), written, self.signature(method).result)
    }

    pub(super) fn written_field_annotations(&self, field: FieldId) -> &[syntax::Annotation] {
        match self.field(field).origin {
            FieldOrigin::Declared(ref declared) => &declared.modifiers.annotations,
            FieldOrigin::EnumConstant(ref declared) => &declared.annotations,
            FieldOrigin::Component(index) => {
                &self.written_components(self.field(field).owner)[index].modifiers.annotations
            }
            FieldOrigin::Binary(_) => &[],
        }
    }

    /// Repeats are gathered into their container (JLS 9.7.5).
    fn retained(&self, scope: Scope, written: &[syntax::Annotation], targets: Targets) -> Vec<Annotation> {
        let mut groups: Vec<(ClassId, Vec<Annotation>)> = Vec::new();
        for written in written {
            let Some(class) = self.annotation_class(scope, written) else { continue };
            if self.has_retention(class, "SOURCE") || !self.is_applicable(class, targets) {
                continue;
            }
            let annotation = self.annotation(scope, class, written);
            match groups.iter_mut().find(|(other, _)| *other == class) {
                Some((_, group)) => group.push(annotation),
                None => groups.push((class, vec![annotation])),
            }
        }
        let single = |(class, mut group): (ClassId, Vec<Annotation>)| {
            if group.len() == 1 {
                return group.pop();
            }
            let repeats = ElementValue::Array(group.into_iter().map(ElementValue::Annotation).collect());
            Some(self.annotation_of(self.container(class)?, vec![("value".into(), repeats)]))
        };
        groups.into_iter().filter_map(single).collect()
    }
}

/// Values.
impl Symbols {
    /// Reports what is wrong with the annotations of one declaration.
    pub(super) fn check_annotations(&self, scope: Scope, written: &[syntax::Annotation], targets: Targets) {
        let mut seen = FxHashSet::default();
        for written in written {
            let Some(class) = self.annotation_class(scope, written) else { continue };
            self.annotation(scope, class, written);
            let fault = if !self.is_applicable(class, targets) {
                "does not apply to this kind of declaration"
            } else if !seen.insert(class) && self.container(class).is_none() {
                "is not repeatable"
            } else {
                continue;
            };
            self.error(scope, written.span, format!("annotation `@{}` {fault}", self.show_class(class)));
        }
    }

    fn annotation_class(&self, scope: Scope, written: &syntax::Annotation) -> Option<ClassId> {
        let class = self.resolve_class(scope, &written.name)?;
        if self.class(class).kind == ClassKind::Annotation {
            return Some(class);
        }
        self.error(scope, written.name.span, format!("`{}` is not an annotation", self.show_class(class)));
        None
    }

    fn annotation_of(&self, class: ClassId, elements: Vec<(Name, ElementValue)>) -> Annotation {
        Annotation { class: self.class_name(class), visible: self.has_retention(class, "RUNTIME"), elements }
    }

    fn annotation(&self, scope: Scope, class: ClassId, written: &syntax::Annotation) -> Annotation {
        let (mut given, mut elements) = (FxHashSet::default(), Vec::new());
        for (Identifier { name, span }, value) in written.elements.iter() {
            match self.methods_named(class, *name).first() {
                _ if !given.insert(*name) => self.error(scope, *span, format!("element `{name}` is given twice")),
                None => self.error(scope, *span, format!("`@{}` has no element `{name}`", self.show_class(class))),
                Some(&element) => {
                    let value = self.element_value(scope, value, self.signature(element).result);
                    elements.extend(value.map(|value| (*name, value)));
                }
            }
        }
        let is_missing =
            |&&element: &&MethodId| self.is_required(element) && !given.contains(&self.method(element).name);
        if let Some(&element) = self.methods(class).iter().find(is_missing) {
            let message = format!("`@{}` needs a value for `{}`", self.show_class(class), self.method(element).name);
            self.error(scope, written.span, message);
        }
        self.annotation_of(class, elements)
    }

    fn is_required(&self, element: MethodId) -> bool {
        let symbol = self.method(element);
        let has_default = match (&symbol.origin, self.class_file(symbol.owner)) {
            (&MethodOrigin::Binary(index), Some(class)) => class.methods[index].annotation_default.is_some(),
            _ => symbol.declaration().is_some_and(|declaration| declaration.default_value.is_some()),
        };
        symbol.flags.has(Flags::ABSTRACT) && !has_default
    }

    fn element_value(&self, scope: Scope, written: &syntax::ElementValue, ty: Type) -> Option<ElementValue> {
        let mismatch = |span: Span, found: &str| {
            self.error(scope, span, format!("expected a value of type `{}`, but found {found}", self.show(ty)));
            None
        };
        match (written, ty.component()) {
            _ if ty.is_error() => None,
            (syntax::ElementValue::Array(values, _), Some(component)) => {
                let values = values.iter().filter_map(|value| self.element_value(scope, value, component));
                Some(ElementValue::Array(values.collect()))
            }
            (_, Some(component)) => Some(ElementValue::Array(vec![self.element_value(scope, written, component)?])),
            (syntax::ElementValue::Array(_, span), None) => mismatch(*span, "an array"),
            (syntax::ElementValue::Annotation(inner), None) => match self.annotation_class(scope, inner)? {
                class if ty.class() == Some(class) => {
                    Some(ElementValue::Annotation(self.annotation(scope, class, inner)))
                }
                class => mismatch(inner.span, &format!("`@{}`", self.show_class(class))),
            },
            (syntax::ElementValue::Expression(expression), None) => self.expression_value(scope, expression, ty),
        }
    }

    fn expression_value(&self, scope: Scope, written: &syntax::Expression, ty: Type) -> Option<ElementValue> {
        let mut value = self.constant_expression(scope, written, ty);
        while let (ExpressionKind::Convert(_, operand), false) = (&mut value.kind, ty.is_primitive()) {
            value.kind = std::mem::replace(&mut operand.kind, ExpressionKind::Error);
        }
        match value.kind {
            ExpressionKind::Error => None,
            ExpressionKind::Constant(constant) if constant != Constant::Null => {
                Some(ElementValue::Constant(ty.basic().unwrap_or(Basic::Reference), constant))
            }
            ExpressionKind::ClassLiteral(literal) => Some(ElementValue::Class(self.descriptor(literal))),
            ExpressionKind::Field(access) if self.field(access.field).flags.has(Flags::ENUM) => {
                let field = self.field(access.field);
                Some(ElementValue::Enum { class: self.class_name(field.owner), constant: field.name })
            }
            _ => {
                let message = "the value of an element must be a constant, a class literal or an enum constant";
                self.error(scope, written.at, message.into());
                None
            }
        }
    }
}

/// What an annotation interface says of itself (JLS 9.6.4).
impl Symbols {
    fn has_retention(&self, class: ClassId, policy: &str) -> bool {
        self.meta_annotation(class, "Retention").is_some_and(|names| names.iter().any(|name| name.as_str() == policy))
    }

    fn is_applicable(&self, class: ClassId, targets: Targets) -> bool {
        self.meta_annotation(class, "Target")
            .is_none_or(|names| names.iter().any(|name| targets.contains(&name.as_str())))
    }

    fn container(&self, class: ClassId) -> Option<ClassId> {
        self.find_class(*self.meta_annotation(class, "Repeatable")?.first()?)
    }

    /// The enum constants or classes that an annotation of `java.lang.annotation` on `class` names. They are read
    /// from the text, so that `@Override` does not cost the parsing of three more files.
    fn meta_annotation(&self, class: ClassId, name: &str) -> Option<Vec<Name>> {
        let mut names = Vec::new();
        match &self.class(class).origin {
            Origin::Source(source) => {
                let written = find_written(&source.declaration.modifiers, "java.lang.annotation", name)?;
                self.written_names(source.scope, &written.elements.first()?.1, &mut names);
            }
            Origin::Binary(binary) => {
                let is_it =
                    |annotation: &&Annotation| annotation.class.strip_prefix("java/lang/annotation/") == Some(name);
                binary_names(&binary.annotations.iter().find(is_it)?.elements.first()?.1, &mut names);
            }
            Origin::Missing => return None,
        }
        Some(names)
    }

    fn written_names(&self, scope: Scope, value: &syntax::ElementValue, names: &mut Vec<Name>) {
        match value {
            syntax::ElementValue::Array(values, _) => {
                values.iter().for_each(|value| self.written_names(scope, value, names))
            }
            syntax::ElementValue::Expression(expression) => names.extend(match &expression.kind {
                syntax::ExpressionKind::Name(name)
                | syntax::ExpressionKind::Select { name: Identifier { name, .. }, .. } => Some(*name),
                syntax::ExpressionKind::ClassLiteral(ty) => {
                    self.resolve_class(scope, ty).map(|class| self.class_name(class))
                }
                _ => None,
            }),
            syntax::ElementValue::Annotation(_) => {}
        }
    }
}

fn binary_names(value: &ElementValue, names: &mut Vec<Name>) {
    match value {
        ElementValue::Array(values) => values.iter().for_each(|value| binary_names(value, names)),
        ElementValue::Enum { constant, .. } => names.push(*constant),
        ElementValue::Class(descriptor) => {
            names.extend(descriptor.strip_prefix('L').map(|name| Name::from(name.trim_end_matches(';'))))
        }
        ElementValue::Constant(..) | ElementValue::Annotation(_) => {}
    }
}

/// The annotation among `modifiers` that is written as `name` or `package.name`.
pub(super) fn find_written<'m>(
    modifiers: &'m syntax::Modifiers,
    package: &str,
    name: &str,
) -> Option<&'m syntax::Annotation> {
    modifiers.annotations.iter().find(|annotation| {
        let TypeKind::Named(path) = &annotation.name.kind else { return false };
        let written = || path.iter().map(|segment| segment.name.name.as_str());
        written().eq([name]) || written().eq(package.split('.').chain([name]))
    })
}
