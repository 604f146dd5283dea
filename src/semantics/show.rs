//! Types and methods as messages show them.

use super::{ClassId, MethodId, Nesting, Symbols, Type};
use crate::classfile::Flags;

/// Below this depth a type's parts are left out, which also ends the bounds of recursive captures.
const DEPTH: u32 = 8;

impl Symbols {
    /// `Map<String,Integer>`.
    pub fn show(&self, ty: Type) -> String {
        self.show_to(ty, DEPTH)
    }

    pub(super) fn show_list(&self, types: &[Type]) -> String {
        self.join(types, ",", DEPTH)
    }

    fn join(&self, types: &[Type], separator: &str, depth: u32) -> String {
        types.iter().map(|&ty| self.show_to(ty, depth)).collect::<Vec<_>>().join(separator)
    }

    fn show_to(&self, ty: Type, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return "...".into() };
        match ty {
            Type::Error | Type::Unbounded => "?".into(),
            Type::Void => "void".into(),
            Type::Null => "null".into(),
            Type::Primitive(basic) => basic.keyword().into(),
            Type::Class(class, arguments) => {
                let (outer, own) = self.split_arguments(class, &arguments);
                let outer = outer.map_or(String::new(), |outer| self.show_to(outer, depth) + ".");
                let own = if own.is_empty() { String::new() } else { format!("<{}>", self.join(own, ",", depth)) };
                format!("{outer}{}{own}", self.show_class(class))
            }
            Type::Array(component) => self.show_to(*component, depth) + "[]",
            Type::Variable(variable) => match self.variable(variable).captured {
                Some(wildcard) => format!("capture of {}", self.show_to(wildcard, depth)),
                None => self.variable(variable).name.to_string(),
            },
            Type::Extends(bound) => format!("? extends {}", self.show_to(*bound, depth)),
            Type::Super(bound) => format!("? super {}", self.show_to(*bound, depth)),
            Type::Intersection(parts) => self.join(&parts, " & ", depth),
            Type::Inference(variable) => self.variable(*self.inference_variables.get(variable)).name.to_string(),
        }
    }

    pub fn show_class(&self, class: ClassId) -> String {
        let symbol = self.class(class);
        if symbol.nesting != Nesting::Anonymous {
            return symbol.simple_name.to_string();
        }
        let parent = self.supertypes(class).last().and_then(|parent| parent.class()).unwrap_or(ClassId::OBJECT);
        format!("anonymous {}", self.show_class(parent))
    }

    /// `java.util.Map.Entry`.
    pub(super) fn show_qualified(&self, class: ClassId) -> String {
        self.class_name(class).replace(['/', '$'], ".")
    }

    /// `put(K,V)`.
    pub fn show_method(&self, method: MethodId) -> String {
        let symbol = self.method(method);
        let name = if symbol.is_constructor() { self.show_class(symbol.owner) } else { symbol.name.to_string() };
        let parameters = self.show_list(&self.signature(method).parameters);
        match parameters.strip_suffix("[]").filter(|_| symbol.flags.has(Flags::VARARGS)) {
            Some(fixed) => format!("{name}({fixed}...)"),
            None => format!("{name}({parameters})"),
        }
    }
}

/// `1 argument`, `2 arguments`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
