//! Writes annotations as the text that `jfence.internal.Annotations` reads.
//!
//! A word is its length in UTF-16 units, a colon and its text. An annotation is its class's
//! descriptor, then each element's name and value, then `)`. A value starts with its tag of JVMS
//! 4.7.16.1. A number is in decimal, and that of a float is its bits.

use crate::classfile::{Annotation, Basic, Constant, ElementValue, descriptor};

/// Those that are kept at run time.
pub fn all(annotations: &[Annotation]) -> String {
    annotations.iter().filter(|annotation| annotation.visible).map(one).collect()
}

fn one(annotation: &Annotation) -> String {
    let elements: String = annotation.elements.iter().map(|(name, given)| word(name) + &value(given)).collect();
    format!("{}{elements})", word(&descriptor::of_class(&annotation.class)))
}

pub fn value(element: &ElementValue) -> String {
    match element {
        ElementValue::Constant(basic, constant) => {
            let text = match constant {
                Constant::Int(number) => number.to_string(),
                Constant::Long(number) => number.to_string(),
                Constant::Float(bits) => bits.cast_signed().to_string(),
                Constant::Double(bits) => bits.cast_signed().to_string(),
                Constant::String(text) => text.to_string(),
                _ => String::new(),
            };
            format!("{}{}", if *basic == Basic::Reference { "s" } else { basic.descriptor() }, word(&text))
        }
        ElementValue::Enum { class, constant } => format!("e{}{}", word(&descriptor::of_class(class)), word(constant)),
        ElementValue::Class(described) => format!("c{}", word(described)),
        ElementValue::Annotation(annotation) => format!("@{}", one(annotation)),
        ElementValue::Array(values) => format!("[{})", values.iter().map(value).collect::<String>()),
    }
}

fn word(text: &str) -> String {
    format!("{}:{text}", text.encode_utf16().count())
}
