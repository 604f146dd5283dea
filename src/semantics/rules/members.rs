//! The members of any class: each is declared once, and a method's header makes sense.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Rules, annotation};
use crate::classfile::Flags;
use crate::semantics::{ClassId, MethodId, Type};
use crate::syntax::{ClassKind, Identifier, Method};

impl Rules<'_> {
    pub(super) fn check_members(&self) {
        self.check_distinct("type parameter", self.declaration.type_parameters.iter().map(|parameter| parameter.name));
        let fields = self.symbols.fields(self.class).iter().map(|&field| self.symbols.field(field));
        self.check_distinct("field", fields.map(|field| Identifier { name: field.name, span: field.span }));
        self.check_distinct_methods();
        self.declared_methods().for_each(|(method, declaration)| self.check_header(method, declaration));
        let mut enclosing = std::iter::successors(self.symbol.outer, |&outer| self.symbols.class(outer).outer);
        let name = self.symbol.simple_name;
        if !name.is_empty()
            && enclosing.any(|outer| self.symbols.class(outer).simple_name == name && !self.symbols.is_implicit(outer))
        {
            self.error(self.declaration.at, format!("class `{name}` has the same name as a class around it"));
        }
    }

    fn check_distinct(&self, noun: &str, names: impl Iterator<Item = Identifier>) {
        let mut seen = FxHashSet::default();
        for repeat in names.filter(|identifier| !seen.insert(identifier.name)) {
            self.error(repeat.span, format!("{noun} `{}` is already defined", repeat.name));
        }
    }

    fn check_distinct_methods(&self) {
        let mut seen = FxHashMap::default();
        for &method in self.symbols.methods(self.class) {
            let symbol = self.symbols.method(method);
            if self.symbols.methods_named(self.class, symbol.name).len() == 1 {
                continue;
            }
            let parameters = self.erased_parameters(method);
            if parameters.contains(&Type::Error) {
                continue;
            }
            let Some(first) = seen.insert((symbol.name, parameters), method) else { continue };
            let span = if symbol.declaration().is_some() { symbol.span } else { self.symbols.method(first).span };
            let (one, other) = (self.symbols.show_method(method), self.symbols.show_method(first));
            if one == other {
                self.error(span, format!("`{one}` is already defined in `{}`", self.show_class(self.class)));
            } else {
                self.error_with_hint(
                    span,
                    format!("name clash: `{one}` and `{other}` have the same erasure"),
                    "rename one",
                );
            }
        }
    }

    fn check_header(&self, method: MethodId, declaration: &Method) {
        self.check_distinct("type parameter", declaration.type_parameters.iter().map(|parameter| parameter.name));
        // With a body, they are checked as local variables.
        if declaration.body.is_none() {
            self.check_distinct("parameter", declaration.parameters.iter().map(|parameter| parameter.name));
        }
        for (&ty, written) in self.symbols.signature(method).throws.iter().zip(&declaration.throws) {
            if !self.symbols.is_subtype(ty, Type::of(ClassId::THROWABLE)) {
                self.error(
                    written.span,
                    format!("`{}` cannot be thrown: it is not a `Throwable`", self.symbols.show(ty)),
                );
            }
        }
        if declaration.default_value.is_some() && self.declaration.kind != ClassKind::Annotation {
            self.error(declaration.name.span, "only an element of an annotation has a default value");
        }
        let symbol = self.symbols.method(method);
        let is_fixed = symbol.is_constructor() || symbol.flags.has(Flags::STATIC | Flags::FINAL | Flags::PRIVATE);
        if annotation(&declaration.modifiers, "SafeVarargs").is_some()
            && !(is_fixed && symbol.flags.has(Flags::VARARGS))
        {
            self.error(declaration.name.span, "`@SafeVarargs` needs a varargs method that is static, final or private");
        }
    }
}
