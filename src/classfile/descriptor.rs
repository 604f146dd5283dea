//! Field and method descriptors (JVMS 4.3), and the JVM's two views of a type.
//!
//! The reader refuses a class with a malformed descriptor, so the rest may trust what it is given.

use crate::name::Name;

/// A type as a field or an array element stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Basic {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
}

/// A computational type (JVMS 2.11.1): what a local variable or an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Basic {
    pub const PRIMITIVES: [Basic; 8] = {
        use Basic::*;
        [Boolean, Byte, Char, Short, Int, Long, Float, Double]
    };

    /// The type that a field descriptor describes.
    pub fn of(descriptor: &str) -> Basic {
        match descriptor.as_bytes().first() {
            Some(b'Z') => Basic::Boolean,
            Some(b'B') => Basic::Byte,
            Some(b'C') => Basic::Char,
            Some(b'S') => Basic::Short,
            Some(b'I') => Basic::Int,
            Some(b'J') => Basic::Long,
            Some(b'F') => Basic::Float,
            Some(b'D') => Basic::Double,
            _ => Basic::Reference,
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Basic::Boolean | Basic::Byte | Basic::Char | Basic::Short | Basic::Int => Kind::Int,
            Basic::Long => Kind::Long,
            Basic::Float => Kind::Float,
            Basic::Double => Kind::Double,
            Basic::Reference => Kind::Reference,
        }
    }

    pub fn descriptor(self) -> &'static str {
        ["Z", "B", "C", "S", "I", "J", "F", "D", "Ljava/lang/Object;"][self as usize]
    }

    /// As Java source writes it.
    pub fn keyword(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double", "Object"][self as usize]
    }

    /// The class that boxes it.
    pub fn wrapper(self) -> &'static str {
        [
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Short",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Float",
            "java/lang/Double",
            "java/lang/Object",
        ][self as usize]
    }

    /// The primitive type that `class` boxes.
    pub fn boxed_by(class: &str) -> Option<Basic> {
        Basic::PRIMITIVES.into_iter().find(|basic| basic.wrapper() == class)
    }

    /// Whether identity or a widening primitive conversion (JLS 5.1.2) leads to `wider`.
    pub fn widens_to(self, wider: Basic) -> bool {
        use Basic::*;
        match (self, wider) {
            _ if self == wider => true,
            (Byte, Short) => true,
            (Byte | Char | Short | Int | Long | Float, Int | Long | Float | Double) => self < wider,
            _ => false,
        }
    }

    /// In bytes, on a 64-bit machine.
    pub fn size(self) -> u32 {
        [1, 1, 2, 2, 4, 8, 4, 8, 8][self as usize]
    }
}

impl Kind {
    /// How many local variables or stack slots a value takes.
    pub fn slots(self) -> u16 {
        if matches!(self, Kind::Long | Kind::Double) { 2 } else { 1 }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Kind::Float | Kind::Double)
    }
}

/// The field descriptors of a method's parameters.
pub fn parameters(descriptor: &str) -> impl Iterator<Item = &str> {
    let mut rest = descriptor.get(1..).unwrap_or("");
    std::iter::from_fn(move || {
        let (first, after) = split_field(rest)?;
        rest = after;
        Some(first)
    })
}

/// The descriptor of a method's result: `V` for none.
pub fn result(descriptor: &str) -> &str {
    let length: usize = parameters(descriptor).map(str::len).sum();
    descriptor.get(length + 2..).unwrap_or("V")
}

pub fn result_kind(descriptor: &str) -> Option<Kind> {
    Some(result(descriptor)).filter(|&result| result != "V").map(|result| Basic::of(result).kind())
}

/// The class that a reference descriptor names: `a/X` for `La/X;`, and `[I` for `[I`.
pub fn class_of(descriptor: &str) -> Option<Name> {
    match descriptor.strip_prefix('L') {
        Some(rest) => rest.strip_suffix(';').map(Name::new),
        None => descriptor.starts_with('[').then(|| Name::new(descriptor)),
    }
}

/// The package of a class, in internal form.
pub fn package(class: Name) -> &'static str {
    class.as_str().rsplit_once('/').map_or("", |(package, _)| package)
}

/// The descriptor of a class or array class.
pub fn of_class(class: &str) -> String {
    if class.starts_with('[') { class.to_owned() } else { format!("L{class};") }
}

/// The class of arrays whose components are of `class`.
pub fn array_of(class: &str) -> Name {
    Name::new(&format!("[{}", of_class(class)))
}

/// A field or result descriptor as Java source writes it: `java.lang.String[]`.
pub fn source_form(descriptor: &str) -> String {
    match descriptor.split_at_checked(1) {
        Some(("[", component)) => source_form(component) + "[]",
        Some(("L", class)) => class.trim_end_matches(';').replace('/', "."),
        Some(("V", _)) => "void".to_owned(),
        _ => Basic::of(descriptor).keyword().to_owned(),
    }
}

/// Whether it is the internal name of a class (JVMS 4.2.1) or of an array class.
pub fn is_class_name(text: &str) -> bool {
    if text.starts_with('[') {
        return is_field_descriptor(text);
    }
    !text.bytes().any(|byte| matches!(byte, b'.' | b';' | b'[')) && !text.split('/').any(str::is_empty)
}

pub fn is_field_descriptor(text: &str) -> bool {
    split_field(text).is_some_and(|(_, rest)| rest.is_empty())
}

pub fn is_method_descriptor(text: &str) -> bool {
    let length: usize = parameters(text).map(str::len).sum();
    let result = text.get(length + 1..).and_then(|rest| rest.strip_prefix(')'));
    text.starts_with('(') && result.is_some_and(|result| result == "V" || is_field_descriptor(result))
}

fn split_field(text: &str) -> Option<(&str, &str)> {
    let dimensions = text.bytes().take_while(|&byte| byte == b'[').count();
    let length = match text.as_bytes().get(dimensions)? {
        b'Z' | b'B' | b'C' | b'S' | b'I' | b'J' | b'F' | b'D' => 1,
        b'L' => text[dimensions..].find(';').filter(|&end| end > 1)? + 1,
        _ => return None,
    };
    (dimensions <= 255).then(|| text.split_at(dimensions + length))
}
