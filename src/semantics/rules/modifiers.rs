//! Which modifiers each declaration may have, alone and together.

use super::Rules;
use crate::semantics::Nesting;
use crate::source::Span;
use crate::syntax::Modifier::{self, *};
use crate::syntax::{ClassKind, Member, Method, MethodKind, Modifiers};

const WORDS: [(Modifier, &str); 14] = [
    (Public, "public"),
    (Protected, "protected"),
    (Private, "private"),
    (Abstract, "abstract"),
    (Default, "default"),
    (Static, "static"),
    (Sealed, "sealed"),
    (NonSealed, "non-sealed"),
    (Final, "final"),
    (Transient, "transient"),
    (Volatile, "volatile"),
    (Synchronized, "synchronized"),
    (Native, "native"),
    (Strictfp, "strictfp"),
];

const ACCESS: &[Modifier] = &[Public, Protected, Private];

/// At most one of each group may be written on any declaration.
const EXCLUSIVE: [&[Modifier]; 4] = [ACCESS, &[Abstract, Final], &[Final, Volatile], &[Final, Sealed, NonSealed]];

const EXCLUSIVE_ON_METHODS: [&[Modifier]; 6] = [
    &[Abstract, Default, Static],
    &[Abstract, Default, Private],
    &[Abstract, Native],
    &[Abstract, Synchronized],
    &[Abstract, Strictfp],
    &[Native, Strictfp],
];

impl Rules<'_> {
    pub(super) fn check_modifiers(&self) {
        self.check_class_modifiers();
        for member in &self.declaration.members {
            match member {
                Member::Field(field) => {
                    let allowed: &[&[Modifier]] = match self.symbol.is_interface() {
                        true => &[&[Public, Static, Final]],
                        false => &[ACCESS, &[Static, Final, Transient, Volatile]],
                    };
                    self.check_written(&field.modifiers, field.name.span, allowed, &[]);
                }
                Member::Method(method) => self.check_method_modifiers(method),
                Member::Initializer { .. } | Member::Class(_) => {}
            }
        }
    }

    fn check_class_modifiers(&self) {
        let in_interface = self.symbol.outer.is_some_and(|outer| self.symbols.class(outer).is_interface());
        let by_place: &[Modifier] = match self.symbol.nesting {
            Nesting::TopLevel => &[Public],
            Nesting::Member if in_interface => &[Public, Static],
            Nesting::Member => &[Public, Protected, Private, Static],
            Nesting::Local | Nesting::Anonymous => &[],
        };
        let by_kind: &[Modifier] = match self.declaration.kind {
            ClassKind::Class => &[Abstract, Final],
            ClassKind::Interface | ClassKind::Annotation => &[Abstract],
            ClassKind::Record => &[Final],
            ClassKind::Enum => &[],
        };
        let can_seal = matches!(self.declaration.kind, ClassKind::Class | ClassKind::Interface)
            && self.symbol.nesting != Nesting::Local;
        let sealing: &[Modifier] = if can_seal { &[Sealed, NonSealed] } else { &[] };
        self.check_written(
            &self.declaration.modifiers,
            self.declaration.at,
            &[by_place, by_kind, sealing, &[Strictfp]],
            &[],
        );
    }

    fn check_method_modifiers(&self, method: &Method) {
        let allowed: &[&[Modifier]] = match (method.kind, self.declaration.kind) {
            (MethodKind::Method, ClassKind::Annotation) => &[&[Public, Abstract]],
            (MethodKind::Method, ClassKind::Interface) => &[&[Public, Private, Abstract, Default, Static, Strictfp]],
            (MethodKind::Method, ClassKind::Record) => &[ACCESS, &[Abstract, Static, Final, Synchronized, Strictfp]],
            (MethodKind::Method, _) => &[ACCESS, &[Abstract, Static, Final, Synchronized, Native, Strictfp]],
            (_, ClassKind::Enum) => &[&[Private]],
            _ => &[ACCESS],
        };
        if self.check_written(&method.modifiers, method.name.span, allowed, &EXCLUSIVE_ON_METHODS) {
            self.check_body(method);
        }
    }

    fn check_body(&self, method: &Method) {
        let has = |modifier| method.modifiers.has(modifier);
        let is_abstract_in_interface = self.symbol.is_interface() && !(has(Default) || has(Static) || has(Private));
        let (message, hint) = match method.body {
            Some(_) if is_abstract_in_interface => {
                ("an abstract method of an interface cannot have a body", "declare it `default`, `static` or `private`")
            }
            Some(_) if has(Abstract) => ("an abstract method cannot have a body", "remove `abstract`, or the body"),
            Some(_) if has(Native) => ("a native method cannot have a body", "remove `native`, or the body"),
            None if !(is_abstract_in_interface || has(Abstract) || has(Native)) => {
                ("missing method body", "remove the `;` and give it a body, or declare it abstract")
            }
            _ => return,
        };
        self.error_with_hint(method.name.span, message, hint);
    }

    /// Says whether the modifiers are legal.
    fn check_written(
        &self,
        modifiers: &Modifiers,
        span: Span,
        allowed: &[&[Modifier]],
        exclusive: &[&[Modifier]],
    ) -> bool {
        let written = || WORDS.into_iter().filter(|&(modifier, _)| modifiers.has(modifier));
        if let Some((_, word)) = written().find(|(modifier, _)| !allowed.iter().any(|group| group.contains(modifier))) {
            self.error(span, format!("modifier `{word}` is not allowed here"));
            return false;
        }
        for group in EXCLUSIVE.iter().chain(exclusive) {
            let mut rivals = written().filter(|(modifier, _)| group.contains(modifier));
            if let (Some((_, one)), Some((_, other))) = (rivals.next(), rivals.next()) {
                self.error(span, format!("illegal combination of modifiers: `{one}` and `{other}`"));
                return false;
            }
        }
        true
    }
}
