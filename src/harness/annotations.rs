//! Reads annotations out of a class file.

use crate::classfile::{Annotation, Constant, ElementValue};
use crate::name::Name;

/// One of jcstress's.
pub fn find<'a>(annotations: &'a [Annotation], simple_name: &str) -> Option<&'a Annotation> {
    let wanted = Some(simple_name);
    annotations.iter().find(|annotation| annotation.class.strip_prefix("org/openjdk/jcstress/annotations/") == wanted)
}

pub fn element<'a>(annotation: &'a Annotation, name: &str) -> Option<&'a ElementValue> {
    annotation.elements.iter().find(|(element, _)| *element == name).map(|(_, value)| value)
}

/// The values of an element, whether it is an array or not.
pub fn values<'a>(annotation: &'a Annotation, name: &str) -> &'a [ElementValue] {
    match element(annotation, name) {
        Some(ElementValue::Array(values)) => values,
        Some(value) => std::slice::from_ref(value),
        None => &[],
    }
}

pub fn constant(annotation: &Annotation, name: &str) -> Option<Name> {
    match element(annotation, name)? {
        ElementValue::Enum { constant, .. } => Some(*constant),
        _ => None,
    }
}

pub fn strings(annotation: &Annotation, name: &str) -> Vec<String> {
    let text = |value: &ElementValue| match value {
        ElementValue::Constant(_, Constant::String(text)) => Some(text.to_string()),
        _ => None,
    };
    values(annotation, name).iter().filter_map(text).collect()
}
